// A sprite's texture, soft disc or smooth line, with premultiplied alpha.

#include "blocks.glsl"

#define VARYING in
#include "sprite.glsl"

uniform sampler2D u_base_color;

out vec4 fragment;

void main() {
    vec4 texel = texture(u_base_color, v_shape.zw);
    vec4 color = v_color;
    if ((v_flags & SPRITE_LINE) != 0) {
        float from_axis = length(vec2(v_shape.x - clamp(v_shape.x, 0.0, v_shape.z), v_shape.y));
        color.a *= clamp(v_shape.w + 0.5 - from_axis, 0.0, 1.0);
    } else if ((v_flags & SPRITE_TEXTURED) != 0) {
        color *= texel;
    } else {
        color.a *= 1.0 - smoothstep(0.0, 1.0, length(v_shape.xy));
    }
    fragment = vec4(color.rgb, (v_flags & SPRITE_ADDITIVE) != 0 ? 0.0 : 1.0) * color.a;
}
