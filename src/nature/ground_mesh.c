/* The meshes of a chunk's ground and of a sector of the far view. Where the two meet, each hangs a skirt, so
 * that no crack shows. */
#include "nature/terrain.h"

#define SKIRT_METRES 5.0f
#define STEEPEST_WOODS 0.75f /* the Y of the ground's normal */

enum {
    FAR_CELLS = DIO_CHUNK_TILES / DIO_FAR_TILES,
    WOOD_CELLS = 2 /* at most one far tree stands on a square of this many */
};

/* West, south, east and north. */
static const int WAYS[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

static void add_corner(dio_mesher *mesher, dio_corner corner, float x, float z) {
    dio_mesher_vertex(mesher, (dio_vertex){{x, corner.height, z},
                                           corner.normal,
                                           dio_vec4_of_color(corner.color, corner.paving),
                                           {corner.rock, corner.snow}});
}

static uint32_t add_lowered(dio_mesher *mesher, uint32_t vertex) {
    dio_vertex copy = {mesher->positions.items[vertex], mesher->normals.items[vertex],
                       mesher->colors.items[vertex], mesher->uvs.items[vertex]};
    copy.position.y -= SKIRT_METRES;
    return dio_mesher_vertex(mesher, copy);
}

/* A cell of a grid of `cells` a side. `skirts` has a bit for each of the grid's sides. */
static void add_cell(dio_mesher *mesher, uint32_t first, int cells, int column, int row, unsigned skirts) {
    uint32_t side = (uint32_t)cells + 1;
    uint32_t at = first + (uint32_t)row * side + (uint32_t)column;
    const uint32_t corners[4] = {at, at + side, at + side + 1, at + 1};
    const bool on_edge[4] = {column == 0, row == cells - 1, column == cells - 1, row == 0};
    dio_mesher_quad(mesher, corners[0], corners[1], corners[2], corners[3]);
    for (int i = 0; i < 4 && !mesher->failed; i++) {
        if (on_edge[i] && skirts >> i & 1) {
            uint32_t below_start = add_lowered(mesher, corners[i]);
            uint32_t below_end = add_lowered(mesher, corners[(i + 1) % 4]);
            dio_mesher_quad(mesher, corners[i], below_start, below_end, corners[(i + 1) % 4]);
        }
    }
}

dio_entity dio_build_ground(dio_terrain *terrain, const dio_land_chunk *chunk) {
    dio_mesher *mesher = &terrain->mesher;
    dio_chunk_survey survey;
    dio_survey_chunk(&survey, terrain->desc.land, chunk);
    for (int row = 0; row < DIO_CHUNK_CORNERS; row++) {
        for (int column = 0; column < DIO_CHUNK_CORNERS; column++) {
            add_corner(mesher, dio_near_corner(&survey, column, row), (float)column, (float)row);
        }
    }
    unsigned skirts = 0;
    for (int i = 0; i < 4; i++) {
        skirts |=
            (unsigned)!dio_land_chunk_at(terrain->desc.land, chunk->x + WAYS[i][0], chunk->z + WAYS[i][1])
            << i;
    }
    for (int row = 0; row < DIO_CHUNK_TILES; row++) {
        for (int column = 0; column < DIO_CHUNK_TILES; column++) {
            if (chunk->grounds[row][column] != DIO_GROUND_HOLE) {
                add_cell(mesher, 0, DIO_CHUNK_TILES, column, row, skirts);
            }
        }
    }
    return dio_mesher_spawn(mesher, terrain->scene, terrain->material,
                            (dio_spawn_desc){.position = dio_chunk_origin(chunk)});
}

/* Stand-ins, as thick as the real trees will be but not in their places. */
static void add_far_woods(dio_terrain *terrain, uint32_t vertex, int column, int row) {
    const dio_land_plan *plan = dio_land_get_plan(terrain->desc.land);
    const dio_far_view *view = dio_land_far_view(terrain->desc.land);
    dio_mesher *mesher = &terrain->mesher;
    if (!terrain->desc.looks || mesher->failed || view->grounds[row][column] > DIO_GROUND_DIRT ||
        mesher->normals.items[vertex].y < STEEPEST_WOODS) {
        return;
    }
    const float tiles = WOOD_CELLS * DIO_FAR_TILES;
    dio_splitmix random = {dio_hash_mix((uint64_t)row * DIO_FAR_SIDE + (uint64_t)column)};
    float roll = dio_splitmix_range(&random, 0, 100 / (tiles * tiles));
    for (uint32_t kind = 0; kind < plan->kind_count; kind++) {
        const dio_prop_look *look = &terrain->desc.looks[kind];
        if (look->far_height > 0 && (roll -= plan->kinds[kind].wild[view->biomes[row][column]]) < 0) {
            dio_vec3 foot = mesher->positions.items[vertex];
            foot.x += dio_splitmix_range(&random, -0.4f, 0.4f) * tiles;
            foot.z += dio_splitmix_range(&random, -0.4f, 0.4f) * tiles;
            dio_add_far_tree(mesher, look, foot, &random);
            return;
        }
    }
}

/* Chunks are counted from the land's first here. */
static void add_far_chunk(dio_terrain *terrain, int x, int z) {
    dio_mesher *mesher = &terrain->mesher;
    uint32_t first = mesher->positions.count;
    for (int row = 0; row <= FAR_CELLS; row++) {
        for (int column = 0; column <= FAR_CELLS; column++) {
            add_corner(mesher,
                       dio_far_corner(terrain->desc.land, x * FAR_CELLS + column, z * FAR_CELLS + row),
                       (float)(x % DIO_SECTOR_CHUNKS * DIO_CHUNK_TILES + column * DIO_FAR_TILES),
                       (float)(z % DIO_SECTOR_CHUNKS * DIO_CHUNK_TILES + row * DIO_FAR_TILES));
        }
    }
    /* What lies beyond the sector may be mounted without this being built again. */
    unsigned skirts = 0;
    for (int i = 0; i < 4; i++) {
        bool inside = (unsigned)(x % DIO_SECTOR_CHUNKS + WAYS[i][0]) < DIO_SECTOR_CHUNKS &&
                      (unsigned)(z % DIO_SECTOR_CHUNKS + WAYS[i][1]) < DIO_SECTOR_CHUNKS;
        skirts |=
            (unsigned)(!inside || terrain->mounts[z + WAYS[i][1]][x + WAYS[i][0]].marks[DIO_MOUNT_GROUND])
            << i;
    }
    for (int row = 0; row < FAR_CELLS; row++) {
        for (int column = 0; column < FAR_CELLS; column++) {
            add_cell(mesher, first, FAR_CELLS, column, row, skirts);
            if (row % WOOD_CELLS == 1 && column % WOOD_CELLS == 1) {
                add_far_woods(terrain, first + (uint32_t)(row * (FAR_CELLS + 1) + column),
                              x * FAR_CELLS + column, z * FAR_CELLS + row);
            }
        }
    }
}

dio_entity dio_build_sector(dio_terrain *terrain, int column, int row) {
    for (int i = 0; i < DIO_SECTOR_CHUNKS * DIO_SECTOR_CHUNKS; i++) {
        int x = column * DIO_SECTOR_CHUNKS + i % DIO_SECTOR_CHUNKS;
        int z = row * DIO_SECTOR_CHUNKS + i / DIO_SECTOR_CHUNKS;
        terrain->mounts[z][x].far_stamp =
            dio_land_far_stamp(terrain->desc.land, DIO_FIRST_CHUNK + x, DIO_FIRST_CHUNK + z);
        if (!terrain->mounts[z][x].marks[DIO_MOUNT_GROUND]) {
            add_far_chunk(terrain, x, z);
        }
    }
    const int tiles = DIO_SECTOR_CHUNKS * DIO_CHUNK_TILES;
    dio_dvec3 origin = {DIO_FIRST_TILE + column * tiles, 0, DIO_FIRST_TILE + row * tiles};
    return dio_mesher_spawn(&terrain->mesher, terrain->scene, terrain->material,
                            (dio_spawn_desc){.position = origin});
}
