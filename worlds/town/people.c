/* Players' figures and nameplates. */
#include "town.h"

#define NAME_METRES 2.0f /* above the feet */
#define NAMED_WITHIN_METRES 40.0f

static const dio_clip_alias GAITS[] = {{"walk", "jog", DIO_FIGURE_JOG_SPEED},
                                       {"run", "sprint", DIO_FIGURE_SPRINT_SPEED}};

void people_request(town *t) {
    static const char *const KEYS[CHARACTERS] = {"hero", "hero_bob", "hero_ponytail", "hero_beard"};
    for (int i = 0; i < CHARACTERS; i++) {
        t->characters[i] = scenery_model(t, KEYS[i]);
    }
}

static void dismiss(town *t, person *p) {
    dio_animator_destroy(p->animator);
    dio_despawn(t->scene, p->entity);
    *p = (person){0};
}

void person_show(town *t, person *p, const dio_player *player, float seconds) {
    uint32_t character = player->profile.character % CHARACTERS;
    uint32_t outfit = player->profile.outfit % OUTFITS;
    if (p->id != player->id || p->character != character) {
        dio_model model = t->characters[character];
        dismiss(t, p);
        *p = (person){
            player->id, character, 0,
            dio_spawn(t->scene, &(dio_spawn_desc){p == &t->hero.figure ? "hero" : "player", .model = model})};
        p->animator = dio_animator_create(
            t->scene, &(dio_animator_desc){p->entity, model, GAITS, sizeof GAITS / sizeof *GAITS});
    }
    if (p->outfit != outfit) {
        dio_entity_set_variant(t->scene, p->entity, DIO_FIGURE_OUTFITS[p->outfit = outfit]);
    }
    dio_entity_set_position(t->scene, p->entity, player->pose.position);
    dio_entity_set_rotation(t->scene, p->entity, player->pose.rotation);
    if (p->animator) {
        dio_animator_update(p->animator, player->gait, player->speed, seconds);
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
        if (!p) {
            continue;
        }
        person_show(t, p, player, seconds);
        if (dio_vec3_length(dio_dvec3_delta(player->pose.position, t->hero.feet)) < NAMED_WITHIN_METRES) {
            dio_ui_label(dio_app_ui(t->app),
                         &(dio_label){player->profile.name,
                                      dio_dvec3_offset(player->pose.position, (dio_vec3){0, NAME_METRES, 0}),
                                      {13, player->color << 8 | 0xFF, .bold = true},
                                      PLATE,
                                      true});
        }
    }
}

void people_destroy(town *t) {
    dismiss(t, &t->hero.figure);
    for (person *p = t->people; p < t->people + MOST_PEOPLE; p++) {
        dismiss(t, p);
    }
}
