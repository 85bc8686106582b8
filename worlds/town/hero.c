/* The player's figure: input, ticks, clips, and the camera behind it. */
#include "town.h"

#define PIVOT_METRES 1.5f
#define FIELD_OF_VIEW (58 * DIO_DEGREES)
#define STEEPEST_LOOK 0.55f   /* radians below the level */
#define STEEPEST_AIM 1.5f     /* with a tool in hand, so that it reaches the tiles at one's feet */
#define LOOK_UP_SECONDS 0.17f /* once the tool is put away */
#define SETTLING_TICKS 6      /* for a realm in this process to send a new place, and the land around it */

/* Metres to the right, up and closer. Both look over the figure's large head. */
static const dio_vec3 BEHIND = {0, 0.45f, -1.1f};
static const dio_vec3 SHOULDER = {0.9f, 0.25f, 0.9f};

static void face_forward(town *t) {
    hero *h = &t->hero;
    h->walker = *dio_client_walker(t->session.client);
    h->feet = dio_client_self(t->session.client)->pose.position;
    h->boom.yaw = dio_wrap_angle(h->walker.body.heading + DIO_PI);
    h->boom.placed = false;
}

void hero_place(town *t, dio_dvec3 place, float heading) {
    dio_realm_teleport(t->session.realm, LONE_PLAYER, (dio_vec2){(float)place.x, (float)place.z}, heading);
    for (int i = 0; i < SETTLING_TICKS; i++) {
        dio_client_update(t->session.client, &(dio_walker_input){0}, DIO_WALKER_TICK_SECONDS);
    }
    face_forward(t);
}

bool hero_begin(town *t) {
    hero *h = &t->hero;
    dio_actions *actions = dio_app_actions(t->app);
    if (!actions) {
        return false;
    }
    dio_action_define(
        actions, &(dio_action){"sprint", "Sprint", {DIO_KEY_LEFT_SHIFT, DIO_KEY_RIGHT_SHIFT, DIO_PAD_EAST}});
    dio_action_define(actions, &(dio_action){"dash", "Dash", {DIO_KEY_Q, DIO_PAD_WEST}});
    dio_action_define(actions, &(dio_action){"shoulder", NULL, {DIO_KEY_V, DIO_PAD_RIGHT_STICK}});
    h->boom = dio_boom_from((dio_vec3){0, 0.1f, 3.6f});
    h->boom.shoulder = BEHIND;
    h->boom.radius = 0.32f;
    h->boom.min_pitch = -50 * DIO_DEGREES;
    h->boom.max_pitch = STEEPEST_AIM;
    h->boom.step_height = DIO_WALKER_STEP;
    h->boom.ground_mask = DIO_LAND_LAYER_GROUND;
    h->boom.steep_cut = 0.65f;
    h->boom.hide_within = 1.2f;
    tools_begin(t);
    voice_begin(t);
    welcome_begin(t);
    face_forward(t);
    person_show(t, &h->figure, dio_client_self(t->session.client), 0);
    dio_scene_camera(t->scene)->eye = h->feet;
    return true;
}

static void move(town *t, dio_actions *actions, float seconds) {
    hero *h = &t->hero;
    dio_dvec3 before = h->walker.body.position;
    dio_walker_input input = {dio_boom_direction(&h->boom, dio_actions_move(actions)),
                              dio_action_held(actions, "sprint")};
    input.jump = dio_action_consume(actions, "jump");
    input.dash = dio_action_consume(actions, "dash");
    t->session.state = dio_client_update(t->session.client, &input, seconds);
    h->walker = *dio_client_walker(t->session.client);
    h->feet = dio_client_self(t->session.client)->pose.position;
    h->boom.placed &= dio_vec3_length(dio_dvec3_delta(h->walker.body.position, before)) < 8;
}

static void follow(town *t, float seconds) {
    hero *h = &t->hero;
    dio_query world = dio_land_query(t->scenery.land);
    dio_camera *camera = dio_scene_camera(t->scene);
    h->boom.grounded = h->walker.body.grounded;
    dio_boom_update(&h->boom, camera, dio_dvec3_offset(h->feet, (dio_vec3){0, PIVOT_METRES, 0}), &world,
                    seconds);
    camera->lens.fov = FIELD_OF_VIEW;
    camera->eye.y = fmax(camera->eye.y, dio_land_plan_water(t->scenery.plan, camera->eye) + h->boom.radius);
    dio_entity_set_visible(t->scene, h->figure.entity, !h->boom.too_close && !h->hidden);
    if (h->hidden) {
        dio_entity_set_visible(t->scene, h->figure.shadow, false);
    }
}

/* The boom's own limit stays steep, or it could not rise out of a pit. */
static void look(town *t, dio_vec2 turn, float seconds) {
    dio_boom *boom = &t->hero.boom;
    float excess = dio_maxf(boom->pitch - STEEPEST_LOOK, 0) * expf(-seconds / LOOK_UP_SECONDS);
    dio_boom_turn(boom, turn);
    boom->pitch = t->tools.armed ? boom->pitch : dio_minf(boom->pitch, STEEPEST_LOOK + excess);
}

void hero_update(town *t, float seconds) {
    hero *h = &t->hero;
    dio_actions *actions = dio_app_actions(t->app);
    look(t, dio_actions_look(actions), seconds);
    if (dio_action_consume(actions, "shoulder")) { /* right, left, and behind again */
        h->side = h->side < 0 ? 0 : h->side > 0 ? -1 : 1;
    }
    float side =
        h->side == 0 && t->tools.armed ? 1 : h->side; /* or the figure would hide the crosshair's target */
    side *= dio_minf(dio_app_aspect(t->app), 1);      /* or an upright phone would lose the figure */
    h->boom.shoulder = side == 0 ? BEHIND : (dio_vec3){side * SHOULDER.x, SHOULDER.y, SHOULDER.z};
    move(t, actions, seconds);
    dio_player drawn = *dio_client_self(t->session.client);
    drawn.profile = picker_looks(t);
    person_show(t, &h->figure, &drawn, seconds);
    uint64_t hash =
        dio_character_hash(&h->walker.body, 0); /* the scenery differs with the preset and the machine */
    dio_app_hash_state(t->app, &hash, sizeof hash);
    follow(t, seconds);
}
