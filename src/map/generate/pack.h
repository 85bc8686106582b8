/* Payloads, laid end to end in one file that a static host can serve by range. */
#ifndef DIO_MAP_PACK_H
#define DIO_MAP_PACK_H

#include "base/json_writer.h"
#include "map/format/payload.h"

/* One encoded payload. A zeroed blob is absent. */
typedef struct map_blob {
    uint8_t *bytes; /* until it is packed */
    uint64_t hash;
    uint32_t size;
    uint32_t offset; /* once it is packed */
} map_blob;

/* False when memory is out. A payload without planes leaves the blob absent. */
bool dio_map_blob_encode(map_blob *blob, map_encoder *encoder, const map_payload *payload);

/* Moves blobs into an empty `pack`. Equal ones share a range. */
bool dio_map_pack(map_blob *blobs, uint32_t count, dio_buffer *pack);
void dio_map_blobs_free(map_blob *blobs, uint32_t count);

/* Writes the members "offset" and "byteLength". */
void dio_map_json_range(dio_json_writer *json, const map_blob *blob);

static inline void map_add_plane(map_payload *payload, map_channel channel, uint32_t width, uint32_t height,
                                 int32_t *values) {
    if (width > 0) {
        payload->planes[payload->count++] = (map_plane){channel, width, height, values};
    }
}

#endif
