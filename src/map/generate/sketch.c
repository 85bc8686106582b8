/* Lengths are in spans, and angles in radians. */
#include "map/generate/sketch.h"

enum {
    TRUNK_JOINTS = 7,
    JOINTS = 5, /* of a limb or a gulf */
    LEAST_LIMBS = 6,
    EXTRA_LIMBS = 3,
    LEAST_ISLANDS = 2,
    EXTRA_ISLANDS = 4
};

static const float CURL = 0.3f;    /* the most that anything bends steadily at each joint */
static const float WANDER = 0.25f; /* and at random */
static const float SLICE_OFFSET = 0.3f;

static const float TRUNK_LENGTH = 0.68f;
static const float TRUNK_TILT = 0.6f;
static const map_interval TRUNK_RADIUS = {0.14f, 0.27f};

static const map_interval LIMB_LENGTH = {0.24f, 0.42f};
static const map_interval LIMB_RADIUS = {0.07f, 0.14f};
static const map_interval LIMB_RADIUS_KEPT = {0.62f, 1};

static const float ARC_CURL = 0.2f;
static const map_interval STRAIT = {0.02f, 0.04f};
static const map_interval ISLAND_RADIUS = {0.012f, 0.036f};
static const map_interval ISLAND_LENGTH_RADII = {0.5f, 2.5f};

static const dio_vec2 GULF_MOUTH_OVAL = {0.6f, 0.46f};
static const map_interval GULF_LENGTH = {0.2f, 0.42f};
static const map_interval GULF_RADIUS = {0.016f, 0.066f};

typedef struct artist {
    map_sketch *sketch;
    dio_splitmix random;
    dio_vec2 trunk[TRUNK_JOINTS];
} artist;

typedef struct pen {
    dio_vec2 point;
    float heading;
    float radius;
} pen;

/* Moves the pen, and draws into `onto` unless that is NULL. */
static void draw(const map_sketch *sketch, map_strokes *onto, pen *at, float length, float radius) {
    pen ends[2] = {*at, {map_advance(at->point, at->heading, length), at->heading, radius}};
    *at = ends[1];
    if (!onto || onto->count == MAP_MAX_STROKES) {
        return;
    }
    map_stroke *stroke = &onto->items[onto->count++];
    for (int i = 0; i < 2; i++) {
        stroke->ends[i] = (dio_vec2){sketch->center_km.x + ends[i].point.x * sketch->span_km,
                                     sketch->center_km.y + ends[i].point.y * sketch->span_km};
        stroke->radius_km[i] = ends[i].radius * sketch->span_km;
        stroke->peak[i] = stroke->radius_km[i];
    }
}

/* Turns a pen that is about to leave the oval, so that it runs along the edge instead. */
static void keep_within(pen *at, float length, float curl) {
    const int MOST_TURNS = 7;
    for (int turns = 0; turns < MOST_TURNS; turns++) {
        if (map_outness(map_advance(at->point, at->heading, length + at->radius)) > 1) {
            at->heading += copysignf(ARC_CURL, curl);
        }
    }
}

/* An arc whose middle is near the centre. */
static void draw_trunk(artist *hand) {
    float tilt = map_jitter(&hand->random, TRUNK_TILT);
    float curl = map_jitter(&hand->random, CURL);
    dio_vec2 start = map_advance((dio_vec2){0, 0}, tilt, -TRUNK_LENGTH / 2);
    pen at = {map_advance(start, tilt + DIO_PI / 2, curl * TRUNK_LENGTH / 2),
              tilt - curl * (TRUNK_JOINTS - 1) / 2, TRUNK_RADIUS.from};
    for (int joint = 0; joint < TRUNK_JOINTS; joint++) {
        hand->trunk[joint] = at.point;
        draw(hand->sketch, &hand->sketch->land, &at, TRUNK_LENGTH / TRUNK_JOINTS,
             map_draw(&hand->random, TRUNK_RADIUS));
        at.heading += curl + map_jitter(&hand->random, WANDER);
    }
}

static void draw_island_arc(artist *hand, pen at, float curl) {
    for (uint32_t left = LEAST_ISLANDS + dio_splitmix_below(&hand->random, EXTRA_ISLANDS); left > 0; left--) {
        float radius = map_draw(&hand->random, ISLAND_RADIUS);
        float leap = at.radius + map_draw(&hand->random, STRAIT) + radius;
        float length = radius * map_draw(&hand->random, ISLAND_LENGTH_RADII);
        keep_within(&at, leap + radius, curl);
        draw(hand->sketch, NULL, &at, leap, radius);
        draw(hand->sketch, &hand->sketch->land, &at, length,
             radius * map_draw(&hand->random, LIMB_RADIUS_KEPT));
        at.heading += curl;
    }
}

/* A limb that heads east starts from the east of the trunk. */
static void draw_limb(artist *hand, float heading) {
    int root = DIO_MIN((int)((1 + cosf(heading)) / 2 * TRUNK_JOINTS), TRUNK_JOINTS - 1);
    pen at = {hand->trunk[root], heading, map_draw(&hand->random, LIMB_RADIUS)};
    float step = map_draw(&hand->random, LIMB_LENGTH) / JOINTS;
    float curl = map_jitter(&hand->random, CURL);
    for (int joint = 0; joint < JOINTS; joint++) {
        keep_within(&at, step, curl);
        draw(hand->sketch, &hand->sketch->land, &at, step,
             at.radius * map_draw(&hand->random, LIMB_RADIUS_KEPT));
        at.heading += curl + map_jitter(&hand->random, WANDER);
    }
    draw_island_arc(hand, at, copysignf(ARC_CURL, curl));
}

/* A gulf narrows to a strait here and there, and widens into a sea behind it. */
static void draw_gulf(artist *hand, float heading) {
    pen at = {{cosf(heading) * GULF_MOUTH_OVAL.x, sinf(heading) * GULF_MOUTH_OVAL.y},
              heading + DIO_PI,
              GULF_RADIUS.to};
    float step = map_draw(&hand->random, GULF_LENGTH) / JOINTS;
    float curl = map_jitter(&hand->random, CURL);
    for (int joint = 0; joint < JOINTS; joint++) {
        draw(hand->sketch, &hand->sketch->gulfs, &at, step, map_draw(&hand->random, GULF_RADIUS));
        at.heading += curl + map_jitter(&hand->random, WANDER);
    }
}

void dio_map_sketch(const map_world *world, map_sketch *sketch) {
    dio_vec2 size = world->preset->size_km;
    artist hand = {.sketch = sketch, .random = map_random(world, "landmass")};
    *sketch = (map_sketch){.span_km = size.y * world->preset->landmass_span};
    /* A slice looks at one side of a landmass that is larger than the map. */
    sketch->center_km = map_advance((dio_vec2){size.x / 2, size.y / 2}, map_jitter(&hand.random, DIO_PI),
                                    (sketch->span_km - size.y) * SLICE_OFFSET);
    draw_trunk(&hand);
    uint32_t limbs = LEAST_LIMBS + dio_splitmix_below(&hand.random, EXTRA_LIMBS);
    float first = map_jitter(&hand.random, DIO_PI);
    float spacing = 2 * DIO_PI / (float)limbs;
    for (uint32_t limb = 0; limb < limbs; limb++) {
        float heading = first + spacing * (float)limb + map_jitter(&hand.random, WANDER);
        draw_limb(&hand, heading);
        if (limb % 2 == 0) {
            draw_gulf(&hand, heading + spacing / 2);
        }
    }
}
