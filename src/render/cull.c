/* Boxes against a frustum: a whole batch, then its chunks, then four members at a time. */
#include "render/batch.h"

#include "base/memory.h"

#define ROUNDING 1e-6f /* the error of a float distance, as a share of the distances that went into it */

dio_overlap dio_frustum_overlap(const dio_frustum *frustum, dio_bounds bounds, float margin) {
    dio_vec3 center = dio_dvec3_delta(dio_bounds_center(bounds), frustum->eye);
    dio_vec3 extent = dio_bounds_extent(bounds);
    margin += ROUNDING * dio_vec3_length(center);
    dio_overlap overlap = DIO_INSIDE;
    for (int i = 0; i < 6; i++) {
        dio_vec3 normal = dio_f4_to_vec3(frustum->planes[i]);
        float distance = dio_vec3_dot(normal, center) + frustum->planes[i][3] + margin;
        float radius = dio_vec3_dot(dio_vec3_abs(normal), extent);
        if (distance < -radius) {
            return DIO_OUTSIDE;
        }
        overlap = distance < radius ? DIO_CROSSING : overlap;
    }
    return overlap;
}

static uint32_t cull_chunk(const dio_batch *batch, uint32_t first, uint32_t count, const dio_frustum *frustum,
                           float margin, uint32_t *visible) {
    const dio_chunk *chunk = &batch->chunks.items[first / DIO_CHUNK_MEMBERS];
    dio_vec3 center = dio_dvec3_delta(chunk->anchor, frustum->eye);
    margin += ROUNDING * (dio_vec3_length(center) + 2 * dio_vec3_length(dio_bounds_extent(chunk->bounds)));
    const dio_box_quad *quads = &batch->quads.items[first / 4];
    uint32_t quad_count = (count + 3) / 4;
    dio_i4 outside[DIO_CHUNK_MEMBERS / 4] = {0};
    for (int i = 0; i < 6; i++) {
        dio_f4 plane = frustum->planes[i];
        dio_f4 size = dio_f4_abs(plane);
        float offset = dio_f4_dot(plane, dio_f4_from_vec3(center, 1))[0] + margin;
        for (uint32_t q = 0; q < quad_count; q++) {
            const dio_box_quad *quad = &quads[q];
            dio_f4 distance =
                quad->center[0] * plane[0] + quad->center[1] * plane[1] + quad->center[2] * plane[2];
            dio_f4 radius = quad->extent[0] * size[0] + quad->extent[1] * size[1] + quad->extent[2] * size[2];
            outside[q] |= distance + radius < -offset;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        visible[kept] = batch->members.items[first + i];
        kept += outside[i / 4][i % 4] == 0;
    }
    return kept;
}

uint32_t dio_batch_cull(const dio_batch *batch, const dio_frustum *frustum, float margin, uint32_t *visible) {
    dio_overlap whole = dio_frustum_overlap(frustum, batch->bounds, margin);
    uint32_t kept = 0;
    for (uint32_t first = 0; whole != DIO_OUTSIDE && first < batch->members.count;
         first += DIO_CHUNK_MEMBERS) {
        uint32_t count = DIO_MIN(DIO_CHUNK_MEMBERS, batch->members.count - first);
        dio_bounds bounds = batch->chunks.items[first / DIO_CHUNK_MEMBERS].bounds;
        dio_overlap overlap = whole == DIO_INSIDE ? whole : dio_frustum_overlap(frustum, bounds, margin);
        if (overlap == DIO_INSIDE) {
            memcpy(visible + kept, batch->members.items + first, count * sizeof *visible);
            kept += count;
        } else if (overlap == DIO_CROSSING) {
            kept += cull_chunk(batch, first, count, frustum, margin, visible + kept);
        }
    }
    return kept;
}
