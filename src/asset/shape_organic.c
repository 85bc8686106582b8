/* Shapes that are irregular on purpose. */
#include "asset/shape.h"

#include "base/noise.h"

#define GOLDEN_ANGLE 2.399963f
#define WELD_METRES 0.002f
#define LOWEST_LEAF (-0.75f) /* as a sine: the underside needs none */
#define LEAF_TILT 0.7f

static dio_vec3 random_offset(dio_splitmix *random) {
    dio_vec3 offset;
    offset.x = dio_splitmix_range(random, -1, 1);
    offset.y = dio_splitmix_range(random, -1, 1);
    offset.z = dio_splitmix_range(random, -1, 1);
    return offset;
}

void dio_shape_leaves(dio_shape *shape, float radius, uint32_t count, float card_size, uint32_t seed) {
    dio_splitmix random = {seed};
    for (uint32_t i = 0; i < count; i++) {
        float y = dio_lerp(1, LOWEST_LEAF, ((float)i + 0.5f) / (float)count);
        float angle = GOLDEN_ANGLE * (float)(i + seed % 64);
        dio_vec3 out = {sqrtf(1 - y * y) * dio_cos(angle), y, sqrtf(1 - y * y) * dio_sin(angle)};
        dio_vec3 middle = dio_vec3_scale(out, radius * dio_splitmix_range(&random, 0.92f, 1.08f));
        dio_vec3 facing = dio_vec3_add_scaled(out, random_offset(&random), LEAF_TILT);
        dio_vec3 right = dio_vec3_normalize(dio_vec3_cross(random_offset(&random), facing));
        dio_vec3 up = dio_vec3_normalize(dio_vec3_cross(facing, right));
        uint32_t first = shape->positions.count;
        for (int corner = 0; corner < 4; corner++) {
            dio_vec2 uv = {(float)(corner & 1), (float)(corner >> 1)};
            dio_vec3 place = dio_vec3_add_scaled(middle, right, (uv.x - 0.5f) * card_size);
            place = dio_vec3_add_scaled(place, up, (0.5f - uv.y) * card_size);
            dio_shape_vertex(shape, place, dio_vec3_normalize(place), uv);
        }
        dio_shape_triangle(shape, first, first + 2, first + 1);
        dio_shape_triangle(shape, first + 1, first + 2, first + 3);
    }
}

void dio_shape_roughen(dio_shape *shape, float metres, uint32_t seed) {
    dio_array_each (position, &shape->positions) {
        const float cell[] = {roundf(position->x / WELD_METRES) + 0.0f,
                              roundf(position->y / WELD_METRES) + 0.0f,
                              roundf(position->z / WELD_METRES) + 0.0f}; /* adding zero turns -0 into 0 */
        dio_splitmix random = {dio_hash(cell, sizeof cell, seed)};
        *position = dio_vec3_add_scaled(*position, random_offset(&random), metres);
    }
}
