// Covers one overlay shape, with room for its soft edge.

#include "blocks.glsl"
#include "quad.glsl"

#define VARYING out
#include "overlay.glsl"

void main() {
    vec4 box = quad_texel(8, 0);
    vec4 region = quad_texel(8, 3);
    v_clip = quad_texel(8, 1);
    v_edge = quad_texel(8, 2);
    v_border = quad_texel(8, 6);
    v_shape = vec3(box.zw, quad_texel(8, 7).x);

    vec2 local = quad_corner() * (box.zw + (v_shape.z == PAINT_COVERAGE ? 0.0 : v_edge.z + 1.0));
    vec2 share = local / max(box.zw, 1e-3) * 0.5 + 0.5;
    vec2 pixel = box.xy + mat2(cos(v_edge.w), sin(v_edge.w), -sin(v_edge.w), cos(v_edge.w)) * local;
    v_place = vec4(local, pixel);
    v_uv = mix(region.xy, region.zw, share);
    v_fill = mix(quad_texel(8, 4), quad_texel(8, 5), share.y);
    gl_Position = vec4((pixel / vec2(u_draw.yz) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
