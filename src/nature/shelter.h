/* The highest roof over each place near the camera, from rays that are cast down a few at a time. */
#ifndef DIO_NATURE_SHELTER_H
#define DIO_NATURE_SHELTER_H

#include "nature/nature.h"

#define DIO_SHELTER_CELL_METRES 0.5f

enum {
    DIO_SHELTER_SIDE = 64 /* cells */
};

/* Zeroed, it has no roofs. */
typedef struct dio_shelter {
    dio_query roofs;
    uint32_t mask;
    uint32_t turn; /* which cells are due to be cast again */
    struct dio_shelter_cell {
        bool known;
        int64_t x, z;
        double height;
    } cells[DIO_SHELTER_SIDE][DIO_SHELTER_SIDE]; /* wrapping */
} dio_shelter;

/* Fills a picture of the cells around the eye. Its red is their height, within a span that has the eye at its
 * middle. Returns where the eye is in it, in cells. */
dio_vec2 dio_shelter_survey(dio_shelter *shelter, dio_dvec3 eye, float span_metres,
                            uint8_t texels[DIO_SHELTER_SIDE][DIO_SHELTER_SIDE][4]);

#endif
