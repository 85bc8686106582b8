/* A realm's keys and texts, read all at once and written in batches, in the background.
 *
 * A batch is a run of "KEY\0VALUE\0". It is written whole or not at all, and is durable once it is done. */
#ifndef DIO_STORE_VAULT_H
#define DIO_STORE_VAULT_H

#include "base/buffer.h"
#include "base/jobs.h"

#include <diorama/vault.h>

typedef enum dio_vault_state {
    DIO_VAULT_IDLE, /* the last request was done */
    DIO_VAULT_BUSY,
    DIO_VAULT_FAILED, /* nothing was written, and a later request may work */
    DIO_VAULT_LOST,   /* it may have been written or not, and the realm may have another owner by now */
} dio_vault_state;

/* Fills a batch, on another thread where there are threads. */
typedef void dio_compose_fn(void *user, dio_buffer *batch);

/* One request at a time. After a read, `batch` holds everything until the next request. */
void dio_vault_read(dio_vault *vault);
void dio_vault_write(dio_vault *vault, dio_compose_fn *compose, void *user);

/* `wait` blocks where that is possible. After a failure, `error` says why. */
dio_vault_state dio_vault_poll(dio_vault *vault, bool wait);

void dio_entry_add(dio_buffer *batch, const char *key, const char *value);

/* Steps `*offset`, from zero, past the next entry. */
bool dio_entry_next(const dio_buffer *batch, size_t *offset, const char **key, const char **value);

/* ---- What a kind of storage provides ---- */

typedef struct dio_vault_backend {
    /* These use `batch` and `error`. They block, or else answer DIO_VAULT_BUSY and leave the rest to
     * `finish`. */
    dio_vault_state (*read)(dio_vault *vault);
    dio_vault_state (*write)(dio_vault *vault);
    void (*close)(dio_vault *vault);
    dio_vault_state (*finish)(dio_vault *vault);
} dio_vault_backend;

/* The first member of each backend's own struct. */
struct dio_vault {
    const dio_vault_backend *backend;
    char *realm;
    dio_buffer batch;
    dio_error error;
    dio_vault_state state;
    dio_jobs *jobs;
    dio_task task;
    dio_compose_fn *compose; /* NULL for a read */
    void *user;
};

/* `size` is that of the backend's struct. */
dio_vault *dio_vault_create(const dio_vault_backend *backend, size_t size, const char *realm,
                            dio_error *error);

/* Ends a backend's open: the vault if `ok`, and otherwise closes it and passes its error on. */
dio_vault *dio_vault_opened(dio_vault *vault, bool ok, dio_error *error);

#endif
