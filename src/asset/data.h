#ifndef DIO_ASSET_DATA_H
#define DIO_ASSET_DATA_H

#include "asset/store.h"

typedef struct dio_data_file {
    dio_asset asset;
    dio_load_state state;
    dio_report *report;
    dio_buffer bytes;
    dio_document *document; /* NULL until asked for */
} dio_data_file;

static inline dio_data_file *dio_data_file_of(const dio_assets *assets, dio_data data) {
    return dio_store_get(assets, DIO_ASSET_DATA, data.index, data.generation);
}

/* A pending file that no store holds yet. NULL when memory is out. */
dio_data_file *dio_data_file_create(uint64_t share_key);

/* dio_data_open. The failure of an `optional` load is neither logged nor counted. */
dio_data dio_data_request(dio_assets *assets, const char *path, bool optional);

/* Starts a load that is not shared with an earlier one. */
dio_data dio_data_start(dio_assets *assets, const char *path, uint64_t share_key, bool optional);

#endif
