/* Quads that need no vertices: each is a row of a table, and the vertex shader finds its corner by number.
 * Sprites in the world and the shapes of the interface are both drawn this way. */
#ifndef DIO_RENDER_QUADS_H
#define DIO_RENDER_QUADS_H

#include "render/frame.h"

typedef struct dio_quad_run {
    dio_texture texture; /* null while none of its quads needs one */
    uint32_t first;
    uint32_t count;
} dio_quad_run;

typedef struct dio_quads {
    DIO_ARRAY(dio_f4) texels;
    DIO_ARRAY(dio_quad_run) runs;
    dio_gpu_texture table;
} dio_quads;

void dio_quads_clear(dio_quads *quads);

/* Appends a row of `width` texels. False when memory is out. */
bool dio_quads_add(dio_quads *quads, const void *row, uint32_t width, dio_texture texture);
void dio_quads_draw(dio_renderer *renderer, dio_quads *quads, dio_gpu_program *program,
                    const dio_gpu_target *target, dio_pass pass);
void dio_quads_free(dio_gpu *gpu, dio_quads *quads);

/* ---- sprites.c ---- */

/* Grows the frame's bounds, so that fitted clipping planes leave room for the scene's sprites. */
void dio_frame_bound_sprites(dio_frame *frame);

/* Culls them and sorts them from far to near. False when memory is out. */
bool dio_frame_list_sprites(dio_frame *frame, dio_quads *quads);

#endif
