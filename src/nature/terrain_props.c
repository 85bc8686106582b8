/* A chunk's props, and the flowers, fungi and pebbles that are scattered only for show. */
#include "nature/terrain.h"

#include "base/noise.h"
#include "nature/cover.h"

#include <string.h>

#define DRIFT_TILES 9.0f /* the size of a patch of one kind */
#define TINT_VARIETY 0.16f

static dio_entity place(dio_terrain *terrain, dio_entity parent, dio_dvec3 origin, const dio_prop *prop) {
    dio_vec3 offset = dio_dvec3_delta(prop->position, origin);
    return dio_spawn(terrain->scene,
                     &(dio_spawn_desc){.parent = parent,
                                       .position = {offset.x, offset.y, offset.z},
                                       .rotation = dio_quat_axis_angle((dio_vec3){0, 1, 0}, prop->turn),
                                       .scale = prop->scale,
                                       .model = terrain->desc.looks[prop->kind].model,
                                       .autoplay = true});
}

static dio_entity spawn_group(dio_terrain *terrain, const dio_land_chunk *chunk) {
    return terrain->desc.looks
               ? dio_spawn(terrain->scene, &(dio_spawn_desc){.position = dio_chunk_origin(chunk)})
               : (dio_entity){0};
}

dio_entity dio_build_props(dio_terrain *terrain, const dio_land_chunk *chunk) {
    dio_entity group = spawn_group(terrain, chunk);
    for (uint32_t i = 0; !dio_is_null(group) && i < chunk->prop_count; i++) {
        const dio_prop *prop = &chunk->props[i];
        dio_entity entity = place(terrain, group, dio_chunk_origin(chunk), prop);
        if (strncmp(prop->id, "wild:", strlen("wild:")) == 0) {
            dio_splitmix random = {dio_hash(&prop->position, sizeof prop->position, 0)};
            float light = 1 + dio_splitmix_range(&random, -TINT_VARIETY, TINT_VARIETY);
            float warmth = dio_splitmix_range(&random, -TINT_VARIETY, TINT_VARIETY);
            dio_entity_set_tint(terrain->scene, entity,
                                (dio_color){light + warmth, light, light - warmth / 2});
        }
    }
    return group;
}

/* Each kind lies in drifts of its own. Returns the count of kinds if none is on that tile. */
static uint32_t choose_scatter(const dio_land *land, dio_dvec3 place, dio_splitmix *random) {
    const dio_land_plan *plan = dio_land_get_plan(land);
    dio_biome biome = dio_biome_near(land, (float)place.x, (float)place.z);
    for (uint32_t kind = 0; kind < plan->kind_count; kind++) {
        const float thickest = 4;
        float density = plan->kinds[kind].scatter[biome];
        float roll = density > 0 ? dio_splitmix_range(random, 0, 100) : INFINITY;
        if (roll < thickest * density &&
            roll < thickest * density *
                       dio_smoothstep(
                           0, 0.3f,
                           dio_noise((float)place.x / DRIFT_TILES, (float)place.z / DRIFT_TILES, kind))) {
            return kind;
        }
    }
    return plan->kind_count;
}

dio_entity dio_build_scatter(dio_terrain *terrain, const dio_land_chunk *chunk) {
    const dio_land *land = terrain->desc.land;
    const dio_land_plan *plan = dio_land_get_plan(land);
    dio_entity group = spawn_group(terrain, chunk);
    dio_dvec3 origin = dio_chunk_origin(chunk);
    dio_cover cover = dio_cover_of(land, chunk);
    dio_entity_set_casts_shadow(terrain->scene, group, false);
    for (int tile = 0; !dio_is_null(group) && tile < DIO_CHUNK_TILES * DIO_CHUNK_TILES; tile++) {
        int row = tile / DIO_CHUNK_TILES;
        int column = tile % DIO_CHUNK_TILES;
        dio_splitmix random = {dio_hash((int32_t[]){chunk->x, chunk->z, tile}, 3 * sizeof(int32_t), 0)};
        dio_prop prop = {.position = origin};
        prop.position.x += (float)column + dio_splitmix_range(&random, 0.2f, 0.8f);
        prop.position.z += (float)row + dio_splitmix_range(&random, 0.2f, 0.8f);
        bool covered = dio_covers(&cover, column, row) || dio_covers(&cover, column + 1, row) ||
                       dio_covers(&cover, column, row + 1) || dio_covers(&cover, column + 1, row + 1);
        if (chunk->grounds[row][column] == DIO_GROUND_GRASS && !covered &&
            (prop.kind = choose_scatter(land, prop.position, &random)) < plan->kind_count) {
            float size = 1 + plan->kinds[prop.kind].variety * dio_splitmix_range(&random, -1, 1);
            prop.position.y = dio_land_height(land, prop.position.x, prop.position.z);
            prop.turn = dio_splitmix_range(&random, -DIO_PI, DIO_PI);
            prop.scale = (dio_vec3){size, size, size};
            place(terrain, group, origin, &prop);
        }
    }
    return group;
}
