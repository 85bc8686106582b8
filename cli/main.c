#include "level.h"
#include "map_run.h"
#include "verbs.h"

#include <diorama/base.h>

#include <stdio.h>
#include <string.h>

static int view_or_play(int argc, char **argv) {
    if (map_run_is(cli_subject(argc, argv))) {
        return cli_run_world(MAP_RUN_WORLD, argv);
    }
    return (level_is(cli_subject(argc, argv)) ? verb_play : verb_view)(argc, argv);
}

static const struct verb {
    const char *name;
    const char *arguments;
    const char *summary;
    int (*run)(int argc, char **argv); /* NULL for the verbs of the ./dio script */
} VERBS[] = {
    {"view", "[FILE]", "Show a model or a map, or play a scene3d scene", view_or_play},
    {"new", "DIR", "Start a game", verb_new},
    {"edit", "FILE", "Edit a scene3d scene", verb_edit},
    {"check", "FILE [--json]", "List every problem in a file", verb_check},
    {"run", "WORLD [OPTIONS]", "Run one of the worlds", verb_run},
    {"bake", "RECIPE -o FILE", "Make a GLB from a model recipe", verb_bake},
    {"figure", "-o FILE [OPTIONS]", "Write the rigged humanoid as a GLB", verb_figure},
    {"pack", "DIR -o FILE", "Bake recipes and .blend files, and pack GLBs into one file", verb_pack},
    {"web", "FILE-or-WORLD -o DIR", "Export a static site", verb_web},
    {"serve", "DIR [--port N]", "Serve a folder on loopback", verb_serve},
    {"server", "[OPTIONS]", "Run the town's multiplayer server", verb_server},
    {"map", "generate|export ...", "Make a continent, or convert one", verb_map},
    {"test", "[--full]", "Run the tests and linters (from a checkout)", NULL},
    {"bench", "[PART]", "Run the benchmarks (from a checkout)", NULL},
    {"package", "", "Write the packages into dist/ (from a checkout)", NULL},
};

#define VERB_COUNT (sizeof VERBS / sizeof VERBS[0])

static void print_help(FILE *out) {
    fprintf(out, "Diorama %s, an engine for 3D worlds\n\nUsage: dio VERB [ARGUMENTS]\n\n", DIO_VERSION);
    for (size_t i = 0; i < VERB_COUNT; i++) {
        fprintf(out, "  %-6s %-22s %s\n", VERBS[i].name, VERBS[i].arguments, VERBS[i].summary);
    }
    fputs("\n'dio VERB --help' describes one verb.\n"
          "Exit status: 0 on success, 1 for bad input or failure, 2 for wrong usage.\n",
          out);
}

static int run_verb(const struct verb *verb, int argc, char **argv) {
    if (!verb->run) {
        fprintf(stderr, "dio: '%s' works from a checkout: run ./dio %s there\n", verb->name, verb->name);
        return DIO_EXIT_USAGE;
    }
    char name[32];
    snprintf(name, sizeof name, "dio %s", verb->name);
    argv[0] = name;
    int status = verb->run(argc, argv);
    argv[0] = NULL;
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return DIO_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("dio " DIO_VERSION);
        return 0;
    }
    for (size_t i = 0; i < VERB_COUNT; i++) {
        if (strcmp(argv[1], VERBS[i].name) == 0) {
            return run_verb(&VERBS[i], argc - 1, argv + 1);
        }
    }
    fprintf(stderr, "dio: unknown verb '%s'\n\n", argv[1]);
    print_help(stderr);
    return DIO_EXIT_USAGE;
}
