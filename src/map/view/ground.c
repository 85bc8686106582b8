#include "map/view/ground.h"

#define STEEPEST 1.5            /* rise over run that a stride allows for */
#define LEAST_STRIDE 0.002      /* of the distance so far */
#define LEAST_SIGHT_STRIDE 0.01 /* a label is worth less care than a pick */

enum {
    MOST_STRIDES = 4096,
    HALVINGS = 24
};

float dio_map_elevation(const map_stream *stream, dio_map_point point) {
    const map_tree *tree = &stream->catalog.tree;
    uint32_t tile = dio_map_leaf_under(&stream->cut, tree, point);
    const map_parcel *parcel = tile != MAP_NO_TILE ? dio_map_resident(stream, MAP_CARGO_HEIGHTS, tile) : NULL;
    if (!parcel) {
        return tile == MAP_NO_TILE ? 0 : tree->floor_m;
    }
    const map_rung *rung = map_rung_of(tree, tile);
    dio_map_point corner = map_corner_of(tree, tile);
    uint32_t x = map_part_at(point.x - corner.x, rung->tile_km.x, rung->squares[0]);
    uint32_t y = map_part_at(point.y - corner.y, rung->tile_km.y, rung->squares[1]);
    float across = dio_clamp((float)((point.x - corner.x) / rung->tile_km.x * rung->squares[0] - x), 0, 1);
    float down = dio_clamp((float)((point.y - corner.y) / rung->tile_km.y * rung->squares[1] - y), 0, 1);
    float h[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint8_t *texel = map_texel((const map_image *)parcel->digest.data, 0, x + i % 2, y + i / 2);
        h[i] = map_height_metres((int32_t)map_pair(texel));
    }
    return across + down <= 1 ? h[0] + across * (h[1] - h[0]) + down * (h[2] - h[0])
                              : h[3] + (1 - across) * (h[2] - h[3]) + (1 - down) * (h[1] - h[3]);
}

dio_dvec3 dio_map_surface_place(map_ground ground, dio_map_point point) {
    return (dio_dvec3){point.x * MAP_METRES_PER_KM,
                       dio_maxf(dio_map_elevation(ground.stream, point), 0) * ground.exaggeration,
                       point.y * MAP_METRES_PER_KM};
}

static dio_dvec3 along(dio_ray ray, double metres) {
    return (dio_dvec3){ray.origin.x + ray.direction.x * metres, ray.origin.y + ray.direction.y * metres,
                       ray.origin.z + ray.direction.z * metres};
}

static double clearance(map_ground ground, dio_ray ray, double metres) {
    dio_dvec3 place = along(ray, metres);
    return place.y - dio_map_surface_place(ground, map_point_of(place)).y;
}

/* The last two distances of a march along a ray. */
typedef struct stride {
    double from, to;
    bool struck; /* the second is below the surface */
} stride;

/* Each stride is as long as the clearance proves safe. */
static stride march(map_ground ground, dio_ray ray, double limit, double least_stride) {
    double closing =
        STEEPEST * ground.exaggeration * hypotf(ray.direction.x, ray.direction.z) + fabsf(ray.direction.y);
    stride last = {0};
    for (int i = 0; i < MOST_STRIDES && last.to < limit; i++) {
        double gap = clearance(ground, ray, last.to);
        last.struck = !(gap > 0);
        if (last.struck) {
            break;
        }
        last = (stride){last.to, last.to + fmax(gap / closing, least_stride * last.to)};
    }
    return last;
}

bool dio_map_cast(map_ground ground, dio_ray ray, dio_dvec3 *hit) {
    if (!(ray.direction.y < -1e-4f)) {
        return false;
    }
    stride last = march(ground, ray, HUGE_VAL, LEAST_STRIDE);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (last.from + last.to) / 2;
        *(clearance(ground, ray, middle) > 0 ? &last.from : &last.to) = middle;
    }
    *hit = along(ray, last.to);
    return true;
}

bool dio_map_hides(map_ground ground, dio_dvec3 eye, dio_dvec3 place) {
    dio_vec3 way = dio_dvec3_delta(place, eye);
    float metres = dio_vec3_length(way);
    return metres > 0 &&
           march(ground, (dio_ray){eye, dio_vec3_scale(way, 1 / metres)}, metres, LEAST_SIGHT_STRIDE).struck;
}
