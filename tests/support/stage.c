#include "support/stage.h"

#include <stdlib.h>

enum {
    COLOR_TOLERANCE = 3,
    SHADOW_TEXELS = 512,
    SHADOW_CASCADES = 2
};

test_stage test_open_scene(void) {
    test_stage stage = {.assets = dio_assets_create()};
    assert_non_null(stage.assets);
    stage.scene = dio_scene_create(stage.assets);
    assert_non_null(stage.scene);
    stage.camera = dio_scene_camera(stage.scene);
    stage.environment = dio_scene_environment(stage.scene);
    return stage;
}

test_stage test_open_app(void) {
    dio_error error = {0};
    dio_app *app =
        dio_app_create(&(dio_app_desc){.headless = true, .width = TEST_SIDE, .height = TEST_SIDE}, &error);
    assert_string_equal(error.message, "");
    assert_non_null(app);
    dio_scene *scene = dio_app_scene(app);
    test_stage stage = {app, dio_app_assets(app), scene, dio_scene_camera(scene),
                        dio_scene_environment(scene)};
    dio_renderer_configure(dio_app_renderer(app),
                           &(dio_render_settings){DIO_ANTIALIAS_NONE, SHADOW_TEXELS, SHADOW_CASCADES, 1});
    *stage.camera = (dio_camera){.eye.z = 10, .lens.ortho_height = 4};
    stage.environment->sun_direction = (dio_vec3){0, 0, 1};
    stage.environment->sun_color = (dio_color){1, 1, 1};
    stage.environment->sun_intensity = DIO_PI;
    stage.environment->sky_intensity = 0;
    stage.environment->background = DIO_BACKGROUND_TRANSPARENT;
    stage.environment->tone_mapping = DIO_TONE_NONE;
    return stage;
}

void test_close(test_stage *stage) {
    for (int i = 0; i < TEST_MOST_PICTURES; i++) {
        dio_free(stage->pictures[i].rgba);
    }
    if (stage->app) {
        dio_app_destroy(stage->app);
    } else {
        dio_scene_destroy(stage->scene);
        dio_assets_destroy(stage->assets);
    }
}

dio_model test_open(test_stage *stage, const dio_model_desc *desc) {
    dio_model model = dio_model_open(stage->assets, desc);
    dio_assets_wait(stage->assets);
    return model;
}

dio_model test_load(test_stage *stage, test_gltf *gltf) {
    dio_buffer glb = test_gltf_glb(gltf);
    dio_model model = test_open(stage, &(dio_model_desc){test_path("model.glb"), glb.data, glb.size});
    dio_buffer_free(&glb);
    return model;
}

dio_model test_load_rig(test_stage *stage) {
    test_gltf gltf = {0};
    test_add_rig(&gltf, TEST_UNSIGNED_BYTE);
    return test_load(stage, &gltf);
}

dio_entity test_show(test_stage *stage, dio_model model) {
    if (dio_model_state(stage->assets, model) != DIO_LOAD_READY) {
        fail_msg("%s", dio_assets_error(stage->assets)->message);
    }
    dio_entity entity = dio_spawn(stage->scene, &(dio_spawn_desc){.model = model});
    assert_false(dio_is_null(entity));
    dio_release(stage->assets, model);
    return entity;
}

void test_pose(test_stage *stage, dio_entity entity, const char *clip, float time) {
    dio_play_desc play = {clip, .time = time, .once = true, .paused = true};
    assert_true(dio_entity_play(stage->scene, entity, &play));
}

dio_material_desc test_matte(dio_color color) {
    dio_material_desc desc = dio_material_defaults();
    desc.base_color = color;
    desc.roughness = 1;
    return desc;
}

dio_material_desc test_unlit(dio_color color) {
    dio_material_desc desc = test_matte(color);
    desc.shading = DIO_SHADING_UNLIT;
    return desc;
}

dio_entity test_box(test_stage *stage, dio_dvec3 position, dio_vec3 size, dio_material_desc material) {
    dio_material handle = dio_material_create(stage->assets, &material);
    assert_false(dio_is_null(handle));
    dio_mesh mesh = dio_mesh_box(stage->assets, size, handle);
    dio_entity entity = dio_spawn(stage->scene, &(dio_spawn_desc){.position = position, .mesh = mesh});
    assert_false(dio_is_null(entity));
    dio_release(stage->assets, mesh);
    dio_release(stage->assets, handle);
    return entity;
}

bool test_is_solid_at(test_stage *stage, double x, double y) {
    dio_hit hit;
    return dio_scene_pick(stage->scene, (dio_ray){{x, y, 100}, {0, 0, -1}}, &hit);
}

dio_pixels test_capture(test_stage *stage, dio_channel channel) {
    dio_pixels *picture = &stage->pictures[stage->picture_count++ % TEST_MOST_PICTURES];
    dio_free(picture->rgba);
    dio_error error;
    if (!dio_app_capture(stage->app, channel, picture, &error)) {
        fail_msg("%s", error.message);
    }
    return *picture;
}

test_color test_color_at(const test_stage *stage, dio_pixels picture, dio_dvec3 place) {
    dio_vec2 screen;
    assert_true(dio_camera_project(stage->camera, 1, place, &screen));
    assert_true(screen.x >= 0 && screen.x < 1 && screen.y >= 0 && screen.y < 1);
    return test_pixel(picture, (int)(screen.x * picture.width), (int)(screen.y * picture.height));
}

dio_renderer_stats test_render_stats(test_stage *stage) {
    return dio_renderer_get_stats(dio_app_renderer(stage->app));
}

void test_color_is(test_color color, uint32_t hex, const char *file, int line) {
    if (abs(color.r - (int)(hex >> 16)) > COLOR_TOLERANCE ||
        abs(color.g - (uint8_t)(hex >> 8)) > COLOR_TOLERANCE ||
        abs(color.b - (uint8_t)hex) > COLOR_TOLERANCE || color.a != UINT8_MAX) {
        print_error("the colour is %02X%02X%02X with alpha %d, not %06X\n", color.r, color.g, color.b,
                    color.a, hex);
        _fail(file, line);
    }
}

void test_place_is(dio_dvec3 place, dio_dvec3 expected, const char *file, int line) {
    test_near(place.x, expected.x, TEST_METRES, "x", file, line);
    test_near(place.y, expected.y, TEST_METRES, "y", file, line);
    test_near(place.z, expected.z, TEST_METRES, "z", file, line);
}

void test_has_problem(test_stage *stage, dio_model model, dio_severity severity, const char *place,
                      const char *cause, const char *file, int line) {
    const dio_report *report = dio_model_report(stage->assets, model);
    assert_non_null(report);
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= problems[i].severity == severity && strncmp(problems[i].place, place, strlen(place)) == 0 &&
                 strstr(problems[i].cause, cause);
    }
    dio_load_state expected = severity == DIO_ERROR ? DIO_LOAD_FAILED : DIO_LOAD_READY;
    if (!found || dio_model_state(stage->assets, model) != expected) {
        char *json = dio_report_json(report);
        print_error("expected the %s \"%s\" at \"%s\", but the report is %s", dio_severity_name(severity),
                    cause, place, json);
        dio_free(json);
        _fail(file, line);
    }
}
