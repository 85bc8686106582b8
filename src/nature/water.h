#ifndef DIO_NATURE_WATER_H
#define DIO_NATURE_WATER_H

#include "base/noise.h"
#include "nature/nature.h"

#include <diorama/water.h>

/* Where water.glsl finds things among its parameters. */
enum {
    DIO_WATER_REFLECTION = 0,
    DIO_WATER_REFRACTION = 3,
    DIO_WATER_COLOR = 6,
    DIO_WATER_CENTER = 7,
    DIO_WATER_RIPPLES = 8
};

struct dio_water {
    dio_scene *scene;
    dio_water_desc desc;
    dio_entity root;
    dio_material material;
    dio_vec4 parameters[DIO_MAX_HOOK_PARAMETERS];
    dio_mesher surface;
    dio_mesh mesh; /* the root holds it */
    dio_splitmix random;

    dio_shallows *shallows; /* of a bowl */
    float owed_seconds;
    float since_ripple;

    dio_jet jets[DIO_MAX_JETS];
    dio_entity sprays[DIO_MAX_JETS][2]; /* of droplets, and of the splash */

    dio_texture captures[2]; /* the material holds them */
    float since_capture;
    dio_lens captured_lens;
};

/* jets.c. False when memory is out. */
bool dio_jets_spawn(dio_water *water);

/* Strikes the bowl for one of its steps. */
void dio_jets_strike(dio_water *water, float seconds);

/* Gives the spray the scene's light, or stops it. */
void dio_jets_spray(dio_water *water, bool running);

#endif
