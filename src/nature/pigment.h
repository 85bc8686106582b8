/* How the ground looks at a corner, which terrain and grass both take from here. */
#ifndef DIO_NATURE_PIGMENT_H
#define DIO_NATURE_PIGMENT_H

#include "nature/nature.h"

typedef struct dio_corner {
    float height;
    dio_vec3 normal;
    dio_color color;
    float paving, rock, snow, sward; /* each from 0 to 1 */
} dio_corner;

/* A loaded chunk's corners and tiles, with one more of its neighbours' on every side. */
typedef struct dio_chunk_survey {
    const dio_far_view *view;
    int32_t west, north; /* tiles */
    int16_t heights[DIO_CHUNK_CORNERS + 2][DIO_CHUNK_CORNERS + 2];
    uint8_t grounds[DIO_CHUNK_CORNERS + 2][DIO_CHUNK_CORNERS + 2];
} dio_chunk_survey;

void dio_survey_chunk(dio_chunk_survey *survey, const dio_land *land, const dio_land_chunk *chunk);

/* A border corner is the same from either side once the neighbours are loaded. */
dio_corner dio_near_corner(const dio_chunk_survey *survey, int column, int row);
dio_corner dio_far_corner(const dio_land *land, int column, int row);

/* The biome of the nearest sample of the far view. */
dio_biome dio_biome_near(const dio_land *land, float x, float z);

/* Changes whenever a chunk or one of its eight neighbours does. Zero while it is not loaded. */
uint64_t dio_surroundings(const dio_land *land, int32_t x, int32_t z);

#endif
