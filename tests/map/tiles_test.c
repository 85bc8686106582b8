/* Decodes the tiles that were packed, and compares them with the world. */
#include "support/test.h"

#include "map/generate/mesh.h"
#include "map/generate/surface.h"
#include "map/probe.h"

static dio_arena planes;

/* NULL if the tile has no such plane. It lasts until `planes` is freed. */
static const map_plane *plane_of(const map_world *world, map_family family, uint32_t tile,
                                 map_channel channel) {
    const map_blob *blob = &world->pyramid->blobs[family][tile];
    map_payload *payload = dio_arena_new(&planes, map_payload, 1);
    assert_non_null(payload);
    dio_bytes bytes = {world->pyramid->packs[family].data + blob->offset, blob->size};
    assert_true(blob->size == 0 || dio_map_decode(bytes, &planes, payload, NULL));
    return dio_map_find_plane(payload, channel);
}

static int32_t sample_over(const map_world *world, map_family family, map_channel channel, int z, int x,
                           int y) {
    uint32_t tile = map_tile_over(world, z, x, y);
    const map_plane *plane = plane_of(world, family, tile, channel);
    assert_non_null(plane);
    map_window cells = map_tile_window(world, &world->pyramid->tiles[tile]);
    int step = world->preset->levels[z].sample_step;
    return plane->values[((y - cells.top) / step + 1) * (int)plane->width + (x - cells.left) / step + 1];
}

static void assert_samples_match_rasters(const map_world *world) {
    dio_splitmix random = {1};
    int step = world->preset->levels[0].sample_step;
    for (int tries = 0; tries < 150; tries++) {
        uint32_t cell = dio_splitmix_below(&random, map_cells(world->grid));
        int x = map_column(world->grid, cell);
        int y = map_row(world->grid, cell);
        if (!map_is_land(world, cell)) {
            continue;
        }
        int base = map_base_level(world->preset);
        assert_int_equal(sample_over(world, MAP_FAMILY_SEMANTIC, MAP_CHANNEL_LOCATION_ID, base, x, y),
                         world->tiers[MAP_LOCATIONS].ids[cell]);
        assert_int_equal(sample_over(world, MAP_FAMILY_SEMANTIC, MAP_CHANNEL_REALM_ID, base, x, y),
                         world->tiers[MAP_REALMS].ids[cell]);
        assert_int_equal(sample_over(world, MAP_FAMILY_RASTER, MAP_CHANNEL_BIOME, base, x, y),
                         world->cover.biome[cell]);
        double forest = 0;
        for (int i = 0; i < step * step; i++) {
            forest +=
                world->cover
                    .forest[map_cell(world->grid, x / step * step + i % step, y / step * step + i / step)];
        }
        assert_near(sample_over(world, MAP_FAMILY_RASTER, MAP_CHANNEL_FOREST, 0, x, y),
                    forest / (step * step), 0.5);
        dio_arena_free(&planes);
    }
}

static float mesh_height(const map_plane *mesh, int stride, int x, int y) {
    const int32_t *corner = mesh->values + y / stride * (int)mesh->width + x / stride;
    float u = (float)(x % stride) / (float)stride;
    float v = (float)(y % stride) / (float)stride;
    float north_east = map_height_metres(corner[1]);
    float south_west = map_height_metres(corner[mesh->width]);
    return u + v <= 1 ? (1 - u - v) * map_height_metres(corner[0]) + u * north_east + v * south_west
                      : (u + v - 1) * map_height_metres(corner[mesh->width + 1]) + (1 - v) * north_east +
                            (1 - u) * south_west;
}

/* The error bounds the distance at every lattice point, and at the finest level it is that distance. */
static void assert_error_is_measured(const map_world *world, uint32_t index) {
    const float ROUNDING_M = 0.05f;
    const map_tile *tile = &world->pyramid->tiles[index];
    const map_plane *mesh = plane_of(world, MAP_FAMILY_MESH, index, MAP_CHANNEL_HEIGHT);
    assert_non_null(mesh);
    map_window cells = map_tile_window(world, tile);
    int step = tile->z < map_base_level(world->preset) ? 5 : 1;
    float worst = 0;
    for (int y = 0; y < cells.height * MAP_DETAIL_SCALE; y += step) {
        for (int x = 0; x < cells.width * MAP_DETAIL_SCALE; x += step) {
            dio_vec2 point = {(cells.left + (float)x / MAP_DETAIL_SCALE) * world->grid.cell_km.x,
                              (cells.top + (float)y / MAP_DETAIL_SCALE) * world->grid.cell_km.y};
            float apart = dio_map_surface_at(world, point) -
                          mesh_height(mesh, map_mesh_stride(world->preset, tile->z), x, y);
            worst = dio_maxf(worst, fabsf(apart));
        }
    }
    assert_true(worst <= tile->error_m + ROUNDING_M);
    assert_true(tile->z < world->preset->level_count - 1 || worst >= tile->error_m - ROUNDING_M);
}

/* Open sea counts as a flat mesh on the sea floor. */
static void assert_edge_is_shared(const map_world *world, uint32_t index, bool south) {
    const map_level *level = &world->preset->levels[world->pyramid->tiles[index].z];
    const map_plane *mesh = plane_of(world, MAP_FAMILY_MESH, index, MAP_CHANNEL_HEIGHT);
    const map_plane *next =
        plane_of(world, MAP_FAMILY_MESH, index + (south ? (uint32_t)level->tiles_x : 1), MAP_CHANNEL_HEIGHT);
    const map_plane *either = mesh ? mesh : next;
    int32_t floor = map_quantize_height(MAP_SEA_FLOOR_M);
    for (uint32_t i = 0; either && i < (south ? either->width : either->height); i++) {
        uint32_t near = south ? i : i * either->width;
        uint32_t far = near + (south ? (either->height - 1) * either->width : either->width - 1);
        assert_int_equal(mesh ? mesh->values[far] : floor, next ? next->values[near] : floor);
    }
}

static void assert_terrain_is_sound(const map_world *world) {
    const map_pyramid *pyramid = world->pyramid;
    uint32_t open_sea = 0;
    for (uint32_t index = 0; index < pyramid->tile_count; index++) {
        const map_tile *tile = &pyramid->tiles[index];
        open_sea += !tile->stored;
        if (tile->stored && index % (pyramid->tile_count / 16) == 0) {
            assert_error_is_measured(world, index);
        }
        if (tile->stored && tile->z > 0) {
            const map_tile *parent = &pyramid->tiles[map_tile_ancestor(world, tile, tile->z - 1)];
            assert_true(parent->stored && parent->error_m >= tile->error_m &&
                        parent->highest_m >= tile->highest_m);
        }
        if (tile->x + 1 < world->preset->levels[tile->z].tiles_x) {
            assert_edge_is_shared(world, index, false);
        }
        if (tile->y + 1 < world->preset->levels[tile->z].tiles_y) {
            assert_edge_is_shared(world, index, true);
        }
        dio_arena_free(&planes);
    }
    assert_true(open_sea > 0);
}

static void assert_vectors_are_whole(const map_world *world) {
    double tiled_km = 0;
    uint32_t labels = 0;
    for (uint32_t index = 0; index < world->pyramid->tile_count; index++) {
        const map_plane *named = plane_of(world, MAP_FAMILY_VECTOR, index, MAP_CHANNEL_LABELS);
        const map_plane *lines = plane_of(world, MAP_FAMILY_VECTOR, index, MAP_CHANNEL_LINES);
        const map_plane *points = plane_of(world, MAP_FAMILY_VECTOR, index, MAP_CHANNEL_LINE_POINTS);
        labels += named ? named->width : 0;
        bool base = world->pyramid->tiles[index].z == map_base_level(world->preset);
        for (uint32_t line = 0, first = 0; base && lines && points && line < lines->width;
             first += (uint32_t)lines->values[4 * line++ + 3]) {
            for (const int32_t *point = points->values + 3 * first,
                               *end = point + 3 * (lines->values[4 * line + 3] - 1);
                 point < end; point += 3) {
                tiled_km += hypot(point[3] - point[0], point[4] - point[1]) / MAP_METRES_PER_KM;
            }
        }
        dio_arena_free(&planes);
    }
    double whole_km = 0;
    dio_array_each (reach, &world->rivers.edges.lines) {
        whole_km += reach->length_km;
    }
    dio_array_each (route, &world->routes.edges.lines) {
        whole_km += route->length_km;
    }
    assert_near(tiled_km / whole_km, 1, 1e-3);
    assert_int_equal(labels, world->labels.count);
}

static void assert_a_ribbon_has_its_width(const map_world *world) {
    const map_line *route = &world->routes.edges.lines.items[0];
    map_mesh ribbon = {0};
    dio_map_mesh_ribbon(&ribbon, world, &(map_piece){true, 1, 0, route->count - 1, 1});
    assert_near(dio_map_mesh_area_km2(&ribbon) / (route->length_km * route->width_m[0] / MAP_METRES_PER_KM),
                1, 0.05);
    dio_map_mesh_free(&ribbon);
}

static void assert_tiles_are_sound(const map_world *world) {
    assert_samples_match_rasters(world);
    assert_terrain_is_sound(world);
    assert_vectors_are_whole(world);
    assert_a_ribbon_has_its_width(world);
}

TEST(tiles_hold_what_the_world_does_and_meet_without_cracks) {
    probe_world("regional-slice", 2, &dio_map_stage_meshes, assert_tiles_are_sound);
    for (int seed = 0; seed < test_count(0, 3); seed++) {
        probe_world("realm-slice", (uint64_t)seed, &dio_map_stage_meshes, assert_tiles_are_sound);
    }
}

TEST(the_continent_has_65533_slots_over_eight_levels) {
    const map_preset *continent = dio_map_find_preset("continent", NULL);
    int slots = 0;
    for (int z = 0; z < continent->level_count; z++) {
        slots += continent->levels[z].tiles_x * continent->levels[z].tiles_y;
    }
    assert_int_equal(continent->level_count, 8);
    assert_int_equal(slots, 65533);
}

TEST(equal_payloads_are_packed_once) {
    static const char *const TEXTS[] = {"abc", "defg", "abc"};
    map_blob blobs[4] = {0};
    for (int i = 0; i < 3; i++) {
        size_t size = strlen(TEXTS[i]);
        blobs[i + 1] = (map_blob){dio_copy(TEXTS[i], size), dio_hash_string(TEXTS[i]), (uint32_t)size, 0};
    }
    dio_buffer pack = {0};
    assert_true(dio_map_pack(blobs, 4, &pack));
    assert_string_equal(dio_buffer_text(&pack), "abcdefg");
    assert_int_equal(blobs[2].offset, 3);
    assert_int_equal(blobs[3].offset, 0);
    dio_buffer_free(&pack);
}

RUN_TESTS(CASE(tiles_hold_what_the_world_does_and_meet_without_cracks),
          CASE(the_continent_has_65533_slots_over_eight_levels), CASE(equal_payloads_are_packed_once))
