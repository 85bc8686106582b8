/* Puts one speaker's packets in order, and stands in for those that never come.
 *
 * A packet whose turn it is goes on at once, because the stream that plays it keeps 60 ms in hand. Only what
 * follows a gap waits, and for less than that. */
#ifndef DIO_AUDIO_JITTER_H
#define DIO_AUDIO_JITTER_H

#include <diorama/talk.h>

enum {
    DIO_JITTER_PACKETS = 16 /* it divides 65,536, so places carry on across the wrap */
};

/* Start zeroed. */
typedef struct dio_jitter {
    struct dio_held_packet {
        uint16_t size; /* zero for none */
        uint8_t bytes[DIO_TALK_PACKET_BYTES];
    } held[DIO_JITTER_PACKETS];
    uint32_t count;
    uint16_t next;       /* the sequence number whose turn it is */
    bool started;        /* and so `next` means something */
    float gap_seconds;   /* for which packets have been held behind a gap */
    float quiet_seconds; /* since one was accepted */
    bool fresh;          /* one was accepted in this frame, however long that was */
    uint32_t missed;     /* in a row */
    uint8_t stand_in;
} dio_jitter;

/* False if it is discarded. Take all that is due after each. */
bool dio_jitter_put(dio_jitter *jitter, uint16_t sequence, dio_bytes packet);
void dio_jitter_advance(dio_jitter *jitter, float seconds);

/* The next packet to decode, which lasts until the next call. False if none is due. */
bool dio_jitter_take(dio_jitter *jitter, dio_bytes *packet, bool *concealed);

#endif
