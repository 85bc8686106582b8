/* What panels are made of: rows that edit a member of an item, and the frame of a list with a search. */
#include "editor/panels/panels.h"

#include "base/text.h"

#include <stdio.h>

#define DEFAULT_STEP 0.01

void dio_panels_set_theme(dio_ui *ui) {
    ui->theme.panel |= 0xFA;
    ui->theme.text_size = 12.5f;
    ui->theme.row_height = 25;
    ui->theme.radius = 6;
    ui->theme.padding = 10;
    ui->theme.gap = 4;
}

dio_area dio_browser_begin(dio_ui *ui, const char *name, float top, float height, char *filter, size_t size) {
    const dio_theme *theme = &ui->theme;
    dio_ui_begin(
        ui,
        &(dio_panel){name, DIO_ANCHOR_TOP_LEFT, {0, top}, dio_left_width(ui), height, .min_height = height});
    dio_ui_row(ui, 2);
    dio_area title = dio_ui_space(ui, theme->row_height);
    dio_ui_text_in(ui, dio_area_inset(title, 2, 0), name, strlen(name),
                   (dio_text_style){.anchor = DIO_ANCHOR_LEFT, .bold = true});
    char label[DIO_ENTRY_BYTES];
    snprintf(label, sizeof label, "##Search %s", name);
    dio_area field = dio_ui_space(ui, theme->row_height);
    if (dio_ui_field_in(ui, label, field, filter, size) & DIO_FIELD_ESCAPED) {
        *filter = 0;
    }
    if (!*filter) {
        dio_icon_draw(ui, DIO_ICON_SEARCH, (dio_vec2){field.x + field.width - 14, field.y + field.height / 2},
                      11, theme->quiet_text);
    }
    dio_area view =
        dio_ui_space(ui, dio_maxf(height - 2 * theme->padding - theme->row_height - theme->gap, 0));
    view.width += theme->padding; /* the bar goes in the margin */
    dio_ui_begin_scroll(ui, dio_ui_id(ui, "list"), dio_ui_current(ui)->cover, view, (dio_vec2){0});
    dio_ui_current(ui)->content.width -= theme->padding;
    return view;
}

void dio_browser_end(dio_ui *ui, dio_area view) {
    dio_ui_end_scroll(ui, view, (dio_vec2){0});
    dio_ui_end(ui);
}

bool dio_filter_passes(const char *filter, const char *text) {
    while (*text && !dio_text_starts_folded(text, filter)) {
        text++;
    }
    return dio_text_starts_folded(text, filter);
}

static const char *text_of(const dio_item *item, const dio_item_row *row, const char *fallback) {
    dio_json at = dio_item_get(item, row->path);
    return dio_json_string(&at, NULL, fallback);
}

bool dio_inspect_text(dio_editor *editor, const dio_item *item, const dio_item_row *row) {
    const char *typed = dio_ui_entry(editor->ui, row->label, text_of(item, row, ""));
    if (typed && *typed) {
        dio_item_set_text(editor, item, row->path, typed);
    } else if (typed) {
        dio_item_set(editor, item, row->path, NULL);
    }
    return typed != NULL;
}

static bool run_numbers(dio_ui *ui, const dio_item_row *row, double *values, uint32_t count) {
    uint32_t changed =
        dio_ui_numbers(ui, row->label, values, count, row->step > 0 ? row->step : DEFAULT_STEP);
    for (uint32_t i = 0; row->high > row->low && i < count; i++) {
        values[i] = changed & 1u << i ? fmin(fmax(values[i], row->low), row->high) : values[i];
    }
    return changed != 0;
}

bool dio_inspect_number(dio_editor *editor, const dio_item *item, const dio_item_row *row) {
    dio_json at = dio_item_get(item, row->path);
    double value = dio_json_number(&at, NULL, row->fallback);
    bool changed = run_numbers(editor->ui, row, &value, 1);
    if (changed) {
        dio_item_set_number(editor, item, row->path, value);
    }
    return changed;
}

bool dio_inspect_vector(dio_editor *editor, const dio_item *item, const dio_item_row *row) {
    dio_json at = dio_item_get(item, row->path);
    dio_dvec3 v = dio_json_dvec3(&at, NULL, (dio_dvec3){row->fallback, row->fallback, row->fallback});
    double values[] = {v.x, v.y, v.z};
    bool changed = run_numbers(editor->ui, row, values, 3);
    if (changed) {
        dio_item_set_vector(editor, item, row->path, (dio_dvec3){values[0], values[1], values[2]});
    }
    return changed;
}

bool dio_inspect_switch(dio_editor *editor, const dio_item *item, const dio_item_row *row) {
    dio_json at = dio_item_get(item, row->path);
    bool value = dio_json_bool(&at, NULL, row->fallback != 0);
    bool changed = dio_ui_toggle(editor->ui, row->label, &value);
    if (changed) {
        dio_item_set(editor, item, row->path, value ? "true" : "false");
    }
    return changed;
}

/* Each channel of 0xRRGGBB is a number that can be dragged, below the code, which can be typed or pasted. */
bool dio_inspect_color(dio_editor *editor, const dio_item *item, const dio_item_row *row) {
    dio_ui *ui = editor->ui;
    uint32_t before = (uint32_t)row->fallback;
    dio_color_parse(text_of(item, row, ""), &before);
    uint32_t color = before;
    char code[DIO_ENTRY_BYTES + 1];
    snprintf(code, sizeof code, "#%06x", color);
    const char *typed = dio_ui_entry(ui, row->label, code);
    dio_area field;
    if (dio_ui_find(ui, row->label, &field)) {
        dio_ui_fill(ui,
                    dio_area_inset(
                        (dio_area){field.x + field.width / 2, field.y, field.width / 2, field.height}, 4, 4),
                    &(dio_fill){color << 8 | 0xFF, .radius = 3});
    }
    snprintf(code, sizeof code, "#%s", typed ? typed + (*typed == '#') : "");
    if (typed && !dio_color_parse(code, &color)) {
        dio_editor_notice(editor, DIO_ERROR_INVALID, "\"%s\" is not a colour such as #ff8800", typed);
    }
    double channels[] = {color >> 16, color >> 8 & 0xFF, color & 0xFF};
    snprintf(code, sizeof code, " ##%s", row->label);
    run_numbers(ui, &(dio_item_row){code, .step = 1, .high = 255}, channels, 3);
    color = (uint32_t)channels[0] << 16 | (uint32_t)channels[1] << 8 | (uint32_t)channels[2];
    if (color != before) {
        snprintf(code, sizeof code, "#%06x", color);
        dio_item_set_text(editor, item, row->path, code);
    }
    return color != before;
}

const char *dio_inspect_choice(dio_editor *editor, const dio_item *item, const dio_item_row *row,
                               const char *const *choices) {
    uint32_t count = 0;
    while (choices[count]) {
        count++;
    }
    uint32_t chosen = (uint32_t)dio_text_find(choices, text_of(item, row, count ? choices[0] : ""));
    if (!dio_ui_dropdown(editor->ui, row->label, &chosen, choices, count)) {
        return NULL;
    }
    dio_item_set_text(editor, item, row->path, choices[chosen]);
    return choices[chosen];
}
