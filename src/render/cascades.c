/* Where the sun's shadow cascades lie.
 *
 * Shadow edges crawl whenever a cascade's texels change size or slide. So a cascade's size depends on the
 * shadow distance alone, never on the field of view or the direction, and it moves only by whole texels of
 * a grid that is fixed in the world. The shader takes the finest cascade that holds each point. */
#include "render/frame.h"

#define CASCADE_RATIO 4.0f   /* between the reaches of one cascade and the next */
#define CENTER_OF_REACH 0.5f /* how far ahead of the eye a cascade is centred */
#define RADIUS_OF_REACH 0.62f
#define DEPTH_BEHIND 2.0f  /* radii past the centre */
#define DEPTH_TO_SUN 64.0f /* radii; casters nearer the sun than this are flattened onto the map */
#define BORDER_TEXELS 8.0f /* around the casters, for the snap and the filter */

typedef struct cascade {
    dio_dvec3 center;
    float radius;
    bool fades; /* casters lie beyond it, and no other cascade does */
} cascade;

/* Rounds up to a power of the square root of two, so that a size changes seldom. */
static float round_up(float size) {
    int exponent;
    float fraction = frexpf(size, &exponent);
    return ldexpf(fraction <= (float)M_SQRT1_2 ? (float)M_SQRT1_2 : 1, exponent);
}

static double along(dio_vec3 axis, dio_dvec3 place) {
    return axis.x * place.x + axis.y * place.y + axis.z * place.z;
}

/* Where the cascade's centre is along an axis, from the eye, once it is snapped to the world's grid. */
static float snapped(const dio_frame *frame, dio_vec3 axis, dio_dvec3 center, double texel) {
    return (float)(floor(along(axis, center) / texel + 0.5) * texel - along(axis, frame->eye));
}

static void add_cascade(dio_frame *frame, const dio_vec3 axes[3], cascade c, uint32_t size) {
    float texel = 2 * c.radius / (float)size;
    float x = snapped(frame, axes[0], c.center, texel);
    float y = snapped(frame, axes[1], c.center, texel);
    float z = snapped(frame, axes[2], c.center, texel);
    float first_caster =
        dio_vec3_dot(axes[2], dio_dvec3_delta(dio_bounds_center(frame->caster_bounds), frame->eye)) -
        dio_vec3_dot(dio_vec3_abs(axes[2]), dio_bounds_extent(frame->caster_bounds));
    float near =
        z - dio_clamp(round_up(dio_maxf((z - first_caster) / c.radius, 1)), 2, DEPTH_TO_SUN) * c.radius;
    float far = z + DEPTH_BEHIND * c.radius;

    dio_f4 one = {0, 0, 0, 1};
    dio_f4 across = dio_f4_from_vec3(axes[0], -x);
    dio_f4 up = dio_f4_from_vec3(axes[1], -y);
    dio_f4 depth = dio_f4_from_vec3(axes[2], -near);
    uint32_t view = frame->view_count;
    dio_frame_set_matrix(
        frame, view,
        (const dio_f4[]){across / c.radius, up / c.radius, depth * (2 / (far - near)) - one, one});
    dio_f4 edge = one * c.radius;
    dio_f4 back = one * (far - near) - depth;
    frame->frustums[view] = dio_frustum_from(
        frame->eye, (const dio_f4[]){edge + across, edge - across, edge + up, edge - up, back, back});
    if (!dio_frustum_meets(&frame->frustums[view], frame->caster_bounds, 0)) {
        return;
    }
    dio_f4 scale = {0.5f / c.radius, 0.5f / c.radius, 1 / (far - near), texel};
    frame->block.cascade_scale[view - 1] = scale;
    frame->block.cascade_offset[view - 1] =
        (dio_f4){0.5f - x * scale[0], 0.5f - y * scale[1], -near * scale[2], c.fades};
    frame->view_count++;
}

/* A finer cascade that ends before this distance would hold little but air. */
static float nearest_caster(const dio_frame *frame, dio_dvec3 eye) {
    dio_vec3 offset = dio_vec3_abs(dio_dvec3_delta(dio_bounds_center(frame->caster_bounds), eye));
    return dio_vec3_length(
        dio_vec3_max(dio_vec3_sub(offset, dio_bounds_extent(frame->caster_bounds)), (dio_vec3){0}));
}

/* Parallel rays see everything at one scale, so one cascade around the camera's target serves. */
static cascade orthographic_cascade(const dio_frame *frame, const dio_camera *camera) {
    const float least_slope = 0.25f;
    dio_vec2 half = frame->basis.half_size;
    float along_ground = half.y / dio_maxf(fabsf(frame->basis.forward.y), least_slope);
    return (cascade){camera->target, round_up(1.1f * sqrtf(half.x * half.x + along_ground * along_ground)),
                     true};
}

void dio_frame_fit_cascades(dio_frame *frame, const dio_camera *camera, uint32_t most, uint32_t size) {
    const dio_environment *environment = &frame->mirror->scene->environment;
    if (dio_bounds_empty(frame->caster_bounds) || !(environment->shadow_distance > 0) ||
        !(environment->sun_intensity > 0) || !(dio_vec3_length(environment->sun_direction) > 0)) {
        return;
    }
    dio_camera sun = {.eye = dio_dvec3_offset((dio_dvec3){0}, environment->sun_direction)};
    dio_camera_basis basis = dio_camera_basis_of(&sun, 1);
    const dio_vec3 axes[3] = {basis.right, basis.up, basis.forward};
    for (int i = 0; i < 3; i++) {
        frame->block.shadow_axes[i] = dio_f4_from_vec3(axes[i], environment->shadow_softness);
    }
    float radius =
        dio_vec3_length(dio_bounds_extent(frame->caster_bounds)) * (1 + 2 * BORDER_TEXELS / (float)size);
    cascade whole = {dio_bounds_center(frame->caster_bounds), round_up(dio_maxf(radius, 1e-6f))};

    dio_vec3 forward = dio_camera_basis_of(camera, 1).forward;
    for (uint32_t coarser = frame->basis.orthographic ? most > 0 : most; coarser-- > 0;) {
        float reach = environment->shadow_distance / powf(CASCADE_RATIO, (float)coarser);
        cascade next = {dio_dvec3_offset(camera->eye, dio_vec3_scale(forward, reach * CENTER_OF_REACH)),
                        reach * RADIUS_OF_REACH, coarser == 0};
        next = frame->basis.orthographic ? orthographic_cascade(frame, camera) : next;
        if (whole.radius <= next.radius) {
            add_cascade(frame, axes, whole, size); /* it holds every caster, so none coarser is needed */
            return;
        }
        if (coarser == 0 || reach > nearest_caster(frame, camera->eye)) {
            add_cascade(frame, axes, next, size);
        }
    }
}
