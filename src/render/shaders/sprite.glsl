// What both stages of a sprite know. scene/effects.h has the same bits.

const int SPRITE_LINE = 1;
const int SPRITE_UPRIGHT = 2;
const int SPRITE_IN_PIXELS = 4;
const int SPRITE_ON_TOP = 8;
const int SPRITE_ADDITIVE = 16;
const int SPRITE_TEXTURED = 32;

// A billboard's corner and its UV; or pixels along and across a line, its length and its radius.
VARYING vec4 v_shape;
VARYING vec4 v_color;
flat VARYING int v_flags;
