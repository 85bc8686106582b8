#include "map/generate/mesh.h"
#include "map/generate/surface.h"

static const float LIFT_M = 0.5f;
static const float LONGEST_CLOSE_STEP_CELLS = 0.3f; /* near the spacing of the finest terrain meshes */

/* Across the line at one of its points. It depends on the line alone, so pieces meet without a seam. */
static dio_vec2 side_at(const dio_vec2 *points, uint32_t count, uint32_t index, uint32_t stride) {
    dio_vec2 way =
        map_delta(points[index - DIO_MIN(index, stride)], points[DIO_MIN(index + stride, count - 1)]);
    float length = map_length(way);
    return length > 0 ? (dio_vec2){-way.y / length, way.x / length} : (dio_vec2){0, 1};
}

static float ribbon_height(const map_world *world, dio_vec2 point) {
    uint32_t cell = map_cell_at(world->grid, point);
    float water_m = map_is_open_water(world, cell) ? world->water_level.values[cell] : 0;
    return dio_maxf(dio_map_surface_at(world, point), water_m) + LIFT_M;
}

/* Adds the left and right vertices at a point, joined to the pair before unless this is the first. */
static void add_rung(map_mesh *mesh, dio_vec2 point, float height_m, dio_vec2 half_width_m, map_vertex vertex,
                     bool first) {
    int32_t right = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        dio_vec2 side_m = {half_width_m.x * sign, half_width_m.y * sign};
        vertex.side_cm[0] = (int32_t)(100 * side_m.x);
        vertex.side_cm[1] = (int32_t)(100 * side_m.y);
        dio_vec2 edge = {point.x + side_m.x / MAP_METRES_PER_KM, point.y + side_m.y / MAP_METRES_PER_KM};
        right = dio_map_mesh_vertex(mesh, edge, height_m, vertex);
    }
    if (!first) {
        dio_map_mesh_triangle(mesh, right - 3, right - 2, right);
        dio_map_mesh_triangle(mesh, right - 3, right, right - 1);
    }
}

void dio_map_mesh_ribbon(map_mesh *mesh, const map_world *world, const map_piece *piece) {
    const map_lines *lines = map_piece_lines(world, piece);
    const map_line *line = &lines->lines.items[piece->id - 1];
    const dio_vec2 *points = map_line_points(lines, line);
    map_vertex vertex = {.entity = (int32_t)piece->id,
                         .kind = (int32_t)((piece->route ? 1 + line->group : 0) + 16 * line->band)};
    for (uint32_t to = piece->first, from = to; to <= piece->last;
         from = to, to = map_piece_next(piece, to)) {
        float cells = map_distance(points[from], points[to]) / world->grid.cell_km.x;
        int steps = piece->stride == 1 ? (int)(cells / LONGEST_CLOSE_STEP_CELLS) + 1 : 1;
        for (int step = 1; step <= steps; step++) {
            float back = (float)(steps - step) / (float)steps;
            dio_vec2 point = map_between(points[to], points[from], back);
            dio_vec2 side = map_between(side_at(points, line->count, to, piece->stride),
                                        side_at(points, line->count, from, piece->stride), back);
            float half_m = dio_lerp(map_line_width_m(line, to), map_line_width_m(line, from), back) / 2;
            add_rung(mesh, point, ribbon_height(world, point), (dio_vec2){side.x * half_m, side.y * half_m},
                     vertex, to == from);
        }
    }
}
