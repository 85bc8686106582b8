/* What props and areas bring with them: water and lamplight. */
#include "town.h"

#define LAMP_RANGE_METRES 13.0f
#define LAMP_FADE_METRES 6.0f /* short of the nearest lamp that is left out, so that none pops */

static const dio_color MOAT_COLOR = {0.02f, 0.17f, 0.17f};
static const dio_color LAMP_COLOR = {1, 0.55f, 0.2f};

static dio_vec3 turned(float angle, dio_vec3 v) {
    return dio_quat_rotate(dio_quat_axis_angle((dio_vec3){0, 1, 0}, angle), v);
}

static bool add_pool(town *t, dio_water_desc desc) {
    scenery *s = &t->scenery;
    desc.quality = &t->quality;
    s->pools[s->pool_count] = dio_water_create(t->scene, &desc);
    return s->pools[s->pool_count++] != NULL;
}

/* Its spouts stand evenly round it. Their pairs of numbers are outwards and upwards. */
static dio_water_desc read_bowl(const dio_prop *prop, const dio_json *bowl, dio_jet jets[DIO_MAX_JETS]) {
    float spout[2] = {0};
    float velocity[2] = {0};
    float size = prop->scale.x;
    dio_json_floats(bowl, "spout", spout, 2);
    dio_json_floats(bowl, "velocity", velocity, 2);
    uint32_t count = (uint32_t)dio_json_uint(bowl, "jets", DIO_MAX_JETS, 0);
    for (uint32_t i = 0; i < count; i++) {
        float angle = prop->turn + 2 * DIO_PI * (float)i / (float)count;
        jets[i] =
            (dio_jet){dio_vec3_scale(turned(angle, (dio_vec3){0, spout[1], spout[0]}), size),
                      dio_vec3_scale(turned(angle, (dio_vec3){0, velocity[1], velocity[0]}), sqrtf(size)),
                      dio_json_float(bowl, "discharge", 0) * size * size};
    }
    return (dio_water_desc){
        dio_dvec3_offset(prop->position, (dio_vec3){0, dio_json_float(bowl, "level", 0) * size, 0}),
        dio_json_float(bowl, "radius", 0) * size, .depth = dio_json_float(bowl, "depth", 0) * size,
        .jets = jets, .jet_count = count};
}

static bool is_pool(const dio_land_area *area) {
    return (area->sets & DIO_LAND_AREA_WATER) &&
           area->width == 0; /* the others are props', which have bowls */
}

void fixtures_check_kind(const dio_json *kind) {
    static const char *const FOOTSTEPS[] = {"grass", "dirt", "stone", "sand", "water", "snow", "wood", NULL};
    dio_json lamp = dio_json_object(kind, "light");
    dio_json bowls = dio_json_array(kind, "bowls");
    dio_json_vec3(&lamp, "at", (dio_vec3){0});
    dio_json_color(&lamp, "color", LAMP_COLOR);
    dio_json_float(&lamp, "intensity", 0);
    dio_json_choice(kind, "footstep", FOOTSTEPS, 0);
    dio_json_string(kind, "title", NULL);
    dio_json_each (bowl, &bowls) {
        read_bowl(&(dio_prop){.scale = {1, 1, 1}}, &bowl, (dio_jet[DIO_MAX_JETS]){0});
    }
}

void fixtures_check_layout(const town *t, const dio_land_plan *plan, const dio_json *layout) {
    uint32_t pools = 0;
    for (uint32_t i = 0; i < plan->area_count; i++) {
        pools += is_pool(&plan->areas[i]);
    }
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        dio_json bowls = dio_json_array(&t->scenery.kinds[plan->props[i].kind], "bowls");
        pools += dio_json_length(&bowls);
    }
    if (pools > MOST_POOLS) {
        dio_json_invalid(layout, NULL, "a town can have %d pools and bowls, and this has %u", MOST_POOLS,
                         pools);
    }
    float spawn[2] = {plan->center.x, plan->center.y};
    dio_json_floats(layout, "spawn", spawn, 2);
    if (dio_minf(spawn[0], spawn[1]) < FIRST_START_TILE || dio_maxf(spawn[0], spawn[1]) > LAST_START_TILE) {
        dio_json_invalid(layout, "spawn", "it is outside the land");
    }
}

bool fixtures_build(town *t) {
    const dio_land_plan *plan = t->scenery.plan;
    bool ok = true;
    for (uint32_t i = 0; ok && i < plan->area_count; i++) {
        const dio_land_area *a = &plan->areas[i];
        if (is_pool(a)) {
            ok =
                add_pool(t, (dio_water_desc){{(a->from.x + a->to.x) / 2, a->water, (a->from.y + a->to.y) / 2},
                                             .size = {fabsf(a->to.x - a->from.x), fabsf(a->to.y - a->from.y)},
                                             .ring = a->ring,
                                             .depth = dio_maxf(a->water - a->height, 0),
                                             .color = MOAT_COLOR});
        }
    }
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        dio_json bowls = dio_json_array(&t->scenery.kinds[plan->props[i].kind], "bowls");
        dio_json_each (bowl, &bowls) {
            ok = ok && add_pool(t, read_bowl(&plan->props[i], &bowl, (dio_jet[DIO_MAX_JETS]){0}));
        }
    }
    for (int i = 0; i < LIT_LAMPS; i++) {
        t->scenery.lamps[i] = dio_spawn(t->scene, &(dio_spawn_desc){0});
    }
    return ok;
}

/* One pool in a frame, because each draws the town again. They take turns, starting with the nearest. */
void fixtures_capture(town *t) {
    scenery *s = &t->scenery;
    bool first = s->next_capture == 0;
    for (uint32_t i = 1; first && i < s->pool_count; i++) {
        s->next_capture = dio_water_distance(s->pools[i]) < dio_water_distance(s->pools[s->next_capture])
                              ? i
                              : s->next_capture;
    }
    for (uint32_t i = 0; i < s->pool_count; i++) {
        if (dio_water_capture(s->pools[s->next_capture++ % s->pool_count], dio_app_renderer(t->app),
                              dio_app_aspect(t->app))) {
            return;
        }
    }
}

typedef struct neighbor {
    const dio_prop *prop;
    float distance;
} neighbor;

static void consider(const town *t, const char *member, neighbor next, neighbor *found, int count) {
    if (next.distance < found[count - 1].distance &&
        dio_json_member(&t->scenery.kinds[next.prop->kind], member).value) {
        int at = count - 1;
        for (; at > 0 && found[at - 1].distance > next.distance; at--) {
            found[at] = found[at - 1];
        }
        found[at] = next;
    }
}

static neighbor seen_from(dio_dvec3 place, const dio_prop *prop) {
    return (neighbor){prop, dio_vec3_length(dio_dvec3_delta(prop->position, place))};
}

/* Fills `found`, nearest first, from all of the layout and from what players have built nearby. Places past
 * the last have no prop and an endless distance. */
static void find_nearest(const town *t, const char *member, dio_dvec3 place, neighbor *found, int count) {
    const dio_land_plan *plan = t->scenery.plan;
    for (int i = 0; i < count; i++) {
        found[i] = (neighbor){NULL, INFINITY};
    }
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        consider(t, member, seen_from(place, &plan->props[i]), found, count);
    }
    for (int i = 0; i < 9; i++) {
        const dio_land_chunk *chunk = dio_land_chunk_at(t->scenery.land, dio_chunk_of(place.x) + i % 3 - 1,
                                                        dio_chunk_of(place.z) + i / 3 - 1);
        for (uint32_t prop = 0; chunk && prop < chunk->prop_count; prop++) {
            if (chunk->props[prop].owner) {
                consider(t, member, seen_from(place, &chunk->props[prop]), found, count);
            }
        }
    }
}

const dio_prop *fixtures_nearest(const town *t, const char *member, dio_dvec3 place) {
    neighbor found;
    find_nearest(t, member, place, &found, 1);
    return found.prop;
}

void fixtures_light(town *t, dio_dvec3 focus) {
    float darkness = dio_scene_environment(t->scene)->climate.darkness;
    neighbor found[LIT_LAMPS + 1] = {0};
    if (darkness > 0) {
        find_nearest(t, "light", focus, found, LIT_LAMPS + 1);
    }
    for (int i = 0; i < LIT_LAMPS; i++) {
        const dio_prop *prop = found[i].prop;
        dio_light light = {.range = LAMP_RANGE_METRES};
        if (prop) {
            dio_json lamp = dio_json_object(&t->scenery.kinds[prop->kind], "light");
            dio_vec3 offset =
                dio_vec3_scale(turned(prop->turn, dio_json_vec3(&lamp, "at", (dio_vec3){0})), prop->scale.x);
            light.color = dio_json_color(&lamp, "color", LAMP_COLOR);
            light.intensity =
                dio_json_float(&lamp, "intensity", 1) * darkness *
                dio_smoothstep(0, LAMP_FADE_METRES, found[LIT_LAMPS].distance - found[i].distance);
            dio_entity_set_position(t->scene, t->scenery.lamps[i], dio_dvec3_offset(prop->position, offset));
        }
        dio_entity_set_light(t->scene, t->scenery.lamps[i], &light);
    }
}
