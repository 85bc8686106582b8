/* A stable radix sort that allocates nothing, unlike qsort. */
#ifndef DIO_BASE_SORT_H
#define DIO_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct dio_sort_item {
    uint32_t key;
    uint32_t value;
} dio_sort_item;

/* Sorts by ascending key. `scratch` holds `count` items too. */
void dio_sort(dio_sort_item *items, dio_sort_item *scratch, size_t count);

/* A key that orders as the float does. */
static inline uint32_t dio_sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

#endif
