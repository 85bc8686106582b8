/* A vault in IndexedDB. Its owner is the tab that holds a Web Lock. */
#include "store/vault.h"

/* In vault.library.js. A vault is known by its address. What was read, or why a request failed, is the
 * answer. */
void dio_host_vault_open(dio_vault *vault, const char *program, const char *realm);
void dio_host_vault_request(dio_vault *vault, bool writing, const uint8_t *batch, size_t size);
dio_vault_state dio_host_vault_state(dio_vault *vault);
size_t dio_host_vault_answer(dio_vault *vault, uint8_t *out);
void dio_host_vault_close(dio_vault *vault);

static dio_vault_state request(dio_vault *vault) {
    dio_host_vault_request(vault, vault->compose != NULL, vault->batch.data, vault->batch.size);
    return DIO_VAULT_BUSY;
}

static dio_vault_state finish(dio_vault *vault) {
    dio_vault_state state = dio_host_vault_state(vault);
    if (state == DIO_VAULT_BUSY) {
        return state;
    }
    dio_buffer_free(&vault->batch);
    uint8_t *answer = dio_buffer_extend(&vault->batch, dio_host_vault_answer(vault, NULL));
    if (answer) {
        dio_host_vault_answer(vault, answer);
    }
    if (state == DIO_VAULT_IDLE && (vault->compose || !vault->batch.failed)) {
        return state;
    }
    dio_fail(&vault->error, DIO_ERROR_IO, "this browser's storage: %s",
             answer ? (char *)answer : "out of memory");
    return DIO_VAULT_FAILED;
}

static void close_vault(dio_vault *vault) {
    dio_host_vault_close(vault);
}

dio_vault *dio_vault_open_local(const char *program, const char *realm, dio_error *error) {
    static const dio_vault_backend BACKEND = {request, request, close_vault, finish};
    dio_vault *vault = dio_vault_create(&BACKEND, sizeof *vault, realm, error);
    if (vault) {
        dio_host_vault_open(vault, program, realm);
    }
    return vault;
}
