#include "asset/shape.h"

/* Adds the quad's area, as a vector, to each corner. Both diagonals count alike, so that a symmetrical grid
 * is shaded symmetrically. */
static void add_quad(dio_shape *shape, const uint32_t corners[4]) {
    const dio_vec3 *positions = shape->positions.items;
    dio_vec3 area = dio_vec3_cross(dio_vec3_sub(positions[corners[2]], positions[corners[0]]),
                                   dio_vec3_sub(positions[corners[3]], positions[corners[1]]));
    for (int i = 0; i < 4; i++) {
        shape->normals.items[corners[i]] = dio_vec3_add(shape->normals.items[corners[i]], area);
    }
    dio_shape_triangle(shape, corners[0], corners[1], corners[2]);
    dio_shape_triangle(shape, corners[0], corners[2], corners[3]);
}

/* A row that is all one point has one normal. */
static void finish_row(const dio_vec3 *positions, dio_vec3 *normals, uint32_t columns) {
    dio_vec3 sum = {0};
    bool is_pole = true;
    for (uint32_t i = 0; i < columns; i++) {
        sum = dio_vec3_add(sum, normals[i]);
        is_pole &= dio_vec3_length(dio_vec3_sub(positions[i], positions[0])) == 0;
    }
    for (uint32_t i = 0; i < columns; i++) {
        normals[i] = dio_vec3_normalize(is_pole ? sum : normals[i]);
    }
}

void dio_shape_join_grid(dio_shape *shape, uint32_t columns, bool closed) {
    uint32_t count = shape->failed ? 0 : shape->positions.count;
    for (uint32_t row = 0; row + columns < count; row += columns) {
        for (uint32_t column = 0; column < columns - !closed; column++) {
            uint32_t left = row + column;
            uint32_t right = row + (column + 1) % columns;
            add_quad(shape, (const uint32_t[]){left, right, right + columns, left + columns});
        }
    }
    for (uint32_t row = 0; row < count; row += columns) {
        finish_row(&shape->positions.items[row], &shape->normals.items[row], columns);
    }
}
