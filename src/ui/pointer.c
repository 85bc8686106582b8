/* Decides which events are the interface's, and which widget the pointer is on. */
#include "ui/ui.h"

#include "base/hash.h"

enum {
    MOST_WAITING = 4096,
    PICTURE_ID = 2, /* a widget's is odd */
    SHIFT_KEYS = 0x22,
    ALT_KEYS = 0x44,
    COMMAND_KEYS = 0x99 /* control and meta */
};

static uint64_t cover_at(const dio_ui *ui, dio_vec2 point) {
    const dio_ui_cover *top = NULL;
    dio_array_each (cover, &ui->covers) {
        top = dio_area_holds(cover->area, point) && (!top || cover->layer >= top->layer) ? cover : top;
    }
    return top && !ui->looking ? top->id : 0;
}

static bool claims_pointer(const dio_ui *ui) {
    return ui->popup || cover_at(ui, ui->latest_pointer);
}

/* Of two moves in a row only the second matters. */
static void queue(dio_ui *ui, dio_event event) {
    uint32_t count = ui->waiting.count;
    if (count > 0 && ui->waiting.items[count - 1].type == DIO_EVENT_POINTER_AT &&
        event.type == DIO_EVENT_POINTER_AT) {
        ui->waiting.items[count - 1] = event;
    } else if (ui->waiting.count < MOST_WAITING || event.code == DIO_MOUSE_LEFT) {
        (void)dio_array_push(&ui->waiting, event);
    }
}

/* A queued move's code says whether it is a finger's. */
static void move_to(dio_ui *ui, const dio_event *event, bool is_finger) {
    ui->latest_pointer = (dio_vec2){event->x / ui->ratio, event->y / ui->ratio};
    queue(ui, (dio_event){DIO_EVENT_POINTER_AT, is_finger, ui->latest_pointer.x, ui->latest_pointer.y});
}

static bool take_touch(dio_ui *ui, const dio_event *event) {
    if (event->type == DIO_EVENT_TOUCH_DOWN && !ui->has_finger) {
        move_to(ui, event, true);
        queue(ui, (dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT});
        ui->finger = event->code;
        ui->has_finger = claims_pointer(ui);
        if (!ui->has_finger) {
            queue(ui, (dio_event){DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT}); /* still a tap away from a text field */
        }
        return ui->has_finger;
    }
    if (!ui->has_finger || event->code != ui->finger) {
        return false;
    }
    move_to(ui, event, true);
    if (event->type == DIO_EVENT_TOUCH_UP) {
        queue(ui, (dio_event){DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT});
        ui->has_finger = false;
        ui->latest_pointer = (dio_vec2){-1, -1};
    }
    return true;
}

/* A release is never kept from the game, which ignores one for a key that it did not see go down. A queued
 * key's x says whether it is a field's. */
static bool take_key(dio_ui *ui, const dio_event *event) {
    bool down = event->type != DIO_EVENT_KEY_UP;
    bool is_button = event->code >= DIO_MOUSE_LEFT && event->code <= DIO_MOUSE_RIGHT;
    bool is_typing =
        ui->focus && event->code < DIO_MOUSE_LEFT && (event->code < DIO_KEY_F1 || event->code > DIO_KEY_F12);
    if (event->code <= DIO_MOUSE_LEFT) {
        queue(ui, (dio_event){event->type, event->code, is_typing, event->y});
    }
    return down && (is_button ? claims_pointer(ui) : is_typing);
}

bool dio_ui_take_event(dio_ui *ui, const dio_event *event) {
    switch (event->type) {
    case DIO_EVENT_POINTER_AT:
        move_to(ui, event, false);
        return false;
    case DIO_EVENT_KEY_DOWN:
    case DIO_EVENT_KEY_UP:
    case DIO_EVENT_KEY_REPEAT:
        return take_key(ui, event);
    case DIO_EVENT_TOUCH_DOWN:
    case DIO_EVENT_TOUCH_MOVE:
    case DIO_EVENT_TOUCH_UP:
        return take_touch(ui, event);
    case DIO_EVENT_WHEEL:
    case DIO_EVENT_TEXT:
        queue(ui, *event);
        return event->type == DIO_EVENT_TEXT || claims_pointer(ui);
    case DIO_EVENT_LOCK:
        ui->looking = event->code != 0;
        return false;
    case DIO_EVENT_FOCUS_LOST:
        ui->has_finger = false;
        queue(ui, *event);
        return false;
    default:
        return false;
    }
}

static void apply_key(dio_ui *ui, dio_event event) {
    bool repeat = event.type == DIO_EVENT_KEY_REPEAT || event.code == (int32_t)ui->last_key;
    if (event.type == DIO_EVENT_KEY_UP) {
        ui->last_key = repeat ? DIO_KEY_NONE : ui->last_key;
        return;
    }
    ui->last_key = event.code;
    dio_key letter = event.y >= DIO_KEY_A && event.y <= DIO_KEY_Z ? (dio_key)event.y : (dio_key)event.code;
    (void)dio_array_push(&ui->typed,
                         (dio_ui_typed){0, {event.code, dio_ui_modifiers(ui), repeat, letter}, event.x != 0});
}

/* Returns false when the frame has had all that it can take: one press or one release. */
static bool apply(dio_ui *ui, dio_event event) {
    dio_ui_pointer *pointer = &ui->pointer;
    bool down = event.type != DIO_EVENT_KEY_UP;
    if (event.type == DIO_EVENT_POINTER_AT) {
        pointer->at = (dio_vec2){event.x, event.y};
        pointer->is_finger = event.code;
    } else if (event.type == DIO_EVENT_WHEEL) {
        pointer->wheel += event.y;
    } else if (event.type == DIO_EVENT_FOCUS_LOST) {
        pointer->down = false;
        ui->held = 0;
        ui->modifiers = 0;
        ui->last_key = DIO_KEY_NONE;
    } else if (event.type == DIO_EVENT_TEXT) {
        (void)dio_array_push(&ui->typed, (dio_ui_typed){(uint32_t)event.code, .for_field = true});
    } else if (event.code < DIO_KEY_LEFT_CONTROL) {
        apply_key(ui, event);
    } else if (event.code <= DIO_KEY_RIGHT_META) {
        uint8_t bit = (uint8_t)(1 << (event.code - DIO_KEY_LEFT_CONTROL));
        ui->modifiers = down ? ui->modifiers | bit : ui->modifiers & ~bit;
    } else if (down != pointer->down) {
        pointer->down = pointer->pressed = down;
        pointer->released = !down;
        pointer->pressed_at = down ? pointer->at : pointer->pressed_at;
        return false;
    }
    return true;
}

void dio_ui_read_events(dio_ui *ui) {
    dio_ui_pointer *pointer = &ui->pointer;
    dio_vec2 before = pointer->at;
    pointer->pressed = pointer->released = false;
    pointer->wheel = 0;
    ui->typed.count = 0;
    uint32_t taken = 0;
    while (taken < ui->waiting.count && apply(ui, ui->waiting.items[taken++])) {
    }
    ui->waiting.count -= taken;
    if (taken > 0) {
        memmove(ui->waiting.items, ui->waiting.items + taken, ui->waiting.count * sizeof(dio_event));
    }
    pointer->moved =
        pointer->pressed ? (dio_vec2){0} : (dio_vec2){pointer->at.x - before.x, pointer->at.y - before.y};
    ui->pointed_cover = cover_at(ui, pointer->at);
    if (pointer->pressed) {
        ui->held = 0;
        ui->held_drags = false;
    }
}

uint64_t dio_ui_id(dio_ui *ui, const char *label) {
    return dio_hash(label, strlen(label), dio_ui_current(ui)->id) | 1;
}

static dio_gesture gesture_of(dio_ui *ui, uint64_t id, bool over) {
    const dio_ui_pointer *pointer = &ui->pointer;
    ui->held = over && pointer->pressed ? id : ui->held;
    return (dio_gesture){
        .hovered = over && (ui->held == id || !pointer->down),
        .pressed = over && pointer->pressed,
        .held = ui->held == id && (pointer->down || pointer->released),
        .clicked = over && ui->held == id && pointer->released,
        .pointer = pointer->at,
    };
}

dio_gesture dio_ui_sense_id(dio_ui *ui, uint64_t id, dio_area area) {
    const dio_ui_region *region = dio_ui_current(ui);
    const dio_ui_pointer *pointer = &ui->pointer;
    if (ui->depth == 0) {
        (void)dio_array_push(&ui->next_covers, (dio_ui_cover){id, area, ui->layer});
    }
    bool reachable = ui->pointed_cover == (ui->depth > 0 ? region->cover : id) &&
                     (!ui->popup || ui->popup == ui->pointed_cover);
    bool over = reachable && dio_area_holds(dio_area_overlap(area, region->clip), pointer->at);
    return gesture_of(ui, id, over);
}

dio_gesture dio_ui_sense(dio_ui *ui, const char *label, dio_area area) {
    dio_area shown = dio_area_overlap(area, dio_ui_current(ui)->clip);
    dio_ui_widget widget = {(uint32_t)ui->labels.size, shown};
    dio_buffer_append(&ui->labels, label, strlen(label) + 1);
    if (shown.width > 0 && shown.height > 0 && !ui->labels.failed) {
        (void)dio_array_push(&ui->widgets, widget);
    }
    return dio_ui_sense_id(ui, dio_ui_id(ui, label), area);
}

dio_gesture dio_ui_sense_picture(dio_ui *ui) {
    const dio_ui_pointer *pointer = &ui->pointer;
    bool over = !ui->pointed_cover && !ui->popup && dio_area_holds(ui->regions[0].clip, pointer->at);
    return gesture_of(ui, PICTURE_ID, over);
}

uint32_t dio_ui_modifiers(const dio_ui *ui) {
    return (ui->modifiers & SHIFT_KEYS ? DIO_MODIFIER_SHIFT : 0) |
           (ui->modifiers & COMMAND_KEYS ? DIO_MODIFIER_COMMAND : 0) |
           (ui->modifiers & ALT_KEYS ? DIO_MODIFIER_ALT : 0);
}

void dio_ui_drop_typed(dio_ui *ui, uint32_t count) {
    ui->typed.count -= count;
    if (ui->typed.count > 0) {
        memmove(ui->typed.items, ui->typed.items + count, ui->typed.count * sizeof *ui->typed.items);
    }
}

bool dio_ui_next_key(dio_ui *ui, dio_keystroke *stroke) {
    ui->reads_keys = true;
    *stroke = (dio_keystroke){0};
    while (!ui->focus && ui->typed.count > 0 && stroke->key == DIO_KEY_NONE) {
        *stroke = ui->typed.items[0].stroke;
        dio_ui_drop_typed(ui, 1);
    }
    return stroke->key != DIO_KEY_NONE;
}

bool dio_ui_has_pointer(const dio_ui *ui) {
    return (ui->held && ui->held != PICTURE_ID) || claims_pointer(ui);
}

bool dio_ui_has_keyboard(const dio_ui *ui) {
    return ui->focus != 0;
}
