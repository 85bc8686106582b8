/* One square patch of blades, in three thicknesses, repeated around the camera. The shader stands each blade
 * on the ground, which two wrapping textures describe, so no grass is ever built for a chunk. */
#include "nature/cover.h"
#include "nature/pigment.h"

#include "base/noise.h"

#define THINNING_METRES 10.0f /* the share that is kept falls from here, as grass.glsl has it too */
#define THINNING_POWER 1.25f
#define COVERED_SWARD 0.5f /* just too thin to show, so that grass starts right beside a floor */
#define FADE_START_METRES 50.0f
#define FADE_END_METRES 62.0f

enum {
    PATCH_TILES = 8,
    CHUNK_PATCHES = DIO_CHUNK_TILES / PATCH_TILES,
    PATCH_BLADES = 7000,
    LEVELS = 3,
    RING = 2, /* chunks around the camera's, which covers the fade */
    TEXTURE_CHUNKS = 8,
    TEXTURE_SIDE = TEXTURE_CHUNKS * DIO_CHUNK_TILES,
    PLOTS = 2 * RING + 1
};

/* Each level holds the blades whose rank is below its share. */
static const float SHARES[LEVELS] = {1, 0.4f, 0.16f};

typedef struct patch {
    dio_entity levels[LEVELS];
    dio_bounds bounds; /* empty if nothing grows there */
    int shown;         /* LEVELS for none */
} patch;

typedef struct plot {
    uint64_t mark;
    patch patches[CHUNK_PATCHES * CHUNK_PATCHES];
} plot;

struct dio_grass {
    dio_scene *scene;
    const dio_land *land;
    const dio_outdoor_quality *quality;
    dio_material material;
    dio_texture pigment, relief; /* the material holds them */
    plot plots[PLOTS][PLOTS];    /* wrapping, as the textures do */
};

/* Places come from the R2 sequence, so that every prefix of the blades is spread evenly. */
static dio_mesh make_patch(dio_grass *grass, float share) {
    dio_mesher mesher = {0};
    dio_splitmix random = {0};
    for (uint32_t i = 0; i < (uint32_t)(share * PATCH_BLADES); i++) {
        float values[6];
        for (size_t v = 0; v < DIO_COUNT(values); v++) {
            values[v] = dio_splitmix_range(&random, 0, 1);
        }
        float x = (float)fmod(0.7548776662 * i + 0.02 * values[4], 1) * PATCH_TILES;
        float z = (float)fmod(0.5698402910 * i + 0.02 * values[5], 1) * PATCH_TILES;
        float heading = 2 * DIO_PI * values[0];
        dio_vec4 blade = {(float)(i + 1) / PATCH_BLADES, 0.55f + 0.6f * values[1] * values[1], values[2],
                          0.7f * values[3]};
        for (int edge = -1; edge <= 1; edge++) {
            dio_mesher_vertex(
                &mesher, (dio_vertex){{x, edge == 0, z}, {cosf(heading), (float)edge, sinf(heading)}, blade});
        }
        dio_mesher_triangle(&mesher, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    dio_mesh_desc desc = dio_mesher_desc(&mesher, grass->material);
    dio_mesh mesh = mesher.failed ? (dio_mesh){0} : dio_mesh_create(grass->scene->assets, &desc);
    dio_mesher_free(&mesher);
    return mesh;
}

static patch *patch_numbered(dio_grass *grass, size_t number) {
    size_t each = DIO_COUNT(grass->plots[0][0].patches);
    return number < each * PLOTS * PLOTS
               ? &grass->plots[number / each / PLOTS][number / each % PLOTS].patches[number % each]
               : NULL;
}

dio_grass *dio_grass_create(dio_scene *scene, const dio_land *land, const dio_outdoor_quality *quality) {
    dio_grass *grass = dio_copy(&(dio_grass){scene, land, quality}, sizeof *grass);
    if (!grass) {
        return NULL;
    }
    dio_material_desc desc = dio_material_defaults();
    desc.roughness = 1;
    desc.alpha_mode = DIO_ALPHA_MASK;
    desc.double_sided = true;
    desc.traits = DIO_TRAIT_NO_SHADOW | DIO_TRAIT_NO_OCCLUSION | DIO_TRAIT_MAIN_VIEW;
    dio_texture_desc shape = {TEXTURE_SIDE, TEXTURE_SIDE, .linear = true};
    grass->pigment = desc.slots[DIO_SLOT_HOOK_0].texture = dio_texture_create(scene->assets, &shape);
    grass->relief = desc.slots[DIO_SLOT_HOOK_1].texture = dio_texture_create(scene->assets, &shape);
    grass->material = dio_nature_material(scene->assets, "grass.glsl", desc);
    bool ok = !dio_is_null(grass->pigment) && !dio_is_null(grass->relief) && !dio_is_null(grass->material);
    for (int level = 0; ok && level < LEVELS; level++) {
        dio_mesh mesh = make_patch(grass, SHARES[level]);
        patch *p;
        for (size_t i = 0; ok && (p = patch_numbered(grass, i)); i++) {
            p->levels[level] = dio_spawn(scene, &(dio_spawn_desc){.mesh = mesh, .hidden = true});
            p->bounds = DIO_BOUNDS_EMPTY;
            p->shown = LEVELS;
            ok = !dio_is_null(mesh) && !dio_is_null(p->levels[level]);
        }
        dio_release(scene->assets, mesh);
    }
    if (!ok) {
        dio_grass_destroy(grass);
    }
    return ok ? grass : NULL;
}

void dio_grass_destroy(dio_grass *grass) {
    if (grass) {
        patch *p;
        for (size_t i = 0; (p = patch_numbered(grass, i / LEVELS)); i++) {
            dio_despawn(grass->scene, p->levels[i % LEVELS]);
        }
        dio_release(grass->scene->assets, grass->material);
        dio_free(grass);
    }
}

/* The mesh is one metre tall, so its scale makes its bounds hold the ground's rise. */
static void place_patch(dio_grass *grass, patch *p, const dio_land_chunk *chunk, int column, int row) {
    float low = INFINITY;
    float high = -INFINITY;
    bool grows = false;
    for (int z = row; z <= row + PATCH_TILES; z++) {
        for (int x = column; x <= column + PATCH_TILES; x++) {
            low = dio_minf(low, (float)chunk->heights[z][x] * DIO_HEIGHT_METRES);
            high = dio_maxf(high, (float)chunk->heights[z][x] * DIO_HEIGHT_METRES);
            grows |=
                z < row + PATCH_TILES && x < column + PATCH_TILES && chunk->grounds[z][x] == DIO_GROUND_GRASS;
        }
    }
    dio_dvec3 corner = {chunk->x * DIO_CHUNK_TILES + column, low, chunk->z * DIO_CHUNK_TILES + row};
    p->bounds = grows ? (dio_bounds){corner, {corner.x + PATCH_TILES, high, corner.z + PATCH_TILES}}
                      : DIO_BOUNDS_EMPTY;
    for (int level = 0; level < LEVELS; level++) {
        dio_entity_set_position(grass->scene, p->levels[level], corner);
        dio_entity_set_scale(grass->scene, p->levels[level], (dio_vec3){1, high - low + 0.1f, 1});
    }
}

/* A chunk's last row and column are the first of the next, and may wrap round the texture. */
static void write_corners(dio_grass *grass, const dio_chunk_survey *survey, const dio_cover *cover,
                          dio_rect within) {
    uint8_t pigment[DIO_CHUNK_TILES * DIO_CHUNK_TILES][4];
    uint8_t relief[DIO_CHUNK_TILES * DIO_CHUNK_TILES][4];
    for (uint32_t i = 0; i < within.width * within.height; i++) {
        int column = (int)(within.x + i % within.width);
        int row = (int)(within.y + i / within.width);
        dio_corner c = dio_near_corner(survey, column, row);
        c.sward = dio_covers(cover, column, row) ? dio_minf(c.sward, COVERED_SWARD) : c.sward;
        uint16_t height = (uint16_t)(survey->heights[row + 1][column + 1] - INT16_MIN);
        memcpy(pigment[i],
               (uint8_t[]){dio_unit_byte(c.color.r), dio_unit_byte(c.color.g), dio_unit_byte(c.color.b),
                           dio_unit_byte(c.sward)},
               4);
        memcpy(relief[i],
               (uint8_t[]){height >> 8, height & 255, dio_unit_byte(0.5f + c.normal.x / 2),
                           dio_unit_byte(0.5f + c.normal.z / 2)},
               4);
    }
    within.x = (within.x + (uint32_t)survey->west) % TEXTURE_SIDE;
    within.y = (within.y + (uint32_t)survey->north) % TEXTURE_SIDE;
    dio_texture_update(grass->scene->assets, grass->pigment, within, pigment[0]);
    dio_texture_update(grass->scene->assets, grass->relief, within, relief[0]);
}

static void write_chunk(dio_grass *grass, const dio_land_chunk *chunk) {
    const uint32_t side = DIO_CHUNK_TILES;
    dio_cover cover = dio_cover_of(grass->land, chunk);
    dio_chunk_survey survey;
    dio_survey_chunk(&survey, grass->land, chunk);
    for (uint32_t i = 0; i < 4; i++) {
        write_corners(grass, &survey, &cover,
                      (dio_rect){i & 1 ? side : 0, i & 2 ? side : 0, i & 1 ? 1 : side, i & 2 ? 1 : side});
    }
}

static void sow(dio_grass *grass, plot *p, const dio_land_chunk *chunk) {
    if (chunk) {
        write_chunk(grass, chunk);
    }
    for (int i = 0; i < CHUNK_PATCHES * CHUNK_PATCHES; i++) {
        p->patches[i].bounds = DIO_BOUNDS_EMPTY;
        if (chunk) {
            place_patch(grass, &p->patches[i], chunk, i % CHUNK_PATCHES * PATCH_TILES,
                        i / CHUNK_PATCHES * PATCH_TILES);
        }
    }
}

/* The thinnest level that has every blade which the shader shows at the patch's nearest point. */
static void choose_level(dio_grass *grass, patch *p, const dio_outdoor_quality *quality) {
    int level = LEVELS;
    if (!dio_bounds_empty(p->bounds)) {
        dio_vec3 offset =
            dio_vec3_abs(dio_dvec3_delta(dio_bounds_center(p->bounds), grass->scene->camera.eye));
        float range =
            dio_vec3_length(dio_vec3_max(dio_vec3_sub(offset, dio_bounds_extent(p->bounds)), (dio_vec3){0}));
        float kept =
            quality->grass_density * powf(THINNING_METRES / dio_maxf(range, THINNING_METRES), THINNING_POWER);
        level = range >= FADE_END_METRES * dio_minf(quality->grass_range, 1) || kept <= 0
                    ? LEVELS
                    : (kept <= SHARES[1]) + (kept <= SHARES[2]);
    }
    for (int i = 0; level != p->shown && i < LEVELS; i++) {
        dio_entity_set_visible(grass->scene, p->levels[i], i == level);
    }
    p->shown = level;
}

static void set_parameters(dio_grass *grass, const dio_outdoor_quality *quality, const dio_dvec3 *feet,
                           uint32_t count) {
    float range = dio_minf(quality->grass_range, 1);
    dio_vec4 parameters[1 + DIO_MAX_GRASS_BODIES] = {
        {quality->grass_density, FADE_START_METRES * range, FADE_END_METRES * range, THINNING_METRES}};
    float distances[DIO_MAX_GRASS_BODIES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        int farthest = 0;
        for (int slot = 1; slot < DIO_MAX_GRASS_BODIES; slot++) {
            farthest = distances[slot] > distances[farthest] ? slot : farthest;
        }
        float distance = dio_vec3_length(dio_dvec3_delta(feet[i], grass->scene->camera.eye));
        if (distance < distances[farthest]) {
            distances[farthest] = distance;
            parameters[1 + farthest] = dio_vec4_of(dio_dvec3_delta(feet[i], (dio_dvec3){0}), 1);
        }
    }
    dio_nature_set(grass->scene->assets, grass->material, parameters, DIO_COUNT(parameters));
}

void dio_grass_update(dio_grass *grass, const dio_dvec3 *feet, uint32_t count) {
    dio_outdoor_quality quality = dio_quality_or_high(grass->quality);
    for (int i = 0; i < PLOTS * PLOTS; i++) {
        int32_t x = dio_chunk_of(grass->scene->camera.eye.x) + i % PLOTS - RING;
        int32_t z = dio_chunk_of(grass->scene->camera.eye.z) + i / PLOTS - RING;
        plot *p = &grass->plots[(z + PLOTS * DIO_LAND_CHUNKS) % PLOTS][(x + PLOTS * DIO_LAND_CHUNKS) % PLOTS];
        uint64_t mark = dio_surroundings(grass->land, x, z);
        if (mark != p->mark) {
            p->mark = mark;
            sow(grass, p, dio_land_chunk_at(grass->land, x, z));
        }
        for (size_t number = 0; number < DIO_COUNT(p->patches); number++) {
            choose_level(grass, &p->patches[number], &quality);
        }
    }
    set_parameters(grass, &quality, feet, count);
}
