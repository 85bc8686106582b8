/* Keeps the pairs of bodies that touch, and reports the difference that each step makes. */
#include "base/memory.h"
#include "sim/physics/world.h"

/* A contact ends at a wider gap than it begins at, so that a trembling body does not chatter. */
#define BEGIN_GAP_METRES 0.002
#define END_GAP_METRES 0.02

static uint64_t key_of(dio_body a, dio_body b) {
    return (uint64_t)DIO_MIN(a.index, b.index) << 32 | DIO_MAX(a.index, b.index);
}

static dio_body body_at(const dio_physics *physics, uint32_t slot) {
    return dio_collider_body(dio_collider_at(physics->collision, slot));
}

/* NULL unless the two were touching. A slot's earlier body does not count. */
static dio_pairing *find_pairing(const dio_physics *physics, dio_body a, dio_body b) {
    uint32_t index;
    if (!dio_map_get(&physics->pairing_of, key_of(a, b), &index)) {
        return NULL;
    }
    dio_pairing *pairing = &physics->pairings.items[index];
    return dio_body_alive(physics, pairing->begin.a) && dio_body_alive(physics, pairing->begin.b) ? pairing
                                                                                                  : NULL;
}

/* Notes that two bodies are near. The event needs its kind, bodies, point, normal and impulse. */
static void note(dio_physics *physics, dio_contact_event event, bool close_enough_to_begin) {
    dio_pairing *pairing = find_pairing(physics, event.a, event.b);
    if (pairing) {
        pairing->seen = true;
        return;
    }
    if (!close_enough_to_begin) {
        return;
    }
    uint32_t index = physics->pairings.count;
    if (!dio_array_reserve(&physics->pairings, index + 1) ||
        !dio_array_reserve(&physics->events, physics->events.count + 1) ||
        !dio_map_put(&physics->pairing_of, key_of(event.a, event.b), index)) {
        physics->events_late = true;
        return;
    }
    event.user_a = dio_body_user(physics, event.a);
    event.user_b = dio_body_user(physics, event.b);
    physics->pairings.items[physics->pairings.count++] = (dio_pairing){event, true};
    physics->events.items[physics->events.count++] = event;
}

static void note_contact(void *context, const dio_bullet_contact *contact) {
    dio_physics *physics = context;
    bool swap = physics->bodies.items[contact->b].kind == DIO_BODY_CHARACTER;
    uint32_t a = swap ? contact->b : contact->a;
    dio_contact_event event = {
        .kind = DIO_CONTACT_BEGIN,
        .a = body_at(physics, a),
        .b = body_at(physics, swap ? contact->a : contact->b),
        .point = dio_dvec3_offset(physics->origin, contact->point),
        .normal = dio_vec3_scale(contact->normal, swap ? -1 : 1),
        .impulse = physics->bodies.items[a].kind == DIO_BODY_CHARACTER ? 0 : contact->impulse,
    };
    note(physics, event, contact->gap <= BEGIN_GAP_METRES || contact->impulse > 0);
}

/* A sensor or a character, looking round itself. */
typedef struct watcher {
    dio_physics *physics;
    uint32_t slot;
    bool sensor;
} watcher;

static bool notices(void *user, uint32_t other) {
    const watcher *w = user;
    return other != w->slot && !(w->sensor && w->physics->bodies.items[other].kind == DIO_BODY_FIXED) &&
           dio_physics_meet(w->physics, w->slot, other);
}

static void note_neighbour(void *context, const dio_probe_hit *hit) {
    const watcher *w = context;
    uint32_t other = hit->collider.index;
    dio_contact_event event = {
        .kind = w->sensor ? DIO_SENSOR_BEGIN : DIO_CONTACT_BEGIN,
        .a = body_at(w->physics, w->slot),
        .b = body_at(w->physics, other),
        .point = hit->gap.point,
        .normal = dio_d3_narrow(hit->gap.normal),
    };
    note(w->physics, event, hit->gap.width <= (w->sensor ? 0 : BEGIN_GAP_METRES));
}

static void look_round(dio_physics *physics, uint32_t slot) {
    const dio_collider_data *collider = dio_physics_collider(physics, slot);
    watcher w = {physics, slot, collider->sensor};
    dio_collider_filter filter = {physics->collision, notices, &w};
    dio_query world = dio_filtered_query(&filter);
    dio_probe probe = {&world, collider->form->shape, collider->pose.rotation,
                       physics->bodies.items[slot].mask};
    dio_probe_near(&probe, collider->pose.position, END_GAP_METRES, note_neighbour, &w);
}

/* A character has walked up to things where they are now, so it looks before they move. */
void dio_events_begin(dio_physics *physics) {
    physics->events.count = 0;
    physics->events_late = false;
    for (uint32_t slot = 0; slot < physics->bodies.count; slot++) {
        if (physics->bodies.items[slot].kind == DIO_BODY_CHARACTER) {
            look_round(physics, slot);
        }
    }
}

/* Whether the map leads to this pairing, and not to a later one between the same slots. */
static bool is_listed(const dio_physics *physics, uint32_t index, uint64_t *key) {
    const dio_contact_event *pair = &physics->pairings.items[index].begin;
    uint32_t listed;
    *key = key_of(pair->a, pair->b);
    return dio_map_get(&physics->pairing_of, *key, &listed) && listed == index;
}

static void forget_pairing(dio_physics *physics, uint32_t index) {
    uint32_t last = physics->pairings.count - 1;
    uint64_t key;
    if (is_listed(physics, index, &key)) {
        dio_map_remove(&physics->pairing_of, key);
    }
    if (is_listed(physics, last, &key)) {
        dio_map_put(&physics->pairing_of, key, index);
    }
    physics->pairings.items[index] = physics->pairings.items[last];
    physics->pairings.count = last;
}

static void end_unseen(dio_physics *physics) {
    for (uint32_t i = physics->pairings.count; i-- > 0;) {
        dio_pairing *pairing = &physics->pairings.items[i];
        if (pairing->seen) {
            pairing->seen = false;
            continue;
        }
        dio_contact_event end = pairing->begin;
        end.kind = end.kind == DIO_SENSOR_BEGIN ? DIO_SENSOR_END : DIO_CONTACT_END;
        end.impulse = 0;
        if (dio_array_push(&physics->events, end)) {
            forget_pairing(physics, i);
        } else {
            physics->events_late = true;
        }
    }
}

bool dio_events_finish(dio_physics *physics) {
    dio_bullet_contacts(physics->bullet, note_contact, physics);
    for (uint32_t slot = 0; slot < physics->collision->colliders.count; slot++) {
        if (dio_physics_collider(physics, slot)->sensor) {
            look_round(physics, slot);
        }
    }
    end_unseen(physics);
    return !physics->events_late;
}

const dio_contact_event *dio_physics_events(const dio_physics *physics, size_t *count) {
    *count = physics->events.count;
    return physics->events.items;
}
