/* The shapes that a piece can name. */
#include "asset/recipe/recipe.h"

#include "base/memory.h"

#define SKIN_NODE "skin"
#define BLACK 1e-9f /* since zero means white to the builder */

enum {
    POINT_PAIRS_PER_PIECE = 256 /* an outline is checked pair by pair, and counts as that much work */
};

typedef struct shaping {
    dio_recipe *recipe;
    dio_builder *builder;
    const dio_json *json; /* the piece */
    dio_json value;       /* its shape's member */
    dio_piece piece;
} shaping;

/* The piece of a centred shape, raised if it is to stand "on" its place. */
static const dio_piece *standing(shaping *s, float height) {
    s->piece.position.y = dio_recipe_has(s->json, "on") ? height / 2 : 0;
    return &s->piece;
}

static void add_box(shaping *s) {
    dio_vec3 size = dio_recipe_scale(&s->value, NULL);
    dio_builder_chamfered_box(s->builder, standing(s, size.y), size, dio_json_float(s->json, "bevel", 0));
}

static void add_cylinder(shaping *s) {
    float size[3];
    uint32_t count = dio_json_length(&s->value) == 3 ? 3 : 2;
    if (dio_json_floats(&s->value, NULL, size, count)) {
        dio_builder_cylinder(s->builder, standing(s, size[1]), size[0], size[count == 3 ? 2 : 0], size[1]);
    }
}

static void add_sphere(shaping *s) {
    float radius = dio_json_float(&s->value, NULL, 1);
    dio_builder_sphere(s->builder, standing(s, 2 * radius), radius);
}

static void add_card(shaping *s) {
    float size[2];
    if (dio_json_floats(&s->value, NULL, size, 2)) {
        dio_builder_card(s->builder, standing(s, size[1]), size[0], size[1]);
    }
}

static void add_tile(shaping *s) {
    float size[2];
    s->piece.rotation = dio_recipe_rotation((dio_vec3){-90, 0, 0});
    if (dio_json_floats(&s->value, NULL, size, 2)) {
        dio_builder_card(s->builder, &s->piece, size[0], size[1]);
    }
}

static void add_leaves(shaping *s) {
    float size[3];
    if (dio_json_floats(&s->value, NULL, size, 3)) {
        dio_builder_leaves(s->builder, &s->piece, size[0], (uint32_t)dio_clamp(size[1], 0, UINT16_MAX),
                           size[2]);
    }
}

static void add_lathe(shaping *s, const dio_vec2 *points, uint32_t count) {
    dio_builder_lathe(s->builder, &s->piece, points, count);
}

static void add_extrusion(shaping *s, const dio_vec2 *points, uint32_t count) {
    if (dio_json_require(s->json, "depth")) {
        dio_builder_extrusion(s->builder, &s->piece, points, count, dio_json_float(s->json, "depth", 1));
    }
}

static void add_polygon(shaping *s, const dio_vec2 *points, uint32_t count) {
    dio_builder_polygon(s->builder, &s->piece, points, count);
}

static const struct shape {
    const char *key;
    void (*from_sizes)(shaping *s);
    void (*from_points)(shaping *s, const dio_vec2 *points, uint32_t count);
} SHAPES[] = {
    {"box", add_box},
    {"cylinder", add_cylinder},
    {"sphere", add_sphere},
    {"card", add_card},
    {"tile", add_tile},
    {"leaves", add_leaves},
    {"lathe", NULL, add_lathe},
    {"extrude", NULL, add_extrusion},
    {"polygon", NULL, add_polygon},
};

static void add_from_points(shaping *s, const struct shape *shape) {
    dio_json list = dio_json_array(s->json, shape->key);
    uint32_t count = dio_json_length(&list);
    if (!list.value ||
        !dio_recipe_within(s->recipe, &list, count <= DIO_SHAPE_MAX_POINTS, DIO_SHAPE_MAX_POINTS, "points")) {
        return;
    }
    dio_vec2 *points = dio_alloc(count + 1, sizeof *points);
    bool ok = dio_recipe_have_memory(s->recipe, points != NULL);
    dio_json_each (point, &list) {
        ok = ok && dio_json_floats(&point, NULL, (float *)&points[point.index], 2);
    }
    if (ok) {
        s->recipe->work += count * count / POINT_PAIRS_PER_PIECE;
        shape->from_points(s, points, count);
    }
    dio_free(points);
}

int dio_recipe_count_shapes(const dio_json *piece) {
    int count = 0;
    for (size_t i = 0; i < DIO_COUNT(SHAPES); i++) {
        count += dio_recipe_has(piece, SHAPES[i].key);
    }
    return count;
}

dio_affine dio_recipe_below_node(const dio_recipe *recipe, uint32_t node, const dio_affine *frame) {
    if (node == DIO_NONE) {
        return *frame;
    }
    /* A node only turns and moves, so its axes are the rows of its inverse. */
    const dio_affine *world = &recipe->builder->nodes.items[node].world;
    dio_affine inverse;
    for (int row = 0; row < 3; row++) {
        dio_vec3 axis = dio_affine_column(world, row);
        inverse.rows[row] = dio_f4_from_vec3(axis, -dio_vec3_dot(axis, dio_affine_column(world, 3)));
    }
    return dio_affine_mul(&inverse, frame);
}

static dio_color shaded(const recipe_scope *scope, int end) {
    return dio_color_add(dio_color_scale(scope->colors[end], scope->shade), (dio_color){BLACK});
}

void dio_recipe_add_shape(dio_recipe *recipe, const dio_json *piece, const recipe_scope *scope) {
    shaping s = {recipe, recipe->builder, piece, .piece = scope->piece};
    s.piece.material = dio_recipe_use_material(recipe, scope->piece.material, piece);
    s.piece.color = shaded(scope, 0);
    s.piece.top_color = shaded(scope, 1);
    const dio_built_node *node = scope->node == DIO_NONE ? NULL : &s.builder->nodes.items[scope->node];
    bool skinned = node && node->joint != DIO_NONE;
    if (skinned) {
        s.piece.node = SKIN_NODE;
        s.piece.joint = node->name;
        s.piece.top_joint = dio_json_string(piece, "bend", NULL);
    } else if (dio_recipe_has(piece, "bend")) {
        dio_json_invalid(piece, "bend", "only a piece inside a joint can bend");
    } else if (node) {
        s.piece.node = node->name;
    }
    dio_affine frame = dio_recipe_below_node(recipe, skinned ? DIO_NONE : scope->node, &scope->frame);
    s.builder->frame = &frame;
    for (const struct shape *shape = SHAPES; shape < SHAPES + DIO_COUNT(SHAPES); shape++) {
        s.value = dio_json_member(piece, shape->key);
        if (s.value.value && shape->from_sizes) {
            shape->from_sizes(&s);
        } else if (s.value.value) {
            add_from_points(&s, shape);
        }
    }
    s.builder->frame = NULL;
    dio_recipe_built(recipe, piece);
    dio_recipe_within(recipe, piece, s.builder->triangles <= RECIPE_MAX_TRIANGLES, RECIPE_MAX_TRIANGLES,
                      "triangles");
}
