/* The factory's rules. They run on whole numbers, so equal commands give equal states on every platform. */
#ifndef FACTORY_SIMULATION_H
#define FACTORY_SIMULATION_H

#include "snapshot.h"

enum {
    TICKS_PER_SECOND = 30,
    MOST_STRESS = 200
};

typedef struct simulation simulation;

/* Each of these makes a simulation that borrows the codex, or returns NULL and says why. */
simulation *simulation_create(const codex *book, uint32_t width, uint32_t depth, dio_error *error);
simulation *simulation_load(const codex *book, const dio_json *save, dio_error *error);

/* `times` 480 belts with 2,000 items that circle for ever, and 20 machines that run without materials. */
simulation *simulation_stress(const codex *book, uint32_t times, dio_error *error);
void simulation_destroy(simulation *sim);

/* JSON for simulation_load. Free it with dio_free. NULL when memory is out. */
char *simulation_save(const simulation *sim);

void simulation_tick(simulation *sim);

/* It lasts until the next call. NULL when memory is out. */
const snapshot *simulation_snapshot(simulation *sim);

/* ---- Commands ---- */

/* The site's id is ignored. A belt may go over another, and keeps what that one carried. */
bool simulation_can_build(const simulation *sim, site at);
bool simulation_build(simulation *sim, site at);

/* Removes everything that touches the area. */
void simulation_remove(simulation *sim, dio_footprint area);

/* The machine on that tile loses what it holds. False unless the recipe is one of its own. */
bool simulation_set_recipe(simulation *sim, int x, int z, uint8_t recipe);

/* What stands on a tile, or NULL. It lasts until the next command. */
const site *simulation_site_at(const simulation *sim, int x, int z);

#endif
