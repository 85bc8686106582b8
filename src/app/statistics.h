/* The overlay that F3 shows in every program. */
#ifndef DIO_APP_STATISTICS_H
#define DIO_APP_STATISTICS_H

#include <diorama/app.h>

typedef struct dio_statistics {
    bool shown;
    double frame_began_at;
    double period_began_at; /* the figures are means over half a second */
    uint32_t frames;
    double busy_seconds;
    double worst_seconds;
    dio_buffer lines; /* each "name\tvalue\n" */
} dio_statistics;

void dio_statistics_begin_frame(dio_statistics *statistics);
void dio_statistics_end_frame(dio_statistics *statistics);
void dio_statistics_update(dio_app *app);
void dio_statistics_close(dio_app *app);

/* In desktop/ and web/. Called each frame that it is on, and once with NULL when it goes off. */
void dio_statistics_show(dio_app *app, const char *lines, bool changed);

#endif
