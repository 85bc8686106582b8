/* Opus, in one direction: libopus on the desktop, and WebCodecs in a browser. */
#ifndef DIO_AUDIO_CODEC_H
#define DIO_AUDIO_CODEC_H

#include <diorama/talk.h>

#define DIO_TALK_BITS_PER_SECOND 28000

typedef struct dio_codec dio_codec;

/* An encoder takes DIO_TALK_FRAMES floats and gives a packet, and a decoder does the reverse. */
typedef struct dio_codec_desc {
    bool encodes;

    /* Called in order: within dio_codec_put on the desktop, and between frames in a browser. */
    void (*deliver)(void *user, dio_bytes output);
    void *user;
} dio_codec_desc;

/* NULL when memory is out. Nothing is delivered once it is destroyed. */
dio_codec *dio_codec_create(const dio_codec_desc *desc);
void dio_codec_destroy(dio_codec *codec);

/* Input that the codec refuses gives no output, and does no harm to what follows. */
void dio_codec_put(dio_codec *codec, dio_bytes input);

#endif
