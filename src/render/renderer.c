#include "render/renderer.h"

#include "base/memory.h"

enum {
    SMALLEST_SHADOW = 64
};

dio_render_settings dio_render_defaults(dio_quality quality) {
    static const dio_render_settings PRESETS[] = {
        [DIO_QUALITY_LOW] = {DIO_ANTIALIAS_EDGES, .shadow_size = 1024, .shadow_cascades = 2, .anisotropy = 1},
        [DIO_QUALITY_MEDIUM] = {DIO_ANTIALIAS_MULTISAMPLE, .shadow_size = 2048, .shadow_cascades = 3,
                                .anisotropy = 4, .bloom = true},
        [DIO_QUALITY_HIGH] = {DIO_ANTIALIAS_MULTISAMPLE, .shadow_size = 4096, .shadow_cascades = 4,
                              .anisotropy = 16, .occlusion = true, .bloom = true},
    };
    return PRESETS[(size_t)quality < DIO_COUNT(PRESETS) ? quality : DIO_QUALITY_MEDIUM];
}

void dio_renderer_resume(dio_renderer *renderer) {
    dio_gpu *gpu = &renderer->gpu;
    renderer->suspended = false;
    dio_gpu_open(gpu);
    dio_programs_prepare(&renderer->programs, renderer->desc.channel != DIO_CHANNEL_COLOR);
    dio_gpu_texture_create(gpu, &renderer->white, (dio_gpu_texture){.width = 1, .height = 1});
    dio_gpu_write_image(gpu, &renderer->white, &(dio_image){{1, 1, (uint8_t[]){255, 255, 255, 255}}}, 0, 1);
}

static void free_shadow(dio_renderer *renderer) {
    renderer->shadowed = NULL;
    for (int i = 0; i < DIO_MAX_CASCADES; i++) {
        dio_gpu_target_free(&renderer->gpu, &renderer->cascades[i]);
    }
    dio_gpu_texture_free(&renderer->gpu, &renderer->shadow);
}

void dio_renderer_suspend(dio_renderer *renderer) {
    dio_gpu *gpu = &renderer->gpu;
    gpu->make_current(gpu->context);
    renderer->suspended = true;
    while (renderer->mirrors) {
        dio_mirror_destroy(renderer->mirrors);
    }
    dio_residents_free(&renderer->residents);
    dio_programs_free(&renderer->programs);
    dio_canvas_free(gpu, &renderer->canvas);
    dio_effects_prepare(gpu, &renderer->sheets, NULL, false, false);
    free_shadow(renderer);
    dio_gpu_texture_free(gpu, &renderer->white);
    dio_gpu_buffer_free(gpu, &renderer->view_blocks);
    dio_gpu_buffer_free(gpu, &renderer->frame_block);
    dio_gpu_buffer_free(gpu, &renderer->instances);
    dio_array_free(&renderer->sent_instances);
    dio_quads_free(gpu, &renderer->sprites);
    dio_quads_free(gpu, &renderer->shapes);
    dio_gpu_close(gpu);
}

dio_renderer *dio_renderer_create(const dio_renderer_desc *desc) {
    dio_renderer *renderer = dio_new(dio_renderer);
    if (renderer) {
        renderer->desc = *desc;
        renderer->gpu.make_current = desc->make_current;
        renderer->gpu.context = desc->context;
        renderer->programs = (dio_programs){&renderer->gpu, desc->assets};
        renderer->residents = (dio_residents){&renderer->gpu, desc->assets, &renderer->programs};
        dio_renderer_resume(renderer);
    }
    return renderer;
}

void dio_renderer_destroy(dio_renderer *renderer) {
    if (renderer) {
        dio_renderer_suspend(renderer);
        dio_shader_edits_free(&renderer->programs.edits);
        dio_array_free(&renderer->frame.surfaces);
        dio_array_free(&renderer->frame.draws);
        dio_array_free(&renderer->frame.unsorted);
        dio_array_free(&renderer->frame.order);
        dio_array_free(&renderer->frame.instances);
        dio_free(renderer);
    }
}

void dio_renderer_configure(dio_renderer *renderer, const dio_render_settings *settings) {
    renderer->desc.settings = *settings;
}

void dio_renderer_time_passes(dio_renderer *renderer, double (*clock)(void)) {
    renderer->clock = clock;
}

void dio_renderer_set_overlay(dio_renderer *renderer, const dio_overlay *overlay) {
    renderer->overlay = overlay;
}

bool dio_renderer_replace_shader(dio_renderer *renderer, const char *name, const char *text) {
    return dio_shader_edit(&renderer->programs.edits, name, text);
}

void dio_renderer_begin_frame(dio_renderer *renderer) {
    memset(renderer->passes, 0, sizeof renderer->passes);
    renderer->gpu.uploaded_bytes = 0;
    renderer->shadowed = NULL;
}

void dio_renderer_preload(dio_renderer *renderer, dio_scene *scene) {
    renderer->gpu.make_current(renderer->gpu.context);
    if (!renderer->suspended && dio_residents_sync(&renderer->residents)) {
        dio_programs_prepare_effects(&renderer->programs, &scene->environment);
        dio_mirror *mirror = dio_mirror_of(scene, &renderer->gpu, &renderer->mirrors);
        (void)(mirror && dio_mirror_sync(mirror));
    }
}

void dio_renderer_finish(dio_renderer *renderer) {
    renderer->gpu.make_current(renderer->gpu.context);
    dio_gpu_finish();
}

/* The map gains layers as views need them: a small scene never pays for more than one. */
static bool prepare_shadow(dio_renderer *renderer, uint32_t size, uint32_t layers) {
    const dio_gpu_texture *shadow = &renderer->shadow;
    if (shadow->id && (layers == 0 || (shadow->width == size && shadow->layers >= layers))) {
        return true;
    }
    free_shadow(renderer);
    size = layers > 0 ? size : 1;
    dio_gpu_texture_create(
        &renderer->gpu, &renderer->shadow,
        (dio_gpu_texture){.format = DIO_GPU_SHADOW, .width = size, .height = size, .layers = layers});
    for (uint32_t layer = 0; layer < layers; layer++) {
        if (!dio_gpu_target_create(&renderer->gpu, &renderer->cascades[layer],
                                   &(dio_gpu_target_desc){shadow, layer})) {
            free_shadow(renderer);
            return false;
        }
    }
    return true;
}

/* The list of instances is sent only if it differs from the last, which with a still camera it seldom does.
 */
static bool send_frame(dio_renderer *renderer) {
    dio_gpu *gpu = &renderer->gpu;
    const dio_frame *frame = &renderer->frame;
    dio_gpu_write_block(gpu, &renderer->view_blocks, frame->views, frame->view_count * sizeof frame->views[0],
                        sizeof frame->views);
    size_t used =
        offsetof(dio_frame_block, lights) + (size_t)frame->block.counts[1] * sizeof(dio_light_block);
    dio_gpu_write_block(gpu, &renderer->frame_block, &frame->block, used, sizeof frame->block);

    dio_indices *sent = &renderer->sent_instances;
    size_t size = frame->instances.count * sizeof(uint32_t);
    if (size == 0 ||
        (sent->count >= frame->instances.count && memcmp(sent->items, frame->instances.items, size) == 0)) {
        return true;
    }
    if (!dio_array_reserve(sent, frame->instances.capacity)) {
        return false;
    }
    sent->count = frame->instances.count;
    memcpy(sent->items, frame->instances.items, size);
    dio_gpu_write_instances(gpu, &renderer->instances, sent->items, size, sent->capacity * sizeof(uint32_t));
    return true;
}

static bool list_shapes(dio_renderer *renderer, const dio_view *view) {
    dio_quads_clear(&renderer->shapes);
    bool shown = renderer->overlay && view->channel == DIO_CHANNEL_COLOR && dio_is_null(view->target);
    bool ok = true;
    for (uint32_t i = 0; shown && ok && i < renderer->overlay->count; i++) {
        const dio_overlay_shape *shape = &renderer->overlay->items[i];
        ok =
            dio_quads_add(&renderer->shapes, &shape->row, sizeof shape->row / sizeof(dio_f4), shape->texture);
    }
    return ok;
}

static bool prepare_frame(dio_renderer *renderer, dio_scene *scene, const dio_view *view, float aspect,
                          dio_error *error) {
    dio_frame *frame = &renderer->frame;
    const dio_render_settings *settings = &renderer->desc.settings;
    bool lit = view->channel == DIO_CHANNEL_COLOR;
    frame->channel = view->channel;
    frame->secondary = view->secondary;
    frame->mirror = dio_mirror_of(scene, &renderer->gpu, &renderer->mirrors);
    if (!frame->mirror || !dio_mirror_sync(frame->mirror) ||
        !dio_frame_list_surfaces(frame, &renderer->residents) ||
        (lit && !dio_sky_light_update(&renderer->gpu, &frame->mirror->sky, &scene->environment))) {
        return dio_fail_memory(error);
    }
    const dio_camera *camera = view->camera ? view->camera : &scene->camera;
    uint32_t shadow_size = DIO_MIN(DIO_MAX(settings->shadow_size, SMALLEST_SHADOW), renderer->gpu.max_side);
    dio_frame_bound_sprites(frame);
    dio_frame_set_camera(frame, camera, aspect);
    dio_frame_cut(frame, view->keep);
    /* Perspective cascades lie where they do whatever the view's shape, so views can share them. */
    bool shares = lit && (view->secondary || !view->camera) && !frame->basis.orthographic &&
                  !(scene->camera.lens.ortho_height > 0);
    dio_frame_fit_cascades(frame, shares ? &scene->camera : camera,
                           lit ? DIO_MIN(settings->shadow_cascades, DIO_MAX_CASCADES) : 0, shadow_size);
    if (!prepare_shadow(renderer, shadow_size, frame->view_count - 1)) {
        return dio_fail(error, DIO_ERROR_GRAPHICS, "the GPU cannot make a shadow map of %u texels a side",
                        shadow_size);
    }
    frame->has_shadows = shares && renderer->shadowed == scene;
    renderer->shadowed = shares && view->secondary ? scene : NULL;
    return (dio_frame_fill_block(frame) && dio_frame_list_draws(frame) &&
            dio_frame_list_sprites(frame, &renderer->sprites) && list_shapes(renderer, view) &&
            send_frame(renderer)) ||
           dio_fail_memory(error);
}

static bool prepare_canvas(dio_renderer *renderer, dio_canvas *canvas, const dio_gpu_target *output,
                           const dio_view *view, const dio_environment *environment) {
    dio_gpu *gpu = &renderer->gpu;
    const dio_render_settings *settings = &renderer->desc.settings;
    bool lit = view->channel == DIO_CHANNEL_COLOR;
    bool main = lit && !view->secondary && dio_is_null(view->target);
    float scale = main && settings->scale > 0 ? dio_minf(settings->scale, 1) : 1;
    dio_gpu_texture shape = {.format = !lit                 ? DIO_GPU_RGBA8
                                       : gpu->float_targets ? DIO_GPU_HDR
                                                            : DIO_GPU_SRGB8,
                             .width = (uint32_t)ceilf((float)output->width * scale),
                             .height = (uint32_t)ceilf((float)output->height * scale)};
    bool multisampled = lit && !view->secondary && settings->antialiasing == DIO_ANTIALIAS_MULTISAMPLE;
    bool occlusion = gpu->float_targets && settings->occlusion && environment->occlusion_radius > 0;
    bool bloom = gpu->float_targets && settings->bloom && environment->bloom > 0;
    canvas->has_effects = main;
    dio_programs_prepare_effects(&renderer->programs, environment);
    return dio_canvas_prepare(gpu, canvas, shape, multisampled ? gpu->max_samples : 0) &&
           (!main || dio_effects_prepare(gpu, &renderer->sheets, &shape, occlusion, bloom));
}

static bool check_view(const dio_renderer *renderer, const dio_scene *scene, const dio_view *view,
                       dio_error *error) {
    const dio_mirror *mirror = scene->mirror;
    if (scene->assets != renderer->desc.assets || (mirror && mirror->gpu != &renderer->gpu)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "the scene belongs to another store or renderer");
    }
    if (!dio_is_null(view->target)) {
        const dio_texture_data *target = dio_texture_data_of(scene->assets, view->target);
        return (target && target->render_target) ||
               dio_fail(error, DIO_ERROR_ARGUMENT,
                        "the view's target is not a live texture made with render_target");
    }
    return (DIO_MIN(view->width, view->height) > 0 &&
            DIO_MAX(view->width, view->height) <= renderer->gpu.max_side) ||
           dio_fail(error, DIO_ERROR_LIMIT, "a view of %u x %u: this GPU takes from 1 to %u pixels a side",
                    view->width, view->height, renderer->gpu.max_side);
}

static bool draw(dio_renderer *renderer, dio_scene *scene, const dio_view *view, bool offscreen,
                 dio_error *error) {
    dio_gpu *gpu = &renderer->gpu;
    gpu->make_current(gpu->context);
    /* Drivers differ in how they filter at a slant, and a data channel should not. */
    dio_gpu_set_anisotropy(gpu, view->channel == DIO_CHANNEL_COLOR ? (float)renderer->desc.settings.anisotropy
                                                                   : 1);
    dio_programs_prepare(&renderer->programs, view->channel != DIO_CHANNEL_COLOR);
    dio_programs_refresh(&renderer->programs);
    if (!dio_residents_sync(&renderer->residents)) {
        return dio_fail_memory(error);
    }
    bool to_texture = !dio_is_null(view->target);
    dio_canvas *canvas =
        to_texture ? renderer->residents.slots.items[view->target.index].canvas : &renderer->canvas;
    dio_gpu_target screen = {.width = view->width, .height = view->height};
    const dio_gpu_target *output = to_texture || offscreen ? &canvas->output_target : &screen;
    dio_gpu_texture shape = {.width = view->width, .height = view->height};
    if ((offscreen && !to_texture && !dio_canvas_prepare_output(gpu, canvas, shape)) ||
        !prepare_canvas(renderer, canvas, output, view, &scene->environment)) {
        return dio_fail(error, DIO_ERROR_GRAPHICS, "the GPU cannot draw a picture of this size");
    }
    if (!prepare_frame(renderer, scene, view, (float)output->width / (float)output->height, error)) {
        return false;
    }
    dio_renderer_run_passes(renderer, canvas, output, to_texture);
    if (to_texture) {
        dio_gpu_make_mips(gpu, &canvas->output);
    }
    dio_error *problem = &renderer->programs.error;
    bool ok = problem->status == DIO_OK || dio_fail(error, problem->status, "%s", problem->message);
    problem->status = view->secondary ? problem->status : DIO_OK; /* the main view reports it too */
    return ok;
}

bool dio_renderer_draw(dio_renderer *renderer, dio_scene *scene, const dio_view *view, dio_error *error) {
    return check_view(renderer, scene, view, error) &&
           (renderer->suspended || draw(renderer, scene, view, renderer->desc.offscreen, error));
}

/* From GL's premultiplied rows, bottom first. */
static void convert_readback(uint8_t *rgba, size_t width, size_t height) {
    size_t row_bytes = width * 4;
    for (size_t i = 0; i < height / 2 * row_bytes; i++) {
        uint8_t *opposite = &rgba[(height - 1 - i / row_bytes) * row_bytes + i % row_bytes];
        uint8_t byte = rgba[i];
        rgba[i] = *opposite;
        *opposite = byte;
    }
    for (uint8_t *pixel = rgba; pixel < rgba + height * row_bytes; pixel += 4) {
        for (int i = 0; i < 3 && pixel[3] > 0 && pixel[3] < 255; i++) {
            pixel[i] = (uint8_t)DIO_MIN((pixel[i] * 255 + pixel[3] / 2) / pixel[3], 255);
        }
    }
}

bool dio_renderer_capture(dio_renderer *renderer, dio_scene *scene, const dio_view *view, uint8_t *rgba,
                          dio_error *error) {
    dio_view whole = *view;
    whole.target = (dio_texture){0};
    if (renderer->suspended) {
        return dio_fail(error, DIO_ERROR_GRAPHICS, "the GL context is lost");
    }
    if (!check_view(renderer, scene, &whole, error) || !draw(renderer, scene, &whole, true, error)) {
        return false;
    }
    dio_gpu_read(&renderer->canvas.output_target, rgba);
    convert_readback(rgba, view->width, view->height);
    return true;
}

dio_renderer_stats dio_renderer_get_stats(const dio_renderer *renderer) {
    static const char *const NAMES[] = {"shadow",  "opaque",  "sky",       "blended", "post",
                                        "sprites", "overlay", "occlusion", "bloom",   "secondary"};
    const dio_gpu *gpu = &renderer->gpu;
    dio_renderer_stats stats = {
        .total.name = "total",
        .uploaded_bytes = gpu->uploaded_bytes,
        .gpu_bytes = gpu->bytes,
        .gpu_objects = gpu->objects,
        .shader_compiles = gpu->compiles,
    };
    for (size_t i = 0; i < DIO_COUNT(NAMES); i++) {
        stats.passes[i] = renderer->passes[i];
        stats.passes[i].name = NAMES[i];
        stats.total.draw_calls += stats.passes[i].draw_calls;
        stats.total.instances += stats.passes[i].instances;
        stats.total.seconds += stats.passes[i].seconds;
        stats.total.triangles += stats.passes[i].triangles;
    }
    return stats;
}

const char *dio_renderer_device(const dio_renderer *renderer) {
    return renderer->gpu.name;
}
