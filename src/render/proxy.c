/* The ellipsoid that casts a shadow for a mass of leaf cards. */
#include "render/resident.h"

#include "asset/shape.h"

#define SHARE_OF_BOUNDS 0.7f /* cards thin out towards the edge, and those there should catch the sun */

enum {
    SIDES = 10 /* which makes 80 triangles */
};

bool dio_resident_make_proxy(dio_gpu *gpu, dio_resident_part *part, const dio_geometry *source) {
    if (part->proxy.vertex_array) {
        return true;
    }
    dio_shape ball = {0};
    dio_shape_sphere(&ball, SHARE_OF_BOUNDS, SIDES);
    dio_array_each (position, &ball.positions) {
        *position = dio_f4_to_vec3(source->box.center + source->box.extent * dio_f4_from_vec3(*position, 0));
    }
    bool ok = !ball.failed;
    if (ok) {
        dio_gpu_write_geometry(gpu, &part->proxy,
                               &(dio_geometry){DIO_TOPOLOGY_TRIANGLES,
                                               ball.positions.count,
                                               ball.indices.count,
                                               {(float *)ball.positions.items},
                                               ball.indices.items});
    }
    dio_shape_free(&ball);
    return ok;
}
