#include "map/view/visibility.h"

#define MARGIN 1.35f     /* the wider view that is preloaded, as a multiple of the true one */
#define HYSTERESIS 1.12f /* so that a tile at the limit does not flicker between levels */
#define OUT_OF_BAND_ERROR 100.0f
#define BAND_REACH 2.0f /* in distances to the camera's target */

/* How many samples' worth of screen each of these may cover. The close levels add only fine relief, and a
 * tile's error is that of its one worst point. */
#define BASE_SQUARE_SAMPLES 3.0f
#define CLOSE_SQUARE_SAMPLES 5.0f
#define HEIGHT_ERROR_SAMPLES 2.5f

typedef struct lens {
    const map_tree *tree;
    const map_sight *sight;
    dio_camera_basis basis;
    float points_per_radian;
    float target_m;
} lens;

bool dio_map_in_frustum(const dio_camera_basis *basis, dio_vec3 center, dio_vec3 extent, float widening) {
    const dio_vec3 axes[] = {basis->right, basis->up};
    const float slopes[] = {basis->half_size.x * widening, basis->half_size.y * widening};
    for (int side = 0; side < 4; side++) {
        dio_vec3 inward = dio_vec3_add_scaled(dio_vec3_scale(basis->forward, slopes[side / 2]),
                                              axes[side / 2], side % 2 ? 1 : -1);
        if (dio_vec3_dot(inward, center) + dio_vec3_dot(dio_vec3_abs(inward), extent) < 0) {
            return false;
        }
    }
    return true;
}

static float screen_error(const lens *eye, const map_slot *slot, dio_vec3 gap) {
    const map_tree *tree = eye->tree;
    const map_rung *rung = &tree->rungs[slot->z];
    float distance = dio_maxf(dio_vec3_length(gap), 1);
    if (slot->z < tree->base && rung->band < eye->sight->band && distance < BAND_REACH * eye->target_m) {
        return OUT_OF_BAND_ERROR;
    }
    float square_m = (float)(rung->tile_km.x * MAP_METRES_PER_KM / rung->squares[0]);
    square_m /= slot->z < tree->base ? 1 : slot->z == tree->base ? BASE_SQUARE_SAMPLES : CLOSE_SQUARE_SAMPLES;

    /* Seen from above, an error in height hardly moves anything on screen. */
    float side_on = hypotf(gap.x, gap.z) / distance;
    float height_m = slot->error_m * eye->sight->exaggeration * side_on / HEIGHT_ERROR_SAMPLES;
    return dio_maxf(square_m, height_m) / distance * eye->points_per_radian / eye->sight->sample_points;
}

static map_candidate judge(const lens *eye, uint32_t tile, bool was_too_coarse) {
    const map_tree *tree = eye->tree;
    const map_slot *slot = &tree->slots[tile];
    float scale = eye->sight->exaggeration;
    dio_map_point middle = map_middle_of(tree, tile);
    dio_map_point size = map_rung_of(tree, tile)->tile_km;

    /* Its skirt hangs down to meet a coarser neighbour. */
    uint32_t parent = dio_map_ancestor(tree, tile, DIO_MAX(slot->z, 1u) - 1);
    float lowest_m = dio_maxf(slot->lowest_m - tree->slots[parent].error_m, tree->floor_m);
    dio_dvec3 place = {middle.x * MAP_METRES_PER_KM, scale * (lowest_m + slot->highest_m) / 2,
                       middle.y * MAP_METRES_PER_KM};
    dio_vec3 center = dio_dvec3_delta(place, eye->sight->camera.eye);
    dio_vec3 extent = {(float)size.x * MAP_METRES_PER_KM / 2, scale * (slot->highest_m - lowest_m) / 2,
                       (float)size.y * MAP_METRES_PER_KM / 2};

    map_candidate candidate = {tile};
    if (dio_map_in_frustum(&eye->basis, center, extent, MARGIN)) {
        candidate.flags =
            MAP_NEAR_VIEW | (dio_map_in_frustum(&eye->basis, center, extent, 1) ? MAP_IN_VIEW : 0);
        candidate.error =
            screen_error(eye, slot, dio_vec3_max(dio_vec3_sub(dio_vec3_abs(center), extent), (dio_vec3){0}));
        bool divisible =
            slot->state == MAP_TILE_STORED && slot->z < DIO_MIN(eye->sight->deepest_level, tree->levels - 1);
        candidate.flags |=
            divisible && candidate.error * (was_too_coarse ? HYSTERESIS : 1) > 1 ? MAP_TOO_COARSE : 0;
    }
    return candidate;
}

bool dio_map_look(map_visibility *visibility, const map_tree *tree, const map_sight *sight) {
    const uint8_t WAS_TOO_COARSE = 0x80;
    if (!visibility->flags && !(visibility->flags = dio_alloc(tree->rungs[tree->levels].first_tile, 1))) {
        return false;
    }
    lens eye = {tree, sight, dio_camera_basis_of(&sight->camera, sight->aspect)};
    eye.points_per_radian = sight->height_points / (2 * eye.basis.half_size.y);
    eye.target_m = dio_vec3_length(dio_dvec3_delta(sight->camera.target, sight->camera.eye));

    /* The new list grows behind the old one, whose flags are needed until it is whole. */
    uint8_t *flags = visibility->flags;
    uint32_t old = visibility->candidates.count;
    dio_array_each (candidate, &visibility->candidates) {
        flags[candidate->tile] = candidate->flags & MAP_TOO_COARSE ? WAS_TOO_COARSE : 0;
    }
    bool ok = dio_array_push(&visibility->candidates, judge(&eye, 0, flags[0]));
    for (uint32_t i = old; ok && i < visibility->candidates.count; i++) {
        map_candidate parent = visibility->candidates.items[i];
        uint32_t children[MAP_MOST_CHILDREN];
        uint32_t count = parent.flags & MAP_TOO_COARSE ? dio_map_children(tree, parent.tile, children) : 0;
        for (uint32_t child = 0; ok && child < count; child++) {
            ok =
                dio_array_push(&visibility->candidates, judge(&eye, children[child], flags[children[child]]));
        }
    }
    map_candidate *items = visibility->candidates.items;
    for (uint32_t i = 0; i < visibility->candidates.count; i++) {
        flags[items[i].tile] = i < old ? 0 : (uint8_t)items[i].flags;
        items[i < old ? i : i - old] = items[i];
    }
    visibility->candidates.count -= old;
    return ok;
}

void dio_map_visibility_free(map_visibility *visibility) {
    dio_array_free(&visibility->candidates);
    dio_free(visibility->flags);
    visibility->flags = NULL;
}
