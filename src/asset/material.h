#ifndef DIO_ASSET_MATERIAL_H
#define DIO_ASSET_MATERIAL_H

#include "asset/store.h"

typedef struct dio_material_data {
    dio_asset asset;
    dio_material_desc desc;
    float reach; /* how far its hooks together may move a vertex */
} dio_material_data;

static inline dio_material_data *dio_material_data_of(const dio_assets *assets, dio_material material) {
    return dio_store_get(assets, DIO_ASSET_MATERIAL, material.index, material.generation);
}

/* A new reference to the one shared, unchangeable material with these settings. */
dio_material dio_material_share(dio_assets *assets, const dio_material_desc *desc);

#endif
