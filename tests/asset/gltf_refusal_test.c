/* Files that break a rule or pass a limit. */
#include "support/stage.h"

#include <stb_image_write.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALL_BYTES = 1 << 20
};

#define PRIMITIVE(members) "'meshes':[{'primitives':[{" members "}]}]"

static dio_model load_members(test_stage *stage, const char *members) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf, "%s", members);
    return test_load(stage, &gltf);
}

static dio_model load_text(test_stage *stage, const char *name, const char *text) {
    return test_open(stage, &(dio_model_desc){name, text, strlen(text)});
}

TEST(an_unknown_required_extension_is_refused_by_name) {
    test_stage stage = test_open_scene();
    dio_model model = load_members(
        &stage, "'extensionsUsed':['ACME_warp'],'extensionsRequired':['KHR_materials_unlit','ACME_warp']");
    assert_problem(&stage, model, DIO_ERROR, "/extensionsRequired/1", "ACME_warp");
    assert_int_equal(dio_assets_error(stage.assets)->status, DIO_ERROR_UNSUPPORTED);
    assert_contains(dio_assets_error(stage.assets)->message, "model.glb: /extensionsRequired/1: ");

    model = load_members(&stage, "'extensionsUsed':['ACME_warp']");
    assert_problem(&stage, model, DIO_WARNING, "/extensionsUsed/0", "ACME_warp");
    test_close(&stage);
}

TEST(a_huge_accessor_count_is_refused_without_allocating_for_it) {
    static const uint64_t COUNTS[] = {1ull << 62, 1ull << 32, (1ull << 32) / 12 + 1, 1ull << 30};
    static const char *const BACKINGS[] = {"'bufferView':0,", ""};
    static const uint8_t BYTES[1000];
    test_stage stage = test_open_scene();
    size_t peak = dio_memory_get_stats().peak_bytes;
    for (size_t i = 0; i < DIO_COUNT(COUNTS) * DIO_COUNT(BACKINGS); i++) {
        test_gltf gltf = {0};
        test_gltf_view(&gltf, BYTES, sizeof BYTES, 0);
        test_gltf_accessor_json(&gltf, "%s'type':'VEC3','componentType':5126,'count':%llu", BACKINGS[i % 2],
                                (unsigned long long)COUNTS[i / 2]);
        test_gltf_add(&gltf, PRIMITIVE("'attributes':{'POSITION':0}"));
        dio_model model = test_load(&stage, &gltf);
        assert_problem(&stage, model, DIO_ERROR, "/accessors/0", i < 4 ? "above the limit" : "a count of");
    }
    assert_in_range(dio_memory_get_stats().peak_bytes, 0, peak + SMALL_BYTES);
    test_close(&stage);
}

TEST(each_broken_rule_is_named_at_its_place) {
    static const char *const CASES[][3] = {
        {"'nodes':[{'mesh':0}]", "/nodes/0/mesh", "out of range"},
        {"'nodes':[{'mesh':-1}]", "/nodes/0/mesh", "not negative"},
        {"'nodes':[{'children':[0]}]", "/nodes/0", "loop"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "/nodes/1/children/0", "already a child"},
        {"'nodes':[{'translation':[1,2]}]", "/nodes/0/translation", "expected 3 numbers"},
        {"'nodes':[{'scale':[1,1,1e999]}]", "/nodes/0/scale/2", "too large"},
        {"'nodes':[7]", "/nodes/0", "expected an object"},
        {"'scene':1,'scenes':[{}]", "/scene", "out of range"},
        {"'skins':[{}]", "/skins/0/joints", "at least one joint"},
        {"'materials':[{'alphaMode':'CLEAR'}]", "/materials/0/alphaMode", "OPAQUE, MASK, BLEND"},
        {"'images':[{'bufferView':0}]", "/images/0", "not PNG, JPEG or WebP"},
        {"'images':[{'uri':'data:image/png;base64,@@'}]", "/images/0/uri", "not base64"},
        {"'cameras':[{'type':'perspective'}]", "/cameras/0/perspective", "required"},
        {PRIMITIVE("'attributes':{'POSITION':1}"), "/meshes/0/primitives/0/attributes/POSITION", "VEC3"},
        {PRIMITIVE(TEST_SQUARE ",'mode':7"), "/meshes/0/primitives/0/mode", "from 0 to 6"},
        {"'nodes':[{}],'animations':[{'samplers':[{'input':2,'output':0}],"
         "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]",
         "/animations/0/channels/0/sampler", "output count is 4"},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        assert_problem(&stage, load_members(&stage, CASES[i][0]), DIO_ERROR, CASES[i][1], CASES[i][2]);
    }
    test_close(&stage);
}

TEST(one_report_lists_every_problem) {
    test_stage stage = test_open_scene();
    dio_model model =
        load_members(&stage, "'nodes':[{'mesh':4},{'camera':2}],'materials':[{'doubleSided':3}]");
    assert_int_equal(dio_report_total(dio_model_report(stage.assets, model), DIO_ERROR), 3);
    test_close(&stage);
}

TEST(a_file_of_another_kind_is_called_what_it_is) {
    static const char *const CASES[][2] = {
        {"version https://git-lfs", "Git LFS"},
        {"<!DOCTYPE html>", "HTML"},
        {"PK\3\4", "ZIP"},
        {"BLENDER-v300", "Blender"},
        {"solid cube", "invalid magic"},
        {"", "empty"},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        assert_problem(&stage, load_text(&stage, "a.glb", CASES[i][0]), DIO_ERROR, "byte 0", CASES[i][1]);
    }
    assert_problem(&stage, load_text(&stage, "a.gltf", "{\"name\":1}"), DIO_ERROR, "/asset", "not a glTF");
    assert_problem(&stage, load_text(&stage, "a.gltf", "{\n\"asset\":"), DIO_ERROR, "line 2", "truncated");
    test_close(&stage);
}

static dio_model load_image_at(test_stage *stage, const char *scheme, const char *uri) {
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'images':[{'uri':'%s%s'}]", scheme, uri);
    return test_load(stage, &gltf);
}

TEST(absolute_paths_and_urls_are_refused_even_where_the_file_exists) {
    static const char *const SCHEMES[] = {"", "file://", "FILE:", "%2F", "\\\\", "C:", "acme://"};
    test_stage stage = test_open_scene();
    dio_buffer png = test_png(TEST_QUARTERS);
    const char *path = test_write("a.png", png.data, png.size);
    dio_buffer_free(&png);
    test_show(&stage, load_image_at(&stage, "", "a.png"));
    for (size_t i = 0; i < DIO_COUNT(SCHEMES); i++) {
        assert_problem(&stage, load_image_at(&stage, SCHEMES[i], path), DIO_ERROR, "/images/0/uri",
                       "refused");
    }
    assert_problem(&stage, load_image_at(&stage, "", "a.png%00.txt"), DIO_ERROR, "/images/0/uri", "refused");
    test_close(&stage);
}

TEST(only_regular_files_are_read) {
    test_stage stage = test_open_scene();
    assert_int_equal(mkfifo(test_path("pipe"), 0600), 0);
    assert_problem(&stage, load_image_at(&stage, "", "pipe"), DIO_ERROR, "/images/0/uri",
                   "not a regular file");
    assert_problem(&stage, test_open(&stage, &(dio_model_desc){test_path("")}), DIO_ERROR, "", "a folder");
    test_close(&stage);
}

TEST(a_file_past_the_size_limit_is_not_read) {
    test_stage stage = test_open_scene();
    size_t peak = dio_memory_get_stats().peak_bytes;
    const char *path = test_write_text("huge.glb", "glTF");
    assert_int_equal(truncate(path, (1 << 30) + 1), 0);
    assert_problem(&stage, test_open(&stage, &(dio_model_desc){path}), DIO_ERROR, "", "limit of 1024 MiB");
    assert_in_range(dio_memory_get_stats().peak_bytes, 0, peak + SMALL_BYTES);
    test_close(&stage);
}

/* `count` nodes, each the child of the one before and a metre above it, and a skin on the first `joints`. */
static dio_model load_chain(test_stage *stage, int count, int joints) {
    dio_buffer members = {0};
    dio_buffer_append_text(&members, "'nodes':[");
    for (int i = 1; i < count; i++) {
        dio_buffer_format(&members, "{'translation':[0,1,0],'children':[%d]},", i);
    }
    dio_buffer_append_text(&members, "{'name':'last'}],'skins':[{'joints':[0");
    for (int i = 1; i < joints; i++) {
        dio_buffer_format(&members, ",%d", i);
    }
    dio_buffer_append_text(&members, "]}]");
    dio_model model = load_members(stage, dio_buffer_text(&members));
    dio_buffer_free(&members);
    return model;
}

TEST(depth_and_joints_load_at_their_limits_and_not_past_them) {
    test_stage stage = test_open_scene();
    dio_entity entity = test_show(&stage, load_chain(&stage, 10000, 1024));
    assert_place(dio_entity_world_position(stage.scene, dio_entity_find(stage.scene, entity, "last")), 0,
                 9999);
    assert_problem(&stage, load_chain(&stage, 10001, 1), DIO_ERROR, "/nodes/10000", "limit of 10000");
    assert_problem(&stage, load_chain(&stage, 1025, 1025), DIO_ERROR, "/skins/0/joints", "limit of 1024");
    test_close(&stage);
}

TEST(too_many_nodes_are_refused) {
    const int limit = 2000000;
    test_stage stage = test_open_scene();
    dio_buffer members = {0};
    dio_buffer_append_text(&members, "'nodes':[");
    for (int i = 0; i < limit; i++) {
        dio_buffer_append_text(&members, "{},");
    }
    dio_buffer_append_text(&members, "{}]");
    assert_problem(&stage, load_members(&stage, dio_buffer_text(&members)), DIO_ERROR, "/nodes",
                   "limit of 2000000");
    dio_buffer_free(&members);
    test_close(&stage);
}

static dio_model load_png_claiming(test_stage *stage, uint16_t side) {
    const size_t size_offset = 16;
    const uint8_t size[] = {0, 0, side >> 8, (uint8_t)side, 0, 0, side >> 8, (uint8_t)side};
    dio_buffer png = test_png(TEST_QUARTERS);
    memcpy(png.data + size_offset, size, sizeof size);
    test_write("large.png", png.data, png.size);
    dio_buffer_free(&png);
    return load_image_at(stage, "", "large.png");
}

TEST(an_image_too_large_for_the_limit_or_its_own_bytes_is_refused_from_its_header) {
    test_stage stage = test_open_scene();
    assert_problem(&stage, load_png_claiming(&stage, 16385), DIO_ERROR, "/images/0", "limit of 16384");
    assert_problem(&stage, load_png_claiming(&stage, 16384), DIO_ERROR, "/images/0",
                   "cannot hold 16384 x 16384");
    test_close(&stage);
}

TEST(a_truncated_jpeg_is_not_passed_in_silence) {
    enum {
        SIDE = 64
    };
    static const uint8_t GREY[SIDE * SIDE];
    test_stage stage = test_open_scene();
    const char *path = test_path("cut.jpg");
    assert_true(stbi_write_jpg(path, SIDE, SIDE, 1, GREY, 100));
    test_show(&stage, load_image_at(&stage, "", "cut.jpg"));
    assert_string_equal(test_log(), "");
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(truncate(path, info.st_size - SIDE / 2), 0);
    assert_problem(&stage, load_image_at(&stage, "", "cut.jpg"), DIO_WARNING, "/images/0", "truncated");
    test_close(&stage);
}

RUN_TESTS(CASE(an_unknown_required_extension_is_refused_by_name),
          CASE(a_huge_accessor_count_is_refused_without_allocating_for_it),
          CASE(each_broken_rule_is_named_at_its_place), CASE(one_report_lists_every_problem),
          CASE(a_file_of_another_kind_is_called_what_it_is),
          CASE(absolute_paths_and_urls_are_refused_even_where_the_file_exists),
          CASE(only_regular_files_are_read), CASE(a_file_past_the_size_limit_is_not_read),
          CASE(depth_and_joints_load_at_their_limits_and_not_past_them), CASE(too_many_nodes_are_refused),
          CASE(an_image_too_large_for_the_limit_or_its_own_bytes_is_refused_from_its_header),
          CASE(a_truncated_jpeg_is_not_passed_in_silence))
