#include "recipe.h"

#include <diorama/platform.h>
#include <diorama/recipe.h>

#include <stdio.h>
#include <stdlib.h>

static void note_input(void *user, const char *path) {
    files_add(user, path, NULL, 0);
}

static void print_warning(void *user, dio_severity severity, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", dio_severity_name(severity), message);
}

void recipe_bake(const char *path, file_set *out, const char *name, file_set *inputs) {
    size_t size;
    dio_set_log(print_warning, NULL);
    void *glb =
        dio_recipe_bake(&(dio_recipe_desc){path, .on_file = note_input, .user = inputs}, &size, &out->error);
    dio_set_log(NULL, NULL);
    if (glb) {
        files_add(out, name, glb, size);
    }
    dio_free(glb);
}

static void write_escaped(FILE *out, const char *path) {
    for (const char *c = path; *c; c++) {
        fputs(*c == '$' ? "$" : *c == ' ' || *c == '#' ? "\\" : "", out);
        fputc(*c, out);
    }
}

bool recipe_write_depfile(const char *path, const char *output, const file_set *inputs, dio_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = files_going(inputs) ? open_memstream(&text, &size) : NULL;
    if (out) {
        write_escaped(out, output);
        fputc(':', out);
        for (const file_entry *input = inputs->first; input; input = input->next) {
            fputc(' ', out);
            write_escaped(out, input->name);
        }
        fputc('\n', out);
    }
    bool ok = out && fclose(out) == 0 ? dio_file_write(path, text, size, error)
                                      : dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
    free(text);
    return ok;
}
