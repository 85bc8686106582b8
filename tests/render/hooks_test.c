#include "app/app.h"
#include "render/shader_source.h"
#include "support/stage.h"

static dio_entity hooked_box(test_stage *stage, double x, const dio_hook_desc *hooks, size_t count) {
    dio_material_desc desc = test_unlit((dio_color){1, 1, 1});
    desc.parameters[1] = (dio_vec4){0, 0.5f, 0, 0};
    for (size_t i = 0; i < count; i++) {
        desc.hooks[i] = dio_hook_create(stage->assets, &hooks[i]);
    }
    dio_entity box = test_box(stage, (dio_dvec3){x}, (dio_vec3){1, 1, 1}, desc);
    for (size_t i = 0; i < count; i++) {
        dio_release(stage->assets, desc.hooks[i]);
    }
    return box;
}

TEST(hooks_run_in_order_and_read_parameters_and_entity_data) {
    const dio_hook_desc hooks[] = {
        {.surface = "vec3 value = parameters[1].rgb; surface.base_color = value;"},
        {.functions = "vec3 turned(vec3 c) { return c.gbr; }",
         .surface =
             "vec3 value = turned(surface.base_color); surface.base_color = value + surface.data.rgb;"},
    };
    test_stage stage = test_open_app();
    dio_entity box = hooked_box(&stage, 0, hooks, DIO_COUNT(hooks));
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0xBC0000);
    dio_entity_set_data(stage.scene, box, (dio_vec4){0, 0, 1, 0});
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0), 0xBC00FF);
    dio_despawn(stage.scene, box);
    assert_int_equal(dio_assets_get_stats(stage.assets).hooks, 0);
    test_close(&stage);
}

TEST(a_hook_that_moves_a_mesh_into_view_is_not_culled) {
    test_stage stage = test_open_app();
    hooked_box(&stage, 20, &(dio_hook_desc){.vertex = "vertex.offset.x -= 20.0;", .reach = 20}, 1);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0xFFFFFF);
    test_close(&stage);
}

TEST(a_hook_that_does_not_compile_is_named_once_and_the_rest_still_draws) {
    const dio_hook_desc hooks[] = {{"sway", .vertex = "vertex.offset.x += 0.0;"},
                                   {"glow", .surface = "\nsurface.emissive = no_such_thing;"}};
    test_stage stage = test_open_app();
    hooked_box(&stage, 0, hooks, DIO_COUNT(hooks));
    dio_error error;
    assert_false(dio_app_draw(stage.app, &error));
    assert_int_equal(error.status, DIO_ERROR_GRAPHICS);
    assert_contains(error.message, "2 \"glow\"");
    assert_contains(error.message, "no_such_thing");
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0xFFFFFF);
    test_close(&stage);
}

TEST(a_hook_reads_its_own_textures) {
    test_stage stage = test_open_app();
    dio_material_desc desc = test_unlit((dio_color){1, 1, 1});
    desc.slots[DIO_SLOT_HOOK_1].texture = dio_texture_create(
        stage.assets, &(dio_texture_desc){1, 1, (const uint8_t[]){0x20, 0x40, 0x80, 0xFF}});
    desc.hooks[3] = dio_hook_create(
        stage.assets,
        &(dio_hook_desc){.surface = "surface.base_color = texture(hook_texture_1, surface.uv).rgb;"});
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, desc);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 0), 0x204080);
    test_close(&stage);
}

static void save_shaders(const char *from, const char *to) {
    for (const dio_shader_file *file = DIO_SHADER_FILES; file->name; file++) {
        const char *found = strstr(file->text, from);
        dio_buffer text = {0};
        dio_buffer_append(&text, file->text, found ? (size_t)(found - file->text) : strlen(file->text));
        dio_buffer_format(&text, "%s%s", found ? to : "", found ? found + strlen(from) : "");
        test_write(file->name, text.data, text.size);
        dio_buffer_free(&text);
    }
}

TEST(the_engines_own_shaders_reload_and_a_broken_one_changes_nothing) {
    const char *old = "encode_srgb(surface.base_color)";
    test_stage stage = test_open_app();
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){1, 0, 0}));
    save_shaders(old, "surface.base_color.bgr");
    dio_app_reload_shaders(stage.app, test_path("."));
    dio_app_step(stage.app, 0);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 0, 0), 0x0000FF);
    save_shaders(old, "oops");
    dio_error error;
    dio_pixels picture;
    for (double deadline = dio_clock() + 60;
         dio_app_capture(stage.app, DIO_CHANNEL_BASE_COLOR, &picture, &error);) {
        dio_free(picture.rgba);
        dio_app_step(stage.app, 0);
        assert_true(dio_clock() < deadline);
    }
    assert_contains(error.message, "oops");
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 0, 0), 0x0000FF);
    test_close(&stage);
}

RUN_TESTS(CASE(the_engines_own_shaders_reload_and_a_broken_one_changes_nothing),
          CASE(hooks_run_in_order_and_read_parameters_and_entity_data),
          CASE(a_hook_that_moves_a_mesh_into_view_is_not_culled),
          CASE(a_hook_that_does_not_compile_is_named_once_and_the_rest_still_draws),
          CASE(a_hook_reads_its_own_textures))
