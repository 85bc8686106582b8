/* The terrain as it is now drawn, for the camera, labels and picking. */
#ifndef DIO_MAP_VIEW_GROUND_H
#define DIO_MAP_VIEW_GROUND_H

#include "map/view/stream.h"

typedef struct map_ground {
    const map_stream *stream;
    float exaggeration;
} map_ground;

/* In true metres. Zero before there is any terrain; beyond the map, that of its edge. */
float dio_map_elevation(const map_stream *stream, dio_map_point point);

/* In the scene, on the land or the sea. */
dio_dvec3 dio_map_surface_place(map_ground ground, dio_map_point point);

/* Where a ray first meets that surface, on the map or beyond it. False if the ray does not descend. */
bool dio_map_cast(map_ground ground, dio_ray ray, dio_dvec3 *hit);

/* Whether the surface stands between an eye and a place above it. */
bool dio_map_hides(map_ground ground, dio_dvec3 eye, dio_dvec3 place);

static inline dio_map_point map_point_of(dio_dvec3 place) {
    return (dio_map_point){place.x / MAP_METRES_PER_KM, place.z / MAP_METRES_PER_KM};
}

#endif
