/* What is connected to what: disjoint sets, and the connected pieces of a raster. */
#ifndef DIO_MAP_COMPONENTS_H
#define DIO_MAP_COMPONENTS_H

#include "map/format/grid.h"

/* `count` sets of one item each, for dio_free. NULL when memory is out. */
uint32_t *dio_map_sets_create(uint32_t count);

/* The lowest item in the set that holds `item`. */
static inline uint32_t map_set_of(uint32_t *sets, uint32_t item) {
    while (sets[item] != item) {
        sets[item] = sets[sets[item]];
        item = sets[item];
    }
    return item;
}

/* False if the two were in one set already. */
static inline bool map_sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = map_set_of(sets, a);
    b = map_set_of(sets, b);
    sets[DIO_MAX(a, b)] = DIO_MIN(a, b);
    return a != b;
}

/* Numbers each piece of equal, non-zero labels that is joined by cell sides, from 1 in reading order, and
 * returns how many there are. Cells labelled zero get zero. `pieces` and `labels` may not overlap. */
uint32_t dio_map_number_pieces(map_grid grid, const uint32_t *labels, uint32_t *pieces);

#endif
