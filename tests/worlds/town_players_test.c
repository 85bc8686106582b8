/* The town as players use it: the tools on each device, and a friend in the same realm. */
#include "town_visit.h"

#include "scene/scene.h"

#include <stdlib.h>

#define FRIEND 2
#define NOWHERE ((dio_vec2){0})

static struct company {
    dio_client *client;
    dio_walker_input input;
    dio_link_state (*poll)(dio_link *link, double seconds);
    dio_talk *talk; /* while there is one, it hums */
    uint32_t packets_heard;
} friend;

/* The hero's link ticks the realm already. */
static dio_link_state poll_without_ticking(dio_link *link, double seconds) {
    (void)seconds;
    return friend.poll(link, 0);
}

static void pass(float seconds) {
    for (long frames = lroundf(seconds / 0.02f); frames > 0; frames--) {
        float hum[DIO_TALK_FRAMES];
        for (int i = 0; friend.talk && i < DIO_TALK_FRAMES; i++) {
            hum[i] = 0.25f * sinf(2 * DIO_PI * 400 * (float)i / DIO_AUDIO_RATE);
        }
        if (friend.talk) {
            dio_talk_speak(friend.talk, hum, DIO_SEND_ALL);
        }
        dio_client_update(friend.client, &friend.input, 0.02f);
        friend.input.jump = false;
        for (dio_news news; dio_client_news(friend.client, &news);) {
            friend.packets_heard += news.kind == DIO_NEWS_VOICE;
        }
        dio_app_step(t.app, 0.02f);
    }
}

/* The hero stands in the open and faces north, and the friend is ahead. */
static void meet(void) {
    t = (town){.given = {.at = "50,134", .weather = "clear"}};
    open_town(900, 600);
    dio_link *link = dio_link_realm(t.session.realm, FRIEND);
    friend = (struct company){.poll = link->poll};
    link->poll = poll_without_ticking;
    dio_realm_teleport(t.session.realm, FRIEND, (dio_vec2){48, 127}, 0);
    friend.client = dio_client_create(&(dio_client_desc){t.scenery.plan, link});
    pass(1.2f);
}

static void part(void) {
    dio_client_destroy(friend.client);
    dio_app_destroy(t.app);
}

static void click(const char *label, bool finger) {
    test_click(t.app, test_widget(t.app, label, 0.5f), finger);
}

/* How many of the interface's shapes have that opaque colour, 0xRRGGBBAA, as their fill or their border. */
static int shapes_colored(uint32_t color) {
    dio_f4 wanted = dio_ui_paint_color(&t.app->ui, color);
    int count = 0;
    dio_array_each (shape, &t.app->ui.layers[0]) {
        bool fill = true;
        bool border = true;
        for (int i = 0; i < 4; i++) {
            fill &= shape->row.top[i] == wanted[i];
            border &= shape->row.border[i] == wanted[i];
        }
        count += fill || border;
    }
    return count;
}

static uint32_t pieces(void) {
    pass(0.3f);
    return dio_client_author(t.session.client).pieces;
}

static void choose_piece(const char *name, dio_key next) {
    for (uint32_t i = 0; strcmp(t.scenery.plan->kinds[t.tools.hand.choice.kind].name, name) != 0; i++) {
        assert_true(i < t.scenery.plan->kind_count);
        test_tap_key(t.app, next);
    }
}

static dio_dvec3 ghost(void) {
    return dio_entity_position(t.scene, t.tools.hand.ghost.entity);
}

static void stand_at(double x, double z) {
    hero_place(&t, (dio_dvec3){x, 0, z}, DIO_PI);
    t.hero.boom.pitch = 0.45f;
    pass(0.5f);
}

static void build_with_the_mouse(void) {
    test_tap_key(t.app, DIO_KEY_5);
    choose_piece("Kit_Crate", DIO_KEY_X);
    t.hero.boom.pitch = -0.1f; /* at the sky, so the aim is walked back */
    pass(0.5f);
    double reach = hypot(ghost().x - t.hero.feet.x, ghost().z - t.hero.feet.z);
    assert_true(reach > 4 && reach <= DIO_EDIT_REACH && shapes_colored(REFUSAL_RED) == 0);
    test_click(t.app, (dio_vec2){450, 300}, false); /* which only takes hold of the view */
    assert_int_equal(pieces(), 0);
    test_event(t.app, DIO_EVENT_LOCK, 1, NOWHERE);
    dio_dvec3 shown = ghost();
    test_event(t.app, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, NOWHERE);
    pass(0.5f);
    test_event(t.app, DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, NOWHERE);
    assert_int_equal(pieces(), 1); /* held on one spot, it builds once */
    const dio_land_chunk *chunk =
        dio_land_chunk_at(t.scenery.land, dio_chunk_of(shown.x), dio_chunk_of(shown.z));
    assert_place(chunk->props[chunk->prop_count - 1].position, shown.x, shown.y, shown.z);

    test_event(t.app, DIO_EVENT_LOCK, 0, NOWHERE);
    test_event(t.app, DIO_EVENT_KEY_DOWN, DIO_KEY_LEFT_ALT, NOWHERE);
    t.hero.boom.pitch = 0.45f;
    dio_vec2 at;
    pass(0.1f);
    assert_true(dio_camera_project(dio_scene_camera(t.scene), 1.5f, (dio_dvec3){53, 0, 132}, &at));
    test_click(t.app, (dio_vec2){900 * at.x, 600 * at.y}, false);
    assert_int_equal(pieces(), 2);
    chunk = dio_land_chunk_at(t.scenery.land, 1, 4);
    assert_place(chunk->props[chunk->prop_count - 1].position, 53, 0, 132);
    test_event(t.app, DIO_EVENT_KEY_UP, DIO_KEY_LEFT_ALT, NOWHERE);
}

static double highest_ground_ahead(void) {
    double highest = 0;
    for (int i = 0; i < 49; i++) {
        int north = i / 7;
        highest = fmax(highest, dio_land_height(t.scenery.land, round(t.hero.feet.x) + i % 7 - 3,
                                                round(t.hero.feet.z) - north));
    }
    return highest;
}

static dio_entity critter_in(int32_t x, int32_t z) {
    dio_entity found = {0};
    for (int i = 0; i < CRITTER_PLOTS * CRITTER_PLOTS; i++) {
        const struct plot *plot = &t.critters.plots[i / CRITTER_PLOTS][i % CRITTER_PLOTS];
        for (int member = 0; plot->x == x && plot->z == z && member < CRITTERS_IN_A_PLOT; member++) {
            found = dio_is_null(found) ? plot->members[member].entity : found;
        }
    }
    return found;
}

static void dig_with_a_gamepad(void) {
    test_tap_key(t.app, DIO_KEY_5);
    stand_at(88, 134);
    dio_entity neighbor = critter_in(dio_chunk_of(88), dio_chunk_of(131));
    test_tap_key(t.app, DIO_PAD_NORTH);
    test_tap_key(t.app, DIO_PAD_LEFT_TRIGGER);
    assert_true(t.device == PAD && t.tools.hand.choice.tool == DIO_TOOL_RAISE &&
                t.tools.hand.choice.size == 3);
    pass(0.5f);
    test_event(t.app, DIO_EVENT_KEY_DOWN, DIO_PAD_RIGHT_TRIGGER, NOWHERE);
    pass(0.44f);
    test_event(t.app, DIO_EVENT_KEY_UP, DIO_PAD_RIGHT_TRIGGER, NOWHERE);
    pass(0.3f);
    assert_near(highest_ground_ahead(), 4 * 0.25, 0.01); /* a step at once, and eight a second */
    assert_true(dio_entity_alive(t.scene, neighbor));
}

static void light_a_torch_by_touch(void) {
    stand_at(43, 134);
    test_click(t.app, (dio_vec2){450, 400}, true);
    click("Build", true);
    for (int i = 0; !dio_ui_find(dio_app_ui(t.app), "Deed", &(dio_area){0}); i++) {
        assert_true(i < 3);
        click("Torch", true);
    }
    click("Torch", true);
    click("Use", true);
    assert_int_equal(pieces(), 3);
    dio_dvec3 torch = fixtures_nearest(&t, "light", t.hero.feet)->position;
    dio_client_say(t.session.client, "/time night");
    pass(0.2f);
    assert_true(hypot(torch.x - 43, torch.z - 134) < DIO_EDIT_REACH);
    assert_place(dio_entity_position(t.scene, t.scenery.lamps[0]), torch.x, 1.75, torch.z);
    float brightest = 0;
    dio_array_each (lamp, &t.scene->lights) {
        brightest = lamp->entity == t.scenery.lamps[0].index ? lamp->light.intensity : brightest;
    }
    assert_true(brightest > 5);
}

static void claim_a_plot(void) {
    stand_at(43, 145);
    click("Deed", true);
    int borders = shapes_colored(people_color(&t, LONE_PLAYER));
    assert_int_equal(shapes_colored(REFUSAL_RED), 0);
    click("Use", true);
    assert_int_equal(pieces(), 4);
    assert_int_equal(shapes_colored(people_color(&t, LONE_PLAYER)), borders + 1); /* on the minimap */
    assert_true(shapes_colored(REFUSAL_RED) > 10); /* the letters of why there can be no second */
}

static void press(const dio_key *keys) {
    for (; *keys != DIO_KEY_NONE; keys++) {
        test_tap_key(t.app, *keys);
    }
}

#define PRESS(...) press((const dio_key[]){__VA_ARGS__, DIO_KEY_NONE})

static void use_the_map_and_the_menu_with_a_gamepad(void) {
    test_tap_key(t.app, DIO_PAD_SELECT);
    float tiles = t.chart.tiles;
    test_tap_key(t.app, DIO_PAD_LEFT_BUMPER);
    assert_true(t.map_open && t.chart.tiles > tiles);
    PRESS(DIO_PAD_START, DIO_PAD_LEFT_BUMPER, DIO_PAD_DOWN, DIO_PAD_RIGHT, DIO_PAD_LEFT_BUMPER, DIO_PAD_LEFT);
    pass(0.2f);
    assert_true(t.clock.weather == DIO_WEATHER_OVERCAST && t.preset == DIO_QUALITY_MEDIUM);
    const bool *switches[] = {&t.shadows, &t.quality.render.occlusion, &t.quality.render.bloom,
                              &t.quality.water_captures};
    for (size_t i = 0; i < DIO_COUNT(switches); i++) {
        bool before = *switches[i];
        PRESS(DIO_PAD_DOWN, DIO_PAD_SOUTH);
        assert_true(*switches[i] != before);
    }
    PRESS(DIO_PAD_LEFT_BUMPER);
    const dio_bus buses[] = {DIO_BUS_MASTER, DIO_BUS_EFFECTS, DIO_BUS_VOICE};
    for (size_t i = 0; i < DIO_COUNT(buses); i++) {
        float before = dio_audio_volume(dio_app_audio(t.app), buses[i]);
        PRESS(DIO_PAD_LEFT, DIO_PAD_DOWN);
        assert_near(dio_audio_volume(dio_app_audio(t.app), buses[i]), before - 0.1, 1e-4);
    }
    PRESS(DIO_PAD_SOUTH, DIO_PAD_START);
    assert_true(dio_audio_muted(dio_app_audio(t.app)));
    assert_false(t.menu_open || t.map_open);
}

TEST(each_device_builds_and_the_town_shows_what_came_of_it) {
    meet();
    build_with_the_mouse();
    dig_with_a_gamepad();
    light_a_torch_by_touch();
    claim_a_plot();
    use_the_map_and_the_menu_with_a_gamepad();
    assert_string_equal(test_log(), "");
    part();
}

static void see_and_hear_their_body(const person *p) {
    assert_true(p->id == FRIEND && dio_entity_visible(t.scene, p->shadow));
    assert_true(shapes_colored(people_color(&t, FRIEND)) > 5); /* the letters of their name */
    assert_int_equal(shapes_colored(INK), 0);
    dio_client_say(friend.client, "Hello");
    pass(0.2f);
    assert_int_equal(shapes_colored(INK), strlen("Hello"));

    uint32_t quiet = dio_audio_get_stats(dio_app_audio(t.app)).started;
    friend.input.jump = true;
    pass(0.4f);
    assert_true(dio_audio_get_stats(dio_app_audio(t.app)).started > quiet && p->feet.y > 0.3);
    assert_near(dio_entity_position(t.scene, p->shadow).y, 0, 0.1);
}

/* Faster than the realm takes changes. */
static void try_on_every_outfit(void) {
    test_tap_key(t.app, DIO_KEY_ESCAPE);
    click("Ponytail", false);
    for (uint32_t outfit = 0; outfit < OUTFITS; outfit++) {
        click(DIO_FIGURE_OUTFITS[outfit], false);
        assert_true(t.hero.figure.character == 2 && t.hero.figure.outfit == outfit);
    }
    assert_true(dio_same(dio_entity_model(t.preview.scene, t.preview.figure), t.characters[2]));
    float turn = t.preview.turn;
    test_drag(t.app, test_widget(t.app, "Preview", 0.3f), test_widget(t.app, "Preview", 0.7f), false);
    assert_true(t.preview.turn > turn + 1);
    test_tap_key(t.app, DIO_PAD_UP);
    click("Name", false);
    dio_app_feed(t.app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_KEY_LEFT_CONTROL});
    test_tap_key(t.app, DIO_KEY_A);
    test_event(t.app, DIO_EVENT_KEY_UP, DIO_KEY_LEFT_CONTROL, NOWHERE);
    test_type(t.app, "Ann");
    test_tap_key(t.app, DIO_KEY_ENTER);
    pass(1.7f);
    const dio_profile *seen = &dio_client_player(friend.client, LONE_PLAYER)->profile;
    assert_string_equal(seen->name, "Ann");
    assert_true(seen->character == 2 && seen->outfit == OUTFITS - 2 && shapes_colored(REFUSAL_RED) == 0);
}

static void send_packet(void *client, dio_bytes packet) {
    dio_client_speak(client, packet);
}

static void talk_once_both_have_agreed(void) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    friend.talk = dio_talk_create(&(dio_talk_desc){dio_app_audio(t.app), send_packet, friend.client});
    dio_client_set_voice(friend.client, true);
    click("Sound", false);
    pass(0.6f);
    assert_false(voice_is_speaking(&t, FRIEND));
    click("Voice chat", false);
    click("Resume", false);
    pass(1);
    assert_true(voice_is_speaking(&t, FRIEND) && shapes_colored(SPEAKING_GREEN) > 0);
    assert_true(t.voice.status.played > 20 && t.voice.status.discarded == 0 && friend.packets_heard == 0);
    test_event(t.app, DIO_EVENT_KEY_DOWN, DIO_KEY_T, NOWHERE);
    for (double deadline = dio_clock() + 60; friend.packets_heard == 0; pass(0.02f)) {
        assert_true(dio_clock() < deadline);
    }
    PRESS(DIO_PAD_START, DIO_PAD_UP, DIO_PAD_RIGHT);
    assert_true(t.voice.open_microphone);
    PRESS(DIO_PAD_UP, DIO_PAD_SOUTH, DIO_PAD_START);
    assert_null(t.voice.talk);
    dio_talk_destroy(friend.talk);
    friend.talk = NULL;
}

TEST(a_friend_is_seen_and_heard_and_sees_what_the_picker_chose) {
    meet();
    see_and_hear_their_body(&t.people[0]);
    try_on_every_outfit();
    talk_once_both_have_agreed();
    dio_realm_teleport(t.session.realm, FRIEND, (dio_vec2){48, 118}, 0);
    pass(1.5f);
    assert_string_equal(dio_entity_clip(t.scene, t.people[0].entity, NULL), "tread");
    assert_false(dio_entity_visible(t.scene, t.people[0].shadow));
    part();
}

static void look_down(void) {
    test_event(t.app, DIO_EVENT_LOCK, 1, NOWHERE);
    test_event(t.app, DIO_EVENT_POINTER_BY, 0, (dio_vec2){0, 5000});
    pass(0.5f);
}

TEST(a_tool_lets_the_camera_look_at_the_heros_feet_and_a_path_laid_there_sounds_of_stone) {
    meet();
    look_down();
    assert_near(t.hero.boom.pitch, 0.55, 1e-3);
    test_tap_key(t.app, DIO_KEY_5);
    choose_piece("Kit_Path", DIO_KEY_X);
    look_down();
    assert_near(t.hero.boom.pitch, 1.5, 1e-3);
    dio_dvec3 path = ghost();
    assert_true(hypot(path.x - t.hero.feet.x, path.z - t.hero.feet.z) < 2);
    test_tap_key(t.app, DIO_KEY_F);
    assert_int_equal(pieces(), 1);
    test_tap_key(t.app, DIO_KEY_5);
    pass(0.06f);
    assert_true(t.hero.boom.pitch > 1 && t.hero.boom.pitch < 1.5f); /* it eases up */
    pass(1.5f);
    assert_near(t.hero.boom.pitch, 0.55, 1e-3);
    assert_string_equal(sound_underfoot(&t, &(person){.feet = {path.x + 0.9, path.y, path.z}}), "stone");
    assert_string_equal(sound_underfoot(&t, &(person){.feet = {path.x + 1.1, path.y, path.z}}), "grass");
    part();
}

RUN_TESTS(CASE(a_tool_lets_the_camera_look_at_the_heros_feet_and_a_path_laid_there_sounds_of_stone),
          CASE(each_device_builds_and_the_town_shows_what_came_of_it),
          CASE(a_friend_is_seen_and_heard_and_sees_what_the_picker_chose))
