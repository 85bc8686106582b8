/* The colours of a map, and the texture that shaders look them up in. The legend reads the same tables. */
#include "map/view/painter.h"

#include "asset/texture.h"

#include <stdio.h>

/* The first row of each region, as in shaders/common.glsl. */
enum {
    WIDTH = 256,
    SEA_RAMP = 0,
    HEIGHT_RAMP,
    SLOPE_RAMP,
    INFLUENCE_COLORS,
    ROAD_COLORS,
    PROVINCE_COLORS,
    OVERLAY = PROVINCE_COLORS + (MAP_MOST_PROVINCES + 1) / WIDTH,
    MASK = OVERLAY + (DIO_MAP_MAX_LOCATIONS + 1) / WIDTH,
    MASK_ENTRIES = 32768,
    ROWS = MASK + MASK_ENTRIES / WIDTH
};

typedef struct stop {
    float at;
    uint32_t color;
    const char *label;
} stop;

/* Along the cube root of depth over 4,000 m, and the square roots of height over 6,400 m and of slope. */
static const stop SEA[] = {{0, 0x6FB8B4},     {0.14f, 0x4A9DA8}, {0.27f, 0x2F7A96},
                           {0.42f, 0x276888}, {0.7f, 0x1B4B6E},  {1, MAP_DEEP_SEA}};
static const stop HEIGHTS[] = {{0, 0x3F7D5A, "Sea level"},    {0.177f, 0x7FA866, "200 m"},
                               {0.28f, 0xD3CC86, "500 m"},    {0.395f, 0xCFA262, "1,000 m"},
                               {0.559f, 0x9C6A4C, "2,000 m"}, {0.74f, 0x9A8E92, "3,500 m"},
                               {0.884f, 0xF4F4F6, "5,000 m"}, {1, 0xFFFFFF}};
static const stop SLOPES[] = {
    {0, 0x27465C, "Level"},  {0.1f, 0x35808A, "1%"},    {0.2f, 0x8BBF7A, "4%"}, {0.316f, 0xF0D264, "10%"},
    {0.5f, 0xE37A3C, "25%"}, {0.707f, 0xA82A4A, "50%"}, {1, 0x4A1440}};

/* In the order of the run's weights: grass, woodland, rock, sand, snow, mud, dry grass, blight. */
static const uint32_t MATERIALS[DIO_MAP_MATERIALS] = {0x7C9A4E, 0x3E6238, 0x857B70, 0xDCC08A,
                                                      0xDCE3EC, 0x587560, 0xB3A765, 0x4B3B52};

/* On the land, and in the routes mode. */
static const uint32_t ROADS[2][MAP_ROADS] = {{0xF2DFB0E6, 0xE0CB9CC8, 0xD2BC8CA0, 0xCFE6EE70},
                                             {0xB3261EFF, 0xD9772BFF, 0x6B5540D0, 0xEAF6FAD0}};

static void put_color(uint8_t *texel, uint32_t rgba) {
    for (int i = 0; i < 4; i++) {
        texel[i] = (uint8_t)(rgba >> (24 - 8 * i));
    }
}

static void write_row(map_painter *painter, uint32_t row, uint32_t first, const uint32_t *colors,
                      uint32_t count) {
    uint8_t texels[WIDTH][4];
    for (uint32_t i = 0; i < count; i++) {
        put_color(texels[i], colors ? colors[i] : 0);
    }
    dio_texture_update(painter->assets, painter->table, (dio_rect){first, row, count, 1}, texels[0]);
}

static void write_ramp(map_painter *painter, uint32_t row, const stop *stops) {
    uint32_t colors[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
        float at = (float)i / (WIDTH - 1);
        stops += at > stops[1].at;
        colors[i] = 0xFF;
        for (int shift = 0; shift < 24; shift += 8) {
            float channel =
                dio_lerp((float)(stops[0].color >> shift & 0xFF), (float)(stops[1].color >> shift & 0xFF),
                         (at - stops[0].at) / (stops[1].at - stops[0].at));
            colors[i] |= (uint32_t)lrintf(channel) << (shift + 8);
        }
    }
    write_row(painter, row, 0, colors, WIDTH);
}

bool dio_map_table_create(map_painter *painter) {
    painter->table = dio_texture_create(painter->assets, &(dio_texture_desc){WIDTH, ROWS, .linear = true});
    if (dio_is_null(painter->table)) {
        return false;
    }
    write_ramp(painter, SEA_RAMP, SEA);
    write_ramp(painter, HEIGHT_RAMP, HEIGHTS);
    write_ramp(painter, SLOPE_RAMP, SLOPES);
    write_row(painter, ROAD_COLORS, 0, ROADS[0], MAP_ROADS);
    write_row(painter, ROAD_COLORS, MAP_ROADS, ROADS[1], MAP_ROADS);
    return true;
}

/* A province has its realm in place of alpha. */
void dio_map_table_fill(map_painter *painter, const map_catalog *catalog) {
    write_row(painter, INFLUENCE_COLORS, 1, catalog->influences.colors, catalog->influences.count);
    for (uint32_t i = 1; i < catalog->provinces.count; i++) {
        const map_province *province = &catalog->provinces.items[i];
        write_row(painter, PROVINCE_COLORS + i / WIDTH, i % WIDTH,
                  &(uint32_t){(province->color & ~0xFFu) | province->realm}, 1);
    }
}

void dio_map_table_overlay(map_painter *painter, uint32_t first, const uint32_t *colors, uint32_t count) {
    for (uint32_t done = 0, length; done < count; done += length) {
        uint32_t entry = first + done;
        length = DIO_MIN(count - done, WIDTH - entry % WIDTH);
        write_row(painter, OVERLAY + entry / WIDTH, entry % WIDTH, colors ? colors + done : NULL, length);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *bits = &painter->painted[(first + i) / 8];
        uint32_t shift = (first + i) % 8;
        uint32_t painted = colors && (colors[i] & 0xFF);
        painter->painted_count += painted - (*bits >> shift & 1u);
        *bits = (uint8_t)((*bits & ~(1u << shift)) | painted << shift);
    }
}

/* An entry has a bit for each kind of thing with its number: sixteen for the hovered, then the selected. */
void dio_map_mask_set(map_painter *painter, dio_map_focus focus, dio_map_ref ref) {
    if (ref.number == 0 || ref.number >= MASK_ENTRIES || !dio_array_push(&painter->masked, ref.number)) {
        return;
    }
    const uint8_t *texels = dio_texture_data_of(painter->assets, painter->table)->image.pixels.rgba;
    uint32_t bits =
        dio_read_u32(texels + 4 * (size_t)(MASK * WIDTH + ref.number)) | 1u << (16 * focus + ref.kind);
    dio_texture_update(painter->assets, painter->table,
                       (dio_rect){ref.number % WIDTH, MASK + ref.number / WIDTH, 1, 1},
                       (const uint8_t *)&bits);
}

void dio_map_mask_clear(map_painter *painter) {
    dio_array_each (number, &painter->masked) {
        write_row(painter, MASK + *number / WIDTH, *number % WIDTH, NULL, 1);
    }
    painter->masked.count = 0;
}

void dio_map_fill_palette(map_look *look) {
    for (int i = 0; i < DIO_MAP_MATERIALS * 3; i++) {
        look->palette[i / 12][i % 3][i / 3 % 4] =
            (float)(MATERIALS[i / 3] >> (16 - 8 * (i % 3)) & 0xFF) / UINT8_MAX;
    }
}

/* ---- The legend ---- */

typedef struct legend {
    dio_map_swatch *swatches;
    uint32_t most, count;
} legend;

static void add(legend *key, const char *label, uint32_t color) {
    if (label && key->count < key->most) {
        dio_map_swatch *swatch = &key->swatches[key->count++];
        snprintf(swatch->label, sizeof swatch->label, "%s", label);
        swatch->color = color | 0xFF;
    }
}

static void add_stops(legend *key, const stop *stops, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add(key, stops[i].label, stops[i].color << 8);
    }
}

/* The mean of its provinces', which are shades of it. */
static uint32_t realm_color(const map_catalog *catalog, uint32_t realm) {
    uint32_t color = 0;
    for (int shift = 8; shift < 32; shift += 8) {
        uint32_t sum = 0;
        uint32_t count = 0;
        dio_array_each (province, &catalog->provinces) {
            sum += province->realm == realm ? province->color >> shift & 0xFF : 0;
            count += province->realm == realm;
        }
        color |= sum / DIO_MAX(count, 1u) << shift;
    }
    return color;
}

/* The nearest that fit, in the run's order, so that the list holds still. The root tile has their names. */
static void add_realms(legend *key, const map_stream *stream, dio_map_point center) {
    const map_parcel *root = dio_map_resident(stream, MAP_CARGO_VECTOR, 0);
    const map_vectors *vectors = root ? (const map_vectors *)root->digest.data : NULL;
    const map_name *realms[MAP_MOST_REALMS];
    float distances_km[MAP_MOST_REALMS];
    uint32_t count = 0;
    for (uint32_t i = 0; vectors && i < vectors->name_count && count < MAP_MOST_REALMS; i++) {
        realms[count] = &vectors->names[i];
        distances_km[count] =
            map_distance(vectors->names[i].km, (dio_vec2){(float)center.x, (float)center.y});
        count += vectors->names[i].category == MAP_OF_REALM;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t nearer = 0;
        for (uint32_t other = 0; other < count; other++) {
            nearer += distances_km[other] < distances_km[i];
        }
        if (nearer < key->most) {
            add(key, realms[i]->text, realm_color(&stream->catalog, realms[i]->ref.number));
        }
    }
}

uint32_t dio_map_legend(const map_stream *stream, dio_map_point center, dio_map_mode mode,
                        dio_map_swatch *swatches, uint32_t most) {
    static const stop NORMALS[] = {{0, 0x8080FF, "Level"},
                                   {0, 0x80DADA, "Faces north"},
                                   {0, 0xDA80DA, "Faces east"},
                                   {0, 0x8025DA, "Faces south"},
                                   {0, 0x2580DA, "Faces west"}};
    const map_catalog *catalog = stream ? &stream->catalog : NULL;
    legend key = {swatches, most};
    if (stream && mode == DIO_MAP_POLITICAL) {
        add_realms(&key, stream, center);
    }
    add_stops(&key, HEIGHTS, mode == DIO_MAP_HEIGHT ? DIO_COUNT(HEIGHTS) : 0);
    add_stops(&key, SLOPES, mode == DIO_MAP_SLOPE ? DIO_COUNT(SLOPES) : 0);
    add_stops(&key, NORMALS, mode == DIO_MAP_NORMAL ? DIO_COUNT(NORMALS) : 0);
    for (map_road road = 0; mode == DIO_MAP_ROUTES && road < MAP_ROADS; road++) {
        add(&key, dio_map_road_names[road], ROADS[1][road]);
    }
    for (uint32_t i = 0; catalog && mode == DIO_MAP_GEOGRAPHY && i < DIO_MAP_MATERIALS; i++) {
        add(&key, catalog->materials.names[i], MATERIALS[i] << 8);
    }
    for (uint32_t i = 0; catalog && mode == DIO_MAP_INFLUENCE && i < catalog->influences.count; i++) {
        add(&key, catalog->influences.names[i], catalog->influences.colors[i]);
    }
    return key.count;
}
