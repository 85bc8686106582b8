/* The map's camera. It looks at a point of the ground, and tilts as it nears it. */
#ifndef DIO_MAP_VIEW_RIG_H
#define DIO_MAP_VIEW_RIG_H

#include "map/view/ground.h"

#define MAP_FOV (36 * DIO_DEGREES)

static inline double map_span_per_distance(float aspect) {
    return 2 * tanf(MAP_FOV / 2) * fmin(aspect, 1);
}

typedef struct map_journey {
    dio_map_point from, to;
    double from_span_km, to_span_km;
    float elapsed, seconds; /* none is under way once they are equal */
} map_journey;

/* Zeroed, it shows the whole map. */
typedef struct map_rig {
    dio_map_camera pose;
    double ground_y; /* of its target, which follows the terrain smoothly as tiles change */
    dio_camera camera;
    map_journey journey;

    /* What is still easing in. */
    float zoom;
    dio_vec2 zoom_at;
    dio_vec2 glide; /* in heights of the screen a second */
} map_rig;

typedef struct map_surroundings {
    map_ground ground;
    float aspect;
} map_surroundings;

/* Keeps the pose on the map and sets the camera. `easing` is how far the target's height moves to the
 * ground's.
 */
void dio_map_rig_place(map_rig *rig, const map_surroundings *world, float easing);

/* Takes the pose that is nearest to a free camera. */
void dio_map_rig_adopt(map_rig *rig, const map_surroundings *world, const dio_camera *camera);

void dio_map_rig_stop(map_rig *rig);
void dio_map_rig_fly(map_rig *rig, const map_surroundings *world, dio_map_point center, double span_km);
void dio_map_rig_travel(map_rig *rig, float seconds);

/* Follows the mouse, keys, fingers and sticks. */
void dio_map_rig_steer(map_rig *rig, const map_surroundings *world, const dio_app *app, float seconds);

#endif
