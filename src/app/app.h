#ifndef DIO_APP_APP_H
#define DIO_APP_APP_H

#include "app/input.h"
#include "base/arena.h"

#define DIO_FRAME_SECONDS (1 / 60.0f)   /* of a headless or a measured frame */
#define DIO_LONGEST_FRAME_SECONDS 0.25f /* after a longer stall, the world does not jump to catch up */

/* What --size, --eye, --target and --fov ask for. */
typedef struct dio_camera_override {
    bool has_size;
    bool has_eye;
    bool has_target;
    dio_dvec3 eye;
    dio_dvec3 target;
    float fov; /* zero if not given */
} dio_camera_override;

struct dio_app {
    dio_app_desc desc;
    dio_camera_override override;
    dio_window *window;
    dio_assets *assets;
    dio_scene *scene;
    dio_renderer *renderer;
    dio_input_state input;
    dio_arena paths;
    bool started;
    bool loaded;
    bool quit;
    int status;
    double started_at;
    double load_seconds;
    uint32_t compiles_at_load;
    uint64_t logged_failure; /* a hash of the message of the last draw that failed */
};

/* dio_app_create, with a camera override. */
dio_app *dio_app_open(const dio_app_desc *desc, const dio_camera_override *override, dio_error *error);

/* Moves loads along and, once they have first settled, calls `loaded`. Returns whether that has happened. */
bool dio_app_load(dio_app *app);

/* dio_app_draw for a loop that carries on: a failure is logged, once. */
void dio_app_show(dio_app *app);

/* Draws without showing the result. */
bool dio_app_render(dio_app *app, dio_error *error);

/* state.c: the text for --state, or NULL when memory is out. Free it with dio_free. */
char *dio_app_state_json(dio_app *app);

#endif
