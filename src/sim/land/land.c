/* The chunks that are loaded, and their props' colliders. */
#include "sim/land/land.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

int32_t dio_chunk_of(double tile) {
    return (int32_t)fmin(fmax(floor(tile / DIO_CHUNK_TILES), DIO_FIRST_CHUNK - 1),
                         DIO_FIRST_CHUNK + DIO_LAND_CHUNKS);
}

dio_land_chunk *dio_chunk_with(const dio_land_chunk *chunk, const dio_prop *props, uint32_t count) {
    uint32_t total = chunk->prop_count + count;
    struct block {
        dio_land_chunk chunk;
        dio_prop props[];
    } *block = dio_alloc_raw(1, sizeof *block + total * sizeof(dio_prop));
    if (!block) {
        return NULL;
    }
    block->chunk = *chunk;
    block->chunk.props = block->props;
    block->chunk.prop_count = total;
    for (uint32_t i = 0; i < total; i++) {
        block->props[i] = i < chunk->prop_count ? chunk->props[i] : props[i - chunk->prop_count];
    }
    return &block->chunk;
}

dio_land_chunk *dio_chunk_copy(const dio_land_chunk *chunk) {
    return dio_chunk_with(chunk, NULL, 0);
}

dio_land_chunk *dio_chunk_without(const dio_land_chunk *chunk, const char *id) {
    dio_land_chunk *copy = dio_chunk_copy(chunk);
    uint32_t kept = 0;
    for (uint32_t i = 0; copy && i < chunk->prop_count; i++) {
        if (strcmp(chunk->props[i].id, id) != 0) {
            ((dio_prop *)copy->props)[kept++] = chunk->props[i];
        }
    }
    if (copy) {
        copy->prop_count = kept;
    }
    return copy;
}

static dio_land_slot *slot_at(const dio_land *land, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? (dio_land_slot *)&land->slots[z - DIO_FIRST_CHUNK][x - DIO_FIRST_CHUNK]
                                  : NULL;
}

dio_land *dio_land_create_blank(const dio_land_plan *plan) {
    dio_land *land = dio_new(dio_land);
    if (!land || !(land->props = dio_collision_create())) {
        dio_free(land);
        return NULL;
    }
    land->plan = plan;
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        dio_dvec3 place = plan->props[i].position;
        dio_land_slot *slot = slot_at(land, dio_chunk_of(place.x), dio_chunk_of(place.z));
        if (slot) {
            slot->authored = true;
        }
    }
    return land;
}

dio_land *dio_land_create(const dio_land_plan *plan) {
    dio_land *land = dio_land_create_blank(plan);
    if (land) {
        dio_plan_survey(plan, &land->far_view);
    }
    return land;
}

static void empty_slot(dio_land *land, dio_land_slot *slot) {
    dio_array_each (collider, &slot->colliders) {
        dio_collider_remove(land->props, *collider);
    }
    dio_array_free(&slot->colliders);
    dio_free(slot->chunk);
    *slot = (dio_land_slot){.authored = slot->authored};
}

void dio_land_destroy(dio_land *land) {
    for (int i = 0; land && i < DIO_LAND_CHUNKS * DIO_LAND_CHUNKS; i++) {
        empty_slot(land, &land->slots[i / DIO_LAND_CHUNKS][i % DIO_LAND_CHUNKS]);
    }
    dio_collision_destroy(land ? land->props : NULL);
    dio_free(land);
}

const dio_land_plan *dio_land_get_plan(const dio_land *land) {
    return land->plan;
}

const dio_far_view *dio_land_far_view(const dio_land *land) {
    return &land->far_view;
}

static dio_vec3 stretched(dio_vec3 v, dio_vec3 scale) {
    return (dio_vec3){v.x * scale.x, v.y * scale.y, v.z * scale.z};
}

static bool add_colliders(dio_land *land, dio_land_slot *slot, const dio_prop *prop, dio_error *error) {
    if (prop->kind >= land->plan->kind_count) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "prop \"%.31s\": the plan has no kind %u", prop->id,
                        prop->kind);
    }
    const dio_prop_kind *kind = &land->plan->kinds[prop->kind];
    dio_quat turn = dio_quat_axis_angle((dio_vec3){0, 1, 0}, prop->turn);
    for (uint32_t i = 0; i < kind->solid_count; i++) {
        dio_collider_desc solid = kind->solids[i];
        dio_vec3 offset = stretched(dio_dvec3_delta(solid.position, (dio_dvec3){0}), prop->scale);
        solid.position = dio_dvec3_offset(prop->position, dio_quat_rotate(turn, offset));
        solid.rotation = dio_quat_mul(turn, dio_quat_normalize(solid.rotation));
        solid.shape.half_extents = stretched(solid.shape.half_extents, prop->scale);
        solid.shape.radius *= prop->scale.x;
        solid.shape.half_height *= prop->scale.y;
        solid.layers = DIO_LAND_LAYER_PROPS;
        solid.user = prop->kind + 1;
        if (!dio_array_push(&slot->colliders, (dio_collider){0})) {
            return dio_fail_memory(error);
        }
        dio_collider *added = &slot->colliders.items[slot->colliders.count - 1];
        if (dio_is_null(*added = dio_collider_add(land->props, &solid, error))) {
            return false;
        }
    }
    return true;
}

static bool same_solids(const dio_prop *a, const dio_prop *b) {
    return a->kind == b->kind && a->turn == b->turn && a->position.x == b->position.x &&
           a->position.y == b->position.y && a->position.z == b->position.z && a->scale.x == b->scale.x &&
           a->scale.y == b->scale.y && a->scale.z == b->scale.z;
}

/* An edit keeps the order of the props that it leaves, so most colliders pass from `old` to `next`. Those
 * that have are null in `spare`, which starts as a copy of the old ones. */
static bool carry_colliders(dio_land *land, const dio_land_slot *old, dio_collider *spare,
                            dio_land_slot *next, dio_error *error) {
    uint32_t old_count = old->chunk ? old->chunk->prop_count : 0;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < next->chunk->prop_count; i++) {
        const dio_prop *prop = &next->chunk->props[i];
        while (passed < old_count && !same_solids(&old->chunk->props[passed], prop)) {
            spare += land->plan->kinds[old->chunk->props[passed++].kind].solid_count;
        }
        if (passed == old_count) {
            if (!add_colliders(land, next, prop, error)) {
                return false;
            }
            continue;
        }
        passed++;
        for (uint32_t solid = 0; solid < land->plan->kinds[prop->kind].solid_count; solid++) {
            if (!dio_array_push(&next->colliders, *spare)) {
                return dio_fail_memory(error);
            }
            *spare++ = (dio_collider){0};
        }
    }
    return true;
}

bool dio_land_put(dio_land *land, const dio_land_chunk *chunk, dio_error *error) {
    dio_land_slot *slot = slot_at(land, chunk->x, chunk->z);
    if (!slot) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "chunk %d, %d is outside the land", chunk->x, chunk->z);
    }
    for (int i = 0; i < DIO_CHUNK_TILES * DIO_CHUNK_TILES; i++) {
        if (chunk->grounds[i / DIO_CHUNK_TILES][i % DIO_CHUNK_TILES] >= DIO_GROUND_COUNT) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "chunk %d, %d: tile %d has no known ground", chunk->x,
                            chunk->z, i);
        }
    }
    dio_land_slot next = {dio_chunk_copy(chunk), .stamp = ++land->stamps, .authored = slot->authored};
    dio_collider *spare = dio_alloc(slot->colliders.count + 1, sizeof *spare);
    for (uint32_t i = 0; spare && i < slot->colliders.count; i++) {
        spare[i] = slot->colliders.items[i];
    }
    bool ok = next.chunk && spare ? carry_colliders(land, slot, spare, &next, error) : dio_fail_memory(error);
    for (uint32_t i = 0, carried = 0; spare && i < slot->colliders.count; i++) {
        if (dio_is_null(spare[i])) { /* the slot that is about to be emptied must not remove it */
            *(ok ? &slot->colliders.items[i] : &next.colliders.items[carried++]) = spare[i];
        }
    }
    dio_free(spare);
    empty_slot(land, ok ? slot : &next);
    *slot = ok ? next : *slot;
    if (ok && slot->chunk->version > 0) {
        dio_far_patch patch = dio_far_patch_of(slot->chunk);
        dio_land_put_far_patch(land, slot->chunk->x, slot->chunk->z, &patch);
    }
    return ok;
}

void dio_land_drop(dio_land *land, int32_t x, int32_t z) {
    if (dio_chunk_exists(x, z)) {
        empty_slot(land, slot_at(land, x, z));
    }
}

/* Drops what is too far. Returns how many are missing, and the nearest of them. */
static uint32_t take_stock(dio_land *land, int32_t focus_x, int32_t focus_z, int32_t ring,
                           int32_t nearest[2]) {
    uint32_t missing = 0;
    int32_t least = INT32_MAX;
    for (int32_t z = DIO_FIRST_CHUNK; z < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS; z++) {
        for (int32_t x = DIO_FIRST_CHUNK; x < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS; x++) {
            dio_land_slot *slot = slot_at(land, x, z);
            int32_t distance = DIO_MAX(abs(x - focus_x), abs(z - focus_z));
            if (slot->chunk && !slot->authored && distance - 1 > ring) {
                empty_slot(land, slot);
            } else if (!slot->chunk && (slot->authored || distance <= ring)) {
                missing++;
                nearest[0] = distance < least ? x : nearest[0];
                nearest[1] = distance < least ? z : nearest[1];
                least = DIO_MIN(least, distance);
            }
        }
    }
    return missing;
}

uint32_t dio_land_stream(dio_land *land, dio_dvec3 focus, int32_t ring, uint32_t most) {
    for (bool ok = true;; most--) {
        int32_t next[2] = {0};
        uint32_t missing = take_stock(land, dio_chunk_of(focus.x), dio_chunk_of(focus.z), ring, next);
        if (missing == 0 || most == 0 || !ok) {
            return missing;
        }
        dio_land_chunk *chunk = dio_land_plan_chunk(land->plan, next[0], next[1]);
        ok = chunk && dio_land_put(land, chunk, NULL);
        dio_free(chunk);
    }
}

const dio_land_chunk *dio_land_chunk_at(const dio_land *land, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? slot_at(land, x, z)->chunk : NULL;
}

uint32_t dio_land_stamp(const dio_land *land, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? slot_at(land, x, z)->stamp : 0;
}
