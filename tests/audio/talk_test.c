#include "audio/ear.h"

#include <diorama/random.h>
#include <diorama/talk.h>

#include <stdlib.h>
#include <time.h>

#define PACKET_SECONDS ((float)DIO_TALK_FRAMES / DIO_AUDIO_RATE)
#define HZ 400.0f
#define LOUDNESS 0.25f
#define AHEAD ((dio_dvec3){0, 0, -2})

enum {
    PACKETS = 200,
    SETTLED = 15 /* packets, by when the stream is playing steadily */
};

static struct room {
    test_ear ear;
    dio_talk *talk; /* it hears its own packets */
    uint8_t packets[PACKETS][DIO_TALK_PACKET_BYTES];
    size_t sizes[PACKETS];
    uint32_t count, spoken;
} room;

static void keep(void *user, dio_bytes packet) {
    (void)user;
    memcpy(room.packets[room.count % PACKETS], packet.data, packet.size);
    room.sizes[room.count++ % PACKETS] = packet.size;
}

static void fill_with_tone(float *samples, uint32_t count, float loudness) {
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = loudness * (float)sin(2 * M_PI * HZ * room.spoken++ / DIO_AUDIO_RATE);
    }
}

/* Returns how many packets that sent. */
static uint32_t speak(uint32_t packets, float loudness, dio_sending sending) {
    uint32_t before = room.count;
    for (float samples[DIO_TALK_FRAMES]; packets > 0; packets--) {
        fill_with_tone(samples, DIO_TALK_FRAMES, loudness);
        dio_talk_speak(room.talk, samples, sending);
    }
    return room.count - before;
}

static void open_room(uint32_t packets) {
    room = (struct room){test_open_ear((dio_audio_desc){0})};
    room.talk = dio_talk_create(&(dio_talk_desc){room.ear.audio, keep});
    speak(packets, LOUDNESS, DIO_SEND_ALL);
}

static void close_room(void) {
    dio_talk_destroy(room.talk);
    test_close_ear(&room.ear);
}

static void arrive(uint64_t who, uint32_t number, uint32_t first, dio_dvec3 mouth) {
    dio_talk_hear(room.talk,
                  &(dio_heard){who, first + number, {room.packets[number], room.sizes[number]}, mouth});
}

/* Returns the tone's level in the left ear meanwhile. */
static float pass_a_packets_time(void) {
    dio_talk_update(room.talk, DIO_SEND_NOTHING, PACKET_SECONDS);
    test_listen(&room.ear, PACKET_SECONDS);
    return test_level(&room.ear, LEFT, HZ);
}

static void wait_seconds(float seconds) {
    for (int i = 0; i < (int)(seconds / PACKET_SECONDS); i++) {
        pass_a_packets_time();
    }
}

/* Packet `order(i)` arrives at each step, or none if that is negative. Returns the lowest level heard. */
static float play(int (*order)(int step), uint32_t first) {
    float lowest = INFINITY;
    for (int step = 0; step < PACKETS; step++) {
        if (order(step) >= 0) {
            arrive(1, (uint32_t)order(step), first, AHEAD);
        }
        float level = pass_a_packets_time();
        lowest = step > SETTLED ? fminf(lowest, level) : lowest;
    }
    return lowest;
}

static int in_order(int step) {
    return step;
}

static int swapped(int step) {
    return step % 10 == 4 ? step + 1 : step % 10 == 5 ? step - 1 : step;
}

static int lossy(int step) {
    return step % 10 == 4 ? -1 : step;
}

TEST(a_tone_is_heard_from_its_side_and_quieter_with_distance) {
    static const struct {
        dio_dvec3 mouth;
        float left, right;
    } PLACES[] = {{{0, 0, -2}, 1, 1},
                  {{3, 0, 0}, 0.28f, 1.39f},
                  {{-3, 0, 0}, 1.39f, 0.28f},
                  {{0, 0, -12}, 0.5f, 0.5f},
                  {{0, 0, -31}, 0, 0}};
    open_room(PACKETS);
    size_t bytes = 0;
    for (uint32_t i = 0; i < PACKETS; i++) {
        bytes += room.sizes[i];
        arrive(1, i, 0, PLACES[i / 40].mouth);
        pass_a_packets_time();
        if (i % 40 == 39) {
            assert_near(test_level(&room.ear, LEFT, HZ) / LOUDNESS, PLACES[i / 40].left, 0.1);
            assert_near(test_level(&room.ear, RIGHT, HZ) / LOUDNESS, PLACES[i / 40].right, 0.1);
        }
    }
    assert_in_range(8 * bytes / (PACKETS * PACKET_SECONDS), 14000, 32000);
    close_room();
}

TEST(speech_is_on_the_voice_bus_and_a_speaker_is_marked_and_then_forgotten) {
    open_room(PACKETS);
    dio_audio_set_volume(room.ear.audio, DIO_BUS_VOICE, 0);
    play(in_order, 0);
    assert_true(test_peak(&room.ear) == 0);
    assert_true(dio_talk_speaking(room.talk, 1) && !dio_talk_speaking(room.talk, 2));
    dio_talk_update(room.talk, DIO_SEND_NOTHING, 1);
    assert_false(dio_talk_speaking(room.talk, 1));
    dio_talk_update(room.talk, DIO_SEND_NOTHING, 5);
    assert_int_equal(dio_audio_get_stats(room.ear.audio).voices, 0);
    close_room();
}

TEST(packets_out_of_order_sound_the_same_across_the_wrap_of_their_numbers) {
    float heard[2][2 * DIO_TALK_FRAMES];
    for (int run = 0; run < 2; run++) {
        open_room(PACKETS);
        assert_true(play(run ? swapped : in_order, run ? 65536 - 105 : 0) > 0.9f * LOUDNESS);
        dio_talk_stats status = dio_talk_get_stats(room.talk);
        assert_true(status.played == PACKETS && status.concealed == 0 && status.discarded == 0);
        memcpy(heard[run], room.ear.samples, sizeof *heard);
        close_room();
    }
    assert_memory_equal(heard[0], heard[1], sizeof *heard);
}

TEST(a_lost_packet_leaves_no_hole_and_is_not_played_if_it_comes_after_all) {
    open_room(PACKETS);
    assert_true(play(lossy, 0) > 0.6f * LOUDNESS);
    arrive(1, PACKETS - 6, 0, AHEAD);
    arrive(1, PACKETS - 1, 0, AHEAD);
    dio_talk_stats status = dio_talk_get_stats(room.talk);
    assert_true(status.concealed == PACKETS / 10 && status.discarded == 2);
    close_room();
}

TEST(a_speaker_whose_numbers_start_again_or_leap_is_heard) {
    open_room(PACKETS);
    play(in_order, 100);
    wait_seconds(0.6f);
    assert_true(play(in_order, 0) > 0.9f * LOUDNESS);
    assert_true(play(in_order, 9000) > 0.9f * LOUDNESS);
    assert_int_equal(dio_talk_get_stats(room.talk).played, 3 * PACKETS);
    close_room();
}

TEST(garbage_stays_within_the_limiter_and_speech_is_heard_after_it) {
    open_room(PACKETS);
    dio_random chance = dio_random_stream(1, 0);
    for (int i = 0; i < test_count(3000, 100000); i++) {
        size_t size = (size_t)dio_random_range(&chance, 0, i % 2 ? 4 : 1.2 * DIO_TALK_PACKET_BYTES);
        uint8_t *bytes = dio_alloc(size + 1, 1);
        for (size_t at = 1; at <= size; at++) {
            bytes[at] = (uint8_t)dio_random_range(&chance, 0, 256);
        }
        dio_talk_hear(room.talk, &(dio_heard){(uint64_t)dio_random_range(&chance, 0, 12),
                                              (uint32_t)dio_random_range(&chance, 0, 20) + (uint32_t)i / 20,
                                              {bytes + 1, size},
                                              {i % 50 ? 0 : NAN}});
        dio_free(bytes);
        if (i % 30 == 0) {
            pass_a_packets_time();
            assert_true(test_peak(&room.ear) < 1);
        }
    }
    dio_talk_stats status = dio_talk_get_stats(room.talk);
    assert_true(status.played > 0 && status.discarded > status.played);
    wait_seconds(1);
    play(in_order, 0);
    assert_near(test_level(&room.ear, LEFT, HZ), LOUDNESS, 0.03);
    close_room();
}

TEST(a_key_sends_what_it_covers_and_an_open_microphone_sends_speech_but_not_the_room) {
    open_room(0);
    assert_int_equal(speak(20, LOUDNESS, DIO_SEND_NOTHING), 0);
    assert_near(dio_talk_get_stats(room.talk).level, 0.75, 0.01);
    assert_int_equal(speak(10, 0, DIO_SEND_ALL), 10);
    assert_int_equal(speak(20, LOUDNESS, DIO_SEND_NOTHING), 5);
    assert_int_equal(speak(50, 0.003f, DIO_SEND_SPEECH), 0);
    assert_int_equal(speak(10, LOUDNESS, DIO_SEND_SPEECH), 3 + 10);
    assert_int_equal(speak(50, 0.003f, DIO_SEND_SPEECH), 25);
    speak(150, 0.02f, DIO_SEND_SPEECH); /* a fan starts */
    assert_int_equal(speak(50, 0.02f, DIO_SEND_SPEECH), 0);
    assert_true(speak(1, LOUDNESS, DIO_SEND_SPEECH) > 0 && dio_talk_get_stats(room.talk).sending);
    close_room();
}

TEST(the_microphone_is_read_only_while_it_is_open_and_a_missing_one_is_named) {
    static float second[DIO_AUDIO_RATE];
    open_room(0);
    fill_with_tone(second, DIO_AUDIO_RATE, LOUDNESS);
    setenv("SDL_DISKAUDIOFILEIN", test_write("microphone.raw", second, sizeof second), 1);
    setenv("SDL_AUDIODRIVER", "none", 1);
    dio_talk_set_microphone(room.talk, true);
    dio_talk_update(room.talk, DIO_SEND_ALL, 0);
    assert_contains(dio_microphone_text(dio_talk_get_stats(room.talk).microphone), "No microphone");
    dio_talk_set_microphone(room.talk, false);

    setenv("SDL_AUDIODRIVER", "disk", 1);
    dio_talk_set_microphone(room.talk, true);
    for (int tries = 0; room.count < 2 * SETTLED && tries < 6000; tries++) {
        nanosleep(&(struct timespec){0, 10000000}, NULL);
        dio_talk_update(room.talk, DIO_SEND_ALL, 0);
    }
    dio_talk_set_microphone(room.talk, false);
    assert_false(dio_talk_get_stats(room.talk).sending);
    for (uint32_t i = 0; i < SETTLED; i++) {
        arrive(1, i, 0, AHEAD);
        pass_a_packets_time();
    }
    assert_near(test_level(&room.ear, LEFT, HZ), LOUDNESS, 0.03);
    close_room();
}

TEST(running_out_of_memory_loses_nothing_but_speech) {
    open_room(1);
    for (long count = 0;; count++) {
        test_fail_allocation(count);
        dio_talk *talk = dio_talk_create(&(dio_talk_desc){room.ear.audio});
        if (talk) {
            dio_talk_hear(talk, &(dio_heard){1, 0, {room.packets[0], room.sizes[0]}});
        }
        bool played = talk && dio_talk_get_stats(talk).played == 1;
        dio_talk_destroy(talk);
        assert_true(test_fail_allocation(-1) != played);
        if (played) {
            break;
        }
    }
    close_room();
}

RUN_TESTS(CASE(a_tone_is_heard_from_its_side_and_quieter_with_distance),
          CASE(speech_is_on_the_voice_bus_and_a_speaker_is_marked_and_then_forgotten),
          CASE(packets_out_of_order_sound_the_same_across_the_wrap_of_their_numbers),
          CASE(a_lost_packet_leaves_no_hole_and_is_not_played_if_it_comes_after_all),
          CASE(a_speaker_whose_numbers_start_again_or_leap_is_heard),
          CASE(garbage_stays_within_the_limiter_and_speech_is_heard_after_it),
          CASE(a_key_sends_what_it_covers_and_an_open_microphone_sends_speech_but_not_the_room),
          CASE(the_microphone_is_read_only_while_it_is_open_and_a_missing_one_is_named),
          CASE(running_out_of_memory_loses_nothing_but_speech))
