/* The renderer's insides, and the calls that only its owner makes. */
#ifndef DIO_RENDER_RENDERER_H
#define DIO_RENDER_RENDERER_H

#include "render/effects.h"
#include "render/overlay.h"
#include "render/quads.h"

typedef struct dio_renderer_desc {
    dio_assets *assets;
    void (*make_current)(void *context);
    void *context;
    bool offscreen;      /* the context has no screen, so "the screen" is a texture */
    dio_channel channel; /* the one whose shaders to start on at once */
    dio_render_settings settings;
} dio_renderer_desc;

struct dio_renderer {
    dio_renderer_desc desc;
    bool suspended;
    dio_gpu gpu;
    dio_programs programs;
    dio_residents residents;
    dio_mirror *mirrors;
    dio_frame frame;
    dio_pass_stats passes[DIO_PASS_LIMIT];
    double (*clock)(void); /* while passes are timed */
    double pass_started;
    bool multisampling;        /* in the view being drawn */
    const dio_scene *shadowed; /* whose cascades a secondary view has drawn in this frame */

    dio_canvas canvas;
    dio_effect_sheets sheets;
    dio_gpu_texture white;
    dio_gpu_texture shadow;
    dio_gpu_target cascades[DIO_MAX_CASCADES];
    dio_gpu_buffer view_blocks;
    dio_gpu_buffer frame_block;
    dio_gpu_buffer instances;
    dio_indices sent_instances; /* what that buffer holds */
    const dio_overlay *overlay;
    dio_quads sprites;
    dio_quads shapes;
};

/* NULL when memory is out. */
dio_renderer *dio_renderer_create(const dio_renderer_desc *desc);
void dio_renderer_destroy(dio_renderer *renderer);

/* Starts a frame's statistics. */
void dio_renderer_begin_frame(dio_renderer *renderer);

/* Sends assets and a scene to the GPU ahead of the first draw, which reports any failure. */
void dio_renderer_preload(dio_renderer *renderer, dio_scene *scene);

/* The same for one texture or mesh, without looking at all the others. */
void dio_renderer_preload_asset(dio_renderer *renderer, dio_asset *asset);

/* Spares a small linear texture, just created, the making of mips that no sampler will read. It is only a
 * hint. */
void dio_renderer_forgo_mips(dio_renderer *renderer, dio_texture texture);

/* When the GL context is lost, and when it is back. In between, draws do nothing. */
void dio_renderer_suspend(dio_renderer *renderer);
void dio_renderer_resume(dio_renderer *renderer);

/* Waits for the GPU. */
void dio_renderer_finish(dio_renderer *renderer);

/* Uses `text` in place of one of the engine's shader files, from the next draw on. If it does not compile,
 * that draw fails and the old programs stay. False when memory is out. */
bool dio_renderer_replace_shader(dio_renderer *renderer, const char *name, const char *text);

void dio_renderer_count_draw(dio_renderer *renderer, dio_pass pass, uint32_t instances, uint32_t triangles);

/* passes.c: covers the bound target with a program. */
void dio_renderer_draw_screen(dio_renderer *renderer, dio_gpu_program *program, dio_i4 draw,
                              dio_gpu_state state, dio_pass pass);

/* passes.c: draws the prepared frame on `canvas`, and from there to `output`. */
void dio_renderer_run_passes(dio_renderer *renderer, dio_canvas *canvas, const dio_gpu_target *output,
                             bool to_texture);

#endif
