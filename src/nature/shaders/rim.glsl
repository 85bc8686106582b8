// Light around the edge of a character, strongest on the sun's side, which lifts it off its background.

#ifndef VERTEX_STAGE
vec3 rim_light(Surface surface) {
    float edge = smoothstep(0.55, 0.95, 1.0 - max(dot(surface.normal, surface.to_eye), 0.0));
    float sunward = smoothstep(-0.4, 0.7, dot(surface.normal, sun_direction.xyz));
    return (sun_color.rgb * (0.11 * sunward) + irradiance[0].rgb * 0.1) * edge * (0.25 + surface.base_color);
}
#endif

#pragma surface
surface.emissive += rim_light(surface);
