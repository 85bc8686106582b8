/* A person on a land: the character controller, with sprinting, dashing, wading and swimming.
 *
 * As with the controller, a step depends only on its arguments, and gives the same bits everywhere. Link
 * diorama::sim. */
#ifndef DIORAMA_WALKER_H
#define DIORAMA_WALKER_H

#include <diorama/character.h>
#include <diorama/land.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_WALKER_TICK_SECONDS 0.05f
#define DIO_WALKER_HEIGHT 1.7f
#define DIO_WALKER_STEP 0.5f

typedef struct dio_walker_input {
    dio_vec3 direction; /* level, in the world; a length of 1 or more is full speed */
    bool sprint;
    bool jump; /* this and the next are presses */
    bool dash;
} dio_walker_input;

/* Start from zero and dio_walker_teleport. */
typedef struct dio_walker {
    dio_character body;
    float dash_left, dash_wait; /* seconds */
    float depth;                /* of the water above its feet; zero on dry land */
    bool swimming;
} dio_walker;

void dio_walker_teleport(dio_walker *walker, dio_dvec3 feet, float heading);

/* One tick. It does nothing while the walker's own chunk is not loaded. */
void dio_walker_step(dio_walker *walker, const dio_walker_input *input, const dio_land *land);

/* Its feet and heading, `blend` of the way from the tick before last (0) to the last (1). */
dio_pose dio_walker_blended_pose(const dio_walker *walker, float blend);

/* "idle", "walk", "run", "jump", "fall", "swim" or "tread". */
const char *dio_walker_gait(const dio_walker *walker);

#ifdef __cplusplus
}
#endif

#endif
