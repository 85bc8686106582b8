/* Stage 0: the inputs, and the legends for reading everything else. */
#include "map/generate/stage.h"

static void write_legend(dio_json_writer *json, const char *key, const map_swatch *swatches, int count) {
    dio_json_open(json, key, '[');
    for (int i = 0; i < count; i++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "name", swatches[i].name);
        dio_map_json_color(json, "color", swatches[i].color);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_levels(dio_json_writer *json, const map_preset *preset) {
    dio_json_open(json, "levels", '[');
    for (int z = 0; z < preset->level_count; z++) {
        const map_level *level = &preset->levels[z];
        dio_json_open(json, NULL, '{');
        dio_map_json_whole(json, "z", (uint64_t)z);
        dio_json_write_string(json, "lodBand", level->physical_band);
        dio_json_write_string(json, "semanticBand", dio_map_band_names[level->band]);
        dio_map_json_whole(json, "tilesX", (uint64_t)level->tiles_x);
        dio_map_json_whole(json, "tilesY", (uint64_t)level->tiles_y);
        dio_map_json_whole(json, "sampleStep", (uint64_t)level->sample_step);
        dio_map_json_whole(json, "closeDetailScale", z > map_base_level(preset) ? MAP_DETAIL_SCALE : 1);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

void dio_map_write_config(const map_preset *preset, uint64_t seed, dio_json_writer *json) {
    dio_map_json_whole(json, "seed", seed);
    dio_json_write_string(json, "preset", preset->name);
    dio_map_json_point(json, "worldKm", preset->size_km);
    dio_map_json_wholes(json, "raster", (uint32_t[]){(uint32_t)preset->width, (uint32_t)preset->height}, 2);
    dio_map_json_wholes(json, "locationRange", (uint32_t[]){preset->min_locations, preset->max_locations}, 2);
    write_levels(json, preset);
    write_legend(json, "biomes", dio_map_biomes, MAP_BIOMES);
    write_legend(json, "materials", dio_map_materials, MAP_MATERIALS);
}

static void write_config(const map_world *world, dio_json_writer *json) {
    dio_map_write_config(world->preset, world->seed, json);
}

static size_t count_uneven_levels(const map_world *world) {
    size_t uneven = 0;
    for (int z = 0; z < world->preset->level_count; z++) {
        const map_level *level = &world->preset->levels[z];
        const map_level *parent = z > 0 ? level - 1 : level;
        uneven += world->grid.width % (level->tiles_x * level->sample_step) ||
                  world->grid.height % (level->tiles_y * level->sample_step) ||
                  level->tiles_x % parent->tiles_x || level->tiles_y % parent->tiles_y;
    }
    return uneven;
}

const map_stage dio_map_stage_config = {
    .key = "config",
    .summary = "Records the seed, the preset's bounds and levels, and the legends.",
    .rules = {{"even-levels", "Each level divides the raster and its parent level evenly.",
               count_uneven_levels}},
    .products = {MAP_JSON("config", "config.json", "config", write_config)},
};
