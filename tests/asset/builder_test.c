#include "support/command.h"
#include "support/models.h"
#include "support/stage.h"

#include "asset/mesh.h"
#include "base/memory.h"
#include "base/noise.h"

#include <diorama/builder.h>

static const dio_vec2 L_SHAPE[] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};

/* Destroys the builder. */
static dio_model open_built(test_stage *stage, dio_builder *builder) {
    size_t size;
    dio_error error = {0};
    void *glb = dio_builder_glb(builder, &size, &error);
    assert_string_equal(error.message, "");
    dio_model model =
        test_open(stage, &(dio_model_desc){.path = "built", .bytes = glb, .size = size, .strict = true});
    assert_string_equal(test_log(), "");
    dio_free(glb);
    dio_builder_destroy(builder);
    return model;
}

/* Checks that a shape is closed, faces outward and agrees with its normals, and returns its volume. */
static double volume_of(test_stage *stage, dio_builder *builder) {
    dio_model model = open_built(stage, builder);
    const dio_geometry *geometry =
        &dio_mesh_data_of(stage->assets, dio_model_mesh(stage->assets, model, 0))->parts[0].geometry;
    const dio_vec3 *positions = (const dio_vec3 *)geometry->streams[DIO_STREAM_POSITION];
    const dio_vec3 *normals = (const dio_vec3 *)geometry->streams[DIO_STREAM_NORMAL];
    double volume = 0;
    dio_vec3 net_area = {0};
    for (const uint32_t *corner = geometry->indices; corner < geometry->indices + geometry->index_count;
         corner += 3) {
        dio_vec3 a = positions[corner[0]];
        dio_vec3 area =
            dio_vec3_cross(dio_vec3_sub(positions[corner[1]], a), dio_vec3_sub(positions[corner[2]], a));
        assert_true(dio_vec3_dot(area, normals[corner[1]]) > 0);
        volume += dio_vec3_dot(a, area) / 6;
        net_area = dio_vec3_add(net_area, area);
    }
    assert_near(dio_vec3_length(net_area), 0, 1e-3);
    dio_release(stage->assets, model);
    return volume;
}

static void add_solid(dio_builder *builder, const dio_piece *piece, int kind) {
    const dio_vec3 size = {2, 3, 4};
    if (kind < 2) {
        dio_builder_chamfered_box(builder, piece, size, kind == 0 ? 0 : 0.5f);
    } else if (kind < 4) {
        dio_builder_cylinder(builder, piece, 1, kind == 2 ? 1 : 0, 3);
    } else if (kind == 4) {
        dio_builder_sphere(builder, piece, 1);
    } else {
        dio_builder_extrusion(builder, piece, L_SHAPE, DIO_COUNT(L_SHAPE), 2);
    }
}

TEST(solids_are_closed_and_have_their_true_volume_however_they_are_placed) {
    /* With four sides, the turned shapes are a square prism, a pyramid and an octahedron. The chamfered box
     * is its core, a slab on each side, a wedge on each edge and a tetrahedron on each corner. */
    const double volumes[] = {24, 6 + 22 * 0.5 + 24 * 0.125 + 8 * 0.125 / 6, 6, 2, 4 / 3.0, 6};
    const size_t triangles[] = {12, 44, 16, 8, 8, 24};
    const dio_piece pieces[] = {
        {.sides = 4},
        {.sides = 4, .faceted = true, .position = {1, 2, 3}, .rotation = {1, 2, 3, 4}},
        {.sides = 4, .scale = {-2, 0.5f, 1}},
    };
    test_stage stage = test_open_scene();
    for (size_t i = 0; i < DIO_COUNT(volumes) * DIO_COUNT(pieces); i++) {
        int kind = (int)(i / DIO_COUNT(pieces));
        dio_builder *builder = dio_builder_create();
        add_solid(builder, &pieces[i % DIO_COUNT(pieces)], kind);
        assert_int_equal(dio_builder_triangles(builder), triangles[kind]);
        assert_near(volume_of(&stage, builder), volumes[kind], 1e-4);
    }
    test_close(&stage);
}

TEST(any_star_shaped_outline_extrudes_to_its_area_either_way_round) {
    test_stage stage = test_open_scene();
    dio_splitmix random = {3};
    for (int round = 0; round < test_count(60, 3000); round++) {
        dio_vec2 outline[40];
        uint32_t count = 3 + dio_splitmix_below(&random, DIO_COUNT(outline) - 2);
        for (uint32_t i = 0; i < count; i++) {
            float angle = (round % 2 ? 2 : -2) * DIO_PI * (float)i / (float)count;
            float radius = dio_splitmix_range(&random, 0.2f, 2);
            outline[i] = (dio_vec2){radius * cosf(angle), radius * sinf(angle)};
        }
        double area = 0;
        for (uint32_t i = 0; i < count; i++) {
            area +=
                (outline[i].x * outline[(i + 1) % count].y - outline[i].y * outline[(i + 1) % count].x) / 2;
        }
        dio_builder *builder = dio_builder_create();
        dio_builder_extrusion(builder, &(dio_piece){0}, outline, count, 1);
        assert_near(volume_of(&stage, builder), fabs(area), 1e-3);
    }
    test_close(&stage);
}

/* A bit of everything: an arm on a joint that is turned at rest, a textured sign, and a lamp. */
static dio_builder *build_sampler(dio_bytes png) {
    dio_builder *b = dio_builder_create();
    dio_material_desc sign = test_unlit((dio_color){1, 1, 1});
    dio_material_desc lamp = dio_material_defaults();
    sign.alpha_mode = DIO_ALPHA_MASK;
    lamp.emissive = (dio_color){4, 2, 1};
    dio_builder_material(b, "sign", &sign);
    dio_builder_material(b, "a \"lamp\"", &lamp);
    dio_builder_texture(b, "sign", png.data, png.size);
    dio_builder_card(b, &(dio_piece){"IF_SIGN", "sign", {-1, 1, 0}}, 1.6f, 1.6f);
    dio_builder_sphere(b, &(dio_piece){.material = "a \"lamp\"", .position = {1.5f, 1.5f, 0}}, 0.2f);
    dio_builder_box(b, &(dio_piece){.position = {-1.5f, -1, 0}, .color = {1, 0, 0}},
                    (dio_vec3){0.5f, 0.5f, 0.5f});
    dio_builder_box(b, &(dio_piece){.position = {-0.5f, -1, 0}}, (dio_vec3){0.5f, 0.5f, 0.5f});

    dio_builder_node(
        b, &(dio_node_desc){
               "hip", NULL, {0.5f, -2, 0}, dio_quat_axis_angle((dio_vec3){0, 0, 1}, DIO_PI / 2), true});
    dio_builder_node(b, &(dio_node_desc){"hand", "hip", {2, 0, 0}, .joint = true});
    dio_builder_cylinder(b,
                         &(dio_piece){"arm", .position = {0.5f, -1, 0}, .joint = "hip", .top_joint = "hand"},
                         0.2f, 0.2f, 2);
    dio_builder_keys(b, &(dio_keys_desc){"reach", "hand", 2, (const float[]){0, 1},
                                         (const dio_vec3[]){{2, 0, 0}, {2, -1, 0}},
                                         (const dio_quat[]){{0}, {0, 0, 0, 2}}});
    dio_builder_keys(b, &(dio_keys_desc){"vanish", "IF_SIGN", 1, (const float[]){0}, .scales = &(dio_vec3){0},
                                         .stepped = true});
    return b;
}

TEST(a_built_model_merges_by_material_and_draws_and_bends_as_described) {
    test_stage stage = test_open_app();
    dio_buffer png = test_png(TEST_QUARTERS);
    dio_entity entity = test_show(&stage, open_built(&stage, build_sampler(dio_buffer_bytes(&png))));
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1.5, -1), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, -0.5, -1), 0xFFFFFF);
    test_color top_left = test_look(&stage, DIO_CHANNEL_BASE_COLOR, -1.4, 1.4);
    assert_true(top_left.r > 200 && top_left.g < 100 && top_left.b < 100);
    assert_int_equal(test_render_stats(&stage).passes[DIO_PASS_OPAQUE].draw_calls, 4);

    assert_true(test_is_solid_at(&stage, 0.5, -0.1));
    test_pose(&stage, entity, "reach", 1);
    assert_false(test_is_solid_at(&stage, 0.5, -0.1));
    assert_true(test_is_solid_at(&stage, 1.45, -0.1) && test_is_solid_at(&stage, 0.55, -1.9));
    dio_buffer_free(&png);
    test_close(&stage);
}

static void assert_validates(dio_builder *builder) {
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    assert_non_null(glb);
    const char *arguments[] = {"node", TEST_SUPPORT "/validate-gltf.js", test_write("built.glb", glb, size),
                               NULL};
    const test_result *result = test_finish(test_start(arguments));
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, 0);
    dio_free(glb);
    dio_builder_destroy(builder);
}

TEST(the_khronos_validator_accepts_what_is_written) {
    dio_buffer png = test_png(TEST_QUARTERS);
    dio_builder *builder = build_sampler(dio_buffer_bytes(&png));
    for (int kind = 0; kind < 6; kind++) {
        add_solid(builder, &(dio_piece){"solids", "sign", .scale = {1, -0.1f, 7}, .faceted = kind % 2}, kind);
    }
    dio_builder_sphere(builder, &(dio_piece){"wide indices", .sides = 400}, 1);
    assert_validates(builder);
    assert_validates(dio_builder_create());
    dio_buffer_free(&png);
}

/* A square of two by two metres: red and on "still" at its foot, green and on "moving" at its top. */
TEST(a_grid_has_colours_and_joints_at_each_point_and_a_variant_swaps_its_material) {
    dio_builder *builder = dio_builder_create();
    dio_material_desc white = test_unlit((dio_color){1, 1, 1});
    dio_material_desc black = test_unlit((dio_color){0, 0, 0});
    dio_builder_material(builder, "lit", &white);
    dio_builder_material(builder, "dark", &black);
    dio_builder_variant(builder, "night", "lit", "dark");
    dio_builder_node(builder, &(dio_node_desc){"still", .joint = true});
    dio_builder_node(builder, &(dio_node_desc){"moving", "still", .joint = true});
    dio_grid_point points[8];
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 2; column++) {
            points[2 * row + column] = (dio_grid_point){{2.0f * (float)column - 1, (float)row / 1.5f - 1, 0},
                                                        {row < 2, row >= 2, 0},
                                                        NULL,
                                                        "moving",
                                                        row >= 2};
        }
    }
    dio_builder_grid(builder, &(dio_piece){.material = "lit", .joint = "still"},
                     &(dio_grid_desc){points, 2, 4});
    assert_int_equal(dio_builder_triangles(builder), 6);
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    test_stage stage = test_open_app();
    dio_entity sheet = test_show(&stage, test_open(&stage, &(dio_model_desc){"grid", glb, size}));
    dio_entity_set_position(stage.scene, dio_entity_find(stage.scene, sheet, "moving"), (dio_dvec3){0, 1, 0});
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, -0.7, 0), 0xFF0000);
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 1.7, 0), 0x00FF00);
    assert_true(dio_entity_set_variant(stage.scene, sheet, "night"));
    assert_color(test_look(&stage, DIO_CHANNEL_BASE_COLOR, 0, 1.7, 0), 0x000000);
    test_close(&stage);
    dio_free(glb);
    assert_validates(builder);
}

static void assert_refused(dio_builder *builder, const char *cause) {
    size_t size;
    dio_error error;
    dio_builder_box(builder, &(dio_piece){.material = "a later mistake"}, (dio_vec3){1, 1, 1});
    assert_null(dio_builder_glb(builder, &size, &error));
    assert_contains(error.message, cause);
    dio_builder_destroy(builder);
}

TEST(the_first_mistake_is_reported_by_name) {
    const dio_vec3 size = {1, 1, 1};
    const struct {
        dio_piece piece;
        float bevel;
        const char *cause;
    } cases[] = {
        {{.material = "oak"}, 0, "no material \"oak\""},
        {{"desk"}, 0.5f, "\"desk\" needs a bevel"},
        {{.position = {NAN}}, 0, "not finite"},
        {{.scale = {1, 0, 1}}, 0, "zero or not finite"},
        {{.joint = "mesh"}, 0, "\"mesh\" is not a joint"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        dio_builder *builder = dio_builder_create();
        dio_builder_chamfered_box(builder, &cases[i].piece, size, cases[i].bevel);
        assert_refused(builder, cases[i].cause);
    }
    dio_builder *builder = dio_builder_create();
    dio_builder_extrusion(builder, &(dio_piece){0}, (const dio_vec2[]){{0, 0}, {3, 3}, {3, 0}, {0, 1}}, 4, 1);
    assert_refused(builder, "crosses itself");

    builder = dio_builder_create();
    dio_builder_node(builder, &(dio_node_desc){"a", .joint = true});
    dio_builder_node(builder, &(dio_node_desc){"b", .joint = true});
    assert_refused(builder, "\"b\" is not in the same tree");

    builder = dio_builder_create();
    dio_builder_node(builder, &(dio_node_desc){"a"});
    dio_builder_keys(builder,
                     &(dio_keys_desc){"wave", "a", 2, (const float[]){1, 1}, (const dio_vec3[]){size, size}});
    assert_refused(builder, "times that rise");
}

TEST(any_failed_allocation_is_an_error_and_otherwise_the_bytes_repeat) {
    dio_buffer png = test_png(TEST_QUARTERS);
    dio_builder *builder = build_sampler(dio_buffer_bytes(&png));
    size_t expected_size;
    void *expected = dio_builder_glb(builder, &expected_size, NULL);
    dio_builder_destroy(builder);
    bool failed = true;
    for (long allocation = 0; failed; allocation++) {
        test_fail_allocation(allocation);
        builder = build_sampler(dio_buffer_bytes(&png));
        size_t size;
        dio_error error = {0};
        void *glb = dio_builder_glb(builder, &size, &error);
        failed = test_fail_allocation(-1);
        assert_int_equal(error.status, failed ? DIO_ERROR_MEMORY : DIO_OK);
        assert_true(failed ? !glb : glb && size == expected_size && memcmp(glb, expected, size) == 0);
        dio_free(glb);
        dio_builder_destroy(builder);
    }
    dio_free(expected);
    dio_buffer_free(&png);
}

RUN_TESTS(CASE(a_grid_has_colours_and_joints_at_each_point_and_a_variant_swaps_its_material),
          CASE(solids_are_closed_and_have_their_true_volume_however_they_are_placed),
          CASE(any_star_shaped_outline_extrudes_to_its_area_either_way_round),
          CASE(a_built_model_merges_by_material_and_draws_and_bends_as_described),
          CASE(the_khronos_validator_accepts_what_is_written), CASE(the_first_mistake_is_reported_by_name),
          CASE(any_failed_allocation_is_an_error_and_otherwise_the_bytes_repeat))
