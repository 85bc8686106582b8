/* Recipes, as `dio bake` and `dio pack` use them. */
#ifndef DIO_CLI_RECIPE_H
#define DIO_CLI_RECIPE_H

#include "files.h"

#define RECIPE_DEPFILE_HELP "list the files that recipes read, for Make or Ninja"

/* Adds the GLB of the recipe at `path` to `out` under `name`, or fails `out`. Warnings are printed. Each file
 * that was read gets an empty entry in `inputs`. */
void recipe_bake(const char *path, file_set *out, const char *name, file_set *inputs);

/* Writes the rule that `output` depends on `inputs`. */
bool recipe_write_depfile(const char *path, const char *output, const file_set *inputs, dio_error *error);

#endif
