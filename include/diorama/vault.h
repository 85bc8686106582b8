/* Where a realm is kept: a SQLite file, a PostgreSQL database or a browser's IndexedDB. docs/server.md
 * describes what is stored.
 *
 * One process at a time owns a realm in a vault. Opening one that another owns fails with DIO_ERROR_LIMIT,
 * and succeeds once that owner has stopped or died. Each call returns NULL on failure. Link diorama::store.
 */
#ifndef DIORAMA_VAULT_H
#define DIORAMA_VAULT_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_vault dio_vault;

/* A program's own, on this machine: a file in the user's data folder, or IndexedDB. A browser tells of a
 * failure to open it later, through the realm. */
dio_vault *dio_vault_open_local(const char *program, const char *realm, dio_error *error);

/* On the desktop. The file is made if need be, and holds any number of realms, all with one owner. */
dio_vault *dio_vault_open_sqlite(const char *path, const char *realm, dio_error *error);

/* Link diorama::postgres. `url` is anything that libpq takes. */
dio_vault *dio_vault_open_postgres(const char *url, const char *realm, dio_error *error);

/* Waits for a write that is under way. A realm closes the vault that it was given. */
void dio_vault_close(dio_vault *vault);

#ifdef __cplusplus
}
#endif

#endif
