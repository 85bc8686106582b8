/* The program's life: its flags, loading, and the order of a frame. */
#include "town.h"

#include <string.h>

#define FAIR_MORNING_SECONDS 2130.0 /* the clock at which it opens */
#define NEAR_METRES 64.0f

static bool read_clock(town *t, dio_error *error) {
    int time = DIO_TIME_AUTO;
    int weather = DIO_WEATHER_AUTO;
    t->clock.seconds = FAIR_MORNING_SECONDS;
    bool ok = (!t->given.time || dio_flags_choice("--time", t->given.time, DIO_TIME_NAMES, &time, error)) &&
              (!t->given.weather ||
               dio_flags_choice("--weather", t->given.weather, DIO_WEATHER_NAMES, &weather, error)) &&
              (!t->given.clock ||
               dio_flags_numbers("--clock", t->given.clock, 0, &t->clock.seconds, 1, 0, 1e12, error));
    t->clock.time = time;
    t->clock.weather = weather;
    return ok;
}

/* Leaves alone what no flag gives. */
static bool read_start(const town *t, double place[2], double *degrees, dio_error *error) {
    return (!t->given.at || dio_flags_numbers("--at", t->given.at, ',', place, 2, FIRST_START_TILE,
                                              LAST_START_TILE, error)) &&
           (!t->given.heading ||
            dio_flags_numbers("--heading", t->given.heading, 0, degrees, 1, -360, 360, error));
}

static void start(dio_app *app) {
    town *t = dio_app_user(app);
    t->app = app;
    t->scene = dio_app_scene(app);
    t->assets = dio_app_assets(app);
    dio_error error;
    if (!read_clock(t, &error) || !read_start(t, (double[2]){0}, &(double){0}, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
        return;
    }
    menu_begin(t);
    scenery_request(t);
    people_request(t);
    t->session.script_file = dio_data_open(t->assets, dio_app_path(app, "oracle.json"));
    critters_request(t);
    t->sound.file = dio_data_open(t->assets, dio_app_path(app, "sounds.json"));
}

static bool begin_session(town *t) {
    float spawn[2] = {t->scenery.plan->center.x, t->scenery.plan->center.y};
    dio_json_floats(dio_data_json(t->assets, t->scenery.layout_file), "spawn", spawn, 2);
    double start[3] = {spawn[0], spawn[1]};
    read_start(t, start, &start[2], NULL);
    start[2] = DIO_PI - (float)start[2] * DIO_DEGREES;
    return session_open(t, t->given.at || t->given.heading ? start : NULL);
}

/* First the layout, then the land, and then the models that they need. */
static void loaded(dio_app *app) {
    town *t = dio_app_user(app);
    bool ok = t->scenery.plan || (scenery_read(t) && (t->given.edit || begin_session(t)));
    if (ok && !t->scenery.land) {
        dio_client_state state = t->given.edit ? DIO_CLIENT_PLAYING : session_arrive(t);
        if (state == DIO_CLIENT_CONNECTING) {
            dio_app_keep_waiting(app);
            return;
        }
        if (state == DIO_CLIENT_PLAYING && scenery_build(t)) {
            dio_app_keep_loading(app);
            return;
        }
    } else if (ok && (t->given.edit ? edit_begin(t) : hero_begin(t))) {
        if (!t->editor) {
            sound_begin(t);
        }
        scenery_update(t,
                       t->editor ? (dio_dvec3){t->scenery.plan->center.x, 0, t->scenery.plan->center.y}
                                 : t->hero.feet,
                       NULL, 0, 0);
        return;
    }
    dio_app_quit(app, 1);
}

/* Land is sent only around a player, so offline the hero goes, unseen, to wherever --eye has put the camera.
 */
static dio_dvec3 focus_on_camera(town *t) {
    dio_dvec3 eye = dio_scene_camera(t->scene)->eye;
    if (t->session.realm && !t->hero.hidden &&
        hypot(eye.x - t->hero.feet.x, eye.z - t->hero.feet.z) > NEAR_METRES) {
        hero_place(t, eye, 0);
        t->hero.hidden = true;
        dio_entity_set_visible(t->scene, t->hero.figure.entity, false);
    }
    return eye;
}

static void update(dio_app *app, float seconds) {
    town *t = dio_app_user(app);
    t->seconds += seconds;
    t->frame_began = dio_clock();
    if (t->editor) {
        t->clock.seconds += seconds;
        edit_update(t, seconds);
        return;
    }
    hero_update(t, seconds);
    t->clock = dio_client_clock(t->session.client);
    chat_listen(t);
    picker_update(t, seconds);
    bool aimed = dio_app_apply_camera_flags(app);
    voice_update(t, seconds);
    people_update(t, seconds);
    dio_dvec3 feet[MOST_PEOPLE + 1];
    dio_dvec3 focus = aimed && !t->given.at ? focus_on_camera(t) : t->hero.feet;
    scenery_update(t, focus, feet, people_feet(t, feet), seconds);
    critters_update(t, seconds);
    sound_update(t);
    tools_show_plots(t);
    if (!aimed) {
        hud_update(t, seconds);
    }
}

static void draw(dio_app *app) {
    preview_draw(dio_app_user(app));
    fixtures_capture(dio_app_user(app));
}

static void stop(dio_app *app) {
    town *t = dio_app_user(app);
    dio_editor_close(t->editor);
    dio_free(t->palette);
    dio_talk_destroy(t->voice.talk);
    dio_scene_destroy(t->preview.scene);
    people_destroy(t);
    scenery_destroy(t);
}

dio_app_desc town_app(town *t) {
    const dio_flag flags[sizeof t->flags / sizeof *t->flags] = {
        {"--connect", "URL", "join a server, which then decides the sky and where you start",
         &t->given.connect},
        {"--time", "WHEN", "dawn, day, sunset, night or auto", &t->given.time},
        {"--weather", "KIND", "clear, overcast, rain or auto", &t->given.weather},
        {"--clock", "SECONDS", "where the sky's clock starts; a day is 900", &t->given.clock},
        {"--at", "X,Y", "the tile to start on, east and south", &t->given.at},
        {"--heading", "DEGREES", "the way to face, clockwise from north", &t->given.heading},
        {"--layout", "FILE", "another town.json", &t->given.layout},
        {"--models", "DIR", "a folder whose KEY.glb files replace the built-in models, even in play",
         &t->given.models},
        {"--edit", NULL, "open the layout in the editor", &t->given.edit},
    };
    memcpy(t->flags, flags, sizeof flags);
    return (dio_app_desc){
        .title = "The Town",
        .user = t,
        .start = start,
        .loaded = loaded,
        .update = update,
        .draw = draw,
        .stop = stop,
        .quality = DIO_QUALITY_HIGH,
        .usage = "dio run town [OPTIONS]",
        .about =
            "A walled town in a wide land. Click to look around. WASD moves, Shift sprints, Q dashes, Space "
            "jumps,\n1 to 6 are tools, Enter chats, M is the map and Escape opens the menu.",
        .flags = t->flags,
    };
}
