// Scrolls chevrons along a belt's deck. Its data is the way that it faces (x, z), its inlets as bits, and its
// speed in tiles a second.
#ifndef VERTEX_STAGE
const int BACK = 1;
const int RIGHT = 2;
const int LEFT = 8;
const float DECK_TOP = 0.16;
const float SIDE_LANE = 0.26; // where a merge's inlet arrows begin, from its centre line

// How far along the flow a point is, and how far from its middle. The belt runs along +x, with +y to its
// right.
vec2 flow_at(vec2 point, int inlets) {
    if (inlets == RIGHT || inlets == LEFT) {
        vec2 to_pivot = 0.5 - point * vec2(1.0, inlets == RIGHT ? 1.0 : -1.0);
        return vec2(atan(to_pivot.y, to_pivot.x + 1e-5) * 2.0 / PI, length(to_pivot) - 0.5);
    }
    bool in_side_lane = abs(point.y) > SIDE_LANE && (inlets & (point.y > 0.0 ? RIGHT : LEFT)) != 0;
    return in_side_lane ? vec2(0.5 - abs(point.y), point.x) : vec2(point.x + 0.5, point.y);
}

void draw_belt(inout Surface surface) {
    vec2 forward = surface.data.xy;
    vec2 in_tile = fract(surface.position.xz) - 0.5;
    vec2 point = vec2(dot(in_tile, forward), dot(in_tile, vec2(-forward.y, forward.x)));
    vec2 flow = flow_at(point, int(surface.data.z + 0.5));
    float pixel = length(fwidth(surface.position.xz)) * 0.5;
    float phase = (flow.x + abs(flow.y) * 0.7 - time_seconds() * surface.data.w) * 2.0;
    float from_stripe = abs(fract(phase) - 0.5) * 0.5;
    float chevron =
        smoothstep(-pixel, pixel, 0.045 - from_stripe) * smoothstep(-pixel, pixel, 0.23 - abs(flow.y));
    bool on_deck = surface.normal.y > 0.9 && surface.position.y < DECK_TOP;
    surface.emissive = vec3(on_deck ? chevron : 0.0);
    surface.roughness = on_deck ? 0.9 : 0.5;
}
#endif
#pragma surface
draw_belt(surface);
