/* A player's tool for digging and building on a land: it aims, draws what would happen, and says when to ask.
 * docs/building.md is the manual. Link diorama::play.
 *
 *     dio_tool_result result = dio_build_tool_update(&tool, scene, &input);
 *     if (result.used) {
 *         dio_client_edit(client, &result.edit);
 *     }
 */
#ifndef DIORAMA_BUILD_TOOL_H
#define DIORAMA_BUILD_TOOL_H

#include <diorama/building.h>
#include <diorama/effects.h>
#include <diorama/tiles.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start zeroed. */
typedef struct dio_build_tool {
    dio_edit choice; /* set its tool, size, ground, kind and turn at any time */

    dio_ghost ghost;
    bool held;
    float wait_seconds;  /* before a held button repeats */
    dio_dvec3 last_used; /* the target of this press's latest edit */
} dio_build_tool;

typedef struct dio_tool_input {
    const dio_land *land;
    dio_author author;
    dio_ray ray;
    dio_model model;    /* of the chosen kind */
    bool pressed, down; /* the button that uses it: in this frame, and now */
    float seconds;
} dio_tool_input;

typedef struct dio_tool_result {
    dio_refusal refusal; /* why what it shows is red */
    bool used;           /* send `edit`, even a refused one: the server is the judge */
    dio_edit edit;
} dio_tool_result;

/* Shows the ghost of a piece, a brush on the ground, or a box round what would be demolished. While the
 * button is held, shaping the ground repeats on one spot, and everything else on each new target. */
dio_tool_result dio_build_tool_update(dio_build_tool *tool, dio_scene *scene, const dio_tool_input *input);

/* Call it instead, in a frame when the tool is not in hand. */
void dio_build_tool_put_away(dio_build_tool *tool, dio_scene *scene);

/* Draws, for this frame, a line on pegs round the plot that a deed there claims. */
void dio_plot_outline(dio_scene *scene, const dio_land *land, dio_dvec3 post, dio_ink ink);

#ifdef __cplusplus
}
#endif

#endif
