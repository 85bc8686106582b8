/* The camera's matrix and frustum. */
#include "render/frame.h"

#define DEPTH_MARGIN 0.02f /* keeps what touches the scene's bounds off the clipping planes */

/* With the camera among things, the near plane balances clipping against the precision of 24-bit depth. */
#define NEAR_OF_FAR (1 / 4000.0f)
#define NEAR_OF_FOCUS (1 / 20.0f)
#define LEAST_NEAR_OF_FAR 1e-6f

void dio_frame_set_matrix(dio_frame *frame, uint32_t view, const dio_f4 rows[4]) {
    for (int column = 0; column < 4; column++) {
        frame->views[view].columns[column] =
            (dio_f4){rows[0][column], rows[1][column], rows[2][column], rows[3][column]};
    }
}

static void fit_depth(dio_frame *frame, const dio_camera *camera) {
    float nearest = 1;
    float farthest = 2;
    if (!dio_bounds_empty(frame->bounds)) {
        dio_vec3 forward = frame->basis.forward;
        dio_vec3 extent = dio_bounds_extent(frame->bounds);
        float middle = dio_vec3_dot(dio_dvec3_delta(dio_bounds_center(frame->bounds), frame->eye), forward);
        float radius = dio_vec3_dot(extent, dio_vec3_abs(forward));
        radius += DEPTH_MARGIN * (fabsf(middle) + radius) + 1e-6f;
        nearest = middle - radius;
        farthest = middle + radius;
    }
    float far_plane = camera->lens.far_plane > 0 ? camera->lens.far_plane : farthest > 0 ? farthest : 1;
    float focus = dio_vec3_length(dio_dvec3_delta(camera->target, camera->eye));
    float closest = dio_clamp(focus * NEAR_OF_FOCUS, far_plane * LEAST_NEAR_OF_FAR, far_plane * NEAR_OF_FAR);
    frame->near_plane = camera->lens.near_plane > 0
                            ? camera->lens.near_plane
                            : dio_maxf(nearest, frame->basis.orthographic ? 0 : closest);
    frame->far_plane = dio_maxf(far_plane, frame->near_plane * (1 + DEPTH_MARGIN));
}

static dio_f4 side_plane(const dio_camera_basis *basis, dio_vec3 inward, float half_size) {
    if (basis->orthographic) {
        return dio_f4_from_vec3(inward, half_size);
    }
    return dio_f4_from_vec3(dio_vec3_normalize(dio_vec3_add_scaled(inward, basis->forward, half_size)), 0);
}

void dio_frame_set_camera(dio_frame *frame, const dio_camera *camera, float aspect) {
    const dio_camera_basis *basis = &frame->basis;
    frame->basis = dio_camera_basis_of(camera, aspect);
    frame->eye = camera->eye;
    frame->view_count = 1;
    fit_depth(frame, camera);

    float near = frame->near_plane;
    float far = frame->far_plane;
    dio_f4 depth = dio_f4_from_vec3(basis->forward, 0);
    dio_f4 one = {0, 0, 0, 1};
    const dio_f4 rows[4] = {
        dio_f4_from_vec3(basis->right, 0) / basis->half_size.x,
        dio_f4_from_vec3(basis->up, 0) / basis->half_size.y,
        (basis->orthographic ? depth * 2 - one * (far + near)
                             : depth * (far + near) - one * (2 * far * near)) /
            (far - near),
        basis->orthographic ? one : depth,
    };
    dio_frame_set_matrix(frame, 0, rows);
    const dio_f4 planes[DIO_FRUSTUM_PLANES] = {
        side_plane(basis, basis->right, basis->half_size.x),
        side_plane(basis, dio_vec3_scale(basis->right, -1), basis->half_size.x),
        side_plane(basis, basis->up, basis->half_size.y),
        side_plane(basis, dio_vec3_scale(basis->up, -1), basis->half_size.y),
        depth - one * near,
        one * far - depth,
    };
    frame->frustums[0] = dio_frustum_from(frame->eye, planes);
}

/* Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005): the row for depth becomes the plane,
 * scaled so that the farthest corner of the view stays inside. */
void dio_frame_cut(dio_frame *frame, dio_ray keep) {
    const dio_camera_basis *basis = &frame->basis;
    dio_vec3 normal = dio_vec3_normalize(keep.direction);
    dio_f4 plane = dio_f4_from_vec3(normal, dio_vec3_dot(normal, dio_dvec3_delta(frame->eye, keep.origin)));
    float across = fabsf(dio_vec3_dot(normal, basis->right)) * basis->half_size.x +
                   fabsf(dio_vec3_dot(normal, basis->up)) * basis->half_size.y;
    float w = basis->orthographic ? 1 : frame->far_plane;
    float at_corner = plane[3] + dio_vec3_dot(normal, basis->forward) * frame->far_plane + across * w;
    if (plane[3] < 0 && at_corner > 0) {
        for (int column = 0; column < 4; column++) {
            dio_f4 *values = &frame->views[0].columns[column];
            (*values)[2] = plane[column] * (2 * w / at_corner) - (*values)[3];
        }
        dio_frustum_set_plane(&frame->frustums[0], 4, plane);
    }
}
