// The grid's hook. parameters: [0] corner and size; [1] line colour and spacing; [2] major line colour and
// spacing; [3] the dissolve's reach, and the grain.
#ifndef VERTEX_STAGE

// Hoskins's hash without sines.
float grid_hash(vec2 cell) {
    vec3 p = fract(cell.xyx * 0.1031);
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
}

// How much of a pixel the lines cover. One that is thinner than a pixel is drawn that wide, and fainter.
float grid_lines(vec2 at, float spacing, float width) {
    vec2 pixel = max(fwidth(at), 1e-6);
    vec2 drawn = max(vec2(width), pixel);
    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
    vec2 cover = clamp((drawn * 0.5 - away) / pixel + 0.5, 0.0, 1.0) * (width / drawn);
    cover = mix(cover, vec2(width / spacing), smoothstep(0.25, 0.5, pixel / spacing));
    return max(cover.x, cover.y);
}

void draw_grid(inout Surface surface) {
    vec2 at = surface.position.xz - parameters[0].xy;
    float spacing = parameters[1].w;
    vec2 cell = floor(at / spacing);
    float sharp = 1.0 - smoothstep(0.05, 0.2, fwidth(at.x) / spacing);
    float mottle = (grid_hash(cell) - 0.5) + (grid_hash(floor(at * 7.0 / spacing)) - 0.5) * 0.6 * sharp;
    vec3 color = surface.base_color * (1.0 + mottle * parameters[3].y);
    color = mix(color, parameters[1].rgb, grid_lines(at, spacing, spacing * 0.03));
    color = mix(color, parameters[2].rgb, grid_lines(at, parameters[2].w, spacing * 0.05));

    vec2 crumb = (floor(at * 2.0 / spacing) + 0.5) * spacing * 0.5;
    float outside = length(max(max(-crumb, crumb - parameters[0].zw), 0.0)) / max(parameters[3].x, 1e-4);
    surface.base_color = color * (1.0 - 0.7 * min(outside, 1.0));
    surface.alpha = step(sqrt(outside), grid_hash(crumb * 31.0 / spacing));
}
#endif
