/* --state: where every entity is, and one hash of it all. */
#include "app/app.h"

#include "base/hash.h"
#include "base/json_writer.h"

void dio_append_entity_id(dio_buffer *id, const dio_scene *scene, dio_entity entity) {
    dio_entity owner = dio_entity_owner(scene, entity);
    if (*dio_entity_name(scene, owner)) {
        dio_buffer_append_text(id, dio_entity_name(scene, owner));
    } else {
        dio_buffer_format(id, "#%u", owner.index);
    }
    if (!dio_same(owner, entity)) {
        dio_buffer_format(id, "/%s", dio_entity_name(scene, entity));
    }
}

static void write_entity(dio_json_writer *json, dio_scene *scene, dio_entity entity, const char *id) {
    dio_dvec3 position = dio_entity_world_position(scene, entity);
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "id", id);
    dio_json_open(json, "position", '[');
    dio_json_write_number(json, NULL, position.x);
    dio_json_write_number(json, NULL, position.y);
    dio_json_write_number(json, NULL, position.z);
    dio_json_close(json, ']');
    dio_json_write_bool(json, "visible", dio_entity_visible(scene, entity));
    dio_json_write_string(json, "clip", dio_entity_clip(scene, entity, NULL));
    dio_json_close(json, '}');
}

char *dio_app_state_json(dio_app *app) {
    dio_json_writer json = {0};
    dio_buffer id = {0};
    uint64_t hash = 0;
    dio_json_open(&json, NULL, '{');
    dio_json_open(&json, "entities", '[');
    for (dio_entity entity = {0}; !dio_is_null(entity = dio_scene_next(app->scene, entity));) {
        id.size = 0;
        dio_append_entity_id(&id, app->scene, entity);
        write_entity(&json, app->scene, entity, dio_buffer_text(&id));
        dio_quat rotation = dio_entity_rotation(app->scene, entity);
        dio_vec3 scale = dio_entity_scale(app->scene, entity);
        hash = dio_hash(&scale, sizeof scale, dio_hash(&rotation, sizeof rotation, hash));
    }
    dio_json_close(&json, ']');
    dio_json_write_hash(&json, "hash", dio_hash(json.out.data, json.out.size, hash));
    for (const dio_app_member *member = app->members; member < app->members + DIO_PARTS; member++) {
        if (member->part.write_state) {
            member->part.write_state(app, member->user, &json);
        }
    }
    dio_json_close(&json, '}');
    json.out.failed |= id.failed;
    dio_buffer_free(&id);
    return dio_json_finish(&json);
}
