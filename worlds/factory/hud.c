/* The theme, the vignette, the status and menu panels, and notices. */
#include "hud.h"

#include <stdio.h>

#define VIGNETTE_OPACITY 0.5f
#define STATUS_POINTS 216.0f

enum {
    VIGNETTE_PIXELS = 64
};

static dio_texture create_vignette(dio_assets *assets) {
    uint8_t rgba[VIGNETTE_PIXELS][VIGNETTE_PIXELS][4] = {0};
    for (int y = 0; y < VIGNETTE_PIXELS; y++) {
        for (int x = 0; x < VIGNETTE_PIXELS; x++) {
            float out = hypotf((float)x * 2 + 1 - VIGNETTE_PIXELS, (float)y * 2 + 1 - VIGNETTE_PIXELS) /
                        VIGNETTE_PIXELS;
            rgba[y][x][3] = (uint8_t)(UINT8_MAX * VIGNETTE_OPACITY * dio_smoothstep(0.75f, 1.45f, out));
        }
    }
    return dio_texture_create(assets, &(dio_texture_desc){VIGNETTE_PIXELS, VIGNETTE_PIXELS, **rgba});
}

void hud_open(game *g, dio_app *app) {
    dio_theme *theme = dio_ui_theme(dio_app_ui(app));
    theme->panel = 0x13111FEE;
    theme->outline = 0x8C96D830;
    theme->control = 0x272540FF;
    theme->control_hovered = 0x38365CFF;
    theme->well = 0x0A0912FF;
    theme->accent = HUD_CYAN;
    theme->text_on_accent = 0x06121AFF;
    theme->text_size = 13;
    theme->row_height = 26;
    theme->padding = 10;
    theme->gap = 5;
    dio_environment *while_loading = dio_scene_environment(dio_app_scene(app));
    while_loading->background = DIO_BACKGROUND_COLOR;
    while_loading->background_color = dio_srgb(theme->well >> 8);
    g->vignette = create_vignette(dio_app_assets(app));
}

static void show_status(const snapshot *state, dio_ui *ui) {
    const power_state *power = &state->power;
    bool browned_out = power->satisfaction < 1;
    char label[64];
    dio_area top = dio_ui_space(ui, 24);
    snprintf(label, sizeof label, "%.0f", state->earned);
    dio_ui_text(ui, (dio_vec2){top.x, top.y + 12}, "SHIPPED",
                &(dio_text_style){11, dio_ui_theme(ui)->quiet_text, DIO_ANCHOR_LEFT, .bold = true});
    dio_ui_text(ui, (dio_vec2){top.x + top.width, top.y + 12}, label,
                &(dio_text_style){22, HUD_GREEN, DIO_ANCHOR_RIGHT, .bold = true});
    snprintf(label, sizeof label, "%.0f of %.0f", power->demand, power->supply);
    hud_gauge(ui, browned_out ? "Brownout" : "Bandwidth", label, power->demand / dio_maxf(power->supply, 1),
              browned_out                     ? HUD_RED
              : power->demand > power->supply ? HUD_AMBER
                                              : HUD_GREEN);
    snprintf(label, sizeof label, "%.0f of %.0f", power->stored, power->capacity);
    hud_gauge(ui, "Buffer", label, power->stored / dio_maxf(power->capacity, 1), HUD_CYAN);
}

void hud_gauge(dio_ui *ui, const char *name, const char *value, float share, uint32_t color) {
    const float thickness = 4;
    const dio_theme *theme = dio_ui_theme(ui);
    dio_area area = dio_ui_space(ui, theme->row_height);
    dio_ui_text(ui, (dio_vec2){area.x, area.y + 1}, name, &(dio_text_style){.color = theme->quiet_text});
    dio_ui_text(ui, (dio_vec2){area.x + area.width, area.y + 1}, value,
                &(dio_text_style){.anchor = DIO_ANCHOR_TOP_RIGHT});
    dio_area bar = {area.x, area.y + area.height - thickness - 1, area.width, thickness};
    dio_ui_fill(ui, bar, &(dio_fill){theme->control, .radius = thickness / 2});
    bar.width *= dio_clamp(share, 0, 1);
    dio_ui_fill(ui, bar, &(dio_fill){color, .radius = thickness / 2});
}

static void offer_eras(game *g, dio_ui *ui) {
    const char *names[CODEX_MOST];
    for (uint32_t i = 0; i < g->book.era_count; i++) {
        names[i] = g->book.eras[i].is.name;
    }
    dio_ui_dropdown(ui, "##era", &g->era, names, g->book.era_count);
}

static void show_menu(game *g, dio_app *app, dio_ui *ui) {
    dio_ui_row(ui, 3);
    if (dio_ui_button(ui, "Save")) {
        game_save(g);
    }
    if (dio_ui_button(ui, "Load")) {
        game_load(g, app);
    }
    if (dio_ui_button(ui, "Export")) {
        game_export(g);
    }
    offer_eras(g, ui);
}

static void show_notice(const game *g, dio_ui *ui) {
    bool good = g->notice.status == DIO_OK;
    dio_text_style style = {14,
                            good ? HUD_GREEN : HUD_RED,
                            DIO_ANCHOR_CENTER,
                            dio_minf(dio_ui_size(ui).x - 48, 480),
                            .wrap = true,
                            .bold = true};
    dio_vec2 size = dio_ui_measure(ui, g->notice.message, &style);
    dio_vec2 middle = {dio_ui_size(ui).x / 2, dio_ui_size(ui).y * 0.25f};
    dio_ui_set_opacity(ui, dio_minf(g->notice_seconds * 3, 1));
    dio_ui_fill(ui,
                (dio_area){middle.x - size.x / 2 - 16, middle.y - size.y / 2 - 10, size.x + 32, size.y + 20},
                &(dio_fill){dio_ui_theme(ui)->panel, .radius = 10, .border = 1, .border_color = style.color});
    dio_ui_text(ui, middle, g->notice.message, &style);
}

static void update_showroom(game *g, dio_ui *ui) {
    showroom_label(g->exhibits, ui);
    if (dio_ui_begin(ui, &(dio_panel){"Condition", DIO_ANCHOR_BOTTOM, .width = 580})) {
        showroom_offer_conditions(g->exhibits, ui);
        dio_ui_end(ui);
    }
    if (dio_ui_begin(ui, &(dio_panel){"Era", DIO_ANCHOR_TOP_RIGHT, .width = 140, .bare = true})) {
        offer_eras(g, ui);
        dio_ui_end(ui);
    }
}

void hud_update(game *g, dio_app *app) {
    dio_ui *ui = dio_app_ui(app);
    dio_vec2 screen = dio_ui_size(ui);
    dio_ui_fill(ui, (dio_area){0, 0, screen.x, screen.y}, &(dio_fill){UINT32_MAX, .texture = g->vignette});
    if (g->exhibits) {
        update_showroom(g, ui);
        return;
    }
    float width = dio_minf(STATUS_POINTS, screen.x / 2 - 16);
    if (dio_ui_begin(ui, &(dio_panel){"Status", DIO_ANCHOR_TOP_LEFT, .width = width})) {
        show_status(g->state, ui);
        dio_ui_end(ui);
    }
    if (dio_ui_begin(ui, &(dio_panel){"Menu", DIO_ANCHOR_TOP_RIGHT, .width = width})) {
        show_menu(g, app, ui);
        dio_ui_end(ui);
    }
    inspector_update(g, ui, build_bar_update(g, ui));
    if (g->notice_seconds > 0) {
        show_notice(g, ui);
    }
}
