/* The shallow-water equations on a staggered grid, less the advection of momentum. Water moves only as flux
 * between two cells, so its volume is kept, and the flux takes the upstream cell's depth, so no cell runs
 * dry. */
#include <diorama/water.h>

#include "base/memory.h"

#include <string.h>

#define GRAVITY 9.81f
#define COURANT 0.4f /* of a cell that a wave may cross in a step; the bound in two dimensions is 0.707 */
#define DEEPEST 2.0f /* of the rest depth: the most that counts for a wave's speed */
#define FASTEST_SHARE 0.2f /* of a cell in a step, so that four outflows cannot empty one */
#define DRAG_PER_SECOND 1.1f
#define FOAM_SECONDS 0.9f

enum {
    CELLS = DIO_SHALLOWS_CELLS
};

typedef float field[CELLS][CELLS];

/* A cell's velocities are those through its west and north faces. The outermost cells are always dry. */
struct dio_shallows {
    float cell, depth, step;
    bool wet[CELLS][CELLS];
    double water[CELLS][CELLS];
    field east, south, foam;
    field height; /* above rest; a dry cell has its wet neighbours', so that sampling is smooth to the rim */
    field scratch[2];
};

static float center_of(const dio_shallows *s, int index) {
    return ((float)index + 0.5f - CELLS / 2.0f) * s->cell;
}

dio_shallows *dio_shallows_create(float radius, float depth) {
    dio_shallows *s = fminf(radius, depth) >= DIO_MIN_WATER_METRES && radius + depth <= DIO_MAX_WATER_METRES
                          ? dio_new(dio_shallows)
                          : NULL;
    if (!s) {
        return NULL;
    }
    s->cell = 2 * radius / (CELLS - 2);
    s->depth = depth;
    s->step = COURANT * s->cell / sqrtf(GRAVITY * DEEPEST * depth);
    for (int z = 0; z < CELLS; z++) {
        for (int x = 0; x < CELLS; x++) {
            s->wet[z][x] = hypotf(center_of(s, x), center_of(s, z)) < radius;
            s->water[z][x] = s->wet[z][x] ? depth : 0;
        }
    }
    return s;
}

void dio_shallows_destroy(dio_shallows *shallows) {
    dio_free(shallows);
}

float dio_shallows_step_seconds(const dio_shallows *shallows) {
    return shallows->step;
}

/* At a place in cells, where whole numbers are the cells' middles. */
static float sample(const float *values, float x, float z) {
    x = dio_clamp(x, 0, CELLS - 1.001f);
    z = dio_clamp(z, 0, CELLS - 1.001f);
    const float *at = values + (ptrdiff_t)z * CELLS + (ptrdiff_t)x;
    return dio_lerp(dio_lerp(at[0], at[1], x - floorf(x)), dio_lerp(at[CELLS], at[CELLS + 1], x - floorf(x)),
                    z - floorf(z));
}

/* Speeds up the water through the face between two cells, and returns the depth that crosses it. */
static float flow(const dio_shallows *s, float *velocity, float from, float to) {
    float fastest = FASTEST_SHARE * s->cell / s->step;
    *velocity =
        dio_clamp((*velocity - GRAVITY * s->step * (to - from) / s->cell) / (1 + DRAG_PER_SECOND * s->step),
                  -fastest, fastest);
    return *velocity * dio_minf(*velocity > 0 ? from : to, DEEPEST * s->depth) * s->step / s->cell;
}

static void carry_foam(dio_shallows *s) {
    float kept = 1 / (1 + s->step / FOAM_SECONDS);
    float cells = s->step / s->cell / 2;
    memcpy(s->scratch[0], s->foam, sizeof s->foam);
    for (int z = 1; z < CELLS - 1; z++) {
        for (int x = 1; x < CELLS - 1; x++) {
            float foam = sample(s->scratch[0][0], (float)x - cells * (s->east[z][x] + s->east[z][x + 1]),
                                (float)z - cells * (s->south[z][x] + s->south[z + 1][x]));
            s->foam[z][x] = foam > 1e-4f ? foam * kept : 0;
        }
    }
}

void dio_shallows_step(dio_shallows *s) {
    field *flux = s->scratch;
    memset(s->scratch, 0, sizeof s->scratch);
    for (int z = 1; z < CELLS; z++) {
        for (int x = 1; x < CELLS; x++) {
            if (s->wet[z][x] && s->wet[z][x - 1]) {
                flux[0][z][x] = flow(s, &s->east[z][x], (float)s->water[z][x - 1], (float)s->water[z][x]);
            }
            if (s->wet[z][x] && s->wet[z - 1][x]) {
                flux[1][z][x] = flow(s, &s->south[z][x], (float)s->water[z - 1][x], (float)s->water[z][x]);
            }
        }
    }
    for (int z = 1; z < CELLS - 1; z++) {
        for (int x = 1; x < CELLS - 1; x++) {
            s->water[z][x] += (double)flux[0][z][x] - flux[0][z][x + 1] + flux[1][z][x] - flux[1][z + 1][x];
        }
    }
    for (int z = 0; z < CELLS; z++) {
        for (int x = 0; x < CELLS; x++) {
            int inner_x = s->wet[z][x] ? x : x + (x < CELLS / 2 ? 1 : -1);
            int inner_z = s->wet[z][x] ? z : z + (z < CELLS / 2 ? 1 : -1);
            s->height[z][x] = s->wet[inner_z][inner_x] ? (float)s->water[inner_z][inner_x] - s->depth : 0;
        }
    }
    carry_foam(s);
}

static float cell_of(const dio_shallows *s, float metres) {
    return metres / s->cell + CELLS / 2.0f - 0.5f;
}

void dio_shallows_strike(dio_shallows *s, dio_vec2 place, float radius, float speed, float foam) {
    if (!isfinite(place.x + place.y + radius + speed + foam)) {
        return;
    }
    radius = dio_maxf(radius, 1.5f * s->cell);
    int last_x = (int)dio_clamp(cell_of(s, place.x + radius) + 1, 0, CELLS - 1);
    int last_z = (int)dio_clamp(cell_of(s, place.y + radius) + 1, 0, CELLS - 1);
    for (int z = (int)dio_clamp(cell_of(s, place.y - radius), 1, CELLS); z <= last_z; z++) {
        for (int x = (int)dio_clamp(cell_of(s, place.x - radius), 1, CELLS); x <= last_x; x++) {
            dio_vec2 away = {(center_of(s, x) - place.x) / radius, (center_of(s, z) - place.y) / radius};
            float weight = s->wet[z][x] ? dio_maxf(1 - away.x * away.x - away.y * away.y, 0) : 0;
            float face = s->cell / 2 / radius;
            s->east[z][x] += s->wet[z][x - 1] ? speed * weight * (away.x - face) : 0;
            s->south[z][x] += s->wet[z - 1][x] ? speed * weight * (away.y - face) : 0;
            s->foam[z][x] = dio_clamp(s->foam[z][x] + foam * weight, 0, 1);
        }
    }
}

float dio_shallows_height(const dio_shallows *s, dio_vec2 place) {
    return sample(s->height[0], cell_of(s, place.x), cell_of(s, place.y));
}

float dio_shallows_foam(const dio_shallows *s, dio_vec2 place) {
    return sample(s->foam[0], cell_of(s, place.x), cell_of(s, place.y));
}

double dio_shallows_volume(const dio_shallows *s) {
    double sum = 0;
    for (int i = 0; i < CELLS * CELLS; i++) {
        sum += s->water[i / CELLS][i % CELLS];
    }
    return sum * s->cell * s->cell;
}
