/* Hands out slots with generations: the bookkeeping behind every handle. Its owner keeps the data, in arrays
 * indexed by slot. A zeroed pool is empty. */
#ifndef DIO_BASE_POOL_H
#define DIO_BASE_POOL_H

#include "base/array.h"

typedef struct dio_pool {
    dio_indices generations; /* odd while the slot is taken, so a null handle never matches */
    dio_indices vacant;
} dio_pool;

/* Makes sure that the next `count` takes succeed. Their slots are below dio_pool_span(pool, count). */
bool dio_pool_reserve(dio_pool *pool, uint32_t count);

/* Takes a reserved slot. */
uint32_t dio_pool_take(dio_pool *pool);
void dio_pool_release(dio_pool *pool, uint32_t slot);
void dio_pool_free(dio_pool *pool);

/* One more than the highest slot in use after `extra` more takes. */
static inline uint32_t dio_pool_span(const dio_pool *pool, uint32_t extra) {
    return pool->generations.count + (extra > pool->vacant.count ? extra - pool->vacant.count : 0);
}

static inline uint32_t dio_pool_live(const dio_pool *pool) {
    return pool->generations.count - pool->vacant.count;
}

static inline uint32_t dio_pool_generation(const dio_pool *pool, uint32_t slot) {
    return pool->generations.items[slot];
}

static inline bool dio_pool_taken(const dio_pool *pool, uint32_t slot) {
    return dio_pool_generation(pool, slot) & 1;
}

static inline bool dio_pool_holds(const dio_pool *pool, uint32_t slot, uint32_t generation) {
    return slot < pool->generations.count && (generation & 1) &&
           dio_pool_generation(pool, slot) == generation;
}

#endif
