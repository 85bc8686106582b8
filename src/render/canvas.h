/* Where a view is drawn before it is tone mapped, and the finished picture when that is not the screen. */
#ifndef DIO_RENDER_CANVAS_H
#define DIO_RENDER_CANVAS_H

#include "render/gpu/gpu.h"

typedef struct dio_canvas {
    dio_gpu_texture light;
    dio_gpu_target light_target;
    dio_gpu_target multisampled; /* empty without multisampling; otherwise resolved into `light` */
    uint32_t samples;
    bool has_effects; /* in the view being drawn */
    dio_gpu_texture output;
    dio_gpu_target output_target;
} dio_canvas;

/* Each rebuilds its part if that has another shape. False if the GPU cannot. */
bool dio_canvas_prepare(dio_gpu *gpu, dio_canvas *canvas, dio_gpu_texture shape, uint32_t samples);
bool dio_canvas_prepare_output(dio_gpu *gpu, dio_canvas *canvas, dio_gpu_texture shape);
void dio_canvas_free(dio_gpu *gpu, dio_canvas *canvas);

#endif
