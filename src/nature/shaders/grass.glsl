// A patch of blades, stood on the ground that two wrapping textures describe.
//
// A vertex has its blade's root in X and Z and its share of the height in Y. Its normal holds the blade's
// heading and which edge it is; its colour the blade's rank, height, shade and lean. hook_texture_0: the
// ground's colour, and how thick the sward is. hook_texture_1: its height and its normal. parameters[0]:
// density, where the fade starts, where it ends, and where thinning starts. [1] to [4]: bodies.

#pragma reach 0.8

#ifdef VERTEX_STAGE
const float BLADE_METRES = 0.4;
const float BLADE_HALF_WIDTH = 0.03;
const float PUSH_METRES = 0.85;

vec3 corner_at(ivec2 tile) {
    vec4 texel = texelFetch(hook_texture_1, tile & (textureSize(hook_texture_1, 0) - 1), 0);
    return vec3(((round(texel.r * 255.0) - 128.0) * 256.0 + round(texel.g * 255.0)) * 0.05,
                texel.ba * 2.0 - 1.0);
}

// Height and normal, on the same two triangles as the terrain's.
vec3 ground_at(vec2 place) {
    ivec2 tile = ivec2(floor(place));
    vec2 within = place - floor(place);
    vec3 first = corner_at(tile);
    vec3 side = corner_at(tile + (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1)));
    return first + (side - first) * max(within.x, within.y) +
           (corner_at(tile + 1) - side) * min(within.x, within.y);
}

// A steady sway, gusts that roll across the field, and each blade's own trembling. Z is the gust.
vec3 wind_at(vec2 place, float own) {
    float time = time_seconds();
    float downwind = dot(place, vec2(0.88, 0.48));
    float sway = 0.35 + 0.2 * sin(time * 1.7 - downwind * 0.9);
    float swell = sin(downwind * 0.21 - time * 1.3 + 1.7 * sin(dot(place, vec2(-0.07, 0.13)) + time * 0.2));
    float gust = smoothstep(0.2, 1.0, swell);
    vec2 tremble = sin(vec2(6.1, 7.3) * time + own * 40.0) * 0.13 * length(climate.xy);
    return vec3(climate.xy * (sway + gust) + tremble, gust * length(climate.xy));
}

vec2 push_at(vec3 root) {
    vec2 push = vec2(0.0);
    for (int i = 1; i <= 4; i++) {
        vec3 away = root - parameters[i].xyz;
        float contact = parameters[i].w * smoothfall(0.3, 0.6, abs(away.y));
        push +=
            away.xz / max(length(away.xz), 0.05) * (smoothfall(0.15, PUSH_METRES, length(away.xz)) * contact);
    }
    return push;
}

void grow_blade(inout Vertex vertex) {
    vec2 place = round(vertex.origin.xz) + vertex.position.xz;
    vec3 ground = ground_at(place);
    vec4 pigment = textureLod(hook_texture_0, (place + 0.5) / vec2(textureSize(hook_texture_0, 0)), 0.0);
    vec3 root = vec3(place.x, ground.x, place.y);
    vec4 blade = vertex.color;
    float range = distance(root, world_position(vec3(0.0)));
    float kept = parameters[0].x * min(pow(parameters[0].w / range, 1.25), 1.0);
    float sward = smoothstep(0.55, 1.0, pigment.a);
    float size = smoothfall(0.8, 1.0, blade.r / max(kept * sward, 1e-4));
    float fade = smoothfall(parameters[0].y, parameters[0].z, range);
    float tufts =
        0.8 + 0.25 * sin(place.x * 1.3 + 2.0 * sin(place.y * 0.7)) * sin(place.y * 1.1 + sin(place.x * 0.5));
    float height = BLADE_METRES * blade.g * size * tufts * mix(0.5, 1.0, sward) * mix(0.4, 1.0, fade);

    float up = vertex.position.y;
    vec3 wind = wind_at(place, blade.b);
    vec2 bend = (vec2(-vertex.normal.z, vertex.normal.x) * blade.a + wind.xy + push_at(root) * 1.8) * up * up;
    vec3 stem = normalize(vec3(bend.x, up + 1e-3, bend.y)) * (up * height);
    vec2 edge = vertex.normal.xz * (vertex.normal.y * BLADE_HALF_WIDTH * size * pow(kept, -0.42));
    vertex.offset =
        vec3(vertex.position.x + edge.x, root.y - vertex.origin.y - 0.01, vertex.position.z + edge.y) + stem;
    vertex.position = vec3(0.0);
    vertex.uv = ground.yz + bend * 0.25;
    vec3 tip = vec3(1.45, 1.3, 0.95) * (0.8 + 0.4 * blade.b + 0.5 * wind.z);
    vertex.color = vec4(pigment.rgb * mix(vec3(0.8, 0.88, 0.9), tip, up), fade);
}
#else
void shade_blade(inout Surface surface) {
    surface.normal = normalize(vec3(surface.uv.x, 1.0, surface.uv.y));
    surface.base_color *= 1.0 - 0.3 * climate.z;
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    surface.alpha = surface.alpha > 0.999 || surface.alpha > noise ? 1.0 : 0.0;
}
#endif

#pragma vertex
grow_blade(vertex);
#pragma surface
shade_blade(surface);
