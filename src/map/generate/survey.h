#ifndef DIO_MAP_SURVEY_H
#define DIO_MAP_SURVEY_H

#include "map/generate/world.h"

/* Measures each Location, and moves its seat to the best site for a settlement on the same landmass. */
bool dio_map_survey_locations(map_world *world, map_workshop *shop);

#endif
