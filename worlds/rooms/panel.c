/* The letterbox, and the controls that sit in its bars. */
#include "panel.h"

#include <diorama/ui.h>

#define MARGIN_POINTS 8.0f
#define WIDE_POINTS 900.0f /* on a narrower screen the rows are stacked in pairs */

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

static bool begin_bar(dio_ui *ui, const char *name, dio_anchor anchor) {
    return dio_ui_begin(
        ui, &(dio_panel){name, anchor, {0, MARGIN_POINTS}, dio_ui_size(ui).x - 2 * MARGIN_POINTS});
}

/* Starts a row where one is due, for the widget at `index` of `count`. */
static void flow(dio_ui *ui, uint32_t index, uint32_t count) {
    uint32_t columns = dio_ui_size(ui).x >= WIDE_POINTS ? count : 2;
    if (index % columns == 0) {
        dio_ui_row(ui, count - index < columns ? count - index : columns);
    }
}

static void edit_field(rooms *r, dio_ui *ui, life_value index) {
    const life_field *field = &LIFE_FIELD[index];
    float value = (float)r->state.values[index];
    bool on = value != 0;
    if (field->most > 1 ? dio_ui_slider(ui, field->label, &value, 0, (float)field->most, 1)
                        : dio_ui_toggle(ui, field->label, &on)) {
        r->state.values[index] = field->most > 1 ? roundf(value) : on;
        r->changed = true;
    }
}

static void show_place(rooms *r, dio_ui *ui) {
    flow(ui, 0, 4);
    r->changed |= dio_ui_dropdown(ui, "##location", &r->location, r->locations, r->location_count);
    if (dio_ui_button(ui, "Reset")) {
        r->state = r->given;
        r->changed = true;
    }
    flow(ui, 2, 4);
    dio_ui_swatch(ui, "Walls", r->look.walls << 8 | 0xFF);
    dio_ui_swatch(ui, "Floor", r->look.floor << 8 | 0xFF);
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
                                      {0, 2.1, 0},
                                      {.size = 22, .bold = true}});
    }
    if (r->panel_open && begin_bar(ui, "Place", DIO_TOP)) {
        show_place(r, ui);
        dio_ui_end(ui);
    }
    if (r->panel_open && begin_bar(ui, "Player", DIO_BOTTOM)) {
        for (life_value i = 0; i < LIFE_FIELDS; i++) {
            flow(ui, i, LIFE_FIELDS);
            edit_field(r, ui, i);
        }
        show_names(r, ui, dio_app_scene(app));
        dio_ui_end(ui);
    }
}
