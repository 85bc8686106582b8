/* Hearts, coins, the goal and hints; the pause menu and the win screen. Lengths are points. */
#include "courtyard.h"

#include <stdio.h>

#define CREAM 0xFFF3D9FF
#define GOLD 0xFFC233FF
#define PLATE 0x2D2433C8
#define MARGIN 14.0f
#define ICON 30.0f
#define STATUS_WIDTH 250.0f
#define NARROW_SCREEN 820.0f /* below this, the goal goes under the hearts */
#define THUMB_ROOM 150.0f
#define NEWS_SECONDS 3.0f
#define WIN_DELAY_SECONDS 1.0f

static const char *const STAGE_NAMES[] = {"sword", "guards", "king", "crown", NULL};

void hud_begin(courtyard *c) {
    dio_theme *theme = dio_ui_theme(dio_app_ui(c->app));
    theme->panel = 0x2D2433EE;
    theme->control = 0x54445CFF;
    theme->control_hovered = 0x6A5774FF;
    theme->text = CREAM;
    theme->accent = GOLD;
    theme->text_on_accent = 0x2D2433FF;
}

/* Text on a plate, with the middle of its top at `at`. */
static void plate(dio_ui *ui, dio_vec2 at, const char *text, float size, uint32_t color) {
    dio_text_style style = {size,         color,       DIO_ANCHOR_TOP, dio_ui_size(ui).x - 4 * MARGIN,
                            .wrap = true, .bold = true};
    dio_vec2 extent = dio_ui_measure(ui, text, &style);
    dio_ui_fill(ui, (dio_area){at.x - extent.x / 2 - MARGIN, at.y, extent.x + 2 * MARGIN, extent.y + MARGIN},
                &(dio_fill){PLATE, .radius = MARGIN});
    dio_ui_text(ui, (dio_vec2){at.x, at.y + MARGIN / 2}, text, &style);
}

static void show_status(courtyard *c, dio_ui *ui) {
    static const char *const GOALS[] = {"Fetch the sword from the terrace", "Clear the courtyard: %d to go",
                                        "Go up, and beat the Jelly King", "Take back the crown"};
    const attempt *now = &c->now;
    char text[96];
    dio_ui_fill(ui, (dio_area){MARGIN / 2, MARGIN - 4, STATUS_WIDTH, ICON + 8},
                &(dio_fill){PLATE, .radius = ICON});
    for (int i = 0; i < FULL_HEARTS; i++) {
        dio_ui_fill(ui, (dio_area){MARGIN + (float)i * ICON, MARGIN, ICON, ICON},
                    &(dio_fill){i < now->hearts ? 0xFFFFFFFF : 0x8090A060, .texture = c->heart_icon});
    }
    float x = 2 * MARGIN + FULL_HEARTS * ICON;
    dio_ui_fill(ui, (dio_area){x, MARGIN, ICON, ICON}, &(dio_fill){0xFFFFFFFF, .texture = c->coin_icon});
    snprintf(text, sizeof text, "%d / %d", now->coins, now->all_coins);
    dio_ui_text(ui, (dio_vec2){x + ICON + 4, MARGIN + ICON / 2}, text,
                &(dio_text_style){16, CREAM, DIO_ANCHOR_LEFT, .bold = true});
    if (now->stage < STAGE_WON) {
        dio_vec2 size = dio_ui_size(ui);
        snprintf(text, sizeof text, GOALS[now->stage], quest_guards_left(c));
        plate(ui, (dio_vec2){size.x / 2, size.x < NARROW_SCREEN ? MARGIN * 1.5f + ICON : MARGIN}, text,
              size.x < NARROW_SCREEN ? 13 : 16, now->stage_seconds < NEWS_SECONDS ? GOLD : CREAM);
    }
}

/* The words of the first marker with this tag that the hero is near at this stage, or NULL. */
static const char *words_near(const courtyard *c, const char *tag, dio_dvec3 *place) {
    for (dio_entity marker = {0}; !dio_is_null(marker = dio_game_next(c->now.game, tag, marker));) {
        const dio_json *data = dio_game_data(c->now.game, marker);
        *place = dio_entity_world_position(c->scene, marker);
        if (dio_json_choice(data, "stage", STAGE_NAMES, STAGE_SWORD) == (int)c->now.stage &&
            dio_vec3_length(dio_dvec3_delta(*place, c->now.hero->character.position)) <
                dio_json_float(data, "radius", 3)) {
            const char *text = dio_json_string(data, "text", NULL);
            return dio_actions_by_touch(c->actions) ? dio_json_string(data, "touch", text) : text;
        }
    }
    return NULL;
}

static void show_hints(const courtyard *c, dio_ui *ui) {
    dio_vec2 size = dio_ui_size(ui);
    dio_dvec3 place;
    const char *text = words_near(c, "speech", &place);
    if (text) {
        dio_ui_label(ui, &(dio_label){text, place, {14, 0x2D2433FF, .bold = true}, CREAM});
    }
    if ((text = words_near(c, "hint", &place))) {
        bool clear_of_thumbs = dio_actions_by_touch(c->actions) && size.x < size.y;
        plate(ui, (dio_vec2){size.x / 2, size.y - (clear_of_thumbs ? THUMB_ROOM : 0) - 4 * MARGIN}, text, 14,
              CREAM);
    }
}

static void show_wounds(const courtyard *c, dio_ui *ui) {
    dio_vec2 size = dio_ui_size(ui);
    for (const foe *f = c->now.foes; f < c->now.foes + c->now.foe_count; f++) {
        dio_dvec3 top = dio_entity_position(c->scene, f->entity);
        dio_vec2 at;
        top.y += f->reach;
        if (f->health > 0 && f->health < f->full_health &&
            dio_camera_project(dio_scene_camera(c->scene), dio_app_aspect(c->app), top, &at)) {
            float width = MARGIN * (float)f->full_health + MARGIN;
            dio_area bar = {at.x * size.x - width / 2, at.y * size.y - MARGIN, width, 8};
            dio_ui_fill(ui, bar, &(dio_fill){PLATE, .radius = 4});
            bar.width *= (float)f->health / (float)f->full_health;
            dio_ui_fill(ui, bar, &(dio_fill){GOLD, .radius = 4});
        }
    }
}

static bool pause_menu(courtyard *c, dio_ui *ui) {
    static const struct {
        const char *label;
        dio_bus bus;
    } VOLUMES[] = {{"Volume", DIO_BUS_MASTER}, {"Music", DIO_BUS_MUSIC}, {"Effects", DIO_BUS_EFFECTS}};
    if (!dio_ui_begin(ui, &(dio_panel){"Paused", DIO_ANCHOR_CENTER})) {
        return false;
    }
    dio_ui_heading(ui, "Paused");
    for (size_t i = 0; i < sizeof VOLUMES / sizeof *VOLUMES; i++) {
        float volume = dio_audio_volume(c->audio, VOLUMES[i].bus);
        if (dio_ui_slider(ui, VOLUMES[i].label, &volume, 0, 1, 0.05f)) {
            dio_audio_set_volume(c->audio, VOLUMES[i].bus, volume);
        }
    }
    dio_ui_row(ui, 2);
    bool again = dio_ui_button(ui, "Start again");
    c->paused = !dio_ui_option(ui, "Resume", true);
    dio_ui_end(ui);
    return again;
}

static bool win_screen(const courtyard *c, dio_ui *ui) {
    const attempt *now = &c->now;
    bool wide = dio_app_aspect(c->app) > 1;
    if (!dio_ui_begin(ui, &(dio_panel){"Won",
                                       wide ? DIO_ANCHOR_RIGHT : DIO_ANCHOR_BOTTOM,
                                       {wide ? 4 * MARGIN : 0, MARGIN}})) {
        return false;
    }
    dio_area title = dio_ui_space(ui, 40);
    dio_ui_text(ui, (dio_vec2){title.x + title.width / 2, title.y + title.height / 2}, "The crown is yours!",
                &(dio_text_style){24, GOLD, DIO_ANCHOR_CENTER, .bold = true});
    dio_ui_value(ui, "Coins", "%d of %d", now->coins, now->all_coins);
    dio_ui_value(ui, "Time", "%d:%02d", (int)now->seconds / 60, (int)now->seconds % 60);
    dio_ui_value(ui, "Best time", "%d:%02d", (int)c->best_seconds / 60, (int)c->best_seconds % 60);
    bool again = dio_ui_option(ui, "Play again", true);
    dio_ui_end(ui);
    return again || dio_key_pressed(c->app, DIO_KEY_ENTER) || dio_key_pressed(c->app, DIO_PAD_START);
}

static bool pause_button(dio_ui *ui) {
    dio_area area = {dio_ui_size(ui).x - MARGIN - ICON, MARGIN, ICON, ICON};
    dio_ui_fill(ui, area, &(dio_fill){PLATE, .radius = ICON});
    for (int i = 0; i < 2; i++) {
        dio_ui_fill(ui, (dio_area){area.x + 9 + 8 * (float)i, area.y + 9, 4, 12},
                    &(dio_fill){CREAM, .radius = 1});
    }
    return dio_ui_sense(ui, "Pause", area).clicked;
}

bool hud_update(courtyard *c) {
    dio_ui *ui = dio_app_ui(c->app);
    dio_vec2 size = dio_ui_size(ui);
    float dark =
        c->paused ? 0.4f : dio_clamp(1.5f - fabsf(3 * c->now.faint_left / FAINT_SECONDS - 1.5f), 0, 1);
    show_wounds(c, ui);
    if (dark > 0) {
        dio_ui_fill(ui, (dio_area){0, 0, size.x, size.y}, &(dio_fill){0x2D243300 | (uint32_t)(255 * dark)});
    }
    show_status(c, ui);
    if (c->now.won) {
        return c->now.stage == STAGE_WON && c->now.stage_seconds > WIN_DELAY_SECONDS && win_screen(c, ui);
    }
    c->paused ^=
        pause_button(ui) || dio_key_pressed(c->app, DIO_KEY_ESCAPE) || dio_key_pressed(c->app, DIO_PAD_START);
    if (!c->paused) {
        show_hints(c, ui);
    }
    return c->paused && pause_menu(c, ui);
}
