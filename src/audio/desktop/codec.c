/* libopus, with its state in the engine's memory. */
#include "audio/talk/codec.h"

#include "base/memory.h"

#include <opus.h>

struct dio_codec {
    dio_codec_desc desc;
    void *state;
};

static bool start_encoder(OpusEncoder *encoder) {
    return opus_encoder_init(encoder, DIO_AUDIO_RATE, 1, OPUS_APPLICATION_VOIP) == OPUS_OK &&
           opus_encoder_ctl(encoder, OPUS_SET_BITRATE(DIO_TALK_BITS_PER_SECOND)) == OPUS_OK;
}

dio_codec *dio_codec_create(const dio_codec_desc *desc) {
    void *state = dio_alloc(1, (size_t)(desc->encodes ? opus_encoder_get_size(1) : opus_decoder_get_size(1)));
    bool ok = state &&
              (desc->encodes ? start_encoder(state) : opus_decoder_init(state, DIO_AUDIO_RATE, 1) == OPUS_OK);
    dio_codec *codec = ok ? dio_copy(&(dio_codec){*desc, state}, sizeof *codec) : NULL;
    if (!codec) {
        dio_free(state);
    }
    return codec;
}

void dio_codec_destroy(dio_codec *codec) {
    dio_free(codec->state);
    dio_free(codec);
}

void dio_codec_put(dio_codec *codec, dio_bytes input) {
    float output[DIO_TALK_FRAMES];
    int size = codec->desc.encodes
                   ? opus_encode_float(codec->state, (const float *)input.data, DIO_TALK_FRAMES,
                                       (uint8_t *)output, DIO_TALK_PACKET_BYTES)
                   : opus_decode_float(codec->state, input.data, (opus_int32)input.size, output,
                                       DIO_TALK_FRAMES, false) *
                         (int)sizeof *output;
    if (size > 0) {
        codec->desc.deliver(codec->desc.user, (dio_bytes){(const uint8_t *)output, (size_t)size});
    }
}
