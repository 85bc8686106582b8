/* What an instance keeps when its model is swapped for another. */
#include "scene/instance.h"

#include "base/hash.h"

static uint32_t node_count(const dio_instance *instance) {
    return instance->contents ? instance->contents->node_count : 0;
}

void dio_instance_strip(dio_scene *scene, const dio_instance *old) {
    for (uint32_t i = 0; i < node_count(old); i++) {
        uint32_t row = old->rows[i];
        dio_drawables_remove(scene, row);
        scene->flags[row] &= ~(DIO_ENTITY_DRAWN | DIO_ENTITY_JOINT);
        if (old->contents->nodes[i].light != DIO_NONE) {
            dio_entity_set_light(scene, dio_entity_at(scene, row), NULL);
        }
    }
}

uint32_t dio_instance_claim_node(dio_instance *old, const char *name) {
    uint32_t index;
    if (!old->contents || !dio_map_get(&old->contents->node_names, dio_hash_string(name), &index)) {
        return DIO_NONE;
    }
    uint32_t row = old->rows[index];
    old->rows[index] = DIO_NONE;
    return row;
}

/* Children go before their parents, so all that is left below a node is what the game put there. */
static void remove_unclaimed(dio_scene *scene, const dio_instance *old) {
    for (uint32_t i = node_count(old); i-- > 0;) {
        uint32_t row = old->rows[i];
        if (row == DIO_NONE) {
            continue;
        }
        while (scene->links[row].first_child != DIO_NONE) {
            dio_entities_move(scene, scene->links[row].first_child, old->entity);
        }
        dio_entities_remove_tree(scene, row);
    }
}

/* Where an item of the old model's list is in the new one's, or DIO_NONE. */
static uint32_t find_again(const dio_instance *instance, const dio_instance *old, dio_model_list list,
                           uint32_t index) {
    const dio_name_list *items = &instance->contents->lists[list];
    for (uint32_t i = 0; index != DIO_NONE && i < items->count; i++) {
        if (strcmp(items->names[i], old->contents->lists[list].names[index]) == 0) {
            return i;
        }
    }
    return DIO_NONE;
}

void dio_instance_inherit(dio_scene *scene, dio_instance *instance, const dio_instance *old) {
    if (!old->contents) {
        return;
    }
    remove_unclaimed(scene, old);
    instance->variant = find_again(instance, old, DIO_MODEL_VARIANTS, old->variant);
    instance->layer_count = 0;
    for (uint32_t i = 0; i < old->layer_count; i++) {
        dio_layer layer = old->layers[i];
        layer.clip = find_again(instance, old, DIO_MODEL_CLIPS, layer.clip);
        if (layer.clip != DIO_NONE) {
            instance->layers[instance->layer_count++] = layer;
        }
    }
    dio_clips_pose(scene, instance);
}
