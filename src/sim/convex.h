/* The one narrow phase: the gap between two convex shapes, and when a moving one meets the other. */
#ifndef DIO_SIM_CONVEX_H
#define DIO_SIM_CONVEX_H

#include "sim/vector.h"

/* A shape in place. It is a core (a point, a segment, a box, a cylinder or a hull) grown by `rounding`. */
typedef struct dio_convex {
    const dio_shape_desc *shape;
    dio_dvec3 center;
    dio_axes axes;
    double rounding;
} dio_convex;

typedef struct dio_gap {
    double width;     /* negative where they overlap */
    dio_dvec3 normal; /* out of the second shape */
    dio_dvec3 point;  /* on the second shape */
} dio_gap;

/* The index of the point of a hull or a mesh that lies farthest along `way`. */
uint32_t dio_farthest_point(const dio_shape_desc *shape, dio_dvec3 way);

/* Keeps the pointer. Give `position` from somewhere near, for precision. */
dio_convex dio_convex_place(const dio_shape_desc *shape, dio_dvec3 position, dio_quat rotation);
dio_bounds dio_convex_bounds(const dio_convex *convex);

/* Zero unless the shape is a triangle. */
dio_dvec3 dio_convex_face_normal(const dio_convex *convex);

/* Whether `b` is a triangle from whose plane `a` keeps more than `range` all through `motion`. It is far
 * cheaper than what follows, and rules out most of the ground near a walker. */
bool dio_convex_clears_face(const dio_convex *a, dio_dvec3 motion, const dio_convex *b, double range);

/* Exact unless the cores overlap, when it is the shortest of a few dozen ways out. */
dio_gap dio_convex_gap(const dio_convex *a, const dio_convex *b);
bool dio_convex_within(const dio_convex *a, const dio_convex *b, double range);

/* Finds the fraction of `motion`, up to `limit`, at which `a` meets `b`, and the gap there. */
bool dio_convex_cast(const dio_convex *a, dio_dvec3 motion, const dio_convex *b, double limit,
                     double *fraction, dio_gap *gap);

#endif
