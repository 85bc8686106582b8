#ifndef DIO_APP_APP_H
#define DIO_APP_APP_H

#include "app/input.h"
#include "app/replay.h"
#include "app/statistics.h"
#include "base/arena.h"
#include "ui/ui.h"

#define DIO_FRAME_SECONDS (1 / 60.0f)   /* of a headless or a measured frame */
#define DIO_LONGEST_FRAME_SECONDS 0.25f /* after a longer stall, the world does not jump to catch up */

/* What the common flags ask for that an app's desc has no place for. */
typedef struct dio_app_overrides {
    bool has_size;
    bool has_eye;
    bool has_target;
    dio_dvec3 eye;
    dio_dvec3 target;
    float fov;         /* zero if not given */
    float pixel_ratio; /* likewise */
    bool has_quality;
    const char *shaders;
    const char *saves;
    const char *record;
    const char *replay;
} dio_app_overrides;

/* The parts that an app can have. They get events and start a frame in this order, and end a frame and close
 * in the opposite one. */
typedef enum dio_app_slot {
    DIO_PART_SHADERS,
    DIO_PART_HOST,
    DIO_PART_TOUCH_BUTTONS,
    DIO_PART_INTERFACE,
    DIO_PART_ACTIONS,
    DIO_PART_MAP,
    DIO_PART_AUDIO,
    DIO_PARTS
} dio_app_slot;

/* Something that joins an app's frames when a program first asks for it, so that only such a program links
 * it. Any callback may be NULL. */
typedef struct dio_app_part {
    bool (*take_event)(dio_app *app, void *user,
                       const dio_event *event); /* true keeps it from later parts and the game */
    void (*before_update)(dio_app *app, void *user, float seconds);
    void (*after_update)(dio_app *app, void *user, float seconds);
    void (*write_state)(dio_app *app, void *user,
                        dio_json_writer *json); /* further members, outside the hash */
    void (*close)(dio_app *app, void *user);
    bool (*load)(dio_app *app, void *user); /* as assets move along; false holds `loaded` back */
} dio_app_part;

typedef struct dio_app_member {
    dio_app_part part;
    void *user;
} dio_app_member;

struct dio_app {
    dio_app_desc desc;
    dio_app_overrides override;
    dio_window *window;
    dio_assets *assets;
    dio_scene *scene;
    dio_renderer *renderer;
    dio_input_state input;
    dio_arena paths;
    dio_app_member members[DIO_PARTS];
    dio_ui ui;
    dio_statistics statistics;
    dio_replay replay;
    bool touched;             /* more lately than a key was pressed, or from the start on a phone */
    DIO_ARRAY(dio_event) fed; /* events that come from the program, not the window */
    uint64_t frame;           /* how many updates there have been */
    bool started;
    bool loaded, waiting;
    bool quit;
    bool quit_held;
    bool quit_asked;
    int status;
    double started_at;
    double load_seconds;
    uint32_t compiles_at_load;
    uint64_t logged_failure; /* a hash of the message of the last draw that failed */
};

/* dio_app_create, with a camera override. */
dio_app *dio_app_open(const dio_app_desc *desc, const dio_app_overrides *override, dio_error *error);

/* Fills a slot. Until then its member is zeroed. */
void dio_app_join(dio_app *app, dio_app_slot slot, const dio_app_part *part, void *user);

/* Pixels in a point. */
float dio_app_pixel_ratio(const dio_app *app);

/* Gives an event to the parts, and if none takes it, to the game's input. */
void dio_app_route(dio_app *app, const dio_event *event);

/* Has the next frame act as if the window had sent this. False when memory is out. */
bool dio_app_feed(dio_app *app, dio_event event);

/* shader_reload.c: follows a folder of the engine's shaders. */
void dio_app_reload_shaders(dio_app *app, const char *folder);

/* Moves loads along and, once they have first settled, calls `loaded`. Returns whether that has happened. */
bool dio_app_load(dio_app *app);

/* dio_app_draw for a loop that carries on: a failure is logged, once. */
void dio_app_show(dio_app *app);

/* Draws without showing the result. */
bool dio_app_render(dio_app *app, dio_error *error);

/* state.c: "name" or "name/node", as dio_scene_find takes it. An entity without a name is "#" and its index.
 */
void dio_append_entity_id(dio_buffer *id, const dio_scene *scene, dio_entity entity);

/* state.c: the text for --state, or NULL when memory is out. Free it with dio_free. */
char *dio_app_state_json(dio_app *app);

#endif
