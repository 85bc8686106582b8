#include "courtyard.h"

#include "support/command.h"
#include "support/hands.h"
#include "support/stage.h"

#define WORLD TEST_PROGRAMS "/../worlds/courtyard"
#define ARRIVED_METRES 0.4f
#define STRIKING_METRES 2.0f

enum {
    FRAMES_FOR_A_LEG = 1200,
    BUDGET_TRIANGLES = 80000
};

static courtyard c;

static void start_with_saves(dio_app *app) {
    dio_app_host_with(app, &(dio_host_desc){.file = test_path("saves.db")});
    courtyard_app(&c).start(app);
}

static void open_game(void) {
    dio_app_desc desc = courtyard_app(&c);
    desc.start = start_with_saves;
    desc.headless = true;
    desc.quality = DIO_QUALITY_LOW;
    test_steps(dio_app_create(&desc, NULL), 2);
    assert_non_null(c.now.hero);
}

static dio_entity named(const char *id) {
    return dio_scene_find(c.scene, id);
}

static dio_dvec3 place_of(const char *id) {
    return dio_entity_world_position(c.scene, named(id));
}

static void put_hero(double x, double y, double z) {
    dio_game_teleport(c.now.game, named("hero"), (dio_pose){{x, y, z}});
    test_steps(c.app, 3);
}

static void hold(dio_key key, bool down) {
    if (down != dio_key_down(c.app, key)) {
        dio_app_feed(c.app, (dio_event){down ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP, key});
    }
}

/* One frame of the nearest of eight ways. The camera looks along -Z throughout. */
static void press_towards(dio_vec3 way, bool jump, bool attack) {
    const float diagonal = 0.38f;
    way = dio_vec3_normalize(way);
    hold(DIO_KEY_A, way.x < -diagonal);
    hold(DIO_KEY_D, way.x > diagonal);
    hold(DIO_KEY_W, way.z < -diagonal);
    hold(DIO_KEY_S, way.z > diagonal);
    hold(DIO_KEY_SPACE, jump && !(c.now.hero->character.grounded && dio_key_down(c.app, DIO_KEY_SPACE)));
    hold(DIO_KEY_J, attack && !dio_key_down(c.app, DIO_KEY_J));
    test_steps(c.app, 1);
}

static bool has_happened(const dio_json *until) {
    const char *widget = dio_json_string(until, "widget", NULL);
    if (widget) {
        return dio_ui_find(dio_app_ui(c.app), widget, &(dio_area){0});
    }
    dio_dvec3 place = place_of(dio_json_string(until, "of", ""));
    double value = (double[]){place.x, place.y, place.z}[dio_json_uint(until, "axis", 2, 0)];
    return value < dio_json_number(until, "below", -INFINITY) ||
           value > dio_json_number(until, "above", INFINITY);
}

static void play_leg(const dio_json *leg) {
    const char *enemy = dio_json_string(leg, "fight", NULL);
    dio_json until = dio_json_object(leg, "until");
    for (int frame = 0; frame < FRAMES_FOR_A_LEG; frame++) {
        dio_dvec3 hero = place_of("hero");
        dio_dvec3 goal = enemy ? place_of(enemy) : hero;
        float to[2] = {(float)goal.x, (float)goal.z};
        dio_json_floats(leg, "to", to, 2);
        dio_vec3 way = dio_dvec3_delta((dio_dvec3){to[0], hero.y, to[1]}, hero);
        bool near = dio_vec3_length(way) < (enemy ? STRIKING_METRES : ARRIVED_METRES);
        if (enemy ? dio_is_null(named(enemy)) : until.value ? has_happened(&until) : near) {
            return;
        }
        press_towards(near ? (dio_vec3){0} : way, dio_json_bool(leg, "jump", false), enemy && near);
    }
    dio_dvec3 hero = place_of("hero");
    fail_msg("\"%s\" never ended; the hero is at %.2f, %.2f, %.2f", dio_json_string(leg, "name", ""), hero.x,
             hero.y, hero.z);
}

/* Plays the route's legs, up to and including the one named. */
static void play_until(const char *last) {
    test_document route = test_read_json(TEST_SUPPORT "/../worlds/courtyard_route.json");
    dio_json_each (leg, &route.root) {
        play_leg(&leg);
        if (strcmp(dio_json_string(&leg, "name", ""), last) == 0) {
            break;
        }
    }
    press_towards((dio_vec3){0}, false, false);
    test_close_json(&route);
}

static void click(const char *label, float across) {
    test_click(c.app, test_widget(c.app, label, across), false);
}

TEST(the_keyboard_wins_the_game_and_playing_again_keeps_only_the_best_time) {
    open_game();
    uint32_t entities = dio_scene_count(c.scene);
    play_until("the crown");
    assert_int_equal(c.now.stage, STAGE_WON);
    assert_string_equal(dio_entity_name(c.scene, dio_entity_parent(c.scene, named("sword"))), "grip_r");
    assert_string_equal(dio_entity_clip(c.scene, named("hero"), NULL), "cheer");
    assert_in_range(c.now.coins, 5, c.now.all_coins - 1);
    float seconds = c.now.seconds;
    click("Play again", 0.5f);
    assert_int_equal(c.now.stage, STAGE_SWORD);
    assert_int_equal(c.now.coins, 0);
    assert_int_equal(dio_scene_count(c.scene), entities);
    assert_true(seconds > 20 && c.best_seconds == seconds);
    assert_string_equal(test_log(), "");
    dio_app_destroy(c.app);
}

static void run_and_jump(dio_vec3 way, int frames) {
    while (frames-- > 0) {
        press_towards(way, true, true);
    }
}

TEST(the_crate_the_sword_and_the_lift_are_each_needed) {
    open_game();
    put_hero(-7, 0.1, 5);
    run_and_jump((dio_vec3){0, 0, -1}, 180);
    assert_true(place_of("hero").z > 2); /* still below the terrace */

    put_hero(12, 0.1, -1);
    run_and_jump((dio_vec3){0, 0, -1}, 240);
    assert_true(place_of("hero").y > 3.5 && place_of("hero").z > -10.5); /* up the stairs, at the shut gate */

    put_hero(3.5, 4.1, -17);
    run_and_jump((dio_vec3){0, 0, -1}, 120);
    assert_true(place_of("hero").y < 6);

    put_hero(8, 0.1, 3.2);
    run_and_jump((dio_vec3){0}, 60);
    assert_int_equal(c.now.foes[0].health, c.now.foes[0].full_health);
    dio_app_destroy(c.app);
}

static uint32_t green_of(const char *id) {
    dio_pixels picture;
    dio_vec2 at;
    dio_dvec3 middle = dio_game_actor(c.now.game, named(id))->character.position;
    assert_true(dio_camera_project(dio_scene_camera(c.scene), dio_app_aspect(c.app), middle, &at));
    assert_true(dio_app_capture(c.app, DIO_CHANNEL_COLOR, &picture, NULL));
    size_t pixel =
        (size_t)(at.y * (float)picture.height) * picture.width + (size_t)(at.x * (float)picture.width);
    uint32_t green = picture.rgba[4 * pixel + 1];
    dio_free(picture.rgba);
    return green;
}

TEST(a_blow_flashes_a_jelly_and_knocks_it_back_in_a_shower_of_sparks) {
    open_game();
    put_hero(-9.6, 2.3, -1);
    put_hero(6.3, 0.1, 2);
    double before = place_of("guard_1").x;
    uint32_t green = green_of("guard_1");
    uint32_t particles = dio_scene_particle_count(c.scene);
    test_tap_key(c.app, DIO_KEY_J);
    test_steps(c.app, 11);
    assert_int_equal(c.now.foes[0].health, 1);
    assert_true(green_of("guard_1") > green + 40);
    assert_true(dio_scene_particle_count(c.scene) > particles + 20);
    test_steps(c.app, 30);
    assert_true(place_of("guard_1").x > before + 1);
    dio_app_destroy(c.app);
}

TEST(fainting_carries_the_hero_back_with_full_hearts_and_every_coin) {
    open_game();
    play_until("in line with it");
    int coins = c.now.coins;
    for (int round = 0; round < 20 && c.now.hearts > 0; round++) {
        put_hero(6.5, 0.1, 2);
        for (int frame = 0; frame < 120 && c.now.hearts > 0; frame++) {
            test_steps(c.app, 1);
        }
    }
    assert_int_equal(c.now.hearts, 0);
    test_steps(c.app, 120);
    assert_int_equal(c.now.hearts, FULL_HEARTS);
    assert_true(coins > 0 && c.now.coins == coins);
    assert_float_equal(place_of("hero").z, 9.6, 0.05);
    dio_app_destroy(c.app);
}

TEST(the_pause_menu_stops_the_world_sets_volumes_and_starts_again) {
    open_game();
    play_until("in line with it");
    test_tap_key(c.app, DIO_KEY_ESCAPE);
    test_steps(c.app, 2);
    float seconds = c.now.seconds;
    click("Music", 0.01f);
    assert_true(dio_audio_volume(c.audio, DIO_BUS_MUSIC) == 0 &&
                dio_audio_volume(c.audio, DIO_BUS_EFFECTS) == 1);
    assert_true(c.now.seconds == seconds);
    click("Resume", 0.5f);
    assert_true(c.now.seconds > seconds && c.now.coins > 0);
    click("Pause", 0.5f);
    click("Start again", 0.5f);
    assert_true(!c.paused && c.now.coins == 0 && place_of("hero").x == 0);
    dio_app_destroy(c.app);
}

static void reopen_game(void) {
    test_steps(c.app, 2);
    dio_app_destroy(c.app);
    open_game();
}

TEST(a_save_of_the_first_version_is_carried_on) {
    dio_buffer specimen = test_read_file(TEST_SPECIMENS "/saves.sqlite");
    test_write("saves.db", specimen.data, specimen.size);
    dio_buffer_free(&specimen);
    open_game();
    assert_true(c.now.coins > 0 && c.now.armed && c.now.seconds > 3);
    assert_int_equal(quest_guards_left(&c), 2);
    dio_app_destroy(c.app);
}

TEST(another_visit_carries_on_and_a_save_from_a_later_version_is_kept) {
    open_game();
    play_until("first guard");
    int coins = c.now.coins;
    reopen_game();
    assert_true(coins > 0 && c.now.coins == coins && c.now.armed && c.now.seconds > 3);
    assert_int_equal(quest_guards_left(&c), 2);

    dio_host_set(dio_app_host(c.app), DIO_SHELF_SAVES, "progress",
                 "{\"version\": 1, \"claimed\": [\"hero\", 7, \"gone\"]}");
    reopen_game();
    assert_true(!c.now.armed && !dio_is_null(named("hero")));

    dio_host_set(dio_app_host(c.app), DIO_SHELF_SAVES, "progress", "{\"version\":2}");
    reopen_game();
    assert_contains(test_log(), "will not be saved");
    play_until("in line with it");
    dio_call call = dio_host_get(dio_app_host(c.app), DIO_SHELF_SAVES, "progress");
    test_steps(c.app, 2);
    assert_int_equal(dio_json_uint(dio_host_reply(dio_app_host(c.app), call)->value, "version", 9, 0), 2);
    dio_app_destroy(c.app);
}

static void count_triangle(void *count, const dio_dvec3 corners[3]) {
    (void)corners;
    ++*(uint32_t *)count;
}

TEST(the_level_is_within_budget_and_every_glb_passes_the_validator) {
    open_game();
    uint32_t triangles = 0;
    for (dio_entity thing = {0}; !dio_is_null(thing = dio_game_next(c.now.game, NULL, thing));) {
        dio_entity_triangles(c.scene, thing, count_triangle, &triangles);
    }
    assert_in_range(triangles, 10000, BUDGET_TRIANGLES);
    dio_app_destroy(c.app);

    const test_result *result =
        test_run("sh", "-c", "node \"$0\" \"$1\"/models/*.glb", TEST_SUPPORT "/validate-gltf.js", WORLD);
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, 0);
}

RUN_TESTS(CASE(the_keyboard_wins_the_game_and_playing_again_keeps_only_the_best_time),
          CASE(the_crate_the_sword_and_the_lift_are_each_needed),
          CASE(a_blow_flashes_a_jelly_and_knocks_it_back_in_a_shower_of_sparks),
          CASE(fainting_carries_the_hero_back_with_full_hearts_and_every_coin),
          CASE(the_pause_menu_stops_the_world_sets_volumes_and_starts_again),
          CASE(a_save_of_the_first_version_is_carried_on),
          CASE(another_visit_carries_on_and_a_save_from_a_later_version_is_kept),
          CASE(the_level_is_within_budget_and_every_glb_passes_the_validator))
