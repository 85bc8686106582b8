#include "faults/sweep.h"

#include "base/hash.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <ftw.h>
#include <limits.h>

enum {
    OPEN_FOLDERS = 16,
    FIRST_CALLS = 3, /* which open things, and are tried however slow the work is */
    FULL_FACTOR = 20
};

static dio_buffer *listing;

static int list_file(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)walk;
    dio_buffer bytes = {0};
    if (type == FTW_F) {
        assert_true(dio_file_read(path, SIZE_MAX, &bytes, NULL));
        dio_buffer_format(listing, "%s %016llx\n", path,
                          (unsigned long long)dio_hash(bytes.data, bytes.size, 0));
    }
    dio_buffer_free(&bytes);
    return 0;
}

/* A line for each file. */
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

static void reset(const sweep *s) {
    assert_true(dio_path_remove(test_path(SWEEP_FOLDER), NULL) &&
                dio_folder_make(test_path(SWEEP_FOLDER), NULL));
    if (s->prepare) {
        s->prepare();
    }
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

/* NULL if nothing is wrong. */
static const char *judge(const sweep *s, test_fault fault, long count, const dio_buffer *before,
                         const dio_buffer *after, dio_error *error) {
    reset(s);
    size_t live_bytes = dio_memory_get_stats().live_bytes;
    test_arm(fault, count);
    bool done = s->work(error);
    test_disarm();
    bool leaked = dio_memory_get_stats().live_bytes != live_bytes && !s->keeps_memory;
    dio_buffer now = describe(s);
    bool whole = is_same(&now, after);
    const char *wrong = leaked                       ? "it leaked"
                        : done                       ? whole ? NULL : "it succeeded with other files"
                        : !names_cause(fault, error) ? "it failed for another cause"
                        : !is_within(&now, "\n", before, after) ? "it left a damaged or a stray file"
                        : !is_within(before, " ", &now, &now)   ? "it lost a file"
                                                                : NULL;
    dio_buffer_free(&now);
    if (!wrong && !whole) {
        done = s->work(error);
        now = describe(s);
        wrong = done && is_same(&now, after) ? NULL : "it did not work the next time";
        dio_buffer_free(&now);
    }
    return wrong;
}

static long count_calls(const sweep *s, test_fault fault) {
    dio_error error = {0};
    reset(s);
    test_arm(fault, LONG_MAX);
    bool done = s->work(&error);
    long total = test_disarm();
    if (!done) {
        fail_msg("%s", error.message);
    }
    assert_true(total > 0);
    return total;
}

void sweep_faults(sweep s) {
    reset(&s);
    dio_buffer before = describe(&s);
    int mistakes = 0;
    for (test_fault fault = 0; fault < TEST_FAULTS; fault++) {
        long total = count_calls(&s, fault);
        dio_buffer after = describe(&s);
        assert_false(is_same(&before, &after));
        long step = s.cases ? 1 + total / (s.cases * test_count(1, FULL_FACTOR)) : 1;
        for (long count = 0; count < total; count += count < FIRST_CALLS ? 1 : step) {
            dio_error error = {0};
            const char *wrong = judge(&s, fault, count, &before, &after, &error);
            if (wrong) {
                print_error("%s %ld of %ld: %s: %s\n", test_fault_name(fault), count, total, wrong,
                            error.message);
                mistakes++;
            }
        }
        dio_buffer_free(&after);
    }
    dio_buffer_free(&before);
    assert_int_equal(mistakes, 0);
}
