#ifndef DIO_AUDIO_TALK_H
#define DIO_AUDIO_TALK_H

#include "audio/talk/codec.h"
#include "audio/talk/jitter.h"
#include "audio/talk/microphone.h"

enum {
    DIO_LEAD_IN_PACKETS = 3
};

typedef struct dio_speaker {
    uint64_t who; /* zero if the place is free */
    dio_audio *audio;
    dio_codec *decoder;
    dio_voice stream;
    dio_jitter jitter;
} dio_speaker;

struct dio_talk {
    dio_talk_desc desc;
    dio_talk_stats status;

    dio_microphone *microphone;
    dio_codec *encoder;
    float room;         /* the loudness of the background */
    uint32_t tail_left; /* packets that are still sent when there is no longer a reason to */

    /* What came just before speech was noticed, since a word starts softly. The oldest is first. */
    float lead_in[DIO_LEAD_IN_PACKETS][DIO_TALK_FRAMES];
    uint32_t lead_in_count;

    dio_speaker speakers[DIO_MAX_SPEAKERS];
};

/* speaking.c */
void dio_talk_read_microphone(dio_talk *talk, dio_sending sending);

/* hearing.c */
void dio_speakers_advance(dio_talk *talk, float seconds);
void dio_speaker_forget(dio_speaker *speaker);

#endif
