/* The entry point of map-decoder.wasm, which web/src/map-worker.js calls. */
#include "map/view/digest.h"
#include "platform/web/host.h"

/* As the worker reads it. */
typedef struct outcome {
    const uint8_t *digest;
    uint32_t size;
    uint32_t status;
    uint32_t passing;
    const char *cause;
    uint32_t cause_length;
} outcome;

/* The result lasts until the next call. */
DIO_WEB_EXPORT const outcome *dio_decode(const map_order *order, uint32_t status, double file_size,
                                         const uint8_t *body, size_t size);

const outcome *dio_decode(const map_order *order, uint32_t status, double file_size, const uint8_t *body,
                          size_t size) {
    static map_receipt receipt; /* an instance serves one worker */
    static outcome result;
    dio_buffer_free(&receipt.digest);
    receipt = (map_receipt){0};
    const char *cause =
        status == DIO_HTTP_NO_ANSWER ? "cannot be fetched: the network or CORS refused it" : NULL;
    dio_map_digest(order, &(dio_range_reply){status, (uint64_t)file_size, {body, size}, cause}, &receipt);
    result = (outcome){receipt.digest.data,   (uint32_t)receipt.digest.size,
                       receipt.error.status,  receipt.passing,
                       receipt.error.message, (uint32_t)strlen(receipt.error.message)};
    return &result;
}
