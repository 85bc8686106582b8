/* Scales a model to a size and stands it on the ground, through the node above all of its own. */
#include "asset/model.h"

#include "base/memory.h"

typedef struct rest_pose {
    const dio_model_contents *contents;
    dio_affine *worlds;
    dio_span span;
} rest_pose;

static dio_f4 skin_vertex(const rest_pose *pose, const dio_skin *skin, const dio_geometry *geometry,
                          uint32_t vertex) {
    dio_f4 sum = {0};
    for (int stream = DIO_STREAM_JOINTS0; stream < DIO_STREAMS && geometry->streams[stream]; stream += 2) {
        for (size_t i = (size_t)vertex * 4; i < (size_t)vertex * 4 + 4; i++) {
            uint32_t joint = (uint32_t)geometry->streams[stream][i];
            dio_affine matrix =
                dio_affine_mul(&pose->worlds[skin->joints[joint]], &skin->inverse_binds[joint]);
            sum += dio_affine_apply(&matrix, dio_geometry_position(geometry, vertex)) *
                   geometry->streams[stream + 1][i];
        }
    }
    return sum;
}

/* Vertex by vertex, because a box around a turned box would leave the model floating. */
static void measure_node(rest_pose *pose, uint32_t index, const dio_mesh_data *mesh) {
    const dio_model_node *node = &pose->contents->nodes[index];
    for (uint32_t copy = 0; node->copies && copy < node->copy_count; copy++) {
        dio_affine world = dio_affine_mul(&pose->worlds[index], &node->copies[copy]);
        dio_box box = dio_affine_box(&world, &mesh->box);
        dio_span_add(&pose->span, box.center, box.extent);
    }
    for (uint32_t part = 0; !node->copies && part < mesh->part_count; part++) {
        const dio_geometry *geometry = &mesh->parts[part].geometry;
        for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
            dio_f4 place =
                node->skin != DIO_NONE
                    ? skin_vertex(pose, &pose->contents->skins[node->skin], geometry, vertex)
                    : dio_affine_apply(&pose->worlds[index], dio_geometry_position(geometry, vertex));
            dio_span_add(&pose->span, place, dio_f4_splat(0));
        }
    }
}

static float scale_to_fit(const dio_box *box, const dio_fit *fit) {
    dio_f4 wanted = dio_f4_from_vec3(fit->size, 0);
    float scale = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (wanted[axis] > 0 && box->extent[axis] > 0) {
            scale = dio_minf(wanted[axis] / (2 * box->extent[axis]), scale);
        }
    }
    return isfinite(scale) ? scale : fit->scale > 0 ? fit->scale : 1;
}

void dio_model_fit(dio_assets *assets, dio_model_contents *contents, const dio_fit *fit, dio_report *report) {
    rest_pose pose = {contents, dio_alloc_raw(contents->node_count, sizeof(dio_affine)), DIO_SPAN_EMPTY};
    if (!pose.worlds) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
        return;
    }
    for (uint32_t i = 0; i < contents->node_count; i++) {
        const dio_model_node *node = &contents->nodes[i];
        dio_affine local = dio_affine_from_trs(&node->rest);
        pose.worlds[i] =
            node->parent == DIO_NONE ? local : dio_affine_mul(&pose.worlds[node->parent], &local);
    }
    for (uint32_t i = 0; i < contents->node_count; i++) {
        if (contents->nodes[i].mesh != DIO_NONE) {
            measure_node(&pose, i, dio_mesh_data_of(assets, contents->meshes[contents->nodes[i].mesh]));
        }
    }
    dio_free(pose.worlds);
    dio_box box = dio_span_box(&pose.span);
    if (!dio_box_is_empty(&box)) {
        float scale = scale_to_fit(&box, fit);
        dio_f4 foot = {box.center[0], pose.span.min[1], box.center[2], 0};
        contents->nodes[0].rest.scale *= scale;
        contents->nodes[0].rest.translation = foot * (fit->grounded ? -scale : 0);
    }
}
