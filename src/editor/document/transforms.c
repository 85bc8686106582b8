/* Between places in the world and the numbers that a list stores. */
#include "editor/editor.h"

#include <stdio.h>

#define POSITION_GRAIN_METRES 1e-4
#define SCALE_GRAIN 1e-4
#define SAME_ROTATION 5e-7f

/* An axis with no length cannot be moved along. */
static dio_vec3 divided(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){b.x != 0 ? a.x / b.x : 0, b.y != 0 ? a.y / b.y : 0, b.z != 0 ? a.z / b.z : 0};
}

dio_grip dio_editor_grip(dio_editor *editor, const dio_item *item) {
    dio_grip grip = {
        dio_sheet_place(&editor->sheet, item), item->local, item->world, DIO_QUAT_IDENTITY, {1, 1, 1}};
    if (dio_item_is_hung(editor, item)) {
        grip.frame_rotation = dio_quat_mul(item->world.rotation, dio_quat_inverse(item->local.rotation));
        grip.frame_scale =
            dio_entity_world_scale(editor->scene, dio_entity_parent(editor->scene, item->entity));
    } else if (item->parent) {
        grip.frame_rotation = item->parent->world.rotation;
        grip.frame_scale = item->parent->world.scale;
    }
    return grip;
}

static float grown(float scale, float growth) {
    return growth == 0 ? scale : copysignf(dio_maxf(fabsf(scale) * (1 + growth), DIO_SMALLEST_SCALE), scale);
}

dio_transform dio_grip_moved(const dio_grip *grip, dio_dvec3 pivot, const dio_motion *motion) {
    dio_transform local = grip->local;
    dio_quat into_frame = dio_quat_inverse(grip->frame_rotation);
    dio_vec3 arm = dio_dvec3_delta(grip->world.position, pivot);
    dio_vec3 growth = motion->growth;
    dio_vec3 swing = dio_vec3_scale(arm, growth.x == growth.y && growth.y == growth.z ? growth.x : 0);
    if (motion->angle != 0) {
        swing = dio_vec3_sub(dio_quat_rotate(dio_quat_axis_angle(motion->axis, motion->angle), arm), arm);
        dio_quat turn = dio_quat_axis_angle(dio_quat_rotate(into_frame, motion->axis), motion->angle);
        local.rotation = dio_quat_normalize(dio_quat_mul(turn, local.rotation));
    }
    dio_vec3 shift = dio_vec3_add(dio_dvec3_delta(motion->shift, (dio_dvec3){0}), swing);
    local.position =
        dio_dvec3_offset(local.position, divided(dio_quat_rotate(into_frame, shift), grip->frame_scale));
    local.scale = (dio_vec3){grown(local.scale.x, growth.x), grown(local.scale.y, growth.y),
                             grown(local.scale.z, growth.z)};
    return local;
}

dio_transform dio_editor_rebase(const dio_editor *editor, const dio_item *item, const dio_item *parent) {
    dio_transform world = item->world;
    if (!parent) {
        world.position.y -= dio_editor_ground(editor, world.position);
        return world;
    }
    dio_quat into_parent = dio_quat_inverse(parent->world.rotation);
    dio_vec3 offset = dio_quat_rotate(into_parent, dio_dvec3_delta(world.position, parent->world.position));
    return (dio_transform){dio_vec3_widen(divided(offset, parent->world.scale)),
                           dio_quat_normalize(dio_quat_mul(into_parent, world.rotation)),
                           divided(world.scale, parent->world.scale)};
}

/* A value that has not changed keeps its digits. */
static double settled(double value, double before, double grain) {
    return fabs(value - before) < grain / 2 ? before : rint(value / grain) * grain;
}

/* Other readers of the file want a vector whole, but a lone member may stay absent. */
static void set_position(dio_editor *editor, const dio_item *item, dio_dvec3 *position) {
    const dio_dvec3 *old = &item->local.position;
    const double before[] = {old->x, old->y, old->z};
    double *after[] = {&position->x, &position->y, &position->z};
    bool moved = false;
    for (int axis = 0; axis < 3; axis++) {
        *after[axis] = settled(*after[axis], before[axis], POSITION_GRAIN_METRES);
        moved |= *after[axis] != before[axis];
    }
    for (int axis = 0; moved && axis < 3; axis++) {
        const char *path = dio_list_of(editor, item)->position[axis];
        if (path && (*after[axis] != before[axis] || strchr(path, '.'))) {
            dio_item_set_number(editor, item, path, *after[axis]);
        }
    }
}

static void set_rotation(dio_editor *editor, const dio_item *item, dio_quat q) {
    const dio_item_list *list = dio_list_of(editor, item);
    dio_quat turn = dio_quat_mul(q, dio_quat_inverse(item->local.rotation));
    if (dio_vec3_length((dio_vec3){turn.x, turn.y, turn.z}) < SAME_ROTATION) {
        return;
    }
    double sign = q.w < 0 ? -1 : 1;
    const double parts[] = {sign * q.x, sign * q.y, sign * q.z, sign * q.w};
    if (list->rotation) {
        if (!dio_item_get(item, list->rotation).value) {
            dio_item_set(editor, item, list->rotation, "[0, 0, 0, 1]");
        }
        for (int i = 0; i < 4; i++) {
            char path[DIO_ENTRY_BYTES];
            snprintf(path, sizeof path, "%.200s.%c", list->rotation, "xyzw"[i]);
            dio_item_set_number(editor, item, path, parts[i]);
        }
    } else if (list->yaw) {
        double unit = list->yaw_unit != 0 ? list->yaw_unit : 1;
        double grain = pow(10, ceil(log10(2e-6 / fabs(unit)))); /* what a quaternion of floats can tell */
        dio_item_set_number(editor, item, list->yaw,
                            rint(2 * atan2(parts[1], parts[3]) / unit / grain) * grain);
    }
}

static void set_scale(dio_editor *editor, const dio_item *item, dio_vec3 *scale) {
    const dio_item_list *list = dio_list_of(editor, item);
    dio_vec3 before = item->local.scale;
    dio_dvec3 after = {settled(scale->x, before.x, SCALE_GRAIN), settled(scale->y, before.y, SCALE_GRAIN),
                       settled(scale->z, before.z, SCALE_GRAIN)};
    *scale = dio_dvec3_delta(after, (dio_dvec3){0});
    if (after.x == before.x && after.y == before.y && after.z == before.z) {
        return;
    }
    if (list->scale) {
        dio_item_set_vector(editor, item, list->scale, after);
    } else if (list->size) {
        dio_item_set_number(editor, item, list->size, after.x);
    }
}

void dio_item_set_place(dio_editor *editor, const dio_item *item, dio_transform local,
                        const dio_item *parent) {
    const char *parent_path = dio_list_of(editor, item)->parent;
    if (parent && parent != item->parent) {
        dio_item_set_text(editor, item, parent_path, parent->id);
    } else if (parent != item->parent) {
        dio_item_set(editor, item, parent_path, NULL);
    }
    set_position(editor, item, &local.position);
    set_rotation(editor, item, local.rotation);
    set_scale(editor, item, &local.scale);
    if (editor->desc.amend) {
        dio_item after = *item;
        after.local = local;
        after.parent = parent;
        editor->desc.amend(editor->desc.user, editor, item, &after);
    }
}
