#include "scene/camera.h"

#include <diorama/isometric.h>

#define DEFAULT_ZOOM 20.0f
#define DEFAULT_MIN_ZOOM 8.0f
#define DEFAULT_MAX_ZOOM 40.0f
#define LEAST_DISTANCE 90.0f
#define DISTANCE_PER_ZOOM 2.0f   /* the ground at the foot of the view must stay in front of the eye */
#define GROUND_PER_UP 1.7320508f /* the ground is foreshortened by the sine of the pitch, 1 / sqrt(3) */
#define DOUBLINGS_PER_NOTCH 0.2f
#define EASE_SECONDS 0.06f
#define AT_REST_NOTCHES 1e-3f
#define PAN_HEIGHTS_PER_SECOND 0.9f
#define FOG_BAND_PER_ZOOM 2.2f /* the top of the view is then a third hidden */

static float or_default(float value, float fallback) {
    return value > 0 ? value : fallback;
}

static float distance_at(float zoom) {
    return dio_maxf(LEAST_DISTANCE, zoom * DISTANCE_PER_ZOOM);
}

dio_camera dio_isometric_camera(const dio_isometric *rig) {
    float zoom = or_default(rig->zoom, DEFAULT_ZOOM);
    dio_vec3 to_eye = dio_quat_rotate(dio_quat_axis_angle((dio_vec3){0, 1, 0}, rig->yaw),
                                      dio_vec3_normalize((dio_vec3){1, 1, 1}));
    return (dio_camera){dio_dvec3_offset(rig->focus, dio_vec3_scale(to_eye, distance_at(zoom))), rig->focus,
                        .lens.ortho_height = zoom};
}

static float key_axis(const dio_app *app, dio_key less, dio_key other_less, dio_key more,
                      dio_key other_more) {
    return (float)((dio_key_down(app, more) || dio_key_down(app, other_more)) -
                   (dio_key_down(app, less) || dio_key_down(app, other_less)));
}

/* In heights of the view, right and down. */
static dio_vec2 read_pan(const dio_isometric *rig, const dio_app *app, float seconds) {
    const dio_input *input = dio_app_input(app);
    float reach = PAN_HEIGHTS_PER_SECOND * seconds;
    float right = key_axis(app, DIO_KEY_A, DIO_KEY_LEFT, DIO_KEY_D, DIO_KEY_RIGHT) + input->sticks[0].x;
    float down = key_axis(app, DIO_KEY_W, DIO_KEY_UP, DIO_KEY_S, DIO_KEY_DOWN) + input->sticks[0].y;
    dio_vec2 drag = rig->drag_pans ? input->drag : (dio_vec2){0};
    return (dio_vec2){right * reach - input->secondary_drag.x - drag.x,
                      down * reach - input->secondary_drag.y - drag.y};
}

static float read_zoom(dio_isometric *rig, const dio_input *input, float zoom, float seconds) {
    rig->notches += input->zoom;
    float share = fabsf(rig->notches) < AT_REST_NOTCHES ? 1 : 1 - expf(-seconds / EASE_SECONDS);
    float step = rig->notches * share;
    rig->notches -= step;
    return dio_clamp(zoom * exp2f(-step * DOUBLINGS_PER_NOTCH), or_default(rig->min_zoom, DEFAULT_MIN_ZOOM),
                     or_default(rig->max_zoom, DEFAULT_MAX_ZOOM));
}

/* Between the fingers of a pinch, or else the pointer. */
static dio_vec2 zoom_center(const dio_input *input) {
    dio_vec2 a = input->touches[0].position;
    dio_vec2 b = input->touches[1].position;
    return input->touch_count > 1 ? (dio_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2} : input->pointer;
}

void dio_isometric_update(dio_isometric *rig, dio_app *app, float seconds) {
    const dio_input *input = dio_app_input(app);
    float before = or_default(rig->zoom, DEFAULT_ZOOM);
    rig->zoom = read_zoom(rig, input, before, seconds);
    float closed_in = rig->notches != 0 || input->zoom != 0 ? before - rig->zoom : 0;
    dio_vec2 center = zoom_center(input);
    dio_vec2 pan = read_pan(rig, app, seconds);
    float right = pan.x * rig->zoom + (center.x - 0.5f) * dio_app_aspect(app) * closed_in;
    float down = (pan.y * rig->zoom + (center.y - 0.5f) * closed_in) * GROUND_PER_UP;

    dio_camera camera = dio_isometric_camera(rig);
    dio_vec3 across = dio_camera_basis_of(&camera, 1).right;
    rig->focus = dio_dvec3_offset(
        rig->focus, (dio_vec3){across.x * right - across.z * down, 0, across.z * right + across.x * down});
    if (rig->room.max.x > rig->room.min.x) {
        rig->focus.x = fmin(fmax(rig->focus.x, rig->room.min.x), rig->room.max.x);
        rig->focus.z = fmin(fmax(rig->focus.z, rig->room.min.z), rig->room.max.z);
    }
    *dio_scene_camera(dio_app_scene(app)) = dio_isometric_camera(rig);
    if (rig->fog) {
        dio_environment *environment = dio_scene_environment(dio_app_scene(app));
        environment->fog_start = distance_at(rig->zoom);
        environment->fog_end = environment->fog_start + rig->zoom * FOG_BAND_PER_ZOOM;
    }
}
