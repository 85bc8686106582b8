#include "party.h"

static party p;

static guest *begin(dio_vec2 place, bool wild) {
    party_read_plan(&p, wild);
    party_open(&p, (dio_realm_desc){0});
    return party_join(&p, 1, place);
}

static dio_dvec3 drawn(const guest *g) {
    return dio_client_self(g->client)->pose.position;
}

static void wander(guest *g, uint64_t ticks) {
    dio_random r = {3};
    float angle = -DIO_PI / 2;
    while (dio_client_get_stats(g->client).ticks < ticks) {
        angle += (float)dio_random_range(&r, -0.5, 0.5);
        bool resting = dio_random_below(&r, 10) == 0;
        g->input = (dio_walker_input){{resting ? 0 : cosf(angle), 0, resting ? 0 : sinf(angle)},
                                      dio_random_below(&r, 2),
                                      dio_random_below(&r, 6) == 0,
                                      dio_random_below(&r, 6) == 0};
        party_run(&p, 0.4);
    }
}

TEST(ten_thousand_ticks_through_town_and_wild_have_no_misprediction) {
    guest *g = begin((dio_vec2){72, 129}, true);
    wander(g, 5000);
    dio_realm_teleport(p.realm, 1, (dio_vec2){250, 250}, 0);
    g->input = (dio_walker_input){0};
    assert_int_equal(dio_client_get_stats(g->client).mispredictions, 0);
    party_run(&p, 1);
    uint64_t by_the_jump = dio_client_get_stats(g->client).mispredictions;
    assert_true(by_the_jump > 0);
    wander(g, 10020);
    assert_int_equal(dio_client_get_stats(g->client).mispredictions, by_the_jump);
    assert_null(dio_land_chunk_at(dio_client_land(g->client), 0, 0));
    assert_true(assert_same_land(dio_client_land(g->client), dio_realm_land(p.realm)) >= 25);
    party_end(&p);
}

TEST(delay_and_jitter_alone_cause_no_correction) {
    guest *g = begin((dio_vec2){72, 129}, true);
    g->delay = 0.15;
    g->jitter = 0.1;
    wander(g, (uint64_t)test_count(2000, 20000));
    assert_int_equal(dio_client_get_stats(g->client).mispredictions, 0);
    assert_in_range(dio_client_get_stats(g->client).unacknowledged, 4, 16);
    party_end(&p);
}

/* Inputs that are lost put the server behind the prediction: the very case that would pull a player back. */
TEST(a_correction_never_pulls_a_runner_back_and_leaves_an_idler_still) {
    guest *g = begin((dio_vec2){6, 10}, false);
    g->delay = 0.15;
    g->jitter = 0.05;
    g->input.direction.x = 1;
    for (int frame = 0; frame < 1200; frame++) {
        double before = drawn(g).x;
        party_run(&p, FRAME_SECONDS);
        assert_true(drawn(g).x >= before);
        if (frame % 100 == 50) {
            dio_buffer_free(&g->up.items[--g->up.count].bytes);
        }
    }
    assert_true(dio_client_get_stats(g->client).mispredictions >= 10);
    assert_near(drawn(g).x, dio_client_author(g->client).feet.x, 0.2);
    dio_buffer_free(&g->up.items[--g->up.count].bytes);
    g->input.direction.x = 0;
    party_run(&p, 0.25);
    dio_dvec3 stopped = drawn(g);
    party_run(&p, 3);
    assert_near(drawn(g).x, stopped.x, 1e-4);
    assert_true(stopped.x - dio_client_author(g->client).feet.x > 0.1);
    party_end(&p);
}

TEST(a_wall_that_was_predicted_through_is_never_glided_through) {
    guest *g = begin((dio_vec2){8, 10}, false);
    guest *builder = party_join(&p, 2, (dio_vec2){11, 14});
    g->delay = 0.4;
    g->input = (dio_walker_input){{1, 0, 0}, true};
    party_run(&p, 0.6);
    assert_string_equal(guest_edit(builder, party_piece(&p, "Kit_Wall", 10.9f, 10, 0, 0)), "");
    for (int frame = 0; frame < 120; frame++) {
        party_run(&p, FRAME_SECONDS);
        bool corrected = dio_client_author(g->client).feet.x < 11;
        assert_true(!corrected || drawn(g).x < 10.85);
    }
    assert_true(dio_client_get_stats(g->client).mispredictions > 0);
    assert_near(drawn(g).x, 10.55, 0.1);
    party_end(&p);
}

TEST(peers_move_evenly_under_jitter_and_come_to_rest_where_they_are) {
    guest *watcher = begin((dio_vec2){10, 14}, false);
    guest *runner = party_join(&p, 2, FIELD);
    assert_contains(guest_news(watcher), "joined 2");
    watcher->delay = 0.15;
    watcher->jitter = 0.04;
    runner->input.direction.x = 1;
    party_run(&p, 3);
    for (int frame = 0; frame < 300; frame++) {
        double before = dio_client_player(watcher->client, 2)->pose.position.x;
        party_run(&p, FRAME_SECONDS);
        assert_near((dio_client_player(watcher->client, 2)->pose.position.x - before) / FRAME_SECONDS, 3.2,
                    1);
    }
    assert_string_equal(dio_client_player(watcher->client, 2)->gait, "walk");
    runner->input.direction.x = 0;
    party_run(&p, 2);
    assert_near(dio_client_player(watcher->client, 2)->pose.position.x, drawn(runner).x, 0.01);
    dio_realm_teleport(p.realm, 2, (dio_vec2){300, 10}, 0);
    party_run(&p, 1);
    assert_false(dio_client_player(watcher->client, 2)->in_view);
    party_end(&p);
}

TEST(a_tab_hidden_for_a_minute_costs_bounded_memory_and_resumes_without_a_burst) {
    guest *g = begin(FIELD, false);
    guest *digger = party_join(&p, 2, (dio_vec2){14, 14});
    for (int away = 30; away <= 62; away += 32) { /* within the server's patience, and past it */
        size_t before = dio_memory_get_stats().live_bytes;
        dio_dvec3 place = drawn(g);
        g->hidden = true;
        for (int second = 0; second < away; second++) {
            assert_string_equal(
                guest_edit(digger, (dio_edit){second % 3 ? DIO_TOOL_RAISE : DIO_TOOL_LOWER, 17, 17, 1}), "");
            party_run(&p, 0.85);
        }
        assert_true(dio_memory_get_stats().live_bytes < before + (1 << 19));
        assert_int_equal(dio_seat_closed(g->seat), away > 60);
        dio_client_stats then = dio_client_get_stats(g->client);
        g->hidden = false;
        dio_client_update(g->client, &(dio_walker_input){{1, 0, 0}}, (float)away);
        party_run(&p, 1.5);
        dio_client_stats now = dio_client_get_stats(g->client);
        assert_in_range(now.ticks - then.ticks, 15, 31);
        assert_int_equal(now.connections, then.connections + 1);
        assert_near(drawn(g).x, place.x, 0.01);
        assert_int_equal(assert_same_land(dio_client_land(g->client), dio_realm_land(p.realm)), 25);
    }
    party_end(&p);
}

TEST(a_stalled_link_stops_the_player_and_a_second_login_ends_the_first) {
    guest *g = begin(FIELD, false);
    g->delay = 100;
    g->input.direction.x = 1;
    party_run(&p, 6);
    assert_int_equal(dio_client_get_stats(g->client).unacknowledged, 64);
    g->delay = 0;
    g->input.direction.x = 0;
    party_run(&p, 6);
    assert_contains(guest_news(g), "disconnected 0: The connection was lost.\nconnected");
    assert_near(drawn(g).x, FIELD.x, 0.01);
    party_join(&p, 1, FIELD);
    assert_contains(guest_news(g), "somewhere else");
    assert_int_equal(dio_client_update(g->client, &g->input, 0), DIO_CLIENT_ENDED);
    party_end(&p);
}

TEST(an_offline_client_gets_the_horizon_and_generates_nothing) {
    party_read_plan(&p, true);
    party_open(&p, (dio_realm_desc){0});
    dio_land_plan other = *p.plan;
    other.seed++;
    dio_client *client = dio_client_create(&(dio_client_desc){&other, dio_link_realm(p.realm, 1), 3, true});
    for (int i = 0;
         dio_client_update(client, &(dio_walker_input){0}, DIO_WALKER_TICK_SECONDS) != DIO_CLIENT_PLAYING;
         i++) {
        assert_true(i < 10);
    }
    assert_memory_equal(dio_land_far_view(dio_client_land(client)),
                        dio_land_far_view(dio_realm_land(p.realm)), sizeof(dio_far_view));
    assert_true(assert_same_land(dio_client_land(client), dio_realm_land(p.realm)) > 49);
    dio_client_destroy(client);
    other.kind_count--;
    client = dio_client_create(&(dio_client_desc){&other, dio_link_realm(p.realm, 1)});
    assert_int_equal(dio_client_update(client, &(dio_walker_input){0}, 0), DIO_CLIENT_ENDED);
    dio_client_destroy(client);
    party_end(&p);
}

TEST(speech_that_piles_up_in_a_slow_frame_pushes_out_no_chat) {
    guest *listener = begin(FIELD, false);
    dio_client_set_voice(listener->client, true);
    for (uint64_t id = 2; id <= 4; id++) {
        dio_client_set_voice(party_join(&p, id, FIELD)->client, true);
    }
    party_run(&p, 1);
    listener->hidden = true;
    dio_client_say(p.guests[1].client, "look out");
    for (int packet = 0; packet < 3 * 60; packet++) {
        dio_client_speak(p.guests[1 + packet % 3].client, dio_text_bytes("opus"));
        party_run(&p, packet % 3 == 2 ? FRAME_SECONDS : 0);
    }
    listener->hidden = false;
    party_run(&p, FRAME_SECONDS);
    const char *news = guest_news(listener);
    assert_contains(news, "look out");
    assert_contains(news, "voice 4: opus");
    party_end(&p);
}

RUN_TESTS(CASE(ten_thousand_ticks_through_town_and_wild_have_no_misprediction),
          CASE(delay_and_jitter_alone_cause_no_correction),
          CASE(a_correction_never_pulls_a_runner_back_and_leaves_an_idler_still),
          CASE(a_wall_that_was_predicted_through_is_never_glided_through),
          CASE(peers_move_evenly_under_jitter_and_come_to_rest_where_they_are),
          CASE(a_tab_hidden_for_a_minute_costs_bounded_memory_and_resumes_without_a_burst),
          CASE(a_stalled_link_stops_the_player_and_a_second_login_ends_the_first),
          CASE(an_offline_client_gets_the_horizon_and_generates_nothing),
          CASE(speech_that_piles_up_in_a_slow_frame_pushes_out_no_chat))
