#include "map/view/cache.h"

/* How full the cache may get for the sake of each band. The gaps keep one band from evicting what the next
 * would fetch straight back. */
static const double FULLEST[] = {[MAP_URGENT] = 0.92, [MAP_CURRENT] = 0.85, [MAP_PRELOAD] = 0.7};

/* Eviction counts these as so many rounds of disuse. */
#define ROUNDS_PER_BAND 120.0f
#define ROUNDS_PER_TILE 10.0f

enum {
    SLOTS_KEPT_FROM_PRELOADS = 12 /* so that what is needed never queues behind what might be */
};

static bool is_wished(const map_cache *cache, const map_parcel *parcel) {
    return parcel->round == cache->round;
}

static bool is_evictable(const map_cache *cache, const map_parcel *parcel) {
    return map_has_arrived(parcel) && !parcel->fading &&
           (!is_wished(cache, parcel) || parcel->urgency == MAP_PRELOAD);
}

static uint32_t start_key(const map_parcel *parcel) {
    return (uint32_t)parcel->urgency << 30 | dio_sort_key(-parcel->priority) >> 2;
}

static uint32_t eviction_key(const map_cache *cache, const map_parcel *parcel) {
    float disuse = (float)(cache->round - parcel->round) + ROUNDS_PER_BAND * (float)parcel->urgency +
                   ROUNDS_PER_TILE * parcel->tiles_away;
    return is_wished(cache, parcel) ? UINT32_MAX : dio_sort_key(-disuse);
}

typedef struct survey {
    size_t held;      /* by what has arrived and what is in flight */
    size_t unused;    /* of that, by what nobody wishes for */
    size_t evictable; /* that, and preloads */
    uint32_t queued;
} survey;

/* Drops what is no longer wanted and has not arrived, and queues what is. */
static survey take_survey(map_plan *plan, const map_cache *cache, double now) {
    survey found = {.held = cache->bytes};
    for (uint32_t i = 0; i < cache->parcels.count; i++) {
        map_parcel *parcel = cache->parcels.items[i];
        if (is_evictable(cache, parcel)) {
            found.evictable += parcel->cost;
            found.unused += is_wished(cache, parcel) ? 0 : parcel->cost;
        } else if (!is_wished(cache, parcel) && !map_has_arrived(parcel)) {
            plan->drop.items[plan->drop.count++] = parcel;
        } else if (parcel->state == MAP_IN_FLIGHT) {
            found.held += parcel->cost;
        } else if (parcel->state == MAP_WAITING && parcel->retry_at > now) {
            plan->waiting += parcel->urgency != MAP_PRELOAD;
        } else if (parcel->state == MAP_WAITING) {
            plan->order.items[found.queued++] = (dio_sort_item){start_key(parcel), i};
        }
    }
    dio_sort(plan->order.items, plan->order.items + found.queued, found.queued);
    return found;
}

static void evict(map_plan *plan, const map_cache *cache, size_t bytes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cache->parcels.count; i++) {
        if (is_evictable(cache, cache->parcels.items[i])) {
            plan->order.items[count++] = (dio_sort_item){eviction_key(cache, cache->parcels.items[i]), i};
        }
    }
    dio_sort(plan->order.items, plan->order.items + count, count);
    for (uint32_t i = 0; i < count && bytes > 0; i++) {
        map_parcel *parcel = plan->drop.items[plan->drop.count++] =
            cache->parcels.items[plan->order.items[i].value];
        bytes -= DIO_MIN(bytes, parcel->cost);
    }
}

bool dio_map_plan(map_plan *plan, const map_cache *cache, uint32_t free_slots, double now) {
    size_t count = cache->parcels.count;
    plan->start.count = plan->drop.count = plan->waiting = 0;
    if (!dio_array_reserve(&plan->order, 2 * count + 1) || !dio_array_reserve(&plan->drop, count) ||
        !dio_array_reserve(&plan->start, free_slots)) {
        return false;
    }
    survey found = take_survey(plan, cache, now);
    for (uint32_t i = 0; i < found.queued; i++) {
        map_parcel *parcel = cache->parcels.items[plan->order.items[i].value];
        bool preload = parcel->urgency == MAP_PRELOAD;
        size_t kept = found.held - (preload ? found.unused : found.evictable);
        double fullest = parcel->priority >= MAP_VITAL ? 1 : FULLEST[parcel->urgency];
        if ((double)(kept + parcel->cost) > fullest * (double)cache->budget) {
            continue;
        }
        if (plan->start.count + (preload ? SLOTS_KEPT_FROM_PRELOADS : 0) < free_slots) {
            plan->start.items[plan->start.count++] = parcel;
            found.held += parcel->cost;
        } else {
            plan->waiting += !preload;
        }
    }
    if (found.held > cache->budget) {
        evict(plan, cache, found.held - cache->budget);
    }
    return true;
}

void dio_map_plan_free(map_plan *plan) {
    dio_array_free(&plan->start);
    dio_array_free(&plan->drop);
    dio_array_free(&plan->order);
}
