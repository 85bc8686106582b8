/* Records in SQLite, whose journal is what makes a change whole or absent after a crash. */
#include "base/memory.h"
#include "platform/settings.h"
#include "store/backend.h"
#include "store/desktop/sqlite_file.h"

static const char *const MIGRATIONS[] = {
    "CREATE TABLE records (space TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL,"
    " value BLOB NOT NULL, PRIMARY KEY (space, key))",
};

static const dio_sqlite_schema SCHEMA = {0x44696F72 /* "Dior" */, MIGRATIONS, DIO_COUNT(MIGRATIONS)};

typedef struct database {
    dio_records records;
    dio_sqlite file;
} database;

/* Binds the space as ?1 and the key as ?2, where they are given. */
static bool prepare(const database *db, const char *sql, dio_record record, sqlite3_stmt **statement) {
    return dio_sqlite_prepare(&db->file, sql, record.space, record.key, statement);
}

static bool begin(dio_records *records, const char *space, bool writing, dio_error *error) {
    (void)space;
    return dio_sqlite_execute(&((database *)records)->file, writing ? "BEGIN IMMEDIATE" : "BEGIN", error);
}

static bool end(dio_records *records, bool keep, dio_error *error) {
    database *db = (database *)records;
    if (keep && dio_sqlite_execute(&db->file, "COMMIT", error)) {
        return true;
    }
    dio_sqlite_execute(&db->file, "ROLLBACK", NULL); /* it fails only if SQLite has rolled back already */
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
    return dio_sqlite_finish(&db->file, row, step, error);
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
    return dio_sqlite_finish(&db->file, change, ready ? sqlite3_step(change) : SQLITE_ERROR, error);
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
    return dio_sqlite_finish(&db->file, row, step, error);
}

static void close_database(dio_records *records) {
    database *db = (database *)records;
    dio_sqlite_close(&db->file);
    dio_free(db);
}

dio_records *dio_records_open_sqlite(const char *path, dio_error *error) {
    static const dio_records_backend BACKEND = {begin, end, read_record, write_record, list, close_database};
    database *db = dio_new(database);
    if (!db) {
        dio_fail_memory(error);
        return NULL;
    }
    db->records.backend = &BACKEND;
    if (dio_sqlite_open(&db->file, path, &SCHEMA, error)) {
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
