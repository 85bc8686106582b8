/* dio run: starts a world, which is a program of its own in worlds/NAME beside the folder of this one.
 * dio server does the same for the program beside this one. */
#include "files.h"
#include "verbs.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int is_world(const struct dirent *entry) {
    return !strchr(entry->d_name, '.') && strcmp(entry->d_name, "CMakeFiles") != 0;
}

static void print_usage(FILE *out, const char *folder) {
    fputs(
        "Usage: dio run WORLD [OPTIONS]\n\n'dio run WORLD --help' lists a world's options. The worlds are:\n",
        out);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_world, alphasort);
    for (int i = 0; i < count; i++) {
        fprintf(out, "  %s\n", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

static int become(const char *program, char **argv, const char *verb, const char *name) {
    execv(program, argv);
    fprintf(stderr, "error: %s: cannot run it (%s); './dio %s%s' builds it first\n", program, strerror(errno),
            verb, name);
    return 1;
}

int cli_run_world(const char *world, char **argv) {
    file_set paths = {0};
    file_path worlds = files_join(&paths, files_program_folder().text, "../worlds");
    return become(files_join(&paths, files_join(&paths, worlds.text, world).text, world).text, argv, "run ",
                  world);
}

int verb_run(int argc, char **argv) {
    file_set paths = {0};
    file_path worlds = files_join(&paths, files_program_folder().text, "../worlds");
    if (argc < 2 || argv[1][0] == '-') {
        bool asked = argc >= 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
        print_usage(asked ? stdout : stderr, worlds.text);
        return asked ? 0 : DIO_EXIT_USAGE;
    }
    file_path folder = files_join(&paths, worlds.text, argv[1]);
    if (!*argv[1] || strpbrk(argv[1], "/.") || access(folder.text, F_OK) != 0) {
        fprintf(stderr, "dio: there is no world '%s'\n\n", cli_printable(argv[1]).message);
        print_usage(stderr, worlds.text);
        return DIO_EXIT_USAGE;
    }
    return cli_run_world(argv[1], argv + 1);
}

int verb_server(int argc, char **argv) {
    (void)argc;
    return become(files_join(&(file_set){0}, files_program_folder().text, "dio-server").text, argv, "server",
                  "");
}
