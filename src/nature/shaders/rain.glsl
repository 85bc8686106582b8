// Streaks in a box that wraps around the camera, so that the camera moves through them.
//
// A vertex has its drop's place, its corner in its UV, and its rank in its alpha.
// parameters[0]: the box's side, how far through a fall the clock is, and the share that is shown.
// parameters[1]: their colour.

#pragma reach 8

#ifdef VERTEX_STAGE
void place_drop(inout Vertex vertex) {
    float side = parameters[0].x;
    vec3 fallen = vertex.position - vertex.origin - vec3(0.0, side * parameters[0].y, 0.0);
    vec3 place = mod(fallen, side) - 0.5 * side;
    vec3 up = normalize(vec3(-climate.x * 0.35, 1.0, -climate.y * 0.35));
    place.xz += up.xz * place.y;
    float range = length(place);
    vec3 across = normalize(cross(up, place + 1e-4)) * (0.003 + 0.0007 * range);
    float shown = step(vertex.color.a, parameters[0].z);
    vertex.position = place + (across * vertex.uv.x + up * (vertex.uv.y * 0.32)) * shown;
    vertex.color = vec4(parameters[1].rgb,
                        0.42 * smoothstep(0.6, 2.0, range) * smoothfall(0.2 * side, 0.55 * side, range));
}
#endif

#pragma vertex
place_drop(vertex);
#pragma surface
surface.alpha *= 1.0 - surface.uv.y * surface.uv.y;
