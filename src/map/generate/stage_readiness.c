/* Stage 13: measures the run against what a streaming viewer can afford. */
#include "map/generate/mesh.h"
#include "map/generate/pipeline.h"

static double location_count(const map_world *world) {
    return world->tiers[MAP_LOCATIONS].count;
}

static double bytes_so_far(const map_world *world) {
    double bytes = 0;
    for (const map_stage_result *result = world->results; result->stage != &dio_map_stage_readiness;
         result++) {
        for (uint32_t i = 0; i < result->product_count; i++) {
            bytes += (double)result->products[i].size;
        }
    }
    for (int family = 0; family <= MAP_COORDINATES; family++) {
        for (uint32_t row = 0; row < world->pyramid->first_row[world->preset->level_count]; row++) {
            bytes += world->pyramid->shards[family][row].size;
        }
    }
    return bytes;
}

/* Every index that a viewer starts on, and all that belongs to level 0. */
static double first_picture_bytes(const map_world *world) {
    static const char *const INDEXES[] = {"config",
                                          "tilePyramid",
                                          "tileCoordinateIndex",
                                          "rasterTileManifest",
                                          "vectorTileManifest",
                                          "semanticTileManifest",
                                          "meshTileManifest",
                                          "semanticDisplayPolicy",
                                          "meshManifest",
                                          "terrainMeshes",
                                          "waterMeshes",
                                          "routeRibbons",
                                          "provinceColorSeeds"};
    size_t bytes = dio_map_first_mesh_bytes(world) + world->pyramid->shards[MAP_COORDINATES][0].size;
    for (size_t i = 0; i < DIO_COUNT(INDEXES); i++) {
        bytes += dio_map_receipt(world, INDEXES[i]).size;
    }
    for (int family = 0; family < MAP_FAMILIES; family++) {
        bytes += world->pyramid->shards[family][0].size + world->pyramid->blobs[family][0].size;
    }
    return (double)bytes;
}

static double coordinate_index_bytes(const map_world *world) {
    return (double)dio_map_receipt(world, "tileCoordinateIndex").size;
}

static double largest_shard_bytes(const map_world *world) {
    uint32_t largest = 0;
    for (int family = 0; family <= MAP_COORDINATES; family++) {
        for (uint32_t row = 0; row < world->pyramid->first_row[world->preset->level_count]; row++) {
            largest = DIO_MAX(largest, world->pyramid->shards[family][row].size);
        }
    }
    return largest;
}

static double largest_payload_bytes(const map_world *world) {
    uint32_t largest = 0;
    for (int family = 0; family < MAP_FAMILIES; family++) {
        for (uint32_t tile = 0; tile < world->pyramid->tile_count; tile++) {
            largest = DIO_MAX(largest, world->pyramid->blobs[family][tile].size);
        }
    }
    return largest;
}

/* The gap between floats at the far side of a base tile, which is the largest thing drawn close up. */
static double rebased_precision_m(const map_world *world) {
    float tile_m = world->preset->size_km.x * MAP_METRES_PER_KM /
                   (float)world->preset->levels[map_base_level(world->preset)].tiles_x;
    return nextafterf(tile_m, HUGE_VALF) - tile_m;
}

static const struct budget {
    const char *id;
    const char *category;
    double (*measure)(const map_world *world);
    double limit;
} BUDGETS[] = {
    {"locations", "budget", location_count, 16000},
    {"productBytes", "budget", bytes_so_far, 960 << 20},
    {"firstPictureBytes", "streaming", first_picture_bytes, 1900000},
    {"coordinateIndexBytes", "streaming", coordinate_index_bytes, 8 << 10},
    {"largestShardBytes", "streaming", largest_shard_bytes, 128 << 10},
    {"largestTilePayloadBytes", "streaming", largest_payload_bytes, 128 << 10},
    {"rebasedFloatStepM", "precision", rebased_precision_m, 0.01},
};

static size_t count_over_budget(const map_world *world) {
    size_t over = 0;
    for (size_t i = 0; i < DIO_COUNT(BUDGETS); i++) {
        over += BUDGETS[i].measure(world) > BUDGETS[i].limit;
    }
    return over;
}

static void write_report(const map_world *world, dio_json_writer *json) {
    dio_json_write_bool(json, "ready", count_over_budget(world) == 0);
    dio_json_open(json, "measures", '[');
    for (const struct budget *budget = BUDGETS; budget < BUDGETS + DIO_COUNT(BUDGETS); budget++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "id", budget->id);
        dio_json_write_string(json, "category", budget->category);
        dio_map_json_fixed(json, "value", budget->measure(world));
        dio_map_json_fixed(json, "limit", budget->limit);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_continent_draft(const map_world *world, dio_json_writer *json) {
    dio_map_write_config(dio_map_find_preset("continent", NULL), world->seed, json);
}

const map_stage dio_map_stage_readiness = {
    .key = "readiness",
    .summary = "Measures the run against its budgets for size, streaming and precision.",
    .inputs = {"political", "tile-pyramid", "meshes"},
    .rules = {{"within-budgets", "Every measure is within its limit.", count_over_budget}},
    .products = {MAP_JSON("readinessReport", "readiness/readiness-report.json", "readiness-report",
                          write_report),
                 MAP_JSON("continentPresetDraft", "readiness/continent-preset-draft.config.json", "config",
                          write_continent_draft)},
};
