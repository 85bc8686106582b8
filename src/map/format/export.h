/* The conversions of dio_map_export. Each fills an empty buffer, and adds problems to the run's report. */
#ifndef DIO_MAP_EXPORT_H
#define DIO_MAP_EXPORT_H

#include "map/format/run.h"

void dio_map_export_geojson(map_run *run, dio_buffer *out);
void dio_map_export_glb(map_run *run, dio_buffer *out);

#endif
