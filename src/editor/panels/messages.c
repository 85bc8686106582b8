/* What the editor tells the user, and what it asks. */
#include "editor/panels/panels.h"

#include <stdio.h>

#define NOTICE_SECONDS 2.5
#define PROBLEM_SECONDS 8.0
#define PROBLEM_COLOR 0xFF9B8FFF
#define HELP_POINTS 400.0f

static const char *const HELP[][2] = {
    {"Look; fly", "Right-drag; with W A S D Q E"},
    {"Zoom; pan; orbit", "Wheel; middle-drag; Alt-drag"},
    {"Frame the selection", "F"},
    {NULL},
    {"Select; add or remove", "Click or drag a box; Shift"},
    {"Select all; none", "Ctrl+A; Esc"},
    {"Move; rotate; scale", "W; E; R"},
    {"Own axes; snap; colliders", "X; G; C"},
    {NULL},
    {"Nudge; more finely", "Arrows, Page Up, Page Down; Shift"},
    {"Turn; shrink and grow", "[ and ]; - and ="},
    {"Drop to the surface below", "End"},
    {"Reparent", "Drag one row onto another"},
    {"Rename; duplicate; delete", "F2; Ctrl+D; Delete"},
    {NULL},
    {"Undo; redo", "Ctrl+Z; Ctrl+Shift+Z"},
    {"Play; save", "Ctrl+P; Ctrl+S"},
};

static void run_help(dio_ui *ui) {
    dio_ui_begin(ui, &(dio_panel){"Keys", DIO_ANCHOR_CENTER, .width = HELP_POINTS});
    dio_ui_heading(ui, "Keys");
    for (size_t i = 0; i < DIO_COUNT(HELP); i++) {
        if (HELP[i][0]) {
            dio_ui_value(ui, HELP[i][0], "%s", HELP[i][1]);
        } else {
            dio_ui_separator(ui);
        }
    }
    dio_ui_end(ui);
}

static const char *hint_for(const dio_editor *editor) {
    return editor->drag.active && editor->drag.moved ? "Ctrl reverses snapping  ·  Esc cancels"
           : editor->tree_dragging     ? "Drop on a row to make it the parent, or on the heading for none"
           : editor->armed != DIO_NONE ? "Click to place  ·  [ and ] turn  ·  Esc stops"
           : editor->selection.count
               ? "Drag it or a handle  ·  Arrows nudge  ·  F frames  ·  F1 for every key"
               : "Click to select  ·  Right-drag and WASD fly  ·  F1 for every key";
}

static void ask_to_save(dio_editor *editor) {
    char text[DIO_ENTRY_BYTES];
    snprintf(text, sizeof text, "%.120s has changes that are not saved.", dio_editor_file_name(editor));
    int answer = dio_ui_dialog(editor->ui, "Save before closing?", text,
                               (const char *[]){"Save and close", "Discard", "Cancel", NULL});
    editor->question = answer < 0 ? editor->question : DIO_ASK_NOTHING;
    if (answer == 0) {
        editor->quitting = true;
        dio_editor_save(editor);
    } else if (answer == 1) {
        dio_app_quit(editor->app, 0);
    }
}

/* Enter gives the first answer, so that is the one which loses nothing. */
static void ask_to_overwrite(dio_editor *editor) {
    char text[2 * DIO_ENTRY_BYTES];
    snprintf(text, sizeof text,
             "Another program has changed %.120s since it was read. If you load that version, Undo brings "
             "yours back.",
             dio_editor_file_name(editor));
    int answer = dio_ui_dialog(editor->ui, "The file has changed on disk", text,
                               (const char *[]){"Load it", "Overwrite it", "Cancel", NULL});
    if (answer == 0) {
        dio_editor_read(editor, true);
    } else if (answer == 1) {
        dio_editor_overwrite(editor);
    }
    editor->question = answer < 0 ? editor->question : DIO_ASK_NOTHING;
    editor->quitting &= answer < 0;
}

void dio_messages_run(dio_editor *editor, dio_question question) {
    dio_ui *ui = editor->ui;
    dio_vec2 foot = {(ui->size.x + dio_left_width(ui) - dio_right_width(ui)) / 2,
                     ui->size.y - DIO_EDGE_POINTS};
    bool problem = editor->notice.status != DIO_OK;
    if (*editor->notice.message &&
        editor->time - editor->noticed_at < (problem ? PROBLEM_SECONDS : NOTICE_SECONDS)) {
        dio_plate_draw(ui, foot, editor->notice.message, DIO_ANCHOR_BOTTOM,
                       problem ? PROBLEM_COLOR : ui->theme.accent);
    } else if (!editor->playing) {
        dio_plate_draw(ui, foot, hint_for(editor), DIO_ANCHOR_BOTTOM, ui->theme.quiet_text);
    }
    if (editor->helping && !editor->playing) {
        run_help(ui);
    }
    if (editor->tip) {
        dio_plate_draw(ui, editor->tip_at, editor->tip, DIO_ANCHOR_TOP, ui->theme.text);
    }
    editor->tip = NULL;
    if (question != DIO_ASK_NOTHING) {
        (question == DIO_ASK_TO_SAVE ? ask_to_save : ask_to_overwrite)(editor);
    }
}
