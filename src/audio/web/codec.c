/* WebCodecs. The page keeps its state under the codec's address, and writes each output into it. */
#include "audio/talk/codec.h"

#include "base/memory.h"
#include "platform/web/host.h"

struct dio_codec {
    dio_codec_desc desc;
    float output[DIO_TALK_FRAMES];
};

/* In talk.library.js. */
void dio_host_codec_open(dio_codec *codec, bool encodes, int bitrate, void *output, size_t capacity);
void dio_host_codec_put(dio_codec *codec, const uint8_t *input, size_t size);
void dio_host_talk_close(void *codec);

DIO_WEB_EXPORT void dio_web_codec_done(dio_codec *codec, size_t size);

void dio_web_codec_done(dio_codec *codec, size_t size) {
    codec->desc.deliver(codec->desc.user, (dio_bytes){(const uint8_t *)codec->output, size});
}

dio_codec *dio_codec_create(const dio_codec_desc *desc) {
    dio_codec *codec = dio_new(dio_codec);
    if (codec) {
        codec->desc = *desc;
        dio_host_codec_open(codec, desc->encodes, DIO_TALK_BITS_PER_SECOND, codec->output,
                            desc->encodes ? DIO_TALK_PACKET_BYTES : sizeof codec->output);
    }
    return codec;
}

void dio_codec_destroy(dio_codec *codec) {
    dio_host_talk_close(codec);
    dio_free(codec);
}

void dio_codec_put(dio_codec *codec, dio_bytes input) {
    dio_host_codec_put(codec, input.data, input.size);
}
