#include "support/stage.h"

#include <diorama/interpolator.h>
#include <diorama/random.h>

static dio_entity spawn_plain(void *user, dio_scene *scene, const dio_sample *sample) {
    (void)sample;
    ++*(int *)user;
    return dio_spawn(scene, &(dio_spawn_desc){0});
}

static dio_dvec3 shown_at(test_stage *stage, dio_interpolator *movers, uint32_t id, float blend) {
    dio_interpolator_show(movers, blend);
    return dio_entity_world_position(stage->scene, dio_interpolator_entity(movers, id));
}

TEST(each_id_follows_its_own_samples_however_they_are_shuffled_added_and_dropped) {
    enum {
        IDS = 600
    };
    test_stage stage = test_open_scene();
    int spawned = 0;
    dio_interpolator *movers =
        dio_interpolator_create(stage.scene, &(dio_interpolator_desc){spawn_plain, &spawned});
    dio_random random = dio_random_stream(7, 0);
    bool was_there[IDS] = {0};
    int arrivals = 0;
    for (int tick = 0; tick < 40; tick++) {
        dio_sample samples[IDS];
        bool is_there[IDS];
        uint32_t count = 0;
        for (uint32_t id = 0; id < IDS; id++) {
            is_there[id] = dio_random_below(&random, 10) > 0;
            if (is_there[id]) {
                uint32_t place = tick % 2 ? dio_random_below(&random, count + 1) : count;
                samples[count] = (dio_sample){id, .position = {2.4e6 + tick, id, 0}};
                dio_sample displaced = samples[place];
                samples[place] = samples[count];
                samples[count++] = displaced;
            }
        }
        uint32_t part = dio_random_below(&random, count);
        assert_true(dio_interpolator_push_part(movers, samples, part));
        assert_true(dio_interpolator_push(movers, samples + part, count - part));
        dio_interpolator_show(movers, 0.25f);
        assert_int_equal(dio_scene_count(stage.scene), count);
        for (uint32_t id = 0; id < IDS; id++) {
            dio_entity entity = dio_interpolator_entity(movers, id);
            assert_int_equal(dio_entity_alive(stage.scene, entity), is_there[id]);
            if (is_there[id]) {
                assert_place(dio_entity_position(stage.scene, entity), 2.4e6 + tick - was_there[id] * 0.75,
                             id, 0);
            }
            arrivals += is_there[id] && !was_there[id];
            was_there[id] = is_there[id];
        }
    }
    assert_int_equal(spawned, arrivals);
    dio_interpolator_destroy(movers);
    assert_int_equal(dio_scene_count(stage.scene), 0);
    test_close(&stage);
}

TEST(a_turn_is_smoothed_but_a_jump_or_a_new_kind_is_not) {
    test_stage stage = test_open_scene();
    int spawned = 0;
    dio_interpolator *movers = dio_interpolator_create(
        stage.scene, &(dio_interpolator_desc){spawn_plain, &spawned, .turns = true, .jump = 2});
    dio_quat quarter = dio_quat_axis_angle((dio_vec3){0, 1, 0}, 90 * DIO_DEGREES);
    dio_interpolator_push(movers, (dio_sample[]){{1}, {2}, {3}}, 3);
    const dio_sample next[] = {{1, 0, {1}, quarter}, {2, 0, {5}}, {3, 1, {1}}, {1, 0, {9}}};
    dio_interpolator_push(movers, next, 4);
    assert_place(shown_at(&stage, movers, 1, 0.5f), 0.5, 0, 0);
    assert_near(dio_entity_rotation(stage.scene, dio_interpolator_entity(movers, 1)).y,
                sinf(22.5f * DIO_DEGREES), 1e-4);
    assert_place(shown_at(&stage, movers, 2, 0.5f), 5, 0, 0);
    assert_place(shown_at(&stage, movers, 3, 0.5f), 1, 0, 0);
    assert_int_equal(spawned, 4);
    dio_interpolator_destroy(movers);
    test_close(&stage);
}

TEST(nothing_else_can_place_what_is_interpolated_and_a_bad_sample_leaves_it_where_it_was) {
    test_stage stage = test_open_scene();
    int spawned = 0;
    dio_interpolator *movers =
        dio_interpolator_create(stage.scene, &(dio_interpolator_desc){spawn_plain, &spawned});
    dio_interpolator_push(movers, (dio_sample[]){{1}, {2}}, 2);
    dio_interpolator_push(movers, (dio_sample[]){{1, 0, {3}}, {2}}, 2);
    dio_entity mover = dio_interpolator_entity(movers, 1);
    assert_false(dio_entity_set_position(stage.scene, mover, (dio_dvec3){9}));
    assert_false(dio_scene_move(stage.scene, &mover, &(dio_dvec3){9}, NULL, 1));
    assert_false(dio_entity_set_parent(stage.scene, mover, dio_interpolator_entity(movers, 2)));
    assert_contains(dio_scene_error(stage.scene)->message, "placed by its interpolator");
    dio_despawn(stage.scene, dio_interpolator_entity(movers, 2));
    dio_entity heir = dio_spawn(stage.scene, &(dio_spawn_desc){0});
    dio_interpolator_push(movers, (dio_sample[]){{1, 0, {NAN}}, {2, 0, {500}}}, 2);
    assert_contains(dio_scene_error(stage.scene)->message, "not finite");
    assert_place(shown_at(&stage, movers, 1, NAN), 3, 0, 0);
    assert_place(dio_entity_position(stage.scene, heir), 0, 0, 0);
    dio_interpolator_destroy(movers);
    test_close(&stage);
}

/* A box that carries another. */
static dio_entity spawn_pair(void *user, dio_scene *scene, const dio_sample *sample) {
    const dio_mesh *box = user;
    dio_entity entity = dio_spawn(scene, &(dio_spawn_desc){.position = sample->position, .mesh = *box});
    dio_spawn(scene,
              &(dio_spawn_desc){
                  .parent = entity, .position = {0, 1}, .mesh = *box, .name = sample->id ? NULL : "rider"});
    return entity;
}

TEST(a_traveller_is_drawn_and_picked_where_it_is_however_far_and_fast_it_goes) {
    test_stage stage = test_open_app();
    dio_mesh box = dio_mesh_box(stage.assets, (dio_vec3){0.5f, 0.5f, 0.5f}, (dio_material){0});
    dio_interpolator *movers =
        dio_interpolator_create(stage.scene, &(dio_interpolator_desc){spawn_pair, &box});
    dio_camera *camera = dio_scene_camera(stage.scene);
    dio_random random = dio_random_stream(3, 0);
    dio_sample samples[] = {{1, 0, {2.4e6, 20}}, {0, 0, {2.4e6}}};
    for (int tick = 0; tick < test_count(60, 1000); tick++) {
        samples[1].position.x +=
            tick % 10 == 9 ? dio_random_range(&random, -90, 190) : dio_random_range(&random, 0, 4);
        dio_interpolator_push(movers, samples, 2);
        dio_dvec3 at = shown_at(&stage, movers, 0, (float)dio_random_next(&random));
        *camera = (dio_camera){{at.x, 0, 5}, at, .lens.ortho_height = 3};
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_ID);
        assert_color(test_color_at(&stage, picture, at), DIO_ID_COLOR(dio_interpolator_entity(movers, 0)));
        assert_color(test_color_at(&stage, picture, (dio_dvec3){at.x, 1}),
                     DIO_ID_COLOR(dio_scene_find(stage.scene, "rider")));
        assert_int_equal(test_render_stats(&stage).total.instances, 2);
        dio_hit hit;
        assert_true(dio_scene_pick(stage.scene, (dio_ray){camera->eye, {0, 0, -1}}, &hit));
    }
    dio_interpolator_destroy(movers);
    test_close(&stage);
}

TEST(a_frame_between_snapshots_sends_nothing_for_each_mover) {
    enum {
        CROWD = 3000
    };
    static dio_sample samples[CROWD];
    test_stage stage = test_open_app();
    dio_mesh box = dio_mesh_box(stage.assets, (dio_vec3){0.5f, 0.5f, 0.5f}, (dio_material){0});
    dio_interpolator *movers =
        dio_interpolator_create(stage.scene, &(dio_interpolator_desc){spawn_pair, &box});
    for (int tick = 0; tick < 3; tick++) {
        for (uint32_t i = 0; i < CROWD; i++) {
            samples[i] = (dio_sample){i, 0, {50 + tick, i}};
        }
        dio_interpolator_push(movers, samples, CROWD);
        test_capture(&stage, DIO_CHANNEL_ID);
    }
    assert_in_range(test_render_stats(&stage).uploaded_bytes, CROWD * 32, CROWD * 36);
    dio_interpolator_show(movers, 0.5f);
    test_capture(&stage, DIO_CHANNEL_ID);
    assert_in_range(test_render_stats(&stage).uploaded_bytes, 1, CROWD * 4);
    dio_interpolator_destroy(movers);
    test_close(&stage);
}

TEST(a_bulk_move_reaches_the_picture_and_the_culling_and_refuses_what_is_not_finite) {
    test_stage stage = test_open_app();
    dio_vec3 size = {0.5f, 0.5f, 0.5f};
    dio_entity boxes[4] = {test_box(&stage, (dio_dvec3){900}, size, test_unlit((dio_color){1, 0, 0})),
                           test_box(&stage, (dio_dvec3){0}, size, test_unlit((dio_color){0, 1, 0})),
                           test_box(&stage, (dio_dvec3){-1, -1}, size, test_unlit((dio_color){0, 0, 1}))};
    dio_entity child = test_box(&stage, (dio_dvec3){0, -1}, size, test_unlit((dio_color){1, 1, 0}));
    dio_entity_set_parent(stage.scene, child, boxes[1]);
    test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_false(dio_scene_move(stage.scene, boxes, (dio_dvec3[4]){{-1, 1}, {1, 1}, {NAN}}, NULL, 4));
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){-1, 1}), 0xFF0000);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){1, 1}), 0x00FF00);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){1, 0}), 0xFFFF00);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){-1, -1}), 0x0000FF);
    assert_contains(dio_scene_error(stage.scene)->message, "not finite");
    test_close(&stage);
}

TEST(a_crowd_that_moves_within_its_cell_is_culled_where_it_goes_and_sends_only_its_offsets) {
    enum {
        CROWD = 5000
    };
    static dio_entity crowd[CROWD];
    static dio_dvec3 places[CROWD];
    test_stage stage = test_open_app();
    dio_mesh box = dio_mesh_box(stage.assets, (dio_vec3){0.5f, 0.5f, 0.5f}, (dio_material){0});
    for (int i = 0; i < CROWD; i++) {
        places[i] = (dio_dvec3){50, i * 0.01, 0};
        crowd[i] = dio_spawn(stage.scene, &(dio_spawn_desc){.position = places[i], .mesh = box});
    }
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 0);
    const int chosen[] = {0, 63, 2047, 2048, CROWD - 1}; /* the ends of chunks, and of the table's runs */
    for (size_t i = 0; i < DIO_COUNT(chosen); i++) {
        dio_dvec3 away = places[chosen[i]];
        places[chosen[i]] = (dio_dvec3){1, -1, 0};
        dio_scene_move(stage.scene, crowd, places, NULL, CROWD);
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_ID);
        assert_color(test_color_at(&stage, picture, places[chosen[i]]), DIO_ID_COLOR(crowd[chosen[i]]));
        assert_in_range(test_render_stats(&stage).uploaded_bytes, CROWD * 16, CROWD * 20);
        places[chosen[i]] = away;
    }
    test_close(&stage);
}

RUN_TESTS(CASE(nothing_else_can_place_what_is_interpolated_and_a_bad_sample_leaves_it_where_it_was),
          CASE(a_traveller_is_drawn_and_picked_where_it_is_however_far_and_fast_it_goes),
          CASE(a_frame_between_snapshots_sends_nothing_for_each_mover),
          CASE(a_crowd_that_moves_within_its_cell_is_culled_where_it_goes_and_sends_only_its_offsets),
          CASE(each_id_follows_its_own_samples_however_they_are_shuffled_added_and_dropped),
          CASE(a_turn_is_smoothed_but_a_jump_or_a_new_kind_is_not),
          CASE(a_bulk_move_reaches_the_picture_and_the_culling_and_refuses_what_is_not_finite))
