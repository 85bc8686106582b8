/* A vault in PostgreSQL. A realm's owner holds an advisory lock on the one connection that it writes
 * through. The database frees the lock when that connection ends, so whoever has lost a realm cannot write to
 * it. */
#include "base/memory.h"
#include "store/vault.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOCK_CLASS                                                                                           \
    "1147760470" /* "DioV": the first half of each lock. The second is a realm's number, or 0 */

/* Step N takes a database from schema version N to N + 1. Steps are only ever appended. */
static const char *const MIGRATIONS[] = {
    "CREATE TABLE dio_realms (number serial PRIMARY KEY, realm text NOT NULL UNIQUE);"
    "CREATE TABLE dio_entries (realm text NOT NULL, key text NOT NULL, value text NOT NULL, PRIMARY KEY "
    "(realm, key))",
};

/* A machine that vanishes gives up its realms in about 20 seconds. */
static const char SESSION[] =
    "SET client_min_messages = error; SET synchronous_commit = on; SET tcp_keepalives_idle = 5;"
    "SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 20000";

typedef struct database_vault {
    dio_vault vault;
    PGconn *connection;
} database_vault;

static bool fail(database_vault *v) {
    const char *cause = PQerrorMessage(v->connection);
    return dio_fail(&v->vault.error, DIO_ERROR_IO, "PostgreSQL: %.*s", (int)strcspn(cause, "\n"), cause);
}

/* Frees the result. `first` gets the text of its first field as a number, and may be NULL. */
static bool settle(database_vault *v, PGresult *result, long *first) {
    bool ok =
        PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK || fail(v);
    if (first) {
        *first = ok && PQntuples(result) > 0 ? strtol(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    }
    PQclear(result);
    return ok;
}

static bool execute(database_vault *v, const char *sql, long *first) {
    return settle(v, PQexec(v->connection, sql), first);
}

static PGresult *ask_of_realm(database_vault *v, const char *sql) {
    return PQexecParams(v->connection, sql, 1, NULL, (const char *[]){v->vault.realm}, NULL, NULL, 0);
}

static dio_vault_state outcome(const database_vault *v, bool ok) {
    return ok ? DIO_VAULT_IDLE : PQstatus(v->connection) == CONNECTION_OK ? DIO_VAULT_FAILED : DIO_VAULT_LOST;
}

static dio_vault_state read_all(dio_vault *vault) {
    database_vault *v = (database_vault *)vault;
    PGresult *rows = ask_of_realm(v, "SELECT key, value FROM dio_entries WHERE realm = $1");
    for (int i = 0; i < PQntuples(rows); i++) {
        dio_entry_add(&vault->batch, PQgetvalue(rows, i, 0), PQgetvalue(rows, i, 1));
    }
    return outcome(v, settle(v, rows, NULL));
}

/* An element of an array, as PostgreSQL writes one in text. */
static void append_element(dio_buffer *array, const char *text) {
    dio_buffer_append_text(array, array->size > 1 ? ",\"" : "\"");
    while (*text) {
        size_t plain = strcspn(text, "\"\\");
        dio_buffer_append(array, text, plain);
        text += plain;
        if (*text) {
            dio_buffer_append(array, (char[]){'\\', *text++}, 2);
        }
    }
    dio_buffer_append_text(array, "\"");
}

/* One statement, so one transaction and one round trip. An empty one still shows that the realm is ours. */
static dio_vault_state write_batch(dio_vault *vault) {
    database_vault *v = (database_vault *)vault;
    dio_buffer keys = {0};
    dio_buffer values = {0};
    dio_buffer_append_text(&keys, "{");
    dio_buffer_append_text(&values, "{");
    const char *key, *value;
    for (size_t offset = 0; dio_entry_next(&vault->batch, &offset, &key, &value);) {
        append_element(&keys, key);
        append_element(&values, value);
    }
    dio_buffer_append_text(&keys, "}");
    dio_buffer_append_text(&values, "}");
    const char *sql = "INSERT INTO dio_entries SELECT $1, * FROM unnest($2::text[], $3::text[])"
                      " ON CONFLICT (realm, key) DO UPDATE SET value = excluded.value";
    const char *parameters[] = {vault->realm, dio_buffer_text(&keys), dio_buffer_text(&values)};
    bool ok = keys.failed || values.failed
                  ? dio_fail_memory(&vault->error)
                  : settle(v, PQexecParams(v->connection, sql, 3, NULL, parameters, NULL, NULL, 0), NULL);
    dio_buffer_free(&keys);
    dio_buffer_free(&values);
    return outcome(v, ok);
}

static void close_database(dio_vault *vault) {
    PQfinish(((database_vault *)vault)->connection);
}

static bool migrate(database_vault *v) {
    long version;
    if (!execute(v,
                 "BEGIN; SELECT pg_advisory_xact_lock(" LOCK_CLASS ", 0);"
                 "CREATE TABLE IF NOT EXISTS dio_schema (version integer NOT NULL); SELECT max(version) FROM "
                 "dio_schema",
                 &version)) {
        return false;
    }
    if ((size_t)version > DIO_COUNT(MIGRATIONS)) {
        return dio_fail(&v->vault.error, DIO_ERROR_UNSUPPORTED,
                        "PostgreSQL: saved by a later version of Diorama");
    }
    bool ok = true;
    for (; ok && (size_t)version < DIO_COUNT(MIGRATIONS); version++) {
        char stamp[64];
        snprintf(stamp, sizeof stamp, "INSERT INTO dio_schema VALUES (%ld)", version + 1);
        ok = execute(v, MIGRATIONS[version], NULL) && execute(v, stamp, NULL);
    }
    const char *enrol =
        "INSERT INTO dio_realms (realm) SELECT $1 WHERE NOT EXISTS (SELECT FROM dio_realms WHERE realm = $1)";
    return ok && settle(v, ask_of_realm(v, enrol), NULL) && execute(v, "COMMIT", NULL);
}

static bool take_realm(database_vault *v) {
    long taken;
    const char *sql =
        "SELECT pg_try_advisory_lock(" LOCK_CLASS ", number)::integer FROM dio_realms WHERE realm = $1";
    return settle(v, ask_of_realm(v, sql), &taken) &&
           (taken || dio_fail(&v->vault.error, DIO_ERROR_LIMIT, "another server owns the realm \"%s\"",
                              v->vault.realm));
}

dio_vault *dio_vault_open_postgres(const char *url, const char *realm, dio_error *error) {
    static const dio_vault_backend BACKEND = {read_all, write_batch, close_database};
    database_vault *v = (database_vault *)dio_vault_create(&BACKEND, sizeof *v, realm, error);
    if (!v) {
        return NULL;
    }
    /* What comes before the URL is a default that the URL can override. */
    const char *const names[] = {"connect_timeout", "tcp_user_timeout", "dbname", "client_encoding", NULL};
    v->connection = PQconnectdbParams(names, (const char *[]){"10", "15000", url, "UTF8", NULL}, true);
    bool ok = (PQstatus(v->connection) == CONNECTION_OK || fail(v)) && execute(v, SESSION, NULL) &&
              migrate(v) && take_realm(v);
    return dio_vault_opened(&v->vault, ok, error);
}
