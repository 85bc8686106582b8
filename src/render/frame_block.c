/* The camera, the environment and the lights, as the shaders take them. */
#include "render/frame.h"

#include "base/memory.h"

#define FAINTEST_LUX 0.004f      /* a light without a range ends where it has faded to this */
#define TIME_WRAP_SECONDS 7200.0 /* keeps shader time precise to a millisecond */
#define OCCLUDER_OF_RADIUS 3.0f  /* occlusion is ranged as a mesh of this size would be */

static void fill_camera(dio_frame *frame) {
    dio_frame_block *block = &frame->block;
    const dio_camera_basis *basis = &frame->basis;
    double time = frame->mirror->scene->time;
    time -= floor(time / TIME_WRAP_SECONDS) * TIME_WRAP_SECONDS;
    block->eye_in_cell = dio_f4_from_vec3(dio_split_cell(frame->eye, &block->eye_cell), (float)time);
    block->eye_right = dio_f4_from_vec3(dio_vec3_scale(basis->right, basis->half_size.x), frame->near_plane);
    block->eye_up = dio_f4_from_vec3(dio_vec3_scale(basis->up, basis->half_size.y), frame->far_plane);
    block->eye_forward = dio_f4_from_vec3(basis->forward, basis->orthographic);
}

static void fill_environment(dio_frame *frame, const dio_environment *environment) {
    dio_frame_block *block = &frame->block;
    block->sun_direction =
        dio_f4_from_vec3(dio_vec3_normalize(environment->sun_direction), environment->sky_intensity);
    block->sun_color = dio_f4_from_color(dio_color_scale(environment->sun_color, environment->sun_intensity),
                                         environment->exposure);
    for (int i = 0; i < DIO_HARMONICS; i++) {
        block->irradiance[i] = frame->mirror->sky.irradiance[i] * environment->sky_intensity;
    }
    /* A hemisphere light is exactly a constant plus a term in Y. */
    dio_f4 above = dio_f4_from_color(environment->hemisphere_sky, 0);
    dio_f4 below = dio_f4_from_color(environment->hemisphere_ground, 0);
    block->irradiance[0] += (above + below) / 2;
    block->irradiance[1] += (above - below) / 2;

    float length = environment->fog_end - environment->fog_start;
    block->fog =
        (dio_f4){environment->fog_start, length > 0 ? 1 / length : 0, dio_maxf(environment->fog_density, 0)};
    block->fog_color = dio_f4_from_color(environment->fog_color, block->fog[1] > 0 || block->fog[2] > 0);
    block->fog_glow = dio_f4_from_color(environment->fog_glow, environment->bloom);
    block->glow_direction =
        dio_f4_from_vec3(frame->mirror->sky.inputs.sun_direction, environment->occlusion_radius);

    float reach = environment->focus_range * environment->occlusion_radius * OCCLUDER_OF_RADIUS;
    block->focus =
        dio_f4_from_vec3(dio_dvec3_delta(environment->focus, frame->eye), reach > 0 ? 1 / reach : 0);
    const dio_climate *climate = &environment->climate;
    block->climate = (dio_f4){climate->wind.x, climate->wind.y, climate->wetness, climate->darkness};
}

static float range_of(const dio_light *light) {
    float brightest = dio_maxf(light->color.r, dio_maxf(light->color.g, light->color.b)) * light->intensity;
    return light->range > 0 ? light->range : sqrtf(dio_maxf(brightest, 0) / FAINTEST_LUX);
}

static dio_dvec3 place_of(const dio_scene *scene, const dio_scene_light *light) {
    return dio_dvec3_offset(dio_transform_origin(scene, light->entity),
                            dio_affine_column(&scene->worlds[light->entity], 3));
}

static dio_light_block pack_light(const dio_frame *frame, const dio_scene_light *source) {
    const dio_scene *scene = frame->mirror->scene;
    const dio_light *light = &source->light;
    float range = range_of(light);
    float outer = cosf(light->outer_angle);
    float fade = light->type == DIO_LIGHT_SPOT ? 1 / dio_maxf(cosf(light->inner_angle) - outer, 1e-3f) : 0;
    dio_vec3 direction =
        dio_vec3_scale(dio_vec3_normalize(dio_affine_column(&scene->worlds[source->entity], 2)), -1);
    return (dio_light_block){
        dio_f4_from_vec3(dio_dvec3_delta(place_of(scene, source), frame->eye),
                         light->type == DIO_LIGHT_DIRECTIONAL ? -1 : 1 / (range * range)),
        dio_f4_from_color(dio_color_scale(light->color, light->intensity), fade),
        dio_f4_from_vec3(direction, light->type == DIO_LIGHT_SPOT ? -outer * fade : 1),
    };
}

/* Keeps the lights that reach into the view, nearest first. Returns how many. */
static uint32_t choose_lights(dio_frame *frame) {
    const dio_scene *scene = frame->mirror->scene;
    dio_sort_item *order = frame->order.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        const dio_scene_light *light = &scene->lights.items[i];
        dio_dvec3 place = place_of(scene, light);
        bool directional = light->light.type == DIO_LIGHT_DIRECTIONAL;
        if (light->light.intensity > 0 && !dio_look_resolve(scene, light->entity).hidden &&
            (directional ||
             dio_frustum_meets(&frame->frustums[0], (dio_bounds){place, place}, range_of(&light->light)))) {
            float distance = directional ? 0 : dio_vec3_length(dio_dvec3_delta(place, frame->eye));
            order[count++] = (dio_sort_item){dio_sort_key(distance), i};
        }
    }
    dio_sort(order, order + count, count);
    count = DIO_MIN(count, DIO_MAX_LIGHTS);
    for (uint32_t i = 0; i < count; i++) {
        frame->block.lights[i] = pack_light(frame, &scene->lights.items[order[i].value]);
    }
    return count;
}

bool dio_frame_fill_block(dio_frame *frame) {
    const dio_scene *scene = frame->mirror->scene;
    if (!dio_array_reserve(&frame->order, (size_t)scene->lights.count * 2)) {
        return false;
    }
    fill_camera(frame);
    fill_environment(frame, &scene->environment);
    frame->block.counts =
        (dio_i4){(int32_t)frame->view_count - 1, (int32_t)choose_lights(frame), frame->channel};
    return true;
}
