/* The plan of one settlement. Streets grow from the roads that meet at its square, houses line the streets,
 * and fields take the land that is left. Places are metres east and south of the feature's point. */
#ifndef DIO_MAP_TOWN_H
#define DIO_MAP_TOWN_H

#include "map/format/town_kinds.h"
#include "map/generate/pyramid.h"

enum {
    MAP_TOWN_BUCKETS = 64, /* across the grid that finds claims */
    MAP_MOST_SPOKES = 12
};

/* Convex, and clockwise on the map. */
typedef struct map_quad {
    dio_vec2 corners[4];
} map_quad;

/* Bits for what has taken some ground. */
typedef enum map_use {
    MAP_USE_WATER = 1,
    MAP_USE_STREET = 2,
    MAP_USE_HOUSE = 4,
    MAP_USE_ANY = 7
} map_use;

typedef struct map_claim {
    map_quad quad;
    dio_vec2 least, most;
    map_use use;
} map_claim;

typedef struct map_claim_link {
    uint32_t claim;
    uint32_t next; /* plus one, as are the buckets */
} map_claim_link;

/* A straight stretch. */
typedef struct map_street {
    dio_vec2 from, to;
    float width_m;
    uint32_t lane; /* the same for all the stretches of one; zero for a road */
} map_street;

typedef struct map_house {
    map_quad plan; /* its first side runs along the ridge */
    float wall_m, roof_m;
    float hip; /* from 0 for gables to 1 for a spire */
    map_fabric fabric;
} map_house;

typedef struct map_plot {
    map_quad quad;
    map_town_role role; /* green or field */
    uint32_t variety;
} map_plot;

/* Once memory runs out, `failed` stays set. */
typedef struct map_town {
    const map_world *world;
    const map_feature *feature;
    dio_splitmix random;
    float radius_m;   /* of its kind */
    float farmland_m; /* nothing lies farther out */
    map_quad square;
    float spokes[MAP_MOST_SPOKES]; /* the headings of the ways out, ascending */
    uint32_t spoke_count;
    DIO_ARRAY(map_street) streets;
    DIO_ARRAY(map_house) houses;
    DIO_ARRAY(map_plot) plots;

    bool coastal;
    DIO_ARRAY(map_street) shores; /* of lakes */
    DIO_ARRAY(map_claim) claims;
    DIO_ARRAY(map_claim_link) links;
    uint32_t buckets[MAP_TOWN_BUCKETS][MAP_TOWN_BUCKETS];
    uint32_t lanes;
    bool failed;
} map_town;

/* ---- town_site.c ---- */

/* Starts a plan with the roads and the water that are there already. */
void dio_map_town_survey(map_town *town, const map_world *world, uint32_t feature);
void dio_map_town_free(map_town *town);

void dio_map_town_claim(map_town *town, map_quad quad, map_use use);
void dio_map_town_add_street(map_town *town, map_street street);

/* Whether any of `uses` has taken part of a quad. */
bool dio_map_town_is_taken(const map_town *town, const map_quad *quad, uint32_t uses);

/* Whether a quad is clear of rivers, lakes and the sea, and in the feature's own Location. */
bool dio_map_town_is_dry(const map_town *town, const map_quad *quad);

/* 0 at the feature's point, and 1 just inside its footprint. */
float dio_map_town_outwards(const map_town *town, dio_vec2 place);

/* ---- town_streets.c, town_houses.c and town_fields.c, in the order in which they are called ---- */

void dio_map_town_lay_square(map_town *town);
void dio_map_town_raise_landmarks(map_town *town);
void dio_map_town_grow_lanes(map_town *town);
void dio_map_town_line_streets(map_town *town);
void dio_map_town_divide_land(map_town *town);

/* ---- Shapes ---- */

static inline dio_vec2 map_town_km(const map_town *town, dio_vec2 place) {
    return (dio_vec2){town->feature->point.x + place.x / MAP_METRES_PER_KM,
                      town->feature->point.y + place.y / MAP_METRES_PER_KM};
}

static inline dio_vec2 map_way(dio_vec2 from, dio_vec2 to) {
    float length = map_distance(from, to);
    return length > 0 ? (dio_vec2){(to.x - from.x) / length, (to.y - from.y) / length} : (dio_vec2){1, 0};
}

/* `way` is a unit vector. */
static inline dio_vec2 map_beside(dio_vec2 from, dio_vec2 way, float ahead, float right) {
    return (dio_vec2){from.x + way.x * ahead - way.y * right, from.y + way.y * ahead + way.x * right};
}

static inline map_quad map_box(dio_vec2 center, dio_vec2 way, float length, float width) {
    return (map_quad){
        {map_beside(center, way, -length / 2, -width / 2), map_beside(center, way, length / 2, -width / 2),
         map_beside(center, way, length / 2, width / 2), map_beside(center, way, -length / 2, width / 2)}};
}

/* It reaches half its width past each end. */
static inline map_quad map_street_box(map_street street) {
    return map_box(map_between(street.from, street.to, 0.5f), map_way(street.from, street.to),
                   map_distance(street.from, street.to) + street.width_m, street.width_m);
}

static inline dio_vec2 map_quad_center(const map_quad *quad) {
    return map_between(map_between(quad->corners[0], quad->corners[1], 0.5f),
                       map_between(quad->corners[2], quad->corners[3], 0.5f), 0.5f);
}

/* The mean length of its first and third sides, and of the other two. */
static inline dio_vec2 map_quad_size(const map_quad *quad) {
    const dio_vec2 *at = quad->corners;
    return (dio_vec2){(map_distance(at[0], at[1]) + map_distance(at[3], at[2])) / 2,
                      (map_distance(at[1], at[2]) + map_distance(at[0], at[3])) / 2};
}

#endif
