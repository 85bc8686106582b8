/* Chunks and the far view, from the wild land and the plan's areas and props. */
#include "sim/land/land.h"

#include "base/memory.h"
#include "base/noise.h"

#include <stdio.h>

#define PLOT_TILES ((float)DIO_CHUNK_TILES / PLOTS) /* at most one thing grows wild in each plot */
#define PLOT_MARGIN 0.15f
#define CLEARANCE_TILES 1.5f /* between an area and what grows wild */
#define STEEPEST_PLANTING 0.9f
#define CLUMP_TILES 19.0f

enum {
    PLOTS = 10
};

static bool area_holds(const dio_land_area *area, float x, float z, float margin) {
    dio_vec2 from = area->from;
    dio_vec2 to = area->to;
    if (area->width > 0) {
        dio_vec3 line = {to.x - from.x, 0, to.y - from.y};
        dio_vec3 place = {x - from.x, 0, z - from.y};
        float along = dio_clamp(dio_vec3_dot(place, line) / dio_maxf(dio_vec3_dot(line, line), 1e-9f), 0, 1);
        return dio_vec3_length(dio_vec3_add_scaled(place, line, -along)) <= area->width / 2 + margin;
    }
    float inside = dio_minf(fabsf(to.x - from.x) / 2 - fabsf(x - (from.x + to.x) / 2),
                            fabsf(to.y - from.y) / 2 - fabsf(z - (from.y + to.y) / 2));
    return inside >= -margin && (area->ring <= 0 || inside <= area->ring + margin);
}

/* The last area there that sets all of `sets`, or NULL. */
static const dio_land_area *area_at(const dio_land_plan *plan, float x, float z, uint32_t sets,
                                    float margin) {
    for (uint32_t i = plan->area_count; i-- > 0;) {
        if ((plan->areas[i].sets & sets) == sets && area_holds(&plan->areas[i], x, z, margin)) {
            return &plan->areas[i];
        }
    }
    return NULL;
}

bool dio_land_plan_protects(const dio_land_plan *plan, int32_t x, int32_t z) {
    return area_at(plan, (float)x + 0.5f, (float)z + 0.5f, DIO_LAND_AREA_PROTECTED, 0) != NULL;
}

bool dio_land_plan_reserves(const dio_land_plan *plan, int32_t x, int32_t z) {
    return area_at(plan, (float)x + 0.5f, (float)z + 0.5f, DIO_LAND_AREA_RESERVED, 0) != NULL;
}

float dio_land_plan_water(const dio_land_plan *plan, dio_dvec3 place) {
    const dio_land_area *area = area_at(plan, (float)place.x, (float)place.z, DIO_LAND_AREA_WATER, 0);
    return area && (area->width == 0 || place.y >= area->height) ? area->water : -INFINITY;
}

static bool area_misses(const dio_land_area *area, dio_vec2 least, dio_vec2 most) {
    float reach = dio_maxf(area->width, 0) / 2 + 2 * CLEARANCE_TILES; /* with room for rounding */
    return dio_maxf(area->from.x, area->to.x) + reach < least.x ||
           dio_minf(area->from.x, area->to.x) - reach > most.x ||
           dio_maxf(area->from.y, area->to.y) + reach < least.y ||
           dio_minf(area->from.y, area->to.y) - reach > most.y;
}

/* The same plan between two corners, less the first and last areas where those lie elsewhere. Most of a land
 * is then left with none. */
static dio_land_plan plan_within(const dio_land_plan *plan, dio_vec2 least, dio_vec2 most) {
    dio_land_plan part = *plan;
    while (part.area_count > 0 && area_misses(&part.areas[part.area_count - 1], least, most)) {
        part.area_count--;
    }
    for (; part.area_count > 0 && area_misses(part.areas, least, most); part.area_count--) {
        part.areas++;
    }
    return part;
}

static int16_t height_at(dio_wild *wild, float x, float z) {
    const dio_land_area *area = area_at(wild->plan, x, z, DIO_LAND_AREA_HEIGHT, 0);
    float height = area ? area->height : dio_wild_height(wild, x, z);
    return (int16_t)dio_clamp(roundf(height / DIO_HEIGHT_METRES), INT16_MIN, INT16_MAX);
}

static dio_ground ground_at(dio_wild *wild, float x, float z, int32_t height, float slope) {
    const dio_land_area *area = area_at(wild->plan, x, z, DIO_LAND_AREA_GROUND, 0);
    return area ? area->ground : dio_wild_ground(wild, x, z, (float)height * DIO_HEIGHT_METRES, slope);
}

/* Of the cell whose corners are the first two of each row. */
static float slope_of(const int16_t *row, const int16_t *next_row, float tiles) {
    float east = (float)(row[1] + next_row[1] - row[0] - next_row[0]);
    float south = (float)(next_row[0] + next_row[1] - row[0] - row[1]);
    return sqrtf(east * east + south * south) * DIO_HEIGHT_METRES / (2 * tiles);
}

void dio_plan_survey(const dio_land_plan *plan, dio_far_view *view) {
    for (int row = DIO_FAR_SIDE - 1; row >= 0; row--) {
        float z = (float)(DIO_FIRST_TILE + row * DIO_FAR_TILES);
        dio_land_plan strip = plan_within(plan, (dio_vec2){-INFINITY, z}, (dio_vec2){INFINITY, z + 1});
        dio_wild wild = {&strip};
        for (int column = DIO_FAR_SIDE - 1; column >= 0; column--) {
            float x = (float)(DIO_FIRST_TILE + column * DIO_FAR_TILES);
            int16_t *height = &view->heights[row][column];
            *height = height_at(&wild, x, z);
            bool last = DIO_MAX(row, column) == DIO_FAR_SIDE - 1;
            float slope = last ? 0 : slope_of(height, &view->heights[row + 1][column], DIO_FAR_TILES);
            view->grounds[row][column] = (uint8_t)ground_at(&wild, x + 0.5f, z + 0.5f, *height, slope);
            view->biomes[row][column] = (uint8_t)dio_wild_biome(&wild, x, z);
        }
    }
}

static void lay_ground(dio_wild *wild, dio_land_chunk *chunk) {
    for (int row = DIO_CHUNK_TILES; row >= 0; row--) {
        for (int column = DIO_CHUNK_TILES; column >= 0; column--) {
            float x = (float)(chunk->x * DIO_CHUNK_TILES + column);
            float z = (float)(chunk->z * DIO_CHUNK_TILES + row);
            int16_t *height = &chunk->heights[row][column];
            *height = height_at(wild, x, z);
            if (DIO_MAX(row, column) < DIO_CHUNK_TILES) {
                float slope = slope_of(height, &chunk->heights[row + 1][column], 1);
                chunk->grounds[row][column] = (uint8_t)ground_at(wild, x + 0.5f, z + 0.5f, *height, slope);
            }
        }
    }
}

/* False if nothing grows in that plot. */
static bool grow(dio_wild *wild, const dio_land_chunk *chunk, int plot, dio_prop *prop) {
    const dio_land_plan *plan = wild->plan;
    dio_splitmix random = {dio_hash((int32_t[]){chunk->x, chunk->z, plot}, 3 * sizeof(int32_t), plan->seed)};
    int plot_row = plot / PLOTS;
    float across =
        ((float)(plot % PLOTS) + dio_splitmix_range(&random, PLOT_MARGIN, 1 - PLOT_MARGIN)) * PLOT_TILES;
    float down = ((float)plot_row + dio_splitmix_range(&random, PLOT_MARGIN, 1 - PLOT_MARGIN)) * PLOT_TILES;
    float x = (float)(chunk->x * DIO_CHUNK_TILES) + across;
    float z = (float)(chunk->z * DIO_CHUNK_TILES) + down;
    dio_biome biome = dio_wild_biome(wild, x, z);
    float clump =
        2 * dio_smoothstep(0.15f, 0.85f, dio_wild_field(wild, DIO_STREAM_CLUMPS, x, z, CLUMP_TILES));
    float roll = dio_splitmix_range(&random, 0, 100 / (PLOT_TILES * PLOT_TILES));
    uint32_t kind = 0;
    while (kind < plan->kind_count && (roll -= plan->kinds[kind].wild[biome] * clump) >= 0) {
        kind++;
    }
    const int16_t *row = &chunk->heights[(int)down][(int)across];
    const int16_t *next_row = &chunk->heights[(int)down + 1][(int)across];
    if (kind == plan->kind_count || chunk->grounds[(int)down][(int)across] > DIO_GROUND_STONE ||
        slope_of(row, next_row, 1) > STEEPEST_PLANTING || area_at(plan, x, z, 0, CLEARANCE_TILES)) {
        return false;
    }
    int lowest = DIO_MIN(DIO_MIN(row[0], row[1]), DIO_MIN(next_row[0], next_row[1]));
    float size = 1 + plan->kinds[kind].variety * dio_splitmix_range(&random, -1, 1);
    *prop = (dio_prop){"",
                       kind,
                       dio_splitmix_range(&random, -DIO_PI, DIO_PI),
                       {x, (float)lowest * DIO_HEIGHT_METRES, z},
                       {size, size, size}};
    snprintf(prop->id, sizeof prop->id, "wild:%d:%d:%d", (int8_t)chunk->x, (int8_t)chunk->z, (uint8_t)plot);
    return true;
}

dio_land_chunk *dio_land_plan_chunk(const dio_land_plan *plan, int32_t x, int32_t z) {
    if (!dio_chunk_exists(x, z)) {
        return NULL;
    }
    dio_land_chunk chunk = {x, z};
    dio_vec2 corner = {(float)(x * DIO_CHUNK_TILES), (float)(z * DIO_CHUNK_TILES)};
    dio_land_plan part =
        plan_within(plan, corner, (dio_vec2){corner.x + DIO_CHUNK_TILES, corner.y + DIO_CHUNK_TILES});
    dio_wild wild = {&part};
    lay_ground(&wild, &chunk);
    DIO_ARRAY(dio_prop) props = {0};
    bool ok = true;
    for (const dio_prop *prop = plan->props; prop && prop < plan->props + plan->prop_count; prop++) {
        if (dio_chunk_of(prop->position.x) == x && dio_chunk_of(prop->position.z) == z) {
            ok &= dio_array_push(&props, *prop);
        }
    }
    for (int plot = 0; plot < PLOTS * PLOTS; plot++) {
        dio_prop prop;
        ok &= !grow(&wild, &chunk, plot, &prop) || dio_array_push(&props, prop);
    }
    chunk.props = props.items;
    chunk.prop_count = props.count;
    dio_land_chunk *copy = ok ? dio_chunk_copy(&chunk) : NULL;
    dio_array_free(&props);
    return copy;
}
