/* How edits reach the far view. A stamp is a hash, so that being told the same again changes nothing. */
#include "sim/land/land.h"

#include "base/hash.h"

#include <string.h>

static int first_sample(int32_t chunk) {
    return (chunk - DIO_FIRST_CHUNK) * DIO_FAR_CELLS;
}

dio_far_patch dio_far_patch_of(const dio_land_chunk *chunk) {
    dio_far_patch patch;
    for (size_t row = 0; row <= DIO_FAR_CELLS; row++) {
        for (size_t column = 0; column <= DIO_FAR_CELLS; column++) {
            patch.heights[row][column] = chunk->heights[row * DIO_FAR_TILES][column * DIO_FAR_TILES];
            if (row < DIO_FAR_CELLS && column < DIO_FAR_CELLS) {
                patch.grounds[row][column] = chunk->grounds[row * DIO_FAR_TILES][column * DIO_FAR_TILES];
            }
        }
    }
    return patch;
}

dio_far_patch dio_land_far_patch(const dio_land *land, int32_t x, int32_t z) {
    const dio_far_view *view = &land->far_view;
    dio_far_patch patch;
    for (int row = 0; row <= DIO_FAR_CELLS; row++) {
        memcpy(patch.heights[row], &view->heights[first_sample(z) + row][first_sample(x)],
               sizeof *patch.heights);
    }
    for (int row = 0; row < DIO_FAR_CELLS; row++) {
        memcpy(patch.grounds[row], &view->grounds[first_sample(z) + row][first_sample(x)],
               sizeof *patch.grounds);
    }
    return patch;
}

void dio_land_put_far_patch(dio_land *land, int32_t x, int32_t z, const dio_far_patch *patch) {
    dio_far_view *view = &land->far_view;
    for (int row = 0; row <= DIO_FAR_CELLS; row++) {
        memcpy(&view->heights[first_sample(z) + row][first_sample(x)], patch->heights[row],
               sizeof *patch->heights);
    }
    for (int row = 0; row < DIO_FAR_CELLS; row++) {
        memcpy(&view->grounds[first_sample(z) + row][first_sample(x)], patch->grounds[row],
               sizeof *patch->grounds);
    }
    dio_land_restamp_far(land, x, z);
}

void dio_land_restamp_far(dio_land *land, int32_t x, int32_t z) {
    dio_far_patch patch = dio_land_far_patch(land, x, z);
    land->far_stamps[z - DIO_FIRST_CHUNK][x - DIO_FIRST_CHUNK] = (uint32_t)dio_hash(&patch, sizeof patch, 0);
}

uint32_t dio_land_far_stamp(const dio_land *land, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? land->far_stamps[z - DIO_FIRST_CHUNK][x - DIO_FIRST_CHUNK] : 0;
}
