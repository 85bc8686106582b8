/* What the parts of this module share. */
#ifndef DIO_NATURE_NATURE_H
#define DIO_NATURE_NATURE_H

#include "base/array.h"
#include "base/memory.h"
#include "scene/scene.h"

#include <diorama/outdoors.h>

dio_outdoor_quality dio_quality_or_high(const dio_outdoor_quality *quality);

/* From a file of shaders/. Null when memory is out. */
dio_hook dio_nature_hook(dio_assets *assets, const char *file);

/* Creates a material with that file as its hook, and takes over the references to the desc's hook textures.
 */
dio_material dio_nature_material(dio_assets *assets, const char *file, dio_material_desc desc);

/* Replaces a material's first `count` parameters. */
void dio_nature_set(dio_assets *assets, dio_material material, const dio_vec4 *parameters, uint32_t count);

static inline dio_vec4 dio_vec4_of(dio_vec3 v, float w) {
    return (dio_vec4){v.x, v.y, v.z, w};
}

static inline dio_vec4 dio_vec4_of_color(dio_color c, float w) {
    return (dio_vec4){c.r, c.g, c.b, w};
}

static inline uint8_t dio_unit_byte(float value) {
    return (uint8_t)(dio_clamp(value, 0, 1) * 255 + 0.5f);
}

/* ---- A mesh that is being made. Start zeroed; once memory runs out, `failed` stays set ---- */

typedef struct dio_vertex {
    dio_vec3 position, normal;
    dio_vec4 color;
    dio_vec2 uv;
} dio_vertex;

typedef struct dio_mesher {
    DIO_ARRAY(dio_vec3) positions;
    DIO_ARRAY(dio_vec3) normals;
    DIO_ARRAY(dio_vec4) colors;
    DIO_ARRAY(dio_vec2) uvs;
    dio_indices indices;
    bool failed;
} dio_mesher;

/* Returns the vertex's number. */
uint32_t dio_mesher_vertex(dio_mesher *mesher, dio_vertex vertex);

/* Corners go anticlockwise. A quad is split from its first to its third. */
void dio_mesher_triangle(dio_mesher *mesher, uint32_t a, uint32_t b, uint32_t c);
void dio_mesher_quad(dio_mesher *mesher, uint32_t a, uint32_t b, uint32_t c, uint32_t d);
dio_mesh_desc dio_mesher_desc(const dio_mesher *mesher, dio_material material);

/* Spawns it, and empties the mesher but keeps its memory. The entity holds the mesh's only reference. */
dio_entity dio_mesher_spawn(dio_mesher *mesher, dio_scene *scene, dio_material material,
                            dio_spawn_desc where);
void dio_mesher_free(dio_mesher *mesher);

/* ---- patterns.c: textures that tile ---- */

typedef enum dio_pattern {
    /* Tone, a number for each stone or board, and the slope along U and V. */
    DIO_PATTERN_COURSES,
    DIO_PATTERN_COBBLES,
    DIO_PATTERN_SHINGLES,
    DIO_PATTERN_PLANKS,
    DIO_PATTERN_MOTTLE,

    DIO_PATTERN_SPRIG,  /* leaves, with alpha */
    DIO_PATTERN_CLOUDS, /* their shapes, their billows, and plain noise */
    DIO_PATTERNS
} dio_pattern;

/* Null when memory is out. */
dio_texture dio_pattern_texture(dio_assets *assets, dio_pattern pattern);

#endif
