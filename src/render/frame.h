/* One view of one scene, on its way to the GPU. */
#ifndef DIO_RENDER_FRAME_H
#define DIO_RENDER_FRAME_H

#include "render/mirror.h"
#include "render/resident.h"
#include "scene/camera.h"

#include "base/sort.h"

/* A column-major matrix from eye-relative positions to clip space, padded to be bound as a block. */
typedef struct dio_view_block {
    dio_f4 columns[4];
    uint8_t padding[DIO_GPU_BLOCK_ALIGNMENT - 4 * sizeof(dio_f4)];
} dio_view_block;

/* The camera's view is number 0, and cascade N's is N + 1. */
enum {
    DIO_MAX_VIEWS = 1 + DIO_MAX_CASCADES
};

/* One part of one batch, with what it takes to draw it. */
typedef struct dio_surface {
    const dio_batch *batch;
    const dio_geometry *geometry;
    dio_resident_part *part;
    const dio_material_data *material;
    const dio_resident *resident; /* the material's */
    uint32_t whole_list_end;      /* once a view has listed all of its batch in the frame's instances */
    dio_gpu_geometry *caster;     /* what the shadow pass draws for it, or NULL */
    bool blended;
    bool by_proxy;
} dio_surface;

typedef struct dio_draw {
    uint32_t surface;
    uint32_t first; /* in the frame's list of instances */
    uint32_t count;
} dio_draw;

typedef struct dio_draw_range {
    uint32_t first;
    uint32_t count;
} dio_draw_range;

typedef struct dio_frame {
    dio_mirror *mirror;
    dio_channel channel;
    bool secondary;
    bool has_shadows; /* the cascades were drawn for an earlier view of this frame */
    dio_dvec3 eye;
    dio_camera_basis basis;
    float near_plane;
    float far_plane;
    dio_bounds bounds;        /* of everything drawn */
    dio_bounds caster_bounds; /* of everything that casts a shadow */

    uint32_t view_count;
    dio_frustum frustums[DIO_MAX_VIEWS];
    dio_view_block views[DIO_MAX_VIEWS];
    dio_frame_block block;

    dio_draw_range opaque[DIO_MAX_VIEWS];
    uint32_t occluders; /* how many of the camera's opaque draws come before ambient occlusion */
    dio_draw_range blended;

    /* These keep their memory from frame to frame. Each is reserved for the worst case that the scene
     * allows, so that turning the camera allocates nothing. */
    DIO_ARRAY(dio_surface) surfaces; /* those of one batch lie together */
    DIO_ARRAY(dio_draw) draws;
    DIO_ARRAY(dio_draw) unsorted;
    DIO_ARRAY(dio_sort_item) order;
    dio_indices instances;
} dio_frame;

/* ---- In the order they run. Those that return bool fail only when memory is out ---- */

/* draw_list.c: lists the surfaces, and finds the bounds. */
bool dio_frame_list_surfaces(dio_frame *frame, dio_residents *residents);

/* view.c */
void dio_frame_set_camera(dio_frame *frame, const dio_camera *camera, float aspect);

/* Makes a plane the camera's near one, if the camera is on the side that is left out. */
void dio_frame_cut(dio_frame *frame, dio_ray keep);

/* Sets a view's matrix from its rows. */
void dio_frame_set_matrix(dio_frame *frame, uint32_t view, const dio_f4 rows[4]);

/* cascades.c */
void dio_frame_fit_cascades(dio_frame *frame, const dio_camera *camera, uint32_t most, uint32_t size);

/* frame_block.c */
bool dio_frame_fill_block(dio_frame *frame);

/* draw_list.c: culls every view and sorts what is left into draws. */
bool dio_frame_list_draws(dio_frame *frame);

#endif
