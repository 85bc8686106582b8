/* A picture of every machine and item, drawn from its model, so that the interface follows a hot swap. */
#ifndef FACTORY_ICONS_H
#define FACTORY_ICONS_H

#include "view/models.h"

/* Start zeroed. */
typedef struct icons {
    dio_texture sheet;
    uint32_t columns, first_item;
    uint32_t swaps;
} icons;

/* Draws them again if any model has changed. */
void icons_update(icons *pictures, dio_app *app, const models *set);

void icons_paint_machine(const icons *pictures, dio_ui *ui, dio_area area, uint32_t def);
void icons_paint_item(const icons *pictures, dio_ui *ui, dio_area area, uint32_t item);

#endif
