#include "store/desktop/sqlite_file.h"

#include "base/buffer.h"
#include "base/memory.h"

#define BUSY_MILLISECONDS 2000 /* how long to wait for another process's transaction */

static bool fail(const dio_sqlite *db, dio_error *error) {
    int code = sqlite3_errcode(db->connection);
    dio_status status = code == SQLITE_NOTADB || code == SQLITE_CORRUPT ? DIO_ERROR_SYNTAX : DIO_ERROR_IO;
    return dio_fail(error, status, "%s: %s", db->name, sqlite3_errmsg(db->connection));
}

bool dio_sqlite_execute(const dio_sqlite *db, const char *sql, dio_error *error) {
    return sqlite3_exec(db->connection, sql, NULL, NULL, NULL) == SQLITE_OK || fail(db, error);
}

bool dio_sqlite_prepare(const dio_sqlite *db, const char *sql, const char *first, const char *second,
                        sqlite3_stmt **statement) {
    return sqlite3_prepare_v2(db->connection, sql, -1, statement, NULL) == SQLITE_OK &&
           (!first || sqlite3_bind_text(*statement, 1, first, -1, SQLITE_STATIC) == SQLITE_OK) &&
           (!second || sqlite3_bind_text(*statement, 2, second, -1, SQLITE_STATIC) == SQLITE_OK);
}

bool dio_sqlite_finish(const dio_sqlite *db, sqlite3_stmt *statement, int step, dio_error *error) {
    bool ok = step == SQLITE_ROW || step == SQLITE_DONE || fail(db, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool ask(const dio_sqlite *db, const char *sql, int *answer, dio_error *error) {
    sqlite3_stmt *row;
    int step = dio_sqlite_prepare(db, sql, NULL, NULL, &row) ? sqlite3_step(row) : SQLITE_ERROR;
    *answer = step == SQLITE_ROW ? sqlite3_column_int(row, 0) : 0;
    return dio_sqlite_finish(db, row, step, error);
}

static bool migrate(const dio_sqlite *db, const dio_sqlite_schema *schema, dio_error *error) {
    int owner, version, tables;
    if (!ask(db, "PRAGMA application_id", &owner, error) ||
        !ask(db, "PRAGMA user_version", &version, error) ||
        !ask(db, "SELECT count(*) FROM sqlite_master", &tables, error)) {
        return false;
    }
    if (owner != schema->application && (owner != 0 || version != 0 || tables != 0)) {
        return dio_fail(error, DIO_ERROR_INVALID, "%s: this database is another program's", db->name);
    }
    if ((size_t)version > schema->migration_count) {
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "%s: saved by a later version of Diorama", db->name);
    }
    bool ok = true;
    for (; ok && (size_t)version < schema->migration_count; version++) {
        char stamp[96];
        sqlite3_snprintf(sizeof stamp, stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                         schema->application, version + 1);
        ok = dio_sqlite_execute(db, schema->migrations[version], error) &&
             dio_sqlite_execute(db, stamp, error);
    }
    return ok;
}

bool dio_sqlite_open(dio_sqlite *db, const char *path, const dio_sqlite_schema *schema, dio_error *error) {
    db->name = dio_copy_string(path ? path : "memory");
    dio_buffer file = {0}; /* "./" keeps SQLite from reading a name as a URI, or as a request for memory */
    dio_buffer_format(&file, "%s%s", path && *path != '/' ? "./" : "", path ? path : ":memory:");
    bool ok = file.failed || !db->name
                  ? dio_fail_memory(error)
                  : sqlite3_open(dio_buffer_text(&file), &db->connection) == SQLITE_OK || fail(db, error);
    dio_buffer_free(&file);
    if (!ok) {
        return false;
    }
    sqlite3_busy_timeout(db->connection, BUSY_MILLISECONDS);
    return dio_sqlite_execute(db, "BEGIN IMMEDIATE", error) && migrate(db, schema, error) &&
           dio_sqlite_execute(db, "COMMIT", error);
}

void dio_sqlite_close(dio_sqlite *db) {
    sqlite3_close(db->connection); /* which rolls back what is unfinished */
    dio_free(db->name);
}
