/* The player's figure: input, ticks, clips, and the camera behind it. */
#include "town.h"

#define PIVOT_METRES 1.5f
#define FIELD_OF_VIEW (58 * DIO_DEGREES)
#define LOWEST_METRES (-50.0)
#define DROP_METRES 400.0f
#define BODY_RADIUS 0.3f
#define HEADROOM_METRES 2.2f /* it starts on whatever is within this much above the ground */
#define SPLASH_METRES 0.15f

/* Metres to the right, up and closer. Both look over the figure's large head. */
static const dio_vec3 BEHIND = {0, 0.45f, -1.1f};
static const dio_vec3 SHOULDER = {0.9f, 0.25f, 0.9f};

static const dio_clip_alias GAITS[] = {{"walk", "jog", DIO_FIGURE_JOG_SPEED},
                                       {"run", "sprint", DIO_FIGURE_SPRINT_SPEED}};

void hero_request(town *t) {
    t->hero.model = scenery_model(t, "hero");
}

void hero_place(town *t, dio_dvec3 place, float heading) {
    hero *h = &t->hero;
    dio_land_stream(t->scenery.land, place, 1, UINT32_MAX);
    dio_query world = dio_land_query(t->scenery.land);
    dio_cast_desc drop = {place, {0, -DROP_METRES, 0}, {DIO_SHAPE_SPHERE, .radius = BODY_RADIUS}};
    drop.origin.y = dio_maxf(dio_land_height(t->scenery.land, place.x, place.z), 0) + HEADROOM_METRES;
    dio_contact floor;
    while (dio_overlap(&world, &drop, &floor, 1) && drop.origin.y < DROP_METRES) {
        drop.origin.y += BODY_RADIUS; /* it is within a building, and starts on top */
    }
    place.y = drop.origin.y - BODY_RADIUS - (dio_cast(&world, &drop, &floor) ? floor.distance : 0);
    dio_walker_place(&h->walker, place, heading);
    h->feet = place;
    h->boom.yaw = dio_wrap_angle(heading + DIO_PI);
    h->boom.placed = false;
}

bool hero_begin(town *t, dio_dvec3 place, float heading) {
    hero *h = &t->hero;
    dio_actions *actions = dio_app_actions(t->app);
    h->entity = dio_spawn(t->scene, &(dio_spawn_desc){"hero", .model = h->model});
    h->animator = dio_animator_create(
        t->scene, &(dio_animator_desc){h->entity, h->model, GAITS, sizeof GAITS / sizeof *GAITS});
    if (!actions || !h->animator) {
        return false;
    }
    dio_action_define(
        actions, &(dio_action){"sprint", "Sprint", {DIO_KEY_LEFT_SHIFT, DIO_KEY_RIGHT_SHIFT, DIO_PAD_EAST}});
    dio_action_define(actions, &(dio_action){"dash", "Dash", {DIO_KEY_Q, DIO_PAD_WEST}});
    dio_action_define(actions, &(dio_action){"shoulder", NULL, {DIO_KEY_V, DIO_PAD_NORTH}});
    h->boom = dio_boom_from((dio_vec3){0, 0.1f, 3.6f});
    h->boom.shoulder = BEHIND;
    h->boom.radius = 0.32f;
    h->boom.min_pitch = -50 * DIO_DEGREES;
    h->boom.step_height = DIO_WALKER_STEP;
    h->boom.ground_mask = DIO_LAND_GROUND;
    h->boom.steep_cut = 0.65f;
    h->boom.hide_within = 1.2f;
    h->home = place;
    hero_place(t, place, heading);
    dio_scene_camera(t->scene)->eye = h->feet;
    return true;
}

static void tick(town *t, dio_actions *actions) {
    hero *h = &t->hero;
    dio_walker before = h->walker;
    dio_walker_input input = {dio_boom_direction(&h->boom, dio_actions_move(actions)),
                              dio_action_held(actions, "sprint")};
    input.jump = dio_action_consume(actions, "jump");
    input.dash = dio_action_consume(actions, "dash");
    dio_walker_step(&h->walker, &input, t->scenery.land);
    h->jumped |= h->walker.body.jumped;
    h->landed |= h->walker.body.landing_speed > 3;
    h->dashed |= h->walker.dash_wait > before.dash_wait;
    h->splashed |= before.depth < SPLASH_METRES && h->walker.depth >= SPLASH_METRES;
    if (h->walker.body.position.y < LOWEST_METRES) {
        hero_place(t, h->home, h->walker.body.heading);
    }
}

static void kick_up(town *t, uint32_t count, dio_color color, float lift) {
    dio_color light = dio_scene_environment(t->scene)->fog_color;
    dio_scene_burst(t->scene, dio_dvec3_offset(t->hero.feet, (dio_vec3){0, t->hero.walker.depth + 0.1f, 0}),
                    count,
                    &(dio_particles_desc){.lifetime = 0.55f,
                                          .area = {0.4f, 0, 0.4f},
                                          .velocity = {0, lift, 0},
                                          .scatter = 1.6f,
                                          .acceleration = {0, -3 * lift, 0},
                                          .drag = 2,
                                          .size = 0.4f / (1 + lift),
                                          .ink = {dio_color_scale(color, light.g), 0.4f}});
}

static void follow(town *t, float seconds) {
    hero *h = &t->hero;
    dio_query world = dio_land_query(t->scenery.land);
    dio_camera *camera = dio_scene_camera(t->scene);
    h->boom.grounded = h->walker.body.grounded;
    dio_boom_update(&h->boom, camera, dio_dvec3_offset(h->feet, (dio_vec3){0, PIVOT_METRES, 0}), &world,
                    seconds);
    camera->lens.fov = FIELD_OF_VIEW;
    camera->eye.y = fmax(camera->eye.y, dio_plan_water(t->scenery.plan, camera->eye) + h->boom.radius);
    dio_entity_set_visible(t->scene, h->entity, !h->boom.too_close);
}

void hero_update(town *t, float seconds) {
    hero *h = &t->hero;
    dio_actions *actions = dio_app_actions(t->app);
    dio_boom_turn(&h->boom, dio_actions_look(actions));
    if (dio_action_consume(actions, "shoulder")) { /* right, left, and behind again */
        float side = h->boom.shoulder.x;
        h->boom.shoulder =
            side < 0 ? BEHIND : (dio_vec3){side > 0 ? -SHOULDER.x : SHOULDER.x, SHOULDER.y, SHOULDER.z};
    }
    h->jumped = h->landed = h->dashed = h->splashed = false;
    for (h->owed_seconds += seconds; h->owed_seconds >= DIO_WALKER_TICK_SECONDS;) {
        h->owed_seconds -= DIO_WALKER_TICK_SECONDS;
        tick(t, actions);
    }
    uint64_t hash =
        dio_character_hash(&h->walker.body, 0); /* the scenery differs with the preset and the machine */
    dio_app_hash_state(t->app, &hash, sizeof hash);
    dio_pose pose = dio_walker_pose(&h->walker, h->owed_seconds / DIO_WALKER_TICK_SECONDS);
    h->feet = pose.position;
    dio_entity_set_position(t->scene, h->entity, pose.position);
    dio_entity_set_rotation(t->scene, h->entity, pose.rotation);
    dio_animator_update(h->animator, dio_walker_gait(&h->walker), h->walker.body.speed, seconds);
    if (h->splashed) {
        kick_up(t, 50, (dio_color){1, 1.2f, 1.3f}, 3.5f);
    } else if ((h->dashed || h->landed) && h->walker.depth == 0) {
        kick_up(t, 9, (dio_color){1.1f, 1, 0.8f}, 0.3f);
    }
    follow(t, seconds);
}
