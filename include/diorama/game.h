/* Plays a level: its entities, bodies, characters, sound and camera. docs/scene3d.md is the manual.
 *
 * The simulation runs in fixed ticks, and entities are drawn between the last two. Each authored entity is an
 * ordinary one, found by its id with dio_scene_find. Despawn one, and its body goes too. Link diorama::play.
 */
#ifndef DIORAMA_GAME_H
#define DIORAMA_GAME_H

#include <diorama/actions.h>
#include <diorama/animator.h>
#include <diorama/audio.h>
#include <diorama/boom.h>
#include <diorama/level.h>
#include <diorama/physics.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The layers that bodies are on unless their collider names others. The camera avoids only the first. */
#define DIO_LAYER_SCENERY 1u
#define DIO_LAYER_HIDDEN 2u /* of an entity that is authored as not visible */
#define DIO_LAYER_LOOSE 4u  /* dynamic */
#define DIO_LAYER_CHARACTERS 8u

typedef struct dio_game dio_game;

typedef struct dio_game_contact {
    dio_contact_kind kind;
    dio_entity a; /* the sensor or the character, if there is one */
    dio_entity b; /* in an end, either may be gone */
    dio_dvec3 point;
    dio_vec3 normal;
    float impulse;
} dio_game_contact;

typedef struct dio_game_desc {
    dio_level level; /* ready; the game holds a reference */
    bool design;     /* draw it as authored: no bodies, characters, motions, clips, sound or input */
    bool silent;     /* without the manifest's music and the player's own footsteps and jumps */

    /* Either may spawn and despawn. `tick` comes after the player's input is read, and before anything moves.
     */
    void (*tick)(void *user, dio_game *game, float seconds);
    void (*contact)(void *user, dio_game *game, const dio_game_contact *contact);
    void *user;
} dio_game_desc;

/* Fills the app's scene, and sets its light and camera. The follow camera's target is the player, whom the
 * actions "jump" and "sprint" and the move steer. NULL on failure, with the scene's entities as they were. */
dio_game *dio_game_create(dio_app *app, const dio_game_desc *desc, dio_error *error);

/* Despawns all that it spawned. Call it before the app is destroyed, and not from one of its own callbacks.
 */
void dio_game_destroy(dio_game *game);

/* Call it each frame. Not calling it pauses everything but clips. */
void dio_game_update(dio_game *game, float seconds);

/* NULL in design mode. A body's user value is not the game's to change. */
dio_physics *dio_game_physics(dio_game *game);

/* The follow camera's arm, or NULL for another kind. A fixed camera is the scene's own, for the game to aim.
 */
dio_boom *dio_game_boom(dio_game *game);

/* ---- Entities ---- */

/* Visits the entities whose `name` is this tag, or all with NULL: start and stop at a null handle. The latest
 * may have been despawned meanwhile. */
dio_entity dio_game_next(const dio_game *game, const char *tag, dio_entity after);

/* The authored entity that something is part of, such as a picked mesh; or null. */
dio_entity dio_game_owner(const dio_game *game, dio_entity part);

/* Its `name`, or "". Its `data`, which has no value if there is none; this is never NULL. */
const char *dio_game_tag(const dio_game *game, dio_entity entity);
const dio_json *dio_game_data(const dio_game *game, dio_entity entity);

/* Null if it has none. A character's is its presence. */
dio_body dio_game_body(const dio_game *game, dio_entity entity);

/* The entity of a cast's or an overlap's `user`. */
dio_entity dio_game_entity_of(uint64_t user);

/* A visible copy of an authored entity, without its children or its parent, whether or not that still exists.
 */
dio_entity dio_game_spawn(dio_game *game, const char *id, dio_pose pose);

/* Puts an entity, its body and its character there at once, at rest. A rotation of zero keeps its own. */
bool dio_game_teleport(dio_game *game, dio_entity entity, dio_pose pose);

/* From `tick`: a kinematic body travels there in this tick, carrying its riders. Until the first such call,
 * one without a motion follows its entity. */
bool dio_game_move(dio_game *game, dio_entity entity, dio_pose pose);

/* Hangs an entity on a socket of the holder's model, or on a bone of that name. It loses its body and its
 * motion. */
bool dio_game_attach(dio_game *game, dio_entity entity, dio_entity holder, const char *socket);

/* NULL unless it has a model with clips. A character's gait follows its state, and any other's is its
 * authored clip. It lasts as long as the entity. */
dio_animator *dio_game_animator(dio_game *game, dio_entity entity);

/* ---- Characters ---- */

/* The game may change any of it. It lasts as long as its entity, whose position is at its feet. */
typedef struct dio_actor {
    dio_entity entity;
    dio_character character;
    dio_character_settings settings;
    dio_character_input input; /* used for every tick until it is changed */
    bool steered;              /* by the player: the input is filled in before each tick */
    const char *gait;          /* NULL lets its state choose */
    dio_pose home;             /* where it comes back to when it falls out of the level */
} dio_actor;

/* NULL if there is none. */
dio_actor *dio_game_player(dio_game *game);
dio_actor *dio_game_actor(dio_game *game, dio_entity entity);

#ifdef __cplusplus
}
#endif

#endif
