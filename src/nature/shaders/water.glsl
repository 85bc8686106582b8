// A pool's surface. Its vertices' alpha is foam.
//
// hook_texture_0 is the reflection and hook_texture_1 the refraction. Each is sampled through the view that
// it was captured with, so that an old one does not slide. parameters[0] to [2], and [3] to [5]: those views'
// rows for X, Y and W, from the pool's middle. parameters[6]: deep water's colour, and the depth. [7]: the
// middle, and 1 if there are captures. [8] onwards: ripples, as a place, an age and a strength.

#ifndef VERTEX_STAGE
const float RIPPLE_SPEED = 0.9;

vec3 captured(sampler2D picture, int rows, vec3 place) {
    vec4 p = vec4(place, 1.0);
    vec2 clip = vec2(dot(parameters[rows], p), dot(parameters[rows + 1], p)) /
                max(dot(parameters[rows + 2], p), 1e-3);
    return textureLod(picture, clip * vec2(0.5, -0.5) + 0.5, 0.0).rgb;
}

// Each wave is bent by those before it, and fades when it gets finer than a pixel.
vec2 fine_slope(vec2 place) {
    float pixel = length(fwidth(place));
    vec2 wave = vec2(1.9, 0.8);
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 6; i++) {
        float number = length(wave);
        float phase = dot(place + slope * 0.09, wave) - time_seconds() * sqrt(number) * 1.1;
        slope += wave / number * (cos(phase) * smoothfall(0.7, 2.0, pixel * number));
        wave = mat2(-0.95, 1.24, -1.24, -0.95) * wave;
    }
    return slope * (0.011 + 0.022 * length(climate.xy) + 0.02 * climate.z);
}

// The slope of the wakes, and in Z their froth.
vec3 ripples(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int i = 8; i < HOOK_PARAMETERS; i++) {
        vec2 away = place - parameters[i].xy;
        float behind = length(away) - 0.25 - parameters[i].z * RIPPLE_SPEED;
        float ring = exp(-behind * behind * 30.0) * parameters[i].w;
        sum +=
            vec3(away / max(length(away), 0.01) * sin(behind * 24.0) * 0.4, 0.45 * cos(behind * 24.0)) * ring;
    }
    return sum;
}

void shade_water(inout Surface surface) {
    vec3 place = surface.position - parameters[7].xyz;
    vec3 wake = ripples(place.xz);
    vec2 fine = fine_slope(place.xz);
    vec2 slope = surface.normal.xz + fine + wake.xy;
    surface.normal = normalize(vec3(slope.x, 1.0, slope.y));
    float facing = clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    float fresnel = 0.05 + 0.95 * pow(1.0 - facing, 4.0);
    vec2 bubbles = sin(place.xz * 43.0 + 3.0 * sin(place.zx * 31.0 + time_seconds() * 2.0));
    float foam =
        smoothstep(0.15, 0.9, surface.alpha * (1.0 + 0.45 * bubbles.x * bubbles.y) + max(wake.z, 0.0));
    vec3 deep = parameters[6].rgb;
    vec3 scattered = deep;
    if (parameters[7].w > 0.0) {
        float path =
            parameters[6].w * inversesqrt(0.44 + 0.56 * facing * facing); // bent towards the vertical
        vec3 through = exp(-path * (1.0 - 0.75 * deep / brightest(deep)) * 1.7);
        vec3 shift = vec3(slope.x, 0.0, slope.y);
        vec3 bed = captured(hook_texture_1, 3, place - shift * min(parameters[6].w, 0.6)) * through;
        vec3 mirror = captured(hook_texture_0, 0, place + shift * 1.4);
        surface.emissive = mix(bed, mirror, fresnel) * (1.0 - foam);
        scattered *= (1.0 - luminance(through)) * (1.0 - fresnel);
    }
    surface.base_color = mix(scattered, vec3(0.85), foam);
    surface.roughness = mix(0.09, 0.7, foam);
    if (parameters[7].w > 0.0) {
        surface.occlusion = 0.0; // the sky is in the capture already, so only its diffuse light is added
        surface.emissive += surface.base_color * (irradiance[0].rgb + irradiance[1].rgb) / PI;
    }
}
#endif

#pragma surface
shade_water(surface);
