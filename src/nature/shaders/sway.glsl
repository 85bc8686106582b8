// Wind in leaves and cloth.
//
// parameters[2]: metres of sway for each metre of height, metres of flutter, and the flap of the far end of U
// and of V.

#pragma reach 0.6

#ifdef VERTEX_STAGE
vec3 wind_offset(Vertex vertex) {
    float time = time_seconds();
    float strength = length(climate.xy);
    float phase = dot(vertex.origin.xz, vec2(0.31, 0.23));
    float gust = 0.55 + 0.3 * sin(time * 1.1 - phase) + 0.15 * sin(time * 2.3 - phase * 1.7);
    float own = dot(vertex.position, vec3(2.1, 1.3, 1.7)) + phase;
    vec3 flutter = sin(vec3(4.3, 5.9, 5.1) * time + own * vec3(1.0, 1.4, 0.8));
    vec3 downwind = vec3(climate.x, 0.0, climate.y);
    float flap = dot(parameters[2].zw, vertex.uv);
    return downwind * (gust * min(parameters[2].x * max(vertex.position.y, 0.0), 0.3)) +
           flutter * (parameters[2].y * strength) +
           (downwind * gust + flutter * vec3(0.5, 0.2, 0.5)) * (flap * strength);
}
#else
// Light passes through what is thin, so both sides of a card are shaded as the canopy is.
void soften_foliage(inout Surface surface) {
    bool card = material_modes.z == ALPHA_MASK;
    vec3 outward = card && !gl_FrontFacing ? -surface.normal : surface.normal;
    surface.normal = normalize(outward + vec3(0.0, 0.35, 0.0));
    float behind = max(dot(-surface.to_eye, sun_direction.xyz), 0.0);
    surface.emissive += surface.base_color * sun_color.rgb * (0.055 + 0.05 * behind * behind);

    // Mips would thin a distant card away.
    float footprint = length(fwidth(surface.uv));
    surface.alpha *= card ? 1.0 + smoothstep(0.02, 0.25, footprint) * 0.8 : 1.0;
}
#endif

#pragma vertex
vertex.offset += wind_offset(vertex);
#pragma surface
soften_foliage(surface);
