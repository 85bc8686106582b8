// A tree is one quad that faces the eye, on which its crown is drawn as a few lobes. Drawn again on the
// ground, it is its shadow. map/view/woods.h has the layout of the texture.

#define IS_SHADOW (parameters[12].x == 1.0)

const float QUAD_RADII = 1.5; // from the middle of a crown to the edge of its quad

vec3 rightwards(vec3 to_eye) {
    return normalize(vec3(to_eye.z, 0.0, -to_eye.x) + vec3(1e-5, 0.0, 0.0));
}

#ifdef VERTEX_STAGE
void grow(inout Vertex vertex) {
    int texel = 2 * int(vertex.color.r);
    ivec2 at = ivec2(texel & 255, int(vertex.data.x) + (texel >> 8));
    ivec2 place = pairs(texelFetch(hook_texture_0, at, 0));
    vec4 shape = texelFetch(hook_texture_0, at + ivec2(1, 0), 0) * 255.0;
    float variety = fract(vertex.color.g + 0.618 * shape.x);
    vertex.position.y = 0.0;
    vertex.offset.y = (float(place.x) / 4.0 - 8192.0 - vertex.data.y) * EXAGGERATION;

    // Far trees sink into the terrain's own pattern, one after another.
    vec3 foot = from_eye(vertex) + vertex.offset;
    float radius = shape.x / 10.0 * BUILDING_RISE *
                   (1.0 - smoothstep(TREE_METRES.x, TREE_METRES.y, length(foot) - 600.0 * variety));
    vec3 to_eye = -normalize(foot);
    vec3 right = rightwards(to_eye);
    vec2 fall = shape.zw / 128.0 - 1.0;
    if (IS_SHADOW) {
        vec3 spread = shadow_of(0.8 * radius) + 1.3 * radius * vec3(vertex.uv.x, 0.0, -vertex.uv.y);
        vertex.offset += vec3(spread.x, -dot(fall, spread.xz) * EXAGGERATION, spread.z);
    } else {
        vertex.uv *= QUAD_RADII;
        vertex.offset +=
            radius * (vec3(0.0, 1.1, 0.0) + right * vertex.uv.x + cross(to_eye, right) * vertex.uv.y);
    }
    vertex.color = table(OVERLAY, place.y < 16384 ? place.y : 0);
    vertex.data = vec4(variety, shape.y, hill_light(fall, 0.0), 0.0);
    lift(vertex, IS_SHADOW ? FLAT : UPRIGHT);
}
#else
#define PLACE v_uv01.xy // in radii from the middle of the crown

const int LOBES = 6;

// A middle and a radius. A conifer's are tiers.
const vec4 BROADLEAF[LOBES] =
    vec4[](vec4(0.0, 0.3, 0.0, 0.68), vec4(0.5, -0.05, 0.05, 0.54), vec4(0.1, 0.02, 0.52, 0.5),
           vec4(-0.44, -0.1, 0.3, 0.56), vec4(-0.38, 0.06, -0.36, 0.5), vec4(0.2, -0.12, -0.5, 0.54));
const vec4 CONIFER[LOBES] =
    vec4[](vec4(0.0, -0.55, 0.0, 0.84), vec4(0.0, -0.12, 0.0, 0.68), vec4(0.0, 0.28, 0.0, 0.52),
           vec4(0.0, 0.64, 0.0, 0.37), vec4(0.0, 0.95, 0.0, 0.23), vec4(0.0, 1.2, 0.0, 0.11));

struct Crown {
    float cover; // positive inside
    vec3 point;  // in radii from its middle
    vec3 normal;
};

Crown look_at_crown(mat3 view, bool conifer, float variety, float leaves) {
    float angle = 40.0 * variety;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    float squash = conifer ? mix(0.7, 1.0, view[2].y) : 1.0;
    float cover = -1.0;
    vec3 nearest = vec3(0.0, 0.0, -9.0);
    vec3 normal = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < LOBES; i++) {
        vec4 lobe = conifer ? CONIFER[i] : BROADLEAF[i];
        lobe.xz = turn * lobe.xz;
        vec3 middle = lobe.xyz * view;
        vec2 off = (PLACE - middle.xy) / (lobe.w * vec2(1.0, squash));
        float within = 1.0 - dot(off, off) + leaves;
        float bulge = sqrt(max(within, 0.0));
        float depth = middle.z + (conifer ? float(i) : lobe.w * bulge);
        cover = max(cover, within);
        if (within > -0.2 && depth > nearest.z) {
            nearest = vec3(PLACE, depth);
            normal = vec3(off, bulge);
        }
    }
    return Crown(cover, view * vec3(PLACE, conifer ? 0.2 : nearest.z), view * normalize(normal));
}

void draw_tree(inout Surface surface) {
    float variety = surface.data.x;
    if (IS_SHADOW) {
        finish(surface, SHADE.rgb, SHADE.a * (1.0 - smoothstep(0.45, 0.95, length(PLACE))));
        return;
    }
    bool conifer = surface.data.y > 0.5;
    vec4 leaves = grain(PLACE + 64.0 * variety, 13.0);
    vec3 right = rightwards(surface.to_eye);
    Crown crown = look_at_crown(mat3(right, cross(surface.to_eye, right), surface.to_eye), conifer, variety,
                                0.6 * (leaves.g - 0.55));

    float tone = fract(variety * 17.0);
    vec3 color = conifer ? mix(vec3(0.22, 0.39, 0.27), vec3(0.32, 0.48, 0.29), tone)
                         : mix(vec3(0.24, 0.42, 0.21), vec3(0.45, 0.55, 0.23), tone * tone);
    color = mix(color, v_color.rgb, v_color.a) * (0.84 + 0.32 * leaves.b);
    float sun = sunlight(normalize(crown.normal + 0.7 * crown.point));
    float light = (0.38 + 0.56 * sun + 0.2 * crown.point.y) * (0.3 + 0.7 * surface.data.z);
    bool trunk = abs(PLACE.x) < 0.08 && PLACE.y < 0.0 && PLACE.y > -1.1 * length(surface.to_eye.xz);
    color =
        crown.cover > -0.2 ? illuminate(color, light) * min(1.0 + 0.5 * light, 1.0) : vec3(0.24, 0.19, 0.15);
    finish(surface, color, max(0.5 + crown.cover, float(trunk)));
}
#endif
