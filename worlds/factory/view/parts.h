/* What the view's own files share. */
#ifndef FACTORY_VIEW_PARTS_H
#define FACTORY_VIEW_PARTS_H

#include "list.h"
#include "view/view.h"

#include <diorama/interpolator.h>

typedef struct shown_belt {
    site at;
    uint8_t inlets; /* a bit for each that is fed */
    bool condemned;
    dio_entity entity;
} shown_belt;

/* What decides a machine's colours. They are set again only when this changes. */
typedef struct machine_look {
    uint8_t recipe;
    uint8_t heat; /* in steps */
    bool scrammed, alarmed, idle, condemned;
} machine_look;

typedef struct shown_machine {
    machine_state state;
    machine_look look;
    bool dressed;
    float height;
    dio_entity entity;
    dio_entity pool; /* its light on the floor */
} shown_machine;

typedef LIST(shown_belt) belt_list;
typedef LIST(shown_machine) machine_list;

struct view {
    dio_scene *scene;
    const models *set;
    const codex *book;
    const era_def *era;
    dio_footprint condemned;
    double clock;

    /* What the entities were last brought up to date with. */
    uint32_t layout, swaps;
    bool condemnation_changed;
    bool skins_changed; /* the era, or a model's file */

    dio_entity floor;
    float floor_height;
    float satisfaction, brightness;
    dio_mesh pool_mesh;
    belt_list belts;
    machine_list machines;
    dio_interpolator *cargo;
};

static inline bool is_condemned(const view *v, site at) {
    return v->condemned.width > 0 && footprints_meet(site_footprint(v->book, at), v->condemned);
}

/* The light that a thing gives off while it is marked for demolition. */
dio_color demolition_light(void);

/* Each `take` returns false when memory is out. */
bool belts_take(view *v, const snapshot *state);

bool cargo_open(view *v);
bool cargo_take(view *v, const snapshot *state);

bool machines_take_layout(view *v, const snapshot *state);
void machines_take(view *v, const snapshot *state);
void machines_show(view *v);
void machines_close(view *v);

/* Lays the floor and sets the light, for the era. */
void stage_take(view *v, const snapshot *state);
void stage_show(view *v, float seconds);

#endif
