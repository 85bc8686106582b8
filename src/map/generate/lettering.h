#ifndef DIO_MAP_LETTERING_H
#define DIO_MAP_LETTERING_H

#include "map/generate/canvas.h"
#include "map/generate/world.h"

/* Writes labels in order of priority, leaving out those that would touch. `categories` ends with NULL. */
bool dio_map_letter(const map_world *world, map_canvas *canvas, const char *const *categories);

#endif
