/* From the pointer to items and surfaces. */
#include "editor/view/view.h"

#define MARKER_POINTS 11.0f
#define GRAZING 0.02f /* the sine of the flattest angle at which a ray meets a plane usefully */
#define FIRST_STRIDE_METRES 0.25f
#define STRIDE_SHARE 0.02f /* of the distance so far */
#define FARTHEST_GROUND_METRES 20000.0f

enum {
    HALVINGS = 24
};

dio_ray dio_view_ray(dio_editor *editor, dio_vec2 point) {
    dio_vec2 size = dio_ui_size(editor->ui);
    return dio_camera_ray(dio_scene_camera(editor->scene), size.x / size.y,
                          (dio_vec2){point.x / size.x, point.y / size.y});
}

bool dio_view_project(dio_editor *editor, dio_dvec3 place, dio_vec2 *point) {
    dio_vec2 size = dio_ui_size(editor->ui);
    dio_vec2 share = {0};
    bool in_front = dio_camera_project(dio_scene_camera(editor->scene), size.x / size.y, place, &share);
    *point = (dio_vec2){share.x * size.x, share.y * size.y};
    return in_front && fabsf(share.x) + fabsf(share.y) < 100;
}

static dio_dvec3 along(dio_ray ray, float distance) {
    return dio_dvec3_offset(ray.origin, dio_vec3_scale(ray.direction, distance));
}

bool dio_ray_meets_plane(dio_ray ray, dio_dvec3 on_plane, dio_vec3 normal, dio_dvec3 *place) {
    float approach = dio_vec3_dot(ray.direction, normal);
    float distance = dio_vec3_dot(dio_dvec3_delta(on_plane, ray.origin), normal) / approach;
    bool meets = fabsf(approach) > GRAZING && distance > 0;
    *place = meets ? along(ray, distance) : on_plane;
    return meets;
}

bool dio_item_has_marker(const dio_editor *editor, const dio_item *item) {
    if (!dio_entity_visible(editor->scene, item->entity)) {
        return dio_item_is_placed(editor, item);
    }
    const dio_item_kind *kind = editor->desc.entity_of ? NULL : dio_item_kind_of(editor, item);
    return !editor->desc.entity_of && (!kind || (dio_is_null(kind->model) && dio_is_null(kind->mesh)));
}

dio_bounds dio_item_bounds(dio_editor *editor, const dio_item *item) {
    dio_bounds bounds =
        dio_is_null(item->entity) ? DIO_BOUNDS_EMPTY : dio_entity_bounds(editor->scene, item->entity);
    return dio_bounds_empty(bounds) ? dio_bounds_around(item->world.position, (dio_vec3){0}) : bounds;
}

float dio_marker_radius(const dio_editor *editor, const dio_item *item) {
    return item->selected || dio_list_of(editor, item)->glow ? MARKER_POINTS : MARKER_POINTS * 0.55f;
}

static uint32_t pick_marker(dio_editor *editor, dio_vec2 point) {
    uint32_t nearest = DIO_NONE;
    float reach = INFINITY;
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        const dio_item *item = &editor->sheet.items[i];
        dio_vec2 at;
        if (dio_item_has_marker(editor, item) && dio_view_project(editor, item->world.position, &at) &&
            dio_points_apart(at, point) < dio_minf(reach, dio_marker_radius(editor, item) + 2)) {
            reach = dio_points_apart(at, point);
            nearest = i;
        }
    }
    return nearest;
}

static uint32_t item_of_part(const dio_editor *editor, dio_entity part) {
    for (; !dio_is_null(part); part = dio_entity_parent(editor->scene, part)) {
        for (uint32_t i = 0; i < editor->sheet.count; i++) {
            if (dio_same(editor->sheet.items[i].entity, part)) {
                return i;
            }
        }
    }
    return DIO_NONE;
}

/* How far along a ray it enters a box. Infinite if it misses, or starts inside. */
static float entry_distance(dio_ray ray, dio_bounds bounds) {
    dio_vec3 low = dio_dvec3_delta(bounds.min, ray.origin);
    dio_vec3 high = dio_dvec3_delta(bounds.max, ray.origin);
    dio_vec3 inverse = {1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
    dio_vec3 enter = dio_vec3_min(dio_vec3_times(low, inverse), dio_vec3_times(high, inverse));
    dio_vec3 leave = dio_vec3_max(dio_vec3_times(low, inverse), dio_vec3_times(high, inverse));
    float distance = dio_maxf(enter.x, dio_maxf(enter.y, enter.z));
    return distance > 0 && distance <= dio_minf(leave.x, dio_minf(leave.y, leave.z)) ? distance : INFINITY;
}

/* A ray slips between the bars of a fence, so one that hits no item's triangles tries their boxes. */
uint32_t dio_view_pick(dio_editor *editor, dio_vec2 point, dio_dvec3 *place) {
    uint32_t picked = pick_marker(editor, point);
    if (picked != DIO_NONE) {
        *place = editor->sheet.items[picked].world.position;
        return picked;
    }
    dio_ray ray = dio_view_ray(editor, point);
    dio_hit hit = {.distance = INFINITY};
    dio_scene_pick(editor->scene, ray, &hit);
    picked = item_of_part(editor, hit.entity);
    for (uint32_t i = picked == DIO_NONE ? 0 : editor->sheet.count; i < editor->sheet.count; i++) {
        float distance = entry_distance(ray, dio_item_bounds(editor, &editor->sheet.items[i]));
        picked = distance < hit.distance ? i : picked;
        hit.distance = dio_minf(distance, hit.distance);
    }
    *place = along(ray, picked != DIO_NONE ? hit.distance : 0);
    return picked;
}

static bool is_underground(const dio_editor *editor, dio_ray ray, float distance) {
    dio_dvec3 place = along(ray, distance);
    return place.y < dio_editor_ground(editor, place);
}

static float ground_distance(const dio_editor *editor, dio_ray ray) {
    float near = 0;
    float far = FIRST_STRIDE_METRES;
    bool from_below = is_underground(editor, ray, 0);
    while (is_underground(editor, ray, far) == from_below) {
        if (far > FARTHEST_GROUND_METRES) {
            return INFINITY;
        }
        near = far;
        far += dio_maxf(FIRST_STRIDE_METRES, far * STRIDE_SHARE);
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (near + far) / 2;
        *(is_underground(editor, ray, middle) == from_below ? &near : &far) = middle;
    }
    return far;
}

bool dio_view_surface(dio_editor *editor, dio_ray ray, const dio_item_list *list, dio_dvec3 *place) {
    dio_hit hit = {.distance = INFINITY};
    bool on_something = list->position[1] && dio_scene_pick(editor->scene, ray, &hit);
    if (on_something && (!editor->desc.ground || item_of_part(editor, hit.entity) != DIO_NONE)) {
        *place = hit.position;
        return true;
    }
    float distance = ground_distance(editor, ray);
    *place = along(ray, isfinite(distance) ? distance : 0);
    place->y = dio_editor_ground(editor, *place);
    return isfinite(distance);
}
