/* Cameras, and KHR_lights_punctual. */
#include "asset/gltf/reader.h"

static dio_light read_light(const dio_json *json) {
    static const char *const TYPES[] = {"point", "spot", "directional", NULL};
    dio_json spot = dio_json_object(json, "spot");
    dio_json_require(json, "type");
    dio_light light = {.type = dio_json_choice(json, "type", TYPES, DIO_LIGHT_POINT)};
    light.color = dio_gltf_color(json, "color", (dio_color){1, 1, 1});
    light.intensity = dio_json_float(json, "intensity", 1);
    light.range = dio_json_float(json, "range", 0);
    light.inner_angle = dio_json_float(&spot, "innerConeAngle", 0);
    light.outer_angle = dio_json_float(&spot, "outerConeAngle", 0);
    if (light.color.r == 0 && light.color.g == 0 && light.color.b == 0) {
        light.intensity = 0; /* to a dio_light, no colour means white */
    }
    return light;
}

void dio_gltf_read_lights(dio_gltf *gltf) {
    gltf->model.lights = dio_gltf_keep(gltf, dio_light, gltf->counts[GLTF_LIGHTS]);
    if (!gltf->model.lights) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_LIGHTS]) {
        gltf->model.lights[json.index] = read_light(&json);
    }
}

static dio_lens read_lens(const dio_json *json) {
    static const char *const TYPES[] = {"perspective", "orthographic", NULL};
    int type = dio_json_require(json, "type") ? dio_json_choice(json, "type", TYPES, -1) : -1;
    dio_lens lens = {0};
    if (type < 0 || !dio_json_require(json, TYPES[type])) {
        return lens;
    }
    dio_json projection = dio_json_object(json, TYPES[type]);
    dio_json_require(&projection, type == 0 ? "yfov" : "ymag");
    lens.fov = dio_json_float(&projection, "yfov", 0);
    lens.ortho_height = 2 * fabsf(dio_json_float(&projection, "ymag", 0));
    lens.near_plane = dio_json_float(&projection, "znear", 0);
    lens.far_plane = dio_json_float(&projection, "zfar", 0);
    return lens;
}

void dio_gltf_read_lenses(dio_gltf *gltf) {
    gltf->model.lenses = dio_gltf_keep(gltf, dio_lens, gltf->counts[GLTF_CAMERAS]);
    if (!gltf->model.lenses) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_CAMERAS]) {
        gltf->model.lenses[json.index] = read_lens(&json);
    }
}
