// Rivers and roads, at their true width or a legible one, whichever is greater.

#ifdef VERTEX_STAGE
void widen(inout Vertex vertex) {
    const vec4 ROAD_POINTS = vec4(1.5, 1.05, 0.8, 0.7);
    int road = (int(vertex.color.g) & 15) - 1;
    int band = clamp(int(vertex.color.g) >> 4, 0, 4);
    float lit = emphasis(road < 0 ? RIVER : ROUTE, int(vertex.color.r));
    float point_metres = length(from_eye(vertex)) * POINT_RADIANS;
    float half_metres = max(length(vertex.uv), 0.01);
    float nearness = 1.0 - smoothstep(4.0, 11.0, log2(point_metres));

    vec4 color = vec4(FRESH_WATER * 1.15, band == 0 ? 1.0 : RIVER_OPACITY[max(band - 1, 0)]);
    float points = (0.45 + 0.1 * sqrt(half_metres)) * (1.0 + 0.9 * nearness);
    if (road >= 0) {
        color = table(ROAD_COLORS, (road & 3) + (MODE == ROUTES ? 4 : 0));
        color.a *= ROAD_OPACITY[road & 3];
        points = ROAD_POINTS[road & 3] * (MODE == ROUTES ? 1.5 : 1.0) * (0.8 + 0.7 * nearness);
    }

    // The strip is a point wider than the line on each side, for a smooth edge.
    float drawn = max(half_metres, (points / 2.0 + lit) * point_metres);
    vertex.uv /= half_metres;
    vertex.position.xz += vertex.uv * (drawn + point_metres);
    vertex.uv *= (drawn + point_metres) / drawn;
    vertex.color = vec4(mix(color.rgb, EMPHASIS, lit), mix(color.a, 1.0, lit));
    vertex.data.x = float(road >= 0);
    lift(vertex, FLAT);
}
#else
void draw_ribbon(inout Surface surface) {
    float across = length(v_uv01.xy); // 1 at the line's edge
    float pixel = max(length(vec2(length(dFdx(v_uv01.xy)), length(dFdy(v_uv01.xy)))), 1e-5);
    float coverage = clamp((1.0 - across) / pixel + 0.5, 0.0, min(2.0 / pixel, 1.0));
    float bank = smoothstep(0.45, 1.0, across) * (1.0 - smoothstep(0.3, 0.9, pixel));
    float wear = grain(pattern_metres(), 64.0).r - 0.5;
    coverage *= 1.0 - bank * clamp(0.4 + 2.0 * wear, 0.0, 1.0);
    vec3 margin = surface.data.x > 0.0 ? v_color.rgb * 0.75 : ramp(SEA_RAMP, 0.04) * 0.9;
    finish(surface, mix(v_color.rgb, margin, bank) * (1.0 + 0.2 * wear),
           clamp(v_color.a, 0.0, 1.0) * coverage);
}
#endif
