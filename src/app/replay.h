/* --record and --replay: each frame's length and input, with a hash of the state that they led to.
 * docs/command-line.md gives the format. */
#ifndef DIO_APP_REPLAY_H
#define DIO_APP_REPLAY_H

#include "platform/window.h"

#include <diorama/app.h>

/* Zeroed when there is neither. */
typedef struct dio_replay {
    bool recording;
    dio_json_writer events; /* of the tick to come */
    dio_json_writer ticks;
    uint32_t width, height; /* as last recorded or replayed */
    float pixel_ratio;
    bool touched; /* at the start */

    dio_data file;
    dio_json list;
    dio_json tick;
    uint32_t length;

    bool has_own_hash;
    uint64_t own_hash;
} dio_replay;

void dio_replay_open(dio_app *app, const char *path, bool record);
void dio_replay_close(dio_app *app);

/* Before `loaded`. A file that cannot be replayed ends the app. */
void dio_replay_prepare(dio_app *app);

/* True if an event from the window is to be ignored. */
bool dio_replay_take(dio_app *app, const dio_event *event);

/* Gives the tick's recorded input to the app, and returns its length. */
float dio_replay_begin_tick(dio_app *app, float seconds);
void dio_replay_end_tick(dio_app *app, float seconds);

/* What has been recorded so far, for dio_free. NULL when memory is out. */
char *dio_replay_text(dio_app *app);

#endif
