/* The verbs that write files, run in this process. */
#include "faults/sweep.h"

#include "support/editor.h"
#include "verbs.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_ARGUMENTS = 16
};

typedef struct command {
    int (*verb)(int argc, char **argv);
    char *argv[MOST_ARGUMENTS];
} command;

static const test_effort EVERY_CALL = {0};

static command swept;

/* The error is the end of what the verb has said on stderr. Sanitizers write to the descriptor, and so are
 * still heard. */
static bool run(command line, dio_error *error) {
    int argc = 0;
    while (line.argv[argc]) {
        argc++;
    }
    FILE *streams[] = {stdout, stderr};
    char *said = NULL;
    size_t size = 0;
    stdout = stderr = open_memstream(&said, &size);
    dio_set_log(NULL, NULL);
    int status = line.verb(argc, line.argv);
    fclose(stderr);
    stdout = streams[0];
    stderr = streams[1];
    dio_fail(error, strstr(said, ": cannot ") ? DIO_ERROR_IO : DIO_ERROR_INVALID, "%s",
             said + size - DIO_MIN(size, sizeof error->message - 1));
    free(said);
    return status == 0;
}

static bool run_swept(dio_error *error) {
    return run(swept, error);
}

static void sweep_verb(void (*prepare)(void), test_effort effort, command line) {
    swept = line;
    assert_int_equal(chdir(test_path("")), 0);
    sweep_faults((sweep){prepare, run_swept, .effort = effort});
}

static void write_old_file(void) {
    test_write_text(SWEEP_FOLDER "old.pack", "what was there");
}

static void write_recipe(void) {
    test_write_json("art/kit.parts.json", "{'version': 1, 'parts': {'cube': [{'box': 1}]}}");
    test_write_json("art/crate.model.json",
                    "{'version': 1, 'include': ['kit.parts.json'], 'pieces': [{'part': 'cube'}]}");
}

TEST(bake) {
    write_recipe();
    sweep_verb(write_old_file, EVERY_CALL,
               (command){verb_bake,
                         {"dio bake", "art/crate.model.json", "-o", "out/old.pack", "--depfile", "out/a.d"}});
}

TEST(pack) {
    write_recipe();
    test_save_rig("art/home/rig.glb");
    test_write_text("ids.txt", "\xEF\xBB\xBF"
                               "crate\r\nhome/rig\r\n");
    sweep_verb(
        write_old_file, EVERY_CALL,
        (command){verb_pack, {"dio pack", "art", "-o", "out/old.pack", "--expect", "ids.txt", "--strict"}});
}

TEST(figure) {
    sweep_verb(write_old_file, (test_effort){100}, (command){verb_figure, {"dio figure", "-o", "out/a.glb"}});
}

TEST(new) {
    sweep_verb(NULL, (test_effort){15}, (command){verb_new, {"dio new", "out/game"}});
}

static void export_rig(void) {
    dio_error error;
    assert_true(run((command){verb_web, {"dio web", "old/rig.glb", "-o", "out/site"}}, &error));
}

TEST(web) {
    static const char *const SITES[] = {"sites/viewer/index.html", "sites/player/index.html"};
    for (size_t i = 0; i < DIO_COUNT(SITES); i++) {
        test_write_text(SITES[i], "<script id=\"site\" type=\"application/json\">{}</script>");
    }
    setenv("DIO_SITES", test_path("sites"), true);
    test_save_rig("old/rig.glb");
    test_save_rig("rig.glb");
    test_write_json(
        "manifest.json",
        "{'scenes': [{'id': 'a', 'file': 'a.json'}], 'models': [{'id': 'rig', 'path': 'rig.glb'}]}");
    test_write_json("a.json", "{'entities': [{'id': 'a', 'modelAssetId': 'rig'}]}");
    sweep_verb(NULL, EVERY_CALL, (command){verb_web, {"dio web", "rig.glb", "-o", "out/site"}});
    sweep_verb(export_rig, EVERY_CALL, (command){verb_web, {"dio web", "manifest.json", "-o", "out/site"}});
}

/* Whatever keeps a run from looking at a file first, it must not write over it. */
TEST(a_level_that_is_named_as_an_output_by_mistake_is_never_replaced) {
    dio_error error;
    char *level = (char *)test_write_json("level.json", "{'entities': []}");
    uint64_t stamp = dio_file_stamp(level);
    for (test_fault fault = TEST_ALLOCATION; fault <= TEST_FILE_CALL; fault++) {
        for (long count = 0, calls = 1; count < calls; count++) {
            test_arm(fault, count);
            assert_false(run((command){verb_view, {"dio view", "--size", "8x8", "--state", level}}, &error));
            calls = test_disarm() + 1;
            assert_int_equal(dio_file_stamp(level), stamp);
        }
    }
}

TEST(the_outputs_of_a_headless_run) {
    test_save_rig("rig.glb");
    sweep_verb(NULL, (test_effort){15},
               (command){verb_view,
                         {"dio view", "rig.glb", "--size", "8x8", "--state", "out/state.json", "--record",
                          "out/replay.json"}});
}

static test_desk *desk;

static void write_old_scene(void) {
    test_write_json(SWEEP_FOLDER "yard.json", "{'entities': []}");
}

static bool overwrite_scene(dio_error *error) {
    dio_editor_overwrite(desk->editor);
    *error = desk->editor->notice;
    return error->status == DIO_OK;
}

TEST(edit) {
    desk = test_edit(test_write_json(SWEEP_FOLDER "yard.json", "{'entities': [" TEST_GROUND "]}"));
    sweep_faults((sweep){write_old_scene, overwrite_scene, .keeps_memory = true});
    test_close_desk(desk);
}

RUN_TESTS(CASE(edit), CASE(bake), CASE(pack), CASE(figure), CASE(new), CASE(web),
          CASE(a_level_that_is_named_as_an_output_by_mistake_is_never_replaced),
          CASE(the_outputs_of_a_headless_run))
