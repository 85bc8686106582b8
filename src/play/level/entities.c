/* A scene's entities, each on its own. references.c checks how they fit together. */
#include "play/level/level.h"

#include "base/memory.h"
#include "scene/scene.h"

#define UNIT_TOLERANCE 0.02f /* files round their numbers */
#define THINNEST_METRES 0.005f
#define LARGEST 1e9f

enum {
    IDS_IN_A_MESSAGE = 30
};

static dio_quat read_rotation(const dio_json *transform) {
    dio_json at = dio_json_member(transform, "rotation");
    float q[4] = {0, 0, 0, 1};
    if (at.value && (dio_json_get_type(&at) != DIO_JSON_ARRAY || dio_json_length(&at) != 4)) {
        dio_json_invalid(&at, NULL,
                         "malformed quaternion: a rotation is a list of four numbers, [x, y, z, w]");
    } else if (at.value && dio_json_floats(&at, NULL, q, 4)) {
        float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        if (!(fabsf(length - 1) <= UNIT_TOLERANCE)) {
            dio_json_invalid(&at, NULL, "malformed quaternion: its length is %g, and must be 1", length);
        }
    }
    return dio_quat_normalize((dio_quat){q[0], q[1], q[2], q[3]});
}

static void read_transform(const dio_json *at, dio_level_entity *entity) {
    dio_json transform = dio_json_object(at, "transform");
    entity->pose.position = dio_json_dvec3(&transform, "position", (dio_dvec3){0});
    entity->pose.rotation = read_rotation(&transform);
    entity->scale = dio_json_vec3(&transform, "scale", (dio_vec3){1, 1, 1});
    dio_vec3 offset = dio_dvec3_delta(entity->pose.position, (dio_dvec3){0});
    if (!(dio_vec3_length(offset) + dio_vec3_length(entity->scale) < LARGEST)) {
        dio_json_invalid(&transform, NULL, "a position or a scale is above the limit of %g", LARGEST);
    }
}

static void report_unknown_model(const dio_level_data *level, const dio_json *at, const char *id) {
    dio_buffer ids = {0};
    for (uint32_t i = 0; i < DIO_MIN(level->model_count, IDS_IN_A_MESSAGE); i++) {
        dio_buffer_format(&ids, "%s%.40s", i ? ", " : "", level->models[i].id ? level->models[i].id : "");
    }
    dio_json_invalid(at, "modelAssetId", "unknown model \"%.100s\"; %s%s%s", id,
                     level->manifest.root.value ? "the manifest has "
                                                : "there is no manifest.json beside the scene",
                     level->manifest.root.value && level->model_count == 0 ? "none" : dio_buffer_text(&ids),
                     level->model_count > IDS_IN_A_MESSAGE ? " and more" : "");
    dio_buffer_free(&ids);
}

static void read_appearance(dio_level_data *level, const dio_json *at, dio_level_entity *entity) {
    static const char *const KINDS[] = {"box", "plane", "cylinder", "sphere", "capsule", NULL};
    const char *model = dio_json_string(at, "modelAssetId", NULL);
    dio_json primitive = dio_json_object(at, "primitive");
    dio_json animation = dio_json_object(at, "animation");
    entity->model = dio_level_lookup(&level->model_ids, model);
    entity->visible = dio_json_bool(at, "visible", true);
    entity->casts_shadow = dio_json_bool(at, "castShadow", true);
    entity->variant = dio_json_string(at, "variant", NULL);
    entity->clip = dio_json_string(&animation, "play", NULL);
    entity->loops = dio_json_bool(&animation, "loop", true);
    if (!model == !primitive.value) {
        dio_json_invalid(at, NULL,
                         model ? "has both a modelAssetId and a primitive"
                               : "draws nothing: it needs a modelAssetId or a primitive");
    } else if (model && entity->model == DIO_NONE) {
        report_unknown_model(level, at, model);
    } else if (!model && dio_json_require(&primitive, "kind")) {
        entity->primitive = dio_json_choice(&primitive, "kind", KINDS, DIO_PRIMITIVE_BOX);
        entity->size = dio_json_vec3(&primitive, "size", (dio_vec3){1, 1, 1});
        entity->color = dio_json_color(&primitive, "color", (dio_color){1, 1, 1});
        if (dio_minf(entity->size.x, dio_minf(entity->size.y, entity->size.z)) < 0 ||
            !(dio_vec3_length(entity->size) < LARGEST)) {
            dio_json_invalid(&primitive, "size", "each side must be from 0 to %g", LARGEST);
        }
        if (entity->clip) {
            dio_json_invalid(&animation, "play", "no clip \"%.100s\": a primitive has none", entity->clip);
        }
    }
}

static void read_points(dio_level_data *level, const dio_json *at, dio_shape_desc *shape) {
    dio_json list = dio_json_array(at, "points");
    dio_vec3 *points = dio_arena_new(&level->arena, dio_vec3, dio_json_length(&list));
    dio_json_each (point, &list) {
        if (points) {
            points[shape->point_count++] = dio_json_vec3(&point, NULL, (dio_vec3){0});
        }
    }
    shape->points = shape->point_count ? points : NULL;
}

/* Returns whether it is all there. */
static bool read_shape(dio_level_data *level, const dio_json *collider, dio_shape_desc *shape) {
    static const char *const NAMES[] = {"box", "sphere", "capsule", "cylinder", "convex", "trimesh", NULL};
    dio_json at = dio_json_object(collider, "shape");
    if (!dio_json_require(collider, "shape") || !at.value || !dio_json_require(&at, "kind")) {
        return false;
    }
    shape->kind = DIO_SHAPE_BOX + dio_json_choice(&at, "kind", NAMES, -1);
    shape->offset = dio_json_vec3(collider, "offset", (dio_vec3){0});
    shape->half_extents = dio_json_vec3(&at, "halfExtents", (dio_vec3){0});
    shape->radius = dio_json_float(&at, "radius", 0);
    shape->half_height = dio_json_float(&at, "halfHeight", 0);
    read_points(level, &at, shape);
    float *sides[] = {&shape->half_extents.x, &shape->half_extents.y, &shape->half_extents.z};
    for (size_t i = 0; i < DIO_COUNT(sides); i++) {
        *sides[i] = *sides[i] == 0 ? THINNEST_METRES : *sides[i]; /* as under a plane */
    }
    return shape->kind == DIO_SHAPE_BOX ? dio_json_require(&at, "halfExtents")
           : shape->kind >= DIO_SHAPE_HULL
               ? true
               : shape->kind != DIO_SHAPE_POINT && dio_json_require(&at, "radius");
}

static void read_collider(dio_level_data *level, const dio_json *at, dio_level_entity *entity) {
    static const char *const BODIES[] = {"fixed", "kinematic", "dynamic", NULL};
    dio_body_desc *body = &entity->body;
    *body = dio_body_defaults();
    body->kind = dio_json_choice(at, "body", BODIES, DIO_BODY_FIXED);
    body->mass = dio_json_float(at, "mass", body->mass);
    body->friction = dio_json_float(at, "friction", body->friction);
    body->restitution = dio_json_float(at, "restitution", body->restitution);
    body->linear_damping = dio_json_float(at, "linearDamping", body->linear_damping);
    body->angular_damping = dio_json_float(at, "angularDamping", body->angular_damping);
    body->lock_rotation = dio_json_bool(at, "lockRotation", false);
    body->sensor = dio_json_bool(at, "sensor", false);
    body->layers = (uint32_t)dio_json_uint(at, "layers", UINT32_MAX, 0);
    body->mask = (uint32_t)dio_json_uint(at, "mask", UINT32_MAX, 0);
    if (!read_shape(level, at, &body->shape)) {
        return;
    }
    dio_body_desc trial = *body;
    if (body->shape.kind >= DIO_SHAPE_HULL && !body->shape.points) {
        static const dio_vec3 STAND_IN[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        trial.shape.points = STAND_IN;
        trial.shape.point_count = DIO_COUNT(STAND_IN);
    }
    dio_error error;
    if (body->kind == DIO_BODY_DYNAMIC && body->shape.kind == DIO_SHAPE_MESH) {
        dio_json_invalid(at, "shape", "a trimesh cannot be on a dynamic body; use a convex shape or a box");
    } else if (!dio_body_check(&trial, &error)) {
        dio_json_invalid(at, NULL, "%s", error.message);
    }
}

static void read_motion(const dio_json *at, dio_level_entity *entity) {
    dio_json motion = dio_json_object(at, "motion");
    entity->motion.present = motion.value != NULL;
    entity->motion.by = dio_json_vec3(&motion, "by", (dio_vec3){0});
    entity->motion.seconds = dio_level_number(&motion, "seconds", 0.01f, LARGEST, 2);
    entity->motion.pause = dio_level_number(&motion, "pause", 0, LARGEST, 0);
    entity->motion.spin = dio_json_vec3(&motion, "spin", (dio_vec3){0});
    if (!(dio_vec3_length(entity->motion.by) + dio_vec3_length(entity->motion.spin) < LARGEST)) {
        dio_json_invalid(&motion, NULL, "a number is above the limit of %g", LARGEST);
    }
    if (motion.value && entity->has_body && entity->body.kind != DIO_BODY_KINEMATIC) {
        dio_json_invalid(&motion, NULL,
                         "only a kinematic body, or an entity without a collider, can have a motion");
    }
}

void dio_level_read_character(const dio_json *at, dio_character_settings *settings) {
    const struct {
        const char *key;
        float *value;
    } fields[] = {
        {"radius", &settings->radius},
        {"halfHeight", &settings->half_height},
        {"speed", &settings->speed},
        {"stepHeight", &settings->step_height},
        {"jumpSpeed", &settings->jump_speed},
        {"jumpCut", &settings->jump_cut},
        {"coyoteTime", &settings->coyote_time},
        {"jumpBuffer", &settings->jump_buffer},
        {"gravity", &settings->gravity},
        {"maxSlope", &settings->max_slope},
        {"turnRate", &settings->turn_rate},
        {"strength", &settings->strength},
    };
    for (size_t i = 0; i < DIO_COUNT(fields); i++) {
        *fields[i].value = dio_json_float(at, fields[i].key, *fields[i].value);
    }
    dio_error error;
    if (at->value && !dio_character_check(settings, &error)) {
        dio_json_invalid(at, NULL, "%s", error.message);
    }
}

static void read_entity(dio_level_data *level, const dio_json *at, dio_level_entity *entity) {
    entity->id = dio_json_require(at, "id") ? dio_json_string(at, "id", NULL) : NULL;
    dio_level_claim(level, &level->entity_ids, at, entity->id);
    entity->name = dio_json_string(at, "name", "");
    entity->parent_id = dio_json_string(at, "parent", NULL);
    entity->socket = dio_json_string(at, "socket", NULL);
    read_transform(at, entity);
    read_appearance(level, at, entity);
    dio_json collider = dio_json_object(at, "collider");
    entity->has_body = collider.value != NULL;
    if (entity->has_body) {
        read_collider(level, &collider, entity);
    }
    read_motion(at, entity);
    dio_json character = dio_json_object(at, "character");
    dio_character_settings settings = dio_character_defaults();
    dio_level_read_character(&character, &settings);
    entity->is_character = character.value != NULL;
    entity->character = (dio_json){character.value, .report = level->report};
    entity->data = (dio_json){dio_json_member(at, "data").value, .report = level->report};
}

void dio_level_read_entities(dio_level_data *level) {
    dio_json root = dio_level_scope(level, &level->scene.root);
    dio_json list = dio_json_array(&root, "entities");
    uint32_t count = dio_json_require(&root, "entities") ? dio_json_length(&list) : 0;
    bool too_many = count > DIO_MAX_ENTITIES;
    if (too_many) {
        dio_json_problem(&list, DIO_ERROR, DIO_ERROR_LIMIT, "%u entities is above the limit of %d", count,
                         DIO_MAX_ENTITIES);
    }
    dio_level_collect(level, &level->scene, &root, NULL, NULL);
    level->entities = too_many ? NULL : dio_arena_new(&level->arena, dio_level_entity, count);
    level->entity_count = level->entities ? count : 0;
    for (dio_json item = dio_json_first(&list); item.value && level->entities; dio_json_next(&item)) {
        dio_level_entity *entity = &level->entities[item.index];
        dio_json scope = dio_level_scope(level, &item);
        entity->parent = entity->model = DIO_NONE;
        if (dio_json_expect_object(&scope)) {
            read_entity(level, &scope, entity);
        }
        dio_level_collect(level, &level->scene, &scope, "entity", entity->id);
    }
}
