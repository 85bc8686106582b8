/* The menu and its saved settings. Lengths are points. */
#include "town.h"

#include <stdio.h>

#define OUTLINE_GAP 3.0f
#define TALLEST 540.0f
#define VOLUME_STEP 0.05f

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
    t->settings = dio_app_headless(t->app) ? t->settings : PROGRAM;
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

uint32_t menu_step(const town *t, dio_key back, dio_key forth, uint32_t choice, uint32_t count) {
    return (choice + count + dio_key_pressed(t->app, forth) - dio_key_pressed(t->app, back)) % count;
}

int menu_line(town *t, const char *label) {
    if (t->pad.lines++ != t->pad.line || t->device != PAD) {
        return 0;
    }
    t->pad.label = label;
    return (dio_key_pressed(t->app, DIO_PAD_RIGHT) || dio_key_pressed(t->app, DIO_PAD_SOUTH)) -
           dio_key_pressed(t->app, DIO_PAD_LEFT);
}

/* Once the page has counted its lines. */
static void move_among_lines(town *t, dio_ui *ui) {
    dio_area area;
    if (t->pad.label && dio_ui_find(ui, t->pad.label, &area)) {
        area = (dio_area){area.x - OUTLINE_GAP, area.y - OUTLINE_GAP, area.width + 2 * OUTLINE_GAP,
                          area.height + 2 * OUTLINE_GAP};
        dio_ui_fill(ui, area,
                    &(dio_fill){.radius = dio_ui_theme(ui)->radius + OUTLINE_GAP,
                                .border = 2,
                                .border_color = CREAM});
        dio_ui_reveal(ui, area);
    }
    t->pad =
        (pad_focus){t->pad.lines ? menu_step(t, DIO_PAD_UP, DIO_PAD_DOWN, t->pad.line, t->pad.lines) : 0};
}

static bool show_switch(town *t, dio_ui *ui, const char *label, bool *value) {
    bool flipped = menu_line(t, label) != 0;
    *value ^= flipped;
    return dio_ui_toggle(ui, label, value) || flipped;
}

static void show_graphics(town *t, dio_ui *ui) {
    uint32_t shown = (t->preset != DIO_QUALITY_LOW) + (t->preset == DIO_QUALITY_HIGH);
    uint32_t chosen = (shown + 3 + (uint32_t)menu_line(t, PRESET_NAMES[shown])) % 3;
    bool changed = chosen != shown;
    dio_ui_row(ui, 3);
    for (uint32_t i = 0; i < 3; i++) {
        if (dio_ui_option(ui, PRESET_NAMES[i], i == shown)) {
            chosen = i;
            changed = true;
        }
    }
    if (changed) {
        menu_choose_preset(t, PRESETS[chosen]);
    }
    setting switches[SWITCHES];
    list_switches(t, switches);
    for (int i = 0; i < SWITCHES; i++) {
        changed |= show_switch(t, ui, switches[i].label, switches[i].value);
    }
    if (changed) {
        apply(t);
        save(t);
    }
    bool fullscreen = dio_app_fullscreen(t->app);
    if (show_switch(t, ui, "Full screen", &fullscreen)) {
        dio_app_set_fullscreen(t->app, fullscreen);
    }
}

static void show_sound(town *t, dio_ui *ui) {
    static const char *const LABELS[] = {"Volume", "Effects", "Voices"};
    static const dio_bus BUSES[] = {DIO_BUS_MASTER, DIO_BUS_EFFECTS, DIO_BUS_VOICE};
    dio_audio *audio = dio_app_audio(t->app);
    for (int i = 0; audio && i < 3; i++) {
        float volume = dio_audio_volume(audio, BUSES[i]);
        int steps = menu_line(t, LABELS[i]);
        if (dio_ui_slider(ui, LABELS[i], &volume, 0, 1, VOLUME_STEP) || steps != 0) {
            dio_audio_set_volume(audio, BUSES[i], dio_clamp(volume + (float)steps * 2 * VOLUME_STEP, 0, 1));
        }
    }
    bool muted = audio && dio_audio_muted(audio);
    if (audio && show_switch(t, ui, "Mute", &muted)) {
        dio_audio_set_muted(audio, muted);
    }
    dio_ui_separator(ui);
    voice_show_settings(t, ui);
}

static void choose_sky(town *t, dio_ui *ui, const char *label, uint32_t mode, const char *const *names,
                       uint32_t count) {
    uint32_t next = (mode + count + (uint32_t)menu_line(t, label)) % count;
    if (dio_ui_dropdown(ui, label, &next, names, count) || next != mode) {
        char command[32];
        snprintf(command, sizeof command, "/%s %s", label, names[next]);
        dio_client_say(t->session.client, command);
    }
}

static void show_world(town *t, dio_ui *ui) {
    choose_sky(t, ui, "Time", t->clock.time, DIO_TIME_NAMES, DIO_TIME_NIGHT + 1);
    choose_sky(t, ui, "Weather", t->clock.weather, DIO_WEATHER_NAMES, DIO_WEATHER_RAIN + 1);
    bool chosen = menu_line(t, "Back to start") && dio_key_pressed(t->app, DIO_PAD_SOUTH);
    if (dio_ui_button(ui, "Back to start") || chosen) {
        dio_client_respawn(t->session.client);
        t->menu_open = false;
    }
}

void menu_show(town *t, dio_ui *ui) {
    static const struct {
        const char *name;
        void (*show)(town *t, dio_ui *ui);
    } CONTENTS[PAGES] = {
        {"You", picker_show}, {"Sound", show_sound}, {"View", show_graphics}, {"World", show_world}};
    float above = dio_maxf((dio_ui_size(ui).y - TALLEST) / 2, 0); /* the tabs stay put as the pages change */
    if (!dio_ui_begin(ui, &(dio_panel){"Menu", DIO_ANCHOR_TOP, {0, above}, MENU_WIDTH})) {
        return;
    }
    uint32_t shown = t->menu_page;
    t->menu_page = menu_step(t, DIO_PAD_LEFT_BUMPER, DIO_PAD_RIGHT_BUMPER, shown, PAGES);
    dio_ui_row(ui, PAGES);
    for (uint32_t page = 0; page < PAGES; page++) {
        t->menu_page = dio_ui_option(ui, CONTENTS[page].name, page == shown) ? page : t->menu_page;
    }
    dio_ui_separator(ui);
    CONTENTS[shown].show(t, ui);
    move_among_lines(t, ui);
    t->pad.line = t->menu_page == shown ? t->pad.line : 0;
    dio_ui_separator(ui);
    if (t->device == PAD) {
        dio_ui_paragraph(ui, "%s Bumpers: page.",
                         shown == PAGE_YOU ? PICKER_PAD_HELP
                                           : "Up and down: choose. Left, right or South: change.");
    }
    t->menu_open &= !dio_ui_button(ui, "Resume");
    dio_ui_end(ui);
}
