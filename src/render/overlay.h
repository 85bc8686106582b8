/* Flat shapes drawn over the finished picture, in pixels from its top left. shaders/overlay.*.glsl read the
 * same layout. */
#ifndef DIO_RENDER_OVERLAY_H
#define DIO_RENDER_OVERLAY_H

#include "base/array.h"
#include "base/simd.h"

#include <diorama/render.h>

typedef enum dio_overlay_paint {
    DIO_OVERLAY_PLAIN,
    DIO_OVERLAY_COVERAGE, /* the texture's alpha alone, as for a letter */
    DIO_OVERLAY_PICTURE,
} dio_overlay_paint;

/* A rounded rectangle. Colours are sRGB, multiplied by their alpha. */
typedef struct dio_overlay_row {
    dio_f4 box;    /* the middle, then half the size */
    dio_f4 clip;   /* left, top, right, bottom */
    dio_f4 edge;   /* corner radius, border width, blur, clockwise angle */
    dio_f4 region; /* of the texture */
    dio_f4 top;
    dio_f4 bottom;
    dio_f4 border;
    dio_f4 paint; /* lane 0 */
} dio_overlay_row;

typedef struct dio_overlay_shape {
    dio_overlay_row row;
    dio_texture texture;
} dio_overlay_shape;

typedef DIO_ARRAY(dio_overlay_shape) dio_overlay;

/* What to draw over every later colour view that is not into a texture, or NULL. The list is read at each
 * draw. */
void dio_renderer_set_overlay(dio_renderer *renderer, const dio_overlay *overlay);

#endif
