/* What shape each belt takes, from its neighbours. */
#ifndef FACTORY_TOPOLOGY_H
#define FACTORY_TOPOLOGY_H

#include "snapshot.h"
#include "view/models.h"

/* For each of the snapshot's belts, a bit for each inlet that a belt or a machine feeds. Free it with
 * dio_free. NULL when memory is out. */
uint8_t *topology_inlets(const codex *book, const snapshot *state);

belt_shape topology_shape(uint8_t inlets);

#endif
