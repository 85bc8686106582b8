#include "town_visit.h"

#include "support/command.h"

#include <diorama/builder.h>

#include <stdlib.h>

static void walk_to(double x, double z) {
    dio_app_feed(t.app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_KEY_W});
    for (int tick = 0; hypot(t.hero.feet.x - x, t.hero.feet.z - z) > 0.25; tick++) {
        if (tick == 600) {
            fail_msg("stuck at %.2f, %.2f, %.2f on the way to %.1f, %.1f", t.hero.feet.x, t.hero.feet.y,
                     t.hero.feet.z, x, z);
        }
        t.hero.boom.yaw = (float)atan2(t.hero.feet.x - x, t.hero.feet.z - z);
        dio_app_step(t.app, DIO_WALKER_TICK_SECONDS);
    }
    dio_app_feed(t.app, (dio_event){DIO_EVENT_KEY_UP, DIO_KEY_W});
    test_steps(t.app, 20);
}

static void expect(double height, const char *underfoot) {
    assert_near(t.hero.feet.y, height, 0.06);
    assert_string_equal(sound_underfoot(&t, &t.hero.figure), underfoot);
}

TEST(the_hero_crosses_the_bridge_passes_under_the_gallery_climbs_to_it_and_wades) {
    t = (town){0};
    open_town(64, 36);
    expect(0, "stone");
    walk_to(72, 108.5);
    walk_to(90, 108.5);
    expect(0, "stone");
    walk_to(78.5, 108.5);
    walk_to(78.5, 105.5);
    walk_to(99.5, 105.5);
    expect(6, "stone");
    walk_to(99.5, 108.5);
    walk_to(108, 108);
    walk_to(108.5, 90);
    expect(6, "wood");
    hero_place(&t, (dio_dvec3){91.5, 0, 62}, 0); /* the inn */
    assert_near(t.hero.feet.y, 7.5, 0.06);
    hero_place(&t, (dio_dvec3){72, 0, 80}, 0);
    walk_to(72, 74.2);
    expect(0.2, "water");
    assert_false(t.hero.walker.swimming);
    assert_true(dio_voice_playing(dio_app_audio(t.app), t.sound.fountain));
    assert_string_equal(test_log(), "");
    dio_app_destroy(t.app);
}

TEST(the_hero_falls_into_the_moat_swims_under_the_bridge_and_takes_the_bank_stair) {
    t = (town){.given.at = "82,123"};
    open_town(64, 36);
    expect(0, "grass");
    walk_to(82, 118);
    test_steps(t.app, 60);
    expect(-1.95, "water");
    assert_string_equal(dio_entity_clip(t.scene, t.hero.figure.entity, NULL), "tread");
    walk_to(53, 118);
    walk_to(53, 120);
    walk_to(63.3, 120);
    walk_to(63.3, 123);
    expect(0, "grass");
    dio_app_destroy(t.app);
}

TEST(a_circuit_of_2000_tiles_leaves_memory_level_and_compiles_nothing) {
    const int stops = test_count(40, 400);
    t = (town){0};
    open_town(32, 18);
    dio_renderer *renderer = dio_app_renderer(t.app);
    uint32_t compiles = dio_renderer_get_stats(renderer).shader_compiles;
    hero_place(&t, (dio_dvec3){72, 0, 79}, DIO_PI);
    t.hero.boom.pitch = 0.2f; /* above both bowls, so that every pool makes its targets now */
    for (int frame = 0; frame < test_count(3, 12); frame++) {
        test_steps(t.app, 6); /* so that every capture is due */
        assert_true(dio_app_draw(t.app, NULL));
        dio_renderer_stats stats = dio_renderer_get_stats(renderer);
        print_message("%u draw calls at the fountain\n", stats.total.draw_calls);
        assert_true(stats.total.draw_calls <= 600 && stats.passes[DIO_PASS_SECONDARY].draw_calls > 0);
    }

    dio_client_say(t.session.client, "/time night");
    dio_client_say(t.session.client, "/weather rain");
    dio_realm_set_clock(t.session.realm, 5184.5);
    for (int frame = 0; frame < 60 && !(dio_weather_at(t.clock).lightning.flash > 0.1f); frame++) {
        test_steps(t.app, 1);
    }
    assert_true(dio_weather_at(t.clock).lightning.flash > 0.1f && dio_app_draw(t.app, NULL));
    dio_client_say(t.session.client, "/time auto");
    dio_client_say(t.session.client, "/weather auto");
    size_t at_first = dio_memory_get_stats().live_bytes;
    size_t bytes[2];
    uint64_t gpu_bytes[2];
    for (int lap = 0; lap < 2; lap++) {
        for (int stop = 0; stop < stops; stop++) {
            dio_realm_set_clock(t.session.realm, 330 + 900.0 * stop / stops); /* through rain and a night */
            double angle = 2 * M_PI * stop / stops;
            hero_place(&t, (dio_dvec3){72 + 1000 / M_PI * sin(angle), 0, 72 + 1000 / M_PI * cos(angle)}, 0);
            test_steps(t.app, 1);
            assert_true(stop % (stops / 2) != stops / 2 - 1 || dio_app_draw(t.app, NULL));
        }
        for (int i = 0; i < 12; i++) { /* until the realm has let go of what lies behind */
            dio_client_update(t.session.client, &(dio_walker_input){0}, 0.25f);
        }
        bytes[lap] = dio_memory_get_stats().live_bytes;
        gpu_bytes[lap] = dio_renderer_get_stats(renderer).gpu_bytes;
    }
    print_message("after each lap: %zu and %zu bytes; on the GPU, %zu and %zu\n", bytes[0], bytes[1],
                  (size_t)gpu_bytes[0], (size_t)gpu_bytes[1]);
    assert_true(bytes[0] < 1.2 * at_first); /* keeping every chunk would double it */
    assert_near(bytes[1], bytes[0], 0.01 * bytes[0]);
    assert_near(gpu_bytes[1], gpu_bytes[0], 0.01 * gpu_bytes[0]);
    test_tap_key(t.app, DIO_KEY_ESCAPE); /* the picker's preview is another scene */
    assert_true(t.preview.scene && dio_app_draw(t.app, NULL));
    assert_int_equal(dio_renderer_get_stats(renderer).shader_compiles, compiles);
    dio_app_destroy(t.app);
}

TEST(the_menu_switches_presets_and_the_sky_and_saves_the_graphics) {
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    for (int visit = 0; visit < 2; visit++) {
        t = (town){.settings = "town test"};
        open_town(900, 900);
        assert_int_equal(t.preset, visit ? DIO_QUALITY_LOW : DIO_QUALITY_HIGH);
        assert_true(t.shadows && t.quality.render.bloom == !visit);
        test_tap_key(t.app, DIO_KEY_ESCAPE);
        test_click(t.app, test_widget(t.app, "View", 0.5f), false);
        test_click(t.app, test_widget(t.app, "Low", 0.5f), false);
        test_click(t.app, test_widget(t.app, "Shadows", 0.9f), false);
        assert_true(t.quality.detail_ring == 1 && t.quality.render.shadow_cascades == 2);
        test_click(t.app, test_widget(t.app, "Resume", 0.5f), false);
        assert_false(t.menu_open);
        dio_app_destroy(t.app);
    }
}

TEST(the_minimap_is_214_points_where_there_is_room_and_no_welcome_covers_a_headless_run) {
    t = (town){0};
    open_town(1280, 720);
    dio_ui *ui = dio_app_ui(t.app);
    assert_false(dio_ui_find(ui, "Enter the town", &(dio_area){0}));
    assert_near(map_corner_side(ui), 214, 0);
    ui->size = (dio_vec2){844, 390}; /* a phone on its side, and upright */
    assert_near(map_corner_side(ui), 150, 0);
    ui->size = (dio_vec2){390, 844};
    assert_near(map_corner_side(ui), 0, 0);
    dio_app_destroy(t.app);
}

TEST(what_is_built_with_the_tools_is_there_on_the_next_visit) {
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    t = (town){.save = "town test", .given.at = "50,134"};
    open_town(64, 36);
    test_tap_key(t.app, DIO_KEY_5);
    test_steps(t.app, 30);
    assert_true(dio_entity_visible(t.scene, t.tools.hand.ghost.entity));
    test_tap_key(t.app, DIO_KEY_F);
    test_tap_key(t.app, DIO_KEY_ENTER);
    test_steps(t.app, 2);
    test_type(t.app, "/time night");
    test_tap_key(t.app, DIO_KEY_ENTER);
    test_steps(t.app, 12);
    assert_true(t.clock.time == DIO_TIME_NIGHT && !t.chat.typing && !t.map_open);
    dio_app_destroy(t.app);
    t = (town){.save = "town test"};
    open_town(64, 36);
    assert_int_equal(dio_client_author(t.session.client).pieces, 1);
    assert_near(t.hero.feet.x, 50, 0.01);
    dio_app_destroy(t.app);
}

TEST(a_glb_with_the_same_key_replaces_a_piece_and_is_dressed) {
    dio_builder *builder = dio_builder_create();
    dio_material_desc plain = dio_material_defaults();
    dio_builder_material(builder, "masonry", &plain);
    dio_builder_box(builder, &(dio_piece){"mine", "masonry"}, (dio_vec3){1, 1, 1});
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    test_write("art/well.glb", glb, size);
    dio_free(glb);
    dio_builder_destroy(builder);
    t = (town){.given.models = test_path("art")};
    open_town(64, 36);
    dio_model well = scenery_model(&t, "well");
    assert_int_equal(dio_model_triangles(t.assets, well), 12);
    assert_false(
        dio_is_null(dio_material_get_desc(t.assets, dio_model_material(t.assets, well, 0)).hooks[0]));
    assert_true(dio_model_triangles(t.assets, scenery_model(&t, "gate")) > 1000);
    dio_app_destroy(t.app);
}

TEST(the_editor_moves_a_prop_and_the_town_then_has_it_there) {
    const char *layout =
        test_write_text("mine.json", "{\"version\": 1, \"level\": 60, \"props\": [\n"
                                     "  {\"id\": \"the well\", \"kind\": \"well\", \"at\": [8, 0, 8]}\n]}\n");
    t = (town){.given = {.layout = layout, .edit = ""}};
    open_town(1000, 700);
    test_click(t.app, test_widget(t.app, "the well", 0.5f), false);
    test_tap_key(t.app, DIO_KEY_RIGHT);
    test_click(t.app, test_widget(t.app, "Save", 0.5f), false);
    dio_app_destroy(t.app);
    t = (town){.given.layout = layout};
    dio_app_desc desc = town_app(&t);
    desc.headless = true;
    test_steps(dio_app_create(&desc, NULL), 1);
    dio_dvec3 place = t.scenery.plan->props[0].position;
    assert_true(hypot(place.x - 8, place.z - 8) > 0.01 && hypot(place.x - 8, place.z - 8) < 2);
    dio_app_destroy(t.app);
}

TEST(wrong_flags_and_layouts_are_refused_and_every_glb_is_valid) {
    const test_result *result = test_run(TEST_DIO, "run", "town", "--frames", "1", "--time", "noon");
    assert_contains(result->err, "sunset");
    assert_int_equal(result->status, 2);
    result = test_run(TEST_DIO, "run", "town", "--frames", "1", "--layout",
                      test_write_text("bad.json", "{\"version\": 1, \"props\": [7]}"));
    assert_contains(result->err, "/props/0");
    assert_int_equal(result->status, 1);
    result = test_run(TEST_DIO, "run", "town", "--frames", "1", "--layout",
                      test_write_text("far.json", "{\"version\": 1, \"spawn\": [5000, 0]}"));
    assert_contains(result->err, "outside the land");
    result = test_run("sh", "-c", "node \"$0\" \"$1\"/models/*.glb", TEST_SUPPORT "/validate-gltf.js", WORLD);
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, 0);
}

RUN_TESTS(CASE(the_hero_crosses_the_bridge_passes_under_the_gallery_climbs_to_it_and_wades),
          CASE(the_hero_falls_into_the_moat_swims_under_the_bridge_and_takes_the_bank_stair),
          CASE(a_circuit_of_2000_tiles_leaves_memory_level_and_compiles_nothing),
          CASE(the_menu_switches_presets_and_the_sky_and_saves_the_graphics),
          CASE(the_minimap_is_214_points_where_there_is_room_and_no_welcome_covers_a_headless_run),
          CASE(what_is_built_with_the_tools_is_there_on_the_next_visit),
          CASE(a_glb_with_the_same_key_replaces_a_piece_and_is_dressed),
          CASE(the_editor_moves_a_prop_and_the_town_then_has_it_there),
          CASE(wrong_flags_and_layouts_are_refused_and_every_glb_is_valid))
