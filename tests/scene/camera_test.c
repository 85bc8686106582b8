/* Rays, framing and picking. */
#include "base/noise.h"
#include "support/stage.h"

#define ASPECT 1.5f

static dio_camera random_camera(dio_splitmix *random, bool orthographic) {
    return (dio_camera){
        .eye = {dio_splitmix_range(random, -9, 9), dio_splitmix_range(random, -9, 9),
                dio_splitmix_range(random, -9, 9)},
        .lens = {dio_splitmix_range(random, 0.2f, 2), orthographic ? 5 : 0},
    };
}

TEST(a_ray_through_a_screen_point_projects_back_to_it) {
    dio_splitmix random = {3};
    for (int round = 0; round < 200; round++) {
        dio_camera camera = random_camera(&random, round % 2);
        camera.eye = round < 2 ? (dio_dvec3){0, 5, 0} : camera.eye; /* straight down, along `up` */
        dio_vec2 screen = {dio_splitmix_range(&random, 0, 1), dio_splitmix_range(&random, 0, 1)};
        dio_ray ray = dio_camera_ray(&camera, ASPECT, screen);
        dio_vec2 back;
        assert_true(dio_camera_project(&camera, ASPECT, dio_dvec3_offset(ray.origin, ray.direction), &back));
        assert_near(back.x, screen.x, 1e-4);
        assert_near(back.y, screen.y, 1e-4);
        assert_false(dio_camera_project(
            &camera, ASPECT, dio_dvec3_offset(ray.origin, dio_vec3_scale(ray.direction, -1)), &back));
    }
}

TEST(framing_shows_every_corner_and_fills_much_of_the_view) {
    const dio_bounds bounds = {{-1, 2, 3}, {3, 5, 5}};
    dio_splitmix random = {4};
    for (int round = 0; round < 200; round++) {
        dio_camera camera = random_camera(&random, round % 2);
        dio_camera_frame(&camera, ASPECT, bounds);
        float farthest = 0;
        for (int i = 0; i < 8; i++) {
            dio_dvec3 corner = {(i & 1 ? bounds.max : bounds.min).x, (i & 2 ? bounds.max : bounds.min).y,
                                (i & 4 ? bounds.max : bounds.min).z};
            dio_vec2 screen;
            assert_true(dio_camera_project(&camera, ASPECT, corner, &screen));
            farthest = dio_maxf(farthest, dio_maxf(fabsf(screen.x - 0.5f), fabsf(screen.y - 0.5f)));
        }
        assert_near(farthest, 0.4, 0.1);
    }
}

TEST(a_pick_finds_the_nearest_visible_surface) {
    const dio_ray ray = {{2400000.25, 0, 10}, {0, 0, -3}};
    test_stage stage = test_open_scene();
    dio_entity back =
        test_box(&stage, (dio_dvec3){2400000, 0, 0}, (dio_vec3){1, 1, 1}, dio_material_defaults());
    dio_entity front =
        test_box(&stage, (dio_dvec3){2400000, 0, 3}, (dio_vec3){1, 1, 1}, dio_material_defaults());
    dio_hit hit;
    assert_true(dio_scene_pick(stage.scene, ray, &hit));
    assert_true(dio_same(hit.entity, front));
    assert_place(hit.position, 2400000.25, 0, 3.5);
    assert_near(hit.distance, 6.5, TEST_METRES);
    assert_near(hit.normal.z, 1, TEST_METRES);
    dio_entity_set_visible(stage.scene, front, false);
    assert_true(dio_scene_pick(stage.scene, ray, &hit));
    assert_true(dio_same(hit.entity, back));
    assert_false(dio_scene_pick(stage.scene, (dio_ray){ray.origin, {0, 0, 1}}, &hit));
    test_close(&stage);
}

TEST(picking_agrees_with_the_id_channel_on_every_shape_and_on_a_posed_skin) {
    test_stage stage = test_open_app();
    const dio_material plain = {0};
    const dio_mesh meshes[] = {
        dio_mesh_sphere(stage.assets, 0.7f, plain),
        dio_mesh_torus(stage.assets, 0.6f, 0.2f, plain),
        dio_mesh_plane(stage.assets, 1, 2, plain),
        dio_mesh_lathe(stage.assets, (const dio_vec2[]){{0, 0}, {0.5f, 0}, {0, 1}}, 3, plain),
    };
    for (size_t i = 0; i < DIO_COUNT(meshes); i++) {
        dio_spawn(stage.scene, &(dio_spawn_desc){.mesh = meshes[i], .position = {i * 1.5 - 2.3, -1, 1}});
    }
    test_pose(&stage, test_show(&stage, test_load_rig(&stage)), "stretch", 0.7f);
    *stage.camera = (dio_camera){.eye = {1, 4, 7}};
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_ID);
    int disagreements = 0;
    for (int y = 0; y < TEST_SIDE; y++) {
        for (int x = 0; x < TEST_SIDE; x++) {
            dio_hit hit;
            dio_ray ray =
                dio_camera_ray(stage.camera, 1, (dio_vec2){(x + 0.5f) / TEST_SIDE, (y + 0.5f) / TEST_SIDE});
            uint32_t picked = dio_scene_pick(stage.scene, ray, &hit) ? DIO_ID_COLOR(hit.entity) : 0;
            test_color drawn = test_pixel(picture, x, y);
            disagreements += picked != (uint32_t)(drawn.r << 16 | drawn.g << 8 | drawn.b);
        }
    }
    assert_true(test_coverage(picture) > 700);
    assert_in_range(disagreements, 0, 3);
    test_close(&stage);
}

RUN_TESTS(CASE(a_ray_through_a_screen_point_projects_back_to_it),
          CASE(framing_shows_every_corner_and_fills_much_of_the_view),
          CASE(a_pick_finds_the_nearest_visible_surface),
          CASE(picking_agrees_with_the_id_channel_on_every_shape_and_on_a_posed_skin))
