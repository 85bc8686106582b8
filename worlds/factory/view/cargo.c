/* The items on the belts: where a snapshot puts each, for the interpolator. */
#include "view/parts.h"

enum {
    FROM_FILE = 1 << 8, /* in a sample's kind, so that a swap gives the item a new entity */
    PUSHED_AT_ONCE = 256
};

/* A placeholder is a lone mesh, which is the cheapest thing to move. */
static dio_entity spawn_item(void *user, dio_scene *scene, const dio_sample *sample) {
    const models *set = user;
    dio_model model = set->items[sample->kind & ~FROM_FILE].model;
    return dio_spawn(
        scene,
        sample->kind & FROM_FILE
            ? &(dio_spawn_desc){.position = sample->position, .model = model, .autoplay = true}
            : &(dio_spawn_desc){.position = sample->position, .mesh = dio_model_mesh(set->assets, model, 0)});
}

bool cargo_open(view *v) {
    v->cargo = dio_interpolator_create(v->scene, &(dio_interpolator_desc){spawn_item, (void *)v->set});
    return v->cargo != NULL;
}

/* What came in by a side sweeps a quarter circle, on a corner and on a merge alike. */
static dio_dvec3 place_of(const cargo_state *item) {
    float ahead = item->progress - 0.5f;
    float right = 0;
    if (item->inlet != INLET_BACK) {
        float angle = item->progress * DIO_PI / 2;
        ahead = (1 - cosf(angle)) / 2;
        right = (1 - sinf(angle)) / (item->inlet == INLET_RIGHT ? 2.0f : -2.0f);
    }
    float x = (float)STEP_X[item->facing];
    float z = (float)STEP_Z[item->facing];
    return (dio_dvec3){item->x + 0.5 + (x * ahead - z * right), DECK_METRES,
                       item->z + 0.5 + (z * ahead + x * right)};
}

bool cargo_take(view *v, const snapshot *state) {
    uint32_t kinds[CODEX_MOST];
    for (uint32_t i = 0; i < v->book->item_count; i++) {
        kinds[i] = i | (models_show_placeholder(v->set, &v->set->items[i]) ? 0 : FROM_FILE);
    }
    dio_sample samples[PUSHED_AT_ONCE];
    bool ok = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->cargo_count; i++) {
        const cargo_state *item = &state->cargo[i];
        samples[count].id = item->id;
        samples[count].kind = kinds[item->item];
        samples[count].position = place_of(item);
        if (++count == PUSHED_AT_ONCE) {
            ok &= dio_interpolator_push_part(v->cargo, samples, count);
            count = 0;
        }
    }
    return dio_interpolator_push(v->cargo, samples, count) && ok;
}
