// What lies flat in a settlement: greens, fields, yards and streets. Each is a quad that knows its own size.

const int GREEN = 3, FIELD = 4, STREET = 5;

#ifdef VERTEX_STAGE
void lay(inout Vertex vertex) {
    int fall = int(vertex.color.x);
    bool is_land = (int(vertex.color.y) & 15) <= FIELD;
    vertex.data = vec4(fract(vertex.color.x), vertex.color.yzw);
    vertex.color = vec4(is_land ? hill_light(vec2(fall & 255, fall >> 8) / 128.0 - 1.0, 0.0) : 1.0);
    lift(vertex, FLAT);
}
#else
#define PLACE v_uv01.xy // in metres from the middle
#define TONE surface.data.x
#define HALF_SIZE surface.data.zw

const float YARD_METRES = 9.0, GREEN_OVERLAP_METRES = 14.0;
const vec3 EARTH = vec3(0.72, 0.62, 0.45);

// The distance in from the edge of a quad with rounded corners.
float inside(vec2 half_size, float corner) {
    vec2 beyond = abs(PLACE) - half_size + corner;
    return corner - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

vec4 green_color(Surface surface, int material, vec4 coarse, vec4 fine) {
    vec3 color = palette(material) * (0.8 + 0.2 * coarse.r + 0.22 * fine.r);
    float edge = inside(HALF_SIZE, GREEN_OVERLAP_METRES) / GREEN_OVERLAP_METRES + 0.6 * (fine.r - 0.6);
    return vec4(color, smoothstep(0.0, 0.8, edge));
}

// Furrows run the long way, inside a headland and a hedge.
vec4 field_color(Surface surface, int crop, vec4 coarse, vec4 fine, float pixel) {
    const vec3 CROPS[6] = vec3[](vec3(0.77, 0.68, 0.38), vec3(0.69, 0.65, 0.39), vec3(0.55, 0.46, 0.32),
                                 vec3(0.56, 0.65, 0.3), vec3(0.43, 0.57, 0.29), vec3(0.66, 0.66, 0.33));
    const float FURROWS[6] = float[](0.08, 0.07, 0.14, 0.11, 0.03, 0.05);
    crop = min(crop, 5);
    float across = HALF_SIZE.x > HALF_SIZE.y ? PLACE.y : PLACE.x;
    float furrows =
        FURROWS[crop] * (stripes(across / 3.4, 0.5) - 0.5 + 0.6 * (stripes(across / 17.0 + TONE, 0.5) - 0.5));
    vec3 color = CROPS[crop] * (0.76 + 0.12 * TONE + 0.24 * coarse.r + 0.12 * fine.r + furrows);
    float edge = inside(HALF_SIZE, 3.0);
    color = mix(palette(GRASS) * 0.95, color,
                clamp((edge - 2.2 - 3.0 * fine.r) / max(pixel, 1.2) + 0.5, 0.0, 1.0));
    float hedge =
        clamp((4.5 * fine.r - 0.7 - edge) / pixel + 0.5, 0.0, 1.0) * smoothstep(0.25, 0.45, coarse.r);
    return vec4(mix(color, palette(WOODLAND) * (0.6 + 0.8 * fine.b), 0.85 * hedge), 1.0);
}

vec4 yard_color(Surface surface, vec4 fine) {
    float near = inside(HALF_SIZE, YARD_METRES) / YARD_METRES;
    vec3 color = EARTH * (0.82 + 0.2 * fine.r) * (1.0 - 0.3 * smoothstep(0.7, 1.05, near));
    return vec4(color, 0.75 * smoothstep(0.2, 1.0, near + 0.9 * (fine.r - 0.55)));
}

vec4 street_color(Surface surface, bool paved, vec4 fine, float pixel) {
    vec4 setts = grain(pattern_metres(), 64.0);
    vec3 color = paved ? vec3(0.76, 0.72, 0.64) * (0.8 + 0.2 * fine.r + 0.22 * setts.a)
                       : vec3(0.8, 0.71, 0.53) * (0.88 + 0.24 * setts.r);
    float edge = inside(HALF_SIZE, min(min(HALF_SIZE.x, HALF_SIZE.y), 7.0)) - (paved ? 0.0 : setts.r - 0.3);
    return vec4(color, clamp(edge / max(pixel, 0.7) + 0.3, 0.0, 1.0));
}

void draw_town(inout Surface surface) {
    int role = int(surface.data.y) & 15;
    int variety = int(surface.data.y) >> 4;
    vec2 metres = pattern_metres();
    vec4 coarse = grain(metres, 1024.0);
    vec4 fine = grain(metres, 128.0);
    float pixel = max(length(fwidth(PLACE)) * 0.7, 1e-3);
    vec4 color = role == GREEN    ? green_color(surface, variety & 7, coarse, fine)
                 : role == FIELD  ? field_color(surface, variety, coarse, fine, pixel)
                 : role == STREET ? street_color(surface, variety == 1, fine, pixel)
                                  : yard_color(surface, fine);
    float shown = MODE == GEOGRAPHY || role == STREET ? BUILDING_RISE : 0.0;
    finish(surface, illuminate(color.rgb, v_color.r), color.a * shown);
}
#endif
