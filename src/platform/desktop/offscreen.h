/* A GL ES 3.0 context that needs no display. */
#ifndef DIO_PLATFORM_OFFSCREEN_H
#define DIO_PLATFORM_OFFSCREEN_H

#include <diorama/base.h>

typedef struct dio_offscreen {
    void *display;
    void *context;
} dio_offscreen;

bool dio_offscreen_open(dio_offscreen *offscreen, dio_error *error);
void dio_offscreen_make_current(const dio_offscreen *offscreen);
void dio_offscreen_close(dio_offscreen *offscreen);

#endif
