/* One primitive's accessors to geometry: lists in place of strips, only the vertices that it uses, and
 * normals and weights set right. */
#include "asset/gltf/reader.h"

#define UNIT_LENGTH_TOLERANCE 0.015f /* of the squared length; wide enough for 8-bit normals */
#define WEIGHT_SUM_TOLERANCE 1e-5f

typedef struct builder {
    dio_gltf *gltf;
    const gltf_primitive *primitive;
    dio_mesh_data *mesh;
    dio_geometry *geometry;
    uint32_t file_vertex_count;
    uint32_t *file_vertices; /* for each of the geometry's vertices, its number in the file */
} builder;

static uint32_t count_corners(uint32_t mode, uint32_t count) {
    switch (mode) {
    case GLTF_POINTS:
        return count;
    case GLTF_LINES:
        return count - count % 2;
    case GLTF_LINE_LOOP:
        return count < 2 ? 0 : count * 2;
    case GLTF_LINE_STRIP:
        return count < 2 ? 0 : (count - 1) * 2;
    case GLTF_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : (uint32_t)DIO_MIN((uint64_t)(count - 2) * 3, UINT32_MAX);
    }
}

/* Which of the file's `count` indices a corner of the list takes. */
static uint32_t source_of_corner(uint32_t mode, uint32_t count, uint32_t corner) {
    uint32_t triangle = corner / 3;
    switch (mode) {
    case GLTF_LINE_LOOP:
    case GLTF_LINE_STRIP:
        return (corner + 1) / 2 % count;
    case GLTF_TRIANGLE_STRIP:
        return triangle +
               (triangle % 2 ? (3 - corner % 3) % 3 : corner % 3); /* every other one is reversed */
    case GLTF_TRIANGLE_FAN:
        return corner % 3 == 2 ? 0 : triangle + 1 + corner % 3;
    default:
        return corner;
    }
}

static bool build_indices(builder *b) {
    const gltf_primitive *primitive = b->primitive;
    const uint32_t *indices = primitive->indices ? dio_gltf_integers(b->gltf, primitive->indices) : NULL;
    uint32_t count = primitive->indices ? primitive->indices->count : b->file_vertex_count;
    if (primitive->indices && !indices) {
        return false;
    }
    for (uint32_t i = 0; indices && i < count; i++) {
        if (indices[i] >= b->file_vertex_count) {
            return dio_json_invalid(primitive->json, "indices",
                                    "index %u at position %u is out of range, as there are %u vertices",
                                    indices[i], i, b->file_vertex_count);
        }
    }
    dio_geometry *geometry = b->geometry;
    geometry->topology = primitive->mode >= GLTF_TRIANGLES ? DIO_TOPOLOGY_TRIANGLES
                         : primitive->mode >= GLTF_LINES   ? DIO_TOPOLOGY_LINES
                                                           : DIO_TOPOLOGY_POINTS;
    geometry->index_count = count_corners(primitive->mode, count);
    if (geometry->index_count < count) {
        dio_gltf_warn(primitive->json, "%u vertices do not suit its mode; those left over are skipped",
                      count);
    }
    geometry->indices = dio_gltf_alloc(b->gltf, &b->mesh->arena, geometry->index_count, sizeof(uint32_t));
    for (uint32_t corner = 0; geometry->indices && corner < geometry->index_count; corner++) {
        uint32_t source = source_of_corner(primitive->mode, count, corner);
        geometry->indices[corner] = indices ? indices[source] : source;
    }
    return geometry->indices != NULL;
}

/* Many primitives may index one large accessor. Each keeps just its own vertices, in order of first use. */
static bool compact_vertices(builder *b) {
    dio_geometry *geometry = b->geometry;
    dio_indices *remap = &b->gltf->vertex_remap;
    b->file_vertices =
        dio_gltf_scratch(b->gltf, uint32_t, DIO_MIN(b->file_vertex_count, geometry->index_count));
    if (!b->file_vertices || !dio_gltf_have_memory(b->gltf, dio_array_extend(remap, b->file_vertex_count))) {
        return false;
    }
    for (uint32_t corner = 0; corner < geometry->index_count; corner++) {
        uint32_t vertex = geometry->indices[corner];
        if (remap->items[vertex] == 0) {
            b->file_vertices[geometry->vertex_count] = vertex;
            remap->items[vertex] = ++geometry->vertex_count;
        }
        geometry->indices[corner] = remap->items[vertex] - 1;
    }
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        remap->items[b->file_vertices[vertex]] = 0;
    }
    return true;
}

static bool gather_stream(builder *b, int stream) {
    gltf_accessor *accessor = b->primitive->streams[stream];
    size_t width = dio_stream_width(stream);
    const float *source = dio_gltf_floats(b->gltf, accessor, (uint32_t)width, &b->gltf->scratch);
    float *values =
        dio_gltf_alloc(b->gltf, &b->mesh->arena, b->geometry->vertex_count, width * sizeof(float));
    if (!source || !values) {
        return false;
    }
    if (accessor->non_finite > 0) {
        dio_gltf_warn(b->primitive->json, "accessor %u has NaN or infinite values, read as zero",
                      accessor->index);
    }
    for (size_t vertex = 0; vertex < b->geometry->vertex_count; vertex++) {
        memcpy(values + vertex * width, source + b->file_vertices[vertex] * width, width * sizeof(float));
    }
    b->geometry->streams[stream] = values;
    return true;
}

static void normalize_directions(builder *b, int stream, const char *what) {
    float *values = b->geometry->streams[stream];
    uint32_t wrong = 0;
    for (size_t vertex = 0; values && vertex < b->geometry->vertex_count; vertex++) {
        float *v = values + vertex * dio_stream_width(stream);
        dio_vec3 direction = {v[0], v[1], v[2]};
        if (fabsf(dio_vec3_dot(direction, direction) - 1) > UNIT_LENGTH_TOLERANCE) {
            direction = dio_vec3_normalize(direction);
            memcpy(v, &direction, sizeof direction);
            wrong++;
        }
    }
    if (wrong > 0) {
        dio_gltf_warn(b->primitive->json, "%u %s are not of unit length; they are normalised", wrong, what);
    }
}

/* Returns false if a joint that carries weight is not a usable number. */
static bool normalize_influences(builder *b, size_t vertex, uint32_t *wrong_sums) {
    float *const *streams = b->geometry->streams + DIO_STREAM_JOINTS0;
    int count = streams[2] ? 8 : 4;
    float sum = 0;
    for (int i = 0; i < count; i++) {
        float *joint = &streams[i / 4 * 2][vertex * 4 + i % 4];
        float *weight = &streams[i / 4 * 2 + 1][vertex * 4 + i % 4];
        *weight = dio_clamp(*weight, 0, UINT16_MAX);
        *joint = *weight > 0 ? *joint : 0;
        if (!(*joint >= 0 && *joint < DIO_MAX_JOINTS)) {
            return dio_json_invalid(b->primitive->json, "attributes",
                                    "joint %g is past the limit of %d in a skin", (double)*joint,
                                    DIO_MAX_JOINTS);
        }
        b->mesh->joint_count = DIO_MAX(b->mesh->joint_count, (uint32_t)*joint + 1);
        sum += *weight;
    }
    *wrong_sums += fabsf(sum - 1) > WEIGHT_SUM_TOLERANCE;
    for (int i = 0; i < count; i++) {
        float *weight = &streams[i / 4 * 2 + 1][vertex * 4 + i % 4];
        *weight = sum > 0 ? *weight / sum : (float)(i == 0);
    }
    return true;
}

static bool normalize_weights(builder *b) {
    uint32_t wrong = 0;
    for (size_t vertex = 0; b->geometry->streams[DIO_STREAM_JOINTS0] && vertex < b->geometry->vertex_count;
         vertex++) {
        if (!normalize_influences(b, vertex, &wrong)) {
            return false;
        }
    }
    if (wrong > 0) {
        dio_gltf_warn(b->primitive->json,
                      "the joint weights of %u vertices do not sum to 1; they are normalised", wrong);
    }
    return true;
}

static bool gather_morph(builder *b, const dio_json *target, const char *key, size_t member_offset) {
    if (!dio_json_member(target, key).value) {
        return true;
    }
    gltf_accessor *accessor = dio_gltf_accessor(b->gltf, target, key, GLTF_VEC3, GLTF_VEC3);
    if (accessor && accessor->count != b->file_vertex_count) {
        return dio_json_invalid(target, key,
                                "unequal counts: this accessor has %u elements, but the primitive has %u",
                                accessor->count, b->file_vertex_count);
    }
    const float *source = dio_gltf_floats(b->gltf, accessor, 3, &b->gltf->scratch);
    dio_morph_delta *deltas = b->geometry->morphs + (size_t)target->index * b->geometry->vertex_count;
    for (size_t vertex = 0; source && vertex < b->geometry->vertex_count; vertex++) {
        memcpy((char *)&deltas[vertex] + member_offset, source + (size_t)b->file_vertices[vertex] * 3,
               3 * sizeof(float));
    }
    return source != NULL;
}

static bool gather_morphs(builder *b) {
    dio_json targets = dio_json_array(b->primitive->json, "targets");
    if (b->mesh->morph_count == 0 || dio_json_length(&targets) != b->mesh->morph_count) {
        return true;
    }
    uint64_t count = (uint64_t)b->mesh->morph_count * b->geometry->vertex_count;
    b->geometry->morphs = dio_gltf_alloc(b->gltf, &b->mesh->arena, count, sizeof(dio_morph_delta));
    bool ok = b->geometry->morphs != NULL;
    dio_json_each (target, &targets) {
        ok = ok && dio_json_expect_object(&target) &&
             gather_morph(b, &target, "POSITION", offsetof(dio_morph_delta, position)) &&
             gather_morph(b, &target, "NORMAL", offsetof(dio_morph_delta, normal)) &&
             gather_morph(b, &target, "TANGENT", offsetof(dio_morph_delta, tangent));
    }
    return ok;
}

bool dio_gltf_build_geometry(dio_gltf *gltf, const gltf_primitive *primitive, dio_mesh_data *mesh,
                             dio_geometry *geometry) {
    gltf_accessor *positions = primitive->streams[DIO_STREAM_POSITION];
    builder b = {gltf, primitive, mesh, geometry, positions->count};
    /* Positions come first: reading them proves that the file backs the vertex count. */
    if (!dio_gltf_finite_floats(gltf, positions, 3, &gltf->scratch) || !build_indices(&b) ||
        !compact_vertices(&b)) {
        return false;
    }
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        if (primitive->streams[stream] && !gather_stream(&b, stream)) {
            return false;
        }
    }
    normalize_directions(&b, DIO_STREAM_NORMAL, "normals");
    normalize_directions(&b, DIO_STREAM_TANGENT, "tangents");
    return normalize_weights(&b) && gather_morphs(&b);
}
