/* A program: its window or its headless run, its loop and its input. */
#ifndef DIORAMA_APP_H
#define DIORAMA_APP_H

#include <diorama/flags.h>
#include <diorama/platform.h>
#include <diorama/render.h>
#include <diorama/ui.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_app dio_app;

/* A camera that has not been aimed when loading ends is made to frame the scene.
 *
 * Any callback may be NULL. In a browser dio_run returns at once and the app lives on, so whatever `user`
 * points to must be static or allocated. */
typedef struct dio_app_desc {
    const char *title;
    int argc;
    char **argv;
    void *user;

    void (*start)(dio_app *app);
    void (*loaded)(dio_app *app);                /* once, when the loads that `start` began have settled */
    void (*update)(dio_app *app, float seconds); /* each frame after that, once clips have moved on */
    void (*draw)(dio_app *app);                  /* before the main view: the place to fill render targets */
    void (*stop)(dio_app *app);

    uint32_t width; /* zero means 1280 x 720 */
    uint32_t height;
    dio_quality quality;
    dio_channel channel;
    bool headless;

    /* For --help, and the program's own flags, which are filled in before `start`. */
    const char *usage;
    const char *about;
    const dio_flag *flags;
} dio_app_desc;

/* Reads the common flags (docs/command-line.md), runs the program, and returns its exit status. With no
 * display it writes one picture instead, and says so. */
int dio_run(const dio_app_desc *desc);

/* ---- For a program, or a test, with a loop of its own. These read no flags ---- */

/* Opens the window and calls `start`. NULL on failure. */
dio_app *dio_app_create(const dio_app_desc *desc, dio_error *error);

/* Calls `stop`, and frees the app with its scene, its assets and every GPU object. */
void dio_app_destroy(dio_app *app);

/* Reads input, moves loads and clips along, and calls `loaded` and `update`. A headless app first waits
 * for every load, so that it repeats exactly. False once the app has quit. */
bool dio_app_step(dio_app *app, float seconds);

/* Calls `draw`, then draws the scene and shows it. */
bool dio_app_draw(dio_app *app, dio_error *error);

/* Calls `draw`, then draws the scene into new pixels of the app's size. */
bool dio_app_capture(dio_app *app, dio_channel channel, dio_pixels *pixels, dio_error *error);

/* ---- While it runs ---- */

dio_assets *dio_app_assets(dio_app *app);
dio_scene *dio_app_scene(dio_app *app);
dio_renderer *dio_app_renderer(dio_app *app);
void *dio_app_user(const dio_app *app);
bool dio_app_headless(const dio_app *app);

/* Whether the run must repeat: it is headless, recorded or replayed. Such a run should start from no saved
 * game, and leave none. */
bool dio_app_must_repeat(const dio_app *app);

/* What --quality chose, or else the desc. `given`, which may be NULL, says which. */
dio_quality dio_app_quality(const dio_app *app, bool *given);

/* The interface, to use in `update`. A page fetches its typeface at the first call, so one in `start` has the
 * text there from the first frame. */
dio_ui *dio_app_ui(dio_app *app);

/* The app's sound (diorama/audio.h), with its ears at the camera and its volumes saved under the app's title.
 * NULL when memory is out. */
struct dio_audio *dio_app_audio(dio_app *app);

/* Width over height. */
float dio_app_aspect(const dio_app *app);

/* A headless run applies --eye, --target and --fov after each update. This does it early, for an update that
 * reads the camera. Returns whether --eye has moved it. */
bool dio_app_apply_camera_flags(dio_app *app);

/* Ends the program after this frame. With a status other than 0, a headless run writes nothing. */
void dio_app_quit(dio_app *app, int status);

/* Logs an error, and quits with that status: 1, or DIO_EXIT_USAGE. */
DIO_PRINTF(3) void dio_app_fail(dio_app *app, int status, const char *format, ...);

/* Adds to the hash that --record stores for this frame and --replay compares. In a frame with such a call,
 * that is all that the hash covers; in any other, it covers where each spawned entity is and whether it is
 * hidden. */
void dio_app_hash_state(dio_app *app, const void *bytes, size_t size);

/* While held, as with unsaved work, closing the window does not end the program: dio_app_quit_asked is true
 * for that frame instead. A browser asks its own question before it leaves the page. */
void dio_app_hold_quit(dio_app *app, bool held);
bool dio_app_quit_asked(const dio_app *app);

/* The latest file that was dropped on the window or the canvas, once, as a path that any load takes. NULL if
 * there is none, and while dio_app_must_repeat. It lasts for this frame. A page takes no files until the
 * first call, and a file that it gets cannot refer to others. */
const char *dio_app_dropped_file(dio_app *app);

/* From `loaded`, when what has arrived calls for more: `loaded` is called again once that has settled too. */
void dio_app_keep_loading(dio_app *app);

/* Likewise, for what is not an asset, such as a server: `loaded` is called again in the next frame. */
void dio_app_keep_waiting(dio_app *app);

/* The path of a file that ships with the program, wherever that was started from: beside the executable, or
 * beside the page. The text lasts as long as the app. When memory is out it is `name` itself. */
const char *dio_app_path(dio_app *app, const char *name);

/* dio_model_open on the app's store. */
dio_model dio_model_load(dio_app *app, const char *path);

/* ---- Input. Changes are those since the previous frame ---- */

#define DIO_MAX_TOUCHES 5

typedef struct dio_touch {
    int32_t id;
    dio_vec2 position;
} dio_touch;

/* Positions run from (0, 0) at the top left to (1, 1), as dio_camera_ray takes them. Drags are in heights
 * of the view, right and down. The first finger also acts as the pointer and its left button. */
typedef struct dio_input {
    dio_vec2 pointer;
    dio_vec2 drag;           /* with the left button, or one finger */
    dio_vec2 secondary_drag; /* with another button, or two fingers */
    float zoom;              /* wheel notches away from the user; a pinch counts too */
    dio_vec2 look;           /* raw mouse motion in pixels, during mouse look */
    bool looking;
    dio_vec2 sticks[2]; /* left and right; -1 to 1, right and down, with a dead zone */
    uint32_t touch_count;
    dio_touch touches[DIO_MAX_TOUCHES];
    bool dragged; /* the left button's latest press has gone too far for a click, or gained a second finger */
    bool clicked; /* it was let go in this frame, and had not */
} dio_input;

const dio_input *dio_app_input(const dio_app *app);

/* From the scene's camera through the pointer, for dio_scene_pick. */
dio_ray dio_app_pointer_ray(dio_app *app);

/* Losing focus releases every key. A tap within one frame is both pressed and released. */
bool dio_key_down(const dio_app *app, dio_key key);
bool dio_key_pressed(const dio_app *app, dio_key key);
bool dio_key_released(const dio_app *app, dio_key key);

/* While wanted, a click hides the pointer and starts mouse look. Escape ends it, and is reported as a press
 * of DIO_KEY_ESCAPE; another click starts it again. */
void dio_app_want_mouse_look(dio_app *app, bool wanted);

/* A browser grants it a little later, and only just after a click or a key; the player can also leave it at
 * any time. So ask how things stand rather than remembering. A headless app never has it. */
void dio_app_set_fullscreen(dio_app *app, bool fullscreen);
bool dio_app_fullscreen(const dio_app *app);

/* ---- A camera that circles its target ---- */

/* Start zeroed. */
typedef struct dio_orbit {
    float min_distance;
    float max_distance; /* zero means no limit */
    dio_vec2 turn;      /* the motion that is still easing in */
    dio_vec2 pan;
    float zoom;
} dio_orbit;

/* Drag or the left stick turns, the wheel or a pinch zooms, and a secondary drag pans. */
void dio_orbit_update(dio_orbit *orbit, dio_camera *camera, const dio_input *input, float seconds);

/* ---- A camera that flies freely ---- */

/* Start zeroed. */
typedef struct dio_fly {
    float speed;       /* metres a second; zero means 6 */
    dio_vec3 velocity; /* which eases towards what the keys ask for */
} dio_fly;

/* While the right button is held, or during mouse look, the mouse looks, WASD flies, Q and E sink and rise,
 * Shift hurries and the wheel sets the speed. Otherwise the wheel moves in and out, a middle-button drag
 * pans, and a drag with Alt circles the target. A gamepad's sticks fly and look. */
void dio_fly_update(dio_fly *fly, dio_camera *camera, const dio_app *app, float seconds);

/* ---- A stage for looking at one thing, as `dio view` does ---- */

/* Start zeroed. */
typedef struct dio_viewer {
    dio_orbit orbit;
    dio_entity floor;
    dio_bounds bounds;
} dio_viewer;

/* Frames `bounds` with the scene's camera, and lays a floor below that shows only shadows. */
void dio_viewer_stage(dio_viewer *viewer, dio_app *app, dio_bounds bounds);

/* Orbits, and keeps the shadows' reach in step with the zoom. */
void dio_viewer_update(dio_viewer *viewer, dio_app *app, float seconds);

/* Plays a clip, and returns the bounds that the entity stays within meanwhile, from a few poses. */
dio_bounds dio_viewer_play(dio_app *app, dio_entity entity, dio_model model, const dio_play_desc *play);

#ifdef __cplusplus
}
#endif

#endif
