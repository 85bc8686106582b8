#include "sim/probe.h"

#include "base/memory.h"

#define SWEEP_MARGIN_METRES 1e-4 /* covers a cast's tolerance */
#define FLOAT_ROUNDING 0x1p-22

typedef struct search {
    const dio_probe *probe;
    dio_dvec3 origin; /* which the geometry is measured from */
    dio_convex shape;

    dio_dvec3 motion;
    dio_probe_hit first;
    bool found;

    double range;
    dio_probe_fn *visit;
    void *context;
} search;

bool dio_probe_hit_precedes(const dio_probe_hit *a, const dio_probe_hit *b) {
    const double keys[][2] = {
        {a->fraction, b->fraction},         {a->gap.width, b->gap.width},
        {b->gap.normal.y, a->gap.normal.y}, {a->gap.normal.x, b->gap.normal.x},
        {a->gap.normal.z, b->gap.normal.z}, {a->gap.point.y, b->gap.point.y},
        {a->gap.point.x, b->gap.point.x},   {a->gap.point.z, b->gap.point.z},
    };
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1];
        }
    }
    return a->user < b->user;
}

static bool wanted(const dio_probe *probe, const dio_solid *solid) {
    bool ignored =
        dio_same(solid->collider, probe->ignored[0]) || dio_same(solid->collider, probe->ignored[1]);
    return (dio_is_null(solid->collider) || !ignored) && (probe->sensors || !solid->sensor);
}

static dio_convex place_solid(const search *s, const dio_solid *solid) {
    return dio_convex_place(&solid->shape, dio_d3_sub(solid->pose.position, s->origin), solid->pose.rotation);
}

static dio_probe_hit make_hit(const search *s, const dio_solid *solid, dio_gap gap, double fraction) {
    gap.point = dio_d3_add(gap.point, s->origin);
    return (dio_probe_hit){gap, fraction, solid->collider, solid->user, solid->shape.kind};
}

static void cast_at_solid(void *context, const dio_solid *solid) {
    search *s = context;
    if (!wanted(s->probe, solid)) {
        return;
    }
    dio_convex target = place_solid(s, solid);
    double fraction;
    dio_gap gap;
    double limit = s->found ? s->first.fraction : 1;
    if (!dio_convex_clears_face(&s->shape, dio_d3_scale(s->motion, limit), &target, 0) &&
        dio_convex_cast(&s->shape, s->motion, &target, limit, &fraction, &gap)) {
        dio_probe_hit hit = make_hit(s, solid, gap, fraction);
        if (!s->found || dio_probe_hit_precedes(&hit, &s->first)) {
            s->first = hit;
            s->found = true;
        }
    }
}

static void measure_solid(void *context, const dio_solid *solid) {
    search *s = context;
    if (!wanted(s->probe, solid)) {
        return;
    }
    dio_convex target = place_solid(s, solid);
    if (dio_convex_clears_face(&s->shape, (dio_dvec3){0}, &target, s->range)) {
        return;
    }
    dio_gap gap = dio_convex_gap(&s->shape, &target);
    if (gap.width < s->range) {
        dio_probe_hit hit = make_hit(s, solid, gap, 0);
        s->visit(s->context, &hit);
    }
}

static void gather(search *s, dio_solid_fn *visit) {
    const dio_probe *probe = s->probe;
    s->shape = dio_convex_place(&probe->shape, (dio_dvec3){0}, probe->rotation);
    dio_bounds bounds = dio_convex_bounds(&s->shape);
    dio_vec3 extent = dio_bounds_extent(bounds);
    double rounding = FLOAT_ROUNDING * (dio_d3_length(s->motion) + dio_vec3_length(extent));
    float margin = (float)(s->range + SWEEP_MARGIN_METRES + rounding);
    dio_sweep sweep = {
        .origin = dio_d3_add(s->origin, dio_bounds_center(bounds)),
        .motion = dio_d3_narrow(s->motion),
        .half_extents = dio_vec3_add(extent, (dio_vec3){margin, margin, margin}),
        .mask = dio_mask_or_all(probe->mask),
    };
    probe->world->gather(probe->world->user, &sweep, visit, s);
}

bool dio_probe_cast(const dio_probe *probe, dio_dvec3 origin, dio_dvec3 motion, dio_probe_hit *hit) {
    search s = {.probe = probe, .origin = origin, .motion = motion};
    gather(&s, cast_at_solid);
    *hit = s.first;
    return s.found;
}

void dio_probe_near(const dio_probe *probe, dio_dvec3 origin, double range, dio_probe_fn *visit,
                    void *context) {
    search s = {.probe = probe, .origin = origin, .range = range, .visit = visit, .context = context};
    gather(&s, measure_solid);
}
