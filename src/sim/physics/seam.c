#include "sim/physics/seam.h"

#include "sim/convex.h"

#define NEAR_METRES 1e-3
#define SAME_COSINE 0.99999 /* a quarter of a degree */
#define RISING_SINE 0.003

typedef struct inspection {
    const dio_form *mesh;
    dio_dvec3 point;
    dio_dvec3 normal;
    bool on_face;
    bool covered;
} inspection;

static void inspect_triangle(void *context, uint32_t first_point) {
    inspection *it = context;
    const dio_shape_desc point_shape = {.kind = DIO_SHAPE_POINT};
    const dio_shape_desc shape = {DIO_SHAPE_HULL, .points = it->mesh->shape.points + first_point, 3};
    dio_convex point = dio_convex_place(&point_shape, it->point, DIO_QUAT_IDENTITY);
    dio_convex triangle = dio_convex_place(&shape, (dio_dvec3){0}, DIO_QUAT_IDENTITY);
    if (it->on_face || !dio_convex_within(&point, &triangle, NEAR_METRES)) {
        return;
    }
    it->on_face = fabs(dio_d3_dot(dio_convex_face_normal(&triangle), it->normal)) > SAME_COSINE;
    for (int i = 0; i < 3; i++) {
        dio_dvec3 spoke = dio_d3_sub(dio_d3(shape.points[i]), it->point);
        it->covered |= dio_d3_dot(spoke, it->normal) > NEAR_METRES + RISING_SINE * dio_d3_length(spoke);
    }
}

bool dio_contact_is_on_seam(const dio_form *mesh, dio_vec3 point, dio_vec3 normal) {
    inspection it = {mesh, dio_d3(point), dio_d3(normal)};
    dio_tree_sweep(&mesh->triangles, it.point, (dio_dvec3){0},
                   (dio_dvec3){NEAR_METRES, NEAR_METRES, NEAR_METRES}, inspect_triangle, &it);
    return it.covered && !it.on_face;
}
