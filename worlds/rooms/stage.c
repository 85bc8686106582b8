#include "stage.h"

#include <stdio.h>

#define FOV (26 * DIO_DEGREES)
#define NEAR_METRES 0.5f
#define FAR_METRES 100.0f
#define SHADOW_METRES 15.0f

enum {
    LAMP_COLOR = 0xFFC078,
    FILL_COLOR = 0xCFE0FF,
    BACKDROP_COLOR = 0x232733
};

#define LAMP_RANGE_METRES 4.0f

/* Ambient light and two directional ones, in lux, and each lamp in candela. */
static const struct lighting {
    uint32_t key_color, ambient_color, bounce_color;
    float key, fill, ambient, lamp;
} DAY = {0xFFEFD6, 0xF6F5FF, 0xF2E0CC, 1.45f, 0.35f, 2.45f, 0.4f},
  DIM = {0xFFD2A0, 0xCCCCF4, 0xD8B4A0, 1.5f, 0.4f, 2.0f, 1.1f};

void stage_open(stage *set, dio_scene *scene, float aspect) {
    *dio_scene_camera(scene) =
        (dio_camera){{0.5, 1.6, 6.5}, {0, 1, 0}, .lens = {FOV, 0, NEAR_METRES, FAR_METRES}};
    stage_fit_lens(set, scene, aspect);
    dio_environment *air = dio_scene_environment(scene);
    air->sun_direction = (dio_vec3){-0.5f, 0.75f, 0.62f};
    air->shadow_distance = SHADOW_METRES;
    air->sky_intensity = 0;
    air->tone_mapping = DIO_TONE_NONE; /* so that a swatch is the colour of its wall */
    air->background = DIO_BACKGROUND_COLOR;
    air->background_color = dio_srgb(BACKDROP_COLOR);
    set->fill_light =
        dio_spawn(scene, &(dio_spawn_desc){"fill", .rotation = dio_quat_look((dio_vec3){-0.8f, -0.25f, -0.5f},
                                                                             (dio_vec3){0, 1, 0})});
}

void stage_fit_lens(stage *set, dio_scene *scene, float aspect) {
    if (aspect == set->aspect) {
        return; /* which leaves --fov in force */
    }
    set->aspect = aspect;
    dio_scene_camera(scene)->lens.fov = 2 * atanf(tanf(FOV / 2) * dio_maxf(STAGE_ASPECT / aspect, 1));
}

void stage_set_room(stage *set, dio_scene *scene, dio_model model) {
    if (!dio_same(model, set->model)) {
        dio_despawn(scene, set->room);
        set->room = dio_is_null(model) ? (dio_entity){0}
                                       : dio_spawn(scene, &(dio_spawn_desc){"room", .model = model});
        set->model = model;
        /* The light stands for all the room's own, so the room must not shade it. */
        dio_entity_set_casts_shadow(scene, dio_entity_find(scene, set->room, "WALLS"), false);
        dio_entity_set_casts_shadow(scene, dio_entity_find(scene, set->room, "TRIM"), false);
    }
}

static void light(stage *set, dio_scene *scene, const struct lighting *lighting) {
    dio_environment *air = dio_scene_environment(scene);
    air->sun_color = dio_srgb(lighting->key_color);
    air->sun_intensity = lighting->key;
    air->hemisphere_sky = dio_color_scale(dio_srgb(lighting->ambient_color), lighting->ambient);
    air->hemisphere_ground = dio_color_scale(dio_srgb(lighting->bounce_color), lighting->ambient);
    dio_entity_set_light(scene, set->fill_light,
                         &(dio_light){DIO_LIGHT_DIRECTIONAL, dio_srgb(FILL_COLOR), lighting->fill});
    for (int number = 1; number < DIO_MAX_LIGHTS; number++) {
        char name[16];
        snprintf(name, sizeof name, "LAMP%d", number);
        dio_entity lamp = dio_entity_find(scene, set->room, name);
        if (dio_is_null(lamp)) {
            break;
        }
        dio_entity_set_light(
            scene, lamp,
            &(dio_light){DIO_LIGHT_POINT, dio_srgb(LAMP_COLOR), lighting->lamp, LAMP_RANGE_METRES});
    }
}

void stage_dress(stage *set, dio_scene *scene, place_look look, const dio_rules *rules, const life *state) {
    dio_entity_set_scale(scene, set->room, (dio_vec3){look.mirrored ? -1 : 1, 1, 1});
    dio_entity_apply_rules(scene, set->room, rules, state->values);
    dio_entity_recolor(scene, set->room, "WALLS", dio_srgb(look.walls));
    dio_entity_recolor(scene, set->room, "FLOOR", dio_srgb(look.floor));
    light(set, scene, look.dim ? &DIM : &DAY);
}

dio_dvec3 stage_spot(const stage *set, dio_scene *scene) {
    return dio_entity_world_position(scene, dio_entity_find(scene, set->room, "SPOT"));
}
