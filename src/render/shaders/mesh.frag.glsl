// Colours a fragment of a mesh, with premultiplied alpha; or, for a shadow, only decides whether it is there.

#include "blocks.glsl"

#define VARYING in
#include "varyings.glsl"

#ifndef SHADED
void main() {
}
#else

#include "color.glsl"
#include "material.glsl"
#include "surface.glsl"

#include "hooks"

#if defined(DATA_CHANNEL)
out vec4 fragment;

void write_fragment(Surface surface, vec3 geometric, float opacity) {
    if (counts.z == CHANNEL_BASE_COLOR) {
        fragment = vec4(encode_srgb(surface.base_color), 1.0) * opacity;
    } else if (counts.z == CHANNEL_NORMAL) {
        fragment = vec4(normalize_or(surface.normal, geometric) * 0.5 + 0.5, 1.0);
    } else if (counts.z == CHANNEL_DEPTH) {
        fragment = vec4(vec3((eye_up.w - dot(v_position, eye_forward.xyz)) / (eye_up.w - eye_right.w)), 1.0);
    } else {
        uint id = (uint(v_look.x) + 1u) * 0x9E3779u;
        fragment = vec4(vec3(uvec3(id >> 16, id >> 8, id) & 255u) / 255.0, 1.0);
    }
}
#elif !defined(SHADOW_PASS)
#include "fog.glsl"
#include "lighting.glsl"

out vec4 fragment;

const float BRIGHTEST_LIGHT = 1000.0; // well inside a half float

void write_fragment(Surface surface, vec3 geometric, float opacity) {
    float sun = sunlit(v_position, geometric);
    if (material_modes.y == SHADING_SHADOW_CATCHER) {
        fragment = vec4(0.0, 0.0, 0.0, surface.alpha * v_look.a * (1.0 - sun));
        return;
    }
    // Lines and points without normals have no side to light.
    bool unlit =
        material_modes.y == SHADING_UNLIT || (u_draw.w & (DRAW_HAS_NORMALS | DRAW_IS_TRIANGLES)) == 0;
    vec3 color = unlit ? surface.base_color : shade(surface, v_position, geometric, sun);
    color = apply_fog(color + surface.emissive * v_glow + v_look.rgb, v_position);
    fragment = vec4(clamp(color, 0.0, BRIGHTEST_LIGHT), 1.0) * opacity;
}
#endif

void main() {
    vec3 to_eye = eye_forward.w > 0.0 ? -eye_forward.xyz : normalize(-v_position);
    vec3 geometric = geometric_normal(to_eye);
    Surface surface = read_surface(geometric, to_eye);
#ifdef HOOKED
    run_hooks(surface);
#endif
#ifndef SHADOW_PASS
    float opacity = material_modes.z == ALPHA_BLEND ? clamp(surface.alpha, 0.0, 1.0) : 1.0;
    write_fragment(surface, geometric, opacity * v_look.a);
#endif
#ifdef MASKED
    float margin = surface.alpha - emissive_factor.w;
#if !defined(SHADOW_PASS) && !defined(DATA_CHANNEL)
    if ((u_draw.w & DRAW_SOFT_EDGES) != 0) {
        float ramp = max(fwidth(margin), 1e-5);
        margin += 0.5 * ramp;
        fragment.a = margin / ramp;
    }
#endif
    // Last, because derivatives are undefined once a neighbour is discarded.
    if (margin < 0.0) {
        discard;
    }
#endif
}
#endif
