/* The camera, the lights, and the one room that stands among them. */
#ifndef ROOMS_STAGE_H
#define ROOMS_STAGE_H

#include "looks.h"

#include <diorama/diorama.h>

#define STAGE_ASPECT 2.39f

typedef struct stage {
    dio_entity fill_light;
    dio_entity room; /* null when there is none */
    dio_model model;
    float aspect; /* of the view that the lens was fitted to */
} stage;

void stage_open(stage *set, dio_scene *scene, float aspect);

/* Keeps the picture inside its 2.39:1 frame the same, in a view of any shape. */
void stage_fit_lens(stage *set, dio_scene *scene, float aspect);

/* Takes a loaded model, or a null one for an empty stage. */
void stage_set_room(stage *set, dio_scene *scene, dio_model model);
void stage_dress(stage *set, dio_scene *scene, place_look look, const dio_rules *rules, const life *state);

/* Where the character stands: at the node SPOT, or else at the origin. */
dio_dvec3 stage_spot(const stage *set, dio_scene *scene);

#endif
