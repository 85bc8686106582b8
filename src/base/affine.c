#include "base/affine.h"

#include <cglm/mat3.h>

dio_affine dio_affine_from_columns(const float matrix[16]) {
    dio_affine m;
    for (int row = 0; row < 3; row++) {
        m.rows[row] = (dio_f4){matrix[row], matrix[4 + row], matrix[8 + row], matrix[12 + row]};
    }
    return m;
}

dio_trs dio_affine_to_trs(const dio_affine *m) {
    dio_trs trs = {.translation = dio_f4_from_vec3(dio_affine_column(m, 3), 0)};
    dio_vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        float sign = i == 0 && dio_affine_determinant(m) < 0 ? -1 : 1;
        trs.scale[i] = sign * dio_vec3_length(dio_affine_column(m, i));
        axes[i] = dio_vec3_scale(dio_vec3_normalize(dio_affine_column(m, i)), sign);
    }
    mat3 basis;
    for (int i = 0; i < 3; i++) {
        /* A flattened axis has no direction of its own, but the other two imply one. */
        dio_vec3 axis = trs.scale[i] != 0 ? axes[i] : dio_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        glm_vec3_copy((vec3){axis.x, axis.y, axis.z}, basis[i]);
    }
    versor rotation;
    glm_mat3_quat(basis, rotation);
    trs.rotation = dio_f4_unit_quat(dio_f4_load(rotation));
    return trs;
}
