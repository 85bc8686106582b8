/* Boxes against a frustum: a whole batch, then its chunks, then four members at a time. */
#include "render/batch.h"

#include "base/memory.h"

#define ROUNDING 1e-6f /* the error of a float distance, as a share of the distances that went into it */

/* Where a box is: outside, or else across the planes whose bits are set. */
enum {
    INSIDE = 0,
    OUTSIDE = 1 << DIO_FRUSTUM_PLANES
};

void dio_frustum_set_plane(dio_frustum *frustum, int index, dio_f4 plane) {
    for (int part = 0; part < 4; part++) {
        frustum->fours[index / 4][part][index % 4] = plane[part];
    }
}

dio_frustum dio_frustum_from(dio_dvec3 eye, const dio_f4 planes[DIO_FRUSTUM_PLANES]) {
    dio_frustum frustum = {eye};
    for (int i = 0; i < DIO_FRUSTUM_PLANES; i++) {
        dio_frustum_set_plane(&frustum, i, planes[i]);
    }
    return frustum;
}

static inline dio_i4 place_by_four(const dio_f4 planes[4], dio_i4 bits, dio_vec3 center, dio_vec3 extent,
                                   float margin) {
    dio_f4 distance =
        planes[0] * center.x + planes[1] * center.y + planes[2] * center.z + (planes[3] + margin);
    dio_f4 radius = dio_f4_abs(planes[0]) * extent.x + dio_f4_abs(planes[1]) * extent.y +
                    dio_f4_abs(planes[2]) * extent.z;
    return ((distance < radius) & bits) | ((distance < -radius) & OUTSIDE);
}

static inline int place(const dio_frustum *frustum, const dio_bounds *bounds, float margin) {
    dio_vec3 center = dio_dvec3_delta(dio_bounds_center(*bounds), frustum->eye);
    dio_vec3 extent = dio_bounds_extent(*bounds);
    margin += ROUNDING * (fabsf(center.x) + fabsf(center.y) + fabsf(center.z));
    dio_i4 lanes = place_by_four(frustum->fours[0], (dio_i4){1, 2, 4, 8}, center, extent, margin) |
                   place_by_four(frustum->fours[1], (dio_i4){16, 32}, center, extent, margin);
    return DIO_MIN(lanes[0] | lanes[1] | lanes[2] | lanes[3], OUTSIDE);
}

bool dio_frustum_meets(const dio_frustum *frustum, dio_bounds bounds, float margin) {
    return place(frustum, &bounds, margin) != OUTSIDE;
}

/* Tests a chunk's members against the planes that it lies across, which are seldom more than two. */
static uint32_t cull_chunk(const dio_batch *batch, uint32_t first, const dio_frustum *frustum, int across,
                           float margin, uint32_t *visible) {
    const dio_chunk *chunk = &batch->chunks.items[first / DIO_CHUNK_MEMBERS];
    dio_vec3 center = dio_dvec3_delta(chunk->anchor, frustum->eye);
    margin += ROUNDING * (dio_vec3_length(center) + 2 * dio_vec3_length(dio_bounds_extent(chunk->bounds)));
    const dio_box_quad *quads = &batch->quads.items[first / 4];
    uint32_t count = DIO_MIN(DIO_CHUNK_MEMBERS, batch->members.count - first);
    union {
        dio_i4 quads[DIO_CHUNK_MEMBERS / 4];
        int32_t members[DIO_CHUNK_MEMBERS];
    } outside = {0};
    for (; across; across &= across - 1) {
        int i = __builtin_ctz((unsigned)across);
        const dio_f4 *four = frustum->fours[i / 4];
        dio_vec3 normal = {four[0][i % 4], four[1][i % 4], four[2][i % 4]};
        dio_vec3 size = dio_vec3_abs(normal);
        float offset = dio_vec3_dot(normal, center) + four[3][i % 4] + margin;
        for (uint32_t q = 0; q < (count + 3) / 4; q++) {
            const dio_box_quad *quad = &quads[q];
            dio_f4 distance =
                quad->center[0] * normal.x + quad->center[1] * normal.y + quad->center[2] * normal.z;
            dio_f4 radius = quad->extent[0] * size.x + quad->extent[1] * size.y + quad->extent[2] * size.z;
            outside.quads[q] |= distance + radius < -offset;
        }
    }
    const uint32_t *slots = batch->members.items + first;
    uint32_t *next = visible;
    for (uint32_t i = 0; i < count; i++) {
        *next = slots[i];
        next += 1 + outside.members[i];
    }
    return (uint32_t)(next - visible);
}

uint32_t dio_batch_cull(const dio_batch *batch, const dio_frustum *frustum, float margin, uint32_t *visible) {
    int whole = place(frustum, &batch->bounds, margin);
    uint32_t total = batch->members.count;
    if (whole == OUTSIDE) {
        return 0;
    }
    if (whole == INSIDE || total == 1) {
        memcpy(visible, batch->members.items, total * sizeof *visible);
        return total;
    }
    uint32_t kept = 0;
    for (uint32_t first = 0; first < total; first += DIO_CHUNK_MEMBERS) {
        const dio_chunk *chunk = &batch->chunks.items[first / DIO_CHUNK_MEMBERS];
        int across = total <= DIO_CHUNK_MEMBERS ? whole : place(frustum, &chunk->bounds, margin);
        if (across == INSIDE) {
            uint32_t count = DIO_MIN(DIO_CHUNK_MEMBERS, total - first);
            memcpy(visible + kept, batch->members.items + first, count * sizeof *visible);
            kept += count;
        } else if (across != OUTSIDE) {
            kept += cull_chunk(batch, first, frustum, across, margin, visible + kept);
        }
    }
    return kept;
}
