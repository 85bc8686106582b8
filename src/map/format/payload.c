#include "map/format/payload.h"

#include <zstd.h>
#include <zstd_errors.h>

enum {
    HEADER_BYTES = 2,
    PLANE_HEADER_BYTES = 12,
    COMPRESSION_LEVEL = 3
};

const map_channel_format dio_map_channels[] = {
    [MAP_CHANNEL_HEIGHT] = {"height", 1, 2, MAP_PREDICT_SLOPE, "metres = value / 4 - 8192"},
    [MAP_CHANNEL_NORMAL] = {"normal", 2, 2, MAP_PREDICT_WEST, "east and south parts = value / 512 - 1"},
    [MAP_CHANNEL_SLOPE] = {"slope", 1, 1, MAP_PREDICT_WEST, "rise over run = value / 200"},
    [MAP_CHANNEL_SEA_DEPTH] = {"seaDepth", 1, 1, MAP_PREDICT_WEST, "metres = value * 16"},
    [MAP_CHANNEL_RIVER_WIDTH] = {"riverWidth", 1, 2, MAP_PREDICT_NOTHING, "metres, of the widest river"},
    [MAP_CHANNEL_BORDER_SDF] = {"borderSdf", 4, 1, MAP_PREDICT_WEST, "as borderSdf, in 16ths of a sample"},
    [MAP_CHANNEL_BIOME] = {"biome", 1, 1, MAP_PREDICT_NOTHING, "the commonest"},
    [MAP_CHANNEL_MATERIALS] = {"materialWeights", 4, 1, MAP_PREDICT_WEST, "the mean"},
    [MAP_CHANNEL_MATERIALS_B] = {"materialWeightsB", 4, 1, MAP_PREDICT_WEST, "the mean"},
    [MAP_CHANNEL_FOREST] = {"forestMask", 1, 1, MAP_PREDICT_WEST, "the mean"},
    [MAP_CHANNEL_WETLAND] = {"wetlandMask", 1, 1, MAP_PREDICT_NOTHING, "the mean"},
    [MAP_CHANNEL_INFLUENCE] = {"influenceMask", 1, 1, MAP_PREDICT_WEST, "the mean; zero if absent"},
    [MAP_CHANNEL_INFLUENCE_TYPE] = {"influenceTypeMask", 1, 1, MAP_PREDICT_NOTHING,
                                    "the commonest; zero if absent"},
    [MAP_CHANNEL_EFFECTIVE_BIOME] = {"effectiveBiome", 1, 1, MAP_PREDICT_NOTHING, "the base plane if absent"},
    [MAP_CHANNEL_EFFECTIVE_MATERIALS] = {"effectiveMaterialWeights", 4, 1, MAP_PREDICT_WEST,
                                         "the base plane if absent"},
    [MAP_CHANNEL_EFFECTIVE_MATERIALS_B] = {"effectiveMaterialWeightsB", 4, 1, MAP_PREDICT_WEST,
                                           "the base plane if absent"},
    [MAP_CHANNEL_EFFECTIVE_FOREST] = {"effectiveForestMask", 1, 1, MAP_PREDICT_WEST,
                                      "the base plane if absent"},
    [MAP_CHANNEL_EFFECTIVE_WETLAND] = {"effectiveWetlandMask", 1, 1, MAP_PREDICT_NOTHING,
                                       "the base plane if absent"},
    [MAP_CHANNEL_DETAIL_NORMAL] = {"closeDetailNormal", 2, 1, MAP_PREDICT_WEST,
                                   "east and south parts of the detail alone = value / 128 - 1"},
    [MAP_CHANNEL_WATER] = {"waterMask", 1, 1, MAP_PREDICT_NOTHING, "the commonest"},
    [MAP_CHANNEL_WATER_ID] = {"waterId", 1, 4, MAP_PREDICT_NOTHING, "the commonest lake or reach"},
    [MAP_CHANNEL_LOCATION_ID] = {"locationId", 1, 4, MAP_PREDICT_NOTHING, "the commonest"},
    [MAP_CHANNEL_PROVINCE_ID] = {"provinceId", 1, 4, MAP_PREDICT_NOTHING, "that of the sample's Location"},
    [MAP_CHANNEL_REALM_ID] = {"realmId", 1, 4, MAP_PREDICT_NOTHING, "that of the sample's Location"},
    [MAP_CHANNEL_LINES] =
        {"lines", 4, 4, MAP_PREDICT_WEST,
         "kind (0 river, then 1 + route class), reach or route id, first zoom band, points"},
    [MAP_CHANNEL_LINE_POINTS] = {"linePoints", 3, 4, MAP_PREDICT_WEST,
                                 "x and y in metres from the tile's corner, width in decimetres"},
    [MAP_CHANNEL_LABELS] =
        {"labels", 6, 4, MAP_PREDICT_WEST,
         "label id, x and y in metres from the tile's corner, priority in thousandths, first "
         "and last zoom band"},
    [MAP_CHANNEL_LABEL_TEXT] = {"labelText", 1, 1, MAP_PREDICT_NOTHING,
                                "each label's text, category and entityId, each ending with a zero"},
    [MAP_CHANNEL_VERTICES] = {"vertices", 7, 4, MAP_PREDICT_WEST,
                              "east, up and south in decimetres from the origin; east and south parts of a "
                              "ribbon's half width in centimetres; entity id; kind"},
    [MAP_CHANNEL_INDICES] = {"indices", 3, 4, MAP_PREDICT_WEST, "a triangle, anticlockwise from its front"},
};

/* One component of a plane. Arithmetic wraps, and only the low `bytes` of a value count. */
typedef struct component {
    uint32_t *values;
    ptrdiff_t stride;
    uint32_t width;
    uint32_t height;
    uint32_t bytes;
    map_predictor predictor;
} component;

/* The slope's prediction, west + north - north-west, is the west one applied to each value's rise from the
 * row above. So one loop serves all three: this is what it subtracts first, or NULL for nothing. */
static const uint32_t *row_above(const component *part, const uint32_t *row, uint32_t y) {
    return part->predictor == MAP_PREDICT_SLOPE && y > 0 ? row - part->stride * part->width : NULL;
}

/* Differences are zigzagged, 0, -1, 1, -2, ..., so that small ones of either sign have zero high bytes. */
MAP_ALWAYS_INLINE void filter_bytes(component part, uint32_t bytes, uint8_t *out) {
    size_t count = (size_t)part.width * part.height;
    uint32_t carried = part.predictor == MAP_PREDICT_NOTHING ? 0 : UINT32_MAX;
    uint32_t west = 0;
    for (uint32_t y = 0; y < part.height; y++) {
        const uint32_t *row = part.values + part.stride * part.width * y;
        const uint32_t *above = row_above(&part, row, y);
        west = part.predictor == MAP_PREDICT_SLOPE ? 0 : west;
        for (ptrdiff_t at = 0; at < part.stride * (ptrdiff_t)part.width; at += part.stride, out++) {
            uint32_t rise = row[at] - (above ? above[at] : 0);
            uint32_t difference = rise - west;
            uint32_t zigzag = difference << 1 ^ -(difference >> (8 * bytes - 1) & 1);
            west = rise & carried;
#pragma GCC unroll 4
            for (uint32_t byte = 0; byte < bytes; byte++) {
                out[byte * count] = (uint8_t)(zigzag >> 8 * byte);
            }
        }
    }
}

MAP_ALWAYS_INLINE void unfilter_bytes(component part, uint32_t bytes, const uint8_t *in) {
    size_t count = (size_t)part.width * part.height;
    uint32_t mask = (uint32_t)((UINT64_C(1) << 8 * bytes) - 1);
    uint32_t carried = part.predictor == MAP_PREDICT_NOTHING ? 0 : UINT32_MAX;
    uint32_t west = 0;
    for (uint32_t y = 0; y < part.height; y++) {
        uint32_t *row = part.values + part.stride * part.width * y;
        const uint32_t *above = row_above(&part, row, y);
        west = part.predictor == MAP_PREDICT_SLOPE ? 0 : west;
        for (ptrdiff_t at = 0; at < part.stride * (ptrdiff_t)part.width; at += part.stride, in++) {
            uint32_t zigzag = 0;
#pragma GCC unroll 4
            for (uint32_t byte = 0; byte < bytes; byte++) {
                zigzag |= (uint32_t)in[byte * count] << 8 * byte;
            }
            west = (west & carried) + (zigzag >> 1 ^ -(zigzag & 1));
            row[at] = (west + (above ? above[at] : 0)) & mask;
        }
    }
}

/* Each size gets a loop of its own. */
static void filter(component part, uint8_t *out) {
    if (part.bytes == 1) {
        filter_bytes(part, 1, out);
    } else if (part.bytes == 2) {
        filter_bytes(part, 2, out);
    } else {
        filter_bytes(part, 4, out);
    }
}

static void unfilter(component part, const uint8_t *in) {
    if (part.bytes == 1) {
        unfilter_bytes(part, 1, in);
    } else if (part.bytes == 2) {
        unfilter_bytes(part, 2, in);
    } else {
        unfilter_bytes(part, 4, in);
    }
}

static component component_of(const map_plane *plane, const map_channel_format *format, uint32_t index) {
    return (component){(uint32_t *)plane->values + index,
                       format->components,
                       plane->width,
                       plane->height,
                       format->bytes,
                       format->predictor};
}

static void append_plane(dio_buffer *out, const map_plane *plane) {
    const map_channel_format *format = &dio_map_channels[plane->channel];
    uint8_t header[PLANE_HEADER_BYTES] = {(uint8_t)plane->channel, format->components, format->bytes,
                                          (uint8_t)format->predictor};
    for (int byte = 0; byte < 4; byte++) {
        header[4 + byte] = (uint8_t)(plane->width >> 8 * byte);
        header[8 + byte] = (uint8_t)(plane->height >> 8 * byte);
    }
    dio_buffer_append(out, header, sizeof header);
    for (uint32_t i = 0; i < format->components; i++) {
        uint8_t *space = dio_buffer_extend(out, (size_t)plane->width * plane->height * format->bytes);
        if (space) {
            filter(component_of(plane, format, i), space);
        }
    }
}

dio_bytes dio_map_encode(map_encoder *encoder, const map_payload *payload) {
    if (!encoder->context) {
        encoder->context = ZSTD_createCCtx();
        if (!encoder->context) {
            return (dio_bytes){0};
        }
        ZSTD_CCtx_setParameter(encoder->context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
        ZSTD_CCtx_setParameter(encoder->context, ZSTD_c_checksumFlag, 1);
    }
    dio_buffer *filtered = &encoder->filtered;
    filtered->size = 0;
    dio_buffer_append(filtered, (uint8_t[HEADER_BYTES]){MAP_PAYLOAD_VERSION, (uint8_t)payload->count},
                      HEADER_BYTES);
    for (uint32_t i = 0; i < payload->count; i++) {
        append_plane(filtered, &payload->planes[i]);
    }
    encoder->compressed.size = 0;
    uint8_t *out = dio_buffer_extend(&encoder->compressed, ZSTD_compressBound(filtered->size));
    if (!out || filtered->failed) {
        return (dio_bytes){0};
    }
    size_t size =
        ZSTD_compress2(encoder->context, out, encoder->compressed.size, filtered->data, filtered->size);
    return ZSTD_isError(size) ? (dio_bytes){0} : (dio_bytes){out, size};
}

void dio_map_encoder_free(map_encoder *encoder) {
    ZSTD_freeCCtx(encoder->context);
    dio_buffer_free(&encoder->filtered);
    dio_buffer_free(&encoder->compressed);
    encoder->context = NULL;
}

/* Reads the plane at the start of `rest`, and moves past it. */
static bool read_plane(dio_bytes *rest, dio_arena *arena, map_payload *payload, dio_error *error) {
    if (rest->size < PLANE_HEADER_BYTES) {
        return dio_fail(error, DIO_ERROR_SYNTAX, "a payload ends before its last plane");
    }
    const uint8_t *header = rest->data;
    map_plane plane = {header[0], dio_read_u32(header + 4), dio_read_u32(header + 8), NULL};
    map_channel_format stored = {NULL, header[1], header[2], header[3], NULL};
    uint64_t samples = (uint64_t)plane.width * plane.height;
    size_t available = rest->size - PLANE_HEADER_BYTES;
    if (samples == 0 || samples > available || samples * stored.components * stored.bytes > available) {
        return dio_fail(error, DIO_ERROR_SYNTAX, "a plane of %u x %u does not fit its payload", plane.width,
                        plane.height);
    }
    size_t size = PLANE_HEADER_BYTES + (size_t)samples * stored.components * stored.bytes;
    *rest = (dio_bytes){rest->data + size, rest->size - size};
    if (plane.channel >= MAP_CHANNELS) {
        return true;
    }
    const map_channel_format *known = &dio_map_channels[plane.channel];
    if (stored.components != known->components || stored.bytes != known->bytes ||
        stored.predictor >= MAP_PREDICTORS || payload->count == MAP_MAX_PLANES) {
        return dio_fail(error, DIO_ERROR_INVALID, "the %s plane has the wrong form", known->name);
    }
    plane.values = dio_arena_alloc_raw(arena, (size_t)samples * stored.components, sizeof *plane.values);
    if (!plane.values) {
        return dio_fail_memory(error);
    }
    for (uint32_t i = 0; i < stored.components; i++) {
        unfilter(component_of(&plane, &stored, i), header + PLANE_HEADER_BYTES + i * samples * stored.bytes);
    }
    payload->planes[payload->count++] = plane;
    return true;
}

bool dio_map_decode(dio_bytes bytes, dio_arena *arena, map_payload *payload, dio_error *error) {
    payload->count = 0;
    unsigned long long size = ZSTD_getFrameContentSize(bytes.data, bytes.size);
    if (size < HEADER_BYTES || size > MAP_MAX_PAYLOAD_BYTES) {
        return dio_fail(error, DIO_ERROR_SYNTAX, "not a Zstandard frame of a known size up to %d MiB",
                        MAP_MAX_PAYLOAD_BYTES >> 20);
    }
    uint8_t *filtered = dio_arena_alloc_raw(arena, (size_t)size, 1);
    size_t result = filtered ? ZSTD_decompress(filtered, (size_t)size, bytes.data, bytes.size) : 0;
    if (!filtered || ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        return dio_fail_memory(error);
    }
    if (ZSTD_isError(result)) {
        return dio_fail(error, DIO_ERROR_SYNTAX, "a damaged payload: %s", ZSTD_getErrorName(result));
    }
    if (filtered[0] != MAP_PAYLOAD_VERSION) {
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "a payload of version %u, not %d", filtered[0],
                        MAP_PAYLOAD_VERSION);
    }
    dio_bytes rest = {filtered + HEADER_BYTES, result - HEADER_BYTES};
    for (uint32_t i = 0; i < filtered[1]; i++) {
        if (!read_plane(&rest, arena, payload, error)) {
            return false;
        }
    }
    return true;
}

const map_plane *dio_map_find_plane(const map_payload *payload, map_channel channel) {
    for (uint32_t i = 0; i < payload->count; i++) {
        if (payload->planes[i].channel == channel) {
            return &payload->planes[i];
        }
    }
    return NULL;
}
