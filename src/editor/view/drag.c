/* A drag on a handle. Entities follow the pointer, and the text changes once, when it is let go. */
#include "editor/view/view.h"

#define FLATTEST_RING 0.2f /* the sine of the angle below which a ring is dragged along the screen */
#define RADIANS_PER_POINT 0.012f
#define POINTS_PER_DOUBLING 90.0f
#define LEAST_SHARE 0.05

static const char *const NAMES[DIO_TOOLS] = {"Move", "Rotate", "Scale"};

static bool snaps(const dio_editor *editor) {
    return editor->snapping != ((dio_ui_modifiers(editor->ui) & DIO_MODIFIER_COMMAND) != 0);
}

double dio_editor_snap(const dio_editor *editor, dio_tool tool, double value) {
    return snaps(editor) ? rint(value / editor->snaps[tool]) * editor->snaps[tool] : value;
}

void dio_drag_begin(dio_editor *editor, const dio_gizmo *gizmo, dio_handle handle, dio_dvec3 anchor,
                    dio_vec2 from) {
    if (!dio_editor_take_hold(editor)) {
        return;
    }
    editor->drag =
        (dio_drag){true, false, *gizmo, handle, anchor, from, .edits_before = editor->history.done};
    editor->history.open = false;
    dio_array_each (grip, &editor->grips) {
        const dio_item *item = &editor->sheet.items[grip->item];
        editor->drag.live |= dio_is_null(item->entity) || dio_item_is_hung(editor, item);
    }
}

/* How far the pointer has gone across a plane through the anchor. */
static bool travel(dio_editor *editor, dio_vec3 normal, dio_vec2 pointer, dio_vec3 *from, dio_vec3 *to) {
    const dio_drag *drag = &editor->drag;
    dio_dvec3 first;
    dio_dvec3 last;
    if (!dio_ray_meets_plane(dio_view_ray(editor, drag->from), drag->anchor, normal, &first) ||
        !dio_ray_meets_plane(dio_view_ray(editor, pointer), drag->anchor, normal, &last)) {
        return false;
    }
    *from = dio_dvec3_delta(first, drag->anchor);
    *to = dio_dvec3_delta(last, drag->anchor);
    return true;
}

static dio_vec3 sight_of(dio_editor *editor) {
    return dio_vec3_normalize(dio_dvec3_delta(editor->drag.anchor, dio_scene_camera(editor->scene)->eye));
}

/* Of the planes that hold an axis, the one that faces the eye. */
static dio_vec3 normal_facing(dio_editor *editor, dio_vec3 axis) {
    return dio_vec3_normalize(dio_vec3_cross(axis, dio_vec3_cross(sight_of(editor), axis)));
}

/* Along the world's axes the pivot lands on the grid. Along its own, it moves by whole steps. */
static void slide(dio_editor *editor, dio_vec2 pointer) {
    dio_drag *drag = &editor->drag;
    int named = (int)drag->handle % 3;
    bool in_plane = drag->handle >= DIO_HANDLE_PLANE;
    dio_vec3 axis = dio_gizmo_axis(&drag->gizmo, named);
    dio_vec3 from;
    dio_vec3 to;
    if (!travel(editor, in_plane ? axis : normal_facing(editor, axis), pointer, &from, &to)) {
        return;
    }
    const double pivot[] = {drag->gizmo.pivot.x, drag->gizmo.pivot.y, drag->gizmo.pivot.z};
    dio_vec3 shift = {0};
    for (int i = 0; i < 3; i++) {
        dio_vec3 way = dio_gizmo_axis(&drag->gizmo, i);
        double start = drag->gizmo.rotation.w == 1 ? pivot[i] : 0;
        double metres =
            dio_editor_snap(editor, DIO_TOOL_MOVE, start + dio_vec3_dot(dio_vec3_sub(to, from), way));
        shift = dio_vec3_add_scaled(shift, way, (i == named) != in_plane ? (float)(metres - start) : 0);
    }
    drag->motion.shift = dio_vec3_widen(shift);
}

static void turn(dio_editor *editor, dio_vec2 pointer) {
    dio_drag *drag = &editor->drag;
    dio_vec3 axis = dio_gizmo_axis(&drag->gizmo, (int)drag->handle);
    dio_vec3 sight = sight_of(editor);
    dio_vec3 from;
    dio_vec3 to;
    if (fabsf(dio_vec3_dot(axis, sight)) < FLATTEST_RING) {
        dio_vec2 middle;
        dio_vec2 ahead; /* where the ring's near side goes as it turns */
        dio_view_project(editor, drag->anchor, &middle);
        dio_view_project(
            editor,
            dio_dvec3_offset(drag->anchor, dio_vec3_scale(dio_vec3_cross(sight, axis), drag->gizmo.metres)),
            &ahead);
        drag->raw_angle = RADIANS_PER_POINT / dio_maxf(dio_points_apart(middle, ahead), 1) *
                          ((pointer.x - drag->from.x) * (ahead.x - middle.x) +
                           (pointer.y - drag->from.y) * (ahead.y - middle.y));
    } else if (travel(editor, axis, pointer, &from, &to)) {
        float angle = atan2f(dio_vec3_dot(dio_vec3_cross(from, to), axis), dio_vec3_dot(from, to));
        drag->raw_angle += dio_wrap_angle(angle - drag->raw_angle);
    }
    drag->motion.axis = axis;
    drag->motion.angle =
        (float)dio_editor_snap(editor, DIO_TOOL_ROTATE, drag->raw_angle / DIO_DEGREES) * DIO_DEGREES;
}

static void stretch(dio_editor *editor, dio_vec2 pointer) {
    dio_drag *drag = &editor->drag;
    dio_vec3 axes = {1, 1, 1};
    double share = exp2f((pointer.x - drag->from.x + drag->from.y - pointer.y) / POINTS_PER_DOUBLING);
    if (drag->handle != DIO_HANDLE_MIDDLE) {
        dio_vec3 axis = dio_gizmo_axis(&drag->gizmo, (int)drag->handle);
        dio_vec3 from;
        dio_vec3 to;
        if (!travel(editor, normal_facing(editor, axis), pointer, &from, &to)) {
            return;
        }
        share = 1 + dio_vec3_dot(dio_vec3_sub(to, from), axis) / drag->gizmo.metres;
        axes = dio_unit_axis((int)drag->handle);
    }
    drag->motion.growth = dio_vec3_scale(
        axes, (float)fmax(dio_editor_snap(editor, DIO_TOOL_SCALE, share - 1), LEAST_SHARE - 1));
}

static void preview(dio_editor *editor, const dio_motion *motion) {
    dio_array_each (grip, &editor->grips) {
        dio_editor_pose(editor, &editor->sheet.items[grip->item],
                        dio_grip_moved(grip, editor->drag.gizmo.pivot, motion));
    }
    dio_editor_locate(editor);
}

void dio_drag_follow(dio_editor *editor, dio_vec2 pointer) {
    static void (*const FOLLOW[DIO_TOOLS])(dio_editor *, dio_vec2) = {slide, turn, stretch};
    dio_drag *drag = &editor->drag;
    drag->moved |= dio_points_apart(pointer, drag->from) > DIO_DRAG_SLOP_POINTS;
    if (!drag->moved) {
        return;
    }
    FOLLOW[drag->gizmo.tool](editor, pointer);
    if (drag->live) {
        dio_editor_move_held(editor, drag->gizmo.pivot, &drag->motion, NAMES[drag->gizmo.tool]);
    } else {
        preview(editor, &drag->motion);
    }
}

void dio_drag_end(dio_editor *editor, bool keep) {
    dio_drag *drag = &editor->drag;
    drag->active = false;
    if (!drag->live) {
        preview(editor, &(dio_motion){0});
        dio_editor_move_held(editor, drag->gizmo.pivot, keep ? &drag->motion : &(dio_motion){0},
                             NAMES[drag->gizmo.tool]);
    } else if (!keep && editor->history.done > drag->edits_before) {
        dio_editor_undo(editor);
        dio_history_cut(&editor->history, editor->history.done);
    }
    editor->history.open = false;
}
