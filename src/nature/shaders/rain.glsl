// Streaks in a box that wraps around the camera, so that the camera moves through them.
//
// A vertex has its drop's place, its corner in its UV, and its rank in its alpha.
// parameters[0]: the box's side, how far through a fall the clock is, and the share that is shown.
// parameters[1]: their colour. parameters[2]: where the camera is in hook_texture_0, and the side of a texel.
// That texture has the heights of roofs, from the box's bottom to its top.

#pragma reach 8

#ifdef VERTEX_STAGE
const float STREAK_METRES = 0.32; // either way from its middle

bool sheltered(vec3 place) {
    ivec2 cell = ivec2(floor(parameters[2].xy + place.xz / parameters[2].z));
    float roof = texelFetch(hook_texture_0, clamp(cell, ivec2(0), textureSize(hook_texture_0, 0) - 1), 0).r;
    return place.y - 0.5 * STREAK_METRES < (roof - 0.5) * parameters[0].x;
}

void place_drop(inout Vertex vertex) {
    float side = parameters[0].x;
    vec3 fallen = vertex.position - vertex.origin - vec3(0.0, side * parameters[0].y, 0.0);
    vec3 place = mod(fallen, side) - 0.5 * side;
    vec3 up = normalize(vec3(-climate.x * 0.35, 1.0, -climate.y * 0.35));
    place.xz += up.xz * place.y;
    float range = length(place);
    vec3 across = normalize(cross(up, place + 1e-4)) * (0.003 + 0.0007 * range);
    float shown = sheltered(place) ? 0.0 : step(vertex.color.a, parameters[0].z);
    vertex.position = place + (across * vertex.uv.x + up * (vertex.uv.y * STREAK_METRES)) * shown;
    vertex.color = vec4(parameters[1].rgb,
                        0.42 * smoothstep(0.6, 2.0, range) * smoothfall(0.2 * side, 0.55 * side, range));
}
#endif

#pragma vertex
place_drop(vertex);
#pragma surface
surface.alpha *= 1.0 - surface.uv.y * surface.uv.y;
