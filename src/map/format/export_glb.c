/* The terrain as one glTF mesh, textured with the terrain preview. The sea is level with its surface. */
#include "base/json_writer.h"
#include "map/format/export.h"

#include <diorama/base.h>

enum {
    MOST_SQUARES_ACROSS = 1024,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
    GLTF_CLAMP_TO_EDGE = 33071
};

/* The buffer views, in order. All but the last have an accessor of the same number. */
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
    float lowest[3];
    float highest[3];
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
    for (int axis = 0; axis < 3; axis++) {
        terrain->lowest[axis] = x || y ? dio_minf(terrain->lowest[axis], position[axis]) : position[axis];
        terrain->highest[axis] = x || y ? dio_maxf(terrain->highest[axis], position[axis]) : position[axis];
    }
    if (x > 0 && y > 0) {
        uint32_t row = (uint32_t)squares.width + 1;
        uint32_t here = (uint32_t)y * row + (uint32_t)x;
        uint32_t corners[] = {here - row - 1, here - 1, here - row, here - row, here - 1, here};
        dio_buffer_append(&terrain->parts[INDICES], corners, sizeof corners);
    }
}

static void write_accessors(dio_json_writer *json, const model *terrain) {
    static const struct {
        const char *type;
        size_t bytes;
    } ELEMENTS[] = {{"VEC3", 12}, {"VEC3", 12}, {"VEC2", 8}, {"SCALAR", 4}};
    dio_json_open(json, "accessors", '[');
    for (part view = POSITIONS; view <= INDICES; view++) {
        size_t count = terrain->parts[view].size / ELEMENTS[view].bytes;
        dio_json_open(json, NULL, '{');
        dio_json_write_number(json, "bufferView", view);
        dio_json_write_number(json, "componentType", view == INDICES ? GLTF_UNSIGNED_INT : GLTF_FLOAT);
        dio_json_write_number(json, "count", (double)count);
        dio_json_write_string(json, "type", ELEMENTS[view].type);
        if (view == POSITIONS) {
            dio_json_write_floats(json, "min", terrain->lowest, 3);
            dio_json_write_floats(json, "max", terrain->highest, 3);
        }
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

/* Returns the size of all the parts. */
static size_t write_document(dio_json_writer *json, const model *terrain) {
    size_t offset = 0;
    dio_json_open(json, NULL, '{');
    write_accessors(json, terrain);
    dio_json_open(json, "bufferViews", '[');
    for (part view = POSITIONS; view < PARTS; view++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_number(json, "buffer", 0);
        dio_json_write_number(json, "byteOffset", (double)offset);
        dio_json_write_number(json, "byteLength", (double)terrain->parts[view].size);
        if (view != IMAGE) {
            dio_json_write_number(json, "target",
                                  view == INDICES ? GLTF_ELEMENT_ARRAY_BUFFER : GLTF_ARRAY_BUFFER);
        }
        dio_json_close(json, '}');
        offset += terrain->parts[view].size;
    }
    dio_json_close(json, ']');
    dio_buffer_format(
        &json->out,
        ",\"buffers\":[{\"byteLength\":%zu}],"
        "\"asset\":{\"version\":\"2.0\",\"generator\":\"diorama " DIO_VERSION "\"},"
        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"terrain\",\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"TEXCOORD_0\":%d},"
        "\"indices\":%d,\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0},\"metallicFactor\":0}}]"
        ","
        "\"textures\":[{\"source\":0,\"sampler\":0}],\"samplers\":[{\"wrapS\":%d,\"wrapT\":%d}],"
        "\"images\":[{\"bufferView\":%d,\"mimeType\":\"image/png\"}]",
        offset, POSITIONS, NORMALS, TEXCOORDS, INDICES, GLTF_CLAMP_TO_EDGE, GLTF_CLAMP_TO_EDGE, IMAGE);
    dio_json_close(json, '}');
    dio_buffer_align(&json->out, 4, ' ');
    return offset;
}

static void append_word(dio_buffer *out, size_t value) {
    dio_buffer_append(out, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void write_container(const model *terrain, dio_buffer *out) {
    const size_t HEADER_BYTES = 12 + 8 + 8;
    dio_json_writer json = {0};
    size_t binary_size = (write_document(&json, terrain) + 3) / 4 * 4;
    dio_buffer_append_text(out, "glTF");
    append_word(out, 2);
    append_word(out, HEADER_BYTES + json.out.size + binary_size);
    append_word(out, json.out.size);
    dio_buffer_append_text(out, "JSON");
    dio_buffer_append(out, json.out.data, json.out.size);
    append_word(out, binary_size);
    dio_buffer_append(out, "BIN", sizeof "BIN");
    for (part view = POSITIONS; view < PARTS; view++) {
        dio_buffer_append(out, terrain->parts[view].data, terrain->parts[view].size);
        out->failed |= terrain->parts[view].failed;
    }
    dio_buffer_align(out, 4, 0);
    out->failed |= json.out.failed;
    dio_buffer_free(&json.out);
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
        write_container(&terrain, out);
    }
    for (part view = POSITIONS; view < PARTS; view++) {
        dio_buffer_free(&terrain.parts[view]);
    }
    dio_buffer_free(&height);
}
