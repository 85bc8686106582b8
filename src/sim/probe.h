/* Casts and overlaps in doubles: the narrow phase, run over whatever a query gathers. */
#ifndef DIO_SIM_PROBE_H
#define DIO_SIM_PROBE_H

#include "sim/convex.h"

typedef struct dio_probe {
    const dio_query *world;
    dio_shape_desc shape;
    dio_quat rotation;
    uint32_t mask;
    dio_collider ignored[2];
    bool sensors;
} dio_probe;

typedef struct dio_probe_hit {
    dio_gap gap; /* with its point in the world */
    double fraction;
    dio_collider collider;
    uint64_t user;
    dio_shape_kind kind;
} dio_probe_hit;

typedef void dio_probe_fn(void *context, const dio_probe_hit *hit);

static inline uint32_t dio_layers_or_first(uint32_t layers) {
    return layers ? layers : 1;
}

static inline uint32_t dio_mask_or_all(uint32_t mask) {
    return mask ? mask : UINT32_MAX;
}

/* The first hit, whatever order the world gives its solids in. */
bool dio_probe_cast(const dio_probe *probe, dio_dvec3 origin, dio_dvec3 motion, dio_probe_hit *hit);

/* Visits each solid with a gap of less than `range`. */
void dio_probe_near(const dio_probe *probe, dio_dvec3 origin, double range, dio_probe_fn *visit,
                    void *context);

/* Orders hits by fraction, then gap, then normal with the most upright first. */
bool dio_probe_hit_precedes(const dio_probe_hit *a, const dio_probe_hit *b);

#endif
