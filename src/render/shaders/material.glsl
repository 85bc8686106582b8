// A material's settings and textures.

layout(std140) uniform Material {
    vec4 base_color_factor;
    vec4 emissive_factor;    // w: the alpha cutoff
    vec4 specular_factor;    // w: the strength of occlusion
    vec4 surface_factors;    // metallic, roughness, normal scale
    ivec4 material_modes;    // a bit for each slot with a texture, shading, alpha mode
    vec4 slot_u[SLOT_COUNT]; // a row of the slot's UV transform; w: its UV set
    vec4 slot_v[SLOT_COUNT];
    vec4 parameters[HOOK_PARAMETERS];
};

const int SLOT_BASE_COLOR = 0;
const int SLOT_METALLIC_ROUGHNESS = 1;
const int SLOT_NORMAL = 2;
const int SLOT_OCCLUSION = 3;
const int SLOT_EMISSIVE = 4;

const int SHADING_UNLIT = 1;
const int SHADING_SPEC_GLOSS = 2;
const int SHADING_SHADOW_CATCHER = 3;

const int ALPHA_OPAQUE = 0;
const int ALPHA_MASK = 1;
const int ALPHA_BLEND = 2;

// u_draw holds the geometry's vertex count, its morph target count, its sets of four joints, and these bits.
const int DRAW_HAS_NORMALS = 1;
const int DRAW_IS_TRIANGLES = 2;
const int DRAW_HAS_LOOKS = 4;  // otherwise no instance is tinted or glows
const int DRAW_SOFT_EDGES = 8; // alpha becomes coverage
const int DRAW_GLIDES = 16;

#ifdef HOOKED
uniform sampler2D hook_texture_0;
uniform sampler2D hook_texture_1;
#endif
