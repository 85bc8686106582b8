/* Stage 12: everything that a viewer draws on the terrain. Each mesh is one payload in one pack. */
#include "map/generate/mesh.h"
#include "map/generate/stage.h"
#include "map/generate/surface.h"

typedef enum asset_kind {
    SEA,
    LAKE,
    RIVERS,
    ROUTES,
    BUILDINGS
} asset_kind;

static const char *const KIND_NAMES[] = {"sea", "lake", "rivers", "routes", "buildings"};

typedef struct asset {
    asset_kind kind;
    uint32_t subject; /* a sea's level, a lake's id, or otherwise a tile */
    dio_vec2 origin_km;
    uint32_t vertices;
    uint32_t triangles;
    double missing_km2; /* of the polygons that it should fill */
} asset;

typedef struct map_meshes {
    DIO_ARRAY(asset) assets;
    map_blob *blobs; /* by asset */
    dio_buffer pack;
    map_outlines coarse_seas[MAP_MAX_LEVELS];
    map_bins feature_bins;
    atomic_bool failed;
} map_meshes;

/* Each level above the base has a coast of its own, which matches its terrain. */
static bool outline_coarse_sea(map_world *world, map_workshop *shop, int z) {
    map_grid grid = map_coarsen(world->grid, world->preset->levels[z].sample_step);
    map_field ground = dio_map_field_resample(shop, world->ground, grid);
    uint32_t *sea = dio_arena_new(&shop->arena, uint32_t, map_cells(grid));
    if (shop->arena.failed) {
        return false;
    }
    for (uint32_t cell = 0; cell < map_cells(grid); cell++) {
        sea[cell] = ground.values[cell] <= 0;
    }
    return dio_map_outline(&(map_outline_desc){grid, sea, ground.values, NULL},
                           &world->meshes->coarse_seas[z]);
}

static bool plan(map_meshes *meshes, asset_kind kind, uint32_t first, uint32_t end) {
    bool ok = true;
    for (uint32_t subject = first; ok && subject < end; subject++) {
        ok = dio_array_push(&meshes->assets, (asset){.kind = kind, .subject = subject});
    }
    return ok;
}

static bool plan_assets(map_world *world, map_workshop *shop) {
    map_meshes *meshes = world->meshes;
    const uint32_t *first_tile = world->pyramid->first_tile;
    int base = map_base_level(world->preset);
    bool ok = true;
    for (int z = 0; ok && z < base; z++) {
        ok = outline_coarse_sea(world, shop, z);
    }
    for (uint32_t id = 1; ok && id <= world->features.count; id++) {
        const map_feature *feature = &world->features.items[id - 1];
        ok = !dio_map_feature_styles[feature->kind].built ||
             dio_array_push(&meshes->feature_bins.items,
                            (dio_sort_item){map_tile_at(world, base, feature->point), id});
    }
    return ok && dio_map_sort_bins(&meshes->feature_bins, &world->arena, first_tile[base + 1]) &&
           plan(meshes, SEA, 0, (uint32_t)base + 1) && plan(meshes, LAKE, 1, world->lakes.count + 1) &&
           plan(meshes, RIVERS, 0, first_tile[base + 1]) && plan(meshes, ROUTES, 0, first_tile[base + 1]) &&
           plan(meshes, BUILDINGS, first_tile[base], first_tile[base + 1]);
}

static void make_still_water(const map_world *world, asset *item, map_mesh *mesh) {
    bool finest = (int)item->subject == map_base_level(world->preset);
    const map_outlines *outlines = &world->lake_outlines;
    if (item->kind == SEA) {
        outlines = finest ? &world->seas : &world->meshes->coarse_seas[item->subject];
    }
    map_ring_span rings =
        item->kind == SEA ? map_all_rings(outlines) : dio_map_rings_of(outlines, item->subject);
    if (item->kind == LAKE) {
        dio_vec2 shore = outlines->points.items[rings.rings->first];
        mesh->origin_km = (dio_vec2){floorf(shore.x), floorf(shore.y)};
    }
    dio_map_mesh_polygons(mesh, outlines, rings,
                          item->kind == SEA ? 0 : world->lakes.items[item->subject - 1].level_m);
    item->missing_km2 = mesh->failed ? 0 : fabs(dio_map_rings_area(rings) - dio_map_mesh_area_km2(mesh));
}

static void make_tile_content(const map_world *world, const asset *item, map_mesh *mesh) {
    const map_pyramid *pyramid = world->pyramid;
    const map_bins *bins = item->kind == BUILDINGS ? &world->meshes->feature_bins : &pyramid->piece_bins;
    dio_vec2 corner = map_tile_origin(world, &pyramid->tiles[item->subject]);
    mesh->origin_km = (dio_vec2){floorf(corner.x), floorf(corner.y)};
    for (uint32_t i = bins->starts[item->subject]; i < bins->starts[item->subject + 1]; i++) {
        uint32_t value = bins->items.items[i].value;
        if (item->kind == BUILDINGS) {
            dio_map_mesh_buildings(mesh, world, value);
        } else if (pyramid->pieces.items[value].route == (item->kind == ROUTES)) {
            dio_map_mesh_ribbon(mesh, world, &pyramid->pieces.items[value]);
        }
    }
}

static void make_assets(void *user, size_t begin, size_t end) {
    const map_world *world = user;
    map_meshes *meshes = world->meshes;
    map_encoder encoder = {0};
    for (size_t i = begin; i < end && !meshes->failed; i++) {
        asset *item = &meshes->assets.items[i];
        map_mesh mesh = {0};
        if (item->kind <= LAKE) {
            make_still_water(world, item, &mesh);
        } else {
            make_tile_content(world, item, &mesh);
        }
        item->origin_km = mesh.origin_km;
        item->vertices = mesh.vertices.count;
        item->triangles = mesh.triangles.count;
        map_payload payload = {.count = 0};
        map_add_plane(&payload, MAP_CHANNEL_VERTICES, item->vertices, 1, (int32_t *)mesh.vertices.items);
        map_add_plane(&payload, MAP_CHANNEL_INDICES, item->triangles, 1, (int32_t *)mesh.triangles.items);
        if (mesh.failed || !dio_map_blob_encode(&meshes->blobs[i], &encoder, &payload)) {
            meshes->failed = true;
        }
        dio_map_mesh_free(&mesh);
    }
    dio_map_encoder_free(&encoder);
}

static bool build(map_world *world, map_workshop *shop) {
    const size_t ASSETS_PER_TASK = 8;
    map_meshes *meshes = world->meshes = dio_arena_new(&world->arena, map_meshes, 1);
    if (!meshes || !plan_assets(world, shop)) {
        return false;
    }
    meshes->blobs = dio_arena_new(&world->arena, map_blob, meshes->assets.count);
    if (!meshes->blobs) {
        return false;
    }
    dio_jobs_for(world->jobs, meshes->assets.count, ASSETS_PER_TASK, make_assets, world);
    return !meshes->failed && dio_map_pack(meshes->blobs, meshes->assets.count, &meshes->pack);
}

static void release(map_world *world) {
    map_meshes *meshes = world->meshes;
    if (!meshes) {
        return;
    }
    for (int z = 0; z < MAP_MAX_LEVELS; z++) {
        dio_map_outlines_free(&meshes->coarse_seas[z]);
    }
    dio_map_blobs_free(meshes->blobs, meshes->assets.count);
    dio_array_free(&meshes->assets);
    dio_array_free(&meshes->feature_bins.items);
    dio_buffer_free(&meshes->pack);
}

static size_t count_unfilled(const map_world *world) {
    size_t unfilled = 0;
    dio_array_each (item, &world->meshes->assets) {
        unfilled += item->missing_km2 > map_cell_km2(world->grid);
    }
    return unfilled;
}

size_t dio_map_first_mesh_bytes(const map_world *world) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < world->meshes->assets.count; i++) {
        const asset *item = &world->meshes->assets.items[i];
        bytes += item->kind == LAKE || item->subject == 0 ? world->meshes->blobs[i].size : 0;
    }
    return bytes;
}

static void write_asset(const map_world *world, dio_json_writer *json, uint32_t index) {
    const asset *item = &world->meshes->assets.items[index];
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "kind", KIND_NAMES[item->kind]);
    if (item->kind <= LAKE) {
        dio_map_json_whole(json, item->kind == SEA ? "z" : "lakeId", item->subject);
    } else {
        dio_map_json_tile_id(json, "tile", &world->pyramid->tiles[item->subject]);
    }
    dio_map_json_point(json, "originKm", item->origin_km);
    dio_map_json_whole(json, "vertices", item->vertices);
    dio_map_json_whole(json, "triangles", item->triangles);
    dio_map_json_range(json, &world->meshes->blobs[index]);
    dio_json_close(json, '}');
}

static void write_family(const map_world *world, dio_json_writer *json, const char *name, asset_kind first,
                         asset_kind last) {
    dio_json_write_string(json, "family", name);
    dio_json_write_string(json, "packKey", "meshPack");
    dio_json_open(json, "assets", '[');
    for (uint32_t i = 0; i < world->meshes->assets.count; i++) {
        const asset *item = &world->meshes->assets.items[i];
        if (item->kind >= first && item->kind <= last && item->triangles > 0) {
            write_asset(world, json, i);
        }
    }
    dio_json_close(json, ']');
}

static void write_water(const map_world *world, dio_json_writer *json) {
    write_family(world, json, "water", SEA, RIVERS);
}

static void write_routes(const map_world *world, dio_json_writer *json) {
    write_family(world, json, "routes", ROUTES, ROUTES);
}

static void write_buildings(const map_world *world, dio_json_writer *json) {
    write_family(world, json, "buildings", BUILDINGS, BUILDINGS);
}

/* The terrain's meshes are the pyramid's mesh tiles, and this says how to make triangles of them. */
static void write_terrain(const map_world *world, dio_json_writer *json) {
    dio_json_write_string(json, "tileManifestKey", "meshTileManifest");
    dio_json_write_string(json, "diagonal", "north-east to south-west");
    dio_map_json_fixed(json, "heightStepM", 1.0 / MAP_HEIGHT_STEPS_PER_M);
    dio_map_json_fixed(json, "heightOffsetM", -MAP_HEIGHT_OFFSET_M);
    dio_map_json_fixed(json, "seaFloorM", MAP_SEA_FLOOR_M);
    dio_json_open(json, "vertexSpacingKm", '[');
    for (int z = 0; z < world->preset->level_count; z++) {
        float cells = (float)map_mesh_stride(world->preset, z) / MAP_DETAIL_SCALE;
        dio_map_json_point(json, NULL,
                           (dio_vec2){cells * world->grid.cell_km.x, cells * world->grid.cell_km.y});
    }
    dio_json_close(json, ']');
}

static void write_manifest(const map_world *world, dio_json_writer *json) {
    static const char *const PRODUCTS[] = {"waterMeshes", "waterMeshes", "waterMeshes", "routeRibbons",
                                           "buildingMeshes"};
    dio_json_write_string(json, "terrainKey", "terrainMeshes");
    dio_json_open(json, "kinds", '[');
    for (asset_kind kind = SEA; kind <= BUILDINGS; kind++) {
        uint64_t assets = 0;
        uint64_t triangles = 0;
        dio_array_each (item, &world->meshes->assets) {
            assets += item->kind == kind && item->triangles > 0;
            triangles += item->kind == kind ? item->triangles : 0;
        }
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "kind", KIND_NAMES[kind]);
        dio_json_write_string(json, "productKey", PRODUCTS[kind]);
        dio_map_json_whole(json, "assets", assets);
        dio_map_json_whole(json, "triangles", triangles);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static dio_bytes pack_bytes(const map_world *world) {
    return dio_buffer_bytes(&world->meshes->pack);
}

const map_stage dio_map_stage_meshes = {
    .key = "meshes",
    .summary =
        "Triangulates seas and lakes, lays ribbons along rivers and roads, and builds the settlements.",
    .inputs = {"continent", "water", "routes", "map-features", "tile-pyramid"},
    .build = build,
    .release = release,
    .rules = {{"filled", "Each sea and lake mesh has the area of its polygons.", count_unfilled}},
    .products = {MAP_PACK("meshPack", "meshes/meshes.pack", pack_bytes),
                 MAP_JSON("meshManifest", "meshes/mesh-manifest.json", "mesh-manifest", write_manifest),
                 MAP_JSON("terrainMeshes", "meshes/terrain-meshes.json", "terrain-meshes", write_terrain),
                 MAP_JSON("waterMeshes", "meshes/water-meshes.json", "mesh-product", write_water),
                 MAP_JSON("routeRibbons", "meshes/route-ribbons.json", "mesh-product", write_routes),
                 MAP_JSON("buildingMeshes", "meshes/building-meshes.json", "mesh-product", write_buildings)},
};
