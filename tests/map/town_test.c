/* Reads settlements back from their triangles, and holds them against the world without the planner's help.
 */
#include "support/test.h"

#include "map/format/town_kinds.h"
#include "map/generate/mesh.h"
#include "map/generate/surface.h"
#include "map/probe.h"

static const float SLACK_M = 0.3f; /* for rounding */
static const float BARN_M = 25;    /* behind a house */
static const float SURVEY_M = 2500;

/* Places are metres from the feature's point. */
typedef struct shape {
    dio_vec2 corners[4];
    dio_vec2 center;
    float reach_m;
    map_town_role role;
    map_fabric fabric;
} shape;

typedef struct stretch {
    dio_vec2 from, to;
    float half_m;
} stretch;

typedef DIO_ARRAY(stretch) stretches;

typedef struct town {
    const map_world *world;
    const map_feature *feature;
    DIO_ARRAY(shape) houses, fields;
    stretches roads, streets, rivers, shores;
} town;

/* Over all the towns of a world. */
static struct tally {
    uint32_t homes, facing, inner, outer, fields, towns, with_squares;
    float shortest_m, longest_m;
} tally;

static dio_vec2 metres_from(const town *t, dio_vec2 km) {
    return (dio_vec2){(km.x - t->feature->point.x) * 1000, (km.y - t->feature->point.y) * 1000};
}

static dio_vec2 km_of(const town *t, dio_vec2 place) {
    return (dio_vec2){t->feature->point.x + place.x / 1000, t->feature->point.y + place.y / 1000};
}

static void keep_if_near(stretches *list, stretch line) {
    assert_true(map_segment_distance((dio_vec2){0}, line.from, line.to) > SURVEY_M ||
                dio_array_push(list, line));
}

static void read_lines(const town *t, const map_lines *lines, stretches *list) {
    dio_array_each (line, &lines->lines) {
        const dio_vec2 *points = map_line_points(lines, line);
        for (uint32_t i = 1;
             i < line->count && map_distance(*points, t->feature->point) < line->length_km + 3; i++) {
            keep_if_near(list, (stretch){metres_from(t, points[i - 1]), metres_from(t, points[i]),
                                         map_line_width_m(line, i) / 2});
        }
    }
}

/* The line along its middle, between its rounded ends. */
static stretch spine_of(const shape *street) {
    const dio_vec2 *at = street->corners;
    float half_m = map_distance(at[1], at[2]) / 2;
    float share = half_m / map_distance(at[0], at[1]);
    dio_vec2 from = map_between(at[0], at[3], 0.5f);
    dio_vec2 to = map_between(at[1], at[2], 0.5f);
    return (stretch){map_between(from, to, share), map_between(to, from, share), half_m};
}

static void read_shape(town *t, const map_vertex *vertices) {
    shape own = {.role = (map_town_role)(vertices->kind % MAP_TOWN_ROLES),
                 .fabric = (map_fabric)(vertices->kind / MAP_TOWN_ROLES)};
    for (int i = 0; i < 4; i++) {
        own.corners[i] = (dio_vec2){(float)vertices[i].east / 10, (float)vertices[i].south / 10};
    }
    own.center = map_between(map_between(own.corners[0], own.corners[1], 0.5f),
                             map_between(own.corners[2], own.corners[3], 0.5f), 0.5f);
    for (int i = 0; i < 4; i++) {
        own.reach_m = dio_maxf(own.reach_m, map_distance(own.center, own.corners[i]));
    }
    float ground_m =
        dio_map_surface_at(t->world, km_of(t, own.role == MAP_FOOT ? own.center : own.corners[0]));
    assert_near(vertices->up / 10.0 + (own.role == MAP_FOOT ? MAP_FOUNDATION_M : 0), ground_m,
                own.fabric == MAP_RAMPART ? 8 : 0.5);
    assert_true(own.role != MAP_FOOT || dio_array_push(&t->houses, own));
    assert_true(own.role != MAP_FIELD || dio_array_push(&t->fields, own));
    assert_true(own.role != MAP_STREET || dio_array_push(&t->streets, spine_of(&own)));
}

static town read_town(const map_world *world, uint32_t id) {
    town t = {world, &world->features.items[id - 1]};
    map_mesh mesh = {t.feature->point};
    dio_map_mesh_buildings(&mesh, world, id);
    assert_false(mesh.failed);
    for (uint32_t i = 0; i < mesh.vertices.count;
         i += mesh.vertices.items[i].kind % MAP_TOWN_ROLES == MAP_FOOT ? 10 : 4) {
        read_shape(&t, &mesh.vertices.items[i]);
    }
    assert_true(mesh.vertices.count == 0 || dio_map_mesh_area_km2(&mesh) > 0);
    dio_map_mesh_free(&mesh);
    read_lines(&t, &world->routes.edges, &t.roads);
    read_lines(&t, &world->rivers.edges, &t.rivers);
    dio_array_each (ring, &world->lake_outlines.rings) {
        const dio_vec2 *points = world->lake_outlines.points.items + ring->first;
        for (uint32_t i = 0; i < ring->count; i++) {
            keep_if_near(&t.shores, (stretch){metres_from(&t, points[i]),
                                              metres_from(&t, points[(i + 1) % ring->count]), 120});
        }
    }
    return t;
}

static void free_town(town *t) {
    dio_array_free(&t->houses);
    dio_array_free(&t->fields);
    dio_array_free(&t->roads);
    dio_array_free(&t->streets);
    dio_array_free(&t->rivers);
    dio_array_free(&t->shores);
}

/* ---- Distances ---- */

static float side_of(dio_vec2 point, dio_vec2 a, dio_vec2 b) {
    return ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)) /
           dio_maxf(map_distance(a, b), 1e-3f);
}

static float between_segments(dio_vec2 a, dio_vec2 b, dio_vec2 c, dio_vec2 d) {
    bool cross = side_of(a, c, d) * side_of(b, c, d) < 0 && side_of(c, a, b) * side_of(d, a, b) < 0;
    return cross ? 0
                 : dio_minf(dio_minf(map_segment_distance(a, c, d), map_segment_distance(b, c, d)),
                            dio_minf(map_segment_distance(c, a, b), map_segment_distance(d, a, b)));
}

/* From a shape to a line's edge: negative if they overlap, and only roughly right if they are far apart. */
static float gap_to(const shape *own, stretch line) {
    float least_m = map_segment_distance(own->center, line.from, line.to);
    bool far = least_m > own->reach_m + line.half_m;
    bool inside = !far;
    for (int i = 0; i < 4 && !far; i++) {
        least_m = dio_minf(least_m,
                           between_segments(own->corners[i], own->corners[(i + 1) % 4], line.from, line.to));
        inside &= side_of(line.from, own->corners[i], own->corners[(i + 1) % 4]) > 0;
    }
    return (inside ? 0 : far ? least_m - own->reach_m : least_m) - line.half_m;
}

static void assert_clear_of(const town *t, const shape *own, const stretches *lines, const char *what) {
    dio_array_each (line, lines) {
        if (gap_to(own, *line) < -SLACK_M) {
            fail_msg("%s has something %.1f m into %s", t->feature->name, -gap_to(own, *line), what);
        }
    }
}

/* Diagonals that are drawn in a little meet another shape only if the two truly overlap. */
static void assert_apart(const town *t, const shape *house, const shape *other) {
    for (int i = 0; i < 4 && map_distance(house->center, other->center) < house->reach_m + other->reach_m;
         i++) {
        stretch spoke = {house->center, map_between(house->corners[i], house->center, 0.15f), 1e-3f};
        if (gap_to(other, spoke) < 0) {
            fail_msg("a house of %s overlaps something of role %d", t->feature->name, other->role);
        }
    }
}

/* ---- Properties ---- */

static bool is_in_a_lake(const map_outlines *lakes, dio_vec2 point) {
    bool inside = false;
    dio_array_each (ring, &lakes->rings) {
        for (uint32_t i = 0; i < ring->count; i++) {
            dio_vec2 a = lakes->points.items[ring->first + i];
            dio_vec2 b = lakes->points.items[ring->first + (i + 1) % ring->count];
            inside ^= (a.y > point.y) != (b.y > point.y) &&
                      point.x < dio_lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y));
        }
    }
    return inside;
}

static void assert_dry_and_off_the_road(const town *t, const shape *own) {
    assert_clear_of(t, own, &t->roads, "a road");
    assert_clear_of(t, own, &t->streets, "a street");
    assert_clear_of(t, own, &t->rivers, "a river");
    assert_clear_of(t, own, &t->shores, "the reach of a lake's waterline");
    assert_false(t->shores.count > 0 && is_in_a_lake(&t->world->lake_outlines, km_of(t, own->center)));
    assert_true(dio_map_finest_mesh_at(t->world, km_of(t, own->center)) > 0);
}

static bool faces(const shape *house, const stretches *lines) {
    const float NEAR_M = 24;
    const float SQUARELY = 0.24f; /* the sine of the angle */
    bool found = false;
    dio_array_each (line, lines) {
        if (!found && map_segment_distance(house->center, line->from, line->to) < NEAR_M + line->half_m) {
            float sine = fabsf(side_of(house->corners[1], line->from, line->to) -
                               side_of(house->corners[0], line->from, line->to)) /
                         map_distance(house->corners[0], house->corners[1]);
            found = sine < SQUARELY || 1 - sine * sine < SQUARELY * SQUARELY;
        }
    }
    return found;
}

static bool touches(stretch street, const stretches *lines, const stretch *end) {
    bool found = false;
    for (const stretch *line = lines->items; !found && line != end; line++) {
        found = map_segment_distance(street.from, line->from, line->to) < line->half_m + SLACK_M;
    }
    return found;
}

/* Each starts in the square or on a road or another street, and none is the other's only support. */
static void assert_streets_are_joined(town *t) {
    stretch *items = t->streets.items;
    uint32_t joined = 0;
    for (uint32_t i = 0; i < t->streets.count; i++) {
        if (map_length(items[i].from) < 15 ||
            (joined > 0 && touches(items[i], &t->streets, items + joined)) ||
            (t->roads.count > 0 && touches(items[i], &t->roads, t->roads.items + t->roads.count))) {
            stretch other = items[joined];
            items[joined++] = items[i];
            items[i] = other;
            i = joined - 1;
        }
    }
    assert_int_equal(joined, t->streets.count);
}

static void count_home(const town *t, const shape *house) {
    float share = map_length(house->center) / 1000 / dio_map_feature_styles[t->feature->kind].radius_km;
    float length_m = map_distance(house->corners[0], house->corners[1]);
    assert_true(share <
                1.51f * (1 + BARN_M / map_length(house->center))); /* as far as a footprint can reach */
    tally.homes++;
    tally.facing += faces(house, &t->streets) || faces(house, &t->roads);
    tally.inner += share < 0.3f;
    tally.outer += share > 0.6f;
    tally.shortest_m = dio_minf(tally.shortest_m, length_m);
    tally.longest_m = dio_maxf(tally.longest_m, length_m);
}

static void assert_town_is_sound(town *t) {
    dio_array_each (house, &t->houses) {
        assert_dry_and_off_the_road(t, house);
        dio_array_each (other, &t->houses) {
            if (other != house) {
                assert_apart(t, house, other);
            }
        }
        dio_array_each (field, &t->fields) {
            assert_apart(t, house, field);
        }
        if (house->fabric <= MAP_THATCHED) {
            count_home(t, house);
        }
    }
    dio_array_each (field, &t->fields) {
        assert_dry_and_off_the_road(t, field);
    }
    tally.towns++;
    tally.fields += t->fields.count;
    tally.with_squares += t->streets.count > 0 && t->streets.items[t->streets.count - 1].half_m > 8;
    assert_streets_are_joined(t);
}

/* The share of roads out of settlements that leave the straight line within their first kilometre. */
static double share_that_wind(const map_lines *roads, uint32_t seats) {
    const float STRAY_KM = 0.015f;
    uint32_t winding = 0;
    uint32_t all = 0;
    dio_array_each (road, &roads->lines) {
        const dio_vec2 *points = map_line_points(roads, road);
        uint32_t last = 1;
        while (last + 1 < road->count && map_distance(points[0], points[last]) < 0.6f) {
            last++;
        }
        float most_km = 0;
        for (uint32_t i = 1; i < last; i++) {
            most_km = dio_maxf(most_km, map_segment_distance(points[i], points[0], points[last]));
        }
        all += road->nodes[0] <= seats;
        winding += road->nodes[0] <= seats && most_km > STRAY_KM;
    }
    return (double)winding / all;
}

static void assert_towns_are_sound(const map_world *world) {
    tally = (struct tally){.shortest_m = HUGE_VALF};
    for (uint32_t id = 1; id <= world->features.count; id++) {
        if (dio_map_feature_styles[world->features.items[id - 1].kind].built) {
            town t = read_town(world, id);
            assert_town_is_sound(&t);
            free_town(&t);
        }
    }
    double winding = share_that_wind(&world->routes.edges, world->tiers[MAP_LOCATIONS].count);
    print_message("%u towns, %u squares, %u fields, %u homes: %u face a street, %u inner, %u outer; %.2f of "
                  "roads wind\n",
                  tally.towns, tally.with_squares, tally.fields, tally.homes, tally.facing, tally.inner,
                  tally.outer, winding);
    assert_true(tally.homes > 20 * tally.towns && tally.fields > 10 * tally.towns);
    assert_true(tally.with_squares > 0.75 * tally.towns);
    assert_true(tally.facing > 0.85 * tally.homes);
    assert_true(tally.outer > 0 && tally.inner > tally.outer); /* on a seventh of the ground */
    assert_true(tally.longest_m > 2 * tally.shortest_m);
    assert_true(winding > 0.6);
}

TEST(houses_line_the_streets_and_keep_off_roads_water_and_each_other) {
    probe_world("regional-slice", 2, &dio_map_stage_tiles, assert_towns_are_sound);
    for (int seed = 0; seed < test_count(0, 3); seed++) {
        probe_world("realm-slice", (uint64_t)seed, &dio_map_stage_tiles, assert_towns_are_sound);
    }
}

RUN_TESTS(CASE(houses_line_the_streets_and_keep_off_roads_water_and_each_other))
