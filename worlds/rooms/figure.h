/* The character, with a composed face and a book. */
#ifndef ROOMS_FIGURE_H
#define ROOMS_FIGURE_H

#include "looks.h"

#include <diorama/diorama.h>

typedef struct figure {
    person_look look;
    dio_model model;
    dio_model book;
    dio_texture face;
    dio_entity entity;
} figure;

/* Starts its loads. Spawn it once they have settled; that fails if one of them did. */
void figure_open(figure *person, dio_app *app, person_look look);
bool figure_spawn(figure *person, dio_app *app);

/* Stands it at a place, with the height, hair and glasses of its age. */
void figure_show(figure *person, dio_scene *scene, dio_dvec3 place, const dio_rules *rules,
                 const life *state);

#endif
