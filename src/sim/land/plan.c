/* Reads a plan from its two files. docs/outdoors.md gives their format. */
#include "sim/land/land.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"

#include <string.h>

#define LARGEST_METRES 1000.0f
#define SMALLEST_METRES 0.01f
#define STUB_METRES 0.8f /* the size of a kind that has no solids */
#define LARGEST_PIECE_METRES 8.0f

enum {
    FORMAT_VERSION = 1,
    MOST_SOLIDS = 256, /* in a kind */
    MOST_AREAS = 1024,
    NAMES_IN_A_MESSAGE = 12
};

const char *const DIO_GROUND_NAMES[] = {"grass", "dirt", "stone", "sand", "path",
                                        "water", "snow", "hole",  NULL};
const char *const DIO_BIOME_NAMES[] = {"meadow", "forest", "pinewood", "grove", "heath", "mountain", NULL};

typedef struct owned_plan {
    dio_land_plan plan;
    dio_arena arena;
    DIO_ARRAY(dio_land_area) areas;
    dio_vec2 *pools; /* each kind's radius and level */
    dio_map kinds, ids;
    bool out_of_memory;
} owned_plan;

static float read_within(const dio_json *at, const char *key, float low, float high, float fallback) {
    float value = dio_json_float(at, key, fallback);
    if (!(value >= low && value <= high)) {
        dio_json_invalid(at, key, "expected a number from %g to %g, found %g", low, high, value);
    }
    return dio_clamp(value, low, high);
}

static dio_vec2 read_pair(const dio_json *at, const char *key) {
    float pair[2] = {0};
    dio_json_floats(at, key, pair, 2);
    return (dio_vec2){dio_clamp(pair[0], -1e6f, 1e6f), dio_clamp(pair[1], -1e6f, 1e6f)};
}

static uint32_t repeats_of(const dio_json *solid) {
    return (uint32_t)dio_json_uint(solid, "repeat", MOST_SOLIDS, 1);
}

static void read_solid(const dio_json *at, dio_collider_desc *solids) {
    bool round = dio_json_member(at, "cylinder").value != NULL;
    dio_vec2 cylinder = read_pair(at, "cylinder");
    dio_vec3 size = round || !dio_json_require(at, "box") ? (dio_vec3){0, cylinder.y, 0}
                                                          : dio_json_vec3(at, "box", (dio_vec3){0});
    dio_vec3 foot = dio_json_vec3(at, "on", (dio_vec3){0});
    dio_vec3 step = dio_json_vec3(at, "step", (dio_vec3){0});
    float step_turn = read_within(at, "step_turn", -360, 360, 0) * DIO_DEGREES;
    float growth = read_within(at, "grow", 0, LARGEST_METRES, 0);
    for (uint32_t i = 0; i < repeats_of(at); i++) {
        float half = (size.y + growth * (float)i) / 2;
        dio_quat turn = dio_quat_axis_angle((dio_vec3){0, 1, 0}, step_turn * (float)i);
        dio_vec3 place = dio_vec3_add_scaled(dio_quat_rotate(turn, foot), step, (float)i);
        solids[i] = (dio_collider_desc){{round ? DIO_SHAPE_CYLINDER : DIO_SHAPE_BOX,
                                         {0},
                                         {size.x / 2, half, size.z / 2},
                                         cylinder.x,
                                         half},
                                        {place.x, place.y + half, place.z},
                                        turn};
        dio_error error;
        if (!dio_shape_check(&solids[i].shape, &error) || !(dio_vec3_length(place) < LARGEST_METRES)) {
            dio_json_invalid(at, NULL, "a solid needs a size above zero, and a place within %g m",
                             LARGEST_METRES);
            return;
        }
    }
}

static void read_densities(const dio_json *at, const char *key, float densities[DIO_BIOME_COUNT]) {
    dio_json table = dio_json_object(at, key);
    dio_json_each (item, &table) {
        int biome = 0;
        while (biome < DIO_BIOME_COUNT && strcmp(item.key, DIO_BIOME_NAMES[biome]) != 0) {
            biome++;
        }
        if (biome < DIO_BIOME_COUNT) {
            densities[biome] = read_within(&item, NULL, 0, 100, 0);
        } else {
            dio_json_invalid(&item, NULL,
                             "the biomes are meadow, forest, pinewood, grove, heath and mountain");
        }
    }
}

static dio_vec3 size_of_solids(const dio_prop_kind *kind) {
    dio_vec3 size = {0};
    for (uint32_t i = 0; kind->solids && i < kind->solid_count; i++) {
        const dio_shape_desc *shape = &kind->solids[i].shape;
        dio_vec3 middle = dio_dvec3_delta(kind->solids[i].position, (dio_dvec3){0});
        dio_vec3 half = dio_vec3_max(shape->half_extents, (dio_vec3){shape->radius, 0, shape->radius});
        size = dio_vec3_max(size, (dio_vec3){2 * (fabsf(middle.x) + half.x), middle.y + half.y,
                                             2 * (fabsf(middle.z) + half.z)});
    }
    return kind->solid_count ? size : (dio_vec3){STUB_METRES, STUB_METRES, STUB_METRES};
}

/* Whatever grows wild may be planted too. */
static void read_kit(const dio_json *at, dio_prop_kind *kind) {
    static const char *const SNAPS[] = {"never", "free", "tile", "cell", "edge", NULL};
    static const char *const ROLES[] = {"plain",       "wall",   "floor", "roof",
                                        "roof_corner", "stairs", "deed",  NULL};
    dio_json kit = dio_json_object(at, "kit");
    kind->size = dio_json_vec3(&kit, "size", size_of_solids(kind));
    kind->snap = dio_json_choice(&kit, "snap", SNAPS,
                                 dio_json_member(at, "wild").value ? DIO_SNAP_FREE : DIO_SNAP_NEVER);
    kind->role = dio_json_choice(&kit, "role", ROLES, DIO_ROLE_PLAIN);
    dio_vec3 size = kind->size;
    if (kit.value && !(dio_minf(size.x, dio_minf(size.y, size.z)) >= SMALLEST_METRES &&
                       dio_maxf(size.x, dio_maxf(size.y, size.z)) <= LARGEST_PIECE_METRES)) {
        dio_json_invalid(&kit, "size", "each side must be from %g to %g m", SMALLEST_METRES,
                         LARGEST_PIECE_METRES);
    }
}

static void read_kind(owned_plan *p, const dio_json *at, dio_prop_kind *kind) {
    *kind = (dio_prop_kind){dio_arena_string(&p->arena, at->key),
                            .variety = read_within(at, "variety", 0, 0.9f, 0.2f)};
    read_densities(at, "wild", kind->wild);
    read_densities(at, "scatter", kind->scatter);
    dio_json pool = dio_json_object(at, "pool");
    p->pools[at->index] =
        (dio_vec2){read_within(&pool, "radius", 0, LARGEST_METRES, 0), dio_json_float(&pool, "level", 0)};
    p->out_of_memory |= !dio_map_put(&p->kinds, dio_hash_string(at->key), at->index);

    dio_json list = dio_json_array(at, "solids");
    dio_collider_desc solids[MOST_SOLIDS] = {0};
    dio_json_each (solid, &list) {
        if (kind->solid_count + repeats_of(&solid) > MOST_SOLIDS) {
            dio_json_invalid(&list, NULL, "a kind can have %d solids", MOST_SOLIDS);
            break;
        }
        read_solid(&solid, solids + kind->solid_count);
        kind->solid_count += repeats_of(&solid);
    }
    dio_collider_desc *kept = dio_arena_new(&p->arena, dio_collider_desc, kind->solid_count);
    kind->solids = kept ? memcpy(kept, solids, kind->solid_count * sizeof *kept) : NULL;
    read_kit(at, kind);
}

static void add_area(owned_plan *p, const dio_json *at, dio_land_area area) {
    if (p->areas.count == MOST_AREAS) {
        dio_json_invalid(at, NULL, "a layout can have %d areas and pools", MOST_AREAS);
    }
    p->out_of_memory |= p->areas.count <= MOST_AREAS && !dio_array_push(&p->areas, area);
}

static void read_area(owned_plan *p, const dio_json *at) {
    if (!dio_json_expect_object(at) || !dio_json_require(at, "from") || !dio_json_require(at, "to")) {
        return;
    }
    if (dio_json_member(at, "water").value && dio_json_member(at, "width").value) {
        dio_json_invalid(at, "water", "only a rectangle can hold water, and this has a width");
    }
    add_area(p, at,
             (dio_land_area){read_pair(at, "from"), read_pair(at, "to"),
                             read_within(at, "width", 0, LARGEST_METRES, 0),
                             read_within(at, "ring", 0, LARGEST_METRES, 0),
                             (dio_json_member(at, "height").value ? DIO_LAND_AREA_HEIGHT : 0) |
                                 (dio_json_member(at, "ground").value ? DIO_LAND_AREA_GROUND : 0) |
                                 (dio_json_member(at, "water").value ? DIO_LAND_AREA_WATER : 0) |
                                 (dio_json_bool(at, "protected", false) ? DIO_LAND_AREA_PROTECTED : 0) |
                                 (dio_json_bool(at, "reserved", false) ? DIO_LAND_AREA_RESERVED : 0),
                             read_within(at, "height", -LARGEST_METRES, LARGEST_METRES, 0),
                             dio_json_choice(at, "ground", DIO_GROUND_NAMES, DIO_GROUND_GRASS),
                             read_within(at, "water", -LARGEST_METRES, LARGEST_METRES, 0)});
}

static void report_unknown_kind(const owned_plan *p, const dio_json *at, const char *name) {
    dio_buffer names = {0};
    for (uint32_t i = 0; i < DIO_MIN(p->plan.kind_count, NAMES_IN_A_MESSAGE); i++) {
        dio_buffer_format(&names, "%s%.40s", i ? ", " : "", p->plan.kinds[i].name);
    }
    dio_json_invalid(at, "kind", "unknown kind \"%.60s\"; the %u kinds start with: %s", name,
                     p->plan.kind_count, dio_buffer_text(&names));
    dio_buffer_free(&names);
}

static void read_prop(owned_plan *p, const dio_json *at, dio_prop *prop) {
    if (!dio_json_expect_object(at) || !dio_json_require(at, "id") || !dio_json_require(at, "kind")) {
        return;
    }
    const char *id = dio_json_string(at, "id", "");
    const char *kind = dio_json_string(at, "kind", "");
    float size = read_within(at, "scale", SMALLEST_METRES, 100, 1);
    *prop = (dio_prop){"",
                       0,
                       read_within(at, "turn", -3600, 3600, 0) * DIO_DEGREES,
                       dio_json_dvec3(at, "at", (dio_dvec3){0}),
                       {size, size, size}};
    strncat(prop->id, id, sizeof prop->id - 1);
    if (strlen(id) >= sizeof prop->id || dio_map_get(&p->ids, dio_hash_string(id), NULL)) {
        dio_json_invalid(at, "id", "\"%.60s\" must be unique, and at most %zu bytes", id,
                         sizeof prop->id - 1);
    }
    p->out_of_memory |= !dio_map_put(&p->ids, dio_hash_string(id), 0);
    dio_dvec3 place = prop->position;
    if (!dio_chunk_exists(dio_chunk_of(place.x), dio_chunk_of(place.z)) || fabs(place.y) > LARGEST_METRES) {
        dio_json_invalid(at, "at", "it is outside the land");
    } else if (!dio_map_get(&p->kinds, dio_hash_string(kind), &prop->kind)) {
        report_unknown_kind(p, at, kind);
    } else if (p->pools[prop->kind].x > 0) {
        dio_vec2 pool = p->pools[prop->kind];
        dio_vec2 middle = {(float)place.x, (float)place.z};
        add_area(p, at,
                 (dio_land_area){middle, middle, 2 * pool.x * size, .sets = DIO_LAND_AREA_WATER,
                                 .height = (float)place.y, .water = (float)place.y + pool.y * size});
    }
}

static bool has_memory(const owned_plan *p) {
    return !p->out_of_memory && !p->arena.failed;
}

static void read_plan(owned_plan *p, const dio_json *kinds_root, const dio_json *layout) {
    dio_json kind_table = dio_json_object(kinds_root, "kinds");
    dio_json area_list = dio_json_array(layout, "areas");
    dio_json prop_list = dio_json_array(layout, "props");
    dio_prop_kind *kinds = dio_arena_new(&p->arena, dio_prop_kind, dio_json_length(&kind_table));
    dio_prop *props = dio_arena_new(&p->arena, dio_prop, dio_json_length(&prop_list));
    p->pools = dio_arena_new(&p->arena, dio_vec2, dio_json_length(&kind_table));
    p->plan = (dio_land_plan){(uint32_t)dio_json_uint(layout, "seed", UINT32_MAX, 0),
                              read_pair(layout, "center"),
                              read_within(layout, "level", 0, LARGEST_METRES, 0),
                              kinds,
                              dio_json_length(&kind_table),
                              .props = props,
                              .prop_count = dio_json_length(&prop_list)};
    for (dio_json kind = dio_json_first(&kind_table); kind.value && has_memory(p); dio_json_next(&kind)) {
        dio_json_expect_object(&kind);
        read_kind(p, &kind, &kinds[kind.index]);
    }
    dio_json_each (area, &area_list) {
        read_area(p, &area);
    }
    for (dio_json prop = dio_json_first(&prop_list); prop.value && has_memory(p); dio_json_next(&prop)) {
        read_prop(p, &prop, &props[prop.index]);
    }
    p->plan.areas = p->areas.items;
    p->plan.area_count = p->areas.count;
}

dio_land_plan *dio_land_plan_create(const dio_json *kinds, const dio_json *layout) {
    owned_plan *p = kinds && layout && dio_json_check_version(kinds, FORMAT_VERSION) &&
                            dio_json_check_version(layout, FORMAT_VERSION)
                        ? dio_new(owned_plan)
                        : NULL;
    if (!p) {
        return NULL;
    }
    read_plan(p, kinds, layout);
    dio_map_free(&p->kinds);
    dio_map_free(&p->ids);
    if (!has_memory(p) || !dio_report_passed(kinds->report, NULL) ||
        !dio_report_passed(layout->report, NULL)) {
        dio_land_plan_destroy(&p->plan);
        return NULL;
    }
    return &p->plan;
}

void dio_land_plan_destroy(dio_land_plan *plan) {
    owned_plan *p = (owned_plan *)plan;
    if (p) {
        dio_array_free(&p->areas);
        dio_arena_free(&p->arena);
        dio_free(p);
    }
}

bool dio_land_plan_kind(const dio_land_plan *plan, const char *name, uint32_t *kind) {
    for (*kind = 0; *kind < plan->kind_count; ++*kind) {
        if (strcmp(plan->kinds[*kind].name, name) == 0) {
            return true;
        }
    }
    return false;
}
