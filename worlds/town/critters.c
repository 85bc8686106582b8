/* Wildlife near the player. It reads the land and changes nothing. */
#include "town.h"

#define TURN_RATE 5.0f
#define FLEE_FACTOR 2.2f
#define LOOK_AHEAD_METRES 0.7f

static const struct species {
    const char *key;
    float chance[DIO_BIOME_COUNT]; /* for each place in a plot */
    float speed, roam;             /* metres a second; metres from home */
    float altitude;                /* zero for one that walks */
    float shyness;                 /* metres */
    float turning;                 /* of the turn rate */
    bool by_day;
} KINDS[SPECIES] = {
    {"rabbit", {0.25f, 0.3f, 0.2f, 0.3f, 0.3f, 0.1f}, 1.7f, 6, 0, 3.5f, 1, false},
    {"butterfly", {0.45f, 0.2f, 0, 0.3f, 0.3f, 0}, 1.1f, 4, 0.9f, 1.2f, 1, true},
    {"bird", {0.3f, 0.3f, 0.3f, 0.3f, 0.3f, 0.5f}, 5, 12, 25, 0, 0.12f, true},
};

void critters_request(town *t) {
    for (int i = 0; i < SPECIES; i++) {
        t->critters.models[i] = scenery_model(t, KINDS[i].key);
    }
}

static bool can_be_at(const town *t, const critter *c, dio_dvec3 place) {
    dio_query world = dio_land_query(t->scenery.land);
    dio_cast_desc body = {place, .shape = {DIO_SHAPE_SPHERE, .radius = 0.3f},
                          .mask = DIO_LAND_LAYER_PROPS | DIO_LAND_LAYER_WALLS};
    body.origin.y = dio_land_height(t->scenery.land, place.x, place.z) + c->species->altitude + 0.35f;
    return c->species->shyness == 0 ||
           (dio_land_ground(t->scenery.land, place.x, place.z) <= DIO_GROUND_DIRT &&
            !dio_overlap(&world, &body, &(dio_contact){0}, 1));
}

static void play(town *t, const critter *c) {
    dio_entity_play(t->scene, c->entity, &(dio_play_desc){c->moving ? "move" : "idle", 0.1f});
}

/* The same chunk always starts with the same creatures. */
static void populate(town *t, struct plot *plot, int32_t x, int32_t z, bool loaded) {
    plot->x = x;
    plot->z = z;
    plot->loaded = loaded;
    dio_random random = dio_random_stream(t->scenery.plan->seed, x * 7919 + z * 104729);
    for (critter *c = plot->members; c < plot->members + CRITTERS_IN_A_PLOT; c++) {
        dio_despawn(t->scene, c->entity);
        *c = (critter){.species = KINDS, .moving = true};
        c->home.x = (x + dio_random_next(&random)) * DIO_CHUNK_TILES;
        c->home.z = (z + dio_random_next(&random)) * DIO_CHUNK_TILES;
        c->home.y = dio_land_height(t->scenery.land, c->home.x, c->home.z);
        c->place = c->home;
        dio_biome biome = dio_land_plan_biome(t->scenery.plan, c->home.x, c->home.z);
        for (double roll = dio_random_next(&random);
             c->species < KINDS + SPECIES && (roll -= c->species->chance[biome]) >= 0;) {
            c->species++;
        }
        if (loaded && c->species < KINDS + SPECIES && can_be_at(t, c, c->home)) {
            c->entity =
                dio_spawn(t->scene, &(dio_spawn_desc){.position = c->home,
                                                      .model = t->critters.models[c->species - KINDS]});
            play(t, c);
        }
    }
}

static void decide(town *t, critter *c, bool scared) {
    dio_random *chance = &t->critters.chance;
    dio_vec3 way = dio_dvec3_delta(scared ? c->place : c->home, scared ? t->hero.feet : c->place);
    bool strayed = hypotf(way.x, way.z) > c->species->roam;
    c->wanted_heading = (scared || strayed ? atan2f(way.x, way.z) : c->heading) +
                        (float)dio_random_range(chance, -1, 1) * (scared ? 0.5f : 1.6f);
    c->moving = scared || !c->moving || c->species->altitude > 0;
    c->left_seconds =
        (float)(c->moving ? dio_random_range(chance, 0.4, 1.3) : dio_random_range(chance, 1.5, 5));
    play(t, c);
}

static void move(town *t, critter *c, float seconds) {
    const struct species *kind = c->species;
    bool scared = dio_vec3_length(dio_dvec3_delta(c->place, t->hero.feet)) < kind->shyness;
    if ((c->left_seconds -= seconds) <= 0 || (scared && !c->moving)) {
        decide(t, c, scared);
    }
    float most = TURN_RATE * kind->turning * seconds;
    c->heading += dio_clamp(dio_wrap_angle(c->wanted_heading - c->heading), -most, most);
    dio_vec3 ahead = {sinf(c->heading), 0, cosf(c->heading)};
    if (c->moving && can_be_at(t, c, dio_dvec3_offset(c->place, dio_vec3_scale(ahead, LOOK_AHEAD_METRES)))) {
        c->place = dio_dvec3_offset(
            c->place, dio_vec3_scale(ahead, kind->speed * (scared ? FLEE_FACTOR : 1) * seconds));
    } else if (c->moving) {
        c->wanted_heading = c->heading + 1;
    }
    float ground =
        kind->shyness > 0 ? dio_land_height(t->scenery.land, c->place.x, c->place.z) : (float)c->home.y;
    c->place.y = isfinite(ground)
                     ? ground + kind->altitude +
                           dio_minf(kind->altitude, 1) * 0.3f * sinf(2.3f * t->seconds + (float)c->home.x)
                     : c->place.y;
    dio_entity_set_position(t->scene, c->entity, c->place);
    dio_entity_set_rotation(t->scene, c->entity, dio_quat_axis_angle((dio_vec3){0, 1, 0}, c->heading));
}

void critters_update(town *t, float seconds) {
    const dio_climate *climate = &dio_scene_environment(t->scene)->climate;
    float abroad = 1 - dio_smoothstep(0.3f, 0.6f, climate->darkness);
    for (int i = 0; i < CRITTER_PLOTS * CRITTER_PLOTS; i++) {
        int32_t x = dio_chunk_of(t->hero.feet.x) + i % CRITTER_PLOTS - CRITTER_RING;
        int32_t z = dio_chunk_of(t->hero.feet.z) + i / CRITTER_PLOTS - CRITTER_RING;
        const int32_t bias = CRITTER_PLOTS * DIO_LAND_CHUNKS;
        struct plot *plot = &t->critters.plots[(z + bias) % CRITTER_PLOTS][(x + bias) % CRITTER_PLOTS];
        bool loaded = dio_land_chunk_at(t->scenery.land, x, z);
        if (plot->x != x || plot->z != z || plot->loaded != loaded) {
            populate(t, plot, x, z, loaded);
        }
        for (critter *c = plot->members; c < plot->members + CRITTERS_IN_A_PLOT; c++) {
            if (!dio_is_null(c->entity)) {
                float size = c->species->by_day ? abroad : 1;
                dio_entity_set_scale(t->scene, c->entity, (dio_vec3){size, size, size});
                move(t, c, seconds);
            }
        }
    }
}
