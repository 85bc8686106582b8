/* The C half of the npm package: the public API, flattened to numbers and strings for web/src/view.js.
 *
 * A handle crosses as one double, its generation times 2^21 plus its index. Results of several numbers are
 * left in a buffer, whose address is returned. */
#include <diorama/diorama.h>

#include <emscripten.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes" /* JavaScript is their only caller */
#define EXPORT EMSCRIPTEN_KEEPALIVE

#define INDEX_RANGE 2097152u
#define PACK(handle) ((double)(handle).generation * INDEX_RANGE + (handle).index)
#define UNPACK(type, number)                                                                                 \
    ((type){(uint32_t)((uint64_t)(number) % INDEX_RANGE), (uint32_t)((uint64_t)(number) / INDEX_RANGE)})
#define ENTITY(number) UNPACK(dio_entity, number)
#define MODEL(number) UNPACK(dio_model, number)

static dio_app *app;
static dio_scene *scene;
static dio_assets *assets;
static dio_viewer viewer;
static bool orbits;
static float chosen_shadow_distance = -1; /* below zero, it follows the camera */
static double results[8];

static void start(dio_app *started) {
    app = started;
    scene = dio_app_scene(app);
    assets = dio_app_assets(app);
}

static void keep_shadow_distance(void) {
    if (chosen_shadow_distance >= 0) {
        dio_scene_environment(scene)->shadow_distance = chosen_shadow_distance;
    }
}

static void update(dio_app *running, float seconds) {
    if (orbits) {
        dio_viewer_update(&viewer, running, seconds);
    }
    keep_shadow_distance();
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){.argc = argc, .argv = argv, .start = start, .update = update});
}

static double *put_place(int first, dio_dvec3 place) {
    results[first] = place.x;
    results[first + 1] = place.y;
    results[first + 2] = place.z;
    return results;
}

/* ---- The view ---- */

/* Values below zero leave the quality's own. */
EXPORT void js_configure(bool orbit, dio_quality quality, int antialias, int shadow_size,
                         int shadow_cascades) {
    dio_render_settings settings = dio_render_defaults(quality);
    settings.antialiasing = antialias == 0 ? DIO_ANTIALIAS_NONE : settings.antialiasing;
    settings.shadow_size = shadow_size < 0 ? settings.shadow_size : (uint32_t)shadow_size;
    settings.shadow_cascades = shadow_cascades < 0 ? settings.shadow_cascades : (uint32_t)shadow_cascades;
    dio_renderer_configure(dio_app_renderer(app), &settings);
    orbits = orbit;
}

EXPORT void js_set_background(dio_background background, uint32_t color) {
    dio_scene_environment(scene)->background = background;
    dio_scene_environment(scene)->background_color = dio_srgb(color);
}

/* A shadow distance below zero leaves it as it is. */
EXPORT void js_set_sun(float x, float y, float z, float intensity, float shadow_distance) {
    dio_environment *environment = dio_scene_environment(scene);
    environment->sun_direction = (dio_vec3){x, y, z};
    environment->sun_intensity = intensity;
    chosen_shadow_distance = shadow_distance < 0 ? chosen_shadow_distance : shadow_distance;
}

EXPORT double *js_get_sun(void) {
    const dio_environment *environment = dio_scene_environment(scene);
    results[3] = environment->sun_intensity;
    return put_place(0, dio_dvec3_offset((dio_dvec3){0}, environment->sun_direction));
}

EXPORT void js_set_camera(double x, double y, double z, double to_x, double to_y, double to_z,
                          float degrees) {
    *dio_scene_camera(scene) = (dio_camera){{x, y, z}, {to_x, to_y, to_z}, .lens.fov = degrees * DIO_DEGREES};
}

EXPORT double *js_get_camera(void) {
    const dio_camera *camera = dio_scene_camera(scene);
    results[6] = (camera->lens.fov > 0 ? camera->lens.fov : DIO_DEFAULT_FOV) / DIO_DEGREES;
    put_place(3, camera->target);
    return put_place(0, camera->eye);
}

EXPORT void js_frame(double entity, bool floor) {
    dio_viewer_stage(&viewer, app, dio_entity_bounds(scene, ENTITY(entity)));
    dio_entity_set_visible(scene, viewer.floor, floor);
}

/* NULL for a miss; otherwise the entity, the distance, the position and the normal. */
EXPORT double *js_pick(float x, float y) {
    dio_hit hit;
    if (!dio_scene_pick(scene, dio_camera_ray(dio_scene_camera(scene), dio_app_aspect(app), (dio_vec2){x, y}),
                        &hit)) {
        return NULL;
    }
    results[0] = PACK(hit.entity);
    results[1] = hit.distance;
    put_place(2, hit.position);
    return put_place(5, dio_dvec3_offset((dio_dvec3){0}, hit.normal));
}

EXPORT const char *js_scene_error(void) {
    return dio_scene_error(scene)->message;
}

/* ---- Models ---- */

EXPORT double js_model_open(const char *path, const void *bytes, size_t size) {
    dio_model model = dio_model_open(assets, &(dio_model_desc){.path = path, .bytes = bytes, .size = size});
    return PACK(model);
}

EXPORT dio_load_state js_model_state(double model) {
    return dio_model_state(assets, MODEL(model));
}

EXPORT const char *js_model_error(double model) {
    static dio_error error;
    const dio_report *report = dio_model_report(assets, MODEL(model));
    return report && !dio_report_passed(report, &error) ? error.message : dio_assets_error(assets)->message;
}

EXPORT const char *js_model_name(double model, dio_model_list list, uint32_t index) {
    return dio_model_name(assets, MODEL(model), list, index);
}

EXPORT void js_model_release(double model) {
    dio_release(assets, MODEL(model));
}

/* ---- Entities ---- */

EXPORT double js_spawn(double model, const char *name, const char *clip) {
    dio_entity entity =
        dio_spawn(scene, &(dio_spawn_desc){.name = name, .model = MODEL(model), .clip = clip});
    return PACK(entity);
}

EXPORT bool js_despawn(double entity) {
    return dio_despawn(scene, ENTITY(entity));
}

EXPORT bool js_alive(double entity) {
    return dio_entity_alive(scene, ENTITY(entity));
}

/* With no entity, `name` is a path in the scene. */
EXPORT double js_find(double entity, const char *name) {
    dio_entity found =
        entity != 0 ? dio_entity_find(scene, ENTITY(entity), name) : dio_scene_find(scene, name);
    return PACK(found);
}

EXPORT const char *js_name_of(double entity) {
    return dio_entity_name(scene, ENTITY(entity));
}

EXPORT double js_owner_of(double entity) {
    dio_entity owner = dio_entity_owner(scene, ENTITY(entity));
    return PACK(owner);
}

EXPORT bool js_set_parent(double entity, double parent) {
    return dio_entity_set_parent(scene, ENTITY(entity), ENTITY(parent));
}

EXPORT double *js_get_position(double entity, bool in_world) {
    return put_place(0, in_world ? dio_entity_world_position(scene, ENTITY(entity))
                                 : dio_entity_position(scene, ENTITY(entity)));
}

EXPORT void js_set_position(double entity, double x, double y, double z) {
    dio_entity_set_position(scene, ENTITY(entity), (dio_dvec3){x, y, z});
}

EXPORT void js_set_rotation(double entity, float x, float y, float z, float w) {
    dio_entity_set_rotation(scene, ENTITY(entity), (dio_quat){x, y, z, w});
}

EXPORT void js_set_scale(double entity, float x, float y, float z) {
    dio_entity_set_scale(scene, ENTITY(entity), (dio_vec3){x, y, z});
}

EXPORT void js_set_tint(double entity, uint32_t color) {
    dio_entity_set_tint(scene, ENTITY(entity), dio_srgb(color));
}

EXPORT void js_set_opacity(double entity, float opacity) {
    dio_entity_set_opacity(scene, ENTITY(entity), opacity);
}

EXPORT void js_set_glow(double entity, uint32_t color, float strength) {
    dio_entity_set_emissive(scene, ENTITY(entity), dio_color_scale(dio_srgb(color), strength));
}

EXPORT void js_set_visible(double entity, bool visible) {
    dio_entity_set_visible(scene, ENTITY(entity), visible);
}

EXPORT bool js_is_visible(double entity) {
    return dio_entity_visible(scene, ENTITY(entity));
}

EXPORT bool js_set_variant(double entity, const char *variant) {
    return dio_entity_set_variant(scene, ENTITY(entity), variant);
}

EXPORT bool js_play(double entity, const char *clip, float fade, float time, float speed, float weight,
                    bool once, bool paused, bool blend) {
    return dio_entity_play(scene, ENTITY(entity),
                           &(dio_play_desc){clip, fade, time, speed, weight, once, paused, blend});
}

EXPORT bool js_stop(double entity, const char *clip, float fade) {
    return dio_entity_stop(scene, ENTITY(entity), clip, fade);
}

EXPORT const char *js_clip_of(double entity) {
    return dio_entity_clip(scene, ENTITY(entity), NULL);
}
