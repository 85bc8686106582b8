#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Each block starts with its size, padded so that what follows is aligned for vector loads. */
enum {
    HEADER_BYTES = 16
};

static void *system_allocate(void *user, size_t size) {
    (void)user;
    void *block = NULL;
    return posix_memalign(&block, HEADER_BYTES, size) == 0 ? block : NULL;
}

static void system_release(void *user, void *block) {
    (void)user;
    free(block);
}

static dio_allocator hook = {system_allocate, system_release, NULL};
static atomic_size_t live_bytes;
static atomic_size_t peak_bytes;
static atomic_uint_least64_t allocations;

void dio_set_allocator(const dio_allocator *allocator) {
    hook = allocator ? *allocator : (dio_allocator){system_allocate, system_release, NULL};
}

dio_memory_stats dio_memory_get_stats(void) {
    return (dio_memory_stats){live_bytes, peak_bytes, allocations};
}

static size_t *header_of(void *block) {
    return (size_t *)((char *)block - HEADER_BYTES);
}

static void count_allocation(size_t bytes) {
    size_t live = atomic_fetch_add(&live_bytes, bytes) + bytes;
    size_t peak = peak_bytes;
    while (live > peak && !atomic_compare_exchange_weak(&peak_bytes, &peak, live)) {
    }
    allocations++;
}

void *dio_alloc_raw(size_t count, size_t size) {
    if (size != 0 && count > (PTRDIFF_MAX - HEADER_BYTES) / size) {
        return NULL;
    }
    size_t bytes = count * size;
    size_t *header = hook.allocate(hook.user, HEADER_BYTES + bytes);
    if (!header) {
        return NULL;
    }
    *header = bytes;
    count_allocation(bytes);
    return (char *)header + HEADER_BYTES;
}

void *dio_alloc(size_t count, size_t size) {
    void *block = dio_alloc_raw(count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void dio_free(void *block) {
    if (block) {
        live_bytes -= *header_of(block);
        hook.release(hook.user, header_of(block));
    }
}

bool dio_resize(void *pointer, size_t count, size_t size) {
    void *old;
    memcpy(&old, pointer, sizeof old);
    void *block = dio_alloc_raw(count, size);
    if (!block) {
        return false;
    }
    if (old) {
        memcpy(block, old, DIO_MIN(*header_of(old), count * size));
        dio_free(old);
    }
    memcpy(pointer, &block, sizeof block);
    return true;
}

void *dio_copy(const void *bytes, size_t size) {
    void *block = dio_alloc_raw(size, 1);
    return block && size ? memcpy(block, bytes, size) : block;
}

char *dio_copy_string(const char *text) {
    return dio_copy(text, strlen(text) + 1);
}
