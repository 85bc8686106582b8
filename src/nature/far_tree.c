/* A far tree is a few lathed parts, in the proportions of the near ones: tiers for a conifer, and lobes for
 * the rest. There are thousands, so each has only 30 to 50 triangles. */
#include "nature/terrain.h"

/* Radius, height, how far its normals tilt upwards, and how light it is. A radius of zero is one vertex. */
typedef struct ring {
    float radius, height, tilt, light;
} ring;

typedef struct profile {
    uint32_t sides, ring_count;
    ring rings[4];
} profile;

/* In shares of the tree's radius and height. It lies `out` from the trunk, towards `turn` radians. */
typedef struct part {
    const profile *profile;
    float radius, foot, height, light, out, turn;
} part;

static const dio_color BARK = {0.13f, 0.065f, 0.03f};
static const profile TRUNK = {3, 2, {{1, 0, 0, 1}, {0, 1, 0, 0.6f}}};
static const profile TIER = {6, 2, {{1, 0, 0.5f, 1.1f}, {0, 1, 1, 0.55f}}};
static const profile TIP = {6, 2, {{1, 0, 0.5f, 0.95f}, {0, 1, 1, 1.2f}}};
static const profile CROWN = {
    5, 4, {{0, 0, -1, 0.45f}, {1, 0.25f, -0.1f, 0.7f}, {0.9f, 0.76f, 0.9f, 1.1f}, {0, 1, 1, 1.25f}}};
static const profile LOBE = {4, 3, {{0.85f, 0, -0.3f, 0.55f}, {1, 0.62f, 0.7f, 1.05f}, {0, 1, 1, 1.2f}}};

/* The trunk comes first. It starts below the ground, which may slope. */
static const part CONIFER[] = {{&TRUNK, 0.3f, -0.25f, 0.9f, 1},
                               {&TIER, 1, 0.12f, 0.42f, 0.8f},
                               {&TIER, 0.8f, 0.31f, 0.38f, 0.9f, .turn = 0.5f},
                               {&TIER, 0.58f, 0.5f, 0.33f, 1},
                               {&TIP, 0.37f, 0.69f, 0.31f, 1, .turn = 0.5f},
                               {0}};
static const part BROADLEAF[] = {{&TRUNK, 0.3f, -0.25f, 1.1f, 1},
                                 {&CROWN, 0.74f, 0.36f, 0.62f, 1},
                                 {&LOBE, 0.58f, 0.3f, 0.38f, 0.85f, 0.55f, 0.4f},
                                 {&LOBE, 0.55f, 0.38f, 0.38f, 0.95f, 0.55f, 3.2f},
                                 {0}};

/* Each ring is turned half a side from the last, which rounds the outline. */
static void add_ring(dio_mesher *mesher, const part *placed, uint32_t number, dio_vec3 foot,
                     dio_color color) {
    const ring *r = &placed->profile->rings[number];
    const uint32_t sides = placed->profile->sides;
    for (uint32_t side = 0; side < (r->radius > 0 ? sides : 1); side++) {
        float angle = placed->turn + 2 * DIO_PI * ((float)side + 0.5f * (float)number) / (float)sides;
        dio_vec3 out = r->radius > 0 ? (dio_vec3){sinf(angle), 0, cosf(angle)} : (dio_vec3){0};
        dio_vec3 place = dio_vec3_add_scaled(foot, out, r->radius * placed->radius);
        place.y += placed->foot + r->height * placed->height;
        out.y = r->radius > 0 ? r->tilt : copysignf(1, r->tilt);
        dio_mesher_vertex(
            mesher, (dio_vertex){place, dio_vec3_normalize(out),
                                 dio_vec4_of_color(dio_color_scale(color, r->light * placed->light), 0)});
    }
}

/* The rings start at those vertices, and the upper is the last that was added. */
static void join_rings(dio_mesher *mesher, uint32_t lower, uint32_t upper, uint32_t sides) {
    uint32_t below = upper - lower;
    uint32_t above = mesher->positions.count - upper;
    for (uint32_t side = 0; side < sides && !mesher->failed; side++) {
        if (below > 1) {
            dio_mesher_triangle(mesher, lower + side, lower + (side + 1) % sides,
                                upper + (above > 1 ? side : 0));
        }
        if (above > 1) {
            dio_mesher_triangle(mesher, lower + (below > 1 ? (side + 1) % sides : 0),
                                upper + (side + 1) % sides, upper + side);
        }
    }
}

/* Its lengths are metres by now. */
static void add_part(dio_mesher *mesher, const part *placed, dio_vec3 foot, dio_color color) {
    foot.x += sinf(placed->turn) * placed->out;
    foot.z += cosf(placed->turn) * placed->out;
    for (uint32_t number = 0, lower = 0; number < placed->profile->ring_count; number++) {
        uint32_t upper = mesher->positions.count;
        add_ring(mesher, placed, number, foot, color);
        if (number > 0) {
            join_rings(mesher, lower, upper, placed->profile->sides);
        }
        lower = upper;
    }
}

void dio_add_far_tree(dio_mesher *mesher, const dio_prop_look *look, dio_vec3 foot, dio_splitmix *chance) {
    float size = dio_splitmix_range(chance, 0.8f, 1.3f);
    dio_color leaves = dio_color_scale(look->far_color, dio_splitmix_range(chance, 0.8f, 1.2f));
    float turn = dio_splitmix_range(chance, -DIO_PI, DIO_PI);
    float radius = size * look->far_radius;
    float height = size * look->far_height;
    for (const part *p = look->far_pointed ? CONIFER : BROADLEAF; p->profile; p++) {
        part placed = {p->profile, p->radius * radius, p->foot * height, p->height * height,
                       p->light,   p->out * radius,    p->turn + turn};
        add_part(mesher, &placed, foot, p->profile == &TRUNK ? BARK : leaves);
    }
}
