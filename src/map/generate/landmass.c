/* The land is drawn as a skeleton: a thick trunk, limbs that taper into peninsulas and go on as island arcs,
 * and gulfs that cut in between them. Noise bends and frays that shape. Then the sea rises into the valleys
 * that rivers would have cut in it, which makes estuaries and fjords.
 *
 * Lengths here are in spans, the height of the whole landmass, unless their names say otherwise. */
#include "map/generate/landmass.h"

enum {
    SKETCH_DIVISOR = 4,
    MAX_STROKES = 256,
    TRUNK_JOINTS = 7,
    LIMB_JOINTS = 5,
    GULF_JOINTS = 5
};

static const float DEEPEST = -0.2f;
static const float BEND_REACH = 0.055f;
static const float BEND_WAVELENGTH = 0.3f;
static const float FRAY_WAVELENGTH = 0.16f;
static const float FRAY_SMOOTH = 0.02f;
static const float FRAY_RUGGED = 0.042f;
static const float FRAY_GAIN = 0.62f;
static const float OCEAN_MARGIN = 0.04f; /* inside the edge of the map, that is sunk whatever the noise did */
static const float OVAL_SINKING = 0.5f;  /* for each radius past the oval */
static const float TRIMMED_LAND = 0.09f; /* the share of the map that gulfs and the oval take back */
static const float SKERRY_WAVELENGTH = 0.03f;
static const float SKERRY_HEIGHT = 0.035f;
static const float RIA_DEPTH = 0.022f;

typedef struct strokes {
    map_stroke items[MAX_STROKES];
    uint32_t count;
} strokes;

typedef struct sketch {
    dio_random random;
    float span_km;
    dio_vec2 center_km;
    dio_vec2 trunk[TRUNK_JOINTS];
    strokes land;
    strokes gulfs;
} sketch;

/* A pen that moves in spans from the landmass's centre. */
typedef struct pen {
    dio_vec2 point;
    float heading;
    float radius;
} pen;

static float between(sketch *plan, float low, float high) {
    return dio_random_range(&plan->random, low, high);
}

/* How far out a point is: 0 at the centre, and 1 on the oval that the land keeps within. */
static float outness(dio_vec2 point) {
    return map_length((dio_vec2){point.x / 0.575f, point.y / 0.425f});
}

/* Turns a pen that is about to leave the oval, so that it runs along the edge instead. */
static void keep_within(pen *at, float length, float curl) {
    const float TURN = 0.2f;
    for (int turns = 0; turns < 7; turns++) {
        if (outness(map_advance(at->point, at->heading, length + at->radius)) > 1) {
            at->heading += copysignf(TURN, curl);
        }
    }
}

/* Moves the pen, and draws into `onto` unless that is NULL. */
static void draw(sketch *plan, strokes *onto, pen *at, float length, float radius) {
    pen ends[2] = {*at, {map_advance(at->point, at->heading, length), at->heading, radius}};
    *at = ends[1];
    if (!onto || onto->count == MAX_STROKES) {
        return;
    }
    map_stroke *stroke = &onto->items[onto->count++];
    for (int i = 0; i < 2; i++) {
        stroke->ends[i] = (dio_vec2){plan->center_km.x + ends[i].point.x * plan->span_km,
                                     plan->center_km.y + ends[i].point.y * plan->span_km};
        stroke->radius_km[i] = ends[i].radius * plan->span_km;
        stroke->peak[i] = stroke->radius_km[i];
    }
}

static void draw_trunk(sketch *plan) {
    const float LENGTH = 0.68f;
    float tilt = between(plan, -0.6f, 0.6f);
    float curl = between(plan, -0.33f, 0.33f);
    pen at = {map_advance((dio_vec2){0, 0}, tilt, -LENGTH / 2), tilt - curl * (TRUNK_JOINTS - 1) / 2, 0.13f};
    at.point = map_advance(at.point, tilt + DIO_PI / 2, curl * LENGTH / 2);
    for (int joint = 0; joint < TRUNK_JOINTS; joint++) {
        plan->trunk[joint] = at.point;
        draw(plan, &plan->land, &at, LENGTH / TRUNK_JOINTS, between(plan, 0.14f, 0.27f));
        at.heading += curl + between(plan, -0.25f, 0.25f);
    }
}

static void draw_island_arc(sketch *plan, pen at, float curl) {
    for (uint32_t islands = 2 + dio_random_below(&plan->random, 4); islands > 0; islands--) {
        float radius = between(plan, 0.012f, 0.036f);
        float strait = at.radius + radius + between(plan, 0.02f, 0.04f);
        keep_within(&at, strait + radius, curl);
        draw(plan, NULL, &at, strait, radius);
        draw(plan, &plan->land, &at, radius * between(plan, 0.5f, 2.5f), radius * between(plan, 0.5f, 1));
        at.heading += curl;
    }
}

static void draw_limb(sketch *plan, float heading) {
    int root = (int)((0.5f + 0.49f * cosf(heading)) * TRUNK_JOINTS);
    pen at = {plan->trunk[root], heading, between(plan, 0.07f, 0.14f)};
    float length = between(plan, 0.24f, 0.42f);
    float curl = between(plan, -0.3f, 0.3f);
    for (int joint = 0; joint < LIMB_JOINTS; joint++) {
        keep_within(&at, length / LIMB_JOINTS, curl);
        draw(plan, &plan->land, &at, length / LIMB_JOINTS, at.radius * between(plan, 0.62f, 1));
        at.heading += curl + between(plan, -0.25f, 0.25f);
    }
    draw_island_arc(plan, at, copysignf(0.2f, curl));
}

/* A gulf narrows to a strait here and there, and widens into a sea behind it. */
static void draw_gulf(sketch *plan, float heading) {
    pen at = {{cosf(heading) * 0.6f, sinf(heading) * 0.46f}, heading + DIO_PI, 0.07f};
    float length = between(plan, 0.2f, 0.42f);
    float curl = between(plan, -0.3f, 0.3f);
    for (int joint = 0; joint < GULF_JOINTS; joint++) {
        draw(plan, &plan->gulfs, &at, length / GULF_JOINTS, between(plan, 0.016f, 0.066f));
        at.heading += curl + between(plan, -0.3f, 0.3f);
    }
}

static void draw_sketch(const map_world *world, sketch *plan) {
    dio_vec2 size = world->preset->size_km;
    plan->random = map_random(world, "landmass");
    plan->span_km = size.y * world->preset->landmass_span;
    /* A slice looks at one side of a landmass that is larger than the map. */
    float aside_km = (plan->span_km - size.y) * 0.3f;
    plan->center_km = map_advance((dio_vec2){size.x / 2, size.y / 2}, between(plan, 0, 2 * DIO_PI), aside_km);
    draw_trunk(plan);
    uint32_t limbs = 6 + dio_random_below(&plan->random, 3);
    float first = between(plan, 0, 2 * DIO_PI);
    float spacing = 2 * DIO_PI / (float)limbs;
    for (uint32_t limb = 0; limb < limbs; limb++) {
        float heading = first + spacing * ((float)limb + between(plan, -0.25f, 0.25f));
        draw_limb(plan, heading);
        if (limb % 2 == 0) {
            draw_gulf(plan, heading + spacing / 2);
        }
    }
}

typedef struct shaping {
    float span_km;
    dio_vec2 center_km;
    bool surrounded;
    map_field shape;
    map_field gulfs;
    map_field fray;
    map_field skerries;
    map_field ruggedness;
    map_field drained; /* the shape above a low sea level, and later the valleys */
    float sea_level;
} shaping;

/* How far a place is sunk so that the land never meets the edge of the map. */
static float edge_sinking(map_grid grid, dio_vec2 point, float span_km) {
    dio_vec2 size = map_size_km(grid);
    float margin_km = OCEAN_MARGIN * span_km;
    dio_vec2 past = {dio_maxf(margin_km - dio_minf(point.x, size.x - point.x), 0),
                     dio_maxf(margin_km - dio_minf(point.y, size.y - point.y), 0)};
    float depth = map_length(past) / margin_km;
    return depth * depth * -DEEPEST * span_km;
}

static void fray_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 point = map_center(grid, x, y);
        float rugged = dio_smoothstep(-0.5f, 0.4f, dio_map_bilinear(work->ruggedness, point));
        float fray_km = work->fray.values[cell] * dio_lerp(FRAY_SMOOTH, FRAY_RUGGED, rugged) * work->span_km;
        work->shape.values[cell] +=
            fray_km - (work->surrounded ? edge_sinking(grid, point, work->span_km) : 0);
    }
}

/* Cuts the gulfs, and trims the land to its oval while there is still noise to come that will hide that. */
static void trim_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 out_km = map_delta(work->center_km, map_center(grid, x, y));
        float out = outness((dio_vec2){out_km.x / work->span_km, out_km.y / work->span_km});
        float land =
            dio_minf(work->shape.values[cell], work->sea_level + (1 - out) * OVAL_SINKING * work->span_km);
        work->shape.values[cell] = dio_minf(land, -work->gulfs.values[cell]);
    }
}

static void expose_row(void *user, int y) {
    const shaping *work = user;
    for (int cell = y * work->drained.grid.width; cell < (y + 1) * work->drained.grid.width; cell++) {
        work->drained.values[cell] = dio_maxf(work->drained.values[cell] - work->sea_level, 0);
    }
}

/* Turns drainage area into a valley's depth, which is greatest on rugged coasts. */
static void deepen_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->drained.grid;
    for (int x = 0; x < grid.width; x++) {
        float *value = &work->drained.values[map_cell(grid, x, y)];
        float rugged =
            dio_smoothstep(-0.3f, 0.4f, dio_map_bilinear(work->ruggedness, map_center(grid, x, y)));
        float stream = dio_minf(sqrtf(*value) / (0.022f * work->span_km), 1.6f);
        *value = stream * dio_lerp(0.5f, 3.2f, rugged) * RIA_DEPTH * work->span_km;
    }
}

static void drown_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        work->shape.values[map_cell(grid, x, y)] -= dio_map_bicubic(work->drained, map_center(grid, x, y));
    }
}

/* Rugged coasts break up into islands, on both sides of the shore. */
static void shatter_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 point = map_center(grid, x, y);
        float inland = (work->shape.values[cell] - work->sea_level) / work->span_km;
        float offshore = dio_smoothstep(-0.08f, -0.025f, inland) * dio_smoothstep(0.012f, -0.012f, inland);
        float rugged = dio_smoothstep(-0.1f, 0.5f, dio_map_bilinear(work->ruggedness, point));
        float rise =
            dio_lerp(0.25f, 1.5f, rugged) * offshore * SKERRY_HEIGHT * (work->skerries.values[cell] + 0.1f);
        work->shape.values[cell] += rise * work->span_km;
    }
}

static void level_row(void *user, int y) {
    const shaping *work = user;
    for (int cell = y * work->shape.grid.width; cell < (y + 1) * work->shape.grid.width; cell++) {
        work->shape.values[cell] -= work->sea_level;
    }
}

static void drown_valleys(const map_world *world, map_workshop *shop, shaping *work) {
    const float LOW_SEA_EXTRA_LAND = 0.14f;
    map_grid grid = map_coarsen(world->grid, 2);
    map_flow flow = dio_map_flow(shop, grid);
    work->drained = dio_map_field_resample(shop, work->shape, grid);
    work->sea_level =
        dio_map_field_quantile(shop, work->drained, world->preset->land_share + LOW_SEA_EXTRA_LAND);
    dio_map_each_row(shop, grid.height, expose_row, work);
    dio_map_flow_flood(shop, flow, work->drained, map_seed(world, "rias"));
    dio_map_flow_area(shop, flow, work->drained);
    dio_map_each_row(shop, grid.height, deepen_row, work);
    work->drained = dio_map_field_blur(shop, work->drained, 1);
    dio_map_each_row(shop, world->grid.height, drown_row, work);
}

map_field dio_map_shape_landmass(const map_world *world, map_workshop *shop) {
    sketch plan = {0};
    draw_sketch(world, &plan);
    float span = plan.span_km;
    map_grid grid = world->grid;
    map_grid coarse = map_coarsen(grid, SKETCH_DIVISOR);
    shaping work = {
        .span_km = span, .center_km = plan.center_km, .surrounded = world->preset->landmass_span <= 1};
    work.shape = dio_map_field_strokes(shop, coarse, plan.land.items, plan.land.count, DEEPEST * span);
    work.gulfs = dio_map_field_strokes(shop, coarse, plan.gulfs.items, plan.gulfs.count, -span);
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share + TRIMMED_LAND);
    dio_map_each_row(shop, coarse.height, trim_row, &work);

    map_noise bend = {map_seed(world, "bend"), BEND_WAVELENGTH * span, 5, 0.5f, false};
    map_noise ruggedness = {map_seed(world, "ruggedness"), BEND_WAVELENGTH * span, 2, 0.5f, false};
    work.shape = dio_map_field_warp(shop, work.shape, grid, bend, BEND_REACH * span);
    work.ruggedness = dio_map_field_noise(shop, coarse, ruggedness);
    work.fray = dio_map_field_noise(shop, grid,
                                    map_noise_for(world, "fray", grid, FRAY_WAVELENGTH * span, FRAY_GAIN));
    dio_map_each_row(shop, grid.height, fray_row, &work);
    drown_valleys(world, shop, &work);
    work.skerries = dio_map_field_noise(
        shop, grid, map_noise_for(world, "skerries", grid, SKERRY_WAVELENGTH * span, FRAY_GAIN));
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share);
    dio_map_each_row(shop, grid.height, shatter_row, &work);
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share);
    dio_map_each_row(shop, grid.height, level_row, &work);
    return work.shape;
}
