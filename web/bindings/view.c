/* What a view does: its settings, its camera, its errors and its models. */
#include "bindings.h"

#define MODEL(number) UNPACK(dio_model, number)

struct js_state js = {.shadow_distance = -1};

void js_start(dio_app *app) {
    js.app = app;
    js.scene = dio_app_scene(app);
    js.assets = dio_app_assets(app);
}

void js_update(dio_app *app, float seconds) {
    if (js.orbits) {
        dio_viewer_update(&js.viewer, app, seconds);
    }
    if (js.shadow_distance >= 0) {
        dio_scene_environment(js.scene)->shadow_distance = js.shadow_distance;
    }
}

void js_stop(dio_app *app) {
    (void)app;
    js_put_text(NULL);
}

double *js_put_place(int first, dio_dvec3 place) {
    js.results[first] = place.x;
    js.results[first + 1] = place.y;
    js.results[first + 2] = place.z;
    return js.results;
}

double *js_put_vector(int first, dio_vec3 vector) {
    return js_put_place(first, (dio_dvec3){vector.x, vector.y, vector.z});
}

const char *js_put_text(char *text) {
    dio_free(js.text);
    return js.text = text;
}

/* ---- The view ---- */

/* Values below zero leave the quality's own. */
EXPORT void js_configure(bool orbit, dio_quality quality, int antialias, int shadow_size,
                         int shadow_cascades) {
    dio_render_settings settings = dio_render_defaults(quality);
    settings.antialiasing = antialias == 0 ? DIO_ANTIALIAS_NONE : settings.antialiasing;
    settings.shadow_size = shadow_size < 0 ? settings.shadow_size : (uint32_t)shadow_size;
    settings.shadow_cascades = shadow_cascades < 0 ? settings.shadow_cascades : (uint32_t)shadow_cascades;
    dio_renderer_configure(dio_app_renderer(js.app), &settings);
    js.orbits = orbit;
}

EXPORT void js_set_background(dio_background background, uint32_t color) {
    dio_scene_environment(js.scene)->background = background;
    dio_scene_environment(js.scene)->background_color = dio_srgb(color);
}

/* A shadow distance below zero leaves it as it is. */
EXPORT void js_set_sun(float x, float y, float z, float intensity, float shadow_distance) {
    dio_environment *environment = dio_scene_environment(js.scene);
    environment->sun_direction = (dio_vec3){x, y, z};
    environment->sun_intensity = intensity;
    js.shadow_distance = shadow_distance < 0 ? js.shadow_distance : shadow_distance;
}

EXPORT double *js_get_sun(void) {
    const dio_environment *environment = dio_scene_environment(js.scene);
    js.results[3] = environment->sun_intensity;
    return js_put_vector(0, environment->sun_direction);
}

EXPORT void js_set_camera(double x, double y, double z, double to_x, double to_y, double to_z,
                          float degrees) {
    *dio_scene_camera(js.scene) =
        (dio_camera){{x, y, z}, {to_x, to_y, to_z}, .lens.fov = degrees * DIO_DEGREES};
}

EXPORT double *js_get_camera(void) {
    const dio_camera *camera = dio_scene_camera(js.scene);
    js.results[6] = (camera->lens.fov > 0 ? camera->lens.fov : DIO_DEFAULT_FOV) / DIO_DEGREES;
    js_put_place(3, camera->target);
    return js_put_place(0, camera->eye);
}

EXPORT void js_frame(double entity, bool floor) {
    dio_viewer_stage(&js.viewer, js.app, dio_entity_bounds(js.scene, ENTITY(entity)));
    dio_entity_set_visible(js.scene, js.viewer.floor, floor);
}

/* NULL for a miss; otherwise the entity, the distance, the position and the normal. */
EXPORT double *js_pick(float x, float y) {
    dio_hit hit;
    if (!dio_scene_pick(js.scene,
                        dio_camera_ray(dio_scene_camera(js.scene), dio_app_aspect(js.app), (dio_vec2){x, y}),
                        &hit)) {
        return NULL;
    }
    js.results[0] = PACK(hit.entity);
    js.results[1] = hit.distance;
    js_put_place(2, hit.position);
    return js_put_vector(5, hit.normal);
}

/* ---- Errors ---- */

EXPORT const dio_error *js_scene_error(void) {
    return dio_scene_error(js.scene);
}

EXPORT const dio_error *js_assets_error(void) {
    return dio_assets_error(js.assets);
}

EXPORT const char *js_error_code(const dio_error *error) {
    return dio_status_name(error->status);
}

EXPORT const char *js_error_message(const dio_error *error) {
    return error->message;
}

EXPORT const char *js_report_json(const dio_report *report) {
    return report ? js_put_text(dio_report_json(report)) : NULL;
}

/* ---- Models ---- */

EXPORT double js_model_open(const char *path, const void *bytes, size_t size) {
    dio_model model =
        dio_model_open(js.assets, &(dio_model_desc){.path = path, .bytes = bytes, .size = size});
    return PACK(model);
}

EXPORT dio_load_state js_model_state(double model) {
    return dio_model_state(js.assets, MODEL(model));
}

EXPORT const dio_report *js_model_report(double model) {
    return dio_model_report(js.assets, MODEL(model));
}

EXPORT void js_model_release(double model) {
    dio_release(js.assets, MODEL(model));
}

EXPORT double js_spawn(double model, const char *name, const char *clip) {
    dio_entity entity =
        dio_spawn(js.scene, &(dio_spawn_desc){.name = name, .model = MODEL(model), .clip = clip});
    return PACK(entity);
}
