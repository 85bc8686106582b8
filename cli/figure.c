/* dio figure: writes the built-in humanoid. */
#include "verbs.h"

#include <diorama/figure.h>
#include <diorama/flags.h>
#include <diorama/platform.h>

#include <stdio.h>
#include <stdlib.h>

static bool read_color(const char *flag, const char *text, dio_color *color, dio_error *error) {
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "%s takes a colour such as c68a5e, not '%.40s'", flag,
                        text);
    }
    uint32_t hex = (uint32_t)strtoul(digits, NULL, 16);
    *color = dio_srgb(hex ? hex : 0x010101); /* a zero colour would mean the default */
    return true;
}

static int write_figure(const dio_figure_desc *desc, const char *path) {
    size_t size;
    dio_error error;
    void *glb = dio_figure_glb(desc, &size, &error);
    bool ok = glb && dio_file_write(path, glb, size, &error);
    if (!ok) {
        fprintf(stderr, "error: %s\n", error.message);
    }
    dio_free(glb);
    return ok ? 0 : 1;
}

int verb_figure(int argc, char **argv) {
    dio_figure_desc desc = {0};
    struct {
        const char *output, *hair, *beard, *skin, *hair_color;
    } text = {0};
    const dio_command command = {
        .usage = "dio figure -o FILE [OPTIONS]",
        .about = "Writes Diorama's rigged humanoid as a GLB, with all of its clips and outfits.",
        .flags =
            (const dio_flag[]){
                {"-o", "FILE", "the GLB to write", &text.output, .required = true},
                {"--hair", "STYLE", "tousled (the default), bob, ponytail, bun or bald", &text.hair},
                {"--beard", NULL, "add a beard", &text.beard},
                {"--skin", "RRGGBB", "the colour of the skin", &text.skin},
                {"--hair-color", "RRGGBB", "the colour of the hair", &text.hair_color},
                {"--outfit", "NAME", "what it wears when no variant is chosen", &desc.outfit},
                {0},
            },
    };
    int status;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    int hair = 0;
    int outfit;
    dio_error error;
    if ((text.hair && !dio_flags_choice("--hair", text.hair, DIO_HAIR_NAMES, &hair, &error)) ||
        (desc.outfit && !dio_flags_choice("--outfit", desc.outfit, DIO_FIGURE_OUTFITS, &outfit, &error)) ||
        (text.skin && !read_color("--skin", text.skin, &desc.skin, &error)) ||
        (text.hair_color && !read_color("--hair-color", text.hair_color, &desc.hair_color, &error))) {
        return dio_flags_complain(&command, &error);
    }
    desc.hair = (dio_hair)hair;
    desc.beard = text.beard != NULL;
    return write_figure(&desc, text.output);
}
