#include "platform/window.h"

#include "base/memory.h"
#include "platform/desktop/offscreen.h"
#include "platform/desktop/sdl_events.h"

#define SUBSYSTEMS (SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER)

/* Without vertical sync, as under Xvfb, a light scene would otherwise spin a core. */
#define SHORTEST_FRAME_SECONDS (1.0 / 250)

struct dio_window {
    dio_window_desc desc;
    dio_offscreen offscreen;
    bool sdl_started;
    SDL_GLContext context;
    dio_sdl_events events;
    double presented_at;
};

/* Where no display answers, SDL falls back to drivers that show nothing. That counts as a failure. */
static bool start_subsystems(Uint32 subsystems) {
    if (SDL_InitSubSystem(subsystems) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0) {
        return true;
    }
    SDL_QuitSubSystem(subsystems);
    SDL_SetError("there is no display");
    return false;
}

bool dio_display_available(void) {
#ifdef __linux__
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER")) {
        return false;
    }
#endif
    /* On success the connection stays open. An X server resets when its last client leaves, and would refuse
     * the window that follows. */
    return SDL_WasInit(SDL_INIT_VIDEO) || start_subsystems(SDL_INIT_VIDEO);
}

static bool open_visible(dio_window *window, dio_error *error) {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    window->sdl_started = start_subsystems(SUBSYSTEMS);
    if (window->sdl_started) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window->events.window = SDL_CreateWindow(
            window->desc.title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)window->desc.width,
            (int)window->desc.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    window->context = window->events.window ? SDL_GL_CreateContext(window->events.window) : NULL;
    if (!window->context) {
        return dio_fail(error, DIO_ERROR_GRAPHICS, "cannot open an OpenGL ES 3.0 window: %s", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* or an input method would swallow the keys of a game */
    return true;
}

dio_window *dio_window_open(const dio_window_desc *desc, dio_error *error) {
    dio_window *window = dio_new(dio_window);
    if (!window) {
        dio_fail_memory(error);
        return NULL;
    }
    window->desc = *desc;
    if (desc->headless ? dio_offscreen_open(&window->offscreen, error) : open_visible(window, error)) {
        return window;
    }
    dio_window_close(window);
    return NULL;
}

void dio_window_close(dio_window *window) {
    if (!window) {
        return;
    }
    dio_offscreen_close(&window->offscreen);
    dio_buffer_free(&window->events.typed);
    SDL_free(window->events.dropped);
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->events.window) {
        SDL_DestroyWindow(window->events.window);
    }
    if (window->sdl_started) {
        SDL_QuitSubSystem(SUBSYSTEMS);
    }
    dio_free(window);
}

void dio_window_make_current(dio_window *window) {
    if (window->desc.headless) {
        dio_offscreen_make_current(&window->offscreen);
    } else {
        SDL_GL_MakeCurrent(window->events.window, window->context);
    }
}

void dio_window_size(const dio_window *window, uint32_t *width, uint32_t *height) {
    int pixels_wide = (int)window->desc.width;
    int pixels_high = (int)window->desc.height;
    if (!window->desc.headless) {
        SDL_GL_GetDrawableSize(window->events.window, &pixels_wide, &pixels_high);
    }
    *width = (uint32_t)DIO_MAX(pixels_wide, 1);
    *height = (uint32_t)DIO_MAX(pixels_high, 1);
}

float dio_window_pixel_ratio(const dio_window *window) {
    return window->desc.headless ? 1 : dio_sdl_pixel_ratio(window->events.window);
}

bool dio_window_prefers_touch(const dio_window *window) {
    (void)window;
    return false;
}

bool dio_window_poll(dio_window *window, dio_event *event) {
    return !window->desc.headless && dio_sdl_events_poll(&window->events, event);
}

void dio_window_present(dio_window *window) {
    SDL_GL_SwapWindow(window->events.window);
    double early = window->presented_at + SHORTEST_FRAME_SECONDS - dio_clock();
    if (early > 0) {
        SDL_Delay((Uint32)(early * 1000));
    }
    window->presented_at = dio_clock();
}

void dio_window_want_lock(dio_window *window, bool wanted) {
    window->events.lock_wanted = wanted;
}

void dio_window_set_fullscreen(dio_window *window, bool fullscreen) {
    if (!window->desc.headless) {
        SDL_SetWindowFullscreen(window->events.window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

bool dio_window_fullscreen(const dio_window *window) {
    return !window->desc.headless && (SDL_GetWindowFlags(window->events.window) & SDL_WINDOW_FULLSCREEN);
}

void dio_window_want_text(dio_window *window, bool wanted) {
    if (!window->desc.headless && wanted != (bool)SDL_IsTextInputActive()) {
        (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}

void dio_window_want_shortcuts(dio_window *window) {
    (void)window;
}

void dio_window_hold_close(dio_window *window, bool held) {
    (void)window;
    (void)held;
}

const char *dio_window_dropped_file(dio_window *window) {
    bool taken = window->events.drop_taken;
    window->events.drop_taken = true;
    return taken ? NULL : window->events.dropped;
}

void dio_window_copy_text(dio_window *window, const char *text) {
    if (!window->desc.headless) {
        SDL_SetClipboardText(text);
    }
}
