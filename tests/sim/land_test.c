#include "base/hash.h"
#include "base/memory.h"
#include "support/test.h"

#include <diorama/walker.h>
#include <diorama/weather.h>

static const dio_collider_desc TRUNK = {{DIO_SHAPE_CYLINDER, .radius = 0.4f, .half_height = 1.5f},
                                        {0, 1.5, 0}};
static const dio_prop_kind TREE = {"tree", &TRUNK, 1, {3, 3, 3, 3, 3, 3}};
static const dio_land_plan WILD = {20260915, {72, 72}, 68, &TREE, 1};

static dio_land *open_land(const dio_land_plan *plan, double x, double z) {
    dio_land *land = dio_land_create(plan);
    assert_non_null(land);
    assert_int_equal(dio_land_stream(land, (dio_dvec3){x, 0, z}, 1, UINT32_MAX), 0);
    return land;
}

static dio_dvec3 feet_of(const dio_walker *walker) {
    return dio_walker_blended_pose(walker, 1).position;
}

static void walk(dio_walker *walker, const dio_land *land, dio_walker_input input, int ticks) {
    while (ticks-- > 0) {
        dio_walker_step(walker, &input, land);
        input.jump = input.dash = false;
    }
}

TEST(chunks_repeat_agree_at_their_borders_and_match_the_far_view) {
    dio_land *land = open_land(&WILD, -250, 180);
    const dio_land_chunk *west = dio_land_chunk_at(land, -8, 5);
    const dio_land_chunk *east = dio_land_chunk_at(land, -7, 5);
    dio_land_chunk *again = dio_land_plan_chunk(&WILD, -7, 5);
    assert_memory_equal(again->heights, east->heights, sizeof east->heights);
    assert_true(again->prop_count > 0 && again->prop_count == east->prop_count);
    assert_string_equal(again->props[0].id, east->props[0].id);
    for (int row = 0; row < DIO_CHUNK_CORNERS; row++) {
        assert_int_equal(west->heights[row][DIO_CHUNK_TILES], east->heights[row][0]);
    }
    const dio_far_view *view = dio_land_far_view(land);
    assert_int_equal(view->heights[(5 * 32 + 8 - DIO_FIRST_TILE) / 4][(-7 * 32 + 4 - DIO_FIRST_TILE) / 4],
                     east->heights[8][4]);
    unsigned biomes = 0;
    unsigned grounds = 0;
    for (int i = 0; i < DIO_FAR_SIDE * DIO_FAR_SIDE; i++) {
        biomes |= 1u << view->biomes[i / DIO_FAR_SIDE][i % DIO_FAR_SIDE];
        grounds |= 1u << view->grounds[i / DIO_FAR_SIDE][i % DIO_FAR_SIDE];
    }
    assert_int_equal(biomes, (1 << DIO_BIOME_COUNT) - 1);
    assert_int_equal(grounds, 1 << DIO_GROUND_GRASS | 1 << DIO_GROUND_DIRT | 1 << DIO_GROUND_STONE |
                                  1 << DIO_GROUND_SNOW);
    dio_land_plan other = WILD;
    other.seed++;
    dio_land_chunk *different = dio_land_plan_chunk(&other, -7, 5);
    assert_memory_not_equal(different->heights, east->heights, sizeof east->heights);
    assert_null(dio_land_plan_chunk(&WILD, 18, 0));
    dio_free(different);
    dio_free(again);
    dio_land_destroy(land);
}

/* The road crosses chunks at their corners, and the terrace ends on a border. */
TEST(a_plan_with_areas_gives_the_land_and_far_view_that_it_always_has) {
    const dio_land_area areas[] = {
        {{-300, -290}, {200, 215}, 5, .sets = DIO_LAND_AREA_GROUND, .ground = DIO_GROUND_PATH},
        {{33, 20}, {63, 64}, .sets = DIO_LAND_AREA_HEIGHT, .height = 3}};
    dio_land_plan plan = WILD;
    plan.areas = areas;
    plan.area_count = 2;
    dio_land *land = dio_land_create(&plan);
    uint64_t hash = dio_hash(dio_land_far_view(land), sizeof(dio_far_view), 0);
    for (int32_t i = DIO_FIRST_CHUNK; i < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS; i++) {
        dio_land_chunk *chunk = dio_land_plan_chunk(&plan, i, i);
        hash = dio_hash(chunk->heights, sizeof chunk->heights, hash);
        hash = dio_hash(chunk->grounds, sizeof chunk->grounds, hash);
        for (uint32_t prop = 0; prop < chunk->prop_count; prop++) {
            hash = dio_hash(&chunk->props[prop].position, sizeof(dio_dvec3), hash);
        }
        dio_free(chunk);
    }
    assert_int_equal(hash, 0xAD0E6FB31B3F9CD3u);
    dio_land_destroy(land);
}

TEST(a_ray_meets_the_ground_at_its_height_and_falls_through_a_hole) {
    dio_land_plan plan = {1,
                          .areas = &(dio_land_area){{4, 4},
                                                    {6, 6},
                                                    .sets = DIO_LAND_AREA_GROUND | DIO_LAND_AREA_PROTECTED,
                                                    .ground = DIO_GROUND_HOLE},
                          .area_count = 1};
    dio_land *land = open_land(&plan, 0, 0);
    dio_query world = dio_land_query(land);
    for (int i = 0; i < 200; i++) {
        dio_dvec3 from = {-30 + 0.317 * i, 50, -20 + 0.083 * i};
        dio_contact contact;
        assert_true(dio_cast(&world, &(dio_cast_desc){from, {0, -100, 0}}, &contact));
        assert_near(contact.point.y, dio_land_height(land, from.x, from.z), 1e-3);
    }
    assert_false(dio_cast(&world, &(dio_cast_desc){{5.5, 50, 4.5}, {0, -100, 0}}, NULL));
    assert_true(dio_land_plan_protects(&plan, 5, 4) && !dio_land_plan_protects(&plan, 6, 4));
    assert_true(dio_land_height(land, 500, 0) == -INFINITY && dio_land_height(land, NAN, 1e300) == -INFINITY);
    dio_land_destroy(land);
}

TEST(streaming_takes_the_nearest_first_and_keeps_one_more_ring) {
    dio_land *land = dio_land_create(&WILD);
    assert_int_equal(dio_land_stream(land, (dio_dvec3){40, 0, 40}, 1, 1), 8);
    assert_non_null(dio_land_chunk_at(land, 1, 1));
    dio_land_stream(land, (dio_dvec3){40, 0, 40}, 1, 9);
    uint32_t stamp = dio_land_stamp(land, 0, 1);
    dio_land_stream(land, (dio_dvec3){70, 0, 40}, 1, 9);
    assert_true(stamp && dio_land_stamp(land, 0, 1) == stamp);
    dio_land_stream(land, (dio_dvec3){100, 0, 40}, 1, 9);
    assert_null(dio_land_chunk_at(land, 0, 1));
    dio_land_destroy(land);
}

/* Pitfall 24, on one tilted plane over four chunks. */
TEST(a_walker_crosses_and_follows_a_join_grounded_within_a_millimetre) {
    dio_land *land = dio_land_create(&(dio_land_plan){0});
    for (int i = 0; i < 4; i++) {
        dio_land_chunk chunk = {i % 2 - 1, i / 2 - 1};
        for (int corner = 0; corner < DIO_CHUNK_CORNERS * DIO_CHUNK_CORNERS; corner++) {
            int row = corner / DIO_CHUNK_CORNERS;
            int column = corner % DIO_CHUNK_CORNERS;
            chunk.heights[row][column] = (int16_t)(5 * (32 * chunk.x + column) + 2 * (32 * chunk.z + row));
        }
        assert_true(dio_land_put(land, &chunk, NULL));
    }
    const dio_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0.6f, 0, 0.8f}};
    for (size_t i = 0; i < DIO_COUNT(ways); i++) {
        dio_dvec3 start = dio_dvec3_offset((dio_dvec3){0}, dio_vec3_scale(ways[i], -10));
        start.y = dio_land_height(land, start.x, start.z) + 0.1;
        dio_walker walker;
        dio_walker_teleport(&walker, start, 0);
        walk(&walker, land, (dio_walker_input){0}, 10);
        double rest = feet_of(&walker).y - dio_land_height(land, start.x, start.z);
        for (int tick = 0; tick < 125; tick++) {
            walk(&walker, land, (dio_walker_input){ways[i]}, 1);
            dio_dvec3 feet = feet_of(&walker);
            assert_true(walker.body.grounded);
            assert_near(feet.y - dio_land_height(land, feet.x, feet.z), rest, 0.001);
        }
        assert_near(dio_vec3_dot(dio_dvec3_delta(feet_of(&walker), start), ways[i]), 20, 0.3);
        walk(&walker, land, (dio_walker_input){ways[i], true}, 200);
        assert_near(fmax(fabs(feet_of(&walker).x), fabs(feet_of(&walker).z)), 31.7,
                    0.05); /* no chunk is a wall */
    }
    dio_land_destroy(land);
}

TEST(a_walker_has_the_right_speeds_on_land_and_in_water) {
    static const dio_land_area AREAS[] = {{{0, 20}, {60, 30}, .sets = DIO_LAND_AREA_WATER, .water = 0.25f},
                                          {{0, 40},
                                           {60, 50},
                                           .sets = DIO_LAND_AREA_WATER | DIO_LAND_AREA_HEIGHT,
                                           .height = -2.4f,
                                           .water = -1.3f}};
    static const struct {
        double z;
        bool sprint;
        float speed;
        const char *gait;
    } CASES[] = {{5, false, 3.2f, "walk"},
                 {5, true, 5.12f, "run"},
                 {25, false, 2.56f, "walk"},
                 {45, true, 1.8f, "swim"}};
    dio_land_plan plan = {.level = 200, .areas = AREAS, .area_count = DIO_COUNT(AREAS)};
    dio_land *land = open_land(&plan, 30, 30);
    dio_walker walker;
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_walker_teleport(&walker, (dio_dvec3){5, 0, CASES[i].z}, 0);
        walk(&walker, land, (dio_walker_input){{1, 0, 0}, CASES[i].sprint}, 60);
        assert_near(walker.body.speed, CASES[i].speed, 0.04);
        assert_string_equal(dio_walker_gait(&walker), CASES[i].gait);
    }
    assert_near(feet_of(&walker).y, -1.95, 0.01);

    dio_walker_teleport(&walker, (dio_dvec3){5, 0, 5}, DIO_PI / 2);
    walk(&walker, land, (dio_walker_input){.dash = true}, 4);
    assert_near(feet_of(&walker).x, 5 + 0.2 * 9.28, 0.01); /* forward, with no key held */
    walk(&walker, land, (dio_walker_input){0}, 12);
    walk(&walker, land, (dio_walker_input){.dash = true}, 1);
    assert_true(walker.body.speed == 0); /* too soon */
    walk(&walker, land, (dio_walker_input){.jump = true}, 8);
    assert_near(feet_of(&walker).y, 7.5 * 7.5 / 36, 0.03);
    dio_land_destroy(land);
}

static dio_land_plan *read_plan(const char *kinds, const char *layout, dio_error *error) {
    dio_document *documents[2] = {dio_document_parse("kinds.json", dio_text_bytes(kinds)),
                                  dio_document_parse("town.json", dio_text_bytes(layout))};
    dio_land_plan *plan = dio_land_plan_create(NULL, NULL);
    assert_null(plan);
    if (documents[0] && documents[1] && dio_document_root(documents[0])->value &&
        dio_document_root(documents[1])->value) {
        plan = dio_land_plan_create(dio_document_root(documents[0]), dio_document_root(documents[1]));
        (void)(dio_report_passed(dio_document_root(documents[0])->report, error) &&
               dio_report_passed(dio_document_root(documents[1])->report, error));
    }
    dio_document_destroy(documents[0]);
    dio_document_destroy(documents[1]);
    return plan;
}

#define KINDS(well) "{\"version\": 1, \"kinds\": {\"well\": {" well "}}}"
#define LAYOUT(props) "{\"version\": 1.0, \"level\": 50, \"props\": [" props "]}"
#define WELL "{\"id\": \"a\", \"kind\": \"well\", \"at\": [8, 0, 8], \"scale\": 2}"

TEST(a_wrong_plan_is_refused_with_its_place_and_cause) {
    static const char *const CASES[][3] = {
        {KINDS(""), LAYOUT("{\"id\": \"a\", \"kind\": \"wall\"}"),
         "unknown kind \"wall\"; the 1 kinds start with: well"},
        {KINDS(""), LAYOUT(WELL "," WELL), "must be unique"},
        {KINDS(""), LAYOUT("{\"id\": \"a\", \"kind\": \"well\", \"at\": [1e30, 0, 0]}"), "outside the land"},
        {KINDS(""), "{\"version\": 2}", "version"},
        {KINDS(""), "{\"version\": 1, \"areas\": [{\"from\": [0, 0], \"to\": [1, 1], \"ground\": \"lava\"}]}",
         "lava"},
        {KINDS(""),
         "{\"version\": 1, \"areas\": [{\"from\": [0, 0], \"to\": [9, 1], \"width\": 3, \"water\": 1}]}",
         "only a rectangle"},
        {KINDS("\"wild\": {\"swamp\": 1}"), LAYOUT(""), "the biomes are"},
        {KINDS("\"solids\": [{\"box\": [1, 0, 1]}]"), LAYOUT(""), "a size above zero"},
        {KINDS("\"solids\": [{\"box\": [1, 1, 1], \"repeat\": 200}, {\"box\": [1, 1, 1], \"repeat\": 200}]"),
         LAYOUT(""), "256 solids"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        dio_error error = {0};
        assert_null(read_plan(CASES[i][0], CASES[i][1], &error));
        assert_contains(error.message, CASES[i][2]);
    }
}

TEST(a_prop_is_solid_and_holds_water_whichever_allocation_fails_first) {
    for (long count = 0;; count++) {
        test_fail_allocation(count);
        dio_land_plan *plan = read_plan(
            KINDS("\"solids\": [{\"cylinder\": [1, 2]}], \"pool\": {\"radius\": 1, \"level\": 0.5}"),
            LAYOUT(WELL), NULL);
        dio_land *land = plan ? dio_land_create(plan) : NULL;
        bool whole = land && dio_land_stream(land, (dio_dvec3){8, 0, 8}, 0, 1) == 0;
        bool failed = test_fail_allocation(-1);
        if (whole) {
            dio_query world = dio_land_query(land);
            dio_contact contact;
            assert_true(dio_cast(&world, &(dio_cast_desc){{1, 3, 8}, {9, 0, 0}}, &contact));
            assert_true(fabs(contact.point.x - 6) < 0.01 && contact.user == 1 &&
                        dio_land_plan_water(plan, (dio_dvec3){9.5, 0.5, 8}) == 1);
            assert_true(dio_land_plan_water(plan, (dio_dvec3){9.5, -1, 8}) == -INFINITY);
        }
        dio_land_destroy(land);
        dio_land_plan_destroy(plan);
        if (!failed) {
            assert_true(whole);
            return;
        }
    }
}

TEST(the_weather_follows_its_clock_at_any_size_and_lightning_needs_rain) {
    const double epoch = 900.0 * 2000000;
    assert_near(dio_weather_at((dio_weather_clock){epoch + 450}).sun.y, 1, 1e-5);
    assert_true(dio_weather_at((dio_weather_clock){epoch}).daylight == 0);
    assert_near(dio_weather_at((dio_weather_clock){epoch + 225.1}).sun_angle, 2 * M_PI * 0.1 / 900, 1e-5);
    assert_near(dio_weather_at((dio_weather_clock){epoch}).overcast,
                dio_clamp((float)(0.22 + 0.42 * sin(epoch / 197) + 0.22 * sin(epoch / 71 + 2.1)), 0, 1),
                1e-4);
    int strikes = 0;
    for (int window = 0; window < 1000; window++) {
        double late = epoch + 9 * window + 8;
        strikes +=
            dio_weather_at((dio_weather_clock){late, .weather = DIO_WEATHER_RAIN}).lightning.number != 0;
        assert_int_equal(
            dio_weather_at((dio_weather_clock){late, .weather = DIO_WEATHER_OVERCAST}).lightning.number, 0);
    }
    assert_in_range(strikes, 370, 470);
}

/* A realm stores its seed and only the chunks that were changed, so other wild land needs a new version of
 * it. */
TEST(a_seed_gives_the_land_that_stored_realms_were_dug_in) {
    uint64_t hash = 0;
    for (int32_t i = DIO_FIRST_CHUNK; i < DIO_FIRST_CHUNK + DIO_LAND_CHUNKS; i += 3) {
        dio_land_chunk *chunk = dio_land_plan_chunk(&WILD, i, i * i % 13);
        hash = dio_hash(chunk->heights, sizeof chunk->heights, hash);
        hash = dio_hash(chunk->grounds, sizeof chunk->grounds, hash);
        for (const dio_prop *prop = chunk->props; prop < chunk->props + chunk->prop_count; prop++) {
            hash =
                dio_hash(&prop->position, sizeof prop->position, dio_hash(prop->id, strlen(prop->id), hash));
        }
        dio_free(chunk);
    }
    assert_int_equal(hash, 0xB82A6FDFA92404B6u);
}

/* Clients predict to the bit, and recordings hash it, so other movement needs a new version of both. */
TEST(a_walk_ends_where_clients_of_this_protocol_predict) {
    dio_land *land = open_land(&WILD, -250, 180);
    dio_walker walker = {0};
    dio_walker_teleport(&walker, (dio_dvec3){-250, dio_land_height(land, -250, 180) + 1, 180}, 0);
    for (int leg = 0; leg < 24; leg++) {
        dio_vec3 way = {dio_sin((float)leg), 0, dio_cos((float)leg)};
        walk(&walker, land, (dio_walker_input){way, leg % 2, leg % 3 == 0, leg % 5 == 0}, 15);
    }
    assert_int_equal(dio_character_hash(&walker.body, 0), 0x60040B4556B07CC3u);
    dio_land_destroy(land);
}

RUN_TESTS(CASE(a_walk_ends_where_clients_of_this_protocol_predict),
          CASE(a_seed_gives_the_land_that_stored_realms_were_dug_in),
          CASE(chunks_repeat_agree_at_their_borders_and_match_the_far_view),
          CASE(a_plan_with_areas_gives_the_land_and_far_view_that_it_always_has),
          CASE(a_ray_meets_the_ground_at_its_height_and_falls_through_a_hole),
          CASE(streaming_takes_the_nearest_first_and_keeps_one_more_ring),
          CASE(a_walker_crosses_and_follows_a_join_grounded_within_a_millimetre),
          CASE(a_walker_has_the_right_speeds_on_land_and_in_water),
          CASE(a_wrong_plan_is_refused_with_its_place_and_cause),
          CASE(a_prop_is_solid_and_holds_water_whichever_allocation_fails_first),
          CASE(the_weather_follows_its_clock_at_any_size_and_lightning_needs_rain))
