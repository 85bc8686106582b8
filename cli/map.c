/* dio map generate, and dio map export. */
#include "verbs.h"

#include <diorama/flags.h>
#include <diorama/map.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_THREADS = 64,
    PARSED = -1 /* not an exit status */
};

static const char USAGE[] = "Usage: dio map generate --preset NAME --seed N -o DIR [--threads N]\n"
                            "       dio map export DIR [--geojson F] [--heightmap F.png] [--glb F]\n\n"
                            "Makes a continent, or converts one. Add --help to either for more.\n";

static volatile sig_atomic_t interruption;

static int complain(const char *action, const char *message, int status) {
    fprintf(stderr, "dio map %s: %s\n", action, message);
    if (status == DIO_EXIT_USAGE) {
        fprintf(stderr, "Try 'dio map %s --help'.\n", action);
    }
    return status;
}

/* Returns PARSED, or the status to exit with. */
static int parse(const dio_command *command, int argc, char **argv) {
    dio_error error;
    dio_flags_result result = dio_flags_parse(command, argc, argv, &error);
    if (result != DIO_FLAGS_HELP) {
        return result == DIO_FLAGS_OK ? PARSED : complain(argv[0], error.message, DIO_EXIT_USAGE);
    }
    char *help = dio_flags_help(command);
    int status = help && fputs(help, stdout) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    dio_free(help);
    return status;
}

static bool read_whole(const char *flag, const char *text, uint64_t low, uint64_t high, uint64_t *value,
                       dio_error *error) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    bool digits = *text && strspn(text, "0123456789") == strlen(text);
    return (digits && errno == 0 && *value >= low && *value <= high) ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "%s takes a whole number from %llu to %llu, not '%s'", flag,
                    (unsigned long long)low, (unsigned long long)high, text);
}

static void note_interruption(int signal_number) {
    interruption = signal_number;
}

/* The first signal lets the run clear up at the end of its stage. A second ends it at once. */
static void catch_interruptions(void) {
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit becomes a write error */
}

typedef struct display {
    bool terminal;
    bool line_open;
    double seconds;
} display;

static bool show_progress(void *user, const dio_map_progress *progress) {
    display *shown = user;
    if (progress->finished != shown->terminal) {
        fprintf(stderr, "[%2u/%u] %-18s", progress->index + 1, progress->count, progress->stage);
    }
    if (progress->finished) {
        fprintf(stderr, "%6.1f s\n", progress->seconds);
    }
    shown->line_open = shown->terminal && !progress->finished;
    shown->seconds += progress->seconds;
    return !interruption;
}

static int run_generator(dio_map_desc desc) {
    display shown = {.terminal = isatty(STDERR_FILENO)};
    desc.progress = show_progress;
    desc.user = &shown;
    catch_interruptions();
    dio_error error;
    if (dio_map_generate(&desc, &error)) {
        fprintf(stderr, "Made %s in %.1f s. See previews/contact-sheet.png there.\n", desc.folder,
                shown.seconds);
        return EXIT_SUCCESS;
    }
    fputs(shown.line_open ? "\n" : "", stderr);
    complain("generate", error.message, EXIT_FAILURE);
    if (interruption) {
        raise(interruption);
    }
    return EXIT_FAILURE;
}

static int generate(int argc, char **argv) {
    dio_map_desc desc = {.preset = "regional-slice"};
    const char *seed = "1";
    const char *threads = NULL;
    const dio_flag flags[] = {
        {"--preset", "NAME", "province-slice, regional-slice (the default), realm-slice or continent",
         &desc.preset},
        {"--seed", "N", "The same seed gives the same map (default 1)", &seed},
        {"-o", "DIR", "Where to write: a new or empty folder, or an earlier run to replace", &desc.folder},
        {"--threads", "N", "How many threads to use (default: one for each core)", &threads},
        {0},
    };
    const dio_command command = {"dio map generate --preset NAME --seed N -o DIR [--threads N]",
                                 "Makes a continent as typed data, with tiles, meshes and previews.", flags};
    int status = parse(&command, argc, argv);
    if (status != PARSED) {
        return status;
    }
    dio_error error;
    int preset;
    uint64_t thread_count = 0;
    if (!dio_flags_choice("--preset", desc.preset, DIO_MAP_PRESET_NAMES, &preset, &error) ||
        !read_whole("--seed", seed, 0, DIO_MAP_MAX_SEED, &desc.seed, &error) ||
        (threads && !read_whole("--threads", threads, 1, MAX_THREADS, &thread_count, &error))) {
        return complain(argv[0], error.message, DIO_EXIT_USAGE);
    }
    if (!desc.folder || !*desc.folder) {
        return complain(argv[0], "-o DIR is required", DIO_EXIT_USAGE);
    }
    desc.threads = (uint32_t)thread_count;
    return run_generator(desc);
}

static int export(int argc, char **argv) {
    dio_map_export_desc desc = {0};
    const dio_flag flags[] = {
        {NULL, "DIR", "A run, or its manifest.json", &desc.folder},
        {"--geojson", "F", "Write polygons, lines and points for GIS programs", &desc.geojson},
        {"--heightmap", "F.png", "Write a 16-bit heightmap: metres = value / 4 - 8192", &desc.heightmap},
        {"--glb", "F", "Write a textured terrain model", &desc.glb},
        {0},
    };
    const dio_command command = {"dio map export DIR [--geojson F] [--heightmap F.png] [--glb F]",
                                 "Converts a run for other programs.", flags};
    int status = parse(&command, argc, argv);
    if (status != PARSED) {
        return status;
    }
    if (!desc.folder) {
        return complain(argv[0], "name the folder of a run", DIO_EXIT_USAGE);
    }
    if (!desc.geojson && !desc.heightmap && !desc.glb) {
        return complain(argv[0], "give at least one of --geojson, --heightmap and --glb", DIO_EXIT_USAGE);
    }
    dio_error error;
    return dio_map_export(&desc, &error) ? EXIT_SUCCESS : complain(argv[0], error.message, EXIT_FAILURE);
}

int verb_map(int argc, char **argv) {
    const char *action = argc > 1 ? argv[1] : "";
    if (strcmp(action, "generate") == 0) {
        return generate(argc - 1, argv + 1);
    }
    if (strcmp(action, "export") == 0) {
        return export(argc - 1, argv + 1);
    }
    bool help = strcmp(action, "--help") == 0 || strcmp(action, "-h") == 0;
    fputs(USAGE, help ? stdout : stderr);
    return help ? EXIT_SUCCESS : DIO_EXIT_USAGE;
}
