#include "map/generate/outline.h"

#include "base/sort.h"
#include "map/format/components.h"

/* Keeps an outline off the cells' centres, where it could touch another. */
static const float CENTER_CLEARANCE = 0.06f;

/* One side of a cell, walked with the cell on the right. `side` is the even direction that faces out. */
typedef struct crack {
    int x;
    int y;
    int side;
} crack;

/* A corner where outlines meet, and its place among the points of the ring being walked. */
typedef struct junction {
    uint32_t corner;
    uint32_t point;
} junction;

typedef struct tracer {
    const map_outline_desc *desc;
    map_outlines *out;
    uint32_t *pieces;
    uint8_t *walked; /* a bit for each side of each cell */
    map_points ring;
    DIO_ARRAY(junction) junctions;
    dio_indices ring_pieces;
} tracer;

static uint32_t id_at(map_grid grid, const uint32_t *ids, int x, int y) {
    uint32_t cell = map_cell(grid, x, y);
    return cell == MAP_NO_CELL ? 0 : ids[cell];
}

/* How much more of the blurred neighbourhood of `cell` belongs to one id than to the other. */
static float lead_around(const map_outline_desc *desc, uint32_t cell, uint32_t id, uint32_t other) {
    static const int WEIGHTS[] = {1, 4, 6, 4, 1};
    int x = map_column(desc->grid, cell);
    int y = map_row(desc->grid, cell);
    int lead = 0;
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 5; column++) {
            uint32_t found = desc->finest[map_nearest_cell(desc->grid, x + column - 2, y + row - 2)];
            lead += WEIGHTS[row] * WEIGHTS[column] * ((found == id) - (found == other));
        }
    }
    return (float)lead;
}

float dio_map_outline_crossing(const map_outline_desc *desc, uint32_t a, uint32_t b) {
    float t = 0.5f;
    if (desc->shore && (desc->shore[a] > 0) != (desc->shore[b] > 0)) {
        t = desc->shore[a] / (desc->shore[a] - desc->shore[b]);
    } else if (desc->finest) {
        float at_a = lead_around(desc, a, desc->finest[a], desc->finest[b]);
        float at_b = lead_around(desc, b, desc->finest[a], desc->finest[b]);
        t = at_a > at_b ? at_a / (at_a - at_b) : t;
    }
    return dio_clamp(t, CENTER_CLEARANCE, 1 - CENTER_CLEARANCE);
}

/* The outline's point between cell (x, y) and the next one east or south. Either may be off the map. */
static dio_vec2 point_after(const map_outline_desc *desc, int x, int y, bool south) {
    uint32_t a = map_cell(desc->grid, x, y);
    uint32_t b = map_cell(desc->grid, x + !south, y + south);
    float t = a == MAP_NO_CELL || b == MAP_NO_CELL ? 0.5f : dio_map_outline_crossing(desc, a, b);
    return map_between(map_center(desc->grid, x, y), map_center(desc->grid, x + !south, y + south), t);
}

static dio_vec2 crack_point(const map_outline_desc *desc, crack at) {
    return point_after(desc, at.x + DIO_MIN(MAP_STEP_X[at.side], 0), at.y + DIO_MIN(MAP_STEP_Y[at.side], 0),
                       MAP_STEP_Y[at.side] != 0);
}

/* Finds where three or four outlines meet at the north-west corner of cell (x, y). On a shore, the point
 * lies on the shoreline, which therefore keeps its shape. */
static bool find_junction(const map_outline_desc *desc, int x, int y, dio_vec2 *point) {
    const crack CRACKS[] = {{x - 1, y - 1, 0}, {x - 1, y, 0}, {x - 1, y - 1, 2}, {x, y - 1, 2}};
    crack inland[4];
    crack shore[4];
    int inland_count = 0;
    int shore_count = 0;
    for (size_t i = 0; i < DIO_COUNT(CRACKS); i++) {
        crack at = CRACKS[i];
        uint32_t a = id_at(desc->grid, desc->finest, at.x, at.y);
        uint32_t b = id_at(desc->grid, desc->finest, at.x + MAP_STEP_X[at.side], at.y + MAP_STEP_Y[at.side]);
        if (a != b && a && b) {
            inland[inland_count++] = at;
        } else if (a != b) {
            shore[shore_count++] = at;
        }
    }
    if (inland_count + shore_count < 3) {
        return false;
    }
    int count = shore_count ? shore_count : inland_count;
    *point = (dio_vec2){0, 0};
    for (int i = 0; i < count; i++) {
        dio_vec2 end = crack_point(desc, shore_count ? shore[i] : inland[i]);
        *point = (dio_vec2){point->x + end.x / count, point->y + end.y / count};
    }
    return true;
}

/* Finds the point for a corner on the edge of the map, if the edge turns there or an outline meets it. */
static bool find_frame_point(const map_outline_desc *desc, int x, int y, dio_vec2 *point) {
    map_grid grid = desc->grid;
    bool upright = x == 0 || x == grid.width;
    *point = (dio_vec2){x * grid.cell_km.x, y * grid.cell_km.y};
    if (upright && (y == 0 || y == grid.height)) {
        return true;
    }
    int before_x = upright ? DIO_MIN(x, grid.width - 1) : x - 1;
    int before_y = upright ? y - 1 : DIO_MIN(y, grid.height - 1);
    const uint32_t *ids = desc->finest ? desc->finest : desc->ids;
    dio_vec2 crossing = point_after(desc, before_x, before_y, upright);
    *point = upright ? (dio_vec2){point->x, crossing.y} : (dio_vec2){crossing.x, point->y};
    return id_at(grid, ids, before_x, before_y) != id_at(grid, ids, before_x + !upright, before_y + upright);
}

/* Moves the ring's points from `first` on into a finished ring. */
static bool close_ring(tracer *trace, uint32_t cell, uint32_t first) {
    map_outlines *out = trace->out;
    const dio_vec2 *points = trace->ring.items + first;
    map_ring ring = {trace->desc->ids[cell], out->points.count, trace->ring.count - first, 0};
    double twice_area = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        dio_vec2 next = points[(i + 1) % ring.count];
        twice_area += (double)points[i].x * next.y - (double)next.x * points[i].y;
        if (!dio_array_push(&out->points, points[i])) {
            return false;
        }
    }
    ring.area_km2 = (float)(twice_area / 2);
    trace->ring.count = first;
    return dio_array_push(&out->rings, ring) && dio_array_push(&trace->ring_pieces, trace->pieces[cell]);
}

/* Adds the corner at the end of a crack, if the outline has a point there. */
static bool pass_corner(tracer *trace, crack at) {
    map_grid grid = trace->desc->grid;
    int x = at.x + (MAP_STEP_X[at.side + 1] > 0);
    int y = at.y + (MAP_STEP_Y[at.side + 1] > 0);
    dio_vec2 point;
    if (x == 0 || x == grid.width || y == 0 || y == grid.height) {
        return !find_frame_point(trace->desc, x, y, &point) || dio_array_push(&trace->ring, point);
    }
    if (!trace->desc->finest || !find_junction(trace->desc, x, y, &point)) {
        return true;
    }
    /* A ring may not touch itself, so a loop back to a junction becomes a ring of its own. */
    uint32_t corner = (uint32_t)(y * (grid.width + 1) + x);
    for (uint32_t i = 0; i < trace->junctions.count; i++) {
        if (trace->junctions.items[i].corner == corner) {
            trace->junctions.count = i;
            if (!close_ring(trace, map_cell(grid, at.x, at.y), trace->junctions.items[i].point)) {
                return false;
            }
        }
    }
    return dio_array_push(&trace->junctions, (junction){corner, trace->ring.count}) &&
           dio_array_push(&trace->ring, point);
}

static crack next_crack(const map_outline_desc *desc, crack at) {
    uint32_t id = id_at(desc->grid, desc->ids, at.x, at.y);
    int forward = (at.side + 2) % MAP_DIRECTIONS;
    crack ahead = {at.x + MAP_STEP_X[forward], at.y + MAP_STEP_Y[forward], at.side};
    crack left = {ahead.x + MAP_STEP_X[at.side], ahead.y + MAP_STEP_Y[at.side], map_opposite(forward)};
    if (id_at(desc->grid, desc->ids, ahead.x, ahead.y) != id) {
        return (crack){at.x, at.y, forward};
    }
    return id_at(desc->grid, desc->ids, left.x, left.y) == id ? left : ahead;
}

static bool walk_ring(tracer *trace, crack at) {
    uint32_t cell = map_cell(trace->desc->grid, at.x, at.y);
    trace->junctions.count = 0;
    while (!(trace->walked[cell] >> at.side & 1)) {
        trace->walked[cell] |= (uint8_t)(1 << at.side);
        if (!dio_array_push(&trace->ring, crack_point(trace->desc, at)) || !pass_corner(trace, at)) {
            return false;
        }
        at = next_crack(trace->desc, at);
        cell = map_cell(trace->desc->grid, at.x, at.y);
    }
    return close_ring(trace, cell, 0);
}

/* Every ring has a west side somewhere. */
static bool walk_rings(tracer *trace) {
    const int WEST = 4;
    const map_outline_desc *desc = trace->desc;
    for (int y = 0; y < desc->grid.height; y++) {
        const uint32_t *row = desc->ids + y * desc->grid.width;
        for (int x = 0; x < desc->grid.width; x++) {
            bool starts = row[x] && (x == 0 || row[x - 1] != row[x]) &&
                          !(trace->walked[y * desc->grid.width + x] >> WEST & 1);
            if (starts && !walk_ring(trace, (crack){x, y, WEST})) {
                return false;
            }
        }
    }
    return true;
}

static bool sort_rings(tracer *trace) {
    map_ring *rings = trace->out->rings.items;
    uint32_t count = trace->ring_pieces.count;
    dio_sort_item *order = dio_alloc(2 * count, sizeof *order);
    map_ring *unsorted = dio_copy(rings, count * sizeof *rings);
    bool allocated = order && unsorted;
    if (allocated) {
        dio_array_each (piece, &trace->ring_pieces) {
            uint32_t i = (uint32_t)(piece - trace->ring_pieces.items);
            order[i] = (dio_sort_item){2 * *piece + (unsorted[i].area_km2 < 0), i};
        }
        dio_sort(order, order + count, count);
        for (uint32_t i = 0; i < count; i++) {
            order[i].key = unsorted[order[i].value].id;
        }
        dio_sort(order, order + count, count);
        dio_array_each (ring, &trace->out->rings) {
            *ring = unsorted[order[ring - rings].value];
        }
    }
    dio_free(order);
    dio_free(unsorted);
    return allocated;
}

bool dio_map_outline(const map_outline_desc *desc, map_outlines *out) {
    tracer trace = {.desc = desc, .out = out};
    trace.pieces = dio_alloc_raw(map_cells(desc->grid), sizeof *trace.pieces);
    trace.walked = dio_alloc(map_cells(desc->grid), 1);
    bool ok = trace.pieces && trace.walked;
    if (ok && dio_map_number_pieces(desc->grid, desc->ids, trace.pieces) > 0) {
        ok = walk_rings(&trace) && sort_rings(&trace);
    }
    dio_free(trace.pieces);
    dio_free(trace.walked);
    dio_array_free(&trace.ring);
    dio_array_free(&trace.junctions);
    dio_array_free(&trace.ring_pieces);
    return ok;
}

void dio_map_outlines_free(map_outlines *outlines) {
    dio_array_free(&outlines->points);
    dio_array_free(&outlines->rings);
}

map_ring_span dio_map_rings_of(const map_outlines *outlines, uint32_t id) {
    const map_ring *rings = outlines->rings.items;
    uint32_t first = 0;
    for (uint32_t end = outlines->rings.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (rings[middle].id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    uint32_t count = 0;
    while (first + count < outlines->rings.count && rings[first + count].id == id) {
        count++;
    }
    return (map_ring_span){count ? rings + first : NULL, count};
}

double dio_map_rings_area(map_ring_span span) {
    double area = 0;
    for (uint32_t i = 0; i < span.count; i++) {
        area += span.rings[i].area_km2;
    }
    return area;
}
