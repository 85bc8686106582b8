#include "platform/draco.h"

#include <draco/compression/decode.h>

#include <cstdio>
#include <exception>

namespace {

const draco::Mesh &mesh_of(const dio_draco_mesh *mesh) {
    return *static_cast<const draco::Mesh *>(mesh->decoded);
}

template <typename T>
bool convert(const draco::Mesh &mesh, const draco::PointAttribute &attribute, void *out) {
    T *values = static_cast<T *>(out);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        draco::AttributeValueIndex index = attribute.mapped_index(point);
        if (index >= attribute.size() || !attribute.ConvertValue<T>(index, values)) {
            return false;
        }
        values += attribute.num_components();
    }
    return true;
}

} // namespace

bool dio_draco_ready(void) {
    return true;
}

bool dio_draco_decode(const uint8_t *bytes, size_t size, dio_draco_mesh *mesh) {
    *mesh = {};
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!result.ok()) {
            std::snprintf(mesh->cause, sizeof mesh->cause, "%s", result.status().error_msg());
            return false;
        }
        mesh->decoded = std::move(result).value().release();
    } catch (const std::exception &failure) {
        std::snprintf(mesh->cause, sizeof mesh->cause, "%s", failure.what());
        return false;
    }
    mesh->vertex_count = mesh_of(mesh).num_points();
    mesh->triangle_count = mesh_of(mesh).num_faces();
    return true;
}

void dio_draco_indices(const dio_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->triangle_count; ++face) {
        for (draco::PointIndex corner : mesh_of(mesh).face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool dio_draco_attribute(const dio_draco_mesh *mesh, uint32_t id, uint32_t component_type,
                         uint32_t components, void *values) {
    const draco::PointAttribute *attribute = mesh_of(mesh).GetAttributeByUniqueId(id);
    if (!attribute || static_cast<uint32_t>(attribute->num_components()) != components) {
        return false;
    }
    const uint32_t first_type = 5120; // glTF numbers its component types from here, and skips int32
    static constexpr decltype(&convert<float>) CONVERTERS[] = {
        convert<int8_t>,  convert<uint8_t>,  convert<int16_t>, convert<uint16_t>,
        convert<int32_t>, convert<uint32_t>, convert<float>};
    return CONVERTERS[component_type - first_type](mesh_of(mesh), *attribute, values);
}

void dio_draco_free(dio_draco_mesh *mesh) {
    delete static_cast<draco::Mesh *>(mesh->decoded);
    mesh->decoded = nullptr;
}
