/* Each verb is a main function. argv[0] is the verb as it is typed, such as "dio view". */
#ifndef DIO_CLI_VERBS_H
#define DIO_CLI_VERBS_H

#include <diorama/base.h>

#include <string.h>
#include <strings.h>

#define RECIPE_ENDING ".model.json"

enum {
    EXIT_USAGE = 2
};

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

int verb_bake(int argc, char **argv);
int verb_run(int argc, char **argv);
int verb_figure(int argc, char **argv);
int verb_pack(int argc, char **argv);
int verb_view(int argc, char **argv);
int verb_check(int argc, char **argv);
int verb_web(int argc, char **argv);
int verb_serve(int argc, char **argv);
int verb_map(int argc, char **argv);

#endif
