#include "base/hash.h"
#include "base/map.h"
#include "map/format/check.h"
#include "map/format/payload.h"

#include <stdio.h>

typedef struct pack {
    dio_buffer bytes;
    dio_map decoded; /* the ranges that are done, since many tiles share one */
} pack;

static void check_triangles(const dio_json *range, const map_payload *payload) {
    const map_plane *vertices = dio_map_find_plane(payload, MAP_CHANNEL_VERTICES);
    const map_plane *triangles = dio_map_find_plane(payload, MAP_CHANNEL_INDICES);
    for (size_t i = 0; triangles && i < 3 * (size_t)triangles->width * triangles->height; i++) {
        if (!vertices || (uint32_t)triangles->values[i] >= vertices->width) {
            dio_json_invalid(range, NULL, "a triangle uses a vertex that the mesh lacks");
            return;
        }
    }
}

static void check_range(map_run *run, pack *source, const dio_json *range) {
    uint64_t offset = dio_json_uint(range, "offset", MAP_MAX_FILE_BYTES, 0);
    uint64_t size = dio_json_uint(range, "byteLength", MAP_MAX_FILE_BYTES, 0);
    if (size == 0 || offset + size > source->bytes.size) {
        dio_json_invalid(range, NULL, "is not a range of its pack, which has %zu bytes", source->bytes.size);
        return;
    }
    if (dio_map_get(&source->decoded, offset << 32 | size, NULL)) {
        return;
    }
    dio_arena arena = {0};
    map_payload payload;
    dio_error error;
    if (dio_map_decode((dio_bytes){source->bytes.data + offset, size}, &arena, &payload, &error)) {
        check_triangles(range, &payload);
    } else {
        dio_json_problem(range, DIO_ERROR, error.status, "%s", error.message);
    }
    dio_arena_free(&arena);
    if (!dio_map_put(&source->decoded, offset << 32 | size, 0)) {
        dio_map_run_out_of_memory(run);
    }
}

/* Returns the shard's hash.  The coordinates have no pack, and no payloads. */
static uint64_t check_shard(map_run *run, pack *source, const char *path, size_t size, int tiles_x) {
    dio_buffer text = {0};
    uint64_t hash = 0;
    if (dio_map_run_read_unverified(run, path, size, &text)) {
        hash = dio_hash(text.data, text.size, 0);
        map_document shard = dio_map_document_parse(run, path, dio_buffer_bytes(&text));
        dio_json tiles = dio_map_json_list(&shard.root, "tiles");
        dio_json_each (tile, &tiles) {
            dio_json_index(&tile, "x", (uint32_t)tiles_x, "the row's tiles");
            dio_json payloads = source->bytes.data ? dio_map_json_list(&tile, "payloads") : (dio_json){0};
            dio_json_each (range, &payloads) {
                check_range(run, source, &range);
            }
        }
        dio_map_document_close(run, &shard);
    }
    dio_buffer_free(&text);
    return hash;
}

static void check_level(map_run *run, pack *source, const char *folder, const dio_json *level) {
    const map_level *expected = &run->preset->levels[level->index];
    dio_json sizes = dio_map_json_list(level, "shardByteLengths");
    if (dio_json_length(&sizes) != (uint32_t)expected->tiles_y) {
        dio_json_invalid(level, "shardByteLengths", "must list %d shards", expected->tiles_y);
        return;
    }
    size_t problems = dio_report_total(run->report, DIO_ERROR);
    uint64_t hash = 0;
    dio_json_each (size, &sizes) {
        char path[64];
        snprintf(path, sizeof path, "tiles/%s/z%u/y%u.json", folder, level->index, size.index);
        hash ^= check_shard(run, source, path, dio_json_uint(&size, NULL, MAP_MAX_FILE_BYTES, 0),
                            expected->tiles_x);
    }
    uint64_t stated;
    if (dio_report_total(run->report, DIO_ERROR) == problems &&
        dio_map_json_read_hash(level, "shardsXxh64", &stated) && stated != hash) {
        dio_json_invalid(level, "shardsXxh64", "a shard in tiles/%s/z%u was changed or damaged", folder,
                         level->index);
    }
}

static void check_levels(map_run *run, pack *source, const char *folder, const dio_json *index) {
    dio_json levels = dio_map_json_list(index, "levels");
    if (dio_json_length(&levels) != (uint32_t)run->preset->level_count) {
        dio_json_invalid(index, "levels", "must list %d levels", run->preset->level_count);
        return;
    }
    dio_json_each (level, &levels) {
        check_level(run, source, folder, &level);
    }
}

static void check_assets(map_run *run, pack *source, const dio_json *index) {
    dio_json assets = dio_map_json_list(index, "assets");
    dio_json_each (asset, &assets) {
        check_range(run, source, &asset);
    }
}

void dio_map_check_tiles(map_run *run) {
    static const struct {
        const char *key;
        const char *pack_key;
        const char *shard_folder; /* NULL for a list of meshes */
    } INDEXES[] = {
        {"tileCoordinateIndex", NULL, "coordinates"},
        {"rasterTileManifest", "rasterTilePack", "raster-tiles"},
        {"vectorTileManifest", "vectorTilePack", "vector-tiles"},
        {"semanticTileManifest", "semanticTilePack", "semantic-tiles"},
        {"meshTileManifest", "meshTilePack", "mesh-tiles"},
        {"waterMeshes", "meshPack", NULL},
        {"routeRibbons", "meshPack", NULL},
        {"buildingMeshes", "meshPack", NULL},
    };
    for (size_t i = 0; i < DIO_COUNT(INDEXES); i++) {
        map_document index = map_open_product(run, INDEXES[i].key);
        const char *pack_key = INDEXES[i].pack_key;
        pack source = {0};
        if (index.root.value &&
            (!pack_key || dio_map_run_read(run, dio_map_run_find(run, pack_key), &source.bytes))) {
            if (INDEXES[i].shard_folder) {
                check_levels(run, &source, INDEXES[i].shard_folder, &index.root);
            } else {
                check_assets(run, &source, &index.root);
            }
        }
        dio_buffer_free(&source.bytes);
        dio_map_free(&source.decoded);
        dio_map_document_close(run, &index);
    }
}
