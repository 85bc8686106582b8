/* Sound files as assets. */
#include "audio/sound.h"

#include "asset/load.h"
#include "audio/decode.h"
#include "base/memory.h"

#include <string.h>

typedef struct sound_load {
    dio_load load;
    dio_sound_decode decode;
} sound_load;

static void keep_recording(dio_sound_decode *decode, dio_sound_data *sound, dio_report *report) {
    if (decode->error.status != DIO_OK) {
        dio_report_add(report, DIO_ERROR, decode->error.status, "", "%s", decode->error.message);
    } else if (decode->recording.frames == 0) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "", "none of its samples could be decoded");
    } else {
        sound->recording = decode->recording;
        decode->recording = (dio_recording){0};
    }
}

static dio_step step(dio_assets *assets, dio_load *load, void *asset) {
    dio_sound_decode *decode = &((sound_load *)load)->decode;
    dio_sound_data *sound = asset;
    dio_bytes file = dio_buffer_bytes(&load->file.data);
    if (decode->source.data) {
        keep_recording(decode, sound, load->report);
    } else if (load->file.status == DIO_OK && dio_sound_read_header(file, &decode->header, load->report)) {
        decode->source = file;
        dio_sound_decode_start(decode, assets->jobs);
        return DIO_STEP_AGAIN;
    }
    sound->state = dio_load_conclude(assets, load, &sound->asset, &sound->report);
    return DIO_STEP_OVER;
}

static dio_task *unfinished_work(dio_load *load) {
    dio_task *task = &((sound_load *)load)->decode.task;
    return dio_task_done(task) ? NULL : task;
}

static void clear(dio_assets *assets, dio_load *load) {
    dio_sound_decode_end(&((sound_load *)load)->decode, assets->jobs);
}

static const dio_loader LOADER = {sizeof(sound_load), step, unfinished_work, clear};

static void destroy_sound(dio_assets *assets, dio_asset *asset) {
    (void)assets;
    dio_sound_data *sound = (dio_sound_data *)asset;
    dio_report_destroy(sound->report);
    dio_free(sound->recording.samples);
    dio_free(sound);
}

dio_sound dio_sound_open(dio_assets *assets, const dio_sound_desc *desc) {
    if (!desc->bytes && (!desc->path || !*desc->path)) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a sound needs a path or bytes");
        return (dio_sound){0};
    }
    const char *path = desc->path ? desc->path : "sound";
    uint64_t key = desc->bytes ? 0 : dio_share_key(DIO_ASSET_SOUND, path, strlen(path), 0);
    dio_sound_data *sound = key ? dio_store_share(assets, key) : NULL;
    if (!sound) {
        sound = dio_new(dio_sound_data);
        if (sound) {
            *sound = (dio_sound_data){{DIO_ASSET_SOUND, destroy_sound, .share_key = key}, DIO_LOAD_PENDING};
        }
        dio_load_source source = {path, desc->bytes, desc->size};
        sound = dio_load_start(assets, (dio_asset *)sound, &LOADER, source) ? sound : NULL;
    }
    return DIO_HANDLE_OF(dio_sound, sound);
}

dio_load_state dio_sound_state(const dio_assets *assets, dio_sound sound) {
    const dio_sound_data *data = dio_sound_data_of(assets, sound);
    return data ? data->state : DIO_LOAD_NONE;
}

const dio_report *dio_sound_report(const dio_assets *assets, dio_sound sound) {
    const dio_sound_data *data = dio_sound_data_of(assets, sound);
    return data ? data->report : NULL;
}

float dio_sound_seconds(const dio_assets *assets, dio_sound sound) {
    const dio_sound_data *data = dio_sound_data_of(assets, sound);
    return data && data->recording.frames ? (float)data->recording.frames / (float)data->recording.rate : 0;
}
