#ifndef DIO_MAP_LABELS_H
#define DIO_MAP_LABELS_H

#include "map/generate/world.h"

/* Names the seas, ranges, lakes and rivers, and anchors a label for those, the regions and the features. */
bool dio_map_place_labels(map_world *world, map_workshop *shop);

#endif
