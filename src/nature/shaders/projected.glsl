// A pattern laid on in world space: along the level direction of each face, and up its slope.
//
// parameters[0]: the pattern's width and height in metres, the strength of its relief, and of its tones.
// parameters[1]: how much its pieces differ in hue, how much its foot is stained, 1 for a lamp, and 1 for a
// pattern with no grain, which is laid on at one slant so that it has no seams on a curve.

#ifndef VERTEX_STAGE
void project_pattern(inout Surface surface) {
    const float HEADINGS = 64.0; // rounding to these keeps the pattern steady far from the origin
    vec3 n = surface.normal;
    vec3 p = surface.position;
    float steepness = length(n.xz);
    float heading = round(atan(n.x, n.z + 1e-6) * HEADINGS / (2.0 * PI)) * (2.0 * PI / HEADINGS);
    bool level = steepness < 0.3;
    vec3 along = level ? vec3(1.0, 0.0, 0.0) : vec3(cos(heading), 0.0, -sin(heading));
    vec2 place = vec2(dot(p, along), level ? -p.z : p.y * 8.0 / round(steepness * 8.0));
    place = parameters[1].w > 0.0 ? vec2(p.x + 0.8 * p.z, p.y + 0.5 * (p.z - p.x)) : place;
    vec4 texel = texture(hook_texture_0, place / parameters[0].xy);

    vec2 slope = (texel.ba * 2.0 - 1.0) * parameters[0].z;
    surface.normal = normalize(n - along * slope.x - cross(n, along) * slope.y);
    surface.base_color *= 1.0 + (texel.r * 2.0 - 1.0) * parameters[0].w;
    surface.base_color *= 1.0 + (texel.g * 2.0 - 1.0) * parameters[1].x * vec3(0.4, -0.1, -1.0);

    float stain = parameters[1].y * smoothfall(-1.4, 0.9, p.y + texel.g * 0.7) * step(-3.0, p.y) * steepness;
    surface.base_color *= mix(vec3(1.0), vec3(0.3, 0.45, 0.25), stain);
    float wet = climate.z * smoothstep(-0.6, 0.8, n.y);
    surface.base_color *= 1.0 - 0.35 * wet;
    surface.roughness = mix(surface.roughness, 0.22, wet);
    surface.emissive *= mix(1.0, climate.w * (0.4 + 1.2 * texel.g), parameters[1].z);
}
#endif

#pragma surface
project_pattern(surface);
