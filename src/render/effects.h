/* Ambient occlusion and bloom, for the main view. Both need float targets. */
#ifndef DIO_RENDER_EFFECTS_H
#define DIO_RENDER_EFFECTS_H

#include "render/canvas.h"

#include <diorama/render.h>

enum {
    DIO_BLOOM_LEVELS = 5
};

/* A texture, and the target that draws on it. */
typedef struct dio_sheet {
    dio_gpu_texture texture;
    dio_gpu_target target;
} dio_sheet;

/* The sheets of an effect that is off are empty. */
typedef struct dio_effect_sheets {
    dio_sheet depth, occlusion;
    dio_sheet bloom[DIO_BLOOM_LEVELS];
} dio_effect_sheets;

/* Makes the sheets that a picture needs, and frees the others. False if the GPU cannot. */
bool dio_effects_prepare(dio_gpu *gpu, dio_effect_sheets *sheets, const dio_gpu_texture *picture,
                         bool occlusion, bool bloom);

/* Darkens `target` by what its depth holds so far, and leaves it bound. */
void dio_draw_occlusion(dio_renderer *renderer, const dio_gpu_target *target);

/* Returns the light that has spread from the picture. */
const dio_gpu_texture *dio_draw_bloom(dio_renderer *renderer, const dio_gpu_texture *picture);

#endif
