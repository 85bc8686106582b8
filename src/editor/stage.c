/* From a text to entities in the scene. */
#include "editor/editor.h"

#include <string.h>

double dio_editor_ground(const dio_editor *editor, dio_dvec3 place) {
    return editor->desc.ground ? editor->desc.ground(editor->desc.user, place.x, place.z) : 0;
}

const dio_item_kind *dio_item_kind_of(const dio_editor *editor, const dio_item *item) {
    for (uint32_t i = 0; i < editor->desc.kind_count; i++) {
        const dio_item_kind *kind = &editor->desc.kinds[i];
        if (kind->list == item->list && strcmp(kind->name, item->kind) == 0) {
            return kind;
        }
    }
    return NULL;
}

bool dio_item_is_placed(const dio_editor *editor, const dio_item *item) {
    bool placed = !dio_is_null(item->entity);
    for (int axis = 0; axis < 3 && !placed; axis++) {
        placed = dio_item_get(item, dio_list_of(editor, item)->position[axis]).value != NULL;
    }
    return placed;
}

bool dio_item_is_hung(const dio_editor *editor, const dio_item *item) {
    dio_entity above = dio_entity_parent(editor->scene, item->entity);
    return !dio_is_null(above) && !(item->parent && dio_same(above, item->parent->entity));
}

void dio_editor_pose(dio_editor *editor, const dio_item *item, dio_transform local) {
    local.position.y += item->parent ? 0 : dio_editor_ground(editor, local.position);
    dio_entity_set_position(editor->scene, item->entity, local.position);
    dio_entity_set_rotation(editor->scene, item->entity, local.rotation);
    dio_entity_set_scale(editor->scene, item->entity, local.scale);
}

/* Rotations and scales are multiplied down the tree here, because a scene cannot say which axis a mirror was
 * on. */
static dio_transform world_of(dio_editor *editor, const dio_item *item) {
    dio_scene *scene = editor->scene;
    dio_transform world = item->local;
    bool spawned = dio_entity_alive(scene, item->entity);
    if (spawned && dio_item_is_hung(editor, item)) {
        return (dio_transform){dio_entity_world_position(scene, item->entity),
                               dio_entity_world_rotation(scene, item->entity),
                               dio_entity_world_scale(scene, item->entity)};
    }
    if (spawned) {
        world.rotation = dio_entity_rotation(scene, item->entity);
        world.scale = dio_entity_scale(scene, item->entity);
    }
    if (item->parent) {
        const dio_transform *above = &item->parent->world;
        dio_vec3 offset = dio_vec3_times(dio_dvec3_delta(world.position, (dio_dvec3){0}), above->scale);
        world = (dio_transform){dio_dvec3_offset(above->position, dio_quat_rotate(above->rotation, offset)),
                                dio_quat_mul(above->rotation, world.rotation),
                                dio_vec3_times(above->scale, world.scale)};
    } else {
        world.position.y += dio_editor_ground(editor, world.position);
    }
    world.position = spawned ? dio_entity_world_position(scene, item->entity) : world.position;
    return world;
}

void dio_editor_locate(dio_editor *editor) {
    for (uint32_t row = 0; row < editor->sheet.count; row++) {
        dio_item *item = &editor->sheet.items[editor->sheet.tree[row].item];
        item->world = world_of(editor, item);
    }
}

static void spawn(dio_editor *editor, dio_item *item) {
    const dio_item_kind *kind = dio_item_kind_of(editor, item);
    bool named = *item->id && dio_is_null(dio_scene_find(editor->scene, item->id));
    item->entity =
        dio_spawn(editor->scene, &(dio_spawn_desc){named ? item->id : NULL,
                                                   item->parent ? item->parent->entity : (dio_entity){0},
                                                   .model = kind ? kind->model : (dio_model){0},
                                                   .mesh = kind ? kind->mesh : (dio_mesh){0}});
    dio_editor_pose(editor, item, item->local);
}

static void fill_stage(dio_editor *editor) {
    for (uint32_t row = 0; row < editor->sheet.count; row++) {
        dio_item *item = &editor->sheet.items[editor->sheet.tree[row].item];
        if (editor->desc.entity_of) {
            item->entity = editor->desc.entity_of(editor->desc.user, item);
        } else {
            spawn(editor, item);
        }
    }
    dio_editor_locate(editor);
}

void dio_editor_clear_stage(dio_editor *editor) {
    for (uint32_t i = 0; !editor->desc.entity_of && i < editor->sheet.count; i++) {
        if (dio_entity_alive(editor->scene, editor->sheet.items[i].entity)) {
            dio_despawn(editor->scene, editor->sheet.items[i].entity);
        }
    }
}

/* A game may aim the camera whenever it starts, but here it is the user's. */
static bool offer(dio_editor *editor, const dio_buffer *text, dio_error *error) {
    dio_camera camera = *dio_scene_camera(editor->scene);
    bool accepted =
        !editor->desc.accept || editor->desc.accept(editor->desc.user, dio_buffer_bytes(text), error);
    *dio_scene_camera(editor->scene) = camera;
    return accepted;
}

bool dio_editor_restage(dio_editor *editor, dio_error *error) {
    bool accepted = offer(editor, &editor->sheet.text, error);
    dio_editor_clear_stage(editor);
    fill_stage(editor);
    return accepted;
}

bool dio_editor_adopt(dio_editor *editor, dio_buffer *text, dio_error *error) {
    dio_sheet sheet;
    if (!dio_sheet_read(&sheet, text, &editor->desc, error)) {
        return false;
    }
    if (!offer(editor, &sheet.text, error)) {
        dio_sheet_free(&sheet);
        if (editor->desc.entity_of) {
            fill_stage(editor); /* a game that failed midway has had to spawn the old items again */
        }
        return false;
    }
    dio_editor_clear_stage(editor);
    dio_sheet_free(&editor->sheet);
    editor->sheet = sheet;
    editor->selection.count = 0;
    editor->unsaved = !dio_bytes_same(dio_buffer_bytes(&sheet.text), dio_buffer_bytes(&editor->file.saved));
    fill_stage(editor);
    return true;
}
