#include "support/stage.h"

#include <diorama/builder.h>
#include <diorama/registry.h>

#include <stdio.h>
#include <time.h>

typedef struct toy {
    uint32_t color;
    float size;
    const char *arm; /* the name of a second node, which the clip "wave" lifts by a metre a second */
    bool skinned;
} toy;

static void *build_toy(toy t, size_t *size) {
    dio_builder *builder = dio_builder_create();
    dio_material_desc paint = test_unlit(dio_srgb(t.color));
    dio_builder_material(builder, "paint", &paint);
    float side = t.size > 0 ? t.size : 1;
    dio_builder_box(builder, &(dio_piece){"body", "paint"}, (dio_vec3){side, side, side});
    if (t.arm) {
        dio_builder_node(builder, &(dio_node_desc){t.arm, "body", {side, 0, 0}, .joint = t.skinned});
        dio_piece hand = {
            t.skinned ? "skin" : t.arm, "paint", {t.skinned ? side : 0}, .joint = t.skinned ? t.arm : NULL};
        dio_builder_box(builder, &hand, (dio_vec3){side, side, side});
        dio_builder_keys(builder, &(dio_keys_desc){"wave", t.arm, 2, (float[]){0, 4},
                                                   (dio_vec3[]){{side, 0, 0}, {side, 4, 0}}});
    }
    void *glb = dio_builder_glb(builder, size, NULL);
    dio_builder_destroy(builder);
    assert_non_null(glb);
    return glb;
}

static void save(const char *name, toy t, double share) {
    size_t size;
    void *glb = build_toy(t, &size);
    uint64_t before = dio_file_stamp(test_path(name));
    do { /* two saves of one size within a tick of the file system's clock look the same */
        test_write(name, glb, (size_t)((double)size * share));
    } while (dio_file_stamp(test_path(name)) == before);
    dio_free(glb);
}

static dio_model grey_placeholder(void *user, dio_assets *assets, const char *key) {
    ++*(int *)user;
    size_t size;
    void *glb = build_toy((toy){0x808080}, &size);
    dio_model model = dio_model_open(assets, &(dio_model_desc){key, glb, size});
    dio_free(glb);
    return model;
}

static int placeholders_made;

static dio_registry open_registry(test_stage *stage) {
    placeholders_made = 0;
    return dio_registry_create(stage->assets,
                               &(dio_registry_desc){test_path("."), grey_placeholder, &placeholders_made});
}

static void catch_up(test_stage *stage, dio_registry registry) {
    dio_registry_check(stage->assets, registry);
    dio_assets_wait(stage->assets);
    dio_scene_update(stage->scene, 0);
}

static dio_entity spawn_key(test_stage *stage, dio_registry registry, const char *key, const dio_fit *fit) {
    dio_model model = dio_registry_model(stage->assets, registry, key, fit);
    dio_entity entity = dio_spawn(stage->scene, &(dio_spawn_desc){.model = model, .autoplay = true});
    catch_up(stage, registry);
    return entity;
}

#define assert_shows(stage, hex) assert_color(test_look(stage, DIO_CHANNEL_BASE_COLOR, 0, 0, 0), hex)

TEST(a_key_shows_its_placeholder_then_its_file_then_its_placeholder) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    spawn_key(&stage, registry, "kit/press", NULL);
    assert_shows(&stage, 0x808080);
    save("kit/press.glb", (toy){0xFF0000}, 1);
    catch_up(&stage, registry);
    assert_shows(&stage, 0xFF0000);
    remove(test_path("kit/press.glb"));
    catch_up(&stage, registry);
    assert_shows(&stage, 0x808080);
    assert_int_equal(placeholders_made, 2);
    assert_int_equal(dio_assets_get_stats(stage.assets).failed, 0);
    test_close(&stage);
}

TEST(a_running_app_swaps_by_itself_and_keeps_ticking) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    save("press.glb", (toy){0xFF0000, .arm = "arm"}, 1);
    dio_entity entity = spawn_key(&stage, registry, "press", NULL);
    uint32_t swaps = dio_registry_swaps(stage.assets, registry);
    save("press.glb", (toy){0x0000FF, .arm = "arm"}, 1);
    int ticks = 0;
    for (; ticks < 100 && dio_registry_swaps(stage.assets, registry) == swaps; ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000},
                  NULL); /* so a hundred ticks are a second or more */
        dio_app_step(stage.app, TEST_FRAME_SECONDS);
    }
    assert_shows(&stage, 0x0000FF);
    float time;
    assert_string_equal(dio_entity_clip(stage.scene, entity, &time), "wave");
    assert_near(time, ticks * TEST_FRAME_SECONDS, 1e-4);
    test_close(&stage);
}

TEST(a_half_written_file_keeps_the_old_model_and_says_why) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    save("press.glb", (toy){0xFF0000}, 1);
    spawn_key(&stage, registry, "press", NULL);
    const double shares[] = {0, 0.01, 0.5, 0.99};
    for (size_t i = 0; i < DIO_COUNT(shares); i++) {
        save("press.glb", (toy){0x00FF00}, shares[i]);
        catch_up(&stage, registry);
        assert_shows(&stage, 0xFF0000);
    }
    assert_contains(test_log(), "truncated");
    assert_contains(test_log(), "\"press\" stays as it was");
    save("press.glb", (toy){0x00FF00}, 1);
    catch_up(&stage, registry);
    assert_shows(&stage, 0x00FF00);
    assert_int_equal(placeholders_made, 0);
    test_close(&stage);
}

TEST(memory_is_level_after_a_hundred_swaps) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    spawn_key(&stage, registry, "press", NULL);
    spawn_key(&stage, registry, "press", NULL);
    size_t bytes = 0;
    dio_renderer_stats gpu = {0};
    for (int swap = 0; swap < 104; swap++) {
        uint32_t color = swap % 2 ? 0x00FFFF : 0xFFFF00;
        save("press.glb", (toy){color, .arm = swap % 2 ? "left" : "right", .skinned = swap % 2}, 1);
        catch_up(&stage, registry);
        dio_pixels picture;
        assert_true(dio_app_capture(stage.app, DIO_CHANNEL_BASE_COLOR, &picture, NULL));
        assert_color(test_color_at(&stage, picture, (dio_dvec3){0}), color);
        dio_free(picture.rgba);
        if (swap == 3) {
            bytes = dio_memory_get_stats().live_bytes;
            gpu = test_render_stats(&stage);
        }
    }
    assert_int_equal(dio_memory_get_stats().live_bytes, bytes);
    assert_int_equal(test_render_stats(&stage).gpu_bytes, gpu.gpu_bytes);
    assert_int_equal(test_render_stats(&stage).gpu_objects, gpu.gpu_objects);
    test_close(&stage);
}

TEST(nodes_of_the_same_name_stay_and_attachments_survive) {
    test_stage stage = test_open_scene();
    dio_registry registry = open_registry(&stage);
    save("press.glb", (toy){.arm = "arm"}, 1);
    dio_entity press = spawn_key(&stage, registry, "press", NULL);
    dio_entity body = dio_entity_find(stage.scene, press, "body");
    dio_entity arm = dio_entity_find(stage.scene, press, "arm");
    dio_entity tool = dio_spawn(stage.scene, &(dio_spawn_desc){.parent = arm});
    dio_entity_set_visible(stage.scene, body, false);
    dio_scene_update(stage.scene, 1);

    save("press.glb", (toy){.size = 3, .arm = "arm", .skinned = true}, 1);
    catch_up(&stage, registry);
    assert_place(dio_entity_world_position(stage.scene, tool), 3, 1, 0);
    assert_true(dio_entity_alive(stage.scene, body) && !dio_entity_visible(stage.scene, body));

    save("press.glb", (toy){0}, 1);
    catch_up(&stage, registry);
    assert_false(dio_entity_alive(stage.scene, arm));
    assert_true(dio_same(dio_entity_parent(stage.scene, tool), press));
    assert_null(dio_entity_clip(stage.scene, press, NULL));
    assert_int_equal(dio_scene_count(stage.scene), 3);
    test_close(&stage);
}

TEST(a_file_is_scaled_to_its_footprint_and_set_on_the_ground) {
    for (int skinned = 0; skinned < 2; skinned++) {
        test_stage stage = test_open_scene();
        dio_registry registry = open_registry(&stage);
        save("press.glb", (toy){.size = 100, .arm = "arm", .skinned = skinned}, 1);
        dio_entity press = spawn_key(&stage, registry, "press", &(dio_fit){{3, 0, 2}, true});
        assert_place(dio_entity_bounds(stage.scene, press).min, -1.5, 0, -0.75);
        assert_place(dio_entity_bounds(stage.scene, press).max, 1.5, 1.5, 0.75);
        test_close(&stage);
    }
}

static void save_picture(const char *name, uint32_t side, uint8_t red, uint8_t blue) {
    uint8_t rgba[8 * 8 * 4];
    for (size_t i = 0; i < (size_t)side * side; i++) {
        memcpy(rgba + i * 4, (uint8_t[]){red, 0, blue, 255}, 4);
    }
    assert_true(dio_png_write(test_path(name), &(dio_pixels){side, side, rgba}, NULL));
}

TEST(a_texture_reloads_at_any_size) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    save_picture("paint.png", 2, 255, 0);
    dio_material_desc material = test_unlit((dio_color){1, 1, 1});
    material.slots[DIO_SLOT_BASE_COLOR].texture =
        dio_registry_texture(stage.assets, registry, "paint", false);
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 2}, material);
    catch_up(&stage, registry);
    assert_shows(&stage, 0xFF0000);
    save_picture("paint.png", 8, 0, 255);
    catch_up(&stage, registry);
    assert_shows(&stage, 0x0000FF);
    test_write_text("paint.png", "\x89PNG");
    catch_up(&stage, registry);
    assert_shows(&stage, 0x0000FF);
    assert_contains(test_log(), "\"paint\" stays as it was");
    test_close(&stage);
}

TEST(a_model_reloads_when_a_file_that_it_refers_to_appears) {
    test_stage stage = test_open_scene();
    dio_registry registry = open_registry(&stage);
    test_write_text("sign.glb",
                    "{\"asset\": {\"version\": \"2.0\"}, \"images\": [{\"uri\": \"paint.png\"}]}");
    spawn_key(&stage, registry, "sign", NULL);
    catch_up(&stage, registry);
    assert_int_equal(dio_registry_swaps(stage.assets, registry), 1);
    save_picture("paint.png", 2, 255, 0);
    catch_up(&stage, registry);
    assert_int_equal(dio_registry_swaps(stage.assets, registry), 2);
    test_close(&stage);
}

TEST(a_hook_reloads_and_a_broken_one_keeps_the_old_programs) {
    test_stage stage = test_open_app();
    dio_registry registry = open_registry(&stage);
    dio_material_desc material = test_unlit((dio_color){1, 1, 1});
    material.hooks[0] = dio_registry_hook(stage.assets, registry, "paint");
    test_box(&stage, (dio_dvec3){0}, (dio_vec3){2, 2, 2}, material);
    catch_up(&stage, registry);
    assert_shows(&stage, 0xFFFFFF);
    test_write_text("paint.glsl", "\xEF\xBB\xBFvec3 red() { return vec3(1, 0, 0); }\r\n#pragma surface\r\n"
                                  "surface.base_color = red();");
    catch_up(&stage, registry);
    assert_shows(&stage, 0xFF0000);
    test_write_text("paint.glsl", "#pragma surface\n\nsurface.base_color = oops;\n");
    catch_up(&stage, registry);
    dio_error error;
    dio_pixels picture;
    assert_false(dio_app_capture(stage.app, DIO_CHANNEL_BASE_COLOR, &picture, &error));
    assert_contains(error.message, "paint.glsl");
    assert_contains(error.message, ":3(");
    assert_shows(&stage, 0xFF0000);
    test_close(&stage);
}

TEST(json_data_reloads_only_when_it_parses) {
    test_stage stage = test_open_scene();
    dio_registry registry = open_registry(&stage);
    dio_data data = dio_registry_data(stage.assets, registry, "tuning.json");
    const char *const texts[] = {"{\"speed\": 1}", "{\"speed\": 2.5}", "{\"speed\": 3,}  "};
    const double speeds[] = {1, 2.5, 2.5};
    for (int i = 0; i < 3; i++) {
        dio_assets_wait(stage.assets);
        test_write_text("tuning.json", texts[i]);
        catch_up(&stage, registry);
        assert_near(dio_json_number(dio_data_json(stage.assets, data), "speed", 0), speeds[i], 0);
    }
    assert_contains(test_log(), "a comma comes before a closing bracket");
    test_close(&stage);
}

TEST(a_key_cannot_leave_the_folder_and_needs_a_file_or_a_placeholder) {
    test_stage stage = test_open_scene();
    dio_registry registry = dio_registry_create(stage.assets, &(dio_registry_desc){test_path(".")});
    const char *const wrong[] = {"",     "/etc/x",     "../x", "a/../../x", "a//b",
                                 "a\\b", "http://x/y", "a?b",  "%2e%2e/x"};
    for (size_t i = 0; i < DIO_COUNT(wrong); i++) {
        assert_true(dio_is_null(dio_registry_model(stage.assets, registry, wrong[i], NULL)));
    }
    dio_entity entity = spawn_key(&stage, registry, "press", NULL);
    assert_contains(dio_assets_error(stage.assets)->message, "press.glb: file not found");
    save("press.glb", (toy){0}, 1);
    catch_up(&stage, registry);
    assert_false(dio_is_null(dio_entity_find(stage.scene, entity, "body")));
    test_close(&stage);
}

TEST(a_swap_survives_any_failed_allocation) {
    for (long count = 0, failed = true; failed; count += test_count(7, 1)) {
        test_stage stage = test_open_scene();
        dio_registry registry = open_registry(&stage);
        dio_entity entity = spawn_key(&stage, registry, "press", &(dio_fit){{1, 1, 1}, true});
        save("press.glb", (toy){.arm = "arm", .skinned = true}, 1);
        test_fail_allocation(count);
        catch_up(&stage, registry);
        failed = test_fail_allocation(-1);
        assert_false(dio_bounds_empty(dio_entity_bounds(stage.scene, entity)));
        test_close(&stage);
    }
}

TEST(one_library_drives_another_rig_by_bone_name) {
    test_stage stage = test_open_scene();
    save("library.glb", (toy){.arm = "arm"}, 1);
    save("giant.glb", (toy){.size = 2, .arm = "arm", .skinned = true}, 1);
    save("stranger.glb", (toy){.arm = "tentacle"}, 1);
    dio_model library = test_open(&stage, &(dio_model_desc){test_path("library.glb")});
    dio_model giant = test_open(&stage, &(dio_model_desc){test_path("giant.glb")});
    dio_entity entity = test_show(&stage, dio_model_with_clips(stage.assets, giant, library));
    dio_release(stage.assets, giant);
    test_pose(&stage, entity, "1", 1);
    assert_place(dio_entity_world_position(stage.scene, dio_entity_find(stage.scene, entity, "arm")), 2, 2,
                 0);
    dio_model stranger = test_open(&stage, &(dio_model_desc){test_path("stranger.glb")});
    assert_true(dio_is_null(dio_model_with_clips(stage.assets, stranger, library)));
    assert_contains(dio_assets_error(stage.assets)->message, "no bone matches");
    test_close(&stage);
}

RUN_TESTS(CASE(a_key_shows_its_placeholder_then_its_file_then_its_placeholder),
          CASE(a_running_app_swaps_by_itself_and_keeps_ticking),
          CASE(a_half_written_file_keeps_the_old_model_and_says_why),
          CASE(memory_is_level_after_a_hundred_swaps),
          CASE(nodes_of_the_same_name_stay_and_attachments_survive),
          CASE(a_file_is_scaled_to_its_footprint_and_set_on_the_ground), CASE(a_texture_reloads_at_any_size),
          CASE(a_model_reloads_when_a_file_that_it_refers_to_appears),
          CASE(a_hook_reloads_and_a_broken_one_keeps_the_old_programs),
          CASE(json_data_reloads_only_when_it_parses),
          CASE(a_key_cannot_leave_the_folder_and_needs_a_file_or_a_placeholder),
          CASE(a_swap_survives_any_failed_allocation), CASE(one_library_drives_another_rig_by_bone_name))
