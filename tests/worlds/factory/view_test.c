/* The view, given snapshots that no simulation made. */
#include "worlds/factory/works.h"

#include "view/topology.h"
#include "view/view.h"

#include <diorama/effects.h>
#include <diorama/isometric.h>
#include <diorama/recipe.h>

#include <stdio.h>

static test_stage stage;
static codex book;
static models set;
static view *shown;
static site belts[16];
static machine_state machines[4];
static snapshot now;

static void open_view(test_stage opened, const char *old, const char *replacement) {
    stage = opened;
    const char *folder = works_copy("codex.json", old, replacement);
    dio_data codex_file = dio_data_open(stage.assets, test_path("codex.json"));
    dio_data shapes = dio_data_open(stage.assets, test_path(SHAPES_FILE));
    dio_assets_wait(stage.assets);
    assert_true(codex_read(&book, dio_data_json(stage.assets, codex_file), NULL));
    assert_true(models_open(&set, stage.assets, &book, shapes, folder, NULL));
    dio_assets_wait(stage.assets);
    assert_string_equal(test_log(), "");
    shown = view_create(stage.scene, &set, 0);
    now = (snapshot){16, 16, .belts = belts, .machines = machines, .power.satisfaction = 1};
    *stage.camera = dio_isometric_camera(&(dio_isometric){{5, 1, 5}, 3.4f});
}

static void close_view(void) {
    view_destroy(shown);
    assert_int_equal(dio_scene_count(stage.scene), 0);
    test_close(&stage);
}

static site *add(const char *id, int x, int z, direction facing) {
    site at = works_site(&book, id, x, z, facing);
    const machine_def *def = &book.machines[at.def];
    at.id = ++now.layout;
    if (def->kind == KIND_BELT) {
        belts[now.belt_count] = at;
        return &belts[now.belt_count++];
    }
    machines[now.machine_count] =
        (machine_state){at, def->recipe_count ? def->recipes[0] : CODEX_NONE, .pace = 1};
    return &machines[now.machine_count++].at;
}

static void pass(float seconds) {
    dio_scene_clear_drawings(stage.scene);
    view_show(shown, 1, seconds);
    assert_true(view_take(shown, &now));
    dio_scene_update(stage.scene, seconds);
}

/* A colour without its grey. */
static dio_vec3 chroma(float red, float green, float blue) {
    float grey = dio_minf(red, dio_minf(green, blue));
    return (dio_vec3){red - grey, green - grey, blue - grey};
}

/* How many pixels are bright and vivid, with nearly the hue of `hex`. */
static int count_lit(uint32_t hex) {
    dio_pixels picture = test_capture(&stage, DIO_CHANNEL_COLOR);
    dio_vec3 hue =
        dio_vec3_normalize(chroma((float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)));
    int count = 0;
    for (const uint8_t *p = picture.rgba; p < picture.rgba + picture.width * picture.height * 4; p += 4) {
        dio_vec3 seen = chroma(p[0], p[1], p[2]);
        count += DIO_MAX(p[0], DIO_MAX(p[1], p[2])) > 170 && dio_vec3_length(seen) > 70 &&
                 dio_vec3_dot(dio_vec3_normalize(seen), hue) > 0.98;
    }
    return count;
}

static float clip_time(uint32_t id) {
    float time;
    assert_non_null(dio_entity_clip(stage.scene, view_site_entity(shown, id), &time));
    return time;
}

TEST(belts_are_straight_corners_or_merges_by_what_feeds_them) {
    static const struct {
        int x, z;
        direction facing;
        belt_shape shape;
    } PLAN[] = {
        {2, 0, EAST, BELT_STRAIGHT},  {3, 0, SOUTH, BELT_RIGHT},
        {3, 1, EAST, BELT_LEFT},      {4, 1, EAST, BELT_MERGE},
        {4, 2, NORTH, BELT_STRAIGHT}, {5, 1, WEST, BELT_STRAIGHT}, /* head on feeds nothing */
        {0, 2, SOUTH, BELT_MERGE},    {1, 2, WEST, BELT_STRAIGHT}, /* a machine feeds only from behind */
    };
    open_view(test_open_scene(), NULL, NULL);
    add("seam-extractor", 0, 0, EAST);
    for (size_t i = 0; i < DIO_COUNT(PLAN); i++) {
        add("belt", PLAN[i].x, PLAN[i].z, PLAN[i].facing);
    }
    uint8_t *inlets = topology_inlets(&book, &now);
    for (size_t i = 0; i < DIO_COUNT(PLAN); i++) {
        assert_int_equal(topology_shape(inlets[i]), PLAN[i].shape);
    }
    dio_free(inlets);
    close_view();
}

static dio_dvec3 cargo_place(cargo_state item) {
    now.cargo = &item;
    now.cargo_count = 1;
    pass(0);
    view_show(shown, 1, 0);
    now.cargo_count = 0;
    return dio_entity_position(stage.scene, view_cargo_entity(shown, item.id));
}

static double height_under(double x, double z) {
    dio_hit hit;
    assert_true(dio_scene_pick(stage.scene, (dio_ray){{x, DECK_METRES + 0.1, z}, {0, -1, 0}}, &hit));
    return hit.position.y;
}

TEST(corner_cargo_enters_by_its_own_side_and_leaves_the_centre_line_over_the_deck) {
    open_view(test_open_scene(), NULL, NULL);
    for (int turn = 0; turn < 2 * DIRECTIONS; turn++) {
        direction out = turn / 2;
        direction in = (out + (turn % 2 ? 1 : 3)) % DIRECTIONS;
        now.belt_count = 0;
        add("belt", 5, 5, out);
        add("belt", 5 - STEP_X[in], 5 - STEP_Z[in], in);
        cargo_state item = {1, 5, 5, .facing = out, .inlet = inlet_of(in, out)};
        assert_place(cargo_place(item), 5.5 - STEP_X[in] * 0.5, DECK_METRES, 5.5 - STEP_Z[in] * 0.5);
        item.progress = 1;
        assert_place(cargo_place(item), 5.5 + STEP_X[out] * 0.5, DECK_METRES, 5.5 + STEP_Z[out] * 0.5);
        item.progress = 0.5f;
        dio_dvec3 middle = cargo_place(item);
        assert_near(fabs(middle.x - 5.5), 0.1464, 0.001);
        assert_near(fabs(middle.z - 5.5), 0.1464, 0.001);
        for (int step = 1; step < 10; step += 4) {
            item.progress = (float)step / 10;
            dio_dvec3 place = cargo_place(item);
            pass(0);
            assert_near(height_under(place.x, place.z), DECK_METRES, 0.001);
        }
    }
    close_view();
}

TEST(a_scrammed_machine_stays_dark_and_still_until_the_snapshot_says_otherwise) {
    const uint32_t cyan = 0x35E0FF;
    open_view(test_open_app(), NULL, NULL);
    uint32_t id = add("quantizer", 4, 4, EAST)->id;
    pass(0.1f);
    assert_true(count_lit(cyan) > 40);
    machines[0].scrammed = true;
    float stopped_at = clip_time(id);
    for (int step = 4; step >= 0; step--) {
        machines[0].heat = (float)step / 4;
        pass(0.3f);
        assert_int_equal(count_lit(cyan), 0);
        assert_near(clip_time(id), stopped_at, 0);
    }
    machines[0] = (machine_state){machines[0].at, machines[0].recipe, .pace = 0.625f, .heat = 0.1f};
    pass(0.2f);
    assert_true(count_lit(cyan) > 40);
    assert_near(clip_time(id) - stopped_at, 0.125, 1e-4);

    machines[0].jammed = true;
    int amber_frames = 0;
    for (int frame = 0; frame < 6; frame++) {
        pass(0.15f);
        amber_frames += count_lit(0xFFA726) > 40;
    }
    assert_in_range(amber_frames, 2, 4);
    close_view();
}

TEST(a_machine_added_in_json_alone_glows_in_what_it_makes_unless_that_is_too_dark) {
    open_view(test_open_app(), "\"machines\": [",
              "\"machines\": [{\"id\": \"widget\", \"kind\": \"crafter\", \"color\": \"#444\", \"recipes\": "
              "[\"estimate\", \"mine\"]},");
    add("widget", 4, 4, EAST);
    pass(0);
    assert_true(count_lit(0xA8FF3E) > 20);
    assert_int_equal(count_lit(0xC78BFF), 0);
    machines[0].recipe = book.machines[0].recipes[1];
    pass(0);
    assert_int_equal(count_lit(0xA8FF3E), 0);
    assert_true(count_lit(0xC78BFF) > 20); /* a crafter's own */
    close_view();
}

TEST(a_tank_shows_its_level_a_brownout_dims_and_demolition_is_red) {
    open_view(test_open_app(), NULL, NULL);
    add("buffer-tank", 4, 4, EAST);
    pass(0);
    int empty = count_lit(0x3FD4FF);
    machines[0].fill = 1;
    pass(0);
    assert_true(count_lit(0x3FD4FF) > empty + 50);
    view_condemn(shown, (dio_footprint){5, 5, 1, 1});
    pass(0);
    assert_true(count_lit(0xFF3B30) > 300);
    view_condemn(shown, (dio_footprint){6, 5, 1, 1});
    pass(0);
    assert_int_equal(count_lit(0xFF3B30), 0);

    float exposure = stage.environment->exposure;
    now.power.satisfaction = 0.5f;
    pass(2);
    pass(2);
    assert_near(stage.environment->exposure / exposure, 0.5, 0.05);
    close_view();
}

/* Two meshes, one of them skinned and swaying, 100 m wide. */
static void drop_model(const char *name) {
    static const char RECIPE[] =
        "{\"version\": 1, \"pieces\": [{\"box\": [100, 10, 100], \"on\": [0, 0, 0], \"color\": \"#888\"},"
        "{\"node\": \"arm\", \"joint\": true, \"box\": 30, \"on\": [0, 10, 0], \"color\": \"#888\"}],"
        "\"clips\": {\"sway\": {\"arm\": {\"turn\": [0, 90]}}}}";
    size_t size;
    void *glb = dio_recipe_bake(
        &(dio_recipe_desc){"r", &(dio_recipe_file){"r", RECIPE, sizeof RECIPE - 1}, 1}, &size, NULL);
    assert_non_null(glb);
    test_write(name, glb, size);
    dio_free(glb);
}

static dio_vec3 size_of(dio_entity entity) {
    return dio_vec3_scale(dio_bounds_extent(dio_entity_bounds(stage.scene, entity)), 2);
}

static test_color color_of_slab(double x, double z) {
    return test_look(&stage, DIO_CHANNEL_COLOR, x + 0.7, 0.19, z + 0.7);
}

TEST(dropped_files_replace_placeholders_in_play_and_heat_and_eras_still_show_on_each_copy) {
    open_view(test_open_app(), NULL, NULL);
    *stage.camera = dio_isometric_camera(&(dio_isometric){{5, 0, 5}, 8});
    uint32_t hot = add("quantizer", 3, 5, EAST)->id;
    add("quantizer", 5, 3, EAST);
    uint32_t corner = add("belt", 9, 9, EAST)->id;
    add("belt", 9, 8, SOUTH);
    cargo_state item = {7, 9, 8, .facing = SOUTH};
    cargo_place(item);
    dio_entity before = view_site_entity(shown, hot);

    drop_model("models/quantizer.glb");
    drop_model("models/belt.glb");
    drop_model("models/items/mdat-ore.glb");
    dio_registry_check(stage.assets, set.registry);
    dio_assets_wait(stage.assets);
    dio_scene_update(stage.scene, 0);
    machines[0].heat = 0.95f;
    cargo_place(item);
    assert_true(dio_same(view_site_entity(shown, hot), before));
    assert_near(size_of(before).x, 1.92, 0.01);
    assert_string_equal(dio_entity_clip(stage.scene, before, NULL), "sway");
    assert_near(size_of(view_site_entity(shown, corner)).y, 0.4, 0.01);
    assert_near(size_of(view_cargo_entity(shown, 7)).y, 0.4 * 0.32, 0.01);
    test_color cool = color_of_slab(6, 4);
    assert_true(color_of_slab(4, 6).r > cool.r + 20);
    assert_near(cool.r, cool.g, 12);

    view_set_era(shown, 2);
    pass(0);
    assert_true(color_of_slab(6, 4).b < cool.b - 30);

    remove(test_path("models/belt.glb"));
    dio_registry_check(stage.assets, set.registry);
    dio_assets_wait(stage.assets);
    pass(0);
    assert_near(size_of(view_site_entity(shown, corner)).y, 0.19, 0.01);
    close_view();
}

/* A wall with a node "fill" that was exported with a scale. It is white, and red in the disc era. */
static void drop_wall(const char *name) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf, "'extensions':{'KHR_materials_variants':{'variants':[{'name':'disc'}]}},"
                         "'materials':[{},{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}],"
                         "'nodes':[{'name':'fill','mesh':0,'scale':[3,6,3]}],"
                         "'meshes':[{'primitives':[{" TEST_SQUARE ",'material':0,'extensions':"
                         "{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}]");
    test_gltf_save(&gltf, name);
    dio_registry_check(stage.assets, set.registry);
    dio_assets_wait(stage.assets);
    dio_scene_update(stage.scene, 0);
    pass(0);
}

static bool wall_is_red(double x, double z) {
    test_color color = test_look(&stage, DIO_CHANNEL_BASE_COLOR, x, 0.5, z);
    assert_true(color.r > 150);
    return color.g < 20;
}

TEST(a_variant_named_for_an_era_is_worn_in_that_era_alone) {
    open_view(test_open_app(), NULL, NULL);
    *stage.camera = dio_isometric_camera(&(dio_isometric){{5, 0, 5}, 8});
    add("quantizer", 2, 5, EAST);
    add("belt", 7, 4, EAST);
    view_set_era(shown, 1);
    pass(0);
    drop_wall("models/quantizer.glb");
    drop_wall("models/belt.glb");
    add("quantizer", 6, 6, EAST);
    static const uint32_t ERAS[] = {1, 2, 1, 0};
    for (size_t i = 0; i < DIO_COUNT(ERAS); i++) {
        view_set_era(shown, ERAS[i]);
        pass(0);
        assert_int_equal(wall_is_red(3, 6) + wall_is_red(7.5, 4.5) + wall_is_red(7, 7), ERAS[i] == 1 ? 3 : 0);
    }
    close_view();
}

static dio_vec3 fill_scale(uint32_t id) {
    return dio_entity_scale(stage.scene, dio_entity_find(stage.scene, view_site_entity(shown, id), "fill"));
}

TEST(a_files_fill_keeps_its_exported_scale_and_moves_only_in_a_tank) {
    open_view(test_open_scene(), NULL, NULL);
    uint32_t tank = add("buffer-tank", 2, 2, EAST)->id;
    uint32_t other = add("quantizer", 6, 6, EAST)->id;
    machines[0].fill = 0.25f;
    pass(0);
    drop_wall("models/buffer-tank.glb");
    drop_wall("models/quantizer.glb");
    assert_near(fill_scale(tank).y, 1.5, 1e-4);
    machines[0].fill = 0;
    pass(0);
    machines[0].fill = 0.5f;
    pass(0);
    assert_near(fill_scale(tank).x, 3, 1e-4);
    assert_near(fill_scale(tank).y, 3, 1e-4);
    assert_near(fill_scale(other).y, 6, 1e-4);
    close_view();
}

TEST(chevrons_scroll_the_way_that_the_belt_runs_at_its_speed) {
    open_view(test_open_app(), NULL, NULL);
    *stage.camera = (dio_camera){{5.5, 10, 5.5}, {5.5, 0, 5.5}, {0, 0, -1}, .lens.ortho_height = 1};
    add("belt", 5, 5, WEST);
    pass(0);
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 5.75, DECK_METRES, 5.5).r > 90);
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 5.6, DECK_METRES, 5.5).r < 70);
    pass(0.1f);
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 5.75, DECK_METRES, 5.5).r < 70);
    assert_true(test_look(&stage, DIO_CHANNEL_COLOR, 5.6, DECK_METRES, 5.5).r > 90);
    close_view();
}

RUN_TESTS(CASE(belts_are_straight_corners_or_merges_by_what_feeds_them),
          CASE(corner_cargo_enters_by_its_own_side_and_leaves_the_centre_line_over_the_deck),
          CASE(a_scrammed_machine_stays_dark_and_still_until_the_snapshot_says_otherwise),
          CASE(a_machine_added_in_json_alone_glows_in_what_it_makes_unless_that_is_too_dark),
          CASE(a_tank_shows_its_level_a_brownout_dims_and_demolition_is_red),
          CASE(dropped_files_replace_placeholders_in_play_and_heat_and_eras_still_show_on_each_copy),
          CASE(a_variant_named_for_an_era_is_worn_in_that_era_alone),
          CASE(a_files_fill_keeps_its_exported_scale_and_moves_only_in_a_tank),
          CASE(chevrons_scroll_the_way_that_the_belt_runs_at_its_speed))
