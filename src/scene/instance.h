/* One spawned model: the entities made for its nodes, its pose, and the clips that it plays. */
#ifndef DIO_SCENE_INSTANCE_H
#define DIO_SCENE_INSTANCE_H

#include "scene/scene.h"

/* One playing clip. */
typedef struct dio_layer {
    uint32_t clip;
    float time;
    float speed; /* zero when paused or finished */
    float weight;
    float target_weight; /* the layer ends when it has faded to zero */
    float fade_per_second;
    bool once;
} dio_layer;

typedef struct dio_instance {
    dio_model model;                    /* as it was given, with a reference */
    dio_model source;                   /* what that meant when it was filled, with a reference */
    const dio_model_contents *contents; /* NULL until filled */
    uint32_t entity;
    uint32_t list_index;
    uint32_t *rows; /* the entity of each node, followed by those of the skinned nodes */
    uint32_t skinned_count;
    uint32_t pose; /* its block in the pose table: morph weights, then joint matrices */
    uint32_t variant;
    float clip_speed;
    bool autoplay;
    bool waiting; /* for its model to load */
    bool reposed; /* it is in the scene's list of those */
    uint32_t layer_count;
    dio_layer layers[DIO_MAX_PLAYING_CLIPS]; /* oldest first */

    /* What was asked for while it waited. It owns the two strings. */
    dio_play_desc waiting_play;
    char *waiting_clip;
    char *waiting_variant;
} dio_instance;

/* ---- instance.c ---- */

bool dio_instance_create(dio_scene *scene, uint32_t row, dio_model model, bool autoplay);

/* Makes its nodes those of the model that its handle means now, if that has loaded and they are not. */
bool dio_instance_fill_if_ready(dio_scene *scene, dio_instance *instance);
void dio_instance_destroy(dio_scene *scene, dio_instance *instance);
void dio_instance_update_joints(dio_scene *scene, dio_instance *instance);

/* The instance of a live entity. One without a model is an error, and gives NULL. */
dio_instance *dio_instance_of(dio_scene *scene, dio_entity entity);

/* Finds an item in the instance's model, and records the error if there is none. */
bool dio_instance_find(dio_scene *scene, const dio_instance *instance, dio_model_list list, const char *name,
                       uint32_t *index);

/* Replaces a string that the instance keeps while it waits. */
bool dio_instance_remember(dio_scene *scene, char **kept, const char *text);

/* A node's morph weights, about to be changed. */
float *dio_instance_edit_weights(dio_scene *scene, dio_instance *instance, uint32_t node);

static inline void dio_instance_touch(dio_scene *scene, dio_instance *instance) {
    if (!instance->reposed) {
        instance->reposed = true;
        scene->reposed.items[scene->reposed.count++] = instance;
    }
}

/* ---- instance_swap.c: from `old`, a copy of the instance as it was, to another model ---- */

/* Takes away what the old model put on its nodes. */
void dio_instance_strip(dio_scene *scene, const dio_instance *old);

/* The row of the old model's node of this name, which is no longer the old model's; or DIO_NONE. */
uint32_t dio_instance_claim_node(dio_instance *old, const char *name);

/* Removes the nodes that were not claimed, and carries the clips and the variant over. */
void dio_instance_inherit(dio_scene *scene, dio_instance *instance, const dio_instance *old);

/* ---- clip_player.c ---- */

void dio_clips_advance(dio_scene *scene, dio_instance *instance, float seconds);

/* ---- clip_pose.c ---- */

/* The length that scene->blend_scratch needs for a model. */
size_t dio_clips_scratch_size(const dio_model_contents *contents);

/* Writes the blend of the instance's layers to its nodes. */
void dio_clips_pose(dio_scene *scene, dio_instance *instance);

/* Returns whatever a clip moves to the model's own pose. */
void dio_clips_rest(dio_scene *scene, dio_instance *instance, uint32_t clip);

#endif
