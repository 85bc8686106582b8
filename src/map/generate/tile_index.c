/* The pyramid's indexes. Each of the five is a small root, and a shard for each row of each level. */
#include "map/generate/json_shapes.h"
#include "map/generate/output.h"
#include "map/generate/pyramid.h"
#include "map/generate/surface.h"

#include <stdio.h>

enum {
    TEXT_BYTES = 64
};

static const struct {
    const char *name;
    const char *folder;
} FAMILIES[] = {
    [MAP_FAMILY_RASTER] = {"raster", "tiles/raster-tiles"},
    [MAP_FAMILY_VECTOR] = {"vector", "tiles/vector-tiles"},
    [MAP_FAMILY_SEMANTIC] = {"semantic", "tiles/semantic-tiles"},
    [MAP_FAMILY_MESH] = {"mesh", "tiles/mesh-tiles"},
    [MAP_COORDINATES] = {"coordinates", "tiles/coordinates"},
};

void dio_map_json_tile_id(dio_json_writer *json, const char *key, const map_tile *tile) {
    char id[TEXT_BYTES];
    snprintf(id, sizeof id, "%d/%d/%d", tile->z, tile->x, tile->y);
    dio_json_write_string(json, key, id);
}

/* A close tile is a window on its ancestors' payloads, apart from its mesh. */
static void write_payloads(const map_world *world, dio_json_writer *json, map_family family,
                           const map_tile *tile) {
    int first = family == MAP_FAMILY_MESH ? tile->z : DIO_MIN(tile->z, map_base_level(world->preset));
    dio_json_open(json, "payloads", '[');
    for (int z = first; z <= tile->z; z++) {
        uint32_t owner = map_tile_ancestor(world, tile, z);
        const map_blob *blob = &world->pyramid->blobs[family][owner];
        if (blob->size > 0) {
            dio_json_open(json, NULL, '{');
            dio_map_json_tile_id(json, "tile", &world->pyramid->tiles[owner]);
            dio_map_json_range(json, blob);
            dio_json_close(json, '}');
        }
    }
    dio_json_close(json, ']');
}

static uint32_t count_stored_children(const map_world *world, const map_tile *tile) {
    if (tile->z + 1 == world->preset->level_count) {
        return 0;
    }
    map_window cells = map_tile_window(world, tile);
    map_window child = map_tile_window(world, &(map_tile){.z = tile->z + 1});
    uint32_t count = 0;
    for (int y = cells.top; y < cells.top + cells.height; y += child.height) {
        for (int x = cells.left; x < cells.left + cells.width; x += child.width) {
            count += world->pyramid->tiles[map_tile_over(world, tile->z + 1, x, y)].stored;
        }
    }
    return count;
}

static void write_coordinates(const map_world *world, dio_json_writer *json, const map_tile *tile) {
    const map_pyramid *pyramid = world->pyramid;
    int detail_scale = tile->z > map_base_level(world->preset) ? MAP_DETAIL_SCALE : 1;
    float sample_km = world->grid.cell_km.x * (float)world->preset->levels[tile->z].sample_step;
    uint32_t bytes = 0;
    for (int family = 0; family < MAP_FAMILIES; family++) {
        bytes += pyramid->blobs[family][tile - pyramid->tiles].size;
    }
    dio_map_json_tile_id(json, "id", tile);
    if (tile->z > 0) {
        dio_map_json_tile_id(json, "parent", &pyramid->tiles[map_tile_ancestor(world, tile, tile->z - 1)]);
    }
    dio_map_json_whole(json, "storedChildren", count_stored_children(world, tile));
    dio_vec2 corners[] = {map_tile_origin(world, tile),
                          map_tile_origin(world, &(map_tile){tile->z, tile->x + 1, tile->y + 1})};
    dio_map_json_points(json, "boundsKm", corners, 2);
    dio_map_json_point(json, "heightRangeM", (dio_vec2){tile->lowest_m, tile->highest_m});
    dio_map_json_fixed(json, "geometricErrorM", tile->error_m);
    dio_map_json_fixed(json, "rasterSampleSpacingKm", sample_km / (float)detail_scale);
    dio_map_json_whole(json, "closeDetailScale", (uint64_t)detail_scale);
    dio_map_json_whole(json, "byteCost", bytes);
}

static void write_shard(const map_world *world, map_family family, int z, int y) {
    const map_pyramid *pyramid = world->pyramid;
    int tiles_x = world->preset->levels[z].tiles_x;
    const map_tile *row = pyramid->tiles + pyramid->first_tile[z] + y * tiles_x;
    dio_json_writer json = {0};
    dio_map_json_begin(&json);
    dio_json_write_string(&json, "family", FAMILIES[family].name);
    dio_map_json_whole(&json, "z", (uint64_t)z);
    dio_map_json_whole(&json, "y", (uint64_t)y);
    dio_json_open(&json, "tiles", '[');
    for (const map_tile *tile = row; tile < row + tiles_x; tile++) {
        if (!tile->stored) {
            continue;
        }
        dio_json_open(&json, NULL, '{');
        dio_map_json_whole(&json, "x", (uint64_t)tile->x);
        if (family == MAP_COORDINATES) {
            write_coordinates(world, &json, tile);
        } else {
            write_payloads(world, &json, family, tile);
        }
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, ']');
    dio_map_json_end(&json);
    char path[TEXT_BYTES];
    snprintf(path, sizeof path, "%s/z%d/y%d.json", FAMILIES[family].folder, z, y);
    map_receipt receipt = {0};
    dio_map_output_take(world->output, path, &json.out, &receipt);
    pyramid->shards[family][pyramid->first_row[z] + (uint32_t)y] =
        (map_shard){(uint32_t)receipt.size, receipt.hash};
}

/* One task for each folder of shards, the fullest first: threads in one folder would wait for its lock. */
static void write_folder(void *user, size_t folder, size_t end) {
    (void)end;
    const map_world *world = user;
    int z = world->preset->level_count - 1 - (int)(folder / DIO_COUNT(FAMILIES));
    for (int y = 0; y < world->preset->levels[z].tiles_y; y++) {
        write_shard(world, (map_family)(folder % DIO_COUNT(FAMILIES)), z, y);
    }
}

bool dio_map_write_shards(map_world *world, map_workshop *shop) {
    map_pyramid *pyramid = world->pyramid;
    for (size_t family = 0; family < DIO_COUNT(FAMILIES); family++) {
        pyramid->shards[family] =
            dio_arena_new(&world->arena, map_shard, pyramid->first_row[world->preset->level_count]);
    }
    if (world->arena.failed) {
        return false;
    }
    dio_jobs_for(shop->jobs, DIO_COUNT(FAMILIES) * (size_t)world->preset->level_count, 1, write_folder,
                 world);
    return !world->output->failed;
}

void dio_map_write_tile_index(const map_world *world, map_family family, dio_json_writer *json) {
    const map_pyramid *pyramid = world->pyramid;
    char path[TEXT_BYTES];
    dio_json_write_string(json, "family", FAMILIES[family].name);
    snprintf(path, sizeof path, "%s/z{z}/y{y}.json", FAMILIES[family].folder);
    dio_json_write_string(json, "shardPath", path);
    if (family != MAP_COORDINATES) {
        snprintf(path, sizeof path, "%sTilePack", FAMILIES[family].name);
        dio_json_write_string(json, "packKey", path);
    }
    dio_json_open(json, "levels", '[');
    for (int z = 0; z < world->preset->level_count; z++) {
        uint64_t hash = 0;
        dio_json_open(json, NULL, '{');
        dio_map_json_whole(json, "z", (uint64_t)z);
        dio_map_json_whole(json, "tilesX", (uint64_t)world->preset->levels[z].tiles_x);
        dio_map_json_whole(json, "tilesY", (uint64_t)world->preset->levels[z].tiles_y);
        dio_json_open(json, "shardByteLengths", '[');
        for (uint32_t row = pyramid->first_row[z]; row < pyramid->first_row[z + 1]; row++) {
            dio_map_json_whole(json, NULL, pyramid->shards[family][row].size);
            hash ^= pyramid->shards[family][row].hash;
        }
        dio_json_close(json, ']');
        dio_json_write_hash(json, "shardsXxh64", hash);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_level_summary(const map_world *world, dio_json_writer *json, int z) {
    const map_pyramid *pyramid = world->pyramid;
    uint32_t stored = 0;
    float error_m = 0;
    for (uint32_t index = pyramid->first_tile[z]; index < pyramid->first_tile[z + 1]; index++) {
        stored += pyramid->tiles[index].stored;
        error_m = dio_maxf(error_m, pyramid->tiles[index].error_m);
    }
    map_window cells = map_tile_window(world, &(map_tile){.z = z});
    uint32_t stride = (uint32_t)map_mesh_stride(world->preset, z);
    uint32_t squares[] = {(uint32_t)cells.width * MAP_DETAIL_SCALE / stride,
                          (uint32_t)cells.height * MAP_DETAIL_SCALE / stride};
    dio_json_open(json, NULL, '{');
    dio_map_json_whole(json, "z", (uint64_t)z);
    dio_map_json_whole(json, "slots", pyramid->first_tile[z + 1] - pyramid->first_tile[z]);
    dio_map_json_whole(json, "stored", stored);
    dio_map_json_wholes(json, "tileCells", (uint32_t[]){(uint32_t)cells.width, (uint32_t)cells.height}, 2);
    dio_map_json_wholes(json, "meshSquares", squares, 2);
    dio_map_json_fixed(json, "geometricErrorM", error_m);
    dio_json_close(json, '}');
}

void dio_map_write_pyramid(const map_world *world, dio_json_writer *json) {
    dio_map_json_whole(json, "slots", world->pyramid->tile_count);
    dio_map_json_whole(json, "baseLevel", (uint64_t)map_base_level(world->preset));
    dio_map_json_fixed(json, "seaFloorM", MAP_SEA_FLOOR_M);
    dio_map_json_whole(json, "payloadVersion", MAP_PAYLOAD_VERSION);
    dio_json_open(json, "levels", '[');
    for (int z = 0; z < world->preset->level_count; z++) {
        write_level_summary(world, json, z);
    }
    dio_json_close(json, ']');
    dio_json_open(json, "channels", '[');
    for (const map_channel_format *format = dio_map_channels; format < dio_map_channels + MAP_CHANNELS;
         format++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "name", format->name);
        dio_map_json_whole(json, "components", format->components);
        dio_map_json_whole(json, "bytes", format->bytes);
        dio_json_write_string(json, "meaning", format->meaning);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}
