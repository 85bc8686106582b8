/* What is where: the ground's height, and the solids that a cast or a character may meet. */
#include "sim/land/land.h"

#include "base/memory.h"

#define WALL_MARGIN_METRES 8.0f /* above and below whatever is asking */

static const dio_land_chunk *chunk_under(const dio_land *land, double x, double z) {
    return dio_land_chunk_at(land, dio_chunk_of(x), dio_chunk_of(z));
}

static int32_t tile_within(double place) {
    return (int32_t)floor(place) & (DIO_CHUNK_TILES - 1);
}

float dio_chunk_height(const dio_land_chunk *chunk, double x, double z) {
    const int16_t *row = &chunk->heights[tile_within(z)][tile_within(x)];
    const int16_t *next_row = &chunk->heights[tile_within(z) + 1][tile_within(x)];
    float across = (float)(x - floor(x));
    float down = (float)(z - floor(z));
    float side = across > down ? row[1] : next_row[0];
    return DIO_HEIGHT_METRES * ((float)row[0] + (side - (float)row[0]) * dio_maxf(across, down) +
                                ((float)next_row[1] - side) * dio_minf(across, down));
}

float dio_land_height(const dio_land *land, double x, double z) {
    const dio_land_chunk *chunk = chunk_under(land, x, z);
    return chunk ? dio_chunk_height(chunk, x, z) : -INFINITY;
}

dio_ground dio_land_ground(const dio_land *land, double x, double z) {
    const dio_land_chunk *chunk = chunk_under(land, x, z);
    return chunk ? chunk->grounds[tile_within(z)][tile_within(x)] : DIO_GROUND_HOLE;
}

static void visit_tile(const dio_land_chunk *chunk, int32_t column, int32_t row, dio_bounds box,
                       dio_solid_fn *visit, void *context) {
    /* The two triangles share the middle two. */
    dio_vec3 corners[4] = {{1, 0, 0}, {0, 0, 0}, {1, 0, 1}, {0, 0, 1}};
    float low = INFINITY;
    float high = -INFINITY;
    for (dio_vec3 *corner = corners; corner < corners + 4; corner++) {
        corner->y = (float)chunk->heights[row + (int)corner->z][column + (int)corner->x] * DIO_HEIGHT_METRES;
        low = dio_minf(low, corner->y);
        high = dio_maxf(high, corner->y);
    }
    dio_pose pose = {{chunk->x * DIO_CHUNK_TILES + column, 0, chunk->z * DIO_CHUNK_TILES + row}};
    for (int i = 0; i < 2 && low <= box.max.y && high >= box.min.y; i++) {
        visit(context, &(dio_solid){{DIO_SHAPE_HULL, .points = corners + i, .point_count = 3}, pose});
    }
}

static void visit_ground(const dio_land_chunk *chunk, dio_bounds box, dio_solid_fn *visit, void *context) {
    double west = chunk->x * DIO_CHUNK_TILES;
    double north = chunk->z * DIO_CHUNK_TILES;
    int32_t last_column = (int32_t)fmin(box.max.x - west, DIO_CHUNK_TILES - 1);
    int32_t last_row = (int32_t)fmin(box.max.z - north, DIO_CHUNK_TILES - 1);
    for (int32_t row = (int32_t)fmax(box.min.z - north, 0); row <= last_row; row++) {
        for (int32_t column = (int32_t)fmax(box.min.x - west, 0); column <= last_column; column++) {
            if (chunk->grounds[row][column] != DIO_GROUND_HOLE) {
                visit_tile(chunk, column, row, box, visit, context);
            }
        }
    }
}

static void gather(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    const dio_land *land = user;
    dio_bounds box = dio_bounds_union(
        dio_bounds_around(sweep->origin, sweep->half_extents),
        dio_bounds_around(dio_dvec3_offset(sweep->origin, sweep->motion), sweep->half_extents));
    for (int32_t z = dio_chunk_of(box.min.z); z <= dio_chunk_of(box.max.z); z++) {
        for (int32_t x = dio_chunk_of(box.min.x); x <= dio_chunk_of(box.max.x); x++) {
            const dio_land_chunk *chunk = dio_land_chunk_at(land, x, z);
            const float half = DIO_CHUNK_TILES / 2.0f;
            if (chunk && (sweep->mask & DIO_LAND_LAYER_GROUND)) {
                visit_ground(chunk, box, visit, context);
            } else if (!chunk && (sweep->mask & DIO_LAND_LAYER_WALLS)) {
                dio_vec3 size = {half, dio_bounds_extent(box).y + WALL_MARGIN_METRES, half};
                dio_pose pose = {
                    {(2 * x + 1) * (double)half, dio_bounds_center(box).y, (2 * z + 1) * (double)half}};
                visit(context, &(dio_solid){{DIO_SHAPE_BOX, .half_extents = size}, pose});
            }
        }
    }
    dio_query props = dio_collision_query(land->props);
    props.gather(props.user, sweep, visit, context);
}

dio_query dio_land_query(const dio_land *land) {
    return (dio_query){gather, .user = (void *)land};
}
