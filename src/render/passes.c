/* Issues a prepared frame's draws: shadows, opaque surfaces, occlusion, the sky, blended surfaces, sprites,
 * bloom, tone mapping and the overlay. */
#include "render/renderer.h"

#include "base/memory.h"

enum {
    TONE_COPY = DIO_TONE_NONE + 1
};

/* How post.frag.glsl reads the picture. */
enum {
    READ_EXACT,
    READ_SMOOTHED,
    READ_SCALED
};

static dio_pass_stats *stats_of(dio_renderer *renderer, dio_pass pass) {
    return &renderer
                ->passes[renderer->frame.secondary && pass != DIO_PASS_SHADOW ? DIO_PASS_SECONDARY : pass];
}

void dio_renderer_count_draw(dio_renderer *renderer, dio_pass pass, uint32_t instances, uint32_t triangles) {
    dio_pass_stats *stats = stats_of(renderer, pass);
    stats->draw_calls++;
    stats->instances += instances;
    stats->triangles += (uint64_t)triangles * DIO_MAX(instances, 1);
}

/* Charges the time since the last call to a pass, or with DIO_PASS_LIMIT to none. */
static void end_pass(dio_renderer *renderer, dio_pass pass) {
    if (renderer->clock) {
        dio_gpu_finish();
        double now = renderer->clock();
        if (pass < DIO_PASS_LIMIT) {
            stats_of(renderer, pass)->seconds += now - renderer->pass_started;
        }
        renderer->pass_started = now;
    }
}

/* Coverage leaves alpha as it was, so it needs a picture that is opaque already. */
static bool has_soft_edges(const dio_renderer *renderer, const dio_surface *surface, dio_pass pass) {
    return pass == DIO_PASS_OPAQUE && surface->resident->work == DIO_FRAGMENT_MASKED &&
           renderer->multisampling &&
           renderer->frame.mirror->scene->environment.background != DIO_BACKGROUND_TRANSPARENT;
}

static void bind_material(dio_renderer *renderer, const dio_surface *surface) {
    dio_gpu *gpu = &renderer->gpu;
    dio_gpu_bind_block(gpu, DIO_BLOCK_MATERIAL, &surface->resident->block, 0, sizeof(dio_material_block));
    for (uint32_t i = 0; i < DIO_SLOT_COUNT; i++) {
        const dio_texture_slot *slot = &surface->material->desc.slots[i];
        const dio_gpu_texture *texture = dio_residents_texture(&renderer->residents, slot->texture);
        if (texture) {
            dio_gpu_bind_texture(gpu, i, texture, &slot->sampler);
        } else if (!gpu->textures[i] || i >= DIO_SLOT_HOOK_0) {
            dio_gpu_bind_texture(gpu, i, &renderer->white, NULL); /* an empty unit draws a warning in WebGL */
        }
    }
}

/* The `u_draw` uniform, as material.glsl describes it. */
static dio_i4 describe_geometry(const dio_surface *surface) {
    float *const *streams = surface->geometry->streams;
    uint32_t flags = surface->batch->key.flags;
    bool morphed = (flags & DIO_BATCH_MORPHED) && surface->part->morphs.id;
    return (dio_i4){
        morphed ? (int32_t)surface->geometry->vertex_count : 0,
        morphed ? (int32_t)surface->batch->mesh->morph_count : 0,
        !(flags & DIO_BATCH_SKINNED)  ? 0
        : streams[DIO_STREAM_JOINTS1] ? 2
                                      : 1,
        (streams[DIO_STREAM_NORMAL] ? DIO_DRAW_HAS_NORMALS : 0) |
            (flags & DIO_BATCH_GLIDING ? DIO_DRAW_GLIDES : 0) |
            (surface->geometry->topology == DIO_TOPOLOGY_TRIANGLES ? DIO_DRAW_IS_TRIANGLES : 0),
    };
}

static bool use_surface(dio_renderer *renderer, const dio_surface *surface, dio_pass pass) {
    dio_program_use use = pass == DIO_PASS_SHADOW                        ? DIO_PROGRAM_SHADOW
                          : renderer->frame.channel == DIO_CHANNEL_COLOR ? DIO_PROGRAM_COLOR
                                                                         : DIO_PROGRAM_DATA;
    /* Where it cannot be blended, a blended material is cut out instead. */
    bool cut_out = pass != DIO_PASS_BLENDED && surface->material->desc.alpha_mode == DIO_ALPHA_BLEND;
    dio_fragment_work work = cut_out ? DIO_FRAGMENT_MASKED : surface->resident->work;
    dio_i4 geometry = describe_geometry(surface);
    geometry[3] |= surface->batch->has_looks || use == DIO_PROGRAM_DATA ? DIO_DRAW_HAS_LOOKS : 0;
    geometry[3] |= has_soft_edges(renderer, surface, pass) ? DIO_DRAW_SOFT_EDGES : 0;
    dio_family *family = surface->resident->family;
    if (pass == DIO_PASS_SHADOW && surface->by_proxy) {
        family = &renderer->programs.standard;
        work = DIO_FRAGMENT_PLAIN;
        geometry &= (dio_i4){0, 0, 0, DIO_DRAW_GLIDES};
    }
    bool deformed = geometry[1] || geometry[2] || (geometry[3] & DIO_DRAW_GLIDES);
    dio_gpu_program *program = dio_programs_mesh(&renderer->programs, family, use, work, deformed);
    if (!program) {
        return false;
    }
    dio_gpu_program_use(&renderer->gpu, program, geometry);
    bool needs_material =
        pass != DIO_PASS_SHADOW || work == DIO_FRAGMENT_MASKED || family != &renderer->programs.standard;
    if (needs_material || !renderer->gpu.blocks[DIO_BLOCK_MATERIAL]) {
        bind_material(renderer, surface);
    }
    if (geometry[1]) {
        dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_MORPHS, &surface->part->morphs, NULL);
    }
    return true;
}

static void draw_side(dio_renderer *renderer, const dio_draw *draw, dio_pass pass, dio_gpu_cull cull) {
    const dio_surface *surface = &renderer->frame.surfaces.items[draw->surface];
    dio_gpu_set_state(&renderer->gpu, (dio_gpu_state){
                                          .cull = cull,
                                          .clockwise = surface->batch->key.flags & DIO_BATCH_MIRRORED,
                                          .blend = pass == DIO_PASS_BLENDED,
                                          .depth_test = true,
                                          .depth_write = pass != DIO_PASS_BLENDED,
                                          .coverage = has_soft_edges(renderer, surface, pass),
                                      });
    dio_gpu_geometry *geometry = pass == DIO_PASS_SHADOW ? surface->caster : &surface->part->geometry;
    dio_gpu_draw(&renderer->gpu, geometry, &renderer->instances, draw->first, draw->count);
    dio_renderer_count_draw(renderer, pass, draw->count,
                            geometry->topology == DIO_TOPOLOGY_TRIANGLES ? geometry->index_count / 3 : 0);
}

static void draw_range(dio_renderer *renderer, dio_draw_range range, dio_pass pass) {
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const dio_draw *draw = &renderer->frame.draws.items[i];
        const dio_surface *surface = &renderer->frame.surfaces.items[draw->surface];
        if (!use_surface(renderer, surface, pass)) {
            continue;
        }
        /* A wall casts a shadow whichever way it faces. */
        bool both_sides = pass == DIO_PASS_SHADOW || surface->material->desc.double_sided;
        if (both_sides && pass == DIO_PASS_BLENDED && draw->count == 1) {
            draw_side(renderer, draw, pass, DIO_GPU_CULL_FRONT); /* the far side of a glass first */
            both_sides = false;
        }
        draw_side(renderer, draw, pass, both_sides ? DIO_GPU_CULL_NONE : DIO_GPU_CULL_BACK);
    }
    end_pass(renderer, pass);
}

static void begin_view(dio_renderer *renderer, uint32_t view, const dio_gpu_target *target,
                       const dio_f4 *color) {
    dio_gpu_target_begin(target);
    dio_gpu_clear(&renderer->gpu, color);
    dio_gpu_bind_block(&renderer->gpu, DIO_BLOCK_VIEW, &renderer->view_blocks, view * sizeof(dio_view_block),
                       sizeof renderer->frame.views[0].columns);
}

void dio_renderer_draw_screen(dio_renderer *renderer, dio_gpu_program *program, dio_i4 draw,
                              dio_gpu_state state, dio_pass pass) {
    if (dio_programs_ready(&renderer->programs, program)) {
        dio_gpu_program_use(&renderer->gpu, program, draw);
        dio_gpu_set_state(&renderer->gpu, state);
        dio_gpu_draw_screen(&renderer->gpu);
        dio_renderer_count_draw(renderer, pass, 0, 1);
    }
    end_pass(renderer, pass);
}

static void bind_scene(dio_renderer *renderer) {
    dio_gpu *gpu = &renderer->gpu;
    const dio_mirror *mirror = renderer->frame.mirror;
    dio_gpu_bind_block(gpu, DIO_BLOCK_FRAME, &renderer->frame_block, 0, sizeof(dio_frame_block));
    dio_gpu_bind_texture(gpu, DIO_UNIT_PLACES, &mirror->textures.places, NULL);
    dio_gpu_bind_texture(gpu, DIO_UNIT_LOOKS, &mirror->textures.looks, NULL);
    dio_gpu_bind_texture(gpu, DIO_UNIT_POSES, &mirror->textures.poses, NULL);
    dio_gpu_bind_texture(gpu, DIO_UNIT_MORPHS, &mirror->textures.poses,
                         NULL); /* any table, until a mesh has its own */
    dio_gpu_bind_texture(gpu, DIO_UNIT_SHADOW, &renderer->shadow, NULL);
    dio_gpu_bind_texture(gpu, DIO_UNIT_SKY, &mirror->sky.cube, NULL);
}

static void draw_sky(dio_renderer *renderer, dio_material handle) {
    dio_material_data *material = dio_material_data_of(renderer->desc.assets, handle);
    dio_surface sky = {.material = material,
                       .resident = material ? dio_resident_of(&renderer->residents, &material->asset) : NULL};
    if (sky.resident) {
        bind_material(renderer, &sky);
    }
    dio_renderer_draw_screen(
        renderer, dio_programs_sky(&renderer->programs, sky.resident ? sky.resident->family : NULL),
        (dio_i4){0}, (dio_gpu_state){.depth_test = true}, DIO_PASS_SKY);
}

static void draw_light(dio_renderer *renderer, const dio_canvas *canvas, const dio_gpu_target *output) {
    const dio_frame *frame = &renderer->frame;
    const dio_environment *environment = &frame->mirror->scene->environment;
    const dio_gpu_target *target = canvas->samples ? &canvas->multisampled : &canvas->light_target;
    bool filled =
        frame->channel == DIO_CHANNEL_COLOR && environment->background != DIO_BACKGROUND_TRANSPARENT;
    dio_f4 background = filled ? dio_f4_from_color(environment->background_color, 1) : dio_f4_splat(0);
    dio_draw_range opaque = frame->opaque[0];
    renderer->multisampling = canvas->samples > 0;
    begin_view(renderer, 0, target, &background);
    draw_range(renderer, (dio_draw_range){opaque.first, frame->occluders}, DIO_PASS_OPAQUE);
    if (canvas->has_effects && renderer->sheets.occlusion.texture.id) {
        dio_draw_occlusion(renderer, target);
    }
    draw_range(renderer, (dio_draw_range){opaque.first + frame->occluders, opaque.count - frame->occluders},
               DIO_PASS_OPAQUE);
    if (filled && environment->background == DIO_BACKGROUND_SKY) {
        draw_sky(renderer, environment->sky_material);
    }
    draw_range(renderer, frame->blended, DIO_PASS_BLENDED);
    dio_quads_draw(renderer, &renderer->sprites, &renderer->programs.screens[DIO_SCREEN_SPRITES], output,
                   DIO_PASS_SPRITES);
    end_pass(renderer, DIO_PASS_SPRITES);
    if (canvas->samples) {
        dio_gpu_set_state(&renderer->gpu, (dio_gpu_state){0});
        dio_gpu_resolve(&canvas->multisampled, &canvas->light_target);
        end_pass(renderer, DIO_PASS_POST);
    }
}

static void draw_post(dio_renderer *renderer, const dio_canvas *canvas, const dio_gpu_target *output,
                      bool to_texture) {
    const dio_frame *frame = &renderer->frame;
    bool toned = frame->channel == DIO_CHANNEL_COLOR && !frame->secondary;
    bool smooth = toned && !canvas->samples && renderer->desc.settings.antialiasing != DIO_ANTIALIAS_NONE;
    bool scaled = canvas->light.width != output->width || canvas->light.height != output->height;
    bool bloom = canvas->has_effects && renderer->sheets.bloom[0].texture.id;
    dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_EFFECT,
                         bloom ? dio_draw_bloom(renderer, &canvas->light) : &renderer->white, NULL);
    dio_gpu_target_begin(output);
    dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_PICTURE, &canvas->light, NULL);
    dio_i4 draw = {toned ? (int)frame->mirror->scene->environment.tone_mapping : TONE_COPY,
                   smooth   ? READ_SMOOTHED
                   : scaled ? READ_SCALED
                            : READ_EXACT,
                   to_texture, bloom};
    dio_renderer_draw_screen(renderer, &renderer->programs.screens[DIO_SCREEN_POST], draw, (dio_gpu_state){0},
                             DIO_PASS_POST);
}

void dio_renderer_run_passes(dio_renderer *renderer, dio_canvas *canvas, const dio_gpu_target *output,
                             bool to_texture) {
    const dio_frame *frame = &renderer->frame;
    bind_scene(renderer);
    end_pass(renderer, DIO_PASS_LIMIT);
    for (uint32_t view = 1; !frame->has_shadows && view < frame->view_count; view++) {
        begin_view(renderer, view, &renderer->cascades[view - 1], NULL);
        draw_range(renderer, frame->opaque[view], DIO_PASS_SHADOW);
    }
    draw_light(renderer, canvas, output);
    draw_post(renderer, canvas, output, to_texture);
    dio_quads_draw(renderer, &renderer->shapes, &renderer->programs.screens[DIO_SCREEN_OVERLAY], output,
                   DIO_PASS_OVERLAY);
    end_pass(renderer, DIO_PASS_OVERLAY);
}
