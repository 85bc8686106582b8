/* Shapes, casts and overlaps, and a set of colliders to ask them of. Needs no physics library.
 *
 * A world is asked through a dio_query, which only has to list the convex pieces near a path. The geometry is
 * done here, the same way for every world, and gives the same bits on the desktop and in wasm.
 *
 * Everything is on some of 32 layers, given as bits. Zero `layers` means layer 1 alone, and a zero `mask`
 * means every layer. Link diorama::sim. */
#ifndef DIORAMA_COLLISION_H
#define DIORAMA_COLLISION_H

#include <diorama/base.h>
#include <diorama/math.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_collider);

typedef struct dio_pose {
    dio_dvec3 position;
    dio_quat rotation; /* zero means none */
} dio_pose;

/* ---- Shapes ---- */

typedef enum dio_shape_kind {
    DIO_SHAPE_POINT,    /* for casts and overlaps only: a cast point is a ray */
    DIO_SHAPE_BOX,      /* half_extents */
    DIO_SHAPE_SPHERE,   /* radius */
    DIO_SHAPE_CAPSULE,  /* radius, and half_height of the straight part, along Y */
    DIO_SHAPE_CYLINDER, /* radius and half_height, along Y */
    DIO_SHAPE_HULL,     /* the convex hull of three or more points */
    DIO_SHAPE_MESH,     /* triangles that block from both sides and have no inside */
} dio_shape_kind;

/* Colliders and bodies copy the arrays. Shapes have no scale: multiply it in. */
typedef struct dio_shape_desc {
    dio_shape_kind kind;
    dio_vec3 offset; /* of the shape's origin, in its owner's axes */
    dio_vec3 half_extents;
    float radius;
    float half_height;
    const dio_vec3 *points;
    uint32_t point_count;
    const uint32_t *indices; /* three for each triangle; NULL takes the points in threes */
    uint32_t index_count;
} dio_shape_desc;

/* False, with the field and the cause, unless a collider can be made of the shape. */
bool dio_shape_check(const dio_shape_desc *shape, dio_error *error);

/* ---- The query interface ---- */

/* One convex piece of a world. A triangle is a hull of three points. */
typedef struct dio_solid {
    dio_shape_desc shape; /* not a mesh */
    dio_pose pose;
    dio_collider collider; /* may be null, for ground that never moves */
    uint64_t user;
    bool sensor; /* blocks nothing */
} dio_solid;

/* The space that a box passes through as its centre goes from `origin` to `origin + motion`. */
typedef struct dio_sweep {
    dio_dvec3 origin;
    dio_vec3 motion;
    dio_vec3 half_extents;
    uint32_t mask; /* never zero */
} dio_sweep;

/* The solid and its points need last only for the call. */
typedef void dio_solid_fn(void *context, const dio_solid *solid);

/* Something walking into a collider. */
typedef struct dio_push {
    dio_collider collider;
    dio_dvec3 point;
    dio_vec3 direction; /* of unit length */
    float speed;        /* that the pusher wants along it */
    float max_impulse;  /* newton seconds */
} dio_push;

/* Write your own to add ground that is not made of colliders: visit a height field's triangles, say, and
 * then pass the call on to another query. */
typedef struct dio_query {
    /* Visits every solid on the mask's layers that may touch the sweep, in any order. Extra ones only cost
     * time. */
    void (*gather)(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context);

    /* Where a collider is now, or false if it is gone. May be NULL if nothing moves. */
    bool (*locate)(void *user, dio_collider collider, dio_pose *pose);

    /* True if the collider gives way to pushes. May be NULL if none does. */
    bool (*push)(void *user, const dio_push *push);
    void *user;
} dio_query;

/* ---- Casts and overlaps ---- */

typedef struct dio_cast_desc {
    dio_dvec3 origin;
    dio_vec3 motion;      /* the whole way, not a unit vector; overlaps ignore it */
    dio_shape_desc shape; /* not a mesh; zero casts a ray */
    dio_quat rotation;    /* of the shape; zero means none */
    uint32_t mask;
    dio_collider ignore;
    bool sensors; /* find sensors too */
} dio_cast_desc;

typedef struct dio_contact {
    dio_collider collider;
    uint64_t user;
    dio_dvec3 point; /* on the collider */
    dio_vec3 normal; /* out of the collider */
    float fraction;  /* of a cast's motion, from 0 to 1 */
    float distance;  /* that a cast went; for an overlap, minus its depth */
} dio_contact;

/* Finds the first thing in the way. A shape that starts in contact is stopped only if it moves further in,
 * and a ray passes out of whatever it starts inside. `contact` may be NULL. Numbers that are not finite find
 * nothing. */
bool dio_cast(const dio_query *query, const dio_cast_desc *cast, dio_contact *contact);

/* Lists the colliders that the shape overlaps at its origin, each once and the deepest first. Returns how
 * many it wrote, which is at most `capacity`. */
uint32_t dio_overlap(const dio_query *query, const dio_cast_desc *place, dio_contact *contacts,
                     uint32_t capacity);

/* ---- A set of colliders ---- */

/* Any number of threads may query one while none changes it. */
typedef struct dio_collision dio_collision;

typedef struct dio_collider_desc {
    dio_shape_desc shape;
    dio_dvec3 position;
    dio_quat rotation; /* zero means none */
    uint32_t layers;
    uint64_t user;
    bool sensor; /* found only by casts and overlaps that ask for sensors */
} dio_collider_desc;

/* NULL when memory is out. */
dio_collision *dio_collision_create(void);
void dio_collision_destroy(dio_collision *collision);

/* It lasts as long as the set, and sees every later change. */
dio_query dio_collision_query(dio_collision *collision);

/* Null on failure. */
dio_collider dio_collider_add(dio_collision *collision, const dio_collider_desc *desc, dio_error *error);
bool dio_collider_remove(dio_collision *collision, dio_collider collider);

/* Any collider may move, and carries the characters that stand on it. False, with nothing changed, if the
 * handle is stale or the pose is not finite. */
bool dio_collider_move(dio_collision *collision, dio_collider collider, dio_pose pose);
dio_pose dio_collider_pose(const dio_collision *collision, dio_collider collider);

#ifdef __cplusplus
}
#endif

#endif
