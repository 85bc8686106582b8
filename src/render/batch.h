/* A batch is every visible drawable that can share draw calls: one mesh, drawn one way. */
#ifndef DIO_RENDER_BATCH_H
#define DIO_RENDER_BATCH_H

#include "scene/scene.h"

enum {
    DIO_CHUNK_MEMBERS = 64
};

enum {
    DIO_BATCH_MIRRORED = 1,
    DIO_BATCH_SKINNED = 2,
    DIO_BATCH_MORPHED = 4,
    DIO_BATCH_TRANSLUCENT = 8,
    DIO_BATCH_SHADOWLESS = 16,
    DIO_BATCH_GLIDING = 32,
    DIO_BATCH_DEFORMED =
        DIO_BATCH_SKINNED | DIO_BATCH_MORPHED | DIO_BATCH_GLIDING /* it reads the pose table */
};

typedef struct dio_batch_key {
    dio_mesh mesh;
    dio_material material; /* an override, or null */
    uint32_t variant;
    uint32_t flags;
} dio_batch_key;

/* What the renderer knows of one drawable. */
typedef struct dio_member {
    dio_dvec3 center;
    dio_vec3 center_offset; /* from its root */
    dio_vec3 extent;
    int32_t cell[3];
    uint32_t position;       /* in its batch */
    struct dio_batch *batch; /* NULL if it is not drawn */
} dio_member;

/* The boxes of four members, relative to their chunk's anchor, one to a lane. */
typedef struct dio_box_quad {
    dio_f4 center[3];
    dio_f4 extent[3];
} dio_box_quad;

/* Consecutive members, which can be accepted or rejected together. */
typedef struct dio_chunk {
    dio_bounds bounds;
    dio_dvec3 anchor;  /* its first member's centre */
    uint8_t stretches; /* since it was last fitted */
    bool stale;
} dio_chunk;

typedef struct dio_batch {
    dio_batch_key key;
    dio_mesh_data *mesh; /* kept alive by the members */
    uint32_t mesh_version;
    dio_indices members; /* drawable slots */
    DIO_ARRAY(dio_box_quad) quads;
    DIO_ARRAY(dio_chunk) chunks;
    dio_bounds bounds;
    bool stale;
    bool has_looks; /* some member is, or once was, tinted or glowing */
} dio_batch;

enum {
    DIO_FRUSTUM_PLANES = 6
};

/* Each plane is a unit normal and an offset, measured from the eye. Inside is where all are positive. */
typedef struct dio_frustum {
    dio_dvec3 eye;
    dio_f4 fours[2][4]; /* the x, y, z and offset of four planes, one to a lane. Spare lanes are zero */
} dio_frustum;

/* False when memory is out. */
bool dio_batch_add(dio_batch *batch, dio_member *members, uint32_t slot);
void dio_batch_remove(dio_member *members, uint32_t slot);

/* Brings the boxes of the stale chunks up to date. */
void dio_batch_refit(dio_batch *batch, const dio_member *members);

/* The same for the one chunk that starts at member `first`. */
void dio_batch_refit_chunk(dio_batch *batch, uint32_t first, const dio_member *members);

/* Takes in one member's new box without visiting the others, so its chunk's bounds only grow for a while. */
void dio_batch_stretch(const dio_member *member);
void dio_batch_destroy(dio_batch *batch);

static inline void dio_batch_touch(const dio_member *member) {
    member->batch->stale = true;
    member->batch->chunks.items[member->position / DIO_CHUNK_MEMBERS].stale = true;
}

/* ---- cull.c ---- */

/* Writes the slots of the members within `margin` metres of the frustum, and returns how many. */
uint32_t dio_batch_cull(const dio_batch *batch, const dio_frustum *frustum, float margin, uint32_t *visible);

dio_frustum dio_frustum_from(dio_dvec3 eye, const dio_f4 planes[DIO_FRUSTUM_PLANES]);
void dio_frustum_set_plane(dio_frustum *frustum, int index, dio_f4 plane);

/* Whether the box may come within `margin` metres of it. */
bool dio_frustum_meets(const dio_frustum *frustum, dio_bounds bounds, float margin);

#endif
