/* The courtyard's save, on its way through the host and into a game that then goes on. */
#include "fuzz/target.h"

#include "courtyard.h"
#include "support/hands.h"

static courtyard c;

/* The linker sends the game here for its files, which are not beside this program. */
void __wrap_dio_program_folder(dio_buffer *out);
void __wrap_dio_program_folder(dio_buffer *out) {
    dio_buffer_append_text(out, TEST_COURTYARD "/");
}

static void start_again(void) {
    progress_request(&c);
    c.progress.writable = false;
    c.best_seconds = 0;
    c.app->quit = false;
    c.app->status = 0;
    dio_app_keep_loading(c.app);
    dio_app_load(c.app);
}

static bool load_progress(fuzz_trial *trial) {
    dio_host *host = dio_app_host(c.app);
    dio_buffer text = {0};
    dio_buffer_append(&text, trial->bytes.data, trial->bytes.size);
    dio_call call = dio_host_set(host, DIO_SHELF_SAVES, "progress", dio_buffer_text(&text));
    dio_buffer_free(&text);
    dio_app_load(c.app);
    const dio_reply *reply = dio_host_reply(host, call);
    bool saved = reply && !reply->code;
    dio_host_release(host, call);
    if (saved) {
        start_again();
        fuzz_note_value(trial, c.now.coins);
        fuzz_note_value(trial, c.now.seconds);
    }
    if (saved && trial->play) {
        test_steps(c.app, 1);
        c.now.stage_seconds += 60; /* long enough for a winner to be shown the times */
        test_steps(c.app, 1);
    }
    return (saved && c.progress.writable) || dio_fail(&trial->error, DIO_ERROR_INVALID, "it is not resumed");
}

/* What the game itself saves, once these have been taken. */
static void add_save(const char *name, const char *const *things) {
    for (; *things; things++) {
        quest_claim(&c, dio_scene_find(c.scene, *things));
    }
    test_steps(c.app, 2);
    dio_host *host = dio_app_host(c.app);
    dio_call call = dio_host_get(host, DIO_SHELF_SAVES, "progress");
    dio_app_load(c.app);
    dio_json_writer json = {0};
    dio_json_write_value(&json, NULL, dio_host_reply(host, call)->value);
    dio_host_release(host, call);
    fuzz_add((fuzz_sample){name, load_progress, FUZZ_SILENT, .bytes = json.out, .cases = 40});
}

static void open_progress(void) {
    dio_app_desc desc = courtyard_app(&c);
    desc.headless = true;
    test_steps(dio_app_create(&desc, NULL), 2);
    assert_non_null(c.now.hero);
    add_save("under way", (const char *const[]){"coin_1", "heart_1", "sword", "guard_1", "king", NULL});
    fuzz_add((fuzz_sample){"won, after ages", load_progress, FUZZ_SILENT, .cases = 40,
                           .bytes = test_quoted("{'version':1,'best_seconds':3e38,'seconds':3e9,'claimed':["
                                                "'sword','guard_1','guard_2','guard_3','king','crown']}")});
}

static void close_progress(void) {
    dio_app_destroy(c.app);
}

const fuzz_target FUZZ_PROGRESS = {"progress", open_progress, close_progress, .keeps_an_app = true};
