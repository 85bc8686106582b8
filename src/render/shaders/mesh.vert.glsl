// Places a vertex of one instance. The instance attribute is only a row number: its transform and look stay
// in tables on the GPU, and are written again only when they change.

#include "blocks.glsl"
#include "material.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec2 a_uv0;
layout(location = 5) in vec2 a_uv1;
layout(location = 6) in vec2 a_uv2;
layout(location = 7) in vec2 a_uv3;
layout(location = 12) in int a_instance;

uniform sampler2D u_places;
uniform sampler2D u_looks;

#define VARYING out
#include "varyings.glsl"

#include "table.glsl"

// The three rows are stored as columns, so a point is transformed as `point * matrix`.
mat3x4 fetch_transform(sampler2D table, int texel) {
    return mat3x4(fetch(table, texel), fetch(table, texel + 1), fetch(table, texel + 2));
}

#ifdef DEFORMED
#include "deform.glsl"
#endif

struct Vertex {
    vec3 position; // in the mesh's own space
    vec3 normal;
    vec3 offset; // added after the vertex is placed, in world metres
    vec4 color;
    vec2 uv;
    vec3 origin; // of the instance, in the world
    vec4 data;
};

#include "hooks"

#ifdef SHADED
void write_directions(mat3x4 transform, vec3 normal, vec3 tangent) {
    // The cofactor matrix is the inverse transpose, but for its scale and sign.
    vec3 x = transform[0].xyz;
    vec3 y = transform[1].xyz;
    vec3 z = transform[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    float handedness = dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = normal * cofactors;
    v_normal = normal * (inversesqrt(max(dot(normal, normal), 1e-36)) * handedness);
#ifdef TEXTURED
    v_tangent = vec4(vec4(tangent, 0.0) * transform, a_tangent.w * handedness);
#endif
}
#endif

void main() {
    int row = a_instance * 4;
    int in_run = a_instance & (PLACE_RUN - 1); // blocks.h explains the layout
    vec4 in_cell = fetch(u_places, row - in_run * 3);
    mat3x4 transform = fetch_transform(u_places, row + PLACE_RUN - in_run);
    ivec3 cell = ivec3(transform[0].w, transform[1].w, transform[2].w);
    // Whole cells are subtracted as integers, which no compiler can reorder into something less exact.
    vec3 cell_offset = vec3(cell - eye_cell.xyz) * CELL_METRES - eye_in_cell.xyz;
    vec3 origin = in_cell.xyz + cell_offset;
#ifdef DEFORMED
    if ((u_draw.w & DRAW_GLIDES) != 0) {
        origin += glide_offset(int(in_cell.w));
    }
#endif
    Vertex vertex =
        Vertex(a_position, a_normal, vec3(0.0), a_color, a_uv0, world_position(origin), vec4(0.0));
    transform[0].w = transform[1].w = transform[2].w = 0.0;
    vec3 tangent = a_tangent.xyz;

#ifdef DEFORMED
    if (u_draw.y > 0) {
        apply_morphs(int(fetch(u_looks, row + 3).w), vertex.position, vertex.normal, tangent);
    }
    if (u_draw.z > 0) {
        transform = skin_matrix(int(transform[0].x));
    }
#endif
#ifdef HOOKED
    vertex.data = fetch(u_looks, row + 2);
    run_hooks(vertex);
#endif

    vec3 position = vec4(vertex.position, 1.0) * transform + origin + vertex.offset;
    gl_Position = view_to_clip * vec4(position, 1.0);
    gl_PointSize = 1.0;
#ifdef SHADOW_PASS
    gl_Position.z = max(gl_Position.z, -1.0); // whatever is nearer the sun still casts
#endif
#ifdef SHADED
    v_position = position;
    vec4 tint = vec4(1.0);
    vec4 emissive = vec4(0.0);
    v_glow = vec3(1.0);
    if ((u_draw.w & DRAW_HAS_LOOKS) != 0) {
        v_glow = fetch(u_looks, row + 3).rgb;
        tint = fetch(u_looks, row);
        emissive = fetch(u_looks, row + 1);
    }
    v_color = vec4(vertex.color.rgb * tint.rgb, vertex.color.a);
#ifdef DATA_CHANNEL
    v_look = vec4(emissive.www, tint.a);
#else
    v_look = vec4(emissive.rgb, tint.a);
#endif
    write_directions(transform, vertex.normal, tangent);
#endif
#ifdef TEXTURED
    v_uv01 = vec4(vertex.uv, a_uv1);
    v_uv23 = vec4(a_uv2, a_uv3);
#endif
#if defined(HOOKED) && defined(SHADED)
    v_data = vertex.data;
#endif
}
