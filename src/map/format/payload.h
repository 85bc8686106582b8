/* The one binary form of every tile and mesh: a few planes of small integers, each turned into differences
 * from a prediction and split into bytes, in one Zstandard frame. docs/map-tiles.md gives the layout. */
#ifndef DIO_MAP_PAYLOAD_H
#define DIO_MAP_PAYLOAD_H

#include "base/arena.h"
#include "base/buffer.h"
#include "map/format/grid.h"

enum {
    MAP_PAYLOAD_VERSION = 1,
    MAP_MAX_PLANES = 24,
    MAP_MAX_PAYLOAD_BYTES = 64 << 20, /* decoded */
    MAP_HEIGHT_STEPS_PER_M = 4,
    MAP_HEIGHT_OFFSET_M = 8192
};

/* Stored in payloads, so only ever appended to. */
typedef enum map_channel {
    MAP_CHANNEL_HEIGHT,
    MAP_CHANNEL_NORMAL,
    MAP_CHANNEL_SLOPE,
    MAP_CHANNEL_SEA_DEPTH,
    MAP_CHANNEL_RIVER_WIDTH,
    MAP_CHANNEL_BORDER_SDF,
    MAP_CHANNEL_BIOME,
    MAP_CHANNEL_MATERIALS,
    MAP_CHANNEL_MATERIALS_B,
    MAP_CHANNEL_FOREST,
    MAP_CHANNEL_WETLAND,
    MAP_CHANNEL_INFLUENCE,
    MAP_CHANNEL_INFLUENCE_TYPE,
    MAP_CHANNEL_EFFECTIVE_BIOME,
    MAP_CHANNEL_EFFECTIVE_MATERIALS,
    MAP_CHANNEL_EFFECTIVE_MATERIALS_B,
    MAP_CHANNEL_EFFECTIVE_FOREST,
    MAP_CHANNEL_EFFECTIVE_WETLAND,
    MAP_CHANNEL_DETAIL_NORMAL,
    MAP_CHANNEL_WATER,
    MAP_CHANNEL_WATER_ID,
    MAP_CHANNEL_LOCATION_ID,
    MAP_CHANNEL_PROVINCE_ID,
    MAP_CHANNEL_REALM_ID,
    MAP_CHANNEL_LINES,
    MAP_CHANNEL_LINE_POINTS,
    MAP_CHANNEL_LABELS,
    MAP_CHANNEL_LABEL_TEXT,
    MAP_CHANNEL_VERTICES,
    MAP_CHANNEL_INDICES,
    MAP_CHANNELS
} map_channel;

typedef enum map_predictor {
    MAP_PREDICT_NOTHING,
    MAP_PREDICT_WEST,  /* the sample before, in reading order */
    MAP_PREDICT_SLOPE, /* west + north - north-west, with zeros outside the plane */
    MAP_PREDICTORS
} map_predictor;

typedef struct map_channel_format {
    const char *name;
    uint8_t components;
    uint8_t bytes; /* of one component: 1, 2 or 4 */
    map_predictor predictor;
    const char *meaning;
} map_channel_format;

extern const map_channel_format dio_map_channels[MAP_CHANNELS];

/* In memory every component is 32 bits, and a sample's components are side by side. */
typedef struct map_plane {
    map_channel channel;
    uint32_t width;
    uint32_t height;
    int32_t *values;
} map_plane;

typedef struct map_payload {
    map_plane planes[MAP_MAX_PLANES];
    uint32_t count;
} map_payload;

/* Keeps its memory from one payload to the next. A zeroed encoder is ready. One thread uses it at a time. */
typedef struct map_encoder {
    struct ZSTD_CCtx_s *context;
    dio_buffer filtered;
    dio_buffer compressed;
} map_encoder;

/* The bytes last until the next call. They have no data when memory is out. */
dio_bytes dio_map_encode(map_encoder *encoder, const map_payload *payload);
void dio_map_encoder_free(map_encoder *encoder);

/* Planes are put in `arena`. Those of channels that this version lacks are left out. */
bool dio_map_decode(dio_bytes bytes, dio_arena *arena, map_payload *payload, dio_error *error);

/* NULL if the payload lacks the channel. */
const map_plane *dio_map_find_plane(const map_payload *payload, map_channel channel);

/* Never rounds to sea level, so that land stays land and sea stays sea. */
static inline int32_t map_quantize_height(float metres) {
    float steps = dio_clamp(fabsf(metres) * MAP_HEIGHT_STEPS_PER_M + 0.5f, 1, INT16_MAX);
    return MAP_HEIGHT_OFFSET_M * MAP_HEIGHT_STEPS_PER_M + (metres > 0 ? (int32_t)steps : -(int32_t)steps);
}

static inline float map_height_metres(int32_t quantized) {
    return (float)quantized / MAP_HEIGHT_STEPS_PER_M - MAP_HEIGHT_OFFSET_M;
}

#endif
