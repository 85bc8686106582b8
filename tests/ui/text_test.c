#include "support/hands.h"
#include "support/stage.h"

static dio_ui *begin(test_stage *stage, float ratio) {
    stage->app->override.pixel_ratio = ratio;
    dio_app_ui(stage->app);
    test_steps(stage->app, 1);
    return dio_app_ui(stage->app);
}

static dio_pixels finish(test_stage *stage) {
    dio_ui_end_frame(dio_app_ui(stage->app));
    return test_capture(stage, DIO_CHANNEL_COLOR);
}

/* Across a letter's stem: how many pixels are solid, and how many are partly covered. */
TEST(a_letter_is_as_sharp_at_any_pixel_ratio) {
    test_stage stage = test_open_app();
    const float ratios[] = {1, 1.25f, 2, 3};
    for (size_t i = 0; i < DIO_COUNT(ratios); i++) {
        dio_ui *ui = begin(&stage, ratios[i]);
        dio_ui_text(ui, (dio_vec2){dio_ui_size(ui).x / 2, dio_ui_size(ui).y / 2}, "I",
                    &(dio_text_style){20, .anchor = DIO_ANCHOR_CENTER, .bold = true});
        dio_pixels picture = finish(&stage);
        int soft = 0;
        double width = 0;
        for (int x = 0; x < TEST_SIDE; x++) {
            int alpha = test_pixel(picture, x, TEST_SIDE / 2).a;
            soft += alpha > 0 && alpha < 255;
            width += alpha / 255.0;
        }
        assert_in_range(soft, 0, 2);
        assert_near(width / ratios[i], 3.1, 0.25);
    }
    test_close(&stage);
}

TEST(text_is_kerned_wrapped_and_cut_to_its_width) {
    test_stage stage = test_open_app();
    dio_ui *ui = begin(&stage, 1);
    assert_true(dio_ui_measure(ui, "AV", NULL).x <
                dio_ui_measure(ui, "A", NULL).x + dio_ui_measure(ui, "V", NULL).x - 0.3f);
    dio_vec2 two_words = dio_ui_measure(ui, "word word", NULL);
    dio_text_style style = {.width = two_words.x, .wrap = true};
    assert_near(dio_ui_measure(ui, "word word word word word", &style).y, 3 * two_words.y, 1e-3);
    assert_near(dio_ui_measure(ui, "a\r\n\r\nb", &style).y, 3 * two_words.y, 1e-3);
    for (int wrap = 0; wrap < 2; wrap++) {
        style.wrap = wrap;
        dio_vec2 size = dio_ui_measure(ui, "Donaudampfschifffahrtsgesellschaft", &style);
        assert_true(size.x <= style.width + 0.02f && size.x > style.width * 0.8f &&
                    (size.y > two_words.y) == wrap);
    }
    style.width = 0.5f; /* narrower than any letter */
    assert_near(dio_ui_measure(ui, "ab\xFF\xE2\x82", &style).y, 5 * two_words.y, 1e-3);
    test_close(&stage);
}

TEST(letters_survive_the_atlas_filling_up) {
    test_stage stage = test_open_app();
    dio_pixels pictures[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        dio_ui *ui = begin(&stage, 1);
        dio_ui_text(ui, (dio_vec2){2, 2}, "Жλé", &(dio_text_style){20});
        dio_ui_set_opacity(ui, 0);
        for (int size = 100; crowded && size < 300; size++) {
            dio_ui_text(ui, (dio_vec2){0}, "W", &(dio_text_style){(float)size, .anchor = DIO_ANCHOR_LEFT});
        }
        dio_ui_set_opacity(ui, 1);
        dio_ui_text(ui, (dio_vec2){2, 30}, "Жλé", &(dio_text_style){20});
        pictures[crowded] = finish(&stage);
    }
    assert_true(test_coverage(pictures[0]) > 300);
    assert_int_equal(test_differences(pictures[0], pictures[1], 1), 0);
    begin(&stage, 1);
    assert_int_equal(dio_assets_get_stats(stage.assets).textures, 1);
    test_close(&stage);
}

TEST(a_label_stands_over_its_place_and_can_yield) {
    test_stage stage = test_open_app();
    dio_ui *ui = begin(&stage, 1);
    dio_label label = {" ", {1, -1, 0}, .plate = 0xFF0000FF, .yields = true};
    assert_true(dio_ui_label(ui, &label));
    assert_false(dio_ui_label(ui, &label));
    assert_false(dio_ui_label(ui, &(dio_label){"behind", {0, 0, 20}}));
    dio_pixels picture = finish(&stage);
    assert_color(test_color_at(&stage, picture, (dio_dvec3){1, -0.3, 0}), 0xFF0000);
    assert_int_equal(test_color_at(&stage, picture, (dio_dvec3){1, -1.1, 0}).a, 0);
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_BASE_COLOR)), 0);
    test_close(&stage);
}

TEST(a_panel_at_the_bottom_is_in_place_in_its_first_frame) {
    test_stage stage = test_open_app();
    dio_pixels pictures[2];
    for (int frame = 0; frame < 2; frame++) {
        dio_ui *ui = begin(&stage, 0.5f);
        dio_ui_begin(ui, &(dio_panel){"bar", DIO_ANCHOR_BOTTOM, .width = 100});
        dio_ui_button(ui, "Build");
        dio_ui_end(ui);
        pictures[frame] = finish(&stage);
    }
    assert_true(test_pixel(pictures[0], TEST_SIDE / 2, TEST_SIDE - 10).a > 200);
    assert_int_equal(test_differences(pictures[0], pictures[1], 0), 0);
    test_close(&stage);
}

TEST(f3_shows_and_hides_the_statistics_in_any_program) {
    test_stage stage = test_open_app();
    test_tap_key(stage.app, DIO_KEY_F3);
    assert_contains(dio_buffer_text(&stage.app->statistics.lines), "Pixels\t64 × 64");
    assert_true(test_coverage(test_capture(&stage, DIO_CHANNEL_COLOR)) > 1000);
    test_tap_key(stage.app, DIO_KEY_F3);
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_COLOR)), 0);
    test_close(&stage);
}

TEST(an_added_font_gives_the_letters_that_were_missing) {
    static const char *const ARMENIAN[] = {"Ա", "ի"};
    test_stage stage = test_open_app();
    for (int added = 0; added <= 1; added++) {
        dio_pixels pictures[2];
        for (int i = 0; i < 2; i++) {
            dio_ui_text(begin(&stage, 1), (dio_vec2){10, 10}, ARMENIAN[i], &(dio_text_style){30});
            pictures[i] = finish(&stage);
            assert_true(test_coverage(pictures[i]) > 20);
        }
        assert_int_equal(test_differences(pictures[0], pictures[1], 0) > 0, added); /* or two empty boxes */
        dio_ui_add_font(dio_app_ui(stage.app),
                        dio_data_open(stage.assets, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));
    }
    assert_true(dio_ui_add_font(dio_app_ui(stage.app),
                                dio_data_open(stage.assets, test_write("font.ttf", "<html>", 6))));
    test_steps(stage.app, 2);
    assert_contains(test_log(), "not a TrueType or OpenType file");
    test_close(&stage);
}

RUN_TESTS(CASE(an_added_font_gives_the_letters_that_were_missing),
          CASE(a_letter_is_as_sharp_at_any_pixel_ratio), CASE(text_is_kerned_wrapped_and_cut_to_its_width),
          CASE(letters_survive_the_atlas_filling_up), CASE(a_label_stands_over_its_place_and_can_yield),
          CASE(a_panel_at_the_bottom_is_in_place_in_its_first_frame),
          CASE(f3_shows_and_hides_the_statistics_in_any_program))
