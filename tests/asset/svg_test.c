#include "support/stage.h"

#include "asset/texture.h"

#define SVG(size, body) "<svg xmlns='http://www.w3.org/2000/svg' " size ">" body "</svg>"

static dio_texture compose(test_stage *stage, const char *top_layer) {
    const char *bottom = SVG("viewBox='0 0 2 2'", "<rect width='1' height='2' fill='#f00'/>");
    return dio_texture_compose(
        stage->assets,
        &(dio_compose_desc){8, 8, {test_write_text("bottom.svg", bottom), top_layer}, 0x00FF00FF});
}

static void assert_texel(test_stage *stage, dio_texture texture, int x, int y, test_color expected) {
    const uint8_t *texel = dio_texture_data_of(stage->assets, texture)->image.pixels.rgba + (y * 8 + x) * 4;
    assert_near(texel[0], expected.r, 2);
    assert_near(texel[1], expected.g, 2);
    assert_near(texel[2], expected.b, 2);
    assert_int_equal(texel[3], 255);
}

TEST(layers_are_fitted_and_blended_in_order_over_the_background) {
    test_stage stage = test_open_scene();
    const char *band = "\xEF\xBB\xBF<?xml version='1.0'?>\r\n" SVG(
        "width='40' height='20'", "<rect width='40' height='20' fill='#00f' opacity='0.5'/>");
    dio_texture texture = compose(&stage, test_write_text("top.svg", band));
    assert_int_equal(dio_texture_state(stage.assets, texture), DIO_LOAD_PENDING);
    dio_assets_wait(stage.assets);
    assert_int_equal(dio_texture_state(stage.assets, texture), DIO_LOAD_READY);
    assert_texel(&stage, texture, 1, 0, (test_color){255, 0, 0});
    assert_texel(&stage, texture, 6, 7, (test_color){0, 255, 0});
    assert_texel(&stage, texture, 1, 2, (test_color){128, 0, 127});
    assert_texel(&stage, texture, 6, 5, (test_color){0, 128, 127});
    test_close(&stage);
}

TEST(a_broken_layer_fails_the_texture_and_is_named) {
    static const char *const CASES[][2] = {
        {SVG("viewBox='0 0 2 2'", "\n<g>"), "top.svg: not a usable SVG: line 2: mismatched tag"},
        {"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><rect wid", "unclosed token"},
        {"", "no element found"},
        {"<html/>", "its root is not <svg"},
        {SVG("width='3'", ""), "it needs a viewBox"},
        {NULL, "absent.svg: file not found"},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_texture texture =
            compose(&stage, CASES[i][0] ? test_write_text("top.svg", CASES[i][0]) : test_path("absent.svg"));
        dio_assets_wait(stage.assets);
        assert_int_equal(dio_texture_state(stage.assets, texture), DIO_LOAD_FAILED);
        assert_contains(dio_assets_error(stage.assets)->message, CASES[i][1]);
    }
    assert_true(dio_is_null(dio_texture_compose(stage.assets, &(dio_compose_desc){8, 5000})));
    test_close(&stage);
}

TEST(a_texture_may_be_released_while_it_is_composed) {
    test_stage stage = test_open_scene();
    dio_texture texture = compose(&stage, NULL);
    dio_assets_update(stage.assets);
    dio_release(stage.assets, texture);
    dio_assets_wait(stage.assets);
    assert_int_equal(dio_assets_get_stats(stage.assets).textures, 0);
    test_close(&stage);
}

RUN_TESTS(CASE(layers_are_fitted_and_blended_in_order_over_the_background),
          CASE(a_broken_layer_fails_the_texture_and_is_named),
          CASE(a_texture_may_be_released_while_it_is_composed))
