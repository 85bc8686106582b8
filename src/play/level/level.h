/* A scene3d scene as plain structs. Strings point into the two documents. */
#ifndef DIO_PLAY_LEVEL_H
#define DIO_PLAY_LEVEL_H

#include "asset/store.h"
#include "base/json.h"

#include <diorama/animator.h>
#include <diorama/audio.h>
#include <diorama/level.h>
#include <diorama/physics.h>

#include <string.h>

#define DIO_LEVEL_VERSION 1
#define DIO_LEVEL_MAX_DEPTH 256

typedef struct dio_level_socket {
    const char *name;
    const char *bone;
    dio_vec3 position;
    dio_quat rotation;
} dio_level_socket;

typedef struct dio_level_asset {
    struct dio_level_data *level;
    uint32_t index;
    const char *id;
    const char *path; /* from the web root, without a query */
    const char *query;
    float scale;
    uint32_t library; /* the model whose clips it borrows, or DIO_NONE */
    dio_clip_alias *aliases;
    uint32_t alias_count;
    dio_level_socket *sockets;
    uint32_t socket_count;
    dio_json character; /* the settings of whoever wears it */
    bool wanted;
    uint32_t tries;
    dio_model file;  /* with a reference */
    dio_model model; /* that, or that with the library's clips; with a reference */
} dio_level_asset;

typedef struct dio_level_sound {
    dio_cue_desc cue; /* holds a reference to its sound */
    const char *path;
    dio_data file;
    uint32_t tries;
} dio_level_sound;

typedef enum dio_primitive_kind {
    DIO_PRIMITIVE_BOX,
    DIO_PRIMITIVE_PLANE,
    DIO_PRIMITIVE_CYLINDER,
    DIO_PRIMITIVE_SPHERE,
    DIO_PRIMITIVE_CAPSULE,
    DIO_PRIMITIVE_KINDS
} dio_primitive_kind;

/* There and back, with a rest at each end, while turning steadily. */
typedef struct dio_level_motion {
    bool present;
    dio_vec3 by;
    float seconds, pause;
    dio_vec3 spin;
} dio_level_motion;

typedef struct dio_level_entity {
    const char *id;
    const char *name;
    const char *parent_id;
    uint32_t parent;
    const char *socket;
    dio_pose pose;
    dio_vec3 scale;
    uint32_t model; /* or DIO_NONE, for a primitive */
    const char *variant;
    dio_primitive_kind primitive;
    dio_vec3 size;
    dio_color color;
    bool visible, casts_shadow;
    const char *clip;
    bool loops;
    bool has_body;
    dio_body_desc body; /* a hull or a mesh without points takes those that are drawn */
    dio_level_motion motion;
    bool is_character;
    dio_json character;
    dio_json data;
} dio_level_entity;

typedef struct dio_level_light {
    const char *id;
    dio_light light;
    dio_dvec3 position;
    dio_quat rotation;
} dio_level_light;

typedef enum dio_camera_kind {
    DIO_CAMERA_FOLLOW,
    DIO_CAMERA_FIXED,
    DIO_CAMERA_ORBIT,
} dio_camera_kind;

typedef struct dio_level_camera {
    dio_camera_kind kind;
    uint32_t target; /* an entity, or DIO_NONE */
    dio_vec3 offset;
    bool placed; /* otherwise a fixed or orbiting camera frames the scene */
    dio_camera camera;
} dio_level_camera;

typedef enum dio_level_stage {
    DIO_LEVEL_GIVEN_FILE,
    DIO_LEVEL_OTHER_FILE,
    DIO_LEVEL_MODELS,
    DIO_LEVEL_SETTLED,
} dio_level_stage;

typedef struct dio_level_file {
    const char *path;
    dio_data data;
    dio_json root;
} dio_level_file;

typedef struct dio_level_data {
    dio_asset asset;
    dio_level_desc desc; /* its text is in the arena */
    dio_level
        base; /* of a revision, with a reference: the owner of the manifest, the models and the sounds */
    dio_level_stage stage;
    dio_load_state state;
    dio_report *report;
    dio_arena arena;
    dio_level_file given, manifest, scene;
    const char *scene_name; /* its file's, from the manifest's folder */

    const char **scene_ids;
    const char **scene_files;
    uint32_t scene_count;
    const char *initial_scene;
    dio_level_asset *models;
    uint32_t model_count;
    dio_map model_ids;
    dio_level_sound *sounds;
    uint32_t sound_count;
    const char *music;

    dio_environment environment;
    dio_vec3 gravity;
    dio_level_light *lights;
    uint32_t light_count;
    dio_level_camera camera;
    dio_level_entity *entities;
    uint32_t entity_count;
    dio_map entity_ids;
} dio_level_data;

static inline dio_level_data *dio_level_data_of(const dio_assets *assets, dio_level level) {
    return dio_store_get(assets, DIO_ASSET_LEVEL, level.index, level.generation);
}

static inline dio_animator_desc dio_level_clips(const dio_level_asset *model, dio_entity entity) {
    return (dio_animator_desc){entity, model->model, model->aliases, model->alias_count};
}

/* ---- problems.c ---- */

/* Gives a place in a file a report of its own, until dio_level_collect. */
dio_json dio_level_scope(dio_level_data *level, const dio_json *at);

/* Moves that report's problems to the level's. `kind` and `id`, which may be NULL, say whose they are. */
void dio_level_collect(dio_level_data *level, const dio_level_file *file, dio_json *scope, const char *kind,
                       const char *id);

/* Copies the problems of another file's load. */
void dio_level_adopt(dio_level_data *level, const dio_report *report, dio_severity at_most, const char *kind,
                     const char *id);
DIO_PRINTF(5)
void dio_level_entity_problem(dio_level_data *level, uint32_t entity, dio_severity severity,
                              const char *member, const char *format, ...);

/* An index in a map of ids, or DIO_NONE. Claiming an id that is taken is reported at `at`. */
uint32_t dio_level_lookup(const dio_map *ids, const char *id);
void dio_level_claim(dio_level_data *level, dio_map *ids, const dio_json *at, const char *id);

/* Reads a number that must lie in a range. */
float dio_level_number(const dio_json *at, const char *key, float low, float high, float fallback);
void dio_level_check_version(const dio_json *root);

/* ---- manifest.c, scenery.c and entities.c: from the documents to the structs ---- */

void dio_level_read_manifest(dio_level_data *level);
void dio_level_read_scenery(dio_level_data *level);
void dio_level_read_entities(dio_level_data *level);

/* Overrides the settings that an object gives. */
void dio_level_read_character(const dio_json *at, dio_character_settings *settings);

/* ---- files.c ---- */

/* A path without dots, backslashes or percent-encoding; NULL, and reported, if it is absolute or a URL. */
const char *dio_level_clean_path(dio_level_data *level, const dio_json *at, const char *key,
                                 const char *path);

/* The path of a file beside the one that was given. */
const char *dio_level_sibling(dio_level_data *level, const char *name);

/* Starts or carries on loading the models and sounds. True once all have settled. */
bool dio_level_load_assets(dio_assets *assets, dio_level_data *level);

/* ---- references.c ---- */

void dio_level_check_parents(dio_level_data *level);

/* Binds clip libraries, and checks what the manifest asks of its models; then what entities ask of them. */
void dio_level_check_models(dio_assets *assets, dio_level_data *level);
void dio_level_check_wearers(const dio_assets *assets, dio_level_data *level);

/* The model's own name for a bone, which a manifest may spell as three.js does. NULL if there is none. */
const char *dio_level_bone(const dio_assets *assets, dio_model model, const char *name);

/* The socket of that name, or else one at the bone of that name. Its bone is NULL if there is neither. */
dio_level_socket dio_level_socket_named(const dio_assets *assets, const dio_level_asset *model,
                                        const char *name);

#endif
