/* Stage 9: influences spread from sources and change how the ground looks. They write effective copies of the
 * ground cover, and the base cover stays as it was. */
#include "map/generate/stage.h"

enum {
    LOCATIONS_PER_SOURCE = 1500
};

/* A type's id in the type mask is its place here, counted from 1. */
static const struct influence_type {
    const char *key;
    uint32_t color;
    map_feature_kind source; /* the kind of feature that it spreads from, where there is one */
    map_material material;   /* takes over `material_share` of the ground at full intensity */
    float material_share;
    float forest_loss;
    float wetland_gain;
    map_biome biome; /* replaces the biome from `biome_intensity` up */
    float biome_intensity;
} TYPES[] = {{"corruption", 0x7B3F96, MAP_RUIN, MAP_BLIGHT, 0.85f, 0.8f, 0.25f, MAP_BIOME_BLIGHT, 0.55f}};

static const struct influence_type *const CORRUPTION = &TYPES[0];

static const map_interval SOURCE_STRENGTH = {0.8f, 1};
static const map_interval SOURCE_RADIUS = {0.4f, 0.75f}; /* in multiples of the preset's range radius */
static const map_interval TENDRIL_REACH = {0.35f, 1};    /* as a share of the source's radius */

/* The wildest ruins become sources. A map without ruins uses its poorest settlement. */
static bool choose_sources(map_world *world) {
    dio_splitmix random = map_random(world, "influence");
    float scale_km = world->preset->range_radius_km;
    for (uint32_t n = world->preset->locations / LOCATIONS_PER_SOURCE + 1; n > 0; n--) {
        map_influence_source source = {.strength = map_draw(&random, SOURCE_STRENGTH)};
        source.radius_km = scale_km * map_draw(&random, SOURCE_RADIUS);
        float best = -HUGE_VALF;
        for (uint32_t id = 1; id <= world->features.count; id++) {
            const map_feature *feature = &world->features.items[id - 1];
            float appeal = (feature->kind == CORRUPTION->source ? 4 : 0) + dio_splitmix_range(&random, 0, 1) -
                           0.3f * world->facts[feature->location].fertility;
            dio_array_each (other, &world->influence_sources) {
                bool near = map_distance(world->features.items[other->feature - 1].point, feature->point) <
                            2 * scale_km;
                appeal -= near ? 8 : 0;
            }
            source.feature = appeal > best ? id : source.feature;
            best = dio_maxf(appeal, best);
        }
        if (!dio_array_push(&world->influence_sources, source)) {
            return false;
        }
    }
    return true;
}

typedef struct spreading {
    map_world *world;
    map_field tendrils;
} spreading;

static float intensity_at(const spreading *work, dio_vec2 point, uint32_t cell) {
    const map_world *world = work->world;
    float reach = map_blend(TENDRIL_REACH, dio_smoothstep(-1, 0.8f, work->tendrils.values[cell]));
    float intensity = 0;
    dio_array_each (source, &world->influence_sources) {
        float distance_km = map_distance(point, world->features.items[source->feature - 1].point);
        intensity =
            dio_maxf(intensity, source->strength * dio_smoothstep(source->radius_km * reach, 0, distance_km));
    }
    return intensity;
}

static void apply_rule(const struct influence_type *type, map_cover *cover, uint32_t cell, float intensity) {
    uint8_t *gaining = map_material_weight(cover, cell, (int)type->material);
    for (int material = 0; material < MAP_MATERIALS; material++) {
        uint8_t *weight = map_material_weight(cover, cell, material);
        uint8_t taken = (uint8_t)(*weight * type->material_share * intensity + 0.5f);
        *weight -= taken;
        *gaining += taken;
    }
    cover->forest[cell] = (uint8_t)(cover->forest[cell] * (1 - type->forest_loss * intensity));
    cover->wetland[cell] += (uint8_t)((UINT8_MAX - cover->wetland[cell]) * type->wetland_gain * intensity);
    cover->biome[cell] = intensity >= type->biome_intensity ? (uint8_t)type->biome : cover->biome[cell];
}

static void spread_row(void *user, int y) {
    const spreading *work = user;
    map_world *world = work->world;
    size_t width = (size_t)world->grid.width;
    size_t first = (size_t)y * width;
    memcpy(world->effective.biome + first, world->cover.biome + first, width);
    memcpy(world->effective.forest + first, world->cover.forest + first, width);
    memcpy(world->effective.wetland + first, world->cover.wetland + first, width);
    for (int half = 0; half < 2; half++) {
        memcpy(world->effective.materials[half] + 4 * first, world->cover.materials[half] + 4 * first,
               4 * width);
    }
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        bool dry = !map_is_open_water(world, cell);
        uint8_t level = dry ? map_unit_byte(intensity_at(work, map_center(world->grid, x, y), cell)) : 0;
        world->influence[cell] = level;
        world->influence_type[cell] = level ? (uint8_t)(CORRUPTION - TYPES + 1) : 0;
        if (level) {
            apply_rule(CORRUPTION, &world->effective, cell, (float)level / UINT8_MAX);
        }
    }
}

static bool build(map_world *world, map_workshop *shop) {
    map_noise tendrils =
        map_noise_for(world, "tendrils", world->grid, 0.4f * world->preset->range_radius_km, 0.6f);
    tendrils.ridged = true;
    spreading work = {world, dio_map_field_noise(shop, world->grid, tendrils)};
    world->influence = map_keep(world, shop, 1);
    world->influence_type = map_keep(world, shop, 1);
    dio_map_keep_cover(world, shop, &world->effective);
    return choose_sources(world) && dio_map_each_row(shop, world->grid.height, spread_row, &work);
}

static void release(map_world *world) {
    dio_array_free(&world->influence_sources);
}

static size_t count_stray_changes(const map_world *world) {
    const map_cover *base = &world->cover;
    const map_cover *effective = &world->effective;
    size_t faults = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        bool changed = base->biome[cell] != effective->biome[cell] ||
                       base->forest[cell] != effective->forest[cell] ||
                       base->wetland[cell] != effective->wetland[cell] ||
                       memcmp(base->materials[0] + 4 * cell, effective->materials[0] + 4 * cell, 4) != 0 ||
                       memcmp(base->materials[1] + 4 * cell, effective->materials[1] + 4 * cell, 4) != 0;
        faults += (changed && !world->influence[cell]) || *map_material_weight(base, cell, MAP_BLIGHT) != 0;
    }
    return faults;
}

static size_t count_cover_faults(const map_world *world) {
    return dio_map_count_cover_faults(world, &world->effective);
}

static void write_types(const map_world *world, dio_json_writer *json) {
    (void)world;
    dio_json_open(json, "types", '[');
    for (uint32_t id = 1; id <= DIO_COUNT(TYPES); id++) {
        dio_map_json_entity(json, "influence-type", id);
        dio_json_write_string(json, "key", TYPES[id - 1].key);
        dio_map_json_color(json, "color", TYPES[id - 1].color);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_sources(const map_world *world, dio_json_writer *json) {
    dio_json_open(json, "sources", '[');
    for (uint32_t id = 1; id <= world->influence_sources.count; id++) {
        const map_influence_source *source = &world->influence_sources.items[id - 1];
        const map_feature *feature = &world->features.items[source->feature - 1];
        dio_map_json_entity(json, "influence-source", id);
        dio_json_write_string(json, "type", CORRUPTION->key);
        dio_map_json_whole(json, "featureId", source->feature);
        dio_map_json_whole(json, "locationId", feature->location);
        dio_map_json_point(json, "point", feature->point);
        dio_map_json_fixed(json, "radiusKm", source->radius_km);
        dio_map_json_fixed(json, "strength", source->strength);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_rules(const map_world *world, dio_json_writer *json) {
    (void)world;
    dio_json_open(json, "rules", '[');
    for (const struct influence_type *type = TYPES; type < TYPES + DIO_COUNT(TYPES); type++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "type", type->key);
        dio_json_write_string(json, "material", dio_map_materials[type->material].name);
        dio_map_json_fixed(json, "materialShare", type->material_share);
        dio_map_json_fixed(json, "forestLoss", type->forest_loss);
        dio_map_json_fixed(json, "wetlandGain", type->wetland_gain);
        dio_json_write_string(json, "biome", dio_map_biomes[type->biome].name);
        dio_map_json_fixed(json, "biomeIntensity", type->biome_intensity);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

const map_stage dio_map_stage_influence = {
    .key = "influence",
    .summary = "Spreads corruption from ruins, and derives the effective ground cover from the base one.",
    .inputs = {"water", "biomes-materials", "map-features"},
    .build = build,
    .release = release,
    .rules = {{"base-untouched",
               "The base cover has no blight, and the effective one differs only under influence.",
               count_stray_changes},
              {"whole-cover", "Effective material weights add up to 255, and water stays water.",
               count_cover_faults}},
    .products = {MAP_JSON("influenceTypes", "influence/influenceTypes.json", "influence-types", write_types),
                 MAP_JSON("influenceSources", "influence/influenceSources.json", "influence-sources",
                          write_sources),
                 MAP_JSON("influenceRules", "influence/influenceRules.json", "influence-rules", write_rules),
                 MAP_RASTER("influenceMask", "influence/influenceMask.corruption.u8.bin", influence,
                            "255ths"),
                 MAP_RASTER("influenceTypeMask", "influence/influenceTypeMask.u8.bin", influence_type,
                            "id; 0 for none"),
                 MAP_RASTER("effectiveBiome", "effective/effectiveBiome.u8.bin", effective.biome, "as biome"),
                 MAP_RASTER("effectiveMaterialWeights", "effective/effectiveMaterialWeights.rgba8.bin",
                            effective.materials[0], "as materialWeights"),
                 MAP_RASTER("effectiveMaterialWeightsB", "effective/effectiveMaterialWeightsB.rgba8.bin",
                            effective.materials[1], "as materialWeightsB"),
                 MAP_RASTER("effectiveForestMask", "effective/effectiveForestMask.u8.bin", effective.forest,
                            "255ths"),
                 MAP_RASTER("effectiveWetlandMask", "effective/effectiveWetlandMask.u8.bin",
                            effective.wetland, "255ths")},
};
