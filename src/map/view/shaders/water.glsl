// Still water. A lake has its own colour. The sea is a sheen over its bed, which the terrain colours by
// depth.

#define KIND int(parameters[12].x)

#ifdef VERTEX_STAGE
void place_water(inout Vertex vertex) {
    vertex.data.x = emphasis(KIND, int(vertex.color.r));
    if (KIND == LAKE) {
        lift(vertex);
    }
}
#else
void draw_water(inout Surface surface) {
    vec2 metres = pattern_metres() * vec2(1.0, 2.0);
    float drift = time_seconds() * (1024.0 / 360.0); // a whole number of periods before the clock wraps
    float ripples = grain(metres + drift, 512.0).r + grain(metres - 2.0 * drift, 4096.0).r - 1.0;
    float swell = grain(metres + 22.7556 * drift, 65536.0).r - 0.5;
    float glancing = pow(1.0 - clamp(surface.to_eye.y, 0.0, 1.0), 3.0);
    float sheen = clamp(0.02 + 0.3 * glancing + (0.05 + 0.3 * glancing) * (ripples + 0.4 * swell), 0.0, 1.0);
    vec3 sky = mix(vec3(0.62, 0.78, 0.9), EMPHASIS, surface.data.x);
    if (KIND == LAKE) {
        finish(surface, mix(FRESH_WATER, sky, sheen + 0.3 * swell + 0.4 * surface.data.x), 1.0);
    } else {
        vec2 to_edge = min(surface.position.xz, MAP_METRES - surface.position.xz);
        float inshore = smoothstep(0.0, 0.07 * MAP_METRES.y, min(to_edge.x, to_edge.y));
        finish(surface, sky, (0.4 * sheen + 0.03 * surface.data.x) * inshore);
    }
}
#endif
