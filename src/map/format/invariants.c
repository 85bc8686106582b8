#include "map/format/invariants.h"

#include "base/map.h"
#include "map/format/components.h"

static uint32_t downstream(map_grid grid, const uint8_t *flow, uint32_t cell) {
    return flow[cell] < MAP_DIRECTIONS ? map_neighbor(grid, cell, flow[cell]) : MAP_NO_CELL;
}

size_t dio_map_count_undrained(map_grid grid, const float *height, const uint8_t *flow) {
    enum {
        UNSEEN,
        ON_PATH,
        DRAINS,
        STUCK
    };
    uint8_t *state = dio_alloc(map_cells(grid), 1);
    if (!state) {
        return MAP_UNCOUNTED;
    }
    size_t undrained = 0;
    for (uint32_t start = 0; start < map_cells(grid); start++) {
        uint32_t end = start;
        while (end != MAP_NO_CELL && height[end] > 0 && state[end] == UNSEEN) {
            state[end] = ON_PATH;
            end = downstream(grid, flow, end);
        }
        bool drains = end != MAP_NO_CELL && (height[end] <= 0 || state[end] == DRAINS);
        for (uint32_t cell = start; cell != MAP_NO_CELL && state[cell] == ON_PATH;
             cell = downstream(grid, flow, cell)) {
            state[cell] = drains ? DRAINS : STUCK;
            undrained += !drains;
        }
    }
    dio_free(state);
    return undrained;
}

size_t dio_map_count_river_faults(map_grid grid, const float *height, const uint8_t *flow,
                                  const uint8_t *water, const float *river_width) {
    size_t faults = 0;
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        if (water[cell] != MAP_RIVER) {
            continue;
        }
        uint32_t next = downstream(grid, flow, cell);
        bool sound = next != MAP_NO_CELL && water[next] != MAP_DRY && height[next] <= height[cell] &&
                     river_width[cell] > 0 &&
                     (water[next] != MAP_RIVER || river_width[next] >= river_width[cell]);
        faults += !sound;
    }
    return faults;
}

size_t dio_map_count_untiled(map_grid grid, const float *height, const uint32_t *ids, uint32_t count) {
    size_t faults = 0;
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        faults += ids[cell] > count || (height[cell] > 0) != (ids[cell] != 0);
    }
    return faults;
}

static size_t count_extra_pieces(map_grid grid, const uint32_t *ids, uint32_t count, const uint32_t *pieces,
                                 const uint32_t *landmasses) {
    dio_map seen = {0}; /* each id alone, and each id paired with a landmass */
    size_t faults = count;
    uint32_t last_piece = 0;
    for (uint32_t cell = 0; cell < map_cells(grid) && faults != MAP_UNCOUNTED; cell++) {
        if (pieces[cell] <= last_piece) {
            continue;
        }
        last_piece = pieces[cell];
        uint64_t pair = (uint64_t)landmasses[cell] << 32 | ids[cell];
        faults += dio_map_get(&seen, pair, NULL);
        faults -= ids[cell] <= count && !dio_map_get(&seen, ids[cell], NULL);
        if (!dio_map_put(&seen, pair, 0) || !dio_map_put(&seen, ids[cell], 0)) {
            faults = MAP_UNCOUNTED;
        }
    }
    dio_map_free(&seen);
    return faults;
}

size_t dio_map_count_split_regions(map_grid grid, const uint32_t *ids, uint32_t count) {
    uint32_t *pieces = dio_alloc_raw(map_cells(grid), 2 * sizeof *pieces);
    if (!pieces) {
        return MAP_UNCOUNTED;
    }
    uint32_t *landmasses = pieces + map_cells(grid);
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        pieces[cell] = ids[cell] != 0;
    }
    dio_map_number_pieces(grid, pieces, landmasses);
    dio_map_number_pieces(grid, ids, pieces);
    size_t faults = count_extra_pieces(grid, ids, count, pieces, landmasses);
    dio_free(pieces);
    return faults;
}
