/* The public casts and overlaps. */
#include "sim/probe.h"

typedef struct overlap_list {
    dio_contact *contacts;
    uint32_t count;
    uint32_t capacity;
} overlap_list;

static bool usable(const dio_cast_desc *cast) {
    const dio_shape_desc *shape = &cast->shape;
    bool convex = shape->kind == DIO_SHAPE_POINT
                      ? dio_vec3_finite(shape->offset)
                      : shape->kind != DIO_SHAPE_MESH && dio_shape_check(shape, NULL);
    return convex && dio_pose_finite((dio_pose){cast->origin, cast->rotation});
}

static dio_probe probe_for(const dio_query *query, const dio_cast_desc *cast) {
    return (dio_probe){query, cast->shape, cast->rotation, cast->mask, {cast->ignore}, cast->sensors};
}

static dio_contact contact_for(const dio_probe_hit *hit, double distance) {
    return (dio_contact){
        .collider = hit->collider,
        .user = hit->user,
        .point = hit->gap.point,
        .normal = dio_d3_narrow(hit->gap.normal),
        .fraction = (float)hit->fraction,
        .distance = (float)distance,
    };
}

bool dio_cast(const dio_query *query, const dio_cast_desc *cast, dio_contact *contact) {
    dio_probe probe = probe_for(query, cast);
    dio_dvec3 motion = dio_d3(cast->motion);
    dio_probe_hit hit;
    if (!usable(cast) || !dio_d3_finite(motion) || !dio_probe_cast(&probe, cast->origin, motion, &hit)) {
        return false;
    }
    if (contact) {
        *contact = contact_for(&hit, hit.fraction * dio_d3_length(motion));
    }
    return true;
}

/* An insertion sort, in which a mesh's deeper triangle takes the place of its shallower one. */
static void list_overlap(void *context, const dio_probe_hit *hit) {
    overlap_list *list = context;
    dio_contact contact = contact_for(hit, hit->gap.width);
    uint32_t slot = 0;
    while (slot < list->count && !dio_same(list->contacts[slot].collider, contact.collider)) {
        slot++;
    }
    if (slot == list->count && slot < list->capacity) {
        list->count++;
    } else {
        slot -= slot == list->capacity;
        if (list->contacts[slot].distance <= contact.distance) {
            return;
        }
    }
    for (; slot > 0 && list->contacts[slot - 1].distance > contact.distance; slot--) {
        list->contacts[slot] = list->contacts[slot - 1];
    }
    list->contacts[slot] = contact;
}

uint32_t dio_overlap(const dio_query *query, const dio_cast_desc *place, dio_contact *contacts,
                     uint32_t capacity) {
    overlap_list list = {.contacts = contacts, .capacity = capacity};
    if (capacity > 0 && usable(place)) {
        dio_probe probe = probe_for(query, place);
        dio_probe_near(&probe, place->origin, 0, list_overlap, &list);
    }
    return list.count;
}
