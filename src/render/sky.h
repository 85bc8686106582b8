/* Bakes the light of the sky: a cube for reflections, blurrier at each level, and spherical harmonics for
 * diffuse light. It is small enough to do on the CPU, which needs no shaders and no float targets. */
#ifndef DIO_RENDER_SKY_H
#define DIO_RENDER_SKY_H

#include "render/blocks.h"
#include "render/gpu/gpu.h"

enum {
    DIO_SKY_SIDE = 64,
    DIO_SKY_LEVELS = 5
};

typedef struct dio_sky_inputs {
    dio_sky sky;
    dio_vec3 sun_direction;
    dio_color sun_color;
} dio_sky_inputs;

typedef struct dio_sky_light {
    dio_sky_inputs inputs;
    dio_gpu_texture cube;
    dio_f4 irradiance[DIO_HARMONICS];
    dio_f4 *texels; /* every level, and room for one more; kept so that a moving sun allocates nothing */
} dio_sky_light;

/* Bakes again if the environment's sky has changed. False when memory is out. */
bool dio_sky_light_update(dio_gpu *gpu, dio_sky_light *light, const dio_environment *environment);
void dio_sky_light_free(dio_gpu *gpu, dio_sky_light *light);

#endif
