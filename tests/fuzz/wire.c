/* Frames, each way. A sample is what one side of a real session sent, a frame to a line. */
#include "fuzz/target.h"

#include "net/party.h"

enum {
    MOST_OF_A_TAG = 2,
    TAG_BYTES = 10, /* that tell frames apart: {"t":"chun */
    SECOND_TICKS = 20
};

static party p;

static dio_message message_of(const char *text) {
    return (dio_message){{(const uint8_t *)text, strlen(text)}};
}

static bool next_line(dio_bytes *rest, dio_message *message) {
    const uint8_t *end = memchr(rest->data, '\n', rest->size);
    size_t size = end ? (size_t)(end - rest->data) : rest->size;
    *message = (dio_message){{rest->data, size}, size > 0 && *rest->data == DIO_VOICE_TAG};
    *rest = (dio_bytes){rest->data + size + (end != NULL), rest->size - size - (end != NULL)};
    return end || size > 0;
}

/* ---- Recording ---- */

typedef struct recorder {
    dio_link link;
    dio_link *line;
    dio_buffer up, down;
} recorder;

/* A few frames of each kind will do, and of the chunks only the player's own. */
static void record(dio_buffer *lines, dio_message message) {
    dio_buffer frame = {0};
    dio_buffer_append(&frame, message.bytes.data, message.bytes.size);
    const char *text = dio_buffer_text(&frame);
    int alike = 0;
    dio_message earlier;
    for (dio_bytes rest = dio_buffer_bytes(lines); rest.size > 0 && next_line(&rest, &earlier);) {
        alike += strncmp((const char *)earlier.bytes.data, text, TAG_BYTES) == 0;
    }
    if (alike < MOST_OF_A_TAG && (!strstr(text, "\"t\":\"chunk\"") || strstr(text, "\"cx\":0,\"cy\":0,"))) {
        dio_buffer_append(lines, frame.data, frame.size);
        dio_buffer_append_text(lines, "\n");
    }
    dio_buffer_free(&frame);
}

static void open_recorder(dio_link *link) {
    dio_link *line = ((recorder *)link)->line;
    line->open(line);
}

static dio_link_state poll_recorder(dio_link *link, double seconds) {
    dio_link *line = ((recorder *)link)->line;
    return line->poll(line, seconds);
}

static void send_recorded(dio_link *link, dio_message message) {
    recorder *tap = (recorder *)link;
    record(&tap->up, message);
    tap->line->send(tap->line, message);
}

static bool receive_recorded(dio_link *link, dio_message *message) {
    recorder *tap = (recorder *)link;
    bool any = tap->line->receive(tap->line, message);
    if (any) {
        record(&tap->down, *message);
    }
    return any;
}

static void destroy_recorder(dio_link *link) {
    dio_link *line = ((recorder *)link)->line;
    line->destroy(line);
}

static void pass_a_second(dio_client *client) {
    for (int tick = 0; tick < SECOND_TICKS; tick++) {
        dio_client_update(client, &(dio_walker_input){{0.05f, 0, 0}}, DIO_WALKER_TICK_SECONDS);
    }
}

static void play_session(dio_client *client) {
    pass_a_second(client);
    dio_realm_teleport(p.realm, 2, (dio_vec2){12, 12}, 0);
    dio_seat *other = dio_realm_join(p.realm, 2, false);
    dio_seat_receive(other, message_of("{\"t\":\"voice\",\"on\":true}"));
    dio_client_set_voice(client, true);
    dio_client_set_profile(client, &(dio_profile){"Ann", 1, 2, true});
    dio_client_edit(client, &(dio_edit){DIO_TOOL_RAISE, 7, 12, 2});
    dio_client_edit(client, &(dio_edit){DIO_TOOL_PAINT, 7, 12, 1, DIO_GROUND_SAND});
    dio_edit crate = party_piece(&p, "Kit_Crate", 8, 8, 0, 1);
    dio_client_edit(client, &crate);
    pass_a_second(client);

    dio_edit demolition = {DIO_TOOL_DEMOLISH};
    memcpy(demolition.id, newest_prop(dio_realm_land(p.realm), 8, 8)->id, sizeof demolition.id);
    dio_client_edit(client, &demolition);
    dio_client_edit(client, &demolition); /* which is refused */
    dio_client_say(client, "Oracle, hello");
    dio_client_say(client, "/weather rain");
    dio_client_speak(client, message_of("opus").bytes);
    dio_seat_receive(other, (dio_message){message_of("\1\1\1opus").bytes, true});
    pass_a_second(client);
    dio_seat_leave(other);
    dio_client_respawn(client);
    pass_a_second(client);
}

static recorder record_session(void) {
    party_read_plan(&p, false);
    party_open(&p, (dio_realm_desc){0});
    dio_realm_teleport(p.realm, 1, FIELD, 0);
    recorder tap = {{open_recorder, poll_recorder, send_recorded, receive_recorded, destroy_recorder},
                    dio_link_realm(p.realm, 1)};
    dio_client *client = dio_client_create(&(dio_client_desc){p.plan, &tap.link});
    play_session(client);
    dio_client_destroy(client);
    party_close_realm(&p);
    return tap;
}

static void close_session(void) {
    party_end(&p);
}

/* ---- What a realm reads ---- */

static void drain(dio_seat *seat) {
    for (dio_message message; dio_seat_next(seat, &message);) {
        assert_true(message.binary || message.bytes.size == 0 || *message.bytes.data == '{');
    }
}

static bool load_requests(fuzz_trial *trial) {
    dio_realm_desc desc = {p.plan, .spawn = FIELD, .oracle = dio_document_root(p.documents[2])};
    dio_realm *realm = dio_realm_create(&desc, &trial->error);
    dio_seat *seat = realm ? dio_realm_join(realm, 1, true) : NULL;
    if (!seat) {
        dio_realm_destroy(realm);
        return dio_fail_memory(&trial->error);
    }
    dio_message message;
    for (dio_bytes rest = trial->bytes; next_line(&rest, &message);) {
        dio_seat_receive(seat, message);
        if (trial->play) {
            dio_realm_tick(realm);
        }
        drain(seat);
    }
    uint64_t refused = dio_realm_get_stats(realm).bad_frames;
    dio_seat_leave(seat);
    dio_realm_destroy(realm);
    return refused == 0 || dio_fail(&trial->error, DIO_ERROR_INVALID, "a frame is refused");
}

static void open_realm_frames(void) {
    recorder tap = record_session();
    const unsigned traits = FUZZ_OPEN_ENDED | FUZZ_SILENT;
    dio_buffer held = test_quoted("{'t':'move','a':1,'forward':true,'left':true}\n{'t':'ping'}\n"
                                  "{'t':'action','kind':'dash'}\n{'t':'chat','text':'/time night'}\n");
    fuzz_add((fuzz_sample){"held keys", load_requests, traits, .bytes = held, .cases = 30});
    fuzz_add((fuzz_sample){"session", load_requests, traits, .bytes = tap.up, .cases = 30});
    dio_buffer_free(&tap.down);
}

const fuzz_target FUZZ_REALM_FRAMES = {"realm_frames", open_realm_frames, close_session};

/* ---- What a client reads: one frame for each update ---- */

typedef struct playback {
    dio_link link;
    dio_bytes rest;
    bool due;
} playback;

static void ignore_link(dio_link *link) {
    (void)link;
}

static dio_link_state poll_playback(dio_link *link, double seconds) {
    (void)seconds;
    ((playback *)link)->due = true;
    return DIO_LINK_OPEN;
}

static void send_nowhere(dio_link *link, dio_message message) {
    (void)link, (void)message;
}

static bool receive_played(dio_link *link, dio_message *message) {
    playback *tape = (playback *)link;
    bool due = tape->due;
    tape->due = false;
    return due && next_line(&tape->rest, message);
}

static void look_around(dio_client *client) {
    for (dio_news news; dio_client_news(client, &news);) {
        assert_true(news.size <= sizeof news.text);
    }
    for (uint32_t i = 0; i < dio_client_peer_count(client); i++) {
        assert_non_null(dio_client_peer(client, i)->gait);
    }
    dio_weather_at(dio_client_clock(client));
    dio_dvec3 feet = dio_client_self(client)->pose.position;
    assert_in_range(dio_land_ground(dio_client_land(client), feet.x, feet.z), 0, DIO_GROUND_COUNT - 1);
}

static bool load_news(fuzz_trial *trial) {
    playback tape = {{ignore_link, poll_playback, send_nowhere, receive_played, ignore_link}, trial->bytes};
    dio_client *client = dio_client_create(&(dio_client_desc){p.plan, &tape.link});
    if (!client) {
        return dio_fail_memory(&trial->error);
    }
    dio_client_state state = DIO_CLIENT_CONNECTING;
    while (tape.rest.size > 0 && state != DIO_CLIENT_ENDED) {
        state = dio_client_update(client, &(dio_walker_input){{1, 0, 0}}, DIO_WALKER_TICK_SECONDS);
        look_around(client);
    }
    dio_client_destroy(client);
    return state == DIO_CLIENT_PLAYING || dio_fail(&trial->error, DIO_ERROR_INVALID, "it is not playing");
}

static void open_client_frames(void) {
    recorder tap = record_session();
    const unsigned traits = FUZZ_OPEN_ENDED | FUZZ_SILENT;
    dio_buffer greeting = {0};
    dio_buffer_format(&greeting, "%.*s\n{\"t\":\"ready\"}\n", (int)strcspn(dio_buffer_text(&tap.down), "\n"),
                      dio_buffer_text(&tap.down));
    fuzz_add((fuzz_sample){"welcome", load_news, traits, .bytes = greeting});
    fuzz_add((fuzz_sample){"session", load_news, traits, .bytes = tap.down});

    static const dio_far_view FLAT;
    dio_json_writer far = {0};
    dio_wire_write_far(dio_frame_begin(&far, "far"), &FLAT, DIO_FAR_SIDE - 1);
    dio_frame_end(&far);
    dio_buffer_format(&far.out, "\n{\"t\":\"time\",\"mode\":\"night\"}\n{\"t\":\"budget\",\"pieces\":1}\n%s",
                      dio_buffer_text(&greeting));
    fuzz_add((fuzz_sample){"horizon", load_news, traits, .bytes = far.out});
    dio_json_writer patch = {0};
    dio_wire_write_address(dio_frame_begin(&patch, "far-chunk"), &(dio_land_chunk){0});
    dio_wire_write_far_patch(&patch, &(dio_far_patch){0});
    dio_frame_end(&patch);
    dio_buffer_format(&patch.out, "\n%s", dio_buffer_text(&greeting));
    fuzz_add((fuzz_sample){"far chunk", load_news, traits, .bytes = patch.out});
    dio_buffer_free(&tap.up);
}

const fuzz_target FUZZ_CLIENT_FRAMES = {"client_frames", open_client_frames, close_session};
