/* The interface's state. Nothing here outlives a frame but the pointer, the focus and a few memos. */
#ifndef DIO_UI_UI_H
#define DIO_UI_UI_H

#include "platform/window.h"
#include "render/overlay.h"

#include <diorama/json.h>
#include <diorama/ui.h>

#define DIO_LINE_SPACING 1.35f /* of the text's size */

enum {
    DIO_UI_DEPTH = 4 /* the screen, a panel, a list, and a dropdown's list */
};

/* From the bottom up. */
typedef enum dio_ui_layer {
    DIO_UI_LABELS,
    DIO_UI_PANELS,
    DIO_UI_POPUP,
    DIO_UI_LAYERS
} dio_ui_layer;

/* A part of the screen that takes the pointer. */
typedef struct dio_ui_cover {
    uint64_t id;
    dio_area area;
    dio_ui_layer layer;
} dio_ui_cover;

/* What a panel or a list remembers between frames. */
typedef struct dio_ui_memo {
    uint64_t id;
    uint32_t frame; /* when it was last used */
    float scroll;
    float content_height;
    uint32_t chosen;
    bool toggled;
} dio_ui_memo;

typedef struct dio_ui_region {
    uint64_t id;
    uint64_t cover; /* its widgets answer only while the pointer is on this one; zero on the bare screen */
    dio_area clip;
    dio_area content; /* whose height is what has been laid out so far */
    uint32_t columns, column;
    float row_top;
} dio_ui_region;

typedef struct dio_ui_widget {
    uint32_t label; /* where it starts in the frame's labels */
    dio_area area;
} dio_ui_widget;

typedef struct dio_ui_pointer {
    dio_vec2 at;
    dio_vec2 moved;
    dio_vec2 pressed_at;
    bool down, pressed, released;
    bool is_finger;
    float wheel;
} dio_ui_pointer;

typedef DIO_ARRAY(dio_event) dio_events;

/* A letter, or a key. */
typedef struct dio_ui_typed {
    uint32_t letter;
    dio_keystroke stroke;
    bool for_field; /* one had the keyboard when it came */
} dio_ui_typed;

/* What has been typed into an entry so far. */
typedef struct dio_ui_draft {
    uint64_t id;
    char text[DIO_ENTRY_BYTES];
} dio_ui_draft;

/* A zeroed one is ready for dio_ui_open. */
struct dio_ui {
    dio_assets *assets;
    dio_scene *scene;
    dio_theme theme;
    dio_vec2 size;
    float ratio; /* pixels in a point */
    double time;
    uint32_t frame;
    float opacity;
    struct dio_fonts *fonts; /* NULL until there is text */

    /* Events wait here, so that a press and a release within one slow frame each get a frame. */
    dio_events waiting;
    DIO_ARRAY(dio_ui_typed) typed; /* this frame's */
    dio_key last_key;              /* while it stays down */
    bool reads_keys;
    dio_vec2 latest_pointer;
    int32_t finger;
    bool has_finger;
    bool looking;
    uint8_t modifiers; /* a bit for each key from DIO_KEY_LEFT_CONTROL on */
    dio_ui_pointer pointer;

    DIO_ARRAY(dio_ui_cover) covers; /* the last frame's, until this one ends */
    DIO_ARRAY(dio_ui_cover) next_covers;
    uint64_t pointed_cover;
    uint64_t held;   /* the widget that the pointer went down on */
    bool held_drags; /* so a finger's travel is the widget's, and does not scroll */
    uint64_t popup;  /* the dropdown that is open */
    uint64_t focus;  /* the text field that has the keyboard */
    uint64_t lost_focus;
    bool popup_shown, focus_shown, focus_next;
    size_t caret, selection_start;
    float field_scroll;
    double caret_moved_at;
    dio_ui_draft drafts[2]; /* one entry may take the keyboard before the last has learnt that it lost it */
    double scrub_start;
    dio_buffer copied; /* for the clipboard */

    dio_ui_region regions[DIO_UI_DEPTH];
    uint32_t depth; /* of the current region */
    dio_panel panel;
    dio_area panel_area;
    uint32_t panel_first_shape, panel_first_widget;
    DIO_ARRAY(dio_ui_memo) memos;
    dio_ui_memo spare_memo; /* for when memory is out */

    dio_ui_layer layer;
    dio_overlay layers[DIO_UI_LAYERS]; /* joined into the first as a frame ends */
    DIO_ARRAY(dio_area) placed_labels;
    DIO_ARRAY(dio_ui_widget) widgets;
    dio_buffer labels;
};

static inline bool dio_area_holds(dio_area area, dio_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static inline dio_area dio_area_inset(dio_area area, float x, float y) {
    return (dio_area){area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y};
}

static inline dio_area dio_area_overlap(dio_area a, dio_area b) {
    float x = dio_maxf(a.x, b.x);
    float y = dio_maxf(a.y, b.y);
    return (dio_area){x, y, dio_maxf(dio_minf(a.x + a.width, b.x + b.width) - x, 0),
                      dio_maxf(dio_minf(a.y + a.height, b.y + b.height) - y, 0)};
}

/* 0, a half or 1 along each axis. */
static inline dio_vec2 dio_anchor_share(dio_anchor anchor) {
    int row = (int)anchor / 3;
    return (dio_vec2){(float)(anchor % 3) / 2, (float)row / 2};
}

static inline dio_vec2 dio_area_point(dio_area area, dio_anchor anchor) {
    dio_vec2 share = dio_anchor_share(anchor);
    return (dio_vec2){area.x + area.width * share.x, area.y + area.height * share.y};
}

static inline dio_ui_region *dio_ui_current(dio_ui *ui) {
    return &ui->regions[ui->depth];
}

/* ---- frame.c: for the interface's owner ---- */

void dio_ui_open(dio_ui *ui, dio_assets *assets, dio_scene *scene);
void dio_ui_close(dio_ui *ui);
void dio_ui_begin_frame(dio_ui *ui, uint32_t width, uint32_t height, float ratio, float seconds);

/* Leaves the finished picture in the first layer. */
void dio_ui_end_frame(dio_ui *ui);

/* Writes the member "widgets". */
void dio_ui_write_state(const dio_ui *ui, dio_json_writer *json);

/* The pointer lasts until the next call. */
dio_ui_memo *dio_ui_memo_of(dio_ui *ui, uint64_t id);

/* ---- pointer.c ---- */

/* True if the event is the interface's alone. */
bool dio_ui_take_event(dio_ui *ui, const dio_event *event);
void dio_ui_read_events(dio_ui *ui);
uint64_t dio_ui_id(dio_ui *ui, const char *label);

/* dio_ui_sense, for a part of a widget that has no label of its own. */
dio_gesture dio_ui_sense_id(dio_ui *ui, uint64_t id, dio_area area);

/* Forgets the first `count` of this frame's keys and letters. */
void dio_ui_drop_typed(dio_ui *ui, uint32_t count);

/* ---- text_field.c ---- */

enum {
    DIO_FIELD_ESCAPED = 0x100
};

/* Takes the keyboard from its field, as a click elsewhere does. */
void dio_ui_end_typing(dio_ui *ui);

/* dio_ui_text_field in a given area. It returns that bit too. */
uint32_t dio_ui_field_in(dio_ui *ui, const char *label, dio_area area, char *text, size_t size);

/* ---- paint.c ---- */

/* Multiplied by its alpha and by the frame's opacity. */
dio_f4 dio_ui_paint_color(const dio_ui *ui, uint32_t color);
dio_overlay_shape dio_ui_shape(dio_ui *ui, dio_area area, const dio_fill *fill);
void dio_ui_add_shape(dio_ui *ui, dio_overlay_shape shape);

/* A small arrowhead that points down, turned clockwise by `angle`. */
void dio_ui_chevron(dio_ui *ui, dio_vec2 middle, float angle, uint32_t color);

/* ---- text.c ---- */

/* Text of `length` bytes, on one line, within an area. */
void dio_ui_text_in(dio_ui *ui, dio_area area, const char *text, size_t length, dio_text_style style);
float dio_ui_text_width(dio_ui *ui, const char *text, size_t length);

/* ---- scroll.c ---- */

/* Starts a region that shows through `view`, and scrolls if what it held last frame is taller. */
void dio_ui_begin_scroll(dio_ui *ui, uint64_t id, uint64_t cover, dio_area view, dio_vec2 padding);

/* Returns the height of what it held. */
float dio_ui_end_scroll(dio_ui *ui, dio_area view, dio_vec2 padding);

/* ---- widgets.c ---- */

/* Takes a row, writes the label at its left, and returns what is left for the control. */
dio_area dio_ui_labelled_space(dio_ui *ui, const char *label);
void dio_ui_control(dio_ui *ui, dio_area area, dio_gesture gesture);

/* How many bytes of a label are shown. */
size_t dio_ui_shown_length(const char *label);

#endif
