/* What there is to win: the pickups, the gate and the stages. */
#include "courtyard.h"

#include <string.h>

#define GATE_SECONDS 1.6f
#define DROP_METRES 0.9f
#define VICTORY_PITCH (16 * DIO_DEGREES)
#define VICTORY_METRES 5.5f

static const dio_particles_desc GLINT = {14,   1.4f,         {0.9f, 0.6f, 0.9f}, {0, -0.1f, 0},
                                         0.2f, {0, 1.2f, 0}, .size = 0.13f,      .ink = {{2, 1.5f, 0.5f}}};

static const struct {
    const char *tag;
    const dio_particles_desc *particles;
} EMITTERS[] = {
    {"sword", &GLINT},
    {"crown", &GLINT},
    {"fountain",
     &(const dio_particles_desc){
         110, 0.95f, {0}, {0, 2.6f, 0}, 1.3f, {0, -9, 0}, .size = 0.12f, .ink = {{0.7f, 0.95f, 1.2f}, 0.2f}}},
};

static bool is(const courtyard *c, dio_entity thing, const char *tag) {
    return strcmp(dio_game_tag(c->now.game, thing), tag) == 0;
}

int quest_guards_left(const courtyard *c) {
    int count = 0;
    for (const foe *f = c->now.foes; f < c->now.foes + c->now.foe_count; f++) {
        count += f->guards && dio_entity_alive(c->scene, f->entity);
    }
    return count;
}

static quest_stage stage_reached(const courtyard *c) {
    bool crown_is_free = dio_entity_visible(c->scene, dio_game_next(c->now.game, "crown", (dio_entity){0}));
    return c->now.won                 ? STAGE_WON
           : !c->now.armed            ? STAGE_SWORD
           : quest_guards_left(c) > 0 ? STAGE_GUARDS
           : crown_is_free            ? STAGE_CROWN
                                      : STAGE_KING;
}

void quest_begin(courtyard *c) {
    dio_game *game = c->now.game;
    for (dio_entity thing = {0}; !dio_is_null(thing = dio_game_next(game, NULL, thing));) {
        c->now.all_coins += is(c, thing, "coin");
        for (size_t i = 0; i < sizeof EMITTERS / sizeof *EMITTERS; i++) {
            if (is(c, thing, EMITTERS[i].tag)) {
                dio_entity source = dio_entity_find(c->scene, thing, "emitter");
                dio_entity_set_emitter(c->scene, dio_is_null(source) ? thing : source, EMITTERS[i].particles);
            }
        }
    }
    c->now.gate_open = dio_entity_position(c->scene, dio_game_next(game, "gate", (dio_entity){0}));
}

/* The scene has it open, so that the whole level can be walked without these rules. */
static void move_gate(courtyard *c, float seconds) {
    attempt *now = &c->now;
    dio_entity gate = dio_game_next(now->game, "gate", (dio_entity){0});
    dio_dvec3 shut = dio_json_dvec3(dio_game_data(now->game, gate), "shut", now->gate_open);
    now->gate_share += now->stage > STAGE_GUARDS ? seconds / GATE_SECONDS : 0;
    dio_vec3 travel =
        dio_vec3_scale(dio_dvec3_delta(now->gate_open, shut), dio_smoothstep(0, 1, now->gate_share));
    dio_entity_set_position(c->scene, gate, dio_dvec3_offset(shut, travel));
}

void quest_tick(courtyard *c, float seconds) {
    static const char *const FANFARES[] = {
        [STAGE_GUARDS] = "chime", [STAGE_KING] = "gate", [STAGE_CROWN] = "chime", [STAGE_WON] = "win"};
    attempt *now = &c->now;
    quest_stage stage = stage_reached(c);
    if (stage > now->stage) {
        now->stage = stage;
        now->stage_seconds = 0;
        dio_audio_play(c->audio, FANFARES[stage]);
    }
    now->stage_seconds += seconds;
    now->seconds += now->won ? 0 : seconds;
    move_gate(c, seconds);
}

static void win(courtyard *c) {
    static const uint32_t CONFETTI[] = {0xFF4560, 0xFFC233, 0x3D9FF0, 0xFFFFFF};
    attempt *now = &c->now;
    dio_boom *boom = dio_game_boom(now->game);
    now->won = true;
    now->hero->gait = "cheer";
    c->best_seconds = c->best_seconds > 0 ? dio_minf(c->best_seconds, now->seconds) : now->seconds;
    boom->pitch = VICTORY_PITCH;
    boom->length = VICTORY_METRES;
    now->hero->character.heading = boom->yaw;
    for (size_t i = 0; i < sizeof CONFETTI / sizeof *CONFETTI; i++) {
        dio_scene_burst(c->scene, now->hero->character.position, 70,
                        &(dio_particles_desc){.lifetime = 4,
                                              .velocity = {0, 9, 0},
                                              .scatter = 8,
                                              .acceleration = {0, -2, 0},
                                              .drag = 2.2f,
                                              .size = 0.07f,
                                              .streak = 0.08f,
                                              .ink = {dio_srgb(CONFETTI[i])}});
    }
}

void quest_claim(courtyard *c, dio_entity thing) {
    attempt *now = &c->now;
    if (!is(c, thing, "coin") && !is(c, thing, "heart") && !is(c, thing, "foe") && !is(c, thing, "sword") &&
        !is(c, thing, "crown")) {
        return; /* a save may name anything */
    }
    progress_note(c, thing);
    const char *drops = dio_json_string(dio_game_data(now->game, thing), "drops", NULL);
    const dio_actor *actor = dio_game_actor(now->game, thing);
    if (drops && actor) {
        dio_entity prize = dio_scene_find(c->scene, drops);
        dio_game_teleport(now->game, prize,
                          (dio_pose){dio_dvec3_offset(actor->home.position, (dio_vec3){0, DROP_METRES, 0})});
        dio_entity_set_visible(c->scene, prize, true);
    }
    now->coins += is(c, thing, "coin");
    now->hearts = is(c, thing, "heart") ? FULL_HEARTS : now->hearts;
    if (is(c, thing, "sword")) {
        now->armed = dio_game_attach(now->game, thing, now->hero->entity, "hand");
        dio_entity_set_emitter(c->scene, thing, NULL);
    } else if (is(c, thing, "crown")) {
        dio_game_attach(now->game, thing, now->hero->entity, "head");
        win(c);
    } else {
        dio_despawn(c->scene, thing);
    }
}

void quest_touch(courtyard *c, dio_entity thing) {
    dio_dvec3 place = dio_entity_world_position(c->scene, thing);
    if (is(c, thing, "checkpoint")) {
        c->now.hero->home.position = place;
        c->progress.changed = true;
    } else if (dio_entity_visible(c->scene, thing) &&
               (!is(c, thing, "heart") || c->now.hearts < FULL_HEARTS)) {
        throw_sparks(c, place, GLINT.ink.color, is(c, thing, "coin") ? 10 : 40);
        dio_audio_play(c->audio, "pickup");
        quest_claim(c, thing);
    }
}
