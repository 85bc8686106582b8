/* The camera of a building or strategy game: orthographic, looking down at a slant on a place on the ground.
 * Link diorama::play.
 *
 *     static dio_isometric rig;
 *     dio_isometric_update(&rig, app, seconds);  // each frame
 *
 * The wheel or a pinch zooms about the pointer. A drag with the right or middle button or two fingers pans,
 * and so do W, A, S, D, the arrows and the left stick. */
#ifndef DIORAMA_ISOMETRIC_H
#define DIORAMA_ISOMETRIC_H

#include <diorama/app.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start zeroed. Any field may be changed at any time. */
typedef struct dio_isometric {
    dio_dvec3 focus;
    float zoom;      /* metres from the bottom of the view to its top; zero means 20 */
    float min_zoom;  /* zero means 8 */
    float max_zoom;  /* zero means 40 */
    float yaw;       /* about the Y axis. At zero the eye is towards +X and +Z */
    dio_bounds room; /* the focus keeps within its X and Z; zeroed, it goes anywhere */
    bool drag_pans;  /* the left button and one finger pan too */
    bool fog;        /* keep the scene's fog in a band that starts at the focus, at any zoom */
    float notches;   /* the zoom that is still easing in */
} dio_isometric;

/* Reads the input, and sets the scene's camera. */
void dio_isometric_update(dio_isometric *rig, dio_app *app, float seconds);

/* The camera alone, for another view or a scene without an app. */
dio_camera dio_isometric_camera(const dio_isometric *rig);

#ifdef __cplusplus
}
#endif

#endif
