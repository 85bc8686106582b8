/* Typed growable arrays. A zeroed array is empty. The macros evaluate their arguments more than once. */
#ifndef DIO_BASE_ARRAY_H
#define DIO_BASE_ARRAY_H

#include <diorama/base.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#define DIO_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        uint32_t count;                                                                                      \
        uint32_t capacity;                                                                                   \
    }

#define dio_array_each(item, array)                                                                          \
    for (__typeof__(*(array)->items) *item = (array)->items; item && item < (array)->items + (array)->count; \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef DIO_ARRAY(uint32_t) dio_indices;

/* Makes room for `total` items. False when memory is out, with the array unchanged. */
#define dio_array_reserve(array, total)                                                                      \
    ((size_t)(total) <= (array)->capacity ||                                                                 \
     dio_array_grow(&(array)->items, &(array)->capacity, total, sizeof *(array)->items))

/* Appends a value. False when memory is out. */
#define dio_array_push(array, ...)                                                                           \
    (dio_array_reserve(array, (size_t)(array)->count + 1) &&                                                 \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* Lengthens the array to at least `total` items, zeroing the new ones. False when memory is out. */
#define dio_array_extend(array, total)                                                                       \
    ((size_t)(total) <= (array)->count ||                                                                    \
     (dio_array_reserve(array, total) &&                                                                     \
      dio_array_clear_tail((array)->items, &(array)->count, total, sizeof *(array)->items)))

#define dio_array_free(array)                                                                                \
    (dio_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool dio_array_grow(void *items, uint32_t *capacity, size_t total, size_t item_size);
bool dio_array_clear_tail(void *items, uint32_t *count, size_t total, size_t item_size);

#endif
