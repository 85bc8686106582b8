/* The floor and the light. A brownout lowers the exposure, so that what glows dims too. */
#include "view/parts.h"

#include <diorama/grid_floor.h>

#define EXPOSURE 1.35f
#define DARKEST_BROWNOUT 0.35f /* of that, with no power at all */
#define LIGHTEST_BROWNOUT 0.65f
#define FLICKER 0.08f
#define EASE_SECONDS 0.2f
#define MAJOR_LINE_GAIN 1.5f

static void set_light(dio_environment *light, const era_def *era) {
    light->sun_direction = (dio_vec3){-0.3f, 0.75f, 0.65f};
    light->sun_color = era->light;
    light->sun_intensity = 3.4f;
    light->sky = (dio_sky){dio_srgb(0x9AA0C8), dio_srgb(0xA8A4C0), dio_srgb(0x484060)};
    light->sky_intensity = 1.15f;
    light->background = DIO_BACKGROUND_COLOR;
    light->background_color = light->fog_color = era->background;
}

void stage_take(view *v, const snapshot *state) {
    dio_grid_floor_desc floor = dio_grid_floor_defaults();
    floor.corner = (dio_dvec3){0, v->floor_height, 0};
    floor.size = (dio_vec2){(float)state->width, (float)state->depth};
    floor.floor = v->era->floor;
    floor.line = v->era->lines;
    floor.major_line = dio_color_scale(v->era->lines, MAJOR_LINE_GAIN);
    dio_entity before = v->floor;
    v->floor = dio_grid_floor_spawn(v->scene, &floor);
    dio_despawn(v->scene, before);
    set_light(dio_scene_environment(v->scene), v->era);
}

void stage_show(view *v, float seconds) {
    bool browned_out = v->satisfaction < 1;
    float wanted = browned_out ? dio_lerp(DARKEST_BROWNOUT, LIGHTEST_BROWNOUT, v->satisfaction) : 1;
    v->brightness = dio_lerp(wanted, v->brightness, expf(-seconds / EASE_SECONDS));
    float flicker = browned_out ? (float)(sin(v->clock * 11) * sin(v->clock * 4.3)) * FLICKER : 0;
    dio_scene_environment(v->scene)->exposure = EXPOSURE * v->brightness * (1 + flicker);
}
