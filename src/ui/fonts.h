/* Typefaces, and an atlas of the letters drawn so far. Each letter is rasterised at the size that it has on
 * the screen, so text is sharp at any pixel ratio. */
#ifndef DIO_UI_FONTS_H
#define DIO_UI_FONTS_H

#include <diorama/asset.h>

enum {
    DIO_GLYPH_PHASES = 3 /* the places within a pixel where a letter may start */
};

typedef struct dio_fonts dio_fonts;

typedef struct dio_glyph {
    uint32_t face;
    uint32_t index;
    float advance; /* in sizes of the text, as kerning is */
} dio_glyph;

typedef struct dio_glyph_image {
    dio_texture atlas; /* null if there is nothing to draw */
    dio_vec4 region;
    int left, top, width, height; /* in pixels from the pen, which is on the baseline */
} dio_glyph_image;

/* NULL when memory is out. Every call accepts that NULL, and there is then no text. */
dio_fonts *dio_fonts_create(dio_assets *assets);
void dio_fonts_destroy(dio_fonts *fonts);
bool dio_fonts_add(dio_fonts *fonts, dio_data file);

/* Opens the files that have arrived, and frees an atlas that the last frame outgrew. */
void dio_fonts_begin_frame(dio_fonts *fonts);

/* A letter that no face has is the first face's empty box. */
dio_glyph dio_fonts_glyph(dio_fonts *fonts, uint32_t code, bool bold);
float dio_fonts_kerning(dio_fonts *fonts, dio_glyph left, dio_glyph right);
dio_glyph_image dio_fonts_image(dio_fonts *fonts, dio_glyph glyph, float pixels, uint32_t phase);

/* The built-in typeface: its bytes on the desktop, and in a browser a file to wait for. */
dio_bytes dio_typeface(dio_assets *assets, bool bold, dio_data *file);

#endif
