/* The parts of dio_map_check. Each adds what it finds to the run's report. */
#ifndef DIO_MAP_CHECK_H
#define DIO_MAP_CHECK_H

#include "map/format/run.h"

/* Neighbours are mutual, and roads reach every Location. */
void dio_map_check_graphs(map_run *run);

/* Shards match their indexes, and every tile and mesh payload decodes. */
void dio_map_check_tiles(map_run *run);

#endif
