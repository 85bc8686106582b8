#include "map_kernels.h"

#include "base/noise.h"
#include "map/scalar_kernels.h"

#include <diorama/platform.h>

#include <stdio.h>

enum {
    WIDTH = MAP_MAX_WIDTH,
    ROWS = 64,
    ROUNDS = 40
};

static const map_grid GRID = {WIDTH, ROWS, {1.2f, 1.2f}};
static const map_noise TERRAIN = {1, 60, 6, 0.55f, false};

/* Smooth terrain, and seeds that are shared by runs of cells, as the generator has them. */
typedef struct inputs {
    float heights[ROWS + 2][WIDTH + 2 * MAP_LANES];
    float seeds[ROWS + 1][2][WIDTH];
    float out[2][WIDTH];
    uint8_t directions[WIDTH];
} inputs;

static map_rows rows_at(const inputs *data, int y) {
    return (map_rows){data->heights[y] + 1, data->heights[y + 1] + 1, data->heights[y + 2] + 1};
}

static void noise(inputs *data, int y, bool vector) {
    (vector ? dio_map_noise_row : scalar_noise_row)(&TERRAIN, 0, GRID.cell_km.x, (float)y, data->out[0],
                                                    WIDTH);
}

static void descent(inputs *data, int y, bool vector) {
    (vector ? dio_map_descend_row : scalar_descend_row)(GRID, rows_at(data, y), (uint32_t)y,
                                                        data->directions);
}

static void normals(inputs *data, int y, bool vector) {
    (vector ? dio_map_normal_row : scalar_normal_row)(rows_at(data, y), GRID.cell_km, data->out[0],
                                                      data->out[1], WIDTH);
}

static void jump(inputs *data, int y, bool vector) {
    memcpy(data->out, data->seeds[y], sizeof data->out);
    map_seeds offered = {data->seeds[y + 1][0], data->seeds[y + 1][1]};
    (vector ? dio_map_jump_row : scalar_jump_row)((map_seeds){data->out[0], data->out[1]}, offered, 0, y,
                                                  WIDTH);
}

static void fill(inputs *data) {
    const int SEED_RUN_CELLS = 8;
    dio_splitmix random = {1};
    for (int y = 0; y < ROWS + 2; y++) {
        dio_map_noise_row(&TERRAIN, 0, GRID.cell_km.x, (float)y, data->heights[y], WIDTH + 2 * MAP_LANES);
    }
    for (int y = 0; y <= ROWS; y++) {
        dio_vec2 seed = {0, 0};
        for (int x = 0; x < WIDTH; x++) {
            if (x % SEED_RUN_CELLS == 0) {
                seed = map_advance((dio_vec2){x, y}, dio_splitmix_range(&random, 0, 2 * DIO_PI),
                                   dio_splitmix_range(&random, 0, 12));
            }
            data->seeds[y][0][x] = seed.x;
            data->seeds[y][1][x] = seed.y;
        }
    }
}

bool bench_map_kernels(void) {
    static const struct {
        const char *name;
        void (*run)(inputs *data, int y, bool vector);
    } KERNELS[] = {
        {"noise, 6 octaves", noise}, {"descent", descent}, {"normals", normals}, {"jump flood", jump}};
    inputs *data = dio_new(inputs);
    if (!data) {
        return false;
    }
    fill(data);
    printf("%-20s %12s %12s %8s\n", "kernel (ns a cell)", "scalar", "vector", "ratio");
    for (size_t kernel = 0; kernel < DIO_COUNT(KERNELS); kernel++) {
        double best[2] = {HUGE_VAL, HUGE_VAL};
        for (int round = 0; round < 2 * ROUNDS; round++) {
            double start = dio_clock();
            for (int y = 0; y < ROWS; y++) {
                KERNELS[kernel].run(data, y, round % 2);
            }
            best[round % 2] = fmin(best[round % 2], (dio_clock() - start) * 1e9 / (ROWS * WIDTH));
        }
        printf("%-20s %12.2f %12.2f %8.2f\n", KERNELS[kernel].name, best[0], best[1], best[0] / best[1]);
    }
    dio_free(data);
    return true;
}
