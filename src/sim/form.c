#include "sim/form.h"

#include "base/memory.h"
#include "sim/convex.h"
#include "sim/fields.h"

/* A hull with too many points keeps only those that are outermost in one of 386 directions: the points
 * on the surface of a cubic lattice, 9 to a side. */
enum {
    LATTICE_REACH = 4,
    LATTICE_SIDE = 2 * LATTICE_REACH + 1,
    LATTICE_POINTS = LATTICE_SIDE * LATTICE_SIDE * LATTICE_SIDE,
};

static dio_bounds bounds_of(const dio_shape_desc *shape) {
    dio_convex convex = dio_convex_place(shape, (dio_dvec3){0}, DIO_QUAT_IDENTITY);
    return dio_convex_bounds(&convex);
}

static uint32_t keep_outermost(const dio_shape_desc *hull, dio_vec3 *kept) {
    uint32_t indices[DIO_MAX_HULL_POINTS];
    uint32_t count = 0;
    for (int i = 0; i < LATTICE_POINTS; i++) {
        int at[3] = {i % LATTICE_SIDE, i / LATTICE_SIDE % LATTICE_SIDE, i / (LATTICE_SIDE * LATTICE_SIDE)};
        dio_dvec3 way = {at[0] - LATTICE_REACH, at[1] - LATTICE_REACH, at[2] - LATTICE_REACH};
        if (fabs(way.x) < LATTICE_REACH && fabs(way.y) < LATTICE_REACH && fabs(way.z) < LATTICE_REACH) {
            continue;
        }
        indices[count] = dio_farthest_point(hull, way);
        uint32_t first = 0;
        while (indices[first] != indices[count]) {
            first++;
        }
        if (first == count) {
            kept[count] = hull->points[indices[count]];
            count++;
        }
    }
    return count;
}

static bool copy_hull(dio_form *form, const dio_shape_desc *hull) {
    dio_vec3 kept[DIO_MAX_HULL_POINTS];
    bool exact = hull->point_count <= DIO_MAX_HULL_POINTS;
    form->shape.point_count = exact ? hull->point_count : keep_outermost(hull, kept);
    form->shape.points = dio_copy(exact ? hull->points : kept, form->shape.point_count * sizeof *kept);
    return form->shape.points != NULL;
}

static bool copy_mesh(dio_form *form, const dio_shape_desc *mesh) {
    uint32_t count = mesh->indices ? mesh->index_count : mesh->point_count;
    dio_vec3 *points = dio_alloc_raw(count, sizeof *points);
    form->shape.points = points;
    form->shape.point_count = count;
    if (!points || !dio_tree_reserve(&form->triangles, count / 3)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = mesh->points[mesh->indices ? mesh->indices[i] : i];
    }
    for (uint32_t i = 0; i < count; i += 3) {
        const dio_vec3 *p = points + i;
        dio_bounds bounds = {dio_d3(dio_vec3_min(dio_vec3_min(p[0], p[1]), p[2])),
                             dio_d3(dio_vec3_max(dio_vec3_max(p[0], p[1]), p[2]))};
        dio_tree_insert(&form->triangles, bounds, i);
    }
    return true;
}

dio_form *dio_form_create(const dio_shape_desc *shape, dio_error *error) {
    if (!dio_shape_check(shape, error)) {
        return NULL;
    }
    dio_form *form = dio_new(dio_form);
    if (form) {
        form->shape = (dio_shape_desc){shape->kind, shape->offset, shape->half_extents, shape->radius,
                                       shape->half_height};
    }
    if (!form || (shape->kind == DIO_SHAPE_HULL && !copy_hull(form, shape)) ||
        (shape->kind == DIO_SHAPE_MESH && !copy_mesh(form, shape))) {
        dio_form_destroy(form);
        dio_fail_memory(error);
        return NULL;
    }
    dio_bounds bounds = bounds_of(&form->shape);
    form->center = dio_bounds_center(bounds);
    form->half_extents = dio_d3_sub(bounds.max, form->center);
    return form;
}

void dio_form_destroy(dio_form *form) {
    if (form) {
        dio_free((void *)form->shape.points);
        dio_tree_free(&form->triangles);
        dio_free(form);
    }
}

dio_vec3 dio_form_inset_point(const dio_form *form, uint32_t index, float inset) {
    dio_dvec3 point = dio_d3(form->shape.points[index]);
    dio_dvec3 out = dio_d3_sub(dio_d3_add(point, dio_d3(form->shape.offset)), form->center);
    dio_dvec3 half = form->half_extents;
    double least = 2.0 * inset + DIO_MIN_SHAPE_METRES;
    dio_dvec3 share = {out.x / DIO_MAX(half.x, least), out.y / DIO_MAX(half.y, least),
                       out.z / DIO_MAX(half.z, least)};
    return dio_d3_narrow(dio_d3_add_scaled(point, share, -inset));
}

static dio_dvec3 magnitudes(dio_dvec3 v) {
    return (dio_dvec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/* Turning half extents by these gives the half extents of the turned box. */
static dio_axes spread(const dio_axes *axes) {
    return (dio_axes){magnitudes(axes->x), magnitudes(axes->y), magnitudes(axes->z)};
}

dio_bounds dio_form_bounds(const dio_form *form, dio_pose pose) {
    dio_axes axes = dio_axes_of(pose.rotation);
    dio_axes widths = spread(&axes);
    dio_dvec3 center = dio_d3_add(pose.position, dio_axes_to_world(&axes, form->center));
    dio_dvec3 half = dio_axes_to_world(&widths, form->half_extents);
    return (dio_bounds){dio_d3_sub(center, half), dio_d3_add(center, half)};
}

typedef struct mesh_visit {
    const dio_vec3 *points;
    dio_solid solid;
    dio_solid_fn *visit;
    void *context;
} mesh_visit;

static void visit_triangle(void *context, uint32_t first_point) {
    mesh_visit *mesh = context;
    mesh->solid.shape.points = mesh->points + first_point;
    mesh->visit(mesh->context, &mesh->solid);
}

void dio_form_gather(const dio_form *form, dio_solid owner, const dio_sweep *sweep, dio_solid_fn *visit,
                     void *context) {
    owner.shape = form->shape;
    if (form->shape.kind != DIO_SHAPE_MESH) {
        visit(context, &owner);
        return;
    }
    owner.shape.kind = DIO_SHAPE_HULL;
    owner.shape.point_count = 3;
    dio_axes axes = dio_axes_of(owner.pose.rotation);
    dio_axes widths = spread(&axes);
    dio_dvec3 origin = dio_axes_to_local(&axes, dio_d3_sub(sweep->origin, owner.pose.position));
    dio_tree_sweep(&form->triangles, dio_d3_sub(origin, dio_d3(form->shape.offset)),
                   dio_axes_to_local(&axes, dio_d3(sweep->motion)),
                   dio_axes_to_local(&widths, dio_d3(sweep->half_extents)), visit_triangle,
                   &(mesh_visit){form->shape.points, owner, visit, context});
}
