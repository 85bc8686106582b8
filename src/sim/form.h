/* A shape that owns its points. */
#ifndef DIO_SIM_FORM_H
#define DIO_SIM_FORM_H

#include "sim/tree.h"

#include <diorama/collision.h>

enum {
    DIO_MAX_HULL_POINTS = 386 /* that a form keeps */
};

typedef struct dio_form {
    dio_shape_desc shape; /* a mesh's points are three for each triangle, with no indices */
    dio_tree triangles;
    dio_dvec3 center; /* of its box, from its owner's origin */
    dio_dvec3 half_extents;
} dio_form;

/* NULL on failure. */
dio_form *dio_form_create(const dio_shape_desc *shape, dio_error *error);
void dio_form_destroy(dio_form *form);

/* A box that holds it. */
dio_bounds dio_form_bounds(const dio_form *form, dio_pose pose);

/* A point of a hull that has been scaled to take `inset` off each side of its box. */
dio_vec3 dio_form_inset_point(const dio_form *form, uint32_t index, float inset);

/* Visits the convex pieces that may touch the sweep, as copies of `owner` with the shape filled in. */
void dio_form_gather(const dio_form *form, dio_solid owner, const dio_sweep *sweep, dio_solid_fn *visit,
                     void *context);

#endif
