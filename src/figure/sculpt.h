/* The few forms that the whole figure is made of. Each becomes one grid of the builder. */
#ifndef DIO_FIGURE_SCULPT_H
#define DIO_FIGURE_SCULPT_H

#include "figure/rig.h"

#include <diorama/figure.h>

/* The first two are materials of their own, which outfits replace. The rest are vertex colours. */
/* clang-format off */
typedef enum figure_paint {
    PAINT_TUNIC, PAINT_SCARF,
    PAINT_SKIN, PAINT_BLUSH, PAINT_HAIR, PAINT_BROW, PAINT_EYE_WHITE, PAINT_IRIS, PAINT_INK, PAINT_MOUTH,
    PAINT_TONGUE, PAINT_LINEN, PAINT_TROUSERS, PAINT_LEATHER, PAINT_SUEDE, PAINT_SOLE, PAINT_BRASS,
    PAINT_COUNT
} figure_paint;
/* clang-format on */

enum {
    FIGURE_MOST_POINTS = 512,
    FIGURE_MOST_RINGS = 12,
};

extern const char *const DIO_FIGURE_MATERIALS[]; /* for PAINT_TUNIC, PAINT_SCARF, and all other paints */

typedef struct figure_point {
    dio_vec3 position;
    dio_color color;
    figure_bone bone, other_bone;
    float share; /* the other bone's */
} figure_point;

typedef struct figure_sculptor {
    dio_builder *builder;
    dio_color palette[PAINT_COUNT];
    figure_point points[FIGURE_MOST_POINTS]; /* of the form in hand */
    uint32_t count;
} figure_sculptor;

/* What a form is made of and carried by. */
typedef struct figure_finish {
    figure_paint paint;
    figure_bone bone;
    bool paired;                       /* made on the left, and mirrored to the right */
    void (*rule)(figure_point *point); /* moves points or changes their bones; may be NULL */
} figure_finish;

/* A level slice through an upright form. A width of zero closes an end, and a shade of zero ends a list. */
typedef struct figure_ring {
    float y, width, depth, z; /* half of the width and of the depth */
    float shade;              /* below 1 where little light reaches */
} figure_ring;

typedef struct figure_stack {
    figure_finish finish;
    uint32_t sides;
    float x;
    float squareness;                     /* from 0 for an ellipse to 1 for a box */
    figure_ring rings[FIGURE_MOST_RINGS]; /* going up the outside */
} figure_stack;

/* An ellipsoid, or a rounded box. */
typedef struct figure_blob {
    figure_finish finish;
    uint32_t sides;
    dio_vec3 center, radii, turn;
    float squareness;
} figure_blob;

typedef enum figure_taper {
    TAPER_LOCK,   /* full near the root, and pointed at the tip */
    TAPER_STROKE, /* round at both ends */
    TAPER_RIBBON, /* widens, and ends in a point */
} figure_taper;

/* A flattened tube along a curve that starts at path[0], leans toward path[1] and ends at path[2]. */
typedef struct figure_strand {
    figure_finish finish;
    figure_taper taper;
    dio_vec3 path[3];
    float width, depth; /* halves, at the fullest */
    float shade;
    dio_vec3
        facing; /* its flat side. If zero, the path is in the head's (yaw, pitch, lift), and lies on it */
} figure_strand;

/* A paint, darkened as shadows are in warm light: blue goes first. */
dio_color dio_figure_shade(dio_color color, float shade);
void dio_figure_add_point(figure_sculptor *s, dio_vec3 position, dio_color color);

/* Makes a tube of the points so far, in rows of `columns` that each go anticlockwise round the next. */
void dio_figure_close_form(figure_sculptor *s, const figure_finish *finish, uint32_t columns);
void dio_figure_stack(figure_sculptor *s, const figure_stack *stack);
void dio_figure_blob(figure_sculptor *s, const figure_blob *blob);
void dio_figure_strand(figure_sculptor *s, const figure_strand *strand);

/* A direction from the middle of the head, by degrees to the left and up, and the point of the skin that way,
 * lifted by some metres. */
dio_vec3 dio_figure_bearing(float yaw, float pitch);
dio_vec3 dio_figure_head_point(dio_vec3 bearing, float lift);

/* body.c, face.c and hair.c */
void dio_figure_sculpt_body(figure_sculptor *s);
void dio_figure_sculpt_face(figure_sculptor *s);
void dio_figure_sculpt_hair(figure_sculptor *s, const dio_figure_desc *desc);

#endif
