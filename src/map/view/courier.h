/* Fetches and digests orders off the main thread: on threads, or in Web Workers. */
#ifndef DIO_MAP_VIEW_COURIER_H
#define DIO_MAP_VIEW_COURIER_H

#include "map/view/digest.h"

enum {
    MAP_MOST_IN_FLIGHT = 24
};

/* It has that many slots, and each takes one order at a time. */
typedef struct map_courier map_courier;

/* `address` is one like those to come. NULL when memory is out. */
map_courier *dio_map_courier_create(const char *address);

/* Abandons what is in flight. */
void dio_map_courier_destroy(map_courier *courier);

/* Copies the address and the order. False when memory is out. */
bool dio_map_courier_send(map_courier *courier, uint32_t slot, const char *address, const map_order *order);

/* Hurries an order to its end. It must still be collected, and its receipt then means nothing. */
void dio_map_courier_abandon(map_courier *courier, uint32_t slot);

/* The receipt, once there is one, and the slot is then free. The caller frees its digest. */
map_receipt *dio_map_courier_collect(map_courier *courier, uint32_t slot);

/* Lets a moment pass, where a thread may block. */
void dio_map_courier_pause(void);

/* The most that is worth reading of an answer. */
static inline size_t map_order_limit(const map_order *order) {
    uint64_t promised = order->length ? order->length : order->file_size;
    return promised && promised < MAP_MAX_PAYLOAD_BYTES ? (size_t)promised : MAP_MAX_PAYLOAD_BYTES;
}

#endif
