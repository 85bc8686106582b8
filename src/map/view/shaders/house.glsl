// Houses, which keep their true height on exaggerated ground. Drawn again, flattened, they are their shadows.

#define IS_SHADOW (parameters[12].x == 1.0)

#ifdef VERTEX_STAGE
void build(inout Vertex vertex) {
    float height = vertex.color.b * BUILDING_RISE;
    int kind = int(vertex.color.g);
    vertex.data.xyz = vec3(emphasis(FEATURE, int(vertex.color.r)), vertex.color.a, kind >> 4);
    vertex.color.g = float(kind & 15);
    vertex.offset = IS_SHADOW ? shadow_of(height) : vec3(0.0, height, 0.0);
    lift(vertex, IS_SHADOW ? FLAT : UPRIGHT);
}
#else
#define BAYS v_uv01.xy // from a corner, along the ridge and across it
#define TIER v_color.g // 0 at the foot, 1 at the eaves and 2 at the ridge
#define METRES v_color.b

const int TILED = 0, THATCHED = 1, MASONRY = 2, RAMPART = 3;
const vec3 STONE = vec3(0.76, 0.73, 0.66);

vec3 roof_color(int fabric, float variety) {
    float tone = fract(variety * 7.0);
    vec3 slate = mix(vec3(0.36, 0.4, 0.47), vec3(0.48, 0.49, 0.52), tone);
    vec3 tiles = mix(vec3(0.6, 0.27, 0.19), vec3(0.82, 0.47, 0.28), tone);
    vec3 color = fabric == THATCHED ? mix(vec3(0.56, 0.44, 0.28), vec3(0.76, 0.63, 0.38), tone)
                 : fabric == MASONRY || variety < 0.1 ? slate
                 : variety < 0.24                     ? tiles * vec3(0.74, 0.86, 0.95)
                                                      : tiles;
    color = fabric == RAMPART ? (METRES < 8.0 ? STONE : vec3(0.66, 0.3, 0.21)) : color;
    float courses = stripes(METRES / 0.9, 0.3) * (fabric == THATCHED ? 0.3 : 1.0);
    float weather = grain(BAYS * vec2(9.0, 3.0) + 400.0 * variety, 160.0).r - 0.5;
    return color *
           (0.9 + 0.2 * (TIER - 1.0) - 0.13 * courses + 0.3 * weather + 0.14 * smoothstep(1.86, 1.94, TIER));
}

// Plaster or stone over a plinth, with a row of windows to each storey. Some houses show their timbers.
vec3 wall_color(int fabric, float variety) {
    float storey_metres = fabric >= MASONRY ? 7.5 : 3.2;
    float storeys = max(floor(METRES / max(TIER, 1e-3) / storey_metres), 1.0);
    bool is_gable_end = fwidth(BAYS.x) < fwidth(BAYS.y);
    vec2 panes = vec2(stripes(BAYS.x, 0.3), stripes(BAYS.y, 0.3));
    vec2 posts = vec2(stripes(BAYS.x + 0.5, 0.14), stripes(BAYS.y + 0.5, 0.14));
    float window = (is_gable_end ? panes.y : panes.x) * stripes(TIER * storeys, 0.38) * step(TIER, 1.0);
    float timber = max(is_gable_end ? posts.y : posts.x, stripes(TIER * storeys + 0.5, 0.12));

    float tone = fract(variety * 13.0);
    vec3 color =
        mix(vec3(0.97, 0.93, 0.83), tone > 0.85 ? vec3(0.86, 0.66, 0.52) : vec3(0.87, 0.76, 0.56), tone);
    color = mix(color, vec3(0.36, 0.26, 0.18), fract(variety * 29.0) < 0.45 ? 0.8 * timber : 0.0);
    color = fabric >= MASONRY ? STONE * (1.0 - 0.1 * stripes(METRES / 1.3, 0.25)) : color;
    color = mix(vec3(0.47, 0.44, 0.39), color, smoothstep(0.0, 1.3, METRES));
    color *= 1.0 - (is_gable_end ? 0.0 : 0.35) * smoothstep(1.0 - 0.3 / storeys, 1.0, TIER);
    return mix(color, vec3(0.2, 0.19, 0.2), fabric == RAMPART ? 0.0 : 0.8 * window);
}

void draw_house(inout Surface surface) {
    if (IS_SHADOW) {
        finish(surface, SHADE.rgb, SHADE.a * BUILDING_RISE);
        return;
    }
    int fabric = int(surface.data.z);
    bool is_roof = surface.normal.y > 0.17;
    vec3 roof = roof_color(fabric, surface.data.y);
    vec3 wall = wall_color(fabric, surface.data.y);
    vec3 color = mix(is_roof ? roof : wall, EMPHASIS, 0.35 * surface.data.x);
    finish(surface,
           illuminate(color, sunlight(surface.normal) * (is_roof ? 0.55 : 0.42) + (is_roof ? 0.48 : 0.8)),
           1.0);
}
#endif
