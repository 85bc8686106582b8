// From light to the display: exposure, edge smoothing, tone mapping and sRGB.

#include "blocks.glsl"
#include "color.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_effect; // the bloom

in vec2 v_screen;
out vec4 fragment;

// u_draw holds the tone mapping, how to read the picture, whether the output is a texture, and whether there
// is bloom.
const int READ_SMOOTHED = 1;
const int READ_SCALED = 2;
const int TONE_NEUTRAL = 0;
const int TONE_FILMIC = 1;
const int TONE_COPY = 3;

// Khronos PBR Neutral, from the equations in its specification.
vec3 tone_neutral(vec3 color) {
    const float F90 = 0.04;
    const float KNEE = 0.8 - F90;
    const float DESATURATION = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 2.0 * F90 ? least - least * least / (4.0 * F90) : F90;
    float peak = brightest(color);
    if (peak <= KNEE) {
        return color;
    }
    float compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(compressed), color * (compressed / peak),
               1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Narkowicz's rational fit of the ACES curve, with a little crosstalk so that bright colours reach white.
vec3 tone_filmic(vec3 color) {
    vec3 x = mix(color, vec3(luminance(color)), 0.08) * 0.7;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec4 light_at(vec2 uv) {
    return textureLod(u_picture, uv, 0.0);
}

float lightness_at(vec2 uv) {
    float light = luminance(light_at(uv).rgb) * sun_color.w;
    return sqrt(light / (1.0 + light));
}

// Finds the direction of an edge from four diagonal samples and averages along it: the idea of Lottes's FXAA.
vec4 smoothed_light(vec2 uv) {
    const float LEAST_CONTRAST = 0.04;
    const float LONGEST_REACH = 2.0;
    vec2 texel = 1.0 / vec2(textureSize(u_picture, 0));
    vec2 across = texel * vec2(0.5, -0.5);
    float rising = lightness_at(uv + texel * 0.5) - lightness_at(uv - texel * 0.5);
    float falling = lightness_at(uv + across) - lightness_at(uv - across);
    vec2 along = vec2(falling - rising, falling + rising);
    if (length(along) < LEAST_CONTRAST) {
        return light_at(uv);
    }
    vec2 size = abs(along);
    along *= texel / max(min(size.x, size.y), max(size.x, size.y) / LONGEST_REACH);
    return 0.3 * (light_at(uv + along * 0.3) + light_at(uv - along * 0.3)) +
           0.2 * (light_at(uv + along * 0.8) + light_at(uv - along * 0.8));
}

// Half a step of interleaved gradient noise (Jimenez, 2014) hides the bands in a smooth sky.
float dither() {
    return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) *
           (0.98 / 255.0);
}

void main() {
    // A texture has its top row first and encodes sRGB by itself. The screen does neither.
    bool to_texture = u_draw.z != 0;
    vec2 uv = v_screen * vec2(0.5, to_texture ? -0.5 : 0.5) + 0.5;
    vec4 light = u_draw.y == READ_SMOOTHED ? smoothed_light(uv)
                 : u_draw.y == READ_SCALED
                     ? light_at(uv)
                     : texelFetch(u_picture, ivec2(uv * vec2(textureSize(u_picture, 0))), 0);
    if (u_draw.x == TONE_COPY) {
        // Base colour arrives as premultiplied sRGB, and a texture takes straight, linear colour.
        bool encoded = to_texture && counts.z == CHANNEL_BASE_COLOR;
        fragment = encoded ? vec4(decode_srgb(light.rgb / max(light.a, 1e-4)), light.a) : light;
        return;
    }
    if (u_draw.w != 0) {
        light.rgb += textureLod(u_effect, uv, 0.0).rgb * (fog_glow.w * light.a);
    }
    vec3 color = light.rgb * (sun_color.w / max(light.a, 1e-4));
    color = u_draw.x == TONE_NEUTRAL  ? tone_neutral(color)
            : u_draw.x == TONE_FILMIC ? tone_filmic(color)
                                      : color;
    fragment = to_texture ? vec4(color, light.a) : vec4(encode_srgb(color) + dither(), 1.0) * light.a;
}
