/* Voice chat: the microphone as Opus packets, and other people's packets as speech from where they stand.
 * The game carries the packets, by any means. docs/multiplayer.md is the manual. Link diorama::talk.
 *
 *     talk = dio_talk_create(&(dio_talk_desc){audio, send_packet, game});
 *     dio_talk_set_microphone(talk, true);                             // once the player has agreed
 *     dio_talk_update(talk, key_held ? DIO_SEND_ALL : DIO_SEND_NOTHING, seconds); // each frame
 *     dio_talk_hear(talk, &(dio_heard){who, sequence, packet, mouth}); // for each packet that arrives
 */
#ifndef DIORAMA_TALK_H
#define DIORAMA_TALK_H

#include <diorama/audio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_TALK_FRAMES 960       /* in a packet: 20 ms of mono at DIO_AUDIO_RATE */
#define DIO_TALK_PACKET_BYTES 400 /* at most; about 70 is usual */
#define DIO_MAX_SPEAKERS 8        /* heard at once */

typedef struct dio_talk dio_talk;

typedef struct dio_talk_desc {
    dio_audio *audio; /* it outlives the talk */

    /* Takes each packet that is spoken, and should number them in turn. A browser calls it between frames. */
    void (*send)(void *user, dio_bytes packet);
    void *user;
    float near_distance, far_distance; /* as a voice's; zero means 6 and 30 m */
} dio_talk_desc;

/* NULL when memory is out. The microphone starts closed. */
dio_talk *dio_talk_create(const dio_talk_desc *desc);
void dio_talk_destroy(dio_talk *talk);

/* ---- Speaking ---- */

/* web/src/talk.js uses the same numbers. */
typedef enum dio_microphone_state {
    DIO_MICROPHONE_CLOSED,
    DIO_MICROPHONE_OPENING, /* a browser may be asking the player */
    DIO_MICROPHONE_OPEN,
    DIO_MICROPHONE_REFUSED, /* this and the rest last until it is closed */
    DIO_MICROPHONE_ABSENT,
    DIO_MICROPHONE_UNSUPPORTED,
    DIO_MICROPHONE_FAILED,
} dio_microphone_state;

/* Opens the system's default microphone, or lets go of it. Asking for what already holds does nothing. */
void dio_talk_set_microphone(dio_talk *talk, bool open);

/* A sentence for the player; "" when it is closed or open. */
const char *dio_microphone_text(dio_microphone_state state);

typedef enum dio_sending {
    DIO_SEND_NOTHING, /* from a tenth of a second on, so that a last syllable is whole */
    DIO_SEND_ALL,     /* as while a key is held */
    DIO_SEND_SPEECH,  /* an open microphone: what is louder than the room */
} dio_sending;

/* Call it once a frame, after dio_talk_hear. Of a stall, only the last half second is sent. */
void dio_talk_update(dio_talk *talk, dio_sending sending, float seconds);

/* Speaks DIO_TALK_FRAMES samples from -1 to 1 as if the microphone had heard them: for bots and tests. */
void dio_talk_speak(dio_talk *talk, const float *samples, dio_sending sending);

/* ---- Hearing ---- */

typedef struct dio_heard {
    uint64_t who;      /* not zero */
    uint32_t sequence; /* one more than their last packet's. Only the low 16 bits count */
    dio_bytes packet;
    dio_dvec3 mouth; /* where they are drawn now */
} dio_heard;

/* Packets may be late, repeated, out of order, missing or not Opus at all. */
void dio_talk_hear(dio_talk *talk, const dio_heard *heard);

/* Whether a packet of theirs came within the last moment. */
bool dio_talk_speaking(const dio_talk *talk, uint64_t who);

typedef struct dio_talk_stats {
    dio_microphone_state microphone;
    float level;  /* of the microphone, for a meter: 0 at -60 dB, and 1 at full scale */
    bool sending; /* now */

    /* Packets since creation. Discarded ones were late, repeated, malformed or from one speaker too many. */
    uint32_t sent, played, concealed, discarded;
} dio_talk_stats;

dio_talk_stats dio_talk_get_stats(const dio_talk *talk);

#ifdef __cplusplus
}
#endif

#endif
