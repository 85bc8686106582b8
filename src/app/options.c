#include "app/options.h"

#include "base/log.h"
#include "base/text.h"
#include "platform/image.h"

#include <stdio.h>
#include <string.h>

#define FARTHEST_METRES 1e12
#define MOST_FRAMES 1e8
#define VIDEO_FRAMES 180

typedef struct option_texts {
    const char *size, *quality, *frames, *eye, *target, *fov, *channel, *pixel_ratio;
} option_texts;

static void log_to_stderr(void *user, dio_severity severity, const char *message) {
    (void)user;
    fprintf(stderr, "%s%s%s\n", severity == DIO_INFO ? "" : dio_severity_name(severity),
            severity == DIO_INFO ? "" : ": ", message);
}

static bool read_whole_numbers(const char *name, const char *text, uint32_t *values, int count, double low,
                               double high, dio_error *error) {
    double numbers[2];
    if (!dio_flags_numbers(name, text, strchr(text, 'X') ? 'X' : 'x', numbers, count, low, high, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        values[i] = (uint32_t)numbers[i];
        if (values[i] != numbers[i]) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: '%s' must be in whole numbers", name, text);
        }
    }
    return true;
}

static bool read_place(const char *name, const char *text, bool *given, dio_dvec3 *place, dio_error *error) {
    double values[3] = {0};
    *given = text != NULL;
    bool ok =
        !text || dio_flags_numbers(name, text, ',', values, 3, -FARTHEST_METRES, FARTHEST_METRES, error);
    *place = (dio_dvec3){values[0], values[1], values[2]};
    return ok;
}

static bool read_camera(const option_texts *texts, dio_app_overrides *override, dio_error *error) {
    double degrees = 0;
    if (!read_place("--eye", texts->eye, &override->has_eye, &override->eye, error) ||
        !read_place("--target", texts->target, &override->has_target, &override->target, error) ||
        (texts->fov && !dio_flags_numbers("--fov", texts->fov, 0, &degrees, 1, 0.01, 179, error))) {
        return false;
    }
    override->fov = (float)degrees * DIO_DEGREES;
    return !texts->eye || !texts->target ||
           dio_vec3_length(dio_dvec3_delta(override->eye, override->target)) > 0 ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "--eye and --target are the same place");
}

/* In "--shot Fox.glb" the output's name was left out, and going ahead would destroy the model. */
static bool spares_models(const char *name, const char *path, dio_error *error) {
    return !path || !(dio_text_ends_folded(path, ".glb") || dio_text_ends_folded(path, ".gltf")) ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "%s names a file to write, but '%s' is a model", name, path);
}

static bool names_a_video(const char *path, dio_error *error) {
    return !path || dio_text_ends_folded(path, ".webm") || dio_text_ends_folded(path, ".mp4") ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "--video: '%s' must end in .webm or .mp4", path);
}

static bool read_values(const option_texts *texts, dio_options *options, dio_error *error) {
    static const char *const QUALITIES[] = {"medium", "low", "high", NULL};
    static const char *const CHANNELS[] = {"color", "basecolor", "normal", "depth", "id", NULL};
    dio_app_desc *desc = &options->desc;
    options->frames = options->override.replay ? UINT32_MAX : options->video ? VIDEO_FRAMES : 1;
    double ratio = 0;
    int quality = desc->quality;
    int channel = desc->channel;
    uint32_t size[2] = {desc->width, desc->height};
    bool ok =
        (!texts->size || read_whole_numbers("--size", texts->size, size, 2, 1, DIO_MAX_IMAGE_SIDE, error)) &&
        (!texts->frames ||
         read_whole_numbers("--frames", texts->frames, &options->frames, 1, 1, MOST_FRAMES, error)) &&
        (!texts->quality || dio_flags_choice("--quality", texts->quality, QUALITIES, &quality, error)) &&
        (!texts->channel || dio_flags_choice("--channel", texts->channel, CHANNELS, &channel, error)) &&
        (!texts->pixel_ratio ||
         dio_flags_numbers("--pixel-ratio", texts->pixel_ratio, 0, &ratio, 1, 0.5, 8, error)) &&
        spares_models("--shot", options->shot, error) && spares_models("--stats", options->stats, error) &&
        spares_models("--state", options->state, error) && names_a_video(options->video, error) &&
        spares_models("--record", options->override.record, error) &&
        (!options->override.record || !options->override.replay ||
         dio_fail(error, DIO_ERROR_ARGUMENT, "--record and --replay cannot be used together")) &&
        read_camera(texts, &options->override, error);
    options->override.pixel_ratio = (float)ratio;
    options->override.has_quality = texts->quality != NULL;
    options->override.has_size = texts->size != NULL;
    desc->quality = quality;
    desc->channel = channel;
    desc->width = size[0];
    desc->height = size[1];
    desc->headless |= options->shot || options->stats || options->state || options->video ||
                      options->explain || texts->frames;
    return ok;
}

bool dio_options_read(const dio_app_desc *desc, dio_options *options, int *status) {
    if (!dio_log_is_set()) {
        dio_set_log(log_to_stderr, NULL);
    }
    *options = (dio_options){.desc = *desc};
    option_texts texts = {0};
    char usage[256];
    snprintf(usage, sizeof usage, "%s [OPTIONS]", desc->argc > 0 ? desc->argv[0] : "PROGRAM");
    const dio_command command = {
        .usage = desc->usage ? desc->usage : usage,
        .about = desc->about,
        .flags = desc->flags,
        .further =
            (const dio_flag[]){
                {"--size", "WxH", "the picture's size in pixels", &texts.size},
                {"--pixel-ratio", "N", "pixels in a point of the interface (default: the screen's)",
                 &texts.pixel_ratio},
                {"--quality", "LEVEL", "low, medium or high", &texts.quality},
                {"--channel", "NAME", "color, basecolor, normal, depth or id", &texts.channel},
                {"--eye", "X,Y,Z", "where the camera is; near and far then fit the scene", &texts.eye},
                {"--target", "X,Y,Z", "where the camera looks", &texts.target},
                {"--fov", "DEGREES", "the camera's vertical field of view", &texts.fov},
                {"--shot", "F.png", "run headless and write the last frame", &options->shot},
                {"--stats", "F.json", "run headless and write timings, draw calls and memory",
                 &options->stats},
                {"--state", "F.json", "run headless and write where every entity ended up", &options->state},
                {"--video", "F.webm",
                 "run headless and write every frame through ffmpeg (default: 180 frames)", &options->video},
                {"--explain", "ID", "run headless and say why that entity is, or is not, on screen",
                 &options->explain},
                {"--record", "F", "write each frame's input, and a hash of the state",
                 &options->override.record},
                {"--replay", "F", "play a recording back, and name the first tick that differs",
                 &options->override.replay},
                {"--frames", "N", "run headless for N frames of 1/60 s after loading (default 1)",
                 &texts.frames},
#ifndef __EMSCRIPTEN__
                {"--saves", "F.sqlite", "keep the game's saves here; a headless run otherwise forgets them",
                 &options->override.saves},
#endif
#ifdef DIO_DEVELOPMENT
                {"--shaders", "DIR", "take the engine's shaders from here, and follow their changes",
                 &options->override.shaders},
#endif
                {0},
            },
    };
    if (!dio_flags_for_main(&command, desc->argc, desc->argv, status)) {
        return false;
    }
    dio_error error;
    *status = read_values(&texts, options, &error) ? 0 : dio_flags_complain(&command, &error);
    return *status == 0;
}
