// One step down or up a chain of halved pictures, with the filters of Bjorge, "Bandwidth-Efficient Rendering"
// (2015). The first step keeps only what is bright, and each step up is added to what is there.

#include "blocks.glsl"
#include "color.glsl"

uniform sampler2D u_picture;

in vec2 v_screen;
out vec4 fragment;

const int STEP_FIRST = 0;
const int STEP_UP = 2;
const float KNEE = 0.8;      // exposed light below this hardly spreads
const float BRIGHTEST = 6.0; // so that one glint does not flash
const float WIDER_SHARE = 0.75;

vec3 tap(float x, float y) {
    vec3 light =
        textureLod(u_picture, v_screen * 0.5 + 0.5 + vec2(x, y) / vec2(textureSize(u_picture, 0)), 0.0).rgb;
    if (u_draw.x != STEP_FIRST) {
        return light;
    }
    float peak = brightest(light) * sun_color.w;
    return light * (smoothstep(KNEE * 0.5, KNEE * 2.5, peak) * min(BRIGHTEST / max(peak, 1e-4), 1.0));
}

void main() {
    if (u_draw.x == STEP_UP) {
        vec3 near = tap(0.5, 0.5) + tap(-0.5, 0.5) + tap(0.5, -0.5) + tap(-0.5, -0.5);
        vec3 far = tap(1.0, 0.0) + tap(-1.0, 0.0) + tap(0.0, 1.0) + tap(0.0, -1.0);
        fragment = vec4((near * 2.0 + far) * (WIDER_SHARE / 12.0), 0.0);
    } else {
        vec3 corners = tap(1.0, 1.0) + tap(-1.0, 1.0) + tap(1.0, -1.0) + tap(-1.0, -1.0);
        fragment = vec4((tap(0.0, 0.0) * 4.0 + corners) / 8.0, 0.0);
    }
}
