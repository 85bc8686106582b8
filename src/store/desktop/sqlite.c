/* Records in SQLite, whose journal is what makes a change whole or absent after a crash. */
#include "base/memory.h"
#include "platform/settings.h"
#include "store/backend.h"

#include <sqlite3.h>

#define APPLICATION_ID 0x44696F72 /* "Dior", in the file's header */
#define BUSY_MILLISECONDS 2000    /* how long to wait for another process's transaction */

/* Step N takes a file from schema version N to N + 1. Steps are only ever appended. */
static const char *const MIGRATIONS[] = {
    "CREATE TABLE records (space TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL,"
    " value BLOB NOT NULL, PRIMARY KEY (space, key))",
};

typedef struct database {
    dio_records records;
    sqlite3 *connection;
    char *name;
} database;

static bool fail(const database *db, dio_error *error) {
    int code = sqlite3_errcode(db->connection);
    dio_status status = code == SQLITE_NOTADB || code == SQLITE_CORRUPT ? DIO_ERROR_SYNTAX : DIO_ERROR_IO;
    return dio_fail(error, status, "%s: %s", db->name, sqlite3_errmsg(db->connection));
}

static bool execute(const database *db, const char *sql, dio_error *error) {
    return sqlite3_exec(db->connection, sql, NULL, NULL, NULL) == SQLITE_OK || fail(db, error);
}

/* Binds the space as ?1 and the key as ?2, where they are given. */
static bool prepare(const database *db, const char *sql, dio_record record, sqlite3_stmt **statement) {
    return sqlite3_prepare_v2(db->connection, sql, -1, statement, NULL) == SQLITE_OK &&
           (!record.space ||
            sqlite3_bind_text(*statement, 1, record.space, -1, SQLITE_STATIC) == SQLITE_OK) &&
           (!record.key || sqlite3_bind_text(*statement, 2, record.key, -1, SQLITE_STATIC) == SQLITE_OK);
}

static bool finish(const database *db, sqlite3_stmt *statement, int step, dio_error *error) {
    bool ok = step == SQLITE_ROW || step == SQLITE_DONE || fail(db, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool begin(dio_records *records, const char *space, bool writing, dio_error *error) {
    (void)space;
    return execute((database *)records, writing ? "BEGIN IMMEDIATE" : "BEGIN", error);
}

static bool end(dio_records *records, bool keep, dio_error *error) {
    database *db = (database *)records;
    if (keep && execute(db, "COMMIT", error)) {
        return true;
    }
    execute(db, "ROLLBACK", NULL); /* it fails only if SQLite has rolled back already */
    return !keep;
}

static bool read_record(dio_records *records, dio_record record, dio_buffer *value, uint64_t *version,
                        dio_error *error) {
    database *db = (database *)records;
    sqlite3_stmt *row;
    const char *sql = "SELECT version, value FROM records WHERE space = ?1 AND key = ?2";
    int step = prepare(db, sql, record, &row) ? sqlite3_step(row) : SQLITE_ERROR;
    *version = step == SQLITE_ROW ? (uint64_t)sqlite3_column_int64(row, 0) : 0;
    const void *bytes = step == SQLITE_ROW && value ? sqlite3_column_blob(row, 1) : NULL;
    if (bytes) {
        dio_buffer_append(value, bytes, (size_t)sqlite3_column_bytes(row, 1));
    }
    return finish(db, row, step, error);
}

static bool write_record(dio_records *records, dio_record record, dio_bytes value, uint64_t version,
                         dio_error *error) {
    database *db = (database *)records;
    sqlite3_stmt *change;
    const void *bytes = value.size ? (const void *)value.data : ""; /* NULL would bind as no value */
    bool ready = version == 0
                     ? prepare(db, "DELETE FROM records WHERE space = ?1 AND key = ?2", record, &change)
                     : prepare(db, "REPLACE INTO records VALUES (?1, ?2, ?3, ?4)", record, &change) &&
                           sqlite3_bind_int64(change, 3, (sqlite3_int64)version) == SQLITE_OK &&
                           sqlite3_bind_blob64(change, 4, bytes, value.size, SQLITE_STATIC) == SQLITE_OK;
    return finish(db, change, ready ? sqlite3_step(change) : SQLITE_ERROR, error);
}

static bool list(dio_records *records, const char *space, dio_record_fn *visit, void *user,
                 dio_error *error) {
    database *db = (database *)records;
    sqlite3_stmt *row;
    const char *sql = "SELECT key, length(value) FROM records WHERE space = ?1 ORDER BY key";
    int step = prepare(db, sql, (dio_record){space}, &row) ? sqlite3_step(row) : SQLITE_ERROR;
    for (; step == SQLITE_ROW; step = sqlite3_step(row)) {
        const char *key = (const char *)sqlite3_column_text(row, 0);
        visit(user, key ? key : "", (size_t)sqlite3_column_int64(row, 1));
    }
    return finish(db, row, step, error);
}

static void close_database(dio_records *records) {
    database *db = (database *)records;
    sqlite3_close(db->connection);
    dio_free(db->name);
    dio_free(db);
}

static bool ask(const database *db, const char *sql, int *answer, dio_error *error) {
    sqlite3_stmt *row;
    int step = prepare(db, sql, (dio_record){0}, &row) ? sqlite3_step(row) : SQLITE_ERROR;
    *answer = step == SQLITE_ROW ? sqlite3_column_int(row, 0) : 0;
    return finish(db, row, step, error);
}

static bool migrate(const database *db, dio_error *error) {
    int owner, version, tables;
    if (!ask(db, "PRAGMA application_id", &owner, error) ||
        !ask(db, "PRAGMA user_version", &version, error) ||
        !ask(db, "SELECT count(*) FROM sqlite_master", &tables, error)) {
        return false;
    }
    if (owner != APPLICATION_ID && (owner != 0 || version != 0 || tables != 0)) {
        return dio_fail(error, DIO_ERROR_INVALID, "%s: this database is another program's", db->name);
    }
    if ((size_t)version > DIO_COUNT(MIGRATIONS)) {
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "%s: saved by a later version of Diorama", db->name);
    }
    bool ok = true;
    for (; ok && (size_t)version < DIO_COUNT(MIGRATIONS); version++) {
        char stamp[96];
        sqlite3_snprintf(sizeof stamp, stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                         APPLICATION_ID, version + 1);
        ok = execute(db, MIGRATIONS[version], error) && execute(db, stamp, error);
    }
    return ok;
}

static bool connect(database *db, const char *path, dio_error *error) {
    dio_buffer file = {0}; /* "./" keeps SQLite from reading a name as a URI, or as a request for memory */
    dio_buffer_format(&file, "%s%s", path && *path != '/' ? "./" : "", path ? path : ":memory:");
    bool ok = file.failed
                  ? dio_fail_memory(error)
                  : sqlite3_open(dio_buffer_text(&file), &db->connection) == SQLITE_OK || fail(db, error);
    dio_buffer_free(&file);
    if (!ok) {
        return false;
    }
    sqlite3_busy_timeout(db->connection, BUSY_MILLISECONDS);
    if (!begin(&db->records, NULL, true, error)) {
        return false;
    }
    ok = migrate(db, error);
    return end(&db->records, ok, error) && ok;
}

dio_records *dio_records_open_sqlite(const char *path, dio_error *error) {
    static const dio_records_backend BACKEND = {begin, end, read_record, write_record, list, close_database};
    database *db = dio_new(database);
    if (!db) {
        dio_fail_memory(error);
        return NULL;
    }
    *db = (database){{&BACKEND}, .name = dio_copy_string(path ? path : "memory")};
    if (db->name ? connect(db, path, error) : dio_fail_memory(error)) {
        return &db->records;
    }
    close_database(&db->records);
    return NULL;
}

dio_records *dio_records_open_local(const char *program, dio_error *error) {
    dio_buffer path = {0};
    bool ok = dio_data_folder(&path, error) && dio_settings_name(&path, program, ".sqlite", error);
    dio_records *records = ok ? dio_records_open_sqlite(dio_buffer_text(&path), error) : NULL;
    dio_buffer_free(&path);
    return records;
}
