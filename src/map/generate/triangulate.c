/* Triangulates polygons with holes in one sweep from north to south, with exact arithmetic and no new points.
 *
 * Each stretch of the sweep line that is inside a polygon is a span. A span has a front: the chain of
 * vertices, from its west edge to its east one, above which everything is filled. A new vertex joins a front,
 * and fills the bumps in it that it can see. */
#include "map/generate/mesh.h"

typedef struct link {
    int32_t vertex;
    struct link *west;
    struct link *east;
} link;

typedef struct span {
    link *first;
    link *last;
    link *newest;
    int32_t west_end; /* the vertices that its edges lead down to */
    int32_t east_end;
} span;

typedef struct sweep {
    map_mesh *mesh;
    const map_vertex *vertices;
    link *unused_links;
    span *spans;
    uint32_t span_count;
} sweep;

/* Ties go west first, as if the sweep line were slightly tilted. */
static bool comes_before(const sweep *line, int32_t a, int32_t b) {
    const map_vertex *first = &line->vertices[a];
    const map_vertex *second = &line->vertices[b];
    return first->south != second->south ? first->south < second->south : first->east < second->east;
}

static bool turns_clockwise(const sweep *line, int32_t a, int32_t b, int32_t c) {
    return map_turn(&line->vertices[a], &line->vertices[b], &line->vertices[c]) > 0;
}

static link *new_link(sweep *line, int32_t vertex, link *west, link *east) {
    link *made = line->unused_links++;
    *made = (link){vertex, west, east};
    if (west) {
        west->east = made;
    }
    if (east) {
        east->west = made;
    }
    return made;
}

/* Fills the triangle at `middle` and takes it out of its front, if it is a bump. */
static bool fill_bump(sweep *line, link *middle) {
    if (!middle->west || !middle->east ||
        !turns_clockwise(line, middle->west->vertex, middle->vertex, middle->east->vertex)) {
        return false;
    }
    dio_map_mesh_triangle(line->mesh, middle->east->vertex, middle->vertex, middle->west->vertex);
    middle->west->east = middle->east;
    middle->east->west = middle->west;
    return true;
}

static void extend_east(sweep *line, span *open, int32_t vertex) {
    open->newest = open->last = new_link(line, vertex, open->last, NULL);
    while (fill_bump(line, open->last->west)) {
    }
}

static void extend_west(sweep *line, span *open, int32_t vertex) {
    open->newest = open->first = new_link(line, vertex, NULL, open->first);
    while (fill_bump(line, open->first->east)) {
    }
}

/* Both of the vertex's edges lead south: it starts a span, or is the top of a hole that splits one. */
static void open_span(sweep *line, int32_t vertex, int32_t previous, int32_t next) {
    if (turns_clockwise(line, previous, vertex, next)) {
        link *only = new_link(line, vertex, NULL, NULL);
        line->spans[line->span_count++] = (span){only, only, only, previous, next};
        return;
    }
    for (span *west = line->spans; west < line->spans + line->span_count; west++) {
        if (turns_clockwise(line, west->west_end, west->first->vertex, vertex) &&
            turns_clockwise(line, west->last->vertex, west->east_end, vertex)) {
            span *east = &line->spans[line->span_count++];
            link *copy = new_link(line, west->newest->vertex, NULL, west->newest->east);
            *east = (span){copy, copy->east ? west->last : copy, copy, previous, west->east_end};
            west->last = west->newest;
            west->east_end = next;
            extend_east(line, west, vertex);
            extend_west(line, east, vertex);
            return;
        }
    }
}

/* Rings run clockwise round the inside, so east edges lead south and west edges north. */
static void pass_vertex(sweep *line, int32_t vertex, int32_t previous, int32_t next) {
    span *west = NULL; /* the span whose east edge ends here */
    span *east = NULL;
    for (span *open = line->spans; open < line->spans + line->span_count; open++) {
        west = open->east_end == vertex ? open : west;
        east = open->west_end == vertex ? open : east;
    }
    if (west) {
        extend_east(line, west, vertex);
        west->east_end = next;
    }
    if (east && east != west) {
        extend_west(line, east, vertex);
        east->west_end = previous;
    }
    if (west && east) {
        if (west != east) { /* the bottom of a hole joins two spans */
            west->last->east = east->first->east;
            west->last->east->west = west->last;
            west->last = east->last;
            west->east_end = east->east_end;
        }
        *east = line->spans[--line->span_count];
    } else if (!comes_before(line, previous, vertex) && !comes_before(line, next, vertex)) {
        open_span(line, vertex, previous, next);
    }
}

static void sort_vertices(const map_vertex *vertices, dio_sort_item *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        order[i].key = (uint32_t)vertices[order[i].value].east ^ 0x80000000u;
    }
    dio_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i].key = (uint32_t)vertices[order[i].value].south ^ 0x80000000u;
    }
    dio_sort(order, order + count, count);
}

void dio_map_mesh_polygons(map_mesh *mesh, const map_outlines *outlines, map_ring_span rings,
                           float height_m) {
    uint32_t first = mesh->vertices.count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rings.count; i++) {
        count += rings.rings[i].count;
    }
    dio_arena arena = {0};
    dio_sort_item *order = dio_arena_new(&arena, dio_sort_item, 2 * count);
    int32_t(*beside)[2] = dio_arena_alloc(&arena, count, sizeof *beside);
    sweep line = {.mesh = mesh, .unused_links = dio_arena_new(&arena, link, 3 * count)};
    line.spans = dio_arena_new(&arena, span, count);
    mesh->failed |= arena.failed;
    for (const map_ring *ring = rings.rings; !mesh->failed && ring < rings.rings + rings.count; ring++) {
        uint32_t start = mesh->vertices.count;
        for (uint32_t i = 0; i < ring->count; i++) {
            dio_map_mesh_vertex(mesh, outlines->points.items[ring->first + i], height_m,
                                (map_vertex){.entity = (int32_t)ring->id});
            order[start - first + i].value = start + i;
            beside[start - first + i][0] = (int32_t)(start + (i + ring->count - 1) % ring->count);
            beside[start - first + i][1] = (int32_t)(start + (i + 1) % ring->count);
        }
    }
    if (!mesh->failed && count > 0) {
        line.vertices = mesh->vertices.items;
        sort_vertices(line.vertices, order, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t vertex = order[i].value;
            pass_vertex(&line, (int32_t)vertex, beside[vertex - first][0], beside[vertex - first][1]);
        }
    }
    dio_arena_free(&arena);
}
