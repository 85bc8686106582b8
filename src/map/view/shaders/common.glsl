// What all of a map's materials share. map/view/painter.h has the same layouts.
//
// Colours are worked in sRGB, where a cartographer's blends look even, and decoded at the end.

#define MODE int(parameters[0].x)
#define EXAGGERATION parameters[0].y
#define HILL_SHADING parameters[0].z
#define POINT_RADIANS parameters[0].w
#define SUN parameters[1].xy // east and south, towards it
#define WATER_OPACITY parameters[1].z
#define WIREFRAME parameters[1].w
#define BORDER_OPACITY parameters[2].xyz // of realms, provinces and Locations
#define INFLUENCE_OPACITY parameters[2].w
#define ROAD_OPACITY parameters[3]
#define RIVER_OPACITY parameters[4] // by first band, from the second
#define MAP_METRES parameters[5].xy
#define PIXEL_RATIO parameters[5].z
#define BUILDING_RISE parameters[5].w
#define PALETTE 6 // reds, greens and blues of the first four materials, then of the rest

const int GEOGRAPHY = 0, HEIGHT = 1, SLOPE = 2, NORMAL = 3, POLITICAL = 4, ROUTES = 5, INFLUENCE = 6;
const int REALM = 2, PROVINCE = 3, LOCATION = 4, SEA = 5, LAKE = 6, RIVER = 7, ROUTE = 8, FEATURE = 9;
const int GRASS = 0, WOODLAND = 1, ROCK = 2, SNOW = 4;

// The first rows of the table's regions, each 256 entries wide.
const int SEA_RAMP = 0, HEIGHT_RAMP = 1, SLOPE_RAMP = 2, INFLUENCE_COLORS = 3, ROAD_COLORS = 4;
const int PROVINCE_COLORS = 5, OVERLAY = 21, MASK = 85;
const int MASK_ENTRIES = 32768;

const vec2 TREE_METRES =
    vec2(2200.0, 3000.0); // from the eye, between which the first of the trees shrink away

const vec3 EMPHASIS = vec3(1.0, 0.89, 0.52);
const vec3 FRESH_WATER = vec3(0.16, 0.41, 0.54);
const vec4 SHADE = vec4(0.05, 0.08, 0.13, 0.5);
const vec3 SURF = vec3(0.86, 0.95, 0.93);

vec4 table(int region, int entry) {
    return texelFetch(hook_texture_1, ivec2(entry & 255, region + (entry >> 8)), 0);
}

vec3 ramp(int row, float at) {
    vec2 place = vec2(clamp(at, 0.0, 1.0) * 255.0, row) + 0.5;
    return textureLod(hook_texture_1, place / vec2(textureSize(hook_texture_1, 0)), 0.0).rgb;
}

ivec2 pairs(vec4 texel) {
    ivec4 bytes = ivec4(texel * 255.0 + 0.5);
    return bytes.xz + 256 * bytes.yw;
}

// 1 if the selection mask has a thing as selected, and less if as hovered.
float emphasis(int kind, int number) {
    ivec2 bits = number < MASK_ENTRIES ? pairs(table(MASK, number)) >> kind & 1 : ivec2(0);
    return max(0.55 * float(bits.x), float(bits.y));
}

float sunlight(vec3 normal) {
    return dot(normal.xz, SUN) * 1.15 + normal.y;
}

// `fall` is the ground's, eastwards and southwards. Gentle slopes are steepened most, so that plains show
// their valleys; and more from afar, where a sample is the mean of many.
float hill_light(vec2 fall, float point_metres) {
    float gain = HILL_SHADING * (1.15 + 0.22 * log2(max(point_metres / 250.0, 1.0)));
    vec2 steepened = fall * gain * pow(length(fall) + 0.01, -0.3);
    return sunlight(normalize(vec3(steepened.x, 1.0, steepened.y)));
}

#ifdef VERTEX_STAGE
vec3 from_eye(Vertex vertex) {
    return vertex.origin - world_position(vec3(0.0)) + vertex.position * vec3(1.0, EXAGGERATION, 1.0);
}

vec3 shadow_of(float height) {
    return vec3(-SUN.x, 0.0, -SUN.y) * 1.15 * height;
}

const float FLAT = 0.0, UPRIGHT = 0.04;

// What lies on the true surface may be under the coarser one that is drawn. Sliding it towards the eye lifts
// it clear, and leaves it where it was on screen. What stands upright slides farther, clear of what is flat.
void lift(inout Vertex vertex, float stance) {
    vec3 place = from_eye(vertex) + vertex.offset;
    vertex.offset -= place * (stance + min(0.02 + 50.0 * EXAGGERATION / length(place), 0.25));
}
#else
// Metres east and south, wrapped so that they are precise anywhere. Every pattern's period divides the wrap.
vec2 pattern_metres() {
    return vec2(eye_cell.xz & 1023) * CELL_METRES + eye_in_cell.xz + v_position.xz;
}

// Mottling; the height and the lighting of tree crowns; the tone of meadows.
vec4 grain(vec2 metres, float period) {
    return texture(u_base_color, metres / period);
}

// Falls to nothing at the map's edge, along rounded corners, so that the sea can melt into the backdrop.
float inshore(vec3 position) {
    vec2 outwards = abs(2.0 * position.xz / MAP_METRES - 1.0);
    outwards *= outwards;
    return 1.0 - smoothstep(0.72, 1.0, sqrt(sqrt(dot(outwards, outwards))));
}

// `light` is 1 on level ground. Shade turns cool, and sunlight warm.
vec3 illuminate(vec3 color, float light) {
    vec3 shaded = color * vec3(0.36, 0.42, 0.55);
    vec3 bright = mix(color * vec3(1.17, 1.14, 1.02), vec3(1.0, 0.97, 0.88), 0.12);
    return light < 1.0 ? mix(shaded, color, max(light, 0.0))
                       : mix(color, bright, min((light - 1.0) * 2.0, 1.0));
}

vec3 palette(int material) {
    int row = PALETTE + material / 4 * 3;
    return vec3(parameters[row][material & 3], parameters[row + 1][material & 3],
                parameters[row + 2][material & 3]);
}

// How much of a pixel is covered by stripes that fill the middle `share` of each unit.
float stripes(float at, float share) {
    float pixel = max(fwidth(at), 1e-4);
    vec2 ends = at + vec2(-0.5, 0.5) * pixel;
    vec2 sums = floor(ends) * share + clamp(fract(ends) - (1.0 - share) / 2.0, 0.0, share);
    return (sums.y - sums.x) / pixel;
}

void finish(inout Surface surface, vec3 color, float alpha) {
    surface.base_color = decode_srgb(clamp(color, 0.0, 1.0));
    surface.alpha = alpha;
    surface.emissive = vec3(0.0);
    surface.occlusion = 1.0;
    surface.metallic = 0.0;
    surface.roughness = 1.0;
}
#endif
