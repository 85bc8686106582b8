// What reads the pose table: glides, morph targets and skinning.

layout(location = 8) in vec4 a_joints0;
layout(location = 9) in vec4 a_weights0;
layout(location = 10) in vec4 a_joints1;
layout(location = 11) in vec4 a_weights1;

uniform sampler2D u_poses;
uniform sampler2D u_morphs;

// scene/glide.h explains the layout.
vec3 glide_offset(int glide) {
    vec4 to = fetch(u_poses, glide);
    return to.xyz + fetch(u_poses, glide + 1).xyz * fetch(u_poses, int(to.w)).x;
}

void apply_morphs(int first_weight, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    for (int target = 0; target < u_draw.y; target++) {
        float weight = fetch(u_poses, first_weight + (target >> 2))[target & 3];
        if (weight != 0.0) {
            int texel = (target * u_draw.x + gl_VertexID) * 3;
            position += fetch(u_morphs, texel).xyz * weight;
            normal += fetch(u_morphs, texel + 1).xyz * weight;
            tangent += fetch(u_morphs, texel + 2).xyz * weight;
        }
    }
}

// Exporters list the strongest joints first, and most vertices have fewer than four.
mat3x4 skin_matrix(int first_joint) {
    mat3x4 sum = mat3x4(0.0);
    vec4 joints = a_joints0;
    vec4 weights = a_weights0;
    for (int set = 0; set < u_draw.z; set++) {
        while (weights != vec4(0.0)) {
            sum += fetch_transform(u_poses, first_joint + int(joints.x) * 3) * weights.x;
            joints = joints.yzwx;
            weights = vec4(weights.yzw, 0.0);
        }
        joints = a_joints1;
        weights = a_weights1;
    }
    return sum;
}
