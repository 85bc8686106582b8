#include "worlds/factory/works.h"

#include <diorama/random.h>

static codex book;
static dio_document *document;
static simulation *sim;

static void open_floor(void) {
    document = works_codex(&book);
    sim = simulation_create(&book, 24, 24, NULL);
}

static void close_floor(void) {
    simulation_destroy(sim);
    dio_document_destroy(document);
}

static void build(const char *id, int x, int z) {
    assert_true(simulation_build(sim, works_site(&book, id, x, z, EAST)));
}

static void lay(int x, int z, direction way, int length) {
    for (int i = 0; i < length; i++) {
        assert_true(
            simulation_build(sim, works_site(&book, "belt", x + STEP_X[way] * i, z + STEP_Z[way] * i, way)));
    }
}

static const snapshot *run(int ticks) {
    while (ticks-- > 0) {
        simulation_tick(sim);
    }
    return simulation_snapshot(sim);
}

static const snapshot *run_seconds(int seconds) {
    return run(seconds * TICKS_PER_SECOND);
}

static simulation *load(const char *text, dio_error *error) {
    dio_document *save = works_parse("save.json", text);
    simulation *loaded = simulation_load(&book, dio_document_root(save), error);
    dio_document_destroy(save);
    return loaded;
}

static void load_reference(void) {
    char *text = works_file("reference.json", NULL, NULL);
    simulation_destroy(sim);
    sim = load(text, NULL);
    assert_non_null(sim);
    dio_free(text);
}

/* The first machine is an extractor, and what it mines goes east from (2, 0). */
static void build_mine(int belts) {
    build("seam-extractor", 0, 0);
    build("bitrate-dynamo", 0, 20);
    lay(2, 0, EAST, belts);
}

TEST(a_line_makes_what_its_recipes_say_at_their_rate) {
    open_floor();
    build_mine(3);
    build("demuxer", 5, 0);
    lay(7, 1, EAST, 2);
    build("shipper", 9, 0);
    double before = run_seconds(10)->earned;
    assert_near(run_seconds(20)->earned - before, 20 / 0.4 * 2, 0); /* luma is worth 2 */
    assert_false(simulation_set_recipe(sim, 5, 0, book.machines[3].recipes[0]));
    close_floor();
}

TEST(a_dead_end_packs_the_belt_and_jams_the_machine_until_it_is_opened) {
    open_floor();
    build_mine(4);
    assert_false(run_seconds(4)->machines[0].jammed);
    const snapshot *seen = run_seconds(10);
    assert_int_equal(seen->cargo_count, 4 * 3);
    assert_true(seen->machines[0].jammed);
    assert_near(seen->machines[0].pace, 0, 0);
    build("shipper", 6, 0);
    assert_false(run_seconds(2)->machines[0].jammed);
    close_floor();
}

/* Counts the items that enter a tile, by their inlet. */
static void count_arrivals(int x, int z, int seconds, int counts[DIRECTIONS]) {
    uint32_t latest = 0;
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        const snapshot *seen = run(1);
        const cargo_state *hindmost = NULL;
        for (const cargo_state *c = seen->cargo; c < seen->cargo + seen->cargo_count; c++) {
            hindmost = !hindmost && c->x == x && c->z == z ? c : hindmost;
        }
        if (hindmost && hindmost->id != latest) {
            latest = hindmost->id;
            counts[hindmost->inlet]++;
        }
    }
}

TEST(three_full_belts_take_turns_at_a_merge_and_a_splitter_deals_evenly) {
    open_floor();
    build("bitrate-dynamo", 0, 20);
    build("seam-extractor", 0, 5);
    build("seam-extractor", 5, 0);
    build("seam-extractor", 5, 9);
    lay(2, 5, EAST, 6);
    lay(5, 2, SOUTH, 3);
    lay(5, 8, NORTH, 3);
    build("splitter", 8, 5);
    lay(9, 5, EAST, 1);
    lay(8, 6, SOUTH, 2);
    build("shipper", 10, 4);
    build("shipper", 8, 8);
    run_seconds(15);
    int merged[DIRECTIONS] = {0};
    count_arrivals(5, 5, 20, merged);
    assert_near(merged[INLET_BACK], 30, 1); /* a third of 4.5 a second */
    assert_near(merged[INLET_LEFT], 30, 1);
    assert_near(merged[INLET_RIGHT], 30, 1);
    int dealt[DIRECTIONS] = {0};
    count_arrivals(8, 6, 20, dealt);
    assert_near(dealt[INLET_BACK], 45, 1);
    close_floor();
}

TEST(a_tank_puts_off_a_brownout_which_then_slows_everything) {
    open_floor();
    build_mine(1);
    build("shipper", 3, 0);
    build("buffer-tank", 10, 10);
    assert_near(run_seconds(10)->machines[3].fill, 10 * (20 - 8) / 240.0, 0.001);
    simulation_remove(sim, (dio_footprint){1, 21, 1, 1});
    assert_near(run_seconds(14)->power.satisfaction, 1, 0);
    assert_near(run_seconds(2)->power.satisfaction, 0, 0);
    build("bitrate-dynamo", 0, 20);
    for (int i = 0; i < 8; i++) {
        build("cooling-tower", 2 * i, 15);
    }
    const snapshot *seen = run(1);
    assert_near(seen->power.satisfaction, 20 / 40.0, 0);
    assert_near(seen->machines[0].pace, 0.5, 0);
    close_floor();
}

TEST(an_uncooled_machine_throttles_and_scrams_and_restarts_only_when_well_below_the_trip) {
    open_floor();
    load_reference();
    const site *sink = simulation_site_at(sim, 43, 20);
    assert_string_equal(book.machines[sink->def].is.id, "heat-sink");
    uint32_t decoder = 0;
    for (const snapshot *seen = run_seconds(60); seen->machines[decoder].heat < 0.5; decoder++) {
    }
    assert_false(run(1)->machines[decoder].scrammed);
    simulation_remove(sim, (dio_footprint){43, 20, 1, 1});
    float slowest = 1;
    const machine_state *hot = &run(1)->machines[decoder];
    for (int tick = 0; !hot->scrammed; tick++, hot = &run(1)->machines[decoder]) {
        assert_true(tick < 3000);
        slowest = hot->throttled && hot->pace > 0 ? hot->pace : slowest;
    }
    assert_near(slowest, 0.25, 0.02);
    for (; hot->scrammed; hot = &run(1)->machines[decoder]) {
        assert_near(hot->pace, 0, 0);
    }
    assert_near(hot->heat, 0.5, 0.01);
    close_floor();
}

TEST(the_reference_factory_uses_every_machine_and_carries_every_item) {
    open_floor();
    load_reference();
    const snapshot *seen = run_seconds(300);
    bool built[CODEX_MOST] = {0};
    bool carried[CODEX_MOST] = {0};
    for (uint32_t i = 0; i < seen->machine_count; i++) {
        built[seen->machines[i].at.def] = true;
        assert_false(seen->machines[i].scrammed);
    }
    for (uint32_t i = 0; i < seen->belt_count; i++) {
        built[seen->belts[i].def] = true;
    }
    for (uint32_t i = 0; i < seen->cargo_count; i++) {
        carried[seen->cargo[i].item] = true;
    }
    assert_true(book.machine_count >= 21);
    assert_null(memchr(built, false, book.machine_count));
    assert_null(memchr(carried, false, book.item_count));
    assert_near(seen->power.satisfaction, 1, 0);
    close_floor();
}

TEST(stress_has_its_counts_and_every_item_keeps_full_speed_round_its_loop) {
    open_floor();
    simulation_destroy(sim);
    sim = simulation_stress(&book, 2, NULL);
    static cargo_state before[4001];
    const snapshot *seen = run(1);
    assert_int_equal(seen->machine_count + seen->belt_count, 1000);
    assert_int_equal(seen->cargo_count, 4000);
    for (uint32_t i = 0; i < seen->cargo_count; i++) {
        before[seen->cargo[i].id] = seen->cargo[i];
    }
    seen = run_seconds(24 / 3); /* one lap */
    assert_int_equal(seen->cargo_count, 4000);
    for (const cargo_state *c = seen->cargo; c < seen->cargo + seen->cargo_count; c++) {
        assert_true(c->x == before[c->id].x && c->z == before[c->id].z &&
                    c->progress == before[c->id].progress);
    }
    close_floor();
}

static void edit_at_random(simulation *edited, dio_random random) {
    int x = 14 + (int)dio_random_below(&random, 34);
    int z = 10 + (int)dio_random_below(&random, 26);
    uint32_t def = dio_random_below(&random, dio_random_below(&random, 4) ? 3 : book.machine_count);
    if (dio_random_below(&random, 12) == 0) {
        simulation_remove(edited, (dio_footprint){x, z, 1, 1});
    } else {
        simulation_build(edited, (site){0, (int16_t)x, (int16_t)z, (uint8_t)def,
                                        (uint8_t)dio_random_below(&random, DIRECTIONS)});
    }
}

TEST(a_loaded_save_carries_on_exactly_as_the_original_does_whatever_is_built) {
    open_floor();
    load_reference();
    for (int round = 0; round < test_count(6, 60); round++) {
        char *saved = simulation_save(sim);
        simulation *twins[] = {sim, load(saved, NULL)};
        char *ends[2];
        for (int twin = 0; twin < 2; twin++) {
            assert_non_null(twins[twin]);
            for (int tick = 0; tick < 600; tick++) {
                simulation_tick(twins[twin]);
                if (tick % 5 == 4) {
                    edit_at_random(twins[twin], dio_random_stream(round, tick * 7919));
                }
            }
            simulation_tick(twins[twin]);
            ends[twin] = simulation_save(twins[twin]);
        }
        assert_string_equal(ends[0], ends[1]);
        assert_string_not_equal(ends[0], saved);
        simulation_destroy(twins[1]);
        dio_free(ends[0]);
        dio_free(ends[1]);
        dio_free(saved);
    }
    close_floor();
}

typedef struct mistake {
    const char *old, *replacement, *message;
} mistake;

TEST(a_wrong_save_is_refused_with_file_path_and_cause) {
    static const mistake MISTAKES[] = {
        {"\"version\": 1", "\"version\": 2", "save.json: /version: "},
        {"\"width\": 64", "\"width\": 4000", "save.json: /width: "},
        {"\"demuxer\"", "\"remuxer\"",
         "save.json: /buildings/2/machine: the codex has no machine \"remuxer\""},
        {"\"x\": 21", "\"x\": 17", "save.json: /buildings/2: at (17, 12) it overlaps"},
        {"\"length\": 3", "\"length\": 900", "leaves the floor"},
        {"\"split-chroma\"", "\"mosh\"", "/recipe: it is not a recipe of \"demuxer\""},
        {"\"length\": 3", "\"cargo\": [{\"item\": \"luma\", \"step\": 5}, {\"item\": \"luma\", \"step\": 6}]",
         "/buildings/1/cargo/1/step: "},
        {"\"east\"", "\"up\"", "/buildings/1/facing: "},
        {"\"length\": 3", "\"length\": 0", "/buildings/1/length: it must be at least 1"},
        {"]", "", "save.json: "},
    };
    open_floor();
    for (const mistake *wrong = MISTAKES; wrong < MISTAKES + DIO_COUNT(MISTAKES); wrong++) {
        char *text = works_file("reference.json", wrong->old, wrong->replacement);
        dio_error error;
        assert_null(load(text, &error));
        assert_contains(error.message, wrong->message);
        dio_free(text);
    }
    close_floor();
}

static bool accepts_codex(const char *text, dio_error *error) {
    document = works_parse("codex.json", text);
    return codex_read(&book, dio_document_root(document), error);
}

TEST(a_wrong_codex_is_refused_with_file_path_and_cause) {
    static const mistake MISTAKES[] = {
        {"\"id\": \"tape\"", "\"id\": \"mdat-ore\"", "codex.json: /items/1/id: an earlier item"},
        {"\"id\": \"belt\"", "\"id\": \"../belt\"", "/machines/0/id: it must be 1 to 47 small letters"},
        {"#1a1a22", "dark", "/items/0/color: "},
        {"\"mdat-ore\": 1", "\"gold\": 1", "/recipes/0/makes/gold: the codex has no item"},
        {"\"seconds\": 0.4", "\"seconds\": 0", "/recipes/0/seconds: it must be from"},
        {"[\"mine\"]", "[\"mind\"]", "/machines/3/recipes/0: the codex has no recipe \"mind\""},
        {"[\"mine\"]", "[null]", "/machines/3/recipes/0: "},
        {"[\"mine\"]", "[\"burn-tape\"]", "needs recipes that make something"},
        {"[3, 2]", "[3, 0]", "/machines/4/size/1: it must be at least 1"},
        {"\"kind\": \"tank\"", "\"kind\": \"vat\"", "/machines/20/kind: "},
    };
    for (const mistake *wrong = MISTAKES; wrong < MISTAKES + DIO_COUNT(MISTAKES); wrong++) {
        char *text = works_file("codex.json", wrong->old, wrong->replacement);
        dio_error error;
        assert_false(accepts_codex(text, &error));
        assert_contains(error.message, wrong->message);
        dio_document_destroy(document);
        dio_free(text);
    }
}

TEST(a_misspelt_key_gets_a_warning_and_the_games_own_files_get_none) {
    open_floor();
    load_reference();
    run_seconds(20);
    char *text = simulation_save(sim);
    simulation_destroy(load(text, NULL));
    dio_free(text);
    assert_string_equal(test_log(), "");
    simulation_destroy(load("{\"version\": 1, \"width\": 4, \"depth\": 4, \"score\": 1, \"buildings\": ["
                            "{\"machine\": \"belt\", \"x\": 0, \"z\": 0, \"facin\": \"west\"}]}",
                            NULL));
    close_floor();
    text = works_file("codex.json", "\"power\"", "\"powr\"");
    assert_true(accepts_codex(text, NULL));
    const char *log = test_log();
    assert_contains(log, "save.json: /score: unknown key");
    assert_contains(log, "save.json: /buildings/0/facin: unknown key");
    assert_contains(log, "codex.json: /machines/3/powr: unknown key, ignored; there are id, ");
    dio_document_destroy(document);
    dio_free(text);
}

/* Gives one member another value, and keeps the old one as a note. */
static char *damage(const char *text, dio_random *random) {
    static const char *const VALUES[] = {"null", "0",      "-1",    "1",        "7",
                                         "255",  "1e9",    "\"\"",  "\"belt\"", "\"luma\"",
                                         "[]",   "[null]", "[8,8]", "{}",       "{\"luma\":null}",
                                         "true"};
    const char *colon = strstr(text + dio_random_below(random, (uint32_t)strlen(text)), "\":");
    colon = colon ? colon : strstr(text, "\":");
    dio_buffer out = {0};
    dio_buffer_format(&out, "%.*s\":%s,\"note%s", (int)(colon - text), text,
                      VALUES[dio_random_below(random, DIO_COUNT(VALUES))], colon);
    return (char *)out.data;
}

TEST(damaged_files_are_refused_or_run_safely) {
    open_floor();
    load_reference();
    run_seconds(20);
    char *texts[] = {works_file("codex.json", NULL, NULL), simulation_save(sim)};
    close_floor();
    dio_random random = dio_random_stream(3, 0);
    int ran = 0;
    int tries = test_count(300, 20000);
    for (int i = 0; i < tries; i++) {
        char *damaged = damage(texts[i % 2], &random);
        sim = accepts_codex(i % 2 ? texts[0] : damaged, NULL) ? load(i % 2 ? damaged : texts[1], NULL) : NULL;
        ran += sim && run(40);
        dio_free(sim ? simulation_save(sim) : NULL);
        dio_free(damaged);
        close_floor();
    }
    assert_in_range(ran, tries / 10, tries * 9 / 10);
    dio_free(texts[0]);
    dio_free(texts[1]);
}

RUN_TESTS(CASE(a_line_makes_what_its_recipes_say_at_their_rate),
          CASE(a_dead_end_packs_the_belt_and_jams_the_machine_until_it_is_opened),
          CASE(three_full_belts_take_turns_at_a_merge_and_a_splitter_deals_evenly),
          CASE(a_tank_puts_off_a_brownout_which_then_slows_everything),
          CASE(an_uncooled_machine_throttles_and_scrams_and_restarts_only_when_well_below_the_trip),
          CASE(the_reference_factory_uses_every_machine_and_carries_every_item),
          CASE(stress_has_its_counts_and_every_item_keeps_full_speed_round_its_loop),
          CASE(a_loaded_save_carries_on_exactly_as_the_original_does_whatever_is_built),
          CASE(a_wrong_save_is_refused_with_file_path_and_cause),
          CASE(a_wrong_codex_is_refused_with_file_path_and_cause),
          CASE(a_misspelt_key_gets_a_warning_and_the_games_own_files_get_none),
          CASE(damaged_files_are_refused_or_run_safely))
