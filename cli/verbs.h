/* Each verb is a main function. argv[0] is the verb as it is typed, such as "dio view". */
#ifndef DIO_CLI_VERBS_H
#define DIO_CLI_VERBS_H

#include <diorama/flags.h>

#include <string.h>
#include <strings.h>

#define RECIPE_ENDING ".model.json"

#ifdef __EMSCRIPTEN__
#define CLI_IN_A_PAGE true /* which has no --help, and nothing to quit to */
#else
#define CLI_IN_A_PAGE false
#endif

/* Paths and places are a stranger's text. dio_fail takes out what could drive a terminal. */
static inline dio_error cli_printable(const char *text) {
    dio_error line;
    dio_fail(&line, DIO_OK, "%s", text);
    return line;
}

/* Packs are told by their name, because their first bytes are only a length. */
static inline bool cli_is_pack(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".pack") == 0;
}

static inline bool cli_is_recipe(const char *path) {
    size_t length = strlen(path);
    return length >= strlen(RECIPE_ENDING) &&
           strcasecmp(path + length - strlen(RECIPE_ENDING), RECIPE_ENDING) == 0;
}

/* The file is needed before the flags are read. It is the argument that is not a flag's value. NULL if there
 * is none. */
static inline const char *cli_subject(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-') {
            return argv[i];
        }
        i += !strchr(argv[i], '=') && strcmp(argv[i], "--") != 0 && strcmp(argv[i], "--design") != 0;
    }
    return NULL;
}

static inline const char *cli_title(int argc, char **argv) {
    const char *path = cli_subject(argc, argv);
    return !path ? "Diorama" : strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

int verb_new(int argc, char **argv);
/* Becomes that program. It returns only on failure, with the exit status. */
int cli_run_world(const char *world, char **argv);

int verb_play(int argc, char **argv);
int verb_edit(int argc, char **argv);
int verb_bake(int argc, char **argv);
int verb_run(int argc, char **argv);
int verb_figure(int argc, char **argv);
int verb_pack(int argc, char **argv);
int verb_view(int argc, char **argv);
int verb_check(int argc, char **argv);
int verb_web(int argc, char **argv);
int verb_serve(int argc, char **argv);
int verb_server(int argc, char **argv);
int verb_map(int argc, char **argv);

#endif
