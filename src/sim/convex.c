/* Distance is by the method of Gilbert, Johnson and Keerthi (GJK), on the cores. A cast is Newton's method on
 * that distance, which is convex along a straight path, so it never steps past the contact. */
#include "sim/convex.h"

#include "base/memory.h"
#include "sim/simplex.h"

#define OVERLAP_METRES 1e-9  /* cores nearer than this have no direction between them */
#define TOUCH_METRES 1e-6    /* a cast stops within this gap */
#define CLEAR_METRES 1e-4    /* far more than that, and than rounding */
#define CONVERGED 1e-12      /* of the squared distance */
#define GRAZING_RADIANS 1e-9 /* a motion this close to a surface's plane runs along it */

enum {
    MAX_GJK_STEPS = 48,
    MAX_CAST_STEPS = 32,
};

dio_convex dio_convex_place(const dio_shape_desc *shape, dio_dvec3 position, dio_quat rotation) {
    dio_convex convex = {.shape = shape, .axes = dio_axes_of(rotation)};
    convex.center = dio_d3_add(position, dio_axes_to_world(&convex.axes, dio_d3(shape->offset)));
    convex.rounding = shape->kind == DIO_SHAPE_SPHERE || shape->kind == DIO_SHAPE_CAPSULE ? shape->radius : 0;
    return convex;
}

uint32_t dio_farthest_point(const dio_shape_desc *shape, dio_dvec3 way) {
    uint32_t best = 0;
    double best_reach = -HUGE_VAL;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        double reach = dio_d3_dot(dio_d3(shape->points[i]), way);
        if (reach > best_reach) {
            best_reach = reach;
            best = i;
        }
    }
    return best;
}

static inline dio_dvec3 local_support(const dio_shape_desc *shape, dio_dvec3 way) {
    dio_dvec3 half = dio_d3(shape->half_extents);
    dio_dvec3 end = {0, copysign(shape->half_height, way.y), 0};
    switch (shape->kind) {
    case DIO_SHAPE_BOX:
        return (dio_dvec3){copysign(half.x, way.x), copysign(half.y, way.y), copysign(half.z, way.z)};
    case DIO_SHAPE_CAPSULE:
        return end;
    case DIO_SHAPE_CYLINDER:
        return dio_d3_add_scaled(end, dio_d3_normalize(dio_d3_level(way)), shape->radius);
    case DIO_SHAPE_HULL:
    case DIO_SHAPE_MESH:
        return dio_d3(shape->points[dio_farthest_point(shape, way)]);
    default:
        return (dio_dvec3){0};
    }
}

/* The point of the core that lies farthest along `way`. */
static inline dio_dvec3 support(const dio_convex *convex, dio_dvec3 way) {
    dio_dvec3 local = local_support(convex->shape, dio_axes_to_local(&convex->axes, way));
    return dio_d3_add(convex->center, dio_axes_to_world(&convex->axes, local));
}

dio_bounds dio_convex_bounds(const dio_convex *convex) {
    double r = convex->rounding;
    return (dio_bounds){
        {support(convex, (dio_dvec3){-1, 0, 0}).x - r, support(convex, (dio_dvec3){0, -1, 0}).y - r,
         support(convex, (dio_dvec3){0, 0, -1}).z - r},
        {support(convex, (dio_dvec3){1, 0, 0}).x + r, support(convex, (dio_dvec3){0, 1, 0}).y + r,
         support(convex, (dio_dvec3){0, 0, 1}).z + r},
    };
}

/* The corner of a - b that lies farthest against `way`. */
static dio_corner corner_against(const dio_convex *a, const dio_convex *b, dio_dvec3 way) {
    dio_dvec3 witness = support(b, way);
    return (dio_corner){dio_d3_sub(support(a, dio_d3_scale(way, -1)), witness), witness};
}

static dio_gap round_off(const dio_convex *a, const dio_convex *b, dio_gap cores) {
    return (dio_gap){cores.width - a->rounding - b->rounding, cores.normal,
                     dio_d3_add_scaled(cores.point, cores.normal, b->rounding)};
}

/* False if the cores overlap. */
static bool find_distance(const dio_convex *a, const dio_convex *b, dio_gap *gap) {
    dio_corner first = corner_against(a, b, dio_d3_sub(a->center, b->center));
    dio_simplex simplex = {{first}, 1, first};
    double squared = dio_d3_dot(first.point, first.point);
    for (int step = 0; step < MAX_GJK_STEPS && squared > OVERLAP_METRES * OVERLAP_METRES; step++) {
        dio_corner corner = corner_against(a, b, simplex.nearest.point);
        if (squared - dio_d3_dot(simplex.nearest.point, corner.point) <= CONVERGED * squared) {
            break;
        }
        dio_simplex grown = dio_simplex_grow(&simplex, corner);
        double grown_squared = dio_d3_dot(grown.nearest.point, grown.nearest.point);
        if (grown_squared >= squared) {
            break;
        }
        simplex = grown;
        squared = grown_squared;
    }
    double width = sqrt(squared);
    if (!(width > OVERLAP_METRES)) {
        return false;
    }
    *gap = round_off(
        a, b, (dio_gap){width, dio_d3_scale(simplex.nearest.point, 1 / width), simplex.nearest.witness});
    return true;
}

dio_dvec3 dio_convex_face_normal(const dio_convex *convex) {
    if (convex->shape->kind != DIO_SHAPE_HULL || convex->shape->point_count != 3) {
        return (dio_dvec3){0};
    }
    const dio_vec3 *p = convex->shape->points;
    dio_dvec3 normal =
        dio_d3_cross(dio_d3_sub(dio_d3(p[1]), dio_d3(p[0])), dio_d3_sub(dio_d3(p[2]), dio_d3(p[0])));
    return dio_d3_normalize(dio_axes_to_world(&convex->axes, normal));
}

bool dio_convex_clears_face(const dio_convex *a, dio_dvec3 motion, const dio_convex *b, double range) {
    dio_dvec3 normal = dio_convex_face_normal(b);
    if (dio_d3_dot(normal, normal) == 0) {
        return false;
    }
    dio_dvec3 corner = dio_d3_add(b->center, dio_axes_to_world(&b->axes, dio_d3(b->shape->points[0])));
    normal = dio_d3_scale(normal, copysign(1, dio_d3_dot(normal, dio_d3_sub(a->center, corner))));
    double width = dio_d3_dot(normal, dio_d3_sub(support(a, dio_d3_scale(normal, -1)), corner)) - a->rounding;
    return width + DIO_MIN(dio_d3_dot(normal, motion), 0) > DIO_MAX(range, 0) + CLEAR_METRES;
}

static void try_way_out(const dio_convex *a, const dio_convex *b, dio_dvec3 way, dio_gap *best) {
    if (dio_d3_dot(way, way) == 0) {
        return;
    }
    dio_dvec3 normal = dio_d3_normalize(way);
    dio_corner corner = corner_against(a, b, normal);
    double width = dio_d3_dot(corner.point, normal);
    if (width > best->width) {
        dio_dvec3 deepest = dio_d3_add(corner.point, corner.witness);
        *best = (dio_gap){width, normal, dio_d3_add_scaled(deepest, normal, -width)};
    }
}

/* Up is tried first, so that it wins a tie. The rest are b's side and face, a's axes, and 26 ways round b. */
static dio_gap find_way_out(const dio_convex *a, const dio_convex *b) {
    dio_gap best = {.width = -HUGE_VAL};
    dio_dvec3 face = dio_convex_face_normal(b);
    dio_dvec3 apart = dio_d3_sub(a->center, b->center);
    try_way_out(a, b, DIO_D3_UP, &best);
    try_way_out(a, b, dio_d3_add_scaled(apart, b->axes.y, -dio_d3_dot(apart, b->axes.y)), &best);
    for (int side = -1; side <= 1; side += 2) {
        try_way_out(a, b, dio_d3_scale(face, side), &best);
        try_way_out(a, b, dio_d3_scale(a->axes.x, side), &best);
        try_way_out(a, b, dio_d3_scale(a->axes.y, side), &best);
        try_way_out(a, b, dio_d3_scale(a->axes.z, side), &best);
    }
    for (int i = 0; i < 27; i++) {
        int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        try_way_out(a, b, dio_axes_to_world(&b->axes, (dio_dvec3){steps[0], steps[1], steps[2]}), &best);
    }
    return round_off(a, b, best);
}

dio_gap dio_convex_gap(const dio_convex *a, const dio_convex *b) {
    dio_gap gap;
    return find_distance(a, b, &gap) ? gap : find_way_out(a, b);
}

bool dio_convex_within(const dio_convex *a, const dio_convex *b, double range) {
    dio_gap gap;
    return !find_distance(a, b, &gap) || gap.width <= range;
}

bool dio_convex_cast(const dio_convex *a, dio_dvec3 motion, const dio_convex *b, double limit,
                     double *fraction, dio_gap *gap) {
    bool ray = a->shape->kind == DIO_SHAPE_POINT;
    *gap = dio_convex_gap(a, b);
    if (ray && gap->width < -TOUCH_METRES) {
        return false;
    }
    double grazing = GRAZING_RADIANS * dio_d3_length(motion);
    dio_convex moved = *a;
    *fraction = 0;
    for (int step = 0; step < MAX_CAST_STEPS; step++) {
        double approach = -dio_d3_dot(gap->normal, motion);
        if (!(approach > grazing)) {
            return false;
        }
        if (gap->width <= TOUCH_METRES) {
            break;
        }
        *fraction += (gap->width - TOUCH_METRES / 2) / approach;
        if (*fraction > limit) {
            return false;
        }
        moved.center = dio_d3_add_scaled(a->center, motion, *fraction);
        if (!find_distance(&moved, b, gap)) {
            gap->width = 0;
            break;
        }
    }

    /* A ray that meets a mesh exactly on an edge still reports a face. */
    dio_dvec3 face = ray ? dio_convex_face_normal(b) : (dio_dvec3){0};
    if (dio_d3_dot(face, face) > 0) {
        gap->normal = dio_d3_scale(face, dio_d3_dot(face, motion) < 0 ? 1 : -1);
    }
    return true;
}
