/* A scene's air, lights and camera. Whatever is not given is as three.js has it. */
#include "play/level/level.h"

#define SHADOW_METRES 70.0f
#define DEFAULT_FOV_DEGREES 50.0f
#define BRIGHTEST 1e9f
#define FARTHEST_METRES 1e9f

/* three.js fades a spot's edge by a smooth step, and glTF by a square. Over this share of the width, the
 * square lets the same light through. */
#define PENUMBRA_SHARE 0.75f

enum {
    LIGHT_HEMISPHERE,
    LIGHT_AMBIENT,
    LIGHT_DIRECTIONAL,
    LIGHT_POINT,
    LIGHT_SPOT
};

static void read_sky(const dio_json *at, dio_environment *environment) {
    dio_json sky = dio_json_object(at, "sky");
    if (sky.value) {
        environment->background =
            dio_json_member(at, "background").value ? DIO_BACKGROUND_COLOR : DIO_BACKGROUND_SKY;
        environment->sky.zenith = dio_json_color(&sky, "zenith", environment->sky.zenith);
        environment->sky.horizon = dio_json_color(&sky, "horizon", environment->sky.horizon);
        environment->sky.ground = dio_json_color(&sky, "ground", environment->sky.ground);
        environment->sky.clouds = dio_level_number(&sky, "clouds", 0, 1, environment->sky.clouds);
        environment->sky_intensity = dio_level_number(&sky, "intensity", 0, BRIGHTEST, 1);
    }
}

static void read_environment(const dio_json *root, dio_environment *environment) {
    static const char *const TONES[] = {"neutral", "filmic", "none", NULL};
    dio_json at = dio_json_object(root, "environment");
    dio_json fog = dio_json_object(&at, "fog");
    *environment = dio_environment_defaults();
    environment->sun_intensity = environment->sky_intensity = 0;
    environment->background = DIO_BACKGROUND_COLOR;
    environment->background_color = dio_json_color(&at, "background", (dio_color){0});
    environment->tone_mapping = dio_json_choice(&at, "toneMapping", TONES, DIO_TONE_NONE);
    environment->exposure = dio_level_number(&at, "exposure", 0, BRIGHTEST, 1);
    environment->shadow_distance = dio_level_number(&at, "shadowDistance", 0, FARTHEST_METRES, SHADOW_METRES);
    if (fog.value) {
        environment->fog_color = dio_json_color(&fog, "color", (dio_color){1, 1, 1});
        environment->fog_start = dio_level_number(&fog, "near", 0, FARTHEST_METRES, 1);
        environment->fog_end = dio_level_number(&fog, "far", environment->fog_start, FARTHEST_METRES, 1000);
    }
    read_sky(&at, environment);
}

/* The sun is the one light that casts shadows: the first directional one that asks to, or else the first. */
static uint32_t choose_sun(const dio_json *lights) {
    uint32_t sun = DIO_NONE;
    dio_json_each (light, lights) {
        dio_json kind = dio_json_member(&light, "kind");
        dio_json casts = dio_json_member(&light, "castShadow");
        if (dio_json_get_type(&kind) == DIO_JSON_STRING &&
            strcmp(dio_json_string(&kind, NULL, ""), "directional") == 0) {
            if (dio_json_get_type(&casts) == DIO_JSON_BOOL && dio_json_bool(&casts, NULL, false)) {
                return light.index;
            }
            sun = sun == DIO_NONE ? light.index : sun;
        }
    }
    return sun;
}

static void read_light(dio_level_data *level, const dio_json *at, bool is_sun) {
    static const char *const KINDS[] = {"hemisphere", "ambient", "directional", "point", "spot", NULL};
    dio_environment *environment = &level->environment;
    int kind = dio_json_require(at, "kind") ? dio_json_choice(at, "kind", KINDS, -1) : -1;
    dio_color color = dio_json_color(at, "color", (dio_color){1, 1, 1});
    float intensity = dio_level_number(at, "intensity", 0, BRIGHTEST, 1);
    if (kind == LIGHT_HEMISPHERE || kind == LIGHT_AMBIENT) {
        dio_color ground =
            kind == LIGHT_AMBIENT ? color : dio_json_color(at, "groundColor", (dio_color){1, 1, 1});
        environment->hemisphere_sky =
            dio_color_add(environment->hemisphere_sky, dio_color_scale(color, intensity));
        environment->hemisphere_ground =
            dio_color_add(environment->hemisphere_ground, dio_color_scale(ground, intensity));
        return;
    }
    dio_dvec3 position = dio_json_dvec3(at, "position", (dio_dvec3){0, kind != LIGHT_POINT, 0});
    dio_vec3 aim = dio_dvec3_delta(dio_json_dvec3(at, "target", (dio_dvec3){0}), position);
    aim = dio_vec3_length(aim) > 0 ? aim : (dio_vec3){0, -1, 0};
    bool casts = dio_json_bool(at, "castShadow", false);
    if (is_sun) {
        environment->sun_direction = dio_vec3_scale(aim, -1);
        environment->sun_color = color;
        environment->sun_intensity = intensity;
        environment->shadow_distance *= casts;
    } else if (kind >= 0 && color.r + color.g + color.b > 0) {
        dio_light_type type = kind == LIGHT_POINT  ? DIO_LIGHT_POINT
                              : kind == LIGHT_SPOT ? DIO_LIGHT_SPOT
                                                   : DIO_LIGHT_DIRECTIONAL;
        dio_light light = {type, color, intensity, dio_level_number(at, "distance", 0, FARTHEST_METRES, 0)};
        light.outer_angle = dio_level_number(at, "angle", 0, DIO_PI / 2 + 1e-3f, DIO_PI / 3);
        float inner = light.outer_angle * (1 - dio_level_number(at, "penumbra", 0, 1, 0));
        light.inner_angle = dio_minf(acosf(dio_lerp(cosf(light.outer_angle), cosf(inner), PENUMBRA_SHARE)),
                                     light.outer_angle);
        level->lights[level->light_count++] = (dio_level_light){
            dio_json_string(at, "id", NULL), light, position, dio_quat_look(aim, (dio_vec3){0, 1, 0})};
    }
}

static void read_lights(dio_level_data *level, const dio_json *root) {
    dio_json lights = dio_json_array(root, "lights");
    level->lights = dio_arena_new(&level->arena, dio_level_light, dio_json_length(&lights));
    uint32_t sun = choose_sun(&lights);
    level->environment.shadow_distance *= sun != DIO_NONE;
    dio_json_each (light, &lights) {
        if (level->lights && dio_json_expect_object(&light)) {
            read_light(level, &light, light.index == sun);
        }
    }
}

static void read_camera(dio_level_data *level, const dio_json *root) {
    static const char *const KINDS[] = {"follow", "fixed", "orbit", NULL};
    dio_json at = dio_json_object(root, "camera");
    dio_level_camera *camera = &level->camera;
    camera->kind = dio_json_choice(&at, "kind", KINDS, DIO_CAMERA_ORBIT);
    const char *target = camera->kind != DIO_CAMERA_FOLLOW || dio_json_require(&at, "target")
                             ? dio_json_string(&at, "target", NULL)
                             : NULL;
    camera->target = dio_level_lookup(&level->entity_ids, target);
    if (target && camera->target == DIO_NONE) {
        dio_json_invalid(&at, "target", "there is no entity \"%.100s\" to look at", target);
    }
    camera->offset = dio_json_vec3(&at, "offset", (dio_vec3){0, 3, 6});
    camera->placed = dio_json_member(&at, "position").value != NULL;
    camera->camera.eye = dio_json_dvec3(&at, "position", (dio_dvec3){0.55, 0.7, 1});
    camera->camera.target = dio_json_dvec3(&at, "lookAt", (dio_dvec3){0});
    camera->camera.lens.fov = dio_level_number(&at, "fov", 1, 179, DEFAULT_FOV_DEGREES) * DIO_DEGREES;
    if (camera->kind == DIO_CAMERA_FOLLOW && camera->target != DIO_NONE) {
        level->entities[camera->target].is_character = true;
    }
}

void dio_level_read_scenery(dio_level_data *level) {
    dio_json root = dio_level_scope(level, &level->scene.root);
    dio_level_check_version(&root);
    level->gravity = dio_json_vec3(&root, "gravity", dio_physics_defaults().gravity);
    read_environment(&root, &level->environment);
    read_lights(level, &root);
    read_camera(level, &root);
    dio_level_collect(level, &level->scene, &root, NULL, NULL);
}
