/* The geometry of simple solids, for dio_mesh_box and its kin and for the builder. */
#ifndef DIO_ASSET_SHAPE_H
#define DIO_ASSET_SHAPE_H

#include "base/array.h"

#include <diorama/math.h>

enum {
    DIO_SHAPE_MAX_POINTS = 4096
};

/* Start zeroed. Once memory runs out, `failed` stays set. */
typedef struct dio_shape {
    DIO_ARRAY(dio_vec3) positions;
    DIO_ARRAY(dio_vec3) normals;
    DIO_ARRAY(dio_vec2) uvs;
    dio_indices indices;
    bool failed;
} dio_shape;

void dio_shape_free(dio_shape *shape);

/* Returns the vertex's number. */
uint32_t dio_shape_vertex(dio_shape *shape, dio_vec3 position, dio_vec3 normal, dio_vec2 uv);

/* Corners go anticlockwise. A triangle with two corners in one place is left out. */
void dio_shape_triangle(dio_shape *shape, uint32_t a, uint32_t b, uint32_t c);

/* One side of a box of `size`, seen from outside with `up` at the top of the texture. */
void dio_shape_face(dio_shape *shape, dio_vec3 size, dio_vec3 normal, dio_vec3 up);

/* With a bevel of zero, a plain box. */
void dio_shape_box(dio_shape *shape, dio_vec3 size, float bevel);
void dio_shape_lathe(dio_shape *shape, const dio_vec2 *profile, uint32_t count, uint32_t sides);
void dio_shape_sphere(dio_shape *shape, float radius, uint32_t sides);

/* shape_organic.c. Equal seeds give equal shapes. Points that were in one place stay so. */
void dio_shape_leaves(dio_shape *shape, float radius, uint32_t count, float card_size, uint32_t seed);
void dio_shape_roughen(dio_shape *shape, float metres, uint32_t seed);

/* shape_grid.c. Joins a shape's vertices, which are rows of `columns`, and makes their normals smooth. */
void dio_shape_join_grid(dio_shape *shape, uint32_t columns, bool closed);

/* shape_extrusion.c. A depth of zero gives the front alone. False if the outline crosses itself or encloses
 * nothing. */
bool dio_shape_extrusion(dio_shape *shape, const dio_vec2 *outline, uint32_t count, float depth);

#endif
