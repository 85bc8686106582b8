/* The parcels of a run that are wanted, on their way or here, and streaming's part 2: the planner, which says
 * what to fetch, give up and evict. It looks at nothing but the parcels. */
#ifndef DIO_MAP_VIEW_CACHE_H
#define DIO_MAP_VIEW_CACHE_H

#include "base/array.h"
#include "base/map.h"
#include "base/sort.h"
#include "map/view/cargo.h"

/* The smaller wins. */
typedef enum map_urgency {
    MAP_URGENT,  /* drawn now, or the next step for what is */
    MAP_CURRENT, /* this view will need it */
    MAP_PRELOAD, /* a pan or a zoom would */
} map_urgency;

/* The priority of what may fill the budget to its brim: indexes, and tiles that let others go. */
#define MAP_VITAL 1e9f

typedef enum map_parcel_state {
    MAP_WAITING,
    MAP_IN_FLIGHT,
    MAP_DIGESTED, /* in memory */
    MAP_RESIDENT, /* and on the GPU */
    MAP_FAILED,
} map_parcel_state;

/* A mesh on the GPU, which has an entity while it is shown. */
typedef struct map_surface {
    dio_mesh mesh;
    dio_entity entity;
    dio_map_point origin_km;
    float area_km2;
    map_town_layer layer;
    float opacity;
} map_surface;

typedef struct map_parcel {
    map_cargo cargo;
    uint32_t index;
    map_parcel_state state;

    /* As it was last wished for. */
    uint32_t round;
    map_urgency urgency;
    float priority;   /* within that; the larger wins */
    float tiles_away; /* from the middle of the view */

    size_t cost;          /* in bytes; a guess until it has arrived once */
    double failing_since; /* zero unless its last request failed */
    double retry_at;      /* zero if a failure is final */

    dio_buffer digest;
    dio_texture texture;
    DIO_ARRAY(map_surface) surfaces;
    uint32_t shown_frame; /* when its surfaces were last called for */
    bool fading;          /* some are on screen, so it must stay */
} map_parcel;

typedef DIO_ARRAY(map_parcel *) map_parcels;

/* Start zeroed. Parcels keep their addresses. */
typedef struct map_cache {
    map_parcels parcels;
    dio_map places; /* in that list */
    uint32_t round; /* of wishes */
    size_t bytes;   /* the cost of those that have arrived */
    size_t budget;
} map_cache;

map_parcel *dio_map_cache_find(const map_cache *cache, map_cargo cargo, uint32_t index);

/* Finds or adds a parcel, and marks it as wanted in this round. Of several wishes, the most urgent counts.
 * NULL when memory is out. */
map_parcel *dio_map_wish(map_cache *cache, map_cargo cargo, uint32_t index, map_urgency urgency,
                         float priority);

/* Frees it, apart from its assets. The last of the list takes its place. */
void dio_map_cache_remove(map_cache *cache, map_parcel *parcel);

static inline bool map_has_arrived(const map_parcel *parcel) {
    return parcel->state == MAP_DIGESTED || parcel->state == MAP_RESIDENT;
}

/* ---- planner.c ---- */

/* Start zeroed. */
typedef struct map_plan {
    map_parcels start; /* most urgent first */
    map_parcels drop;  /* to cancel if in flight, and remove */
    uint32_t waiting;  /* wanted for this view, and to be started later */
    DIO_ARRAY(dio_sort_item) order;
} map_plan;

/* Plans for the wishes of this round. Whatever starts has room in the budget once the drops are done.
 * False when memory is out. */
bool dio_map_plan(map_plan *plan, const map_cache *cache, uint32_t free_slots, double now);
void dio_map_plan_free(map_plan *plan);

#endif
