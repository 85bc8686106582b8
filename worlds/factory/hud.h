/* All that is drawn over the picture. */
#ifndef FACTORY_HUD_H
#define FACTORY_HUD_H

#include "game.h"

enum {
    HUD_CYAN = 0x3FD4FFFF,
    HUD_GREEN = 0x5BE39AFF
};

#define HUD_AMBER 0xFFA726FFu
#define HUD_RED 0xFF5A4DFFu

void hud_open(game *g, dio_app *app);
void hud_update(game *g, dio_app *app);

/* Adds a named figure with a bar below it to the open panel. */
void hud_gauge(dio_ui *ui, const char *name, const char *value, float share, uint32_t color);

/* ---- build_bar.c ---- */

/* Returns the height that it takes. */
float build_bar_update(game *g, dio_ui *ui);

/* ---- inspector.c ---- */

/* The panel for the selected building, if there is one. */
void inspector_update(game *g, dio_ui *ui, float bar_height);

/* Adds a machine's name, picture and figures to the open panel; and one of its recipes. */
void inspector_describe(const game *g, dio_ui *ui, uint8_t def);
void inspector_paint_recipe(const game *g, dio_ui *ui, dio_area area, uint8_t recipe);

#endif
