/* What programs save: preferences, a factory, and the three kinds of entry in a realm's vault. And the
 * files that give those their meaning. */
#include "fuzz/target.h"

#include "net/party.h"
#include "net/realm/realm.h"
#include "simulation/simulation.h"
#include "store/vault.h"

#include <diorama/platform.h>

/* ---- Preferences ---- */

static bool load_preferences(fuzz_trial *trial) {
    double volume = dio_preference_number("game", "volume", NAN);
    char *name = dio_preference_text("game", "name", NULL);
    fuzz_note_value(trial, volume);
    fuzz_note_text(trial, name);
    dio_free(name);
    if (trial->play && dio_preference_set_number("game", "volume", 2, NULL)) {
        assert_true(dio_preference_number("game", "volume", 0) == 2);
    }
    return (name && !isnan(volume)) || dio_fail(&trial->error, DIO_ERROR_NOT_FOUND, "a value is missing");
}

static void add_preferences(void) {
    const char *name = "settings/diorama/game.json";
    assert_true(dio_preference_set_number("game", "volume", 0.5, NULL));
    assert_true(dio_preference_set_text("game", "name", "Ren\xC3\xA9", NULL));
    fuzz_add((fuzz_sample){name, load_preferences, FUZZ_DOCUMENT | FUZZ_FIXED_NAME | FUZZ_SILENT,
                           .bytes = test_read_file(test_path(name))});
}

/* ---- The factory. Its codex decides what a save means, so that is damaged too ---- */

enum {
    FACTORY_TICKS = 10
};

static dio_document *codex_file, *save_file;
static codex shipped_book;

static dio_document *parse_file(const char *path) {
    dio_buffer text = test_read_file(path);
    dio_document *document = dio_document_parse(path, dio_buffer_bytes(&text));
    dio_buffer_free(&text);
    return document;
}

static bool run_factory(fuzz_trial *trial, const codex *book, const dio_json *save) {
    simulation *sim = simulation_load(book, save, &trial->error);
    for (int tick = 0; sim && trial->play && tick < FACTORY_TICKS; tick++) {
        simulation_tick(sim);
        simulation_snapshot(sim);
    }
    char *again = sim ? simulation_save(sim) : NULL;
    bool ok = again || (sim && dio_fail_memory(&trial->error));
    fuzz_note_text(trial, again);
    dio_free(again);
    simulation_destroy(sim);
    return ok;
}

static bool read_save(fuzz_trial *trial, const dio_json *root) {
    return run_factory(trial, &shipped_book, root);
}

static bool read_codex(fuzz_trial *trial, const dio_json *root) {
    static codex book;
    dio_json save = *dio_document_root(save_file);
    save.report = root->report;
    return codex_read(&book, root, &trial->error) && run_factory(trial, &book, &save);
}

static bool load_factory(fuzz_trial *trial) {
    return fuzz_with_document(trial, trial->sample->detail ? read_codex : read_save);
}

static void add_factory(void) {
    codex_file = parse_file(TEST_WORLDS "/factory/codex.json");
    save_file = parse_file(TEST_WORLDS "/factory/reference.json");
    assert_true(codex_read(&shipped_book, dio_document_root(codex_file), NULL));
    simulation *sim = simulation_load(&shipped_book, dio_document_root(save_file), NULL);
    assert_non_null(sim);
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        simulation_tick(sim);
    }
    char *text = simulation_save(sim);
    fuzz_add((fuzz_sample){"save.json", load_factory, FUZZ_DOCUMENT, false, test_quoted(text)});
    fuzz_add((fuzz_sample){"codex.json", load_factory, FUZZ_DOCUMENT, true,
                           test_read_file(TEST_WORLDS "/factory/codex.json")});
    dio_free(text);
    simulation_destroy(sim);
}

/* ---- A realm, in a vault that lives in memory ---- */

static party p;
static dio_buffer entries;         /* as a session saved them */
static const fuzz_trial *stand_in; /* for one of them, or NULL while that session runs */

static dio_vault_state read_entries(dio_vault *vault) {
    const char *key, *value;
    for (size_t offset = 0; dio_entry_next(&entries, &offset, &key, &value);) {
        bool replaced = strcmp(key, stand_in->sample->name) == 0;
        dio_buffer_format(&vault->batch, "%s%c%.*s%c", key, 0,
                          replaced ? (int)stand_in->bytes.size : INT32_MAX,
                          replaced ? (const char *)stand_in->bytes.data : value, 0);
    }
    return DIO_VAULT_IDLE;
}

static dio_vault_state write_entries(dio_vault *vault) {
    dio_buffer_append(&entries, vault->batch.data, stand_in ? 0 : vault->batch.size);
    return DIO_VAULT_IDLE;
}

static void close_entries(dio_vault *vault) {
    (void)vault;
}

static dio_vault *open_vault(dio_error *error) {
    static const dio_vault_backend BACKEND = {read_entries, write_entries, close_entries};
    return dio_vault_create(&BACKEND, sizeof(dio_vault), "test", error);
}

/* A realm skips an entry that is damaged, and only warns. */
static void keep_warning(void *trial, dio_severity severity, const char *message) {
    if (severity == DIO_WARNING) {
        dio_fail(&((fuzz_trial *)trial)->error, DIO_ERROR_INVALID, "%s", message);
    }
}

static bool load_realm(fuzz_trial *trial) {
    stand_in = trial;
    dio_set_log(keep_warning, trial);
    dio_vault *vault = open_vault(&trial->error);
    dio_realm *realm =
        vault ? dio_realm_create(&(dio_realm_desc){p.plan, .vault = vault}, &trial->error) : NULL;
    const dio_land_chunk *chunk = realm ? dio_land_chunk_at(dio_realm_land(realm), 0, 0) : NULL;
    if (chunk) {
        fuzz_note(trial, dio_realm_secret(realm), DIO_SECRET_BYTES);
        fuzz_note_value(trial, chunk->heights);
        fuzz_note_value(trial, chunk->prop_count);
    }
    dio_seat *seat = realm && trial->play ? dio_realm_join(realm, 1, false) : NULL;
    if (seat) {
        dio_realm_tick(realm);
        dio_seat_leave(seat);
    }
    dio_realm_destroy(realm);
    dio_set_log(NULL, NULL);
    return realm && trial->error.status == DIO_OK;
}

static void add_realm(void) {
    party_read_plan(&p, false);
    party_open(&p, (dio_realm_desc){.vault = open_vault(NULL), .secret = {7}});
    guest *g = party_join(&p, 1, FIELD);
    dio_client_set_profile(g->client, &(dio_profile){"Ann"});
    assert_string_equal(guest_edit(g, party_piece(&p, "Kit_Deed", 8, 8, NAN, 0)), "");
    party_close_realm(&p);
    const char *key, *value, *added = "";
    for (size_t offset = 0; dio_entry_next(&entries, &offset, &key, &value); added = key) {
        if (strcmp(key, added) != 0) {
            fuzz_add((fuzz_sample){key, load_realm, FUZZ_JSON, .bytes = test_quoted(value), .cases = 50});
        }
    }
}

/* ---- The Oracle's script, which a realm reads as it starts ---- */

static bool read_script(fuzz_trial *trial, const dio_json *root) {
    static const char QUESTION[] = "{\"t\":\"chat\",\"text\":\"Oracle, make it rain\"}";
    dio_realm *realm = dio_realm_create(&(dio_realm_desc){p.plan, .oracle = root}, &trial->error);
    if (!realm) {
        return false;
    }
    fuzz_note_text(trial, realm->oracle.name);
    fuzz_note_value(trial, realm->oracle.place);
    dio_seat *seat = trial->play ? dio_realm_join(realm, 1, false) : NULL;
    if (seat) {
        dio_seat_receive(seat, (dio_message){{(const uint8_t *)QUESTION, strlen(QUESTION)}});
        dio_seat_leave(seat);
    }
    dio_realm_destroy(realm);
    return true;
}

static bool load_script(fuzz_trial *trial) {
    return fuzz_with_document(trial, read_script);
}

static void open_saves(void) {
    add_preferences();
    add_factory();
    add_realm();
    fuzz_add((fuzz_sample){"oracle.json", load_script, FUZZ_DOCUMENT,
                           .bytes = test_read_file(TEST_WORLDS "/town/oracle.json"), .cases = 100});
}

static void close_saves(void) {
    party_end(&p);
    dio_buffer_free(&entries);
    dio_document_destroy(codex_file);
    dio_document_destroy(save_file);
}

const fuzz_target FUZZ_SAVES = {"saves", open_saves, close_saves};
