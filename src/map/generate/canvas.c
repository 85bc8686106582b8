#include "map/generate/canvas.h"

#include <stb/stb_truetype.h>

#include <string.h>

/* Inter, which the build takes from the system. */
extern const unsigned char dio_map_typeface[];

enum {
    GLYPH_SIDE = 96,
    HALO_PIXELS = 2
};

static const float HALO_OPACITY = 0.72f;

bool dio_map_canvas_open(map_canvas *canvas, dio_pixels *picture) {
    *canvas = (map_canvas){picture, dio_alloc(picture->width, picture->height)};
    return canvas->layer != NULL;
}

void dio_map_canvas_close(map_canvas *canvas) {
    dio_free(canvas->layer);
}

static map_grid pixel_grid(const map_canvas *canvas) {
    return (map_grid){(int)canvas->picture->width, (int)canvas->picture->height, {1, 1}};
}

void dio_map_canvas_stroke(map_canvas *canvas, dio_vec2 from, dio_vec2 to, float width) {
    map_grid grid = pixel_grid(canvas);
    float reach = dio_maxf(width, 1) / 2 + 0.5f;
    float ink = dio_minf(width, 1) * UINT8_MAX;
    int right = DIO_MIN((int)(dio_maxf(from.x, to.x) + reach), grid.width - 1);
    int bottom = DIO_MIN((int)(dio_maxf(from.y, to.y) + reach), grid.height - 1);
    for (int y = DIO_MAX((int)(dio_minf(from.y, to.y) - reach), 0); y <= bottom; y++) {
        for (int x = DIO_MAX((int)(dio_minf(from.x, to.x) - reach), 0); x <= right; x++) {
            dio_vec2 pixel = map_center(grid, x, y);
            float distance = map_segment_distance(pixel, from, to);
            uint8_t cover = (uint8_t)(dio_clamp(reach - distance, 0, 1) * ink);
            uint8_t *inked = &canvas->layer[y * grid.width + x];
            *inked = DIO_MAX(*inked, cover);
        }
    }
}

static void blend(uint8_t *pixel, uint32_t color, float opacity) {
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] =
            (uint8_t)(dio_lerp(pixel[channel], color >> (16 - 8 * channel) & 0xFF, opacity) + 0.5f);
    }
}

void dio_map_canvas_press(map_canvas *canvas, uint32_t color, float opacity) {
    for (uint32_t i = 0, count = map_cells(pixel_grid(canvas)); i < count; i++) {
        if (canvas->layer[i]) {
            blend(canvas->picture->rgba + 4 * i, color, opacity * canvas->layer[i] / UINT8_MAX);
            canvas->layer[i] = 0;
        }
    }
}

typedef struct typesetter {
    stbtt_fontinfo font;
    float scale;
    const map_text_style *style;
} typesetter;

static typesetter start_setting(const map_text_style *style) {
    typesetter setter = {.style = style};
    stbtt_InitFont(&setter.font, dio_map_typeface, 0);
    setter.scale = stbtt_ScaleForMappingEmToPixels(&setter.font, style->size);
    return setter;
}

static int letter_of(const typesetter *setter, char c) {
    return setter->style->capitals && c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

static float advance_of(const typesetter *setter, char c) {
    int advance;
    stbtt_GetCodepointHMetrics(&setter->font, letter_of(setter, c), &advance, NULL);
    return (float)advance * setter->scale + setter->style->spacing;
}

float dio_map_text_width(const char *text, const map_text_style *style) {
    typesetter setter = start_setting(style);
    float width = -style->spacing;
    for (; *text; text++) {
        width += advance_of(&setter, *text);
    }
    return width;
}

/* The strongest ink within the halo's reach of a place in a glyph. */
static int halo_at(const uint8_t *glyph, int x, int y) {
    int strongest = 0;
    for (int row = DIO_MAX(y - HALO_PIXELS, 0); row <= y + HALO_PIXELS; row++) {
        for (int column = DIO_MAX(x - HALO_PIXELS, 0); column <= x + HALO_PIXELS; column++) {
            int squared = (row - y) * (row - y) + (column - x) * (column - x);
            strongest = DIO_MAX(strongest, glyph[row * GLYPH_SIDE + column] * DIO_MIN(2, 6 - squared) /
                                               (squared > 2 ? 4 : 2));
        }
    }
    return strongest;
}

static void draw_letter(map_canvas *canvas, const typesetter *setter, int letter, dio_vec2 pen, bool halo) {
    const int LARGEST = GLYPH_SIDE - 3 * HALO_PIXELS;
    uint8_t glyph[GLYPH_SIDE * GLYPH_SIDE] = {0};
    float shift = pen.x - floorf(pen.x);
    int box[4];
    stbtt_GetCodepointBitmapBoxSubpixel(&setter->font, letter, setter->scale, setter->scale, shift, 0,
                                        &box[0], &box[1], &box[2], &box[3]);
    int width = DIO_MIN(box[2] - box[0], LARGEST);
    int height = DIO_MIN(box[3] - box[1], LARGEST);
    stbtt_MakeCodepointBitmapSubpixel(&setter->font, glyph + HALO_PIXELS * (GLYPH_SIDE + 1), width, height,
                                      GLYPH_SIDE, setter->scale, setter->scale, shift, 0, letter);
    for (int y = 0; y < height + 2 * HALO_PIXELS; y++) {
        for (int x = 0; x < width + 2 * HALO_PIXELS; x++) {
            uint32_t pixel = map_cell(pixel_grid(canvas), (int)floorf(pen.x) + box[0] + x - HALO_PIXELS,
                                      (int)pen.y + box[1] + y - HALO_PIXELS);
            if (pixel != MAP_NO_CELL) {
                float ink = halo ? HALO_OPACITY * (float)halo_at(glyph, x, y) : glyph[y * GLYPH_SIDE + x];
                blend(canvas->picture->rgba + 4 * pixel, halo ? setter->style->halo : setter->style->color,
                      ink / UINT8_MAX);
            }
        }
    }
}

void dio_map_canvas_text(map_canvas *canvas, const char *text, dio_vec2 center, const map_text_style *style) {
    const float CAPITAL_HEIGHT = 0.73f;
    typesetter setter = start_setting(style);
    for (int halo = 1; halo >= 0; halo--) {
        dio_vec2 pen = {center.x - dio_map_text_width(text, style) / 2,
                        center.y + CAPITAL_HEIGHT * style->size / 2 + 0.5f};
        for (const char *c = text; *c; c++) {
            draw_letter(canvas, &setter, letter_of(&setter, *c), pen, halo);
            pen.x += advance_of(&setter, *c);
        }
    }
}
