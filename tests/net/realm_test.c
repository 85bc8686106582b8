#include "party.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>

#define SAVED_PLACE ((dio_vec2){1e6f, 1e6f}) /* which dio_realm_teleport ignores */

static party p;

static guest *begin(dio_realm_desc desc) {
    party_read_plan(&p, false);
    party_open(&p, desc);
    return party_join(&p, 1, FIELD);
}

static dio_realm_desc on_disk(void) {
    return (dio_realm_desc){.vault = dio_vault_open_sqlite(test_path("realm.sqlite"), "test", NULL)};
}

static void send_text(dio_seat *seat, const char *text) {
    dio_seat_receive(seat, (dio_message){{(const uint8_t *)text, strlen(text)}});
}

static const char *say(guest *g, const char *text) {
    dio_client_say(g->client, text);
    party_run(&p, 4.5);
    return guest_news(g);
}

TEST(bad_frames_are_refused_by_cause_and_disturb_nobody) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {"{\"t\":", "syntax"},
        {"[1]", "expected an object"},
        {"{\"t\":7}", "/t"},
        {"{\"t\":\"tp\"}", "unknown frame"},
        {"{\"t\":\"move\",\"n\":9999,\"dx\":1e999}", "/dx"},
        {"{\"t\":\"move\",\"a\":NaN}", "NaN"},
        {"{\"t\":\"build\",\"kind\":\"Kit_Wall\",\"x\":1e39,\"y\":0}", "/x"},
        {"{\"t\":\"build\",\"kind\":\"Kit_Wall\",\"x\":1e30,\"y\":0}", "not a place"},
        {"{\"t\":\"build\",\"kind\":\"tardis\",\"x\":9,\"y\":9}", "not something"},
        {"{\"t\":\"terraform\",\"mode\":\"raise\",\"x\":9}", "/y"},
        {"{\"t\":\"terraform\",\"mode\":\"raise\",\"x\":9,\"y\":9,\"size\":400}", "brush"},
        {"{\"t\":\"terraform\",\"mode\":\"raise\",\"x\":3e38,\"y\":9}", "reach"},
        {"{\"t\":\"view\",\"ring\":99}", "/ring"},
        {"{\"t\":\"profile\",\"name\":\"the oracle\"}", "taken"},
        {"{\"t\":\"action\",\"kind\":\"fly\"}", "respawn"},
    };
    guest *g = begin((dio_realm_desc){0});
    guest *other = party_join(&p, 2, FIELD);
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        send_text(g->seat, CASES[i][0]);
        party_run(&p, 0.2);
        assert_contains(guest_news(g), CASES[i][1]);
    }
    static uint8_t big[DIO_MAX_FRAME_BYTES + 1];
    dio_seat_receive(g->seat, (dio_message){{big, sizeof big}});
    char line[DIO_MAX_CHAT_LETTERS + 2] = "";
    assert_contains(say(g, memset(line, 'a', sizeof line - 1)),
                    "4096 bytes\nrefused 0: frame: /text: a line can have 120");
    for (int i = 0; i < 400; i++) {
        send_text(g->seat, "{\"t\":\"ping\"}");
    }
    assert_true(dio_seat_closed(g->seat));
    party_run(&p, 0.1);
    assert_string_equal(guest_news(other), "");
    assert_int_equal(dio_realm_get_stats(p.realm).edits + dio_client_get_stats(other->client).mispredictions,
                     0);
    party_end(&p);
}

TEST(frames_are_read_up_to_their_limits_of_size_and_rate_and_no_further) {
    begin((dio_realm_desc){0});
    dio_seat *seat = dio_realm_join(p.realm, 2, false);
    char frame[DIO_MAX_FRAME_BYTES + 2];
    snprintf(frame, sizeof frame, "%*s", DIO_MAX_FRAME_BYTES + 1, "{\"t\":\"ping\"}");
    send_text(seat, frame);
    assert_int_equal(dio_realm_get_stats(p.realm).bad_frames, 1);
    for (int sent = 1; sent <= 121; sent++) {
        send_text(seat, frame + 1);
        assert_int_equal(dio_realm_get_stats(p.realm).bad_frames, sent <= 120 ? 1 : 2);
    }
    dio_seat_leave(seat);
    party_end(&p);
}

TEST(neither_positions_nor_extra_inputs_nor_extra_edits_are_believed) {
    guest *watcher = begin((dio_realm_desc){0});
    dio_realm_teleport(p.realm, 2, FIELD, 0);
    dio_seat *seat = dio_realm_join(p.realm, 2, false);
    for (int i = 0; i < 20; i++) {
        send_text(seat, "{\"t\":\"terraform\",\"mode\":\"raise\",\"x\":10,\"y\":14}");
    }
    party_run(&p, 0.1);
    assert_int_equal(dio_realm_get_stats(p.realm).edits, DIO_EDITS_PER_SECOND);
    for (int n = 1; n <= 1000; n++) { /* five times as many as is honest, for ten seconds */
        char text[96];
        snprintf(text, sizeof text, "{\"t\":\"move\",\"n\":%d,\"dx\":50,\"x\":300,\"y\":300}", n);
        send_text(seat, text);
        party_run(&p, n % 5 ? 0 : 0.05);
    }
    assert_near(dio_client_player(watcher->client, 2)->pose.position.x - FIELD.x, 3.2 * 11, 1);
    dio_seat_leave(seat);
    party_end(&p);
}

TEST(held_keys_walk_and_a_snapshot_has_the_nearest_64) {
    guest *watcher = begin((dio_realm_desc){0});
    dio_seat *seats[80];
    for (uint32_t i = 0; i < DIO_COUNT(seats); i++) {
        dio_realm_teleport(p.realm, 100 + i, (dio_vec2){11 + (float)(i * 37 % 80), 10}, 0);
        seats[i] = dio_realm_join(p.realm, 100 + i, false);
    }
    send_text(seats[0], "{\"t\":\"move\",\"forward\":true,\"a\":1.5707963}");
    party_run(&p, 2);
    for (uint32_t i = 0; i < DIO_COUNT(seats); i++) {
        assert_int_equal(dio_client_player(watcher->client, 100 + i)->in_view, i * 37 % 80 < 64);
    }
    assert_near(dio_client_player(watcher->client, 100)->pose.position.z, 15.7, 0.5);
    for (uint32_t i = 0; i < DIO_COUNT(seats); i++) {
        dio_seat_leave(seats[i]);
    }
    party_run(&p, 0.1);
    assert_int_equal(dio_client_peer_count(watcher->client), 0);
    party_end(&p);
}

static uint32_t color_of(const guest *watcher, uint64_t id) {
    return dio_client_player(watcher->client, id)->color;
}

TEST(a_newcomer_gets_a_colour_that_is_least_used_among_those_present) {
    enum {
        COLORS = 8
    };
    guest *watcher = begin((dio_realm_desc){0});
    dio_seat *seats[3 * COLORS + 1] = {0};
    for (uint64_t id = 2; id < DIO_COUNT(seats); id++) {
        seats[id] = dio_realm_join(p.realm, id, false);
        party_run(&p, 0.1);
        uint64_t alike = 0;
        for (uint64_t earlier = 1; earlier < id; earlier++) {
            alike += color_of(watcher, earlier) == color_of(watcher, id);
        }
        assert_int_equal(alike, (id - 1) / COLORS);
    }
    uint32_t freed = color_of(watcher, 5);
    dio_seat_leave(seats[5]);
    seats[5] = dio_realm_join(p.realm, 99, false);
    party_run(&p, 0.1);
    assert_int_equal(color_of(watcher, 99), freed);
    for (uint64_t id = 2; id < DIO_COUNT(seats); id++) {
        dio_seat_leave(seats[id]);
    }
    party_end(&p);
}

TEST(a_client_that_stops_reading_is_dropped_and_idle_chunks_go) {
    begin((dio_realm_desc){0});
    dio_seat *deaf = dio_realm_join(p.realm, 2, false);
    party_run(&p, 1);
    uint64_t chunks = dio_realm_get_stats(p.realm).chunks;
    for (int tick = 0; !dio_seat_closed(deaf); tick++) {
        assert_true(tick < 10000);
        for (int i = 0; i < 6; i++) {
            send_text(deaf, "{\"t\":\"ping\"}");
        }
        dio_seat_leave(dio_realm_join(p.realm, 3, false));
        party_run(&p, 0.05);
    }
    assert_int_equal(dio_realm_get_stats(p.realm).dropped_clients, 1);
    dio_seat_leave(deaf);
    party_run(&p, 66);
    assert_true(chunks > 25 && dio_realm_get_stats(p.realm).chunks == 25);
    party_end(&p);
}

TEST(chat_stays_text_the_sky_is_shared_and_the_oracle_answers) {
    guest *host = begin((dio_realm_desc){.sky_for_operators = true});
    guest *g = party_join(&p, 2, (dio_vec2){72, 114});
    dio_client_set_profile(g->client, &(dio_profile){" %s<b>\"\n", 2, 3, true});
    assert_string_equal(say(g, "  a\x1b[2J\n\"b\" \xe2\x80\xae\xc3\xa9 "), "chat 2: a [2J \"b\"  \xc3\xa9\n");
    assert_string_equal(dio_client_player(host->client, 2)->profile.name, "%s<b>\"");
    assert_contains(say(g, "/weather rain"), "Only operators");
    assert_contains(say(g, "oracle, make it rain"), "chat -1: Ask me");
    assert_contains(say(g, "/time teatime"), "dawn|day");
    assert_null(strstr(say(host, "/Time Night"), "dawn|day"));
    assert_contains(say(host, "Oracle, make it rain!"), "chat -1: The gardens");
    assert_true(dio_client_clock(g->client).time == DIO_TIME_NIGHT &&
                dio_client_clock(g->client).weather == DIO_WEATHER_RAIN);
    assert_contains(say(g, "how do I claim a plot, oracle?"), "One each, %s<b>\".");
    g->input.direction.z = -1;
    party_run(&p, 3);
    assert_contains(guest_news(g), "chat -1: ");
    g->input.direction.z = 1;
    party_run(&p, 6);
    assert_string_equal(guest_news(g), "");
    party_end(&p);
}

TEST(the_oracle_listens_wherever_the_layout_puts_it) {
    party_read_plan(&p, false);
    uint32_t oracle;
    assert_true(dio_land_plan_kind(p.plan, "oracle", &oracle));
    dio_vec2 was = {0};
    for (dio_prop *prop = (dio_prop *)p.plan->props; prop < p.plan->props + p.plan->prop_count; prop++) {
        if (prop->kind == oracle) {
            was = (dio_vec2){(float)prop->position.x, (float)prop->position.z};
            prop->position = (dio_dvec3){72, 0, 60};
        }
    }
    party_open(&p, (dio_realm_desc){0});
    assert_null(strstr(say(party_join(&p, 1, (dio_vec2){was.x - 3, was.y}), "hello"), "chat -1"));
    assert_contains(say(party_join(&p, 2, (dio_vec2){72, 57}), "hello"), "chat -1: Well met");
    party_end(&p);
}

static int packets_heard(guest *from, guest *to, int sent) {
    party_run(&p, 1.2);
    guest_news(to);
    for (int i = 0; i < sent; i++) {
        dio_client_speak(from->client, dio_text_bytes("opus"));
    }
    party_run(&p, 0.1);
    int heard = 0;
    for (const char *news = guest_news(to); (news = strstr(news, "voice 1: opus")); news++) {
        heard++;
    }
    return heard;
}

TEST(voice_is_opt_in_near_and_limited) {
    guest *a = begin((dio_realm_desc){0});
    guest *b = party_join(&p, 2, (dio_vec2){33, 10});
    dio_client_set_voice(a->client, true);
    assert_int_equal(packets_heard(a, b, 1), 0);
    dio_client_set_voice(b->client, true);
    assert_int_equal(packets_heard(a, b, 50), 30);
    const float places[] = {39, 41, 39};
    for (int i = 0; i < 3; i++) {
        dio_realm_teleport(p.realm, 2, (dio_vec2){places[i], 10}, 0);
        assert_int_equal(packets_heard(a, b, 1), i == 0);
    }
    party_end(&p);
}

TEST(speech_that_piled_up_is_forgiven_and_a_flood_of_it_is_not) {
    begin((dio_realm_desc){0});
    dio_seat *loud = dio_realm_join(p.realm, 2, false);
    const dio_message packet = {{(const uint8_t *)"\1\0\0opus", 7}, true};
    int sent = 0;
    for (; sent < 10 * 50; sent++) {
        dio_seat_receive(loud, packet);
    }
    assert_int_equal(dio_realm_get_stats(p.realm).bad_frames, 0);
    for (; !dio_seat_closed(loud); sent++) {
        assert_true(sent < 2000);
        dio_seat_receive(loud, packet);
    }
    dio_seat_leave(loud);
    party_end(&p);
}

static void alter_store(const char *sql) {
    sqlite3 *db;
    assert_int_equal(sqlite3_open(test_path("realm.sqlite"), &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

TEST(a_realm_is_there_tomorrow_and_a_damaged_chunk_is_never_regenerated) {
    guest *g = begin(on_disk());
    dio_error error;
    assert_null(dio_vault_open_sqlite(test_path("realm.sqlite"), "test", &error));
    assert_int_equal(error.status, DIO_ERROR_LIMIT);
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Deed", 8, 8, NAN, 0)), "");
    dio_client_set_profile(g->client, &(dio_profile){"Ann"});
    g->input.direction.x = 1;
    party_run(&p, 1);
    uint32_t seed = p.plan->seed++;
    for (int day = 0; day < 3; day++) {
        party_close_realm(&p);
        alter_store(day == 1 ? "UPDATE dio_entries SET value = '!' || value WHERE key = 'chunk:0:0'"
                             : "UPDATE dio_entries SET value = ltrim(value, '!')");
        party_open(&p, on_disk());
        g = party_join(&p, 1, SAVED_PLACE);
        party_run(&p, 3);
        assert_int_equal(dio_land_get_plan(dio_client_land(g->client))->seed, seed);
        assert_string_equal(dio_client_self(g->client)->profile.name, "Ann");
        assert_near(dio_client_author(g->client).feet.x, 13, 0.5);
        assert_int_equal(dio_client_author(g->client).deeds, day != 1);
        assert_int_equal(dio_land_chunk_at(dio_client_land(g->client), 0, 0) != NULL, day != 1);
    }
    assert_contains(test_log(), "chunk:0:0");
    party_end(&p);
    alter_store("PRAGMA user_version = 99");
    assert_null(dio_vault_open_sqlite(test_path("realm.sqlite"), "test", &error));
    assert_contains(error.message, "later version");
}

TEST(a_chunk_that_cannot_be_read_is_a_wall_and_takes_no_edits) {
    guest *g = begin(on_disk());
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Crate", 8, 8, NAN, 0)), "");
    party_close_realm(&p);
    alter_store("UPDATE dio_entries SET value = '!' WHERE key = 'chunk:0:0'");
    party_open(&p, on_disk());
    g = party_join(&p, 2, (dio_vec2){-4, 10});
    g->input.direction.x = 1;
    party_run(&p, 3);
    assert_near(dio_client_author(g->client).feet.x, -0.5, 0.5);
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Crate", 2, 10, NAN, 0)),
                        dio_refusal_text(DIO_REFUSED_UNLOADED));
    assert_contains(test_log(), "chunk:0:0");
    party_end(&p);
}

TEST(a_slow_commit_holds_up_its_announcement_and_nothing_else) {
    guest *g = begin(on_disk());
    dio_realm_flush(p.realm);
    sqlite3 *busy;
    assert_int_equal(sqlite3_open(test_path("realm.sqlite"), &busy), SQLITE_OK);
    assert_int_equal(sqlite3_exec(busy, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    dio_edit crate = party_piece(&p, "Kit_Crate", 8, 8, NAN, 0);
    dio_client_edit(g->client, &crate);
    party_run(&p, 0.2);
    dio_client_say(g->client, "still here");
    party_run(&p, 0.2);
    sqlite3_close(busy);
    assert_string_equal(guest_news(g), "chat 1: still here\n");
    dio_realm_flush(p.realm);
    party_run(&p, 0.1);
    assert_contains(guest_news(g), "edit ");
    party_end(&p);
}

TEST(a_full_disk_refuses_edits_and_loses_none) {
    guest *g = begin(on_disk());
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Crate", 8, 8, NAN, 0)), "");
    struct rlimit roomy;
    getrlimit(RLIMIT_FSIZE, &roomy);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, roomy.rlim_max});
    const char *refusal = guest_edit(g, party_piece(&p, "Kit_Crate", 8, 8, NAN, 0));
    setrlimit(RLIMIT_FSIZE, &roomy);
    assert_contains(refusal, "could not be saved");
    assert_int_equal(dio_client_author(g->client).pieces, 1);
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Torch", 8, 8, NAN, 0)), "");
    party_close_realm(&p);
    party_open(&p, on_disk());
    assert_int_equal(dio_land_chunk_at(dio_realm_land(p.realm), 0, 0)->version, 2);
    assert_near(newest_prop(dio_realm_land(p.realm), 8, 8)->position.y, 1, 1e-6);
    party_end(&p);
}

RUN_TESTS(CASE(bad_frames_are_refused_by_cause_and_disturb_nobody),
          CASE(frames_are_read_up_to_their_limits_of_size_and_rate_and_no_further),
          CASE(neither_positions_nor_extra_inputs_nor_extra_edits_are_believed),
          CASE(held_keys_walk_and_a_snapshot_has_the_nearest_64),
          CASE(a_newcomer_gets_a_colour_that_is_least_used_among_those_present),
          CASE(a_client_that_stops_reading_is_dropped_and_idle_chunks_go),
          CASE(chat_stays_text_the_sky_is_shared_and_the_oracle_answers),
          CASE(the_oracle_listens_wherever_the_layout_puts_it), CASE(voice_is_opt_in_near_and_limited),
          CASE(speech_that_piled_up_is_forgiven_and_a_flood_of_it_is_not),
          CASE(a_realm_is_there_tomorrow_and_a_damaged_chunk_is_never_regenerated),
          CASE(a_chunk_that_cannot_be_read_is_a_wall_and_takes_no_edits),
          CASE(a_slow_commit_holds_up_its_announcement_and_nothing_else),
          CASE(a_full_disk_refuses_edits_and_loses_none))
