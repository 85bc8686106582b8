/* The boxes from which the bounds of any pose follow without touching a vertex. */
#include "asset/mesh.h"

#include "base/memory.h"

static const dio_f4 POINT = {0};

static dio_box measure_geometry(const dio_geometry *geometry) {
    dio_span span = DIO_SPAN_EMPTY;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        dio_span_add(&span, dio_geometry_position(geometry, vertex), POINT);
    }
    return dio_span_box(&span);
}

static dio_box measure_morph(const dio_mesh_data *mesh, uint32_t target) {
    dio_span span = {POINT, POINT};
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        const dio_geometry *geometry = &mesh->parts[part].geometry;
        for (uint32_t vertex = 0; geometry->morphs && vertex < geometry->vertex_count; vertex++) {
            dio_span_add(&span, geometry->morphs[(size_t)target * geometry->vertex_count + vertex].position,
                         POINT);
        }
    }
    return dio_span_box(&span);
}

static void add_influences(const dio_geometry *geometry, int joints_stream, dio_span *spans) {
    const float *joints = geometry->streams[joints_stream];
    const float *weights = geometry->streams[joints_stream + 1];
    for (size_t i = 0; joints && i < (size_t)geometry->vertex_count * 4; i++) {
        if (weights[i] > 0) {
            dio_span_add(&spans[(uint32_t)joints[i]], dio_geometry_position(geometry, (uint32_t)(i / 4)),
                         POINT);
        }
    }
}

static bool measure_joints(dio_mesh_data *mesh) {
    mesh->joint_boxes = dio_arena_new(&mesh->arena, dio_box, mesh->joint_count);
    dio_span *spans = dio_alloc_raw(mesh->joint_count, sizeof *spans);
    bool ok = mesh->joint_boxes && spans;
    for (uint32_t joint = 0; ok && joint < mesh->joint_count; joint++) {
        spans[joint] = DIO_SPAN_EMPTY;
    }
    for (uint32_t part = 0; ok && part < mesh->part_count; part++) {
        add_influences(&mesh->parts[part].geometry, DIO_STREAM_JOINTS0, spans);
        add_influences(&mesh->parts[part].geometry, DIO_STREAM_JOINTS1, spans);
    }
    for (uint32_t joint = 0; ok && joint < mesh->joint_count; joint++) {
        mesh->joint_boxes[joint] = dio_span_box(&spans[joint]);
    }
    dio_free(spans);
    return ok;
}

bool dio_mesh_data_measure(dio_mesh_data *mesh) {
    dio_span span = DIO_SPAN_EMPTY;
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        dio_geometry *geometry = &mesh->parts[part].geometry;
        geometry->box = measure_geometry(geometry);
        if (!dio_box_is_empty(&geometry->box)) {
            dio_span_add(&span, geometry->box.center, geometry->box.extent);
        }
    }
    mesh->box = dio_span_box(&span);
    if (mesh->morph_count > 0) {
        mesh->morph_boxes = dio_arena_new(&mesh->arena, dio_box, mesh->morph_count);
        if (!mesh->morph_boxes) {
            return false;
        }
        for (uint32_t target = 0; target < mesh->morph_count; target++) {
            mesh->morph_boxes[target] = measure_morph(mesh, target);
        }
    }
    return mesh->joint_count == 0 || measure_joints(mesh);
}
