// A rounded rectangle from its distance field, so that it is sharp at any size. Blending is in sRGB, as in a
// browser.

#include "blocks.glsl"
#include "color.glsl"

#define VARYING in
#include "overlay.glsl"

uniform sampler2D u_base_color;

out vec4 fragment;

float outside_by() {
    float radius = min(v_edge.x, min(v_shape.x, v_shape.y));
    vec2 past = abs(v_place.xy) - v_shape.xy + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

void main() {
    vec4 texel = texture(u_base_color, v_uv);
    vec2 unclipped = step(v_clip.xy, v_place.zw) * step(v_place.zw, v_clip.zw);
    if (v_shape.z == PAINT_COVERAGE) {
        fragment = v_fill * (texel.a * unclipped.x * unclipped.y);
        return;
    }
    vec4 fill = v_shape.z == PAINT_PICTURE ? v_fill * vec4(encode_srgb(texel.rgb), 1.0) * texel.a : v_fill;
    float outside = outside_by();
    vec4 border = v_border * (v_edge.y > 0.0 ? clamp(outside + v_edge.y + 0.5, 0.0, 1.0) : 0.0);
    float cover =
        v_edge.z > 0.0 ? 1.0 - smoothstep(-v_edge.z, v_edge.z, outside) : clamp(0.5 - outside, 0.0, 1.0);
    fragment = (border + fill * (1.0 - border.a)) * (cover * unclipped.x * unclipped.y);
}
