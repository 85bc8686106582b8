/* Where a grove has trees: on woodland, in gardens and along hedges, and never on a road, a house or water.
 */
#include "map/view/woods.h"

#include "asset/mesh.h"
#include "base/noise.h"
#include "map/format/payload.h"
#include "map/view/ground.h"

#define SITE_M (MAP_GROVE_M / MAP_GROVE_SIDE)
#define SITE_JITTER 0.42f /* of the spacing */
#define WAYSIDE_M 7.0f    /* from a road's or a river's edge to a trunk */
#define LAKESIDE_M 125.0f /* past the waterline of shaders/water.glsl */
#define HEDGE_M 3.5f
#define OVERHANG_M 1500.0f /* of a town or a line beyond its tile */
#define LEAST_GROUND_M 0.4f

#define WOOD_CHANCE 0.95f
#define LONE_CHANCE 0.006f /* on grass */
#define GARDEN_CHANCE 0.3f
#define HEDGE_CHANCE 0.4f

enum {
    GRASS,
    WOODLAND,
    SNOW = 4
};

/* Channels of the grain. */
enum {
    MOTTLE,
    MEADOW = 3
};

typedef struct site {
    dio_vec2 place;
    float chance;
    float ground_m;
    float growth;   /* 1 for a tree of the forest */
    float conifers; /* their share */
    bool barren;    /* not even a garden has trees */
} site;

typedef struct grove {
    const map_stream *stream;
    dio_map_point corner;
    site sites[MAP_GROVE_SITES];
} grove;

dio_vec2 dio_map_tree_site(uint32_t index) {
    dio_splitmix random = {index};
    uint32_t row = index / MAP_GROVE_SIDE;
    float x = (float)(index % MAP_GROVE_SIDE) + 0.5f + dio_splitmix_range(&random, -SITE_JITTER, SITE_JITTER);
    float y = (float)row + 0.5f + dio_splitmix_range(&random, -SITE_JITTER, SITE_JITTER);
    return (dio_vec2){x * SITE_M, y * SITE_M};
}

static dio_map_point point_at(dio_map_point corner, dio_vec2 place) {
    return (dio_map_point){corner.x + place.x / MAP_METRES_PER_KM, corner.y + place.y / MAP_METRES_PER_KM};
}

/* One of the four corners of a square that is `margin_m` wider than the grove all round. */
static dio_map_point corner_of(dio_map_point corner, int which, float margin_m) {
    return point_at(corner, (dio_vec2){which & 1 ? MAP_GROVE_M + margin_m : -margin_m,
                                       which & 2 ? MAP_GROVE_M + margin_m : -margin_m});
}

static uint32_t tile_near(const map_tree *tree, dio_map_point corner, int which) {
    return dio_map_tile_under(tree, tree->base, corner_of(corner, which, OVERHANG_M));
}

uint64_t dio_map_grove_sources(const map_stream *stream, dio_map_point corner) {
    const map_tree *tree = &stream->catalog.tree;
    uint64_t hash = dio_map_resident(stream, MAP_CARGO_LAKES, 0) != NULL;
    bool close = false;
    for (int which = 0; which < 4; which++) {
        uint32_t leaf = dio_map_leaf_under(&stream->cut, tree, corner_of(corner, which, 0));
        uint32_t tile = tile_near(tree, corner, which);
        close |= leaf != MAP_NO_TILE && tree->slots[leaf].z >= tree->base;
        hash = dio_hash_mix(hash + leaf) << 2 |
               (dio_map_resident(stream, MAP_CARGO_BUILDINGS, tile) != NULL) << 1 |
               (dio_map_resident(stream, MAP_CARGO_VECTOR, tile) != NULL);
    }
    return close ? dio_hash_mix(hash) | 1 : 0;
}

/* ---- What grows of itself ---- */

/* The four samples about a point, in the tile that it was last in. */
typedef struct reading {
    uint32_t tile;
    const map_image *raster, *semantic;
    uint32_t x, y;
    float weights[4];
} reading;

static void weigh(float across, float down, float weights[4]) {
    for (int i = 0; i < 4; i++) {
        weights[i] = (i & 1 ? across : 1 - across) * (i & 2 ? down : 1 - down);
    }
}

static const map_image *image_of(const map_stream *stream, map_cargo cargo, uint32_t tile) {
    const map_parcel *parcel = dio_map_resident(stream, cargo, tile);
    return parcel ? (const map_image *)parcel->digest.data : NULL;
}

static bool read_at(const map_stream *stream, dio_map_point point, reading *at) {
    const map_tree *tree = &stream->catalog.tree;
    uint32_t tile = dio_map_tile_under(tree, tree->base, point);
    if (tile != at->tile) {
        *at = (reading){tile, image_of(stream, MAP_CARGO_RASTER, tile),
                        image_of(stream, MAP_CARGO_SEMANTIC, tile)};
    }
    const map_rung *rung = &tree->rungs[tree->base];
    dio_map_point corner = map_corner_of(tree, tile);
    float x =
        dio_clamp((float)((point.x - corner.x) / rung->tile_km.x), 0, 1) * (float)rung->samples[0] + 0.5f;
    float y =
        dio_clamp((float)((point.y - corner.y) / rung->tile_km.y), 0, 1) * (float)rung->samples[1] + 0.5f;
    at->x = (uint32_t)x;
    at->y = (uint32_t)y;
    weigh(x - (float)at->x, y - (float)at->y, at->weights);
    return at->raster && at->semantic && map_holds(tree, point);
}

static const uint8_t *texel_at(const reading *at, const map_image *image, uint32_t plane, uint32_t corner) {
    return map_texel(image, plane, at->x + corner % 2, at->y + corner / 2);
}

static float share_of(const reading *at, uint32_t material) {
    float sum = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint8_t weight = texel_at(at, at->raster, MAP_PLANE_MATERIALS + material / 4, i)[material % 4];
        sum += at->weights[i] * (float)weight;
    }
    return sum / UINT8_MAX;
}

/* As region_at in shaders/terrain.glsl. */
static uint16_t location_at(const reading *at) {
    uint32_t numbers[4];
    float pulls[4];
    for (uint32_t i = 0; i < 4; i++) {
        numbers[i] = map_pair(texel_at(at, at->semantic, MAP_PLANE_REGIONS, i));
        pulls[i] =
            numbers[i] ? at->weights[i] * (float)(1 + texel_at(at, at->raster, MAP_PLANE_BORDERS, i)[1]) : 0;
    }
    uint32_t best = 0;
    float most = 0;
    for (uint32_t i = 0; i < 4; i++) {
        float support = 0;
        for (uint32_t other = 0; other < 4; other++) {
            support += numbers[other] == numbers[i] ? pulls[other] : 0;
        }
        best = support > most ? numbers[i] : best;
        most = dio_maxf(most, support);
    }
    return (uint16_t)best;
}

/* From -0.5 to 0.5. The texture's side is a power of two. */
static float grain_at(const dio_pixels *grain, int channel, dio_map_point point, double period_m) {
    double x = (point.x * MAP_METRES_PER_KM / period_m + 1) * grain->width - 0.5;
    double y = (point.y * MAP_METRES_PER_KM / period_m + 1) * grain->width - 0.5;
    uint32_t mask = grain->width - 1;
    float weights[4];
    weigh((float)(x - (uint32_t)x), (float)(y - (uint32_t)y), weights);
    float sum = 0;
    for (uint32_t i = 0; i < 4; i++) {
        size_t texel = (((uint32_t)y + i / 2) & mask) * grain->width + (((uint32_t)x + i % 2) & mask);
        sum += weights[i] * (float)grain->rgba[4 * texel + (size_t)channel];
    }
    return sum / UINT8_MAX - 0.5f;
}

/* Woods and hedgerows are where splat in shaders/terrain.glsl draws them. */
static void survey(const reading *at, const dio_pixels *grain, dio_map_point point, site *own) {
    const float EDGE = 0.05f;
    float middle = grain_at(grain, MOTTLE, point, 4096);
    float woods = share_of(at, WOODLAND) / dio_maxf(1 - share_of(at, SNOW), 0.01f);
    float mottle = woods == 0 ? 1
                              : 0.5f + 1.15f * grain_at(grain, MOTTLE, point, 32768) + 0.8f * middle +
                                    0.25f * grain_at(grain, MOTTLE, point, 1024);
    float depth = dio_smoothstep(-2 * EDGE, EDGE / 2, woods - dio_clamp(mottle, 2 * EDGE, 1 - EDGE));
    bool hedgerow = middle > -0.05f && grain_at(grain, MEADOW, point, 4096) < -0.3f;
    float open = share_of(at, GRASS) * (hedgerow ? HEDGE_CHANCE : LONE_CHANCE * (1 + 4 * middle));
    own->chance = dio_maxf(WOOD_CHANCE * depth * depth, open);
    own->growth = 0.75f + 0.25f * depth;
    own->conifers += dio_smoothstep(0.05f, 0.3f, -middle) * depth * 0.7f - dio_maxf(middle, 0);
    own->barren = share_of(at, GRASS) + woods < 0.15f;
}

static bool is_cold(const map_catalog *catalog, const reading *at, uint32_t corner) {
    uint8_t biome = texel_at(at, at->raster, MAP_PLANE_COVER, corner)[0];
    return biome < catalog->biomes.count && catalog->coniferous[biome];
}

static void survey_sites(grove *g, const dio_pixels *grain, map_planting *planting) {
    reading at = {MAP_NO_TILE};
    for (uint32_t i = 0; i < MAP_GROVE_SITES; i++) {
        site *own = &g->sites[i];
        *own = (site){dio_map_tree_site(i), .ground_m = NAN, .barren = true};
        dio_map_point point = point_at(g->corner, own->place);
        planting->sites[i] = (map_sapling){0};
        if (!read_at(g->stream, point, &at)) {
            continue;
        }
        dio_vec2 fall = {0};
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint8_t *normal = texel_at(&at, at.raster, MAP_PLANE_NORMAL, corner);
            fall.x += at.weights[corner] * (float)map_pair(normal) / 4;
            fall.y += at.weights[corner] * (float)map_pair(normal + 2) / 4;
            own->conifers += is_cold(&g->stream->catalog, &at, corner) ? at.weights[corner] : 0;
        }
        survey(&at, grain, point, own);
        planting->sites[i] = (map_sapling){
            .location = location_at(&at),
            .fall = {(uint8_t)dio_minf(fall.x, UINT8_MAX), (uint8_t)dio_minf(fall.y, UINT8_MAX)}};
    }
}

/* ---- What is in the way ---- */

/* The rows and columns of the sites that may lie in a box. Empty if the box misses the grove. */
typedef struct window {
    int left, top, right, bottom;
} window;

static int site_index(float metres) {
    return (int)dio_minf(dio_maxf(metres / SITE_M + 1, 0), MAP_GROVE_SIDE + 1) - 1;
}

static window window_on(dio_vec2 a, dio_vec2 b, dio_vec2 c, float margin_m) {
    return (window){DIO_MAX(site_index(dio_minf(dio_minf(a.x, b.x), c.x) - margin_m), 0),
                    DIO_MAX(site_index(dio_minf(dio_minf(a.y, b.y), c.y) - margin_m), 0),
                    DIO_MIN(site_index(dio_maxf(dio_maxf(a.x, b.x), c.x) + margin_m), MAP_GROVE_SIDE - 1),
                    DIO_MIN(site_index(dio_maxf(dio_maxf(a.y, b.y), c.y) + margin_m), MAP_GROVE_SIDE - 1)};
}

static void fell(site *own) {
    own->chance = 0;
    own->barren = true;
}

static void fell_along(grove *g, dio_vec2 from, dio_vec2 to, float reach_m) {
    window near = window_on(from, to, to, reach_m);
    for (int y = near.top; y <= near.bottom && near.left <= near.right; y++) {
        for (int x = near.left; x <= near.right; x++) {
            site *own = &g->sites[y * MAP_GROVE_SIDE + x];
            if (map_segment_distance(own->place, from, to) < reach_m) {
                fell(own);
            }
        }
    }
}

static dio_vec2 place_in(const grove *g, dio_map_point point) {
    return (dio_vec2){(float)((point.x - g->corner.x) * MAP_METRES_PER_KM),
                      (float)((point.y - g->corner.y) * MAP_METRES_PER_KM)};
}

static void clear_lines(grove *g, const map_vectors *vectors) {
    for (uint32_t i = 0; i < vectors->segment_count; i++) {
        const map_segment *line = &map_segments_of(vectors)[i];
        fell_along(g, place_in(g, (dio_map_point){line->from_km.x, line->from_km.y}),
                   place_in(g, (dio_map_point){line->to_km.x, line->to_km.y}), line->width_m / 2 + WAYSIDE_M);
    }
}

/* A stream of a mesh, at the point of a triangle that has these shares of its corners. */
static float blend(const dio_geometry *mesh, dio_stream stream, size_t part, const uint32_t *corners,
                   const float shares[3]) {
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += shares[i] * mesh->streams[stream][(size_t)corners[i] * dio_stream_width((int)stream) + part];
    }
    return sum;
}

/* A town's ground is on the true surface, and its trees stand there too. */
static void cultivate(site *own, const dio_geometry *mesh, const uint32_t *corners, const float shares[3]) {
    const float *trait = mesh->streams[DIO_STREAM_COLOR] + 4 * (size_t)corners[0];
    float inside_m = dio_minf(trait[2] - fabsf(blend(mesh, DIO_STREAM_UV0, 0, corners, shares)),
                              trait[3] - fabsf(blend(mesh, DIO_STREAM_UV0, 1, corners, shares)));
    map_town_role role = map_role_of(trait[1]);
    if (role == MAP_YARD ? inside_m > MAP_YARD_M / 2 : role == MAP_FIELD && inside_m > HEDGE_M) {
        fell(own);
    } else if (role == MAP_FIELD || (role == MAP_GREEN && inside_m > SITE_M / 2)) {
        own->chance = own->barren ? 0 : role == MAP_FIELD ? HEDGE_CHANCE : GARDEN_CHANCE;
        own->growth = 0.62f;
        own->ground_m = blend(mesh, DIO_STREAM_POSITION, 1, corners, shares);
    }
}

static float turn(dio_vec2 a, dio_vec2 b, dio_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* With a `margin_m`, nothing grows in a triangle or that near it. Without one, it is a town's land. */
static void cover(grove *g, const dio_geometry *mesh, const uint32_t *corners, dio_vec2 origin,
                  float margin_m) {
    dio_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        dio_f4 position = dio_geometry_position(mesh, corners[i]);
        at[i] = (dio_vec2){origin.x + position[0], origin.y + position[2]};
    }
    window near = window_on(at[0], at[1], at[2], margin_m);
    if (near.left > near.right || near.top > near.bottom) {
        return;
    }
    for (int i = 0; i < 3 && margin_m > 0; i++) {
        fell_along(g, at[i], at[(i + 1) % 3], margin_m);
    }
    float area = turn(at[0], at[1], at[2]);
    for (int y = near.top; y <= near.bottom && area != 0; y++) {
        for (int x = near.left; x <= near.right; x++) {
            site *own = &g->sites[y * MAP_GROVE_SIDE + x];
            const float shares[] = {turn(own->place, at[1], at[2]) / area,
                                    turn(at[0], own->place, at[2]) / area,
                                    turn(at[0], at[1], own->place) / area};
            bool inside = shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0;
            if (inside && margin_m > 0) {
                fell(own);
            } else if (inside) {
                cultivate(own, mesh, corners, shares);
            }
        }
    }
}

static void clear_surfaces(grove *g, const map_parcel *parcel) {
    dio_array_each (surface, &parcel->surfaces) {
        const dio_mesh_data *data = dio_mesh_data_of(dio_app_assets(g->stream->app), surface->mesh);
        float margin_m = parcel->cargo == MAP_CARGO_LAKES      ? LAKESIDE_M
                         : surface->layer == MAP_LAYER_STREETS ? WAYSIDE_M / 2
                                                               : 0;
        dio_vec2 origin = place_in(g, surface->origin_km);
        dio_vec2 least = {origin.x + data->box.center[0] - data->box.extent[0],
                          origin.y + data->box.center[2] - data->box.extent[2]};
        dio_vec2 most = {origin.x + data->box.center[0] + data->box.extent[0],
                         origin.y + data->box.center[2] + data->box.extent[2]};
        window near = window_on(least, most, most, margin_m);
        if (near.left > near.right || near.top > near.bottom || surface->layer == MAP_LAYER_HOUSES) {
            continue;
        }
        const dio_geometry *mesh = &data->parts[0].geometry;
        for (uint32_t i = 0; i + 3 <= mesh->index_count; i += 3) {
            cover(g, mesh, mesh->indices + i, origin, margin_m);
        }
    }
}

static void clear_the_way(grove *g) {
    uint32_t tiles[4];
    for (int which = 0; which < 4; which++) {
        uint32_t tile = tiles[which] = tile_near(&g->stream->catalog.tree, g->corner, which);
        if ((which & 1 && tile == tiles[which - 1]) || (which & 2 && tile == tiles[which - 2])) {
            continue;
        }
        const map_parcel *towns = dio_map_resident(g->stream, MAP_CARGO_BUILDINGS, tile);
        const map_parcel *lines = dio_map_resident(g->stream, MAP_CARGO_VECTOR, tile);
        if (towns) {
            clear_surfaces(g, towns);
        }
        if (lines) {
            clear_lines(g, (const map_vectors *)lines->digest.data);
        }
    }
    const map_parcel *lakes = dio_map_resident(g->stream, MAP_CARGO_LAKES, 0);
    if (lakes) {
        clear_surfaces(g, lakes);
    }
}

void dio_map_plant(const map_stream *stream, const dio_pixels *grain, dio_map_point corner,
                   map_planting *planting) {
    const float RADIUS_DM[2] = {70, 112};
    grove g;
    g.stream = stream;
    g.corner = corner;
    survey_sites(&g, grain, planting);
    clear_the_way(&g);
    planting->trees = 0;
    planting->lowest_m = HUGE_VALF;
    planting->highest_m = -HUGE_VALF;
    uint64_t seed = dio_hash_mix((uint64_t)llrint(corner.x * MAP_METRES_PER_KM) << 32 ^
                                 (uint64_t)llrint(corner.y * MAP_METRES_PER_KM));
    for (uint32_t i = 0; i < MAP_GROVE_SITES; i++) {
        const site *own = &g.sites[i];
        dio_splitmix random = {seed + i};
        if (dio_splitmix_range(&random, 0, 1) >= own->chance) {
            continue;
        }
        float drawn_m = dio_map_elevation(stream, point_at(corner, own->place));
        if (drawn_m < LEAST_GROUND_M) {
            continue;
        }
        float ground_m = isnan(own->ground_m) ? drawn_m : own->ground_m;
        map_sapling *tree = &planting->sites[i];
        tree->height = (uint16_t)map_quantize_height(ground_m);
        tree->radius_dm = (uint8_t)(own->growth * dio_splitmix_range(&random, RADIUS_DM[0], RADIUS_DM[1]));
        tree->conifer = dio_splitmix_range(&random, 0, 1) < own->conifers;
        planting->trees++;
        planting->lowest_m = dio_minf(planting->lowest_m, ground_m);
        planting->highest_m = dio_maxf(planting->highest_m, ground_m);
    }
}
