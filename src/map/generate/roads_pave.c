/* A* on the grid, inside a window about the two seats. Connections go in batches: those of one batch are
 * searched side by side against the same paving, and then laid in order, so threads change nothing. */
#include "map/generate/queue.h"
#include "map/generate/roads.h"

enum {
    BATCHES = 64,
    WINDOW_MARGIN_CELLS = 14
};

/* Costs are in kilometres of level, open ground. */
static const float PAVED_COST = 0.4f;
static const float GRADE_COST = 420; /* times the square of the grade */
static const float FOREST_COST = 0.35f;
static const float WETLAND_COST = 2.5f;
static const float WATER_COST = 3;
static const float EMBARKING_COST = 14;
static const float OVERPASS_COST = 1e5f; /* more than any way round */
static const float BRIDGE_COST = 3;
static const float BRIDGE_COST_PER_M = 0.06f;

typedef struct paver {
    map_world *world;
    map_paving *paving;
    map_field ground; /* the cost of a kilometre in each cell */
    map_connection *batch;
    float step_km[MAP_DIRECTIONS];
    atomic_bool failed;
} paver;

static void ground_row(void *user, int y) {
    const paver *work = user;
    const map_world *world = work->world;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        float cover =
            (FOREST_COST * world->cover.forest[cell] + WETLAND_COST * world->cover.wetland[cell]) / UINT8_MAX;
        float lesser_obstacles = dio_clamp(0.6f + 1.2f * work->ground.values[cell], 0, 2);
        work->ground.values[cell] =
            map_is_open_water(world, cell) ? WATER_COST : 1 + cover + lesser_obstacles;
    }
}

/* The river cell that a step from `cell` enters or, going diagonally, slips past. Otherwise MAP_NO_CELL. */
static uint32_t river_crossed(const map_world *world, uint32_t cell, int direction) {
    uint32_t next = map_step(world->grid, cell, direction);
    if (world->water[next] == MAP_RIVER) {
        return next;
    }
    if (direction % 2 == 0 || world->water[cell] == MAP_RIVER) {
        return MAP_NO_CELL;
    }
    uint32_t left = map_step(world->grid, cell, direction - 1);
    uint32_t right = map_step(world->grid, cell, (direction + 1) % MAP_DIRECTIONS);
    return world->water[left] == MAP_RIVER && world->water[right] == MAP_RIVER ? left : MAP_NO_CELL;
}

/* Two diagonal steps can cross between cells, where there could be no junction. */
static bool cuts_a_road(const paver *work, uint32_t cell, int direction) {
    return direction % 2 == 1 && work->paving->exits[map_step(work->world->grid, cell, direction - 1)] >>
                                         (direction + 2) % MAP_DIRECTIONS &
                                     1;
}

static float step_cost(const paver *work, uint32_t cell, int direction) {
    const map_world *world = work->world;
    float km = work->step_km[direction];
    if (work->paving->exits[cell] >> direction & 1) {
        return km * PAVED_COST;
    }
    uint32_t next = map_step(world->grid, cell, direction);
    float grade =
        (world->water_level.values[next] - world->water_level.values[cell]) / (km * MAP_METRES_PER_KM);
    float cost = km * (work->ground.values[next] + GRADE_COST * grade * grade);
    cost += cuts_a_road(work, cell, direction) ? OVERPASS_COST : 0;
    uint32_t river = river_crossed(world, cell, direction);
    if (river != MAP_NO_CELL) {
        cost += BRIDGE_COST + BRIDGE_COST_PER_M * world->river_width.values[river];
    }
    return cost + (map_is_open_water(world, cell) != map_is_open_water(world, next) ? EMBARKING_COST : 0);
}

typedef struct visit {
    float cost;
    uint8_t direction; /* of the step that led here */
    bool reached;
    bool settled;
} visit;

typedef struct search {
    map_grid window;
    int left;
    int top;
    visit *visits;
    map_queue queue;
    dio_vec2 goal;
} search;

static uint32_t window_cell(const search *hunt, map_grid grid, uint32_t cell) {
    return map_cell(hunt->window, map_column(grid, cell) - hunt->left, map_row(grid, cell) - hunt->top);
}

static void open_window(search *hunt, map_grid grid, uint32_t start, uint32_t goal) {
    int x[] = {map_column(grid, start), map_column(grid, goal)};
    int y[] = {map_row(grid, start), map_row(grid, goal)};
    hunt->left = DIO_MAX(DIO_MIN(x[0], x[1]) - WINDOW_MARGIN_CELLS, 0);
    hunt->top = DIO_MAX(DIO_MIN(y[0], y[1]) - WINDOW_MARGIN_CELLS, 0);
    hunt->window.width = DIO_MIN(DIO_MAX(x[0], x[1]) + WINDOW_MARGIN_CELLS + 1, grid.width) - hunt->left;
    hunt->window.height = DIO_MIN(DIO_MAX(y[0], y[1]) + WINDOW_MARGIN_CELLS + 1, grid.height) - hunt->top;
    hunt->goal = map_cell_center(grid, goal);
    hunt->visits = dio_alloc(map_cells(hunt->window), sizeof *hunt->visits);
}

static void expand(const paver *work, search *hunt, uint32_t cell) {
    map_grid grid = work->world->grid;
    int x = map_column(grid, cell);
    int y = map_row(grid, cell);
    visit *here = &hunt->visits[map_cell(hunt->window, x - hunt->left, y - hunt->top)];
    for (int direction = 0; direction < MAP_DIRECTIONS && !here->settled; direction++) {
        int next_x = x + MAP_STEP_X[direction];
        int next_y = y + MAP_STEP_Y[direction];
        uint32_t index = map_cell(hunt->window, next_x - hunt->left, next_y - hunt->top);
        if (index == MAP_NO_CELL || hunt->visits[index].settled) {
            continue;
        }
        float cost = here->cost + step_cost(work, cell, direction);
        if (!hunt->visits[index].reached || cost < hunt->visits[index].cost) {
            hunt->visits[index] = (visit){cost, (uint8_t)direction, true, false};
            float least_left = PAVED_COST * map_distance(map_center(grid, next_x, next_y), hunt->goal);
            map_queue_push(&hunt->queue, cost + least_left, map_step(grid, cell, direction));
        }
    }
    here->settled = true;
}

/* On a steep slope the cheapest way can loop over itself. Two diagonal steps cross when they have the same
 * middle, and the start of one is then beside the end of the other, so the loop can be left out. */
static void cut_out_loops(map_grid grid, dio_indices *way) {
    uint32_t *cells = way->items;
    for (uint32_t i = 0; i + 3 < way->count; i++) {
        for (uint32_t j = way->count - 2; j >= i + 2; j--) {
            if (cells[i] + cells[i + 1] == cells[j] + cells[j + 1] &&
                map_column(grid, cells[i]) + map_column(grid, cells[i + 1]) ==
                    map_column(grid, cells[j]) + map_column(grid, cells[j + 1])) {
                memmove(cells + i + 1, cells + j + 1, (way->count - j - 1) * sizeof *cells);
                way->count -= j - i;
                break;
            }
        }
    }
}

/* Searches backwards, so that retracing the steps lists the cells from the first seat to the second. */
static bool find_way(const paver *work, map_connection *connection) {
    map_grid grid = work->world->grid;
    const map_tier *tier = &work->world->tiers[MAP_LOCATIONS];
    uint32_t goal = tier->regions[tier->links.items[connection->link].ends[0]].seat;
    uint32_t start = tier->regions[tier->links.items[connection->link].ends[1]].seat;
    search hunt = {0};
    open_window(&hunt, grid, start, goal);
    if (!hunt.visits) {
        return false;
    }
    map_queue_push(&hunt.queue, 0, start);
    for (uint32_t cell; map_queue_pop(&hunt.queue, &cell) && cell != goal;) {
        expand(work, &hunt, cell);
    }
    bool ok = map_queue_finish(&hunt.queue) && dio_array_push(&connection->cells, goal);
    connection->cost = hunt.visits[window_cell(&hunt, grid, goal)].cost;
    for (uint32_t cell = goal; ok && cell != start;) {
        cell = map_step(grid, cell, map_opposite(hunt.visits[window_cell(&hunt, grid, cell)].direction));
        ok = dio_array_push(&connection->cells, cell);
    }
    dio_free(hunt.visits);
    cut_out_loops(grid, &connection->cells);
    return ok;
}

static void find_ways(void *user, size_t begin, size_t end) {
    paver *work = user;
    for (size_t i = begin; i < end; i++) {
        if (!find_way(work, &work->batch[i])) {
            work->failed = true;
        }
    }
}

static void open_exit(map_paving *paving, uint32_t cell, int direction, map_route_class rank) {
    if (!(paving->exits[cell] >> direction & 1)) {
        paving->exits[cell] |= (uint8_t)(1 << direction);
        paving->ranks[cell * MAP_DIRECTIONS + (uint32_t)direction] = (uint8_t)rank;
    }
}

static bool cuts_any_road(const paver *work, const map_connection *connection) {
    const uint32_t *cells = connection->cells.items;
    for (uint32_t i = 1; i < connection->cells.count; i++) {
        if (cuts_a_road(work, cells[i - 1], map_direction_to(work->world->grid, cells[i - 1], cells[i]))) {
            return true;
        }
    }
    return false;
}

static void lay(const paver *work, const map_connection *connection) {
    const map_world *world = work->world;
    for (uint32_t i = 1; i < connection->cells.count; i++) {
        uint32_t from = connection->cells.items[i - 1];
        uint32_t to = connection->cells.items[i];
        int direction = map_direction_to(world->grid, from, to);
        bool afloat = map_is_open_water(world, from) || map_is_open_water(world, to);
        open_exit(work->paving, from, direction, afloat ? MAP_FERRY : connection->rank);
        open_exit(work->paving, to, map_opposite(direction), afloat ? MAP_FERRY : connection->rank);
    }
}

bool dio_map_pave_roads(map_world *world, map_workshop *shop, map_paving *paving) {
    map_grid grid = world->grid;
    paver work = {.world = world, .paving = paving};
    paving->exits = dio_arena_new(&shop->arena, uint8_t, map_cells(grid));
    paving->ranks = dio_arena_alloc_raw(&shop->arena, map_cells(grid), MAP_DIRECTIONS);
    work.ground = dio_map_field_noise(shop, grid, map_noise_for(world, "obstacles", grid, 7, 0.7f));
    if (!dio_map_each_row(shop, grid.height, ground_row, &work)) {
        return false;
    }
    for (int direction = 0; direction < MAP_DIRECTIONS; direction++) {
        work.step_km[direction] = map_step_km(grid, direction);
    }
    uint32_t batch_size = world->connections.count / BATCHES + 1;
    for (uint32_t first = 0; first < world->connections.count && !work.failed; first += batch_size) {
        uint32_t count = DIO_MIN(batch_size, world->connections.count - first);
        work.batch = world->connections.items + first;
        dio_jobs_for(world->jobs, count, 1, find_ways, &work);
        for (uint32_t i = 0; i < count && !work.failed; i++) {
            if (cuts_any_road(&work, &work.batch[i])) { /* one of its own batch, which it could not see */
                work.batch[i].cells.count = 0;
                find_ways(&work, i, i + 1);
            }
            lay(&work, &work.batch[i]);
        }
    }
    return !work.failed;
}
