/* Players' figures, and the dust and sounds of their bodies. All of it follows from what is drawn, so the
 * hero and the others are alike. */
#include "town.h"

#include <string.h>

#define SHADOW_METRES 0.55f
#define SPLASH_METRES 0.15f /* of depth */
#define HARD_LANDING_SPEED 3.0f
#define STROKE_SECONDS 0.55f

static const dio_clip_alias GAITS[] = {{"walk", "jog", DIO_FIGURE_JOG_SPEED},
                                       {"run", "sprint", DIO_FIGURE_SPRINT_SPEED}};

void people_request(town *t) {
    static const char *const KEYS[CHARACTERS] = {"hero", "hero_bob", "hero_ponytail", "hero_beard"};
    for (int i = 0; i < CHARACTERS; i++) {
        t->characters[i] = scenery_model(t, KEYS[i]);
    }
    t->contact_shadow = dio_contact_shadow_mesh(t->assets, SHADOW_METRES);
}

static void dismiss(town *t, person *p) {
    dio_animator_destroy(p->animator);
    dio_despawn(t->scene, p->entity);
    dio_despawn(t->scene, p->shadow);
    *p = (person){0};
}

static void dress(town *t, person *p, const dio_player *player) {
    uint32_t character = player->profile.character % CHARACTERS;
    uint32_t outfit = player->profile.outfit % OUTFITS;
    if (p->id != player->id || p->character != character) {
        dio_model model = t->characters[character];
        dismiss(t, p);
        *p = (person){
            player->id, character, 0,
            dio_spawn(t->scene, &(dio_spawn_desc){p == &t->hero.figure ? "hero" : "player", .model = model}),
            dio_spawn(t->scene, &(dio_spawn_desc){.mesh = t->contact_shadow})};
        p->animator = dio_animator_create(
            t->scene, &(dio_animator_desc){p->entity, model, GAITS, sizeof GAITS / sizeof *GAITS});
    }
    if (p->outfit != outfit) {
        dio_entity_set_variant(t->scene, p->entity, DIO_FIGURE_OUTFITS[p->outfit = outfit]);
    }
}

void people_raise_dust(town *t, dio_dvec3 place, uint32_t count, float width, float lift) {
    dio_color light = dio_scene_environment(t->scene)->fog_color;
    bool wet = dio_land_plan_water(t->scenery.plan, place) > place.y - SPLASH_METRES;
    dio_color color = wet ? (dio_color){1, 1.2f, 1.3f} : (dio_color){1.1f, 1, 0.8f};
    dio_scene_burst(t->scene, dio_dvec3_offset(place, (dio_vec3){0, 0.1f, 0}), count,
                    &(dio_particles_desc){.lifetime = 0.55f,
                                          .area = {width, 0, width},
                                          .velocity = {0, lift, 0},
                                          .scatter = 1.6f,
                                          .acceleration = {0, -3 * lift, 0},
                                          .drag = 2,
                                          .size = 0.4f / (1 + lift),
                                          .ink = {dio_color_scale(color, light.g), 0.4f}});
}

static bool is(const char *gait, const char *name) {
    return strcmp(gait, name) == 0;
}

/* From the difference between the last frame and this. */
static void make_noise(town *t, person *p, const person *before, float seconds) {
    bool airborne = is(p->gait, "jump") || is(p->gait, "fall");
    bool landed = !airborne && p->fall_speed > HARD_LANDING_SPEED;
    bool dashed = p->dashing && !before->dashing;
    bool splashed = before->depth < SPLASH_METRES && p->depth >= SPLASH_METRES;
    bool stroked = is(p->gait, "swim") && (p->since_stroke += seconds) > STROKE_SECONDS;
    p->fall_speed = airborne ? dio_maxf(p->fall_speed, (float)(before->feet.y - p->feet.y) / seconds) : 0;
    if (splashed) {
        sound_play(t, "splash", p->feet);
        people_raise_dust(t, dio_dvec3_offset(p->feet, (dio_vec3){0, p->depth, 0}), 50, 0.4f, 3.5f);
    } else if (dashed || landed) {
        sound_play(t, dashed ? "swing" : "land", p->feet);
        people_raise_dust(t, p->feet, p->depth > 0 ? 0 : 9, 0.4f, 0.3f);
    } else if (is(p->gait, "jump") && !is(before->gait, "jump")) {
        sound_play(t, "jump", p->feet);
    } else if (stroked || (p->animator && dio_animator_stepped(p->animator))) {
        sound_step(t, p);
        p->since_stroke = 0;
    }
}

void person_show(town *t, person *p, const dio_player *player, float seconds) {
    dress(t, p, player);
    const person before = *p;
    p->feet = player->pose.position;
    p->gait = player->gait;
    p->dashing = player->dashing;
    p->swimming = is(p->gait, "swim") || is(p->gait, "tread");
    float surface = dio_land_plan_water(t->scenery.plan,
                                        dio_dvec3_offset(p->feet, (dio_vec3){0, DIO_WALKER_HEIGHT / 2, 0}));
    p->depth = dio_maxf(surface - (float)p->feet.y, 0);
    dio_entity_set_position(t->scene, p->entity, p->feet);
    dio_entity_set_rotation(t->scene, p->entity, player->pose.rotation);
    if (p->animator) {
        dio_animator_update(p->animator, player->gait, player->speed, seconds);
    }
    dio_query world = dio_land_query(t->scenery.land);
    dio_contact_shadow_place(t->scene, p->shadow, &world, p->feet);
    if (p->swimming) {
        dio_entity_set_visible(t->scene, p->shadow, false);
    }
    if (before.gait && seconds > 0) {
        make_noise(t, p, &before, seconds);
    }
}

/* Theirs, or else one that is free, or else NULL. */
static person *person_for(town *t, uint64_t id) {
    person *spare = NULL;
    for (person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        if (p->id == id) {
            return p;
        }
        spare = spare || p->id ? spare : p;
    }
    return spare;
}

void people_update(town *t, float seconds) {
    const dio_client *client = t->session.client;
    for (person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        const dio_player *player = p->id ? dio_client_player(client, p->id) : NULL;
        if (p->id && (!player || !player->in_view)) {
            dismiss(t, p);
        }
    }
    for (uint32_t i = 0; i < dio_client_peer_count(client); i++) {
        const dio_player *player = dio_client_peer(client, i);
        person *p = player->in_view ? person_for(t, player->id) : NULL;
        if (p) {
            person_show(t, p, player, seconds);
        }
    }
}

uint32_t people_color(const town *t, uint64_t who) {
    const dio_player *player = dio_client_player(t->session.client, who);
    return player ? player->color << 8 | 0xFF : CREAM;
}

uint32_t people_feet(const town *t, dio_dvec3 feet[MOST_PEOPLE + 1]) {
    uint32_t count = 0;
    feet[count++] = t->hero.feet;
    for (const person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        if (p->id) {
            feet[count++] = p->feet;
        }
    }
    return count;
}

void people_destroy(town *t) {
    dismiss(t, &t->hero.figure);
    for (person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        dismiss(t, p);
    }
}
