/* Voices that play what they are fed. */
#include "asset/store.h"
#include "audio/audio.h"
#include "base/memory.h"

enum {
    LOWEST_RATE = 8000
};

static bool is_free(const dio_audio *audio, uint32_t stream) {
    for (const dio_voice_slot *slot = audio->slots; slot < audio->slots + DIO_MAX_VOICES; slot++) {
        if (dio_slot_taken(slot) && slot->source == DIO_SOURCE_STREAM && slot->stream == stream) {
            return false;
        }
    }
    return true;
}

dio_voice dio_stream_start(dio_audio *audio, uint32_t rate, const dio_voice_desc *desc) {
    if (rate < LOWEST_RATE || rate > DIO_AUDIO_RATE) {
        dio_store_fail(audio->assets, DIO_ERROR_ARGUMENT, "a stream's rate must be from %d to %d, not %u",
                       LOWEST_RATE, DIO_AUDIO_RATE, rate);
        return (dio_voice){0};
    }
    for (uint32_t tried = 0; tried < DIO_MAX_STREAMS; tried++) {
        audio->last_stream = (audio->last_stream + 1) % DIO_MAX_STREAMS;
        if (is_free(audio, audio->last_stream)) {
            dio_voice_slot slot = {
                .source = DIO_SOURCE_STREAM,
                .bus = DIO_BUS_VOICE,
                .desc = desc ? *desc : dio_voice_defaults(),
                .base_volume = 1,
                .base_pitch = 1,
                .stream = audio->last_stream,
                .stream_rate = rate,
            };
            slot.desc.loop = true; /* like a loop, it has no end and keeps its slot */
            return dio_voice_admit(audio, &slot);
        }
    }
    dio_store_fail(audio->assets, DIO_ERROR_LIMIT, "all %d streams are in use", DIO_MAX_STREAMS);
    return (dio_voice){0};
}

void dio_stream_feed(dio_audio *audio, dio_voice stream, const float *samples, uint32_t count) {
    const dio_voice_slot *slot = dio_voice_playing(audio, stream) ? &audio->slots[stream.index] : NULL;
    if (!slot || slot->source != DIO_SOURCE_STREAM || !slot->sent) {
        return;
    }
    dio_message message = {DIO_MESSAGE_FEED, slot->stream};
    for (uint32_t done = 0; done < count; done += message.feed.count) {
        message.feed.count = DIO_MIN(count - done, DIO_FEED_SAMPLES);
        for (uint32_t i = 0; i < message.feed.count; i++) {
            message.feed.samples[i] = dio_sample_from_float(samples[done + i]);
        }
        dio_audio_send(audio, &message);
    }
}
