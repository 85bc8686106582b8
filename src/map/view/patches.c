/* The terrain pass: an entity for each leaf of the cut that is near the view. */
#include "map/view/painter.h"

/* A skirt leans outwards by this much of a square, so that it backs a seam even when seen from straight
 * above.
 */
#define SKIRT_FLARE 0.05f
#define LEAST_SKIRT 0.1f /* of a square's width */

enum {
    OPEN_SEA_GRID = MAP_MAX_LEVELS
};

static const uint32_t ONE_SQUARE[2] = {1, 1};

static const uint32_t *squares_of(const map_tree *tree, uint32_t tile) {
    return tree->slots[tile].state == MAP_TILE_STORED ? map_rung_of(tree, tile)->squares : ONE_SQUARE;
}

/* A unit box's top, and round it one more ring of vertices at the box's bottom, which the shader hangs below
 * the edge. Each square is cut from north-east to south-west. */
static dio_mesh create_grid(dio_assets *assets, const uint32_t squares[2]) {
    int across = (int)squares[0] + 3;
    int down = (int)squares[1] + 3;
    dio_arena arena = {0};
    dio_vec3 *positions = dio_arena_new(&arena, dio_vec3, (size_t)across * down);
    dio_vec2 *uvs = dio_arena_new(&arena, dio_vec2, (size_t)across * down);
    uint32_t *indices = dio_arena_new(&arena, uint32_t, 6 * (size_t)across * down);
    dio_mesh_desc desc = {(uint32_t)(across * down), positions, .uvs = uvs, .indices = indices};
    for (int i = 0; !arena.failed && i < across * down; i++) {
        int x = i % across - 1;
        int y = i / across - 1;
        int inner_x = map_clamp(x, 0, across - 3);
        int inner_y = map_clamp(y, 0, down - 3);
        uvs[i] = (dio_vec2){(float)inner_x / (float)squares[0], (float)inner_y / (float)squares[1]};
        float flare = SKIRT_FLARE / (float)DIO_MAX(squares[0], 32);
        positions[i] = (dio_vec3){uvs[i].x + flare * (float)(x - inner_x), x == inner_x && y == inner_y,
                                  uvs[i].y + flare * (float)(y - inner_y)};
        const int corners[] = {i, i + across, i + 1, i + 1, i + across, i + across + 1};
        for (int corner = 0; x < across - 2 && y < down - 2 && corner < 6; corner++) {
            indices[desc.index_count++] = (uint32_t)corners[corner];
        }
    }
    dio_mesh mesh = arena.failed ? (dio_mesh){0} : dio_mesh_create(assets, &desc);
    dio_arena_free(&arena);
    return mesh;
}

static dio_mesh grid_for(map_painter *painter, const map_tree *tree, uint32_t tile) {
    const map_slot *slot = &tree->slots[tile];
    dio_mesh *grid = &painter->grids[slot->state == MAP_TILE_STORED ? slot->z : OPEN_SEA_GRID];
    return *grid = dio_is_null(*grid) ? create_grid(painter->assets, squares_of(tree, tile)) : *grid;
}

static dio_texture floor_heights(map_painter *painter, const map_tree *tree) {
    if (dio_is_null(painter->floor)) {
        uint32_t height = (uint32_t)map_quantize_height(tree->floor_m);
        const uint32_t texels[] = {height, height, height, height};
        painter->floor =
            dio_texture_create(painter->assets, &(dio_texture_desc){2, 2, (const uint8_t *)texels, true});
    }
    return painter->floor;
}

/* The part of an ancestor that a tile covers, in samples that are `scale` to one of the ancestor's. */
static dio_vec4 window_on(const map_tree *tree, uint32_t ancestor, uint32_t tile, float scale) {
    const map_rung *outer = map_rung_of(tree, ancestor);
    const map_rung *inner = map_rung_of(tree, tile);
    uint32_t across = inner->tiles[0] / outer->tiles[0];
    uint32_t down = inner->tiles[1] / outer->tiles[1];
    dio_vec2 size = {scale * (float)outer->samples[0] / (float)across,
                     scale * (float)outer->samples[1] / (float)down};
    return (dio_vec4){size.x * (float)(tree->slots[tile].x % across) + 0.5f,
                      size.y * (float)(tree->slots[tile].y % down) + 0.5f, size.x, size.y};
}

static dio_texture texture_of(const map_stream *stream, map_cargo cargo, uint32_t tile) {
    const map_parcel *parcel = dio_map_resident(stream, cargo, tile);
    return parcel ? parcel->texture : (dio_texture){0};
}

/* shaders/terrain.glsl names the slots and the parameters. */
static dio_material create_material(map_painter *painter, const map_stream *stream, uint32_t tile) {
    const map_tree *tree = &stream->catalog.tree;
    dio_material_desc desc = dio_material_get_desc(painter->assets, painter->paints[MAP_PAINT_TERRAIN]);
    dio_vec4 *own = desc.parameters + MAP_OWN_PARAMETERS;
    uint32_t owner = dio_map_raster_owner(tree, tile);
    desc.slots[DIO_SLOT_EMISSIVE].texture = texture_of(stream, MAP_CARGO_RASTER, owner);
    desc.slots[DIO_SLOT_OCCLUSION].texture = texture_of(stream, MAP_CARGO_SEMANTIC, owner);
    desc.slots[DIO_SLOT_HOOK_0].texture = tree->slots[tile].state == MAP_TILE_STORED
                                              ? texture_of(stream, MAP_CARGO_HEIGHTS, tile)
                                              : floor_heights(painter, tree);
    own[0] = window_on(tree, owner, tile, 1);
    own[2] = (dio_vec4){(float)squares_of(tree, tile)[0], (float)squares_of(tree, tile)[1], tree->floor_m};

    owner = dio_map_ancestor(tree, tile, tree->base + 1);
    dio_texture detail = texture_of(stream, MAP_CARGO_DETAIL, owner);
    if (!dio_is_null(detail)) {
        const uint32_t *samples = map_rung_of(tree, owner)->samples;
        dio_vec2 size = {(float)(samples[0] * MAP_DETAIL_SCALE + 1),
                         (float)(samples[1] * MAP_DETAIL_SCALE + 1)};
        dio_vec4 window = window_on(tree, owner, tile, MAP_DETAIL_SCALE);
        own[1] = (dio_vec4){window.x / size.x, window.y / size.y, window.z / size.x, window.w / size.y};
        desc.slots[DIO_SLOT_METALLIC_ROUGHNESS].texture = detail;
    }
    return dio_material_create(painter->assets, &desc);
}

static void place(map_painter *painter, const map_tree *tree, const map_patch *patch) {
    dio_map_point corner = map_corner_of(tree, patch->tile);
    dio_map_point size = map_rung_of(tree, patch->tile)->tile_km;
    float scale = painter->look.exaggeration;
    float height_m = dio_maxf(tree->slots[patch->tile].highest_m - tree->floor_m, 1);
    dio_entity_set_position(
        painter->scene, patch->entity,
        (dio_dvec3){corner.x * MAP_METRES_PER_KM, tree->floor_m * scale, corner.y * MAP_METRES_PER_KM});
    dio_entity_set_scale(painter->scene, patch->entity,
                         (dio_vec3){(float)(size.x * MAP_METRES_PER_KM), height_m * scale,
                                    (float)(size.y * MAP_METRES_PER_KM)});
}

static void release_patch(map_painter *painter, const map_patch *patch) {
    if (!dio_is_null(patch->entity)) {
        dio_despawn(painter->scene, patch->entity);
    }
    dio_release(painter->assets, patch->material);
    dio_map_remove(&painter->patch_places, patch->tile);
}

static map_patch *patch_for(map_painter *painter, const map_stream *stream, uint32_t tile) {
    uint32_t known;
    if (dio_map_get(&painter->patch_places, tile, &known)) {
        return &painter->patches.items[known];
    }
    const map_tree *tree = &stream->catalog.tree;
    map_patch patch = {tile, .material = create_material(painter, stream, tile)};
    dio_mesh grid = grid_for(painter, tree, tile);
    if (!dio_is_null(grid) && !dio_is_null(patch.material)) {
        patch.entity = dio_spawn(painter->scene, &(dio_spawn_desc){.mesh = grid, .material = patch.material});
    }
    if (dio_is_null(patch.entity) || !dio_map_put(&painter->patch_places, tile, painter->patches.count) ||
        !dio_array_push(&painter->patches, patch)) {
        release_patch(painter, &patch);
        return NULL;
    }
    dio_entity_set_casts_shadow(painter->scene, patch.entity, false);
    place(painter, tree, &patch);
    return &painter->patches.items[painter->patches.count - 1];
}

/* Two meshes are each within their error of one surface, so that bounds the gap between them. A finer
 * neighbour's error is within the tile's own. */
static float skirt_depth(const map_stream *stream, uint32_t tile) {
    const map_tree *tree = &stream->catalog.tree;
    dio_map_point middle = map_middle_of(tree, tile);
    const map_rung *rung = map_rung_of(tree, tile);
    float own_m = tree->slots[tile].error_m;
    float worst_m = own_m;
    for (int side = 0; side < MAP_DIRECTIONS; side += 2) {
        dio_map_point beyond = {middle.x + MAP_STEP_X[side] * rung->tile_km.x,
                                middle.y + MAP_STEP_Y[side] * rung->tile_km.y};
        const map_slot *neighbor = &tree->slots[dio_map_leaf_under(&stream->cut, tree, beyond)];
        worst_m = dio_maxf(worst_m, neighbor->error_m);
    }
    return own_m + worst_m + LEAST_SKIRT * (float)(rung->tile_km.x * MAP_METRES_PER_KM / rung->squares[0]);
}

static void refresh(map_painter *painter, const map_stream *stream, map_patch *patch) {
    patch->frame = painter->frame;
    float skirt_m = skirt_depth(stream, patch->tile);
    if (skirt_m != patch->skirt_m) {
        patch->skirt_m = skirt_m;
        dio_entity_set_data(painter->scene, patch->entity, (dio_vec4){skirt_m});
    }
    if (painter->restyled) {
        dio_material_desc desc = dio_material_get_desc(painter->assets, patch->material);
        memcpy(desc.parameters, &painter->look, sizeof painter->look);
        dio_material_update(painter->assets, patch->material, &desc);
    }
    if (painter->reexaggerated) {
        place(painter, &stream->catalog.tree, patch);
    }
}

static void retire_patches(map_painter *painter) {
    for (uint32_t i = painter->patches.count; i-- > 0;) {
        map_patch *patch = &painter->patches.items[i];
        if (patch->frame != painter->frame) {
            release_patch(painter, patch);
            *patch = painter->patches.items[--painter->patches.count];
            if (i < painter->patches.count) {
                dio_map_put(&painter->patch_places, patch->tile, i);
            }
        }
    }
}

bool dio_map_paint_terrain(map_painter *painter, const map_stream *stream, bool shown,
                           dio_map_view_stats *stats) {
    const map_tree *tree = &stream->catalog.tree;
    bool ok = true;
    stats->drawn[DIO_MAP_PASS_TERRAIN] = stats->stand_ins = stats->coarsest_level = stats->finest_level = 0;
    dio_array_each (tile, &stream->cut.tiles) {
        /* A leaf below the candidates is what was last drawn, and is left to the renderer to cull. */
        uint32_t z = tree->slots[*tile].z;
        uint32_t flags = stream->visibility.flags[*tile];
        bool left_over =
            z > 0 && !(stream->visibility.flags[dio_map_ancestor(tree, *tile, z - 1)] & MAP_TOO_COARSE);
        if (!shown || stream->cut.roles[*tile] != MAP_LEAF || !(flags || left_over)) {
            continue;
        }
        map_patch *patch = patch_for(painter, stream, *tile);
        ok &= patch != NULL;
        if (patch) {
            refresh(painter, stream, patch);
        }
        if ((flags & MAP_IN_VIEW) || left_over) {
            stats->coarsest_level = stats->drawn[DIO_MAP_PASS_TERRAIN]++ ? stats->coarsest_level : z;
            stats->finest_level = z;
            stats->stand_ins += left_over || map_calls_for_children(flags);
        }
    }
    retire_patches(painter);
    return ok;
}

void dio_map_clear_terrain(map_painter *painter) {
    painter->frame++;
    retire_patches(painter);
    dio_array_free(&painter->patches);
    dio_map_free(&painter->patch_places);
    for (uint32_t i = 0; i < DIO_COUNT(painter->grids); i++) {
        dio_release(painter->assets, painter->grids[i]);
        painter->grids[i] = (dio_mesh){0};
    }
    dio_release(painter->assets, painter->floor);
    painter->floor = (dio_texture){0};
}
