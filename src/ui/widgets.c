/* The widgets that need no memory of their own. */
#include "ui/ui.h"

#include <stdarg.h>
#include <stdio.h>

#define LABEL_SHARE 0.34f /* of a row */
#define TRACK_POINTS 5.0f
#define KNOB_POINTS 15.0f
#define READING_SIZES 2.8f /* the room for a slider's number, in sizes of the text */

enum {
    FORMATTED_BYTES = 2048
};

size_t dio_ui_shown_length(const char *label) {
    const char *hidden = strstr(label, "##");
    return hidden ? (size_t)(hidden - label) : strlen(label);
}

static void write_label(dio_ui *ui, dio_area area, const char *label) {
    dio_ui_text_in(ui, area, label, dio_ui_shown_length(label),
                   (dio_text_style){.color = ui->theme.quiet_text, .anchor = DIO_ANCHOR_LEFT});
}

static dio_area beside_label(dio_ui *ui, dio_area area, const char *label) {
    float width = dio_ui_shown_length(label) > 0 ? rintf(area.width * LABEL_SHARE) : 0;
    write_label(ui, (dio_area){area.x, area.y, width - ui->theme.gap, area.height}, label);
    return (dio_area){area.x + width, area.y, area.width - width, area.height};
}

dio_area dio_ui_labelled_space(dio_ui *ui, const char *label) {
    return beside_label(ui, dio_ui_space(ui, ui->theme.row_height), label);
}

void dio_ui_control(dio_ui *ui, dio_area area, dio_gesture gesture) {
    const dio_theme *theme = &ui->theme;
    uint32_t color = !gesture.hovered ? theme->control : gesture.held ? theme->well : theme->control_hovered;
    dio_ui_fill(ui, area,
                &(dio_fill){color, .radius = theme->radius, .border = 1, .border_color = theme->outline});
}

static float line_height(const dio_ui *ui) {
    return rintf(ui->theme.text_size * DIO_LINE_SPACING);
}

void dio_ui_heading(dio_ui *ui, const char *text) {
    dio_area area = dio_ui_space(ui, line_height(ui) + ui->theme.gap);
    dio_ui_text_in(ui, area, text, strlen(text), (dio_text_style){.anchor = DIO_ANCHOR_LEFT, .bold = true});
}

void dio_ui_paragraph(dio_ui *ui, const char *format, ...) {
    char text[FORMATTED_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dio_ui_region before = *dio_ui_current(ui);
    dio_text_style style = {.width = dio_ui_space(ui, 0).width, .wrap = true};
    *dio_ui_current(ui) = before; /* that space was only to learn the width */
    dio_area area = dio_ui_space(ui, rintf(dio_ui_measure(ui, text, &style).y));
    dio_ui_text(ui, (dio_vec2){area.x, area.y}, text, &style);
}

void dio_ui_value(dio_ui *ui, const char *label, const char *format, ...) {
    char text[FORMATTED_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dio_area area = dio_ui_space(ui, line_height(ui));
    float taken =
        dio_minf(dio_ui_text_width(ui, label, dio_ui_shown_length(label)), area.width * (1 - LABEL_SHARE));
    write_label(ui, (dio_area){area.x, area.y, taken, area.height}, label);
    taken += ui->theme.gap;
    dio_ui_text_in(ui, (dio_area){area.x + taken, area.y, area.width - taken, area.height}, text,
                   strlen(text), (dio_text_style){.anchor = DIO_ANCHOR_RIGHT});
}

void dio_ui_separator(dio_ui *ui) {
    dio_area area = dio_ui_space(ui, 2 * ui->theme.gap - 1);
    dio_ui_fill(ui, dio_area_inset(area, 0, ui->theme.gap - 1), &(dio_fill){ui->theme.outline});
}

static void draw_track(dio_ui *ui, dio_area area, float thickness, float share, uint32_t color) {
    dio_area track = dio_area_inset(area, 0, (area.height - thickness) / 2);
    dio_ui_fill(
        ui, track,
        &(dio_fill){ui->theme.well, .radius = thickness, .border = 1, .border_color = ui->theme.outline});
    track.width *= dio_clamp(share, 0, 1);
    dio_ui_fill(ui, track, &(dio_fill){color, .radius = thickness});
}

void dio_ui_meter(dio_ui *ui, const char *label, float share, uint32_t color) {
    dio_area area = beside_label(ui, dio_ui_space(ui, line_height(ui)), label);
    draw_track(ui, area, TRACK_POINTS * 1.6f, share, color ? color : ui->theme.accent);
}

bool dio_ui_option(dio_ui *ui, const char *label, bool chosen) {
    const dio_theme *theme = &ui->theme;
    dio_area area = dio_ui_space(ui, theme->row_height);
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    if (chosen) {
        dio_ui_fill(ui, area,
                    &(dio_fill){theme->accent, .radius = theme->radius, .border = gesture.hovered,
                                .border_color = theme->text});
    } else {
        dio_ui_control(ui, area, gesture);
    }
    dio_ui_text_in(ui, dio_area_inset(area, theme->gap, 0), label, dio_ui_shown_length(label),
                   (dio_text_style){.color = chosen ? theme->text_on_accent : 0,
                                    .anchor = DIO_ANCHOR_CENTER,
                                    .bold = chosen});
    return gesture.clicked;
}

bool dio_ui_button(dio_ui *ui, const char *label) {
    return dio_ui_option(ui, label, false);
}

static void draw_knob(dio_ui *ui, dio_vec2 middle, float size) {
    dio_area area = {middle.x - size / 2, middle.y - size / 2, size, size};
    dio_ui_fill(ui, (dio_area){area.x, area.y + 1, size, size},
                &(dio_fill){ui->theme.shadow, .radius = size, .blur = 3});
    dio_ui_fill(ui, area, &(dio_fill){ui->theme.text, .radius = size});
}

bool dio_ui_toggle(dio_ui *ui, const char *label, bool *value) {
    const dio_theme *theme = &ui->theme;
    const dio_vec2 size = {2 * KNOB_POINTS + 4, KNOB_POINTS + 4};
    dio_area area = dio_ui_space(ui, theme->row_height);
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    *value ^= gesture.clicked;
    write_label(ui, (dio_area){area.x, area.y, area.width - size.x - theme->gap, area.height}, label);
    dio_area slot = {area.x + area.width - size.x, rintf(area.y + (area.height - size.y) / 2), size.x,
                     size.y};
    uint32_t color = *value ? theme->accent : gesture.hovered ? theme->control_hovered : theme->control;
    dio_ui_fill(ui, slot, &(dio_fill){color, .radius = size.y});
    draw_knob(ui,
              (dio_vec2){*value ? slot.x + size.x - size.y / 2 : slot.x + size.y / 2, slot.y + size.y / 2},
              KNOB_POINTS);
    return gesture.clicked;
}

bool dio_ui_swatch(dio_ui *ui, const char *label, uint32_t color) {
    const dio_theme *theme = &ui->theme;
    dio_area area = dio_ui_labelled_space(ui, label);
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    dio_ui_fill(ui, area,
                &(dio_fill){color, .radius = theme->radius, .border = 1,
                            .border_color = gesture.hovered ? theme->text : theme->outline});
    char code[8];
    snprintf(code, sizeof code, "#%06x", color >> 8);
    bool light = (color >> 24) * 2 + (color >> 16 & 0xFF) * 7 + (color >> 8 & 0xFF) > 10 * 140;
    if (dio_ui_text_width(ui, code, strlen(code)) < area.width - 2 * theme->gap) {
        dio_ui_text_in(
            ui, area, code, strlen(code),
            (dio_text_style){.color = light ? 0x000000D0 : 0xFFFFFFF0, .anchor = DIO_ANCHOR_CENTER});
    }
    return gesture.clicked;
}

/* As many as the step needs, or with no step as many as show a hundredth of the range. */
static int decimals_for(float step, float range) {
    int decimals = 0;
    double unit = step > 0 ? step : range / 100;
    for (; decimals < 6 && (step > 0 ? fabs(unit - rint(unit)) > 1e-4 * unit : unit < 0.99); decimals++) {
        unit *= 10;
    }
    return decimals;
}

bool dio_ui_slider(dio_ui *ui, const char *label, float *value, float low, float high, float step) {
    dio_area area = dio_ui_labelled_space(ui, label);
    dio_area reach = {area.x, area.y, area.width - READING_SIZES * ui->theme.text_size, area.height};
    dio_area travel = dio_area_inset(reach, KNOB_POINTS / 2, 0);
    dio_gesture gesture = dio_ui_sense(ui, label, reach);
    float before = *value;
    if (gesture.held && high > low) {
        float offset = (high - low) * dio_clamp((gesture.pointer.x - travel.x) / travel.width, 0, 1);
        *value = dio_clamp(low + (step > 0 ? rintf(offset / step) * step : offset), low, high);
        ui->held_drags = true;
    }
    float x = travel.x + travel.width * dio_clamp((*value - low) / (high - low), 0, 1);
    draw_track(ui, reach, TRACK_POINTS, (x - reach.x) / reach.width, ui->theme.accent);
    draw_knob(ui, (dio_vec2){x, area.y + area.height / 2},
              KNOB_POINTS + (gesture.hovered || gesture.held ? 1 : -1));
    char reading[64];
    snprintf(reading, sizeof reading, "%.*f", decimals_for(step, high - low), *value);
    dio_ui_text_in(ui, area, reading, strlen(reading), (dio_text_style){.anchor = DIO_ANCHOR_RIGHT});
    return gesture.held && *value != before;
}
