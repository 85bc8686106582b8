/* The GPU's copies of assets. They are made as soon as an asset exists, so that its first appearance costs
 * nothing, and go when it does. */
#ifndef DIO_RENDER_RESIDENT_H
#define DIO_RENDER_RESIDENT_H

#include "asset/material.h"
#include "render/canvas.h"
#include "render/programs.h"

typedef struct dio_resident_part {
    dio_gpu_geometry geometry;
    dio_gpu_geometry proxy; /* made when a material first asks for it */
    dio_gpu_texture morphs;
} dio_resident_part;

typedef struct dio_resident {
    dio_asset_kind kind;
    uint32_t generation; /* zero for an empty slot */
    uint32_t version;
    union {
        struct {
            dio_gpu_texture texture;
            dio_canvas *canvas; /* a render target has this instead */
        };
        struct {
            dio_gpu_buffer block;
            dio_family *family;
            dio_fragment_work work;
        };
        struct {
            dio_resident_part *parts;
            uint32_t part_count;
            bool joins; /* its parts can cast one shadow, from a silhouette that is made on first use */
            dio_gpu_geometry silhouette;
        };
    };
} dio_resident;

typedef struct dio_residents {
    dio_gpu *gpu;
    dio_assets *assets;
    dio_programs *programs;
    DIO_ARRAY(dio_resident) slots; /* numbered as the store's are */
    uint32_t revision;
} dio_residents;

/* Follows what the store has added and freed. False when memory is out. */
bool dio_residents_sync(dio_residents *residents);
void dio_residents_free(dio_residents *residents);

/* The up-to-date copy of an asset that existed at the last sync. NULL when memory is out. */
dio_resident *dio_resident_of(dio_residents *residents, dio_asset *asset);

/* proxy.c. False when memory is out. */
bool dio_resident_make_proxy(dio_gpu *gpu, dio_resident_part *part, const dio_geometry *source);

/* silhouette.c. Making one is false when memory is out. */
bool dio_mesh_has_silhouette(const dio_mesh_data *mesh);
bool dio_resident_make_silhouette(dio_gpu *gpu, dio_gpu_geometry *silhouette, const dio_mesh_data *mesh);

/* NULL for a null or stale handle, and when memory is out. */
const dio_gpu_texture *dio_residents_texture(dio_residents *residents, dio_texture texture);

#endif
