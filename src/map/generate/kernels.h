/* The inner loops that run four lanes wide. Each works on one row whose length is a multiple of four. */
#ifndef DIO_MAP_KERNELS_H
#define DIO_MAP_KERNELS_H

#include "map/format/grid.h"

enum {
    MAP_LANES = 4
};

/* Fractal gradient noise. It mostly stays within [-1, 1], whatever the number of octaves. */
typedef struct map_noise {
    uint32_t seed;
    float wavelength_km; /* of the first octave; each next one has half */
    int octaves;
    float gain;  /* each octave's strength over the one before */
    bool ridged; /* folds each octave into crests */
} map_noise;

/* Sample i lies at ((first + i) * step_km, y_km), so rows that overlap agree exactly. */
void dio_map_noise_row(const map_noise *noise, int first, float step_km, float y_km, float *out, int count);

/* One sample, with an octave in each lane, so of at most four. */
float dio_map_noise_at(const map_noise *noise, dio_vec2 km);

/* A row and those beside it. Each can be read one item past both of its ends. */
typedef struct map_rows {
    const float *north;
    const float *middle;
    const float *south;
} map_rows;

/* Points each cell at a lower neighbour, and leaves alone those that have none. Slopes are weighted by a
 * hash of `salt` and the column: always taking the steepest would comb rivers along the eight directions. */
void dio_map_descend_row(map_grid grid, map_rows heights, uint32_t salt, uint8_t *directions);

/* The east and south parts of the unit normal, from heights in metres `spacing_km` apart. */
void dio_map_normal_row(map_rows heights, dio_vec2 spacing_km, float *east, float *south, int count);

/* The nearest seed found so far for each cell of a row, in cells. */
typedef struct map_seeds {
    float *x;
    float *y;
} map_seeds;

/* One jump of a jump flood: each cell of row `y`, from column `first` on, takes the offered seed if it is
 * nearer than its own. */
void dio_map_jump_row(map_seeds best, map_seeds offered, int first, int y, int count);

#endif
