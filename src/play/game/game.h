#ifndef DIO_PLAY_GAME_H
#define DIO_PLAY_GAME_H

#include "play/level/level.h"

#include <diorama/game.h>

/* Who decides where an entity is. */
typedef enum dio_mover {
    DIO_MOVED_BY_GAME, /* a kinematic body follows it */
    DIO_MOVED_BY_BODY,
    DIO_MOVED_BY_MOTION, /* which moves its body, if it has one, and so it */
    DIO_MOVED_BY_CHARACTER,
} dio_mover;

/* An authored entity, or a copy of one, in play. */
typedef struct dio_thing {
    dio_entity entity;
    dio_entity drawn; /* itself, or for a primitive the child that has the size and the colour */
    const dio_level_entity *source;
    dio_mover mover;
    dio_body body;
    bool kinematic;
    dio_pose start; /* of its motion */
    dio_animator *animator;
    dio_actor actor;
    float origin_height; /* of a character's entity above its feet */
} dio_thing;

struct dio_game {
    dio_game_desc desc;
    dio_app *app;
    dio_scene *scene;
    dio_assets *assets;
    const dio_level_data *level;
    dio_physics *physics;
    dio_actions *actions;
    dio_audio *audio;

    DIO_ARRAY(dio_thing *) things; /* in the order that they came; each goes at the update after its entity */
    dio_map places;                /* an entity's handle to its place among them */
    DIO_ARRAY(dio_entity) lights;
    dio_mesh meshes[DIO_PRIMITIVE_KINDS];
    dio_entity player;
    double lowest; /* a character below this has fallen out */

    float tick_seconds;
    float owed_seconds;
    uint64_t ticks;
    dio_boom boom;
    dio_orbit orbit;
};

static inline uint64_t dio_game_user_of(dio_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/* ---- things.c ---- */

/* NULL unless the entity is alive and one of the game's. */
dio_thing *dio_game_thing(const dio_game *game, dio_entity entity);

/* A new mesh that is 1 m across. */
dio_mesh dio_primitive_mesh(dio_assets *assets, dio_primitive_kind kind, float capsule_height,
                            dio_material material);

/* Spawns what an entity draws, at the top of the scene. */
dio_thing *dio_thing_create(dio_game *game, const dio_level_entity *source, const char *name,
                            dio_error *error);

/* Gives it its clips and its body or character, once it is in its place. */
bool dio_thing_wake(dio_game *game, dio_thing *thing, dio_error *error);
bool dio_thing_hang(dio_game *game, dio_thing *thing, const dio_thing *holder, const char *socket,
                    dio_pose local);

/* Takes it out from under its parent, where it is. */
void dio_thing_free_from_parent(dio_game *game, const dio_thing *thing);

/* Forgets those whose entities are gone. */
void dio_things_sweep(dio_game *game);

/* ---- bodies.c ---- */

bool dio_thing_add_body(dio_game *game, dio_thing *thing, dio_error *error);
dio_pose dio_thing_world_pose(dio_game *game, const dio_thing *thing);
void dio_bodies_before_tick(dio_game *game);
void dio_bodies_show(dio_game *game, float blend);

/* ---- actors.c ---- */

bool dio_thing_add_actor(dio_game *game, dio_thing *thing, dio_error *error);
void dio_actor_teleport(dio_game *game, dio_thing *thing, dio_pose pose);
void dio_actors_steer(dio_game *game);
void dio_actors_tick(dio_game *game);
void dio_actors_show(dio_game *game, float blend, float seconds);

/* ---- stage.c ---- */

bool dio_game_light(dio_game *game, dio_error *error);
void dio_game_place_camera(dio_game *game);
void dio_game_move_camera(dio_game *game, float blend, float seconds);

#endif
