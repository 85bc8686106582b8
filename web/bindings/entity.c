/* For web/src/entity.js. */
#include "bindings.h"

EXPORT bool js_despawn(double entity) {
    return dio_despawn(js.scene, ENTITY(entity));
}

EXPORT bool js_alive(double entity) {
    return dio_entity_alive(js.scene, ENTITY(entity));
}

/* With no entity, `name` is a path in the js.scene. */
EXPORT double js_find(double entity, const char *name) {
    dio_entity found =
        entity != 0 ? dio_entity_find(js.scene, ENTITY(entity), name) : dio_scene_find(js.scene, name);
    return PACK(found);
}

EXPORT const char *js_name_of(double entity) {
    return dio_entity_name(js.scene, ENTITY(entity));
}

EXPORT double js_owner_of(double entity) {
    dio_entity owner = dio_entity_owner(js.scene, ENTITY(entity));
    return PACK(owner);
}

EXPORT const char *js_model_name(double entity, dio_model_list list, uint32_t index) {
    return dio_model_name(js.assets, dio_entity_model(js.scene, ENTITY(entity)), list, index);
}

EXPORT bool js_set_parent(double entity, double parent) {
    return dio_entity_set_parent(js.scene, ENTITY(entity), ENTITY(parent));
}

EXPORT double *js_get_position(double entity, bool in_world) {
    return js_put_place(0, in_world ? dio_entity_world_position(js.scene, ENTITY(entity))
                                    : dio_entity_position(js.scene, ENTITY(entity)));
}

EXPORT void js_set_position(double entity, double x, double y, double z) {
    dio_entity_set_position(js.scene, ENTITY(entity), (dio_dvec3){x, y, z});
}

EXPORT double *js_get_rotation(double entity) {
    dio_quat rotation = dio_entity_rotation(js.scene, ENTITY(entity));
    js.results[3] = rotation.w;
    return js_put_vector(0, (dio_vec3){rotation.x, rotation.y, rotation.z});
}

EXPORT void js_set_rotation(double entity, float x, float y, float z, float w) {
    dio_entity_set_rotation(js.scene, ENTITY(entity), (dio_quat){x, y, z, w});
}

EXPORT void js_set_scale(double entity, float x, float y, float z) {
    dio_entity_set_scale(js.scene, ENTITY(entity), (dio_vec3){x, y, z});
}

EXPORT void js_set_tint(double entity, uint32_t color) {
    dio_entity_set_tint(js.scene, ENTITY(entity), dio_srgb(color));
}

EXPORT void js_set_opacity(double entity, float opacity) {
    dio_entity_set_opacity(js.scene, ENTITY(entity), opacity);
}

EXPORT void js_set_glow(double entity, uint32_t color, float strength) {
    dio_entity_set_emissive(js.scene, ENTITY(entity), dio_color_scale(dio_srgb(color), strength));
}

EXPORT void js_flash(double entity, uint32_t color, float seconds) {
    dio_entity_flash(js.scene, ENTITY(entity), dio_srgb(color), seconds);
}

EXPORT void js_set_visible(double entity, bool visible) {
    dio_entity_set_visible(js.scene, ENTITY(entity), visible);
}

EXPORT bool js_is_visible(double entity) {
    return dio_entity_visible(js.scene, ENTITY(entity));
}

EXPORT bool js_set_variant(double entity, const char *variant) {
    return dio_entity_set_variant(js.scene, ENTITY(entity), variant);
}

EXPORT bool js_play(double entity, const char *clip, float fade, float time, float speed, float weight,
                    bool once, bool paused, bool blend) {
    return dio_entity_play(js.scene, ENTITY(entity),
                           &(dio_play_desc){clip, fade, time, speed, weight, once, paused, blend});
}

EXPORT bool js_stop_clip(double entity, const char *clip, float fade) {
    return dio_entity_stop(js.scene, ENTITY(entity), clip, fade);
}

EXPORT const char *js_clip_of(double entity) {
    return dio_entity_clip(js.scene, ENTITY(entity), NULL);
}
