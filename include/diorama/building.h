/* The rules of digging and building on a land, and aiming at it. docs/building.md is the manual.
 *
 * A server and its clients call the same dio_edit_judge, so a ghost is red only where the server would
 * refuse, and stands where the server would put the piece. Nothing here changes a land. Link diorama::sim. */
#ifndef DIORAMA_BUILDING_H
#define DIORAMA_BUILDING_H

#include <diorama/land.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_EDIT_REACH 6.0f /* metres, measured level */
#define DIO_EDITS_PER_SECOND 8
#define DIO_MAX_PIECES 500 /* of one player */
#define DIO_CELL_METRES 2.0f
#define DIO_MAX_BRUSH 3
#define DIO_MAX_GROUND_CHANGES 25 /* the corners under the largest brush */

typedef enum dio_tool {
    DIO_TOOL_RAISE,
    DIO_TOOL_LOWER,
    DIO_TOOL_FLATTEN,
    DIO_TOOL_PAINT,
    DIO_TOOL_BUILD,
    DIO_TOOL_DEMOLISH,
} dio_tool;

/* What a player asks for. It is the raw aim: the judge snaps it. */
typedef struct dio_edit {
    dio_tool tool;
    float x, z;
    uint32_t size;     /* of a brush: 1 is one corner or tile, 2 is three by three, 3 is five by five */
    dio_ground ground; /* to paint with */
    uint32_t kind;     /* to build */
    float turn;
    bool has_height; /* without one, a piece goes on the highest thing there */
    float height;
    char id[32]; /* of the prop to demolish */
} dio_edit;

/* Who asks. */
typedef struct dio_author {
    uint64_t id;
    dio_dvec3 feet;
    uint32_t pieces, deeds; /* that they own */
} dio_author;

typedef enum dio_refusal {
    DIO_ALLOWED,
    DIO_REFUSED_KIND,
    DIO_REFUSED_NUMBERS,
    DIO_REFUSED_BRUSH,
    DIO_REFUSED_BUDGET,
    DIO_REFUSED_SECOND_DEED,
    DIO_REFUSED_REACH,
    DIO_REFUSED_BOUNDS,
    DIO_REFUSED_LOCKED,
    DIO_REFUSED_PLOT,
    DIO_REFUSED_OTHERS_PIECES,
    DIO_REFUSED_UNLOADED,
    DIO_REFUSED_CROWDED,
    DIO_REFUSED_HEADROOM,
    DIO_REFUSED_EDGE,
    DIO_REFUSED_ROOF,
    DIO_REFUSED_OVERLAP,
    DIO_REFUSED_UNDER_PIECE,
    DIO_REFUSED_NO_CHANGE,
    DIO_REFUSED_NOTHING_THERE,
    DIO_REFUSAL_COUNT
} dio_refusal;

/* A sentence for the player; "" for DIO_ALLOWED. */
const char *dio_refusal_text(dio_refusal refusal);

/* A corner's new stored height or, for paint, a tile's new ground. */
typedef struct dio_ground_change {
    int32_t x, z;
    int16_t value;
} dio_ground_change;

typedef struct dio_ruling {
    dio_refusal refusal;
    dio_prop piece; /* as it would stand, even if refused, and with no id yet; or the one to demolish */
    uint32_t change_count;
    dio_ground_change changes[DIO_MAX_GROUND_CHANGES];
} dio_ruling;

dio_ruling dio_edit_judge(const dio_land *land, const dio_author *author, const dio_edit *edit);

/* The box that a prop takes up, and the tiles that a deed there claims. */
dio_bounds dio_prop_bounds(const dio_land_plan *plan, const dio_prop *prop);
dio_bounds dio_plot_bounds(dio_dvec3 post);

/* Aims `tool`, whose tool, size, ground, kind and turn are set, along a ray from the camera. What lies past
 * the author's reach is walked back to it. False if the ray leaves nothing to aim at. */
bool dio_edit_aim(const dio_land *land, const dio_author *author, dio_dvec3 eye, dio_vec3 way,
                  dio_edit *tool);

#ifdef __cplusplus
}
#endif

#endif
