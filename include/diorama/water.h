/* Pools, the jets that fall into them, and the solver that moves them. All of it is only for show.
 * docs/outdoors.md is the manual. Link diorama::nature. */
#ifndef DIORAMA_WATER_H
#define DIORAMA_WATER_H

#include <diorama/outdoors.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Jets ---- */

typedef struct dio_jet {
    dio_vec3 spout; /* from the middle of the pool's surface, and above it */
    dio_vec3 velocity;
    float discharge; /* cubic metres a second */
} dio_jet;

typedef struct dio_parcel {
    dio_vec3 position, velocity;
    float radius; /* of the stream there, which thins as it speeds up so that the discharge stays the same */
} dio_parcel;

/* The water that left the spout that long ago, and how long it takes to reach the surface. */
dio_parcel dio_jet_parcel(const dio_jet *jet, float seconds);
float dio_jet_seconds(const dio_jet *jet);

/* ---- Pools ---- */

#define DIO_MAX_JETS 16
#define DIO_MIN_WATER_METRES 0.01f /* of a radius, a side or a depth */
#define DIO_MAX_WATER_METRES 1e5f  /* of them all together */

typedef struct dio_water dio_water;

/* Give a radius or a size. */
typedef struct dio_water_desc {
    dio_dvec3 center;    /* of its surface */
    float radius;        /* a round bowl, which is simulated */
    dio_vec2 size;       /* a rectangle, along X and Z */
    float ring;          /* above zero, only this much inside the rectangle's edge, as for a moat */
    float depth;         /* zero means 0.5 */
    dio_color color;     /* of deep water; zero means a clear teal */
    const dio_jet *jets; /* copied; only a bowl has them */
    uint32_t jet_count;
    const dio_outdoor_quality *quality;
} dio_water_desc;

/* NULL on failure, which dio_scene_error explains. Destroy it before its scene. */
dio_water *dio_water_create(dio_scene *scene, const dio_water_desc *desc);
void dio_water_destroy(dio_water *water);

/* Call it each frame, once the camera has moved. Feet that are in it leave wakes. */
void dio_water_update(dio_water *water, const dio_dvec3 *feet, uint32_t count, float seconds);

/* From the camera to the nearest of its surface. */
float dio_water_distance(const dio_water *water);

/* Call it from the app's `draw`. It captures the reflection and the refraction when they are due: 30 times a
 * second within 12 m, 10 times within 48 m, then every 0.4 s, and past 96 m every 1.5 s. Returns whether it
 * did. Without captures, the water reflects the sky alone. */
bool dio_water_capture(dio_water *water, dio_renderer *renderer, float aspect);

/* ---- Shallow water in a round bowl. Places are metres from its middle ---- */

#define DIO_SHALLOWS_CELLS 48 /* across */

typedef struct dio_shallows dio_shallows;

/* NULL when memory is out, or past the limits above. */
dio_shallows *dio_shallows_create(float radius, float depth);
void dio_shallows_destroy(dio_shallows *shallows);

/* The fixed step, which is within the CFL bound for any state that the solver allows. */
float dio_shallows_step_seconds(const dio_shallows *shallows);
void dio_shallows_step(dio_shallows *shallows);

/* Something lands: water flows away from there, up to `speed` faster, and foam is left. No water is added. */
void dio_shallows_strike(dio_shallows *shallows, dio_vec2 place, float radius, float speed, float foam);

/* The surface's height above its rest, and foam from 0 to 1. */
float dio_shallows_height(const dio_shallows *shallows, dio_vec2 place);
float dio_shallows_foam(const dio_shallows *shallows, dio_vec2 place);
double dio_shallows_volume(const dio_shallows *shallows);

#ifdef __cplusplus
}
#endif

#endif
