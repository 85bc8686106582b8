#include "nature/shelter.h"

#define HIGHEST_ROOF_METRES 60.0f /* above the eye */

enum {
    TURNS = 32 /* surveys in which every cell is cast again, so that a new roof soon counts */
};

static double roof_height(const dio_shelter *shelter, dio_dvec3 place, float depth) {
    dio_cast_desc down = {dio_dvec3_offset(place, (dio_vec3){0, HIGHEST_ROOF_METRES, 0}),
                          {0, -HIGHEST_ROOF_METRES - depth, 0},
                          .mask = shelter->mask};
    dio_contact contact;
    return shelter->roofs.gather && dio_cast(&shelter->roofs, &down, &contact) ? contact.point.y : -HUGE_VAL;
}

dio_vec2 dio_shelter_survey(dio_shelter *shelter, dio_dvec3 eye, float span_metres,
                            uint8_t texels[DIO_SHELTER_SIDE][DIO_SHELTER_SIDE][4]) {
    const double east = eye.x / DIO_SHELTER_CELL_METRES;
    const double south = eye.z / DIO_SHELTER_CELL_METRES;
    const int64_t west = llround(east - 0.5 * DIO_SHELTER_SIDE);
    const int64_t north = llround(south - 0.5 * DIO_SHELTER_SIDE);
    shelter->turn = (shelter->turn + 1) % TURNS;
    for (int row = 0; row < DIO_SHELTER_SIDE; row++) {
        for (int column = 0; column < DIO_SHELTER_SIDE; column++) {
            int64_t x = west + column;
            int64_t z = north + row;
            struct dio_shelter_cell *cell =
                &shelter->cells[(uint64_t)z % DIO_SHELTER_SIDE][(uint64_t)x % DIO_SHELTER_SIDE];
            if (!cell->known || cell->x != x || cell->z != z || (uint64_t)z % TURNS == shelter->turn) {
                dio_dvec3 middle = {((double)x + 0.5) * DIO_SHELTER_CELL_METRES, eye.y,
                                    ((double)z + 0.5) * DIO_SHELTER_CELL_METRES};
                *cell = (struct dio_shelter_cell){true, x, z, roof_height(shelter, middle, span_metres)};
            }
            uint8_t height = dio_unit_byte(0.5f + (float)(cell->height - eye.y) / span_metres);
            memcpy(texels[row][column], (uint8_t[]){height, 0, 0, UINT8_MAX}, 4);
        }
    }
    return (dio_vec2){(float)(east - (double)west), (float)(south - (double)north)};
}
