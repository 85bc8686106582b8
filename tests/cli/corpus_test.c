/* Real files, from the folder that DIO_CORPUS names. docs/testing.md describes it. */
#include "support/command.h"
#include "support/stage.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TEXT_BYTES = 1024
};

typedef struct text {
    char bytes[TEXT_BYTES];
} text;

static text corpus_path(const char *folder, const char *name) {
    text path;
    snprintf(path.bytes, sizeof path.bytes, "%s/%s/%s", getenv("DIO_CORPUS"), folder, name);
    return path;
}

static glob_t find_models(const char *folder) {
    static const char *const PATTERNS[] = {"*.glb",    "*.gltf",    "*/*.glb",
                                           "*/*.gltf", "*/*/*.glb", "*/*/*.gltf"};
    glob_t found = {0};
    for (size_t i = 0; i < DIO_COUNT(PATTERNS); i++) {
        glob(corpus_path(folder, PATTERNS[i]).bytes, i > 0 ? GLOB_APPEND : 0, NULL, &found);
    }
    return found;
}

TEST(every_sample_passes_a_strict_load) {
    test_stage stage = test_open_scene();
    glob_t found = find_models("gltf");
    assert_int_equal(found.gl_pathc, 108);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        dio_model model = test_open(&stage, &(dio_model_desc){found.gl_pathv[i], .strict = true});
        dio_entity entity = test_show(&stage, model);
        assert_false(dio_bounds_empty(dio_entity_bounds(stage.scene, entity)));
        dio_despawn(stage.scene, entity);
    }
    globfree(&found);
    test_close(&stage);
}

TEST(flaws_common_in_published_files_load_with_a_warning) {
    static const char *const FLAWS[][3] = {
        {"Cameras/Cameras.gltf", "/nodes/0/rotation", "unit length"},
        {"CesiumBalloonKTX2/CesiumBalloonKTX2.glb", "/samplers", "empty"},
        {"ClearCoatTest/ClearCoatTest.glb", "/meshes/13", "tangent space"},
        {"EightInfluences/pbrTest.gltf", "/meshes/0", "do not sum to 1"},
        {"Lumberjack/lumberjack.glb", "/animations/0", "byteStride"},
        {"Portal/portal.glb", "/meshes/0", "unit length"},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(FLAWS); i++) {
        text path = corpus_path("gltf", FLAWS[i][0]);
        assert_problem(&stage, test_open(&stage, &(dio_model_desc){path.bytes}), DIO_WARNING, FLAWS[i][1],
                       FLAWS[i][2]);
    }
    test_close(&stage);
}

TEST(every_invalid_file_is_refused_first_for_its_true_cause) {
    static const char *const REFUSALS[][3] = {
        {"accessor-invalid_sparse_count_and_stride.gltf", "/accessors/0/sparse/count",
         "more than the accessor"},
        {"accessor-unresolved_bufferviews.gltf", "/accessors/0/bufferView", "unresolved"},
        {"animation-sampler_output_count_invalid.gltf", "/animations/0/channels/0/sampler", "output count"},
        {"asset-1_0_version.gltf", "/asset/version", "not supported"},
        {"buffer-invalid_uri_data.gltf", "/buffers/0/uri", "invalid data URI"},
        {"buffer-no_bin_chunk.glb", "/buffers/0", "no BIN chunk"},
        {"buffer-not_found.gltf", "/buffers/0/uri", "\"not_found.bin\": file not found"},
        {"buffer_view-invalid_length.gltf", "/bufferViews/0/byteLength", "too long"},
        {"glb-chunk_too_big.glb", "byte 12", "too big"},
        {"glb-invalid_magic.glb", "byte 0", "invalid magic"},
        {"glb-invalid_version.glb", "byte 4", "version 0"},
        {"glb-only_bin_chunk.glb", "byte 12", "must be JSON"},
        {"glb-truncated_chunk_data.glb", "byte 47", "inside chunk data"},
        {"image-invalid_image_data.gltf", "/images/0", "JPEG header"},
        {"json-invalid_syntax.gltf", "line 1, column 2", "JSON syntax"},
        {"mesh-accessor_unequal_count.gltf", "/meshes/0/primitives/0/attributes/COLOR_0", "unequal counts"},
        {"mesh_data-index_buffer_oob.gltf", "/meshes/0/primitives/0/indices", "out of range"},
        {"node-node_loop.gltf", "/nodes/0", "own ancestor"},
        {"root-invalid_collection_type.gltf", "/samplers", "expected an array"},
        {"skin-ibm_invalid_count.gltf", "/skins/2/inverseBindMatrices", "each need a matrix"},
    };
    glob_t found = find_models("gltf-invalid");
    assert_int_equal(found.gl_pathc, DIO_COUNT(REFUSALS));
    globfree(&found);
    for (size_t i = 0; i < DIO_COUNT(REFUSALS); i++) {
        text path = corpus_path("gltf-invalid", REFUSALS[i][0]);
        const test_result *result = test_run(TEST_DIO, "check", path.bytes, "--json");
        assert_int_equal(result->status, 1);
        test_document report = test_parse_json(result->out);
        dio_json problems = dio_json_array(&report.root, "problems");
        dio_json first = dio_json_first(&problems);
        assert_string_equal(dio_json_string(&first, "place", ""), REFUSALS[i][1]);
        assert_contains(dio_json_string(&first, "cause", ""), REFUSALS[i][2]);
        test_close_json(&report);
    }
}

static text numbers_of(const dio_json *view, const char *key, uint32_t count) {
    float values[3] = {0};
    if (count == 1) {
        values[0] = dio_json_float(view, key, 0);
    } else {
        assert_true(dio_json_floats(view, key, values, count));
    }
    text joined;
    snprintf(joined.bytes, sizeof joined.bytes, count == 1 ? "%.9g" : "%.9g,%.9g,%.9g", values[0], values[1],
             values[2]);
    return joined;
}

static bool matches_reference(const dio_json *view) {
    text model = corpus_path("gltf", dio_json_string(view, "model", ""));
    text reference = corpus_path("reference", dio_json_string(view, "image", ""));
    text eye = numbers_of(view, "eye", 3);
    text target = numbers_of(view, "target", 3);
    text fov = numbers_of(view, "fov", 1);
    text time = numbers_of(view, "time", 1);
    const test_result *result = test_run(TEST_DIO, "view", model.bytes, "--shot", "shot.png", "--size",
                                         "256x256", "--channel", "basecolor", "--eye", eye.bytes, "--target",
                                         target.bytes, "--fov", fov.bytes, "--time", time.bytes);
    if (result->status == 0) {
        result = test_run(TEST_COMPARE_PICTURE, "shot.png", reference.bytes);
    }
    if (result->status != 0) {
        print_error("%s: %s%s", model.bytes, result->out, result->err);
    }
    return result->status == 0;
}

/* Between them these use every decoder and every kind of deformation. */
static bool is_in_quick_set(const dio_json *view) {
    static const char *const FOLDERS[] = {
        "AlphaBlendModeTest/",
        "BlenderInstancing/",
        "BoxTexturedMeshopt/",
        "CatWebp/",
        "CesiumMilkTruckDraco/",
        "CubicSplineMorph/",
        "Fox/",
        "KayKitKnight/",
        "MeshPrimitiveModes/",
        "MorphStressTest/",
        "RecursiveSkeletons/",
        "TextureTransformTest/",
    };
    bool listed = false;
    for (size_t i = 0; i < DIO_COUNT(FOLDERS); i++) {
        listed |= strncmp(dio_json_string(view, "model", ""), FOLDERS[i], strlen(FOLDERS[i])) == 0;
    }
    return listed;
}

TEST(base_colour_pictures_match_the_reference_renders) {
    test_document views = test_read_json(corpus_path("reference", "views.json").bytes);
    int matched = 0;
    int tried = 0;
    dio_json_each (view, &views.root) {
        if (test_count(is_in_quick_set(&view), true)) {
            matched += matches_reference(&view);
            tried++;
        }
    }
    assert_true(tried >= test_count(12, 105));
    assert_int_equal(matched, tried);
    test_close_json(&views);
}

int main(void) {
    if (!getenv("DIO_CORPUS")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        CASE(every_sample_passes_a_strict_load),
        CASE(flaws_common_in_published_files_load_with_a_warning),
        CASE(every_invalid_file_is_refused_first_for_its_true_cause),
        CASE(base_colour_pictures_match_the_reference_renders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
