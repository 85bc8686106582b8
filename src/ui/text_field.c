/* One line of editable text. The caret and the selection are byte offsets, always between letters. */
#include "ui/ui.h"

#include "base/memory.h"
#include "base/text.h"

#define BLINK_SECONDS 1.0
#define SELECTION_ALPHA 0x55

typedef struct field {
    dio_ui *ui;
    char *text;
    size_t size;
    uint32_t result;
} field;

static bool continues_letter(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t letter_start(const char *text, size_t offset) {
    while (offset > 0 && continues_letter(text[offset])) {
        offset--;
    }
    return offset;
}

static size_t step_from(const char *text, size_t offset, bool forward, bool by_word) {
    bool in_word = false;
    while (forward ? text[offset] != 0 : offset > 0) {
        bool space = text[forward ? offset : offset - 1] == ' ';
        if (in_word && space) {
            break;
        }
        in_word |= !space;
        const char *next = text + offset;
        offset = forward ? (dio_utf8_next(&next), (size_t)(next - text)) : letter_start(text, offset - 1);
        if (!by_word) {
            break;
        }
    }
    return offset;
}

static void move_caret(dio_ui *ui, size_t to, bool selecting) {
    ui->caret = to;
    ui->selection_start = selecting ? ui->selection_start : to;
    ui->caret_moved_at = ui->time;
}

/* What does not fit is left out whole. */
static void replace_selection(field *f, const char *with, size_t length) {
    size_t from = DIO_MIN(f->ui->caret, f->ui->selection_start);
    size_t to = DIO_MAX(f->ui->caret, f->ui->selection_start);
    size_t tail = strlen(f->text + to) + 1;
    if (from + length + tail <= f->size && (length > 0 || from < to)) {
        memmove(f->text + from + length, f->text + to, tail);
        memcpy(f->text + from, with, length);
        move_caret(f->ui, from + length, false);
        f->result |= DIO_FIELD_CHANGED;
    }
}

static void run_command(field *f, dio_key key) {
    dio_ui *ui = f->ui;
    if (key == DIO_KEY_A) {
        ui->selection_start = 0;
        ui->caret = strlen(f->text);
    } else if (key == DIO_KEY_C || key == DIO_KEY_X) {
        size_t from = DIO_MIN(ui->caret, ui->selection_start);
        ui->copied.size = 0;
        dio_buffer_append(&ui->copied, f->text + from, DIO_MAX(ui->caret, ui->selection_start) - from);
    }
    if (key == DIO_KEY_X) {
        replace_selection(f, "", 0);
    }
}

static void press(field *f, dio_keystroke stroke) {
    dio_ui *ui = f->ui;
    dio_key key = stroke.key;
    bool shift = stroke.modifiers & DIO_MODIFIER_SHIFT;
    bool command = stroke.modifiers & DIO_MODIFIER_COMMAND;
    bool selected = ui->caret != ui->selection_start;
    if (key == DIO_KEY_LEFT || key == DIO_KEY_RIGHT) {
        size_t edge = key == DIO_KEY_RIGHT ? DIO_MAX(ui->caret, ui->selection_start)
                                           : DIO_MIN(ui->caret, ui->selection_start);
        move_caret(ui,
                   selected && !shift ? edge : step_from(f->text, ui->caret, key == DIO_KEY_RIGHT, command),
                   shift);
    } else if (key == DIO_KEY_HOME || key == DIO_KEY_END) {
        move_caret(ui, key == DIO_KEY_END ? strlen(f->text) : 0, shift);
    } else if (key == DIO_KEY_BACKSPACE || key == DIO_KEY_DELETE) {
        ui->caret = selected ? ui->caret : step_from(f->text, ui->caret, key == DIO_KEY_DELETE, command);
        replace_selection(f, "", 0);
    } else if (key == DIO_KEY_ENTER || key == DIO_KEY_ESCAPE || key == DIO_KEY_TAB) {
        f->result |= DIO_FIELD_LEFT | (key == DIO_KEY_ENTER ? DIO_FIELD_ENTERED : 0);
        f->result |= key == DIO_KEY_ESCAPE ? DIO_FIELD_ESCAPED : 0;
        ui->focus_next = key == DIO_KEY_TAB;
        ui->focus = 0;
    } else if (command) {
        run_command(f, stroke.letter);
    }
}

static void read_typing(field *f) {
    dio_ui *ui = f->ui;
    size_t length = strlen(f->text); /* the program may have changed it */
    ui->caret = letter_start(f->text, DIO_MIN(ui->caret, length));
    ui->selection_start = letter_start(f->text, DIO_MIN(ui->selection_start, length));
    uint32_t taken = 0;
    for (; ui->focus && taken < ui->typed.count; taken++) {
        const dio_ui_typed *typed = &ui->typed.items[taken];
        char letter[4];
        if (ui->reads_keys && typed->stroke.letter == DIO_KEY_S &&
            (typed->stroke.modifiers & DIO_MODIFIER_COMMAND)) {
            f->result |= DIO_FIELD_LEFT; /* so that a program saves what was typed too */
            ui->focus = 0;
            break;
        }
        if (typed->stroke.key && typed->for_field) {
            press(f, typed->stroke);
        } else if (typed->letter >= ' ' && typed->letter != 0x7F) {
            replace_selection(f, letter, dio_utf8_encode(typed->letter, letter));
        }
    }
    dio_ui_drop_typed(ui, taken); /* after a Tab, the rest is the next field's */
}

static size_t offset_at(dio_ui *ui, const char *text, float x) {
    size_t low = 0;
    size_t high = strlen(text);
    for (size_t next; (next = step_from(text, low, true, false)) < high;) {
        size_t middle = DIO_MAX(letter_start(text, (low + high) / 2), next);
        *(dio_ui_text_width(ui, text, middle) <= x ? &low : &high) = middle;
    }
    return 2 * x < dio_ui_text_width(ui, text, low) + dio_ui_text_width(ui, text, high) ? low : high;
}

static void draw_editing(dio_ui *ui, dio_area inner, const char *text) {
    const dio_theme *theme = &ui->theme;
    float caret = dio_ui_text_width(ui, text, ui->caret);
    float start = dio_ui_text_width(ui, text, ui->selection_start);
    float overflow = dio_maxf(dio_ui_text_width(ui, text, strlen(text)) - inner.width, 0);
    ui->field_scroll = dio_clamp(dio_minf(ui->field_scroll, overflow), caret - inner.width, caret);
    float left = inner.x - ui->field_scroll;
    dio_area clip = dio_ui_current(ui)->clip;
    dio_ui_current(ui)->clip = dio_area_overlap(clip, dio_area_inset(inner, -2, 0));
    dio_ui_fill(ui, (dio_area){left + dio_minf(caret, start), inner.y, fabsf(caret - start), inner.height},
                &(dio_fill){(theme->accent & ~0xFFu) | SELECTION_ALPHA, .radius = 2});
    dio_ui_text(ui, (dio_vec2){left, inner.y + inner.height / 2}, text,
                &(dio_text_style){.anchor = DIO_ANCHOR_LEFT});
    if (fmod(ui->time - ui->caret_moved_at, BLINK_SECONDS) < BLINK_SECONDS / 2) {
        dio_ui_fill(ui, (dio_area){left + caret - 0.5f, inner.y, 1.5f, inner.height},
                    &(dio_fill){theme->accent});
    }
    dio_ui_current(ui)->clip = clip;
}

void dio_ui_end_typing(dio_ui *ui) {
    ui->lost_focus = ui->focus ? ui->focus : ui->lost_focus;
    ui->focus = 0;
}

void dio_ui_focus_next(dio_ui *ui) {
    ui->focus_next = true;
}

/* Returns whether it had the keyboard and has lost it to a click elsewhere. */
static bool follow_pointer(dio_ui *ui, uint64_t id, dio_gesture gesture, const char *text, float left) {
    bool left_it = ui->lost_focus == id || (ui->focus == id && ui->pointer.pressed && !gesture.pressed);
    ui->lost_focus = ui->lost_focus == id ? 0 : ui->lost_focus;
    ui->focus = left_it && ui->focus == id ? 0 : ui->focus;
    if ((gesture.pressed || ui->focus_next) && ui->focus != id) {
        ui->lost_focus = ui->focus;
        ui->focus = id;
        ui->field_scroll = 0;
        ui->selection_start = 0;
        move_caret(ui, strlen(text), true);
    }
    ui->focus_next = false;
    if (gesture.held && ui->focus == id) {
        move_caret(ui, offset_at(ui, text, gesture.pointer.x - left + ui->field_scroll), !gesture.pressed);
    }
    return left_it;
}

uint32_t dio_ui_field_in(dio_ui *ui, const char *label, dio_area area, char *text, size_t size) {
    const dio_theme *theme = &ui->theme;
    dio_area inner = dio_area_inset(area, 2 * theme->gap - 1, theme->gap);
    uint64_t id = dio_ui_id(ui, label);
    field f = {ui, text, size};
    if (ui->focus == id) {
        read_typing(&f); /* what was typed before a click still counts */
    }
    bool tabbed = ui->focus_next && (f.result & DIO_FIELD_LEFT);
    ui->focus_next &= !tabbed;
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    f.result |= follow_pointer(ui, id, gesture, text, inner.x) ? DIO_FIELD_LEFT : 0;
    ui->focus_next = tabbed;
    if (ui->focus == id) {
        read_typing(&f);
    }
    bool focused = ui->focus == id;
    ui->focus_shown |= focused;
    uint32_t border = focused ? theme->accent : gesture.hovered ? theme->control_hovered : theme->outline;
    dio_ui_fill(ui, area,
                &(dio_fill){theme->well, .radius = theme->radius, .border = 1, .border_color = border});
    if (focused) {
        draw_editing(ui, inner, text);
    } else {
        dio_ui_text_in(ui, inner, text, strlen(text), (dio_text_style){.anchor = DIO_ANCHOR_LEFT});
    }
    return f.result;
}

uint32_t dio_ui_text_field(dio_ui *ui, const char *label, char *text, size_t size) {
    return dio_ui_field_in(ui, label, dio_ui_labelled_space(ui, label), text, size) &
           ~(uint32_t)DIO_FIELD_ESCAPED;
}
