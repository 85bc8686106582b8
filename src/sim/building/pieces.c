/* Where a piece stands, and whether there is room for it. */
#include "sim/building/site.h"

#define QUARTER (DIO_PI / 2)
#define STEP_UP_METRES 0.8f /* above the aim: feet 0.3 up, and a step of 0.5 */
#define LEDGE_METRES 1.0f   /* likewise, for what a slab hangs from */
#define INSET_METRES 0.15   /* half a wall's thickness, so that walls meet each other and floors */
#define TALLEST_METRES 30.0f
#define NEIGHBOURS_METRES 9.0 /* between the origins of the largest pieces that touch */

static float nearest_multiple(float value, float grid) {
    return floorf(value / grid + 0.5f) * grid;
}

static int quarters_of(float turn) {
    return (int)floorf(dio_wrap_angle(turn) / QUARTER + 0.5f) & 3;
}

static dio_prop snapped(const dio_prop_kind *kind, const dio_edit *edit) {
    float grid = kind->snap == DIO_SNAP_TILE ? 1 : DIO_CELL_METRES;
    float x = nearest_multiple(edit->x, grid);
    float z = nearest_multiple(edit->z, grid);
    int quarters = quarters_of(edit->turn);
    if (kind->snap == DIO_SNAP_FREE) {
        return (dio_prop){"", edit->kind, dio_wrap_angle(edit->turn), {edit->x, 0, edit->z}, {1, 1, 1}};
    }
    if (kind->snap == DIO_SNAP_EDGE) {
        bool sideways = fabsf(edit->x - x) > fabsf(edit->z - z);
        x += sideways ? copysignf(grid / 2, edit->x - x) : 0;
        z += sideways ? 0 : copysignf(grid / 2, edit->z - z);
        quarters = sideways + 2 * (quarters & 1);
    }
    return (dio_prop){"", edit->kind, (float)quarters * QUARTER, {x, 0, z}, {1, 1, 1}};
}

/* The part of a piece's box that counts against a piece of another kind. */
static dio_bounds core(const dio_land_plan *plan, const dio_prop *piece, const dio_prop_kind *against) {
    dio_bounds box = dio_prop_bounds(plan, piece);
    dio_snap snap = plan->kinds[piece->kind].snap;
    bool all_round = snap == DIO_SNAP_CELL && against->snap == DIO_SNAP_EDGE;
    bool sideways = snap == DIO_SNAP_EDGE && (quarters_of(piece->turn) & 1);
    double x = all_round || (snap == DIO_SNAP_EDGE && !sideways) ? INSET_METRES : 0;
    double z = all_round || sideways ? INSET_METRES : 0;
    return (dio_bounds){{box.min.x + x, box.min.y, box.min.z + z}, {box.max.x - x, box.max.y, box.max.z - z}};
}

static float ground_under(const dio_site *site, const dio_prop *piece) {
    dio_bounds box = dio_prop_bounds(site->plan, piece);
    float highest = dio_site_height(site, piece->position.x, piece->position.z);
    for (int corner = 0; corner < 4 && site->plan->kinds[piece->kind].snap != DIO_SNAP_FREE; corner++) {
        highest = dio_maxf(highest, dio_site_height(site, corner & 1 ? box.max.x : box.min.x,
                                                    corner & 2 ? box.max.z : box.min.z));
    }
    return highest;
}

static bool rests_on(const dio_land_plan *plan, const dio_prop *piece, const dio_prop *other) {
    const dio_prop_kind *own = &plan->kinds[piece->kind];
    const dio_prop_kind *kind = &plan->kinds[other->kind];
    bool flat_topped =
        kind->role == DIO_ROLE_WALL || kind->role == DIO_ROLE_FLOOR ||
        (kind->role == DIO_ROLE_PLAIN && (kind->solid_count > 0 || kind->snap == DIO_SNAP_CELL));
    if (!flat_topped || kind->snap < DIO_SNAP_TILE || (kind == own && kind->snap == DIO_SNAP_CELL)) {
        return false;
    }
    /* A panel stands on the rim of a floor, which their cores leave out. */
    dio_bounds top = kind->snap == DIO_SNAP_CELL ? dio_prop_bounds(plan, other) : core(plan, other, own);
    return dio_footprints_cross(core(plan, piece, kind), top, DIO_TOUCH_METRES);
}

/* Whether `other` is that far from the piece along one axis, and in line with it along the other. */
static bool beside(const dio_prop *piece, const dio_prop *other, double metres) {
    double x = fabs(other->position.x - piece->position.x);
    double z = fabs(other->position.z - piece->position.z);
    return fabs(fmax(x, z) - metres) < DIO_TOUCH_METRES && fmin(x, z) < DIO_TOUCH_METRES;
}

/* A place in a piece's own axes. */
static dio_vec3 seen_from(const dio_prop *piece, dio_dvec3 place) {
    return dio_quat_rotate(dio_quat_axis_angle((dio_vec3){0, 1, 0}, -piece->turn),
                           dio_dvec3_delta(place, piece->position));
}

static float rise_at(const dio_land_plan *plan, const dio_prop *roof, dio_dvec3 corner) {
    const dio_prop_kind *kind = &plan->kinds[roof->kind];
    dio_vec3 own = seen_from(roof, corner);
    return own.z > 0 && (kind->role == DIO_ROLE_ROOF || own.x > 0) ? kind->size.y : 0;
}

/* The height at which a roof would meet its neighbour at both shared corners. False if there is none. */
static bool meeting_height(const dio_land_plan *plan, const dio_prop *roof, const dio_prop *other,
                           float *height) {
    dio_vec3 half = dio_vec3_scale(dio_dvec3_delta(other->position, roof->position), 0.5f);
    float heights[2];
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        dio_dvec3 corner =
            dio_dvec3_offset(roof->position, (dio_vec3){half.x + side * half.z, 0, half.z - side * half.x});
        heights[i] = (float)other->position.y + (rise_at(plan, other, corner) - rise_at(plan, roof, corner));
    }
    bool meets = fabsf(heights[0] - heights[1]) < DIO_TOUCH_METRES;
    *height = meets ? heights[0] : (float)other->position.y;
    return meets;
}

/* The height at which a slab could hang from `other`, or minus infinity. */
static float ledge_of(const dio_land_plan *plan, const dio_prop *slab, const dio_prop *other) {
    const dio_prop_kind *kind = &plan->kinds[other->kind];
    bool roof = dio_is_roof(&plan->kinds[slab->kind]);
    float base = (float)other->position.y;
    if (kind->role == DIO_ROLE_WALL && beside(slab, other, DIO_CELL_METRES / 2)) {
        return base + kind->size.y;
    }
    if (!beside(slab, other, DIO_CELL_METRES)) {
        return -INFINITY;
    }
    if (kind->role == DIO_ROLE_STAIRS && !roof && seen_from(other, slab->position).z > DIO_CELL_METRES / 2) {
        return base + kind->size.y;
    }
    if (roof && dio_is_roof(kind)) {
        meeting_height(plan, slab, other, &base);
    }
    return dio_may_hang(kind) ? base : -INFINITY;
}

dio_prop dio_piece_pose(const dio_site *site, const dio_edit *edit, bool *hangs) {
    const dio_prop_kind *kind = &site->plan->kinds[edit->kind];
    dio_prop piece = snapped(kind, edit);
    float aim = edit->has_height ? edit->height : INFINITY;
    float support = ground_under(site, &piece);
    float ledge = -INFINITY;
    dio_nearby_each (near, site, piece.position, NEIGHBOURS_METRES) {
        float top = (float)near.prop->position.y + near.kind->size.y;
        if (top > support && top <= aim + STEP_UP_METRES && rests_on(site->plan, &piece, near.prop)) {
            support = top;
        }
        float offered = dio_may_hang(kind) ? ledge_of(site->plan, &piece, near.prop) : -INFINITY;
        ledge = offered <= aim + LEDGE_METRES ? dio_maxf(ledge, offered) : ledge;
    }
    if (hangs) {
        *hangs = ledge > support + STEP_UP_METRES;
    }
    piece.position.y = isfinite(support) ? dio_maxf(support, ledge) : 0;
    return piece;
}

static dio_refusal clash(const dio_land_plan *plan, const dio_prop *piece, const dio_prop *other) {
    const dio_prop_kind *own = &plan->kinds[piece->kind];
    const dio_prop_kind *kind = &plan->kinds[other->kind];
    dio_bounds ours = core(plan, piece, kind);
    dio_bounds theirs = core(plan, other, own);
    float meeting;
    if (!dio_bands_cross(ours, theirs, DIO_TOUCH_METRES)) {
        return DIO_ALLOWED;
    }
    if (own->snap == DIO_SNAP_EDGE && kind->snap == DIO_SNAP_EDGE && beside(piece, other, 0)) {
        return DIO_REFUSED_EDGE;
    }
    if (dio_is_roof(own) && dio_is_roof(kind) && beside(piece, other, DIO_CELL_METRES) &&
        (!meeting_height(plan, piece, other, &meeting) ||
         fabs(meeting - piece->position.y) > DIO_TOUCH_METRES)) {
        return DIO_REFUSED_ROOF;
    }
    return dio_footprints_cross(ours, theirs, DIO_TOUCH_METRES) ? DIO_REFUSED_OVERLAP : DIO_ALLOWED;
}

dio_refusal dio_piece_fits(const dio_site *site, const dio_prop *piece) {
    if (dio_prop_bounds(site->plan, piece).max.y > ground_under(site, piece) + TALLEST_METRES) {
        return DIO_REFUSED_HEADROOM;
    }
    dio_refusal first = DIO_ALLOWED;
    dio_nearby_each (near, site, piece->position, NEIGHBOURS_METRES) {
        dio_refusal refusal = clash(site->plan, piece, near.prop);
        first = refusal && (!first || refusal < first) ? refusal : first;
    }
    return first;
}
