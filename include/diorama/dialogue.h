/* Conversations: lines that wait their turn, each with a speaker and perhaps some choices. docs/host.md is
 * the manual.
 *
 * How a line looks is up to a renderer. The game writes its own, or names dio_dialogue_box. */
#ifndef DIORAMA_DIALOGUE_H
#define DIORAMA_DIALOGUE_H

#include <diorama/actions.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_CHOICES 6
#define DIO_UNANSWERED (-1)

typedef struct dio_dialogue dio_dialogue;

typedef struct dio_dialogue_line {
    const char *speaker; /* may be NULL */
    const char *text;
    const char *choices[DIO_MAX_CHOICES]; /* up to the first NULL */
    uint64_t tag;                         /* the game's own, to know the line by when it is answered */
} dio_dialogue_line;

/* The line on show. */
typedef struct dio_dialogue_turn {
    dio_dialogue_line line; /* none of its texts is NULL, up to `choice_count` */
    uint32_t choice_count;
    float seconds; /* since it appeared */

    /* The renderer's, and zero when the line appears. */
    uint32_t highlighted;
    dio_key pressed;
} dio_dialogue_turn;

/* Shows a line for one frame. Returns the index of the choice that was made, or zero to pass a line without
 * choices, or else DIO_UNANSWERED. */
typedef int dio_dialogue_render_fn(void *user, dio_app *app, dio_dialogue_turn *turn);

/* The interface's own: a box at the foot of the screen. A click, a tap or a digit picks a choice. So do
 * Enter, Space and the pad's south button, for the one that the arrows or the pad have lit. */
dio_dialogue_render_fn dio_dialogue_box;

typedef struct dio_dialogue_desc {
    dio_dialogue_render_fn *renderer;

    /* May be NULL. It may say more, or clear what is waiting. */
    void (*answered)(void *user, dio_dialogue *dialogue, const dio_dialogue_line *line, uint32_t choice);
    void *user;
    dio_actions *actions; /* if given, they are off while a line is on show */
} dio_dialogue_desc;

/* NULL on failure. Destroy it before its app, and not from one of its own callbacks. */
dio_dialogue *dio_dialogue_create(dio_app *app, const dio_dialogue_desc *desc, dio_error *error);
void dio_dialogue_destroy(dio_dialogue *dialogue);

/* Copies a line to the back of the queue. False when memory is out. */
bool dio_dialogue_say(dio_dialogue *dialogue, const dio_dialogue_line *line);

/* Call it in each `update`. */
void dio_dialogue_update(dio_dialogue *dialogue, float seconds);

/* Whether a line is on show or waiting. */
bool dio_dialogue_active(const dio_dialogue *dialogue);

/* Drops every line, unanswered. Not for a renderer to call. */
void dio_dialogue_clear(dio_dialogue *dialogue);

#ifdef __cplusplus
}
#endif

#endif
