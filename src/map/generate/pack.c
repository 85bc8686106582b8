#include "map/generate/pack.h"

#include "base/hash.h"
#include "base/map.h"
#include "map/generate/json_shapes.h"

bool dio_map_blob_encode(map_blob *blob, map_encoder *encoder, const map_payload *payload) {
    if (payload->count == 0) {
        return true;
    }
    dio_bytes bytes = dio_map_encode(encoder, payload);
    if (!bytes.data) {
        return false;
    }
    *blob = (map_blob){dio_copy(bytes.data, bytes.size), dio_hash(bytes.data, bytes.size, 0),
                       (uint32_t)bytes.size};
    return blob->bytes != NULL;
}

bool dio_map_pack(map_blob *blobs, uint32_t count, dio_buffer *pack) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += blobs[i].size;
    }
    dio_map offsets = {0}; /* by hash */
    bool ok = dio_buffer_extend(pack, total) != NULL;
    pack->size = 0;
    for (map_blob *blob = blobs; ok && blob < blobs + count; blob++) {
        if (!blob->bytes) {
            continue;
        }
        bool stored = dio_map_get(&offsets, blob->hash, &blob->offset) &&
                      blob->offset + blob->size <= pack->size &&
                      memcmp(pack->data + blob->offset, blob->bytes, blob->size) == 0;
        if (!stored) {
            blob->offset = (uint32_t)pack->size;
            dio_buffer_append(pack, blob->bytes, blob->size);
            ok = dio_map_put(&offsets, blob->hash, blob->offset);
        }
        dio_map_blobs_free(blob, 1);
    }
    dio_map_free(&offsets);
    return ok;
}

void dio_map_blobs_free(map_blob *blobs, uint32_t count) {
    for (uint32_t i = 0; blobs && i < count; i++) {
        dio_free(blobs[i].bytes);
        blobs[i].bytes = NULL;
    }
}

void dio_map_json_range(dio_json_writer *json, const map_blob *blob) {
    dio_map_json_whole(json, "offset", blob->offset);
    dio_map_json_whole(json, "byteLength", blob->size);
}
