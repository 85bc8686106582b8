#include "scene/camera.h"

#include "scene/instance.h"

#define WIDEST_FOV (179 * DIO_DEGREES)
#define FRAME_MARGIN 1.04f

dio_camera_basis dio_camera_basis_of(const dio_camera *camera, float aspect) {
    dio_vec3 up = dio_vec3_length(camera->up) > 0 ? camera->up : (dio_vec3){0, 1, 0};
    dio_quat rotation = dio_quat_look(dio_dvec3_delta(camera->target, camera->eye), up);
    float fov = camera->lens.fov > 0 ? dio_minf(camera->lens.fov, WIDEST_FOV) : DIO_DEFAULT_FOV;
    bool orthographic = camera->lens.ortho_height > 0;
    float half_height = orthographic ? camera->lens.ortho_height / 2 : tanf(fov / 2);
    return (dio_camera_basis){
        .right = dio_quat_rotate(rotation, (dio_vec3){1, 0, 0}),
        .up = dio_quat_rotate(rotation, (dio_vec3){0, 1, 0}),
        .forward = dio_quat_rotate(rotation, (dio_vec3){0, 0, -1}),
        .orthographic = orthographic,
        .half_size = {half_height * aspect, half_height},
    };
}

dio_ray dio_camera_ray(const dio_camera *camera, float aspect, dio_vec2 screen) {
    dio_camera_basis basis = dio_camera_basis_of(camera, aspect);
    dio_vec3 across = dio_vec3_add(dio_vec3_scale(basis.right, (2 * screen.x - 1) * basis.half_size.x),
                                   dio_vec3_scale(basis.up, (1 - 2 * screen.y) * basis.half_size.y));
    if (basis.orthographic) {
        return (dio_ray){dio_dvec3_offset(camera->eye, across), basis.forward};
    }
    return (dio_ray){camera->eye, dio_vec3_normalize(dio_vec3_add(basis.forward, across))};
}

bool dio_camera_project(const dio_camera *camera, float aspect, dio_dvec3 place, dio_vec2 *screen) {
    dio_camera_basis basis = dio_camera_basis_of(camera, aspect);
    dio_vec3 offset = dio_dvec3_delta(place, camera->eye);
    float depth = dio_vec3_dot(offset, basis.forward);
    if (depth <= 0) {
        return false;
    }
    float divisor = basis.orthographic ? 2 : 2 * depth;
    screen->x = 0.5f + dio_vec3_dot(offset, basis.right) / (divisor * basis.half_size.x);
    screen->y = 0.5f - dio_vec3_dot(offset, basis.up) / (divisor * basis.half_size.y);
    return true;
}

void dio_camera_frame(dio_camera *camera, float aspect, dio_bounds bounds) {
    if (dio_bounds_empty(bounds)) {
        return;
    }
    dio_camera_basis basis = dio_camera_basis_of(camera, aspect);
    dio_vec3 extent = dio_bounds_extent(bounds);
    extent = dio_vec3_length(extent) > 0 ? extent : (dio_vec3){1, 1, 1};
    float distance = 0;
    float zoom = 0;
    for (int i = 0; i < 8; i++) {
        dio_vec3 corner = {i & 1 ? extent.x : -extent.x, i & 2 ? extent.y : -extent.y,
                           i & 4 ? extent.z : -extent.z};
        float needed = FRAME_MARGIN * dio_maxf(fabsf(dio_vec3_dot(corner, basis.right)) / basis.half_size.x,
                                               fabsf(dio_vec3_dot(corner, basis.up)) / basis.half_size.y);
        zoom = dio_maxf(zoom, needed);
        distance = dio_maxf(distance, needed - dio_vec3_dot(corner, basis.forward));
    }
    if (basis.orthographic) {
        camera->lens.ortho_height *= zoom > 0 ? zoom : 1;
        distance = 2 * dio_vec3_length(extent);
    }
    distance = dio_maxf(distance, FRAME_MARGIN * dio_vec3_length(extent)); /* orbiting stays outside it */
    camera->target = dio_bounds_center(bounds);
    camera->eye = dio_dvec3_offset(camera->target, dio_vec3_scale(basis.forward, -distance));
}

bool dio_entity_camera(dio_scene *scene, dio_entity entity, dio_camera *camera) {
    const dio_entity_info *info = dio_entity_alive(scene, entity) ? &scene->infos[entity.index] : NULL;
    uint32_t lens =
        info && info->node != DIO_NONE ? info->instance->contents->nodes[info->node].lens : DIO_NONE;
    if (lens == DIO_NONE) {
        return false;
    }
    camera->eye = dio_entity_world_position(scene, entity);
    const dio_affine *world = &scene->worlds[entity.index];
    camera->target =
        dio_dvec3_offset(camera->eye, dio_vec3_scale(dio_vec3_normalize(dio_affine_column(world, 2)), -1));
    camera->up = dio_affine_column(world, 1);
    camera->lens = info->instance->contents->lenses[lens];
    return true;
}
