#include "asset/store.h"

#include "asset/load.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/memory.h"

enum {
    MAX_LOADER_THREADS = 8
};

dio_assets *dio_assets_create(void) {
    dio_assets *assets = dio_new(dio_assets);
    if (!assets) {
        return NULL;
    }
    assets->jobs = dio_jobs_create(DIO_MIN(dio_cpu_count(), MAX_LOADER_THREADS));
    if (!assets->jobs) {
        dio_free(assets);
        return NULL;
    }
    return assets;
}

static void free_asset(dio_assets *assets, dio_asset *asset) {
    dio_store_unshare(assets, asset);
    for (uint32_t i = 0; asset->tend && i < assets->tended.count; i++) {
        if (assets->tended.items[i] == asset->index) {
            assets->tended.items[i] = assets->tended.items[--assets->tended.count];
        }
    }
    dio_pool_release(&assets->pool, asset->index);
    assets->table.items[asset->index] = NULL;
    assets->live[asset->kind]--;
    assets->revision++;
    asset->destroy(assets, asset);
}

void dio_assets_destroy(dio_assets *assets) {
    if (!assets) {
        return;
    }
    dio_loads_abandon(assets);
    for (uint32_t i = 0; i < assets->table.count; i++) {
        if (assets->table.items[i]) {
            free_asset(assets, assets->table.items[i]);
        }
    }
    dio_jobs_destroy(assets->jobs);
    dio_map_free(&assets->shared);
    dio_array_free(&assets->tended);
    dio_array_free(&assets->table);
    dio_pool_free(&assets->pool);
    dio_free(assets);
}

dio_assets_stats dio_assets_get_stats(const dio_assets *assets) {
    return (dio_assets_stats){
        .requested = assets->requested,
        .settled = assets->settled,
        .failed = assets->failed,
        .models = assets->live[DIO_ASSET_MODEL],
        .meshes = assets->live[DIO_ASSET_MESH],
        .materials = assets->live[DIO_ASSET_MATERIAL],
        .textures = assets->live[DIO_ASSET_TEXTURE],
        .hooks = assets->live[DIO_ASSET_HOOK],
    };
}

const dio_error *dio_assets_error(const dio_assets *assets) {
    return &assets->error;
}

void dio_assets_retain(dio_assets *assets, uint32_t index, uint32_t generation) {
    if (dio_pool_holds(&assets->pool, index, generation)) {
        assets->table.items[index]->references++;
    }
}

void dio_assets_release(dio_assets *assets, uint32_t index, uint32_t generation) {
    if (dio_pool_holds(&assets->pool, index, generation) && --assets->table.items[index]->references == 0) {
        free_asset(assets, assets->table.items[index]);
    }
}

bool dio_store_add(dio_assets *assets, dio_asset *asset) {
    if (asset && dio_pool_reserve(&assets->pool, 1) &&
        (!asset->tend || dio_array_reserve(&assets->tended, assets->tended.count + 1)) &&
        dio_array_extend(&assets->table, dio_pool_span(&assets->pool, 1))) {
        asset->index = dio_pool_take(&assets->pool);
        if (!asset->share_key || dio_map_put(&assets->shared, asset->share_key, asset->index)) {
            asset->generation = dio_pool_generation(&assets->pool, asset->index);
            asset->references = 1;
            assets->table.items[asset->index] = asset;
            if (asset->tend) {
                assets->tended.items[assets->tended.count++] = asset->index;
            }
            assets->live[asset->kind]++;
            assets->revision++;
            return true;
        }
        dio_pool_release(&assets->pool, asset->index);
    }
    if (asset) {
        asset->destroy(assets, asset);
    }
    dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
    return false;
}

void dio_store_tend(dio_assets *assets) {
    for (uint32_t i = 0; i < assets->tended.count; i++) {
        dio_asset *asset = assets->table.items[assets->tended.items[i]];
        asset->tend(assets, asset);
    }
}

void *dio_store_share(dio_assets *assets, uint64_t share_key) {
    uint32_t index;
    if (!dio_map_get(&assets->shared, share_key, &index)) {
        return NULL;
    }
    assets->table.items[index]->references++;
    return assets->table.items[index];
}

void dio_store_offer(dio_assets *assets, dio_asset *asset, uint64_t share_key) {
    asset->share_key = dio_map_put(&assets->shared, share_key, asset->index) ? share_key : 0;
}

void dio_store_unshare(dio_assets *assets, dio_asset *asset) {
    dio_map_remove(&assets->shared, asset->share_key);
    asset->share_key = 0;
}

bool dio_store_fail(dio_assets *assets, dio_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_log_failure(&assets->error, status, format, arguments);
    va_end(arguments);
    return false;
}

uint64_t dio_share_key(dio_asset_kind kind, const void *bytes, size_t size, uint32_t variety) {
    return dio_hash(bytes, size, (uint64_t)kind << 32 | variety) | 1;
}
