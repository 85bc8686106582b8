/* Skins. Their joints hold the file's node numbers until the nodes are placed. */
#include "asset/gltf/reader.h"

static void read_inverse_binds(dio_gltf *gltf, const dio_json *json, dio_skin *skin) {
    gltf_accessor *accessor = dio_gltf_accessor(gltf, json, "inverseBindMatrices", GLTF_MAT4, GLTF_MAT4);
    if (accessor && accessor->count < skin->joint_count) {
        dio_json_invalid(json, "inverseBindMatrices",
                         "the accessor's count is %u, but the skin's %u joints each need a matrix",
                         accessor->count, skin->joint_count);
        return;
    }
    const float *matrices = dio_gltf_finite_floats(gltf, accessor, 16, &gltf->scratch);
    for (size_t joint = 0; joint < skin->joint_count; joint++) {
        skin->inverse_binds[joint] =
            matrices ? dio_affine_from_columns(matrices + joint * 16) : DIO_AFFINE_IDENTITY;
    }
}

static void read_skin(dio_gltf *gltf, const dio_json *json, dio_skin *skin) {
    dio_gltf_index(gltf, json, "skeleton", GLTF_NODES);
    dio_json joints = dio_json_array(json, "joints");
    uint32_t count = dio_json_length(&joints);
    if (count == 0) {
        dio_json_invalid(json, "joints", "a skin needs at least one joint");
        return;
    }
    if (count > DIO_MAX_JOINTS) {
        dio_json_problem(&joints, DIO_ERROR, DIO_ERROR_LIMIT, "%u joints is above the limit of %d", count,
                         DIO_MAX_JOINTS);
        return;
    }
    skin->joints = dio_gltf_keep(gltf, uint32_t, count);
    skin->inverse_binds = dio_gltf_keep(gltf, dio_affine, count);
    if (gltf->exhausted) {
        return;
    }
    skin->joint_count = count;
    dio_json_each (joint, &joints) {
        skin->joints[joint.index] = dio_gltf_index(gltf, &joint, NULL, GLTF_NODES);
    }
    read_inverse_binds(gltf, json, skin);
}

void dio_gltf_read_skins(dio_gltf *gltf) {
    gltf->model.skins = dio_gltf_keep(gltf, dio_skin, gltf->counts[GLTF_SKINS]);
    if (!gltf->model.skins) {
        return;
    }
    gltf->model.skin_count = gltf->counts[GLTF_SKINS];
    dio_json_each (json, &gltf->lists[GLTF_SKINS]) {
        read_skin(gltf, &json, &gltf->model.skins[json.index]);
    }
}
