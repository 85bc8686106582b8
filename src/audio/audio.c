#include "audio/audio.h"

#include "asset/store.h"
#include "audio/mixer/mixer.h"
#include "base/memory.h"

#include <string.h>

#define SAVE_AFTER_SECONDS 0.25f /* of no change, so that dragging a slider writes once */

enum {
    DEFAULT_VOICES = 32
};

dio_audio *dio_audio_create(dio_assets *assets, const dio_audio_desc *desc) {
    dio_audio_desc wanted = desc ? *desc : (dio_audio_desc){0};
    dio_audio *audio = dio_new(dio_audio);
    if (audio) {
        audio->assets = assets;
        audio->program = wanted.program ? dio_copy_string(wanted.program) : NULL;
        audio->mixer = wanted.output == DIO_AUDIO_BUFFER ? dio_new(dio_mixer) : NULL;
    }
    if (!audio || (wanted.program && !audio->program) ||
        (wanted.output == DIO_AUDIO_BUFFER && !audio->mixer)) {
        dio_audio_destroy(audio);
        dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    audio->max_voices = wanted.max_voices ? DIO_MIN(wanted.max_voices, DIO_MAX_VOICES) : DEFAULT_VOICES;
    audio->device = wanted.output == DIO_AUDIO_DEVICE ? dio_device_open() : NULL;
    dio_audio_set_listener(audio, (dio_dvec3){0}, DIO_QUAT_IDENTITY);
    dio_buses_load(audio);
    return audio;
}

void dio_audio_destroy(dio_audio *audio) {
    if (!audio) {
        return;
    }
    if (audio->device) {
        dio_device_close(audio->device); /* before the recordings that it reads */
    }
    dio_buses_save(audio);
    dio_cues_free(audio);
    dio_free(audio->mixer);
    dio_free(audio->program);
    dio_free(audio);
}

static dio_device_state current_state(const dio_audio *audio) {
    if (audio->device) {
        return dio_device_get_state(audio->device);
    }
    return audio->mixer ? DIO_DEVICE_RUNNING : DIO_DEVICE_ABSENT;
}

dio_device_state dio_audio_state(dio_audio *audio) {
    dio_device_state state = current_state(audio);
    if (state == DIO_DEVICE_RUNNING && !audio->connected) {
        audio->connected = true;
        dio_buses_send(audio, 0);
    }
    return state;
}

void dio_audio_send(dio_audio *audio, dio_message *message) {
    if (audio->connected && audio->device) {
        dio_device_send(audio->device, message);
    } else if (audio->connected) {
        dio_mixer_receive(audio->mixer, message);
    }
}

static void advance(dio_audio *audio, float seconds) {
    audio->clock += seconds;
    dio_voices_advance(audio, seconds);
    dio_cues_release_retired(audio);
    audio->unsaved_seconds += seconds;
    if (audio->unsaved_seconds >= SAVE_AFTER_SECONDS) {
        dio_buses_save(audio);
    }
}

void dio_audio_update(dio_audio *audio, float seconds) {
    if (!audio->mixer) {
        advance(audio, isfinite(seconds) ? dio_maxf(seconds, 0) : 0);
    }
    dio_voices_refresh(audio);
}

void dio_audio_render(dio_audio *audio, float *samples, uint32_t frames) {
    if (!audio->mixer) {
        memset(samples, 0, (size_t)frames * 2 * sizeof *samples);
        return;
    }
    dio_voices_refresh(audio);
    dio_mixer_render(audio->mixer, samples, frames);
    advance(audio, (float)frames / DIO_AUDIO_RATE);
}

dio_audio_stats dio_audio_get_stats(const dio_audio *audio) {
    dio_audio_stats stats = audio->stats;
    stats.audible = current_state(audio) == DIO_DEVICE_RUNNING;
    return stats;
}
