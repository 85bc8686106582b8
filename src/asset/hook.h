#ifndef DIO_ASSET_HOOK_H
#define DIO_ASSET_HOOK_H

#include "asset/store.h"
#include "base/arena.h"

typedef struct dio_hook_data {
    dio_asset asset;
    dio_arena text;
    dio_hook_desc desc; /* no string is NULL */
} dio_hook_data;

static inline dio_hook_data *dio_hook_data_of(const dio_assets *assets, dio_hook hook) {
    return dio_store_get(assets, DIO_ASSET_HOOK, hook.index, hook.generation);
}

#endif
