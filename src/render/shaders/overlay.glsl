// What both stages of an overlay shape know. render/overlay.h describes the rows.

const float PAINT_COVERAGE = 1.0;
const float PAINT_PICTURE = 2.0;

VARYING vec4 v_place; // pixels from the shape's middle, and from the top left of the picture
VARYING vec2 v_uv;
VARYING vec4 v_fill;
flat VARYING vec4 v_clip;
flat VARYING vec4 v_edge;
flat VARYING vec4 v_border;
flat VARYING vec3 v_shape; // half its size, and its paint
