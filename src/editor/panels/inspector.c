/* The panel for the selected item, or with none, for the steps of snapping. */
#include "editor/panels/panels.h"

#define METRES_PER_POINT 0.02
#define SAME_ROTATION 2e-6f
#define GIMBAL_LOCK 0.999999

/* Degrees about Z, then X, then Y, so that Y is the heading whatever the tilt. */
static dio_quat rotation_of(const double angles[3]) {
    dio_quat turns[3];
    for (int axis = 0; axis < 3; axis++) {
        turns[axis] =
            dio_quat_axis_angle(dio_unit_axis(axis), (float)remainder(angles[axis], 360) * DIO_DEGREES);
    }
    return dio_quat_mul(turns[1], dio_quat_mul(turns[0], turns[2]));
}

/* Many angles give one rotation. Those last shown are kept while they still give it, so that dragging one
 * past 90 degrees does not flip the others. */
static void update_angles(double angles[3], dio_quat q) {
    dio_quat turn = dio_quat_mul(rotation_of(angles), dio_quat_inverse(q));
    if (dio_vec3_length((dio_vec3){turn.x, turn.y, turn.z}) < SAME_ROTATION) {
        return;
    }
    dio_vec3 x = dio_quat_rotate(q, dio_unit_axis(0));
    dio_vec3 y = dio_quat_rotate(q, dio_unit_axis(1));
    dio_vec3 z = dio_quat_rotate(q, dio_unit_axis(2));
    bool locked = fabsf(z.y) > GIMBAL_LOCK;
    const float radians[] = {atan2f(-z.y, hypotf(z.x, z.z)), locked ? atan2f(-x.z, x.x) : atan2f(z.x, z.z),
                             locked ? 0 : atan2f(x.y, y.y)};
    for (int axis = 0; axis < 3; axis++) {
        angles[axis] = rint(radians[axis] / DIO_DEGREES * 100.0) / 100 + 0.0;
    }
}

static bool run_position(dio_ui *ui, const dio_item_list *list, dio_dvec3 *position) {
    static const char *const LABELS[] = {"X", "Height", "Z"};
    double values[] = {position->x, position->y, position->z};
    bool whole = list->position[0] && list->position[1] && list->position[2];
    bool changed = whole && dio_ui_numbers(ui, "Position", values, 3, METRES_PER_POINT);
    for (int axis = 0; !whole && axis < 3; axis++) {
        changed |=
            list->position[axis] && dio_ui_numbers(ui, LABELS[axis], &values[axis], 1, METRES_PER_POINT);
    }
    *position = (dio_dvec3){values[0], values[1], values[2]};
    return changed;
}

static bool run_scale(dio_ui *ui, const dio_item_list *list, dio_vec3 *scale) {
    double values[] = {scale->x, scale->y, scale->z};
    for (int axis = 0; axis < 3; axis++) {
        values[axis] = rint(values[axis] * 1e6) / 1e6; /* as it was written, before it was a float */
    }
    uint32_t changed =
        list->scale || list->size ? dio_ui_numbers(ui, "Scale", values, list->scale ? 3 : 1, 0.01) : 0;
    float *parts[] = {&scale->x, &scale->y, &scale->z};
    for (int axis = 0; axis < 3; axis++) {
        int from = list->scale ? axis : 0;
        if (changed & 1u << from) {
            *parts[axis] =
                copysignf(dio_maxf(fabsf((float)values[from]), DIO_SMALLEST_SCALE), (float)values[from]);
        }
    }
    return changed != 0;
}

/* During a drag the entity is ahead of the text, and it is what the numbers should follow. */
static dio_transform shown_transform(const dio_editor *editor, const dio_item *item) {
    for (uint32_t i = 0; editor->drag.active && i < editor->grips.count; i++) {
        if (editor->grips.items[i].item == dio_sheet_place(&editor->sheet, item)) {
            return dio_grip_moved(&editor->grips.items[i], editor->drag.gizmo.pivot, &editor->drag.motion);
        }
    }
    return item->local;
}

static void run_transform(dio_editor *editor, const dio_item *item) {
    dio_ui *ui = editor->ui;
    const dio_item_list *list = dio_list_of(editor, item);
    dio_transform local = shown_transform(editor, item);
    dio_ui_separator(ui);
    bool changed = run_position(ui, list, &local.position);
    update_angles(editor->angles, local.rotation);
    if (list->rotation ? dio_ui_numbers(ui, "Rotation", editor->angles, 3, 1)
                       : list->yaw && dio_ui_numbers(ui, "Rotation", &editor->angles[1], 1, 1)) {
        local.rotation = rotation_of(editor->angles);
        changed = true;
    }
    if (run_scale(ui, list, &local.scale) || changed) {
        dio_item_set_place(editor, item, local, item->parent);
    }
}

/* Text that was typed, to act on once the panel has no more use for the item. */
typedef struct typing {
    bool renamed, reparented;
    char text[DIO_ENTRY_BYTES];
} typing;

static bool keep(typing *t, const char *typed) {
    if (typed) {
        memcpy(t->text, typed, strlen(typed) + 1);
    }
    return typed != NULL;
}

static void run_item(dio_editor *editor, const dio_item *item, typing *t) {
    dio_ui *ui = editor->ui;
    const dio_item_list *list = dio_list_of(editor, item);
    dio_ui_heading(ui, *item->id ? item->id : *item->kind ? item->kind : "Item");
    if (editor->selection.count > 1) {
        dio_ui_value(ui, "Also selected", "%u", editor->selection.count - 1);
    }
    if (editor->renaming && list->id) {
        dio_ui_focus_next(ui);
    }
    t->renamed = list->id && keep(t, dio_ui_entry(ui, "Id", item->id));
    t->reparented = list->parent && keep(t, dio_ui_entry(ui, "Parent", item->parent ? item->parent->id : ""));
    if (list->kind && !editor->desc.entity_of) {
        dio_ui_value(ui, "Kind", "%s", item->kind);
    }
    if (dio_item_is_placed(editor, item)) {
        run_transform(editor, item);
    }
    if (editor->desc.inspect) {
        editor->desc.inspect(editor->desc.user, editor, item);
    }
}

static void run_snapping(dio_editor *editor) {
    static const dio_item_row STEPS[DIO_TOOLS] = {{"Move, m", .step = 0.01, 0.001, 1000},
                                                  {"Rotate, °", .step = 1, 0.1, 180},
                                                  {"Scale, ×", .step = 0.01, 0.001, 10}};
    dio_ui_heading(editor->ui, "Steps for snaps and nudges");
    for (dio_tool tool = 0; tool < DIO_TOOLS; tool++) {
        dio_ui_numbers(editor->ui, STEPS[tool].label, &editor->snaps[tool], 1, STEPS[tool].step);
        editor->snaps[tool] = fmin(fmax(editor->snaps[tool], STEPS[tool].low), STEPS[tool].high);
    }
}

static void reparent_by_id(dio_editor *editor, const char *id) {
    const dio_item *parent =
        *id ? dio_sheet_find(&editor->sheet, dio_editor_primary(editor)->list, id) : NULL;
    if (*id && !parent) {
        dio_editor_notice(editor, DIO_ERROR_NOT_FOUND, "Nothing has the id \"%s\"", id);
    } else {
        dio_editor_reparent(editor, parent);
    }
}

void dio_inspector_run(dio_editor *editor) {
    dio_ui *ui = editor->ui;
    const dio_item *item = dio_editor_primary(editor);
    typing t = {0};
    dio_ui_begin(
        ui, &(dio_panel){"Inspector", DIO_ANCHOR_TOP_RIGHT, {0, DIO_TOOLBAR_POINTS}, dio_right_width(ui)});
    if (item) {
        run_item(editor, item, &t);
    } else {
        run_snapping(editor);
    }
    dio_ui_end(ui);
    editor->renaming = false;
    if (!item || (editor->changes.count == 0 && !t.renamed && !t.reparented)) {
        return;
    }
    editor->history.open &= ui->held_drags && ui->held; /* one drag of a number is one edit */
    if (t.renamed) {
        dio_editor_rename(editor, item, t.text);
    } else if (t.reparented) {
        reparent_by_id(editor, t.text);
    }
    dio_editor_commit(editor, "Edit");
    editor->history.open &= ui->held_drags && ui->held;
}
