#include "support/command.h"

#include "platform/file.h"
#include "support/test.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NAME_BYTES = 32,
    NOT_STARTED = 127
};

/* Hidden, so that they do not count among the folder's files. */
static const char *stream_path(pid_t process, const char *stream) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, ".%ld.%s", (long)process, stream);
    return test_path(name);
}

pid_t test_start(const char *const *arguments) {
    fflush(NULL);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        if (chdir(test_path("")) == 0 && freopen(stream_path(getpid(), "out"), "w", stdout) &&
            freopen(stream_path(getpid(), "err"), "w", stderr)) {
            execvp(arguments[0], (char *const *)arguments);
        }
        _exit(NOT_STARTED);
    }
    return process;
}

static void read_stream(const char *path, char text[TEST_OUTPUT_BYTES]) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, TEST_OUTPUT_BYTES - 1, file)] = 0;
    fclose(file);
}

const test_result *test_finish(pid_t process) {
    static test_result result;
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    read_stream(stream_path(process, "out"), result.out);
    read_stream(stream_path(process, "err"), result.err);
    result.status = WEXITSTATUS(status);
    /* Sanitizers exit with 1, as bad input does. */
    if (!WIFEXITED(status) || strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:")) {
        fail_msg("the program crashed: %s", result.err);
    }
    return &result;
}

int test_count_files(void) {
    DIR *folder = opendir(test_path(""));
    assert_non_null(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

test_document test_parse_json(const char *text) {
    test_document document = {0};
    document.root = dio_json_parse(dio_text_bytes(text), &document.arena, dio_report_create("JSON"));
    assert_non_null(document.root.value);
    return document;
}

test_document test_read_json(const char *path) {
    dio_buffer text = {0};
    assert_true(dio_file_read(path, SIZE_MAX, &text, NULL));
    test_document document = test_parse_json(dio_buffer_text(&text));
    dio_buffer_free(&text);
    return document;
}

void test_close_json(test_document *document) {
    dio_error error = {0};
    dio_report_passed(document->root.report, &error);
    assert_string_equal(error.message, "");
    dio_report_destroy(document->root.report);
    dio_arena_free(&document->arena);
}
