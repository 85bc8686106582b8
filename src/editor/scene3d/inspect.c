/* The inspector's rows for entities, colliders and lights, and what follows from moving them. */
#include "editor/scene3d/scene3d.h"

#include "base/text.h"

#define THINNEST_METRES 0.005f
#define FIT_GRAIN_METRES 1e-3
#define WHITE 0xFFFFFF
#define LARGEST 1e6

#define HALF_EXTENTS "collider.shape.halfExtents"
#define RADIUS "collider.shape.radius"
#define HALF_HEIGHT "collider.shape.halfHeight"
#define OFFSET "collider.offset"

static const char *const SHAPES[] = {"box", "sphere", "capsule", "cylinder", "convex", "trimesh", NULL};

static void begin_section(dio_ui *ui, const char *title) {
    dio_ui_separator(ui);
    dio_ui_heading(ui, title);
}

/* ---- Colliders. A shape has no scale of its own, so it is resized along with what it belongs to ---- */

typedef struct measure {
    const dio_transform *world;
    dio_vec3 low, high;
} measure;

static void measure_triangle(void *user, const dio_dvec3 corners[3]) {
    measure *m = user;
    for (int i = 0; i < 3; i++) {
        dio_vec3 point = dio_quat_rotate(dio_quat_inverse(m->world->rotation),
                                         dio_dvec3_delta(corners[i], m->world->position));
        m->low = dio_vec3_min(m->low, point);
        m->high = dio_vec3_max(m->high, point);
    }
}

static double tidy(double metres) {
    return rint(metres / FIT_GRAIN_METRES) * FIT_GRAIN_METRES;
}

static void set_or_remove(dio_editor *editor, const dio_item *item, const char *path, bool wanted,
                          double value) {
    if (wanted) {
        dio_item_set_number(editor, item, path, tidy(value));
    } else {
        dio_item_set(editor, item, path, NULL);
    }
}

/* Gives the collider the numbers that a shape needs to hold what is drawn, and takes away the others. */
static void fit_collider(dio_editor *editor, const dio_item *item, const dio_thing *thing,
                         dio_shape_kind kind) {
    measure m = {&item->world, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    dio_entity_triangles(editor->scene, thing->drawn, measure_triangle, &m);
    if (m.low.x > m.high.x) {
        m = (measure){NULL, {-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    }
    dio_vec3 half = dio_vec3_max(dio_vec3_scale(dio_vec3_sub(m.high, m.low), 0.5f),
                                 (dio_vec3){THINNEST_METRES, THINNEST_METRES, THINNEST_METRES});
    dio_dvec3 middle = {tidy((m.low.x + m.high.x) / 2), tidy((m.low.y + m.high.y) / 2),
                        tidy((m.low.z + m.high.z) / 2)};
    float radius = dio_maxf(dio_maxf(half.x, half.z), kind == DIO_SHAPE_SPHERE ? half.y : 0);
    radius = kind == DIO_SHAPE_CAPSULE ? dio_minf(radius, half.y) : radius;
    if (kind == DIO_SHAPE_BOX) {
        dio_item_set_vector(editor, item, HALF_EXTENTS,
                            (dio_dvec3){tidy(half.x), tidy(half.y), tidy(half.z)});
    } else {
        dio_item_set(editor, item, HALF_EXTENTS, NULL);
    }
    set_or_remove(editor, item, RADIUS, kind > DIO_SHAPE_BOX && kind < DIO_SHAPE_HULL, radius);
    set_or_remove(editor, item, HALF_HEIGHT, kind == DIO_SHAPE_CAPSULE || kind == DIO_SHAPE_CYLINDER,
                  half.y - (kind == DIO_SHAPE_CAPSULE ? radius : 0));
    dio_item_set(editor, item, "collider.shape.points", NULL);
    if (kind < DIO_SHAPE_HULL && (middle.x != 0 || middle.y != 0 || middle.z != 0)) {
        dio_item_set_vector(editor, item, OFFSET, middle);
    } else {
        dio_item_set(editor, item, OFFSET, NULL);
    }
}

static void stretch_member(dio_editor *editor, const dio_item *item, const char *path, dio_vec3 by) {
    dio_json at = dio_item_get(item, path);
    if (dio_json_get_type(&at) == DIO_JSON_NUMBER) {
        dio_item_set_number(editor, item, path, dio_json_number(&at, NULL, 0) * by.x);
    } else if (at.value) {
        dio_dvec3 v = dio_json_dvec3(&at, NULL, (dio_dvec3){0});
        dio_item_set_vector(editor, item, path, (dio_dvec3){v.x * by.x, v.y * by.y, v.z * by.z});
    }
}

static float ratio(float after, float before) {
    return before != 0 && after != 0 ? after / before : 1;
}

static void stretch_collider(dio_editor *editor, const dio_item *item, dio_vec3 after, dio_vec3 before) {
    dio_vec3 by = {ratio(after.x, before.x), ratio(after.y, before.y), ratio(after.z, before.z)};
    if (by.x == 1 && by.y == 1 && by.z == 1) {
        return;
    }
    dio_vec3 size = dio_vec3_abs(by);
    stretch_member(editor, item, HALF_EXTENTS, size);
    stretch_member(editor, item, RADIUS, (dio_vec3){size.x != 1 ? size.x : size.z});
    stretch_member(editor, item, HALF_HEIGHT, (dio_vec3){size.y});
    stretch_member(editor, item, OFFSET, by);
}

void dio_level_amend(void *user, dio_editor *editor, const dio_item *item, const dio_item *after) {
    (void)user;
    dio_json target = dio_item_get(item, "target");
    if (item->list == DIO_LIST_LIGHTS && target.value) {
        dio_dvec3 from = item->local.position;
        dio_dvec3 to = after->local.position;
        dio_dvec3 aim = dio_json_dvec3(&target, NULL, (dio_dvec3){0});
        dio_item_set_vector(editor, item, "target",
                            (dio_dvec3){aim.x + to.x - from.x, aim.y + to.y - from.y, aim.z + to.z - from.z});
    } else if (after->parent != item->parent) {
        dio_item_set(editor, item, "socket", NULL); /* its size in the world has not changed */
    } else {
        stretch_collider(editor, item, after->local.scale, item->local.scale);
    }
}

static void inspect_shape(dio_editor *editor, const dio_item *item, const dio_thing *thing) {
    dio_shape_kind kind = thing->source->body.shape.kind;
    const char *chosen =
        dio_inspect_choice(editor, item, &(dio_item_row){"Shape", "collider.shape.kind"}, SHAPES);
    if (kind == DIO_SHAPE_BOX) {
        dio_inspect_vector(editor, item,
                           &(dio_item_row){"Half size", HALF_EXTENTS, .low = THINNEST_METRES, LARGEST});
    } else if (kind < DIO_SHAPE_HULL) {
        dio_inspect_number(editor, item, &(dio_item_row){"Radius", RADIUS, .low = THINNEST_METRES, LARGEST});
    }
    if (kind == DIO_SHAPE_CAPSULE || kind == DIO_SHAPE_CYLINDER) {
        dio_inspect_number(editor, item,
                           &(dio_item_row){"Half height", HALF_HEIGHT, .low = THINNEST_METRES, LARGEST});
    }
    dio_inspect_vector(editor, item, &(dio_item_row){"Offset", OFFSET});
    if (dio_ui_button(editor->ui, "Fit to what is drawn") || chosen) {
        fit_collider(editor, item, thing,
                     chosen ? (dio_shape_kind)(DIO_SHAPE_BOX + dio_text_find(SHAPES, chosen)) : kind);
    }
}

static void inspect_collider(dio_editor *editor, const dio_item *item, const dio_thing *thing) {
    static const char *const BODIES[] = {"fixed", "kinematic", "dynamic", NULL};
    const dio_body_desc defaults = dio_body_defaults();
    bool solid = thing->source->has_body;
    dio_ui_separator(editor->ui);
    if (thing->source->is_character) {
        dio_ui_value(editor->ui, "Collider", "the character's capsule");
        return;
    }
    if (dio_ui_toggle(editor->ui, "Collider", &solid)) {
        dio_item_set(editor, item, "collider",
                     solid ? "{\"body\": \"fixed\", \"shape\": {\"kind\": \"box\"}}" : NULL);
        if (solid && thing->source->motion.present) {
            dio_item_set_text(editor, item, "collider.body", "kinematic");
        }
        if (solid) {
            fit_collider(editor, item, thing, DIO_SHAPE_BOX);
        }
    }
    if (!thing->source->has_body || !solid) {
        return;
    }
    dio_inspect_choice(editor, item, &(dio_item_row){"Body", "collider.body"}, BODIES);
    inspect_shape(editor, item, thing);
    if (thing->source->body.kind == DIO_BODY_DYNAMIC) {
        dio_inspect_number(editor, item,
                           &(dio_item_row){"Mass", "collider.mass", defaults.mass, 0.1, 0.001, LARGEST});
    }
    dio_inspect_number(editor, item,
                       &(dio_item_row){"Friction", "collider.friction", defaults.friction, .high = 10});
    dio_inspect_number(editor, item,
                       &(dio_item_row){"Bounce", "collider.restitution", defaults.restitution, .high = 1});
    dio_inspect_switch(editor, item, &(dio_item_row){"Sensor", "collider.sensor"});
}

/* ---- Entities and lights ---- */

/* The sides that a primitive is drawn with. A round one takes them from x. */
static dio_vec3 drawn_sides(dio_primitive_kind kind, dio_vec3 size) {
    return (dio_vec3){size.x,
                      kind == DIO_PRIMITIVE_PLANE    ? 1
                      : kind == DIO_PRIMITIVE_SPHERE ? size.x
                                                     : size.y,
                      kind >= DIO_PRIMITIVE_CYLINDER ? size.x : size.z};
}

static void inspect_primitive(dio_editor *editor, const dio_item *item, const dio_level_entity *source) {
    dio_inspect_choice(editor, item, &(dio_item_row){"Primitive", "primitive.kind"}, DIO_PRIMITIVE_NAMES);
    dio_json at = dio_item_get(item, "primitive.size");
    dio_dvec3 size = dio_json_dvec3(&at, NULL, (dio_dvec3){1, 1, 1});
    double sides[] = {size.x, size.y, size.z};
    uint32_t changed = dio_ui_numbers(editor->ui, "Size", sides, 3, 0.02);
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] =
            changed & 1u << axis ? fmin(fmax(sides[axis], 2 * THINNEST_METRES), LARGEST) : sides[axis];
    }
    if (changed) {
        size = (dio_dvec3){sides[0], sides[1], sides[2]};
        dio_item_set_vector(editor, item, "primitive.size", size);
        stretch_collider(editor, item, drawn_sides(source->primitive, dio_dvec3_delta(size, (dio_dvec3){0})),
                         drawn_sides(source->primitive, source->size));
    }
    dio_inspect_color(editor, item, &(dio_item_row){"Colour", "primitive.color", WHITE});
}

static void inspect_entity(const dio_level_editing *editing, dio_editor *editor, const dio_item *item,
                           const dio_thing *thing) {
    dio_ui_separator(editor->ui);
    dio_inspect_text(editor, item, &(dio_item_row){"Tag", "name"});
    if (thing->source->model != DIO_NONE) {
        dio_inspect_choice(editor, item, &(dio_item_row){"Model", "modelAssetId"}, editing->model_ids);
        dio_inspect_text(editor, item, &(dio_item_row){"Clip", "animation.play"});
    } else {
        inspect_primitive(editor, item, thing->source);
    }
    dio_ui_row(editor->ui, 2);
    dio_inspect_switch(editor, item, &(dio_item_row){"Visible", "visible", 1});
    dio_inspect_switch(editor, item, &(dio_item_row){"  Shadow", "castShadow", 1});
    inspect_collider(editor, item, thing);
}

static bool is_everywhere(const char *kind) {
    return strcmp(kind, "hemisphere") == 0 || strcmp(kind, "ambient") == 0;
}

static void inspect_light(dio_editor *editor, const dio_item *item) {
    static const char *const KINDS[] = {"point", "spot", "directional", "hemisphere", "ambient", NULL};
    bool is_point = strcmp(item->kind, "point") == 0;
    bool is_spot = strcmp(item->kind, "spot") == 0;
    begin_section(editor->ui, "Light");
    const char *chosen = dio_inspect_choice(editor, item, &(dio_item_row){"Kind", "kind"}, KINDS);
    if (chosen && is_everywhere(chosen)) {
        dio_item_set(editor, item, "position", NULL);
        dio_item_set(editor, item, "target", NULL);
    } else if (!dio_item_is_placed(editor, item) &&
               (chosen || (!is_everywhere(item->kind) && dio_ui_button(editor->ui, "Give it a position")))) {
        dio_item_set_vector(editor, item, "position", (dio_dvec3){0, 3, 0});
    }
    dio_inspect_number(
        editor, item,
        &(dio_item_row){"Intensity", "intensity", 1, is_point || is_spot ? 0.25 : 0.02, 0, LARGEST});
    dio_inspect_color(editor, item, &(dio_item_row){"Colour", "color", WHITE});
    if (strcmp(item->kind, "hemisphere") == 0) {
        dio_inspect_color(editor, item, &(dio_item_row){"Ground", "groundColor", WHITE});
    } else if (!is_point && !is_everywhere(item->kind)) {
        dio_inspect_vector(editor, item, &(dio_item_row){"Target", "target", 0, 0.02});
    }
    if (is_point || is_spot) {
        dio_inspect_number(editor, item, &(dio_item_row){"Range", "distance", 0, 0.05, 0, LARGEST});
    } else if (!is_everywhere(item->kind)) {
        dio_inspect_switch(editor, item, &(dio_item_row){"Shadows", "castShadow"});
    }
    if (is_spot) {
        dio_inspect_number(editor, item,
                           &(dio_item_row){"Angle, rad", "angle", DIO_PI / 3, 0.005, 0.01, DIO_PI / 2});
        dio_inspect_number(editor, item, &(dio_item_row){"Penumbra", "penumbra", 0, 0.005, 0, 1});
    }
}

void dio_level_inspect(void *user, dio_editor *editor, const dio_item *item) {
    const dio_thing *thing = dio_level_editing_thing(user, item);
    if (thing) {
        inspect_entity(user, editor, item, thing);
    } else if (item->list == DIO_LIST_LIGHTS) {
        inspect_light(editor, item);
    }
}
