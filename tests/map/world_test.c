/* Properties of the generated world, measured here without the generator's own rules. */
#include "support/test.h"

#include "map/generate/names.h"
#include "map/probe.h"

static void assert_drains(const map_world *world) {
    uint32_t confluences = 0;
    for (uint32_t start = 0; start < map_cells(world->grid); start++) {
        uint32_t steps = 0;
        for (uint32_t cell = start; world->water[start] == MAP_RIVER && world->water[cell] != MAP_SEA;
             steps++) {
            uint32_t next = map_neighbor(world->grid, cell, world->flow.direction[cell]);
            assert_true(next != MAP_NO_CELL && steps < map_cells(world->grid));
            assert_true(world->water[next] != MAP_DRY);
            assert_true(world->water_level.values[next] <= world->water_level.values[cell]);
            assert_true(world->discharge.values[next] >= world->discharge.values[cell]);
            cell = next;
        }
    }
    dio_array_each (reach, &world->rivers.edges.lines) {
        assert_true(reach->width_m[1] >= reach->width_m[0]);
        confluences += world->rivers.nodes.items[reach->nodes[0] - 1].kind == MAP_CONFLUENCE;
    }
    assert_true(confluences > 0);
}

static bool are_linked(const map_tier *tier, uint32_t from, uint32_t to) {
    for (uint32_t i = tier->link_start[from]; i < tier->link_start[from + 1]; i++) {
        if (map_link_other(&tier->links.items[tier->link_order[i]], from) == to) {
            return true;
        }
    }
    return false;
}

static void assert_tiled_with_mutual_neighbors(const map_world *world) {
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        uint32_t location = world->tiers[MAP_LOCATIONS].ids[cell];
        assert_int_equal(location != 0, world->water[cell] != MAP_SEA);
        for (map_tier_kind kind = MAP_LOCATIONS; kind < MAP_TIERS; kind++) {
            const map_tier *tier = &world->tiers[kind];
            assert_int_equal(tier->ids[cell], map_ancestor(world, location, kind));
            for (int side = 0; location && side < MAP_DIRECTIONS; side += 2) {
                uint32_t next = map_neighbor(world->grid, cell, side);
                uint32_t other = next == MAP_NO_CELL ? 0 : tier->ids[next];
                assert_true(!other || other == tier->ids[cell] || are_linked(tier, tier->ids[cell], other));
            }
        }
    }
}

static void assert_roads_reach_every_seat(const map_world *world) {
    bool *reached = dio_alloc(world->routes.nodes.count + 1, sizeof *reached);
    assert_non_null(reached);
    reached[1] = true;
    for (bool spread = true; spread;) {
        spread = false;
        dio_array_each (edge, &world->routes.edges.lines) {
            if (reached[edge->nodes[0]] != reached[edge->nodes[1]]) {
                spread = reached[edge->nodes[0]] = reached[edge->nodes[1]] = true;
            }
        }
    }
    for (uint32_t id = 1; id <= world->tiers[MAP_LOCATIONS].count; id++) {
        assert_true(reached[id]);
        assert_int_equal(world->routes.nodes.items[id - 1].cell,
                         world->tiers[MAP_LOCATIONS].regions[id].seat);
    }
    dio_free(reached);
}

static void assert_sound(const map_world *world) {
    const map_tier *locations = &world->tiers[MAP_LOCATIONS];
    uint32_t with_land = 0;
    for (uint32_t id = 1; id <= locations->count; id++) {
        with_land += dio_map_rings_area(dio_map_rings_of(&locations->outlines, id)) > 0;
        for (uint32_t other = 1; other < id; other++) {
            assert_string_not_equal(locations->regions[id].name, locations->regions[other].name);
        }
    }
    assert_in_range(with_land, world->preset->min_locations, world->preset->max_locations);
    assert_drains(world);
    assert_tiled_with_mutual_neighbors(world);
    assert_roads_reach_every_seat(world);
}

TEST(every_seed_drains_tiles_and_connects) {
    const int seeds[] = {test_count(24, 600), test_count(3, 60), test_count(1, 10), test_count(0, 2)};
    for (size_t preset = 0; preset < DIO_COUNT(seeds); preset++) {
        for (int seed = 0; seed < seeds[preset]; seed++) {
            probe_world(DIO_MAP_PRESET_NAMES[preset], (uint64_t)seed, &dio_map_stage_borders, assert_sound);
        }
    }
}

/* Rivers that ran along the grid would take some of the eight directions far more than others. */
static void assert_no_favourite_direction(const map_world *world) {
    double steps[2] = {0, 0};
    double straight = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        if (world->water[cell] == MAP_RIVER) {
            int direction = world->flow.direction[cell];
            steps[direction % 2]++;
            straight += world->flow.direction[map_receiver(&world->flow, cell)] == direction;
        }
    }
    assert_near(steps[1] / (steps[0] + steps[1]), 0.5, 0.15);
    assert_true(straight / (steps[0] + steps[1]) < 0.55);
}

static void assert_rain_shadows(const map_world *world) {
    double rain[2] = {0, 0};
    int reach = (int)(world->wind.x * 0.6f * world->preset->range_radius_km / world->grid.cell_km.x);
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        if (world->height.values[cell] > 0.45f * world->preset->peak_m) {
            int x = map_column(world->grid, cell);
            int y = map_row(world->grid, cell);
            rain[0] += world->rainfall.values[map_nearest_cell(world->grid, x - reach, y)];
            rain[1] += world->rainfall.values[map_nearest_cell(world->grid, x + reach, y)];
        }
    }
    assert_true(rain[0] > 1.1 * rain[1]);
}

/* A river is far likelier than other ground to be a border. */
static void assert_borders_follow_rivers(const map_world *world) {
    const uint32_t *ids = world->tiers[MAP_LOCATIONS].ids;
    double pairs[2] = {0, 0};
    double borders[2] = {0, 0};
    for (uint32_t cell = 1; cell < map_cells(world->grid); cell++) {
        if (ids[cell] && ids[cell - 1]) {
            bool river = (world->water[cell] == MAP_RIVER) != (world->water[cell - 1] == MAP_RIVER);
            pairs[river]++;
            borders[river] += ids[cell] != ids[cell - 1];
        }
    }
    assert_true(borders[1] / pairs[1] > 3 * borders[0] / pairs[0]);
}

static void assert_roads_share_trunks(const map_world *world) {
    double travelled_km = 0;
    double built_km = 0;
    dio_array_each (connection, &world->connections) {
        dio_array_each (edge, &connection->edges) {
            travelled_km += world->routes.edges.lines.items[*edge - 1].length_km;
        }
    }
    dio_array_each (edge, &world->routes.edges.lines) {
        built_km += edge->length_km;
    }
    assert_true(travelled_km > 1.15 * built_km);
    assert_true(world->crossings.count > 0);
}

/* Two diagonal steps that crossed between cells would have no junction. */
static void assert_roads_meet_where_they_cross(const map_world *world) {
    uint8_t *diagonals = dio_alloc(map_cells(world->grid), 1); /* by the north-west cell of four */
    assert_non_null(diagonals);
    dio_array_each (connection, &world->connections) {
        for (uint32_t i = 1; i < connection->cells.count; i++) {
            uint32_t north = DIO_MIN(connection->cells.items[i - 1], connection->cells.items[i]);
            int gap = (int)(DIO_MAX(connection->cells.items[i - 1], connection->cells.items[i]) - north);
            diagonals[north - (gap == world->grid.width - 1)] |=
                (gap == world->grid.width + 1) | (gap == world->grid.width - 1) << 1;
        }
    }
    uint32_t overpasses = 0;
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        overpasses += diagonals[cell] == 3;
    }
    dio_free(diagonals);
    assert_int_equal(overpasses, 0);
}

static void assert_believable(const map_world *world) {
    assert_true(world->landmass_count > 3);
    assert_true(world->lakes.count > 0);
    assert_no_favourite_direction(world);
    assert_rain_shadows(world);
    assert_borders_follow_rivers(world);
    assert_roads_share_trunks(world);
    assert_roads_meet_where_they_cross(world);
}

TEST(the_geography_has_the_marks_of_a_real_one) {
    for (int seed = 1; seed <= test_count(1, 8); seed++) {
        probe_world("realm-slice", (uint64_t)seed, &dio_map_stage_routes, assert_believable);
    }
}

static void assert_distances_match_brute_force(const map_world *world) {
    const uint32_t *ids = world->tiers[MAP_PROVINCES].ids;
    map_grid cells = {world->grid.width, world->grid.height, {1, 1}};
    for (uint32_t cell = 0; cell < map_cells(cells); cell += 37) {
        float nearest = HUGE_VALF;
        for (uint32_t other = 0; other < map_cells(cells); other++) {
            for (int side = 0; ids[other] && side <= 2; side += 2) {
                uint32_t next = map_neighbor(cells, other, side);
                if (next != MAP_NO_CELL && ids[next] && ids[next] != ids[other]) {
                    dio_vec2 between =
                        map_between(map_cell_center(cells, other), map_cell_center(cells, next), 0.5f);
                    nearest = dio_minf(nearest, map_distance(between, map_cell_center(cells, cell)));
                }
            }
        }
        const uint8_t *texel = world->border_sdf + 4 * cell;
        assert_near(texel[0] / 16.0, dio_minf(nearest, UINT8_MAX / 16.0f), 0.6);
        assert_true(!ids[cell] || nearest > 100 || (texel[2] != 0 && texel[2] != ids[cell]));
    }
}

TEST(the_border_field_is_the_distance_to_the_nearest_border) {
    probe_world("province-slice", 3, &dio_map_stage_borders, assert_distances_match_brute_force);
}

static uint64_t cover_hash;

static uint64_t hash_cover(const map_world *world, const map_cover *cover) {
    size_t cells = map_cells(world->grid);
    uint64_t hash =
        dio_hash(cover->biome, cells, dio_hash(cover->forest, cells, dio_hash(cover->wetland, cells, 0)));
    return dio_hash(cover->materials[0], 4 * cells, dio_hash(cover->materials[1], 4 * cells, hash));
}

static void note_cover(const map_world *world) {
    cover_hash = hash_cover(world, &world->cover);
}

static void assert_only_effective_cover_changed(const map_world *world) {
    assert_int_equal(hash_cover(world, &world->cover), cover_hash);
    assert_int_not_equal(hash_cover(world, &world->effective), cover_hash);
}

TEST(influence_leaves_the_base_cover_untouched) {
    probe_world("province-slice", 1, &dio_map_stage_biomes, note_cover);
    probe_world("province-slice", 1, &dio_map_stage_influence, assert_only_effective_cover_changed);
}

RUN_TESTS(CASE(every_seed_drains_tiles_and_connects), CASE(the_geography_has_the_marks_of_a_real_one),
          CASE(the_border_field_is_the_distance_to_the_nearest_border),
          CASE(influence_leaves_the_base_cover_untouched))
