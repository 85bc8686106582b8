#include "base/pool.h"

#include <assert.h>

bool dio_pool_reserve(dio_pool *pool, uint32_t count) {
    uint32_t span = dio_pool_span(pool, count);
    /* The vacant list grows too, so that a release can never fail. */
    return dio_array_reserve(&pool->generations, span) && dio_array_reserve(&pool->vacant, span);
}

uint32_t dio_pool_take(dio_pool *pool) {
    if (pool->vacant.count > 0) {
        uint32_t slot = pool->vacant.items[--pool->vacant.count];
        pool->generations.items[slot]++;
        return slot;
    }
    assert(pool->generations.count < pool->generations.capacity);
    pool->generations.items[pool->generations.count] = 1;
    return pool->generations.count++;
}

void dio_pool_release(dio_pool *pool, uint32_t slot) {
    assert(dio_pool_taken(pool, slot));
    pool->generations.items[slot]++;
    pool->vacant.items[pool->vacant.count++] = slot;
}

void dio_pool_free(dio_pool *pool) {
    dio_array_free(&pool->generations);
    dio_array_free(&pool->vacant);
}
