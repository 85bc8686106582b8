/* A pool's reflection and refraction: two more views of the scene, made only as often as its distance
 * warrants. */
#include "nature/water.h"

#include "scene/camera.h"

#define VIEW_MARGIN 1.15f    /* so that a turning camera stays within an old capture */
#define FITTED_FROM 1.25f    /* radii: from further off, a capture frames the pool alone */
#define EARLY_SECONDS 0.002f /* so that two frames of 1/60 s count as 1/30 */

static float capture_period(float distance) {
    return distance < 12 ? 1 / 30.0f : distance < 48 ? 0.1f : distance < 96 ? 0.4f : 1.5f;
}

static float bounding_radius(const dio_water_desc *desc) {
    return desc->radius > 0 ? desc->radius : hypotf(desc->size.x, desc->size.y) / 2;
}

static bool is_in_view(const dio_water *water, const dio_camera_basis *basis) {
    dio_vec3 offset = dio_dvec3_delta(water->desc.center, water->scene->camera.eye);
    float radius = bounding_radius(&water->desc);
    float depth = dio_vec3_dot(offset, basis->forward);
    dio_vec2 half = basis->half_size;
    return offset.y < 0 &&
           fabsf(dio_vec3_dot(offset, basis->right)) < depth * half.x + radius * hypotf(1, half.x) &&
           fabsf(dio_vec3_dot(offset, basis->up)) < depth * half.y + radius * hypotf(1, half.y);
}

/* A square view from the camera's own place. */
static dio_camera view_of_pool(const dio_water *water, const dio_camera_basis *basis) {
    dio_camera camera = water->scene->camera;
    float radius = bounding_radius(&water->desc);
    float distance = dio_vec3_length(dio_dvec3_delta(water->desc.center, camera.eye));
    camera.lens = (dio_lens){2 * atanf(VIEW_MARGIN * dio_maxf(basis->half_size.x, basis->half_size.y))};
    camera.up = basis->up;
    if (distance > FITTED_FROM * radius && 2 * asinf(radius / distance) < camera.lens.fov) {
        camera.target = water->desc.center;
        camera.lens.fov = 2 * asinf(radius / distance);
    }
    return camera;
}

static bool capture(dio_water *water, dio_renderer *renderer, const dio_camera *camera, bool above) {
    dio_camera_basis basis = dio_camera_basis_of(camera, 1);
    dio_vec3 middle = dio_dvec3_delta(water->desc.center, camera->eye);
    const dio_vec3 axes[3] = {dio_vec3_scale(basis.right, 1 / basis.half_size.x),
                              dio_vec3_scale(basis.up, 1 / basis.half_size.y), basis.forward};
    for (int i = 0; i < 3; i++) {
        water->parameters[(above ? DIO_WATER_REFLECTION : DIO_WATER_REFRACTION) + i] =
            dio_vec4_of(axes[i], dio_vec3_dot(axes[i], middle));
    }
    /* Waves and their distortion reach a little past the plane. */
    dio_vec3 side = {0, above ? 1 : -1, 0};
    float overlap = dio_minf(above ? 0.02f : 0.15f, fabsf(middle.y) / 2);
    dio_view view = {camera, water->captures[!above], .secondary = true,
                     .keep = {dio_dvec3_offset(water->desc.center, dio_vec3_scale(side, -overlap)), side}};
    return dio_renderer_draw(renderer, water->scene, &view, NULL);
}

bool dio_water_capture(dio_water *water, dio_renderer *renderer, float aspect) {
    const dio_camera *own = &water->scene->camera;
    dio_camera_basis basis = dio_camera_basis_of(own, aspect);
    bool possible = dio_quality_or_high(water->desc.quality).water_captures && !basis.orthographic &&
                    is_in_view(water, &basis);
    bool due = water->since_capture + EARLY_SECONDS >= capture_period(dio_water_distance(water)) ||
               own->lens.fov != water->captured_lens.fov;
    if (possible && !due) {
        return false;
    }
    if (possible) {
        dio_camera below = view_of_pool(water, &basis);
        dio_camera mirrored = below;
        mirrored.eye.y = 2 * water->desc.center.y - below.eye.y;
        mirrored.target.y = 2 * water->desc.center.y - below.target.y;
        mirrored.up.y = -below.up.y;
        below.lens.far_plane = dio_vec3_length(dio_dvec3_delta(water->desc.center, own->eye)) +
                               2 * (bounding_radius(&water->desc) + water->desc.depth);
        possible = capture(water, renderer, &mirrored, true) && capture(water, renderer, &below, false);
    }
    water->since_capture = possible ? 0 : INFINITY;
    water->captured_lens = own->lens;
    water->parameters[DIO_WATER_CENTER].w = possible;
    dio_nature_set(water->scene->assets, water->material, water->parameters, DIO_MAX_HOOK_PARAMETERS);
    return possible;
}
