/* Modes, layers, legend, search and inspector. They know the map only through diorama/map_view.h. */
#include "atlas.h"

#include <stdio.h>
#include <string.h>

#define MARGIN 14.0f
#define NARROW_POINTS 700   /* below this, panels start folded and make way for each other */
#define EDGE 12.0f          /* which every panel keeps from the screen's */
#define SEARCH_POINTS 90.0f /* that the inspector leaves free above it */
#define GOLD 0xE2BE6BFFu

enum {
    MOST_SWATCHES = 10
};

typedef struct layout {
    bool narrow;
    dio_vec2 offset;
    float left, right, inspector; /* widths */
} layout;

static layout lay_out(dio_vec2 size) {
    float half = dio_minf((size.x - 3 * EDGE) / 2, 212);
    return size.x < NARROW_POINTS ? (layout){true, {0, 0}, half, half, dio_minf(size.x - 2 * EDGE, 400)}
                                  : (layout){false, {MARGIN, MARGIN}, 212, 250, 250};
}

typedef struct caption {
    char text[2 * DIO_MAP_NAME_BYTES];
} caption;

/* "dry-grass" becomes "Dry grass". `tag` tells a widget from others of its name. */
static caption titled(const char *name, const char *tag) {
    caption c;
    snprintf(c.text, sizeof c.text, "%s%s%s", name, tag ? "##" : "", tag ? tag : "");
    for (char *dash = c.text; (dash = strchr(dash, '-'));) {
        *dash = ' ';
    }
    c.text[0] = (char)(c.text[0] >= 'a' && c.text[0] <= 'z' ? c.text[0] - 'a' + 'A' : c.text[0]);
    return c;
}

void panels_dress(dio_ui *ui) {
    dio_theme *theme = dio_ui_theme(ui);
    theme->panel = 0x141B24EE;
    theme->outline = 0xE2BE6B38;
    theme->control = 0x26313EFF;
    theme->control_hovered = 0x344354FF;
    theme->text = 0xF1EADAFF;
    theme->quiet_text = 0xA7AEB4FF;
    theme->accent = GOLD;
    theme->text_on_accent = 0x1C1712FF;
    theme->text_size = 13;
    theme->row_height = 25;
    theme->radius = 6;
    theme->gap = 4;
}

void panels_visit(atlas *a, dio_map_ref ref) {
    dio_map_view_focus_on(a->view, DIO_MAP_SELECTED, ref);
    dio_map_view_frame(a->view, ref);
}

static void show_legend(const atlas *a, dio_ui *ui) {
    dio_map_swatch swatches[MOST_SWATCHES];
    uint32_t count = dio_map_view_legend(a->view, swatches, MOST_SWATCHES);
    if (count > 0) {
        dio_ui_separator(ui);
    }
    dio_area row = {0};
    for (uint32_t i = 0; i < count; i++) {
        row = i % 2 ? row : dio_ui_space(ui, 15);
        float left = row.x + (float)(i % 2) * row.width / 2;
        dio_ui_fill(ui, (dio_area){left, row.y + 1, 13, 13}, &(dio_fill){swatches[i].color, .radius = 3});
        dio_ui_text(ui, (dio_vec2){left + 19, row.y + row.height / 2}, titled(swatches[i].label, NULL).text,
                    &(dio_text_style){12, dio_ui_theme(ui)->quiet_text, DIO_ANCHOR_LEFT});
    }
}

static void show_modes(const atlas *a, dio_ui *ui, layout plan) {
    if (!dio_ui_begin(ui, &(dio_panel){"Atlas", DIO_ANCHOR_TOP_LEFT, plan.offset, plan.left, .titled = true,
                                       .folded = plan.narrow})) {
        return;
    }
    dio_map_style style = dio_map_view_style(a->view);
    for (dio_map_mode mode = 0; mode < DIO_MAP_MODE_COUNT; mode++) {
        if (mode % 2 == 1) {
            dio_ui_row(ui, 2);
        }
        style.mode = dio_ui_option(ui, titled(DIO_MAP_MODE_NAMES[mode], NULL).text, style.mode == mode)
                         ? mode
                         : style.mode;
    }
    dio_map_view_set_style(a->view, &style, NULL);
    show_legend(a, ui);
    dio_ui_end(ui);
}

static void show_layers(atlas *a, dio_ui *ui, layout plan) {
    if (!dio_ui_begin(ui, &(dio_panel){"Layers", DIO_ANCHOR_BOTTOM_LEFT, plan.offset, plan.left,
                                       .titled = true, .folded = true})) {
        return;
    }
    dio_map_style style = dio_map_view_style(a->view);
    for (uint32_t layer = 0; DIO_MAP_LAYER_NAMES[layer]; layer++) {
        bool shown = style.layers >> layer & 1;
        style.layers ^= (uint32_t)dio_ui_toggle(ui, titled(DIO_MAP_LAYER_NAMES[layer], "layer").text, &shown)
                        << layer;
    }
    dio_ui_slider(ui, "Relief", &style.exaggeration, 1, 8, 0.5f);
    dio_map_view_set_style(a->view, &style, NULL);
    if (dio_ui_toggle(ui, "Overlay demo", &a->contested) && !a->contested) {
        dio_map_view_set_overlay(a->view, 1, NULL, DIO_MAP_MAX_LOCATIONS);
    }
    dio_ui_end(ui);
}

static void show_search(atlas *a, dio_app *app, layout plan) {
    dio_ui *ui = dio_app_ui(app);
    if (!dio_ui_begin(ui, &(dio_panel){"Search", DIO_ANCHOR_TOP_RIGHT, plan.offset, plan.right})) {
        return;
    }
    if (dio_key_pressed(app, DIO_KEY_SLASH)) {
        dio_ui_focus_next(ui);
    }
    uint32_t edits = dio_ui_text_field(ui, "Find", a->query, sizeof a->query);
    if ((edits & DIO_FIELD_CHANGED) || a->result_count < 0) {
        a->result_count = dio_map_view_search(a->view, a->query, a->results, MOST_RESULTS);
    }
    if (*a->query && a->result_count <= 0) {
        dio_ui_paragraph(ui, a->result_count < 0 ? "Reading the names..." : "Nothing has that name.");
    }
    for (int i = 0; i < a->result_count; i++) {
        char label[2 * DIO_MAP_NAME_BYTES];
        snprintf(label, sizeof label, "%s, %s##%d", a->results[i].name, a->results[i].category, i);
        if (dio_ui_button(ui, label) || (edits & DIO_FIELD_ENTERED)) {
            panels_visit(a, a->results[i].ref);
            a->query[0] = 0;
            a->result_count = 0;
        }
    }
    dio_ui_end(ui);
}

static void show_share(dio_ui *ui, const char *label, float base, float effective) {
    if (base != effective) {
        dio_ui_value(ui, titled(label, NULL).text, "%.0f%% (was %.0f%%)", 100 * effective, 100 * base);
    } else if (effective >= 0.005f) {
        dio_ui_value(ui, titled(label, NULL).text, "%.0f%%", 100 * effective);
    }
}

static void show_cell(const atlas *a, dio_ui *ui, const dio_map_cell *cell) {
    dio_ui_value(ui, "Column, row", "%u, %u", cell->column, cell->row);
    dio_ui_value(ui, "Tile", "%u/%u/%u", cell->tile[0], cell->tile[1], cell->tile[2]);
    dio_ui_value(ui, "Slope", "%.1f%%", 100 * cell->slope);
    dio_ui_value(ui, "Water", "%s", cell->water);
    show_share(ui, "Forest", cell->base.forest, cell->effective.forest);
    show_share(ui, "Wetland", cell->base.wetland, cell->effective.wetland);
    for (uint32_t i = 0; i < DIO_MAP_MATERIALS; i++) {
        show_share(ui, dio_map_view_material_name(a->view, i), cell->base.materials[i],
                   cell->effective.materials[i]);
    }
}

static void show_inspector(atlas *a, dio_ui *ui, layout plan) {
    dio_map_pick pick = *dio_map_view_focus(a->view, DIO_MAP_SELECTED);
    float room = dio_maxf(dio_ui_size(ui).y - SEARCH_POINTS - plan.offset.y - EDGE, SEARCH_POINTS);
    if (!dio_ui_begin(
            ui, &(dio_panel){"Inspector", DIO_ANCHOR_BOTTOM_RIGHT, plan.offset, plan.inspector, room})) {
        return;
    }
    dio_ui_heading(ui, pick.target.name);
    dio_ui_value(ui, titled(pick.target.category, NULL).text, "%.1f, %.1f km", pick.point.x, pick.point.y);
    dio_ui_value(ui, "Elevation", pick.elevation_m > 0 ? "%.0f m" : "sea level", pick.elevation_m);
    bool changed = pick.cell.base.biome != pick.cell.effective.biome;
    dio_ui_value(ui, "Biome", changed ? "%s (was %s)" : "%s", pick.cell.effective.biome,
                 pick.cell.base.biome);
    if (pick.cell.influence_type) {
        show_share(ui, pick.cell.influence_type, pick.cell.influence, pick.cell.influence);
    }
    if (pick.target.ref.kind == DIO_MAP_CELL) {
        show_cell(a, ui, &pick.cell);
    }
    for (uint32_t i = pick.ancestors; i-- > 1;) {
        char label[4 * DIO_MAP_NAME_BYTES];
        snprintf(label, sizeof label, "%s of %s", titled(pick.ancestry[i].category, NULL).text,
                 pick.ancestry[i].name);
        if (dio_ui_button(ui, label)) {
            panels_visit(a, pick.ancestry[i].ref);
        }
    }
    dio_ui_row(ui, 3);
    if (dio_ui_button(ui, "Fly to")) {
        dio_map_view_frame(a->view, pick.target.ref);
    }
    if (dio_ui_button(ui, "Cell")) {
        dio_map_view_focus_on(a->view, DIO_MAP_SELECTED, (dio_map_ref){DIO_MAP_CELL, pick.cell.index});
    }
    if (dio_ui_button(ui, "Close")) {
        dio_map_view_focus_on(a->view, DIO_MAP_SELECTED, (dio_map_ref){0});
    }
    dio_ui_end(ui);
}

static void show_note(dio_ui *ui, dio_vec2 at, dio_anchor anchor, const char *text, uint32_t color) {
    dio_text_style style = {12.5f, color, .width = dio_ui_size(ui).x - 4 * MARGIN, .wrap = true};
    dio_vec2 size = dio_ui_measure(ui, text, &style);
    at.x = dio_minf(at.x - (anchor == DIO_ANCHOR_TOP ? size.x / 2 : 0), dio_ui_size(ui).x - size.x - MARGIN);
    dio_ui_fill(ui, (dio_area){at.x - 8, at.y - 4, size.x + 16, size.y + 8},
                &(dio_fill){dio_ui_theme(ui)->panel, .radius = 5});
    dio_ui_text(ui, at, text, &style);
}

/* A round length, true at the middle of the view. */
static void show_scale(const atlas *a, dio_ui *ui, layout plan) {
    dio_vec2 size = dio_ui_size(ui);
    double km_per_point = dio_map_view_camera(a->view).span_km / dio_minf(size.x, size.y);
    double decade = pow(10, floor(log10(130 * km_per_point)));
    double times = 130 * km_per_point / decade;
    double km = decade * (times >= 5 ? 5 : times >= 2 ? 2 : 1);
    float half = (float)(km / km_per_point / 2);
    dio_vec2 middle = {plan.narrow ? size.x - EDGE - 10 - half : size.x / 2, size.y - MARGIN - 6};
    char text[32];
    snprintf(text, sizeof text, km >= 1 ? "%.0f km" : "%.0f m", km >= 1 ? km : 1000 * km);
    dio_ui_fill(ui, (dio_area){middle.x - half - 10, middle.y - 22, 2 * half + 20, 30},
                &(dio_fill){0x141B24A0, .radius = 6});
    dio_ui_fill(ui, (dio_area){middle.x - half, middle.y - 2, 2 * half, 4},
                &(dio_fill){dio_ui_theme(ui)->text, .radius = 2, .border = 1, .border_color = 0x14120FC0});
    dio_ui_text(ui, (dio_vec2){middle.x, middle.y - 4}, text,
                &(dio_text_style){12, .anchor = DIO_ANCHOR_BOTTOM, .shadow = true});
}

/* A name such as "River 206" already says what it is. */
static void show_hover(const atlas *a, dio_app *app) {
    const dio_map_pick *hovered = dio_map_view_focus(a->view, DIO_MAP_HOVERED);
    if (hovered->target.ref.kind == DIO_MAP_NOTHING || !hovered->exact) {
        return;
    }
    char text[2 * DIO_MAP_NAME_BYTES];
    bool says_it = strstr(hovered->target.name, titled(hovered->target.category, NULL).text);
    snprintf(text, sizeof text, says_it ? "%s" : "%s, %s", hovered->target.name, hovered->target.category);
    dio_ui *ui = dio_app_ui(app);
    dio_vec2 size = dio_ui_size(ui);
    dio_vec2 pointer = dio_app_input(app)->pointer;
    show_note(ui, (dio_vec2){pointer.x * size.x + 22, pointer.y * size.y + 20}, DIO_ANCHOR_TOP_LEFT, text, 0);
}

void panels_show(atlas *a, dio_app *app) {
    dio_ui *ui = dio_app_ui(app);
    layout plan = lay_out(dio_ui_size(ui));
    const dio_map_pick *selected = dio_map_view_focus(a->view, DIO_MAP_SELECTED);
    bool inspecting = selected->on_map && selected->target.ref.kind != DIO_MAP_NOTHING;
    show_modes(a, ui, plan);
    if (!(plan.narrow && inspecting)) {
        show_scale(a, ui, plan);
        show_layers(a, ui, plan);
    }
    if (inspecting) {
        show_inspector(a, ui, plan);
    }
    show_search(a, app, plan);
    show_hover(a, app);
    const dio_error *error = dio_map_view_error(a->view);
    if (error->status != DIO_OK) {
        show_note(ui, (dio_vec2){dio_ui_size(ui).x / 2, 5 * MARGIN}, DIO_ANCHOR_TOP, error->message,
                  0xFF9A8AFF);
    }
}

void panels_show_progress(dio_ui *ui, float share) {
    if (dio_ui_begin(ui, &(dio_panel){"Progress", DIO_ANCHOR_CENTER})) {
        dio_ui_heading(ui, "Generating a map");
        dio_ui_meter(ui, "First use", share, GOLD);
        dio_ui_end(ui);
    }
}
