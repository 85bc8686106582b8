/* Chooses a character's clips: a gait that follows what it is doing, and actions that interrupt and return.
 *
 * A name is looked up among the aliases, then among the model's own clips, and then among those whatever
 * their letter case. Link diorama::play. */
#ifndef DIORAMA_ANIMATOR_H
#define DIORAMA_ANIMATOR_H

#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_animator dio_animator;

typedef struct dio_clip_alias {
    const char *meaning; /* such as "walk" or "attack" */
    const char *clip;
    float speed;    /* metres a second at which its feet do not slide; zero if that is not known */
    float footfall; /* how far through it, from 0 to 1, the left foot lands */
} dio_clip_alias;

typedef struct dio_animator_desc {
    dio_entity entity;
    dio_model model;               /* the entity's */
    const dio_clip_alias *aliases; /* not copied */
    uint32_t alias_count;
    float fade_seconds; /* zero means 0.15 */
} dio_animator_desc;

/* NULL when memory is out. Destroy it before its scene. */
dio_animator *dio_animator_create(dio_scene *scene, const dio_animator_desc *desc);
void dio_animator_destroy(dio_animator *animator);

/* Call it each frame, with the gait that it should have and its speed over the ground.
 *
 * "walk" and "run" share their footfall and are played as fast as that speed needs. "jump" plays once. A gait
 * that the model lacks falls back: run to walk, jump and fall to each other and then to walk, and any to
 * idle. During an action the gait waits, and starts when that is over. */
void dio_animator_update(dio_animator *animator, const char *gait, float speed, float seconds);

typedef struct dio_act_desc {
    float speed; /* zero means 1 */
    bool hold;   /* stay in the last pose, and busy, until the next action or dio_animator_resume */
} dio_act_desc;

/* Plays a clip once. `desc` may be NULL. If there is no such clip it logs those that there are, and fails. */
bool dio_animator_play(dio_animator *animator, const char *name, const dio_act_desc *desc);
void dio_animator_resume(dio_animator *animator);
bool dio_animator_busy(const dio_animator *animator);

/* The name of the action under way, or NULL, and how many seconds of its clip have played. `time` may be
 * NULL. */
const char *dio_animator_action(const dio_animator *animator, float *time);

/* Whether a foot landed in the last update. */
bool dio_animator_stepped(const dio_animator *animator);

/* The clip that a name means, or NULL. */
const char *dio_animator_clip(const dio_animator *animator, const char *name);

#ifdef __cplusplus
}
#endif

#endif
