/* The renderer's copy of a scene: its drawables sorted into batches, and their rows in the GPU's tables. Only
 * the drawables in the scene's changed list are visited. */
#ifndef DIO_RENDER_MIRROR_H
#define DIO_RENDER_MIRROR_H

#include "render/batch.h"
#include "render/blocks.h"
#include "render/sky.h"

typedef struct dio_mirror {
    dio_gpu *gpu;
    dio_scene *scene;
    struct dio_mirror *next; /* of the same renderer */
    struct dio_mirror **link;
    DIO_ARRAY(dio_member) members;
    DIO_ARRAY(dio_batch *) batches;
    dio_map batch_indices;
    dio_table places, looks; /* each has four texels for a drawable slot */
    struct {
        dio_gpu_texture places, looks, poses;
    } textures;
    dio_sky_light sky;
    bool complete; /* false until every drawable has been taken in, and after memory has run out */
} dio_mirror;

/* The scene's mirror, made and put on `list` if it has none. NULL when memory is out. */
dio_mirror *dio_mirror_of(dio_scene *scene, dio_gpu *gpu, dio_mirror **list);

/* False when memory is out. */
bool dio_mirror_sync(dio_mirror *mirror);
void dio_mirror_destroy(void *mirror);

/* For directions only: its translation is a cell's number. */
static inline const dio_affine *dio_mirror_axes(const dio_mirror *mirror, uint32_t slot) {
    return (const dio_affine *)&mirror->places.texels.items[dio_affine_texel(slot)];
}

#endif
