/* The kernels of map/generate/kernels.h, one lane at a time: what the tests compare them with, and what the
 * benchmark times them against. */
#ifndef DIO_TESTS_MAP_SCALAR_KERNELS_H
#define DIO_TESTS_MAP_SCALAR_KERNELS_H

#include "map/generate/kernels.h"

void scalar_noise_row(const map_noise *noise, int first, float step_km, float y_km, float *out, int count);
void scalar_descend_row(map_grid grid, map_rows heights, uint32_t salt, uint8_t *directions);
void scalar_normal_row(map_rows heights, dio_vec2 spacing_km, float *east, float *south, int count);
void scalar_jump_row(map_seeds best, map_seeds offered, int first, int y, int count);

#endif
