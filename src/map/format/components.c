#include "map/format/components.h"

uint32_t *dio_map_sets_create(uint32_t count) {
    uint32_t *sets = dio_alloc_raw(count, sizeof *sets);
    for (uint32_t i = 0; sets && i < count; i++) {
        sets[i] = i;
    }
    return sets;
}

/* Two passes, with `pieces` serving as the disjoint sets in the first. A cell's parent always comes before
 * it, so the second pass finds the parent already numbered. */
uint32_t dio_map_number_pieces(map_grid grid, const uint32_t *labels, uint32_t *pieces) {
    uint32_t width = (uint32_t)grid.width;
    for (uint32_t row = 0; row < map_cells(grid); row += width) {
        for (uint32_t cell = row; cell < row + width; cell++) {
            uint32_t label = labels[cell];
            bool west = cell > row && labels[cell - 1] == label;
            bool north = row > 0 && labels[cell - width] == label;
            pieces[cell] = west ? pieces[cell - 1] : cell;
            if (label && north && !(west && labels[cell - width - 1] == label)) {
                map_sets_join(pieces, cell, cell - width);
            }
        }
    }
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        if (!labels[cell]) {
            pieces[cell] = 0;
        } else {
            pieces[cell] = pieces[cell] == cell ? ++count : pieces[pieces[cell]];
        }
    }
    return count;
}
