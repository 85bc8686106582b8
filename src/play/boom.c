#include <diorama/boom.h>

#define LOWEST_PITCH (-25 * DIO_DEGREES)
#define HIGHEST_PITCH (80 * DIO_DEGREES)
#define RADIUS_OF_LENGTH 0.04f
#define LAG_SECONDS 0.09f
#define HOLD_SECONDS 0.25f /* so that a row of pillars does not make it pump */
#define EASE_OUT_SECONDS 0.25f
#define SHORTEST_METRES 0.01f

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
static float clear_share(const dio_boom *boom, const dio_query *walls, dio_dvec3 from, dio_vec3 motion) {
    dio_cast_desc cast = {
        from, motion, {DIO_SHAPE_SPHERE, .radius = boom->radius}, .mask = boom->mask, .ignore = boom->ignore};
    dio_contact contact;
    return walls && dio_cast(walls, &cast, &contact) ? contact.fraction : 1;
}

static void fit_length(dio_boom *boom, float clear, float seconds) {
    if (!boom->placed || clear <= boom->shown_length) {
        boom->shown_length = clear;
        boom->hold_seconds = clear < boom->length ? HOLD_SECONDS : 0;
    } else if ((boom->hold_seconds -= seconds) <= 0) {
        boom->shown_length = dio_lerp(clear, boom->shown_length, expf(-seconds / EASE_OUT_SECONDS));
    }
}

void dio_boom_update(dio_boom *boom, dio_camera *camera, dio_dvec3 pivot, const dio_query *walls,
                     float seconds) {
    float kept = boom->placed && boom->lag_seconds > 0 ? expf(-seconds / boom->lag_seconds) : 0;
    dio_vec3 lag = {0, (float)(boom->height - pivot.y) * kept, 0};
    pivot = dio_dvec3_offset(pivot, dio_vec3_scale(lag, clear_share(boom, walls, pivot, lag)));
    boom->height = pivot.y;

    float level = dio_cos(boom->pitch);
    dio_vec3 arm = {dio_sin(boom->yaw) * level, dio_sin(boom->pitch), dio_cos(boom->yaw) * level};
    fit_length(boom, boom->length * clear_share(boom, walls, pivot, dio_vec3_scale(arm, boom->length)),
               seconds);
    boom->placed = true;
    camera->target = pivot;
    camera->eye = dio_dvec3_offset(pivot, dio_vec3_scale(arm, dio_maxf(boom->shown_length, SHORTEST_METRES)));
    camera->up = (dio_vec3){0};
    camera->lens.near_plane = boom->radius / 2; /* whose corners stay inside that sphere */
}
