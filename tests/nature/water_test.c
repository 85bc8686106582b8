#include "base/noise.h"
#include "support/stage.h"

#include <diorama/water.h>

TEST(a_bowl_keeps_its_volume_and_stays_bounded_however_it_is_struck) {
    dio_shallows *bowl = dio_shallows_create(3, 0.4f);
    double volume = dio_shallows_volume(bowl);
    assert_near(volume, M_PI * 9 * 0.4, 0.1);
    assert_true(dio_shallows_step_seconds(bowl) * sqrtf(9.81f * 0.4f) < 6.0f / DIO_SHALLOWS_CELLS / sqrtf(2));
    dio_splitmix random = {1};
    float highest = 0;
    for (int step = 0; step < test_count(3000, 100000); step++) {
        dio_vec2 place = {dio_splitmix_range(&random, -3.5f, 3.5f), 0};
        place.y = dio_splitmix_range(&random, -3.5f, 3.5f);
        dio_shallows_strike(bowl, place, 0.4f, step % 500 == 0 ? 1e6f : step % 501 == 0 ? NAN : 2, 0.5f);
        dio_shallows_step(bowl);
        float height = dio_shallows_height(bowl, place);
        highest = dio_maxf(highest, height);
        assert_true(height >= -0.4f && height < 0.8f && dio_shallows_foam(bowl, place) <= 1);
    }
    assert_true(highest > 0.02f);
    assert_near(dio_shallows_volume(bowl), volume, 1e-9);
    for (int step = 0; step < 1200; step++) {
        dio_shallows_step(bowl);
    }
    assert_near(dio_shallows_height(bowl, (dio_vec2){1, 1}), 0, 1e-3);
    dio_shallows_destroy(bowl);
}

TEST(a_wave_travels_at_the_speed_of_its_depth_and_carries_foam) {
    dio_shallows *bowl = dio_shallows_create(3, 0.4f);
    dio_shallows_strike(bowl, (dio_vec2){0}, 0.3f, 3, 1);
    float beyond = dio_shallows_foam(bowl, (dio_vec2){0.35f, 0});
    float crest = 0;
    float crest_seconds = 0;
    for (int step = 1; (float)step * dio_shallows_step_seconds(bowl) < 1.4f; step++) {
        dio_shallows_step(bowl);
        assert_true(step != 5 || dio_shallows_foam(bowl, (dio_vec2){0.35f, 0}) > beyond);
        if (dio_shallows_height(bowl, (dio_vec2){2, 0}) > crest) {
            crest = dio_shallows_height(bowl, (dio_vec2){2, 0});
            crest_seconds = (float)step * dio_shallows_step_seconds(bowl);
        } else if (crest > 1e-3f) {
            break; /* the first crest has passed */
        }
    }
    assert_near(crest_seconds, 2 / sqrt(9.81 * 0.4), 0.15);
    dio_shallows_destroy(bowl);
}

TEST(a_jet_carries_the_same_discharge_all_the_way_to_the_surface) {
    dio_jet jet = {{0, 1.7f, 0}, {1.25f, 0.5f, 0}, 0.006f};
    for (int i = 0; i <= 10; i++) {
        dio_parcel parcel = dio_jet_parcel(&jet, dio_jet_seconds(&jet) * (float)i / 10);
        assert_near(M_PI * parcel.radius * parcel.radius * dio_vec3_length(parcel.velocity), 0.006, 1e-7);
        assert_true(i < 10 ? parcel.position.y > 0 : fabsf(parcel.position.y) < 1e-5f);
    }
}

TEST(a_pool_mirrors_what_is_above_shows_what_is_below_and_captures_less_from_afar) {
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){-1, 1, -6}, (dio_vec3){1.5f, 2, 0.1f}, test_unlit((dio_color){3, 0, 0}));
    test_box(&stage, (dio_dvec3){1.2, -0.3, -3}, (dio_vec3){1.5f, 0.1f, 5}, test_unlit((dio_color){0, 3, 0}));
    dio_water *pool = dio_water_create(stage.scene, &(dio_water_desc){.size = {12, 12}, .depth = 0.2f});
    dio_renderer *renderer = dio_app_renderer(stage.app);
    *stage.camera = (dio_camera){.eye = {0, 1, 3}, .target = {0, 0, -2}};
    assert_true(dio_water_capture(pool, renderer, 1));
    stage.camera->target.x = 0.3; /* an old capture stays put */
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    test_color mirrored = test_color_at(&stage, picture, (dio_dvec3){-1, -1, -6});
    test_color bed = test_color_at(&stage, picture, (dio_dvec3){1.2, -0.3, -2});
    assert_true(mirrored.r > mirrored.g + 60 && bed.g > bed.r + 60);

    static const int CASES[][2] = {
        {10, 180}, {30, 60}, {70, 15}, {200, 4}, {-10, 0}}; /* metres, and captures in 6 s */
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        int frames = CASES[i][0] < 48 ? test_count(24, 360) : 360;
        int captures = 0;
        stage.camera->eye = (dio_dvec3){0, CASES[i][0], 3};
        for (int frame = 0; frame < frames; frame++) {
            dio_water_update(pool, NULL, 0, TEST_FRAME_SECONDS);
            captures += dio_water_capture(pool, renderer, 1);
        }
        assert_int_equal(captures * 360 / frames, CASES[i][1]);
    }
    dio_water_destroy(pool);
    assert_null(dio_water_create(
        stage.scene, &(dio_water_desc){.radius = 1, .jets = &(dio_jet){{0, -1, 0}}, .jet_count = 1}));
    assert_contains(dio_scene_error(stage.scene)->message, "jet 0 needs");
    assert_null(dio_water_create(stage.scene, &(dio_water_desc){.radius = 1, .depth = 1e38f}));
    test_close(&stage);
}

RUN_TESTS(CASE(a_bowl_keeps_its_volume_and_stays_bounded_however_it_is_struck),
          CASE(a_wave_travels_at_the_speed_of_its_depth_and_carries_foam),
          CASE(a_jet_carries_the_same_discharge_all_the_way_to_the_surface),
          CASE(a_pool_mirrors_what_is_above_shows_what_is_below_and_captures_less_from_afar))
