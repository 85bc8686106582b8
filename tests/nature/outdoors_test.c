#include "nature/cover.h"
#include "nature/terrain.h"
#include "support/stage.h"

#include <diorama/outdoors.h>

static dio_pixels sky_at(test_stage *stage, dio_atmosphere *air, dio_weather_clock clock) {
    dio_app_step(stage->app, 0.1f);
    dio_atmosphere_update(air, clock);
    return test_capture(stage, DIO_CHANNEL_COLOR);
}

static int count_brighter(dio_pixels picture, int level) {
    int count = 0;
    for (int i = 0; i < TEST_SIDE * TEST_SIDE; i++) {
        count += test_pixel(picture, i % TEST_SIDE, i / TEST_SIDE).r > level;
    }
    return count;
}

TEST(one_clock_value_gives_one_sky_whatever_came_before) {
    test_stage stage = test_open_app();
    dio_atmosphere *air = dio_atmosphere_create(stage.scene, NULL);
    *stage.camera = (dio_camera){.eye = {0, 0, 4}, .target = {0, 3, 0}, .lens.fov = 1.6f};
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, dio_material_defaults());
    const double epoch = 900.0 * 2000000 + 401;
    for (dio_weather_mode mode = DIO_WEATHER_CLEAR; mode <= DIO_WEATHER_RAIN; mode += 2) {
        dio_pixels first = sky_at(&stage, air, (dio_weather_clock){epoch, .weather = mode});
        assert_true(test_differences(first,
                                     sky_at(&stage, air, (dio_weather_clock){epoch + 1.3, .weather = mode}),
                                     2) > 20);
        sky_at(&stage, air, (dio_weather_clock){5, DIO_TIME_SUNSET});
        assert_int_equal(
            test_differences(first, sky_at(&stage, air, (dio_weather_clock){epoch, .weather = mode}), 0), 0);
    }
    int stars =
        count_brighter(sky_at(&stage, air, (dio_weather_clock){0, DIO_TIME_NIGHT, DIO_WEATHER_CLEAR}), 130);
    assert_true(stars > 5 && stars < 600);
    assert_true(
        4 * count_brighter(sky_at(&stage, air, (dio_weather_clock){0, DIO_TIME_NIGHT, DIO_WEATHER_OVERCAST}),
                           130) <
        stars);
    dio_atmosphere_destroy(air);
    assert_int_equal(dio_scene_count(stage.scene), 1);
    test_close(&stage);
}

TEST(no_crack_shows_where_chunks_meet_each_other_or_the_far_view) {
    test_stage stage = test_open_app();
    const dio_land_plan plan = {20260915, {72, 72}};
    dio_land *land = dio_land_create(&plan);
    dio_terrain *terrain = dio_terrain_create(stage.scene, &(dio_terrain_desc){land});
    for (int i = 0; i < test_count(8, 40); i++) {
        dio_dvec3 eye = {-330 + 19.0 * i, 0, -290};
        dio_land_stream(land, eye, 1, UINT32_MAX);
        dio_terrain_update(terrain, eye, 0);
        eye.y = dio_land_height(land, eye.x, eye.z) + 45;
        *stage.camera =
            (dio_camera){eye, {eye.x + 5 * sin(i), eye.y - 10, eye.z + 5 * cos(i)}, .lens.fov = 1};
        assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_NORMAL)), TEST_SIDE * TEST_SIDE);
    }
    dio_terrain_destroy(terrain);
    dio_land_destroy(land);
    test_close(&stage);
}

TEST(mounting_yields_to_its_budget_and_detail_does_not_flicker_at_a_border) {
    test_stage stage = test_open_scene();
    const dio_land_plan plan = {0};
    dio_outdoor_quality low = dio_outdoor_defaults(DIO_QUALITY_LOW);
    dio_land *land = dio_land_create(&plan);
    dio_terrain *terrain = dio_terrain_create(stage.scene, &(dio_terrain_desc){land, .quality = &low});
    dio_land_stream(land, (dio_dvec3){31, 0, 5}, 3, UINT32_MAX);
    dio_terrain_stats stats = dio_terrain_update(terrain, (dio_dvec3){31, 0, 5}, 1e-9);
    assert_true(stats.builds == 1 && stats.waiting == 49);
    stats = dio_terrain_update(terrain, (dio_dvec3){31, 0, 5}, 0);
    assert_true(stats.chunks == 49 && stats.detailed == 9 && stats.waiting == 0);
    stats = dio_terrain_update(terrain, (dio_dvec3){33, 0, 5}, 0);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(dio_terrain_update(terrain, (dio_dvec3){i % 2 ? 33 : 31, 0, 5}, 0).builds,
                         stats.builds);
    }
    assert_int_equal(stats.detailed, 12);

    dio_land_chunk dug = *dio_land_chunk_at(land, 0, 0);
    dug.heights[9][9] -= 40;
    dio_land_put(land, &dug, NULL);
    dio_terrain_update(terrain, (dio_dvec3){31, 0, 5}, 0);
    dio_hit hit;
    assert_true(dio_scene_pick(stage.scene, (dio_ray){{9.2, 99, 9.1}, {0, -1, 0}}, &hit));
    assert_near(hit.position.y, dio_land_height(land, 9.2, 9.1), 1e-3);
    dio_terrain_destroy(terrain);
    dio_land_destroy(land);
    assert_int_equal(dio_scene_count(stage.scene), 0);
    test_close(&stage);
}

TEST(the_far_view_keeps_the_ground_of_an_edited_chunk_that_was_never_mounted) {
    test_stage stage = test_open_scene();
    const dio_land_plan plan = {0};
    dio_land *land = dio_land_create(&plan);
    dio_terrain *terrain = dio_terrain_create(stage.scene, &(dio_terrain_desc){land});
    dio_land_chunk *raised = dio_land_plan_chunk(&plan, 0, 0);
    raised->version = 1;
    raised->heights[8][12] = 1000;
    dio_land_put(land, raised, NULL);
    dio_land_drop(land, 0, 0);
    dio_terrain_update(terrain, (dio_dvec3){300, 0, 0}, 0);
    dio_hit hit;
    assert_true(dio_scene_pick(stage.scene, (dio_ray){{12.001, 99, 8.002}, {0, -1, 0}}, &hit));
    assert_near(hit.position.y, 50, 0.1);
    dio_free(raised);
    dio_terrain_destroy(terrain);
    dio_land_destroy(land);
    test_close(&stage);
}

static int width_of_row(dio_pixels picture, int row) {
    int width = 0;
    for (int column = 0; column < TEST_SIDE; column++) {
        width += test_pixel(picture, column, row).a > 0;
    }
    return width;
}

TEST(a_far_tree_stands_on_a_trunk_and_a_pointed_one_has_tiers) {
    test_stage stage = test_open_app();
    dio_material_desc plain = test_unlit((dio_color){1, 1, 1});
    dio_material material = dio_material_create(stage.assets, &plain);
    for (int pointed = 0; pointed < 2; pointed++) {
        dio_mesher mesher = {0};
        dio_add_far_tree(&mesher, &(dio_prop_look){.far_height = 3, 1.3f, {0, 1, 0}, pointed},
                         (dio_vec3){0, -2, 0}, &(dio_splitmix){0});
        assert_true(mesher.indices.count <= 3 * 50);
        dio_entity tree = dio_mesher_spawn(&mesher, stage.scene, material, (dio_spawn_desc){0});
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
        int widest = 0;
        int ledges = 0;
        for (int row = 1; row < TEST_SIDE; row++) {
            widest = DIO_MAX(widest, width_of_row(picture, row));
            ledges += width_of_row(picture, row) + 3 < width_of_row(picture, row - 1);
        }
        assert_in_range(width_of_row(picture, TEST_SIDE - 2), 1, widest / 3);
        assert_true(!pointed || ledges == 4);
        dio_despawn(stage.scene, tree);
        dio_mesher_free(&mesher);
    }
    dio_release(stage.assets, material);
    test_close(&stage);
}

/* The pixels of rain in that half of the picture, against a black wall. */
static int streaks_in(dio_pixels picture, int half) {
    int count = 0;
    for (int i = 0; i < TEST_SIDE * TEST_SIDE; i++) {
        int column = i % TEST_SIDE;
        bool within = half ? column > TEST_SIDE / 2 + 6 : column < TEST_SIDE / 2 - 6;
        count += within && test_pixel(picture, column, i / TEST_SIDE).r > 25;
    }
    return count;
}

TEST(rain_stops_beneath_a_roof_soon_after_it_is_built_and_falls_beside_it) {
    test_stage stage = test_open_app();
    dio_atmosphere *air = dio_atmosphere_create(stage.scene, NULL);
    dio_collision *solids = dio_collision_create();
    dio_query roofs = dio_collision_query(solids);
    dio_atmosphere_set_roofs(air, &roofs, 0);
    const dio_dvec3 eye = {-1000.3, 40, 77.7};
    const dio_weather_clock wet = {401, DIO_TIME_DAY, DIO_WEATHER_RAIN};
    *stage.camera = (dio_camera){eye, {eye.x, eye.y, eye.z - 1}, .lens.fov = 0.5f};
    test_box(&stage, (dio_dvec3){eye.x, eye.y, eye.z - 12}, (dio_vec3){30, 30, 0.1f},
             test_unlit((dio_color){0}));
    assert_true(streaks_in(sky_at(&stage, air, wet), 0) > 20);
    dio_collider_add(solids,
                     &(dio_collider_desc){{DIO_SHAPE_BOX, .half_extents = {10.2f, 0.1f, 20}},
                                          {eye.x - 10, eye.y + 4, eye.z}},
                     NULL);
    for (int frame = 0; frame < 32; frame++) {
        dio_atmosphere_update(air, wet);
    }
    dio_pixels picture = sky_at(&stage, air, wet);
    assert_int_equal(streaks_in(picture, 0), 0);
    assert_true(streaks_in(picture, 1) > 20);
    dio_atmosphere_destroy(air);
    dio_collision_destroy(solids);
    test_close(&stage);
}

TEST(grass_stands_on_grass_alone_parts_for_a_body_and_ends_with_distance) {
    test_stage stage = test_open_app();
    const dio_land_area areas[] = {
        {{-40, -40}, {40, 40}, .sets = DIO_LAND_AREA_HEIGHT, .height = 7},
        {{10, 0}, {20, 20}, .sets = DIO_LAND_AREA_GROUND, .ground = DIO_GROUND_PATH}};
    const dio_land_plan plan = {.areas = areas, .area_count = 2};
    dio_land *land = dio_land_create(&plan);
    dio_grass *grass = dio_grass_create(stage.scene, land, NULL);
    dio_land_stream(land, (dio_dvec3){0}, 1, UINT32_MAX);
    *stage.camera = (dio_camera){{-1, 8, 7}, {-1, 7.1, 5}, .lens.fov = 0.4f};
    dio_grass_update(grass, NULL, 0);
    dio_pixels still = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_true(test_coverage(still) > TEST_SIDE * TEST_SIDE / 3);
    dio_dvec3 feet[6] = {{30, 7, 0}, {31, 7, 0}, {32, 7, 0}, {33, 7, 0}, {-1, 8.5, 5}, {34, 7, 0}};
    dio_grass_update(grass, feet, 6);
    assert_int_equal(test_differences(still, test_capture(&stage, DIO_CHANNEL_BASE_COLOR), 0),
                     0); /* in the air */
    feet[4].y = 7;
    dio_grass_update(grass, feet, 6);
    assert_true(test_differences(still, test_capture(&stage, DIO_CHANNEL_BASE_COLOR), 8) > 500);

    const dio_dvec3 eyes[] = {{15, 9, 8}, {-10, 70, 0}};
    for (size_t i = 0; i < DIO_COUNT(eyes); i++) {
        *stage.camera = (dio_camera){eyes[i], {eyes[i].x, 7, eyes[i].z - 1}};
        dio_grass_update(grass, NULL, 0);
        assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_BASE_COLOR)), 0);
    }
    assert_int_equal(test_render_stats(&stage).total.instances, 0);
    dio_grass_destroy(grass);
    dio_land_destroy(land);
    test_close(&stage);
}

TEST(no_grass_grows_through_a_path_that_reaches_over_a_border_but_it_does_beneath_a_high_floor) {
    test_stage stage = test_open_app();
    const dio_land_area level = {{-40, -40}, {40, 40}, .sets = DIO_LAND_AREA_HEIGHT, .height = 7};
    const dio_prop_kind slab = {"slab", .size = {2, 0.05f, 2}, .snap = DIO_SNAP_CELL};
    const dio_land_plan plan = {.kinds = &slab, .kind_count = 1, .areas = &level, .area_count = 1};
    dio_land *land = dio_land_create(&plan);
    dio_grass *grass = dio_grass_create(stage.scene, land, NULL);
    dio_land_stream(land, (dio_dvec3){0}, 1, UINT32_MAX);
    *stage.camera = (dio_camera){{0, 11, 6.01}, {0, 7, 6}, .lens.fov = 0.3f};
    for (int step = 0; step < 3; step++) { /* none, one on the ground, and one a storey up */
        dio_land_chunk chunk = *dio_land_chunk_at(land, 0, 0);
        chunk.props = &(dio_prop){"slab", .position = {0, step == 2 ? 9.5 : 7, 6}, {1, 1, 1}};
        chunk.prop_count = step > 0;
        assert_true(dio_land_put(land, &chunk, NULL));
        dio_grass_update(grass, NULL, 0);
        assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_BASE_COLOR)) > 0, step != 1);
    }
    dio_grass_destroy(grass);
    dio_land_destroy(land);
    test_close(&stage);
}

TEST(a_crate_keeps_growth_off_its_ground_and_a_post_does_not) {
    test_stage stage = test_open_app();
    const dio_land_area level = {{-40, -40}, {40, 40}, .sets = DIO_LAND_AREA_HEIGHT, .height = 7};
    const dio_prop_kind kinds[] = {{"post", .size = {0.4f, 1, 0.4f}, .snap = DIO_SNAP_TILE},
                                   {"crate", .size = {1, 1, 1}, .snap = DIO_SNAP_TILE}};
    const dio_land_plan plan = {.kinds = kinds, .kind_count = 2, .areas = &level, .area_count = 1};
    dio_land *land = dio_land_create(&plan);
    dio_land_stream(land, (dio_dvec3){0}, 1, UINT32_MAX);
    for (uint32_t kind = 0; kind < 2; kind++) {
        dio_land_chunk chunk = *dio_land_chunk_at(land, 0, 0);
        chunk.props = &(dio_prop){"piece", kind, .position = {5, 7, 6}, {1, 1, 1}};
        chunk.prop_count = 1;
        assert_true(dio_land_put(land, &chunk, NULL));
        dio_cover cover = dio_cover_of(land, &chunk);
        assert_int_equal(dio_covers(&cover, 5, 6), kind);
        assert_false(dio_covers(&cover, 6, 6));
    }
    dio_land_destroy(land);
    test_close(&stage);
}

TEST(a_finish_comes_by_name_and_its_pattern_stays_in_the_world) {
    test_stage stage = test_open_app();
    dio_finishes *finishes = dio_finishes_create(stage.assets);
    dio_material_desc wall = test_matte((dio_color){0.5f, 0.5f, 0.5f});
    dio_finishes_dress(finishes, "", "masonry_old", &wall);
    assert_true(dio_is_null(wall.hooks[0]));
    dio_finishes_dress(finishes, "", "masonry.001", &wall);
    dio_entity box = test_box(&stage, (dio_dvec3){0}, (dio_vec3){9, 9, 1}, wall);
    dio_pixels before = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_in_range(count_brighter(before, 180), 500, 3900);
    dio_entity_set_position(stage.scene, box, (dio_dvec3){0.7, 0.3, 0});
    assert_int_equal(test_differences(before, test_capture(&stage, DIO_CHANNEL_BASE_COLOR), 3), 0);
    dio_finishes_destroy(finishes);
    test_close(&stage);
}

RUN_TESTS(CASE(one_clock_value_gives_one_sky_whatever_came_before),
          CASE(no_crack_shows_where_chunks_meet_each_other_or_the_far_view),
          CASE(mounting_yields_to_its_budget_and_detail_does_not_flicker_at_a_border),
          CASE(the_far_view_keeps_the_ground_of_an_edited_chunk_that_was_never_mounted),
          CASE(a_far_tree_stands_on_a_trunk_and_a_pointed_one_has_tiers),
          CASE(rain_stops_beneath_a_roof_soon_after_it_is_built_and_falls_beside_it),
          CASE(grass_stands_on_grass_alone_parts_for_a_body_and_ends_with_distance),
          CASE(no_grass_grows_through_a_path_that_reaches_over_a_border_but_it_does_beneath_a_high_floor),
          CASE(a_crate_keeps_growth_off_its_ground_and_a_post_does_not),
          CASE(a_finish_comes_by_name_and_its_pattern_stays_in_the_world))
