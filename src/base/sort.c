#include "base/sort.h"

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    FEW_ITEMS = 64
};

static void insertion_sort(dio_sort_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        dio_sort_item item = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--) {
            items[j] = items[j - 1];
        }
        items[j] = item;
    }
}

static void sort_by_digit(const dio_sort_item *from, dio_sort_item *to, size_t count, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

void dio_sort(dio_sort_item *items, dio_sort_item *scratch, size_t count) {
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }
    uint32_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
    }
    dio_sort_item *from = items;
    for (int shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS != 0) {
            dio_sort_item *to = from == items ? scratch : items;
            sort_by_digit(from, to, count, shift);
            from = to;
        }
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}
