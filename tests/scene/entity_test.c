#include "base/noise.h"
#include "support/stage.h"

TEST(names_find_entities_and_the_nodes_of_their_models) {
    test_stage stage = test_open_scene();
    test_gltf gltf = {0};
    test_gltf_add(&gltf, "'nodes':[{'name':'leg'},{},{'name':'leg'},{'name':'a/b'}]");
    dio_spawn_desc desc = {"hall/table", .model = test_load(&stage, &gltf)};
    dio_entity table = dio_spawn(stage.scene, &desc);
    assert_true(dio_same(dio_scene_find(stage.scene, "hall/table"), table));
    static const char *const PATHS[] = {"hall/table/leg", "hall/table/node_1", "hall/table/leg_2",
                                        "hall/table/a/b"};
    for (size_t i = 0; i < DIO_COUNT(PATHS); i++) {
        dio_entity node = dio_scene_find(stage.scene, PATHS[i]);
        assert_string_equal(dio_entity_name(stage.scene, node), PATHS[i] + strlen("hall/table/"));
        assert_true(dio_same(dio_entity_owner(stage.scene, node), table));
        assert_false(dio_despawn(stage.scene, node));
    }
    assert_true(dio_is_null(dio_spawn(stage.scene, &desc)));
    assert_contains(dio_scene_error(stage.scene)->message, "the name is taken");
    assert_true(dio_despawn(stage.scene, table));
    assert_true(dio_is_null(dio_scene_find(stage.scene, PATHS[0])));
    assert_false(dio_is_null(dio_spawn(stage.scene, &desc)));
    test_close(&stage);
}

TEST(a_stale_handle_does_not_touch_the_entity_that_took_its_place) {
    test_stage stage = test_open_scene();
    dio_entity old = dio_spawn(stage.scene, &(dio_spawn_desc){0});
    dio_despawn(stage.scene, old);
    dio_entity new = dio_spawn(stage.scene, &(dio_spawn_desc){.position.x = 1});
    assert_int_equal(new.index, old.index);
    dio_entity_set_position(stage.scene, old, (dio_dvec3){9});
    dio_entity_set_visible(stage.scene, old, false);
    assert_false(dio_despawn(stage.scene, old));
    assert_place(dio_entity_position(stage.scene, new), 1);
    assert_true(dio_entity_visible(stage.scene, new));
    test_close(&stage);
}

TEST(a_spawn_with_any_unusable_part_fails_whole) {
    test_stage stage = test_open_scene();
    dio_material_desc plain = dio_material_defaults();
    dio_material material = dio_material_create(stage.assets, &plain);
    dio_release(stage.assets, material);
    const struct {
        dio_spawn_desc desc;
        const char *cause;
    } cases[] = {
        {{.material = material}, "material"},
        {{.position.x = NAN}, "position"},
        {{.rotation.w = INFINITY}, "rotation"},
        {{.scale = {1, NAN, 1}}, "scale"},
        {{.clip = "walk"}, "needs a model"},
        {{.model = test_load_rig(&stage), .clip = "fly"}, "no clip \"fly\"; it has 0 \"walk\""},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        assert_true(dio_is_null(dio_spawn(stage.scene, &cases[i].desc)));
        assert_contains(dio_scene_error(stage.scene)->message, cases[i].cause);
        assert_int_equal(dio_scene_count(stage.scene), 0);
    }
    test_close(&stage);
}

TEST(a_thing_held_by_a_bone_follows_it_and_goes_with_it) {
    test_stage stage = test_open_scene();
    dio_entity rig = test_show(&stage, test_load_rig(&stage));
    dio_entity torch = dio_spawn(stage.scene, &(dio_spawn_desc){.position.z = 1});
    assert_true(dio_entity_set_parent(stage.scene, torch, dio_entity_find(stage.scene, rig, "tip")));
    dio_entity_set_position(stage.scene, rig, (dio_dvec3){2400000.125});
    test_pose(&stage, rig, "walk", 0.5f);
    assert_place(dio_entity_world_position(stage.scene, torch), 2400005.125, 1, 1);
    assert_false(dio_entity_set_parent(stage.scene, rig, torch));
    assert_contains(dio_scene_error(stage.scene)->message, "below itself");
    dio_despawn(stage.scene, rig);
    assert_false(dio_entity_alive(stage.scene, torch));
    test_close(&stage);
}

static dio_dvec3 climb_to_world(dio_scene *scene, dio_entity entity) {
    dio_dvec3 place = {0};
    for (; !dio_is_null(entity); entity = dio_entity_parent(scene, entity)) {
        dio_vec3 local =
            dio_vec3_scale(dio_dvec3_delta(place, (dio_dvec3){0}), dio_entity_scale(scene, entity).x);
        place = dio_dvec3_offset(dio_entity_position(scene, entity),
                                 dio_quat_rotate(dio_entity_rotation(scene, entity), local));
    }
    return place;
}

TEST(world_positions_agree_with_a_plain_climb_under_random_changes) {
    test_stage stage = test_open_scene();
    dio_splitmix random = {2};
    dio_entity entities[24] = {0};
    for (int round = 0; round < test_count(5000, 200000); round++) {
        dio_entity *entity = &entities[dio_splitmix_below(&random, DIO_COUNT(entities))];
        dio_entity other = entities[dio_splitmix_below(&random, DIO_COUNT(entities))];
        float value = dio_splitmix_range(&random, -1, 1);
        uint32_t action = dio_splitmix_below(&random, 20);
        if (!dio_entity_alive(stage.scene, *entity)) {
            *entity = dio_spawn(stage.scene, &(dio_spawn_desc){.parent = other, .position = {value, 1}});
        } else if (action == 0) {
            dio_despawn(stage.scene, *entity);
        } else if (action < 6) {
            dio_entity_set_parent(stage.scene, *entity, action == 1 ? (dio_entity){0} : other);
        } else if (action < 10) {
            dio_entity_set_rotation(stage.scene, *entity,
                                    dio_quat_axis_angle((dio_vec3){1, value, 1}, value));
        } else if (action < 12) {
            dio_entity_set_scale(stage.scene, *entity, (dio_vec3){value, value, value});
        } else if (action < 17) {
            dio_entity_set_position(stage.scene, *entity, (dio_dvec3){1, value, -value});
        } else {
            dio_dvec3 expected = climb_to_world(stage.scene, *entity);
            assert_place(dio_entity_world_position(stage.scene, *entity), expected.x, expected.y, expected.z);
        }
    }
    test_close(&stage);
}

RUN_TESTS(CASE(names_find_entities_and_the_nodes_of_their_models),
          CASE(a_stale_handle_does_not_touch_the_entity_that_took_its_place),
          CASE(a_spawn_with_any_unusable_part_fails_whole),
          CASE(a_thing_held_by_a_bone_follows_it_and_goes_with_it),
          CASE(world_positions_agree_with_a_plain_climb_under_random_changes))
