// Finds a vertex's quad and corner. u_draw holds the first quad, and the target's width and height.

#include "table.glsl"

uniform sampler2D u_places;

vec4 quad_texel(int row_width, int texel) {
    return fetch(u_places, (u_draw.x + gl_VertexID / 6) * row_width + texel);
}

// -1 or 1 on each axis.
vec2 quad_corner() {
    int vertex = gl_VertexID % 6;
    int corner = vertex < 3 ? vertex : vertex - 2;
    return vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
}
