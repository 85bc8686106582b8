/* Mesh payloads become float streams. A sea is cut into parts, each with its own origin, so that it can be
 * culled and uploaded piecemeal and its floats stay precise. */
#include "map/view/digest.h"

#include "base/array.h"
#include "base/map.h"
#include "base/sort.h"

#define SEA_PART_KM 200

typedef struct cutter {
    map_cargo cargo;
    DIO_ARRAY(map_part) parts;
    dio_buffer bytes;

    /* Of the mesh that is being cut. */
    map_stored_mesh mesh;
    const map_drawn_vertex *towns; /* in place of its vertices, if it is of buildings */
    uint32_t *places;              /* by vertex: its place in the part, plus one */
    uint32_t *used;                /* the part's vertices */
} cutter;

typedef struct streams {
    dio_vec3 *positions;
    dio_vec2 *sides;
    dio_vec4 *traits;
    uint32_t *indices;
} streams;

/* Makes room for a part's vertices and indices. The streams are NULL when memory is out. */
static streams begin_part(cutter *cut, map_part *part) {
    const size_t VERTEX_BYTES = sizeof(dio_vec3) + sizeof(dio_vec2) + sizeof(dio_vec4);
    uint32_t count = part->vertex_count;
    part->start = (uint32_t)cut->bytes.size;
    streams to = {(dio_vec3 *)dio_buffer_extend(&cut->bytes,
                                                count * VERTEX_BYTES + part->index_count * sizeof(uint32_t))};
    if (to.positions) {
        to.sides = (dio_vec2 *)(to.positions + count);
        to.traits = (dio_vec4 *)(to.sides + count);
        to.indices = (uint32_t *)(to.traits + count);
    }
    return to;
}

static map_drawn_vertex dress(const cutter *cut, uint32_t index, dio_vec2 shift_m) {
    if (cut->towns) {
        return cut->towns[index];
    }
    const map_stored_vertex *vertex = &cut->mesh.vertices[index];
    dio_vec2 side = {(float)vertex->side_cm[0] / 100, (float)vertex->side_cm[1] / 100};
    dio_vec2 back = cut->cargo == MAP_CARGO_LAKES ? (dio_vec2){0} : side; /* to a ribbon's centreline */
    return (map_drawn_vertex){{(float)(vertex->east_dm / 10.0 - shift_m.x - back.x),
                               (float)vertex->up_dm / 10,
                               (float)(vertex->south_dm / 10.0 - shift_m.y - back.y)},
                              side,
                              {(float)vertex->entity, (float)vertex->kind}};
}

static float area_km2(const dio_vec3 *positions, const uint32_t *indices, uint32_t count) {
    double twice_m2 = 0;
    for (const uint32_t *corner = indices; corner < indices + count; corner += 3) {
        twice_m2 += dio_vec3_cross(dio_vec3_sub(positions[corner[1]], positions[corner[0]]),
                                   dio_vec3_sub(positions[corner[2]], positions[corner[0]]))
                        .y;
    }
    return (float)(twice_m2 / 2e6);
}

/* `triangles` share a key: a town's layer, or a sea's row and column from the origin. */
static bool add_part(cutter *cut, dio_vec2 origin_km, const dio_sort_item *triangles, uint32_t count) {
    uint32_t square = cut->towns ? 0 : (uint32_t)triangles->key;
    dio_vec2 shift_km = {(float)(square & 0xFFFF) * SEA_PART_KM, (float)(square >> 16) * SEA_PART_KM};
    map_part part = {{origin_km.x + shift_km.x, origin_km.y + shift_km.y},
                     .index_count = 3 * count,
                     .layer = cut->towns ? (uint32_t)triangles->key : 0};
    for (uint32_t i = 0; i < part.index_count; i++) {
        uint32_t vertex = (uint32_t)cut->mesh.corners[3 * triangles[i / 3].value + i % 3];
        if (!cut->places[vertex]) {
            cut->used[part.vertex_count] = vertex;
            cut->places[vertex] = ++part.vertex_count;
        }
    }
    streams to = begin_part(cut, &part);
    if (!to.positions) {
        return false;
    }
    for (uint32_t i = 0; i < part.index_count; i++) {
        to.indices[i] = cut->places[cut->mesh.corners[3 * triangles[i / 3].value + i % 3]] - 1;
    }
    dio_vec2 shift_m = {shift_km.x * MAP_METRES_PER_KM, shift_km.y * MAP_METRES_PER_KM};
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        map_drawn_vertex vertex = dress(cut, cut->used[i], shift_m);
        to.positions[i] = vertex.position;
        to.sides[i] = vertex.side;
        to.traits[i] = vertex.trait;
        cut->places[cut->used[i]] = 0;
    }
    part.area_km2 = area_km2(to.positions, to.indices, part.index_count);
    return dio_array_push(&cut->parts, part);
}

/* Corner `i` begins an edge of its triangle. */
static uint32_t edge_end(const cutter *cut, uint32_t i) {
    return (uint32_t)cut->mesh.corners[i - i % 3 + (i + 1) % 3];
}

/* Turns the pair of a shore's vertices to face across one more of its edges. */
static void face_across(map_stored_vertex pair[2], dio_vec2 inwards) {
    for (int side = 0; side < 2; side++) {
        pair[side].side_cm[0] += (int32_t)((side ? -50 : 50) * inwards.x);
        pair[side].side_cm[1] += (int32_t)((side ? -50 : 50) * inwards.y);
    }
}

/* Adds a strip of no width along each edge that only one triangle has, for the shader to widen. Each vertex
 * gains two copies: kind 1 for the water's side, and kind 2 for the land's. */
static bool add_shore(cutter *cut, dio_arena *arena) {
    uint32_t count = cut->mesh.vertex_count;
    uint32_t edge_count = 3 * cut->mesh.triangle_count;
    map_stored_vertex *vertices = dio_arena_new(arena, map_stored_vertex, 3 * (size_t)count);
    int32_t *corners = dio_arena_new(arena, int32_t, 7 * (size_t)edge_count);
    dio_map edges = {0};
    bool ok = !arena->failed;
    for (uint32_t i = 0; ok && i < 3 * count; i++) {
        const map_stored_vertex *own = &cut->mesh.vertices[i < count ? i : (i - count) / 2];
        vertices[i] = (map_stored_vertex){own->east_dm, own->up_dm, own->south_dm, .entity = own->entity,
                                          .kind = i < count ? 0 : (int32_t)(1 + (i - count) % 2)};
    }
    for (uint32_t i = 0; ok && i < edge_count; i++) {
        corners[i] = cut->mesh.corners[i];
        ok = dio_map_put(&edges, (uint64_t)corners[i] << 32 | edge_end(cut, i), 0);
    }
    for (uint32_t i = 0; ok && i < edge_count; i++) {
        uint32_t from = (uint32_t)corners[i];
        uint32_t to = edge_end(cut, i);
        dio_vec2 across = {(float)vertices[to].south_dm - (float)vertices[from].south_dm,
                           (float)vertices[from].east_dm - (float)vertices[to].east_dm};
        float length = dio_maxf(hypotf(across.x, across.y), 1);
        if (!dio_map_get(&edges, (uint64_t)to << 32 | from, NULL)) {
            int32_t a = (int32_t)(count + 2 * from);
            int32_t b = (int32_t)(count + 2 * to);
            face_across(vertices + a, (dio_vec2){across.x / length, across.y / length});
            face_across(vertices + b, (dio_vec2){across.x / length, across.y / length});
            memcpy(corners + 3 * (size_t)cut->mesh.triangle_count, (int32_t[]){a + 1, b + 1, b, a + 1, b, a},
                   6 * sizeof *corners);
            cut->mesh.triangle_count += 2;
        }
    }
    dio_map_free(&edges);
    cut->mesh.vertices = vertices;
    cut->mesh.vertex_count = 3 * count;
    cut->mesh.corners = corners;
    return ok;
}

static uint32_t part_key(const cutter *cut, uint32_t triangle) {
    const int32_t PART_DM = SEA_PART_KM * MAP_METRES_PER_KM * 10;
    int32_t corner = cut->mesh.corners[3 * (size_t)triangle];
    if (cut->towns) {
        map_town_role role = map_role_of(cut->towns[corner].trait.y);
        return role <= MAP_RIDGE ? MAP_LAYER_HOUSES : role == MAP_STREET ? MAP_LAYER_STREETS : MAP_LAYER_LAND;
    }
    const map_stored_vertex *vertex = &cut->mesh.vertices[corner];
    return cut->cargo != MAP_CARGO_SEA ? 0
                                       : (uint32_t)(DIO_MAX(vertex->south_dm, 0) / PART_DM << 16 |
                                                    DIO_MAX(vertex->east_dm, 0) / PART_DM);
}

static bool read_mesh(cutter *cut, const map_payload *payload, dio_error *error) {
    const map_plane *vertices = dio_map_find_plane(payload, MAP_CHANNEL_VERTICES);
    const map_plane *indices = dio_map_find_plane(payload, MAP_CHANNEL_INDICES);
    if (!vertices || !indices) {
        return dio_fail(error, DIO_ERROR_INVALID, "the mesh lacks its vertices or its indices");
    }
    cut->mesh.vertices = (const map_stored_vertex *)vertices->values;
    cut->mesh.vertex_count = vertices->width * vertices->height;
    cut->mesh.corners = indices->values;
    cut->mesh.triangle_count = indices->width * indices->height;
    for (size_t i = 0; i < 3 * (size_t)cut->mesh.triangle_count; i++) {
        if ((uint32_t)cut->mesh.corners[i] >= cut->mesh.vertex_count) {
            return dio_fail(error, DIO_ERROR_INVALID, "a triangle names vertex %d of %u",
                            cut->mesh.corners[i], cut->mesh.vertex_count);
        }
    }
    return true;
}

/* False when memory is out. */
static bool cut_mesh(cutter *cut, dio_vec2 origin_km, dio_arena *arena) {
    if (cut->cargo == MAP_CARGO_LAKES && !add_shore(cut, arena)) {
        return false;
    }
    if (cut->cargo == MAP_CARGO_BUILDINGS && !(cut->towns = dio_map_dress_towns(&cut->mesh, arena))) {
        return false;
    }
    uint32_t count = cut->mesh.triangle_count;
    cut->places = dio_arena_new(arena, uint32_t, cut->mesh.vertex_count);
    cut->used = dio_arena_new(arena, uint32_t, cut->mesh.vertex_count);
    dio_sort_item *triangles = dio_arena_new(arena, dio_sort_item, 2 * (size_t)count);
    if (arena->failed) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        triangles[i] = (dio_sort_item){part_key(cut, i), i};
    }
    dio_sort(triangles, triangles + count, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && triangles[end].key == triangles[first].key) {
            end++;
        }
        if (!add_part(cut, origin_km, triangles + first, end - first)) {
            return false;
        }
    }
    return true;
}

bool dio_map_digest_meshes(const map_order *order, dio_bytes bytes, dio_arena *arena, dio_buffer *out,
                           dio_error *error) {
    cutter cut = {order->cargo};
    bool ok = true;
    for (const map_entry *entry = order->entries; ok && entry < order->entries + order->entry_count;
         entry++) {
        map_payload payload;
        dio_bytes frame = {bytes.data + (entry->offset - order->offset), entry->length};
        ok = dio_map_decode(frame, arena, &payload, error) && read_mesh(&cut, &payload, error) &&
             (cut_mesh(&cut, entry->origin_km, arena) || dio_fail_memory(error));
    }
    dio_buffer_append(out, &(map_parts){cut.parts.count}, sizeof(map_parts));
    dio_array_each (part, &cut.parts) {
        part->start += (uint32_t)(sizeof(map_parts) + cut.parts.count * sizeof *part);
        dio_buffer_append(out, part, sizeof *part);
    }
    dio_buffer_append(out, cut.bytes.data, cut.bytes.size);
    dio_buffer_free(&cut.bytes);
    dio_array_free(&cut.parts);
    return ok;
}
