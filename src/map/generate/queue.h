/* A priority queue that gives the lowest cost first: a binary heap. Ties go to the lower item, so the order
 * is fully determined. A zeroed queue is empty. */
#ifndef DIO_MAP_QUEUE_H
#define DIO_MAP_QUEUE_H

#include "base/array.h"
#include "base/sort.h"

typedef struct map_queue {
    DIO_ARRAY(uint64_t) heap; /* the cost's sort key above the item */
    bool failed;              /* memory ran out, and something was dropped */
} map_queue;

static inline void map_queue_sift_up(uint64_t *heap, uint32_t hole, uint64_t entry) {
    for (; hole > 0 && heap[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = entry;
}

static inline void map_queue_push(map_queue *queue, float cost, uint32_t item) {
    if (dio_array_reserve(&queue->heap, queue->heap.count + 1)) {
        map_queue_sift_up(queue->heap.items, queue->heap.count++, (uint64_t)dio_sort_key(cost) << 32 | item);
    } else {
        queue->failed = true;
    }
}

/* False when the queue is empty. */
static inline bool map_queue_pop(map_queue *queue, uint32_t *item) {
    if (queue->heap.count == 0) {
        return false;
    }
    uint64_t *heap = queue->heap.items;
    uint32_t count = --queue->heap.count;
    *item = (uint32_t)heap[0];
    /* The hole sinks to a leaf with no branch to mispredict, and the last entry rises from there. */
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1] < heap[child] && child + 1 < count;
        heap[hole] = heap[child];
        hole = child;
    }
    map_queue_sift_up(heap, hole, heap[count]);
    return true;
}

/* Frees the queue, and returns whether it kept everything that it was given. */
static inline bool map_queue_finish(map_queue *queue) {
    dio_array_free(&queue->heap);
    return !queue->failed;
}

#endif
