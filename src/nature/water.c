/* A pool's surface, its wakes, and the stepping of a bowl. */
#include "nature/water.h"

#include <string.h>

#define LIVELY_METRES 48.0f /* further off, a bowl stands still */
#define RIPPLE_EVERY_SECONDS 0.3f
#define RIPPLE_SECONDS 1.8f
#define BODY_METRES 1.7f
#define BODY_RADIUS 0.3f

enum {
    LARGE_CAPTURE = 512,
    SMALL_CAPTURE = 256,
    BOWL_POINTS = DIO_SHALLOWS_CELLS + 1,
    MOST_STEPS = 12 /* in a frame */
};

static uint32_t add_point(dio_mesher *mesher, float x, float z) {
    return dio_mesher_vertex(mesher, (dio_vertex){{x, 0, z}, {0, 1, 0}, {1, 1, 1, 0}});
}

/* A square grid, whose corners are pulled in to the rim. */
static void mesh_bowl(dio_mesher *mesher, float radius) {
    for (uint32_t row = 0; row < BOWL_POINTS; row++) {
        for (uint32_t column = 0; column < BOWL_POINTS; column++) {
            float x = 2 * (float)column / (BOWL_POINTS - 1) - 1;
            float z = 2 * (float)row / (BOWL_POINTS - 1) - 1;
            float reach = hypotf(x, z);
            uint32_t at = add_point(mesher, x * radius / dio_maxf(reach, 1), z * radius / dio_maxf(reach, 1));
            if (row > 0 && column > 0 && reach < 1 + 4.0f / BOWL_POINTS) {
                dio_mesher_quad(mesher, at - BOWL_POINTS - 1, at - 1, at, at - BOWL_POINTS);
            }
        }
    }
}

static void mesh_rectangle(dio_mesher *mesher, dio_vec2 size, float ring) {
    ring = ring > 0 ? dio_minf(ring, dio_minf(size.x, size.y) / 2) : dio_minf(size.x, size.y) / 2;
    for (uint32_t i = 0; i < 4; i++) {
        dio_vec2 sign = {i < 2 ? -1 : 1, i == 1 || i == 2 ? 1 : -1};
        add_point(mesher, sign.x * size.x / 2, sign.y * size.y / 2);
        add_point(mesher, sign.x * (size.x / 2 - ring), sign.y * (size.y / 2 - ring));
        dio_mesher_quad(mesher, 2 * i, (2 * i + 2) % 8, (2 * i + 3) % 8, 2 * i + 1);
    }
}

static bool create_surface(dio_water *water) {
    const dio_water_desc *desc = &water->desc;
    dio_assets *assets = water->scene->assets;
    dio_material_desc material = dio_material_defaults();
    material.traits = DIO_TRAIT_NO_SHADOW | DIO_TRAIT_NO_OCCLUSION | DIO_TRAIT_MAIN_VIEW;
    uint32_t side = desc->radius > 0 && desc->radius <= 1 ? SMALL_CAPTURE : LARGE_CAPTURE;
    for (int i = 0; i < 2; i++) {
        water->captures[i] = dio_texture_create(
            assets, &(dio_texture_desc){side, side, .linear = true, .render_target = true});
        material.slots[DIO_SLOT_HOOK_0 + i].texture = water->captures[i];
        material.slots[DIO_SLOT_HOOK_0 + i].sampler = (dio_sampler){DIO_WRAP_CLAMP, DIO_WRAP_CLAMP};
    }
    water->parameters[DIO_WATER_COLOR] = dio_vec4_of_color(desc->color, desc->depth);
    water->parameters[DIO_WATER_CENTER] = dio_vec4_of(dio_dvec3_delta(desc->center, (dio_dvec3){0}), 0);
    memcpy(material.parameters, water->parameters, sizeof water->parameters);
    water->material = dio_nature_material(assets, "water.glsl", material);
    if (desc->radius > 0) {
        mesh_bowl(&water->surface, desc->radius);
    } else {
        mesh_rectangle(&water->surface, desc->size, desc->ring);
    }
    dio_mesh_desc mesh = dio_mesher_desc(&water->surface, water->material);
    water->mesh = water->surface.failed ? (dio_mesh){0} : dio_mesh_create(assets, &mesh);
    water->root = dio_spawn(water->scene, &(dio_spawn_desc){.position = desc->center, .mesh = water->mesh});
    dio_release(assets, water->mesh);
    return !dio_is_null(water->captures[0]) && !dio_is_null(water->captures[1]) &&
           !dio_is_null(water->material) && !dio_is_null(water->mesh) && !dio_is_null(water->root);
}

static bool check(dio_scene *scene, const dio_water_desc *desc) {
    float least = desc->radius != 0 ? desc->radius : dio_minf(desc->size.x, desc->size.y);
    if (!(least >= DIO_MIN_WATER_METRES) || !(desc->depth == 0 || desc->depth >= DIO_MIN_WATER_METRES) ||
        !(desc->radius + desc->size.x + desc->size.y + dio_maxf(desc->depth, 1) <= DIO_MAX_WATER_METRES)) {
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "water needs a radius or a size, and a depth, from %g to %g m",
                              DIO_MIN_WATER_METRES, DIO_MAX_WATER_METRES);
    }
    if (desc->jet_count > (desc->radius > 0 ? DIO_MAX_JETS : 0)) {
        return dio_scene_fail(scene, DIO_ERROR_LIMIT, "only a bowl can have jets, and at most %d",
                              DIO_MAX_JETS);
    }
    for (uint32_t i = 0; i < desc->jet_count; i++) {
        const dio_jet *jet = &desc->jets[i];
        if (!(jet->discharge > 0 && dio_jet_seconds(jet) > 0) ||
            !isfinite(jet->discharge + dio_vec3_length(jet->spout) + dio_vec3_length(jet->velocity))) {
            return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                                  "jet %u needs a discharge, and a way down to the surface", i);
        }
    }
    return true;
}

dio_water *dio_water_create(dio_scene *scene, const dio_water_desc *desc) {
    if (!check(scene, desc)) {
        return NULL;
    }
    dio_water *water = dio_copy(&(dio_water){scene, *desc, .since_capture = INFINITY}, sizeof *water);
    if (water) {
        water->desc.depth = desc->depth > 0 ? desc->depth : 0.5f;
        water->desc.color =
            desc->color.r + desc->color.g + desc->color.b > 0 ? desc->color : (dio_color){0.03f, 0.3f, 0.34f};
        for (uint32_t i = 0; i < desc->jet_count; i++) {
            water->jets[i] = desc->jets[i];
        }
        water->shallows = dio_shallows_create(desc->radius, water->desc.depth);
    }
    if (!water || (desc->radius > 0 && !water->shallows) || !create_surface(water) ||
        !dio_jets_spawn(water)) {
        dio_water_destroy(water);
        dio_scene_fail(scene, DIO_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return water;
}

void dio_water_destroy(dio_water *water) {
    if (water) {
        dio_despawn(water->scene, water->root);
        dio_release(water->scene->assets, water->material);
        dio_shallows_destroy(water->shallows);
        dio_mesher_free(&water->surface);
        dio_free(water);
    }
}

/* Level metres from a place, measured from the middle, to the water. Not above zero within it. */
static float distance_ashore(const dio_water_desc *desc, dio_vec3 place) {
    if (desc->radius > 0) {
        return hypotf(place.x, place.z) - desc->radius;
    }
    float outside = dio_maxf(fabsf(place.x) - desc->size.x / 2, fabsf(place.z) - desc->size.y / 2);
    return desc->ring > 0 ? dio_maxf(outside, -outside - desc->ring) : outside;
}

float dio_water_distance(const dio_water *water) {
    dio_vec3 eye = dio_dvec3_delta(water->scene->camera.eye, water->desc.center);
    return hypotf(dio_maxf(distance_ashore(&water->desc, eye), 0), eye.y);
}

static void start_ripple(dio_water *water, dio_vec3 place) {
    dio_vec4 *faintest = &water->parameters[DIO_WATER_RIPPLES];
    for (dio_vec4 *ripple = faintest; ripple < water->parameters + DIO_MAX_HOOK_PARAMETERS; ripple++) {
        faintest = ripple->w < faintest->w ? ripple : faintest;
    }
    *faintest = (dio_vec4){place.x, place.z, 0, 1};
    if (water->shallows) {
        dio_shallows_strike(water->shallows, (dio_vec2){place.x, place.z}, BODY_RADIUS, 0.5f, 0.3f);
    }
}

static void leave_wakes(dio_water *water, const dio_dvec3 *feet, uint32_t count, float seconds) {
    for (int i = DIO_WATER_RIPPLES; i < DIO_MAX_HOOK_PARAMETERS; i++) {
        dio_vec4 *ripple = &water->parameters[i];
        ripple->z = dio_minf(ripple->z + seconds, RIPPLE_SECONDS);
        ripple->w = dio_minf(ripple->w, dio_smoothstep(RIPPLE_SECONDS, 0, ripple->z));
    }
    bool due = (water->since_ripple += seconds) >= RIPPLE_EVERY_SECONDS;
    water->since_ripple *= !due;
    for (uint32_t i = 0; due && i < count; i++) {
        dio_vec3 place = dio_dvec3_delta(feet[i], water->desc.center);
        if (place.y < 0 && place.y > -dio_minf(BODY_METRES, water->desc.depth + BODY_RADIUS) &&
            distance_ashore(&water->desc, place) < 0) {
            start_ripple(water, place);
        }
    }
}

static void stir_bowl(dio_water *water, float seconds) {
    dio_shallows *shallows = water->shallows;
    float step = dio_shallows_step_seconds(shallows);
    for (water->owed_seconds = dio_minf(water->owed_seconds + seconds, MOST_STEPS * step);
         water->owed_seconds >= step;) {
        water->owed_seconds -= step;
        dio_jets_strike(water, step);
        dio_shallows_step(shallows);
    }
    dio_mesher *surface = &water->surface;
    float reach = water->desc.radius / DIO_SHALLOWS_CELLS;
    for (uint32_t i = 0; i < surface->positions.count; i++) {
        dio_vec3 *point = &surface->positions.items[i];
        float west = dio_shallows_height(shallows, (dio_vec2){point->x - reach, point->z});
        float east = dio_shallows_height(shallows, (dio_vec2){point->x + reach, point->z});
        float north = dio_shallows_height(shallows, (dio_vec2){point->x, point->z - reach});
        float south = dio_shallows_height(shallows, (dio_vec2){point->x, point->z + reach});
        point->y = (west + east + north + south) / 4;
        surface->normals.items[i] = dio_vec3_normalize((dio_vec3){west - east, 2 * reach, north - south});
        surface->colors.items[i].w = dio_shallows_foam(shallows, (dio_vec2){point->x, point->z});
    }
    dio_mesh_desc mesh = dio_mesher_desc(surface, water->material);
    dio_mesh_update(water->scene->assets, water->mesh, &mesh);
}

void dio_water_update(dio_water *water, const dio_dvec3 *feet, uint32_t count, float seconds) {
    seconds = dio_clamp(seconds, 0, 1);
    bool lively = dio_water_distance(water) < LIVELY_METRES;
    water->since_capture += seconds;
    leave_wakes(water, feet, count, seconds);
    dio_jets_spray(water, lively);
    if (water->shallows && lively) {
        stir_bowl(water, seconds);
    }
    dio_nature_set(water->scene->assets, water->material, water->parameters, DIO_MAX_HOOK_PARAMETERS);
}
