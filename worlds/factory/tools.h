/* What the player's hand does: select, build or remove. */
#ifndef FACTORY_TOOLS_H
#define FACTORY_TOOLS_H

#include "simulation/simulation.h"
#include "view/view.h"

enum {
    NUMBER_KEYS = 10, /* they choose the first machines */
    LONGEST_RUN = 128 /* belts in one drag */
};

typedef enum tool_mode {
    TOOL_SELECT,
    TOOL_BUILD,
    TOOL_REMOVE
} tool_mode;

/* Start zeroed. */
typedef struct tools {
    tool_mode mode;
    uint8_t def; /* what it builds */
    direction facing;
    uint32_t selected; /* a site's id, or zero */
    dio_footprint selected_area;

    bool dragging;
    dio_footprint anchor; /* where the drag began */
    dio_ghost ghosts[LONGEST_RUN];
} tools;

void tools_choose(tools *hand, tool_mode mode, uint8_t def);

/* Reads the keys and the pointer, shows what a click would do, and does it when the left button is let go. */
void tools_update(tools *hand, dio_app *app, simulation *sim, view *shown, const models *set);

#endif
