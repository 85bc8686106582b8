#include "sim/physics/mesh_contact.h"

#include "sim/probe.h"

#define NEAR_METRES 1e-3f
#define SAME_COSINE 0.99999 /* a quarter of a degree */
#define RISING_SINE 0.003

/* The faces at a contact's point. */
typedef struct faces {
    dio_dvec3 point;
    dio_dvec3 normal;
    dio_dvec3 center;
    dio_dvec3 best; /* the normal most like the contact's, on the body's side */
    double best_cosine;
    bool rising;
} faces;

static void gather_mesh(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    const dio_form *mesh = user;
    dio_solid owner = {.pose.position = dio_d3(dio_vec3_scale(mesh->shape.offset, -1))};
    dio_form_gather(mesh, owner, sweep, visit, context);
}

static void inspect_face(void *context, const dio_solid *solid) {
    faces *f = context;
    const dio_shape_desc point_shape = {.kind = DIO_SHAPE_POINT};
    dio_convex point = dio_convex_place(&point_shape, f->point, DIO_QUAT_IDENTITY);
    dio_convex triangle = dio_convex_place(&solid->shape, solid->pose.position, DIO_QUAT_IDENTITY);
    dio_dvec3 normal = dio_convex_face_normal(&triangle);
    if (dio_d3_dot(normal, normal) == 0 || !dio_convex_within(&point, &triangle, NEAR_METRES)) {
        return;
    }
    normal = dio_d3_scale(normal, dio_d3_dot(normal, dio_d3_sub(f->center, f->point)) < 0 ? -1 : 1);
    if (dio_d3_dot(normal, f->normal) > f->best_cosine) {
        f->best_cosine = dio_d3_dot(normal, f->normal);
        f->best = normal;
    }
    for (int i = 0; i < 3; i++) {
        dio_dvec3 spoke = dio_d3_sub(dio_d3(solid->shape.points[i]), f->point);
        f->rising |= dio_d3_dot(spoke, f->normal) > NEAR_METRES + RISING_SINE * dio_d3_length(spoke);
    }
}

/* The contact between a point of the body and the plane through `on_face`. */
static dio_mesh_contact against_plane(dio_vec3 on_body, dio_vec3 on_face, dio_dvec3 face_normal) {
    dio_vec3 normal = dio_d3_narrow(face_normal);
    float gap = dio_vec3_dot(dio_vec3_sub(on_body, on_face), normal);
    return (dio_mesh_contact){dio_vec3_add_scaled(on_body, normal, -gap), normal, gap};
}

dio_mesh_contact dio_mesh_contact_mend(const dio_form *mesh, dio_mesh_contact contact, dio_vec3 center) {
    faces f = {dio_d3(contact.point), dio_d3(contact.normal), dio_d3(center), .best_cosine = -HUGE_VAL};
    dio_sweep round_point = {f.point, .half_extents = {NEAR_METRES, NEAR_METRES, NEAR_METRES}};
    gather_mesh((void *)mesh, &round_point, inspect_face, &f);
    if (!f.rising || f.best_cosine > SAME_COSINE) {
        return contact;
    }
    return against_plane(dio_vec3_add_scaled(contact.point, contact.normal, contact.gap), contact.point,
                         f.best);
}

bool dio_mesh_contact_at_corner(const dio_form *mesh, dio_vec3 center, dio_vec3 corner, float range,
                                dio_mesh_contact *contact) {
    dio_query world = {.gather = gather_mesh, .user = (void *)mesh};
    dio_dvec3 spoke = dio_d3(dio_vec3_sub(corner, center));
    dio_probe_hit hit;
    if (!dio_probe_cast(&(dio_probe){&world}, dio_d3(center),
                        dio_d3_add_scaled(spoke, dio_d3_normalize(spoke), range), &hit)) {
        return false;
    }
    *contact = against_plane(corner, dio_d3_narrow(hit.gap.point), hit.gap.normal);
    return true;
}
