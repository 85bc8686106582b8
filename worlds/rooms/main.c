/* Rooms: the places of a life, dressed by who lives it. docs/rooms.md is its manual. */
#include "panel.h"

#include <string.h>

enum {
    WINDOW_HEIGHT = 780 /* leaves the panel room above and below the picture */
};

static void start(dio_app *app) {
    rooms *r = dio_app_user(app);
    dio_assets *assets = dio_app_assets(app);
    dio_error error;
    int panel = true;
    if (!life_read(&r->given, r->seed_flag, r->field_flags, &error) ||
        (r->panel_flag && !dio_flags_choice("--panel", r->panel_flag,
                                            (const char *[]){"closed", "open", NULL}, &panel, &error))) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
        return;
    }
    r->state = r->given;
    r->panel_open = panel;
    r->locations_file = dio_data_open(assets, dio_app_path(app, "locations.txt"));
    r->looks_file = dio_data_open(assets, dio_app_path(app, "looks.json"));
    r->rules_file = dio_data_open(assets, dio_app_path(app, "rules.json"));
    r->pack = dio_pack_open(assets, r->pack_flag ? r->pack_flag : dio_app_path(app, "scenes.pack"));
    stage_open(&r->set, dio_app_scene(app), dio_app_aspect(app));
}

/* Returns its place in the list, or the list's length if that is full. */
static uint32_t add_location(rooms *r, const char *id) {
    uint32_t index = 0;
    while (index < r->location_count && strcmp(r->locations[index], id) != 0) {
        index++;
    }
    if (index == r->location_count && index < MOST_LOCATIONS) {
        r->locations[r->location_count++] = id;
    }
    return index;
}

/* The world's own, and then any more that the pack has. */
static bool list_locations(rooms *r, dio_assets *assets, dio_error *error) {
    dio_bytes bytes = dio_data_bytes(assets, r->locations_file);
    r->location_text = dio_text_decode(bytes.data, bytes.size);
    char *position;
    for (char *id = r->location_text ? strtok_r(r->location_text, "\r\n", &position) : NULL; id;
         id = strtok_r(NULL, "\r\n", &position)) {
        if (*id != '#') {
            add_location(r, id);
        }
    }
    uint32_t count;
    const dio_pack_entry *entries = dio_pack_entries(assets, r->pack, &count);
    for (uint32_t i = 0; i < count; i++) {
        add_location(r, entries[i].id);
    }
    int choice = 0;
    bool ok = r->location_count > 0 ? !r->location_flag || dio_flags_choice("--location", r->location_flag,
                                                                            r->locations, &choice, error)
                                    : dio_fail(error, DIO_ERROR_INVALID, "there are no locations");
    r->location = (uint32_t)choice;
    return ok;
}

static void read_data(rooms *r, dio_app *app) {
    dio_assets *assets = dio_app_assets(app);
    const dio_json *rules = dio_data_json(assets, r->rules_file);
    dio_error error;
    r->looks = dio_data_json(assets, r->looks_file);
    if (!rules || !r->looks) {
        dio_app_quit(app, 1); /* the load has said why */
    } else if (!looks_check(r->looks, &error) || !(r->rules = dio_rules_create(rules, LIFE_NAMES, &error))) {
        dio_app_fail(app, 1, "%s", error.message);
    } else if (!list_locations(r, assets, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
    } else {
        figure_open(&r->person, app, looks_of_person(r->looks, r->state.seed));
    }
}

/* Starts its load if need be. Null if it is not in the pack. */
static dio_model chosen_model(rooms *r, dio_assets *assets) {
    const char *id = r->locations[r->location];
    return dio_pack_find(assets, r->pack, id) ? dio_pack_model(assets, r->pack, id) : (dio_model){0};
}

/* The room before stays until the next has loaded. */
static void show_changes(rooms *r, dio_app *app) {
    dio_scene *scene = dio_app_scene(app);
    dio_model model = chosen_model(r, dio_app_assets(app));
    dio_load_state state = dio_model_state(dio_app_assets(app), model);
    if (!r->changed || state == DIO_LOAD_PENDING) {
        return;
    }
    r->changed = false;
    r->look = looks_of_place(r->looks, r->locations[r->location], &r->state);
    r->state.values[LIFE_QUIRK] = r->look.quirk;
    r->state.values[LIFE_HAIRSTYLE] = r->person.look.hairstyle;
    stage_set_room(&r->set, scene, state == DIO_LOAD_READY ? model : (dio_model){0});
    stage_dress(&r->set, scene, r->look, r->rules, &r->state);
    figure_show(&r->person, scene, stage_spot(&r->set, scene), r->rules, &r->state);
}

/* Runs twice: when the data has arrived, and when what it names has. */
static void loaded(dio_app *app) {
    rooms *r = dio_app_user(app);
    if (!r->rules) {
        read_data(r, app);
        if (!dio_is_null(r->person.model)) {
            if (dio_is_null(chosen_model(r, dio_app_assets(app)))) {
                dio_log(DIO_WARNING, "%s: not in pack", r->locations[r->location]);
            }
            dio_app_keep_loading(app);
        }
    } else if (figure_spawn(&r->person, app)) {
        r->changed = true;
        show_changes(r, app);
    } else {
        dio_app_quit(app, 1);
    }
}

static void update(dio_app *app, float seconds) {
    (void)seconds;
    rooms *r = dio_app_user(app);
    stage_fit_lens(&r->set, dio_app_scene(app), dio_app_aspect(app));
    panel_update(r, app);
    show_changes(r, app);
}

static void stop(dio_app *app) {
    rooms *r = dio_app_user(app);
    dio_rules_destroy(r->rules);
    dio_free(r->location_text);
}

int main(int argc, char **argv) {
    static rooms r; /* in a browser, the app outlives this call */
    static dio_flag flags[LIFE_FIELDS + 5] = {
        {"--location", "ID", "such as office or school/classroom (default home/bedroom)", &r.location_flag},
        {"--seed", "N", "the master seed (default 1)", &r.seed_flag},
        [LIFE_FIELDS + 2] = {"--pack", "FILE", "another pack of scenes", &r.pack_flag},
        {"--panel", "STATE", "open or closed (default open)", &r.panel_flag},
    };
    for (int i = 0; i < LIFE_FIELDS; i++) {
        flags[i + 2] = (dio_flag){LIFE_FIELD[i].flag, "N", LIFE_FIELD[i].help, &r.field_flags[i]};
    }
    return dio_run(&(dio_app_desc){
        .title = "Rooms",
        .argc = argc,
        .argv = argv,
        .user = &r,
        .start = start,
        .loaded = loaded,
        .update = update,
        .stop = stop,
        .height = WINDOW_HEIGHT,
        .usage = "dio run rooms [OPTIONS]",
        .about = "The places of a life, dressed by who lives it. Left and Right change the location, and P\n"
                 "opens and closes the panel.",
        .flags = flags,
    });
}
