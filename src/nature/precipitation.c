#include "nature/precipitation.h"

#include "base/noise.h"

#include <diorama/effects.h>

#define BOX_METRES 26.0f
#define FALL_SECONDS 2.0 /* through the box */
#define CLOUD_OF_DISTANCE 0.62f
#define FAINTEST_BOLT 0.08f

enum {
    DROPS = 9000,
    BOLT_JOINTS = 26,
    BRANCH_EVERY = 5
};

bool dio_rain_create(dio_rain *rain, dio_scene *scene) {
    dio_material_desc desc = dio_material_defaults();
    desc.shading = DIO_SHADING_UNLIT;
    desc.alpha_mode = DIO_ALPHA_BLEND;
    desc.double_sided = true;
    desc.traits = DIO_TRAIT_NO_SHADOW | DIO_TRAIT_MAIN_VIEW;
    rain->roofs = desc.slots[DIO_SLOT_HOOK_0].texture = dio_texture_create(
        scene->assets, &(dio_texture_desc){DIO_SHELTER_SIDE, DIO_SHELTER_SIDE, .linear = true});
    rain->material = dio_nature_material(scene->assets, "rain.glsl", desc);
    dio_mesher mesher = {0};
    dio_splitmix random = {0};
    for (uint32_t drop = 0; drop < DROPS; drop++) {
        float place[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = dio_splitmix_range(&random, -0.5f, 0.5f) * BOX_METRES;
        }
        for (int corner = 0; corner < 4; corner++) {
            dio_mesher_vertex(&mesher, (dio_vertex){{place[0], place[1], place[2]},
                                                    {0, 1, 0},
                                                    {1, 1, 1, (float)drop / DROPS},
                                                    {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1}});
        }
        dio_mesher_quad(&mesher, 4 * drop, 4 * drop + 1, 4 * drop + 3, 4 * drop + 2);
    }
    rain->entity = dio_mesher_spawn(&mesher, scene, rain->material, (dio_spawn_desc){.hidden = true});
    dio_mesher_free(&mesher);
    return !dio_is_null(rain->roofs) && !dio_is_null(rain->material) && !dio_is_null(rain->entity);
}

void dio_rain_destroy(dio_rain *rain, dio_scene *scene) {
    dio_despawn(scene, rain->entity);
    dio_release(scene->assets, rain->material);
}

void dio_rain_update(dio_rain *rain, dio_scene *scene, double seconds, float share, dio_color color) {
    dio_entity_set_visible(scene, rain->entity, share > 0);
    if (share > 0) {
        uint8_t texels[DIO_SHELTER_SIDE][DIO_SHELTER_SIDE][4];
        dio_vec2 eye = dio_shelter_survey(&rain->shelter, scene->camera.eye, BOX_METRES, texels);
        dio_texture_update(scene->assets, rain->roofs, (dio_rect){0, 0, DIO_SHELTER_SIDE, DIO_SHELTER_SIDE},
                           **texels);
        const dio_vec4 parameters[] = {
            {BOX_METRES, (float)(fmod(seconds, FALL_SECONDS) / FALL_SECONDS), share},
            dio_vec4_of_color(color, 0),
            {eye.x, eye.y, DIO_SHELTER_CELL_METRES}};
        dio_nature_set(scene->assets, rain->material, parameters, DIO_COUNT(parameters));
        dio_entity_set_position(scene, rain->entity, scene->camera.eye);
    }
}

/* A crooked walk along `stride`. It returns in `points`. */
static void draw_fork(dio_scene *scene, dio_splitmix *random, dio_dvec3 *points, uint32_t count,
                      dio_vec3 stride, float width, float brightness) {
    float wander = 0.6f * dio_vec3_length(stride);
    for (uint32_t i = 1; i < count; i++) {
        dio_vec3 step = stride;
        step.x += dio_splitmix_range(random, -wander, wander);
        step.z += dio_splitmix_range(random, -wander, wander);
        points[i] = dio_dvec3_offset(points[i - 1], step);
    }
    dio_ink ink = {dio_color_scale((dio_color){0.75f, 0.8f, 1.2f}, width * brightness), .additive = true};
    dio_draw_path(scene, points, count, false, &(dio_line_style){ink, width, true});
}

void dio_draw_bolt(dio_scene *scene, const dio_strike *strike) {
    if (strike->flash < FAINTEST_BOLT) {
        return;
    }
    /* A real one is bright enough to show through any rain, so the fog is undone. */
    float brightness =
        5 * strike->flash * expf(dio_minf(scene->environment.fog_density * strike->distance, 4));
    dio_splitmix random = {strike->number};
    float height = strike->distance * CLOUD_OF_DISTANCE;
    float stride = height / (BOLT_JOINTS - 2);
    dio_dvec3 trunk[BOLT_JOINTS] = {
        dio_dvec3_offset(scene->camera.eye, (dio_vec3){dio_sin(strike->bearing) * strike->distance, height,
                                                       dio_cos(strike->bearing) * strike->distance})};
    draw_fork(scene, &random, trunk, BOLT_JOINTS, (dio_vec3){0, -stride, 0}, strike->distance / 200,
              brightness);
    for (int joint = 2; joint < BOLT_JOINTS - BRANCH_EVERY; joint += BRANCH_EVERY) {
        float heading = dio_splitmix_range(&random, -DIO_PI, DIO_PI);
        dio_dvec3 branch[BOLT_JOINTS / 3] = {trunk[joint]};
        draw_fork(scene, &random, branch, DIO_COUNT(branch),
                  dio_vec3_scale((dio_vec3){dio_sin(heading), -1, dio_cos(heading)}, 0.55f * stride),
                  strike->distance / 600, brightness);
    }
}
