/* Chunks, props and the far view. Places travel as floats, so a realm keeps none that a float cannot hold. */
#include "net/wire.h"

#include "base/hash.h"
#include "sim/building/site.h"

#include <stdio.h>
#include <string.h>

#define HASH(value, seed) dio_hash(&(value), sizeof(value), seed)

uint64_t dio_plan_fingerprint(const dio_land_plan *plan) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < plan->kind_count; i++) {
        const dio_prop_kind *kind = &plan->kinds[i];
        hash = HASH(kind->size,
                    HASH(kind->snap, HASH(kind->role, dio_hash(kind->name, strlen(kind->name), hash))));
        for (uint32_t solid = 0; solid < kind->solid_count; solid++) {
            const dio_collider_desc *s = &kind->solids[solid];
            hash = HASH(s->position,
                        HASH(s->rotation, HASH(s->shape.half_extents, HASH(s->shape.radius, hash))));
        }
    }
    for (uint32_t i = 0; i < plan->area_count; i++) {
        const dio_land_area *area = &plan->areas[i];
        if (area->sets & (DIO_LAND_AREA_WATER | DIO_LAND_AREA_PROTECTED | DIO_LAND_AREA_RESERVED)) {
            hash = HASH(*area, hash);
        }
    }
    return hash;
}

void dio_wire_write_prop(dio_json_writer *json, const char *key, const dio_land_plan *plan,
                         const dio_prop *prop) {
    dio_json_open(json, key, '{');
    dio_json_write_string(json, "id", prop->id);
    dio_json_write_string(json, "kind", plan->kinds[prop->kind].name);
    dio_wire_write_place(json, prop->position);
    dio_json_write_float(json, "rot", prop->turn);
    dio_json_write_float(json, "scale", prop->scale.x);
    if (prop->scale.y != prop->scale.x || prop->scale.z != prop->scale.x) {
        dio_json_write_floats(json, "s3", (float[]){prop->scale.x, prop->scale.y, prop->scale.z}, 3);
    }
    if (prop->owner) {
        dio_wire_write_id(json, "owner", prop->owner);
    }
    dio_json_close(json, '}');
}

bool dio_wire_read_prop(const dio_json *at, const dio_land_plan *plan, dio_prop *prop) {
    float size = dio_json_float(at, "scale", 1);
    *prop = (dio_prop){"",
                       0,
                       dio_json_float(at, "rot", 0),
                       dio_wire_read_place(at),
                       dio_json_vec3(at, "s3", (dio_vec3){size, size, size}),
                       dio_wire_read_id(at, "owner")};
    snprintf(prop->id, sizeof prop->id, "%s", dio_json_string(at, "id", ""));
    const char *kind = dio_json_string(at, "kind", "");
    return dio_land_plan_kind(plan, kind, &prop->kind) ||
           dio_json_invalid(at, "kind", "unknown kind \"%.60s\"", kind);
}

void dio_wire_write_address(dio_json_writer *json, const dio_land_chunk *chunk) {
    dio_json_write_number(json, "cx", chunk->x);
    dio_json_write_number(json, "cy", chunk->z);
    dio_json_write_number(json, "v", chunk->version);
}

void dio_wire_write_chunk(dio_json_writer *json, const dio_land_plan *plan, const dio_land_chunk *chunk,
                          bool with_authored) {
    dio_wire_write_address(json, chunk);
    dio_wire_write_bytes(json, "h", (dio_bytes){(const uint8_t *)chunk->heights, sizeof chunk->heights});
    dio_wire_write_bytes(json, "s", (dio_bytes){(const uint8_t *)chunk->grounds, sizeof chunk->grounds});
    dio_json_open(json, "props", '[');
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        if (with_authored || !dio_prop_is_authored(&chunk->props[i])) {
            dio_wire_write_prop(json, NULL, plan, &chunk->props[i]);
        }
    }
    dio_json_close(json, ']');
}

dio_land_chunk *dio_wire_read_chunk(const dio_json *at, const dio_land_plan *plan) {
    const int32_t last = DIO_FIRST_CHUNK + DIO_LAND_CHUNKS - 1;
    dio_land_chunk chunk = {dio_wire_read_int(at, "cx", DIO_FIRST_CHUNK, last),
                            dio_wire_read_int(at, "cy", DIO_FIRST_CHUNK, last),
                            (uint32_t)dio_json_uint(at, "v", UINT32_MAX, 0)};
    dio_wire_read_bytes(at, "h", (uint8_t *)chunk.heights, sizeof chunk.heights);
    dio_wire_read_bytes(at, "s", (uint8_t *)chunk.grounds, sizeof chunk.grounds);
    dio_json_require(at, "props");
    dio_json list = dio_json_array(at, "props");
    dio_prop *props = dio_alloc(dio_json_length(&list) + 1, sizeof *props);
    for (dio_json prop = dio_json_first(&list); props && prop.value; dio_json_next(&prop)) {
        dio_wire_read_prop(&prop, plan, &props[prop.index]);
    }
    bool passed = dio_report_passed(at->report, NULL);
    dio_land_chunk *whole = props && passed ? dio_chunk_with(&chunk, props, dio_json_length(&list)) : NULL;
    if (passed && !whole) {
        dio_json_problem(at, DIO_ERROR, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_free(props);
    return whole;
}

static size_t samples_from(uint32_t row) {
    return (size_t)DIO_MIN(DIO_FAR_ROWS, DIO_FAR_SIDE - row) * DIO_FAR_SIDE;
}

void dio_wire_write_far(dio_json_writer *json, const dio_far_view *view, uint32_t row) {
    size_t count = samples_from(row);
    dio_json_write_number(json, "row", row);
    dio_wire_write_bytes(json, "h", (dio_bytes){(const uint8_t *)&view->heights[row], 2 * count});
    dio_wire_write_bytes(json, "s", (dio_bytes){(const uint8_t *)&view->grounds[row], count});
    dio_wire_write_bytes(json, "b", (dio_bytes){(const uint8_t *)&view->biomes[row], count});
}

uint32_t dio_wire_read_far(const dio_json *at, dio_far_view *view) {
    uint32_t row = (uint32_t)dio_wire_read_int(at, "row", 0, DIO_FAR_SIDE - 1);
    size_t count = samples_from(row);
    uint8_t *grounds = (uint8_t *)&view->grounds[row];
    uint8_t *biomes = (uint8_t *)&view->biomes[row];
    bool ok = dio_wire_read_bytes(at, "h", (uint8_t *)&view->heights[row], 2 * count) &&
              dio_wire_read_bytes(at, "s", grounds, count) && dio_wire_read_bytes(at, "b", biomes, count);
    for (size_t i = 0; i < count; i++) { /* whoever draws them looks them up in tables */
        grounds[i] %= DIO_GROUND_COUNT;
        biomes[i] %= DIO_BIOME_COUNT;
    }
    return ok ? row + (uint32_t)(count / DIO_FAR_SIDE) : 0;
}

void dio_wire_write_far_patch(dio_json_writer *json, const dio_far_patch *patch) {
    dio_wire_write_bytes(json, "h", (dio_bytes){(const uint8_t *)patch->heights, sizeof patch->heights});
    dio_wire_write_bytes(json, "s", (dio_bytes){(const uint8_t *)patch->grounds, sizeof patch->grounds});
}

bool dio_wire_read_far_patch(const dio_json *at, dio_far_patch *patch) {
    uint8_t *grounds = (uint8_t *)patch->grounds;
    bool ok = dio_wire_read_bytes(at, "h", (uint8_t *)patch->heights, sizeof patch->heights) &&
              dio_wire_read_bytes(at, "s", grounds, sizeof patch->grounds);
    for (size_t i = 0; ok && i < sizeof patch->grounds; i++) {
        grounds[i] %= DIO_GROUND_COUNT;
    }
    return ok;
}
