/* The page's half of the courier. library.js hands each order to web/src/map-courier.js. */
#include "map/view/courier.h"

#include "platform/web/host.h"

typedef struct errand {
    bool done;
    map_receipt receipt;
} errand;

struct map_courier {
    errand errands[MAP_MOST_IN_FLIGHT];
};

/* Each order later ends with the two calls below, unless its courier has been closed. */
void dio_host_map_send(map_courier *courier, errand *e, const char *address, const map_order *order,
                       size_t size, double offset, double length, size_t limit);
void dio_host_map_abandon(map_courier *courier, errand *e);
void dio_host_map_close(map_courier *courier);

DIO_WEB_EXPORT uint8_t *dio_web_map_space(errand *e, size_t size);
DIO_WEB_EXPORT void dio_web_map_done(errand *e, dio_status status, bool passing, uint32_t fetched,
                                     const char *cause);

uint8_t *dio_web_map_space(errand *e, size_t size) {
    return dio_buffer_extend(&e->receipt.digest, size);
}

void dio_web_map_done(errand *e, dio_status status, bool passing, uint32_t fetched, const char *cause) {
    e->done = true;
    e->receipt.passing = passing;
    e->receipt.fetched_bytes = fetched;
    if (e->receipt.digest.failed) {
        dio_fail_memory(&e->receipt.error);
    } else if (status != DIO_OK) {
        dio_fail(&e->receipt.error, status, "%s", cause);
    }
}

map_courier *dio_map_courier_create(const char *address) {
    (void)address;
    return dio_new(map_courier);
}

void dio_map_courier_destroy(map_courier *courier) {
    if (courier) {
        dio_host_map_close(courier);
        for (uint32_t slot = 0; slot < MAP_MOST_IN_FLIGHT; slot++) {
            dio_buffer_free(&courier->errands[slot].receipt.digest);
        }
        dio_free(courier);
    }
}

bool dio_map_courier_send(map_courier *courier, uint32_t slot, const char *address, const map_order *order) {
    courier->errands[slot] = (errand){0};
    dio_host_map_send(courier, &courier->errands[slot], address, order, map_order_size(order),
                      (double)order->offset, (double)order->length, map_order_limit(order));
    return true;
}

void dio_map_courier_abandon(map_courier *courier, uint32_t slot) {
    dio_host_map_abandon(courier, &courier->errands[slot]);
}

map_receipt *dio_map_courier_collect(map_courier *courier, uint32_t slot) {
    errand *e = &courier->errands[slot];
    bool done = e->done;
    e->done = false;
    return done ? &e->receipt : NULL;
}

void dio_map_courier_pause(void) {
}
