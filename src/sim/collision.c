#include "sim/collision.h"

#include "base/memory.h"
#include "sim/fields.h"
#include "sim/probe.h"

/* A collider that moves gets a box this much too large, so that most moves leave the tree alone. */
#define SLACK_METRES 0.2f

dio_collision *dio_collision_create(void) {
    return dio_new(dio_collision);
}

void dio_collision_destroy(dio_collision *collision) {
    if (!collision) {
        return;
    }
    dio_array_each (collider, &collision->colliders) {
        dio_form_destroy(collider->form);
    }
    dio_array_free(&collision->colliders);
    dio_pool_free(&collision->pool);
    dio_tree_free(&collision->tree);
    dio_free(collision);
}

dio_collider_data *dio_collider_find(const dio_collision *collision, dio_collider collider) {
    bool alive = dio_pool_holds(&collision->pool, collider.index, collider.generation);
    return alive ? &collision->colliders.items[collider.index] : NULL;
}

dio_collider dio_collider_add(dio_collision *collision, const dio_collider_desc *desc, dio_error *error) {
    dio_pose pose = {desc->position, desc->rotation};
    dio_form *form = dio_pose_check("collider", pose, error) ? dio_form_create(&desc->shape, error) : NULL;
    if (!form) {
        return (dio_collider){0};
    }
    uint32_t span = dio_pool_span(&collision->pool, 1);
    if (!dio_pool_reserve(&collision->pool, 1) || !dio_array_extend(&collision->colliders, span) ||
        !dio_tree_reserve(&collision->tree, span)) {
        dio_form_destroy(form);
        dio_fail_memory(error);
        return (dio_collider){0};
    }
    pose.rotation = dio_quat_normalize(pose.rotation);
    uint32_t slot = dio_pool_take(&collision->pool);
    collision->colliders.items[slot] = (dio_collider_data){
        .form = form,
        .pose = pose,
        .user = desc->user,
        .layers = dio_layers_or_first(desc->layers),
        .leaf = dio_tree_insert(&collision->tree, dio_form_bounds(form, pose), slot),
        .sensor = desc->sensor,
    };
    return dio_collider_at(collision, slot);
}

bool dio_collider_remove(dio_collision *collision, dio_collider collider) {
    dio_collider_data *data = dio_collider_find(collision, collider);
    if (!data) {
        return false;
    }
    dio_tree_remove(&collision->tree, data->leaf);
    dio_form_destroy(data->form);
    *data = (dio_collider_data){0};
    dio_pool_release(&collision->pool, collider.index);
    return true;
}

bool dio_collider_move(dio_collision *collision, dio_collider collider, dio_pose pose) {
    dio_collider_data *data = dio_collider_find(collision, collider);
    if (!data || !dio_pose_check("collider", pose, NULL)) {
        return false;
    }
    data->pose = (dio_pose){pose.position, dio_quat_normalize(pose.rotation)};
    dio_bounds bounds = dio_form_bounds(data->form, data->pose);
    if (!dio_tree_leaf_holds(&collision->tree, data->leaf, bounds)) {
        dio_dvec3 slack = {SLACK_METRES, SLACK_METRES, SLACK_METRES};
        bounds = (dio_bounds){dio_d3_sub(bounds.min, slack), dio_d3_add(bounds.max, slack)};
        dio_tree_remove(&collision->tree, data->leaf);
        data->leaf = dio_tree_insert(&collision->tree, bounds, collider.index);
    }
    return true;
}

dio_pose dio_collider_pose(const dio_collision *collision, dio_collider collider) {
    const dio_collider_data *data = dio_collider_find(collision, collider);
    return data ? data->pose : (dio_pose){0};
}

typedef struct gathering {
    dio_collider_filter filter;
    const dio_sweep *sweep;
    dio_solid_fn *visit;
    void *context;
} gathering;

static void gather_collider(void *context, uint32_t slot) {
    const gathering *g = context;
    const dio_collider_data *data = &g->filter.collision->colliders.items[slot];
    if ((data->layers & g->sweep->mask) && (!g->filter.keeps || g->filter.keeps(g->filter.user, slot))) {
        dio_solid owner = {
            .pose = data->pose,
            .collider = dio_collider_at(g->filter.collision, slot),
            .user = data->user,
            .sensor = data->sensor,
        };
        dio_form_gather(data->form, owner, g->sweep, g->visit, g->context);
    }
}

static void gather_filtered(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    const dio_collider_filter *filter = user;
    dio_tree_sweep(&filter->collision->tree, sweep->origin, dio_d3(sweep->motion),
                   dio_d3(sweep->half_extents), gather_collider,
                   &(gathering){*filter, sweep, visit, context});
}

dio_query dio_filtered_query(dio_collider_filter *filter) {
    return (dio_query){.gather = gather_filtered, .user = filter};
}

static void gather(void *user, const dio_sweep *sweep, dio_solid_fn *visit, void *context) {
    gather_filtered(&(dio_collider_filter){user}, sweep, visit, context);
}

static bool locate(void *user, dio_collider collider, dio_pose *pose) {
    *pose = dio_collider_pose(user, collider);
    return dio_collider_find(user, collider) != NULL;
}

dio_query dio_collision_query(dio_collision *collision) {
    return (dio_query){.gather = gather, .locate = locate, .user = collision};
}
