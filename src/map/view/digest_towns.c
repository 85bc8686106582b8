/* Works out what shaders/town.glsl needs to know of each vertex of a settlement, and gives each house a yard.
 * The vertices come in runs: ten for a house, and four for anything flat. */
#include "map/view/digest.h"

#include "base/hash.h"

#define BAY_M 3.1f /* of wall, for each window */

enum {
    FLAT_VERTICES = 4,
    HOUSE_VERTICES = 10
};

static const dio_vec2 SIGNS[FLAT_VERTICES] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

static dio_vec2 place_of(const map_stored_vertex *vertex) {
    return (dio_vec2){(float)vertex->east_dm / 10, (float)vertex->south_dm / 10};
}

static dio_vec2 size_of(const map_stored_vertex *corners) {
    return (dio_vec2){map_distance(place_of(&corners[0]), place_of(&corners[1])),
                      map_distance(place_of(&corners[1]), place_of(&corners[2]))};
}

/* From zero up to one. */
static float tone_of(const map_stored_vertex *first) {
    return (float)(dio_hash_mix((uint64_t)(uint32_t)first->east_dm << 32 | (uint32_t)first->south_dm) >> 57) /
           128;
}

/* The fall of a quad eastwards and southwards, a byte for each, as in a detail normal. */
static float fall_of(const map_stored_vertex *corners) {
    dio_vec3 diagonals[2];
    for (int i = 0; i < 2; i++) {
        dio_vec2 level = map_delta(place_of(&corners[i]), place_of(&corners[i + 2]));
        diagonals[i] =
            (dio_vec3){level.x, ((float)corners[i + 2].up_dm - (float)corners[i].up_dm) / 10, level.y};
    }
    dio_vec3 normal = dio_vec3_cross(diagonals[1], diagonals[0]);
    float scale = 128 / dio_maxf(normal.y, 1);
    return roundf(dio_clamp(normal.x * scale, -127, 127)) + 128 +
           256 * (roundf(dio_clamp(normal.z * scale, -127, 127)) + 128);
}

static void dress_flat(const map_stored_vertex *corners, map_drawn_vertex *drawn) {
    dio_vec2 size = size_of(corners);
    dio_vec4 trait = {fall_of(corners) + tone_of(corners), (float)corners->kind, size.x / 2, size.y / 2};
    for (int i = 0; i < FLAT_VERTICES; i++) {
        dio_vec2 place = place_of(&corners[i]);
        drawn[i] = (map_drawn_vertex){{place.x, (float)corners[i].up_dm / 10, place.y},
                                      {SIGNS[i].x * size.x / 2, SIGNS[i].y * size.y / 2},
                                      trait};
    }
}

/* Each vertex is above the foot of its own number, taken modulo four. */
static void dress_house(const map_stored_vertex *house, map_drawn_vertex *drawn) {
    dio_vec2 size = size_of(house);
    dio_vec2 bays = {dio_maxf(roundf(size.x / BAY_M), 1), dio_maxf(roundf(size.y / BAY_M), 1)};
    float tone = tone_of(house);
    for (int i = 0; i < HOUSE_VERTICES; i++) {
        dio_vec2 place = place_of(&house[i]);
        dio_vec2 side = {i < 8 ? bays.x * (SIGNS[i % 4].x + 1) / 2
                               : bays.x * map_project(place, place_of(&house[0]), place_of(&house[1])),
                         bays.y * (i < 8 ? SIGNS[i % 4].y + 1 : 1) / 2};
        float ground_m = (float)house[i % 4].up_dm / 10 + MAP_FOUNDATION_M;
        float height_m = dio_maxf((float)house[i].up_dm / 10 - ground_m, 0);
        drawn[i] = (map_drawn_vertex){
            {place.x, ground_m, place.y}, side, {(float)house->entity, (float)house[i].kind, height_m, tone}};
    }
}

/* `feet` are a house's first four vertices. */
static void dress_yard(const map_stored_vertex *feet, map_drawn_vertex *drawn) {
    dio_vec2 size = size_of(feet);
    dio_vec2 half = {size.x / 2 + MAP_YARD_M, size.y / 2 + MAP_YARD_M};
    dio_vec2 along = map_delta(place_of(&feet[0]), place_of(&feet[1]));
    dio_vec2 across = map_delta(place_of(&feet[1]), place_of(&feet[2]));
    for (int i = 0; i < FLAT_VERTICES; i++) {
        dio_vec2 place = place_of(&feet[i]);
        dio_vec2 out = {SIGNS[i].x * MAP_YARD_M / dio_maxf(size.x, 1),
                        SIGNS[i].y * MAP_YARD_M / dio_maxf(size.y, 1)};
        drawn[i] = (map_drawn_vertex){{place.x + along.x * out.x + across.x * out.y,
                                       (float)feet[i].up_dm / 10 + MAP_FOUNDATION_M,
                                       place.y + along.y * out.x + across.y * out.y},
                                      {SIGNS[i].x * half.x, SIGNS[i].y * half.y},
                                      {0, MAP_YARD, half.x, half.y}};
    }
}

const map_drawn_vertex *dio_map_dress_towns(map_stored_mesh *mesh, dio_arena *arena) {
    uint32_t count = mesh->vertex_count;
    size_t most_yards = count / HOUSE_VERTICES;
    map_drawn_vertex *drawn = dio_arena_new(arena, map_drawn_vertex, count + FLAT_VERTICES * most_yards);
    int32_t *corners = dio_arena_alloc_raw(arena, mesh->triangle_count + 2 * most_yards, 3 * sizeof *corners);
    if (!drawn || !corners) {
        return NULL;
    }
    mesh->corners = memcpy(corners, mesh->corners, 3 * sizeof *corners * mesh->triangle_count);
    for (uint32_t i = 0; i + FLAT_VERTICES <= count;) {
        const map_stored_vertex *first = &mesh->vertices[i];
        if (first->kind % MAP_TOWN_ROLES != MAP_FOOT || i + HOUSE_VERTICES > count) {
            dress_flat(first, drawn + i);
            i += FLAT_VERTICES;
            continue;
        }
        dress_house(first, drawn + i);
        i += HOUSE_VERTICES;
        int32_t yard = (int32_t)mesh->vertex_count;
        dress_yard(first, drawn + yard);
        memcpy(corners + 3 * (size_t)mesh->triangle_count,
               (int32_t[]){yard, yard + 2, yard + 1, yard, yard + 3, yard + 2}, 6 * sizeof *corners);
        mesh->vertex_count += FLAT_VERTICES;
        mesh->triangle_count += 2;
    }
    return drawn;
}
