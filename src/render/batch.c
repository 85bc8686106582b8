#include "render/batch.h"

#include "base/memory.h"

bool dio_batch_add(dio_batch *batch, dio_member *members, uint32_t slot) {
    uint32_t position = batch->members.count;
    if (!dio_array_extend(&batch->quads, position / 4 + 1) ||
        !dio_array_extend(&batch->chunks, position / DIO_CHUNK_MEMBERS + 1) ||
        !dio_array_push(&batch->members, slot)) {
        return false;
    }
    members[slot].batch = batch;
    members[slot].position = position;
    dio_batch_touch(&members[slot]);
    return true;
}

void dio_batch_remove(dio_member *members, uint32_t slot) {
    dio_member *member = &members[slot];
    dio_batch *batch = member->batch;
    uint32_t last = batch->members.items[--batch->members.count];
    dio_batch_touch(member);
    dio_batch_touch(&members[last]);
    batch->members.items[member->position] = last;
    members[last].position = member->position;
    member->batch = NULL;
}

static inline dio_box write_lane(dio_box_quad *quads, uint32_t position, const dio_member *member,
                                 dio_dvec3 anchor) {
    dio_box box = {dio_f4_from_vec3(dio_dvec3_delta(member->center, anchor), 0),
                   dio_f4_from_vec3(member->extent, 0)};
    for (int axis = 0; axis < 3; axis++) {
        ((float *)&quads[position / 4].center[axis])[position % 4] = box.center[axis];
        ((float *)&quads[position / 4].extent[axis])[position % 4] = box.extent[axis];
    }
    return box;
}

void dio_batch_stretch(const dio_member *member) {
    dio_batch *batch = member->batch;
    dio_chunk *chunk = &batch->chunks.items[member->position / DIO_CHUNK_MEMBERS];
    batch->stale = true;
    chunk->stale = chunk->stale || ++chunk->stretches > DIO_CHUNK_MEMBERS;
    if (!chunk->stale) {
        write_lane(batch->quads.items, member->position, member, chunk->anchor);
        chunk->bounds = dio_bounds_union(chunk->bounds, dio_bounds_around(member->center, member->extent));
    }
}

void dio_batch_refit_chunk(dio_batch *batch, uint32_t first, const dio_member *members) {
    const uint32_t *slots = batch->members.items;
    uint32_t end = DIO_MIN(first + DIO_CHUNK_MEMBERS, batch->members.count);
    dio_dvec3 anchor = members[slots[first]].center;
    dio_box_quad *quads = batch->quads.items;
    dio_span span = DIO_SPAN_EMPTY;
    for (uint32_t i = first; i < end; i++) {
        dio_box box = write_lane(quads, i, &members[slots[i]], anchor);
        dio_span_add(&span, box.center, box.extent);
    }
    batch->chunks.items[first / DIO_CHUNK_MEMBERS] =
        (dio_chunk){{dio_dvec3_offset(anchor, dio_f4_to_vec3(span.min)),
                     dio_dvec3_offset(anchor, dio_f4_to_vec3(span.max))},
                    anchor};
}

void dio_batch_refit(dio_batch *batch, const dio_member *members) {
    batch->bounds = DIO_BOUNDS_EMPTY;
    for (uint32_t first = 0; first < batch->members.count; first += DIO_CHUNK_MEMBERS) {
        const dio_chunk *chunk = &batch->chunks.items[first / DIO_CHUNK_MEMBERS];
        if (chunk->stale) {
            dio_batch_refit_chunk(batch, first, members);
        }
        batch->bounds = dio_bounds_union(batch->bounds, chunk->bounds);
    }
    batch->stale = false;
}

void dio_batch_destroy(dio_batch *batch) {
    dio_array_free(&batch->members);
    dio_array_free(&batch->quads);
    dio_array_free(&batch->chunks);
    dio_free(batch);
}
