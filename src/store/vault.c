#include "store/vault.h"

#include "base/memory.h"

#include <string.h>

dio_vault *dio_vault_create(const dio_vault_backend *backend, size_t size, const char *realm,
                            dio_error *error) {
    dio_vault *vault = dio_alloc(1, size);
    if (!vault) {
        dio_fail_memory(error);
        return NULL;
    }
    vault->backend = backend;
    vault->realm = dio_copy_string(realm);
    vault->jobs = dio_jobs_create(DIO_CAN_BLOCK ? 1 : 0);
    return dio_vault_opened(vault, (vault->realm && vault->jobs) || dio_fail_memory(&vault->error), error);
}

dio_vault *dio_vault_opened(dio_vault *vault, bool ok, dio_error *error) {
    if (ok) {
        return vault;
    }
    dio_fail(error, vault->error.status, "%s", vault->error.message);
    dio_vault_close(vault);
    return NULL;
}

void dio_vault_close(dio_vault *vault) {
    if (vault) {
        dio_jobs_destroy(vault->jobs);
        vault->backend->close(vault);
        dio_buffer_free(&vault->batch);
        dio_free(vault->realm);
        dio_free(vault);
    }
}

static void run_request(void *user) {
    dio_vault *vault = user;
    dio_buffer_free(&vault->batch);
    if (vault->compose) {
        vault->compose(vault->user, &vault->batch);
    }
    if (!vault->batch.failed) {
        vault->state = (vault->compose ? vault->backend->write : vault->backend->read)(vault);
    }
    if (vault->batch.failed) {
        dio_fail_memory(&vault->error);
        vault->state = DIO_VAULT_FAILED;
    }
}

void dio_vault_write(dio_vault *vault, dio_compose_fn *compose, void *user) {
    vault->compose = compose;
    vault->user = user;
    dio_jobs_submit(vault->jobs, &vault->task, run_request, vault);
}

void dio_vault_read(dio_vault *vault) {
    dio_vault_write(vault, NULL, NULL);
}

dio_vault_state dio_vault_poll(dio_vault *vault, bool wait) {
    if (wait) {
        dio_jobs_wait(vault->jobs, &vault->task);
    }
    if (!dio_task_done(&vault->task)) {
        return DIO_VAULT_BUSY;
    }
    if (vault->state == DIO_VAULT_BUSY) {
        vault->state = vault->backend->finish(vault);
    }
    return vault->state;
}

void dio_entry_add(dio_buffer *batch, const char *key, const char *value) {
    dio_buffer_append(batch, key, strlen(key) + 1);
    dio_buffer_append(batch, value, strlen(value) + 1);
}

bool dio_entry_next(const dio_buffer *batch, size_t *offset, const char **key, const char **value) {
    if (*offset >= batch->size) {
        return false;
    }
    *key = (const char *)batch->data + *offset;
    *value = *key + strlen(*key) + 1;
    *offset += strlen(*key) + strlen(*value) + 2;
    return true;
}
