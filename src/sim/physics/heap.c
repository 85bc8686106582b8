#include "sim/physics/heap.h"

#include "base/memory.h"

#include <stdlib.h>

typedef union header {
    bool counted;
    max_align_t alignment;
} header;

void *dio_heap_allocate(size_t size) {
    header *counted = dio_alloc_raw(sizeof(header) + size, 1);
    header *block = counted ? counted : malloc(sizeof(header) + size);
    if (!block) {
        return NULL;
    }
    block->counted = counted != NULL;
    return block + 1;
}

void dio_heap_release(void *block) {
    header *start = block ? (header *)block - 1 : NULL;
    if (start && start->counted) {
        dio_free(start);
    } else {
        free(start);
    }
}
