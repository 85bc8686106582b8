/* The bar along the top. */
#include "editor/panels/panels.h"
#include "editor/view/view.h"

#define BUTTON_POINTS 30.0f
#define ICON_POINTS 14.0f
#define WORDY_WIDTH_POINTS 1120.0f /* in a narrower window, buttons have only their icons */
#define DISABLED_COLOR 0x5C6170FF

typedef struct bar {
    dio_editor *editor;
    dio_area left; /* what has not been taken */
    bool from_right;
} bar;

typedef struct button {
    const char *label;
    dio_icon icon;
    const char *tip;
    bool lit, disabled, wordless;
} button;

static dio_area take(bar *b, float width) {
    float pitch = width + 2;
    dio_area area = {b->from_right ? b->left.x + b->left.width - width : b->left.x, b->left.y, width,
                     b->left.height};
    b->left.x += b->from_right ? 0 : pitch;
    b->left.width -= pitch;
    return area;
}

static bool run_button(bar *b, button spec) {
    dio_ui *ui = b->editor->ui;
    const dio_theme *theme = &ui->theme;
    bool worded = !spec.wordless && (ui->size.x >= WORDY_WIDTH_POINTS || b->editor->playing);
    dio_area area = take(b, BUTTON_POINTS + (worded ? rintf(dio_ui_measure(ui, spec.label, NULL).x) + 9 : 0));
    dio_gesture gesture = dio_ui_sense(ui, spec.label, area);
    if (spec.lit || (gesture.hovered && !spec.disabled)) {
        dio_ui_fill(ui, area,
                    &(dio_fill){spec.lit ? theme->accent : theme->control, .radius = theme->radius});
    }
    uint32_t color = spec.lit ? theme->text_on_accent : spec.disabled ? DISABLED_COLOR : theme->text;
    dio_icon_draw(ui, spec.icon, (dio_vec2){area.x + BUTTON_POINTS / 2, area.y + area.height / 2},
                  ICON_POINTS, color);
    if (worded) {
        dio_ui_text(ui, (dio_vec2){area.x + BUTTON_POINTS - 1, area.y + area.height / 2}, spec.label,
                    &(dio_text_style){.color = color, .anchor = DIO_ANCHOR_LEFT});
    }
    if (gesture.hovered && !gesture.held) {
        b->editor->tip = spec.tip;
        b->editor->tip_at = (dio_vec2){area.x + area.width / 2, area.y + area.height + DIO_EDGE_POINTS};
    }
    return gesture.clicked && !spec.disabled;
}

static void divide(bar *b) {
    dio_ui_fill(b->editor->ui, dio_area_inset(take(b, 13), 6, 5), &(dio_fill){b->editor->ui->theme.outline});
}

static void run_name(bar *b) {
    dio_ui *ui = b->editor->ui;
    dio_area area =
        take(b, dio_minf(dio_left_width(ui) - 11, dio_maxf(b->left.width - 13 * BUTTON_POINTS, 0)));
    dio_area words =
        dio_ui_text(ui, (dio_vec2){area.x + 6, area.y + area.height / 2}, dio_editor_file_name(b->editor),
                    &(dio_text_style){13.5f, 0, DIO_ANCHOR_LEFT, dio_maxf(area.width - 24, 1), .bold = true});
    if (b->editor->unsaved) {
        dio_ui_fill(ui, (dio_area){words.x + words.width + 7, area.y + area.height / 2 - 3, 7, 7},
                    &(dio_fill){ui->theme.accent, .radius = 4});
    }
}

static void run_tools(bar *b) {
    static const button TOOLS[DIO_TOOLS] = {{"Move", DIO_ICON_MOVE, "Move  (W)"},
                                            {"Rotate", DIO_ICON_ROTATE, "Rotate  (E)"},
                                            {"Scale", DIO_ICON_SCALE, "Scale  (R)"}};
    dio_editor *editor = b->editor;
    for (dio_tool tool = 0; tool < DIO_TOOLS; tool++) {
        button spec = TOOLS[tool];
        spec.lit = editor->tool == tool && editor->armed == DIO_NONE;
        if (run_button(b, spec)) {
            editor->tool = tool;
            dio_view_arm(editor, DIO_NONE);
        }
    }
    divide(b);
    editor->own_axes ^= run_button(
        b, (button){"Local", DIO_ICON_AXES, "Use the selection's own axes  (X)", editor->own_axes});
    editor->snapping ^= run_button(
        b, (button){"Snap", DIO_ICON_SNAP, "Snap to steps; Ctrl reverses it  (G)", editor->snapping});
    if (editor->desc.outline) {
        editor->outlines ^= run_button(
            b, (button){"Colliders", DIO_ICON_OUTLINES, "Outline every collider  (C)", editor->outlines});
    }
}

static void run_commands(bar *b) {
    dio_editor *editor = b->editor;
    const dio_history *history = &editor->history;
    bool none = editor->selection.count == 0;
    const struct {
        button spec;
        void (*run)(dio_editor *editor);
    } commands[] = {
        {{"Undo", DIO_ICON_UNDO, "Undo  (Ctrl+Z)", false, history->done == 0, true}, dio_editor_undo},
        {{"Redo", DIO_ICON_REDO, "Redo  (Ctrl+Shift+Z)", false, history->done == history->edits.count, true},
         dio_editor_redo},
        {{"Duplicate", DIO_ICON_DUPLICATE, "Duplicate  (Ctrl+D)", false, none, true}, dio_editor_duplicate},
        {{"Delete", DIO_ICON_DELETE, "Delete  (Del)", false, none, true}, dio_editor_delete},
    };
    for (size_t i = 0; i < DIO_COUNT(commands); i++) {
        if (run_button(b, commands[i].spec)) {
            commands[i].run(editor);
        }
    }
}

static void run_editing(bar *b) {
    dio_editor *editor = b->editor;
    b->from_right = true;
    editor->helping ^=
        run_button(b, (button){"Help", DIO_ICON_HELP, "Every key  (F1)", editor->helping, false, true});
    if (run_button(b, (button){"Save", DIO_ICON_SAVE, "Save  (Ctrl+S)"})) {
        dio_editor_save(editor);
    }
    bool play =
        editor->desc.play && run_button(b, (button){"Play", DIO_ICON_PLAY, "Play it as it is now  (Ctrl+P)"});
    b->from_right = false;
    run_name(b);
    divide(b);
    run_tools(b);
    divide(b);
    run_commands(b);
    if (play) {
        dio_editor_toggle_play(editor);
    }
}

void dio_toolbar_run(dio_editor *editor) {
    static const button STOP = {"Stop  (Esc)", DIO_ICON_STOP, NULL, true};
    dio_ui *ui = editor->ui;
    float padding = ui->theme.padding;
    ui->theme.padding = (DIO_TOOLBAR_POINTS - DIO_PANEL_GAP_POINTS - BUTTON_POINTS) / 2;
    float stop_width =
        BUTTON_POINTS + rintf(dio_ui_measure(ui, STOP.label, NULL).x) + 9 + 2 * ui->theme.padding;
    dio_ui_begin(ui, &(dio_panel){"Toolbar", DIO_ANCHOR_TOP_RIGHT,
                                  .width = editor->playing ? stop_width : ui->size.x});
    bar b = {editor, dio_ui_space(ui, BUTTON_POINTS)};
    if (!editor->playing) {
        run_editing(&b);
    } else if (run_button(&b, STOP)) {
        dio_editor_toggle_play(editor);
    }
    dio_ui_end(ui);
    ui->theme.padding = padding;
}
