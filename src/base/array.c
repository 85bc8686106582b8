#include "base/array.h"

#include "base/memory.h"

#include <string.h>

enum {
    SMALLEST_CAPACITY = 4
};

bool dio_array_grow(void *items, uint32_t *capacity, size_t total, size_t item_size) {
    if (total > INT32_MAX) {
        return false;
    }
    size_t grown = DIO_MAX(total, (size_t)*capacity + *capacity / 2 + SMALLEST_CAPACITY);
    if (!dio_resize(items, grown, item_size)) {
        return false;
    }
    *capacity = (uint32_t)grown;
    return true;
}

bool dio_array_clear_tail(void *items, uint32_t *count, size_t total, size_t item_size) {
    memset((char *)items + *count * item_size, 0, (total - *count) * item_size);
    *count = (uint32_t)total;
    return true;
}
