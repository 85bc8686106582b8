#include "map/view/courier.h"

#include "base/jobs.h"

#include <time.h>

enum {
    LEAST_DECODERS = 2,
    MOST_DECODERS = 6,
    PAUSE_NANOSECONDS = 500000
};

typedef struct errand {
    dio_task task;
    dio_range_reader *reader;
    char *address;
    map_order *order;
    atomic_bool abandoned;
    map_receipt receipt;
} errand;

struct map_courier {
    dio_jobs *jobs;
    errand errands[MAP_MOST_IN_FLIGHT];
};

map_courier *dio_map_courier_create(const char *address) {
    /* A thread that waits for a server does no work, so there every order has one. */
    uint32_t decoders = DIO_MIN(DIO_MAX(dio_cpu_count() - 1, LEAST_DECODERS), MOST_DECODERS);
    map_courier *courier = dio_new(map_courier);
    if (courier &&
        !(courier->jobs = dio_jobs_create(dio_is_http_address(address) ? MAP_MOST_IN_FLIGHT : decoders))) {
        dio_free(courier);
        return NULL;
    }
    return courier;
}

static void forget_order(errand *e) {
    dio_free(e->address);
    dio_free(e->order);
    e->address = NULL;
    e->order = NULL;
}

void dio_map_courier_destroy(map_courier *courier) {
    if (!courier) {
        return;
    }
    for (uint32_t slot = 0; slot < MAP_MOST_IN_FLIGHT; slot++) {
        dio_map_courier_abandon(courier, slot);
    }
    dio_jobs_destroy(courier->jobs);
    for (errand *e = courier->errands; e < courier->errands + MAP_MOST_IN_FLIGHT; e++) {
        if (e->order) {
            dio_buffer_free(&e->receipt.digest);
        }
        forget_order(e);
        dio_range_reader_destroy(e->reader);
    }
    dio_free(courier);
}

static void run_errand(void *user) {
    errand *e = user;
    if (e->abandoned) {
        return;
    }
    dio_buffer body = {0};
    dio_range range = {e->address, e->order->offset, e->order->length, map_order_limit(e->order),
                       &e->abandoned};
    dio_range_reply reply = dio_range_read(e->reader, &range, &body);
    if (body.failed) {
        dio_fail_memory(&e->receipt.error);
    } else if (!e->abandoned) {
        dio_map_digest(e->order, &reply, &e->receipt);
    }
    e->receipt.fetched_bytes = (uint32_t)body.size;
    dio_buffer_free(&body);
}

bool dio_map_courier_send(map_courier *courier, uint32_t slot, const char *address, const map_order *order) {
    errand *e = &courier->errands[slot];
    e->reader = e->reader ? e->reader : dio_range_reader_create();
    e->address = dio_copy_string(address);
    e->order = dio_copy(order, map_order_size(order));
    if (!e->reader || !e->address || !e->order) {
        forget_order(e);
        return false;
    }
    e->abandoned = false;
    e->receipt = (map_receipt){0};
    dio_jobs_submit(courier->jobs, &e->task, run_errand, e);
    return true;
}

void dio_map_courier_abandon(map_courier *courier, uint32_t slot) {
    courier->errands[slot].abandoned = true;
}

map_receipt *dio_map_courier_collect(map_courier *courier, uint32_t slot) {
    errand *e = &courier->errands[slot];
    if (!e->order || !dio_task_done(&e->task)) {
        return NULL;
    }
    forget_order(e);
    return &e->receipt;
}

void dio_map_courier_pause(void) {
    nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
}
