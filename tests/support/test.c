#include "support/test.h"

#include "platform/file.h"

#include <ftw.h>
#include <locale.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    PATH_BYTES = 512,
    MAX_PATHS = 1024,
    LOG_BYTES = 1 << 16,
    OPEN_FOLDERS = 16
};

static char folder[PATH_BYTES / 2];
static char paths[MAX_PATHS][PATH_BYTES];
static size_t path_count;
static char log_text[LOG_BYTES];
static size_t bytes_at_start;
static atomic_long allocations_until_failure = -1;
static atomic_bool allocation_failed;

static void *allocate(void *user, size_t size) {
    (void)user;
    if (atomic_fetch_sub(&allocations_until_failure, 1) == 0) {
        allocation_failed = true;
        return NULL;
    }
    return malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

bool test_fail_allocation(long count) {
    allocations_until_failure = count;
    return atomic_exchange(&allocation_failed, false);
}

static void record_log(void *user, dio_severity severity, const char *message) {
    (void)user;
    size_t used = strlen(log_text);
    snprintf(log_text + used, sizeof log_text - used, "%s: %s\n", dio_severity_name(severity), message);
}

const char *test_log(void) {
    return log_text;
}

int test_begin(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/dio-test-XXXXXX", temporary ? temporary : "/tmp");
    path_count = 0;
    log_text[0] = 0;
    dio_set_log(record_log, NULL);
    dio_set_allocator(&(dio_allocator){allocate, release, NULL});
    test_fail_allocation(-1);
    bytes_at_start = dio_memory_get_stats().live_bytes; /* zero, unless an earlier test failed midway */
    /* So that neither a test nor a program that it runs meets the user's own preferences. */
    return mkdtemp(folder) == NULL || setenv("XDG_CONFIG_HOME", test_path("settings"), true) != 0;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int test_end(void **state) {
    (void)state;
    setlocale(LC_NUMERIC, "C");
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    size_t leaked = dio_memory_get_stats().live_bytes - bytes_at_start;
    if (leaked != 0) {
        print_error("%zu bytes are still allocated\n", leaked);
    }
    return leaked != 0 ? -1 : 0;
}

void test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not within %g of %.9g\n", what, actual, tolerance, expected);
        _fail(file, line);
    }
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

int test_count(int quick, int full) {
    return getenv("DIO_FULL") ? full : quick;
}

void test_use_decimal_comma(void) {
    setenv("LOCPATH", TEST_LOCALES, true);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
}

const char *test_path(const char *name) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (size_t i = 0; i < path_count; i++) {
        if (strcmp(paths[i], path) == 0) {
            return paths[i];
        }
    }
    assert_true(path_count < MAX_PATHS);
    return memcpy(paths[path_count++], path, sizeof path);
}

const char *test_write(const char *name, const void *bytes, size_t size) {
    const char *path = test_path(name);
    for (const char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        char parent[PATH_BYTES] = {0};
        mkdir(memcpy(parent, path, (size_t)(slash - path)), 0777);
    }
    assert_true(dio_file_write(path, bytes, size, NULL));
    return path;
}

const char *test_write_text(const char *name, const char *text) {
    return test_write(name, text, strlen(text));
}

void test_overwrite(const char *path, const void *bytes, size_t size) {
    remove(path); /* ext4 waits for the disk when a file is truncated and written again */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(size == 0 || fwrite(bytes, size, 1, file) == 1);
    assert_int_equal(fclose(file), 0);
}

dio_buffer test_quoted(const char *text) {
    dio_buffer copy = {0};
    for (; *text; text++) {
        dio_buffer_append(&copy, *text == '\'' ? "\"" : text, 1);
    }
    return copy;
}

dio_buffer test_read_file(const char *path) {
    dio_buffer bytes = {0};
    assert_true(dio_file_read(path, SIZE_MAX, &bytes, NULL));
    return bytes;
}
