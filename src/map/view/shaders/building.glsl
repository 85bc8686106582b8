// Houses, which keep their true height on exaggerated ground. Drawn again, flattened, they are their shadows.
// Their yards run together into the cleared ground of a settlement.

#define IS_SHADOW (parameters[12].x == 1.0)
#define IS_YARD (parameters[12].x == 2.0)

#ifdef VERTEX_STAGE
void build(inout Vertex vertex) {
    float height = vertex.color.b * BUILDING_RISE;
    vertex.data.xy = vec2(emphasis(FEATURE, int(vertex.color.r)), vertex.color.a);
    vertex.offset = IS_SHADOW ? vec3(-SUN.x, 0.0, -SUN.y) * 1.15 * height : vec3(0.0, height, 0.0);
    lift(vertex);
}
#else
#define PLAN v_uv01.xy // from -1 to 1, along the ridge and across it
#define TIER v_color.g // 0 at the foot, 1 at the eaves and 2 at the ridge
#define METRES v_color.b

// How much of a pixel is covered by stripes that fill the middle `share` of each unit.
float stripes(float at, float share) {
    float pixel = max(fwidth(at), 1e-4);
    vec2 ends = at + vec2(-0.5, 0.5) * pixel;
    vec2 sums = floor(ends) * share + clamp(fract(ends) - (1.0 - share) / 2.0, 0.0, share);
    return (sums.y - sums.x) / pixel;
}

vec3 roof_color(float variety) {
    vec3 tiles = mix(vec3(0.72, 0.34, 0.22), vec3(0.8, 0.52, 0.3), fract(variety * 7.0));
    vec3 color = variety < 0.18 ? vec3(0.44, 0.45, 0.5) : tiles;
    float courses = stripes(METRES / 1.1, 0.3);
    float verges = 1.0 - stripes(PLAN.x / 2.0 + 0.5, 0.92);
    return color * (0.93 + 0.2 * (TIER - 1.0) - 0.14 * courses - 0.22 * verges);
}

// Plaster over a stone plinth, with a row of windows to each storey.
vec3 wall_color(float variety) {
    const float STOREY_METRES = 3.47;
    vec3 plaster = mix(vec3(0.98, 0.94, 0.84), vec3(0.88, 0.78, 0.62), fract(variety * 13.0));
    float storeys = max(floor(METRES / max(TIER, 1e-3) / STOREY_METRES), 1.0);
    vec2 panes = vec2(stripes((PLAN.x + 1.0) / 2.0 * (2.0 + storeys), 0.34),
                      stripes((PLAN.y + 1.0) / 2.0 * (2.0 + floor(storeys / 2.0)), 0.3));
    bool is_gable_end = abs(PLAN.x) > abs(PLAN.y);
    float window = (is_gable_end ? panes.y : panes.x) * stripes(TIER * storeys, 0.4) * step(TIER, 1.0);
    vec3 color = mix(vec3(0.56, 0.53, 0.48), plaster, smoothstep(0.3, 0.9, METRES));
    color *= 1.0 - (is_gable_end ? 0.0 : 0.3) * smoothstep(0.75, 1.0, TIER);
    return mix(color, vec3(0.2, 0.19, 0.2), 0.85 * window);
}

vec4 yard_color() {
    vec2 metres = pattern_metres();
    vec4 middle = grain(metres, 2048.0);
    vec4 fine = grain(metres, 128.0);
    vec4 plots = grain(metres, 512.0);
    float outwards = length(PLAN);
    vec3 garden = mix(vec3(0.42, 0.55, 0.28), vec3(0.68, 0.66, 0.39), plots.a) * (0.86 + 0.28 * fine.r);
    vec3 ground = mix(vec3(0.71, 0.63, 0.47), garden, smoothstep(0.1, 0.3, outwards + 0.4 * (fine.r - 0.5)));
    return vec4(ground, 0.8 - 0.8 * smoothstep(0.3, 0.85, outwards + 0.3 * (middle.r - 0.5)));
}

void draw_building(inout Surface surface) {
    if (IS_YARD || IS_SHADOW) {
        vec4 color = IS_YARD ? yard_color() : vec4(0.06, 0.09, 0.14, 0.55);
        finish(surface, color.rgb, color.a * BUILDING_RISE);
        return;
    }
    bool is_roof = surface.normal.y > 0.3;
    vec3 roof = roof_color(surface.data.y);
    vec3 wall = wall_color(surface.data.y);
    vec3 color = mix(is_roof ? roof : wall, EMPHASIS, 0.35 * surface.data.x);
    finish(surface,
           illuminate(color, sunlight(surface.normal) * (is_roof ? 0.55 : 0.4) + (is_roof ? 0.45 : 0.8)),
           1.0);
}
#endif
