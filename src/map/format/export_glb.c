/* The terrain as one glTF mesh, textured with the terrain preview. The sea is level with its surface. */
#include "asset/gltf/writer.h"
#include "base/memory.h"
#include "map/format/export.h"

#include <diorama/base.h>

enum {
    MOST_SQUARES_ACROSS = 1024,
    GLTF_CLAMP_TO_EDGE = 33071
};

typedef enum part {
    POSITIONS,
    NORMALS,
    TEXCOORDS,
    INDICES,
    IMAGE,
    PARTS
} part;

typedef struct model {
    map_grid cells;
    map_grid squares;
    const float *height;
    dio_buffer parts[PARTS];
} model;

/* The mean of the four cells that meet at a vertex. */
static float height_at(const model *terrain, int x, int y) {
    int step = terrain->cells.width / terrain->squares.width;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        float height =
            terrain->height[map_nearest_cell(terrain->cells, x * step - corner % 2, y * step - corner / 2)];
        sum += dio_clamp(height, 0, 1e6f);
    }
    return sum / 4;
}

static void add_vertex(model *terrain, int x, int y) {
    map_grid squares = terrain->squares;
    dio_vec2 square_m = {squares.cell_km.x * MAP_METRES_PER_KM, squares.cell_km.y * MAP_METRES_PER_KM};
    float position[] = {(x - squares.width / 2.0f) * square_m.x, height_at(terrain, x, y),
                        (y - squares.height / 2.0f) * square_m.y};
    dio_vec3 normal = dio_vec3_normalize(
        (dio_vec3){(height_at(terrain, x - 1, y) - height_at(terrain, x + 1, y)) / square_m.x, 2,
                   (height_at(terrain, x, y - 1) - height_at(terrain, x, y + 1)) / square_m.y});
    dio_vec2 texcoord = {(float)x / squares.width, (float)y / squares.height};
    dio_buffer_append(&terrain->parts[POSITIONS], position, sizeof position);
    dio_buffer_append(&terrain->parts[NORMALS], &normal, sizeof normal);
    dio_buffer_append(&terrain->parts[TEXCOORDS], &texcoord, sizeof texcoord);
    if (x > 0 && y > 0) {
        uint32_t row = (uint32_t)squares.width + 1;
        uint32_t here = (uint32_t)y * row + (uint32_t)x;
        uint32_t corners[] = {here - row - 1, here - 1, here - row, here - row, here - 1, here};
        dio_buffer_append(&terrain->parts[INDICES], corners, sizeof corners);
    }
}

static uint32_t write_part(dio_gltf_writer *writer, const model *terrain, part which, gltf_type type) {
    const dio_buffer *values = &terrain->parts[which];
    size_t element_bytes = (type - GLTF_SCALAR + 1) * sizeof(float);
    writer->binary.failed |= values->failed;
    return dio_gltf_write_accessor(writer, values->data, (uint32_t)(values->size / element_bytes), type,
                                   which == INDICES ? GLTF_UNSIGNED_INT : GLTF_FLOAT,
                                   which == INDICES ? GLTF_USE_INDICES : GLTF_USE_VERTICES);
}

static dio_buffer write_glb(const model *terrain) {
    dio_gltf_writer writer = {0};
    uint32_t positions = write_part(&writer, terrain, POSITIONS, GLTF_VEC3);
    uint32_t normals = write_part(&writer, terrain, NORMALS, GLTF_VEC3);
    uint32_t texcoords = write_part(&writer, terrain, TEXCOORDS, GLTF_VEC2);
    uint32_t indices = write_part(&writer, terrain, INDICES, GLTF_SCALAR);
    uint32_t image =
        dio_gltf_write_view(&writer, terrain->parts[IMAGE].data, terrain->parts[IMAGE].size, GLTF_USE_OTHER);
    const struct {
        gltf_list list;
        const char *members;
        uint32_t numbers[4];
    } items[] = {
        {GLTF_SCENES, "\"nodes\":[0]"},
        {GLTF_NODES, "\"name\":\"terrain\",\"mesh\":0"},
        {GLTF_MESHES,
         "\"primitives\":[{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u},"
         "\"indices\":%u,\"material\":0}]",
         {positions, normals, texcoords, indices}},
        {GLTF_MATERIALS,
         "\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0},\"metallicFactor\":0}"},
        {GLTF_TEXTURES, "\"source\":0,\"sampler\":0"},
        {GLTF_SAMPLERS, "\"wrapS\":%u,\"wrapT\":%u", {GLTF_CLAMP_TO_EDGE, GLTF_CLAMP_TO_EDGE}},
        {GLTF_IMAGES, "\"bufferView\":%u,\"mimeType\":\"image/png\"", {image}},
    };
    for (size_t i = 0; i < DIO_COUNT(items); i++) {
        const uint32_t *numbers = items[i].numbers;
        dio_json_writer *json = dio_gltf_write_item(&writer, items[i].list, NULL);
        dio_buffer_format(&json->out, items[i].members, numbers[0], numbers[1], numbers[2], numbers[3]);
        dio_json_close(json, '}');
    }
    return dio_gltf_write_finish(&writer);
}

void dio_map_export_glb(map_run *run, dio_buffer *out) {
    int step = (run->grid.width + MOST_SQUARES_ACROSS - 1) / MOST_SQUARES_ACROSS;
    model terrain = {.cells = run->grid, .squares = map_coarsen(run->grid, step)};
    dio_buffer height = {0};
    if (dio_map_run_raster(run, "height", sizeof(float), &height) &&
        dio_map_run_read(run, dio_map_run_find(run, "terrainPreview"), &terrain.parts[IMAGE])) {
        terrain.height = (const float *)height.data;
        for (int y = 0; y <= terrain.squares.height; y++) {
            for (int x = 0; x <= terrain.squares.width; x++) {
                add_vertex(&terrain, x, y);
            }
        }
        *out = write_glb(&terrain);
    }
    for (part view = POSITIONS; view < PARTS; view++) {
        dio_buffer_free(&terrain.parts[view]);
    }
    dio_buffer_free(&height);
}
