/* Carries a model or a pack from its path to the store, one background step at a time. */
#ifndef DIO_ASSET_LOAD_H
#define DIO_ASSET_LOAD_H

#include "asset/store.h"

/* Adds a new model or pack to the store, as dio_store_add does, and starts to fill it. */
bool dio_load_start(dio_assets *assets, dio_asset *asset, const dio_model_desc *desc);

/* Ends every load, waiting only for the steps that are already under way. */
void dio_loads_abandon(dio_assets *assets);

#endif
