#include "base/memory.h"
#include "platform/image.h"

#include <SDL_image.h>
#include <pthread.h>
#include <stb_image.h>

static void start_decoders(void) {
    IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_WEBP); /* the lazy start inside IMG_Load would race */
}

typedef struct png_survey {
    bool keyed;    /* it has no palette, and one colour stands for clear, as PNG optimisers write masks */
    bool overlong; /* a chunk claims more than the whole file, all of which a decoder would try to read */
} png_survey;

static png_survey survey_png(dio_bytes png) {
    const size_t first_chunk = 8;
    const size_t color_type = 25;
    const uint8_t paletted = 3;
    const size_t chunk_header = 8; /* length and type */
    const size_t checksum = 4;
    png_survey survey = {0};
    if (dio_image_read_header(png).format != DIO_IMAGE_PNG || png.size <= color_type) {
        return survey;
    }
    for (uint64_t at = first_chunk;
         at + chunk_header <= png.size && memcmp(png.data + at + 4, "IEND", 4) != 0;) {
        uint32_t length = SDL_Swap32(dio_read_u32(png.data + at));
        survey.keyed |= png.data[color_type] != paletted && memcmp(png.data + at + 4, "tRNS", 4) == 0;
        survey.overlong |= length > png.size;
        at += (uint64_t)length + chunk_header + checksum;
    }
    return survey;
}

/* SDL_image 2.6 garbles such a file if it is grey, and misses the key if it has 16 bits. */
static SDL_Surface *load_keyed_png(dio_bytes png) {
    int width;
    int height;
    uint8_t *rgba = stbi_load_from_memory(png.data, (int)png.size, &width, &height, NULL, 4);
    if (!rgba) {
        SDL_SetError("%s", stbi_failure_reason());
        return NULL;
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (surface) {
        memcpy(surface->pixels, rgba, (size_t)width * height * 4);
    }
    stbi_image_free(rgba);
    return surface;
}

static SDL_Surface *load_rgba(dio_bytes source) {
    png_survey survey = survey_png(source);
    if (survey.overlong) {
        SDL_SetError("it is damaged or truncated: a chunk is longer than the file");
        return NULL;
    }
    if (survey.keyed) {
        return load_keyed_png(source);
    }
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
