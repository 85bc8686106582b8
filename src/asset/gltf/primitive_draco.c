/* KHR_draco_mesh_compression. */
#include "asset/gltf/reader.h"

#include "platform/draco.h"

/* An accessor like `declared`, over new memory. Its count is the decoder's, which may differ. */
static gltf_accessor *make_accessor(dio_gltf *gltf, const gltf_accessor *declared, uint64_t count,
                                    void **data) {
    uint32_t stride = dio_gltf_component_bytes(declared->component) * dio_gltf_components(declared->type);
    gltf_accessor *accessor = dio_gltf_scratch(gltf, gltf_accessor, 1);
    *data = dio_gltf_alloc(gltf, &gltf->scratch, count, stride);
    if (!accessor || !*data) {
        return NULL;
    }
    *accessor = (gltf_accessor){
        .index = declared->index,
        .valid = true,
        .normalized = declared->normalized,
        .component = declared->component,
        .type = declared->type,
        .count = (uint32_t)count,
        .elements = {.view = DIO_NONE, .stride = stride, .data = *data},
    };
    gltf->largest_backed_count = DIO_MAX(gltf->largest_backed_count, accessor->count);
    return accessor;
}

static bool take_attributes(dio_gltf *gltf, const dio_json *extension, const dio_draco_mesh *mesh,
                            gltf_primitive *primitive) {
    dio_json attributes = dio_json_object(extension, "attributes");
    dio_json_each (attribute, &attributes) {
        int stream = dio_gltf_stream_named(attribute.key);
        if (stream < 0 || !primitive->streams[stream]) {
            continue;
        }
        void *data;
        gltf_accessor *accessor = make_accessor(gltf, primitive->streams[stream], mesh->vertex_count, &data);
        uint32_t id = (uint32_t)dio_json_uint(&attribute, NULL, INT32_MAX, 0);
        if (!accessor) {
            return false;
        }
        if (!dio_draco_attribute(mesh, id, accessor->component, dio_gltf_components(accessor->type), data)) {
            return dio_json_invalid(&attribute, NULL,
                                    "the Draco data has no attribute %u of the accessor's type", id);
        }
        primitive->streams[stream] = accessor;
    }
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        if (primitive->streams[stream] && primitive->streams[stream]->count != mesh->vertex_count) {
            return dio_json_invalid(
                extension, NULL, "accessor %u has %u elements, but the Draco data has %u vertices",
                primitive->streams[stream]->index, primitive->streams[stream]->count, mesh->vertex_count);
        }
    }
    return true;
}

static bool take_indices(dio_gltf *gltf, const dio_draco_mesh *mesh, gltf_primitive *primitive) {
    void *data;
    gltf_accessor like = {.component = GLTF_UNSIGNED_INT, .type = GLTF_SCALAR};
    primitive->indices = make_accessor(gltf, &like, (uint64_t)mesh->triangle_count * 3, &data);
    primitive->mode = GLTF_TRIANGLES;
    if (primitive->indices) {
        dio_draco_indices(mesh, data);
    }
    return primitive->indices != NULL;
}

bool dio_gltf_decode_draco(dio_gltf *gltf, const dio_json *extension, gltf_primitive *primitive) {
    uint32_t view = dio_gltf_required_index(gltf, extension, "bufferView", GLTF_VIEWS);
    const uint8_t *bytes = dio_gltf_view_data(gltf, view);
    if (!bytes) {
        return false;
    }
    dio_draco_mesh mesh;
    if (!dio_draco_decode(bytes, (size_t)gltf->views[view].length, &mesh)) {
        return dio_json_invalid(extension, NULL, "cannot decode the Draco data: %s", mesh.cause);
    }
    bool ok = take_attributes(gltf, extension, &mesh, primitive) && take_indices(gltf, &mesh, primitive);
    dio_draco_free(&mesh);
    return ok;
}
