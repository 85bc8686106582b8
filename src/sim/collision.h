/* The inside of a set of colliders, which a physics world keeps its bodies' shapes and poses in. */
#ifndef DIO_SIM_COLLISION_H
#define DIO_SIM_COLLISION_H

#include "base/pool.h"
#include "sim/form.h"

typedef struct dio_collider_data {
    dio_form *form;
    dio_pose pose;
    uint64_t user;
    uint32_t layers; /* never zero */
    uint32_t leaf;
    bool sensor;
} dio_collider_data;

struct dio_collision {
    dio_pool pool;
    DIO_ARRAY(dio_collider_data) colliders;
    dio_tree tree;
};

/* NULL for a stale handle. The pointer lasts until a collider is added. */
dio_collider_data *dio_collider_find(const dio_collision *collision, dio_collider collider);

/* Leaves colliders out of a query before any of their geometry is read. */
typedef struct dio_collider_filter {
    const dio_collision *collision;
    bool (*keeps)(void *user, uint32_t slot); /* NULL keeps all */
    void *user;
} dio_collider_filter;

/* For casts and overlaps. It lasts as long as the filter. */
dio_query dio_filtered_query(dio_collider_filter *filter);

static inline dio_collider dio_collider_at(const dio_collision *collision, uint32_t slot) {
    return (dio_collider){slot, dio_pool_generation(&collision->pool, slot)};
}

#endif
