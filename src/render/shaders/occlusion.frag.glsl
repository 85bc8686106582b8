// Ambient occlusion from the depth buffer: Jimenez and others, "Practical Real-Time Strategies for Accurate
// Indirect Occlusion" (2016). The first step searches at half size, turning its slices in a 4 x 4 pattern.
// The second averages that pattern away, among texels of like depth, and darkens the picture.

#include "blocks.glsl"
#include "fog.glsl"

uniform sampler2D u_picture; // depth
uniform sampler2D u_effect;  // the first step's result: visibility, and distance

in vec2 v_screen;
out vec4 fragment;

const int SLICES = 2;
const int STEPS = 4;
const float WIDEST_OF_HEIGHT = 0.12;
const float STRENGTH = 1.35;

// In the camera's axes, with Z forward.
vec3 place_at(ivec2 pixel) {
    ivec2 size = textureSize(u_picture, 0);
    float depth = texelFetch(u_picture, clamp(pixel, ivec2(0), size - 1), 0).r;
    float near = eye_right.w;
    float far = eye_up.w;
    float z = eye_forward.w > 0.0 ? mix(near, far, depth) : near * far / (far - depth * (far - near));
    vec2 across =
        ((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * vec2(length(eye_right.xyz), length(eye_up.xyz));
    return vec3(across * (eye_forward.w > 0.0 ? 1.0 : z), z);
}

// Of two neighbours, the nearer in depth is on the same surface.
vec3 tangent_at(ivec2 pixel, vec3 place, ivec2 along) {
    vec3 ahead = place_at(pixel + along) - place;
    vec3 behind = place - place_at(pixel - along);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

float horizon_cosine(ivec2 pixel, vec3 place, vec3 to_eye, vec2 reach, float jitter, float lowest) {
    float highest = lowest;
    for (int i = 0; i < STEPS; i++) {
        float share = (float(i) + jitter) / float(STEPS);
        vec3 offset = place_at(pixel + ivec2(round(reach * share * share + normalize(reach) * 1.5))) - place;
        float span = length(offset);
        float weight = clamp(2.0 - 2.0 * span / glow_direction.w, 0.0, 1.0);
        highest = max(highest, mix(lowest, dot(offset, to_eye) / span, weight));
    }
    return highest;
}

// The cosine-weighted arc from the eye's direction to a horizon, where the normal leans by `lean`.
float arc(float horizon, float lean) {
    return (cos(lean) + 2.0 * horizon * sin(lean) - cos(2.0 * horizon - lean)) / 4.0;
}

float search(ivec2 pixel, vec3 place) {
    float height = float(textureSize(u_picture, 0).y);
    float radius =
        glow_direction.w * height / (2.0 * length(eye_up.xyz) * (eye_forward.w > 0.0 ? 1.0 : place.z));
    radius = min(radius, WIDEST_OF_HEIGHT * height);
    vec3 normal =
        normalize(cross(tangent_at(pixel, place, ivec2(0, 1)), tangent_at(pixel, place, ivec2(1, 0))));
    vec3 to_eye = eye_forward.w > 0.0 ? vec3(0.0, 0.0, -1.0) : normalize(-place);
    ivec2 cell = pixel / 2 & 3;
    float turn = (float(((cell.x + cell.y) & 3) * 4 + cell.x) + 0.5) / 16.0;
    float jitter = (float((cell.y - cell.x) & 3) + 0.5) / 4.0;
    float seen = 0.0;
    float open = 0.0; // what would be seen with nothing in the way, so that a plane stays exactly as it is
    for (int slice = 0; slice < SLICES; slice++) {
        float angle = (float(slice) + turn) * (PI / float(SLICES));
        vec3 along = vec3(cos(angle), sin(angle), 0.0);
        vec2 leaning = vec2(dot(normal, normalize(along - to_eye * dot(along, to_eye))), dot(normal, to_eye));
        float lean = atan(leaning.x, max(leaning.y, 1e-4));
        float ahead = horizon_cosine(pixel, place, to_eye, along.xy * radius, jitter, -sin(lean));
        float behind = horizon_cosine(pixel, place, to_eye, -along.xy * radius, jitter, sin(lean));
        seen += length(leaning) * (arc(acos(min(ahead, 1.0)), lean) + arc(-acos(min(behind, 1.0)), lean));
        open += length(leaning) * (cos(lean) + lean * sin(lean));
    }
    return clamp(seen / max(open, 1e-4), 0.0, 1.0);
}

float average(ivec2 pixel, float z) {
    vec2 sum = vec2(1e-4);
    for (int i = 0; i < 16; i++) {
        ivec2 at =
            clamp(pixel / 2 + ivec2(i & 3, i >> 2) - 2 + (pixel & 1), ivec2(0), textureSize(u_effect, 0) - 1);
        vec2 found = texelFetch(u_effect, at, 0).rg;
        sum += vec2(found.x, 1.0) * max(1.0 - abs(found.y - z) / (0.05 * z), 0.0);
    }
    return sum.x / sum.y;
}

void main() {
    bool searching = u_draw.x == 0;
    ivec2 pixel = ivec2(gl_FragCoord.xy) * (searching ? 2 : 1);
    vec3 place = place_at(pixel);
    vec3 position = mat3(normalize(eye_right.xyz), normalize(eye_up.xyz), eye_forward.xyz) * place;
    float strength = clamp(2.0 - 2.0 * distance(position, focus.xyz) * focus.w, 0.0, 1.0);
    if (strength == 0.0 || texelFetch(u_picture, pixel, 0).r == 1.0) {
        fragment = vec4(searching ? 1.0 : 0.0, 0.0, 0.0, 0.0);
    } else if (searching) {
        fragment = vec4(search(pixel, place), place.z, 0.0, 0.0);
    } else {
        fragment = vec4(0.0, 0.0, 0.0,
                        (1.0 - pow(average(pixel, place.z), STRENGTH)) * strength * clearness(position));
    }
}
