/* What a press in the picture does: place, take hold of a handle or of the selection, select, or box. */
#include "editor/view/view.h"

#define GHOST_OPACITY 0.7f
#define FRAME_MARGIN 2.6f /* so that what is framed shows between the panels */
#define LEAST_FRAMED_METRES 1.5f
#define DROP_CLEARANCE_METRES 0.01f

void dio_view_arm(dio_editor *editor, uint32_t kind) {
    if (!dio_is_null(editor->ghost)) {
        dio_despawn(editor->scene, editor->ghost);
    }
    editor->ghost = (dio_entity){0};
    editor->armed = kind;
    editor->carrying = false;
    if (kind != DIO_NONE) {
        const dio_item_kind *chosen = &editor->desc.kinds[kind];
        editor->ghost = dio_spawn(
            editor->scene, &(dio_spawn_desc){.model = chosen->model, .mesh = chosen->mesh, .hidden = true});
        dio_entity_set_opacity(editor->scene, editor->ghost, GHOST_OPACITY);
    }
}

/* Snapping moves it sideways, so on the ground it takes the height of where it ends up. */
static bool aim_ghost(dio_editor *editor, dio_vec2 pointer, dio_dvec3 *place) {
    const dio_item_kind *kind = &editor->desc.kinds[editor->armed];
    if (!dio_view_surface(editor, dio_view_ray(editor, pointer), &editor->desc.lists[kind->list], place)) {
        return false;
    }
    double above = place->y - dio_editor_ground(editor, *place);
    bool grounded = above == 0;
    place->x = dio_editor_snap(editor, DIO_TOOL_MOVE, place->x);
    place->z = dio_editor_snap(editor, DIO_TOOL_MOVE, place->z);
    place->y = grounded ? dio_editor_ground(editor, *place) : place->y;
    dio_view_draw_grid(editor, *place);
    dio_dvec3 foot = *place;
    place->y += kind->lift;
    if (dio_is_null(kind->model) && dio_is_null(kind->mesh)) {
        dio_view_draw_plumb(editor, foot, *place);
    }
    dio_entity_set_position(editor->scene, editor->ghost, *place);
    dio_entity_set_rotation(editor->scene, editor->ghost,
                            dio_quat_axis_angle(dio_unit_axis(1), editor->ghost_yaw));
    return true;
}

static void place_armed(dio_editor *editor, dio_gesture gesture) {
    const dio_ui *ui = editor->ui;
    bool over = !ui->pointed_cover && dio_area_holds(ui->regions[0].clip, gesture.pointer);
    bool dropped = editor->carrying && !ui->pointer.down;
    dio_dvec3 place;
    dio_entity_set_visible(editor->scene, editor->ghost, false); /* or it would stand on itself */
    bool aimed = over && aim_ghost(editor, gesture.pointer, &place);
    dio_entity_set_visible(editor->scene, editor->ghost, aimed);
    if (aimed && (gesture.clicked || dropped)) {
        dio_editor_place(editor, editor->armed, place, editor->ghost_yaw);
    }
    if (dropped) {
        dio_view_arm(editor, DIO_NONE);
    }
}

static bool toggles(const dio_editor *editor) {
    return dio_ui_modifiers(editor->ui) & (DIO_MODIFIER_SHIFT | DIO_MODIFIER_COMMAND);
}

/* A drag on something selected slides it level, whatever the tool. Anywhere else it draws a box. */
static void press(dio_editor *editor, const dio_gizmo *gizmo, dio_vec2 pointer) {
    dio_dvec3 place;
    if (editor->hovered != DIO_HANDLE_NONE) {
        dio_drag_begin(editor, gizmo, editor->hovered, gizmo->pivot, pointer);
        return;
    }
    editor->pressing = true;
    uint32_t item = dio_view_pick(editor, pointer, &place);
    if (item != DIO_NONE && editor->sheet.items[item].selected && !toggles(editor)) {
        dio_gizmo level = {DIO_TOOL_MOVE, editor->sheet.items[item].world.position, DIO_QUAT_IDENTITY};
        dio_drag_begin(editor, &level, DIO_HANDLE_PLANE + 1, place, pointer);
    }
}

static void run_box(dio_editor *editor, dio_vec2 pointer, bool done) {
    dio_vec2 from = editor->ui->pointer.pressed_at;
    dio_area box = {dio_minf(from.x, pointer.x), dio_minf(from.y, pointer.y), fabsf(from.x - pointer.x),
                    fabsf(from.y - pointer.y)};
    uint32_t accent = editor->ui->theme.accent;
    if (!done) {
        dio_ui_fill(editor->ui, box,
                    &(dio_fill){accent & ~0xDFu, .radius = 2, .border = 1, .border_color = accent});
        return;
    }
    dio_editor_choose(editor, DIO_NONE, toggles(editor));
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        const dio_item *item = &editor->sheet.items[i];
        dio_bounds bounds = dio_item_bounds(editor, item);
        int inside = 0;
        for (int corner = 0; corner < 8; corner++) {
            dio_vec2 at;
            dio_dvec3 place = {(corner & 1 ? bounds.max : bounds.min).x,
                               (corner & 2 ? bounds.max : bounds.min).y,
                               (corner & 4 ? bounds.max : bounds.min).z};
            inside += dio_view_project(editor, place, &at) && dio_area_holds(box, at);
        }
        if (inside >= 4 && dio_item_is_placed(editor, item)) {
            dio_editor_select(editor, i); /* so a floor that lies across the box stays out */
        }
    }
}

static void select_or_drag(dio_editor *editor, dio_gesture gesture) {
    const dio_ui_pointer *pointer = &editor->ui->pointer;
    dio_gizmo gizmo = dio_gizmo_of(editor);
    editor->hovered = gesture.hovered && !editor->boxing ? dio_gizmo_pick(editor, &gizmo, gesture.pointer)
                                                         : DIO_HANDLE_NONE;
    if (gesture.pressed && !(dio_ui_modifiers(editor->ui) & DIO_MODIFIER_ALT)) {
        press(editor, &gizmo, gesture.pointer);
    }
    bool dragged = dio_points_apart(gesture.pointer, pointer->pressed_at) > DIO_DRAG_SLOP_POINTS;
    if (editor->drag.active) {
        dio_drag_follow(editor, gesture.pointer);
        editor->pressing &= !editor->drag.moved;
        if (!pointer->down) {
            dio_drag_end(editor, gesture.held); /* not held: the window lost the pointer */
        }
    }
    editor->boxing |= editor->pressing && dragged;
    if (editor->boxing && gesture.held) {
        run_box(editor, gesture.pointer, !pointer->down);
    } else if (editor->pressing && gesture.clicked) {
        dio_dvec3 place;
        dio_editor_choose(editor, dio_view_pick(editor, gesture.pointer, &place), toggles(editor));
        editor->revealing = true;
    }
    editor->pressing &= pointer->down;
    editor->boxing &= pointer->down;
}

void dio_view_update(dio_editor *editor) {
    dio_gesture gesture = dio_ui_sense_picture(editor->ui);
    editor->ui->layer = DIO_UI_LABELS; /* beneath the panels, though it comes after them */
    if (editor->armed != DIO_NONE) {
        gesture.clicked &= !(dio_ui_modifiers(editor->ui) & DIO_MODIFIER_ALT);
        place_armed(editor, gesture);
    } else {
        select_or_drag(editor, gesture);
    }
    dio_view_draw_marks(editor);
    editor->ui->layer = DIO_UI_PANELS;
}

/* Where most items are. Their bounds would be a floor's, or those of a ring of mountains. */
static dio_bounds crowd_bounds(const dio_editor *editor) {
    dio_dvec3 middle = {0, dio_editor_ground(editor, (dio_dvec3){0}), 0};
    uint32_t count = 0;
    for (const dio_item *item = editor->sheet.items; item < editor->sheet.items + editor->sheet.count;
         item++) {
        if (!dio_is_null(item->entity)) {
            middle = dio_dvec3_offset(
                middle, dio_vec3_scale(dio_dvec3_delta(item->world.position, middle), 1.0f / (float)++count));
        }
    }
    float spread = 0;
    for (const dio_item *item = editor->sheet.items; item < editor->sheet.items + editor->sheet.count;
         item++) {
        spread += dio_is_null(item->entity)
                      ? 0
                      : dio_vec3_length(dio_dvec3_delta(item->world.position, middle)) / (float)count;
    }
    spread = dio_maxf(spread, 2 * LEAST_FRAMED_METRES);
    return dio_bounds_around(middle, (dio_vec3){spread, 0, spread});
}

static dio_bounds selection_bounds(dio_editor *editor) {
    dio_bounds bounds = DIO_BOUNDS_EMPTY;
    dio_array_each (place, &editor->selection) {
        bounds = dio_bounds_union(bounds, dio_item_bounds(editor, &editor->sheet.items[*place]));
    }
    dio_vec3 least = {LEAST_FRAMED_METRES, LEAST_FRAMED_METRES, LEAST_FRAMED_METRES};
    return dio_bounds_around(dio_bounds_center(bounds),
                             dio_vec3_max(dio_vec3_scale(dio_bounds_extent(bounds), FRAME_MARGIN), least));
}

void dio_view_frame(dio_editor *editor) {
    dio_camera_frame(dio_scene_camera(editor->scene), 1,
                     editor->selection.count ? selection_bounds(editor) : crowd_bounds(editor));
}

void dio_view_drop(dio_editor *editor) {
    dio_editor_take_hold(editor);
    dio_array_each (grip, &editor->grips) {
        const dio_item *item = &editor->sheet.items[grip->item];
        dio_bounds bounds = dio_item_bounds(editor, item);
        dio_ray down = {dio_dvec3_offset(dio_bounds_center(bounds), (dio_vec3){0, DROP_CLEARANCE_METRES, 0}),
                        {0, -1, 0}};
        dio_entity shown = dio_entity_visible(editor->scene, item->entity) ? item->entity : (dio_entity){0};
        dio_dvec3 below;
        dio_entity_set_visible(editor->scene, shown, false);
        if (dio_view_surface(editor, down, dio_list_of(editor, item), &below)) {
            dio_motion fall = {{0, below.y - bounds.min.y, 0}};
            dio_item_set_place(editor, item, dio_grip_moved(grip, down.origin, &fall), item->parent);
        }
        dio_entity_set_visible(editor->scene, shown, true);
    }
    dio_editor_commit(editor, "Drop");
}
