/* A scene's billboards, lines and particles, on their way to shaders/sprite.*.glsl. */
#include "render/quads.h"

#include "base/memory.h"

static uint32_t sprite_count(const dio_frame *frame) {
    const dio_effects *effects = &frame->mirror->scene->effects;
    return frame->channel == DIO_CHANNEL_COLOR ? effects->drawings.count + effects->particles.count : 0;
}

static const dio_sprite *sprite_at(const dio_frame *frame, uint32_t index) {
    const dio_effects *effects = &frame->mirror->scene->effects;
    return index < effects->drawings.count ? &effects->drawings.items[index]
                                           : &effects->particles.items[index - effects->drawings.count];
}

static dio_dvec3 middle_of(const dio_sprite *sprite) {
    return dio_dvec3_offset(sprite->position, dio_vec3_scale(sprite->span, 0.5f));
}

static dio_bounds bounds_of(const dio_sprite *sprite) {
    float radius =
        sprite->flags & DIO_SPRITE_IN_PIXELS ? 0 : (fabsf(sprite->size.x) + fabsf(sprite->size.y)) / 2;
    return dio_bounds_around(middle_of(sprite), dio_vec3_add_scaled((dio_vec3){radius, radius, radius},
                                                                    dio_vec3_abs(sprite->span), 0.5f));
}

void dio_frame_bound_sprites(dio_frame *frame) {
    for (uint32_t i = 0; i < sprite_count(frame); i++) {
        frame->bounds = dio_bounds_union(frame->bounds, bounds_of(sprite_at(frame, i)));
    }
}

static bool add_row(const dio_frame *frame, dio_quads *quads, const dio_sprite *sprite) {
    bool textured = !(sprite->flags & DIO_SPRITE_LINE) &&
                    dio_texture_data_of(frame->mirror->scene->assets, sprite->texture);
    const dio_f4 row[] = {
        dio_f4_from_vec3(dio_dvec3_delta(sprite->position, frame->eye), sprite->size.x),
        dio_f4_from_vec3(sprite->span, sprite->size.y),
        {sprite->color.x, sprite->color.y, sprite->color.z, sprite->color.w},
        {sprite->region.x, sprite->region.y, sprite->region.z, sprite->region.w},
        {sprite->rotation, (float)(sprite->flags | (textured ? DIO_SPRITE_TEXTURED : 0))},
    };
    return dio_quads_add(quads, row, DIO_COUNT(row), textured ? sprite->texture : (dio_texture){0});
}

bool dio_frame_list_sprites(dio_frame *frame, dio_quads *quads) {
    dio_quads_clear(quads);
    if (!dio_array_reserve(&frame->order, (size_t)sprite_count(frame) * 2)) {
        return false;
    }
    dio_sort_item *order = frame->order.items;
    uint32_t count = 0;
    for (uint32_t i = 0; !frame->secondary && i < sprite_count(frame); i++) {
        const dio_sprite *sprite = sprite_at(frame, i);
        /* The size of one in pixels is not known here, so the GPU culls those. */
        if (sprite->color.w > 0 && ((sprite->flags & DIO_SPRITE_IN_PIXELS) ||
                                    dio_frustum_meets(&frame->frustums[0], bounds_of(sprite), 0))) {
            float depth = dio_vec3_dot(dio_dvec3_delta(middle_of(sprite), frame->eye), frame->basis.forward);
            order[count++] =
                (dio_sort_item){sprite->flags & DIO_SPRITE_ON_TOP ? UINT32_MAX : dio_sort_key(-depth), i};
        }
    }
    dio_sort(order, order + count, count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = add_row(frame, quads, sprite_at(frame, order[i].value));
    }
    return ok;
}
