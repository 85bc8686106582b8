/* dio new: writes a small game, from the files in cli/starter. */
#include "site.h"
#include "verbs.h"

#include <diorama/buffer.h>
#include <diorama/figure.h>
#include <diorama/flags.h>
#include <diorama/platform.h>
#include <diorama/recipe.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/-"

enum {
    TITLE_BYTES = 64
};

/* Generated: each file's name and then its text, ended by NULL. */
extern const char *const STARTER_FILES[];

/* The folder's own name, less whatever would need escaping in C or CMake. */
static void choose_title(const char *folder, char title[TITLE_BYTES]) {
    size_t end = strlen(folder);
    while (end > 0 && folder[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && folder[start - 1] != '/') {
        start--;
    }
    size_t length = 0;
    for (size_t i = start; i < end && end - start < TITLE_BYTES; i++) {
        bool plain = isalnum((uint8_t)folder[i]) || (uint8_t)folder[i] >= 0x80;
        if (plain || (length > 0 && title[length - 1] != ' ')) {
            title[length++] = plain ? folder[i] : ' ';
        }
    }
    length -= length > 0 && title[length - 1] == ' ';
    snprintf(title + length, TITLE_BYTES - length, "%s", length > 0 ? "" : "My game");
}

/* The prefix that this program is installed under, as PREFIX/lib/diorama/bin/dio, or else its checkout. */
typedef struct engine_home {
    file_path folder;
    bool installed;
} engine_home;

static engine_home find_home(void) {
    file_set paths = {0};
    engine_home home = {0};
    file_path prefix = files_join(&paths, files_program_folder().text, "../../..");
    home.installed = dio_file_stamp(files_join(&paths, prefix.text, "lib/diorama/cmake/Game.cmake").text) &&
                     realpath(prefix.text, home.folder.text);
    return home.installed ? home : (engine_home){{DIO_CHECKOUT}};
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void add_text(file_set *project, const char *name, const char *text, const char *title) {
    engine_home home = find_home();
    const char *const blanks[][2] = {{"@TITLE@", title}, {"@DIORAMA@", home.folder.text}};
    dio_buffer filled = {0};
    while (*text) {
        const char *const *blank = starts_with(text, blanks[0][0])   ? blanks[0]
                                   : starts_with(text, blanks[1][0]) ? blanks[1]
                                                                     : NULL;
        dio_buffer_append(&filled, blank ? blank[1] : text, blank ? strlen(blank[1]) : 1);
        text += blank ? strlen(blank[0]) : 1;
    }
    if (filled.failed) {
        dio_fail(&project->error, DIO_ERROR_MEMORY, "out of memory");
    }
    files_add(project, name, filled.data, filled.size);
    dio_buffer_free(&filled);
}

static void add_model(file_set *project, const char *name, void *glb, size_t size) {
    char path[FILES_PATH_BYTES];
    snprintf(path, sizeof path, "models/%.*s.glb", (int)strcspn(name, "."), name);
    if (glb) {
        files_add(project, path, glb, size);
    }
    dio_free(glb);
}

static void gather(file_set *project, const char *title) {
    size_t size = 0;
    for (const char *const *file = STARTER_FILES; *file && files_going(project); file += 2) {
        add_text(project, file[0], file[1], title);
        if (cli_is_recipe(file[0])) {
            dio_recipe_file recipe = {file[0], file[1], strlen(file[1])};
            void *glb =
                dio_recipe_bake(&(dio_recipe_desc){.path = file[0], .files = &recipe, .file_count = 1}, &size,
                                &project->error);
            add_model(project, strrchr(file[0], '/') + 1, glb, size);
        }
    }
    void *hero = files_going(project) ? dio_figure_glb(NULL, &size, &project->error) : NULL;
    add_model(project, "hero", hero, size);
}

static void print_quoted(const char *before, const char *path, const char *after) {
    bool plain = !path[strspn(path, PLAIN_IN_A_SHELL)];
    printf("%s%s%s", before, *path == '-' ? "./" : "", plain ? "" : "'");
    for (const char *c = path; *c; c++) {
        fputs(*c == '\'' ? "'\\''" : (char[]){*c, 0}, stdout);
    }
    printf("%s%s\n", plain ? "" : "'", after);
}

static void print_commands(const char *folder) {
    engine_home home = find_home();
    file_path dio = files_join(&(file_set){0}, home.folder.text, home.installed ? "bin/dio" : "dio");
    print_quoted("# Build it and test it:\ncd ", folder, "");
    puts("cmake -S . -B build/desktop -G Ninja && cmake --build build/desktop\n"
         "ctest --test-dir build/desktop --output-on-failure\n\n"
         "# Build it as a site, in build/web/sites/game:");
    if (home.installed) {
        puts("# (this needs Emscripten: Debian's package is emscripten)");
    } else {
        print_quoted("", DIO_CHECKOUT "/tools/web.sh", " --prepare");
    }
    puts("export NODE_PATH=/usr/share/nodejs\n"
         "emcmake cmake -S . -B build/web -G Ninja && cmake --build build/web\n\n"
         "# Play it, edit its level, or serve its site:\n"
         "#   build/desktop/game");
    print_quoted("#   ", dio.text, " edit scenes3d/main.json");
    print_quoted("#   ", dio.text, " serve build/web/sites/game");
}

int verb_new(int argc, char **argv) {
    const char *folder = NULL;
    const dio_command command = {
        .usage = "dio new DIR",
        .about = "Starts a small scene3d game with its own C file, CMake project and test, and prints the "
                 "commands that\nbuild it.",
        .flags = (const dio_flag[]){{NULL, "DIR", "a new or empty folder", &folder, .required = true}, {0}},
    };
    int status;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    char title[TITLE_BYTES];
    choose_title(folder, title);
    file_set project = {0};
    gather(&project, title);
    bool ok = files_going(&project) && project_write(&project, folder);
    if (ok) {
        print_commands(folder);
    } else {
        fprintf(stderr, "error: %s\n", project.error.message);
    }
    files_free(&project);
    return ok ? 0 : 1;
}
