/* Draws anti-aliased lines and text on opaque pictures. Places are in pixels, and colours are 0xRRGGBB. */
#ifndef DIO_MAP_CANVAS_H
#define DIO_MAP_CANVAS_H

#include "base/array.h"
#include "map/format/grid.h"

#include <diorama/platform.h>

/* Ink gathers in a layer, where overlapping strokes do not darken each other, and is then pressed onto the
 * picture in one colour. */
typedef struct map_canvas {
    dio_pixels *picture;
    uint8_t *layer;
} map_canvas;

/* False when memory is out. */
bool dio_map_canvas_open(map_canvas *canvas, dio_pixels *picture);
void dio_map_canvas_close(map_canvas *canvas);

/* A segment with round ends. Below one pixel wide, it fades instead of thinning. */
void dio_map_canvas_stroke(map_canvas *canvas, dio_vec2 from, dio_vec2 to, float width);

/* Also clears the layer. */
void dio_map_canvas_press(map_canvas *canvas, uint32_t color, float opacity);

typedef struct map_text_style {
    float size;
    float spacing; /* added after each letter */
    bool capitals;
    uint32_t color;
    uint32_t halo;
} map_text_style;

/* The text is ASCII. It is drawn straight onto the picture, centred on `center`. */
float dio_map_text_width(const char *text, const map_text_style *style);
void dio_map_canvas_text(map_canvas *canvas, const char *text, dio_vec2 center, const map_text_style *style);

#endif
