#include "base/memory.h"
#include "platform/image.h"

#include <SDL_image.h>
#include <pthread.h>

static void start_decoders(void) {
    IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_WEBP); /* the lazy start inside IMG_Load would race */
}

static SDL_Surface *load_rgba(dio_bytes source) {
    SDL_Surface *surface = IMG_Load_RW(SDL_RWFromConstMem(source.data, (int)source.size), 1);
    if (!surface || surface->format->format == SDL_PIXELFORMAT_RGBA32) {
        return surface;
    }
    SDL_Surface *converted = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
    SDL_FreeSurface(surface);
    return converted;
}

static void run_decode(void *user) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_decoders);

    dio_image_decode *decode = user;
    SDL_Surface *surface = load_rgba(decode->source);
    if (!surface) {
        decode->status = DIO_ERROR_SYNTAX;
        SDL_strlcpy(decode->cause, SDL_GetError(), sizeof decode->cause);
        SDL_TLSCleanup(); /* SDL frees a thread's error text by itself only for threads that it started */
        return;
    }
    size_t row_bytes = (size_t)surface->w * 4;
    dio_pixels pixels = {(uint32_t)surface->w, (uint32_t)surface->h,
                         dio_alloc_raw((size_t)surface->h, row_bytes)};
    if (pixels.rgba) {
        for (size_t y = 0; y < pixels.height; y++) {
            memcpy(pixels.rgba + y * row_bytes, (uint8_t *)surface->pixels + y * surface->pitch, row_bytes);
        }
        decode->image.pixels = pixels;
    } else {
        decode->status = DIO_ERROR_MEMORY;
        SDL_strlcpy(decode->cause, "out of memory", sizeof decode->cause);
    }
    SDL_FreeSurface(surface);
}

void dio_image_decode_start(dio_image_decode *decode, dio_jobs *jobs, dio_bytes source) {
    *decode = (dio_image_decode){.source = source};
    dio_jobs_submit(jobs, &decode->task, run_decode, decode);
}

void dio_image_decode_end(dio_image_decode *decode, dio_jobs *jobs) {
    dio_jobs_wait(jobs, &decode->task);
    dio_image_free(&decode->image);
}

void dio_image_free(dio_image *image) {
    dio_free(image->pixels.rgba);
    *image = (dio_image){0};
}
