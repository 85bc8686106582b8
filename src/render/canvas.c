#include "render/canvas.h"

static bool has_shape(const dio_gpu_texture *texture, const dio_gpu_texture *shape) {
    return texture->id && texture->format == shape->format && texture->width == shape->width &&
           texture->height == shape->height;
}

static void free_light(dio_gpu *gpu, dio_canvas *canvas) {
    dio_gpu_target_free(gpu, &canvas->multisampled);
    dio_gpu_target_free(gpu, &canvas->light_target);
    dio_gpu_texture_free(gpu, &canvas->light);
}

bool dio_canvas_prepare(dio_gpu *gpu, dio_canvas *canvas, dio_gpu_texture shape, uint32_t samples) {
    if (has_shape(&canvas->light, &shape) && canvas->samples == samples) {
        return true;
    }
    free_light(gpu, canvas);
    canvas->samples = samples;
    dio_gpu_texture_create(gpu, &canvas->light, shape);
    dio_gpu_target_desc plain = {.texture = &canvas->light, .depth = samples == 0};
    dio_gpu_target_desc multisampled = {.texture = &canvas->light, .samples = samples, .depth = true};
    bool ok = dio_gpu_target_create(gpu, &canvas->light_target, &plain) &&
              (samples == 0 || dio_gpu_target_create(gpu, &canvas->multisampled, &multisampled));
    if (!ok) {
        free_light(gpu, canvas);
    }
    return ok;
}

bool dio_canvas_prepare_output(dio_gpu *gpu, dio_canvas *canvas, dio_gpu_texture shape) {
    if (has_shape(&canvas->output, &shape)) {
        return true;
    }
    dio_gpu_texture_create(gpu, &canvas->output, shape);
    if (!dio_gpu_target_create(gpu, &canvas->output_target,
                               &(dio_gpu_target_desc){.texture = &canvas->output})) {
        dio_gpu_texture_free(gpu, &canvas->output);
        return false;
    }
    dio_gpu_clear(gpu, &(dio_f4){0});
    return true;
}

void dio_canvas_free(dio_gpu *gpu, dio_canvas *canvas) {
    free_light(gpu, canvas);
    dio_gpu_target_free(gpu, &canvas->output_target);
    dio_gpu_texture_free(gpu, &canvas->output);
}
