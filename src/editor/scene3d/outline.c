/* Lines for what cannot be seen: colliders, hidden primitives, and where lights point. */
#include "editor/scene3d/scene3d.h"

#include <diorama/effects.h>

#define FIXED_COLOR 0x62E6A8
#define MOVING_COLOR 0x5CC8FF
#define SENSOR_COLOR 0xE68CFF
#define HIDDEN_COLOR 0xA9AEBC
#define LIGHT_COLOR 0xFFD98A

enum {
    CIRCLE_STEPS = 32,
    HULL_LOOPS = 6,
    MOST_TRIANGLES = 4000 /* of one mesh */
};

typedef struct pen {
    dio_scene *scene;
    dio_pose pose;
    dio_line_style style;
    dio_vec3 shift; /* of the triangles that are drawn */
    uint32_t triangles;
} pen;

static dio_dvec3 place_of(const pen *p, dio_vec3 point) {
    return dio_dvec3_offset(p->pose.position, dio_quat_rotate(p->pose.rotation, point));
}

static dio_vec3 around(dio_vec3 u, dio_vec3 v, int step) {
    float angle = 2 * DIO_PI * ((float)step + 0.5f) / CIRCLE_STEPS;
    return dio_vec3_add_scaled(dio_vec3_scale(u, cosf(angle)), v, sinf(angle));
}

/* A circle across `axis`, whose halves are pulled apart along Y by `stretch` each. */
static void draw_loop(const pen *p, int axis, float radius, float height, float stretch) {
    dio_dvec3 points[CIRCLE_STEPS];
    for (int step = 0; step < CIRCLE_STEPS; step++) {
        dio_vec3 point = dio_vec3_scale(
            around(dio_unit_axis((axis + 1) % 3), dio_unit_axis((axis + 2) % 3), step), radius);
        point.y += height + copysignf(stretch, point.y);
        points[step] = place_of(p, point);
    }
    dio_draw_path(p->scene, points, CIRCLE_STEPS, true, &p->style);
}

static void draw_round(const pen *p, dio_shape_kind kind, float radius, float half_height) {
    half_height = kind == DIO_SHAPE_SPHERE ? 0 : half_height;
    draw_loop(p, 1, radius, half_height, 0);
    draw_loop(p, 1, radius, -half_height, 0);
    for (int side = 0; kind == DIO_SHAPE_CYLINDER && side < 4; side++) {
        dio_vec3 out = dio_vec3_scale(dio_unit_axis(side & 2), side & 1 ? radius : -radius);
        dio_draw_line(p->scene, place_of(p, (dio_vec3){out.x, -half_height, out.z}),
                      place_of(p, (dio_vec3){out.x, half_height, out.z}), &p->style);
    }
    for (int axis = 0; kind != DIO_SHAPE_CYLINDER && axis < 3; axis += 2) {
        draw_loop(p, axis, radius, 0, half_height);
    }
}

/* A hull is drawn as its silhouettes from a few sides: each is the points that stand out furthest around one
 * direction. The sides are askew, so that no face of an upright model ties. */
static dio_vec3 hull_direction(int loop, int step) {
    dio_quat side = dio_quat_mul(dio_quat_axis_angle(dio_unit_axis(1), 0.3f + DIO_PI * (float)loop / 3),
                                 dio_quat_axis_angle(dio_unit_axis(0), loop < HULL_LOOPS / 2 ? 0.2f : 1.1f));
    return dio_quat_rotate(side, around(dio_unit_axis(0), dio_unit_axis(1), step));
}

typedef struct hull {
    dio_pose pose;
    bool started;
    dio_vec3 directions[HULL_LOOPS * CIRCLE_STEPS], extremes[HULL_LOOPS * CIRCLE_STEPS];
} hull;

static void wrap_point(hull *h, dio_vec3 point) {
    for (size_t i = 0; i < DIO_COUNT(h->extremes); i++) {
        if (!h->started || dio_vec3_dot(dio_vec3_sub(point, h->extremes[i]), h->directions[i]) > 0) {
            h->extremes[i] = point;
        }
    }
    h->started = true;
}

static void wrap_triangle(void *user, const dio_dvec3 corners[3]) {
    hull *h = user;
    for (int i = 0; i < 3; i++) {
        wrap_point(h, dio_quat_rotate(dio_quat_inverse(h->pose.rotation),
                                      dio_dvec3_delta(corners[i], h->pose.position)));
    }
}

static void draw_hull(const pen *p, const dio_thing *thing, dio_pose entity_pose) {
    const dio_shape_desc *shape = &thing->source->body.shape;
    hull h = {entity_pose};
    for (int i = 0; i < HULL_LOOPS * CIRCLE_STEPS; i++) {
        h.directions[i] = hull_direction(i / CIRCLE_STEPS, i % CIRCLE_STEPS);
    }
    for (uint32_t i = 0; i < shape->point_count; i++) {
        wrap_point(&h, shape->points[i]);
    }
    if (!shape->points) {
        dio_entity_triangles(p->scene, thing->drawn, wrap_triangle, &h);
    }
    for (int loop = 0; loop < HULL_LOOPS; loop++) {
        dio_dvec3 points[CIRCLE_STEPS];
        for (int step = 0; step < CIRCLE_STEPS; step++) {
            points[step] = place_of(p, h.extremes[loop * CIRCLE_STEPS + step]);
        }
        dio_draw_path(p->scene, points, CIRCLE_STEPS, true, &p->style);
    }
}

static void draw_triangle(void *user, const dio_dvec3 corners[3]) {
    pen *p = user;
    dio_dvec3 shifted[3];
    for (int i = 0; i < 3; i++) {
        shifted[i] = dio_dvec3_offset(corners[i], p->shift);
    }
    if (p->triangles++ < MOST_TRIANGLES) {
        dio_draw_path(p->scene, shifted, 3, true, &p->style);
    }
}

static void draw_collider(pen *p, const dio_thing *thing) {
    const dio_body_desc *body = &thing->source->body;
    const dio_shape_desc *shape = &body->shape;
    dio_pose entity_pose = p->pose;
    p->shift = dio_quat_rotate(p->pose.rotation, shape->offset);
    p->pose.position = place_of(p, shape->offset);
    p->style.ink.color = dio_srgb(body->sensor                   ? SENSOR_COLOR
                                  : body->kind == DIO_BODY_FIXED ? FIXED_COLOR
                                                                 : MOVING_COLOR);
    if (shape->kind == DIO_SHAPE_BOX) {
        dio_draw_box(p->scene, p->pose.position, p->pose.rotation, dio_vec3_scale(shape->half_extents, 2),
                     &p->style);
    } else if (shape->kind == DIO_SHAPE_HULL) {
        draw_hull(p, thing, entity_pose);
    } else if (shape->kind != DIO_SHAPE_MESH) {
        draw_round(p, shape->kind, shape->radius, shape->half_height);
    } else if (!shape->points) {
        dio_entity_triangles(p->scene, thing->drawn, draw_triangle, p);
    }
    for (uint32_t i = 0; shape->kind == DIO_SHAPE_MESH && shape->points && i + 2 < shape->point_count;
         i += 3) {
        const dio_vec3 *at = &shape->points[i];
        dio_draw_path(p->scene, (dio_dvec3[]){place_of(p, at[0]), place_of(p, at[1]), place_of(p, at[2])}, 3,
                      true, &p->style);
    }
}

static void draw_light(pen *p, const dio_item *item) {
    dio_json target = dio_item_get(item, "target");
    dio_json angle = dio_item_get(item, "angle");
    dio_json range = dio_item_get(item, "distance");
    dio_vec3 aim = dio_dvec3_delta(dio_json_dvec3(&target, NULL, (dio_dvec3){0}), item->world.position);
    bool is_spot = strcmp(item->kind, "spot") == 0;
    p->style.ink.color = dio_srgb(LIGHT_COLOR);
    if (strcmp(item->kind, "point") == 0) {
        draw_round(p, DIO_SHAPE_SPHERE, dio_json_float(&range, NULL, 0), 0);
    } else if (is_spot || strcmp(item->kind, "directional") == 0) {
        dio_draw_line(p->scene, p->pose.position, dio_dvec3_offset(p->pose.position, aim), &p->style);
    }
    if (is_spot) {
        float spread = dio_json_float(&angle, NULL, DIO_PI / 3);
        float radius = dio_vec3_length(aim) * sinf(spread);
        p->pose = (dio_pose){dio_dvec3_offset(item->world.position, dio_vec3_scale(aim, cosf(spread))),
                             dio_quat_look(aim, dio_unit_axis(1))};
        draw_loop(p, 2, radius, 0, 0);
        for (int side = 0; side < 4; side++) {
            dio_vec3 rim = dio_vec3_scale(dio_unit_axis(side / 2), side % 2 ? radius : -radius);
            dio_draw_line(p->scene, item->world.position, place_of(p, rim), &p->style);
        }
    }
}

void dio_level_outline(void *user, const dio_item *item) {
    const dio_level_editing *editing = user;
    const dio_thing *thing = dio_level_editing_thing(editing, item);
    pen p = {dio_app_scene(editing->app),
             {item->world.position, item->world.rotation},
             {{.transparency = item->selected ? 0 : 0.35f, .on_top = true},
              (item->selected ? 1.6f : 1.1f) * dio_app_ui(editing->app)->ratio}};
    if (!thing && item->selected) {
        draw_light(&p, item);
    } else if (thing && thing->source->has_body) {
        draw_collider(&p, thing);
    } else if (thing && !thing->source->visible && thing->source->model == DIO_NONE) {
        p.style.ink.color = dio_srgb(HIDDEN_COLOR);
        dio_draw_box(p.scene, p.pose.position, p.pose.rotation,
                     dio_vec3_times(thing->source->size, item->world.scale), &p.style);
    }
}
