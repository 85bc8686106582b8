/* The letterbox, and the controls that sit in its bars. */
#include "panel.h"

#include <diorama/ui.h>

#define WIDE_POINTS 900.0f /* on a narrower screen the controls are stacked */
#define TALL_POINTS 480.0f /* and on a lower one than this, the stacks would hide the room */
#define WIDE_GAP_POINTS 16.0f
#define NARROW_GAP_POINTS 5.0f

enum {
    BAR_COLOR = 0x14161DFF
};

static void draw_letterbox(dio_ui *ui) {
    dio_vec2 screen = dio_ui_size(ui);
    float x = floorf(dio_maxf(screen.x - screen.y * STAGE_ASPECT, 0) / 2);
    float y = floorf(dio_maxf(screen.y - screen.x / STAGE_ASPECT, 0) / 2);
    const dio_area bars[] = {{0, 0, screen.x, y},
                             {0, screen.y - y, screen.x, y},
                             {0, 0, x, screen.y},
                             {screen.x - x, 0, x, screen.y}};
    for (size_t i = 0; i < sizeof bars / sizeof bars[0]; i++) {
        if (bars[i].width > 0 && bars[i].height > 0) {
            dio_ui_fill(ui, bars[i], &(dio_fill){BAR_COLOR});
        }
    }
}

static bool is_wide(const dio_ui *ui) {
    return dio_ui_size(ui).x >= WIDE_POINTS;
}

static bool begin_bar(dio_ui *ui, const char *name, dio_anchor anchor) {
    dio_ui_theme(ui)->gap = is_wide(ui) ? WIDE_GAP_POINTS : NARROW_GAP_POINTS;
    return dio_ui_begin(ui, &(dio_panel){name, anchor, .width = dio_ui_size(ui).x});
}

static void slide(rooms *r, dio_ui *ui, life_value index) {
    float value = (float)r->state.values[index];
    r->changed |= dio_ui_slider(ui, LIFE_FIELD[index].label, &value, 0, (float)LIFE_FIELD[index].most, 1);
    r->state.values[index] = roundf(value);
}

static void toggle(rooms *r, dio_ui *ui, life_value index) {
    bool on = r->state.values[index] != 0;
    if (dio_ui_option(ui, LIFE_FIELD[index].label, on)) {
        r->state.values[index] = !on;
        r->changed = true;
    }
}

static void show_place(rooms *r, dio_ui *ui) {
    dio_ui_row(ui, is_wide(ui) ? 6 : 1);
    r->changed |= dio_ui_dropdown(ui, "##location", &r->location, r->locations, r->location_count);
    dio_ui_swatch(ui, "Walls", r->look.walls << 8 | 0xFF);
    dio_ui_swatch(ui, "Floor", r->look.floor << 8 | 0xFF);
    if (!is_wide(ui)) {
        dio_ui_row(ui, 3);
    }
    toggle(r, ui, LIFE_IN_COLLEGE);
    toggle(r, ui, LIFE_RETIRED);
    if (dio_ui_button(ui, "Reset")) {
        r->state = r->given;
        r->changed = true;
    }
}

/* Without a room, every name whose rule holds. */
static void show_names(const rooms *r, dio_ui *ui, const dio_scene *scene) {
    dio_buffer names = {0};
    const char *name;
    for (uint32_t i = 0; (name = dio_rules_name(r->rules, i)); i++) {
        if (dio_is_null(r->set.room) ? dio_rules_hold(r->rules, name, r->state.values)
                                     : dio_entity_visible(scene, dio_entity_find(scene, r->set.room, name))) {
            dio_buffer_format(&names, "   %s", name);
        }
    }
    dio_ui_paragraph(ui, "Visible:%s", names.size ? dio_buffer_text(&names) : "   no IF_ nodes");
    dio_buffer_free(&names);
}

static void show_player(rooms *r, dio_ui *ui, const dio_scene *scene) {
    dio_ui_row(ui, is_wide(ui) ? LIFE_MOVES + 1 : 1);
    for (life_value i = 0; i <= LIFE_MOVES; i++) {
        slide(r, ui, i);
    }
    show_names(r, ui, scene);
}

static void show_bars(rooms *r, dio_ui *ui, const dio_scene *scene) {
    if (begin_bar(ui, "Place", DIO_ANCHOR_TOP)) {
        show_place(r, ui);
        dio_ui_end(ui);
    }
    if (begin_bar(ui, "Player", DIO_ANCHOR_BOTTOM)) {
        show_player(r, ui, scene);
        dio_ui_end(ui);
    }
}

static void show_drawer(rooms *r, dio_ui *ui, const dio_scene *scene) {
    dio_ui_theme(ui)->gap = NARROW_GAP_POINTS;
    if (dio_ui_begin(ui, &(dio_panel){"Controls", DIO_ANCHOR_TOP_LEFT, .titled = true, .folded = true})) {
        show_place(r, ui);
        show_player(r, ui, scene);
        dio_ui_end(ui);
    }
}

static void read_keys(rooms *r, const dio_app *app) {
    int step = dio_key_pressed(app, DIO_KEY_RIGHT) - dio_key_pressed(app, DIO_KEY_LEFT);
    r->location = (r->location + r->location_count + (uint32_t)step) % r->location_count;
    r->changed |= step != 0;
    r->panel_open ^= dio_key_pressed(app, DIO_KEY_P);
}

void panel_update(rooms *r, dio_app *app) {
    dio_ui *ui = dio_app_ui(app);
    read_keys(r, app);
    draw_letterbox(ui);
    if (dio_is_null(r->set.room)) {
        bool broken = dio_pack_find(dio_app_assets(app), r->pack, r->locations[r->location]);
        dio_ui_label(ui, &(dio_label){broken ? "could not be loaded" : "not in pack",
                                      {-1.9, 0.9, 0},
                                      {.size = 22, .bold = true}});
    }
    if (r->panel_open) {
        bool has_room = is_wide(ui) || dio_ui_size(ui).y >= TALL_POINTS;
        (has_room ? show_bars : show_drawer)(r, ui, dio_app_scene(app));
    }
}
