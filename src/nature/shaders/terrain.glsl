// The ground. Its colour is in its vertices; their alpha is how paved it is, U how rocky and V how snowy.
//
// hook_texture_0 holds cobbles, and hook_texture_1 mottling.

#ifndef VERTEX_STAGE
const vec3 PAVING_COOL = vec3(0.43, 0.39, 0.34);
const vec3 PAVING_WARM = vec3(0.55, 0.43, 0.3);
const vec3 SNOW = vec3(0.76, 0.8, 0.86); // well short of white, or lit summits would clip to a flat sheet

void detail_ground(inout Surface surface) {
    vec3 p = surface.position;
    vec4 fine = texture(hook_texture_1, p.xz / 5.0);
    vec4 broad = texture(hook_texture_1, p.xz / 61.0);
    vec4 cobble = texture(hook_texture_0, p.xz / 4.2);
    float rock = surface.uv.x;
    vec3 soil = surface.base_color * (1.0 + (fine.r - 0.5) * 0.4 + (broad.r - 0.5) * 0.7 * rock);
    vec2 slope = (fine.ba - 0.5) * 0.5 + (broad.ba - 0.5) * 1.2 * rock;

    // Rock shows its facets, and snow lies on those that are level enough.
    vec3 facet = normalize(cross(dFdx(v_position), dFdy(v_position)));
    surface.normal = normalize(mix(surface.normal, facet, 0.7 * rock));
    soil =
        mix(soil, SNOW,
            smoothstep(0.48, 0.54, surface.uv.y * (0.25 + 0.75 * facet.y) + (fine.g + broad.r - 1.0) * 0.2));

    // At a road's edge, stones drop out one by one and the joints fill first.
    float paved = smoothstep(0.0, 0.06,
                             surface.alpha - 0.25 - 0.4 * cobble.g -
                                 0.3 * smoothfall(0.25, 0.4, cobble.r) * (1.0 - surface.alpha));
    vec3 stones = mix(PAVING_COOL, PAVING_WARM, 0.5 * cobble.g + 0.9 * broad.g - 0.2) *
                  (0.3 + 1.3 * cobble.r) * (0.85 + 0.3 * broad.r);
    surface.base_color = mix(soil, stones, paved);
    slope = mix(slope, (cobble.ba - 0.5) * 1.3, paved);

    float puddle =
        climate.z * paved * smoothstep(0.5, 0.62, 0.5 * fine.g + 0.5 * broad.r + 0.25 * (0.5 - cobble.r));
    surface.normal = normalize(surface.normal - vec3(slope.x, 0.0, slope.y) * (1.0 - puddle));
    surface.base_color *= 1.0 - 0.3 * climate.z - 0.2 * puddle;
    surface.roughness = mix(mix(1.0, 0.8 - 0.5 * climate.z, paved), 0.06, puddle);
}
#endif

#pragma surface
detail_ground(surface);
