// A stream of water. U goes round it, V is seconds from the spout, and alpha is how whole it still is.

#pragma reach 0.05

#ifndef VERTEX_STAGE
void shade_jet(inout Surface surface) {
    float sent = time_seconds() - surface.uv.y;
    float around = surface.uv.x * 2.0 * PI + dot(surface.position.xz, vec2(3.0, 5.0));
    float beads = sin(sent * 61.0 + 1.5 * sin(around)) * 0.5 + sin(sent * 103.0 + 2.0 * around) * 0.3 +
                  sin(sent * 23.0) * 0.2;
    float edge = 1.0 - abs(dot(surface.normal, surface.to_eye));
    surface.normal = normalize(surface.normal + vec3(0.0, 0.6 + beads * 0.5, 0.0));
    surface.alpha = smoothstep(0.0, 0.25, surface.alpha + beads * 0.4 - 0.25) *
                    (0.42 + 0.45 * edge * edge + 0.22 * beads);
    surface.emissive = surface.base_color * irradiance[0].rgb * 0.16;
}
#endif

#pragma vertex
vertex.offset += vertex.normal * (0.012 * vertex.uv.y * sin((time_seconds() - vertex.uv.y) * 47.0));
#pragma surface
shade_jet(surface);
