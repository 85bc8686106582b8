/* The table of cues. A built-in one joins it when it is first played. */
#include "audio/audio.h"
#include "audio/sound.h"
#include "base/memory.h"

#include <string.h>

#define RETIREMENT_SECONDS 0.25

dio_cue_desc dio_cue_defaults(const char *name) {
    return (dio_cue_desc){.name = name, .volume = 1};
}

static dio_cue *defined(const dio_audio *audio, const char *name) {
    dio_array_each (cue, &audio->cues) {
        if (strcmp(cue->name, name) == 0) {
            return cue;
        }
    }
    return NULL;
}

static const dio_cue_desc *built_in(const char *name) {
    const dio_cue_desc *desc = DIO_BUILT_IN_CUES;
    while (desc->name && strcmp(desc->name, name) != 0) {
        desc++;
    }
    return desc->name ? desc : NULL;
}

bool dio_audio_has(const dio_audio *audio, const char *cue) {
    return cue && (defined(audio, cue) || built_in(cue));
}

static void fail_with_names(dio_audio *audio, const char *name) {
    dio_buffer names = {0};
    dio_array_each (cue, &audio->cues) {
        if (!built_in(cue->name)) {
            dio_buffer_format(&names, "%s, ", cue->name);
        }
    }
    for (const dio_cue_desc *desc = DIO_BUILT_IN_CUES; desc->name; desc++) {
        dio_buffer_format(&names, "%s%s", desc->name, desc[1].name ? ", " : "");
    }
    dio_store_fail(audio->assets, DIO_ERROR_NOT_FOUND, "there is no cue \"%.100s\"; there are %s", name,
                   dio_buffer_text(&names));
    dio_buffer_free(&names);
}

dio_cue *dio_cue_find(dio_audio *audio, const char *name) {
    if (!dio_audio_has(audio, name)) {
        fail_with_names(audio, name ? name : "");
        return NULL;
    }
    if (!defined(audio, name)) {
        dio_audio_define(audio, built_in(name));
    }
    return defined(audio, name);
}

static void free_cue(dio_audio *audio, dio_cue *cue) {
    dio_release(audio->assets, cue->sound);
    dio_free(cue->patch);
    dio_free(cue->name);
}

static bool take_sound(dio_audio *audio, const dio_cue_desc *desc, dio_cue *cue) {
    if (dio_is_null(desc->sound)) {
        cue->sound = dio_sound_open(audio->assets, &(dio_sound_desc){desc->path});
    } else if (dio_sound_data_of(audio->assets, desc->sound)) {
        cue->sound = desc->sound;
        dio_retain(audio->assets, cue->sound);
    } else {
        dio_store_fail(audio->assets, DIO_ERROR_ARGUMENT, "cue \"%.100s\": its sound has been released",
                       desc->name);
    }
    return !dio_is_null(cue->sound);
}

static void replace(dio_audio *audio, dio_cue *old, const dio_cue *cue) {
    dio_voices_end_cue(audio, (uint32_t)(old - audio->cues.items));
    audio->retired.items[audio->retired.count++] =
        (dio_retired_sound){old->sound, audio->clock + RETIREMENT_SECONDS};
    old->sound = (dio_sound){0};
    free_cue(audio, old);
    *old = *cue;
}

bool dio_audio_define(dio_audio *audio, const dio_cue_desc *desc) {
    dio_patch patch;
    dio_error error;
    if (!dio_cue_check(desc, &patch, &error)) {
        return dio_store_fail(audio->assets, error.status, "cue \"%.100s\": %s", desc->name ? desc->name : "",
                              error.message);
    }
    dio_cue cue = {
        .name = dio_copy_string(desc->name),
        .patch = desc->layers ? dio_copy(&patch, sizeof patch) : NULL,
        .bus = desc->bus,
        .volume = desc->volume,
        .throttle = desc->throttle,
        .variation = desc->variation,
        .reverb = desc->reverb,
        .loop = desc->loop || (desc->layers && patch.held),
    };
    if (!cue.name || (desc->layers && !cue.patch) ||
        !dio_array_reserve(&audio->cues, audio->cues.count + 1) ||
        !dio_array_reserve(&audio->retired, audio->retired.count + 1)) {
        free_cue(audio, &cue);
        return dio_store_fail(audio->assets, DIO_ERROR_MEMORY, "out of memory");
    }
    if (!desc->layers && !take_sound(audio, desc, &cue)) {
        free_cue(audio, &cue);
        return false;
    }
    dio_cue *old = defined(audio, cue.name);
    if (old) {
        replace(audio, old, &cue);
    } else {
        audio->cues.items[audio->cues.count++] = cue;
    }
    return true;
}

static bool is_in_use(const dio_audio *audio, dio_sound sound) {
    dio_array_each (cue, &audio->cues) {
        if (dio_same(cue->sound, sound)) {
            return true;
        }
    }
    return false;
}

void dio_cues_release_retired(dio_audio *audio) {
    for (uint32_t i = 0; i < audio->retired.count;) {
        dio_retired_sound *retired = &audio->retired.items[i];
        if (audio->clock < retired->until) {
            i++;
            continue;
        }
        const dio_sound_data *data = dio_sound_data_of(audio->assets, retired->sound);
        if (data && data->recording.samples && !is_in_use(audio, retired->sound)) {
            dio_audio_send(audio, &(dio_message){DIO_MESSAGE_FORGET, .forget = data->recording});
        }
        dio_release(audio->assets, retired->sound);
        *retired = audio->retired.items[--audio->retired.count];
    }
}

void dio_cues_free(dio_audio *audio) {
    dio_array_each (cue, &audio->cues) {
        free_cue(audio, cue);
    }
    dio_array_each (retired, &audio->retired) {
        dio_release(audio->assets, retired->sound);
    }
    dio_array_free(&audio->cues);
    dio_array_free(&audio->retired);
}
