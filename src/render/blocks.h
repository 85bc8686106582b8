/* What the shaders are given. shaders/blocks.glsl and material.glsl have the same layouts, and say what
 * each lane holds. */
#ifndef DIO_RENDER_BLOCKS_H
#define DIO_RENDER_BLOCKS_H

#include "base/affine.h"

#include <diorama/render.h>

/* Instances are stored relative to the nearest corner of a grid this coarse, where a float resolves 0.01 mm.
 */
#define DIO_CELL_METRES 256.0

enum {
    DIO_BLOCK_VIEW,
    DIO_BLOCK_FRAME,
    DIO_BLOCK_MATERIAL
};

/* Texture units. A material's slots come first. */
enum {
    DIO_UNIT_PLACES = DIO_SLOT_COUNT,
    DIO_UNIT_LOOKS,
    DIO_UNIT_POSES,
    DIO_UNIT_MORPHS,
    DIO_UNIT_SHADOW,
    DIO_UNIT_SKY,
    DIO_UNIT_PICTURE,
    DIO_UNIT_EFFECT,
};

enum {
    DIO_PLACE_RUN = 2048 /* drawables; a power of two */
};

enum {
    DIO_DRAW_HAS_NORMALS = 1,
    DIO_DRAW_IS_TRIANGLES = 2,
    DIO_DRAW_HAS_LOOKS = 4,
    DIO_DRAW_SOFT_EDGES = 8,
    DIO_DRAW_GLIDES = 16
};
enum {
    DIO_HARMONICS = 9
};

typedef struct dio_light_block {
    dio_f4 position;
    dio_f4 color;
    dio_f4 direction;
} dio_light_block;

typedef struct dio_frame_block {
    dio_i4 eye_cell;
    dio_f4 eye_in_cell;
    dio_f4 eye_right;
    dio_f4 eye_up;
    dio_f4 eye_forward;
    dio_f4 sun_direction;
    dio_f4 sun_color;
    dio_f4 irradiance[DIO_HARMONICS];
    dio_f4 fog_color;
    dio_f4 fog;
    dio_f4 fog_glow;
    dio_f4 glow_direction;
    dio_f4 focus;
    dio_f4 climate;
    dio_f4 shadow_axes[3];
    dio_f4 cascade_scale[DIO_MAX_CASCADES];
    dio_f4 cascade_offset[DIO_MAX_CASCADES];
    dio_i4 counts;
    dio_light_block lights[DIO_MAX_LIGHTS];
} dio_frame_block;

typedef struct dio_material_block {
    dio_f4 base_color;
    dio_f4 emissive;
    dio_f4 specular;
    dio_f4 surface;
    dio_i4 modes;
    dio_f4 slot_u[DIO_SLOT_COUNT];
    dio_f4 slot_v[DIO_SLOT_COUNT];
    dio_vec4 parameters[DIO_MAX_HOOK_PARAMETERS];
} dio_material_block;

/* A drawable's place is four texels. One is its offset within its cell, with its glide's place in the pose
 * table in lane 3. Three are a dio_affine that has the cell's number where the translation would be; a
 * skinned mesh needs no axes, and has its first joint's place in the first lane. The table holds a run of
 * offsets and then their affines, so that things which only move send a quarter of the bytes. */
static inline size_t dio_offset_texel(uint32_t slot) {
    return (size_t)(slot - slot % DIO_PLACE_RUN) * 4 + slot % DIO_PLACE_RUN;
}

static inline size_t dio_affine_texel(uint32_t slot) {
    return (size_t)slot * 4 + DIO_PLACE_RUN - slot % DIO_PLACE_RUN;
}

/* A row of the other instance table. */
typedef struct dio_look_row {
    dio_f4 tint;
    dio_f4 emissive; /* lane 3: its entity */
    dio_f4 data;
    dio_f4 glow; /* lane 3: its first morph weight in the pose table */
} dio_look_row;

static inline dio_f4 dio_f4_from_color(dio_color color, float w) {
    return (dio_f4){color.r, color.g, color.b, w};
}

/* Splits a place into its cell and what is left. */
static inline dio_vec3 dio_split_cell(dio_dvec3 place, dio_i4 *cell) {
    const double farthest = 1 << 23; /* cells; the table holds them as floats */
    double cells[3] = {place.x / DIO_CELL_METRES, place.y / DIO_CELL_METRES, place.z / DIO_CELL_METRES};
    dio_f4 rest = {0};
    for (int axis = 0; axis < 3; axis++) {
        (*cell)[axis] =
            fabs(cells[axis]) < farthest ? (int32_t)(cells[axis] + (cells[axis] < 0 ? -0.5 : 0.5)) : 0;
        rest[axis] = (float)((cells[axis] - (*cell)[axis]) * DIO_CELL_METRES);
    }
    return dio_f4_to_vec3(rest);
}

#endif
