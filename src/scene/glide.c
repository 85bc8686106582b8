#include "scene/glide.h"

#define FARTHEST_METRES 128.0f /* from its origin, where a float resolves 0.01 mm */
#define GOLDEN_RATIO 0.618034

static dio_glide *edit(dio_scene *scene, const dio_glider *glider) {
    return dio_table_edit(&scene->poses, glider->glide, DIO_GLIDE_TEXELS);
}

/* The scene's own checks apply to the position. */
static bool set_origin(dio_scene *scene, dio_glider *glider, dio_dvec3 position) {
    if (!dio_entity_alive(scene, glider->entity)) {
        return false;
    }
    scene->infos[glider->entity.index].glide = DIO_NONE;
    bool moved = dio_entity_set_position(scene, glider->entity, position);
    scene->infos[glider->entity.index].glide = glider->glide;
    glider->origin = scene->infos[glider->entity.index].origin;
    return moved;
}

bool dio_glider_start(dio_scene *scene, dio_glider *glider, dio_entity entity, dio_dvec3 position,
                      uint32_t lag) {
    /* Each starts with less than all its slack, so that a crowd does not run out in one step. */
    *glider = (dio_glider){position, entity, dio_poses_take(scene, DIO_GLIDE_TEXELS),
                           DIO_GLIDE_SLACK_METRES * (float)fmod(entity.index * GOLDEN_RATIO, 1)};
    if (glider->glide == DIO_NONE) {
        return false;
    }
    *edit(scene, glider) = (dio_glide){{0, 0, 0, (float)lag}};
    if (!dio_is_null(dio_entity_parent(scene, entity))) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "\"%.100s\" has a parent, so it cannot be interpolated",
                       dio_entity_name(scene, entity));
        dio_despawn(scene, entity);
    }
    if (dio_entity_alive(scene, entity)) {
        set_origin(scene, glider, position);
        dio_look_restyle_tree(scene, entity.index);
    }
    return true;
}

void dio_glider_end(dio_scene *scene, const dio_glider *glider) {
    dio_despawn(scene, glider->entity);
    dio_poses_release(scene, glider->glide, DIO_GLIDE_TEXELS);
}

static void stray(dio_scene *scene, dio_glider *glider) {
    glider->slack = DIO_GLIDE_SLACK_METRES;
    uint32_t top = dio_entity_alive(scene, glider->entity) ? glider->entity.index : DIO_NONE;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        dio_drawables_touch(scene, row, DIO_DRAWABLE_STRAYED);
    }
}

/* No less than the length along any axis, and not a number if any is not. */
static float city_length(dio_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

bool dio_glider_step(dio_scene *scene, dio_glider *glider, dio_dvec3 position, float jump) {
    dio_glide *glide = edit(scene, glider);
    dio_vec3 to = dio_dvec3_delta(position, glider->origin);
    dio_vec3 back = dio_vec3_sub(dio_f4_to_vec3(glide->to), to);
    if (!(city_length(to) < FARTHEST_METRES)) {
        bool moved = set_origin(scene, glider, position);
        to = moved ? (dio_vec3){0} : dio_f4_to_vec3(glide->to);
        back = moved ? back : (dio_vec3){0};
    }
    glider->slack -= city_length(back);
    if (glider->slack < 0) {
        stray(scene, glider);
    }
    bool jumped = dio_vec3_dot(back, back) > jump * jump;
    *glide =
        (dio_glide){dio_f4_from_vec3(to, glide->to[3]), dio_f4_from_vec3(jumped ? (dio_vec3){0} : back, 0)};
    return jumped;
}

dio_vec3 dio_glide_offset(const dio_scene *scene, uint32_t texel) {
    const dio_glide *glide = dio_glide_at(scene, texel);
    return dio_f4_to_vec3(glide->to + glide->back * scene->poses.texels.items[(uint32_t)glide->to[3]][0]);
}

dio_box dio_glide_reach(const dio_scene *scene, uint32_t texel) {
    const dio_glide *glide = dio_glide_at(scene, texel);
    return (dio_box){glide->to, dio_f4_max(dio_f4_abs(glide->back), dio_f4_splat(DIO_GLIDE_SLACK_METRES))};
}
