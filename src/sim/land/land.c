/* The chunks that are loaded, and their props' colliders. */
#include "sim/land/land.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

int32_t dio_chunk_of(double tile) {
    return (int32_t)fmin(fmax(floor(tile / DIO_CHUNK_TILES), DIO_FIRST_CHUNK - 1),
                         DIO_FIRST_CHUNK + DIO_LAND_CHUNKS);
}

dio_land_chunk *dio_chunk_copy(const dio_land_chunk *chunk) {
    struct block {
        dio_land_chunk chunk;
        dio_prop props[];
    } *block = dio_alloc_raw(1, sizeof *block + chunk->prop_count * sizeof(dio_prop));
    if (!block) {
        return NULL;
    }
    block->chunk = *chunk;
    block->chunk.props = block->props;
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        block->props[i] = chunk->props[i];
    }
    return &block->chunk;
}

static dio_land_slot *slot_at(const dio_land *land, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? (dio_land_slot *)&land->slots[z - DIO_FIRST_CHUNK][x - DIO_FIRST_CHUNK]
                                  : NULL;
}

dio_land *dio_land_create(const dio_land_plan *plan) {
    dio_land *land = dio_new(dio_land);
    if (!land || !(land->props = dio_collision_create())) {
        dio_free(land);
        return NULL;
    }
    land->plan = plan;
    dio_plan_survey(plan, &land->far_view);
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        dio_dvec3 place = plan->props[i].position;
        dio_land_slot *slot = slot_at(land, dio_chunk_of(place.x), dio_chunk_of(place.z));
        if (slot) {
            slot->authored = true;
        }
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

const dio_land_plan *dio_land_plan_of(const dio_land *land) {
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
        solid.layers = DIO_LAND_PROPS;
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

bool dio_land_put(dio_land *land, const dio_land_chunk *chunk, dio_error *error) {
    dio_land_slot *slot = slot_at(land, chunk->x, chunk->z);
    if (!slot) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "chunk %d, %d is outside the land", chunk->x, chunk->z);
    }
    for (int i = 0; i < DIO_CHUNK_TILES * DIO_CHUNK_TILES; i++) {
        if (chunk->grounds[i / DIO_CHUNK_TILES][i % DIO_CHUNK_TILES] >= DIO_GROUNDS) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "chunk %d, %d: tile %d has no known ground", chunk->x,
                            chunk->z, i);
        }
    }
    dio_land_slot next = {dio_chunk_copy(chunk), .stamp = ++land->stamps, .authored = slot->authored};
    bool ok = next.chunk || dio_fail_memory(error);
    for (uint32_t i = 0; ok && i < chunk->prop_count; i++) {
        ok = add_colliders(land, &next, &chunk->props[i], error);
    }
    empty_slot(land, ok ? slot : &next);
    *slot = ok ? next : *slot;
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
        dio_land_chunk *chunk = dio_plan_chunk(land->plan, next[0], next[1]);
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
