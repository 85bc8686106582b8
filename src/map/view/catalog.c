#include "map/view/catalog.h"

#include "base/text.h"

#include <stdlib.h>

#define WIDEST_KM 20000
#define MOST_CELLS 65536
#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/{}"

typedef void reader_fn(map_catalog *catalog, const dio_json *root, map_viewed file);

static dio_json list_of(const dio_json *at, const char *key, uint32_t least, uint32_t most) {
    dio_json list = dio_json_array(at, key);
    if (dio_json_require(at, key) && (dio_json_length(&list) < least || dio_json_length(&list) > most)) {
        dio_json_invalid(at, key, "must have from %u to %u items", least, most);
        list.value = NULL;
    }
    return list;
}

/* It is never out of range, even after a problem. */
static uint32_t count_of(const dio_json *at, const char *key, uint32_t least, uint32_t most) {
    uint32_t count =
        !key || dio_json_require(at, key) ? (uint32_t)dio_json_uint(at, key, most, least) : least;
    if (count < least) {
        dio_json_invalid(at, key, "must be at least %u", least);
    }
    return DIO_MAX(count, least);
}

static void read_counts(const dio_json *at, const char *key, uint32_t most, uint32_t pair[2]) {
    pair[0] = pair[1] = 1;
    dio_json list = list_of(at, key, 2, 2);
    dio_json_each (item, &list) {
        pair[item.index] = count_of(&item, NULL, 1, most);
    }
}

static const char *path_of(map_catalog *catalog, const dio_json *at, const char *key) {
    const char *path = dio_json_string(at, key, "");
    if (!*path || *path == '/' || path[strspn(path, PLAIN_LETTERS)] || strstr(path, "..")) {
        dio_json_invalid(at, key, "must be a plain path inside the run");
    }
    return dio_arena_string(&catalog->arena, path);
}

static uint32_t color_of(const dio_json *at) {
    uint32_t hex = 0;
    if (!dio_color_parse(dio_json_string(at, "color", ""), &hex)) {
        dio_json_invalid(at, "color", "must be a colour such as \"#7b3f96\"");
    }
    return hex << 8 | 0xFF;
}

static void read_manifest(map_catalog *catalog, const dio_json *root, map_viewed file) {
    dio_json products = list_of(root, "products", 0, UINT32_MAX);
    dio_json_each (product, &products) {
        int known = dio_text_find(DIO_MAP_VIEWED_PRODUCTS, dio_json_string(&product, "key", ""));
        if (known >= 0) {
            catalog->files[known] = (map_file){path_of(catalog, &product, "path"),
                                               count_of(&product, "byteLength", 0, UINT32_MAX),
                                               strtoull(dio_json_string(&product, "xxh64", ""), NULL, 16)};
        }
    }
    for (uint32_t i = 0; i < file; i++) {
        if (!catalog->files[i].path) {
            dio_json_invalid(root, "products", "there is no \"%s\"", DIO_MAP_VIEWED_PRODUCTS[i]);
        }
    }
}

static void read_legend(map_catalog *catalog, const dio_json *list, const char *key, map_legend *legend) {
    dio_json_each (item, list) {
        legend->names[legend->count] = dio_arena_string(&catalog->arena, dio_json_string(&item, key, ""));
        legend->colors[legend->count++] = color_of(&item);
    }
}

/* Each level cuts the tiles of the one before into equal parts, and has whole samples of whole cells. */
static void read_level(map_tree *tree, const dio_json *level) {
    map_rung *rung = &tree->rungs[tree->levels++];
    rung->band = (map_band)dio_json_choice(level, "semanticBand", dio_map_band_names, 0);
    uint32_t step = count_of(level, "sampleStep", 1, MOST_CELLS);
    uint32_t children = 1;
    bool even = true;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t above = level->index > 0 ? rung[-1].tiles[axis] : 1;
        rung->tiles[axis] = count_of(level, axis ? "tilesY" : "tilesX", 1, level->index > 0 ? 1024 : 1);
        rung->samples[axis] = tree->cells[axis] / rung->tiles[axis] / step;
        children *= rung->tiles[axis] / above;
        even &= rung->tiles[axis] % above == 0 && rung->samples[axis] <= MAP_MOST_TILE_SIDE &&
                rung->samples[axis] * step * rung->tiles[axis] == tree->cells[axis];
    }
    if (!even || children > MAP_MOST_CHILDREN || rung->tiles[0] * rung->tiles[1] > MAP_MOST_SLOTS) {
        dio_json_invalid(level, NULL,
                         "its tiles do not divide the raster and the level before, within limits");
    }
}

static void read_config(map_catalog *catalog, const dio_json *root, map_viewed file) {
    (void)file;
    map_tree *tree = &catalog->tree;
    float size[2] = {0};
    dio_json_floats(root, "worldKm", size, 2);
    if (!(dio_minf(size[0], size[1]) >= 1 && dio_maxf(size[0], size[1]) <= WIDEST_KM)) {
        dio_json_invalid(root, "worldKm", "each side must be from 1 to %d km", WIDEST_KM);
    }
    tree->size_km = (dio_map_point){size[0], size[1]};
    read_counts(root, "raster", MOST_CELLS, tree->cells);
    dio_json levels = list_of(root, "levels", 3, MAP_MAX_LEVELS);
    dio_json_each (level, &levels) {
        read_level(tree, &level);
    }
    dio_json biomes = list_of(root, "biomes", 1, MAP_MOST_LEGEND);
    dio_json materials = list_of(root, "materials", DIO_MAP_MATERIALS, DIO_MAP_MATERIALS);
    read_legend(catalog, &biomes, "name", &catalog->biomes);
    for (uint32_t i = 0; i < catalog->biomes.count; i++) {
        const char *name = catalog->biomes.names[i] ? catalog->biomes.names[i] : "";
        catalog->coniferous[i] = !strcmp(name, "taiga") || !strcmp(name, "tundra") || !strcmp(name, "alpine");
    }
    read_legend(catalog, &materials, "name", &catalog->materials);
}

static void read_pyramid(map_catalog *catalog, const dio_json *root, map_viewed file) {
    (void)file;
    map_tree *tree = &catalog->tree;
    tree->base = count_of(root, "baseLevel", 0, tree->levels - 2);
    if (tree->rungs[tree->base].samples[0] * tree->rungs[tree->base].tiles[0] != tree->cells[0]) {
        dio_json_invalid(root, "baseLevel", "that level does not have one sample to a cell");
    }
    tree->floor_m = dio_clamp(dio_json_float(root, "seaFloorM", 0), -MAP_HEIGHT_OFFSET_M, -1);
    dio_json levels = list_of(root, "levels", tree->levels, tree->levels);
    dio_json_each (level, &levels) {
        read_counts(&level, "meshSquares", MAP_MOST_TILE_SIDE, tree->rungs[level.index].squares);
    }
    catalog->arena.failed |= dio_report_passed(root->report, NULL) && !dio_map_tree_build(tree);
}

/* Members that this version lacks are left out. */
static uint32_t set_of(const dio_json *at, const char *key, const char *const *names) {
    uint32_t set = 0;
    dio_json list = list_of(at, key, 0, UINT32_MAX);
    dio_json_each (item, &list) {
        int known = dio_text_find(names, dio_json_string(&item, NULL, ""));
        set |= known >= 0 ? 1u << known : 0;
    }
    return set;
}

static void read_policy(map_catalog *catalog, const dio_json *root, map_viewed file) {
    static const char *const TIERS[] = {"realm", "province", "location", NULL};
    (void)file;
    dio_json bands = list_of(root, "bands", MAP_BANDS, MAP_BANDS);
    dio_json_each (band, &bands) {
        catalog->policies[band.index] = (map_policy){
            .least_span_km = dio_json_float(&band, "minViewKm", 0),
            .borders = set_of(&band, "borders", TIERS) << DIO_MAP_REALM,
            .roads = set_of(&band, "routes", dio_map_road_names),
            .markers = set_of(&band, "markers", dio_map_category_names),
            .labels = set_of(&band, "labels", dio_map_category_names),
            .least_lake_km2 = dio_json_float(&band, "minLakeAreaKm2", 0),
            .influence = dio_clamp(dio_json_float(&band, "influenceOpacity", 1), 0, 1),
            .crossings = dio_json_bool(&band, "crossings", false),
            .buildings = dio_json_bool(&band, "buildings", false),
            .picks = {DIO_MAP_REALM + dio_json_choice(&band, "hover", TIERS, 0),
                      DIO_MAP_REALM + dio_json_choice(&band, "select", TIERS, 0)},
        };
    }
}

static void read_colors(map_catalog *catalog, const dio_json *root, map_viewed file) {
    (void)file;
    dio_json provinces = list_of(root, "provinces", 0, MAP_MOST_PROVINCES);
    catalog->arena.failed |= !dio_array_push(&catalog->provinces, (map_province){0});
    dio_json_each (item, &provinces) {
        map_province province = {count_of(&item, "realmId", 1, MAP_MOST_REALMS), color_of(&item)};
        catalog->realms = DIO_MAX(catalog->realms, province.realm);
        catalog->arena.failed |= !dio_array_push(&catalog->provinces, province);
    }
}

static void read_influences(map_catalog *catalog, const dio_json *root, map_viewed file) {
    (void)file;
    dio_json types = list_of(root, "types", 0, MAP_MOST_LEGEND);
    read_legend(catalog, &types, "key", &catalog->influences);
}

static void read_index(map_catalog *catalog, const dio_json *root, map_viewed file) {
    const map_tree *tree = &catalog->tree;
    const map_rung *totals = &tree->rungs[tree->levels];
    map_shelf shelf = file - MAP_VIEWED_INDEXES;
    map_index *index = &catalog->indexes[shelf];
    *index = (map_index){
        path_of(catalog, root, "shardPath"), dio_arena_new(&catalog->arena, uint32_t, totals->first_row),
        dio_arena_new(&catalog->arena, bool, totals->first_row),
        dio_arena_new(&catalog->arena, map_span, shelf == MAP_SHELF_COORDINATES ? 0 : totals->first_tile)};
    dio_json levels = list_of(root, "levels", tree->levels, tree->levels);
    for (dio_json level = dio_json_first(&levels); level.value && !catalog->arena.failed;
         dio_json_next(&level)) {
        const map_rung *rung = &tree->rungs[level.index];
        dio_json sizes = list_of(&level, "shardByteLengths", rung->tiles[1], rung->tiles[1]);
        dio_json_each (size, &sizes) {
            index->shard_sizes[rung->first_row + size.index] =
                count_of(&size, NULL, 1, MAP_MAX_PAYLOAD_BYTES);
        }
    }
}

bool dio_map_read_document(map_catalog *catalog, map_viewed file, dio_bytes text, dio_error *error) {
    static reader_fn *const READERS[MAP_VIEWED_FILES] = {
        [MAP_VIEWED_MANIFEST] = read_manifest, [MAP_VIEWED_CONFIG] = read_config,
        [MAP_VIEWED_PYRAMID] = read_pyramid,   [MAP_VIEWED_POLICY] = read_policy,
        [MAP_VIEWED_COLORS] = read_colors,     [MAP_VIEWED_INFLUENCES] = read_influences,
    };
    dio_document *document = dio_document_parse("", text);
    const dio_json *root = document ? dio_document_root(document) : NULL;
    if (root && dio_map_check_schema(root)) {
        (READERS[file] ? READERS[file] : read_index)(catalog, root, file);
    }
    catalog->read[file] =
        root && !catalog->arena.failed ? dio_map_report_passed(root->report, error) : dio_fail_memory(error);
    dio_document_destroy(document);
    return catalog->read[file];
}

void dio_map_catalog_free(map_catalog *catalog) {
    dio_arena_free(&catalog->arena);
    dio_free(catalog->tree.slots);
    dio_array_free(&catalog->provinces);
    dio_array_free(&catalog->meshes);
    dio_map_free(&catalog->mesh_places);
}
