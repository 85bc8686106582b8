/* The table of live assets. Every kind begins with a dio_asset, and one pool numbers them all. */
#ifndef DIO_ASSET_STORE_H
#define DIO_ASSET_STORE_H

#include "base/jobs.h"
#include "base/map.h"
#include "base/pool.h"

#include <diorama/asset.h>

typedef enum dio_asset_kind {
    DIO_ASSET_MODEL,
    DIO_ASSET_MESH,
    DIO_ASSET_MATERIAL,
    DIO_ASSET_TEXTURE,
    DIO_ASSET_HOOK,
    DIO_ASSET_PACK,
    DIO_ASSET_DATA,
    DIO_ASSET_REGISTRY,
    DIO_ASSET_LEVEL,
    DIO_ASSET_SOUND,
    DIO_ASSET_KINDS
} dio_asset_kind;

typedef struct dio_asset {
    dio_asset_kind kind;
    void (*destroy)(dio_assets *assets, struct dio_asset *asset); /* frees it and drops its references */
    uint32_t index;
    uint32_t generation;
    uint32_t references;
    uint32_t version;   /* rises with each change, so that a GPU copy knows when it is old */
    uint64_t share_key; /* not zero when equal requests get this same asset */
    void (*tend)(dio_assets *assets, struct dio_asset *asset); /* if set when added, called at each update */
} dio_asset;

struct dio_assets {
    dio_pool pool;
    DIO_ARRAY(dio_asset *) table;
    dio_map shared; /* share key to index */
    uint32_t live[DIO_ASSET_KINDS];
    uint32_t revision; /* rises whenever an asset is added or freed */
    uint32_t swaps;    /* rises whenever a key comes to mean something else */
    dio_indices tended;
    dio_jobs *jobs;
    DIO_ARRAY(struct dio_load *) loads;
    uint32_t requested, settled, failed;
    dio_dress_fn *dresser;
    void *dresser_user;
    dio_error error;
};

#define DIO_HANDLE_OF(type, data) ((data) ? (type){(data)->asset.index, (data)->asset.generation} : (type){0})

/* Takes a new asset, with one reference for the caller. If memory is out, or `asset` is NULL, it destroys
 * the asset, records the failure and returns false. */
bool dio_store_add(dio_assets *assets, dio_asset *asset);

void dio_store_tend(dio_assets *assets);

/* A new reference to the asset with this share key, or NULL. */
void *dio_store_share(dio_assets *assets, uint64_t share_key);

/* Lets later requests share an asset that has no share key. If memory is out they make their own. */
void dio_store_offer(dio_assets *assets, dio_asset *asset, uint64_t share_key);

/* Lets no further request share this asset. */
void dio_store_unshare(dio_assets *assets, dio_asset *asset);

/* Records and logs a failed call. Returns false. */
DIO_PRINTF(3) bool dio_store_fail(dio_assets *assets, dio_status status, const char *format, ...);

/* A share key for some bytes, distinct between kinds and never zero. */
uint64_t dio_share_key(dio_asset_kind kind, const void *bytes, size_t size, uint32_t variety);

/* NULL for a null or stale handle. */
static inline void *dio_store_get(const dio_assets *assets, dio_asset_kind kind, uint32_t index,
                                  uint32_t generation) {
    dio_asset *asset = dio_pool_holds(&assets->pool, index, generation) ? assets->table.items[index] : NULL;
    return asset && asset->kind == kind ? asset : NULL;
}

#endif
