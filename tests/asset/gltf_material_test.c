/* Materials, textures and lights as files describe them. */
#include "platform/file.h"
#include "support/stage.h"

#include <stb_image_write.h>
#include <stdio.h>

#define BASE_TEXTURE(members) "'pbrMetallicRoughness':{'baseColorTexture':{'index':0" members "}}"
#define TRANSFORM(members) ",'extensions':{'KHR_texture_transform':{" members "}}"

static void clear_stage(test_stage *stage) {
    dio_despawn(stage->scene, dio_scene_next(stage->scene, (dio_entity){0}));
    assert_int_equal(dio_scene_count(stage->scene), 0);
}

/* Replaces what is on stage with the square, given texture 0, one material and any further attributes. */
static void show_square(test_stage *stage, const uint32_t colors[4], const char *material,
                        const char *attributes) {
    clear_stage(stage);
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_floats(&gltf, "VEC2", 1, 1, 0, 1, 0, 0, 1, 0); /* 3: UVs, mirrored */
    test_gltf_accessor(&gltf, "VEC3", TEST_FLOAT, false,
                       TEST_ARRAY(float, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1));       /* 4 */
    test_gltf_floats(&gltf, "VEC4", 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1); /* 5: +Y, or green */
    test_add_texture(&gltf, colors);
    test_gltf_add(
        &gltf,
        "'materials':[{%s}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'indices':2,'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1%s}}]}]",
        material, attributes);
    test_show(stage, test_load(stage, &gltf));
}

static test_color top_left(test_stage *stage, dio_channel channel) {
    return test_look(stage, channel, -0.5, 0.5);
}

TEST(textures_start_at_the_top_left_and_follow_their_uv_set_and_transform) {
    static const struct {
        const char *material;
        uint32_t color;
    } CASES[] = {
        {BASE_TEXTURE(""), 0xFF0000},
        {BASE_TEXTURE(",'texCoord':1"), 0x00FF00},
        {BASE_TEXTURE(",'texCoord':3"), 0x00FF00},
        {BASE_TEXTURE(TRANSFORM("'texCoord':1")), 0x00FF00},
        {BASE_TEXTURE(TRANSFORM("'offset':[0,0.5]")), 0x0000FF},
        {BASE_TEXTURE(TRANSFORM("'scale':[3,3]")), 0xFFFFFF},
        {BASE_TEXTURE(TRANSFORM("'rotation':1.5707963")), 0x0000FF},
        {BASE_TEXTURE(TRANSFORM("'rotation':1.5707963,'scale':[3,1]")), 0xFF0000},
    };
    test_stage stage = test_open_app();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        show_square(&stage, TEST_QUARTERS, CASES[i].material,
                    ",'TEXCOORD_1':3,'TEXCOORD_2':1,'TEXCOORD_3':3");
        assert_color(top_left(&stage, DIO_CHANNEL_BASE_COLOR), CASES[i].color);
    }
    test_close(&stage);
}

TEST(base_colour_is_factor_times_texture_times_vertex_colour) {
    test_stage stage = test_open_app();
    show_square(&stage, (const uint32_t[4]){0xBCBCBCFF},
                "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,0.5,0.1],'baseColorTexture':{'index':0}}",
                ",'COLOR_0':5");
    assert_color(top_left(&stage, DIO_CHANNEL_BASE_COLOR), 0x008900);
    show_square(&stage, TEST_QUARTERS, "'alphaMode':'BLEND'", ",'COLOR_0':4");
    assert_color(top_left(&stage, DIO_CHANNEL_BASE_COLOR), 0x0000FF);
    test_close(&stage);
}

TEST(normal_maps_work_with_and_without_normals_and_tangents) {
    const uint32_t leaning[4] = {0xDA80DAFF, 0x80DADAFF}; /* towards the tangent, and up the image */
    const char *material = "'normalTexture':{'index':0}";
    test_stage stage = test_open_app();
    for (int with_normals = 0; with_normals < 2; with_normals++) {
        show_square(&stage, leaning, material, with_normals ? ",'NORMAL':4" : "");
        assert_color(top_left(&stage, DIO_CHANNEL_NORMAL), 0xDA80DA);
        assert_color(test_look(&stage, DIO_CHANNEL_NORMAL, 0.5, 0.5), 0x80DADA);
    }
    show_square(&stage, leaning, material, ",'NORMAL':4,'TANGENT':5");
    assert_color(top_left(&stage, DIO_CHANNEL_NORMAL), 0x80DADA);
    show_square(&stage, leaning, "'normalTexture':{'index':0,'scale':0}", "");
    assert_color(top_left(&stage, DIO_CHANNEL_NORMAL), 0x8080FF);
    test_close(&stage);
}

TEST(unlit_and_emissive_surfaces_show_in_the_dark) {
    test_stage stage = test_open_app();
    stage.environment->sun_intensity = 0;
    show_square(&stage, TEST_QUARTERS, BASE_TEXTURE(""), "");
    assert_color(top_left(&stage, DIO_CHANNEL_COLOR), 0x000000);
    show_square(&stage, TEST_QUARTERS, BASE_TEXTURE("") ",'extensions':{'KHR_materials_unlit':{}}", "");
    assert_color(top_left(&stage, DIO_CHANNEL_COLOR), 0xFF0000);
    show_square(&stage, TEST_QUARTERS,
                "'emissiveFactor':[0.1,0.1,0.1],'emissiveTexture':{'index':0},"
                "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':5}}",
                "");
    assert_color(top_left(&stage, DIO_CHANNEL_COLOR), 0xBC0000);
    test_close(&stage);
}

TEST(spec_gloss_looks_like_its_metal_rough_twin_and_other_extensions_fall_back) {
    static const char *const TWINS[][2] = {
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.8,0.2,0.1,1],"
         "'specularFactor':[0.04,0.04,0.04],'glossinessFactor':0.3}}",
         "'pbrMetallicRoughness':{'baseColorFactor':[0.8,0.2,0.1,1],'metallicFactor':0,'roughnessFactor':0."
         "7}"},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,0,0,1],"
         "'specularFactor':[0.9,0.6,0.2],'glossinessFactor':0.1}}",
         "'pbrMetallicRoughness':{'baseColorFactor':[0.9,0.6,0.2,1],'roughnessFactor':0.9}"},
        {BASE_TEXTURE("") ",'extensions':{'KHR_materials_sheen':{'sheenRoughnessFactor':1}}",
         BASE_TEXTURE("")},
    };
    test_stage stage = test_open_app();
    for (size_t i = 0; i < DIO_COUNT(TWINS); i++) {
        show_square(&stage, TEST_QUARTERS, TWINS[i][0], "");
        dio_pixels first = test_capture(&stage, DIO_CHANNEL_COLOR);
        show_square(&stage, TEST_QUARTERS, TWINS[i][1], "");
        assert_true(top_left(&stage, DIO_CHANNEL_COLOR).r > 100);
        assert_int_equal(test_differences(first, test_capture(&stage, DIO_CHANNEL_COLOR), 2), 0);
    }
    test_close(&stage);
}

TEST(alpha_is_ignored_cut_or_blended_as_the_mode_says) {
    static const struct {
        const char *material;
        int alpha;
    } CASES[] = {
        {BASE_TEXTURE(""), 255},
        {BASE_TEXTURE("") ",'alphaMode':'MASK'", 0},
        {BASE_TEXTURE("") ",'alphaMode':'MASK','alphaCutoff':0.2", 255},
        {BASE_TEXTURE("") ",'alphaMode':'BLEND'", 0x40},
    };
    test_stage stage = test_open_app();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        show_square(&stage, (const uint32_t[4]){0xFFFFFF40}, CASES[i].material, "");
        assert_near(top_left(&stage, DIO_CHANNEL_COLOR).a, CASES[i].alpha, 1);
    }
    test_close(&stage);
}

/* Shows the square with the given images, samplers and textures. U runs from 0 to 2. */
static dio_model show_texture(test_stage *stage, const char *members) {
    clear_stage(stage);
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf,
                  TEST_SQUARE_SCENE
                  ",'materials':[{'alphaMode':'MASK'," BASE_TEXTURE(TRANSFORM("'scale':[2,1]")) "}],%s",
                  members);
    dio_model model = test_load(stage, &gltf);
    test_show(stage, model);
    return model;
}

static void write_quarters(const char *name) {
    dio_buffer png = test_png(TEST_QUARTERS);
    test_write(name, png.data, png.size);
    dio_buffer_free(&png);
}

TEST(samplers_repeat_clamp_and_mirror) {
    static const struct {
        int wrap;
        uint32_t third, fourth;
    } CASES[] = {{10497, 0xFF0000, 0x00FF00}, {33071, 0x00FF00, 0x00FF00}, {33648, 0x00FF00, 0xFF0000}};
    test_stage stage = test_open_app();
    write_quarters("a.png");
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        char members[256];
        snprintf(members, sizeof members,
                 "'images':[{'uri':'a.png'}],'textures':[{'source':0,'sampler':0}],"
                 "'samplers':[{'wrapS':%d,'magFilter':9728,'minFilter':9984}]",
                 CASES[i].wrap);
        show_texture(&stage, members);
        assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0.4, 0.1), CASES[i].third);
        assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0.6, 0.1), CASES[i].fourth);
    }
    test_close(&stage);
}

TEST(pngs_of_one_to_four_channels_and_jpegs_all_decode) {
    static const uint8_t PIXEL[] = {0x40, 0x80, 0xC0, 0xFF};
    const char *members = "'images':[{'uri':'picture'}],'textures':[{'source':0}]";
    test_stage stage = test_open_app();
    for (int channels = 1; channels <= 4; channels++) {
        assert_true(stbi_write_png(test_path("picture"), 1, 1, channels, PIXEL, 0));
        show_texture(&stage, members);
        assert_color(top_left(&stage, DIO_CHANNEL_BASE_COLOR), channels < 3 ? 0x404040 : 0x4080C0);
    }
    assert_true(stbi_write_jpg(test_path("picture"), 1, 1, 3, PIXEL, 100));
    show_texture(&stage, members);
    assert_color(top_left(&stage, DIO_CHANNEL_BASE_COLOR), 0x4080C0);
    test_close(&stage);
}

TEST(a_grey_png_may_name_one_shade_as_clear) {
    static const uint8_t BLACK_IS_CLEAR[] = {0, 0, 0, 2, 't', 'R', 'N', 'S', 0, 0, 0x76, 0x93, 0xCD, 0x38};
    const size_t header_end = 33;
    test_stage stage = test_open_app();
    dio_buffer plain = {0};
    assert_true(stbi_write_png(test_path("a.png"), 2, 1, 1, (const uint8_t[]){0x40, 0}, 0));
    assert_true(dio_file_read(test_path("a.png"), SIZE_MAX, &plain, NULL));
    dio_buffer keyed = {0};
    dio_buffer_append(&keyed, plain.data, header_end);
    dio_buffer_append(&keyed, BLACK_IS_CLEAR, sizeof BLACK_IS_CLEAR);
    dio_buffer_append(&keyed, plain.data + header_end, plain.size - header_end);
    test_write("a.png", keyed.data, keyed.size);
    dio_buffer_free(&plain);
    dio_buffer_free(&keyed);
    show_texture(
        &stage,
        "'images':[{'uri':'a.png'}],'samplers':[{'magFilter':9728}],'textures':[{'source':0,'sampler':0}]");
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.75), 0x404040);
    assert_int_equal(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.25).a, 0);
    test_close(&stage);
}

TEST(ktx2_shows_its_fallback_or_a_stand_in_and_is_named) {
    test_stage stage = test_open_app();
    write_quarters("a.png");
    test_write("bark.ktx2", (const char[80]){"\xABKTX 20\xBB\r\n\x1A\n"}, 80);
    dio_model model = show_texture(
        &stage, "'images':[{'uri':'bark.ktx2'},{'uri':'a.png'}],'samplers':[{'magFilter':9728}],"
                "'textures':[{'source':1,'sampler':0,'extensions':{'KHR_texture_basisu':{'source':0}}}]");
    assert_problem(&stage, model, DIO_WARNING, "/images/0", "bark.ktx2");
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.75, 0.5), 0xFF0000);

    model = show_texture(&stage, "'images':[{'uri':'bark.ktx2'}],'extensionsRequired':['KHR_texture_basisu'],"
                                 "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}]");
    assert_problem(&stage, model, DIO_WARNING, "/images/0", "bark.ktx2");
    test_color stand_in = top_left(&stage, DIO_CHANNEL_BASE_COLOR);
    assert_in_range(stand_in.g, 50, 230);
    test_close(&stage);
}

TEST(a_variant_changes_one_entity_and_can_be_undone) {
    test_stage stage = test_open_app();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(
        &gltf, "'extensions':{'KHR_materials_variants':{'variants':[{'name':'plain'},{'name':'red'}]}},"
               "'materials':[{},{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}],'nodes':[{'mesh':0}],"
               "'meshes':[{'primitives':[{" TEST_SQUARE ",'material':0,'extensions':"
               "{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[1]}]}}}]}]");
    dio_model model = test_load(&stage, &gltf);
    dio_entity left = dio_spawn(stage.scene, &(dio_spawn_desc){.model = model, .position.x = -1});
    dio_spawn(stage.scene, &(dio_spawn_desc){.model = model, .position.x = 1});
    assert_true(dio_entity_set_variant(stage.scene, left, "red"));
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 1), 0xFFFFFF);
    assert_false(dio_entity_set_variant(stage.scene, left, "blue"));
    assert_contains(dio_scene_error(stage.scene)->message, "0 \"plain\", 1 \"red\"");
    assert_true(dio_entity_set_variant(stage.scene, left, NULL));
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1), 0xFFFFFF);
    test_close(&stage);
}

TEST(punctual_lights_shine_from_their_nodes) {
    test_stage stage = test_open_app();
    stage.environment->sun_intensity = 0;
    test_box(&stage, (dio_dvec3){0, 0, -0.5}, (dio_vec3){4, 4, 1}, test_matte((dio_color){1, 1, 1}));
    test_gltf gltf = {0};
    test_gltf_add(
        &gltf, "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','color':[1,0,0],'range':1.5},"
               "{'type':'spot','color':[0,1,0],'spot':{'outerConeAngle':0.4}},{'type':'directional','color':["
               "0,0,1]}]}},"
               "'nodes':[{'translation':[-1,0,0.5],'extensions':{'KHR_lights_punctual':{'light':0}}},"
               "{'translation':[1,0,1],'extensions':{'KHR_lights_punctual':{'light':1}}},"
               "{'extensions':{'KHR_lights_punctual':{'light':2}}}]");
    test_show(&stage, test_load(&stage, &gltf));
    const int one_lux = 0x96; /* 0.96 / pi, and a little gloss, in sRGB */
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1), 0xFF0000 | one_lux);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1), one_lux << 8 | one_lux);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1, 0.6), one_lux);
    test_close(&stage);
}

RUN_TESTS(CASE(textures_start_at_the_top_left_and_follow_their_uv_set_and_transform),
          CASE(base_colour_is_factor_times_texture_times_vertex_colour),
          CASE(normal_maps_work_with_and_without_normals_and_tangents),
          CASE(unlit_and_emissive_surfaces_show_in_the_dark),
          CASE(spec_gloss_looks_like_its_metal_rough_twin_and_other_extensions_fall_back),
          CASE(alpha_is_ignored_cut_or_blended_as_the_mode_says), CASE(samplers_repeat_clamp_and_mirror),
          CASE(pngs_of_one_to_four_channels_and_jpegs_all_decode),
          CASE(a_grey_png_may_name_one_shade_as_clear),
          CASE(ktx2_shows_its_fallback_or_a_stand_in_and_is_named),
          CASE(a_variant_changes_one_entity_and_can_be_undone), CASE(punctual_lights_shine_from_their_nodes))
