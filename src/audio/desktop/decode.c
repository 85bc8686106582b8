#include "audio/decode.h"

#include "base/memory.h"

#include <SDL.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

enum {
    VORBIS_BATCH_FRAMES = 1 << 14
};

/* The buffer grows with what is decoded, not with the length that the file claims. */
static void decode_vorbis(dio_sound_decode *decode, dio_buffer *samples) {
    int code = 0;
    stb_vorbis *vorbis = stb_vorbis_open_memory(decode->source.data, (int)decode->source.size, &code, NULL);
    if (!vorbis) {
        dio_fail(&decode->error, DIO_ERROR_SYNTAX, "the Vorbis decoder refused it (error %d)", code);
        return;
    }
    int channels = (int)decode->recording.channels;
    int16_t batch[2 * VORBIS_BATCH_FRAMES];
    for (uint64_t left = decode->header.frames; left > 0 && !samples->failed;) {
        int wanted = (int)DIO_MIN(left, VORBIS_BATCH_FRAMES);
        int frames = stb_vorbis_get_samples_short_interleaved(vorbis, channels, batch, wanted * channels);
        dio_buffer_append(samples, batch, (size_t)frames * (size_t)channels * sizeof *batch);
        left = frames > 0 ? left - (uint64_t)frames : 0;
    }
    stb_vorbis_close(vorbis);
}

static void convert(dio_sound_decode *decode, const SDL_AudioSpec *from, dio_bytes wave,
                    dio_buffer *samples) {
    SDL_AudioCVT converter;
    if (SDL_BuildAudioCVT(&converter, from->format, from->channels, from->freq, AUDIO_S16SYS,
                          (Uint8)decode->recording.channels, from->freq) < 0) {
        dio_fail(&decode->error, DIO_ERROR_UNSUPPORTED, "cannot convert its samples: %s", SDL_GetError());
        return;
    }
    converter.len = (int)wave.size;
    converter.buf = dio_alloc_raw(wave.size, (size_t)converter.len_mult);
    if (!converter.buf) {
        dio_fail_memory(&decode->error);
        return;
    }
    memcpy(converter.buf, wave.data, wave.size);
    SDL_ConvertAudio(&converter);
    dio_buffer_append(samples, converter.buf, (size_t)converter.len_cvt);
    dio_free(converter.buf);
}

static void read_wav(dio_sound_decode *decode, dio_bytes file, dio_buffer *samples) {
    SDL_AudioSpec format;
    Uint8 *wave;
    Uint32 size;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file.data, (int)file.size), true, &format, &wave, &size)) {
        dio_fail(&decode->error, DIO_ERROR_SYNTAX, "the WAV reader refused it: %s", SDL_GetError());
        return;
    }
    convert(decode, &format, (dio_bytes){wave, size}, samples);
    SDL_FreeWAV(wave);
}

/* SDL allocates all that the header claims, so an unknown size is filled in first. */
static void decode_wav(dio_sound_decode *decode, dio_buffer *samples) {
    dio_bytes file = decode->source;
    size_t size_at = decode->header.open_size_at;
    if (size_at == 0) {
        read_wav(decode, file, samples);
        return;
    }
    dio_buffer closed = {0};
    size_t start = size_at + sizeof(uint32_t);
    dio_buffer_append(&closed, file.data, size_at);
    dio_buffer_append_u32(&closed, (uint32_t)(file.size - start));
    dio_buffer_append(&closed, file.data + start, file.size - start);
    if (closed.failed) {
        dio_fail_memory(&decode->error);
    } else {
        read_wav(decode, dio_buffer_bytes(&closed), samples);
    }
    dio_buffer_free(&closed);
}

static void run_decode(void *user) {
    dio_sound_decode *decode = user;
    dio_recording *recording = &decode->recording;
    *recording =
        (dio_recording){.channels = DIO_MIN(decode->header.channels, 2), .rate = decode->header.rate};
    dio_buffer samples = {0};
    (decode->header.ogg ? decode_vorbis : decode_wav)(decode, &samples);
    recording->frames = (uint32_t)(samples.size / sizeof(int16_t) / recording->channels);
    recording->samples =
        recording->frames ? dio_copy(samples.data, samples.size) : NULL; /* without the slack */
    if (samples.failed || (recording->frames && !recording->samples)) {
        dio_fail_memory(&decode->error);
    }
    dio_buffer_free(&samples);
}

void dio_sound_decode_start(dio_sound_decode *decode, dio_jobs *jobs) {
    dio_jobs_submit(jobs, &decode->task, run_decode, decode);
}

void dio_sound_decode_end(dio_sound_decode *decode, dio_jobs *jobs) {
    dio_jobs_wait(jobs, &decode->task);
    dio_free(decode->recording.samples);
}
