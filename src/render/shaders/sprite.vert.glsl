// Turns a billboard to the camera, or widens a line on the screen. render/sprites.c writes the rows.

#include "blocks.glsl"
#include "fog.glsl"
#include "quad.glsl"

#define VARYING out
#include "sprite.glsl"

bool has(int flag) {
    return (v_flags & flag) != 0;
}

float depth_of(vec3 position) {
    return dot(position, eye_forward.xyz);
}

float metres_per_pixel(vec3 position) {
    return 2.0 * length(eye_up.xyz) * (eye_forward.w > 0.0 ? 1.0 : depth_of(position)) / float(u_draw.z);
}

vec3 place_billboard(vec3 middle, vec2 size, float rotation, vec4 region, vec2 corner) {
    vec3 right = normalize(eye_right.xyz);
    vec3 up = normalize(eye_up.xyz);
    if (has(SPRITE_UPRIGHT)) {
        right = normalize(vec3(right.x, 0.0, right.z));
        up = vec3(0.0, 1.0, 0.0);
    }
    vec2 offset = corner * size * 0.5 * (has(SPRITE_IN_PIXELS) ? metres_per_pixel(middle) : 1.0);
    offset = mat2(cos(rotation), sin(rotation), -sin(rotation), cos(rotation)) * offset;
    vec3 position = middle + right * offset.x + up * offset.y;
    v_shape = vec4(corner, mix(region.xw, region.zy, corner * 0.5 + 0.5));
    gl_Position = view_to_clip * vec4(position, 1.0);
    return position;
}

// An end behind the camera would project to the wrong side, so it is drawn in to the near plane.
vec3 in_front(vec3 end, vec3 other) {
    float short_by = eye_right.w * 1.001 - depth_of(end);
    return short_by > 0.0 ? mix(end, other, short_by / max(depth_of(other) - depth_of(end), short_by)) : end;
}

vec3 to_screen(vec3 position) {
    vec4 clip = view_to_clip * vec4(position, 1.0);
    return vec3(clip.xy * vec2(u_draw.yz) * 0.5, clip.z) / clip.w;
}

vec3 place_line(vec3 start, vec3 end, float width, vec2 corner) {
    vec3 from = in_front(start, end);
    vec3 to = in_front(end, start);
    vec3 position = corner.x < 0.0 ? from : to;
    float radius = 0.5 * width / (has(SPRITE_IN_PIXELS) ? 1.0 : metres_per_pixel(position));
    v_color.a *= min(radius * 2.0, 1.0); // thinner than a pixel, it fades instead
    radius = max(radius, 0.5);

    vec2 span = to_screen(to).xy - to_screen(from).xy;
    float pixels = length(span);
    vec2 along = pixels > 1e-4 ? span / pixels : vec2(1.0, 0.0);
    vec2 margin = corner * (radius + 1.0);
    vec3 screen = to_screen(position) + vec3(along * margin.x + vec2(-along.y, along.x) * margin.y, 0.0);
    v_shape = vec4(margin.x + (corner.x < 0.0 ? 0.0 : pixels), margin.y, pixels, radius);
    bool behind = max(depth_of(start), depth_of(end)) < eye_right.w;
    gl_Position = behind ? vec4(2.0, 2.0, 0.0, 1.0) : vec4(screen.xy * 2.0 / vec2(u_draw.yz), screen.z, 1.0);
    return position;
}

void main() {
    vec4 start = quad_texel(5, 0);
    vec4 span = quad_texel(5, 1);
    vec4 style = quad_texel(5, 4);
    v_color = quad_texel(5, 2);
    v_flags = int(style.y);
    vec3 position = has(SPRITE_LINE) ? place_line(start.xyz, start.xyz + span.xyz, start.w, quad_corner())
                                     : place_billboard(start.xyz, vec2(start.w, span.w), style.x,
                                                       quad_texel(5, 3), quad_corner());
    if (has(SPRITE_ON_TOP)) {
        gl_Position.z = -0.999 * gl_Position.w;
    } else {
        v_color.rgb =
            has(SPRITE_ADDITIVE) ? v_color.rgb * clearness(position) : apply_fog(v_color.rgb, position);
    }
}
