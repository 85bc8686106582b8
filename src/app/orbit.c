#include "scene/camera.h"

#include <diorama/app.h>

#define TURN_PER_HEIGHT (1.2f * DIO_PI) /* radians for a drag as long as the view is high */
#define STICK_HEIGHTS_PER_SECOND 0.6f
#define STICK_NOTCHES_PER_SECOND 8.0f
#define DOUBLINGS_PER_NOTCH 0.2f
#define EASE_SECONDS 0.06f
#define STEEPEST_PITCH (89 * DIO_DEGREES)
#define AT_REST 1e-5f

/* Takes a share of the motion that is still to come, and all of it once that is too small to see. */
static float ease(float *pending, float added, float share) {
    *pending += added;
    float step = fabsf(*pending) < AT_REST ? *pending : *pending * share;
    *pending -= step;
    return step;
}

void dio_orbit_update(dio_orbit *orbit, dio_camera *camera, const dio_input *input, float seconds) {
    float share = 1 - expf(-seconds / EASE_SECONDS);
    float stick = STICK_HEIGHTS_PER_SECOND * seconds;
    float yaw_step =
        ease(&orbit->turn.x, input->drag.x - input->sticks[0].x * stick, share) * TURN_PER_HEIGHT;
    float pitch_step =
        ease(&orbit->turn.y, input->drag.y - input->sticks[0].y * stick, share) * TURN_PER_HEIGHT;
    float notches =
        ease(&orbit->zoom, input->zoom - input->sticks[1].y * STICK_NOTCHES_PER_SECOND * seconds, share);
    dio_vec2 pan = {ease(&orbit->pan.x, input->secondary_drag.x, share),
                    ease(&orbit->pan.y, input->secondary_drag.y, share)};
    dio_vec3 arm = dio_dvec3_delta(camera->eye, camera->target);
    float length = dio_vec3_length(arm);
    if ((yaw_step == 0 && pitch_step == 0 && notches == 0 && pan.x == 0 && pan.y == 0) || length == 0) {
        return; /* an untouched camera stays exactly where the program put it */
    }
    dio_camera_basis basis = dio_camera_basis_of(camera, 1);
    float view_height = 2 * basis.half_size.y * (basis.orthographic ? 1 : length);
    dio_vec3 shift = dio_vec3_add_scaled(dio_vec3_scale(basis.right, -pan.x), basis.up, pan.y);
    camera->target = dio_dvec3_offset(camera->target, dio_vec3_scale(shift, view_height));

    float yaw = atan2f(arm.x, arm.z) - yaw_step;
    float pitch = atan2f(arm.y, sqrtf(arm.x * arm.x + arm.z * arm.z)) + pitch_step;
    pitch = dio_clamp(pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    float farthest = orbit->max_distance > 0 ? dio_maxf(orbit->max_distance, length) : INFINITY;
    float distance = dio_clamp(length * exp2f(-notches * DOUBLINGS_PER_NOTCH),
                               dio_minf(orbit->min_distance, length), farthest);
    dio_vec3 direction = {sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)};
    camera->eye = dio_dvec3_offset(camera->target, dio_vec3_scale(direction, distance));
    camera->up = (dio_vec3){0};
    camera->lens.ortho_height *= distance / length;
}
