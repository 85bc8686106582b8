/* Arrays that grow. A zeroed list is empty. */
#ifndef FACTORY_LIST_H
#define FACTORY_LIST_H

#include <diorama/base.h>

#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): type names and declarations */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }
#define list_each(item, list)                                                                                \
    for (__typeof__(*(list)->items) *item = (list)->items; item && item < (list)->items + (list)->count;     \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* False when memory is out, and then the list is as it was. */
#define list_reserve(list, wanted)                                                                           \
    ((wanted) <= (list)->capacity ||                                                                         \
     list_grow(&(list)->items, &(list)->capacity, wanted, sizeof *(list)->items))

static inline bool list_grow(void *items, uint32_t *capacity, uint32_t wanted, size_t size) {
    void *old;
    memcpy(&old, items, sizeof old);
    wanted += wanted / 4;
    void *grown = dio_alloc(wanted, size);
    if (!grown) {
        return false;
    }
    if (old) {
        memcpy(grown, old, *capacity * size);
    }
    dio_free(old);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

#endif
