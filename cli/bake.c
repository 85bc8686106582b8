/* dio bake: makes a GLB from one recipe. */
#include "recipe.h"
#include "verbs.h"

#include <diorama/flags.h>
#include <diorama/platform.h>

#include <stdio.h>

int verb_bake(int argc, char **argv) {
    const char *recipe = NULL;
    const char *output = NULL;
    const char *depfile = NULL;
    const dio_command command = {
        .usage = "dio bake RECIPE -o FILE",
        .about = "Makes a GLB from a model recipe. 'dio check' lists all of a recipe's problems.",
        .flags =
            (const dio_flag[]){
                {NULL, "RECIPE", "a .model.json file", &recipe, .required = true},
                {"-o", "FILE", "the .glb file to write", &output, .required = true},
                {"--depfile", "FILE", RECIPE_DEPFILE_HELP, &depfile},
                {0},
            },
    };
    int status;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    file_set baked = {0};
    file_set inputs = {0};
    const char *dot = strrchr(output, '.');
    if (dot && strcasecmp(dot, ".json") == 0) {
        dio_fail(&baked.error, DIO_ERROR_ARGUMENT, "%s: a GLB is not written under a recipe's name", output);
    } else {
        recipe_bake(recipe, &baked, "glb", &inputs);
    }
    bool ok = files_going(&baked) &&
              dio_file_write(output, baked.first->bytes, baked.first->size, &baked.error) &&
              (!depfile || recipe_write_depfile(depfile, output, &inputs, &baked.error));
    if (!ok) {
        fprintf(stderr, "error: %s\n", baked.error.message);
    }
    files_free(&baked);
    files_free(&inputs);
    return ok ? 0 : 1;
}
