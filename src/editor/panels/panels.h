/* The panels around the picture. */
#ifndef DIO_EDITOR_PANELS_H
#define DIO_EDITOR_PANELS_H

#include "editor/editor.h"

#define DIO_EDGE_POINTS 12.0f    /* what a panel keeps from the screen's edge */
#define DIO_TOOLBAR_POINTS 50.0f /* with the gap below it */
#define DIO_PANEL_GAP_POINTS 8.0f

typedef enum dio_icon {
    DIO_ICON_MOVE,
    DIO_ICON_ROTATE,
    DIO_ICON_SCALE,
    DIO_ICON_AXES,
    DIO_ICON_SNAP,
    DIO_ICON_OUTLINES,
    DIO_ICON_UNDO,
    DIO_ICON_REDO,
    DIO_ICON_DUPLICATE,
    DIO_ICON_DELETE,
    DIO_ICON_PLAY,
    DIO_ICON_STOP,
    DIO_ICON_SAVE,
    DIO_ICON_HELP,
    DIO_ICON_LIGHT,
    DIO_ICON_HIDDEN,
    DIO_ICON_SEARCH,
} dio_icon;

/* Both side panels narrow with the window. */
static inline float dio_left_width(const dio_ui *ui) {
    return rintf(dio_clamp(ui->size.x * 0.195f, 170, 290));
}

static inline float dio_right_width(const dio_ui *ui) {
    return rintf(dio_clamp(ui->size.x * 0.22f, 200, 320));
}

/* The height that they have, and how much of it is the palette's. */
static inline float dio_side_height(const dio_ui *ui) {
    return ui->size.y - 2 * DIO_EDGE_POINTS - DIO_TOOLBAR_POINTS;
}

static inline float dio_palette_height(const dio_editor *editor) {
    return editor->desc.kind_count ? rintf(dio_side_height(editor->ui) * 0.46f) : -DIO_PANEL_GAP_POINTS;
}

/* ---- icons.c ---- */

void dio_icon_draw(dio_ui *ui, dio_icon icon, dio_vec2 middle, float size, uint32_t color);

/* Words on a dark plate, which can be read over any picture. */
void dio_plate_draw(dio_ui *ui, dio_vec2 at, const char *text, dio_anchor anchor, uint32_t color);

/* ---- rows.c ---- */

void dio_panels_set_theme(dio_ui *ui);

/* Begins a panel of a fixed height on the left: a search field, and below it a part that scrolls. */
dio_area dio_browser_begin(dio_ui *ui, const char *name, float top, float height, char *filter, size_t size);
void dio_browser_end(dio_ui *ui, dio_area view);
bool dio_filter_passes(const char *filter, const char *text);

/* ---- One file each ---- */

void dio_toolbar_run(dio_editor *editor);
void dio_tree_run(dio_editor *editor);
void dio_palette_run(dio_editor *editor);
void dio_inspector_run(dio_editor *editor);

/* The hint, the notice, a tip, the help and a question. They lie over all else. */
void dio_messages_run(dio_editor *editor, dio_question question);

#endif
