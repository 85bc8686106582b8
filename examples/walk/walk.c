/* A walk round a stone circle at dusk: one source for a window, a page and a headless run.
 * Click for mouse look. W, A, S and D or the left stick walk; a finger drags the view round. */
#include <diorama/diorama.h>

#define EYE_METRES 1.7f
#define WALK_METRES_PER_SECOND 4.0f
#define RADIANS_PER_PIXEL 0.0025f
#define RADIANS_PER_DRAG 2.0f
#define STICK_RADIANS_PER_SECOND 2.5f
#define RING_METRES 9.0f
#define Y_AXIS ((dio_vec3){0, 1, 0})

enum {
    STONES = 16
};

static const dio_vec2 STONE[] = {{0.78f, -0.1f}, {0.8f, 0.8f},  {0.72f, 2.2f},
                                 {0.6f, 3.3f},   {0.45f, 3.5f}, {0, 3.55f}};
static const dio_vec2 BRAZIER[] = {{0.55f, 0},   {0.5f, 0.12f},  {0.2f, 0.2f},  {0.16f, 0.6f},
                                   {0.5f, 0.8f}, {0.68f, 1.05f}, {0.6f, 1.05f}, {0, 0.9f}};

/* Patches of a second colour, from crossed waves in world space. */
static const dio_hook_desc MOTTLE = {
    .name = "mottle",
    .surface = "vec3 p = surface.position * parameters[0].w;\n"
               "p += sin(p.yzx * 1.7) + 0.5 * sin(p.zxy * 4.3) + 0.2 * sin(p.yzx * 13.0);\n"
               "float patches = smoothstep(-0.6, 0.9, sin(p.x) * sin(p.z) + 0.4 * sin(p.y));\n"
               "surface.base_color = mix(surface.base_color, parameters[0].rgb, patches);",
};

typedef struct walk {
    dio_entity player;
    dio_entity gaze; /* a metre ahead of the eye while the mouse steers, and hidden otherwise */
    dio_entity fire;
    float yaw, pitch, seconds;
} walk;

static dio_material mottled(dio_assets *assets, dio_hook hook, uint32_t color, uint32_t patches,
                            float scale) {
    dio_material_desc desc = dio_material_defaults();
    dio_color second = dio_srgb(patches);
    desc.base_color = dio_srgb(color);
    desc.roughness = 0.9f;
    desc.hooks[0] = hook;
    desc.parameters[0] = (dio_vec4){second.r, second.g, second.b, scale};
    return dio_material_create(assets, &desc);
}

static void set_dusk(dio_environment *environment) {
    environment->sun_direction = (dio_vec3){-0.7f, 0.24f, -0.65f};
    environment->sun_color = dio_srgb(0xFFC48C);
    environment->sun_intensity = 4;
    environment->sky = (dio_sky){dio_srgb(0x4A6399), dio_srgb(0xE3B79A), dio_srgb(0x4B4A3C), 0.3f};
    environment->fog_color = environment->sky.horizon;
    environment->fog_start = 15;
    environment->fog_density = 0.015f;
}

static void raise_stones(dio_scene *scene, dio_mesh stone, dio_mesh lintel) {
    for (int i = 0; i < STONES; i++) {
        dio_quat turn = dio_quat_axis_angle(Y_AXIS, ((float)i + 0.5f) * 2 * DIO_PI / STONES);
        dio_dvec3 foot =
            dio_dvec3_offset((dio_dvec3){0}, dio_quat_rotate(turn, (dio_vec3){0, 0, RING_METRES}));
        dio_spawn(scene, &(dio_spawn_desc){
                             .mesh = stone, .position = foot, .rotation = turn, .scale = {1, 1, 0.65f}});
        if (i % 2 == 0) {
            turn = dio_quat_axis_angle(Y_AXIS, (float)i * 2 * DIO_PI / STONES);
            dio_vec3 top = dio_quat_rotate(turn, (dio_vec3){0, 3.8f, RING_METRES * 0.98f});
            dio_spawn(scene,
                      &(dio_spawn_desc){.mesh = lintel, .position = {top.x, top.y, top.z}, .rotation = turn});
        }
    }
}

static void start(dio_app *app) {
    walk *w = dio_app_user(app);
    dio_assets *assets = dio_app_assets(app);
    dio_scene *scene = dio_app_scene(app);
    dio_hook hook = dio_hook_create(assets, &MOTTLE);
    dio_material rock = mottled(assets, hook, 0xA7A196, 0x868672, 1.6f);
    set_dusk(dio_scene_environment(scene));
    dio_spawn(scene,
              &(dio_spawn_desc){
                  .mesh = dio_mesh_plane(assets, 900, 900, mottled(assets, hook, 0x5D7A3A, 0x78833F, 0.7f))});
    raise_stones(scene, dio_mesh_lathe(assets, STONE, sizeof STONE / sizeof STONE[0], rock),
                 dio_mesh_box(assets, (dio_vec3){4.7f, 0.65f, 0.95f}, rock));
    dio_spawn(scene, &(dio_spawn_desc){
                         .mesh = dio_mesh_lathe(assets, BRAZIER, sizeof BRAZIER / sizeof BRAZIER[0], rock)});

    dio_mesh ball = dio_mesh_sphere(assets, 1, (dio_material){0});
    w->fire = dio_spawn(
        scene, &(dio_spawn_desc){.mesh = ball, .position = {0, 1.4, 0}, .scale = {0.28f, 0.28f, 0.28f}});
    dio_entity_set_emissive(scene, w->fire, (dio_color){6, 2, 0.3f});
    w->player = dio_spawn(scene, &(dio_spawn_desc){.name = "player", .position = {0.6, EYE_METRES, 17}});
    w->gaze = dio_spawn(scene, &(dio_spawn_desc){.name = "gaze",
                                                 .parent = w->player,
                                                 .mesh = ball,
                                                 .position = {0, 0, -1},
                                                 .scale = {0.003f, 0.003f, 0.003f}});
    dio_entity_set_emissive(scene, w->gaze, (dio_color){1, 1, 1});
    dio_entity_set_casts_shadow(scene, w->gaze, false);
    w->yaw = 0.1f;
    dio_app_want_mouse_look(app, true);
}

static float key_axis(const dio_app *app, dio_key less, dio_key more) {
    return (float)dio_key_down(app, more) - (float)dio_key_down(app, less);
}

static void update(dio_app *app, float seconds) {
    walk *w = dio_app_user(app);
    dio_scene *scene = dio_app_scene(app);
    const dio_input *input = dio_app_input(app);
    float stick = STICK_RADIANS_PER_SECOND * seconds;
    w->yaw -=
        input->look.x * RADIANS_PER_PIXEL - input->drag.x * RADIANS_PER_DRAG + input->sticks[1].x * stick;
    w->pitch -=
        input->look.y * RADIANS_PER_PIXEL - input->drag.y * RADIANS_PER_DRAG + input->sticks[1].y * stick;
    w->pitch = dio_clamp(w->pitch, -1.4f, 1.4f);
    if (dio_key_pressed(app, DIO_KEY_ESCAPE)) {
        dio_log(DIO_INFO, "Click to look around again.");
    }

    dio_quat heading = dio_quat_axis_angle(Y_AXIS, w->yaw);
    dio_vec3 wish = {key_axis(app, DIO_KEY_A, DIO_KEY_D) + input->sticks[0].x, 0,
                     key_axis(app, DIO_KEY_W, DIO_KEY_S) + input->sticks[0].y};
    float step = WALK_METRES_PER_SECOND * seconds / dio_maxf(dio_vec3_length(wish), 1);
    dio_dvec3 eye = dio_dvec3_offset(dio_entity_position(scene, w->player),
                                     dio_vec3_scale(dio_quat_rotate(heading, wish), step));
    dio_entity_set_position(scene, w->player, eye);
    dio_entity_set_rotation(scene, w->player,
                            dio_quat_mul(heading, dio_quat_axis_angle((dio_vec3){1, 0, 0}, w->pitch)));
    dio_entity_set_visible(scene, w->gaze, input->looking);
    *dio_scene_camera(scene) =
        (dio_camera){eye, dio_entity_world_position(scene, w->gaze), .lens.fov = 60 * DIO_DEGREES};

    w->seconds += seconds;
    float flicker = 1 + 0.15f * sinf(w->seconds * 11) * sinf(w->seconds * 4.7f);
    dio_entity_set_light(scene, w->fire, &(dio_light){.color = {1, 0.5f, 0.15f}, .intensity = 90 * flicker});
}

int main(int argc, char **argv) {
    static walk w;
    return dio_run(&(dio_app_desc){
        .title = "Walk", .argc = argc, .argv = argv, .user = &w, .start = start, .update = update});
}
