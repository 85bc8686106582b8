/* Rays against posed triangles. */
#include "scene/scene.h"

typedef struct search {
    const dio_scene *scene;
    const dio_drawable *drawable;
    dio_placement placement;
    dio_vec3 origin; /* of the ray, relative to the placement's */
    dio_vec3 direction;
    dio_hit hit;
    bool both_sides;
} search;

/* The slab test. A NaN, from a ray that runs along a face, leaves the interval as it was. */
static bool meets_box(const search *s) {
    dio_f4 inverse = 1.0f / dio_f4_from_vec3(s->direction, 1);
    dio_f4 offset = s->placement.box.center - dio_f4_from_vec3(s->origin, 0);
    dio_f4 extent = s->placement.box.extent + (s->placement.box.extent + dio_f4_abs(offset)) * 1e-5f;
    dio_f4 padding = dio_f4_flip(extent, inverse);
    dio_f4 entries = (offset - padding) * inverse;
    dio_f4 exits = (offset + padding) * inverse;
    float enter = 0;
    float leave = s->hit.distance;
    for (int axis = 0; axis < 3; axis++) {
        enter = dio_maxf(entries[axis], enter);
        leave = dio_minf(exits[axis], leave);
    }
    return enter <= leave;
}

/* What the vertex shader does, less its hooks. */
static dio_vec3 posed_vertex(const search *s, const dio_geometry *geometry, uint32_t vertex) {
    const dio_drawable *drawable = s->drawable;
    const dio_f4 *poses = s->scene->poses.texels.items;
    dio_f4 position = dio_geometry_position(geometry, vertex);
    if (geometry->morphs && drawable->weights != DIO_NONE) {
        for (uint32_t target = 0; target < drawable->mesh->morph_count; target++) {
            position += geometry->morphs[(size_t)target * geometry->vertex_count + vertex].position *
                        poses[drawable->weights + target / 4][target % 4];
        }
    }
    if (drawable->joints == DIO_NONE) {
        return dio_f4_to_vec3(dio_affine_apply(&s->placement.transform, position));
    }
    const dio_affine *joints = (const dio_affine *)&poses[drawable->joints];
    dio_f4 sum = {0};
    for (int stream = DIO_STREAM_JOINTS0; stream < DIO_STREAMS && geometry->streams[stream]; stream += 2) {
        for (size_t i = (size_t)vertex * 4; i < (size_t)vertex * 4 + 4; i++) {
            sum += dio_affine_apply(&joints[(uint32_t)geometry->streams[stream][i]], position) *
                   geometry->streams[stream + 1][i];
        }
    }
    return dio_f4_to_vec3(sum);
}

/* Moller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997). */
static void test_triangle(search *s, dio_vec3 a, dio_vec3 b, dio_vec3 c, bool double_sided) {
    const float edge_slack = 1e-6f; /* so that a ray cannot slip between two neighbours */
    dio_vec3 ab = dio_vec3_sub(b, a);
    dio_vec3 ac = dio_vec3_sub(c, a);
    dio_vec3 p = dio_vec3_cross(s->direction, ac);
    float determinant = dio_vec3_dot(ab, p);
    if (determinant == 0 || (!double_sided && (determinant < 0) != s->placement.mirrored)) {
        return;
    }
    dio_vec3 from_a = dio_vec3_sub(s->origin, a);
    dio_vec3 q = dio_vec3_cross(from_a, ab);
    float u = dio_vec3_dot(from_a, p) / determinant;
    float v = dio_vec3_dot(s->direction, q) / determinant;
    float distance = dio_vec3_dot(ac, q) / determinant;
    if (u >= -edge_slack && v >= -edge_slack && u + v <= 1 + edge_slack && distance >= 0 &&
        distance < s->hit.distance) {
        s->hit.entity = dio_entity_at(s->scene, s->drawable->entity);
        s->hit.distance = distance;
        s->hit.normal = dio_vec3_normalize(determinant > 0 ? dio_vec3_cross(ab, ac) : dio_vec3_cross(ac, ab));
    }
}

static void test_drawable(search *s) {
    dio_look look = dio_look_resolve(s->scene, s->drawable->entity);
    for (uint32_t part = 0; !look.hidden && part < s->drawable->mesh->part_count; part++) {
        const dio_geometry *geometry = &s->drawable->mesh->parts[part].geometry;
        const dio_material_desc *material = dio_drawable_material(s->scene, s->drawable, &look, part);
        if (geometry->topology != DIO_TOPOLOGY_TRIANGLES || material->shading == DIO_SHADING_SHADOW_CATCHER) {
            continue;
        }
        for (const uint32_t *corner = geometry->indices; corner < geometry->indices + geometry->index_count;
             corner += 3) {
            test_triangle(s, posed_vertex(s, geometry, corner[0]), posed_vertex(s, geometry, corner[1]),
                          posed_vertex(s, geometry, corner[2]), material->double_sided || s->both_sides);
        }
    }
}

bool dio_scene_pick_among(dio_scene *scene, dio_ray ray, dio_pick_filter filter, dio_hit *hit) {
    dio_scene_settle(scene);
    search s = {.scene = scene,
                .direction = dio_vec3_normalize(ray.direction),
                .hit.distance = INFINITY,
                .both_sides = filter.both_sides};
    dio_array_each (drawable, &scene->drawables) {
        if (!drawable->mesh || (filter.rows && !filter.rows[drawable->entity])) {
            continue;
        }
        s.drawable = drawable;
        s.placement = dio_drawable_placement(scene, drawable);
        s.origin = dio_dvec3_delta(ray.origin, s.placement.origin);
        if (!dio_box_is_empty(&s.placement.box) && meets_box(&s)) {
            test_drawable(&s);
        }
    }
    if (dio_is_null(s.hit.entity)) {
        return false;
    }
    *hit = s.hit;
    hit->position = dio_dvec3_offset(ray.origin, dio_vec3_scale(s.direction, s.hit.distance));
    return true;
}

bool dio_scene_pick(dio_scene *scene, dio_ray ray, dio_hit *hit) {
    return dio_scene_pick_among(scene, ray, (dio_pick_filter){0}, hit);
}

static void visit_drawable(search *s, void (*visit)(void *user, const dio_dvec3 corners[3]), void *user) {
    s->placement = dio_drawable_placement(s->scene, s->drawable);
    for (uint32_t part = 0; part < s->drawable->mesh->part_count; part++) {
        const dio_geometry *geometry = &s->drawable->mesh->parts[part].geometry;
        for (uint32_t i = 0; geometry->topology == DIO_TOPOLOGY_TRIANGLES && i < geometry->index_count;
             i += 3) {
            dio_dvec3 corners[3];
            for (uint32_t corner = 0; corner < 3; corner++) {
                corners[corner] = dio_dvec3_offset(s->placement.origin,
                                                   posed_vertex(s, geometry, geometry->indices[i + corner]));
            }
            visit(user, corners);
        }
    }
}

void dio_entity_triangles(dio_scene *scene, dio_entity entity,
                          void (*visit)(void *user, const dio_dvec3 corners[3]), void *user) {
    dio_scene_settle(scene);
    uint32_t top = dio_entity_alive(scene, entity) ? entity.index : DIO_NONE;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        bool own = row == top || (scene->infos[row].node != DIO_NONE &&
                                  scene->infos[row].instance == scene->infos[top].instance);
        for (uint32_t slot = own ? scene->infos[row].first_drawable : DIO_NONE; slot != DIO_NONE;
             slot = scene->drawables.items[slot].next) {
            visit_drawable(&(search){scene, &scene->drawables.items[slot]}, visit, user);
        }
    }
}
