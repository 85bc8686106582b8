/* Carries a model from its path to the store, one background step at a time. */
#ifndef DIO_ASSET_LOAD_H
#define DIO_ASSET_LOAD_H

#include "asset/store.h"

/* False when memory is out. */
bool dio_load_start(dio_assets *assets, dio_model model, const dio_model_desc *desc);

/* Ends every load, waiting only for the steps that are already under way. */
void dio_loads_abandon(dio_assets *assets);

#endif
