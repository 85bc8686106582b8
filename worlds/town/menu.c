/* The menu, its saved settings, and the first hint. Lengths are points. */
#include "town.h"

#include <stdio.h>

#define HINT_FROM_SECONDS 1.0f
#define HINT_UNTIL_SECONDS 9.0f
#define BUTTON 34.0f

static const char *const PRESET_NAMES[] = {"Low", "Medium", "High"};
static const dio_quality PRESETS[] = {DIO_QUALITY_LOW, DIO_QUALITY_MEDIUM, DIO_QUALITY_HIGH};

typedef struct setting {
    const char *label, *key;
    bool *value;
} setting;

enum {
    SWITCHES = 4
};

static void list_switches(town *t, setting switches[SWITCHES]) {
    switches[0] = (setting){"Shadows", "graphics.shadows", &t->shadows};
    switches[1] = (setting){"Contact shading", "graphics.occlusion", &t->quality.render.occlusion};
    switches[2] = (setting){"Bloom", "graphics.bloom", &t->quality.render.bloom};
    switches[3] = (setting){"Reflections", "graphics.reflections", &t->quality.water_captures};
}

static void apply(town *t) {
    t->quality.render.shadow_cascades =
        t->shadows ? dio_outdoor_defaults(DIO_QUALITY_HIGH).render.shadow_cascades : 0;
    dio_renderer_configure(dio_app_renderer(t->app), &t->quality.render);
}

void menu_choose_preset(town *t, dio_quality preset) {
    t->preset = preset;
    t->quality = dio_outdoor_defaults(preset);
    t->shadows = t->quality.render.shadow_cascades > 0;
    apply(t);
}

static void save(town *t) {
    setting switches[SWITCHES];
    list_switches(t, switches);
    dio_error error;
    bool ok = dio_preference_set_number(t->settings, "graphics.preset", t->preset, &error);
    for (int i = 0; ok && i < SWITCHES; i++) {
        ok = dio_preference_set_number(t->settings, switches[i].key, *switches[i].value, &error);
    }
    if (!ok) {
        dio_log(DIO_WARNING, "the settings were not saved: %s", error.message);
    }
}

void menu_begin(town *t) {
    bool given;
    dio_quality preset = dio_app_quality(t->app, &given);
    t->settings = dio_app_is_headless(t->app) ? t->settings : PROGRAM;
    const char *saved = given ? NULL : t->settings;
    menu_choose_preset(t,
                       (dio_quality)dio_clamp((float)dio_preference_number(saved, "graphics.preset", preset),
                                              0, DIO_QUALITY_HIGH));
    setting switches[SWITCHES];
    list_switches(t, switches);
    for (int i = 0; i < SWITCHES; i++) {
        *switches[i].value = dio_preference_number(saved, switches[i].key, *switches[i].value) != 0;
    }
    apply(t);
    dio_app_ui(t->app);
}

static void show_graphics(town *t, dio_ui *ui) {
    bool changed = false;
    dio_ui_heading(ui, "Graphics");
    dio_ui_row(ui, 3);
    for (int i = 0; i < 3; i++) {
        if (dio_ui_option(ui, PRESET_NAMES[i], t->preset == PRESETS[i])) {
            menu_choose_preset(t, PRESETS[i]);
            changed = true;
        }
    }
    setting switches[SWITCHES];
    list_switches(t, switches);
    for (int i = 0; i < SWITCHES; i++) {
        changed |= dio_ui_toggle(ui, switches[i].label, switches[i].value);
    }
    if (changed) {
        apply(t);
        save(t);
    }
}

static void show_volumes(dio_audio *audio, dio_ui *ui) {
    static const char *const LABELS[] = {"Volume", "World"};
    static const dio_bus BUSES[] = {DIO_BUS_MASTER, DIO_BUS_EFFECTS};
    dio_ui_heading(ui, "Sound");
    for (int i = 0; i < 2; i++) {
        float volume = dio_audio_volume(audio, BUSES[i]);
        if (dio_ui_slider(ui, LABELS[i], &volume, 0, 1, 0.05f)) {
            dio_audio_set_volume(audio, BUSES[i], volume);
        }
    }
}

/* The figure behind the menu is the preview. */
static void show_looks(town *t, dio_ui *ui) {
    static const char *const LOOKS[CHARACTERS] = {"tousled", "bob", "ponytail", "bearded"};
    dio_profile profile = dio_client_self(t->session.client)->profile;
    uint32_t character = profile.character % CHARACTERS;
    uint32_t outfit = profile.outfit % OUTFITS;
    dio_ui_heading(ui, "You");
    const char *name = dio_ui_entry(ui, "Name", profile.name);
    bool changed = dio_ui_dropdown(ui, "Look", &character, LOOKS, CHARACTERS);
    if (dio_ui_dropdown(ui, "Outfit", &outfit, DIO_FIGURE_OUTFITS, OUTFITS) || changed || name) {
        dio_profile next = {"", (uint8_t)character, (uint8_t)outfit, character == CHARACTERS - 1};
        snprintf(next.name, sizeof next.name, "%s", name ? name : profile.name);
        dio_client_set_profile(t->session.client, &next);
    }
}

static void choose_sky(town *t, dio_ui *ui, const char *label, uint32_t mode, const char *const *names,
                       uint32_t count) {
    if (dio_ui_dropdown(ui, label, &mode, names, count)) {
        char command[32];
        snprintf(command, sizeof command, "/%s %s", label, names[mode]);
        dio_client_say(t->session.client, command);
    }
}

static void show_menu(town *t, dio_ui *ui) {
    if (!dio_ui_begin(ui, &(dio_panel){"Menu", DIO_RIGHT, {2 * MARGIN, 0}, 300})) {
        return;
    }
    show_looks(t, ui);
    show_graphics(t, ui);
    if (dio_app_audio(t->app)) {
        show_volumes(dio_app_audio(t->app), ui);
    }
    dio_ui_heading(ui, "Sky");
    choose_sky(t, ui, "Time", t->clock.time, DIO_TIME_NAMES, DIO_TIME_NIGHT + 1);
    choose_sky(t, ui, "Weather", t->clock.weather, DIO_WEATHER_NAMES, DIO_WEATHER_RAIN + 1);
    dio_ui_row(ui, 2);
    bool back = dio_ui_button(ui, "Back to start");
    if (back) {
        dio_client_respawn(t->session.client);
    }
    t->menu_open = !dio_ui_option(ui, "Resume", true) && !back;
    dio_ui_end(ui);
}

static void show_hint(town *t, dio_ui *ui) {
    float opacity =
        dio_clamp(dio_minf(t->seconds - HINT_FROM_SECONDS, HINT_UNTIL_SECONDS - t->seconds), 0, 1);
    if (opacity > 0 && !t->tools.armed && !dio_actions_by_touch(dio_app_actions(t->app))) {
        const char *text = "Click to look around   ·   WASD move   ·   Shift sprint   ·   Q dash   ·   Space "
                           "jump   ·   Enter chat   ·   M map   ·   Esc menu";
        dio_vec2 size = dio_ui_size(ui);
        dio_ui_set_opacity(ui, opacity);
        dio_ui_text(ui, (dio_vec2){size.x / 2, size.y - 5 * MARGIN}, text,
                    &(dio_text_style){15, CREAM, DIO_BOTTOM, size.x - 2 * MARGIN, .wrap = true, .bold = true,
                                      .shadow = true});
        dio_ui_set_opacity(ui, 1);
    }
}

/* For those who have no Escape key. */
static bool menu_button(dio_ui *ui) {
    dio_area area = {dio_ui_size(ui).x - MARGIN - BUTTON, MARGIN, BUTTON, BUTTON};
    dio_ui_fill(ui, area, &(dio_fill){PLATE, .radius = BUTTON / 4});
    for (int i = 0; i < 3; i++) {
        dio_ui_fill(ui, (dio_area){area.x + 9, area.y + 10 + 6 * (float)i, BUTTON - 18, 2},
                    &(dio_fill){CREAM, .radius = 1});
    }
    return dio_ui_sense(ui, "Open menu", area).clicked;
}

void menu_update(town *t) {
    dio_ui *ui = dio_app_ui(t->app);
    dio_actions *actions = dio_app_actions(t->app);
    t->menu_open ^= dio_key_pressed(t->app, DIO_KEY_ESCAPE) || dio_key_pressed(t->app, DIO_PAD_START) ||
                    (!t->menu_open && dio_actions_by_touch(actions) && menu_button(ui));
    if (t->menu_open) {
        show_menu(t, ui);
    } else {
        show_hint(t, ui);
    }
    dio_actions_set_enabled(actions, !t->menu_open);
    dio_app_want_mouse_look(t->app, !t->menu_open && !dio_key_down(t->app, DIO_KEY_LEFT_ALT));
}
