#include "platform/svg.h"

#include "base/memory.h"

#include <SDL_image.h>
#include <expat.h>
#include <stdio.h>

#define SVG_ROOT "http://www.w3.org/2000/svg svg"

typedef struct root_element {
    bool seen, is_svg, has_size;
} root_element;

static void note_element(void *user, const char *name, const char **attributes) {
    root_element *root = user;
    int sizes = 0;
    if (root->seen) {
        return;
    }
    for (; *attributes; attributes += 2) {
        bool is_side = strcmp(*attributes, "width") == 0 || strcmp(*attributes, "height") == 0;
        sizes += strcmp(*attributes, "viewBox") == 0 ? 2 : is_side;
    }
    *root = (root_element){true, strcmp(name, SVG_ROOT) == 0, sizes >= 2};
}

/* SDL2_image draws what it can of anything, where a browser refuses. So the XML is checked first. */
static bool check(dio_svg_job *job) {
    root_element root = {0};
    XML_Parser parser = XML_ParserCreateNS("UTF-8", ' ');
    if (!parser) {
        snprintf(job->cause, sizeof job->cause, "out of memory");
        return false;
    }
    XML_SetUserData(parser, &root);
    XML_SetStartElementHandler(parser, note_element);
    if (XML_Parse(parser, (const char *)job->source.data, (int)job->source.size, true) != XML_STATUS_OK) {
        snprintf(job->cause, sizeof job->cause, "line %lu: %s", XML_GetCurrentLineNumber(parser),
                 XML_ErrorString(XML_GetErrorCode(parser)));
    } else if (!root.is_svg) {
        snprintf(job->cause, sizeof job->cause, "its root is not <svg xmlns=\"http://www.w3.org/2000/svg\">");
    } else if (!root.has_size) {
        snprintf(job->cause, sizeof job->cause, "it needs a viewBox, or a width and a height");
    }
    XML_ParserFree(parser);
    return !*job->cause;
}

static void copy_centred(const SDL_Surface *surface, dio_pixels target) {
    size_t width = DIO_MIN((size_t)surface->w, target.width);
    size_t height = DIO_MIN((size_t)surface->h, target.height);
    size_t corner = (target.height - height) / 2 * target.width + (target.width - width) / 2;
    for (size_t y = 0; y < height; y++) {
        memcpy(target.rgba + (corner + y * target.width) * 4,
               (const uint8_t *)surface->pixels + y * surface->pitch, width * 4);
    }
}

static void draw(void *user) {
    dio_svg_job *job = user;
    job->failed = !check(job);
    if (job->failed) {
        return;
    }
    SDL_RWops *stream = SDL_RWFromConstMem(job->source.data, (int)job->source.size);
    SDL_Surface *surface =
        stream ? IMG_LoadSizedSVG_RW(stream, (int)job->target.width, (int)job->target.height) : NULL;
    if (surface) {
        copy_centred(surface, job->target);
        SDL_FreeSurface(surface);
    } else {
        job->failed = true;
        SDL_strlcpy(job->cause, SDL_GetError(), sizeof job->cause);
        SDL_TLSCleanup();
    }
    if (stream) {
        SDL_RWclose(stream);
    }
}

void dio_svg_start(dio_svg_job *job, dio_jobs *jobs, dio_bytes source, dio_pixels target) {
    *job = (dio_svg_job){.source = source, .target = target};
    dio_jobs_submit(jobs, &job->task, draw, job);
}

void dio_svg_end(dio_svg_job *job, dio_jobs *jobs) {
    dio_jobs_wait(jobs, &job->task);
}
