/* Keeps entities and their rigid bodies together, and runs authored motions. */
#include "play/game/game.h"

#include "base/memory.h"

#define GOLDEN_ANGLE 2.39996323f

enum {
    HULL_DIRECTIONS = 96
};

typedef struct gathering {
    dio_pose pose;
    DIO_ARRAY(dio_vec3) points; /* in the body's axes */
    bool failed;
} gathering;

static void gather_triangle(void *user, const dio_dvec3 corners[3]) {
    gathering *g = user;
    for (int i = 0; i < 3; i++) {
        dio_vec3 point = dio_quat_rotate(dio_quat_inverse(g->pose.rotation),
                                         dio_dvec3_delta(corners[i], g->pose.position));
        g->failed |= !dio_array_push(&g->points, point);
    }
}

/* Keeps the points that stand out furthest in directions spread over a sphere, so that a detailed model still
 * makes a cheap hull. */
static void keep_extremes(gathering *g) {
    uint32_t kept = 0;
    for (int i = 0; i < HULL_DIRECTIONS; i++) {
        float y = 1 - 2 * ((float)i + 0.5f) / HULL_DIRECTIONS;
        float across = sqrtf(1 - y * y);
        dio_vec3 direction = {across * dio_cos(GOLDEN_ANGLE * (float)i), y,
                              across * dio_sin(GOLDEN_ANGLE * (float)i)};
        uint32_t best = 0;
        for (uint32_t p = 1; p < g->points.count; p++) {
            best =
                dio_vec3_dot(g->points.items[p], direction) > dio_vec3_dot(g->points.items[best], direction)
                    ? p
                    : best;
        }
        if (best >= kept && best < g->points.count) {
            dio_vec3 point = g->points.items[best];
            g->points.items[best] = g->points.items[kept];
            g->points.items[kept++] = point;
        }
    }
    g->points.count = kept;
}

dio_pose dio_thing_world_pose(dio_game *game, const dio_thing *thing) {
    return (dio_pose){dio_entity_world_position(game->scene, thing->entity),
                      dio_entity_world_rotation(game->scene, thing->entity)};
}

static bool has_moving_parent(const dio_game *game, const dio_level_entity *source) {
    while (source->parent != DIO_NONE) {
        bool in_socket = source->socket != NULL;
        source = &game->level->entities[source->parent];
        if (in_socket || source->is_character || source->motion.present ||
            (source->has_body && source->body.kind != DIO_BODY_FIXED)) {
            return true;
        }
    }
    return false;
}

static dio_body_desc describe_body(dio_game *game, const dio_thing *thing) {
    dio_body_desc desc = thing->source->body;
    dio_pose pose = dio_thing_world_pose(game, thing);
    desc.position = pose.position;
    desc.rotation = pose.rotation;
    desc.user = dio_game_user_of(thing->entity);
    desc.kind = desc.kind == DIO_BODY_FIXED && has_moving_parent(game, thing->source) ? DIO_BODY_KINEMATIC
                                                                                      : desc.kind;
    if (!desc.layers) {
        desc.layers = desc.kind == DIO_BODY_DYNAMIC                    ? DIO_LAYER_LOOSE
                      : dio_entity_visible(game->scene, thing->entity) ? DIO_LAYER_SCENERY
                                                                       : DIO_LAYER_HIDDEN;
    }
    return desc;
}

bool dio_thing_add_body(dio_game *game, dio_thing *thing, dio_error *error) {
    const dio_level_entity *source = thing->source;
    bool dynamic = source->has_body && source->body.kind == DIO_BODY_DYNAMIC;
    thing->mover = dynamic                  ? DIO_MOVED_BY_BODY
                   : source->motion.present ? DIO_MOVED_BY_MOTION
                                            : DIO_MOVED_BY_GAME;
    if (source->has_body && thing->mover != DIO_MOVED_BY_GAME) {
        dio_thing_free_from_parent(game, thing);
    }
    thing->start = (dio_pose){dio_entity_position(game->scene, thing->entity),
                              dio_entity_rotation(game->scene, thing->entity)};
    if (!source->has_body) {
        return true;
    }
    dio_body_desc desc = describe_body(game, thing);
    gathering g = {{desc.position, desc.rotation}};
    if (desc.shape.kind >= DIO_SHAPE_HULL && !desc.shape.points) {
        dio_entity_triangles(game->scene, thing->drawn, gather_triangle, &g);
        if (desc.shape.kind == DIO_SHAPE_HULL) {
            keep_extremes(&g);
        }
        desc.shape.points = g.points.items;
        desc.shape.point_count = g.points.count;
    }
    dio_error cause;
    dio_fail_memory(&cause);
    thing->body = g.failed ? (dio_body){0} : dio_body_add(game->physics, &desc, &cause);
    thing->kinematic = desc.kind == DIO_BODY_KINEMATIC;
    dio_array_free(&g.points);
    return !dio_is_null(thing->body) ||
           dio_fail(error, cause.status, "%s: entity \"%.100s\": its collider: %s", game->level->scene.path,
                    source->id, cause.message);
}

static dio_pose pose_in_motion(const dio_thing *thing, double time) {
    const dio_level_motion *motion = &thing->source->motion;
    double leg = (double)motion->pause + motion->seconds;
    double legs = floor(time / leg);
    float along = dio_smoothstep(motion->pause, (float)leg, (float)(time - legs * leg));
    dio_pose pose = thing->start;
    pose.position =
        dio_dvec3_offset(pose.position, dio_vec3_scale(motion->by, (uint64_t)legs % 2 ? 1 - along : along));
    float rate = dio_vec3_length(motion->spin);
    if (rate > 0) {
        double turns = time * rate / (2 * DIO_PI);
        pose.rotation = dio_quat_mul(
            dio_quat_axis_angle(motion->spin, (float)(turns - floor(turns)) * 2 * DIO_PI), pose.rotation);
    }
    return pose;
}

void dio_bodies_before_tick(dio_game *game) {
    dio_array_each (item, &game->things) {
        const dio_thing *thing = *item;
        if (thing->kinematic && thing->mover != DIO_MOVED_BY_BODY) {
            double time = (double)(game->ticks + 1) * game->tick_seconds;
            dio_body_move(game->physics, thing->body,
                          thing->mover == DIO_MOVED_BY_MOTION ? pose_in_motion(thing, time)
                                                              : dio_thing_world_pose(game, thing));
        }
    }
}

/* A body at rest leaves its entity untouched, so that it costs the renderer nothing. */
static void show_pose(dio_scene *scene, dio_entity entity, dio_pose pose) {
    dio_vec3 moved = dio_dvec3_delta(pose.position, dio_entity_position(scene, entity));
    dio_quat q = dio_entity_rotation(scene, entity);
    float turned = fabsf(q.x - pose.rotation.x) + fabsf(q.y - pose.rotation.y) +
                   fabsf(q.z - pose.rotation.z) + fabsf(q.w - pose.rotation.w);
    if (dio_vec3_length(moved) + turned > 1e-6f) {
        dio_entity_set_position(scene, entity, pose.position);
        dio_entity_set_rotation(scene, entity, pose.rotation);
    }
}

void dio_bodies_show(dio_game *game, float blend) {
    double time = fmax((double)game->ticks - 1 + blend, 0) * game->tick_seconds;
    dio_array_each (item, &game->things) {
        const dio_thing *thing = *item;
        if (thing->mover == DIO_MOVED_BY_BODY || thing->mover == DIO_MOVED_BY_MOTION) {
            show_pose(game->scene, thing->entity,
                      dio_is_null(thing->body) ? pose_in_motion(thing, time)
                                               : dio_body_blended_pose(game->physics, thing->body, blend));
        }
    }
}

dio_body dio_game_body(const dio_game *game, dio_entity entity) {
    const dio_thing *thing = dio_game_thing(game, entity);
    return thing ? thing->body : (dio_body){0};
}

static dio_pose with_rotation(dio_game *game, const dio_thing *thing, dio_pose pose) {
    dio_quat q = pose.rotation;
    pose.rotation = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0
                        ? dio_entity_world_rotation(game->scene, thing->entity)
                        : q;
    return pose;
}

bool dio_game_move(dio_game *game, dio_entity entity, dio_pose pose) {
    dio_thing *thing = dio_game_thing(game, entity);
    if (!thing || !thing->kinematic) {
        return false;
    }
    dio_thing_free_from_parent(game, thing);
    thing->mover = DIO_MOVED_BY_BODY;
    return dio_body_move(game->physics, thing->body, with_rotation(game, thing, pose));
}

bool dio_game_teleport(dio_game *game, dio_entity entity, dio_pose pose) {
    dio_thing *thing = dio_game_thing(game, entity);
    if (!thing) {
        return false;
    }
    dio_thing_free_from_parent(game, thing);
    pose = with_rotation(game, thing, pose);
    if (!dio_entity_set_position(game->scene, entity, pose.position) ||
        !dio_entity_set_rotation(game->scene, entity, pose.rotation)) {
        return false;
    }
    thing->start = pose;
    if (thing->mover == DIO_MOVED_BY_CHARACTER) {
        dio_actor_teleport(game, thing, pose);
    } else if (!dio_is_null(thing->body)) {
        dio_body_teleport(game->physics, thing->body, pose);
    }
    return true;
}
