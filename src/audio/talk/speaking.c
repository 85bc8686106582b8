/* From the microphone to the encoder, through a gate. Loudness is a packet's root mean square. */
#include "audio/talk/talk.h"

#include "base/memory.h"

#include <string.h>

#define QUIETEST_SPEECH 0.006f /* -44 dB */
#define ABOVE_THE_ROOM 3.0f
#define LOUDEST_ROOM 0.02f
#define ROOM_RISE 0.0001f /* in a packet. It falls at once, so it follows the pauses between words */
#define METER_DECIBELS 60.0f
#define METER_FALL 0.03f /* in a packet */

enum {
    KEY_TAIL_PACKETS = 5,
    SPEECH_TAIL_PACKETS = 25 /* outlasts the pauses within a sentence */
};

const char *dio_microphone_text(dio_microphone_state state) {
    static const char *const TEXTS[] = {
        [DIO_MICROPHONE_CLOSED] = "",
        [DIO_MICROPHONE_OPENING] = "Waiting for permission to use the microphone.",
        [DIO_MICROPHONE_OPEN] = "",
        [DIO_MICROPHONE_REFUSED] = "The microphone is blocked. Allow it in this site's settings.",
        [DIO_MICROPHONE_ABSENT] = "No microphone was found.",
        [DIO_MICROPHONE_UNSUPPORTED] = "Voice needs a page from https, and a browser with WebCodecs audio.",
        [DIO_MICROPHONE_FAILED] = "The microphone could not be opened. Another program may have it.",
    };
    return (size_t)state < DIO_COUNT(TEXTS) ? TEXTS[state] : "";
}

static void fall_silent(dio_talk *talk) {
    talk->status.level = 0;
    talk->status.sending = false;
    talk->tail_left = talk->lead_in_count = 0;
}

void dio_talk_set_microphone(dio_talk *talk, bool open) {
    if (open && talk->status.microphone == DIO_MICROPHONE_CLOSED) {
        talk->microphone = dio_microphone_open();
        talk->status.microphone =
            talk->microphone ? dio_microphone_get_state(talk->microphone) : DIO_MICROPHONE_FAILED;
    } else if (!open && talk->status.microphone != DIO_MICROPHONE_CLOSED) {
        if (talk->microphone) {
            dio_microphone_close(talk->microphone);
        }
        talk->microphone = NULL;
        talk->status.microphone = DIO_MICROPHONE_CLOSED;
        fall_silent(talk);
    }
}

/* Returns whether it sounds like speech. */
static bool measure(dio_talk *talk, const float *samples) {
    float energy = 0;
    for (int i = 0; i < DIO_TALK_FRAMES; i++) {
        energy += samples[i] * samples[i];
    }
    float loudness = isfinite(energy) ? sqrtf(energy / DIO_TALK_FRAMES) : 0;
    float level = loudness > 0 ? 1 + 20 * log10f(loudness) / METER_DECIBELS : 0;
    talk->status.level = dio_clamp(dio_maxf(level, talk->status.level - METER_FALL), 0, 1);
    talk->room = dio_minf(dio_minf(loudness, talk->room + ROOM_RISE), LOUDEST_ROOM);
    return loudness > dio_maxf(ABOVE_THE_ROOM * talk->room, QUIETEST_SPEECH);
}

static void encode(dio_talk *talk, const float *samples) {
    dio_codec_put(talk->encoder, (dio_bytes){(const uint8_t *)samples, DIO_TALK_FRAMES * sizeof *samples});
}

static void keep_as_lead_in(dio_talk *talk, const float *samples) {
    if (talk->lead_in_count == DIO_LEAD_IN_PACKETS) {
        memmove(talk->lead_in[0], talk->lead_in[1], --talk->lead_in_count * sizeof *talk->lead_in);
    }
    memcpy(talk->lead_in[talk->lead_in_count++], samples, sizeof *talk->lead_in);
}

void dio_talk_speak(dio_talk *talk, const float *samples, dio_sending sending) {
    bool speech = measure(talk, samples);
    if (sending != DIO_SEND_SPEECH) {
        talk->lead_in_count = 0;
        talk->tail_left =
            sending == DIO_SEND_ALL ? KEY_TAIL_PACKETS + 1 : DIO_MIN(talk->tail_left, KEY_TAIL_PACKETS);
    } else if (speech) {
        talk->tail_left = SPEECH_TAIL_PACKETS + 1;
    }
    talk->status.sending = talk->tail_left > 0;
    if (talk->status.sending) {
        for (uint32_t i = 0; i < talk->lead_in_count; i++) {
            encode(talk, talk->lead_in[i]);
        }
        encode(talk, samples);
        talk->lead_in_count = 0;
        talk->tail_left--;
    } else if (sending == DIO_SEND_SPEECH) {
        keep_as_lead_in(talk, samples);
    }
}

void dio_talk_read_microphone(dio_talk *talk, dio_sending sending) {
    if (!talk->microphone) {
        return;
    }
    talk->status.microphone = dio_microphone_get_state(talk->microphone);
    if (talk->status.microphone != DIO_MICROPHONE_OPEN) {
        fall_silent(talk);
        return;
    }
    for (float samples[DIO_TALK_FRAMES]; dio_microphone_read(talk->microphone, samples);) {
        dio_talk_speak(talk, samples, sending);
    }
}
