#include "sim/building/site.h"

#include <string.h>

enum {
    PLOT_BEFORE_TILES = 7,
    PLOT_TILES = 16
};

static const dio_land_chunk *chunk_of_land(const void *land, int32_t x, int32_t z) {
    return dio_land_chunk_at(land, x, z);
}

dio_site dio_site_of(const dio_land *land) {
    return (dio_site){dio_land_get_plan(land), chunk_of_land, land};
}

static const dio_land_chunk *chunk_at(const dio_site *site, int32_t x, int32_t z) {
    return dio_chunk_exists(x, z) ? site->chunk_at(site->user, x, z) : NULL;
}

const dio_land_chunk *dio_site_chunk(const dio_site *site, double x, double z) {
    return chunk_at(site, dio_chunk_of(x), dio_chunk_of(z));
}

float dio_site_height(const dio_site *site, double x, double z) {
    const dio_land_chunk *chunk = dio_site_chunk(site, x, z);
    return chunk ? dio_chunk_height(chunk, x, z) : -INFINITY;
}

bool dio_site_loaded(const dio_site *site, double x, double z) {
    for (int32_t row = dio_chunk_of(z - DIO_SITE_TILES); row <= dio_chunk_of(z + DIO_SITE_TILES); row++) {
        for (int32_t column = dio_chunk_of(x - DIO_SITE_TILES); column <= dio_chunk_of(x + DIO_SITE_TILES);
             column++) {
            if (dio_chunk_exists(column, row) && !chunk_at(site, column, row)) {
                return false;
            }
        }
    }
    return true;
}

dio_nearby dio_nearby_first(const dio_site *site, dio_dvec3 middle, double radius) {
    dio_nearby near = {site, middle, radius, dio_chunk_of(middle.x - radius),
                       dio_chunk_of(middle.z - radius)};
    dio_nearby_next(&near);
    return near;
}

void dio_nearby_next(dio_nearby *near) {
    dio_dvec3 middle = near->middle;
    do {
        const dio_land_chunk *chunk = chunk_at(near->site, near->x, near->z);
        while (chunk && near->next < chunk->prop_count) {
            near->prop = &chunk->props[near->next++];
            if (fabs(near->prop->position.x - middle.x) <= near->radius &&
                fabs(near->prop->position.z - middle.z) <= near->radius) {
                near->kind = &near->site->plan->kinds[near->prop->kind];
                return;
            }
        }
        near->next = 0;
        if (++near->x > dio_chunk_of(middle.x + near->radius)) {
            near->x = dio_chunk_of(middle.x - near->radius);
            near->z++;
        }
    } while (near->z <= dio_chunk_of(middle.z + near->radius));
    near->prop = NULL;
}

dio_bounds dio_prop_bounds(const dio_land_plan *plan, const dio_prop *prop) {
    const dio_prop_kind *kind = &plan->kinds[prop->kind];
    dio_vec3 half = {kind->size.x * prop->scale.x / 2, kind->size.y * prop->scale.y / 2,
                     kind->size.z * prop->scale.z / 2};
    if (kind->snap != DIO_SNAP_FREE) { /* those are round */
        float along = fabsf(dio_cos(prop->turn));
        float across = fabsf(dio_sin(prop->turn));
        half = (dio_vec3){half.x * along + half.z * across, half.y, half.x * across + half.z * along};
    }
    return dio_bounds_around(dio_dvec3_offset(prop->position, (dio_vec3){0, half.y, 0}), half);
}

dio_bounds dio_plot_bounds(dio_dvec3 post) {
    dio_dvec3 first = {floor(post.x) - PLOT_BEFORE_TILES, post.y, floor(post.z) - PLOT_BEFORE_TILES};
    return (dio_bounds){first, {first.x + PLOT_TILES, post.y, first.z + PLOT_TILES}};
}

bool dio_footprints_cross(dio_bounds a, dio_bounds b, double slack) {
    return a.max.x - b.min.x > slack && b.max.x - a.min.x > slack && a.max.z - b.min.z > slack &&
           b.max.z - a.min.z > slack;
}

bool dio_bands_cross(dio_bounds a, dio_bounds b, double slack) {
    return a.max.y - b.min.y > slack && b.max.y - a.min.y > slack;
}

bool dio_within_reach(const dio_author *author, double x, double z) {
    double east = x - author->feet.x;
    double south = z - author->feet.z;
    return east * east + south * south <= DIO_EDIT_REACH * DIO_EDIT_REACH;
}

bool dio_prop_is_authored(const dio_prop *prop) {
    return !prop->owner && strncmp(prop->id, "wild:", strlen("wild:")) != 0;
}

dio_refusal dio_site_permits(const dio_site *site, const dio_author *author, dio_bounds area,
                             bool demolishing) {
    dio_dvec3 first = {area.min.x + DIO_TOUCH_METRES, 0, area.min.z + DIO_TOUCH_METRES};
    dio_dvec3 last = {area.max.x - DIO_TOUCH_METRES, 0, area.max.z - DIO_TOUCH_METRES};
    if (!dio_chunk_exists(dio_chunk_of(first.x), dio_chunk_of(first.z)) ||
        !dio_chunk_exists(dio_chunk_of(last.x), dio_chunk_of(last.z))) {
        return DIO_REFUSED_BOUNDS;
    }
    for (int32_t z = (int32_t)floor(first.z); z <= (int32_t)floor(last.z); z++) {
        for (int32_t x = (int32_t)floor(first.x); x <= (int32_t)floor(last.x); x++) {
            if (dio_land_plan_protects(site->plan, x, z) ||
                (!demolishing && dio_land_plan_reserves(site->plan, x, z))) {
                return DIO_REFUSED_LOCKED;
            }
        }
    }
    dio_nearby_each (near, site, dio_bounds_center(area), DIO_SITE_TILES) {
        if (near.kind->role == DIO_ROLE_DEED && near.prop->owner && near.prop->owner != author->id &&
            dio_footprints_cross(area, dio_plot_bounds(near.prop->position), DIO_TOUCH_METRES)) {
            return DIO_REFUSED_PLOT;
        }
    }
    return DIO_ALLOWED;
}
