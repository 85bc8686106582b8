#include "map/view/rig.h"

#define CLOSEST_SPAN_KM 0.4
#define WIDEST_SPAN 1.02 /* of that which just shows the whole map */
#define FULL_TILT_SPAN_KM 12.0f
#define FULL_TILT (56 * DIO_DEGREES)
#define STEEPEST_TILT (64 * DIO_DEGREES) /* with the horizon off the screen, there is less to stream */
#define CLEARANCE 0.15                   /* above the ground, in distances to the target; likewise the next */
#define NEAR_PLANE 0.03

#define ZOOM_PER_NOTCH 0.28f /* in natural logarithms of the span */
#define ZOOM_EASING 12.0f    /* these two are rates of decay, a second */
#define GLIDE_DRAG 5.0f
#define KEY_PAN 0.9f /* heights of the screen a second */
#define KEY_TURN 1.6f
#define KEY_NOTCHES 7.0f
#define TURN_PER_HEIGHT 3.0f

#define JOURNEY_ARC 1.42 /* how far a journey rises: rho, in van Wijk and Nuij */
#define JOURNEY_SECONDS 0.6f
#define JOURNEY_SECONDS_PER_LENGTH 0.33f

static double widest_span(const map_surroundings *world) {
    dio_map_point size = world->ground.stream->catalog.tree.size_km;
    return WIDEST_SPAN * fmax(size.y, size.x / world->aspect) * fmin(world->aspect, 1);
}

static double metres_per_span_km(const map_surroundings *world) {
    return MAP_METRES_PER_KM / map_span_per_distance(world->aspect);
}

/* The wider the view, the nearer it keeps to the map's middle. */
static void confine(const map_surroundings *world, dio_map_point *center, double *span_km) {
    dio_map_point size = world->ground.stream->catalog.tree.size_km;
    double widest = widest_span(world);
    *span_km = *span_km > 0 ? fmin(fmax(*span_km, CLOSEST_SPAN_KM), widest) : widest;
    double margin = fmax(*span_km / widest - 0.5, 0);
    center->x = fmin(fmax(center->x, margin * size.x), (1 - margin) * size.x);
    center->y = fmin(fmax(center->y, margin * size.y), (1 - margin) * size.y);
}

static float natural_tilt(const map_surroundings *world, double span_km) {
    float widest = (float)log(widest_span(world));
    return FULL_TILT *
           dio_smoothstep(widest, dio_minf(logf(FULL_TILT_SPAN_KM), widest - 1), (float)log(span_km));
}

void dio_map_rig_place(map_rig *rig, const map_surroundings *world, float easing) {
    dio_map_camera *pose = &rig->pose;
    confine(world, &pose->center, &pose->span_km);
    float natural = natural_tilt(world, pose->span_km);
    pose->heading = dio_wrap_angle(pose->heading);
    pose->lean = dio_clamp(pose->lean, -STEEPEST_TILT, STEEPEST_TILT);
    pose->tilt = dio_clamp(natural + pose->lean, 0, STEEPEST_TILT);

    dio_dvec3 target = dio_map_surface_place(world->ground, pose->center);
    double distance = pose->span_km * metres_per_span_km(world);
    double lag = (target.y - rig->ground_y) * (1 - easing);
    target.y = rig->ground_y = target.y - (fabs(lag) < 1e-5 * distance ? 0 : lag);

    dio_vec3 ahead = {sinf(pose->heading), 0, -cosf(pose->heading)};
    double back = distance * sinf(pose->tilt);
    dio_dvec3 eye = {target.x - ahead.x * back, target.y + distance * cosf(pose->tilt),
                     target.z - ahead.z * back};
    eye.y = fmax(eye.y, dio_map_surface_place(world->ground, map_point_of(eye)).y + CLEARANCE * distance);

    /* Nothing is farther than where the top of the view meets the sea's floor. */
    double floor_y = 2 * world->ground.stream->catalog.tree.floor_m * world->ground.exaggeration;
    double far = (eye.y - floor_y) / cosf(pose->tilt + MAP_FOV / 2);
    rig->camera = (dio_camera){
        eye, target, {ahead.x, 1, ahead.z}, {MAP_FOV, 0, (float)(NEAR_PLANE * distance), (float)far}};
}

void dio_map_rig_adopt(map_rig *rig, const map_surroundings *world, const dio_camera *camera) {
    dio_vec3 way = dio_dvec3_delta(camera->target, camera->eye);
    dio_map_camera *pose = &rig->pose;
    pose->center = map_point_of(camera->target);
    pose->span_km = fmax(dio_vec3_length(way) / metres_per_span_km(world), CLOSEST_SPAN_KM);
    pose->heading = way.x != 0 || way.z != 0 ? atan2f(way.x, -way.z) : 0;
    pose->lean = atan2f(hypotf(way.x, way.z), -way.y) - natural_tilt(world, pose->span_km);
}

/* ---- Journeys ---- */

/* The path that looks shortest on screen, from van Wijk and Nuij, "Smooth and efficient zooming and panning"
 * (2003). Moves `pose` a share of the way along it, and returns its length. */
static double follow_arc(const map_journey *journey, double share, dio_map_camera *pose) {
    const double rho2 = JOURNEY_ARC * JOURNEY_ARC;
    double w0 = journey->from_span_km;
    double w1 = journey->to_span_km;
    dio_map_point way = {journey->to.x - journey->from.x, journey->to.y - journey->from.y};
    double u1 = hypot(way.x, way.y);
    double covered = share;
    double length = fabs(log(w1 / w0)) / JOURNEY_ARC;
    pose->span_km = w0 * pow(w1 / w0, share);
    if (u1 > 1e-4 * fmin(w0, w1)) {
        double r0 = -asinh((w1 * w1 - w0 * w0 + rho2 * rho2 * u1 * u1) / (2 * w0 * rho2 * u1));
        double r1 = -asinh((w1 * w1 - w0 * w0 - rho2 * rho2 * u1 * u1) / (2 * w1 * rho2 * u1));
        double r = r0 + (r1 - r0) * share;
        length = (r1 - r0) / JOURNEY_ARC;
        covered = w0 / (rho2 * u1) * sinh(r - r0) / cosh(r);
        pose->span_km = w0 * cosh(r0) / cosh(r);
    }
    pose->center = (dio_map_point){journey->from.x + way.x * covered, journey->from.y + way.y * covered};
    return length;
}

void dio_map_rig_stop(map_rig *rig) {
    rig->journey = (map_journey){0};
    rig->zoom = 0;
    rig->glide = (dio_vec2){0};
}

void dio_map_rig_fly(map_rig *rig, const map_surroundings *world, dio_map_point center, double span_km) {
    dio_map_rig_stop(rig);
    confine(world, &center, &span_km);
    rig->journey = (map_journey){rig->pose.center, center, rig->pose.span_km, span_km};
    rig->journey.seconds = JOURNEY_SECONDS + JOURNEY_SECONDS_PER_LENGTH *
                                                 (float)follow_arc(&rig->journey, 0, &(dio_map_camera){0});
}

void dio_map_rig_travel(map_rig *rig, float seconds) {
    map_journey *journey = &rig->journey;
    if (journey->elapsed < journey->seconds) {
        journey->elapsed = dio_minf(journey->elapsed + seconds, journey->seconds);
        follow_arc(journey, dio_smoothstep(0, journey->seconds, journey->elapsed), &rig->pose);
    }
}

/* ---- Steering ---- */

/* Slides the camera until a place is at a point of the screen. */
static void hold(map_rig *rig, const map_surroundings *world, dio_dvec3 place, dio_vec2 screen) {
    dio_map_rig_place(rig, world, 0);
    dio_ray ray = dio_camera_ray(&rig->camera, world->aspect, screen);
    double metres = (place.y - ray.origin.y) / ray.direction.y;
    if (ray.direction.y < 0 && metres > 0) {
        rig->pose.center.x += (place.x - ray.origin.x - ray.direction.x * metres) / MAP_METRES_PER_KM;
        rig->pose.center.y += (place.z - ray.origin.z - ray.direction.z * metres) / MAP_METRES_PER_KM;
        dio_map_rig_place(rig, world, 0);
    }
}

/* Moves the ground that is `step` heights of the screen short of `screen` to there, and zooms about it. */
static void haul(map_rig *rig, const map_surroundings *world, dio_vec2 screen, dio_vec2 step, float zoom) {
    dio_vec2 before = {screen.x - step.x / world->aspect, dio_maxf(screen.y - step.y, 0)};
    dio_dvec3 place;
    if ((step.x != 0 || step.y != 0 || zoom != 0) &&
        dio_map_cast(world->ground, dio_camera_ray(&rig->camera, world->aspect, before), &place)) {
        rig->journey = (map_journey){0};
        rig->pose.span_km *= exp((double)-zoom);
        hold(rig, world, place, (dio_vec2){screen.x, dio_maxf(screen.y, 0)});
    }
}

static float axis(const dio_app *app, dio_key less, dio_key more) {
    return (float)dio_key_down(app, more) - (float)dio_key_down(app, less);
}

static void steer_by_keys(map_rig *rig, const map_surroundings *world, const dio_app *app, float seconds) {
    const dio_vec2 MIDDLE = {0.5f, 0.5f};
    const dio_vec2 *sticks = dio_app_input(app)->sticks;
    dio_vec2 pan = {axis(app, DIO_KEY_A, DIO_KEY_D) + axis(app, DIO_KEY_LEFT, DIO_KEY_RIGHT) + sticks[0].x,
                    axis(app, DIO_KEY_W, DIO_KEY_S) + axis(app, DIO_KEY_UP, DIO_KEY_DOWN) + sticks[0].y};
    float notches =
        axis(app, DIO_KEY_MINUS, DIO_KEY_EQUAL) + axis(app, DIO_KEY_PAGE_DOWN, DIO_KEY_PAGE_UP) - sticks[1].y;
    rig->pose.heading += (axis(app, DIO_KEY_Q, DIO_KEY_E) + sticks[1].x) * KEY_TURN * seconds;
    if (pan.x != 0 || pan.y != 0) {
        rig->glide = (dio_vec2){-pan.x * KEY_PAN, -pan.y * KEY_PAN};
    }
    if (notches != 0) {
        rig->zoom += notches * KEY_NOTCHES * ZOOM_PER_NOTCH * seconds;
        rig->zoom_at = MIDDLE;
    }
    if (dio_key_pressed(app, DIO_KEY_HOME)) {
        rig->pose.heading = rig->pose.lean = 0;
        dio_map_rig_fly(rig, world, rig->pose.center, 0);
    }
    if (!dio_key_down(app, DIO_MOUSE_LEFT)) {
        haul(rig, world, MIDDLE, (dio_vec2){rig->glide.x * seconds, rig->glide.y * seconds}, 0);
    }
}

void dio_map_rig_steer(map_rig *rig, const map_surroundings *world, const dio_app *app, float seconds) {
    const float LEAST_MOTION = 1e-3f;
    const dio_input *input = dio_app_input(app);
    haul(rig, world, input->pointer, input->drag, 0);
    bool held = dio_key_down(app, DIO_MOUSE_LEFT) && seconds > 0;
    float kept = expf(-(held ? 4 : 1) * GLIDE_DRAG * seconds);
    dio_vec2 speed = held ? (dio_vec2){input->drag.x / seconds, input->drag.y / seconds} : (dio_vec2){0};
    rig->glide = map_between(speed, rig->glide, kept);
    rig->glide = map_length(rig->glide) < 10 * LEAST_MOTION ? (dio_vec2){0} : rig->glide;
    steer_by_keys(rig, world, app, seconds);

    if (input->secondary_drag.y != 0) {
        float natural = natural_tilt(world, rig->pose.span_km);
        rig->pose.lean =
            dio_clamp(rig->pose.tilt - input->secondary_drag.y * TURN_PER_HEIGHT / 2, 0, STEEPEST_TILT) -
            natural;
    }
    rig->pose.heading += input->secondary_drag.x * TURN_PER_HEIGHT;
    if (input->zoom != 0) {
        /* A pinch gives five notches for each doubling, and the ground should keep up with the fingers. */
        bool pinched = input->touch_count > 1;
        rig->zoom += input->zoom * (pinched ? logf(2) / 5 : ZOOM_PER_NOTCH);
        rig->zoom_at = pinched ? map_between(input->touches[0].position, input->touches[1].position, 0.5f)
                               : input->pointer;
    }
    float zoom = fabsf(rig->zoom) < LEAST_MOTION ? rig->zoom : rig->zoom * (1 - expf(-ZOOM_EASING * seconds));
    rig->zoom -= zoom;
    haul(rig, world, rig->zoom_at, (dio_vec2){0}, zoom);
}
