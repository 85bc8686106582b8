/* What is at a place. Regions and water come from the id rasters of the base level, whatever is drawn; lines
 * and features from what is on screen. */
#include "map/view/view.h"

#define LINE_REACH_POINTS 3.5f

typedef struct probe {
    dio_map_view *view;
    dio_map_pick *pick;
    uint32_t numbers[DIO_MAP_KIND_COUNT]; /* of the regions there */
    map_water water;
    uint32_t water_id;
} probe;

typedef struct reading {
    const map_image *image; /* NULL if no level is resident */
    uint32_t tile, x, y;
    bool open_sea;
} reading;

/* From the finest level that is resident. The base level is asked for. */
static reading read_cell(probe *p, map_cargo cargo) {
    map_stream *stream = p->view->stream;
    const map_tree *tree = &stream->catalog.tree;
    const dio_map_cell *cell = &p->pick->cell;
    const uint32_t *samples = tree->rungs[tree->base].samples;
    map_key key = {cargo,
                   map_tile_number(tree, tree->base, cell->column / samples[0], cell->row / samples[1])};
    uint32_t finest = key.index;
    p->pick->exact &= dio_map_ask(stream, key);
    reading found = {.open_sea = dio_map_look_up(&stream->catalog, &key) == MAP_NEEDLESS};
    for (uint32_t z = tree->base + 1; !found.image && z-- > 0;) {
        const map_rung *rung = &tree->rungs[z];
        uint32_t step = tree->cells[0] / rung->tiles[0] / rung->samples[0];
        found.tile = dio_map_ancestor(tree, finest, z);
        const map_parcel *parcel = dio_map_resident(stream, cargo, found.tile);
        found.image = parcel ? (const map_image *)parcel->digest.data : NULL;
        found.x = cell->column / step % rung->samples[0] + 1;
        found.y = cell->row / step % rung->samples[1] + 1;
    }
    return found;
}

static const uint8_t *texel_of(reading from, uint32_t plane) {
    static const uint8_t NONE[4];
    return from.image ? map_texel(from.image, plane, from.x, from.y) : NONE;
}

static void read_regions(probe *p) {
    static const char *const WATERS[] = {"dry", "sea", "lake", "river"};
    reading from = read_cell(p, MAP_CARGO_SEMANTIC);
    from.image = from.open_sea ? NULL : from.image;
    p->numbers[DIO_MAP_LOCATION] = map_pair(texel_of(from, MAP_PLANE_REGIONS));
    p->numbers[DIO_MAP_PROVINCE] = map_pair(texel_of(from, MAP_PLANE_REGIONS) + 2);
    p->numbers[DIO_MAP_REALM] = map_pair(texel_of(from, MAP_PLANE_REALM));
    p->numbers[DIO_MAP_CONTINENT] = p->numbers[DIO_MAP_LOCATION] > 0;
    p->water = from.open_sea ? MAP_SEA : texel_of(from, MAP_PLANE_REALM)[2] % DIO_COUNT(WATERS);
    p->water_id = dio_read_u32(texel_of(from, MAP_PLANE_WATER_ID));
    p->pick->cell.water = WATERS[p->water];
}

static dio_map_cover cover_of(const map_catalog *catalog, reading from, uint32_t materials, uint32_t rest) {
    const uint8_t *texel = texel_of(from, rest);
    dio_map_cover cover = {catalog->biomes.names[texel[0] < catalog->biomes.count ? texel[0] : 0],
                           .forest = (float)texel[1] / UINT8_MAX, .wetland = (float)texel[2] / UINT8_MAX};
    for (uint32_t i = 0; i < DIO_MAP_MATERIALS; i++) {
        uint8_t weight = texel_of(from, materials + i / 4)[i % 4];
        cover.materials[i] = (float)weight / UINT8_MAX;
    }
    return cover;
}

static void read_ground(probe *p) {
    const float SLOPE_STEPS = 200;
    const map_catalog *catalog = &p->view->stream->catalog;
    dio_map_cell *cell = &p->pick->cell;
    reading from = read_cell(p, MAP_CARGO_RASTER);
    const map_slot *slot = &catalog->tree.slots[from.tile];
    const uint8_t *fields = texel_of(from, MAP_PLANE_FIELDS);
    memcpy(cell->tile, (uint32_t[]){slot->z, slot->x, slot->y}, sizeof cell->tile);
    cell->slope = (float)fields[0] / SLOPE_STEPS;
    cell->influence = (float)fields[1] / UINT8_MAX;
    cell->influence_type =
        fields[3] - 1u < catalog->influences.count ? catalog->influences.names[fields[3] - 1] : NULL;
    cell->base = cover_of(catalog, from, MAP_PLANE_BASE_MATERIALS, MAP_PLANE_BASE_COVER);
    cell->effective = cover_of(catalog, from, MAP_PLANE_MATERIALS, MAP_PLANE_COVER);
}

/* The rasters do not tell seas apart, but the nearest shore is the sea's own. */
static uint32_t sea_at(probe *p) {
    map_stream *stream = p->view->stream;
    p->pick->exact &= dio_map_ask(stream, (map_key){MAP_CARGO_SEA, stream->catalog.tree.base});
    const map_parcel *parcel = dio_map_resident(stream, MAP_CARGO_SEA, stream->catalog.tree.base);
    const map_parts *parts = parcel ? (const map_parts *)parcel->digest.data : NULL;
    float least = HUGE_VALF;
    float sea = 1;
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        dio_mesh_desc mesh = map_mesh_of(parts, i);
        dio_vec3 place = {(float)(p->pick->point.x - parts->parts[i].origin_km.x) * MAP_METRES_PER_KM, 0,
                          (float)(p->pick->point.y - parts->parts[i].origin_km.y) * MAP_METRES_PER_KM};
        for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
            dio_vec3 gap = dio_vec3_sub(mesh.positions[vertex], place);
            if (dio_vec3_dot(gap, gap) < least) {
                least = dio_vec3_dot(gap, gap);
                sea = mesh.colors[vertex].x;
            }
        }
    }
    return (uint32_t)dio_clamp(sea, 1, UINT16_MAX);
}

static bool is_shown(const dio_map_view *view, const map_segment *segment) {
    uint32_t layers = view->style.layers;
    return segment->kind == 0
               ? (layers & DIO_MAP_LAYER_WATER) && segment->band <= view->band
               : (layers & DIO_MAP_LAYER_ROUTES) && (map_policy_of(view)->roads >> (segment->kind - 1) & 1);
}

/* The nearest route or reach that is drawn within reach of the point, or zero. A line may overhang its tile.
 */
static uint32_t line_at(const probe *p, bool route) {
    const dio_map_view *view = p->view;
    const map_tree *tree = &view->stream->catalog.tree;
    dio_map_point point = p->pick->point;
    dio_vec2 km = {(float)point.x, (float)point.y};
    float distance_m =
        dio_vec3_length(dio_dvec3_delta(dio_map_view_place(view, point), view->rig.camera.eye));
    float least_km = LINE_REACH_POINTS * distance_m * 2 * tanf(MAP_FOV / 2) /
                     dio_ui_size(dio_app_ui(view->app)).y / MAP_METRES_PER_KM;
    double overhang_km = least_km + 2 * tree->size_km.x / tree->cells[0];
    uint32_t nearest = 0;
    uint32_t before = MAP_NO_TILE;
    for (int corner = 0; corner < 4 && view->stream->cut.tiles.count > 0; corner++) {
        dio_map_point near = {point.x + (corner & 1 ? overhang_km : -overhang_km),
                              point.y + (corner & 2 ? overhang_km : -overhang_km)};
        uint32_t tile =
            dio_map_ancestor(tree, dio_map_leaf_under(&view->stream->cut, tree, near), tree->base);
        const map_parcel *parcel =
            tile != before ? dio_map_resident(view->stream, MAP_CARGO_VECTOR, tile) : NULL;
        before = tile;
        const map_vectors *vectors = parcel ? (const map_vectors *)parcel->digest.data : NULL;
        for (uint32_t i = 0; vectors && i < vectors->segment_count; i++) {
            const map_segment *segment = &map_segments_of(vectors)[i];
            if ((segment->kind > 0) != route) {
                continue;
            }
            dio_vec2 foot = map_between(segment->from_km, segment->to_km,
                                        map_project(km, segment->from_km, segment->to_km));
            float gap_km = map_distance(km, foot) - segment->width_m / 2 / MAP_METRES_PER_KM;
            if (gap_km < least_km && is_shown(view, segment)) {
                least_km = gap_km;
                nearest = segment->number;
            }
        }
    }
    return nearest;
}

static uint32_t river_of(probe *p, uint32_t reach) {
    uint32_t count = 0;
    const map_edge *reaches =
        reach ? dio_map_table(p->view->stream, MAP_VIEWED_REACHES, sizeof *reaches, &count) : NULL;
    p->pick->exact &= !reach || dio_map_ask(p->view->stream, dio_map_file_key(MAP_VIEWED_REACHES));
    return reach - 1 < count ? reaches[reach - 1].group : 0;
}

static const map_name *feature_at(const probe *p) {
    dio_vec2 size = dio_ui_size(dio_app_ui(p->view->app));
    return dio_map_feature_at(&p->view->labels,
                              (dio_vec2){p->pick->screen.x * size.x, p->pick->screen.y * size.y});
}

/* Zero if there is none there. Asked for by name, a river is found on any of its cells. */
static uint32_t number_at(probe *p, dio_map_kind kind, bool by_name) {
    switch (kind) {
    case DIO_MAP_FEATURE:
        return feature_at(p) ? feature_at(p)->ref.number : 0;
    case DIO_MAP_ROUTE:
        return line_at(p, true);
    case DIO_MAP_RIVER:
        return river_of(p, by_name && p->water == MAP_RIVER ? p->water_id : line_at(p, false));
    case DIO_MAP_LAKE:
        return p->water == MAP_LAKE ? p->water_id : 0;
    case DIO_MAP_SEA:
        return p->water == MAP_SEA ? sea_at(p) : 0;
    default:
        return p->numbers[kind];
    }
}

static dio_map_ref choose(probe *p, dio_map_kind kind, dio_map_focus focus) {
    if (kind == DIO_MAP_CELL) {
        return (dio_map_ref){kind, p->pick->cell.index};
    }
    bool water = p->view->style.layers & DIO_MAP_LAYER_WATER;
    const dio_map_kind BY_POLICY[] = {DIO_MAP_FEATURE,
                                      DIO_MAP_ROUTE,
                                      water ? DIO_MAP_LAKE : DIO_MAP_NOTHING,
                                      DIO_MAP_RIVER,
                                      water ? DIO_MAP_SEA : DIO_MAP_NOTHING,
                                      map_policy_of(p->view)->picks[focus]};
    bool any = (uint32_t)kind >= DIO_MAP_ANY;
    for (uint32_t i = 0; i < (any ? DIO_COUNT(BY_POLICY) : 1); i++) {
        dio_map_ref ref = {any ? BY_POLICY[i] : kind};
        if ((ref.number = number_at(p, ref.kind, !any))) {
            return ref;
        }
    }
    return (dio_map_ref){0};
}

static probe read_point(dio_map_view *view, dio_map_point point, dio_map_pick *pick) {
    const map_tree *tree = &view->stream->catalog.tree;
    *pick = (dio_map_pick){.screen = {-1, -1}, .on_map = true, .point = point, .exact = true};
    dio_camera_project(&view->rig.camera, dio_app_aspect(view->app), dio_map_view_place(view, point),
                       &pick->screen);
    pick->elevation_m = dio_map_elevation(view->stream, point);
    pick->cell.column = map_part_at(point.x, tree->size_km.x, tree->cells[0]);
    pick->cell.row = map_part_at(point.y, tree->size_km.y, tree->cells[1]);
    pick->cell.index = pick->cell.row * tree->cells[0] + pick->cell.column;
    probe p = {view, pick};
    read_regions(&p);
    read_ground(&p);
    return p;
}

static void describe(probe *p, dio_map_ref target) {
    static const char *const SOURCES[DIO_MAP_KIND_COUNT] = {NULL,
                                                            "continentPolygons",
                                                            "realmId",
                                                            "provinceId",
                                                            "locationId",
                                                            "seaRegions",
                                                            "lakePolygons",
                                                            "riverGraph",
                                                            "routeCenterlines",
                                                            "mapFeatureAnchors",
                                                            "rasterTileManifest"};
    dio_map_pick *pick = p->pick;
    pick->source = SOURCES[target.kind];
    pick->exact &= dio_map_describe(p->view, target, &pick->target);
    for (dio_map_kind kind = DIO_MAP_CONTINENT; kind <= DIO_MAP_LOCATION && kind < target.kind; kind++) {
        if (p->numbers[kind]) {
            pick->exact &= dio_map_describe(p->view, (dio_map_ref){kind, p->numbers[kind]},
                                            &pick->ancestry[pick->ancestors++]);
        }
    }
}

dio_map_pick dio_map_pick_at(dio_map_view *view, dio_map_point point, dio_map_kind kind,
                             dio_map_focus focus) {
    dio_map_pick pick = {.exact = true};
    if (!map_view_is_open(view) || !map_holds(&view->stream->catalog.tree, point)) {
        return pick;
    }
    probe p = read_point(view, point, &pick);
    dio_map_ref target = choose(&p, kind, focus);

    /* A feature's name may reach into the next Location. */
    const map_name *feature = target.kind == DIO_MAP_FEATURE ? feature_at(&p) : NULL;
    if (feature) {
        p = read_point(view, (dio_map_point){feature->km.x, feature->km.y}, &pick);
    }
    describe(&p, target);
    return pick;
}

dio_map_pick dio_map_pick_of(dio_map_view *view, dio_map_ref ref) {
    dio_map_point point;
    double span_km;
    dio_map_pick pick = {.target.ref = ref, .target.category = DIO_MAP_KIND_NAMES[ref.kind]};
    if (!map_view_is_open(view) || !dio_map_locate(view, ref, &point, &span_km)) {
        return pick;
    }
    if (span_km < 0) {
        return (dio_map_pick){.exact = true};
    }
    probe p = read_point(view, point, &pick);
    describe(&p, ref);
    return pick;
}
