/* A camera that flies, as in a level editor. Its target stays in front of it, for an orbit to circle. */
#include "scene/camera.h"

#include <diorama/app.h>

#define DEFAULT_METRES_PER_SECOND 6.0f
#define SLOWEST_METRES_PER_SECOND 0.05f
#define FASTEST_METRES_PER_SECOND 5000.0f
#define HURRY 3.0f
#define EASE_SECONDS 0.08f
#define AT_REST 0.01f /* of the speed */
#define LONG_SECONDS 10.0f
#define TURN_PER_HEIGHT (0.75f * DIO_PI)
#define TURN_PER_PIXEL 0.0025f
#define STICK_TURN_PER_SECOND 2.2f
#define STEEPEST_PITCH (89 * DIO_DEGREES)
#define DOUBLINGS_PER_NOTCH 0.25f
#define NEAREST_TARGET_METRES 1.0f /* the wheel pushes a nearer one ahead */

static bool either_down(const dio_app *app, dio_key a, dio_key b) {
    return dio_key_down(app, a) || dio_key_down(app, b);
}

static float key_axis(const dio_app *app, dio_key less, dio_key more) {
    return (float)dio_key_down(app, more) - (float)dio_key_down(app, less);
}

static void look(dio_camera *camera, dio_vec2 turn) {
    dio_vec3 sight = dio_dvec3_delta(camera->target, camera->eye);
    float yaw = atan2f(sight.x, sight.z) - turn.x;
    float pitch =
        dio_clamp(atan2f(sight.y, hypotf(sight.x, sight.z)) - turn.y, -STEEPEST_PITCH, STEEPEST_PITCH);
    dio_vec3 direction = {sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)};
    camera->target = dio_dvec3_offset(camera->eye, dio_vec3_scale(direction, dio_vec3_length(sight)));
    camera->up = (dio_vec3){0};
}

static void shift(dio_camera *camera, dio_vec3 by) {
    camera->eye = dio_dvec3_offset(camera->eye, by);
    camera->target = dio_dvec3_offset(camera->target, by);
}

static void travel(dio_fly *fly, dio_camera *camera, const dio_app *app, bool by_keys, float seconds) {
    dio_camera_basis basis = dio_camera_basis_of(camera, 1);
    dio_vec2 stick = dio_app_input(app)->sticks[0];
    dio_vec3 wish = {stick.x, 0, -stick.y};
    if (by_keys) {
        wish = dio_vec3_add(wish, (dio_vec3){key_axis(app, DIO_KEY_A, DIO_KEY_D),
                                             key_axis(app, DIO_KEY_Q, DIO_KEY_E),
                                             key_axis(app, DIO_KEY_S, DIO_KEY_W)});
    }
    float speed = fly->speed * (either_down(app, DIO_KEY_LEFT_SHIFT, DIO_KEY_RIGHT_SHIFT) ? HURRY : 1);
    dio_vec3 way = dio_vec3_add_scaled(dio_vec3_scale(basis.right, wish.x), basis.forward, wish.z);
    way.y += wish.y;
    dio_vec3 gap =
        dio_vec3_sub(dio_vec3_scale(way, speed / dio_maxf(dio_vec3_length(way), 1)), fly->velocity);
    float share = dio_vec3_length(gap) < AT_REST * speed ? 1 : 1 - expf(-seconds / EASE_SECONDS);
    fly->velocity = dio_vec3_add_scaled(fly->velocity, gap, share);
    shift(camera, dio_vec3_scale(fly->velocity, seconds));
}

/* An orbit eases its motion in, and takes all of it at once in a long frame. */
static void circle(dio_camera *camera, const dio_app *app, float zoom, bool pans) {
    const dio_input *input = dio_app_input(app);
    dio_input motion = {.secondary_drag = pans ? input->secondary_drag : (dio_vec2){0}};
    motion.drag = either_down(app, DIO_KEY_LEFT_ALT, DIO_KEY_RIGHT_ALT) ? input->drag : (dio_vec2){0};
    dio_orbit_update(&(dio_orbit){0}, camera, &motion, LONG_SECONDS);
    if (zoom != 0) {
        dio_vec3 forward = dio_camera_basis_of(camera, 1).forward;
        float distance = dio_vec3_length(dio_dvec3_delta(camera->target, camera->eye));
        float left = distance * exp2f(-zoom * DOUBLINGS_PER_NOTCH);
        camera->eye = dio_dvec3_offset(camera->eye, dio_vec3_scale(forward, distance - left));
        camera->target =
            dio_dvec3_offset(camera->eye, dio_vec3_scale(forward, dio_maxf(left, NEAREST_TARGET_METRES)));
    }
}

void dio_fly_update(dio_fly *fly, dio_camera *camera, const dio_app *app, float seconds) {
    const dio_input *input = dio_app_input(app);
    bool steered =
        input->looking || dio_key_down(app, DIO_MOUSE_RIGHT) || dio_key_released(app, DIO_MOUSE_RIGHT);
    float speed = fly->speed > 0 ? fly->speed : DEFAULT_METRES_PER_SECOND;
    fly->speed = dio_clamp(speed * exp2f(steered ? input->zoom * DOUBLINGS_PER_NOTCH : 0),
                           SLOWEST_METRES_PER_SECOND, FASTEST_METRES_PER_SECOND);
    float drag = steered ? TURN_PER_HEIGHT : 0;
    float stick = STICK_TURN_PER_SECOND * seconds;
    dio_vec2 turn = {
        input->secondary_drag.x * drag + input->look.x * TURN_PER_PIXEL + input->sticks[1].x * stick,
        input->secondary_drag.y * drag + input->look.y * TURN_PER_PIXEL + input->sticks[1].y * stick};
    if (turn.x != 0 || turn.y != 0) {
        look(camera, turn);
    }
    circle(camera, app, steered ? 0 : input->zoom, !steered);
    travel(fly, camera, app, steered, seconds);
}
