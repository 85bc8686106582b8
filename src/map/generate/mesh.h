/* Triangle meshes for water, roads and buildings, with positions in whole decimetres from an origin. */
#ifndef DIO_MAP_MESH_H
#define DIO_MAP_MESH_H

#include "map/generate/pyramid.h"

enum {
    MAP_DECIMETRES_PER_KM = 10000
};

/* The components of MAP_CHANNEL_VERTICES. */
typedef struct map_vertex {
    int32_t east;
    int32_t up;
    int32_t south;
    int32_t side_cm[2]; /* of a ribbon: from its centreline to the vertex, so that a viewer can widen it */
    int32_t entity;
    int32_t kind;
} map_vertex;

typedef struct map_triangle {
    int32_t corners[3]; /* anticlockwise from the front */
} map_triangle;

/* A zeroed mesh is empty. Once memory runs out `failed` stays set, so a builder checks once, at the end. */
typedef struct map_mesh {
    dio_vec2 origin_km;
    DIO_ARRAY(map_vertex) vertices;
    DIO_ARRAY(map_triangle) triangles;
    bool failed;
} map_mesh;

/* Twice the area of a triangle on the map, exactly: positive if it runs clockwise. */
static inline int64_t map_turn(const map_vertex *a, const map_vertex *b, const map_vertex *c) {
    return (int64_t)(b->east - a->east) * (c->south - a->south) -
           (int64_t)(b->south - a->south) * (c->east - a->east);
}

/* Adds `vertex` at a place on the map, and returns its index. */
int32_t dio_map_mesh_vertex(map_mesh *mesh, dio_vec2 point, float height_m, map_vertex vertex);
void dio_map_mesh_triangle(map_mesh *mesh, int32_t a, int32_t b, int32_t c);
void dio_map_mesh_free(map_mesh *mesh);

/* The area that faces up, seen from above, less that which faces down. */
double dio_map_mesh_area_km2(const map_mesh *mesh);

/* triangulate.c: fills rings that neither cross nor touch with a level surface. Entities are the rings' ids.
 */
void dio_map_mesh_polygons(map_mesh *mesh, const map_outlines *outlines, map_ring_span rings, float height_m);

/* ribbons.c: a strip that lies on the ground. Its kind is that of a vector tile's line, plus 16 times its
 * band. */
void dio_map_mesh_ribbon(map_mesh *mesh, const map_world *world, const map_piece *piece);

/* town_mesh.c: a feature's houses, streets and fields, with the kinds of format/town_kinds.h. */
void dio_map_mesh_buildings(map_mesh *mesh, const map_world *world, uint32_t id);

/* The bytes of the meshes that go with the tile of level 0. */
size_t dio_map_first_mesh_bytes(const map_world *world);

#endif
