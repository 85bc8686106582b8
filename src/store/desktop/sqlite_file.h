/* A SQLite file with a versioned schema. */
#ifndef DIO_STORE_SQLITE_FILE_H
#define DIO_STORE_SQLITE_FILE_H

#include <diorama/base.h>

#include <sqlite3.h>

typedef struct dio_sqlite_schema {
    int application; /* in the file's header */

    /* Step N takes a file from schema version N to N + 1. Steps are only ever appended. */
    const char *const *migrations;
    size_t migration_count;
} dio_sqlite_schema;

typedef struct dio_sqlite {
    sqlite3 *connection;
    char *name;
} dio_sqlite;

/* Makes the file or brings it up to date. A NULL path means memory. Close it even if this fails. */
bool dio_sqlite_open(dio_sqlite *db, const char *path, const dio_sqlite_schema *schema, dio_error *error);
void dio_sqlite_close(dio_sqlite *db);
bool dio_sqlite_execute(const dio_sqlite *db, const char *sql, dio_error *error);

/* Binds ?1 and ?2, where they are not NULL. */
bool dio_sqlite_prepare(const dio_sqlite *db, const char *sql, const char *first, const char *second,
                        sqlite3_stmt **statement);

/* Frees the statement, and tells whether its last `step` went well. */
bool dio_sqlite_finish(const dio_sqlite *db, sqlite3_stmt *statement, int step, dio_error *error);

#endif
