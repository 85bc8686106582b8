/* Depressions are resolved after Barnes, Lehman and Mulla, "Priority-Flood" (2014). */
#include "map/generate/flow.h"

#include "base/hash.h"
#include "map/generate/queue.h"

enum {
    UNREACHED = MAP_NO_DIRECTION + 1
};

map_flow dio_map_flow(map_workshop *shop, map_grid grid) {
    uint8_t *direction = dio_arena_new(&shop->arena, uint8_t, map_cells(grid));
    return (map_flow){grid, direction, dio_arena_new(&shop->arena, uint8_t, map_cells(grid))};
}

typedef struct routing {
    map_flow flow;
    map_field field;
    uint32_t seed;
} routing;

static void descend_row(void *user, int y) {
    const routing *work = user;
    const float wall = 1e9f; /* finite, because the kernel keeps bits of its own in each slope */
    map_row_copies copies;
    dio_map_descend_row(work->flow.grid, dio_map_rows_around(work->field, y, &wall, &copies),
                        (uint32_t)dio_hash_mix((uint64_t)work->seed << 32 | (uint32_t)y),
                        work->flow.direction + y * work->flow.grid.width);
}

static void find_donors_row(void *user, int y) {
    const map_flow *flow = user;
    int width = flow->grid.width;
    uint8_t *donors = memset(flow->donors + y * width, 0, (size_t)width);
    for (int row = DIO_MAX(y - 1, 0); row <= DIO_MIN(y + 1, flow->grid.height - 1); row++) {
        const uint8_t *directions = flow->direction + row * width;
        for (int x = 0; x < width; x++) {
            int direction = directions[x];
            if (direction != MAP_NO_DIRECTION) {
                int to = x + MAP_STEP_X[direction];
                donors[to] |= (uint8_t)((row + MAP_STEP_Y[direction] == y) << map_opposite(direction));
            }
        }
    }
}

bool dio_map_flow_route(map_workshop *shop, map_flow flow, map_field height, uint32_t seed) {
    return dio_map_each_row(shop, flow.grid.height, descend_row, &(routing){flow, height, seed}) &&
           dio_map_each_row(shop, flow.grid.height, find_donors_row, &flow);
}

/* Leaves land unreached, apart from the shore, which drains straight into the sea. */
static void find_shore_row(void *user, int y) {
    const routing *work = user;
    map_grid grid = work->flow.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        uint8_t found = work->field.values[cell] > 0 ? UNREACHED : MAP_NO_DIRECTION;
        for (int direction = 0; direction < MAP_DIRECTIONS && found == UNREACHED; direction++) {
            uint32_t next = map_cell(grid, x + MAP_STEP_X[direction], y + MAP_STEP_Y[direction]);
            found = next != MAP_NO_CELL && work->field.values[next] <= 0 ? (uint8_t)direction : found;
        }
        work->flow.direction[cell] = found;
    }
}

bool dio_map_flow_flood(map_workshop *shop, map_flow flow, map_field height, uint32_t seed) {
    if (!dio_map_each_row(shop, flow.grid.height, find_shore_row, &(routing){flow, height, seed})) {
        return false;
    }
    map_queue queue = {0};
    for (uint32_t cell = 0; cell < map_cells(flow.grid); cell++) {
        if (flow.direction[cell] < MAP_DIRECTIONS) {
            map_queue_push(&queue, height.values[cell], cell);
        }
    }
    for (uint32_t cell; map_queue_pop(&queue, &cell);) {
        for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
            uint32_t next = map_neighbor(flow.grid, cell, direction);
            if (next != MAP_NO_CELL && flow.direction[next] == UNREACHED) {
                /* Queued by its height before filling, so that the way across a depression follows its
                 * floor instead of a straight line. */
                map_queue_push(&queue, height.values[next], next);
                flow.direction[next] = (uint8_t)map_opposite(direction);
                height.values[next] = dio_maxf(height.values[next], height.values[cell]);
            }
        }
    }
    shop->arena.failed |= !map_queue_finish(&queue);
    return dio_map_flow_route(shop, flow, height, seed);
}

typedef struct basin_loop {
    map_flow flow;
    void (*run)(void *user, uint32_t outlet);
    void *user;
} basin_loop;

static void run_basins_row(void *user, int y) {
    const basin_loop *loop = user;
    for (int x = 0; x < loop->flow.grid.width; x++) {
        uint32_t cell = map_cell(loop->flow.grid, x, y);
        if (loop->flow.direction[cell] == MAP_NO_DIRECTION && loop->flow.donors[cell]) {
            loop->run(loop->user, cell);
        }
    }
}

bool dio_map_each_basin(map_workshop *shop, map_flow flow, void (*run)(void *user, uint32_t outlet),
                        void *user) {
    return dio_map_each_row(shop, flow.grid.height, run_basins_row, &(basin_loop){flow, run, user});
}

/* The walk of map_next_upstream, which hands each cell's total on as it leaves the cell for good. */
static void accumulate_basin(void *user, uint32_t outlet) {
    const routing *work = user;
    const map_flow *flow = &work->flow;
    uint32_t cell = outlet;
    unsigned remaining = flow->donors[cell];
    while (remaining || cell != outlet) {
        if (remaining) {
            cell = map_step(flow->grid, cell, __builtin_ctz(remaining));
            remaining = flow->donors[cell];
        } else {
            uint32_t receiver = map_receiver(flow, cell);
            work->field.values[receiver] += work->field.values[cell];
            remaining = flow->donors[receiver] & (~1u << map_opposite(flow->direction[cell]));
            cell = receiver;
        }
    }
}

bool dio_map_flow_accumulate(map_workshop *shop, map_flow flow, map_field values) {
    return dio_map_each_basin(shop, flow, accumulate_basin, &(routing){flow, values, 0});
}

static void own_area_row(void *user, int y) {
    const routing *work = user;
    map_grid grid = work->flow.grid;
    for (int cell = y * grid.width; cell < (y + 1) * grid.width; cell++) {
        work->field.values[cell] = work->flow.direction[cell] == MAP_NO_DIRECTION ? 0 : map_cell_km2(grid);
    }
}

bool dio_map_flow_area(map_workshop *shop, map_flow flow, map_field area) {
    return dio_map_each_row(shop, flow.grid.height, own_area_row, &(routing){flow, area, 0}) &&
           dio_map_flow_accumulate(shop, flow, area);
}
