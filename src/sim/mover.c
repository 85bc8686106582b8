#include "sim/mover.h"

#include "base/memory.h"

#define SKIN_RADII (1.0 / 128)
#define SLOP_METRES 1e-5   /* heights and depths within this are equal */
#define SLOPE_SLOP 1e-5    /* so that a ramp of exactly the limit is walkable */
#define LEAST_EDGE_UP 0.01 /* a contact with a flatter normal is on a wall, and not over an edge */
#define PARALLEL_SINE 1e-6

enum {
    MAX_SLIDES = 6,
    MAX_SEPARATIONS = 4,
};

dio_mover dio_mover_make(const dio_character_settings *settings, const dio_query *world, dio_dvec3 position) {
    float thin = (float)(settings->radius * (1 - SKIN_RADII));
    return (dio_mover){
        .probe = {.world = world,
                  .shape = {.kind = DIO_SHAPE_CAPSULE, .radius = thin, .half_height = settings->half_height},
                  .mask = settings->mask,
                  .ignored = {settings->self}},
        .position = position,
        .radius = settings->radius,
        .skin = (double)settings->radius - thin,
        .legs = (double)settings->half_height + settings->radius,
        .step_height = settings->step_height,
        .least_up = dio_cos(settings->max_slope) - SLOPE_SLOP,
    };
}

static bool walkable(const dio_mover *mover, dio_dvec3 normal) {
    return normal.y >= mover->least_up;
}

/* Moves in a straight line. True if something stopped it, with the share that it moved in `hit->fraction`. */
static bool advance(dio_mover *mover, dio_dvec3 motion, dio_probe_hit *hit) {
    double length = dio_d3_length(motion);
    if (length < SLOP_METRES) {
        return false;
    }
    double stretch = 1 + mover->skin / length;
    double share = 1;
    if (dio_probe_cast(&mover->probe, mover->position, dio_d3_scale(motion, stretch), hit)) {
        double approach = -dio_d3_dot(hit->gap.normal, motion);
        share = hit->fraction * stretch - (mover->skin - hit->gap.width) / approach;
    }
    hit->fraction = DIO_MIN(DIO_MAX(share, 0), 1);
    mover->position = dio_d3_add_scaled(mover->position, motion, hit->fraction);
    return share < 1;
}

/* ---- Sliding ---- */

typedef struct slide {
    dio_dvec3 motion;    /* what is left */
    dio_dvec3 planes[2]; /* the normals of the last two things met, the latest first, or zero */
    dio_dvec3 crease;    /* the direction of the crease that it follows, or zero */
} slide;

/* Turns the motion along what it hit, or along the crease between that and the last thing. A third stops it.
 */
static void deflect(slide *s, const dio_probe_hit *hit) {
    dio_dvec3 normal = hit->gap.normal;
    dio_dvec3 left = dio_d3_scale(s->motion, 1 - hit->fraction);
    s->motion = dio_d3_add_scaled(left, normal, -dio_d3_dot(left, normal));
    s->crease = (dio_dvec3){0};
    double into = -PARALLEL_SINE * dio_d3_length(left);
    if (dio_d3_dot(s->motion, s->planes[0]) < into) {
        s->crease = dio_d3_normalize(dio_d3_cross(normal, s->planes[0]));
        s->motion = dio_d3_scale(s->crease, dio_d3_dot(left, s->crease));
        if (dio_d3_dot(s->motion, s->planes[1]) < into) {
            s->motion = (dio_dvec3){0};
        }
    }
    s->planes[1] = s->planes[0];
    s->planes[0] = normal;
}

void dio_mover_slide(dio_mover *mover, dio_dvec3 motion) {
    slide s = {.motion = motion};
    dio_probe_hit hit;
    for (int i = 0; i < MAX_SLIDES && advance(mover, s.motion, &hit); i++) {
        deflect(&s, &hit);
    }
}

static void keep_deepest(void *context, const dio_probe_hit *hit) {
    dio_probe_hit *deepest = context;
    if (dio_probe_hit_precedes(hit, deepest)) {
        *deepest = *hit;
    }
}

void dio_mover_separate(dio_mover *mover) {
    for (int i = 0; i < MAX_SEPARATIONS; i++) {
        dio_probe_hit deepest = {.gap.width = HUGE_VAL};
        dio_probe_near(&mover->probe, mover->position, mover->skin - SLOP_METRES, keep_deepest, &deepest);
        double depth = mover->skin - deepest.gap.width;
        if (depth <= 0) {
            return;
        }
        /* Ground pushes straight up, or standing on a slope would creep down it. */
        dio_dvec3 normal = deepest.gap.normal;
        dio_mover_slide(mover, walkable(mover, normal) ? dio_d3_scale(DIO_D3_UP, depth / normal.y)
                                                       : dio_d3_scale(normal, depth));
    }
}

/* ---- Moving level ---- */

/* A level motion h is raised onto the floor by y = -(floor . h) / floor.y. The raised motion stays out of a
 * wall when wall . h + wall.y * y >= 0, which is h . w >= 0 for the level normal w that this returns. So a
 * steep slope blocks like an upright wall, and is never climbed. */
static dio_dvec3 level_normal(dio_dvec3 wall, dio_dvec3 floor) {
    return dio_d3_normalize(dio_d3_level(dio_d3_add_scaled(wall, floor, -wall.y / floor.y)));
}

/* The part of a level motion that the walls allow. */
static dio_dvec3 along_walls(dio_dvec3 motion, const dio_walls *walls, dio_dvec3 floor) {
    if (walls->count == 0) {
        return motion;
    }
    dio_dvec3 normal = level_normal(walls->hits[0].gap.normal, floor);
    dio_dvec3 along = dio_d3_add_scaled(motion, normal, -DIO_MIN(dio_d3_dot(motion, normal), 0));
    bool cornered = walls->count > 1 && dio_d3_dot(along, level_normal(walls->hits[1].gap.normal, floor)) <
                                            -PARALLEL_SINE * dio_d3_length(motion);
    return cornered ? (dio_dvec3){0} : along;
}

dio_walls dio_mover_glide(dio_mover *mover, dio_dvec3 motion) {
    dio_walls walls = {0};
    dio_dvec3 floor = DIO_D3_UP;
    for (int i = 0; i < MAX_SLIDES; i++) {
        dio_dvec3 allowed = along_walls(motion, &walls, floor);
        allowed.y = -dio_d3_dot(floor, allowed) / floor.y;
        dio_probe_hit hit;
        if (!advance(mover, allowed, &hit)) {
            break;
        }
        motion = dio_d3_scale(motion, 1 - hit.fraction);
        if (walkable(mover, hit.gap.normal)) {
            floor = hit.gap.normal;
        } else {
            walls = (dio_walls){{hit, walls.hits[0]}, DIO_MIN(walls.count + 1, 2)};
        }
    }
    return walls;
}

/* ---- Standing ---- */

static dio_footing footing_on(const dio_probe_hit *hit) {
    return (dio_footing){true, hit->collider, hit->user, hit->gap.normal, hit->gap.point.y};
}

/* Looks straight down for walkable ground, between two heights. */
static dio_footing sound(const dio_mover *mover, dio_dvec3 place, double from, double to) {
    dio_probe ray = mover->probe;
    ray.shape = (dio_shape_desc){0};
    place.y = from;
    dio_probe_hit hit;
    bool found = from > to && dio_probe_cast(&ray, place, (dio_dvec3){0, to - from, 0}, &hit);
    return found && walkable(mover, hit.gap.normal) ? footing_on(&hit) : (dio_footing){0};
}

/* The round foot meets the edge of a step at an angle too steep to stand on. It stands there anyway if there
 * is a tread beyond, no higher than `ceiling`, and a floor below. The far sounding is for bevelled edges. */
static dio_footing perch(const dio_mover *mover, const dio_probe_hit *hit, double ceiling) {
    static const double INSET_RADII[] = {1.0 / 32, 1.0 / 2};
    bool rolls = hit->kind == DIO_SHAPE_SPHERE || hit->kind == DIO_SHAPE_CAPSULE;
    if (rolls || hit->gap.normal.y < LEAST_EDGE_UP || hit->gap.point.y > ceiling) {
        return (dio_footing){0};
    }
    double lowest = mover->position.y - mover->legs - mover->step_height - mover->skin;
    if (!sound(mover, mover->position, mover->position.y, lowest).found) {
        return (dio_footing){0};
    }
    dio_dvec3 outwards = dio_d3_normalize(dio_d3_level(hit->gap.normal));
    dio_footing tread = {0};
    for (size_t i = 0; i < DIO_COUNT(INSET_RADII) && !tread.found; i++) {
        dio_dvec3 place = dio_d3_add_scaled(hit->gap.point, outwards, -INSET_RADII[i] * mover->radius);
        tread = sound(mover, place, ceiling, hit->gap.point.y - INSET_RADII[0] * mover->radius);
    }
    return tread;
}

/* The highest tread that it can reach from ground at `height`. */
static double step_ceiling(const dio_mover *mover, double height) {
    return height + mover->step_height + SLOP_METRES;
}

static dio_footing descend(dio_mover *mover, double distance, double ceiling) {
    slide s = {.motion = {0, -distance, 0}};
    dio_probe_hit hit;
    for (int i = 0; i < MAX_SLIDES; i++) {
        if (!advance(mover, s.motion, &hit)) {
            break;
        }
        dio_footing footing =
            walkable(mover, hit.gap.normal) ? footing_on(&hit) : perch(mover, &hit, ceiling);
        if (footing.found) {
            return footing;
        }
        deflect(&s, &hit);

        /* Steep faces hold it up between them where their crease is walkable, or has no way down. */
        bool creased = dio_d3_dot(s.crease, s.crease) > 0;
        if (creased && (s.motion.y >= 0 || dio_d3_length(dio_d3_level(s.crease)) >= mover->least_up)) {
            hit.gap.normal = DIO_D3_UP;
            hit.gap.point.y = mover->position.y - mover->legs;
            return footing_on(&hit);
        }
    }
    return (dio_footing){0};
}

dio_footing dio_mover_fall(dio_mover *mover, double distance) {
    return descend(mover, distance, step_ceiling(mover, mover->position.y - mover->legs));
}

/* ---- Walking ---- */

/* Follows ground that has fallen away since `start` by a step, or by the steepest walkable slope. */
static dio_footing keep_to_ground(dio_mover *mover, dio_dvec3 start, double ceiling) {
    dio_dvec3 moved = dio_d3_sub(mover->position, start);
    double gradient = sqrt(1 - mover->least_up * mover->least_up) / mover->least_up;
    double drop = DIO_MAX(mover->step_height, dio_d3_length(dio_d3_level(moved)) * gradient);
    dio_mover lowered = *mover;
    dio_footing footing = descend(&lowered, DIO_MAX(moved.y, 0) + drop + mover->skin, ceiling);
    if (footing.found) {
        mover->position = lowered.position;
    }
    return footing;
}

/* Rises to the ceiling, or as far as there is room, then moves on and comes down. */
static dio_footing climb(dio_mover *mover, dio_dvec3 motion, double ceiling, dio_walls *walls) {
    double start = mover->position.y;
    dio_probe_hit hit;
    advance(mover, (dio_dvec3){0, DIO_MAX(ceiling + mover->legs - start, 0), 0}, &hit);
    *walls = dio_mover_glide(mover, motion);
    return descend(mover, mover->position.y - start + mover->skin, ceiling);
}

dio_footing dio_mover_walk(dio_mover *mover, dio_dvec3 motion, double height, dio_walls *walls) {
    double ceiling = step_ceiling(mover, height);
    dio_dvec3 start = mover->position;
    dio_mover climber = *mover;
    *walls = dio_mover_glide(mover, motion);
    if (walls->count > 0) {
        dio_walls upper_walls;
        dio_footing tread = climb(&climber, motion, ceiling, &upper_walls);
        double gain = dio_d3_dot(dio_d3_sub(climber.position, mover->position), dio_d3_normalize(motion));
        bool rose = climber.position.y > start.y + SLOP_METRES || tread.height > height + mover->skin;
        if (tread.found && tread.height <= ceiling && gain > SLOP_METRES && (rose || gain > mover->skin)) {
            mover->position = climber.position;
            *walls = upper_walls;
            return tread;
        }
    }
    return keep_to_ground(mover, start, ceiling);
}
