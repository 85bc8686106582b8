/* Makes models from code: shapes, materials, a skin and clips, written out as a GLB.
 *
 * Pieces that share a node and a material merge into one primitive. Things are named by strings, which are
 * copied. The first mistake is kept and later calls do nothing, so there is one place to check: the end. */
#ifndef DIORAMA_BUILDER_H
#define DIORAMA_BUILDER_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_builder dio_builder;

/* NULL when memory is out. Every call accepts that NULL, and dio_builder_glb then reports it. */
dio_builder *dio_builder_create(void);
void dio_builder_destroy(dio_builder *builder);

/* The model as a GLB, to save or to give to dio_model_open. Free it with dio_free. The same calls give the
 * same bytes. NULL on failure. */
void *dio_builder_glb(dio_builder *builder, size_t *size, dio_error *error);

/* How many triangles the pieces so far have. */
size_t dio_builder_triangles(const dio_builder *builder);

/* ---- Materials and nodes ---- */

/* The desc's textures and hooks cannot be written to a file, and must be null. */
void dio_builder_material(dio_builder *builder, const char *name, const dio_material_desc *desc);

/* Gives a material a base-colour texture, from the bytes of a PNG or JPEG file. */
void dio_builder_texture(dio_builder *builder, const char *material, const void *file, size_t size);

/* In the variant, which is made if it is new, pieces of `material` show `replacement` instead. This is glTF's
 * KHR_materials_variants, which dio_entity_set_variant chooses from. */
void dio_builder_variant(dio_builder *builder, const char *variant, const char *material,
                         const char *replacement);

typedef struct dio_node_desc {
    const char *name;
    const char *parent; /* an earlier node, or NULL */
    dio_vec3 position;
    dio_quat rotation; /* zero means none */
    bool joint;        /* part of the model's one skin; all joints must be in one tree */
} dio_node_desc;

void dio_builder_node(dio_builder *builder, const dio_node_desc *desc);

/* ---- Shapes, each centred on its piece's position ---- */

typedef enum dio_side {
    DIO_SIDE_LEFT = 1 << 0, /* -X */
    DIO_SIDE_BOTTOM = 1 << 1,
    DIO_SIDE_BACK = 1 << 2,
    DIO_SIDE_RIGHT = 1 << 3, /* +X */
    DIO_SIDE_TOP = 1 << 4,
    DIO_SIDE_FRONT = 1 << 5,
} dio_side;

/* Where a shape goes and how it looks. */
typedef struct dio_piece {
    const char *node;     /* made at the origin if it is new; NULL means "mesh" */
    const char *material; /* NULL for plain white */
    dio_vec3 position;    /* relative to the node; with a joint, to the model in its rest pose */
    dio_quat rotation;    /* zero means none */
    dio_vec3 scale;       /* zero means 1; a negative one mirrors */
    dio_color color;      /* multiplies the material's; zero means white */
    uint32_t sides;       /* round a turned shape; zero means 16 */
    bool faceted;         /* shade every triangle flat */

    /* The joint that carries it. With a second, it bends: from `joint` at the shape's foot, along its own Y
     * axis, to `top_joint`. A node's pieces must all have a joint or all have none. */
    const char *joint;
    const char *top_joint;

    dio_color top_color; /* unless zero, `color` fades to this from the shape's foot to its top */
    uint32_t omit; /* dio_side bits: leaves out the triangles that, once placed, face straight that way */
    float rough;   /* metres by which its points are pushed about at random, as for a rock or a canopy */
    bool uvs;      /* write them even if its material has no texture, for one that is dressed later */
} dio_piece;

void dio_builder_box(dio_builder *builder, const dio_piece *piece, dio_vec3 size);

/* A closed box of 44 triangles, with `bevel` metres cut from each edge. */
void dio_builder_chamfered_box(dio_builder *builder, const dio_piece *piece, dio_vec3 size, float bevel);

/* Upright and closed. A top radius of zero makes a cone. */
void dio_builder_cylinder(dio_builder *builder, const dio_piece *piece, float radius, float top_radius,
                          float height);
void dio_builder_sphere(dio_builder *builder, const dio_piece *piece, float radius);

/* As dio_mesh_lathe. The heights are taken as they are given. */
void dio_builder_lathe(dio_builder *builder, const dio_piece *piece, const dio_vec2 *profile, uint32_t count);

/* An outline in X and Y, taken as it is given, made `depth` thick along Z. It may be concave and run either
 * way round, but must not cross itself. At most 4,096 points. */
void dio_builder_extrusion(dio_builder *builder, const dio_piece *piece, const dio_vec2 *outline,
                           uint32_t count, float depth);

/* The same outline with no thickness, facing +Z. */
void dio_builder_polygon(dio_builder *builder, const dio_piece *piece, const dio_vec2 *outline,
                         uint32_t count);

/* An upright rectangle that faces +Z and shows a whole texture. */
void dio_builder_card(dio_builder *builder, const dio_piece *piece, float width, float height);

/* Square cards strewn over a sphere and shaded as that sphere is, for foliage. At most 1,024. */
void dio_builder_leaves(dio_builder *builder, const dio_piece *piece, float radius, uint32_t count,
                        float card_size);

typedef struct dio_grid_point {
    dio_vec3 position;
    dio_color color;         /* zero means the piece's */
    const char *joint;       /* NULL means the piece's, which it must have for its points to have any */
    const char *other_joint; /* takes `share`, from 0 to 1, of the point from `joint` */
    float share;
} dio_grid_point;

/* Seen from outside, each row runs from left to right and the rows run upward. */
typedef struct dio_grid_desc {
    const dio_grid_point *points; /* row after row; at most 4,096 rows, and as many columns */
    uint32_t columns, rows;
    bool closed; /* the last column joins the first, as round a tube */
} dio_grid_desc;

/* A smooth surface of any form: a limb, a face, a sail. A row whose points all coincide closes an end. */
void dio_builder_grid(dio_builder *builder, const dio_piece *piece, const dio_grid_desc *grid);

/* ---- Clips ---- */

/* Keys for one node. Give any of the three arrays, each of `key_count` values relative to its parent. */
typedef struct dio_keys_desc {
    const char *clip; /* made if it is new */
    const char *node;
    uint32_t key_count;
    const float *times; /* seconds, rising from zero or later */
    const dio_vec3 *positions;
    const dio_quat *rotations;
    const dio_vec3 *scales;
    bool stepped; /* jump from key to key */
} dio_keys_desc;

void dio_builder_keys(dio_builder *builder, const dio_keys_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
