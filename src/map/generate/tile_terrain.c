/* Mesh tiles and close-detail normals. A mesh is a grid of heights, each square cut from its north-east
 * corner to its south-west one. Above the base level the heights are box-filtered. From there down they are
 * points of the surface, which is computed once for each base tile, a block, and then serves every level: it
 * gives the meshes and normals below, and is what the meshes above are measured against. */
#include "base/simd.h"
#include "map/generate/pyramid.h"
#include "map/generate/surface.h"

enum {
    MARGIN = 1, /* lattice points round a block, for its normals */
    BLOCKS_PER_TASK = 4,
    MOST_BLOCK_SIDE = 32 * MAP_DETAIL_SCALE + 2 * MAP_LANES,
    NORMAL_ZERO = 128
};

/* Quantised heights at every `stride`th lattice point from (`left`, `top`). */
typedef struct vertices {
    int32_t *heights;
    int width;
    int left;
    int top;
    int stride;
} vertices;

typedef struct terrain {
    map_world *world;
    vertices coarse[MAP_MAX_LEVELS]; /* the whole map, for each level above the base */
    int level;                       /* that is being filtered */
    float (*errors)[MAP_MAX_LEVELS]; /* by block, for those levels */
    atomic_bool failed;
} terrain;

typedef struct block {
    map_window points; /* on the lattice, with both edges */
    float height[MOST_BLOCK_SIDE][MOST_BLOCK_SIDE];
    float detail[MOST_BLOCK_SIDE][MOST_BLOCK_SIDE];
    int32_t samples[2 * MOST_BLOCK_SIDE * MOST_BLOCK_SIDE];
    map_encoder encoder;
} block;

static map_window lattice_points(const map_world *world, const map_tile *tile) {
    map_window cells = map_tile_window(world, tile);
    return (map_window){cells.left * MAP_DETAIL_SCALE, cells.top * MAP_DETAIL_SCALE,
                        cells.width * MAP_DETAIL_SCALE + 1, cells.height * MAP_DETAIL_SCALE + 1};
}

static int whole_vectors(int count) {
    return (count + MAP_LANES - 1) / MAP_LANES * MAP_LANES;
}

/* The surface along a lattice row, from column `x` on. */
static const float *heights_at(const block *surface, int x, int y) {
    return &surface->height[y - surface->points.top + MARGIN][x - surface->points.left + MARGIN];
}

/* For each lattice column of a row of mesh squares: its square's corners, and its place across the square. */
typedef struct square_row {
    float north_west[MOST_BLOCK_SIDE], north_east[MOST_BLOCK_SIDE];
    float south_west[MOST_BLOCK_SIDE], south_east[MOST_BLOCK_SIDE];
    float across[MOST_BLOCK_SIDE];
} square_row;

static void spread_squares(vertices mesh, int left, int y, int count, square_row *out) {
    const int32_t *north =
        mesh.heights + (y - mesh.top) / mesh.stride * mesh.width + (left - mesh.left) / mesh.stride;
    int within = (left - mesh.left) % mesh.stride;
    for (int i = 0; i < count; i++) {
        out->north_west[i] = map_height_metres(north[0]);
        out->north_east[i] = map_height_metres(north[1]);
        out->south_west[i] = map_height_metres(north[mesh.width]);
        out->south_east[i] = map_height_metres(north[mesh.width + 1]);
        out->across[i] = (float)within * (1.0f / (float)mesh.stride);
        if (++within == mesh.stride) {
            within = 0;
            north++;
        }
    }
}

/* How far one lattice row of the surface is from those squares. `down` is the row's place in them. */
static dio_f4 row_deviation(const float *surface, const square_row *mesh, int count, float down) {
    dio_f4 worst = {0};
    for (int i = 0; i < count; i += MAP_LANES) {
        dio_f4 north_west = dio_f4_load(mesh->north_west + i);
        dio_f4 north_east = dio_f4_load(mesh->north_east + i);
        dio_f4 south_west = dio_f4_load(mesh->south_west + i);
        dio_f4 south_east = dio_f4_load(mesh->south_east + i);
        dio_f4 across = dio_f4_load(mesh->across + i);
        dio_f4 upper = north_west + (south_west - north_west) * down + across * (north_east - north_west);
        dio_f4 lower =
            north_east + (south_east - north_east) * down + (1 - across) * (south_west - south_east);
        worst = dio_f4_max(
            worst, dio_f4_abs(dio_f4_select(across + down <= 1, upper, lower) - dio_f4_load(surface + i)));
    }
    return worst;
}

/* The greatest vertical distance between a mesh and the surface, over `area` without its last row and column,
 * which belong to the next. That leaves whole cells, and so whole vectors. */
static float deviation(const block *surface, vertices mesh, map_window area) {
    dio_f4 worst = {0};
    square_row row;
    for (int y = area.top; y < area.top + area.height - 1; y++) {
        int within = (y - mesh.top) % mesh.stride;
        if (y == area.top || within == 0) {
            spread_squares(mesh, area.left, y, area.width - 1, &row);
        }
        worst = dio_f4_max(worst, row_deviation(heights_at(surface, area.left, y), &row, area.width - 1,
                                                (float)within / (float)mesh.stride));
    }
    return dio_maxf(dio_maxf(worst[0], worst[1]), dio_maxf(worst[2], worst[3]));
}

static bool encode_mesh(const map_world *world, uint32_t index, vertices mesh, int rows,
                        map_encoder *encoder) {
    map_tile *tile = &world->pyramid->tiles[index];
    for (int i = 0; i < mesh.width * rows; i++) {
        tile->lowest_m = dio_minf(tile->lowest_m, map_height_metres(mesh.heights[i]));
        tile->highest_m = dio_maxf(tile->highest_m, map_height_metres(mesh.heights[i]));
    }
    map_payload payload = {.count = 0};
    map_add_plane(&payload, MAP_CHANNEL_HEIGHT, (uint32_t)mesh.width, (uint32_t)rows, mesh.heights);
    return dio_map_blob_encode(&world->pyramid->blobs[MAP_FAMILY_MESH][index], encoder, &payload);
}

static bool mesh_from_block(const map_world *world, block *surface, uint32_t index) {
    map_tile *tile = &world->pyramid->tiles[index];
    map_window area = lattice_points(world, tile);
    int stride = map_mesh_stride(world->preset, tile->z);
    vertices mesh = {surface->samples, area.width / stride + 1, area.left, area.top, stride};
    int rows = area.height / stride + 1;
    for (int y = 0; y < rows; y++) {
        const float *row = heights_at(surface, area.left, area.top + y * stride);
        for (int x = 0; x < mesh.width; x++) {
            mesh.heights[y * mesh.width + x] = map_quantize_height(row[x * stride]);
        }
    }
    tile->error_m = deviation(surface, mesh, area);
    return encode_mesh(world, index, mesh, rows, &surface->encoder);
}

/* A tile with no detail at all gets no normals. */
static bool normals_from_block(const map_world *world, block *surface, uint32_t index) {
    map_window area = lattice_points(world, &world->pyramid->tiles[index]);
    dio_vec2 spacing_km = {world->grid.cell_km.x / MAP_DETAIL_SCALE,
                           world->grid.cell_km.y / MAP_DETAIL_SCALE};
    int left = area.left - surface->points.left + MARGIN;
    int32_t *sample = surface->samples;
    int32_t tilted = 0;
    for (int y = area.top - surface->points.top + MARGIN, end = y + area.height; y < end; y++) {
        float east[MOST_BLOCK_SIDE];
        float south[MOST_BLOCK_SIDE];
        map_rows rows = {&surface->detail[y - 1][left], &surface->detail[y][left],
                         &surface->detail[y + 1][left]};
        dio_map_normal_row(rows, spacing_km, east, south, whole_vectors(area.width));
        for (int x = 0; x < area.width; x++, sample += 2) {
            sample[0] = (int32_t)dio_minf((east[x] + 1) * NORMAL_ZERO + 0.5f, UINT8_MAX);
            sample[1] = (int32_t)dio_minf((south[x] + 1) * NORMAL_ZERO + 0.5f, UINT8_MAX);
            tilted |= (sample[0] ^ NORMAL_ZERO) | (sample[1] ^ NORMAL_ZERO);
        }
    }
    map_payload payload = {.count = 0};
    map_add_plane(&payload, MAP_CHANNEL_DETAIL_NORMAL, tilted ? (uint32_t)area.width : 0,
                  (uint32_t)area.height, surface->samples);
    return dio_map_blob_encode(&world->pyramid->blobs[MAP_FAMILY_RASTER][index], &surface->encoder, &payload);
}

static bool encode_block(const terrain *work, block *surface, uint32_t number) {
    const map_world *world = work->world;
    int base = map_base_level(world->preset);
    const map_tile *tile = &world->pyramid->tiles[world->pyramid->first_tile[base] + number];
    map_window cells = map_tile_window(world, tile);
    map_window points = surface->points = lattice_points(world, tile);
    for (int y = 0; y < points.height + 2 * MARGIN; y++) {
        dio_map_surface_row(world, points.left - MARGIN, points.top - MARGIN + y,
                            whole_vectors(points.width + 2 * MARGIN), surface->height[y], surface->detail[y]);
    }
    for (int z = 0; z < base; z++) {
        work->errors[number][z] = deviation(surface, work->coarse[z], points);
    }
    bool ok = true;
    for (int z = base; z < world->preset->level_count; z++) {
        int across = 1 << (z - base);
        for (int i = 0; ok && i < across * across; i++) {
            uint32_t index = map_tile_over(world, z, cells.left + i % across * cells.width / across,
                                           cells.top + i / across * cells.height / across);
            ok = !world->pyramid->tiles[index].stored ||
                 (mesh_from_block(world, surface, index) &&
                  (z != base + 1 || normals_from_block(world, surface, index)));
        }
    }
    return ok;
}

static void encode_blocks(void *user, size_t begin, size_t end) {
    terrain *work = user;
    const map_pyramid *pyramid = work->world->pyramid;
    const map_tile *tiles = pyramid->tiles + pyramid->first_tile[map_base_level(work->world->preset)];
    block *surface = NULL;
    for (size_t number = begin; number < end && !work->failed; number++) {
        if (tiles[number].stored) {
            surface = surface ? surface : dio_new(block);
            if (!surface || !encode_block(work, surface, (uint32_t)number)) {
                work->failed = true;
            }
        }
    }
    if (surface) {
        dio_map_encoder_free(&surface->encoder);
        dio_free(surface);
    }
}

static void filter_row(void *user, int y) {
    const terrain *work = user;
    const map_world *world = work->world;
    vertices mesh = work->coarse[work->level];
    int step = world->preset->levels[work->level].sample_step;
    for (int x = 0; x < mesh.width; x++) {
        float sum = 0;
        for (int row = y * step - step / 2; row < y * step + step / 2; row++) {
            for (int column = x * step - step / 2; column < x * step + step / 2; column++) {
                sum += world->ground.values[map_nearest_cell(world->grid, column, row)];
            }
        }
        mesh.heights[y * mesh.width + x] = map_quantize_height(sum / (float)(step * step));
    }
}

static void encode_coarse_meshes(void *user, size_t begin, size_t end) {
    terrain *work = user;
    const map_world *world = work->world;
    map_encoder encoder = {0};
    for (uint32_t index = (uint32_t)begin; index < end; index++) {
        const map_tile *tile = &world->pyramid->tiles[index];
        vertices whole = work->coarse[tile->z];
        map_window area = lattice_points(world, tile);
        vertices mesh = {.width = area.width / whole.stride + 1};
        int rows = area.height / whole.stride + 1;
        mesh.heights = dio_alloc_raw((size_t)mesh.width * rows, sizeof *mesh.heights);
        for (int y = 0; mesh.heights && y < rows; y++) {
            memcpy(mesh.heights + y * mesh.width,
                   whole.heights + (area.top / whole.stride + y) * whole.width + area.left / whole.stride,
                   (size_t)mesh.width * sizeof *mesh.heights);
        }
        if (!mesh.heights || (tile->stored && !encode_mesh(world, index, mesh, rows, &encoder))) {
            work->failed = true;
        }
        dio_free(mesh.heights);
    }
    dio_map_encoder_free(&encoder);
}

/* A tile's bounds and error take in its descendants', so that a viewer can decide from the tile alone. */
static void gather_upwards(const terrain *work) {
    const map_world *world = work->world;
    map_pyramid *pyramid = world->pyramid;
    int base = map_base_level(world->preset);
    for (uint32_t index = pyramid->tile_count - 1; index > 0; index--) {
        const map_tile *tile = &pyramid->tiles[index];
        map_tile *parent = &pyramid->tiles[map_tile_ancestor(world, tile, tile->z - 1)];
        parent->lowest_m = dio_minf(parent->lowest_m, tile->stored ? tile->lowest_m : MAP_SEA_FLOOR_M);
        parent->highest_m = dio_maxf(parent->highest_m, tile->highest_m);
        parent->error_m = dio_maxf(parent->error_m, tile->error_m);
        for (int z = 0; tile->z == base && z < base; z++) {
            map_tile *above = &pyramid->tiles[map_tile_ancestor(world, tile, z)];
            above->error_m = dio_maxf(above->error_m, work->errors[index - pyramid->first_tile[base]][z]);
        }
    }
}

bool dio_map_encode_terrain(map_world *world, map_workshop *shop) {
    const map_pyramid *pyramid = world->pyramid;
    int base = map_base_level(world->preset);
    uint32_t blocks = pyramid->first_tile[base + 1] - pyramid->first_tile[base];
    terrain work = {.world = world, .errors = dio_arena_alloc(&shop->arena, blocks, sizeof *work.errors)};
    for (work.level = 0; work.level < base; work.level++) {
        map_grid squares = map_coarsen(world->grid, world->preset->levels[work.level].sample_step);
        int32_t *heights = dio_arena_new(&shop->arena, int32_t, (squares.width + 1) * (squares.height + 1));
        work.coarse[work.level] =
            (vertices){heights, squares.width + 1, 0, 0, map_mesh_stride(world->preset, work.level)};
        if (!dio_map_each_row(shop, squares.height + 1, filter_row, &work)) {
            return false;
        }
    }
    dio_jobs_for(world->jobs, pyramid->first_tile[base], BLOCKS_PER_TASK, encode_coarse_meshes, &work);
    dio_jobs_for(world->jobs, blocks, BLOCKS_PER_TASK, encode_blocks, &work);
    gather_upwards(&work);
    return !work.failed;
}
