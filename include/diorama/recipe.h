/* Model recipes: JSON that drives the mesh builder, so that art is data. docs/recipes.md gives the format. */
#ifndef DIORAMA_RECIPE_H
#define DIORAMA_RECIPE_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_recipe_file {
    const char *path;
    const void *bytes;
    size_t size;
} dio_recipe_file;

typedef struct dio_recipe_desc {
    const char *path;

    /* Files held in memory, the recipe's own or those that it refers to. Any other is read from the disk. A
     * browser has none, so there all must be given. */
    const dio_recipe_file *files;
    uint32_t file_count;

    /* Receives every error and warning. Without one, warnings are logged. */
    dio_report *report;

    /* Called with the path of each file that was used. */
    void (*on_file)(void *user, const char *path);
    void *user;
} dio_recipe_desc;

/* The model as a GLB, to save or to give to dio_model_open. Free it with dio_free. The same files give the
 * same bytes. NULL on failure, with the first error in `error`. */
void *dio_recipe_bake(const dio_recipe_desc *desc, size_t *size, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
