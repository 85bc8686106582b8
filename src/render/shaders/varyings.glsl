// From the vertex shader to the fragment shader. A shadow of something opaque needs none of them.

#if !defined(SHADOW_PASS) || defined(MASKED)
#define SHADED
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec4 v_color;     // the vertex's colour times the entity's tint
flat VARYING vec4 v_look; // the entity's emissive light, or in a data channel its row; w: its opacity
flat VARYING vec3 v_glow; // multiplies the material's emissive light
#ifdef HOOKED
flat VARYING vec4 v_data;
#endif
#endif

#ifdef TEXTURED
VARYING vec4 v_tangent;
VARYING vec4 v_uv01;
VARYING vec4 v_uv23;
#endif
