#include "store/records.h"
#include "support/test.h"

#include <diorama/platform.h>

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const dio_record SLOT = {"saves", "slot"};
static dio_error error;

static dio_records *open_file(const char *path) {
    dio_records *records = dio_records_open_sqlite(path, &error);
    assert_non_null(records);
    return records;
}

static dio_put_result put(dio_records *records, dio_record record, const char *text, uint64_t expected,
                          dio_quota quota) {
    return dio_records_put(records, record, dio_text_bytes(text), quota, &expected, &error);
}

static void set(dio_records *records, dio_record record, const char *text) {
    assert_int_equal(put(records, record, text, DIO_ANY_VERSION, (dio_quota){0}), DIO_PUT_DONE);
}

static void assert_holds(dio_records *records, dio_record record, const char *text, uint64_t version) {
    dio_buffer value = {0};
    uint64_t found;
    assert_true(dio_records_get(records, record, &value, &found, &error));
    assert_string_equal(dio_buffer_text(&value), text);
    assert_int_equal(found, version);
    dio_buffer_free(&value);
}

static void run_sql(const char *path, const char *sql) {
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

TEST(a_stale_writer_is_refused_even_through_another_connection) {
    dio_records *first = open_file(test_path("a.sqlite"));
    dio_records *second = open_file(test_path("a.sqlite"));
    assert_holds(first, SLOT, "", 0);
    assert_int_equal(put(first, SLOT, "one", 0, (dio_quota){0}), DIO_PUT_DONE);
    assert_int_equal(put(second, SLOT, "two", 1, (dio_quota){0}), DIO_PUT_DONE);
    assert_int_equal(put(first, SLOT, "lost", 1, (dio_quota){0}), DIO_PUT_STALE);
    assert_contains(error.message, "at version 2, not 1");
    assert_holds(first, SLOT, "two", 2);
    dio_records_close(first);
    dio_records_close(second);
}

static void append_key(void *keys, const char *key, size_t value_bytes) {
    dio_buffer_format(keys, "%s=%zu ", key, value_bytes);
}

TEST(keys_stay_text_and_stay_in_their_space) {
    const dio_record odd = {"saves", "'); DROP TABLE records; --"};
    dio_records *records = open_file(NULL);
    set(records, odd, "");
    set(records, SLOT, "mine");
    set(records, (dio_record){"other", "slot"}, "theirs");
    dio_buffer keys = {0};
    assert_true(dio_records_list(records, "saves", append_key, &keys, &error));
    assert_string_equal(dio_buffer_text(&keys), "'); DROP TABLE records; --=0 slot=4 ");
    bool deleted;
    assert_true(dio_records_delete(records, SLOT, &deleted, &error) && deleted);
    assert_true(dio_records_delete(records, SLOT, &deleted, &error) && !deleted);
    assert_holds(records, odd, "", 1);
    assert_holds(records, (dio_record){"other", "slot"}, "theirs", 1);
    dio_buffer_free(&keys);
    dio_records_close(records);
}

TEST(a_quota_counts_a_replaced_value_once) {
    const dio_quota quota = {.value_bytes = 4, .total_bytes = 6, .keys = 2};
    dio_records *records = open_file(NULL);
    assert_int_equal(put(records, SLOT, "12345", 0, quota), DIO_PUT_FULL);
    assert_int_equal(put(records, SLOT, "1234", 0, quota), DIO_PUT_DONE);
    assert_int_equal(put(records, (dio_record){"saves", "b"}, "123", 0, quota), DIO_PUT_FULL);
    assert_int_equal(put(records, (dio_record){"saves", "b"}, "12", 0, quota), DIO_PUT_DONE);
    assert_int_equal(put(records, SLOT, "abcd", 1, quota), DIO_PUT_DONE);
    assert_int_equal(put(records, (dio_record){"saves", "c"}, "", 0, quota), DIO_PUT_FULL);
    assert_contains(error.message, "3 keys, and the limit is 2");
    assert_holds(records, SLOT, "abcd", 2);
    dio_records_close(records);
}

static void assert_refused_untouched(const char *path, const char *cause) {
    uint64_t stamp = dio_file_stamp(path);
    assert_null(dio_records_open_sqlite(path, &error));
    assert_contains(error.message, cause);
    assert_contains(error.message, path);
    assert_int_equal(dio_file_stamp(path), stamp);
}

TEST(a_file_that_is_not_ours_to_change_is_left_alone) {
    assert_refused_untouched(test_write_text("notes.txt", "These are someone's notes, and no database."),
                             "not a database");
    run_sql(test_path("other.sqlite"), "CREATE TABLE people (name)");
    assert_refused_untouched(test_path("other.sqlite"), "another program's");
    dio_records_close(open_file(test_path("later.sqlite")));
    run_sql(test_path("later.sqlite"), "PRAGMA user_version = 99");
    assert_refused_untouched(test_path("later.sqlite"), "a later version");
    assert_refused_untouched(test_path("no/folder.sqlite"), "unable to open");
}

TEST(a_programs_file_stays_in_the_users_data_folder) {
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    dio_records *records = dio_records_open_local("../My game", &error);
    assert_non_null(records);
    dio_records_close(records);
    assert_true(dio_file_stamp(test_path("data/diorama/%2E%2E%2FMy game.sqlite")) != 0);
}

enum {
    SAVE_BYTES = 100000 /* many pages, so that a torn write would show */
};

/* Every byte of version N is N. It tells the pipe once its first save is done. */
static _Noreturn void save_for_ever(const char *path, int pipe_end) {
    static uint8_t value[SAVE_BYTES];
    dio_records *records = dio_records_open_sqlite(path, NULL);
    dio_buffer old = {0};
    uint64_t version;
    bool ok = records && dio_records_get(records, SLOT, &old, &version, NULL);
    for (bool first = true; ok; first = false) {
        memset(value, (uint8_t)(version + 1), sizeof value);
        ok = dio_records_put(records, SLOT, (dio_bytes){value, sizeof value}, (dio_quota){0}, &version,
                             NULL) == DIO_PUT_DONE &&
             (!first || write(pipe_end, &version, sizeof version) == sizeof version);
    }
    _exit(1);
}

/* Returns a version that had been saved before the kill. */
static uint64_t kill_a_saver(const char *path, long after_microseconds) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        save_for_ever(path, ends[1]);
    }
    close(ends[1]);
    uint64_t saved = 0;
    assert_int_equal(read(ends[0], &saved, sizeof saved), sizeof saved);
    close(ends[0]);
    nanosleep(&(struct timespec){.tv_nsec = after_microseconds * 1000}, NULL);
    kill(child, SIGKILL);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    return saved;
}

TEST(a_kill_in_the_middle_of_a_save_leaves_the_old_value_or_the_new) {
    const char *path = test_path("killed.sqlite");
    const char *journal = test_path("killed.sqlite-journal");
    const int wanted = test_count(10, 200);
    int interrupted = 0; /* kills that left a journal, and so fell inside a transaction */
    for (long round = 0; interrupted < wanted && round < wanted * 50L; round++) {
        uint64_t saved = kill_a_saver(path, round * 397 % 5000);
        interrupted += dio_file_stamp(journal) != 0;
        dio_records *records = open_file(path);
        dio_buffer value = {0};
        uint64_t version;
        assert_true(dio_records_get(records, SLOT, &value, &version, &error));
        assert_true(version >= saved && value.size == SAVE_BYTES);
        assert_int_equal(value.data[0], (uint8_t)version);
        assert_memory_equal(value.data, value.data + 1, SAVE_BYTES - 1);
        dio_buffer_free(&value);
        dio_records_close(records);
    }
    assert_int_equal(interrupted, wanted);
}

RUN_TESTS(CASE(a_stale_writer_is_refused_even_through_another_connection),
          CASE(keys_stay_text_and_stay_in_their_space), CASE(a_quota_counts_a_replaced_value_once),
          CASE(a_file_that_is_not_ours_to_change_is_left_alone),
          CASE(a_programs_file_stays_in_the_users_data_folder),
          CASE(a_kill_in_the_middle_of_a_save_leaves_the_old_value_or_the_new))
