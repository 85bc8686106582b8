#ifndef DIO_MAP_CLIMATE_H
#define DIO_MAP_CLIMATE_H

#include "map/generate/world.h"

/* Fills in the world's wind, temperature and rainfall. */
bool dio_map_find_climate(map_world *world, map_workshop *shop);

/* Rainfall over the evaporation that the warmth would allow. Deserts are below 0.3, forests above 0.9. */
static inline float map_moisture(const map_world *world, uint32_t cell) {
    const float FREEZING_MM = 420;
    const float MM_PER_DEGREE = 36;
    return world->rainfall.values[cell] /
           (FREEZING_MM + MM_PER_DEGREE * dio_maxf(world->temperature.values[cell], 0));
}

#endif
