#ifndef DIO_SIM_LAND_H
#define DIO_SIM_LAND_H

#include "base/array.h"

#include <diorama/land.h>

typedef struct dio_land_slot {
    dio_land_chunk *chunk;
    DIO_ARRAY(dio_collider) colliders;
    uint32_t stamp;
    bool authored;
} dio_land_slot;

struct dio_land {
    const dio_land_plan *plan;
    dio_collision *props;
    uint32_t stamps;
    dio_land_slot slots[DIO_LAND_CHUNKS][DIO_LAND_CHUNKS];
    dio_far_view far_view;
    uint32_t far_stamps[DIO_LAND_CHUNKS][DIO_LAND_CHUNKS];
};

static inline bool dio_chunk_exists(int32_t x, int32_t z) {
    return x >= DIO_FIRST_CHUNK && x < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS && z >= DIO_FIRST_CHUNK &&
           z < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS;
}

enum {
    DIO_CHUNK_COUNT = DIO_LAND_CHUNKS * DIO_LAND_CHUNKS,
    DIO_FAR_CELLS = DIO_CHUNK_TILES / DIO_FAR_TILES /* along a chunk */
};

/* Of a chunk that exists. */
static inline uint32_t dio_chunk_index(int32_t x, int32_t z) {
    return (uint32_t)((z - DIO_FIRST_CHUNK) * DIO_LAND_CHUNKS + x - DIO_FIRST_CHUNK);
}

/* ---- relief.c: the land as it would be without its areas ---- */

enum {
    DIO_STREAM_CLUMPS = 20,
    DIO_WILD_STREAMS
};

/* Start it as {plan}. Places are asked for in rows, so each stream of noise keeps the cell that it was last
 * in. No result depends on what was asked before. */
typedef struct dio_wild {
    const dio_land_plan *plan;
    struct dio_wild_cell {
        bool known;
        float column, row;
        float corners[2][2];
    } cells[DIO_WILD_STREAMS];
} dio_wild;

float dio_wild_height(dio_wild *wild, float x, float z);
dio_ground dio_wild_ground(dio_wild *wild, float x, float z, float height, float slope);
dio_biome dio_wild_biome(dio_wild *wild, float x, float z); /* within the land */

/* From 0 to 1, with features about `size` tiles across. */
float dio_wild_field(dio_wild *wild, uint32_t stream, float x, float z, float size);

/* generate.c */
void dio_plan_survey(const dio_land_plan *plan, dio_far_view *view);

/* land.c: one block that holds the chunk and its props. NULL when memory is out. */
dio_land_chunk *dio_chunk_copy(const dio_land_chunk *chunk);
dio_land_chunk *dio_chunk_with(const dio_land_chunk *chunk, const dio_prop *props, uint32_t count);
dio_land_chunk *dio_chunk_without(const dio_land_chunk *chunk, const char *id);

/* A land whose far view is flat, for whoever is told it instead. */
dio_land *dio_land_create_blank(const dio_land_plan *plan);

/* ---- far_patch.c: one chunk's share of the far view. The chunk must exist ---- */

typedef struct dio_far_patch {
    int16_t heights[DIO_FAR_CELLS + 1][DIO_FAR_CELLS + 1];
    uint8_t grounds[DIO_FAR_CELLS][DIO_FAR_CELLS];
} dio_far_patch;

dio_far_patch dio_far_patch_of(const dio_land_chunk *chunk);
dio_far_patch dio_land_far_patch(const dio_land *land, int32_t x, int32_t z);
void dio_land_put_far_patch(dio_land *land, int32_t x, int32_t z, const dio_far_patch *patch);

/* For whoever has written to the far view directly. */
void dio_land_restamp_far(dio_land *land, int32_t x, int32_t z);

/* query.c: the height of a place that is in the chunk. */
float dio_chunk_height(const dio_land_chunk *chunk, double x, double z);

#endif
