#include "audio/web/host.h"
#include "base/memory.h"
#include "platform/web/host.h"

DIO_WEB_EXPORT int16_t *dio_web_sound_space(dio_sound_decode *decode, uint32_t frames, uint32_t channels);
DIO_WEB_EXPORT void dio_web_sound_done(dio_sound_decode *decode, const char *failure);

/* The browser has resampled it to the mixer's rate. */
int16_t *dio_web_sound_space(dio_sound_decode *decode, uint32_t frames, uint32_t channels) {
    decode->recording =
        (dio_recording){dio_alloc_raw(frames, channels * sizeof(int16_t)), frames, channels, DIO_AUDIO_RATE};
    if (!decode->recording.samples) {
        dio_fail_memory(&decode->error);
    }
    return decode->recording.samples;
}

void dio_web_sound_done(dio_sound_decode *decode, const char *failure) {
    if (failure) {
        dio_fail(&decode->error, DIO_ERROR_SYNTAX, "the browser could not decode it: %s", failure);
    }
    decode->task.pending = false;
}

void dio_sound_decode_start(dio_sound_decode *decode, dio_jobs *jobs) {
    (void)jobs;
    decode->task.pending = true;
    dio_host_sound_decode(decode, decode->source.data, decode->source.size);
}

void dio_sound_decode_end(dio_sound_decode *decode, dio_jobs *jobs) {
    (void)jobs;
    dio_host_sound_cancel(decode);
    dio_free(decode->recording.samples);
}
