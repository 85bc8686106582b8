#include "ui/fonts.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"

#include <stb/stb_truetype.h>

#include <string.h>

#define LARGEST_PIXELS 400.0f
#define SIZE_STEPS 4 /* in a pixel */

enum {
    BUILT_IN_FACES = 2, /* regular, then bold */
    MOST_FACES = BUILT_IN_FACES + 4,
    SMALLEST_FONT_BYTES = 64,
    FIRST_ATLAS_SIDE = 512,
    LAST_ATLAS_SIDE = 2048,
    REMEMBERED_GLYPHS = 512,
    KERNING_BITS = 11,
};

typedef struct face {
    dio_data file;
    stbtt_fontinfo info;
    float sizes_per_unit; /* zero until it is open */
} face;

/* Searching a face's tables costs more than all else in drawing a letter, and an interface asks the same
 * every frame. So each answer is remembered until another takes its place. A key is never zero. */
typedef struct answers {
    struct known_glyph {
        uint32_t key;
        dio_glyph glyph;
    } glyphs[REMEMBERED_GLYPHS];
    struct known_kerning {
        uint64_t key;
        float kerning;
    } kernings[1 << KERNING_BITS];
} answers;

struct dio_fonts {
    dio_assets *assets;
    face faces[MOST_FACES];
    uint32_t face_count;
    dio_map drawn; /* to an index in `images` */
    DIO_ARRAY(dio_glyph_image) images;
    dio_texture atlas;
    DIO_ARRAY(dio_texture) outgrown; /* this frame's shapes may still use them */
    uint32_t side;
    uint32_t shelf_x, shelf_y, shelf_height;
    answers known;
};

static bool open_face(face *f, dio_bytes bytes) {
    int start = bytes.size >= SMALLEST_FONT_BYTES ? stbtt_GetFontOffsetForIndex(bytes.data, 0) : -1;
    bool ok = start >= 0 && stbtt_InitFont(&f->info, bytes.data, start);
    f->sizes_per_unit = ok ? stbtt_ScaleForMappingEmToPixels(&f->info, 1) : 0;
    return ok;
}

dio_fonts *dio_fonts_create(dio_assets *assets) {
    dio_fonts *fonts = dio_new(dio_fonts);
    if (!fonts) {
        return NULL;
    }
    fonts->assets = assets;
    fonts->face_count = BUILT_IN_FACES;
    for (int bold = 0; bold < BUILT_IN_FACES; bold++) {
        open_face(&fonts->faces[bold], dio_typeface(assets, bold, &fonts->faces[bold].file));
    }
    return fonts;
}

static void release_outgrown(dio_fonts *fonts) {
    dio_array_each (atlas, &fonts->outgrown) {
        dio_release(fonts->assets, *atlas);
    }
    fonts->outgrown.count = 0;
}

void dio_fonts_destroy(dio_fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (uint32_t i = 0; i < fonts->face_count; i++) {
        dio_release(fonts->assets, fonts->faces[i].file);
    }
    release_outgrown(fonts);
    dio_release(fonts->assets, fonts->atlas);
    dio_map_free(&fonts->drawn);
    dio_array_free(&fonts->images);
    dio_array_free(&fonts->outgrown);
    dio_free(fonts);
}

bool dio_fonts_add(dio_fonts *fonts, dio_data file) {
    if (!fonts || fonts->face_count == MOST_FACES || dio_data_state(fonts->assets, file) == DIO_LOAD_NONE) {
        return false;
    }
    dio_retain(fonts->assets, file);
    fonts->faces[fonts->face_count++].file = file;
    return true;
}

/* Opens its file once that has arrived, and again if it moves, as a registry's does when it changes. Returns
 * whether the face is now another. */
static bool follow_file(dio_assets *assets, face *f) {
    dio_bytes bytes = dio_data_bytes(assets, f->file);
    if (dio_is_null(f->file) || bytes.data == f->info.data) {
        return false;
    }
    if (dio_data_state(assets, f->file) != DIO_LOAD_READY) {
        bool was_open = f->sizes_per_unit > 0;
        *f = (face){f->file};
        return was_open;
    }
    if (!open_face(f, bytes)) {
        dio_log(DIO_ERROR, "an added font is not a TrueType or OpenType file");
        dio_release(assets, f->file);
        *f = (face){0};
    }
    return true;
}

void dio_fonts_begin_frame(dio_fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (uint32_t i = 0; i < fonts->face_count; i++) {
        if (follow_file(fonts->assets, &fonts->faces[i])) {
            memset(&fonts->known, 0, sizeof fonts->known);
            dio_map_free(&fonts->drawn);
        }
    }
    release_outgrown(fonts);
}

static dio_glyph find_glyph(const dio_fonts *fonts, uint32_t code, bool bold) {
    if (fonts->faces[bold].sizes_per_unit == 0) {
        return (dio_glyph){MOST_FACES};
    }
    dio_glyph glyph = {bold, (uint32_t)stbtt_FindGlyphIndex(&fonts->faces[bold].info, (int)code)};
    for (uint32_t i = BUILT_IN_FACES; glyph.index == 0 && i < fonts->face_count; i++) {
        int index =
            fonts->faces[i].sizes_per_unit > 0 ? stbtt_FindGlyphIndex(&fonts->faces[i].info, (int)code) : 0;
        glyph = index ? (dio_glyph){i, (uint32_t)index} : glyph;
    }
    int advance;
    stbtt_GetGlyphHMetrics(&fonts->faces[glyph.face].info, (int)glyph.index, &advance, NULL);
    glyph.advance = (float)advance * fonts->faces[glyph.face].sizes_per_unit;
    return glyph;
}

dio_glyph dio_fonts_glyph(dio_fonts *fonts, uint32_t code, bool bold) {
    if (!fonts) {
        return (dio_glyph){MOST_FACES};
    }
    uint32_t key = (code + 1) * 2 + bold;
    struct known_glyph *known = &fonts->known.glyphs[key % REMEMBERED_GLYPHS];
    if (known->key != key) {
        *known = (struct known_glyph){key, find_glyph(fonts, code, bold)};
    }
    return known->glyph;
}

float dio_fonts_kerning(dio_fonts *fonts, dio_glyph left, dio_glyph right) {
    if (left.face != right.face || left.index == 0 || right.index == 0) {
        return 0;
    }
    uint64_t key = (uint64_t)left.face << 32 | left.index << 16 | right.index;
    struct known_kerning *known = &fonts->known.kernings[dio_hash_mix(key) >> (64 - KERNING_BITS)];
    if (known->key != key) {
        const face *f = &fonts->faces[left.face];
        int units = stbtt_GetGlyphKernAdvance(&f->info, (int)left.index, (int)right.index);
        *known = (struct known_kerning){key, (float)units * f->sizes_per_unit};
    }
    return known->kerning;
}

/* A full atlas is not repacked: a larger, empty one fills with the letters that are still in use. */
static bool start_atlas(dio_fonts *fonts) {
    uint32_t side = fonts->side ? DIO_MIN(fonts->side * 2, LAST_ATLAS_SIDE) : FIRST_ATLAS_SIDE;
    dio_texture atlas = dio_texture_create(fonts->assets, &(dio_texture_desc){side, side, .linear = true});
    if (dio_is_null(atlas) || !dio_array_push(&fonts->outgrown, fonts->atlas)) {
        dio_release(fonts->assets, atlas);
        return false;
    }
    fonts->atlas = atlas;
    fonts->side = side;
    fonts->shelf_x = fonts->shelf_y = fonts->shelf_height = fonts->images.count = 0;
    dio_map_free(&fonts->drawn);
    return true;
}

static bool find_room(dio_fonts *fonts, dio_rect *rect) {
    if (fonts->shelf_x + rect->width > fonts->side) {
        fonts->shelf_y += fonts->shelf_height + 1;
        fonts->shelf_x = fonts->shelf_height = 0;
    }
    if (fonts->shelf_y + rect->height > fonts->side && !start_atlas(fonts)) {
        return false;
    }
    rect->x = fonts->shelf_x;
    rect->y = fonts->shelf_y;
    fonts->shelf_x += rect->width + 1;
    fonts->shelf_height = DIO_MAX(fonts->shelf_height, rect->height);
    return rect->x + rect->width <= fonts->side && rect->y + rect->height <= fonts->side;
}

static dio_glyph_image rasterise(dio_fonts *fonts, dio_glyph glyph, float pixels, float shift) {
    const face *f = &fonts->faces[glyph.face];
    float scale = pixels * f->sizes_per_unit;
    dio_glyph_image image = {0};
    int right;
    int bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&f->info, (int)glyph.index, scale, scale, shift, 0, &image.left,
                                    &image.top, &right, &bottom);
    image.width = right - image.left;
    image.height = bottom - image.top;
    dio_rect rect = {.width = (uint32_t)image.width, .height = (uint32_t)image.height};
    size_t count = (size_t)rect.width * rect.height;
    uint8_t *rgba = count > 0 && find_room(fonts, &rect) ? dio_alloc(count, 4) : NULL;
    if (rgba) {
        stbtt_MakeGlyphBitmapSubpixel(&f->info, rgba, image.width, image.height, image.width, scale, scale,
                                      shift, 0, (int)glyph.index);
        for (size_t i = count; i-- > 0;) {
            memset(rgba + i * 4, rgba[i], 4);
        }
        dio_texture_update(fonts->assets, fonts->atlas, rect, rgba);
        dio_free(rgba);
        float texel = 1 / (float)fonts->side;
        image.atlas = fonts->atlas;
        image.region =
            (dio_vec4){(float)rect.x * texel, (float)rect.y * texel, (float)(rect.x + rect.width) * texel,
                       (float)(rect.y + rect.height) * texel};
    }
    return image;
}

dio_glyph_image dio_fonts_image(dio_fonts *fonts, dio_glyph glyph, float pixels, uint32_t phase) {
    if (glyph.face == MOST_FACES) {
        return (dio_glyph_image){0};
    }
    uint64_t steps = (uint64_t)lrintf(dio_clamp(pixels, 1, LARGEST_PIXELS) * SIZE_STEPS);
    uint64_t key = steps << 32 | (uint64_t)glyph.index << 8 | glyph.face << 4 | phase;
    uint32_t index;
    if (dio_map_get(&fonts->drawn, key, &index)) {
        return fonts->images.items[index];
    }
    dio_glyph_image image =
        rasterise(fonts, glyph, (float)steps / SIZE_STEPS, (float)phase / DIO_GLYPH_PHASES);
    if (dio_array_push(&fonts->images, image)) {
        dio_map_put(&fonts->drawn, key, fonts->images.count - 1);
    }
    return image;
}
