/* A vault in a SQLite file. Its owner holds a lock on a second file, so that backups can still read the
 * first. */
#include "base/memory.h"
#include "platform/settings.h"
#include "store/desktop/sqlite_file.h"
#include "store/vault.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char *const MIGRATIONS[] = {
    "CREATE TABLE dio_entries (realm TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY "
    "(realm, key))",
};

static const dio_sqlite_schema SCHEMA = {0x44696F56 /* "DioV" */, MIGRATIONS, DIO_COUNT(MIGRATIONS)};

typedef struct file_vault {
    dio_vault vault;
    dio_sqlite file;
    int lock; /* a descriptor plus one */
} file_vault;

static dio_vault_state read_all(dio_vault *vault) {
    const dio_sqlite *file = &((file_vault *)vault)->file;
    sqlite3_stmt *row;
    const char *sql = "SELECT key, value FROM dio_entries WHERE realm = ?1";
    int step = dio_sqlite_prepare(file, sql, vault->realm, NULL, &row) ? sqlite3_step(row) : SQLITE_ERROR;
    for (; step == SQLITE_ROW; step = sqlite3_step(row)) {
        const char *key = (const char *)sqlite3_column_text(row, 0);
        const char *value = (const char *)sqlite3_column_text(row, 1);
        dio_entry_add(&vault->batch, key ? key : "", value ? value : "");
    }
    return dio_sqlite_finish(file, row, step, &vault->error) ? DIO_VAULT_IDLE : DIO_VAULT_FAILED;
}

static bool write_rows(dio_vault *vault, const dio_sqlite *file) {
    sqlite3_stmt *change;
    const char *sql =
        "INSERT INTO dio_entries VALUES (?1, ?2, ?3) ON CONFLICT (realm, key) DO UPDATE SET value = ?3";
    int step = dio_sqlite_prepare(file, sql, vault->realm, NULL, &change) ? SQLITE_DONE : SQLITE_ERROR;
    const char *key, *value;
    for (size_t offset = 0; step == SQLITE_DONE && dio_entry_next(&vault->batch, &offset, &key, &value);) {
        sqlite3_reset(change);
        sqlite3_bind_text(change, 2, key, -1, SQLITE_STATIC);
        sqlite3_bind_text(change, 3, value, -1, SQLITE_STATIC);
        step = sqlite3_step(change);
    }
    return dio_sqlite_finish(file, change, step, &vault->error);
}

static dio_vault_state write_batch(dio_vault *vault) {
    const dio_sqlite *file = &((file_vault *)vault)->file;
    if (dio_sqlite_execute(file, "BEGIN IMMEDIATE", &vault->error) && write_rows(vault, file) &&
        dio_sqlite_execute(file, "COMMIT", &vault->error)) {
        return DIO_VAULT_IDLE;
    }
    dio_sqlite_execute(file, "ROLLBACK", NULL); /* it fails only if SQLite has rolled back already */
    return DIO_VAULT_FAILED;
}

static void close_file(dio_vault *vault) {
    file_vault *v = (file_vault *)vault;
    dio_sqlite_close(&v->file);
    if (v->lock) {
        close(v->lock - 1);
    }
}

/* Beside the real file, so that two links to it meet at one lock. */
static bool take_lock(file_vault *v, const char *path) {
    char *real = realpath(path, NULL);
    dio_buffer name = {0};
    dio_buffer_format(&name, "%s-owner", real ? real : path);
    free(real);
    if (name.failed) {
        dio_buffer_free(&name);
        return dio_fail_memory(&v->vault.error);
    }
    v->lock = open(dio_buffer_text(&name), O_RDWR | O_CREAT | O_CLOEXEC, 0600) + 1;
    bool ok = (v->lock && flock(v->lock - 1, LOCK_EX | LOCK_NB) == 0) ||
              (errno == EWOULDBLOCK
                   ? dio_fail(&v->vault.error, DIO_ERROR_LIMIT, "%s: another program has it open", path)
                   : dio_fail(&v->vault.error, DIO_ERROR_IO, "%s: %s", path, strerror(errno)));
    dio_buffer_free(&name);
    return ok;
}

dio_vault *dio_vault_open_sqlite(const char *path, const char *realm, dio_error *error) {
    static const dio_vault_backend BACKEND = {read_all, write_batch, close_file};
    file_vault *v = (file_vault *)dio_vault_create(&BACKEND, sizeof *v, realm, error);
    if (!v) {
        return NULL;
    }
    int fresh = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                     0600); /* it holds the key that signs identities */
    if (fresh >= 0) {
        close(fresh);
    }
    bool ok =
        take_lock(v, path) && dio_sqlite_open(&v->file, path, &SCHEMA, &v->vault.error) &&
        dio_sqlite_execute(&v->file, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", &v->vault.error);
    return dio_vault_opened(&v->vault, ok, error);
}

dio_vault *dio_vault_open_local(const char *program, const char *realm, dio_error *error) {
    dio_buffer path = {0};
    bool ok = dio_data_folder(&path, error) && dio_settings_name(&path, program, ".realms.sqlite", error);
    dio_vault *vault = ok ? dio_vault_open_sqlite(dio_buffer_text(&path), realm, error) : NULL;
    dio_buffer_free(&path);
    return vault;
}
