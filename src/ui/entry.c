/* Fields whose value changes when typing ends: entries, and rows of numbers. */
#include "ui/ui.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>

#define SCRUB_SLOP_POINTS 3.0f /* a press that goes further is a drag */
#define NUMBER_GAP_POINTS 3.0f
#define FINE_SHARE 0.1 /* of the step, while Shift is held */

enum {
    TYPED_DIGITS = 10,
    SHOWN_DECIMALS = 3
};

static const struct {
    char name;
    uint32_t color;
} AXES[] = {{'x', 0xF0605AFF}, {'y', 0x8CCB4EFF}, {'z', 0x55A0F5FF}, {'w', 0xA9AEBCFF}};

static bool is_typing(const dio_ui *ui, uint64_t id) {
    return ui->focus == id || ui->lost_focus == id;
}

/* Returns the new text once typing has ended. Text that was only looked at is no change. */
static const char *run_entry(dio_ui *ui, const char *label, dio_area area, const char *text) {
    uint64_t id = dio_ui_id(ui, label);
    dio_ui_draft *drafts = ui->drafts;
    bool resumed = is_typing(ui, id) && (drafts[0].id == id || drafts[1].id == id);
    dio_ui_draft draft = resumed ? drafts[drafts[0].id != id] : (dio_ui_draft){id};
    if (!resumed) {
        snprintf(draft.text, sizeof draft.text, "%s", text);
    }
    uint32_t result = dio_ui_field_in(ui, label, area, draft.text, sizeof draft.text);
    if (ui->focus != id && !(result & DIO_FIELD_LEFT)) {
        return NULL;
    }
    dio_ui_draft *kept = &drafts[drafts[0].id != id && drafts[0].id && is_typing(ui, drafts[0].id)];
    drafts[0].id = drafts[0].id == id ? 0 : drafts[0].id;
    drafts[1].id = drafts[1].id == id ? 0 : drafts[1].id;
    *kept = draft;
    bool done = (result & (DIO_FIELD_LEFT | DIO_FIELD_ESCAPED)) == DIO_FIELD_LEFT;
    return done && strcmp(kept->text, text) != 0 ? kept->text : NULL;
}

const char *dio_ui_entry(dio_ui *ui, const char *label, const char *text) {
    dio_area area = dio_ui_labelled_space(ui, label);
    if (strlen(text) >= DIO_ENTRY_BYTES) {
        dio_ui_text_in(ui, area, text, strlen(text), (dio_text_style){.anchor = DIO_ANCHOR_LEFT});
        return NULL;
    }
    return run_entry(ui, label, area, text);
}

/* A comma is taken as a decimal mark. What is not a number changes nothing. */
static void type_number(dio_ui *ui, const char *label, dio_area area, double *value) {
    dio_buffer before = {0};
    dio_append_number(&before, *value, TYPED_DIGITS);
    const char *typed = run_entry(ui, label, area, dio_buffer_text(&before));
    dio_buffer_free(&before);
    char text[DIO_ENTRY_BYTES];
    snprintf(text, sizeof text, "%s", typed ? typed + strspn(typed, " ") : "");
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    double number;
    const char *rest = dio_parse_number(text, &number);
    *value = rest && !rest[strspn(rest, " ")] ? number : *value;
}

/* With as many decimals as there is room for. */
static void show_number(dio_ui *ui, dio_area area, double value) {
    char text[64];
    size_t length = 0;
    for (int decimals = SHOWN_DECIMALS; decimals >= 0; decimals--) {
        double unit = pow(10, decimals);
        length = (size_t)snprintf(text, sizeof text, "%.*g", TYPED_DIGITS, rint(value * unit) / unit + 0.0);
        if (dio_ui_text_width(ui, text, length) <= area.width) {
            break;
        }
    }
    dio_ui_text_in(ui, area, text, length, (dio_text_style){.anchor = DIO_ANCHOR_CENTER});
}

static void scrub_number(dio_ui *ui, const char *label, dio_area area, double *value, double step) {
    const dio_theme *theme = &ui->theme;
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    ui->scrub_start = gesture.pressed ? *value : ui->scrub_start;
    float travel = gesture.pointer.x - ui->pointer.pressed_at.x;
    ui->held_drags |= gesture.held && fabsf(travel) > SCRUB_SLOP_POINTS;
    if (gesture.held && ui->held_drags) {
        step *= dio_ui_modifiers(ui) & DIO_MODIFIER_SHIFT ? FINE_SHARE : 1;
        *value = ui->scrub_start + rintf(travel) * step;
    } else if (gesture.clicked) {
        ui->held = 0; /* or the field would put its caret there, and not select all */
        ui->focus_next = true;
        type_number(ui, label, area, value);
        return;
    }
    uint32_t border = gesture.held ? theme->accent : gesture.hovered ? theme->quiet_text : theme->outline;
    dio_ui_fill(ui, area,
                &(dio_fill){theme->well, .radius = theme->radius, .border = 1, .border_color = border});
    show_number(ui, dio_area_inset(area, theme->gap, 0), *value);
}

uint32_t dio_ui_numbers(dio_ui *ui, const char *label, double *values, uint32_t count, double step) {
    dio_area row = dio_ui_labelled_space(ui, label);
    float pitch = (row.width + NUMBER_GAP_POINTS) / (float)DIO_MAX(count, 1);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < count && i < DIO_COUNT(AXES); i++) {
        dio_area area = {rintf(row.x + pitch * (float)i), row.y, rintf(pitch - NUMBER_GAP_POINTS),
                         row.height};
        char name[DIO_ENTRY_BYTES];
        snprintf(name, sizeof name, count > 1 ? "%.200s.%c" : "%.200s", label, AXES[i].name);
        double before = values[i];
        if (ui->focus_next || is_typing(ui, dio_ui_id(ui, name))) {
            type_number(ui, name, area, &values[i]);
        } else {
            scrub_number(ui, name, area, &values[i], step);
        }
        if (count > 1) {
            dio_ui_fill(
                ui, (dio_area){area.x + 1, area.y + ui->theme.radius, 2, area.height - 2 * ui->theme.radius},
                &(dio_fill){AXES[i].color, .radius = 1});
        }
        changed |= (uint32_t)(values[i] != before) << i;
    }
    return changed;
}
