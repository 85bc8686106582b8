/* Text, labels and widgets, drawn over the picture. docs/ui.md is the manual.
 *
 * It is immediate: each `update` calls what should be on screen, and a widget returns whether it was used.
 * Lengths are points, from the top left; a point is one pixel on an ordinary screen. Colours are sRGB, as
 * 0xRRGGBBAA. Text is UTF-8, and is only ever drawn. What the interface uses of the mouse, a finger or the
 * keyboard, the game's own input does not see. */
#ifndef DIORAMA_UI_H
#define DIORAMA_UI_H

#include <diorama/platform.h>
#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_ui dio_ui; /* from dio_app_ui */

typedef struct dio_area {
    float x, y, width, height;
} dio_area;

/* Which point of a thing is put at a place, or which point of the screen a panel keeps to. */
/* clang-format off */
typedef enum dio_anchor {
    DIO_ANCHOR_TOP_LEFT, DIO_ANCHOR_TOP, DIO_ANCHOR_TOP_RIGHT,
    DIO_ANCHOR_LEFT, DIO_ANCHOR_CENTER, DIO_ANCHOR_RIGHT,
    DIO_ANCHOR_BOTTOM_LEFT, DIO_ANCHOR_BOTTOM, DIO_ANCHOR_BOTTOM_RIGHT,
} dio_anchor;
/* clang-format on */

typedef struct dio_theme {
    uint32_t panel, outline, shadow;
    uint32_t control, control_hovered, well; /* a well is what is sunk into a panel */
    uint32_t text, quiet_text;
    uint32_t accent, text_on_accent;
    float text_size, row_height, radius, padding, gap;
} dio_theme;

/* It may be changed at any time, even between two widgets. */
dio_theme *dio_ui_theme(dio_ui *ui);
dio_vec2 dio_ui_size(const dio_ui *ui);

/* Whether the pointer is over the interface, and whether a text field has the keyboard. */
bool dio_ui_has_pointer(const dio_ui *ui);
bool dio_ui_has_keyboard(const dio_ui *ui);

/* Linear light as an opaque interface colour. */
uint32_t dio_ui_color(dio_color color);

/* Multiplies the opacity of all that is drawn from here to the end of the frame. */
void dio_ui_set_opacity(dio_ui *ui, float opacity);

/* ---- Painting. Inside a panel it is clipped to that panel ---- */

typedef struct dio_fill {
    uint32_t color;
    uint32_t bottom_color; /* zero means the same */
    float radius;          /* of the corners */
    float border;
    uint32_t border_color;
    float blur;          /* softens the edge, for shadows and glows */
    dio_texture texture; /* multiplied by the colour */
    dio_vec4 region;     /* left, top, right and bottom of the texture, from 0 to 1; zero means all */
    float rotation;      /* clockwise, about its middle */
} dio_fill;

void dio_ui_fill(dio_ui *ui, dio_area area, const dio_fill *fill);
void dio_ui_stroke(dio_ui *ui, dio_vec2 from, dio_vec2 to, float width, uint32_t color);

typedef struct dio_text_style {
    float size;     /* zero means the theme's */
    uint32_t color; /* likewise */
    dio_anchor anchor;
    float width; /* the most that a line takes: a longer one ends in an ellipsis. Zero means no limit */
    bool wrap;   /* break such a line instead */
    bool bold;
    bool shadow; /* so that it can be read over any picture */
} dio_text_style;

/* `style` may be NULL. Returns where the text went. */
dio_area dio_ui_text(dio_ui *ui, dio_vec2 at, const char *text, const dio_text_style *style);
dio_vec2 dio_ui_measure(dio_ui *ui, const char *text, const dio_text_style *style);

/* Adds a TrueType or OpenType file for the letters that the built-in typeface lacks; at most four. It may
 * still be loading. Give it only files that ship with the program, because their tables are not checked. */
bool dio_ui_add_font(dio_ui *ui, dio_data font);

/* ---- Labels on places in the world ---- */

typedef struct dio_label {
    const char *text;
    dio_dvec3 position;   /* the label stands just above it, as the scene's camera sees it now */
    dio_text_style style; /* its anchor is ignored */
    uint32_t plate;       /* the colour behind it; zero means none, and a shadow instead */
    bool yields;          /* leave it out where it would cover an earlier label */
} dio_label;

/* Labels lie beneath everything else. False if it is not in view, or has yielded. */
bool dio_ui_label(dio_ui *ui, const dio_label *label);

/* ---- Panels, which lay widgets out from top to bottom ---- */

typedef struct dio_panel {
    const char *name; /* tells it from other panels */
    dio_anchor anchor;
    dio_vec2 offset;  /* inwards from the anchor */
    float width;      /* zero means 280 */
    float max_height; /* past this, or the screen's edge, it scrolls */
    bool titled;      /* show the name at the top, where a click folds it away */
    bool folded;      /* at first */
    bool bare;        /* no background */
    bool passive;     /* the pointer passes through to the game, as for a HUD */
    float min_height;
} dio_panel;

/* If it returns true, add the contents and call dio_ui_end. Panels do not nest. */
bool dio_ui_begin(dio_ui *ui, const dio_panel *panel);
void dio_ui_end(dio_ui *ui);

/* Puts the next `columns` widgets side by side. */
void dio_ui_row(dio_ui *ui, uint32_t columns);

/* ---- Widgets ----
 *
 * A label also tells one from the others in its panel. What follows "##" in it is not shown. */

void dio_ui_heading(dio_ui *ui, const char *text);
DIO_PRINTF(2) void dio_ui_paragraph(dio_ui *ui, const char *format, ...);
DIO_PRINTF(3) void dio_ui_value(dio_ui *ui, const char *label, const char *format, ...);
void dio_ui_separator(dio_ui *ui);

/* A bar that is `share` full. A colour of zero means the accent. */
void dio_ui_meter(dio_ui *ui, const char *label, float share, uint32_t color);

/* Each of these returns true in the frame that it is clicked, or that its value changes. */
bool dio_ui_button(dio_ui *ui, const char *label);
bool dio_ui_option(dio_ui *ui, const char *label, bool chosen); /* a button that is lit while chosen */
bool dio_ui_toggle(dio_ui *ui, const char *label, bool *value);
bool dio_ui_swatch(dio_ui *ui, const char *label, uint32_t color); /* the colour and its code */

/* A step of zero allows any value. */
bool dio_ui_slider(dio_ui *ui, const char *label, float *value, float low, float high, float step);

/* A `chosen` of `count` or more means none. A list shows `rows` items at a time, and costs only those. */
bool dio_ui_dropdown(dio_ui *ui, const char *label, uint32_t *chosen, const char *const *items,
                     uint32_t count);
bool dio_ui_list(dio_ui *ui, const char *label, uint32_t *chosen, const char *const *items, uint32_t count,
                 uint32_t rows);

enum {
    DIO_FIELD_CHANGED = 1,
    DIO_FIELD_ENTERED = 2, /* Enter was pressed */
    DIO_FIELD_LEFT = 4,    /* it lost the keyboard: by Enter, Escape or a click elsewhere */
};

/* Edits one line in `text`, which has room for `size` bytes. Returns those bits. */
uint32_t dio_ui_text_field(dio_ui *ui, const char *label, char *text, size_t size);

#define DIO_ENTRY_BYTES 256

/* A field for a value that should change only once it is whole. Returns the new text in the frame that typing
 * ends, and otherwise NULL: Escape drops it. A longer `text` than an entry holds is only shown. */
const char *dio_ui_entry(dio_ui *ui, const char *label, const char *text);

/* From one to four numbers in a row, called "label.x" and so on if there are several. A sideways drag changes
 * one by `step` for each point, and a click types it. Returns a bit for each that changed. */
uint32_t dio_ui_numbers(dio_ui *ui, const char *label, double *values, uint32_t count, double step);

/* Gives the keyboard to the next text field. */
void dio_ui_focus_next(dio_ui *ui);

/* ---- For widgets of your own ---- */

typedef struct dio_gesture {
    bool hovered;
    bool pressed; /* in this frame */
    bool held;    /* since a press on it, wherever the pointer is now */
    bool clicked; /* let go over it, in this frame */
    dio_vec2 pointer;
} dio_gesture;

/* Takes the panel's next space. */
dio_area dio_ui_space(dio_ui *ui, float height);

/* What the pointer does to an area, in a panel or out of one. */
dio_gesture dio_ui_sense(dio_ui *ui, const char *label, dio_area area);

/* What the pointer does to the picture, where no panel or widget covers it. The game sees that too. */
dio_gesture dio_ui_sense_picture(dio_ui *ui);

/* Whether any of an area can be seen, and scrolling until all of it can. */
bool dio_ui_shows(dio_ui *ui, dio_area area);
void dio_ui_reveal(dio_ui *ui, dio_area area);

/* Where the widget with this label was last on screen, for tests and tutorials. `--state` lists them too. */
bool dio_ui_find(const dio_ui *ui, const char *label, dio_area *area);

/* ---- For tools ---- */

typedef struct dio_tree_row {
    const char *text;   /* shown whole, and also its label */
    const char *detail; /* in quiet letters at its right; may be NULL */
    uint64_t key;       /* tells it from rows with the same text */
    uint32_t depth;
    bool *folded; /* which its arrow flips; NULL for a row with nothing below it */
    bool chosen;
    bool quiet;
    bool reveal; /* scroll to it */
    bool target; /* outline it while the pointer is over it, as a place to drop something */
} dio_tree_row;

/* A row that is out of view costs almost nothing. On a `target`, `hovered` holds during a drag too. */
dio_gesture dio_ui_tree_row(dio_ui *ui, const dio_tree_row *row);

/* A question that dims and blocks all else, so call it last. Returns the place of the answer among the
 * NULL-terminated `choices`, or -1 so far. Enter gives the first, and Escape the last. */
int dio_ui_dialog(dio_ui *ui, const char *title, const char *text, const char *const *choices);

enum {
    DIO_MODIFIER_SHIFT = 1,
    DIO_MODIFIER_COMMAND = 2, /* Control, or a Mac's Command key */
    DIO_MODIFIER_ALT = 4,
};

typedef struct dio_keystroke {
    dio_key key;
    uint32_t modifiers; /* as they were at the time */
    bool repeat;
    dio_key letter; /* for shortcuts: the letter from A to Z that the layout has there, or else `key` */
} dio_keystroke;

/* Takes this frame's next key that no field has used. However slow the frame, none is lost or reordered. */
bool dio_ui_next_key(dio_ui *ui, dio_keystroke *stroke);
uint32_t dio_ui_modifiers(const dio_ui *ui);

#ifdef __cplusplus
}
#endif

#endif
