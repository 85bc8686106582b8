#include "nature/cover.h"

#include <diorama/building.h>

#define TALLEST_GROWTH_METRES 0.6
#define SLACK_METRES 0.02

/* A post is too thin to be worth a bare patch. */
static bool covers_ground(const dio_prop_kind *kind) {
    return kind->snap == DIO_SNAP_CELL ||
           (kind->snap == DIO_SNAP_TILE && kind->size.x >= 1 && kind->size.z >= 1);
}

static void add_piece(dio_cover *cover, const dio_land_chunk *chunk, dio_bounds box) {
    const double west = chunk->x * DIO_CHUNK_TILES;
    const double north = chunk->z * DIO_CHUNK_TILES;
    int last_row = (int)fmin(floor(box.max.z - north + SLACK_METRES), DIO_CHUNK_TILES);
    int last_column = (int)fmin(floor(box.max.x - west + SLACK_METRES), DIO_CHUNK_TILES);
    for (int row = (int)fmax(ceil(box.min.z - north - SLACK_METRES), 0); row <= last_row; row++) {
        for (int column = (int)fmax(ceil(box.min.x - west - SLACK_METRES), 0); column <= last_column;
             column++) {
            bool low =
                box.min.y < (float)chunk->heights[row][column] * DIO_HEIGHT_METRES + TALLEST_GROWTH_METRES;
            cover->rows[row] |= (uint64_t)low << column;
        }
    }
}

dio_cover dio_cover_of(const dio_land *land, const dio_land_chunk *chunk) {
    const dio_land_plan *plan = dio_land_get_plan(land);
    dio_cover cover = {0};
    for (int i = 0; i < 9; i++) {
        const dio_land_chunk *near = dio_land_chunk_at(land, chunk->x + i % 3 - 1, chunk->z + i / 3 - 1);
        for (uint32_t prop = 0; near && prop < near->prop_count; prop++) {
            if (covers_ground(&plan->kinds[near->props[prop].kind])) {
                add_piece(&cover, chunk, dio_prop_bounds(plan, &near->props[prop]));
            }
        }
    }
    return cover;
}
