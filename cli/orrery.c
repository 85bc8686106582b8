#include "orrery.h"

#define COUNT(array) (uint32_t)(sizeof(array) / sizeof((array)[0]))
#define Y_AXIS ((dio_vec3){0, 1, 0})
#define DIAL_HEIGHT 0.19f
#define GLOBE_HEIGHT 0.86f
#define ARM_SPACING 0.05f
#define YEAR_SECONDS 9.0f /* of a planet half a metre out */

enum {
    DIAL_TICKS = 72,
    FEET = 3,
    GEAR_TEETH = 20
};

typedef struct planet {
    float orbit, radius, start_degrees;
    uint32_t colors[2];
    float bands, swirl, roughness; /* how its two colours are mixed, and its finish */
    bool ringed, has_moon;
} planet;

static const planet PLANETS[ORRERY_PLANETS] = {
    {0.33f, 0.042f, 345, {0xE8C58A, 0xC08A45}, 3, 1.5f, 0.35f},
    {0.53f, 0.066f, 175, {0x1A55A8, 0x5E9B52}, 0, 5.0f, 0.2f, .has_moon = true},
    {0.72f, 0.052f, 245, {0xC8552D, 0x7E3320}, 0, 3.5f, 0.6f},
    {0.92f, 0.118f, 50, {0xEAD9BC, 0xB06F42}, 15, 0.9f, 0.3f, .has_moon = true},
    {1.13f, 0.088f, 215, {0xE6CF96, 0xC2A060}, 11, 0.3f, 0.3f, .ringed = true},
};

/* Lathe profiles, as (radius, height). */
static const dio_vec2 PLINTH[] = {
    {0, 0.05f},       {0.80f, 0.05f},  {0.83f, 0.058f}, {0.845f, 0.078f}, {0.83f, 0.098f}, {0.80f, 0.106f},
    {0.775f, 0.112f}, {0.755f, 0.13f}, {0.75f, 0.155f}, {0.765f, 0.16f},  {0.765f, 0.18f}, {0, 0.18f},
};
static const dio_vec2 DIAL[] = {{0.72f, 0.18f}, {0.72f, DIAL_HEIGHT}, {0, DIAL_HEIGHT}};
static const dio_vec2 COLUMN[] = {
    {0.17f, DIAL_HEIGHT}, {0.17f, 0.205f}, {0.15f, 0.21f},  {0.10f, 0.222f}, {0.065f, 0.245f},
    {0.045f, 0.28f},      {0.04f, 0.31f},  {0.024f, 0.31f}, {0.024f, 0.62f}, {0.04f, 0.635f},
    {0.024f, 0.65f},      {0.013f, 0.68f}, {0.013f, 0.74f},
};
static const dio_vec2 UNIT_ROD[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const dio_vec2 UNIT_RING[] = {{1.35f, 0}, {2.0f, -0.012f}, {2.0f, 0.012f}, {1.35f, 0}};

/* Mixes the base colour with parameters[0] in bands of latitude, bent by parameters[1].y. */
static const dio_hook_desc MARBLING = {
    .name = "marbling",
    .surface =
        "float turn = surface.uv.x * 2.0 * PI, climb = surface.uv.y * PI;\n"
        "vec3 p = vec3(sin(turn) * sin(climb), cos(climb), cos(turn) * sin(climb));\n"
        "vec3 q = p * 2.3 + 0.8 * sin(p.yzx * 4.7 + 1.0) + 0.3 * sin(p.zxy * 11.0);\n"
        "float wave = sin(p.y * parameters[1].x + parameters[1].y * sin(q.x) * sin(q.y + q.z) - 0.5);\n"
        "surface.base_color = mix(surface.base_color, parameters[0].rgb, smoothstep(-0.1, 0.5, wave));",
};

/* A wood's growth rings, seen in a slab cut along the trunk. */
static const dio_hook_desc GRAIN = {
    .name = "grain",
    .surface = "vec3 p = surface.position;\n"
               "float ring = length(vec2(p.z + 0.06 * sin(p.x * 3.0), p.y * 2.0 + 0.3 + 0.1 * p.x)) * 90.0;\n"
               "surface.base_color *= 0.8 + 0.22 * sin(ring + 1.5 * sin(ring * 0.37));",
};

/* Brightest where it faces the eye, as the real one is. */
static const dio_hook_desc LIMB_DARKENING = {
    .name = "limb darkening",
    .surface = "float facing = max(dot(surface.normal, surface.to_eye), 0.0);\n"
               "surface.emissive *= mix(vec3(0.45, 0.12, 0.0), vec3(1.6, 2.2, 4.0), facing * facing);",
};

typedef struct workshop {
    dio_assets *assets;
    dio_scene *scene;
    dio_material brass, ivory;
    dio_mesh ball, rod, block;
    dio_hook marbling;
} workshop;

static dio_material_desc finish(uint32_t color, float metallic, float roughness) {
    dio_material_desc desc = dio_material_defaults();
    desc.base_color = dio_srgb(color);
    desc.metallic = metallic;
    desc.roughness = roughness;
    return desc;
}

static dio_material make(const workshop *w, dio_material_desc desc) {
    return dio_material_create(w->assets, &desc);
}

static dio_entity add(const workshop *w, dio_entity parent, dio_mesh mesh, dio_dvec3 position,
                      dio_vec3 scale) {
    return dio_spawn(w->scene,
                     &(dio_spawn_desc){.parent = parent, .mesh = mesh, .position = position, .scale = scale});
}

static dio_entity add_ball(const workshop *w, dio_entity parent, dio_dvec3 position, float radius) {
    return add(w, parent, w->ball, position, (dio_vec3){radius, radius, radius});
}

static void add_rod(const workshop *w, dio_entity parent, dio_dvec3 foot, float radius, float length,
                    bool level) {
    dio_entity rod = add(w, parent, w->rod, foot, (dio_vec3){radius, length, radius});
    dio_entity_set_rotation(w->scene, rod, dio_quat_axis_angle((dio_vec3){0, 0, -1}, level ? DIO_PI / 2 : 0));
}

/* A block lying along the radius of a circle, `turns` of the way round. */
static void add_spoke(const workshop *w, dio_entity parent, float turns, float radius, float height,
                      dio_vec3 size) {
    dio_quat rotation = dio_quat_axis_angle(Y_AXIS, turns * 2 * DIO_PI);
    dio_dvec3 position =
        dio_dvec3_offset((dio_dvec3){0}, dio_quat_rotate(rotation, (dio_vec3){radius, height, 0}));
    dio_entity_set_rotation(w->scene, add(w, parent, w->block, position, size), rotation);
}

static void build_stand(const workshop *w, dio_entity root) {
    dio_material_desc walnut = finish(0x5A3420, 0, 0.32f);
    walnut.hooks[0] = dio_hook_create(w->assets, &GRAIN);
    dio_dvec3 origin = {0};
    dio_vec3 same = {1, 1, 1};
    add(w, root, dio_mesh_lathe(w->assets, PLINTH, COUNT(PLINTH), make(w, walnut)), origin, same);
    add(w, root, dio_mesh_lathe(w->assets, DIAL, COUNT(DIAL), make(w, finish(0x16284E, 0, 0.3f))), origin,
        same);
    add(w, root, dio_mesh_lathe(w->assets, COLUMN, COUNT(COLUMN), w->brass), origin, same);
    const dio_vec2 inlays[] = {{0.725f, 0.011f}, {0.60f, 0.003f}, {0.36f, 0.003f}};
    for (uint32_t i = 0; i < COUNT(inlays); i++) {
        add(w, root, dio_mesh_torus(w->assets, inlays[i].x, inlays[i].y, w->brass),
            (dio_dvec3){0, DIAL_HEIGHT, 0}, same);
    }
    for (int tick = 0; tick < DIAL_TICKS; tick++) {
        float length = tick % 6 == 0 ? 0.34f : 0.045f;
        add_spoke(w, root, (float)tick / DIAL_TICKS, 0.70f - length / 2, DIAL_HEIGHT,
                  (dio_vec3){length, 0.003f, 0.005f});
    }
    for (int foot = 0; foot < FEET; foot++) {
        float angle = ((float)foot + 0.3f) * 2 * DIO_PI / FEET;
        add(w, root, w->ball, (dio_dvec3){0.7f * cosf(angle), 0.035f, 0.7f * sinf(angle)},
            (dio_vec3){0.07f, 0.035f, 0.07f});
    }
}

static void build_sun(const workshop *w, dio_entity root) {
    dio_material_desc amber = finish(0xA85A10, 0, 0.25f);
    amber.hooks[0] = dio_hook_create(w->assets, &LIMB_DARKENING);
    amber.emissive = (dio_color){1.0f, 0.42f, 0.05f};
    dio_entity sun = add_ball(w, root, (dio_dvec3){0, GLOBE_HEIGHT, 0}, 0.15f);
    dio_entity_set_material(w->scene, sun, make(w, amber));
    dio_entity_set_light(w->scene, sun, &(dio_light){.color = {1, 0.7f, 0.35f}, .intensity = 0.6f});
}

static dio_entity build_globe(const workshop *w, dio_entity arm, const planet *p) {
    dio_material_desc stone = finish(p->colors[0], 0, p->roughness);
    dio_color second = dio_srgb(p->colors[1]);
    stone.hooks[0] = w->marbling;
    stone.parameters[0] = (dio_vec4){second.r, second.g, second.b};
    stone.parameters[1] = (dio_vec4){p->bands, p->swirl};

    dio_entity globe =
        dio_spawn(w->scene, &(dio_spawn_desc){.parent = arm, .position = {p->orbit, GLOBE_HEIGHT, 0}});
    dio_entity ball = add_ball(w, globe, (dio_dvec3){0}, p->radius);
    dio_entity_set_material(w->scene, ball, make(w, stone));
    if (p->ringed) {
        dio_mesh mesh = dio_mesh_lathe(w->assets, UNIT_RING, COUNT(UNIT_RING), w->brass);
        dio_entity ring = add(w, globe, mesh, (dio_dvec3){0}, (dio_vec3){p->radius, p->radius, p->radius});
        dio_entity_set_rotation(w->scene, ring, dio_quat_axis_angle((dio_vec3){1, 0, 0}, 24 * DIO_DEGREES));
    }
    if (p->has_moon) {
        float out = p->radius + 0.05f;
        float below = p->radius + 0.02f;
        add_rod(w, globe, (dio_dvec3){0, -below, 0}, 0.003f, out, true);
        add_rod(w, globe, (dio_dvec3){out, -below, 0}, 0.003f, below, false);
        dio_entity_set_material(w->scene, add_ball(w, globe, (dio_dvec3){out, 0, 0}, 0.018f), w->ivory);
    }
    return globe;
}

/* The outermost planet has the lowest arm and the largest gear. */
static dio_entity build_arm(const workshop *w, dio_entity root, int index) {
    float height = 0.35f + ARM_SPACING * (float)(ORRERY_PLANETS - 1 - index);
    float orbit = PLANETS[index].orbit;
    float gear = 0.05f + 0.018f * (float)index;
    dio_entity arm = dio_spawn(w->scene, &(dio_spawn_desc){.parent = root});
    add_rod(w, arm, (dio_dvec3){0, height - 0.009f, 0}, gear, 0.018f, false);
    for (int tooth = 0, teeth = GEAR_TEETH + 6 * index; tooth < teeth; tooth++) {
        add_spoke(w, arm, (float)tooth / (float)teeth, gear, height, (dio_vec3){0.018f, 0.014f, 0.008f});
    }
    add_rod(w, arm, (dio_dvec3){0, height, 0}, 0.007f, orbit, true);
    add_ball(w, arm, (dio_dvec3){orbit, height, 0}, 0.016f);
    add_rod(w, arm, (dio_dvec3){orbit, height, 0}, 0.0055f, GLOBE_HEIGHT - height, false);
    return arm;
}

bool orrery_build(orrery *o, dio_app *app, dio_viewer *viewer) {
    workshop w = {dio_app_assets(app), dio_app_scene(app)};
    w.brass = make(&w, finish(0xE9C271, 1, 0.26f));
    w.ivory = make(&w, finish(0xEDE6D6, 0, 0.45f));
    w.ball = dio_mesh_sphere(w.assets, 1, w.brass);
    w.rod = dio_mesh_lathe(w.assets, UNIT_ROD, COUNT(UNIT_ROD), w.brass);
    w.block = dio_mesh_box(w.assets, (dio_vec3){1, 1, 1}, w.brass);
    w.marbling = dio_hook_create(w.assets, &MARBLING);

    dio_entity root = dio_spawn(w.scene, &(dio_spawn_desc){.name = "orrery"});
    build_stand(&w, root);
    build_sun(&w, root);
    for (int i = 0; i < ORRERY_PLANETS; i++) {
        o->arms[i] = build_arm(&w, root, i);
        o->globes[i] = build_globe(&w, o->arms[i], &PLANETS[i]);
    }
    orrery_turn(o, w.scene, 0);
    dio_viewer_stage(viewer, app, (dio_bounds){{-0.72, 0, -0.72}, {0.72, 1, 0.72}});
    return dio_assets_error(w.assets)->status == DIO_OK && dio_scene_error(w.scene)->status == DIO_OK;
}

void orrery_turn(const orrery *o, dio_scene *scene, float seconds) {
    for (int i = 0; i < ORRERY_PLANETS; i++) {
        float year = YEAR_SECONDS * powf(PLANETS[i].orbit / 0.5f, 1.5f); /* Kepler's third law */
        float angle = PLANETS[i].start_degrees * DIO_DEGREES + 2 * DIO_PI * seconds / year;
        dio_entity_set_rotation(scene, o->arms[i], dio_quat_axis_angle(Y_AXIS, angle));
        dio_entity_set_rotation(scene, o->globes[i],
                                dio_quat_axis_angle(Y_AXIS, PLANETS[i].ringed ? -angle : seconds));
    }
}
