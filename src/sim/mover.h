/* Moves an upright capsule through a world: the geometry of the character, without its timing.
 *
 * The capsule that is cast is thinner than the real one by a skin, and stops a skin short of what it meets.
 * So it rests exactly on a surface, yet a cast along that surface clears every seam in it. */
#ifndef DIO_SIM_MOVER_H
#define DIO_SIM_MOVER_H

#include "sim/probe.h"

#include <diorama/character.h>

typedef struct dio_mover {
    dio_probe probe;
    dio_dvec3 position;
    double radius;
    double skin;
    double legs; /* from the centre down to the feet */
    double step_height;
    double least_up; /* the Y of the steepest walkable normal */
} dio_mover;

/* What it stands on. */
typedef struct dio_footing {
    bool found;
    dio_collider collider;
    uint64_t user;
    dio_dvec3 normal;
    double height;
} dio_footing;

/* What a level move ran into, the latest first. */
typedef struct dio_walls {
    dio_probe_hit hits[2];
    int count;
} dio_walls;

dio_mover dio_mover_make(const dio_character_settings *settings, const dio_query *world, dio_dvec3 position);

/* Moves it out of whatever it overlaps, but never into anything else. */
void dio_mover_separate(dio_mover *mover);

/* Moves in any direction, sliding along everything. */
void dio_mover_slide(dio_mover *mover, dio_dvec3 motion);

/* Moves by a level motion, up walkable slopes and along everything else. */
dio_walls dio_mover_glide(dio_mover *mover, dio_dvec3 motion);

/* The same from ground at `height`, climbing steps and keeping to the ground if there is any. */
dio_footing dio_mover_walk(dio_mover *mover, dio_dvec3 motion, double height, dio_walls *walls);

/* Moves down until it stands, sliding off whatever is too steep. */
dio_footing dio_mover_fall(dio_mover *mover, double distance);

#endif
