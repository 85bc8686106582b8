/* Stage 11: cuts the map into the tiles that a viewer streams. */
#include "map/generate/pyramid.h"
#include "map/generate/stage.h"
#include "map/generate/surface.h"

enum {
    SURFACE_REACH_CELLS = 2 /* how far a cell's height moves the surface */
};

static bool lay_out_tiles(map_world *world) {
    map_pyramid *pyramid = world->pyramid;
    const map_preset *preset = world->preset;
    for (int z = 0; z < preset->level_count; z++) {
        pyramid->first_tile[z + 1] =
            pyramid->first_tile[z] + (uint32_t)(preset->levels[z].tiles_x * preset->levels[z].tiles_y);
        pyramid->first_row[z + 1] = pyramid->first_row[z] + (uint32_t)preset->levels[z].tiles_y;
    }
    pyramid->tile_count = pyramid->first_tile[preset->level_count];
    pyramid->tiles = dio_arena_new(&world->arena, map_tile, pyramid->tile_count);
    for (int family = 0; family < MAP_FAMILIES; family++) {
        pyramid->blobs[family] = dio_arena_new(&world->arena, map_blob, pyramid->tile_count);
    }
    map_tile *tile = pyramid->tiles;
    for (int z = 0; tile && z < preset->level_count; z++) {
        int tiles_x = preset->levels[z].tiles_x;
        for (int i = 0; i < tiles_x * preset->levels[z].tiles_y; i++) {
            *tile++ = (map_tile){z, i % tiles_x, i / tiles_x, false, HUGE_VALF, MAP_SEA_FLOOR_M, 0};
        }
    }
    return !world->arena.failed;
}

static bool rises_from_sea_floor(const map_world *world, const map_tile *tile) {
    map_window cells = map_tile_window(world, tile);
    int reach = DIO_MAX(SURFACE_REACH_CELLS, world->preset->levels[tile->z].sample_step / 2);
    for (int y = cells.top - reach; y < cells.top + cells.height + reach; y++) {
        for (int x = cells.left - reach; x < cells.left + cells.width + reach; x++) {
            if (world->ground.values[map_nearest_cell(world->grid, x, y)] > MAP_SEA_FLOOR_M) {
                return true;
            }
        }
    }
    return false;
}

static bool has_items(const map_bins *bins, uint32_t tile) {
    return bins->starts[tile + 1] > bins->starts[tile];
}

static void mark_stored(void *user, int index) {
    const map_world *world = user;
    map_pyramid *pyramid = world->pyramid;
    pyramid->tiles[index].stored = has_items(&pyramid->piece_bins, (uint32_t)index) ||
                                   has_items(&pyramid->label_bins, (uint32_t)index) ||
                                   rises_from_sea_floor(world, &pyramid->tiles[index]);
}

static void store_ancestors(map_world *world) {
    map_tile *tiles = world->pyramid->tiles;
    for (const map_tile *tile = tiles + world->pyramid->tile_count - 1; tile > tiles; tile--) {
        tiles[map_tile_ancestor(world, tile, tile->z - 1)].stored |= tile->stored;
    }
}

typedef struct tiling {
    map_world *world;
    atomic_bool failed;
} tiling;

static void encode_tiles(void *user, size_t begin, size_t end) {
    tiling *work = user;
    map_encoder encoder = {0};
    for (uint32_t index = (uint32_t)begin; index < end && !work->failed; index++) {
        if (work->world->pyramid->tiles[index].stored &&
            (!dio_map_encode_rasters(work->world, index, &encoder) ||
             !dio_map_encode_vectors(work->world, index, &encoder))) {
            work->failed = true;
        }
    }
    dio_map_encoder_free(&encoder);
}

static void pack_family(void *user, size_t family, size_t end) {
    (void)end;
    tiling *work = user;
    map_pyramid *pyramid = work->world->pyramid;
    if (!dio_map_pack(pyramid->blobs[family], pyramid->tile_count, &pyramid->packs[family])) {
        work->failed = true;
    }
}

static bool build(map_world *world, map_workshop *shop) {
    const size_t TILES_PER_TASK = 4;
    world->pyramid = dio_arena_new(&world->arena, map_pyramid, 1);
    if (!world->pyramid || !lay_out_tiles(world) || !dio_map_prepare_surface(world, shop) ||
        !dio_map_bin_vectors(world) ||
        !dio_map_each_row(shop, (int)world->pyramid->tile_count, mark_stored, world)) {
        return false;
    }
    store_ancestors(world);
    tiling work = {.world = world};
    dio_jobs_for(world->jobs, world->pyramid->first_tile[map_base_level(world->preset) + 1], TILES_PER_TASK,
                 encode_tiles, &work);
    if (work.failed || !dio_map_encode_terrain(world, shop)) {
        return false;
    }
    dio_jobs_for(world->jobs, MAP_FAMILIES, 1, pack_family, &work);
    return !work.failed && dio_map_write_shards(world, shop);
}

static void release(map_world *world) {
    map_pyramid *pyramid = world->pyramid;
    if (!pyramid) {
        return;
    }
    for (int family = 0; family < MAP_FAMILIES; family++) {
        dio_map_blobs_free(pyramid->blobs[family], pyramid->tile_count);
        dio_buffer_free(&pyramid->packs[family]);
    }
    dio_array_free(&pyramid->pieces);
    dio_array_free(&pyramid->piece_bins.items);
    dio_array_free(&pyramid->label_bins.items);
}

static size_t count_uncovered_land(const map_world *world) {
    size_t uncovered = 0;
    for (int y = 0; y < world->grid.height; y++) {
        for (int x = 0; x < world->grid.width; x++) {
            uncovered +=
                map_is_land(world, map_cell(world->grid, x, y)) &&
                !world->pyramid->tiles[map_tile_over(world, world->preset->level_count - 1, x, y)].stored;
        }
    }
    return uncovered;
}

static size_t count_wrong_payloads(const map_world *world) {
    const map_pyramid *pyramid = world->pyramid;
    size_t wrong = 0;
    for (uint32_t index = 0; index < pyramid->tile_count; index++) {
        const map_tile *tile = &pyramid->tiles[index];
        bool sliced = tile->stored && tile->z <= map_base_level(world->preset);
        wrong += (pyramid->blobs[MAP_FAMILY_MESH][index].size > 0) != tile->stored ||
                 (pyramid->blobs[MAP_FAMILY_SEMANTIC][index].size > 0) != sliced ||
                 (sliced && pyramid->blobs[MAP_FAMILY_RASTER][index].size == 0);
    }
    return wrong;
}

static void write_coordinate_index(const map_world *world, dio_json_writer *json) {
    dio_map_write_tile_index(world, MAP_COORDINATES, json);
}

/* The two functions that give a family's index and its pack. */
#define FAMILY(name, family)                                                                                 \
    static void write_##name##_index(const map_world *world, dio_json_writer *json) {                        \
        dio_map_write_tile_index(world, family, json);                                                       \
    }                                                                                                        \
    static dio_bytes name##_pack(const map_world *world) {                                                   \
        return dio_buffer_bytes(&world->pyramid->packs[family]);                                             \
    }

FAMILY(raster, MAP_FAMILY_RASTER)
FAMILY(vector, MAP_FAMILY_VECTOR)
FAMILY(semantic, MAP_FAMILY_SEMANTIC)
FAMILY(mesh, MAP_FAMILY_MESH)

const map_stage dio_map_stage_tiles = {
    .key = "tile-pyramid",
    .summary = "Cuts the map into raster, vector, semantic and mesh tiles at every level, and indexes them.",
    .inputs = {"heightfield", "water", "routes", "map-features", "influence", "borders-sdf"},
    .build = build,
    .release = release,
    .rules = {{"covers-land", "Every land cell is under a stored tile of the finest level.",
               count_uncovered_land},
              {"payloads", "Stored tiles have their payloads, and open sea has none.", count_wrong_payloads}},
    .products =
        {MAP_PACK("rasterTilePack", "tiles/raster-tiles.pack", raster_pack),
         MAP_PACK("vectorTilePack", "tiles/vector-tiles.pack", vector_pack),
         MAP_PACK("semanticTilePack", "tiles/semantic-tiles.pack", semantic_pack),
         MAP_PACK("meshTilePack", "tiles/mesh-tiles.pack", mesh_pack),
         MAP_JSON("tilePyramid", "tiles/tile-pyramid.json", "tile-pyramid", dio_map_write_pyramid),
         MAP_JSON("tileCoordinateIndex", "tiles/tile-coordinate-index.json", "tile-product",
                  write_coordinate_index),
         MAP_JSON("rasterTileManifest", "tiles/raster-tiles/index.json", "tile-product", write_raster_index),
         MAP_JSON("vectorTileManifest", "tiles/vector-tiles/index.json", "tile-product", write_vector_index),
         MAP_JSON("semanticTileManifest", "tiles/semantic-tiles/index.json", "tile-product",
                  write_semantic_index),
         MAP_JSON("meshTileManifest", "tiles/mesh-tiles/index.json", "tile-product", write_mesh_index),
         MAP_JSON("semanticDisplayPolicy", "tiles/semantic-display-policy.json", "semantic-display-policy",
                  dio_map_write_display_policy)},
};
