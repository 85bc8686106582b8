/* From a ray to an edit. It reads the heights and boxes that the rules do, never a mesh. */
#include "sim/building/site.h"

#include "sim/vector.h"

#include <string.h>

#define RAY_METRES 24.0
#define MARCH_METRES 0.2
#define REACH_SLACK_METRES 0.1
#define WHISKER_METRES 0.05
#define LEVEL_METRES 1.0 /* as far as a ledge is offered from an aim */

enum {
    BISECTIONS = 12
};

typedef struct ray {
    dio_dvec3 eye, way;
} ray;

typedef struct hit {
    double distance;
    const dio_prop *prop; /* NULL for the ground */
    dio_dvec3 normal;
} hit;

static dio_dvec3 along(const ray *r, double distance) {
    return dio_d3_add_scaled(r->eye, r->way, distance);
}

static bool underground(const dio_site *site, const ray *r, double distance) {
    dio_dvec3 place = along(r, distance);
    return place.y <= dio_site_height(site, place.x, place.z);
}

static double distance_to_ground(const dio_site *site, const ray *r) {
    double far = MARCH_METRES;
    while (far < RAY_METRES && !underground(site, r, far)) {
        far += MARCH_METRES;
    }
    double step = MARCH_METRES;
    for (int i = 0; i < BISECTIONS; i++) {
        step /= 2;
        far -= underground(site, r, far - step) ? step : 0;
    }
    return far;
}

/* The slab test. A box that holds the eye is not hit. */
static bool enter_box(const ray *r, dio_bounds box, hit *entry) {
    const double eye[3] = {r->eye.x, r->eye.y, r->eye.z};
    const double way[3] = {r->way.x, r->way.y, r->way.z};
    const double sides[2][3] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    double leaves = INFINITY;
    *entry = (hit){0};
    for (int axis = 0; axis < 3; axis++) {
        bool back = way[axis] < 0;
        double speed = fmax(fabs(way[axis]), 1e-12) * (back ? -1 : 1);
        double enters = (sides[back][axis] - eye[axis]) / speed;
        leaves = fmin(leaves, (sides[!back][axis] - eye[axis]) / speed);
        if (enters > entry->distance) {
            *entry = (hit){enters, NULL,
                           dio_d3_scale((dio_dvec3){axis == 0, axis == 1, axis == 2}, back ? 1 : -1)};
        }
    }
    return entry->distance > 0 && entry->distance <= leaves;
}

static hit first_hit(const dio_site *site, const dio_author *author, const ray *r) {
    hit first = {distance_to_ground(site, r)};
    dio_nearby_each (near, site, author->feet, DIO_SITE_TILES) {
        hit entry;
        if (enter_box(r, dio_prop_bounds(site->plan, near.prop), &entry) && entry.distance < first.distance) {
            first = (hit){entry.distance, near.prop, entry.normal};
        }
    }
    return first;
}

/* How far along the ray reach ends: where it leaves a circle about the author. Negative if it never is
 * inside.
 */
static double end_of_reach(const dio_author *author, const ray *r) {
    const double radius = DIO_EDIT_REACH - REACH_SLACK_METRES;
    dio_dvec3 from = dio_d3_level(dio_d3_sub(r->eye, author->feet));
    dio_dvec3 way = dio_d3_level(r->way);
    double a = dio_d3_dot(way, way);
    double b = dio_d3_dot(from, way);
    double c = dio_d3_dot(from, from) - radius * radius;
    if (a < 1e-12) {
        return c <= 0 ? RAY_METRES : -1;
    }
    return b * b >= a * c ? (sqrt(b * b - a * c) - b) / a : -1;
}

static void aim_at(dio_edit *edit, dio_dvec3 place) {
    edit->x = (float)place.x;
    edit->z = (float)place.z;
    edit->height = (float)place.y;
    edit->has_height = true;
}

/* A hole in a floor or a roof has nothing to hit: take the first open cell whose level the ray crosses. */
static bool aim_at_gap(const dio_site *site, const dio_author *author, const ray *r, double length,
                       dio_edit *edit) {
    for (int step = 1; step * MARCH_METRES < length + MARCH_METRES && r->way.y != 0; step++) {
        dio_edit trial = *edit;
        aim_at(&trial, along(r, step * MARCH_METRES));
        bool hangs;
        dio_prop slab = dio_piece_pose(site, &trial, &hangs);
        double crossing = (slab.position.y - r->eye.y) / r->way.y;
        dio_dvec3 offset = dio_d3_sub(along(r, crossing), slab.position);
        if (hangs && fabs(slab.position.y - trial.height) <= LEVEL_METRES && crossing > 0 &&
            crossing < length && fmax(fabs(offset.x), fabs(offset.z)) <= DIO_CELL_METRES / 2 &&
            dio_within_reach(author, slab.position.x, slab.position.z) &&
            dio_piece_fits(site, &slab) != DIO_REFUSED_OVERLAP) {
            *edit = trial;
            return true;
        }
    }
    return false;
}

/* A top face stacks. A side face means the neighbour across it. */
static dio_dvec3 across_face(const dio_site *site, const dio_prop_kind *armed, const hit *face,
                             dio_dvec3 place) {
    dio_dvec3 middle = face->prop->position;
    dio_bounds box = dio_prop_bounds(site->plan, face->prop);
    if (face->normal.y == 0) {
        bool panel = armed->snap == DIO_SNAP_EDGE;
        bool on_panel = site->plan->kinds[face->prop->kind].snap == DIO_SNAP_EDGE;
        dio_dvec3 size = dio_d3_sub(box.max, box.min);
        bool at_its_end = on_panel && fabs(dio_d3_dot(face->normal, size)) > DIO_CELL_METRES / 2;
        if (panel && at_its_end) { /* the run goes on */
            return dio_d3_add_scaled((dio_dvec3){middle.x, place.y, middle.z}, face->normal, DIO_CELL_METRES);
        }
        return dio_d3_add_scaled(place, face->normal, panel ? WHISKER_METRES : armed->size.x / 2);
    }
    if (armed->snap == DIO_SNAP_EDGE && site->plan->kinds[face->prop->kind].snap == DIO_SNAP_EDGE) {
        return (dio_dvec3){middle.x, place.y, middle.z};
    }
    return place;
}

/* Snapping can carry a pose past the reach that its aim was within. */
static void pull_in(const dio_site *site, const dio_author *author, dio_edit *edit) {
    for (int pulls = 0; pulls < DIO_EDIT_REACH; pulls++) {
        dio_dvec3 place = dio_piece_pose(site, edit, NULL).position;
        if (dio_within_reach(author, place.x, place.z)) {
            return;
        }
        dio_dvec3 aim = {edit->x, edit->height, edit->z};
        aim_at(edit, dio_d3_add(aim, dio_d3_normalize(dio_d3_level(dio_d3_sub(author->feet, aim)))));
    }
}

bool dio_edit_aim(const dio_land *land, const dio_author *author, dio_dvec3 eye, dio_vec3 way,
                  dio_edit *tool) {
    dio_site site = dio_site_of(land);
    ray r = {eye, dio_d3_normalize(dio_d3(way))};
    bool building = tool->tool == DIO_TOOL_BUILD;
    if (!dio_d3_finite(eye) || !(dio_d3_length(r.way) > 0.5) ||
        (building && tool->kind >= site.plan->kind_count)) {
        return false;
    }
    double reach = end_of_reach(author, &r);
    hit first = building || tool->tool == DIO_TOOL_DEMOLISH ? first_hit(&site, author, &r)
                                                            : (hit){distance_to_ground(&site, &r)};
    dio_dvec3 place = along(&r, fmin(first.distance, reach));
    if (first.distance > reach || !dio_within_reach(author, place.x, place.z)) {
        first = (hit){reach};
        place = along(&r, reach);
    }
    double ground = dio_site_height(&site, place.x, place.z);
    if (reach < 0 || !isfinite(ground) || (tool->tool == DIO_TOOL_DEMOLISH && !first.prop)) {
        return false;
    }
    if (tool->tool == DIO_TOOL_DEMOLISH) {
        memcpy(tool->id, first.prop->id, sizeof tool->id);
    }
    const dio_prop_kind *armed = building ? &site.plan->kinds[tool->kind] : NULL;
    if (armed && dio_may_hang(armed) && aim_at_gap(&site, author, &r, first.distance, tool)) {
        return true;
    }
    place.y = fmax(place.y, ground);
    aim_at(tool, armed && first.prop ? across_face(&site, armed, &first, place) : place);
    if (armed) {
        pull_in(&site, author, tool);
    }
    return true;
}
