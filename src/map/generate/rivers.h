#ifndef DIO_MAP_RIVERS_H
#define DIO_MAP_RIVERS_H

#include "map/generate/world.h"

/* Traces the river cells into `world->rivers`, and marks each with its reach. A reach runs from one node to
 * the next. Its group is its river: the chain of reaches that carries the most water at each confluence. */
bool dio_map_trace_rivers(map_world *world);

#endif
