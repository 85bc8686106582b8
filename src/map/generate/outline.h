/* Turns a raster of ids into polygons that do not cross and leave no gaps.
 *
 * An outline passes between each pair of side-by-side cells that differ, at a point which both sides agree
 * on. So every cell's centre lies inside the polygon of its id. */
#ifndef DIO_MAP_OUTLINE_H
#define DIO_MAP_OUTLINE_H

#include "base/array.h"
#include "map/format/grid.h"

typedef DIO_ARRAY(dio_vec2) map_points;

/* The first point is not repeated at the end. */
typedef struct map_ring {
    uint32_t id;
    uint32_t first;
    uint32_t count;
    float area_km2; /* positive for an outer ring, which runs clockwise on the map; negative for a hole */
} map_ring;

/* Rings in order of id. Each outer ring is followed by its holes. */
typedef struct map_outlines {
    map_points points;
    DIO_ARRAY(map_ring) rings;
} map_outlines;

typedef struct map_outline_desc {
    map_grid grid;
    const uint32_t *ids; /* zero gets no polygon */
    const float *shore;  /* where this changes sign between two cells, the outline passes through its zero */
    const uint32_t *finest; /* for ids that touch: the finest division that they are unions of. Or NULL */
} map_outline_desc;

/* False when memory is out. Free the outlines either way. */
bool dio_map_outline(const map_outline_desc *desc, map_outlines *out);
void dio_map_outlines_free(map_outlines *outlines);

/* How far from the centre of cell `a` to that of its neighbour `b`, from 0 to 1, the outline passes. */
float dio_map_outline_crossing(const map_outline_desc *desc, uint32_t a, uint32_t b);

typedef struct map_ring_span {
    const map_ring *rings;
    uint32_t count;
} map_ring_span;

map_ring_span dio_map_rings_of(const map_outlines *outlines, uint32_t id);
double dio_map_rings_area(map_ring_span span);

static inline map_ring_span map_all_rings(const map_outlines *outlines) {
    return (map_ring_span){outlines->rings.items, outlines->rings.count};
}

#endif
