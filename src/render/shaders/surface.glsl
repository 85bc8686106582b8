// Reads a material at one fragment.

struct Surface {
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    vec3 normal;
    vec3 emissive;
    float occlusion;
    vec3 position; // in the world
    vec3 to_eye;
    vec2 uv;
    vec4 data;
};

const float DIELECTRIC_REFLECTANCE = 0.04;

vec3 normalize_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * inversesqrt(squared) : fallback;
}

// The normal on the side that is seen. Without vertex normals, triangles are flat.
vec3 geometric_normal(vec3 to_eye) {
    bool smoothed = (u_draw.w & DRAW_HAS_NORMALS) != 0 && v_normal != vec3(0.0);
    vec3 flat_normal = cross(dFdx(v_position), dFdy(v_position));
    return normalize_or(smoothed ? (gl_FrontFacing ? v_normal : -v_normal) : flat_normal, to_eye);
}

#ifdef TEXTURED
uniform sampler2D u_base_color;
uniform sampler2D u_metallic_roughness;
uniform sampler2D u_normal;
uniform sampler2D u_occlusion;
uniform sampler2D u_emissive;

bool has_texture(int slot) {
    return (material_modes.x & (1 << slot)) != 0;
}

vec2 slot_uv(int slot) {
    int set = int(slot_u[slot].w);
    vec4 pair = set < 2 ? v_uv01 : v_uv23;
    vec3 uv = vec3((set & 1) == 0 ? pair.xy : pair.zw, 1.0);
    return vec2(dot(slot_u[slot].xyz, uv), dot(slot_v[slot].xyz, uv));
}

vec3 mapped_normal(vec3 seen_normal) {
    // The frame is built on the front side, and the result turned over for the back.
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = seen_normal * side;
    vec2 uv = slot_uv(SLOT_NORMAL);

    // Without tangents, the frame follows from how position and UV change across the screen.
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float winding = uv_x.x * uv_y.y < uv_y.x * uv_x.y ? -1.0 : 1.0;
    vec3 along_u = (uv_y.y * dFdx(v_position) - uv_x.y * dFdy(v_position)) * winding;
    vec3 along_v = (uv_x.x * dFdy(v_position) - uv_y.x * dFdx(v_position)) * winding;

    bool given = v_tangent.w != 0.0 && (u_draw.w & DRAW_HAS_NORMALS) != 0;
    vec3 tangent = given ? v_tangent.xyz : along_u;
    tangent = normalize_or(tangent - normal * dot(normal, tangent), vec3(0.0));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= (given ? v_tangent.w : -dot(bitangent, along_v)) < 0.0 ? -1.0 : 1.0; // V runs down the image

    vec3 bump = texture(u_normal, uv).xyz * 2.0 - 1.0;
    bump.xy *= surface_factors.z;
    return normalize_or(mat3(tangent, bitangent, normal) * bump, normal) * side;
}

// A metal-rough surface reflects mix(0.04, base, m) and scatters base * 0.96 (1 - m). Setting the
// brightness of those to the given specular and diffuse, and removing the base, leaves a quadratic in m.
void convert_spec_gloss(inout Surface surface, vec3 specular) {
    const float f0 = DIELECTRIC_REFLECTANCE;
    vec3 diffuse = surface.base_color * (1.0 - brightest(specular)) / (1.0 - f0);
    float b = luminance(diffuse) + luminance(specular) - 2.0 * f0;
    float c = f0 - luminance(specular);
    float metallic = c > 0.0 ? 0.0 : clamp((sqrt(b * b - 4.0 * f0 * c) - b) / (2.0 * f0), 0.0, 1.0);
    vec3 from_diffuse = diffuse / max(1.0 - metallic, 1e-4);
    vec3 from_specular = (specular - f0 * (1.0 - metallic)) / max(metallic, 1e-4);
    surface.base_color = clamp(mix(from_diffuse, from_specular, metallic * metallic), 0.0, 1.0);
    surface.metallic = metallic;
}

void read_textures(inout Surface surface) {
    surface.uv = v_uv01.xy;
    if (has_texture(SLOT_BASE_COLOR)) {
        vec4 texel = texture(u_base_color, slot_uv(SLOT_BASE_COLOR));
        surface.base_color *= texel.rgb;
        surface.alpha *= texel.a;
    }
    vec4 finish = vec4(1.0);
    if (has_texture(SLOT_METALLIC_ROUGHNESS)) {
        finish = texture(u_metallic_roughness, slot_uv(SLOT_METALLIC_ROUGHNESS));
    }
    if (material_modes.y == SHADING_SPEC_GLOSS) {
        surface.roughness = 1.0 - (1.0 - surface.roughness) * finish.a;
        convert_spec_gloss(surface, specular_factor.rgb * finish.rgb);
    } else {
        surface.roughness *= finish.g;
        surface.metallic *= finish.b;
    }
    if (has_texture(SLOT_NORMAL)) {
        surface.normal = mapped_normal(surface.normal);
    }
    if (has_texture(SLOT_OCCLUSION)) {
        surface.occlusion = mix(1.0, texture(u_occlusion, slot_uv(SLOT_OCCLUSION)).r, specular_factor.w);
    }
    if (has_texture(SLOT_EMISSIVE)) {
        surface.emissive *= texture(u_emissive, slot_uv(SLOT_EMISSIVE)).rgb;
    }
}
#endif

Surface read_surface(vec3 normal, vec3 to_eye) {
    vec4 color = base_color_factor * max(v_color, 0.0); // multisampling can extrapolate past a vertex
    Surface surface =
        Surface(color.rgb, color.a, surface_factors.x, surface_factors.y, normal, emissive_factor.rgb, 1.0,
                world_position(v_position), to_eye, vec2(0.0), vec4(0.0));
#ifdef TEXTURED
    read_textures(surface);
#endif
#ifdef HOOKED
    surface.data = v_data;
#endif
    return surface;
}
