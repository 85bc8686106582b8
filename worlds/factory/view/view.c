#include "view/parts.h"

#define DEMOLITION_GLOW 0.55f

view *view_create(dio_scene *scene, const models *set, float floor_height) {
    view *v = dio_alloc(1, sizeof *v);
    if (v) {
        *v = (view){scene,
                    set,
                    set->book,
                    set->book->eras,
                    .skins_changed = true,
                    .floor_height = floor_height,
                    .satisfaction = 1,
                    .brightness = 1};
    }
    if (v && !cargo_open(v)) {
        view_destroy(v);
        return NULL;
    }
    return v;
}

void view_destroy(view *v) {
    if (!v) {
        return;
    }
    list_each (belt, &v->belts) {
        dio_despawn(v->scene, belt->entity);
    }
    machines_close(v);
    dio_despawn(v->scene, v->floor);
    dio_interpolator_destroy(v->cargo);
    dio_free(v->belts.items);
    dio_free(v);
}

bool view_take(view *v, const snapshot *state) {
    uint32_t swaps = dio_registry_swaps(v->set->assets, v->set->registry);
    v->skins_changed |= swaps != v->swaps;
    if (v->skins_changed) {
        stage_take(v, state);
    }
    bool stale = state->layout != v->layout || v->skins_changed || v->condemnation_changed;
    if (stale && !(belts_take(v, state) && machines_take_layout(v, state))) {
        return false;
    }
    machines_take(v, state);
    v->satisfaction = state->power.satisfaction;
    v->layout = state->layout;
    v->swaps = swaps;
    v->skins_changed = v->condemnation_changed = false;
    return cargo_take(v, state);
}

void view_show(view *v, float blend, float seconds) {
    v->clock += seconds;
    dio_interpolator_show(v->cargo, blend);
    machines_show(v);
    stage_show(v, seconds);
}

void view_set_era(view *v, uint32_t era) {
    v->skins_changed |= v->era != &v->book->eras[era];
    v->era = &v->book->eras[era];
}

void view_condemn(view *v, dio_footprint area) {
    v->condemnation_changed |= memcmp(&area, &v->condemned, sizeof area) != 0;
    v->condemned = area;
}

dio_color demolition_light(void) {
    return dio_color_scale(dio_ghost_color(true), DEMOLITION_GLOW);
}

static const shown_machine *find_machine(const view *v, uint32_t id) {
    list_each (machine, &v->machines) {
        if (machine->state.at.id == id) {
            return machine;
        }
    }
    return NULL;
}

float view_machine_height(const view *v, uint32_t id) {
    const shown_machine *machine = find_machine(v, id);
    return machine ? machine->height : 0;
}

dio_entity view_site_entity(const view *v, uint32_t id) {
    const shown_machine *machine = find_machine(v, id);
    if (machine) {
        return machine->entity;
    }
    list_each (belt, &v->belts) {
        if (belt->at.id == id) {
            return belt->entity;
        }
    }
    return (dio_entity){0};
}

dio_entity view_cargo_entity(const view *v, uint32_t id) {
    return dio_interpolator_entity(v->cargo, id);
}

dio_dvec3 view_center(const codex *book, site at) {
    return dio_tiles_center(&(dio_tiles){.size = 1}, site_footprint(book, at));
}

dio_quat view_rotation(direction facing) {
    return dio_quat_axis_angle((dio_vec3){0, -1, 0}, (float)facing * 90 * DIO_DEGREES);
}
