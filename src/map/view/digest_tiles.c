/* Tile payloads become texels, names and segments. */
#include "map/view/digest.h"

#include "base/text.h"

/* Where one byte of a texel comes from. */
typedef struct lane {
    uint8_t channel; /* plus one, so that zero is none; likewise the next */
    uint8_t fallback;
    uint8_t component;
    uint8_t shift;
    bool optional; /* zero if absent */
} lane;

/* clang-format off */
#define OF(name) (MAP_CHANNEL_##name + 1)
#define BYTE(name, component) {OF(name), 0, component}
#define SHORT(name, component) {OF(name), 0, component}, {OF(name), 0, component, 8}
#define FOUR(name) BYTE(name, 0), BYTE(name, 1), BYTE(name, 2), BYTE(name, 3)
#define EFFECTIVE(name, component) {OF(EFFECTIVE_##name), OF(name), component}
#define FOUR_EFFECTIVE(name) EFFECTIVE(name, 0), EFFECTIVE(name, 1), EFFECTIVE(name, 2), EFFECTIVE(name, 3)
#define OPTIONAL(name) {OF(name), .optional = true}

static const struct layout {
    uint32_t planes;
    lane lanes[MAP_RASTER_PLANES][4];
} LAYOUTS[] = {
    [MAP_CARGO_HEIGHTS] = {1, {{SHORT(HEIGHT, 0)}}},
    [MAP_CARGO_DETAIL] = {1, {{BYTE(DETAIL_NORMAL, 0), BYTE(DETAIL_NORMAL, 1)}}},
    [MAP_CARGO_RASTER] = {MAP_RASTER_PLANES, {
        {SHORT(NORMAL, 0), SHORT(NORMAL, 1)},
        {FOUR(BORDER_SDF)},
        {FOUR_EFFECTIVE(MATERIALS)},
        {FOUR_EFFECTIVE(MATERIALS_B)},
        {BYTE(SLOPE, 0), OPTIONAL(INFLUENCE), BYTE(SEA_DEPTH, 0), OPTIONAL(INFLUENCE_TYPE)},
        {FOUR(MATERIALS)},
        {FOUR(MATERIALS_B)},
        {BYTE(BIOME, 0), BYTE(FOREST, 0), BYTE(WETLAND, 0)},
        {EFFECTIVE(BIOME, 0), EFFECTIVE(FOREST, 0), EFFECTIVE(WETLAND, 0)}}},
    [MAP_CARGO_SEMANTIC] = {MAP_SEMANTIC_PLANES, {
        {SHORT(LOCATION_ID, 0), SHORT(PROVINCE_ID, 0)},
        {SHORT(REALM_ID, 0), BYTE(WATER, 0)},
        {SHORT(WATER_ID, 0), {OF(WATER_ID), 0, 0, 16}, {OF(WATER_ID), 0, 0, 24}}}},
};
/* clang-format on */

static bool fill_lane(const map_order *order, const map_payload *payload, lane from, uint8_t *texels,
                      dio_error *error) {
    const map_plane *plane = dio_map_find_plane(payload, from.channel - 1);
    plane = plane || !from.fallback ? plane : dio_map_find_plane(payload, from.fallback - 1);
    const map_channel_format *format = &dio_map_channels[(from.fallback ? from.fallback : from.channel) - 1];
    if (!plane) {
        return from.optional || dio_fail(error, DIO_ERROR_INVALID, "the tile has no %s plane", format->name);
    }
    if (plane->width != order->width || plane->height != order->height) {
        return dio_fail(error, DIO_ERROR_INVALID, "the %s plane is %u x %u, not %u x %u", format->name,
                        plane->width, plane->height, order->width, order->height);
    }
    const int32_t *value = plane->values + from.component;
    for (size_t i = 0; i < (size_t)plane->width * plane->height; i++, value += format->components) {
        texels[4 * i] = (uint8_t)((uint32_t)*value >> from.shift);
    }
    return true;
}

bool dio_map_digest_image(const map_order *order, const map_payload *payload, dio_buffer *out,
                          dio_error *error) {
    const struct layout *layout = &LAYOUTS[order->cargo];
    size_t plane_bytes = (size_t)order->width * order->height * 4;
    map_image *image = (map_image *)dio_buffer_extend(out, sizeof *image + layout->planes * plane_bytes);
    if (!image) {
        return true;
    }
    *image = (map_image){order->width, order->height};
    memset(image->texels, 0, layout->planes * plane_bytes);
    for (uint32_t i = 0; i < layout->planes * 4; i++) {
        lane from = layout->lanes[i / 4][i % 4];
        if (from.channel &&
            !fill_lane(order, payload, from, image->texels + i / 4 * plane_bytes + i % 4, error)) {
            return false;
        }
    }
    return true;
}

/* ---- Vectors ---- */

typedef struct records {
    const int32_t *values;
    size_t count;
} records;

static records records_of(const map_payload *payload, map_channel channel) {
    const map_plane *plane = dio_map_find_plane(payload, channel);
    return plane ? (records){plane->values, (size_t)plane->width * plane->height} : (records){0};
}

static dio_vec2 place_of(const map_order *order, const int32_t *metres) {
    return (dio_vec2){order->origin_km.x + (float)metres[0] / MAP_METRES_PER_KM,
                      order->origin_km.y + (float)metres[1] / MAP_METRES_PER_KM};
}

static uint8_t band_of(int32_t value) {
    return (uint8_t)map_clamp(value, 0, MAP_BANDS - 1);
}

/* Takes letters up to a zero. False if there is none. */
static bool take_word(records *text, char *word, size_t size) {
    for (size_t length = 0; text->count > 0; length += length + 1 < size) {
        word[length] = (char)*text->values++;
        text->count--;
        if (!word[length]) {
            return true;
        }
    }
    return false;
}

static bool add_names(const map_order *order, const map_payload *payload, dio_buffer *out, uint32_t *count) {
    records labels = records_of(payload, MAP_CHANNEL_LABELS);
    records text = records_of(payload, MAP_CHANNEL_LABEL_TEXT);
    for (size_t i = 0; i < labels.count; i++) {
        const int32_t *label = labels.values + i * dio_map_channels[MAP_CHANNEL_LABELS].components;
        char words[3][2 * DIO_MAP_NAME_BYTES];
        for (int word = 0; word < 3; word++) {
            if (!take_word(&text, words[word], sizeof words[word])) {
                return false;
            }
        }
        map_name name = {.km = place_of(order, label + 1),
                         .priority = (float)label[3] / 1000,
                         .bands = {band_of(label[4]), band_of(label[5])}};
        if (dio_map_fill_name(&name, words[0], words[1], words[2])) {
            dio_buffer_append(out, &name, sizeof name);
            ++*count;
        }
    }
    return true;
}

static bool add_segments(const map_order *order, const map_payload *payload, dio_buffer *out,
                         uint32_t *count) {
    records lines = records_of(payload, MAP_CHANNEL_LINES);
    records points = records_of(payload, MAP_CHANNEL_LINE_POINTS);
    for (size_t i = 0, first = 0; i < lines.count; i++) {
        const int32_t *line = lines.values + i * dio_map_channels[MAP_CHANNEL_LINES].components;
        size_t length = (uint32_t)line[3];
        if (!points.values || length > points.count - first) {
            return false;
        }
        for (size_t to = first + 1; (uint32_t)line[0] <= MAP_ROADS && to < first + length; to++, ++*count) {
            const int32_t *point = points.values + 3 * to;
            map_segment segment = {place_of(order, point - 3), place_of(order, point), (float)point[2] / 10,
                                   (uint32_t)line[1],          (uint8_t)line[0],       band_of(line[2])};
            dio_buffer_append(out, &segment, sizeof segment);
        }
        first += length;
    }
    return true;
}

bool dio_map_digest_vectors(const map_order *order, const map_payload *payload, dio_buffer *out,
                            dio_error *error) {
    map_vectors counts = {0};
    dio_buffer_append(out, &counts, sizeof counts);
    if (!add_names(order, payload, out, &counts.name_count) ||
        !add_segments(order, payload, out, &counts.segment_count)) {
        return dio_fail(error, DIO_ERROR_INVALID,
                        "the tile lacks the text of a label or the points of a line");
    }
    if (!out->failed) {
        memcpy(out->data, &counts, sizeof counts);
    }
    return true;
}
