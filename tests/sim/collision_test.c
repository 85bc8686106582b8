#include "base/memory.h"
#include "base/noise.h"
#include "sim/vector.h"
#include "sim/yard.h"

static const dio_vec3 PYRAMID[] = {{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}, {0, 1, 0}};
static const uint32_t PYRAMID_SIDES[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};

static dio_shape_desc unit_shape(dio_shape_kind kind) {
    return (dio_shape_desc){kind, {0}, {1, 1, 1}, 1, 1, PYRAMID, 5, PYRAMID_SIDES, 12};
}

YARD_TEST(rays_and_shapes_meet_every_kind_of_collider_where_geometry_says) {
    /* For a ray along +X at y = 0.5: how far before the centre it lands, and the normal's Y. */
    const double lands[][2] = {{1, 0}, {sqrt(0.75), 0.5}, {1, 0},
                               {1, 0}, {0.25, sqrt(0.2)}, {0.25, sqrt(0.2)}};
    for (dio_shape_kind kind = DIO_SHAPE_BOX; kind <= DIO_SHAPE_MESH; kind++) {
        yard y = yard_open(with_bodies, 60);
        dio_shape_desc shape = unit_shape(kind);
        shape.offset = (dio_vec3){0, 1, 2}; /* which the half turn takes to z = -2 */
        dio_collider target = yard_add(&y, shape, (dio_pose){{10, 4, 2}, {0, 1, 0, 0}});
        dio_cast_desc cast = {{0, 5.5, 0}, {20, 0, 0}};
        dio_contact hit;
        assert_true(dio_cast(&y.query, &cast, &hit) && dio_same(hit.collider, target));
        assert_near(hit.distance, 10 - lands[kind - 1][0], 1e-5);
        assert_near(hit.point.x, hit.fraction * 20, 1e-5);
        assert_near(hit.normal.y, lands[kind - 1][1], 1e-3);

        for (dio_shape_kind moving = DIO_SHAPE_BOX; moving <= DIO_SHAPE_HULL; moving++) {
            cast = (dio_cast_desc){{10, 15, 0}, {0, -20, 0}, unit_shape(moving)};
            assert_true(dio_cast(&y.query, &cast, &hit));
            assert_near(hit.distance, 8 - (kind == DIO_SHAPE_CAPSULE) - (moving == DIO_SHAPE_CAPSULE), 1e-4);
            assert_near(hit.normal.y, 1, 1e-3);
            cast.motion.y = -5.9f;
            assert_false(dio_cast(&y.query, &cast, NULL));
        }
        yard_close(&y);
    }
}

TEST(casts_heed_layers_sensors_and_where_they_start) {
    dio_collision *set = dio_collision_create();
    dio_query query = dio_collision_query(set);
    dio_collider boxes[3];
    for (int i = 0; i < 3; i++) {
        dio_collider_desc desc = {unit_shape(DIO_SHAPE_BOX), {3.0 * i, 0, 0}, .layers = i, 70 + i, i == 0};
        boxes[i] = dio_collider_add(set, &desc, NULL);
    }
    const struct {
        dio_cast_desc cast;
        uint64_t found;
    } cases[] = {
        {{{-5, 0, 0}, {20, 0, 0}}, 71},
        {{{-5, 0, 0}, {20, 0, 0}, .sensors = true}, 70},
        {{{-5, 0, 0}, {20, 0, 0}, .mask = 2}, 72},
        {{{-5, 0, 0}, {20, 0, 0}, .mask = 4}, 0},
        {{{-5, 0, 0}, {20, 0, 0}, .ignore = boxes[1]}, 72},
        {{{2.5, 0, 0}, {20, 0, 0}}, 72},
        {{{1.5, 0, 0}, {1, 0, 0}, unit_shape(DIO_SHAPE_SPHERE)}, 71},
        {{{1.5, 0, 0}, {-1, 0, 0}, unit_shape(DIO_SHAPE_SPHERE)}, 0},
        {{{-5, 0, 0}, {NAN, 0, 0}}, 0},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        dio_contact hit = {0};
        assert_int_equal(dio_cast(&query, &cases[i].cast, &hit), cases[i].found != 0);
        assert_int_equal(hit.user, cases[i].found);
    }

    dio_contact overlaps[3];
    dio_cast_desc between = {{4.6, 0, 0}, .shape = unit_shape(DIO_SHAPE_SPHERE)};
    assert_int_equal(dio_overlap(&query, &between, overlaps, 3), 2);
    assert_true(overlaps[0].user == 72 && overlaps[1].user == 71);
    assert_near(overlaps[0].distance, -0.6, 1e-6);
    assert_true(dio_overlap(&query, &between, overlaps, 1) == 1 && overlaps[0].user == 72);
    assert_true(dio_collider_remove(set, boxes[2]));
    assert_false(dio_collider_remove(set, boxes[2]) || dio_collider_move(set, boxes[2], (dio_pose){0}));
    assert_int_equal(dio_overlap(&query, &between, overlaps, 3), 1);
    dio_collision_destroy(set);
}

static dio_dvec3 random_place(dio_splitmix *random, double east) {
    dio_dvec3 place;
    place.x = east + dio_splitmix_range(random, -20, 20);
    place.y = dio_splitmix_range(random, -20, 20);
    place.z = dio_splitmix_range(random, -20, 20);
    return place;
}

TEST(the_broad_phase_misses_nothing_as_colliders_come_move_and_go_far_from_the_origin) {
    enum {
        BALLS = 256
    };
    const double east = 2.4e6;
    dio_splitmix random = {3};
    dio_collision *set = dio_collision_create();
    dio_query query = dio_collision_query(set);
    dio_collider balls[BALLS] = {0};
    int hits = 0;
    for (int round = 0; round < test_count(3000, 100000); round++) {
        dio_collider *ball = &balls[dio_splitmix_below(&random, BALLS)];
        dio_dvec3 place = random_place(&random, east);
        if (round % 5 == 0) {
            dio_collider_remove(set, *ball);
        } else if (!dio_collider_move(set, *ball, (dio_pose){place})) {
            *ball = dio_collider_add(set, &(dio_collider_desc){unit_shape(DIO_SHAPE_SPHERE), place}, NULL);
        }
        dio_cast_desc ray = {random_place(&random, east)};
        ray.origin.y = 30;
        ray.motion = dio_dvec3_delta(random_place(&random, east), ray.origin);
        double length = dio_vec3_length(ray.motion);
        double nearest = length;
        for (int i = 0; i < BALLS; i++) {
            dio_dvec3 at = dio_collider_pose(set, balls[i]).position;
            dio_dvec3 to = {at.x - ray.origin.x, at.y - ray.origin.y, at.z - ray.origin.z};
            double along = dio_d3_dot(to, dio_d3_normalize(dio_d3(ray.motion)));
            double inside = 1 - (dio_d3_dot(to, to) - along * along);
            nearest = inside > 0 ? fmin(nearest, along - sqrt(inside)) : nearest;
        }
        dio_contact hit = {.distance = (float)length};
        hits += dio_cast(&query, &ray, &hit);
        assert_near(hit.distance, nearest, 1e-3);
    }
    assert_true(hits > 500);
    dio_collision_destroy(set);
}

TEST(a_hull_of_many_points_keeps_its_outline) {
    dio_vec3 points[5000];
    dio_splitmix random = {4};
    for (size_t i = 0; i < DIO_COUNT(points); i++) {
        points[i] = dio_vec3_normalize(dio_d3_narrow(random_place(&random, 0)));
    }
    yard y = yard_open(false, 60);
    yard_add(&y, (dio_shape_desc){DIO_SHAPE_HULL, .points = points, DIO_COUNT(points)},
             (dio_pose){{0, 5, 0}});
    for (size_t i = 0; i < 100; i++) {
        dio_vec3 out = dio_vec3_scale(points[i], 3);
        dio_contact hit;
        assert_true(
            dio_cast(&y.query, &(dio_cast_desc){{out.x, out.y + 5, out.z}, dio_vec3_scale(out, -1)}, &hit));
        assert_near(hit.distance, 2.01, 0.011);
    }
    yard_close(&y);
}

/* Rolling ground that is made of no colliders. */
static float terrain_height(double x, double z) {
    return dio_sin((float)x / 2) * dio_cos((float)z / 3);
}

static void gather_terrain(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    (void)user;
    double reach = dio_vec3_length(sweep->motion) + sweep->half_extents.x;
    for (int x = (int)floor(sweep->origin.x - reach); x <= sweep->origin.x + reach; x++) {
        for (int z = (int)floor(sweep->origin.z - reach); z <= sweep->origin.z + reach; z++) {
            dio_vec3 strip[4];
            for (int i = 0; i < 4; i++) {
                int along = i / 2;
                strip[i] = (dio_vec3){i % 2, terrain_height(x + i % 2, z + along), along};
            }
            visit(context, &(dio_solid){{DIO_SHAPE_HULL, .points = strip, 3}, {{x, 0, z}}});
            visit(context, &(dio_solid){{DIO_SHAPE_HULL, .points = strip + 1, 3}, {{x, 0, z}}});
        }
    }
}

TEST(a_character_walks_over_a_query_of_ones_own) {
    yard y = {.query = {gather_terrain}, .tick = 0.05f, .settings = dio_character_defaults()};
    yard_place(&y, (dio_dvec3){0, 1, 0});
    yard_run(&y, yard_towards(30), 1);
    for (int tick = 0; tick < 400; tick++) {
        yard_tick(&y, yard_towards(30));
        assert_true(y.hero.grounded);
        assert_near(y.hero.speed, y.settings.speed, 1e-3);
        assert_near(yard_feet(&y), terrain_height(y.hero.position.x, y.hero.position.z), 0.1);
    }
}

TEST(bad_shapes_are_refused_with_the_cause) {
    const dio_vec3 broken[] = {{0, 0, 0}, {1, NAN, 0}, {0, 0, 1}};
    const struct {
        dio_collider_desc desc;
        const char *cause;
    } cases[] = {
        {{{0}}, "kind must be a box"},
        {{{DIO_SHAPE_BOX, .half_extents = {1, 0, 1}}}, "box: half_extents.y is 0"},
        {{{DIO_SHAPE_SPHERE, .radius = INFINITY}}, "sphere: radius is not a finite number"},
        {{{DIO_SHAPE_CAPSULE, .radius = 1, -1}}, "capsule: half_height is -1"},
        {{{DIO_SHAPE_SPHERE, {NAN}, .radius = 1}}, "offset is not finite"},
        {{{DIO_SHAPE_HULL, .points = PYRAMID, 2}}, "at least 3 points, and has 2"},
        {{{DIO_SHAPE_HULL, .points = broken, 3}}, "point 1 is not finite"},
        {{{DIO_SHAPE_MESH, .points = PYRAMID, 5}}, "5 points do not make whole triangles"},
        {{{DIO_SHAPE_MESH, .points = PYRAMID, 4, PYRAMID_SIDES, 12}},
         "index 2 is 4, and there are only 4 points"},
        {{{DIO_SHAPE_MESH, .points = PYRAMID, 5, PYRAMID_SIDES, 9000000}}, "the limit is 2000000"},
        {{unit_shape(DIO_SHAPE_BOX), {0, NAN, 0}}, "position is not finite"},
        {{unit_shape(DIO_SHAPE_BOX), .rotation.w = NAN}, "rotation is not finite"},
    };
    dio_collision *set = dio_collision_create();
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        dio_error error;
        assert_true(dio_is_null(dio_collider_add(set, &cases[i].desc, &error)));
        assert_contains(error.message, cases[i].cause);
    }
    dio_collision_destroy(set);
}

RUN_TESTS(CASE(rays_and_shapes_meet_every_kind_of_collider_where_geometry_says),
          CASE(casts_heed_layers_sensors_and_where_they_start),
          CASE(the_broad_phase_misses_nothing_as_colliders_come_move_and_go_far_from_the_origin),
          CASE(a_hull_of_many_points_keeps_its_outline), CASE(a_character_walks_over_a_query_of_ones_own),
          CASE(bad_shapes_are_refused_with_the_cause))
