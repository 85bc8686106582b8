/* The editor's state, and what its files ask of each other.
 *
 * Nothing edits items. Commands note changes; a commit turns those into a new text, reads that into a new
 * sheet, shows it and adds a step to the history. So a pointer to an item lasts only until the next commit.
 */
#ifndef DIO_EDITOR_EDITOR_H
#define DIO_EDITOR_EDITOR_H

#include "base/array.h"
#include "base/memory.h"
#include "editor/document/encoding.h"
#include "editor/document/sheet.h"
#include "ui/ui.h"

#define DIO_SMALLEST_SCALE 0.001f

typedef enum dio_change_kind {
    DIO_CHANGE_SET,
    DIO_CHANGE_DELETE,
    DIO_CHANGE_COPY, /* the item's later changes are made to the copy */
} dio_change_kind;

typedef struct dio_change {
    dio_change_kind kind;
    uint32_t item;
    const char *path, *json;
} dio_change;

/* Undoing and redoing are the same: each swaps these with what the editor has. */
typedef struct dio_edit {
    const char *name;
    size_t head, tail; /* how many bytes the two texts share at each end */
    dio_buffer middle;
    dio_indices selection;
} dio_edit;

typedef struct dio_history {
    DIO_ARRAY(dio_edit) edits;
    uint32_t done;
    bool open; /* the latest edit is a gesture that goes on, and takes the next change in */
} dio_history;

typedef struct dio_edited_file {
    dio_encoding encoding;
    dio_buffer saved; /* the text that is on disk */
    uint64_t stamp;   /* of the file that has that text */
    dio_data reading;
    uint64_t read_stamp;
    bool insists; /* what is being read replaces unsaved work */
    double checked_at;
} dio_edited_file;

/* An item as it was when a change to it began. */
typedef struct dio_grip {
    uint32_t item;
    dio_transform local, world;
    dio_quat frame_rotation; /* of the axes that `local` is measured in */
    dio_vec3 frame_scale;
} dio_grip;

typedef enum dio_tool {
    DIO_TOOL_MOVE,
    DIO_TOOL_ROTATE,
    DIO_TOOL_SCALE,
    DIO_TOOLS
} dio_tool;

/* A part of the gizmo: one of the three axes, the plane across one, or the middle. */
typedef enum dio_handle {
    DIO_HANDLE_AXIS,
    DIO_HANDLE_PLANE = 3,
    DIO_HANDLE_MIDDLE = 6,
    DIO_HANDLE_NONE
} dio_handle;

typedef struct dio_gizmo {
    dio_tool tool;
    dio_dvec3 pivot;
    dio_quat rotation;
    float metres;     /* the length of an arm */
    uint32_t handles; /* a bit for each that it has */
} dio_gizmo;

/* What is done to the selection, about the gizmo's pivot. */
typedef struct dio_motion {
    dio_dvec3 shift;
    dio_vec3 axis;
    float angle;
    dio_vec3 growth; /* added to 1, to multiply the scale */
} dio_motion;

typedef struct dio_drag {
    bool active;
    bool live; /* each frame is committed, because moving entities would not show it */
    dio_gizmo gizmo;
    dio_handle handle;
    dio_dvec3 anchor; /* what the handle's line or plane passes through */
    dio_vec2 from;
    float raw_angle;
    dio_motion motion;
    uint32_t edits_before;
    bool moved; /* further than a click does */
} dio_drag;

typedef enum dio_question {
    DIO_ASK_NOTHING,
    DIO_ASK_TO_SAVE,
    DIO_ASK_TO_OVERWRITE,
} dio_question;

typedef struct dio_thumbnail {
    bool tried;
    dio_texture texture;
} dio_thumbnail;

struct dio_editor {
    dio_editor_desc desc;
    dio_app *app;
    dio_scene *scene;
    dio_ui *ui;
    double time;
    bool failed, playing, unsaved, quitting, helping;
    dio_camera parked_camera; /* during play */
    dio_fly fly;

    dio_sheet sheet; /* without a document until the file has come */
    dio_text_habits habits;
    dio_edited_file file;
    dio_history history;
    DIO_ARRAY(dio_change) changes;
    dio_arena change_texts;
    dio_indices selection; /* the last is the one that the inspector and the gizmo are on */
    DIO_ARRAY(dio_grip) grips;

    dio_tool tool;
    bool own_axes, snapping, outlines;
    double snaps[DIO_TOOLS]; /* metres, degrees and a share */
    dio_drag drag;
    dio_handle hovered;
    bool pressing, boxing; /* the picture, since a press that took hold of nothing */

    uint32_t armed; /* the kind that a click places, or DIO_NONE */
    bool carrying;  /* it is being dragged from the palette */
    dio_entity ghost;
    float ghost_yaw;
    dio_thumbnail *thumbnails;
    char palette_filter[64];

    dio_map folded;
    char tree_filter[64];
    bool revealing, tree_pressed, tree_dragging, renaming;
    double angles[3]; /* as the inspector last showed them */

    dio_question question;
    dio_error notice;
    double noticed_at;
    const char *tip;
    dio_vec2 tip_at;
};

static inline const dio_item_list *dio_list_of(const dio_editor *editor, const dio_item *item) {
    return &editor->desc.lists[item->list];
}

static inline dio_vec3 dio_unit_axis(int axis) {
    return (dio_vec3){axis == 0, axis == 1, axis == 2};
}

static inline dio_vec3 dio_vec3_times(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline dio_dvec3 dio_vec3_widen(dio_vec3 v) {
    return (dio_dvec3){v.x, v.y, v.z};
}

/* ---- editor.c ---- */

/* Tells the user. Any status but DIO_OK shows as a problem. */
DIO_PRINTF(3) void dio_editor_notice(dio_editor *editor, dio_status status, const char *format, ...);
void dio_editor_toggle_play(dio_editor *editor);
void dio_editor_ask_to_quit(dio_editor *editor);

/* ---- stage.c ---- */

/* Takes a text, and makes it the editor's unless it is refused. The selection is then empty. */
bool dio_editor_adopt(dio_editor *editor, dio_buffer *text, dio_error *error);

/* Shows the present text afresh. */
bool dio_editor_restage(dio_editor *editor, dio_error *error);
void dio_editor_clear_stage(dio_editor *editor);

/* Moves an item's entity and not its text. dio_editor_locate then brings every item's `world` up to date. */
void dio_editor_pose(dio_editor *editor, const dio_item *item, dio_transform local);
void dio_editor_locate(dio_editor *editor);
double dio_editor_ground(const dio_editor *editor, dio_dvec3 place);

/* Whether it has a place at all, and whether its entity hangs on something other than its parent's. */
bool dio_item_is_placed(const dio_editor *editor, const dio_item *item);
bool dio_item_is_hung(const dio_editor *editor, const dio_item *item);
const dio_item_kind *dio_item_kind_of(const dio_editor *editor, const dio_item *item);

/* ---- selection.c ---- */

const dio_item *dio_editor_primary(const dio_editor *editor);
void dio_editor_deselect(dio_editor *editor);
void dio_editor_select(dio_editor *editor, uint32_t item);
void dio_editor_select_all(dio_editor *editor);

/* As a click does: alone, or with a modifier in or out of the selection. DIO_NONE is a click on nothing. */
void dio_editor_choose(dio_editor *editor, uint32_t item, bool toggle);

/* Whether it, or anything above it, is selected. NULL is not. */
bool dio_item_is_covered(const dio_item *item);

/* ---- document/changes.c ---- */

void dio_editor_note(dio_editor *editor, const dio_item *item, dio_change_kind kind);

/* Makes the noted changes one edit, with a name that lasts. False, with a notice, if they are refused. */
bool dio_editor_commit(dio_editor *editor, const char *name);

/* ---- document/history.c ---- */

/* Takes a text and adopts it as an edit. */
bool dio_editor_revise(dio_editor *editor, dio_buffer *text, const char *name);
void dio_editor_undo(dio_editor *editor);
void dio_editor_redo(dio_editor *editor);

/* Forgets what could be redone, after the first `kept` edits. */
void dio_history_cut(dio_history *history, uint32_t kept);

/* ---- document/file.c ---- */

/* Starts to read the file. If it `insists`, what comes replaces unsaved work too. */
void dio_editor_read(dio_editor *editor, bool insists);

/* Takes in a read that has ended, and starts one when the file changes. */
void dio_editor_watch_file(dio_editor *editor);

/* The first asks before it overwrites what another program wrote. */
void dio_editor_save(dio_editor *editor);
void dio_editor_overwrite(dio_editor *editor);
const char *dio_editor_file_name(const dio_editor *editor);

/* ---- document/transforms.c ---- */

dio_grip dio_editor_grip(dio_editor *editor, const dio_item *item);

/* The local transform that a motion leads to. */
dio_transform dio_grip_moved(const dio_grip *grip, dio_dvec3 pivot, const dio_motion *motion);

/* The local transform that leaves an item where it is under another parent, or none. */
dio_transform dio_editor_rebase(const dio_editor *editor, const dio_item *item, const dio_item *parent);

/* Notes the changes that give an item that place under that parent. */
void dio_item_set_place(dio_editor *editor, const dio_item *item, dio_transform local,
                        const dio_item *parent);

/* ---- commands.c ---- */

/* Fills the grips, with the selected items that have no selected ancestor. False if none has a place. */
bool dio_editor_take_hold(dio_editor *editor);

/* Commits a motion of what is held. */
void dio_editor_move_held(dio_editor *editor, dio_dvec3 pivot, const dio_motion *motion, const char *name);
void dio_editor_place(dio_editor *editor, uint32_t kind, dio_dvec3 position, float yaw);
void dio_editor_duplicate(dio_editor *editor);
void dio_editor_delete(dio_editor *editor);
void dio_editor_reparent(dio_editor *editor, const dio_item *parent);
void dio_editor_rename(dio_editor *editor, const dio_item *item, const char *id);

/* ---- keys.c ---- */

void dio_editor_read_keys(dio_editor *editor);

#endif
