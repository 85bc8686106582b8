/* Where each parcel lies: what the shards and the lists of assets say, and the orders that follow. */
#include "map/view/catalog.h"

#include <inttypes.h>

static const map_shelf SHELF_OF[MAP_CARGO_KINDS] = {
    [MAP_CARGO_HEIGHTS] = MAP_SHELF_MESH,  [MAP_CARGO_RASTER] = MAP_SHELF_RASTER,
    [MAP_CARGO_DETAIL] = MAP_SHELF_RASTER, [MAP_CARGO_SEMANTIC] = MAP_SHELF_SEMANTIC,
    [MAP_CARGO_VECTOR] = MAP_SHELF_VECTOR,
};

static const map_viewed LIST_OF[MAP_CARGO_KINDS] = {
    [MAP_CARGO_RIVERS] = MAP_VIEWED_WATER,        [MAP_CARGO_ROUTES] = MAP_VIEWED_RIBBONS,
    [MAP_CARGO_BUILDINGS] = MAP_VIEWED_BUILDINGS, [MAP_CARGO_SEA] = MAP_VIEWED_WATER,
    [MAP_CARGO_LAKES] = MAP_VIEWED_WATER,
};

static uint64_t mesh_key(uint32_t cargo, uint32_t index) {
    return (uint64_t)cargo << 32 | index;
}

static uint32_t level_of_row(const map_tree *tree, uint32_t row) {
    uint32_t z = 0;
    while (tree->rungs[z + 1].first_row <= row) {
        z++;
    }
    return z;
}

static bool check_range(const map_entry *entry, const map_file *pack, dio_error *error) {
    return entry->offset + entry->length <= pack->size ||
           dio_fail(error, DIO_ERROR_INVALID, "it names bytes from %" PRIu64 " that lie past the end of %s",
                    entry->offset, pack->path);
}

/* Only the first close level has rasters of its own, and only where there is detail. */
static bool is_required(const map_tree *tree, map_shelf shelf, uint32_t z) {
    return shelf == MAP_SHELF_MESH ||
           (z <= tree->base && (shelf == MAP_SHELF_RASTER || shelf == MAP_SHELF_SEMANTIC));
}

/* Whichever of a row's shards comes last finds any stored tile without its payloads. */
static bool check_row(const map_catalog *catalog, uint32_t row, uint32_t first, dio_error *error) {
    const map_tree *tree = &catalog->tree;
    if (first == 0 && tree->slots[0].state == MAP_TILE_OPEN_SEA) {
        return dio_fail(error, DIO_ERROR_INVALID, "the run has no root tile");
    }
    for (uint32_t tile = first; tile < first + map_rung_of(tree, first)->tiles[0]; tile++) {
        const map_slot *slot = &tree->slots[tile];
        for (map_shelf shelf = 0; slot->state == MAP_TILE_STORED && shelf < MAP_SHELF_COORDINATES; shelf++) {
            const map_index *index = &catalog->indexes[shelf];
            if (index->shard_read[row] && is_required(tree, shelf, slot->z) && !index->spans[tile].length) {
                return dio_fail(error, DIO_ERROR_INVALID, "tile %u/%u/%u has no payload in %s", slot->z,
                                slot->x, slot->y, catalog->files[MAP_VIEWED_PACKS + shelf].path);
            }
        }
    }
    return true;
}

bool dio_map_read_row(map_catalog *catalog, uint32_t index, dio_bytes digest, dio_error *error) {
    map_tree *tree = &catalog->tree;
    map_shelf shelf = index % MAP_SHELVES;
    uint32_t row = index / MAP_SHELVES;
    uint32_t z = level_of_row(tree, row);
    uint32_t first = map_tile_number(tree, z, 0, row - tree->rungs[z].first_row);
    for (uint32_t x = 0; shelf == MAP_SHELF_COORDINATES && x < tree->rungs[z].tiles[0]; x++) {
        tree->slots[first + x].state = MAP_TILE_OPEN_SEA;
    }
    for (size_t i = 0; i < digest.size / sizeof(map_entry); i++) {
        const map_entry *entry = (const map_entry *)digest.data + i;
        map_slot *slot = &tree->slots[first + entry->x];
        if (shelf == MAP_SHELF_COORDINATES) {
            *slot = (map_slot){slot->z,         MAP_TILE_STORED,  slot->x,       slot->y,
                               entry->lowest_m, entry->highest_m, entry->error_m};
        } else if (check_range(entry, &catalog->files[MAP_VIEWED_PACKS + shelf], error)) {
            catalog->indexes[shelf].spans[first + entry->x] =
                (map_span){(uint32_t)entry->offset, entry->length};
        } else {
            return false;
        }
    }
    bool *read = &catalog->indexes[shelf].shard_read[row];
    *read = true;
    *read = check_row(catalog, row, first, error);
    return *read;
}

bool dio_map_read_assets(map_catalog *catalog, map_viewed file, dio_bytes digest, dio_error *error) {
    const map_tree *tree = &catalog->tree;
    for (size_t i = 0; i < digest.size / sizeof(map_entry); i++) {
        const map_entry *entry = (const map_entry *)digest.data + i;
        if (entry->z > tree->base || entry->x >= tree->rungs[entry->z].tiles[0] ||
            entry->y >= tree->rungs[entry->z].tiles[1] || entry->length == 0) {
            return dio_fail(error, DIO_ERROR_INVALID, "an asset of tile %u/%u/%u is empty or off the pyramid",
                            entry->z, entry->x, entry->y);
        }
        if (!check_range(entry, &catalog->files[MAP_VIEWED_MESH_PACK], error)) {
            return false;
        }
        uint32_t index =
            entry->cargo == MAP_CARGO_SEA ? entry->z : map_tile_number(tree, entry->z, entry->x, entry->y);
        if (!dio_array_push(&catalog->meshes, *entry) ||
            !dio_map_put(&catalog->mesh_places, mesh_key(entry->cargo, index), catalog->meshes.count - 1)) {
            return dio_fail_memory(error);
        }
    }
    return catalog->read[file] = true;
}

map_key dio_map_file_key(map_viewed file) {
    static const map_cargo CARGO[MAP_VIEWED_FILES] = {
        [MAP_VIEWED_WATER] = MAP_CARGO_ASSETS,       [MAP_VIEWED_RIBBONS] = MAP_CARGO_ASSETS,
        [MAP_VIEWED_BUILDINGS] = MAP_CARGO_ASSETS,   [MAP_VIEWED_NAMES] = MAP_CARGO_NAMES,
        [MAP_VIEWED_REACHES] = MAP_CARGO_EDGES,      [MAP_VIEWED_ROUTES] = MAP_CARGO_EDGES,
        [MAP_VIEWED_CROSSINGS] = MAP_CARGO_CROSSINGS};
    return (map_key){CARGO[file], file};
}

map_listing dio_map_look_up(const map_catalog *catalog, map_key *key) {
    if (key->cargo < MAP_CARGO_ROW) {
        return catalog->read[key->index] ? MAP_NEEDLESS : MAP_LISTED;
    }
    if (key->cargo == MAP_CARGO_ROW) {
        return catalog->indexes[key->index % MAP_SHELVES].shard_read[key->index / MAP_SHELVES] ? MAP_NEEDLESS
                                                                                               : MAP_LISTED;
    }
    if (key->cargo <= MAP_CARGO_VECTOR) {
        const map_index *index = &catalog->indexes[SHELF_OF[key->cargo]];
        if (index->shard_read[map_row_of(&catalog->tree, key->index)]) {
            return index->spans[key->index].length ? MAP_LISTED : MAP_NEEDLESS;
        }
        *key = map_row_key(catalog, SHELF_OF[key->cargo], key->index);
        return MAP_UNINDEXED;
    }
    if (catalog->read[LIST_OF[key->cargo]]) {
        return dio_map_get(&catalog->mesh_places, mesh_key(key->cargo, key->index), NULL) ? MAP_LISTED
                                                                                          : MAP_NEEDLESS;
    }
    *key = dio_map_file_key(LIST_OF[key->cargo]);
    return MAP_UNINDEXED;
}

static void describe_row(const map_catalog *catalog, uint32_t number, map_order *order, dio_buffer *path) {
    const map_index *index = &catalog->indexes[number % MAP_SHELVES];
    uint32_t row = number / MAP_SHELVES;
    order->z = level_of_row(&catalog->tree, row);
    order->y = row - catalog->tree.rungs[order->z].first_row;
    order->width = catalog->tree.rungs[order->z].tiles[0];
    order->file_size = index->shard_sizes[row];
    for (const char *c = index->shard_path; *c; c++) {
        if (strncmp(c, "{z}", 3) == 0 || strncmp(c, "{y}", 3) == 0) {
            dio_buffer_format(path, "%u", c[1] == 'z' ? order->z : order->y);
            c += 2;
        } else {
            dio_buffer_append(path, c, 1);
        }
    }
}

static void describe_payload(const map_catalog *catalog, map_key key, map_order *order) {
    const map_rung *rung = map_rung_of(&catalog->tree, key.index);
    map_span span = catalog->indexes[SHELF_OF[key.cargo]].spans[key.index];
    dio_map_point corner = map_corner_of(&catalog->tree, key.index);
    order->offset = span.offset;
    order->length = span.length;
    order->origin_km = (dio_vec2){(float)corner.x, (float)corner.y};
    uint32_t *sides[] = {&order->width, &order->height};
    for (int axis = 0; axis < 2; axis++) {
        *sides[axis] = key.cargo == MAP_CARGO_HEIGHTS  ? rung->squares[axis] + 1
                       : key.cargo == MAP_CARGO_DETAIL ? rung->samples[axis] * MAP_DETAIL_SCALE + 1
                                                       : rung->samples[axis] + 2;
    }
}

/* All lakes go in one order, because they lie together and are small. */
static void describe_meshes(const map_catalog *catalog, map_key key, map_order *order, dio_buffer *entries) {
    uint32_t last = 0;
    dio_map_get(&catalog->mesh_places, mesh_key(key.cargo, key.index), &last);
    uint64_t end = 0;
    order->offset = UINT64_MAX;
    for (uint32_t i = key.cargo == MAP_CARGO_LAKES ? 0 : last; i <= last; i++) {
        const map_entry *entry = &catalog->meshes.items[i];
        if (entry->cargo == key.cargo) {
            order->offset = DIO_MIN(order->offset, entry->offset);
            end = DIO_MAX(end, entry->offset + entry->length);
            order->entry_count++;
            dio_buffer_append(entries, entry, sizeof *entry);
        }
    }
    order->length = end - order->offset;
}

void dio_map_write_order(const map_catalog *catalog, map_key key, dio_buffer *order, dio_buffer *path) {
    map_order head = {.cargo = key.cargo};
    dio_buffer_append(order, &head, sizeof head);
    const map_file *file = NULL;
    if (key.cargo < MAP_CARGO_ROW) {
        file = &catalog->files[key.index];
        head.hash = file->hash;
    } else if (key.cargo == MAP_CARGO_ROW) {
        describe_row(catalog, key.index, &head, path);
    } else if (key.cargo <= MAP_CARGO_VECTOR) {
        file = &catalog->files[MAP_VIEWED_PACKS + SHELF_OF[key.cargo]];
        describe_payload(catalog, key, &head);
    } else {
        file = &catalog->files[MAP_VIEWED_MESH_PACK];
        describe_meshes(catalog, key, &head, order);
    }
    if (file) {
        head.file_size = file->size;
        dio_buffer_append_text(path, file->path);
    }
    if (!order->failed) {
        memcpy(order->data, &head, sizeof head);
    }
}
