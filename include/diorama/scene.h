/* Entities, what they show, and the light and camera around them.
 *
 * Spawning a model makes one entity for the model and, once it has loaded, one below that for each of its
 * nodes. Every call works on either kind. There is nothing to do for speed: the renderer finds what can be
 * drawn together.
 *
 * A call that fails returns false or a null handle, logs why, and keeps the cause for dio_scene_error. Calls
 * on a stale entity do nothing. Use a scene from one thread. */
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_entity);

/* ---- Cameras ---- */

typedef struct dio_camera {
    dio_dvec3 eye;
    dio_dvec3 target;
    dio_vec3 up; /* zero means +Y */
    dio_lens lens;
} dio_camera;

/* In these calls `aspect` is width over height, and a screen point runs from (0, 0) at the top left to
 * (1, 1) at the bottom right. */
dio_ray dio_camera_ray(const dio_camera *camera, float aspect, dio_vec2 screen);

/* False if the place is behind the camera. */
bool dio_camera_project(const dio_camera *camera, float aspect, dio_dvec3 place, dio_vec2 *screen);

/* Aims at the middle of `bounds` from the same direction as before, just far enough to see all of it. */
void dio_camera_frame(dio_camera *camera, float aspect, dio_bounds bounds);

/* ---- Light and air ---- */

typedef enum dio_tone_mapping {
    DIO_TONE_NEUTRAL, /* Khronos PBR Neutral: keeps base colours true */
    DIO_TONE_FILMIC,  /* more contrast, and highlights that fade to white */
    DIO_TONE_NONE,    /* clips */
} dio_tone_mapping;

typedef enum dio_background {
    DIO_BACKGROUND_SKY,
    DIO_BACKGROUND_COLOR,
    DIO_BACKGROUND_TRANSPARENT,
} dio_background;

/* The sky lights the scene and shows in reflections, whatever the background. Changing it, or the sun's
 * direction or colour, bakes that light again, which takes a few milliseconds. */
typedef struct dio_sky {
    dio_color zenith;
    dio_color horizon;
    dio_color ground;
    float clouds; /* cover, from 0 to 1 */

    /* Where it is brightest. Zero follows the sun; give both to let the sun move without a bake. */
    dio_vec3 glow_direction;
    dio_color glow;
} dio_sky;

/* Hooks read these four numbers as `climate`. */
typedef struct dio_climate {
    dio_vec2 wind; /* along X and Z; a length of 1 is a gale */
    float wetness; /* from 0 to 1, as is the next */
    float darkness;
} dio_climate;

/* Start from dio_environment_defaults(), or change a scene's own. */
typedef struct dio_environment {
    dio_vec3 sun_direction; /* towards the sun */
    dio_color sun_color;
    float sun_intensity;   /* lux; pi turns a white surface that faces the sun white */
    float shadow_distance; /* metres from the camera; zero casts no shadows */
    dio_sky sky;
    float sky_intensity;
    dio_color hemisphere_sky; /* extra light from above and below, in lux; black by default */
    dio_color hemisphere_ground;
    dio_color fog_color;
    float fog_start; /* linear fog, in metres from the camera; off unless the end is beyond the start */
    float fog_end;
    float fog_density; /* exponential fog, for each metre past the start */
    dio_background background;
    dio_color background_color;
    float exposure;
    dio_tone_mapping tone_mapping;

    dio_material sky_material; /* draws the sky in place of its baked light; borrowed */
    dio_color fog_glow;        /* added to the fog's colour towards the sky's glow */
    dio_climate climate;
    float shadow_softness; /* the width of a shadow's edge, in metres, as far as a few texels allow */

    /* These two are off at zero. Their shaders compile when first asked for, so set them while loading. */
    float occlusion_radius; /* metres over which creases and contacts darken */
    float bloom;            /* the share of bright light that spreads; 0.1 is gentle */

    /* Unless the range is zero, a mesh casts a shadow only within that many of its own radii of the focus, or
     * 20 m, and shows in a secondary view within 0.4 of that. Occlusion fades with distance from there too.
     * Put it on the player: from a circling camera, things would come and go. */
    dio_dvec3 focus;
    float focus_range;
} dio_environment;

/* A fair afternoon. */
dio_environment dio_environment_defaults(void);

/* ---- Scenes ---- */

typedef struct dio_scene dio_scene;

/* NULL when memory is out. An app has a scene already: dio_app_scene. */
dio_scene *dio_scene_create(dio_assets *assets);
void dio_scene_destroy(dio_scene *scene);

/* Fills in models that have finished loading, and moves clips on. An app does this every frame. */
void dio_scene_update(dio_scene *scene, float seconds);

/* Both may be changed at any time, and last as long as the scene. */
dio_camera *dio_scene_camera(dio_scene *scene);
dio_environment *dio_scene_environment(dio_scene *scene);

const dio_error *dio_scene_error(const dio_scene *scene);

/* ---- Entities ---- */

typedef struct dio_spawn_desc {
    const char *name; /* copied; unique among the scene's spawned entities; may be NULL */
    dio_entity parent;
    dio_dvec3 position;
    dio_quat rotation; /* zero means none */
    dio_vec3 scale;    /* zero means 1 */
    dio_model model;   /* may still be loading */
    const char *clip;  /* a clip of the model to loop, by name or index */
    dio_mesh mesh;
    dio_material material; /* overrides those of the model or mesh */
    dio_light light;       /* shines if its intensity is above zero */
    bool hidden;
    bool autoplay; /* loop the first clip, if there is one, of this model and of any that it is swapped for */
} dio_spawn_desc;

dio_entity dio_spawn(dio_scene *scene, const dio_spawn_desc *desc);

/* Removes a spawned entity and everything below it. A model's nodes go only with their model: hide one. */
bool dio_despawn(dio_scene *scene, dio_entity entity);
bool dio_entity_alive(const dio_scene *scene, dio_entity entity);

/* Finds "name", or "name/node" for a node of that entity's model. Null if there is none. */
dio_entity dio_scene_find(const dio_scene *scene, const char *path);

/* Finds a node of a spawned model. A node without a name in its file is "node_N", and a second with the
 * same name is "name_N", where N is its index in the file. */
dio_entity dio_entity_find(const dio_scene *scene, dio_entity entity, const char *node);

/* "" if it has none. The text lasts as long as the entity. */
const char *dio_entity_name(const dio_scene *scene, dio_entity entity);

/* For a model's node, the entity that was spawned with the model. Otherwise the entity itself. */
dio_entity dio_entity_owner(const dio_scene *scene, dio_entity entity);

/* The model that it was spawned with, or is a node of. Borrowed; null if there is none. */
dio_model dio_entity_model(const dio_scene *scene, dio_entity entity);

/* Visits every entity: start with a null handle, and stop at a null handle. */
dio_entity dio_scene_next(const dio_scene *scene, dio_entity entity);
uint32_t dio_scene_count(const dio_scene *scene);

dio_entity dio_entity_parent(const dio_scene *scene, dio_entity entity);

/* Moves a spawned entity under another, such as a bone, or with a null parent to the top. Its position,
 * rotation and scale keep their values, now relative to the new parent. */
bool dio_entity_set_parent(dio_scene *scene, dio_entity entity, dio_entity parent);

/* ---- Transforms, relative to the parent. Only an entity without one keeps double precision ---- */

/* A value that is not finite is refused. */
bool dio_entity_set_position(dio_scene *scene, dio_entity entity, dio_dvec3 position);
bool dio_entity_set_rotation(dio_scene *scene, dio_entity entity, dio_quat rotation);
bool dio_entity_set_scale(dio_scene *scene, dio_entity entity, dio_vec3 scale);

/* Sets the positions of `count` entities and, unless `rotations` is NULL, their rotations. It skips stale
 * entities, and returns false if it refused any value. Entities without a parent or children, given no
 * rotation, take a much shorter way to the screen than they do one at a time. */
bool dio_scene_move(dio_scene *scene, const dio_entity *entities, const dio_dvec3 *positions,
                    const dio_quat *rotations, uint32_t count);

dio_dvec3 dio_entity_position(const dio_scene *scene, dio_entity entity);
dio_quat dio_entity_rotation(const dio_scene *scene, dio_entity entity);
dio_vec3 dio_entity_scale(const dio_scene *scene, dio_entity entity);

/* These take account of every change so far. */
dio_dvec3 dio_entity_world_position(dio_scene *scene, dio_entity entity);
dio_quat dio_entity_world_rotation(dio_scene *scene, dio_entity entity);
dio_vec3 dio_entity_world_scale(dio_scene *scene, dio_entity entity);

/* Around the visible meshes of an entity and its descendants, as now posed. With a null entity, around
 * the whole scene. Shadow catchers are left out. */
dio_bounds dio_entity_bounds(dio_scene *scene, dio_entity entity);

/* The view from a node that carries a camera in its file. False for any other entity. */
bool dio_entity_camera(dio_scene *scene, dio_entity entity, dio_camera *camera);

/* ---- Looks. Each applies to the entity and all below it, and never to other users of the model ---- */

void dio_entity_set_visible(dio_scene *scene, dio_entity entity, bool visible);
void dio_entity_set_casts_shadow(dio_scene *scene, dio_entity entity, bool casts);

/* Multiplies the base colour. */
void dio_entity_set_tint(dio_scene *scene, dio_entity entity, dio_color tint);

/* Below 1, the entity is blended and casts no shadow. */
void dio_entity_set_opacity(dio_scene *scene, dio_entity entity, float opacity);

/* Adds to the light given off. */
void dio_entity_set_emissive(dio_scene *scene, dio_entity entity, dio_color emissive);

/* Lights it up in a colour that fades away over `seconds`, as when it is hit. */
void dio_entity_flash(dio_scene *scene, dio_entity entity, dio_color color, float seconds);

/* Multiplies the light that its materials give off by themselves: black switches its lamps off. */
void dio_entity_set_glow(dio_scene *scene, dio_entity entity, dio_color glow);

/* Four numbers for hooks to read. They add up down the hierarchy. */
void dio_entity_set_data(dio_scene *scene, dio_entity entity, dio_vec4 data);

/* Draws with another material; a null one restores the original. The nearest override wins. */
void dio_entity_set_material(dio_scene *scene, dio_entity entity, dio_material material);

/* Chooses one of the model's material variants by name or index; NULL restores the default. */
bool dio_entity_set_variant(dio_scene *scene, dio_entity entity, const char *variant);

/* False if it or an ancestor is hidden. */
bool dio_entity_visible(const dio_scene *scene, dio_entity entity);

/* Gives an entity a light, or changes it. NULL removes it. */
bool dio_entity_set_light(dio_scene *scene, dio_entity entity, const dio_light *light);

/* ---- Animation, on an entity spawned with a model ---- */

#define DIO_MAX_PLAYING_CLIPS 8

typedef struct dio_play_desc {
    const char *clip;   /* by name or index */
    float fade_seconds; /* to fade this clip in and the others out */
    float time;         /* where to start, in seconds */
    float speed;        /* zero means 1; below zero plays backwards */
    float weight;       /* zero means 1 */
    bool once;          /* hold the last pose rather than loop */
    bool paused;
    bool blend; /* leave the other clips playing */

    /* Start as far through this clip as the latest is through its own, plus `time`, and keep that one in step
     * while it fades. For going from one gait to another. */
    bool in_step;
} dio_play_desc;

/* Starts a clip. If the model is still loading, the latest request waits for it. A clip that is already
 * looping carries on from where it is, unless `time`, `once` or `paused` is given.
 *
 * Where clips move the same thing, the result is their weighted mean. Weights that sum to less than 1 leave
 * the rest to the model's own pose. */
bool dio_entity_play(dio_scene *scene, dio_entity entity, const dio_play_desc *desc);

/* Fades one clip out, or all of them when `clip` is NULL. */
bool dio_entity_stop(dio_scene *scene, dio_entity entity, const char *clip, float fade_seconds);

/* Scales how fast time passes for all of its clips. Zero holds the pose. */
bool dio_entity_set_clip_speed(dio_scene *scene, dio_entity entity, float speed);

/* The name and time of the clip started last that is still playing, or NULL. `time` may be NULL. */
const char *dio_entity_clip(const dio_scene *scene, dio_entity entity, float *time);

/* Sets one morph weight of a node. A playing clip may set it again. */
bool dio_entity_set_morph(dio_scene *scene, dio_entity node, uint32_t target, float weight);

/* ---- Picking ---- */

typedef struct dio_hit {
    dio_entity entity; /* the one with the mesh; see dio_entity_owner */
    dio_dvec3 position;
    dio_vec3 normal; /* of the triangle, facing the ray */
    float distance;
} dio_hit;

/* Calls `visit` with the world corners of each triangle of an entity's own mesh or model, as now posed,
 * whether or not it is visible. */
void dio_entity_triangles(dio_scene *scene, dio_entity entity,
                          void (*visit)(void *user, const dio_dvec3 corners[3]), void *user);

/* Finds the nearest visible triangle along a ray, as now posed. It ignores alpha and vertex hooks. */
bool dio_scene_pick(dio_scene *scene, dio_ray ray, dio_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
