#include "base/memory.h"
#include "sim/fields.h"
#include "sim/vector.h"

enum {
    MAX_POINTS = 6000000 /* and as many indices */
};

static bool within_reach(dio_vec3 point) {
    return dio_d3_length(dio_d3(point)) <= DIO_MAX_SHAPE_METRES;
}

static bool check_points(const char *name, const dio_shape_desc *shape, dio_error *error) {
    if (!shape->points || shape->point_count < 3) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: it needs at least 3 points, and has %u", name,
                        shape->points ? shape->point_count : 0);
    }
    if (shape->point_count > MAX_POINTS) {
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: it has %u points, and the limit is %d", name,
                        shape->point_count, MAX_POINTS);
    }
    for (uint32_t i = 0; i < shape->point_count; i++) {
        if (!within_reach(shape->points[i])) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: point %u is not finite, or is more than %g m out",
                            name, i, DIO_MAX_SHAPE_METRES);
        }
    }
    return true;
}

static bool check_triangles(const dio_shape_desc *mesh, dio_error *error) {
    uint32_t corners = mesh->indices ? mesh->index_count : mesh->point_count;
    if (corners == 0 || corners % 3 != 0) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "mesh: %u %s do not make whole triangles", corners,
                        mesh->indices ? "indices" : "points");
    }
    if (corners > MAX_POINTS) {
        return dio_fail(error, DIO_ERROR_LIMIT, "mesh: it has %u triangles, and the limit is %d", corners / 3,
                        MAX_POINTS / 3);
    }
    for (uint32_t i = 0; mesh->indices && i < corners; i++) {
        if (mesh->indices[i] >= mesh->point_count) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "mesh: index %u is %u, and there are only %u points",
                            i, mesh->indices[i], mesh->point_count);
        }
    }
    return true;
}

bool dio_shape_check(const dio_shape_desc *shape, dio_error *error) {
    if (!within_reach(shape->offset)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "shape: offset is not finite, or is more than %g m",
                        DIO_MAX_SHAPE_METRES);
    }
    const float least = DIO_MIN_SHAPE_METRES;
    const float most = DIO_MAX_SHAPE_METRES;
    const dio_field box[] = {
        {"half_extents.x", shape->half_extents.x, least, most},
        {"half_extents.y", shape->half_extents.y, least, most},
        {"half_extents.z", shape->half_extents.z, least, most},
    };
    const dio_field turned[] = {
        {"radius", shape->radius, least, most},
        {"half_height", shape->half_height, shape->kind == DIO_SHAPE_CAPSULE ? 0 : least, most},
    };
    switch (shape->kind) {
    case DIO_SHAPE_BOX:
        return dio_fields_check("box", box, DIO_COUNT(box), error);
    case DIO_SHAPE_SPHERE:
        return dio_fields_check("sphere", turned, 1, error);
    case DIO_SHAPE_CAPSULE:
        return dio_fields_check("capsule", turned, DIO_COUNT(turned), error);
    case DIO_SHAPE_CYLINDER:
        return dio_fields_check("cylinder", turned, DIO_COUNT(turned), error);
    case DIO_SHAPE_HULL:
        return check_points("hull", shape, error);
    case DIO_SHAPE_MESH:
        return check_points("mesh", shape, error) && check_triangles(shape, error);
    default:
        return dio_fail(error, DIO_ERROR_ARGUMENT,
                        "shape: kind must be a box, sphere, capsule, cylinder, hull or mesh");
    }
}
