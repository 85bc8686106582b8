#include "base/noise.h"
#include "support/stage.h"

#define WHITE_QUARTER 0.5, -0.5 /* of the rig's texture, from its origin */

static test_color color_of(test_stage *stage, dio_channel channel, dio_entity rig) {
    dio_dvec3 place = dio_dvec3_offset(dio_entity_position(stage->scene, rig), (dio_vec3){WHITE_QUARTER});
    return test_color_at(stage, test_capture(stage, channel), place);
}

TEST(a_look_changes_one_user_of_a_model_and_no_other) {
    test_stage stage = test_open_app();
    stage.environment->sun_intensity = 0;
    dio_model model = test_load_rig(&stage);
    dio_entity changed = dio_spawn(stage.scene, &(dio_spawn_desc){.model = model, .position.x = -1});
    dio_entity other = dio_spawn(stage.scene, &(dio_spawn_desc){.model = model, .position.x = 1});

    dio_entity_set_tint(stage.scene, changed, (dio_color){1, 0.5f, 0});
    dio_entity_set_emissive(stage.scene, changed, (dio_color){0, 0, 1});
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, changed), 0xFFBC00);
    assert_color(color_of(&stage, DIO_CHANNEL_COLOR, changed), 0x0000FF);
    assert_color(color_of(&stage, DIO_CHANNEL_COLOR, other), 0x000000);

    dio_material_desc green = test_matte((dio_color){0, 1, 0});
    dio_material material = dio_material_create(stage.assets, &green);
    dio_entity_set_material(stage.scene, changed, material);
    dio_release(stage.assets, material);
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, changed), 0x00BC00);
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, other), 0xFFFFFF);
    dio_entity_set_material(stage.scene, changed, (dio_material){0});
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, changed), 0xFFBC00);

    dio_entity_set_opacity(stage.scene, changed, 0.5f);
    assert_near(color_of(&stage, DIO_CHANNEL_COLOR, changed).a, 128, 1);
    dio_entity_set_visible(stage.scene, changed, false);
    assert_int_equal(color_of(&stage, DIO_CHANNEL_COLOR, changed).a, 0);
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, other), 0xFFFFFF);
    assert_place(dio_entity_bounds(stage.scene, (dio_entity){0}).min, 0, -1);
    test_close(&stage);
}

TEST(looks_pass_down_from_the_present_parent) {
    test_stage stage = test_open_app();
    dio_entity group = dio_spawn(stage.scene, &(dio_spawn_desc){0});
    dio_entity rig = test_show(&stage, test_load_rig(&stage));
    dio_entity_set_tint(stage.scene, group, (dio_color){1, 0.5f, 0});
    dio_entity_set_tint(stage.scene, rig, (dio_color){0.5f, 1, 1});
    dio_entity_set_parent(stage.scene, rig, group);
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, rig), 0xBCBC00);
    dio_entity_set_visible(stage.scene, group, false);
    assert_false(dio_entity_visible(stage.scene, dio_entity_find(stage.scene, rig, "body")));
    assert_int_equal(color_of(&stage, DIO_CHANNEL_BASE_COLOR, rig).a, 0);
    dio_entity_set_parent(stage.scene, rig, (dio_entity){0});
    assert_color(color_of(&stage, DIO_CHANNEL_BASE_COLOR, rig), 0xBCFFFF);
    test_close(&stage);
}

enum {
    GRID = 16,
    CELL_PIXELS = TEST_SIDE / GRID
};

typedef struct cell {
    dio_entity entity;
    bool hidden;
    bool away;
    bool red;
} cell;

static void change_cell(test_stage *stage, cell *changed, dio_spawn_desc home, uint32_t action) {
    if (!dio_entity_alive(stage->scene, changed->entity)) {
        *changed = (cell){dio_spawn(stage->scene, &home)};
    } else if (action == 0) {
        dio_despawn(stage->scene, changed->entity);
    } else if (action == 1) {
        changed->hidden = !changed->hidden;
        dio_entity_set_visible(stage->scene, changed->entity, !changed->hidden);
    } else if (action == 2) {
        changed->away = !changed->away;
        dio_entity_set_position(stage->scene, changed->entity,
                                dio_dvec3_offset(home.position, (dio_vec3){changed->away * 5000}));
    } else if (action == 3) {
        changed->red = !changed->red;
        dio_entity_set_tint(stage->scene, changed->entity, (dio_color){1, !changed->red, 1});
    } else {
        dio_vec3 scale = dio_entity_scale(stage->scene, changed->entity);
        dio_entity_set_scale(stage->scene, changed->entity, (dio_vec3){-scale.x, scale.y, scale.z});
    }
}

TEST(the_picture_keeps_up_with_random_spawns_moves_and_looks) {
    const float step = 4.0f / GRID;
    test_stage stage = test_open_app();
    const dio_spawn_desc kinds[] = {
        {.mesh = dio_mesh_box(stage.assets, (dio_vec3){step, step, step}, (dio_material){0})},
        {.model = test_load_rig(&stage),
         .scale = {step / 2, step / 2, step / 2},
         .material = dio_material_create(stage.assets, (dio_material_desc[]){dio_material_defaults()})},
    };
    cell cells[GRID * GRID] = {0};
    dio_splitmix random = {5};
    for (int frame = 0; frame < test_count(150, 3000); frame++) {
        for (uint32_t changes = dio_splitmix_below(&random, 60); changes > 0; changes--) {
            uint32_t index = dio_splitmix_below(&random, DIO_COUNT(cells));
            uint32_t row = index / GRID;
            dio_spawn_desc home = kinds[index % 3 == 0];
            home.position = (dio_dvec3){(index % GRID + 0.5) * step - 2, 2 - (row + 0.5) * step};
            change_cell(&stage, &cells[index], home, dio_splitmix_below(&random, 5));
        }
        dio_pixels picture = test_capture(&stage, DIO_CHANNEL_BASE_COLOR);
        for (int i = 0; i < GRID * GRID; i++) {
            test_color color = test_pixel(picture, i % GRID * CELL_PIXELS + 1, i / GRID * CELL_PIXELS + 1);
            bool shown = dio_entity_alive(stage.scene, cells[i].entity) && !cells[i].hidden && !cells[i].away;
            assert_int_equal(color.a, shown * 255);
            assert_int_equal(color.g, (shown && !cells[i].red) * 255);
        }
    }
    test_close(&stage);
}

RUN_TESTS(CASE(a_look_changes_one_user_of_a_model_and_no_other),
          CASE(looks_pass_down_from_the_present_parent),
          CASE(the_picture_keeps_up_with_random_spawns_moves_and_looks))
