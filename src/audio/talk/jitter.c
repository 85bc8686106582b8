#include "audio/talk/jitter.h"

#include <string.h>

#define PATIENCE_SECONDS 0.04f
#define RESTART_SECONDS 0.5f /* of quiet, after which any number will do: the speaker may have restarted */

enum {
    MOST_CONCEALED = 5, /* in a row. By then the guess has faded, and more would only add delay */

    /* A packet's first byte, RFC 6716 section 3.1: a configuration, a stereo bit, and a frame count code. */
    CONFIGURATION_SHIFT = 3,
    FIRST_HYBRID = 12,
    FIRST_CELT = 16,
    CODE_MASK = 3,
    COUNTED_FRAMES = 3, /* the code whose count is in the second byte */
    COUNT_MASK = 63
};

/* Anything longer would let a speaker fill the listener's queue faster than time passes. */
static bool is_one_frame_of_20_ms(dio_bytes packet) {
    if (packet.size == 0 || packet.size > DIO_TALK_PACKET_BYTES) {
        return false;
    }
    int configuration = packet.data[0] >> CONFIGURATION_SHIFT;
    int code = packet.data[0] & CODE_MASK;
    bool lasts_20_ms = configuration < FIRST_HYBRID ? configuration % 4 == 1
                       : configuration < FIRST_CELT ? configuration % 2 == 1
                                                    : configuration % 4 == 3;
    return lasts_20_ms &&
           (code == 0 || (code == COUNTED_FRAMES && packet.size > 1 && (packet.data[1] & COUNT_MASK) == 1));
}

bool dio_jitter_put(dio_jitter *jitter, uint16_t sequence, dio_bytes packet) {
    if (!is_one_frame_of_20_ms(packet)) {
        return false;
    }
    int16_t ahead = (int16_t)(sequence - jitter->next);
    if (!jitter->started || jitter->quiet_seconds > RESTART_SECONDS || ahead >= DIO_JITTER_PACKETS) {
        *jitter = (dio_jitter){.next = sequence, .started = true};
    } else if (ahead < 0) {
        return false;
    }
    struct dio_held_packet *place = &jitter->held[sequence % DIO_JITTER_PACKETS];
    if (place->size) {
        return false;
    }
    place->size = (uint16_t)packet.size;
    memcpy(place->bytes, packet.data, packet.size);
    jitter->count++;
    jitter->quiet_seconds = 0;
    jitter->fresh = true;
    return true;
}

void dio_jitter_advance(dio_jitter *jitter, float seconds) {
    jitter->quiet_seconds += jitter->fresh ? 0 : seconds;
    jitter->fresh = false;
    jitter->gap_seconds = jitter->count ? jitter->gap_seconds + seconds : 0;
}

/* A frame of no bytes tells any decoder that one was lost (section 3.2.1), and it then makes up a likely
 * continuation. WebCodecs has no other way to ask for that. */
bool dio_jitter_take(dio_jitter *jitter, dio_bytes *packet, bool *concealed) {
    bool waited = jitter->gap_seconds >= PATIENCE_SECONDS || jitter->count >= DIO_JITTER_PACKETS / 2;
    while (jitter->count) {
        struct dio_held_packet *place = &jitter->held[jitter->next % DIO_JITTER_PACKETS];
        if (!place->size && !waited) {
            return false;
        }
        jitter->next++;
        *concealed = !place->size;
        if (place->size) {
            *packet = (dio_bytes){place->bytes, place->size};
            jitter->stand_in = place->bytes[0] & ~CODE_MASK;
            jitter->missed = place->size = 0;
            jitter->gap_seconds = --jitter->count ? jitter->gap_seconds : 0;
            return true;
        }
        if (++jitter->missed <= MOST_CONCEALED) {
            *packet = (dio_bytes){&jitter->stand_in, 1};
            return true;
        }
    }
    return false;
}
