#include "support/command.h"
#include "support/stage.h"

#include <diorama/pack.h>

#include <stdio.h>

#define WORLD TEST_PROGRAMS "/../worlds/rooms"
#define run_rooms(...) test_run(TEST_DIO, "run", "rooms", __VA_ARGS__)

enum {
    LOCATIONS = 34,
    BUDGET_TRIANGLES = 500
};

TEST(all_34_rooms_are_within_budget_and_every_glb_passes_the_validator) {
    const char *command[LOCATIONS + 5] = {"node", TEST_SUPPORT "/validate-gltf.js", WORLD "/objects/book.glb",
                                          WORLD "/objects/figure.glb"};
    test_stage stage = test_open_scene();
    dio_pack pack = dio_pack_open(stage.assets, WORLD "/scenes.pack");
    dio_assets_wait(stage.assets);
    uint32_t count;
    const dio_pack_entry *entries = dio_pack_entries(stage.assets, pack, &count);
    assert_int_equal(count, LOCATIONS);
    for (uint32_t i = 0; i < count; i++) {
        dio_model model = dio_pack_model(stage.assets, pack, entries[i].id);
        dio_assets_wait(stage.assets);
        assert_in_range(dio_model_triangles(stage.assets, model), 1, BUDGET_TRIANGLES);
        char name[16];
        snprintf(name, sizeof name, "%u.glb", i);
        command[4 + i] = test_write(name, entries[i].glb, entries[i].size);
    }
    const test_result *result = test_finish(test_start(command));
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, 0);

    dio_entity book = test_show(&stage, test_open(&stage, &(dio_model_desc){command[2]}));
    assert_place(dio_entity_bounds(stage.scene, book).max, 0.07, 0.09, 0.0155);
    test_close(&stage);
}

/* The room's IF_ nodes that state.json has as visible, each followed by a space. */
static const char *shown(const test_result *result) {
    static char names[512];
    assert_int_equal(result->status, 0);
    test_document state = test_read_json(test_path("state.json"));
    dio_json entities = dio_json_array(&state.root, "entities");
    char *end = stpcpy(names, "");
    dio_json_each (entity, &entities) {
        const char *id = dio_json_string(&entity, "id", "");
        if (strncmp(id, "room/IF_", 8) == 0 && dio_json_bool(&entity, "visible", false)) {
            end = stpcpy(stpcpy(end, id + 8), " ");
        }
    }
    test_close_json(&state);
    return names;
}

TEST(the_players_state_decides_what_a_room_holds) {
    assert_string_equal(shown(run_rooms("--age=2", "--wealth=0", "--children=0", "--state=state.json")),
                        "CRIB TOYS ");
    assert_string_equal(shown(run_rooms("--age=13", "--children=0", "--state=state.json")),
                        "ADULT_BED POSTERS RUG ");
    const char *rich = shown(run_rooms("--location=home/living_room", "--wealth=71", "--state=state.json"));
    assert_contains(rich, "TV_LARGE");
    assert_null(strstr(rich, "TV_SMALL"));
}

/* The base colour at a place in the picture that the run wrote, as 0xRRGGBB. */
static uint32_t color_in(const test_result *result, float x, float y) {
    assert_int_equal(result->status, 0);
    dio_pixels picture = test_read_picture(test_path("shot.png"));
    const uint8_t *rgba =
        picture.rgba + ((size_t)(y * picture.height) * picture.width + (size_t)(x * picture.width)) * 4;
    uint32_t color = (uint32_t)rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    dio_free(picture.rgba);
    return color;
}

#define SHOT "--size=96x40", "--panel=closed", "--channel=basecolor", "--shot=shot.png"

TEST(a_move_gives_a_new_house_and_leaves_the_office_alone) {
    uint32_t first = color_in(run_rooms(SHOT), 0.01f, 0.1f);
    assert_int_equal(color_in(run_rooms(SHOT, "--location=home/study"), 0.01f, 0.1f), first);
    assert_int_not_equal(color_in(run_rooms(SHOT, "--moves=1"), 0.01f, 0.1f), first);
    assert_int_equal(color_in(run_rooms(SHOT, "--location=office", "--moves=1"), 0.01f, 0.1f),
                     color_in(run_rooms(SHOT, "--location=office"), 0.01f, 0.1f));
}

TEST(a_glb_overrides_a_recipe_and_a_missing_room_is_only_said_to_be) {
    test_write_text("scenes/office.model.json",
                    "{\"version\": 1, \"pieces\": [{\"card\": [20, 9], \"color\": \"#f00\"}]}");
    test_write_text("art.model.json",
                    "{\"version\": 1, \"pieces\": [{\"card\": [20, 9], \"color\": \"#00f\"}]}");
    assert_int_equal(test_run(TEST_DIO, "bake", "art.model.json", "-o", "scenes/office.glb")->status, 0);
    assert_int_equal(test_run(TEST_DIO, "pack", "scenes", "-o", "my.pack")->status, 0);
    assert_int_equal(color_in(run_rooms(SHOT, "--pack=my.pack", "--location=office"), 0.1f, 0.5f), 0x0000FF);
    const test_result *result = run_rooms("--pack=my.pack", "--state=state.json");
    assert_contains(result->err, "home/bedroom: not in pack");
    assert_string_equal(shown(result), "");

    test_write_text("cut.pack", "\x40\x01\x01\x01{");
    result = run_rooms("--pack=cut.pack", "--frames=1");
    assert_contains(result->err, "cut.pack");
    assert_int_equal(result->status, 1);
}

TEST(wrong_flags_are_named) {
    static const char *const CASES[][2] = {{"--location=attic", "home/bedroom, home/living_room"},
                                           {"--age=101", "--age"},
                                           {"--moves=1.5", "not a whole number"}};
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        const test_result *result = run_rooms(CASES[i][0], "--frames=1");
        assert_contains(result->err, CASES[i][1]);
        assert_int_equal(result->status, 2);
    }
}

RUN_TESTS(CASE(all_34_rooms_are_within_budget_and_every_glb_passes_the_validator),
          CASE(the_players_state_decides_what_a_room_holds),
          CASE(a_move_gives_a_new_house_and_leaves_the_office_alone),
          CASE(a_glb_overrides_a_recipe_and_a_missing_room_is_only_said_to_be), CASE(wrong_flags_are_named))
