/* Turns SDL's events into ours. */
#ifndef DIO_PLATFORM_SDL_EVENTS_H
#define DIO_PLATFORM_SDL_EVENTS_H

#include "base/buffer.h"
#include "platform/window.h"

#include <SDL.h>

enum {
    DIO_SDL_QUEUE = 4
}; /* the most that one SDL event turns into, with room to spare */

typedef struct dio_sdl_events {
    SDL_Window *window;
    SDL_GameController *pad;
    bool lock_wanted;
    dio_event queue[DIO_SDL_QUEUE];
    uint32_t queued;
    uint32_t taken;
    dio_buffer typed; /* text whose letters have yet to become events */
    size_t typed_taken;
    char *dropped; /* a path, for SDL_free */
    bool drop_taken;
} dio_sdl_events;

float dio_sdl_pixel_ratio(SDL_Window *window);
bool dio_sdl_events_poll(dio_sdl_events *events, dio_event *event);

#endif
