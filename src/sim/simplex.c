#include "sim/simplex.h"

static dio_simplex nearer(dio_simplex a, dio_simplex b) {
    dio_dvec3 p = a.nearest.point;
    dio_dvec3 q = b.nearest.point;
    return dio_d3_dot(q, q) < dio_d3_dot(p, p) ? b : a;
}

static dio_simplex on_segment(dio_corner a, dio_corner b) {
    dio_dvec3 along = dio_d3_sub(b.point, a.point);
    double reach = -dio_d3_dot(a.point, along);
    double squared = dio_d3_dot(along, along);
    if (reach <= 0 || reach >= squared) {
        dio_corner end = reach <= 0 ? a : b;
        return (dio_simplex){{end}, 1, end};
    }
    double t = reach / squared;
    dio_dvec3 witness = dio_d3_add_scaled(a.witness, dio_d3_sub(b.witness, a.witness), t);
    return (dio_simplex){{a, b}, 2, {dio_d3_add_scaled(a.point, along, t), witness}};
}

/* Here and below, `a` is the new corner. It was chosen for being nearer, so the answer includes it. */
static dio_simplex on_triangle(dio_corner a, dio_corner b, dio_corner c) {
    dio_dvec3 ab = dio_d3_sub(b.point, a.point);
    dio_dvec3 ac = dio_d3_sub(c.point, a.point);
    dio_dvec3 normal = dio_d3_cross(ab, ac);
    double squared = dio_d3_dot(normal, normal);
    double of_b = dio_d3_dot(normal, dio_d3_cross(ac, a.point));
    double of_c = dio_d3_dot(normal, dio_d3_cross(a.point, ab));
    if (of_b <= 0 || of_c <= 0 || of_b + of_c >= squared) {
        return nearer(on_segment(a, b), on_segment(a, c));
    }
    dio_dvec3 witness = dio_d3_add_scaled(a.witness, dio_d3_sub(b.witness, a.witness), of_b / squared);
    witness = dio_d3_add_scaled(witness, dio_d3_sub(c.witness, a.witness), of_c / squared);

    /* Scaling the normal, rather than blending corners, keeps its direction exact at any distance. */
    dio_dvec3 point = dio_d3_scale(normal, dio_d3_dot(normal, a.point) / squared);
    return (dio_simplex){{a, b, c}, 3, {point, witness}};
}

static double volume(dio_corner a, dio_corner b, dio_corner c) {
    return dio_d3_dot(a.point, dio_d3_cross(dio_d3_sub(b.point, a.point), dio_d3_sub(c.point, a.point)));
}

static dio_simplex on_tetrahedron(dio_corner a, dio_corner b, dio_corner c, dio_corner d) {
    double base = volume(b, d, c);
    if (base != 0 && volume(a, b, c) * base >= 0 && volume(a, c, d) * base >= 0 &&
        volume(a, d, b) * base >= 0) {
        return (dio_simplex){0};
    }
    return nearer(nearer(on_triangle(a, b, c), on_triangle(a, c, d)), on_triangle(a, d, b));
}

dio_simplex dio_simplex_grow(const dio_simplex *simplex, dio_corner corner) {
    const dio_corner *old = simplex->corners;
    switch (simplex->count) {
    case 1:
        return on_segment(corner, old[0]);
    case 2:
        return on_triangle(corner, old[0], old[1]);
    default:
        return on_tetrahedron(corner, old[0], old[1], old[2]);
    }
}
