/* The frame's billboards and lines. */
#include "scene/scene.h"

#define DEFAULT_LINE_PIXELS 2.0f

dio_sprite dio_sprite_of(const dio_ink *ink) {
    return (dio_sprite){
        .color = {ink->color.r, ink->color.g, ink->color.b, dio_clamp(1 - ink->transparency, 0, 1)},
        .region = {0, 0, 1, 1},
        .flags = (ink->additive ? DIO_SPRITE_ADDITIVE : 0) | (ink->on_top ? DIO_SPRITE_ON_TOP : 0),
    };
}

static bool add(dio_scene *scene, const dio_sprite *sprite) {
    double sum = fabs(sprite->position.x) + fabs(sprite->position.y) + fabs(sprite->position.z) +
                 dio_vec3_length(sprite->span) + fabsf(sprite->size.x) + fabsf(sprite->size.y);
    if (!(sum < 1e15)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "a billboard or a line has a number that is not finite");
    }
    if (scene->effects.drawings.count == DIO_MAX_SPRITES) {
        return dio_scene_fail(scene, DIO_ERROR_LIMIT, "a frame has at most %d billboards and lines",
                              DIO_MAX_SPRITES);
    }
    return dio_array_push(&scene->effects.drawings, *sprite) || dio_scene_fail_memory(scene);
}

bool dio_draw_billboard(dio_scene *scene, const dio_billboard *billboard) {
    dio_sprite sprite = dio_sprite_of(&billboard->ink);
    sprite.position = billboard->position;
    sprite.size =
        (dio_vec2){billboard->size.x, billboard->size.y != 0 ? billboard->size.y : billboard->size.x};
    sprite.rotation = billboard->rotation;
    sprite.texture = billboard->texture;
    sprite.region = billboard->region.x != billboard->region.z ? billboard->region : sprite.region;
    sprite.flags |=
        (billboard->upright ? DIO_SPRITE_UPRIGHT : 0) | (billboard->in_pixels ? DIO_SPRITE_IN_PIXELS : 0);
    return add(scene, &sprite);
}

bool dio_draw_line(dio_scene *scene, dio_dvec3 from, dio_dvec3 to, const dio_line_style *style) {
    dio_sprite sprite = dio_sprite_of(&style->ink);
    sprite.position = from;
    sprite.span = dio_dvec3_delta(to, from);
    sprite.size.x = style->width != 0 ? style->width : DEFAULT_LINE_PIXELS;
    sprite.flags |= DIO_SPRITE_LINE | (style->in_metres && style->width != 0 ? 0 : DIO_SPRITE_IN_PIXELS);
    return add(scene, &sprite);
}

bool dio_draw_path(dio_scene *scene, const dio_dvec3 *points, uint32_t count, bool closed,
                   const dio_line_style *style) {
    bool ok = true;
    for (uint32_t i = 0; ok && i + (closed && count > 2 ? 0 : 1) < count; i++) {
        ok = dio_draw_line(scene, points[i], points[(i + 1) % count], style);
    }
    return ok;
}

bool dio_draw_box(dio_scene *scene, dio_dvec3 center, dio_quat rotation, dio_vec3 size,
                  const dio_line_style *style) {
    dio_dvec3 corners[8];
    for (int i = 0; i < 8; i++) {
        dio_vec3 corner = {i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y, i & 4 ? size.z : -size.z};
        corners[i] = dio_dvec3_offset(
            center, dio_quat_rotate(dio_quat_normalize(rotation), dio_vec3_scale(corner, 0.5f)));
    }
    int flat_axes = (size.x == 0) | (size.y == 0) << 1 | (size.z == 0) << 2;
    bool ok = true;
    for (int edge = 0; ok && edge < 8 * 3; edge++) {
        int from = edge / 3;
        int to = from | 1 << edge % 3;
        ok = to == from || (to & flat_axes) || dio_draw_line(scene, corners[from], corners[to], style);
    }
    return ok;
}

void dio_scene_clear_drawings(dio_scene *scene) {
    scene->effects.drawings.count = 0;
}

void dio_emitter_free(dio_scene *scene, dio_emitter *emitter) {
    dio_release(scene->assets, emitter->desc.texture);
    dio_array_free(&emitter->particles);
}

void dio_effects_free(dio_scene *scene) {
    dio_array_each (emitter, &scene->effects.emitters) {
        dio_emitter_free(scene, emitter);
    }
    dio_array_free(&scene->effects.emitters);
    dio_array_free(&scene->effects.drawings);
    dio_array_free(&scene->effects.particles);
}
