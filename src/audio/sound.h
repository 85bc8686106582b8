#ifndef DIO_AUDIO_SOUND_H
#define DIO_AUDIO_SOUND_H

#include "asset/store.h"
#include "audio/mixer/message.h"

typedef struct dio_sound_data {
    dio_asset asset;
    dio_load_state state;
    dio_report *report;
    dio_recording recording; /* empty until it is ready, and never changed after that */
} dio_sound_data;

static inline dio_sound_data *dio_sound_data_of(const dio_assets *assets, dio_sound sound) {
    return dio_store_get(assets, DIO_ASSET_SOUND, sound.index, sound.generation);
}

#endif
