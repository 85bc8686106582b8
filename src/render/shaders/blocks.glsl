// What every shader is told. render/blocks.h has the same layouts.
//
// Positions are measured from the camera, along the world's axes, so floats stay precise anywhere.

precision highp float;
precision highp int;
precision highp sampler2D;

const float PI = 3.14159265;

layout(std140) uniform View {
    mat4 view_to_clip;
};

struct Light {
    vec4 position;  // w: 1 / range^2, or below zero for a directional light
    vec4 color;     // w: the scale of the spot's fade
    vec4 direction; // w: its offset
};

layout(std140) uniform Frame {
    ivec4 eye_cell;
    vec4 eye_in_cell;   // w: time in seconds
    vec4 eye_right;     // scaled to half the view; w: the near plane
    vec4 eye_up;        // likewise; w: the far plane
    vec4 eye_forward;   // w: 1 if orthographic
    vec4 sun_direction; // w: the strength of the sky's light
    vec4 sun_color;     // w: exposure
    vec4 irradiance[9]; // spherical harmonics of the sky and the hemisphere light
    vec4 fog_color;
    vec4 fog;                          // start, 1 / length, density
    vec4 fog_glow;                     // w: the strength of bloom
    vec4 glow_direction;               // w: the radius of occlusion
    vec4 focus;                        // w: 1 / the distance from it at which occlusion has faded
    vec4 climate;                      // wind along X and Z, wetness, darkness
    vec4 shadow_axes[3];               // the first's w: the width of a shadow's edge
    vec4 cascade_scale[MAX_CASCADES];  // w: a texel, in metres
    vec4 cascade_offset[MAX_CASCADES]; // w: 1 if shadows fade out at its edge
    ivec4 counts;                      // cascades, lights, channel
    Light lights[MAX_LIGHTS];
};

uniform ivec4 u_draw;

float time_seconds() {
    return eye_in_cell.w;
}

// From 1 at `from` down to 0 at `to`. smoothstep is undefined with its edges the other way round.
float smoothfall(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

vec3 world_position(vec3 from_eye) {
    return vec3(eye_cell.xyz) * CELL_METRES + eye_in_cell.xyz + from_eye;
}

const int CHANNEL_BASE_COLOR = 1;
const int CHANNEL_NORMAL = 2;
const int CHANNEL_DEPTH = 3;
