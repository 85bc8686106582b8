#include "faults/sweep.h"

#include "base/hash.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <ftw.h>
#include <stdio.h>

enum {
    OPEN_FOLDERS = 16
};

static dio_buffer *listing;

static int list_file(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)walk;
    dio_buffer bytes = {0};
    if (type == FTW_F) {
        assert_true(dio_file_read(path, SIZE_MAX, &bytes, NULL));
        dio_buffer_format(listing, "%s %016llx\n", path,
                          (unsigned long long)dio_hash(bytes.data, bytes.size, 0));
    } else {
        dio_buffer_format(listing, "%s folder\n", path);
    }
    dio_buffer_free(&bytes);
    return 0;
}

/* A line for each file and folder. */
static dio_buffer describe(const sweep *s) {
    dio_buffer contents = {0};
    dio_buffer_append_text(&contents, "\n");
    if (s->describe) {
        s->describe(&contents);
    } else {
        listing = &contents;
        nftw(test_path(SWEEP_FOLDER), list_file, OPEN_FOLDERS, FTW_PHYS);
        listing = NULL;
    }
    return contents;
}

/* Whether each line of `lines`, or with `ending` " " each name, is in one of the others. */
static bool is_within(const dio_buffer *lines, const char *ending, const dio_buffer *a, const dio_buffer *b) {
    bool within = true;
    for (const char *line = dio_buffer_text(lines); within && line[1]; line = strchr(line + 1, '\n')) {
        dio_buffer wanted = {0};
        dio_buffer_append(&wanted, line, strcspn(line + 1, ending) + 2);
        within = strstr(dio_buffer_text(a), dio_buffer_text(&wanted)) ||
                 strstr(dio_buffer_text(b), dio_buffer_text(&wanted));
        dio_buffer_free(&wanted);
    }
    return within;
}

static bool is_same(const dio_buffer *a, const dio_buffer *b) {
    return a->size == b->size && is_within(a, "\n", b, b);
}

static bool names_cause(test_fault fault, const dio_error *error) {
    return fault == TEST_ALLOCATION ? strstr(error->message, "memory") != NULL
                                    : !test_is_harmless(fault) && error->status == DIO_ERROR_IO;
}

static sweep swept;
static dio_buffer before, after;

/* Of the latest trial. */
static bool done, leaked;
static dio_error error;

static void reset(void) {
    assert_true(dio_path_remove(test_path(SWEEP_FOLDER), NULL) &&
                dio_folder_make(test_path(SWEEP_FOLDER), NULL));
    if (swept.prepare) {
        swept.prepare();
    }
}

static void work(void) {
    size_t live_bytes = dio_memory_get_stats().live_bytes;
    error = (dio_error){0};
    done = swept.work(&error);
    leaked = dio_memory_get_stats().live_bytes != live_bytes && !swept.keeps_memory;
}

static bool works_next_time(void) {
    work();
    dio_buffer now = describe(&swept);
    bool ok = done && is_same(&now, &after);
    dio_buffer_free(&now);
    return ok;
}

static const char *judge(test_fault fault) {
    dio_buffer now = describe(&swept);
    bool whole = is_same(&now, &after);
    /* Then a second try would only repeat the survey. */
    bool no_trace = !swept.describe && !swept.keeps_memory && is_same(&now, &before);
    const char *wrong = leaked                        ? "it leaked"
                        : done                        ? whole ? NULL : "it succeeded with other files"
                        : !names_cause(fault, &error) ? "it failed for another cause"
                        : !is_within(&now, "\n", &before, &after) ? "it left a damaged or a stray file"
                        : !is_within(&before, " ", &now, &now)    ? "it lost a file"
                        : whole || no_trace || works_next_time()  ? NULL
                                                                  : "it did not work the next time";
    dio_buffer_free(&now);
    static char verdict[2 * sizeof error.message];
    return wrong && snprintf(verdict, sizeof verdict, "%s: %s", wrong, error.message) > 0 ? verdict : NULL;
}

void sweep_faults(sweep s) {
    swept = s;
    test_trials trials = {"the work", reset, work, judge, test_path(SWEEP_FOLDER), s.effort};
    reset();
    before = describe(&s);
    assert_true(test_survey(&trials) > 0);
    if (!done) {
        fail_msg("%s", error.message);
    }
    after = describe(&s);
    assert_false(is_same(&before, &after));
    int mistakes = test_try_faults(&trials);
    dio_buffer_free(&after);
    dio_buffer_free(&before);
    assert_int_equal(mistakes, 0);
}
