/* A vault in the database that TEST_POSTGRES names. Its file calls are those on its socket. */
#include "faults/sweep.h"

#include "store/vault.h"

#include <errno.h>
#include <libpq-fe.h>
#include <stdlib.h>
#include <sys/socket.h>

#define EXPORTED __attribute__((visibility("default")))

static int drops;

/* A failure ends the connection, for the server too. */
static ssize_t drop(int socket) {
    int cause = errno;
    if (cause != EINTR) {
        shutdown(socket, SHUT_RDWR);
        drops++;
    }
    errno = cause;
    return -1;
}

/* libpq calls these two in place of the C library's. */
EXPORTED ssize_t send(int fd, const void *buf, size_t n, int flags) {
    return test_may_transfer(&n, ECONNRESET) ? sendto(fd, buf, n, flags, NULL, 0) : drop(fd);
}

EXPORTED ssize_t recv(int fd, void *buf, size_t n, int flags) {
    return test_may_transfer(&n, ECONNRESET) ? recvfrom(fd, buf, n, flags, NULL, NULL) : drop(fd);
}

static PGconn *admin;
static dio_vault_state outcome; /* of the latest write */

static void execute(const char *sql) {
    PGresult *result = PQexec(admin, sql);
    assert_string_equal(PQresultErrorMessage(result), "");
    PQclear(result);
}

static void compose(void *value, dio_buffer *batch) {
    dio_entry_add(batch, "chunk:0:0", value);
    dio_entry_add(batch, "chunk:0:1", value);
}

static bool save(const char *value, dio_error *error) {
    outcome = DIO_VAULT_FAILED;
    dio_vault *vault = dio_vault_open_postgres(getenv("TEST_POSTGRES"), "town", error);
    if (!vault) {
        return false;
    }
    dio_vault_read(vault);
    if (dio_vault_poll(vault, true) == DIO_VAULT_IDLE) {
        dio_vault_write(vault, compose, (void *)value);
        outcome = dio_vault_poll(vault, true);
    }
    *error = vault->error;
    dio_vault_close(vault);
    return outcome == DIO_VAULT_IDLE;
}

/* A server may finish a statement after its client has gone, and holds the realm until then. */
static void await_other_sessions(void) {
    execute(
        "DO 'BEGIN WHILE (SELECT count(*) FROM pg_stat_activity WHERE backend_type = ''client backend'') > 1"
        " LOOP PERFORM pg_sleep(0.001), pg_stat_clear_snapshot(); END LOOP; END'");
}

static void empty_database(void) {
    await_other_sessions();
    execute("SET client_min_messages = error; DROP TABLE IF EXISTS dio_schema, dio_realms, dio_entries");
}

static void save_old_entries(void) {
    await_other_sessions();
    assert_true(save("{\"old\": \"\\\\\"}", &(dio_error){0}));
    await_other_sessions();
}

static bool save_new_entries(dio_error *error) {
    return save("{\"new\": \"\\\\\"}", error);
}

/* On one line, so that half of a batch is damage. A new database has no table yet. */
static void describe_entries(dio_buffer *contents) {
    await_other_sessions();
    PGresult *rows = PQexec(admin, "SELECT string_agg(key || value, ' ' ORDER BY key) FROM dio_entries");
    const char *entries = PQntuples(rows) > 0 ? PQgetvalue(rows, 0, 0) : "";
    if (*entries) {
        dio_buffer_format(contents, "entries %s\n", entries);
    }
    bool wrongly_written = strstr(entries, "new") && outcome == DIO_VAULT_FAILED;
    PQclear(rows);
    assert_false(wrongly_written);
}

TEST(a_batch_is_saved_whole_and_one_that_may_have_been_is_never_called_unwritten) {
    assert_non_null(getenv("TEST_POSTGRES"));
    admin = PQconnectdb(getenv("TEST_POSTGRES"));
    sweep_faults((sweep){empty_database, save_new_entries, describe_entries, {6}});
    sweep_faults((sweep){save_old_entries, save_new_entries, describe_entries});
    PQfinish(admin);
    assert_true(drops > 0); /* or libpq has found another way to its socket */
}

RUN_TESTS(CASE(a_batch_is_saved_whole_and_one_that_may_have_been_is_never_called_unwritten))
