/* Rain around the camera, and bolts of lightning. */
#ifndef DIO_NATURE_PRECIPITATION_H
#define DIO_NATURE_PRECIPITATION_H

#include "nature/shelter.h"

typedef struct dio_rain {
    dio_material material;
    dio_entity entity;
    dio_texture roofs; /* the material holds it */
    dio_shelter shelter;
} dio_rain;

/* False when memory is out. Destroy it either way. */
bool dio_rain_create(dio_rain *rain, dio_scene *scene);
void dio_rain_destroy(dio_rain *rain, dio_scene *scene);
void dio_rain_update(dio_rain *rain, dio_scene *scene, double seconds, float share, dio_color color);

/* For this frame. */
void dio_draw_bolt(dio_scene *scene, const dio_strike *strike);

#endif
