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
void draw_building(inout Surface surface) {
    float variety = surface.data.y;
    vec3 tiles = mix(vec3(0.72, 0.34, 0.22), vec3(0.8, 0.52, 0.3), fract(variety * 7.0));
    vec3 roof = variety < 0.18 ? vec3(0.38, 0.39, 0.44) : tiles;
    vec3 wall = mix(vec3(0.96, 0.92, 0.82), vec3(0.84, 0.76, 0.62), fract(variety * 13.0));
    bool is_roof = surface.normal.y > 0.3;
    vec3 color = mix(is_roof ? roof : wall, EMPHASIS, 0.35 * surface.data.x);
    color = illuminate(color, sunlight(surface.normal) * 0.55 + (is_roof ? 0.45 : 0.65));
    vec2 metres = pattern_metres();
    vec4 middle = grain(metres, 2048.0);
    vec4 fine = grain(metres, 256.0);
    if (IS_YARD) {
        float outwards = length(v_uv01.xy);
        vec3 garden = mix(vec3(0.45, 0.57, 0.3), vec3(0.64, 0.64, 0.38), middle.a) * (0.88 + 0.24 * fine.r);
        vec3 ground =
            mix(vec3(0.69, 0.62, 0.46), garden, smoothstep(0.0, 0.4, outwards + 0.5 * (fine.r - 0.5)));
        finish(surface, ground,
               (1.0 - smoothstep(0.3, 0.85, outwards + 0.3 * (middle.r - 0.5))) * 0.8 * BUILDING_RISE);
        return;
    }
    finish(surface, IS_SHADOW ? vec3(0.06, 0.09, 0.14) : color, IS_SHADOW ? 0.55 * BUILDING_RISE : 1.0);
}
#endif
