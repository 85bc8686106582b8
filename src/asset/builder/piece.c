/* Places shapes, and merges them into their parts. */
#include "asset/builder/builder.h"

#include "base/hash.h"
#include "base/memory.h"

#define STRAIGHT_COSINE 0.999f

enum {
    DEFAULT_SIDES = 16,
    FEWEST_SIDES = 3,
    MOST_SIDES = 1024,
    MOST_LEAVES = 1024
};

/* What turns a shape's vertices into its part's. */
typedef struct placing {
    dio_built_part *part;
    dio_affine transform;
    dio_vec3 normal_axes[3];
    dio_color colors[2];          /* at the foot and at the top */
    uint32_t joints[2];           /* DIO_NONE without a skin */
    float foot, top;              /* the shape's own heights */
    const dio_grid_point *points; /* one for each vertex, or NULL */
} placing;

static const char *node_name(const dio_piece *piece) {
    return piece->node ? piece->node : "mesh";
}

static uint32_t joint_named(dio_builder *builder, const char *name) {
    uint32_t node = name ? dio_builder_require(builder, DIO_BUILT_NODE, name) : DIO_NONE;
    uint32_t joint = node == DIO_NONE ? DIO_NONE : builder->nodes.items[node].joint;
    dio_builder_check(builder, !name || joint != DIO_NONE, "node \"%.100s\" is not a joint",
                      name ? name : "");
    return joint;
}

static dio_built_part *part_for(dio_builder *builder, const dio_piece *piece) {
    if (dio_builder_find(builder, DIO_BUILT_NODE, node_name(piece)) == DIO_NONE) {
        dio_builder_node(builder, &(dio_node_desc){node_name(piece)});
    }
    uint32_t ids[2] = {dio_builder_find(builder, DIO_BUILT_NODE, node_name(piece)),
                       piece->material ? dio_builder_require(builder, DIO_BUILT_MATERIAL, piece->material)
                                       : DIO_NONE};
    if (!dio_builder_going(builder)) {
        return NULL;
    }
    dio_built_node *node = &builder->nodes.items[ids[0]];
    dio_builder_check(builder, !node->has_pieces || node->skinned == (piece->joint != NULL),
                      "node \"%.100s\" has pieces both with and without a joint", node->name);
    node->has_pieces = true;
    node->skinned = piece->joint != NULL;

    uint64_t key = dio_hash(ids, sizeof ids, DIO_BUILT_PART);
    uint32_t index = builder->parts.count;
    if (!dio_map_get(&builder->names, key, &index)) {
        dio_builder_have_memory(builder,
                                dio_map_put(&builder->names, key, index) &&
                                    dio_array_push(&builder->parts, (dio_built_part){ids[0], ids[1]}));
    }
    return dio_builder_going(builder) ? &builder->parts.items[index] : NULL;
}

static bool is_given(dio_color color) {
    return color.r != 0 || color.g != 0 || color.b != 0;
}

static dio_color color_or(dio_color c, dio_color fallback) {
    return is_given(c) ? (dio_color){dio_clamp(c.r, 0, 1), dio_clamp(c.g, 0, 1), dio_clamp(c.b, 0, 1)}
                       : fallback;
}

/* The columns of the inverse transpose, which keeps normals square to a stretched surface. */
static void find_normal_axes(placing *p) {
    float determinant = dio_affine_determinant(&p->transform);
    for (int axis = 0; axis < 3; axis++) {
        dio_vec3 cofactors = dio_vec3_cross(dio_affine_column(&p->transform, (axis + 1) % 3),
                                            dio_affine_column(&p->transform, (axis + 2) % 3));
        p->normal_axes[axis] = dio_vec3_scale(cofactors, 1 / determinant);
    }
}

static dio_vec3 placed_normal(const placing *p, dio_vec3 normal) {
    dio_vec3 sum =
        dio_vec3_add_scaled(dio_vec3_scale(p->normal_axes[0], normal.x), p->normal_axes[1], normal.y);
    return dio_vec3_normalize(dio_vec3_add_scaled(sum, p->normal_axes[2], normal.z));
}

static placing placing_for(dio_builder *builder, const dio_piece *piece, const dio_shape *shape) {
    dio_vec3 scale = dio_vec3_length(piece->scale) == 0 ? (dio_vec3){1, 1, 1} : piece->scale;
    placing p = {.part = part_for(builder, piece), .foot = INFINITY, .top = -INFINITY};
    p.colors[0] = color_or(piece->color, (dio_color){1, 1, 1});
    p.colors[1] = color_or(piece->top_color, p.colors[0]);
    p.joints[0] = joint_named(builder, piece->joint);
    p.joints[1] = piece->top_joint ? joint_named(builder, piece->top_joint) : p.joints[0];
    p.transform = dio_affine_from_trs(&(dio_trs){dio_f4_from_vec3(piece->position, 0),
                                                 dio_f4_from_quat(dio_quat_normalize(piece->rotation)),
                                                 dio_f4_from_vec3(scale, 0)});
    if (builder->frame) {
        p.transform = dio_affine_mul(builder->frame, &p.transform);
    }
    find_normal_axes(&p);
    dio_array_each (position, &shape->positions) {
        p.foot = dio_minf(p.foot, position->y);
        p.top = dio_maxf(p.top, position->y);
    }
    if (p.part) {
        p.part->keeps_uvs |= piece->uvs;
        p.part->colored |= is_given(piece->color) || is_given(piece->top_color);
    }
    return p;
}

/* glTF wants a joint without weight to be joint 0, and no joint twice. */
static bool add_influence(dio_builder *builder, const placing *p, const dio_grid_point *point, float rise) {
    uint32_t first = point->joint ? joint_named(builder, point->joint) : p->joints[0];
    uint32_t second = point->other_joint ? joint_named(builder, point->other_joint)
                      : point->joint     ? first
                                         : p->joints[1];
    float share = first == second ? 0 : point->other_joint ? dio_clamp(point->share, 0, 1) : rise;
    dio_built_joints joints = {{share < 1 ? first : 0, share > 0 ? second : 0}};
    return dio_array_push(&p->part->joints, joints) &&
           dio_array_push(&p->part->weights, (dio_vec4){1 - share, share});
}

static uint32_t add_vertex(dio_builder *builder, const dio_piece *piece, const placing *p,
                           const dio_shape *shape, uint32_t vertex, dio_vec3 normal) {
    dio_vec3 position = dio_affine_point(&p->transform, shape->positions.items[vertex]);
    float rise = dio_clamp((shape->positions.items[vertex].y - p->foot) / (p->top - p->foot), 0, 1);
    normal = placed_normal(p, normal);
    dio_builder_check(builder, isfinite(dio_vec3_length(position)) && dio_vec3_length(normal) > 0,
                      "a piece of \"%.100s\" has a size, place or scale that is zero or not finite",
                      node_name(piece));
    uint32_t index = dio_shape_vertex(&p->part->shape, position, normal, shape->uvs.items[vertex]);
    dio_grid_point point = p->points ? p->points[vertex] : (dio_grid_point){0};
    dio_color color = color_or(point.color, dio_color_lerp(p->colors[0], p->colors[1], rise));
    p->part->colored |= is_given(point.color);
    dio_builder_check(builder, piece->joint || (!point.joint && !point.other_joint),
                      "a grid of \"%.100s\" needs a joint of its own, since its points have some",
                      node_name(piece));
    dio_builder_have_memory(builder, dio_array_push(&p->part->colors, color) &&
                                         (!piece->joint || add_influence(builder, p, &point, rise)));
    return index;
}

static dio_vec3 facet_normal(const dio_shape *shape, const uint32_t *corners) {
    const dio_vec3 *positions = shape->positions.items;
    return dio_vec3_cross(dio_vec3_normalize(dio_vec3_sub(positions[corners[1]], positions[corners[0]])),
                          dio_vec3_normalize(dio_vec3_sub(positions[corners[2]], positions[corners[0]])));
}

static void omit_sides(const placing *p, dio_shape *shape, uint32_t omitted) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < shape->indices.count; at += 3) {
        dio_f4 normal = dio_f4_from_vec3(placed_normal(p, facet_normal(shape, &shape->indices.items[at])), 0);
        uint32_t side = 0;
        for (int axis = 0; axis < 3; axis++) {
            side |= normal[axis] < -STRAIGHT_COSINE ? DIO_SIDE_LEFT << axis : 0;
            side |= normal[axis] > STRAIGHT_COSINE ? DIO_SIDE_RIGHT << axis : 0;
        }
        memmove(&shape->indices.items[kept], &shape->indices.items[at], 3 * sizeof(uint32_t));
        kept += side & omitted ? 0 : 3;
    }
    shape->indices.count = kept;
}

static void merge(dio_builder *builder, const dio_piece *piece, const placing *p, const dio_shape *shape) {
    dio_shape *merged = &p->part->shape;
    uint32_t first = merged->positions.count;
    uint32_t indices_before = merged->indices.count;
    bool mirrored = dio_affine_determinant(&p->transform) < 0;
    for (uint32_t vertex = 0; !piece->faceted && vertex < shape->positions.count; vertex++) {
        add_vertex(builder, piece, p, shape, vertex, shape->normals.items[vertex]);
    }
    for (uint32_t at = 0; at < shape->indices.count; at += 3) {
        const uint32_t *source = &shape->indices.items[at];
        uint32_t corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = piece->faceted
                             ? add_vertex(builder, piece, p, shape, source[i], facet_normal(shape, source))
                             : first + source[i];
        }
        dio_shape_triangle(merged, corners[0], corners[mirrored ? 2 : 1], corners[mirrored ? 1 : 2]);
    }
    dio_builder_have_memory(builder, !merged->failed);
    dio_builder_check(builder, merged->indices.count > indices_before, "a piece of \"%.100s\" has no surface",
                      node_name(piece));
    builder->triangles += (merged->indices.count - indices_before) / 3;
}

/* Frees the shape. */
static void add_points(dio_builder *builder, const dio_piece *piece, dio_shape *shape,
                       const dio_grid_point *points) {
    if (dio_builder_going(builder) && dio_builder_have_memory(builder, !shape->failed)) {
        if (piece->rough > 0) {
            dio_shape_roughen(shape, piece->rough, (uint32_t)builder->triangles);
        }
        placing p = placing_for(builder, piece, shape);
        p.points = points;
        if (p.part && dio_builder_going(builder)) {
            omit_sides(&p, shape, piece->omit);
            merge(builder, piece, &p, shape);
        }
    }
    dio_shape_free(shape);
}

static void add_shape(dio_builder *builder, const dio_piece *piece, dio_shape *shape) {
    add_points(builder, piece, shape, NULL);
}

static uint32_t sides_of(dio_builder *builder, const dio_piece *piece) {
    uint32_t sides = piece->sides ? piece->sides : DEFAULT_SIDES;
    bool usable = sides >= FEWEST_SIDES && sides <= MOST_SIDES;
    dio_builder_check(builder, usable, "a piece of \"%.100s\" has %u sides, not %d to %d", node_name(piece),
                      sides, FEWEST_SIDES, MOST_SIDES);
    return usable ? sides : FEWEST_SIDES;
}

static bool check_positive(dio_builder *builder, const dio_piece *piece, float least, const char *what) {
    return dio_builder_check(builder, least > 0, "a piece of \"%.100s\" needs %s above zero",
                             node_name(piece), what);
}

static bool check_points(dio_builder *builder, const dio_piece *piece, uint32_t count, uint32_t fewest) {
    return dio_builder_check(builder, count >= fewest && count <= DIO_SHAPE_MAX_POINTS,
                             "a piece of \"%.100s\" has %u points, not %u to %d", node_name(piece), count,
                             fewest, DIO_SHAPE_MAX_POINTS);
}

void dio_builder_box(dio_builder *builder, const dio_piece *piece, dio_vec3 size) {
    dio_builder_chamfered_box(builder, piece, size, 0);
}

void dio_builder_chamfered_box(dio_builder *builder, const dio_piece *piece, dio_vec3 size, float bevel) {
    float thinnest = dio_minf(size.x, dio_minf(size.y, size.z));
    check_positive(builder, piece, thinnest, "a size");
    dio_builder_check(builder, bevel >= 0 && 2 * bevel < thinnest,
                      "a piece of \"%.100s\" needs a bevel from zero to under half its thinnest side",
                      node_name(piece));
    dio_shape shape = {0};
    dio_shape_box(&shape, size, bevel);
    add_shape(builder, piece, &shape);
}

void dio_builder_cylinder(dio_builder *builder, const dio_piece *piece, float radius, float top_radius,
                          float height) {
    check_positive(builder, piece, top_radius < 0 ? top_radius : dio_minf(radius, height),
                   "a radius and a height");
    /* Points given twice keep the rims sharp, however flat the cone. */
    const dio_vec2 profile[] = {{0, -height / 2},         {radius, -height / 2},    {radius, -height / 2},
                                {top_radius, height / 2}, {top_radius, height / 2}, {0, height / 2}};
    dio_builder_lathe(builder, piece, profile, DIO_COUNT(profile));
}

void dio_builder_sphere(dio_builder *builder, const dio_piece *piece, float radius) {
    check_positive(builder, piece, radius, "a radius");
    dio_shape shape = {0};
    dio_shape_sphere(&shape, radius, sides_of(builder, piece));
    add_shape(builder, piece, &shape);
}

void dio_builder_lathe(dio_builder *builder, const dio_piece *piece, const dio_vec2 *profile,
                       uint32_t count) {
    dio_shape shape = {0};
    if (check_points(builder, piece, count, 2)) {
        dio_shape_lathe(&shape, profile, count, sides_of(builder, piece));
    }
    add_shape(builder, piece, &shape);
}

static void add_outline(dio_builder *builder, const dio_piece *piece, const dio_vec2 *outline, uint32_t count,
                        float depth) {
    dio_shape shape = {0};
    if (check_points(builder, piece, count, 3)) {
        dio_builder_check(builder, dio_shape_extrusion(&shape, outline, count, depth),
                          "an outline of \"%.100s\" crosses itself or encloses nothing", node_name(piece));
    }
    add_shape(builder, piece, &shape);
}

void dio_builder_extrusion(dio_builder *builder, const dio_piece *piece, const dio_vec2 *outline,
                           uint32_t count, float depth) {
    check_positive(builder, piece, depth, "a depth");
    add_outline(builder, piece, outline, count, depth);
}

void dio_builder_polygon(dio_builder *builder, const dio_piece *piece, const dio_vec2 *outline,
                         uint32_t count) {
    add_outline(builder, piece, outline, count, 0);
}

void dio_builder_card(dio_builder *builder, const dio_piece *piece, float width, float height) {
    check_positive(builder, piece, dio_minf(width, height), "a size");
    dio_shape shape = {0};
    dio_shape_face(&shape, (dio_vec3){width, height, 0}, (dio_vec3){0, 0, 1}, (dio_vec3){0, 1, 0});
    add_shape(builder, piece, &shape);
}

void dio_builder_leaves(dio_builder *builder, const dio_piece *piece, float radius, uint32_t count,
                        float card_size) {
    dio_shape shape = {0};
    if (check_positive(builder, piece, dio_minf(radius, card_size), "a radius and a size") &&
        dio_builder_check(builder, count > 0 && count <= MOST_LEAVES,
                          "a piece of \"%.100s\" needs 1 to %d leaves", node_name(piece), MOST_LEAVES)) {
        dio_shape_leaves(&shape, radius, count, card_size, (uint32_t)builder->triangles);
    }
    add_shape(builder, piece, &shape);
}

void dio_builder_grid(dio_builder *builder, const dio_piece *piece, const dio_grid_desc *grid) {
    dio_shape shape = {0};
    if (check_points(builder, piece, grid->columns, grid->closed ? 3 : 2) &&
        check_points(builder, piece, grid->rows, 2)) {
        for (uint32_t row = 0; row < grid->rows; row++) {
            for (uint32_t column = 0; column < grid->columns; column++) {
                dio_vec2 uv = {(float)column / (float)(grid->columns - 1),
                               1 - (float)row / (float)(grid->rows - 1)};
                dio_shape_vertex(&shape, grid->points[row * grid->columns + column].position, (dio_vec3){0},
                                 uv);
            }
        }
        dio_shape_join_grid(&shape, grid->columns, grid->closed);
    }
    add_points(builder, piece, &shape, grid->points);
}
