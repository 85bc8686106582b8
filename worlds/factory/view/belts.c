/* An entity for each belt. belt.glsl moves the chevrons, so a belt costs nothing until the layout changes. */
#include "view/parts.h"
#include "view/topology.h"

#define CHEVRON_GLOW 0.9f /* of the belt's own colour */

static dio_entity spawn_belt(const view *v, const shown_belt *belt) {
    const machine_def *def = &v->book->machines[belt->at.def];
    const model_slot *slot = models_belt(v->set, belt->at.def, topology_shape(belt->inlets));
    dio_spawn_desc desc = {.position = view_center(v->book, belt->at),
                           .rotation = view_rotation(belt->at.facing)};
    bool is_placeholder = models_show_placeholder(v->set, slot);
    if (is_placeholder) {
        desc.mesh = dio_model_mesh(v->set->assets, slot->model, 0);
        desc.material = v->set->belt_material;
    } else {
        desc.model = slot->model;
        desc.autoplay = true;
    }
    dio_entity entity = dio_spawn(v->scene, &desc);
    if (is_placeholder) {
        dio_entity_set_glow(v->scene, entity, dio_color_scale(def->color, CHEVRON_GLOW));
        dio_entity_set_data(v->scene, entity,
                            (dio_vec4){(float)STEP_X[belt->at.facing], (float)STEP_Z[belt->at.facing],
                                       belt->inlets, def->speed});
    }
    if (belt->condemned) {
        dio_entity_set_emissive(v->scene, entity, demolition_light());
    }
    models_wear_era(v->set, v->scene, entity, desc.model, v->era);
    return entity;
}

static bool look_alike(const shown_belt *a, const shown_belt *b) {
    return a->at.def == b->at.def && a->at.facing == b->at.facing && a->inlets == b->inlets &&
           a->condemned == b->condemned;
}

/* Both lists are in the order of their ids, so one walk pairs them. */
bool belts_take(view *v, const snapshot *state) {
    belt_list fresh = {0};
    uint8_t *inlets = topology_inlets(v->book, state);
    if (!inlets || !list_reserve(&fresh, state->belt_count)) {
        dio_free(inlets);
        return false;
    }
    for (; fresh.count < state->belt_count; fresh.count++) {
        site at = state->belts[fresh.count];
        fresh.items[fresh.count] = (shown_belt){at, inlets[fresh.count], is_condemned(v, at)};
    }
    uint32_t next = 0;
    list_each (old, &v->belts) {
        while (next < fresh.count && fresh.items[next].at.id < old->at.id) {
            next++;
        }
        if (next < fresh.count && fresh.items[next].at.id == old->at.id &&
            look_alike(&fresh.items[next], old) && !v->skins_changed) {
            fresh.items[next].entity = old->entity;
        } else {
            dio_despawn(v->scene, old->entity);
        }
    }
    list_each (belt, &fresh) {
        belt->entity = dio_is_null(belt->entity) ? spawn_belt(v, belt) : belt->entity;
    }
    dio_free(inlets);
    dio_free(v->belts.items);
    v->belts = fresh;
    return true;
}
