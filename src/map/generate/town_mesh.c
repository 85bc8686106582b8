/* Plans a settlement, and turns the plan into triangles: greens, fields, streets and houses, in that order.
 */
#include "map/generate/mesh.h"
#include "map/generate/surface.h"
#include "map/generate/town.h"

static const float PAVED_OUTWARDS = 0.36f;
static const float GREEN_OVERLAP_M = 14; /* over which a viewer may blend it with what lies around */

typedef struct mason {
    map_mesh *mesh;
    const map_town *town;
    int32_t feature;
} mason;

/* A kilometre float is too coarse for a house's corner, so the place is added in whole decimetres. */
static void add_vertex(mason m, dio_vec2 place, float height_m, map_vertex vertex) {
    vertex.entity = m.feature;
    int32_t index = dio_map_mesh_vertex(m.mesh, m.town->feature->point, height_m, vertex);
    if (!m.mesh->failed) {
        m.mesh->vertices.items[index].east += (int32_t)lrintf(10 * place.x);
        m.mesh->vertices.items[index].south += (int32_t)lrintf(10 * place.y);
    }
}

static float ground_at(mason m, dio_vec2 place) {
    return dio_map_surface_at(m.town->world, map_town_km(m.town, place));
}

static void add_flat(mason m, map_quad quad, map_town_role role, uint32_t variety) {
    int32_t first = (int32_t)m.mesh->vertices.count;
    for (int i = 0; i < 4; i++) {
        add_vertex(m, quad.corners[i], ground_at(m, quad.corners[i]),
                   (map_vertex){.kind = (int32_t)(role + MAP_TOWN_ROLES * variety)});
    }
    dio_map_mesh_triangle(m.mesh, first, first + 2, first + 1);
    dio_map_mesh_triangle(m.mesh, first, first + 3, first + 2);
}

static void add_house(mason m, const map_house *house) {
    static const int32_t TRIANGLES[][3] = {{1, 0, 4}, {1, 4, 5}, {2, 1, 5}, {2, 5, 6}, {3, 2, 6},
                                           {3, 6, 7}, {0, 3, 7}, {0, 7, 4}, {5, 4, 8}, {5, 8, 9},
                                           {7, 6, 9}, {7, 9, 8}, {4, 7, 8}, {6, 5, 9}};
    const dio_vec2 *corners = house->plan.corners;
    dio_vec2 center = map_quad_center(&house->plan);
    dio_vec2 gables[] = {map_between(corners[0], corners[3], 0.5f),
                         map_between(corners[1], corners[2], 0.5f)};
    bool climbs = house->fabric == MAP_RAMPART && house->hip == 0; /* a curtain wall follows the ground */
    float ground_m[2] = {ground_at(m, climbs ? gables[0] : center)};
    ground_m[1] = climbs ? ground_at(m, gables[1]) : ground_m[0];
    int32_t fabric = MAP_TOWN_ROLES * (int32_t)house->fabric;
    int32_t first = (int32_t)m.mesh->vertices.count;
    for (int i = 0; i < 8; i++) {
        add_vertex(m, corners[i % 4], ground_m[(i + 1) / 2 % 2] + (i < 4 ? -MAP_FOUNDATION_M : house->wall_m),
                   (map_vertex){.kind = fabric + (i < 4 ? MAP_FOOT : MAP_EAVES)});
    }
    for (int end = 0; end < 2; end++) {
        add_vertex(m, map_between(gables[end], center, house->hip),
                   ground_m[end] + house->wall_m + house->roof_m, (map_vertex){.kind = fabric + MAP_RIDGE});
    }
    for (size_t i = 0; i < DIO_COUNT(TRIANGLES); i++) {
        dio_map_mesh_triangle(m.mesh, first + TRIANGLES[i][0], first + TRIANGLES[i][1],
                              first + TRIANGLES[i][2]);
    }
}

static map_quad spread(const map_quad *quad, float metres) {
    map_quad wider;
    for (int i = 0; i < 4; i++) {
        dio_vec2 corner = quad->corners[i];
        corner = map_beside(corner, map_way(quad->corners[(i + 1) % 4], quad->corners[i]), metres, 0);
        wider.corners[i] =
            map_beside(corner, map_way(quad->corners[(i + 3) % 4], quad->corners[i]), metres, 0);
    }
    return wider;
}

static void add_land(mason m) {
    for (map_town_role role = MAP_GREEN; role <= MAP_FIELD; role++) {
        dio_array_each (plot, &m.town->plots) {
            if (plot->role == role) {
                add_flat(m, role == MAP_GREEN ? spread(&plot->quad, GREEN_OVERLAP_M) : plot->quad, role,
                         plot->variety);
            }
        }
    }
}

/* Beyond the paving, a road is left to its ribbon. */
static void add_streets(mason m) {
    bool urban = m.town->feature->kind <= MAP_TOWN;
    for (int paving = 0; paving < 2; paving++) {
        dio_array_each (street, &m.town->streets) {
            dio_vec2 middle = map_between(street->from, street->to, 0.5f);
            bool paved = urban && dio_map_town_outwards(m.town, middle) < PAVED_OUTWARDS;
            if (paved == paving && (paved || street->lane)) {
                add_flat(m, map_street_box(*street), MAP_STREET, paved);
            }
        }
    }
    if (dio_map_town_is_dry(m.town, &m.town->square)) {
        add_flat(m, m.town->square, MAP_STREET, urban);
    }
}

void dio_map_mesh_buildings(map_mesh *mesh, const map_world *world, uint32_t id) {
    map_town town;
    dio_map_town_survey(&town, world, id);
    dio_map_town_lay_square(&town);
    dio_map_town_raise_landmarks(&town);
    dio_map_town_grow_lanes(&town);
    dio_map_town_line_streets(&town);
    dio_map_town_divide_land(&town);
    mason m = {mesh, &town, (int32_t)id};
    add_land(m);
    add_streets(m);
    dio_array_each (house, &town.houses) {
        add_house(m, house);
    }
    mesh->failed |= town.failed;
    dio_map_town_free(&town);
}
