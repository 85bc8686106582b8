#include <diorama/boom.h>

#define LOWEST_PITCH (-25 * DIO_DEGREES)
#define HIGHEST_PITCH (80 * DIO_DEGREES)
#define RADIUS_OF_LENGTH 0.04f
#define LAG_SECONDS 0.09f
#define HOLD_SECONDS 0.25f /* so that a row of pillars does not make it pump */
#define EASE_OUT_SECONDS 0.25f
#define SHORTEST_METRES 0.01f
#define SHOULDER_SECONDS (1 / 6.0f)
#define RISE_SECONDS 0.12f
#define RISE_STEP (3 * DIO_DEGREES)
#define STEEP_FROM (30 * DIO_DEGREES)

dio_boom dio_boom_from(dio_vec3 offset) {
    float length = dio_maxf(dio_vec3_length(offset), SHORTEST_METRES);
    float pitch = dio_atan2(offset.y, sqrtf(offset.x * offset.x + offset.z * offset.z));
    pitch = dio_clamp(pitch, -89 * DIO_DEGREES, 89 * DIO_DEGREES);
    return (dio_boom){dio_atan2(offset.x, offset.z),
                      pitch,
                      length,
                      dio_minf(LOWEST_PITCH, pitch),
                      dio_maxf(HIGHEST_PITCH, pitch),
                      length * RADIUS_OF_LENGTH,
                      LAG_SECONDS};
}

void dio_boom_turn(dio_boom *boom, dio_vec2 look) {
    if (isfinite(look.x + look.y)) {
        boom->yaw = dio_wrap_angle(boom->yaw - look.x);
        boom->pitch = dio_clamp(boom->pitch + look.y, boom->min_pitch, boom->max_pitch);
    }
}

dio_vec3 dio_boom_direction(const dio_boom *boom, dio_vec2 move) {
    float sine = dio_sin(boom->yaw);
    float cosine = dio_cos(boom->yaw);
    return (dio_vec3){move.x * cosine - move.y * sine, 0, -move.x * sine - move.y * cosine};
}

/* The share of `motion` that the camera can go. */
static float clear_share(const dio_boom *boom, const dio_query *walls, uint32_t mask, dio_dvec3 from,
                         dio_vec3 motion) {
    dio_cast_desc cast = {
        from, motion, {DIO_SHAPE_SPHERE, .radius = boom->radius}, .mask = mask, .ignore = boom->ignore};
    dio_contact contact;
    return walls && dio_cast(walls, &cast, &contact) ? contact.fraction : 1;
}

/* How much of a difference is left after easing for a frame. */
static float kept(const dio_boom *boom, float seconds, float easing_seconds) {
    return boom->placed && easing_seconds > 0 ? expf(-seconds / easing_seconds) : 0;
}

static dio_dvec3 smooth_pivot(dio_boom *boom, dio_dvec3 pivot, const dio_query *walls, float seconds) {
    float lag = (float)(boom->height - pivot.y);
    if (boom->step_height > 0) {
        bool stepped = boom->grounded && fabsf(lag - boom->step_trail) <= boom->step_height;
        lag = dio_clamp(stepped ? lag : boom->step_trail, -boom->step_height, boom->step_height);
    }
    lag *= kept(boom, seconds, boom->lag_seconds);
    boom->step_trail = lag * clear_share(boom, walls, boom->mask, pivot, (dio_vec3){0, lag, 0});
    boom->height = pivot.y += boom->step_trail;
    return pivot;
}

static dio_vec3 arm_at(const dio_boom *boom, float pitch, float length) {
    float level = dio_cos(pitch) * length;
    return (dio_vec3){dio_sin(boom->yaw) * level, dio_sin(pitch) * length, dio_cos(boom->yaw) * level};
}

/* A floor under the player's pitch, never an amount added to it, or looking down into a pit would go on
 * rising. */
static float pitch_over_ground(dio_boom *boom, dio_dvec3 pivot, float length, const dio_query *walls,
                               float seconds) {
    float wanted = boom->pitch;
    while (boom->ground_mask && boom->pitch >= 0 && wanted + RISE_STEP < boom->max_pitch &&
           clear_share(boom, walls, boom->ground_mask, pivot, arm_at(boom, wanted, length)) < 1) {
        wanted = (floorf(wanted / RISE_STEP + 0.01f) + 1) * RISE_STEP;
    }
    bool raised = wanted > boom->pitch || boom->pitch_floor > 0;
    float eased =
        dio_lerp(wanted, dio_maxf(boom->pitch_floor, boom->pitch), kept(boom, seconds, RISE_SECONDS));
    boom->pitch_floor = raised && eased > boom->pitch + 1e-4f ? eased : 0;
    return raised ? eased : boom->pitch;
}

/* A shorter reach is not a blocked one, so only a wall starts the hold. */
static void fit_length(dio_boom *boom, float reach, float share, float seconds) {
    float clear = reach * share;
    if (!boom->placed || clear <= boom->shown_length) {
        boom->shown_length = clear;
        boom->hold_seconds = share < 1 ? HOLD_SECONDS : 0;
    } else if ((boom->hold_seconds -= seconds) <= 0) {
        boom->shown_length = dio_lerp(clear, boom->shown_length, kept(boom, seconds, EASE_OUT_SECONDS));
    }
}

void dio_boom_update(dio_boom *boom, dio_camera *camera, dio_dvec3 pivot, const dio_query *walls,
                     float seconds) {
    pivot = smooth_pivot(boom, pivot, walls, seconds);
    dio_vec3 shoulder = boom->shown_shoulder =
        dio_vec3_add_scaled(boom->shoulder, dio_vec3_sub(boom->shown_shoulder, boom->shoulder),
                            kept(boom, seconds, SHOULDER_SECONDS));
    float steepness = dio_clamp((boom->pitch - STEEP_FROM) / (DIO_PI / 2 - STEEP_FROM), 0, 1);
    float reach = dio_maxf((boom->length - shoulder.z) * (1 - boom->steep_cut * steepness), SHORTEST_METRES);
    float pitch = pitch_over_ground(boom, pivot, reach, walls, seconds);

    /* The whole offset seat is clipped, so a shoulder that is pressed to a wall comes in too. */
    dio_vec3 aside =
        dio_vec3_add(dio_boom_direction(boom, (dio_vec2){shoulder.x, 0}), (dio_vec3){0, shoulder.y, 0});
    dio_vec3 seat = dio_vec3_add(aside, arm_at(boom, pitch, reach));
    fit_length(boom, reach, clear_share(boom, walls, boom->mask, pivot, seat), seconds);
    float share = dio_maxf(boom->shown_length, SHORTEST_METRES) / reach;
    boom->placed = true;
    boom->too_close = dio_vec3_length(seat) * share < boom->hide_within;
    camera->target = dio_dvec3_offset(pivot, dio_vec3_scale(aside, share));
    camera->eye = dio_dvec3_offset(pivot, dio_vec3_scale(seat, share));
    camera->up = (dio_vec3){0};
    camera->lens.near_plane = boom->radius / 2; /* whose corners stay inside that sphere */
}
