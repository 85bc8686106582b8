/* Picking, the camera, labels, events and the trace. Nothing here is drawn. */
#include "base/noise.h"
#include "map/view/fixture.h"
#include "map/view/view.h"
#include "support/command.h"

enum {
    WIDTH = 480,
    HEIGHT = 270
};

static viewing open_view(bool real_time) {
    return fixture_open((dio_map_view_desc){.sample_points = 6, .real_time = real_time}, WIDTH, HEIGHT);
}

TEST(picking_agrees_with_the_full_id_rasters) {
    viewing v = open_view(false);
    dio_buffer ids[] = {fixture_read("realmId.u32.bin"), fixture_read("provinceId.u32.bin"),
                        fixture_read("locationId.u32.bin")};
    dio_buffer slopes = fixture_read("slope.f32.bin");
    dio_splitmix random = {11};
    uint32_t on_land = 0;
    for (int picked = 0, tries = 0; picked < 1000; tries++) {
        if (tries % 200 == 0) {
            fixture_look_at(v, (dio_map_point){v.facts.size_km.x / 2, v.facts.size_km.y / 2},
                            v.facts.size_km.y / (1 << (tries / 200 % 5)));
        }
        dio_vec2 screen = {dio_splitmix_range(&random, 0, 1), dio_splitmix_range(&random, 0, 1)};
        dio_map_pick pick = dio_map_view_inspect(v.view, screen, DIO_MAP_LOCATION);
        if (!pick.on_map) {
            continue;
        }
        dio_vec2 back;
        assert_true(dio_camera_project(dio_scene_camera(dio_app_scene(v.app)), dio_app_aspect(v.app),
                                       dio_map_view_place(v.view, pick.point), &back));
        assert_near(hypotf((back.x - screen.x) * WIDTH, (back.y - screen.y) * HEIGHT), 0, 0.05);
        size_t cell = (size_t)(pick.point.y / v.facts.size_km.y * v.facts.cells[1]) * v.facts.cells[0] +
                      (size_t)(pick.point.x / v.facts.size_km.x * v.facts.cells[0]);
        assert_true(pick.exact);
        assert_int_equal(pick.cell.index, cell);
        assert_int_equal(pick.target.ref.number, dio_read_u32(ids[2].data + 4 * cell));
        if (pick.target.ref.number) {
            assert_int_equal(pick.ancestors, 3);
            assert_int_equal(pick.ancestry[1].ref.number, dio_read_u32(ids[0].data + 4 * cell));
            assert_int_equal(pick.ancestry[2].ref.number, dio_read_u32(ids[1].data + 4 * cell));
            assert_near(pick.cell.slope, fmin(((const float *)slopes.data)[cell], 1.275), 0.003);
            on_land++;
        }
        picked++;
    }
    assert_true(on_land > 300);
    for (int i = 0; i < 3; i++) {
        dio_buffer_free(&ids[i]);
    }
    dio_buffer_free(&slopes);
    dio_app_destroy(v.app);
}

TEST(every_kind_can_be_found_selected_and_flown_to) {
    viewing v = open_view(false);
    for (dio_map_kind kind = DIO_MAP_CONTINENT; kind < DIO_MAP_KIND_COUNT; kind++) {
        if (kind == DIO_MAP_SEA || kind == DIO_MAP_LAKE) {
            fixture_look_at(v, fixture_find(v, DIO_MAP_KIND_NAMES[kind]).point, 15);
        } else {
            fixture_look_at(v, fixture_find(v, "capital").point, 100);
        }
        dio_map_pick pick;
        assert_true(dio_map_view_find_sample(v.view, kind, &pick));
        assert_int_equal(pick.target.ref.kind, kind);
        assert_true(pick.exact && *pick.target.name && pick.source);
        dio_map_view_focus_at(v.view, DIO_MAP_SELECTED, pick.screen, kind);
        assert_string_equal(dio_map_view_focus(v.view, DIO_MAP_SELECTED)->target.name, pick.target.name);

        dio_map_view_focus_on(v.view, DIO_MAP_SELECTED, pick.target.ref);
        dio_map_point goal = dio_map_view_focus(v.view, DIO_MAP_SELECTED)->point;
        dio_map_view_frame(v.view, pick.target.ref);
        dio_app_step(v.app, 60);
        dio_map_camera camera = dio_map_view_camera(v.view);
        assert_near(hypot(camera.center.x - goal.x, camera.center.y - goal.y), 0,
                    camera.span_km > 100 ? camera.span_km : 1e-3);
    }
    dio_map_view_frame(v.view, (dio_map_ref){DIO_MAP_LOCATION, 999999});
    assert_contains(test_log(), "no place for location-999999");
    dio_app_destroy(v.app);
}

static uint32_t take_events(viewing v) {
    uint32_t events = 0;
    for (dio_map_event event; (event = dio_map_view_poll(v.view));) {
        events |= 1u << event;
    }
    return events;
}

TEST(a_click_selects_by_the_policy_and_corrects_itself_as_tiles_arrive) {
    viewing v = open_view(true);
    fixture_settle(v);
    assert_true(take_events(v) & 1u << DIO_MAP_RUN_LOADED);
    dio_map_style style = dio_map_view_style(v.view);
    style.layers = DIO_MAP_LAYER_TERRAIN;
    dio_map_view_set_style(v.view, &style, NULL);
    dio_map_pick land;
    assert_true(dio_map_view_find_sample(v.view, DIO_MAP_LOCATION, &land));
    assert_false(land.exact);
    test_click(v.app, (dio_vec2){land.screen.x * WIDTH, land.screen.y * HEIGHT}, false);
    fixture_settle(v);
    test_steps(v.app, 1);
    const dio_map_pick *selected = dio_map_view_focus(v.view, DIO_MAP_SELECTED);
    assert_true(selected->exact);
    assert_int_equal(selected->target.ref.kind, test_count(DIO_MAP_LOCATION, DIO_MAP_REALM));
    assert_null(strpbrk(selected->target.name, "0123456789"));
    assert_string_equal(dio_map_view_focus(v.view, DIO_MAP_HOVERED)->target.name, selected->target.name);
    uint32_t events = take_events(v);
    assert_true((events & 1u << DIO_MAP_SELECTION_CHANGED) && (events & 1u << DIO_MAP_HOVER_CHANGED));

    test_tap_key(v.app, DIO_KEY_ESCAPE);
    test_drag(v.app, (dio_vec2){200, 100}, (dio_vec2){260, 150}, false);
    assert_int_equal(selected->target.ref.kind, DIO_MAP_NOTHING);

    assert_true(dio_map_view_find_sample(v.view, DIO_MAP_LOCATION, &land));
    test_click(v.app, (dio_vec2){land.screen.x * WIDTH, land.screen.y * HEIGHT}, true);
    assert_int_not_equal(selected->target.ref.kind, DIO_MAP_NOTHING);
    dio_app_destroy(v.app);
}

static void assert_under(viewing v, dio_map_point point, dio_vec2 at, double pixels) {
    dio_vec2 screen;
    assert_true(dio_camera_project(dio_scene_camera(dio_app_scene(v.app)), dio_app_aspect(v.app),
                                   dio_map_view_place(v.view, point), &screen));
    assert_near(hypotf(screen.x * WIDTH - at.x, screen.y * HEIGHT - at.y), 0, pixels);
}

TEST(the_camera_zooms_to_the_cursor_tilts_and_follows_a_drag_keys_and_a_pinch) {
    viewing v = open_view(false);
    assert_near(dio_map_view_camera(v.view).tilt, 0, 1e-3);
    fixture_look_at(v, fixture_find(v, "capital").point, 40);
    dio_vec2 cursor = {330, 90};
    dio_map_point point;
    assert_true(dio_map_view_raycast(v.view, (dio_vec2){cursor.x / WIDTH, cursor.y / HEIGHT}, &point));
    test_event(v.app, DIO_EVENT_POINTER_AT, 0, cursor);
    test_event(v.app, DIO_EVENT_WHEEL, 0, (dio_vec2){0, 5});
    test_steps(v.app, 45);
    assert_near(dio_map_view_camera(v.view).span_km, 40 * exp(-1.4), 0.05);
    assert_true(dio_map_view_camera(v.view).tilt > 50 * DIO_DEGREES);
    assert_under(v, point, cursor, 4);

    assert_true(dio_map_view_raycast(v.view, (dio_vec2){cursor.x / WIDTH, cursor.y / HEIGHT}, &point));
    test_event(v.app, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, cursor);
    test_event(v.app, DIO_EVENT_POINTER_AT, 0, (dio_vec2){300, 130});
    assert_under(v, point, (dio_vec2){300, 130}, 4);
    test_event(v.app, DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, cursor);

    dio_map_camera before = dio_map_view_camera(v.view);
    test_event(v.app, DIO_EVENT_KEY_DOWN, DIO_KEY_D, cursor);
    test_steps(v.app, 10);
    test_event(v.app, DIO_EVENT_KEY_UP, DIO_KEY_D, cursor);
    assert_true(dio_map_view_camera(v.view).center.x > before.center.x + 1);

    test_event(v.app, DIO_EVENT_TOUCH_DOWN, 1, (dio_vec2){140, 135});
    test_event(v.app, DIO_EVENT_TOUCH_DOWN, 2, (dio_vec2){340, 135});
    dio_app_feed(v.app, (dio_event){DIO_EVENT_TOUCH_MOVE, 1, 190, 135});
    test_event(v.app, DIO_EVENT_TOUCH_MOVE, 2, (dio_vec2){290, 135});
    test_steps(v.app, 45);
    assert_near(dio_map_view_camera(v.view).span_km / before.span_km, 2, 0.02);
    dio_app_destroy(v.app);
}

TEST(labels_follow_the_policy_keep_apart_and_fade_without_flicker) {
    viewing v = open_view(true);
    dio_map_point capital = fixture_find(v, "capital").point;
    fixture_look_at(v, capital, 100);
    assert_string_equal(dio_map_view_camera(v.view).band, "location");
    dio_map changes = {0};
    uint32_t most_shown = 0;
    for (int frame = 0; frame < 90; frame++) {
        dio_map_view_set_camera(
            v.view, &(dio_map_camera){{capital.x + sin(frame) * 0.5, capital.y}, 100 + cos(frame)});
        test_steps(v.app, 1);
        dio_array_each (sign, &v.view->labels.signs) {
            uint32_t count = 0;
            dio_map_get(&changes, map_ref_key(sign->name.ref), &count);
            count += count % 2 != sign->has_text;
            assert_true(count <= 2 && dio_map_put(&changes, map_ref_key(sign->name.ref), count));
            assert_false(sign->has_text &&
                         (sign->name.category == MAP_OF_VILLAGE || sign->name.category == MAP_OF_PROVINCE));
            for (const map_sign *other = v.view->labels.signs.items; sign->has_text && other < sign;
                 other++) {
                dio_area shared = dio_area_overlap(dio_map_text_area(sign), dio_map_text_area(other));
                assert_false(other->has_text && shared.width > 0 && shared.height > 0);
            }
        }
        most_shown = DIO_MAX(most_shown, dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_LABEL]);
    }
    assert_true(most_shown >= 10);
    dio_map_free(&changes);

    dio_map_style style = dio_map_view_style(v.view);
    style.layers &= ~(uint32_t)DIO_MAP_LAYER_LABELS;
    dio_map_view_set_style(v.view, &style, NULL);
    dio_app_step(v.app, 0.31f);
    assert_true(dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_LABEL] > 0);
    dio_app_step(v.app, 0.02f);
    assert_int_equal(dio_map_view_get_stats(v.view).drawn[DIO_MAP_PASS_LABEL], 0);
    dio_app_destroy(v.app);
}

/* How far the ground rises through the line from the eye to a place, in points, by brute force. */
static double deepest_cut(viewing v, dio_map_point point) {
    const int STEPS = 400;
    dio_dvec3 eye = dio_scene_camera(dio_app_scene(v.app))->eye;
    dio_vec3 way = dio_dvec3_delta(dio_map_view_place(v.view, point), eye);
    double deepest = 0;
    for (int step = 1; step < STEPS; step++) {
        float share = (float)step / (float)STEPS;
        dio_dvec3 at = dio_dvec3_offset(eye, dio_vec3_scale(way, share));
        deepest = fmax(deepest, (dio_map_view_place(v.view, map_point_of(at)).y - at.y) / share);
    }
    return deepest / dio_vec3_length(way) * HEIGHT / (2 * tanf(MAP_FOV / 2));
}

TEST(mountains_hide_the_signs_behind_them_and_no_others) {
    viewing v = open_view(false);
    dio_map_point peak = fixture_find(v, "peak").point;
    dio_map_style style = dio_map_view_style(v.view);
    style.exaggeration = 6;
    dio_map_view_set_style(v.view, &style, NULL);
    uint32_t behind = 0;
    uint32_t clear = 0;
    for (int turn = 0; turn < 8; turn++) {
        dio_map_view_set_camera(v.view, &(dio_map_camera){peak, 40, (float)turn * DIO_PI / 4, 1});
        fixture_settle(v);
        dio_array_each (sign, &v.view->labels.signs) {
            double cut = deepest_cut(v, (dio_map_point){sign->name.km.x, sign->name.km.y});
            assert_true(cut < 15 || (sign->text_opacity == 0 && sign->marker_opacity == 0));
            assert_true(cut > 2 || !sign->hidden);
            behind += cut >= 15;
            clear += cut <= 2 && sign->text_opacity > 0;
        }
    }
    assert_true(behind > 0 && clear > 0);
    dio_app_destroy(v.app);
}

static uint32_t count_parcels(const map_stream *stream, map_cargo first, map_parcel_state progress) {
    uint32_t count = 0;
    dio_array_each (parcel, &stream->cache.parcels) {
        count += (*parcel)->cargo >= first && (*parcel)->state == progress;
    }
    return count;
}

TEST(the_political_legend_names_the_nearest_realms_in_their_own_colours) {
    viewing v = fixture_open((dio_map_view_desc){0}, 64, 36);
    fixture_restyle(v, DIO_MAP_POLITICAL, DIO_MAP_LAYER_TERRAIN);
    dio_map_pick realm = fixture_find(v, "realm");
    fixture_look_at(v, realm.point, 100);
    dio_map_swatch swatches[32];
    assert_int_equal(dio_map_view_legend(v.view, swatches, DIO_COUNT(swatches)), test_count(3, 24));
    assert_int_not_equal(swatches[0].color, swatches[1].color);
    assert_int_equal(dio_map_view_legend(v.view, swatches, 1), 1);
    assert_string_equal(swatches[0].label, realm.target.name);
    dio_app_destroy(v.app);
}

TEST(uploads_stop_when_their_time_is_spent_and_a_tile_waits_for_its_own) {
    viewing v = open_view(true);
    fixture_look_at(v, fixture_find(v, "capital").point, 0);
    map_stream *stream = v.view->stream;
    dio_map_view_set_camera(v.view, &(dio_map_camera){fixture_find(v, "capital").point, 3});
    double start = dio_clock();
    while (count_parcels(stream, MAP_CARGO_HEIGHTS, MAP_DIGESTED) < 3) {
        test_steps(v.app, 1);
        while (count_parcels(stream, 0, MAP_IN_FLIGHT) > 0) {
            fixture_nap(start);
            dio_map_stream_receive(stream, 0);
        }
    }
    uint32_t waiting = count_parcels(stream, 0, MAP_DIGESTED);
    dio_array_each (parcel, &stream->cache.parcels) {
        bool unsent = (*parcel)->cargo == MAP_CARGO_HEIGHTS && (*parcel)->state == MAP_DIGESTED;
        assert_false(unsent && dio_map_resident(stream, MAP_CARGO_HEIGHTS, (*parcel)->index));
    }
    dio_map_stream_receive(stream, 1e-9);
    assert_in_range(count_parcels(stream, 0, MAP_DIGESTED), waiting - 1, waiting);
    dio_map_stream_receive(stream, HUGE_VAL);
    assert_int_equal(count_parcels(stream, 0, MAP_DIGESTED), 0);
    dio_app_destroy(v.app);
}

TEST(only_indexes_and_coarse_tiles_come_before_the_first_picture_and_the_trace_records_frames) {
    viewing v = fixture_open((dio_map_view_desc){.real_time = true}, 1920, 1080);
    assert_in_range(dio_map_view_get_stats(v.view).first_picture_bytes, 100000, 2000000);
    assert_null(dio_map_view_trace_json(v.view));
    dio_map_view_start_trace(v.view, 3);
    test_steps(v.app, 1);
    dio_map_view_mark_trace(v.view, "a \"dive\"");
    test_steps(v.app, 5);
    char *text = dio_map_view_trace_json(v.view);
    test_document trace = test_parse_json(text);
    dio_json frames = dio_json_array(&trace.root, "frames");
    assert_int_equal(dio_json_length(&frames), 3);
    assert_contains(text, "{\"frame\":1,\"label\":\"a \\\"dive\\\"\"}");
    test_close_json(&trace);
    dio_free(text);

    dio_map_view_open(v.view, fixture_run()); /* with requests in flight */
    assert_int_equal(dio_map_view_state(v.view), DIO_LOAD_PENDING);
    assert_false(dio_map_view_inspect(v.view, (dio_vec2){0.5f, 0.5f}, DIO_MAP_ANY).on_map);
    dio_app_destroy(v.app);
}

RUN_TESTS(CASE(picking_agrees_with_the_full_id_rasters), CASE(every_kind_can_be_found_selected_and_flown_to),
          CASE(a_click_selects_by_the_policy_and_corrects_itself_as_tiles_arrive),
          CASE(the_camera_zooms_to_the_cursor_tilts_and_follows_a_drag_keys_and_a_pinch),
          CASE(labels_follow_the_policy_keep_apart_and_fade_without_flicker),
          CASE(mountains_hide_the_signs_behind_them_and_no_others),
          CASE(the_political_legend_names_the_nearest_realms_in_their_own_colours),
          CASE(uploads_stop_when_their_time_is_spent_and_a_tile_waits_for_its_own),
          CASE(only_indexes_and_coarse_tiles_come_before_the_first_picture_and_the_trace_records_frames))
