#include "map/view/cache.h"

static uint64_t key_of(map_cargo cargo, uint32_t index) {
    return (uint64_t)cargo << 32 | index;
}

map_parcel *dio_map_cache_find(const map_cache *cache, map_cargo cargo, uint32_t index) {
    uint32_t place;
    return dio_map_get(&cache->places, key_of(cargo, index), &place) ? cache->parcels.items[place] : NULL;
}

static map_parcel *add(map_cache *cache, map_cargo cargo, uint32_t index) {
    map_parcel *parcel = dio_copy(&(map_parcel){cargo, index, .round = cache->round - 1}, sizeof *parcel);
    if (!parcel || !dio_array_reserve(&cache->parcels, cache->parcels.count + 1) ||
        !dio_map_put(&cache->places, key_of(cargo, index), cache->parcels.count)) {
        dio_free(parcel);
        return NULL;
    }
    return cache->parcels.items[cache->parcels.count++] = parcel;
}

map_parcel *dio_map_wish(map_cache *cache, map_cargo cargo, uint32_t index, map_urgency urgency,
                         float priority) {
    map_parcel *parcel = dio_map_cache_find(cache, cargo, index);
    parcel = parcel ? parcel : add(cache, cargo, index);
    if (parcel && (parcel->round != cache->round || urgency < parcel->urgency ||
                   (urgency == parcel->urgency && priority > parcel->priority))) {
        parcel->round = cache->round;
        parcel->urgency = urgency;
        parcel->priority = priority;
    }
    return parcel;
}

void dio_map_cache_remove(map_cache *cache, map_parcel *parcel) {
    uint32_t place = 0;
    dio_map_get(&cache->places, key_of(parcel->cargo, parcel->index), &place);
    map_parcel *last = cache->parcels.items[place] = cache->parcels.items[--cache->parcels.count];
    dio_map_put(&cache->places, key_of(last->cargo, last->index), place);
    dio_map_remove(&cache->places, key_of(parcel->cargo, parcel->index));
    cache->bytes -= map_has_arrived(parcel) ? parcel->cost : 0;
    dio_buffer_free(&parcel->digest);
    dio_array_free(&parcel->surfaces);
    dio_free(parcel);
}
