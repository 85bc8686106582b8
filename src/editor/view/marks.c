/* What shows the editor's state in the picture: markers, the selection's boxes, the grid and the gizmo. */
#include "editor/panels/panels.h"
#include "editor/view/view.h"

#include <diorama/effects.h>

#include <stdio.h>

#define CORNER_SHARE 0.22f /* of a box's edge, at each end */
#define GRID_SHARE 0.22f   /* of the distance from the eye, for its radius */
#define GRID_LIFT_SHARE 0.002f
#define PLUMB_POINTS 8.0f
#define MARKER_PLATE 0x14161DB0

enum {
    GRID_CELLS = 8, /* from the middle, at most */
    MOST_BOXES = 2000
};

/* The scene gives upright boxes, so the entity is stood upright for the moment. */
static dio_bounds upright_bounds(dio_editor *editor, const dio_item *item) {
    dio_quat own = dio_entity_rotation(editor->scene, item->entity);
    dio_entity_set_rotation(editor->scene, item->entity,
                            dio_quat_mul(own, dio_quat_inverse(item->world.rotation)));
    dio_bounds bounds = dio_entity_bounds(editor->scene, item->entity);
    dio_entity_set_rotation(editor->scene, item->entity, own);
    return bounds;
}

static void draw_corners(dio_editor *editor, const dio_item *item) {
    dio_bounds bounds = dio_is_null(item->entity) ? DIO_BOUNDS_EMPTY : upright_bounds(editor, item);
    if (dio_bounds_empty(bounds)) {
        return;
    }
    dio_line_style style = {{dio_srgb(editor->ui->theme.accent >> 8), .on_top = true}, 2 * editor->ui->ratio};
    dio_vec3 middle = dio_dvec3_delta(dio_bounds_center(bounds), item->world.position);
    for (int i = 0; i < 8; i++) {
        dio_vec3 reach = dio_vec3_times(dio_bounds_extent(bounds),
                                        (dio_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        dio_dvec3 corner = dio_dvec3_offset(
            item->world.position, dio_quat_rotate(item->world.rotation, dio_vec3_add(middle, reach)));
        for (int axis = 0; axis < 3; axis++) {
            dio_vec3 inwards = dio_vec3_scale(dio_vec3_times(reach, dio_unit_axis(axis)), -2 * CORNER_SHARE);
            dio_draw_line(editor->scene, corner,
                          dio_dvec3_offset(corner, dio_quat_rotate(item->world.rotation, inwards)), &style);
        }
    }
}

static void draw_marker(dio_editor *editor, const dio_item *item) {
    const dio_theme *theme = &editor->ui->theme;
    const char *glow = dio_list_of(editor, item)->glow;
    dio_vec2 at;
    if (!dio_view_project(editor, item->world.position, &at)) {
        return;
    }
    float radius = dio_marker_radius(editor, item);
    dio_json color = dio_item_get(item, glow);
    dio_ui_fill(editor->ui, dio_area_inset((dio_area){at.x, at.y}, -radius, -radius),
                &(dio_fill){MARKER_PLATE, .radius = radius, .border = item->selected ? 2 : 1,
                            .border_color = item->selected ? theme->accent : theme->outline});
    dio_icon_draw(editor->ui, glow ? DIO_ICON_LIGHT : DIO_ICON_HIDDEN, at, radius * 1.2f,
                  glow ? dio_ui_color(dio_json_color(&color, NULL, (dio_color){1, 1, 1}))
                       : theme->quiet_text);
}

void dio_view_draw_plumb(dio_editor *editor, dio_dvec3 foot, dio_dvec3 head) {
    uint32_t accent = editor->ui->theme.accent;
    dio_vec2 from;
    dio_vec2 to;
    if (dio_view_project(editor, foot, &from) && dio_view_project(editor, head, &to)) {
        dio_ui_stroke(editor->ui, from, to, 2, accent);
        dio_ui_fill(editor->ui, dio_area_inset((dio_area){to.x, to.y}, -PLUMB_POINTS, -PLUMB_POINTS),
                    &(dio_fill){accent, .radius = PLUMB_POINTS, .border = 2, .border_color = MARKER_PLATE});
    }
}

void dio_view_draw_grid(dio_editor *editor, dio_dvec3 middle) {
    float distance = dio_vec3_length(dio_dvec3_delta(middle, dio_scene_camera(editor->scene)->eye));
    double cell = editor->snaps[DIO_TOOL_MOVE];
    cell *= exp2(fmax(ceil(log2(distance * GRID_SHARE / GRID_CELLS / cell)), 0));
    double lift = middle.y - dio_editor_ground(editor, middle) + distance * GRID_LIFT_SHARE;
    for (int i = 0; i < 2 * 4 * GRID_CELLS * GRID_CELLS; i++) {
        int column = i / 2 % (2 * GRID_CELLS) - GRID_CELLS;
        int row = i / 2 / (2 * GRID_CELLS) - GRID_CELLS;
        dio_dvec3 from = {(rint(middle.x / cell) + column) * cell, 0, (rint(middle.z / cell) + row) * cell};
        dio_dvec3 to = {from.x + (i % 2 ? cell : 0), 0, from.z + (i % 2 ? 0 : cell)};
        from.y = dio_editor_ground(editor, from) + lift;
        to.y = dio_editor_ground(editor, to) + lift;
        float out = (float)(hypot((from.x + to.x) / 2 - middle.x, (from.z + to.z) / 2 - middle.z) / cell /
                            GRID_CELLS);
        if (out < 1) {
            dio_draw_line(editor->scene, from, to,
                          &(dio_line_style){{{1, 1, 1}, dio_lerp(0.55f, 1, out)}, editor->ui->ratio});
        }
    }
}

/* How far the drag has gone, beside the pointer. */
static void draw_reading(dio_editor *editor) {
    const dio_motion *motion = &editor->drag.motion;
    dio_tool tool = editor->drag.gizmo.tool;
    dio_vec3 growth = motion->growth;
    char text[64];
    if (tool == DIO_TOOL_MOVE) {
        snprintf(text, sizeof text, "%.2f m",
                 dio_vec3_length(dio_dvec3_delta(motion->shift, (dio_dvec3){0})));
    } else if (tool == DIO_TOOL_ROTATE) {
        snprintf(text, sizeof text, "%.0f°", motion->angle / DIO_DEGREES + 0.0f);
    } else {
        snprintf(text, sizeof text, "× %.2f",
                 1 + (growth.x != 0   ? growth.x
                      : growth.y != 0 ? growth.y
                                      : growth.z));
    }
    dio_vec2 at = editor->ui->pointer.at;
    dio_plate_draw(editor->ui, (dio_vec2){at.x + 18, at.y + 14}, text, DIO_ANCHOR_TOP_LEFT,
                   editor->ui->theme.text);
}

void dio_view_draw_marks(dio_editor *editor) {
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        const dio_item *item = &editor->sheet.items[i];
        if (editor->desc.outline && (item->selected || editor->outlines)) {
            editor->desc.outline(editor->desc.user, item);
        }
        if (item->selected && editor->selection.count <= MOST_BOXES) {
            draw_corners(editor, item);
        }
        if (dio_item_has_marker(editor, item)) {
            draw_marker(editor, item);
        }
    }
    const dio_drag *drag = &editor->drag;
    dio_gizmo gizmo = editor->armed == DIO_NONE ? dio_gizmo_of(editor) : (dio_gizmo){0};
    if (drag->active && drag->moved) {
        gizmo.handles &= 1u << drag->handle;
        if (drag->gizmo.tool == DIO_TOOL_MOVE && dio_editor_primary(editor)) {
            dio_view_draw_grid(editor, dio_editor_primary(editor)->world.position);
        }
    }
    dio_gizmo_draw(editor, &gizmo, drag->active ? drag->handle : editor->hovered);
    if (drag->active && drag->moved) {
        draw_reading(editor);
    }
}
