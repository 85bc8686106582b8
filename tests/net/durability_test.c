/* The real server, over real sockets: on SQLite, or on the database that TEST_POSTGRES names. */
#include "party.h"
#include "server_process.h"

#include <diorama/platform.h>

#include <libpq-fe.h>
#include <stdlib.h>
#include <time.h>

#define PATIENCE_SECONDS 60

enum {
    PLAYERS = 6
};

static party p;
static const char *store, *layout;

static void begin(void) {
    const char *text = "{\"version\": 1, \"level\": 200, \"spawn\": [0, 0], \"spawn_spread\": 28}";
    party_read_plan(&p, true);
    dio_land_plan_destroy(p.plan);
    dio_document_destroy(p.documents[1]);
    p.documents[1] = dio_document_parse("layout", dio_text_bytes(text));
    p.plan = dio_land_plan_create(dio_document_root(p.documents[0]), dio_document_root(p.documents[1]));
    layout = test_write_text("layout.json", text);
    store = getenv("TEST_POSTGRES") ? getenv("TEST_POSTGRES") : test_path("realms.sqlite");
}

static server_process start(const char *realm, const char *port) {
    return server_start((const char *[]){TEST_SERVER, "--port", port, "--standby", "--store", store,
                                         "--realm", realm, "--layout", layout, NULL});
}

static dio_client *connect_to(const server_process *server, const char *program) {
    return dio_client_create(&(dio_client_desc){p.plan, dio_link_socket(server->url, program, NULL)});
}

static void nap(void) {
    nanosleep(&(struct timespec){0, 2000000}, NULL);
}

static void play_until(dio_client *client, dio_news_kind kind) {
    dio_news news = {DIO_NEWS_VOICE};
    for (double began = dio_clock(); !dio_client_news(client, &news) || news.kind != kind; nap()) {
        assert_true(dio_clock() < began + PATIENCE_SECONDS);
        dio_client_update(client, &(dio_walker_input){0}, 0.002f);
    }
}

static void edit_at_random(dio_client *client) {
    dio_dvec3 feet = dio_client_author(client).feet;
    float x = (float)(feet.x + dio_random_range(&p.chance, -4, 4));
    float z = (float)(feet.z + dio_random_range(&p.chance, -4, 4));
    dio_edit edit = dio_random_below(&p.chance, 2) ? party_piece(&p, "Kit_Crate", x, z, NAN, 0)
                                                   : (dio_edit){DIO_TOOL_RAISE, x, z, 3};
    dio_client_edit(client, &edit);
}

/* Edits here only add pieces and raise the ground, so what was announced is a floor under what is saved. */
static void assert_saved(const dio_land *announced, const dio_land *saved) {
    for (int i = 0; i < DIO_CHUNK_COUNT; i++) {
        const dio_land_chunk *told = announced->slots[i / DIO_LAND_CHUNKS][i % DIO_LAND_CHUNKS].chunk;
        if (!told || told->version == 0) {
            continue;
        }
        const dio_land_chunk *kept = dio_land_chunk_at(saved, told->x, told->z);
        assert_true(kept && kept->version >= told->version && kept->prop_count >= told->prop_count);
        for (uint32_t prop = 0; prop < told->prop_count; prop++) {
            assert_string_equal(kept->props[prop].id, told->props[prop].id);
        }
        for (int corner = 0; corner < DIO_CHUNK_CORNERS * DIO_CHUNK_CORNERS; corner++) {
            int row = corner / DIO_CHUNK_CORNERS;
            assert_true(kept->heights[row][corner % DIO_CHUNK_CORNERS] >=
                        told->heights[row][corner % DIO_CHUNK_CORNERS]);
        }
    }
}

static dio_vault *await_vault(const char *realm) {
    dio_vault *vault = NULL;
    for (double began = dio_clock(); !vault; nap()) {
        assert_true(dio_clock() < began + PATIENCE_SECONDS);
        vault =
            (getenv("TEST_POSTGRES") ? dio_vault_open_postgres : dio_vault_open_sqlite)(store, realm, NULL);
    }
    return vault;
}

/* Returns as soon as that many edits have been announced to their authors. */
static void edit_heavily(dio_client **clients, int edits) {
    double began = dio_clock();
    for (int turn = 0; edits > 0; turn++) {
        assert_true(dio_clock() < began + PATIENCE_SECONDS);
        dio_client *client = clients[turn % PLAYERS];
        if (turn % PLAYERS == 0) {
            nap();
        }
        if (dio_client_update(client, &(dio_walker_input){0}, 0.002f) == DIO_CLIENT_PLAYING &&
            turn / PLAYERS % 16 == 0) {
            edit_at_random(client);
        }
        for (dio_news news; dio_client_news(client, &news);) {
            edits -= news.kind == DIO_NEWS_EDIT && news.who == dio_client_self(client)->id;
        }
    }
}

TEST(every_announced_edit_survives_kill_9) {
    begin();
    int total = 0;
    for (int round = 0; round < test_count(3, 50); round++) {
        server_process server = start("killed", "0");
        assert_true(server_await(&server));
        dio_client *clients[PLAYERS];
        for (int i = 0; i < PLAYERS; i++) {
            clients[i] = connect_to(&server, NULL);
        }
        int edits = 5 + (int)dio_random_below(&p.chance, 40);
        edit_heavily(clients, edits);
        total += edits;
        assert_int_equal(server_stop(&server, SIGKILL), -1);
        party_open(&p, (dio_realm_desc){.vault = await_vault("killed")});
        for (int i = 0; i < PLAYERS; i++) {
            dio_client_update(clients[i], &(dio_walker_input){0}, 0); /* what was on its way */
            assert_saved(dio_client_land(clients[i]), dio_realm_land(p.realm));
            dio_client_destroy(clients[i]);
        }
        party_close_realm(&p);
    }
    print_message("%d kills, after at least %d announced edits\n", test_count(3, 50), total);
    party_end(&p);
}

static void build_one(dio_client *client) {
    uint32_t pieces = dio_client_author(client).pieces;
    for (double began = dio_clock(); dio_client_author(client).pieces == pieces; nap()) {
        assert_true(dio_clock() < began + PATIENCE_SECONDS);
        if (dio_random_below(&p.chance, 100) == 0) {
            edit_at_random(client);
        }
        dio_client_update(client, &(dio_walker_input){0}, 0.002f);
    }
}

static void hand_over(const char *realm, int signal_number) {
    begin();
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    server_process first = start(realm, "0");
    assert_true(server_await(&first));
    char port[8];
    snprintf(port, sizeof port, "%ld", strtol(strrchr(first.url, ':') + 1, NULL, 10) & UINT16_MAX);
    server_process second = start(realm, port);
    dio_client *client = connect_to(&first, "durability");
    play_until(client, DIO_NEWS_CONNECTED);
    dio_author before = dio_client_author(client);
    build_one(client);
    assert_int_equal(server_stop(&first, signal_number), signal_number == SIGTERM ? 0 : -1);
    assert_true(server_await(&second));
    play_until(client, DIO_NEWS_CONNECTED);
    assert_true(dio_client_author(client).id == before.id && dio_client_author(client).pieces > 0);
    dio_client_destroy(client);
    client = connect_to(&second, "durability");
    play_until(client, DIO_NEWS_CONNECTED);
    assert_true(dio_client_author(client).id == before.id);
    assert_int_equal(server_stop(&second, SIGTERM), 0);
    dio_client_destroy(client);
    party_end(&p);
}

TEST(a_standby_takes_over_and_players_resume_as_themselves) {
    hand_over("crashed", SIGKILL);
}

TEST(an_upgrade_hands_over_to_a_standby) {
    hand_over("upgraded", SIGTERM);
}

static void alter_database(const char *sql) {
    PGconn *admin = PQconnectdb(store);
    PGresult *result = PQexec(admin, sql);
    assert_string_equal(PQresultErrorMessage(result), "");
    PQclear(result);
    PQfinish(admin);
}

TEST(a_full_database_refuses_edits_and_a_later_one_is_not_opened) {
    if (!getenv("TEST_POSTGRES")) {
        skip();
    }
    begin();
    party_open(&p, (dio_realm_desc){.vault = await_vault("full")});
    guest *g = party_join(&p, 1, FIELD);
    alter_database(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER is_full BEFORE INSERT ON dio_entries EXECUTE FUNCTION refuse()");
    assert_contains(guest_edit(g, party_piece(&p, "Kit_Crate", 8, 8, NAN, 0)), "could not be saved");
    alter_database("DROP TRIGGER is_full ON dio_entries");
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Crate", 8, 8, NAN, 0)), "");
    party_close_realm(&p);
    party_open(&p, (dio_realm_desc){.vault = await_vault("full")});
    assert_int_equal(dio_land_chunk_at(dio_realm_land(p.realm), 0, 0)->version, 1);
    party_end(&p);

    dio_error error;
    alter_database("INSERT INTO dio_schema VALUES (99)");
    assert_null(dio_vault_open_postgres(store, "full", &error));
    assert_contains(error.message, "later version");
    alter_database("DELETE FROM dio_schema WHERE version = 99");
}

TEST(a_dump_of_the_first_version_is_restored) {
    if (!getenv("TEST_POSTGRES")) {
        skip();
    }
    party_read_plan(&p, false);
    store = getenv("TEST_POSTGRES");
    dio_buffer dump = test_read_file(TEST_SPECIMENS "/realm.sql");
    alter_database(dio_buffer_text(&dump));
    dio_buffer_free(&dump);
    party_open(&p, (dio_realm_desc){.vault = await_vault("town")});
    assert_holds_specimen(&p);
    party_end(&p);
}

TEST(realms_share_a_database_and_a_server_that_loses_it_stops) {
    if (!getenv("TEST_POSTGRES")) {
        skip();
    }
    begin();
    server_process servers[] = {start("east", "0"), start("west", "0")};
    assert_true(server_await(&servers[0]) && server_await(&servers[1]));
    alter_database("SELECT pg_terminate_backend(pid) FROM pg_locks JOIN dio_realms ON objid = number "
                   "WHERE locktype = 'advisory' AND realm = 'east'");
    assert_int_equal(server_stop(&servers[0], 0), 1);
    assert_int_equal(server_stop(&servers[1], SIGTERM), 0);
    party_end(&p);
}

RUN_TESTS(CASE(every_announced_edit_survives_kill_9),
          CASE(a_standby_takes_over_and_players_resume_as_themselves),
          CASE(an_upgrade_hands_over_to_a_standby),
          CASE(a_full_database_refuses_edits_and_a_later_one_is_not_opened),
          CASE(a_dump_of_the_first_version_is_restored),
          CASE(realms_share_a_database_and_a_server_that_loses_it_stops))
