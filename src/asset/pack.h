#ifndef DIO_ASSET_PACK_H
#define DIO_ASSET_PACK_H

#include "asset/store.h"
#include "base/arena.h"
#include "base/buffer.h"

#include <diorama/pack.h>

typedef struct dio_pack_data {
    dio_asset asset;
    dio_load_state state;
    dio_report *report;
    dio_buffer file;
    dio_arena arena;
    dio_pack_entry *entries;
    dio_model *models; /* null until asked for */
    uint32_t count;
    dio_map ids;
} dio_pack_data;

static inline dio_pack_data *dio_pack_data_of(const dio_assets *assets, dio_pack pack) {
    return dio_store_get(assets, DIO_ASSET_PACK, pack.index, pack.generation);
}

/* pack_format.c: fills in the entries from `pack->file`, or reports why not. */
void dio_pack_read(dio_pack_data *pack, dio_report *report);

#endif
