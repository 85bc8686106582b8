#include "scene/glide.h"

#define FARTHEST_METRES 128.0f /* from its origin, where a float resolves 0.01 mm */
#define GOLDEN_RATIO 0.618034

static dio_glide *edit(dio_scene *scene, const dio_glider *glider) {
    return dio_table_edit(&scene->poses, glider->glide, DIO_GLIDE_TEXELS);
}

/* Gives it an origin near `position`, to which the scene's own checks apply. */
static bool set_origin(dio_scene *scene, dio_glider *glider, dio_dvec3 position) {
    if (!dio_entity_alive(scene, glider->entity)) {
        return false;
    }
    dio_entity_info *info = &scene->infos[glider->entity.index];
    info->glide = DIO_NONE;
    bool moved = dio_entity_set_position(scene, glider->entity, position);
    info->glide = glider->glide;
    glider->origin = dio_dvec3_delta(info->origin, (dio_dvec3){0});
    info->origin = dio_dvec3_offset((dio_dvec3){0}, glider->origin);
    return moved;
}

bool dio_glider_open(dio_scene *scene, dio_glider *glider, uint32_t lag) {
    *glider = (dio_glider){.glide = dio_poses_take(scene, DIO_GLIDE_TEXELS)};
    if (glider->glide != DIO_NONE) {
        *edit(scene, glider) = (dio_glide){{0, 0, 0, (float)lag}};
    }
    return glider->glide != DIO_NONE;
}

void dio_glider_close(dio_scene *scene, const dio_glider *glider) {
    dio_despawn(scene, glider->entity);
    dio_poses_release(scene, glider->glide, DIO_GLIDE_TEXELS);
}

void dio_glider_carry(dio_scene *scene, dio_glider *glider, dio_entity entity, dio_dvec3 position) {
    dio_despawn(scene, glider->entity);
    glider->entity = entity;
    if (!dio_is_null(dio_entity_parent(scene, entity))) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "\"%.100s\" has a parent, so it cannot be interpolated",
                       dio_entity_name(scene, entity));
        dio_despawn(scene, entity);
    }
    dio_glide *glide = edit(scene, glider);
    float lag = glide->to[3];
    glide->to = set_origin(scene, glider, position) ? dio_glider_offset(glider, &position, lag)
                                                    : (dio_f4){0, 0, 0, lag};
    /* Each starts with less than all its slack, so that a crowd does not run out in one step. */
    glide->back = (dio_f4){0, 0, 0, DIO_GLIDE_SLACK_METRES * (float)fmod(entity.index * GOLDEN_RATIO, 1)};
    if (dio_entity_alive(scene, entity)) {
        dio_look_restyle_tree(scene, entity.index);
    }
}

static void touch_tree(dio_scene *scene, dio_entity entity, uint8_t change) {
    uint32_t top = dio_entity_alive(scene, entity) ? entity.index : DIO_NONE;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        dio_drawables_touch(scene, row, change);
    }
}

bool dio_glider_stray(dio_scene *scene, dio_glider *glider, const dio_dvec3 *position, float jump) {
    dio_glide *glide = edit(scene, glider);
    dio_f4 to = dio_glider_offset(glider, position, glide->to[3]);
    dio_f4 back = glide->to - to;
    if (!(dio_city_length(to) < FARTHEST_METRES)) {
        bool moved = set_origin(scene, glider, *position);
        to = moved ? dio_glider_offset(glider, position, to[3]) : glide->to;
        back = moved ? back : dio_f4_splat(0);
    }
    bool jumped = dio_f4_dot(back, back)[0] > jump * jump;
    back = jumped ? dio_f4_splat(0) : back;
    /* A box that has strayed only follows, and a line that is longer than the slack needs a larger one. */
    touch_tree(scene, glider->entity,
               dio_city_length(back) < DIO_GLIDE_SLACK_METRES ? DIO_DRAWABLE_STRAYED : DIO_DRAWABLE_MOVED);
    back[3] = DIO_GLIDE_SLACK_METRES;
    *glide = (dio_glide){to, back};
    return jumped;
}

dio_vec3 dio_glide_offset(const dio_scene *scene, uint32_t texel) {
    const dio_glide *glide = dio_glide_at(scene, texel);
    return dio_f4_to_vec3(glide->to + glide->back * scene->poses.texels.items[(uint32_t)glide->to[3]][0]);
}
