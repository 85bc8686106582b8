/* Every machine and item on a labelled plinth, to judge new models by. The machines are drawn by the game's
 * own view, from a snapshot in which all have one chosen condition. */
#ifndef FACTORY_SHOWROOM_H
#define FACTORY_SHOWROOM_H

#include "view/view.h"

#define PLINTH_METRES 0.3f

typedef struct showroom showroom;

/* NULL when memory is out. The plinths and the items stay in the scene. */
showroom *showroom_create(dio_scene *scene, const models *set);
void showroom_destroy(showroom *room);

const snapshot *showroom_snapshot(showroom *room);

/* The height of a view that holds it all. */
float showroom_zoom(const showroom *room, float aspect);

void showroom_label(const showroom *room, dio_ui *ui);

/* Adds the choice of condition to the open panel. */
void showroom_offer_conditions(showroom *room, dio_ui *ui);

#endif
