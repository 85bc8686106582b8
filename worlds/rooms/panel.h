#ifndef ROOMS_PANEL_H
#define ROOMS_PANEL_H

#include "rooms.h"

/* Draws the letterbox and the controls, and reads the keys. It sets `changed` when they change anything. */
void panel_update(rooms *r, dio_app *app);

#endif
