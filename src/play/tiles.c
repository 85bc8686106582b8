#include <diorama/effects.h>
#include <diorama/tiles.h>

#define FARTHEST_TILE 1e9
#define LIFT 0.02f           /* of a tile: keeps an outline clear of the floor */
#define BRACKET_LENGTH 0.28f /* of a tile */
#define BORDER_PIXELS 1.5f
#define BRACKET_PIXELS 3.0f
#define GHOST_OPACITY 0.62f
#define GHOST_GLOW 0.3f
#define GHOST_SCALE 1.01f /* so that a face which it shares with a neighbour does not flicker */

static float tile_size(const dio_tiles *tiles) {
    return tiles->size > 0 ? tiles->size : 1;
}

/* In tiles. */
static dio_vec2 half_size(dio_footprint footprint) {
    return (dio_vec2){dio_maxf((float)footprint.width, 1) / 2, dio_maxf((float)footprint.depth, 1) / 2};
}

bool dio_tiles_pick(const dio_tiles *tiles, dio_ray ray, dio_footprint *footprint) {
    double distance = ray.direction.y != 0 ? (tiles->corner.y - ray.origin.y) / ray.direction.y : -1;
    dio_vec2 half = half_size(*footprint);
    double x = (ray.origin.x + ray.direction.x * distance - tiles->corner.x) / tile_size(tiles) - half.x;
    double z = (ray.origin.z + ray.direction.z * distance - tiles->corner.z) / tile_size(tiles) - half.y;
    if (!(distance >= 0 && fabs(x) + fabs(z) < FARTHEST_TILE)) {
        return false;
    }
    footprint->x = (int32_t)floor(x + 0.5);
    footprint->z = (int32_t)floor(z + 0.5);
    return true;
}

dio_dvec3 dio_tiles_center(const dio_tiles *tiles, dio_footprint footprint) {
    dio_vec2 half = half_size(footprint);
    return (dio_dvec3){tiles->corner.x + ((double)footprint.x + half.x) * tile_size(tiles), tiles->corner.y,
                       tiles->corner.z + ((double)footprint.z + half.y) * tile_size(tiles)};
}

void dio_tiles_outline(dio_scene *scene, const dio_tiles *tiles, dio_footprint footprint, dio_color color) {
    static const dio_vec2 CORNERS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    float size = tile_size(tiles);
    dio_vec2 half = half_size(footprint);
    dio_dvec3 center = dio_tiles_center(tiles, footprint);
    dio_dvec3 border[4];
    for (int i = 0; i < 4; i++) {
        dio_vec2 way = {CORNERS[i].x * size, CORNERS[i].y * size};
        border[i] = dio_dvec3_offset(center, (dio_vec3){way.x * half.x, LIFT * size, way.y * half.y});
        dio_dvec3 bracket[3] = {dio_dvec3_offset(border[i], (dio_vec3){-way.x * BRACKET_LENGTH, 0, 0}),
                                border[i],
                                dio_dvec3_offset(border[i], (dio_vec3){0, 0, -way.y * BRACKET_LENGTH})};
        dio_draw_path(scene, bracket, 3, false, &(dio_line_style){{color, .on_top = true}, BRACKET_PIXELS});
    }
    dio_draw_path(scene, border, 4, true, &(dio_line_style){{color}, BORDER_PIXELS});
}

dio_color dio_ghost_color(bool blocked) {
    return dio_srgb(blocked ? 0xFF3B30 : 0x3FD4FF);
}

void dio_ghost_show(dio_ghost *ghost, dio_scene *scene, const dio_ghost_desc *desc) {
    if (!dio_same(ghost->model, desc->model) || !dio_entity_alive(scene, ghost->entity)) {
        dio_ghost_hide(ghost, scene);
        dio_spawn_desc spawn = {.scale = {GHOST_SCALE, GHOST_SCALE, GHOST_SCALE}, .model = desc->model};
        *ghost = (dio_ghost){dio_spawn(scene, &spawn), desc->model};
        dio_entity_set_opacity(scene, ghost->entity, GHOST_OPACITY);
    }
    dio_color color = dio_ghost_color(desc->blocked);
    dio_scene_move(scene, &ghost->entity, &desc->position, &desc->rotation, 1);
    dio_entity_set_tint(scene, ghost->entity, color);
    dio_entity_set_glow(scene, ghost->entity, color);
    dio_entity_set_emissive(scene, ghost->entity, dio_color_scale(color, GHOST_GLOW));
}

void dio_ghost_hide(dio_ghost *ghost, dio_scene *scene) {
    dio_despawn(scene, ghost->entity);
    *ghost = (dio_ghost){0};
}
