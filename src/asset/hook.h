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

/* A hook that no store holds yet. NULL when memory is out. */
dio_hook_data *dio_hook_data_create(const dio_hook_desc *desc);

/* Each replaces a hook's text, and on failure leaves it alone. */
bool dio_hook_assign(dio_hook_data *hook, const dio_hook_desc *desc);
bool dio_hook_read(dio_hook_data *hook, const char *path, dio_bytes file, dio_error *error);

#endif
