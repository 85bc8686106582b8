// The sun's cascaded shadows.

uniform highp sampler2DArrayShadow u_shadow;

// The filter reaches this many texels from its centre. Lifting a point off its surface by the reach times
// the sine of the sun's incidence clears every texel that it reads, however low the sun is.
const float FILTER_REACH = 2.2;
const float DEPTH_BIAS_TEXELS = 0.6;
const float FADE_WIDTH = 0.06;
const float WIDEST_SOFTNESS_TEXELS = 3.0;

// Four bilinear comparisons, half a texel out, make a smooth three-by-three filter.
float filter_shadow(vec3 coordinates, float layer) {
    vec2 reach = vec2(0.5, -0.5) / float(textureSize(u_shadow, 0).x);
    vec4 center = vec4(coordinates.xy, layer, min(coordinates.z, 1.0));
    return 0.25 * (texture(u_shadow, center + vec4(reach.xx, 0.0, 0.0)) +
                   texture(u_shadow, center + vec4(reach.xy, 0.0, 0.0)) +
                   texture(u_shadow, center + vec4(reach.yx, 0.0, 0.0)) +
                   texture(u_shadow, center + vec4(reach.yy, 0.0, 0.0)));
}

// Taps on a golden-angle spiral, out to `radius` texels.
float filter_soft_shadow(vec3 coordinates, float layer, float radius) {
    const int TAPS = 10;
    const mat2 GOLDEN_TURN = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    vec2 arm = vec2(radius / float(textureSize(u_shadow, 0).x), 0.0);
    float sum = 0.0;
    for (int i = 0; i < TAPS; i++) {
        arm = GOLDEN_TURN * arm;
        vec2 at = coordinates.xy + arm * sqrt((float(i) + 0.5) / float(TAPS));
        sum += textureGrad(u_shadow, vec4(at, layer, min(coordinates.z, 1.0)), vec2(0.0), vec2(0.0));
    }
    return sum / float(TAPS);
}

// The share of the sun's light that arrives.
float sunlit(vec3 position, vec3 normal) {
    if (counts.x == 0) {
        return 1.0;
    }
    mat3 axes = mat3(shadow_axes[0].xyz, shadow_axes[1].xyz, shadow_axes[2].xyz);
    vec3 place = position * axes;
    vec3 lift = normal * axes;

    int cascade = counts.x - 1;
    vec4 scale = cascade_scale[cascade];
    vec4 offset = cascade_offset[cascade];
    for (int finer = cascade - 1; finer >= 0; finer--) {
        vec3 inside = abs(place * cascade_scale[finer].xyz + cascade_offset[finer].xyz - 0.5);
        if (brightest(inside) < 0.49) {
            cascade = finer;
            scale = cascade_scale[finer];
            offset = cascade_offset[finer];
        }
    }
    float softness = clamp(0.5 * shadow_axes[0].w / scale.w, 1.0, WIDEST_SOFTNESS_TEXELS);
    lift = lift * (length(lift.xy) * (FILTER_REACH + softness - 1.0)) - vec3(0.0, 0.0, DEPTH_BIAS_TEXELS);
    vec3 coordinates = (place + lift * scale.w) * scale.xyz + offset.xyz;
    vec2 from_center = abs(coordinates.xy - 0.5);
    float margin = 0.5 - max(from_center.x, from_center.y);
    float strength = offset.w > 0.0 ? clamp(margin / FADE_WIDTH, 0.0, 1.0) : step(0.0, margin);
    if (shadow_axes[0].w > 0.0) {
        return mix(1.0, filter_soft_shadow(coordinates, float(cascade), softness), strength);
    }
    return mix(1.0, filter_shadow(coordinates, float(cascade)), strength);
}
