/* The inner step of GJK: the point of a segment, triangle or tetrahedron that is nearest the origin. */
#ifndef DIO_SIM_SIMPLEX_H
#define DIO_SIM_SIMPLEX_H

#include "sim/vector.h"

/* A point of one shape minus a point of the other, which is `witness`. */
typedef struct dio_corner {
    dio_dvec3 point;
    dio_dvec3 witness;
} dio_corner;

typedef struct dio_simplex {
    dio_corner corners[3];
    int count;
    dio_corner nearest; /* a blend of the corners; its point is zero if they enclose the origin */
} dio_simplex;

/* Adds a corner, and keeps only those that the nearest point needs. */
dio_simplex dio_simplex_grow(const dio_simplex *simplex, dio_corner corner);

#endif
