/* Accessors, primitives and nodes. */
#include "support/stage.h"

#include <meshoptimizer.h>

#define POSITIONS_SCENE "'meshes':[{'primitives':[{'attributes':{'POSITION':%d}}]}],'nodes':[{'mesh':0}]"

static dio_bounds bounds_of_positions(test_stage *stage, test_gltf *gltf, int accessor) {
    test_gltf_add(gltf, POSITIONS_SCENE, accessor);
    return dio_entity_bounds(stage->scene, test_show(stage, test_load(stage, gltf)));
}

TEST(every_integer_type_reads_plain_and_normalised) {
    static const struct {
        int component;
        size_t bytes;
        int low, high;
    } FORMS[] = {{TEST_BYTE, 1, INT8_MIN, INT8_MAX},
                 {TEST_UNSIGNED_BYTE, 1, 0, UINT8_MAX},
                 {TEST_SHORT, 2, INT16_MIN, INT16_MAX},
                 {TEST_UNSIGNED_SHORT, 2, 0, UINT16_MAX}};
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < 2 * DIO_COUNT(FORMS); i++) {
        bool normalized = i % 2;
        size_t bytes = FORMS[i / 2].bytes;
        int low = FORMS[i / 2].low;
        int high = FORMS[i / 2].high;
        const int padded[12] = {low, 0, 0, 99, high, 0, 0, 99, 0, high, 0, 99};
        uint8_t data[2 * DIO_COUNT(padded)];
        for (size_t byte = 0; byte < bytes * DIO_COUNT(padded); byte++) {
            data[byte] = (uint8_t)((unsigned)padded[byte / bytes] >> byte % bytes * 8);
        }
        test_gltf gltf = {0};
        test_gltf_view(&gltf, data, bytes * DIO_COUNT(padded), 4 * (int)bytes);
        test_gltf_accessor_json(&gltf,
                                "'bufferView':0,'type':'VEC3','count':3,'componentType':%d,'normalized':%s",
                                FORMS[i / 2].component, normalized ? "true" : "false");
        test_gltf_add(&gltf, "'extensionsRequired':['KHR_mesh_quantization']");
        dio_bounds bounds = bounds_of_positions(&stage, &gltf, 0);
        assert_place(bounds.min, normalized ? -(low < 0) : low);
        assert_place(bounds.max, normalized ? 1 : high, normalized ? 1 : high);
    }
    test_close(&stage);
}

TEST(interleaved_data_may_end_before_its_last_stride_does) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_view(&gltf, TEST_ARRAY(float, 99, 1, 2, 3, 99, 99, 4, 5, 6, 99, 99, 7, 8, 9), 20);
    test_gltf_accessor_json(&gltf,
                            "'bufferView':0,'byteOffset':4,'type':'VEC3','count':3,'componentType':5126");
    dio_bounds bounds = bounds_of_positions(&stage, &gltf, 0);
    assert_place(bounds.min, 1, 2, 3);
    assert_place(bounds.max, 7, 8, 9);
    test_close(&stage);
}

static void add_sparse_triangle(test_gltf *gltf, const char *base, uint16_t replaced) {
    test_gltf_view(gltf, TEST_ARRAY(float, 1, 1, 1, 2, 2, 2, 3, 3, 3), 0);
    test_gltf_view(gltf, &replaced, sizeof replaced, 0);
    test_gltf_view(gltf, TEST_ARRAY(float, 7, 8, 9), 0);
    test_gltf_accessor_json(gltf,
                            "%s'type':'VEC3','count':3,'componentType':5126,'sparse':{'count':1,"
                            "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':2}}",
                            base);
}

TEST(sparse_values_replace_data_or_zeros_and_stay_in_range) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    add_sparse_triangle(&gltf, "'bufferView':0,", 0);
    dio_bounds bounds = bounds_of_positions(&stage, &gltf, 0);
    assert_place(bounds.min, 2, 2, 2);
    assert_place(bounds.max, 7, 8, 9);

    add_sparse_triangle(&gltf, "", 2);
    bounds = bounds_of_positions(&stage, &gltf, 0);
    assert_place(bounds.min, 0);
    assert_place(bounds.max, 7, 8, 9);

    add_sparse_triangle(&gltf, "", 3);
    test_gltf_add(&gltf, POSITIONS_SCENE, 0);
    assert_problem(&stage, test_load(&stage, &gltf), DIO_ERROR, "/accessors/0/sparse",
                   "index 3 is out of range");
    test_close(&stage);
}

TEST(a_position_that_is_not_finite_is_refused) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_add(&gltf, POSITIONS_SCENE,
                  test_gltf_floats(&gltf, "VEC3", 0, 0, 0, 1, NAN, 0, INFINITY, 1, 0));
    assert_problem(&stage, test_load(&stage, &gltf), DIO_ERROR, "/accessors/0",
                   "2 values are NaN or infinite");
    test_close(&stage);
}

/* The square's corners in the given order, moved onto the centres of pixels. */
static dio_pixels draw_mode(test_stage *stage, int mode, int component, const void *indices, size_t size) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf,
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':%d,'mode':%d}]}],"
                  "'nodes':[{'mesh':0,'translation':[0.03125,0.03125,0]}]",
                  test_gltf_accessor(&gltf, "SCALAR", component, false, indices, size), mode);
    dio_entity entity = test_show(stage, test_load(stage, &gltf));
    dio_pixels picture = test_capture(stage, DIO_CHANNEL_BASE_COLOR);
    dio_despawn(stage->scene, entity);
    return picture;
}

TEST(all_seven_modes_draw_their_own_shape_with_any_index_type) {
    const int edge = TEST_SIDE / 2;
    test_stage stage = test_open_app();
    for (int mode = 0; mode <= 3; mode++) {
        const int expected[] = {4, 2 * edge, 4 * edge, 3 * edge};
        dio_pixels picture = draw_mode(&stage, mode, TEST_UNSIGNED_BYTE, TEST_ARRAY(uint8_t, 0, 1, 2, 3));
        assert_near(test_coverage(picture), expected[mode], mode == 0 ? 0 : 4);
    }
    dio_pixels list = draw_mode(&stage, 4, TEST_UNSIGNED_INT, TEST_ARRAY(uint32_t, 0, 1, 2, 0, 2, 3));
    dio_pixels strip = draw_mode(&stage, 5, TEST_UNSIGNED_SHORT, TEST_ARRAY(uint16_t, 0, 1, 3, 2));
    dio_pixels fan = draw_mode(&stage, 6, TEST_UNSIGNED_BYTE, TEST_ARRAY(uint8_t, 0, 1, 2, 3));
    assert_int_equal(test_coverage(list), edge * edge);
    assert_int_equal(test_differences(list, strip, 0), 0);
    assert_int_equal(test_differences(list, fan, 0), 0);
    test_close(&stage);
}

TEST(mirrored_nodes_keep_their_front_and_back_faces_stay_hidden) {
    static const struct {
        const char *nodes;
        bool seen;
    } CASES[] = {
        {"{'mesh':0}", true},
        {"{'mesh':0,'rotation':[0,1,0,0]}", false},
        {"{'mesh':0,'scale':[-1,1,1]}", true},
        {"{'mesh':0,'scale':[1,1,-1]}", false},
        {"{'mesh':0,'matrix':[1,0,0,0,0,-1,0,0,0,0,1,0,0,0,0,1]}", true},
        {"{'mesh':0},{'children':[0],'scale':[1,-1,1]}", true},
        {"{'mesh':0,'scale':[-1,1,1]},{'children':[0],'scale':[1,-1,1]}", true},
    };
    test_stage stage = test_open_app();
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        test_gltf gltf = {0};
        test_add_square(&gltf);
        int normals = test_gltf_floats(&gltf, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
        test_gltf_add(
            &gltf,
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':%d},'indices':2}]}],'nodes':[%s]",
            normals, CASES[i].nodes);
        dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
        test_color normal = test_look(&stage, DIO_CHANNEL_NORMAL, 0.5);
        assert_int_equal(normal.b, CASES[i].seen ? 255 : 0);
        assert_int_equal(test_is_solid_at(&stage, 0.5, 0), CASES[i].seen);
        dio_despawn(stage.scene, entity);
    }
    test_close(&stage);
}

TEST(a_matrix_that_flattens_an_axis_keeps_its_rotation) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf, "'meshes':[{'primitives':[{" TEST_SQUARE "}]}],"
                         "'nodes':[{'mesh':0,'matrix':[0,0,-2,0,3,0,0,0,0,0,0,0,0,0,0,1]}]");
    assert_place(dio_entity_bounds(stage.scene, test_show(&stage, test_load(&stage, &gltf))).max, 3, 0, 2);
    test_close(&stage);
}

TEST(gpu_instances_are_placed_within_their_node_and_share_a_draw) {
    test_stage stage = test_open_app();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    int translations = test_gltf_floats(&gltf, "VEC3", -1, 0, 0, 1, 0, 0);
    int scales = test_gltf_floats(&gltf, "VEC3", 0.25f, 0.25f, 1, 0.75f, 0.25f, 1);
    int rotations = test_gltf_floats(&gltf, "VEC4", 0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f);
    test_gltf_add(&gltf,
                  "'meshes':[{'primitives':[{" TEST_SQUARE "}]}],'nodes':[{'mesh':0,'translation':[0,1,0],"
                  "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                  "{'TRANSLATION':%d,'SCALE':%d,'ROTATION':%d}}}}]",
                  translations, scales, rotations);
    dio_bounds bounds = dio_entity_bounds(stage.scene, test_show(&stage, test_load(&stage, &gltf)));
    assert_place(bounds.min, -1.25, 0.25);
    assert_place(bounds.max, 1.25, 1.75);
    assert_int_equal(test_coverage(test_capture(&stage, DIO_CHANNEL_ID)), 8 * 8 + 8 * 24);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_OPAQUE].draw_calls, 1);
    test_close(&stage);
}

static void add_meshopt_triangle(test_gltf *gltf, size_t bytes_cut) {
    static const float POSITIONS[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const size_t stride = 3 * sizeof(float);
    uint8_t packed[256];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, POSITIONS, 3, stride) - bytes_cut;
    test_gltf_view(gltf, packed, size, 0);
    int view =
        test_gltf_view_json(gltf,
                            "'buffer':0,'byteLength':%zu,'extensions':{'EXT_meshopt_compression':"
                            "{'buffer':0,'byteLength':%zu,'byteStride':%zu,'count':3,'mode':'ATTRIBUTES'}}",
                            sizeof POSITIONS, size, stride);
    test_gltf_accessor_json(gltf, "'bufferView':%d,'type':'VEC3','count':3,'componentType':5126", view);
}

TEST(meshopt_data_is_decoded_and_damage_to_it_is_named) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    add_meshopt_triangle(&gltf, 0);
    assert_place(bounds_of_positions(&stage, &gltf, 0).max, 7, 8, 9);
    add_meshopt_triangle(&gltf, 5);
    assert_problem(&stage, test_load(&stage, &gltf), DIO_ERROR, "/bufferViews/1/extensions/EXT_meshopt",
                   "corrupt");
    test_close(&stage);
}

TEST(damaged_draco_data_is_named) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf, "'meshes':[{'primitives':[{" TEST_SQUARE ",'extensions':"
                         "{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}}]}]");
    assert_problem(&stage, test_load(&stage, &gltf), DIO_ERROR, "/meshes/0/primitives/0",
                   "cannot decode the Draco");
    test_close(&stage);
}

TEST(only_the_default_scene_is_shown_and_its_cameras_can_be_used) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25}},"
                         "{'type':'orthographic','orthographic':{'xmag':3,'ymag':3,'znear':1,'zfar':9}}],"
                         "'nodes':[{'name':'other'},{'name':'eye','camera':0,'translation':[1,2,3],"
                         "'rotation':[0,1,0,0]},{'name':'plan','camera':1}],"
                         "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1,2]}]");
    dio_entity entity = test_show(&stage, test_load(&stage, &gltf));
    assert_true(dio_is_null(dio_entity_find(stage.scene, entity, "other")));
    dio_camera camera;
    assert_false(dio_entity_camera(stage.scene, entity, &camera));
    assert_true(dio_entity_camera(stage.scene, dio_entity_find(stage.scene, entity, "eye"), &camera));
    assert_place(camera.eye, 1, 2, 3);
    assert_place(camera.target, 1, 2, 4);
    assert_near(camera.lens.fov, 0.5, 0);
    assert_true(dio_entity_camera(stage.scene, dio_entity_find(stage.scene, entity, "plan"), &camera));
    assert_near(camera.lens.ortho_height, 6, 0);
    assert_near(camera.lens.far_plane, 9, 0);
    test_close(&stage);
}

RUN_TESTS(CASE(every_integer_type_reads_plain_and_normalised),
          CASE(interleaved_data_may_end_before_its_last_stride_does),
          CASE(sparse_values_replace_data_or_zeros_and_stay_in_range),
          CASE(a_position_that_is_not_finite_is_refused),
          CASE(all_seven_modes_draw_their_own_shape_with_any_index_type),
          CASE(mirrored_nodes_keep_their_front_and_back_faces_stay_hidden),
          CASE(a_matrix_that_flattens_an_axis_keeps_its_rotation),
          CASE(gpu_instances_are_placed_within_their_node_and_share_a_draw),
          CASE(meshopt_data_is_decoded_and_damage_to_it_is_named), CASE(damaged_draco_data_is_named),
          CASE(only_the_default_scene_is_shown_and_its_cameras_can_be_used))
