/* Draws a factory from its snapshots. It never simulates, and holds none of the simulation's numbers. */
#ifndef FACTORY_VIEW_H
#define FACTORY_VIEW_H

#include "snapshot.h"
#include "view/models.h"

#define DECK_METRES 0.14f /* the height that cargo rides at */

typedef struct view view;

/* For the snapshots of one simulation. The models must have loaded. NULL when memory is out. */
view *view_create(dio_scene *scene, const models *set, float floor_height);
void view_destroy(view *v);

/* Takes the state after a tick. False when memory is out. */
bool view_take(view *v, const snapshot *state);

/* Each frame. `blend` runs from the snapshot before the latest, at 0, to the latest. */
void view_show(view *v, float blend, float seconds);

/* These two take effect with the next snapshot. What touches a condemned area is tinted for demolition; a
 * zeroed one condemns nothing. */
void view_set_era(view *v, uint32_t era);
void view_condemn(view *v, dio_footprint area);

/* Null for an id that is not in the latest snapshot. */
dio_entity view_site_entity(const view *v, uint32_t id);
dio_entity view_cargo_entity(const view *v, uint32_t id);

/* Of its model; zero for anything but a machine. */
float view_machine_height(const view *v, uint32_t id);

/* Where a model stands for a site, and how it is turned. */
dio_dvec3 view_center(const codex *book, site at);
dio_quat view_rotation(direction facing);

#endif
