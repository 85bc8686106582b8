// The sky behind everything, with the sun's disc, which the baked cube leaves out.

#include "blocks.glsl"
#include "color.glsl"
#include "fog.glsl"

#ifdef HOOKED
#include "material.glsl"

struct Surface {
    vec3 to_eye;
    vec3 emissive;
};

#include "hooks"
#endif

uniform mediump samplerCube u_sky;

in vec2 v_screen;
out vec4 fragment;

const float SUN_EDGE_COSINE = 0.99985;
const float SUN_CORE_COSINE = 0.99995;
const float SUN_BRIGHTNESS = 8.0;
const float ORTHOGRAPHIC_SPREAD = 0.3; // parallel rays would all see one colour

void main() {
    vec3 across = eye_right.xyz * v_screen.x + eye_up.xyz * v_screen.y;
    across *= eye_forward.w > 0.0 ? ORTHOGRAPHIC_SPREAD / length(eye_up.xyz) : 1.0;
    vec3 direction = normalize(eye_forward.xyz + across);
    float disc = smoothstep(SUN_EDGE_COSINE, SUN_CORE_COSINE, dot(direction, sun_direction.xyz));
    vec3 color = textureLod(u_sky, direction, 0.0).rgb * sun_direction.w +
                 sun_color.rgb * (disc * step(0.0, direction.y) * SUN_BRIGHTNESS);
    // Far things fade to the fog's colour, so the sky must meet them with it.
    float haze = fog_color.w * smoothstep(0.0, 1.0, 1.0 - direction.y * 4.0);
    fragment = vec4(mix(color, fog_towards(direction), haze), 1.0);
#ifdef HOOKED
    Surface surface = Surface(-direction, fragment.rgb);
    run_hooks(surface);
    fragment.rgb = max(surface.emissive, 0.0);
#endif
}
