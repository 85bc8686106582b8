// Still water. A lake has its own colour, and a strip of shallows along its shore. The sea is a sheen over
// its bed, which the terrain colours by depth.

#define KIND int(parameters[12].x)

const float WANDER_METRES = 120.0; // of the waterline, beyond the mesh's straight edges

#ifdef VERTEX_STAGE
// The strip's `uv` becomes the metres from the mesh's edge, inwards, and the width of the shallows.
void widen_shore(inout Vertex vertex) {
    float point_metres = length(from_eye(vertex)) * POINT_RADIANS;
    float shallows = clamp(14.0 * point_metres, 260.0, 600.0);
    float reach = vertex.color.g == 1.0 ? shallows + point_metres : WANDER_METRES + 3.0 * point_metres;
    vertex.position.xz += vertex.uv * (reach / max(dot(vertex.uv, vertex.uv), 0.5));
    vertex.uv = vec2(vertex.color.g == 1.0 ? reach : -reach, shallows);
}

void place_water(inout Vertex vertex) {
    vertex.data.x = emphasis(KIND, int(vertex.color.r));
    if (KIND == LAKE) {
        if (vertex.color.g > 0.0) {
            widen_shore(vertex);
        }
        lift(vertex, FLAT);
    }
}
#else
// As on the coast: shallows, a thread of surf, and a dark line on the land.
vec4 shore_color(vec2 strip, vec3 open, float lit) {
    float mottle = grain(pattern_metres(), 8192.0).r;
    float metres = strip.x + WANDER_METRES * clamp(2.0 * mottle - 0.5, 0.05, 1.0);
    float pixels = metres / max(length(vec2(dFdx(strip.x), dFdy(strip.x))), 1e-4);
    float shallow = clamp(1.0 - metres / max(strip.y, 1.0), 0.0, 1.0);
    float surf = (1.0 - smoothstep(0.5, 2.5, pixels / PIXEL_RATIO)) * shallow;
    vec3 color = mix(mix(open, ramp(SEA_RAMP, 0.04), 0.85 * shallow * shallow), SURF, 0.3 * surf);
    vec4 water = vec4(color, 1.0 - smoothstep(0.5, 1.0, strip.x / max(strip.y, 1.0)));
    vec4 bank = vec4(0.2, 0.24, 0.2, 0.5 * clamp(pixels / PIXEL_RATIO + 1.4, 0.0, 1.0));
    vec4 shore = mix(bank, water, clamp(pixels + 0.5, 0.0, 1.0));
    return mix(shore, vec4(EMPHASIS, 1.0), lit * clamp(2.0 - abs(pixels) / PIXEL_RATIO, 0.0, 1.0));
}

void draw_water(inout Surface surface) {
    vec2 metres = pattern_metres() * vec2(1.0, 2.0);
    float drift = time_seconds() * (1024.0 / 360.0); // a whole number of periods before the clock wraps
    float ripples = grain(metres + drift, 512.0).r + grain(metres - 2.0 * drift, 4096.0).r - 1.0;
    float swell = grain(metres + 22.7556 * drift, 65536.0).r - 0.5;
    float glancing = pow(1.0 - clamp(surface.to_eye.y, 0.0, 1.0), 3.0);
    float sheen = clamp(0.02 + 0.3 * glancing + (0.05 + 0.3 * glancing) * (ripples + 0.4 * swell), 0.0, 1.0);
    vec3 sky = mix(vec3(0.62, 0.78, 0.9), EMPHASIS, surface.data.x);
    if (KIND == LAKE) {
        vec3 open = mix(FRESH_WATER, sky, sheen + 0.2 * swell + 0.15 * surface.data.x);
        vec4 shore = shore_color(v_uv01.xy, open, surface.data.x);
        vec4 color = v_uv01.y > 0.0 ? shore : vec4(open, 1.0);
        finish(surface, color.rgb, color.a);
    } else {
        finish(surface, sky, (0.4 * sheen + 0.03 * surface.data.x) * inshore(surface.position));
    }
}
#endif
