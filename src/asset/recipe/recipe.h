/* A recipe on its way to a builder. */
#ifndef DIO_ASSET_RECIPE_H
#define DIO_ASSET_RECIPE_H

#include "asset/builder/builder.h"
#include "base/json.h"

#include <diorama/recipe.h>

enum {
    RECIPE_VERSION = 1,
    RECIPE_MAX_FILES = 256,
    RECIPE_MAX_DEPTH = 64,
    RECIPE_MAX_PIECES = 200000,
    RECIPE_MAX_TRIANGLES = 2000000
};

/* What a file can give a name to. */
typedef enum recipe_table {
    RECIPE_COLORS,
    RECIPE_MATERIALS,
    RECIPE_PARTS,
    RECIPE_TABLES
} recipe_table;

typedef struct recipe_file {
    const char *path;
    dio_json root; /* with a report of its own */
    dio_json tables[RECIPE_TABLES];
    bool including; /* its includes are being read, so to meet it again is a cycle */
} recipe_file;

typedef struct dio_recipe {
    const dio_recipe_desc *desc;
    dio_builder *builder;
    dio_jobs *jobs;
    dio_arena arena;
    DIO_ARRAY(recipe_file *) files;
    DIO_ARRAY(dio_json) definitions;
    dio_map names;    /* to a definition; each table hashes with its own seed */
    dio_map counters; /* a numbered node's name to how many there are */
    dio_map visited;  /* a piece to whether it is sound, so that its problems are listed once */
    size_t work;      /* in pieces */
    bool stopped;     /* at a limit */
    bool out_of_memory;
} dio_recipe;

/* What a piece takes from the groups and parts around it. */
typedef struct recipe_scope {
    const struct recipe_scope *outer;
    const dio_json *part; /* the definition entered here, or NULL */
    dio_json with;        /* the names swapped here */
    uint32_t depth;
    dio_affine frame; /* to the model's space */
    uint32_t node;    /* DIO_NONE outside any */
    dio_color colors[2];
    float shade;
    dio_piece piece;
} recipe_scope;

static inline bool dio_recipe_going(const dio_recipe *recipe) {
    return !recipe->stopped && !recipe->out_of_memory;
}

/* Passes `ok` through, and otherwise ends the bake. */
static inline bool dio_recipe_have_memory(dio_recipe *recipe, bool ok) {
    recipe->out_of_memory |= !ok;
    return ok;
}

/* ---- values.c ---- */

/* The same for a limit, which it reports. */
bool dio_recipe_within(dio_recipe *recipe, const dio_json *at, bool ok, int limit, const char *things);

/* Moves the builder's mistake, if it has one, to the report. Returns false then. */
bool dio_recipe_built(dio_recipe *recipe, const dio_json *at);

bool dio_recipe_is_array(const dio_json *value);
bool dio_recipe_has(const dio_json *object, const char *key);

/* Each reads a member, or `at` itself when `key` is NULL. One number is a turn about Y, or an even scale. */
dio_vec3 dio_recipe_offset(const dio_json *at, const char *key);
dio_vec3 dio_recipe_degrees(const dio_json *at, const char *key);
dio_vec3 dio_recipe_scale(const dio_json *at, const char *key);
dio_quat dio_recipe_rotation(dio_vec3 degrees);

/* ---- files.c ---- */

/* Reads the recipe and all that it includes. The recipe is then the first of `files`. */
void dio_recipe_read_files(dio_recipe *recipe);

/* Appends the file that the string at `reference` names, relative to the file that it stands in. */
bool dio_recipe_read_reference(dio_recipe *recipe, const dio_json *reference, dio_buffer *out);

/* NULL if there is none. The second form reports that at `at`, with the names that there are. */
const dio_json *dio_recipe_find(const dio_recipe *recipe, recipe_table table, const char *name);
const dio_json *dio_recipe_require(const dio_recipe *recipe, recipe_table table, const char *name,
                                   const dio_json *at);

/* ---- paint.c ---- */

/* Applies a piece's colour, shade and material to its scope. */
void dio_recipe_paint(dio_recipe *recipe, const dio_json *piece, recipe_scope *scope);

/* Gives the builder a material at its first use, and returns its name. NULL means the default one. */
const char *dio_recipe_use_material(dio_recipe *recipe, const char *name, const dio_json *piece);

/* ---- shapes.c ---- */

/* A frame as seen from a node, or as it is for DIO_NONE. */
dio_affine dio_recipe_below_node(const dio_recipe *recipe, uint32_t node, const dio_affine *frame);

/* How many shapes a piece names. */
int dio_recipe_count_shapes(const dio_json *piece);
void dio_recipe_add_shape(dio_recipe *recipe, const dio_json *piece, const recipe_scope *scope);

/* ---- pieces.c, clips.c ---- */
void dio_recipe_add_pieces(dio_recipe *recipe, const dio_json *root);
void dio_recipe_add_clips(dio_recipe *recipe, const dio_json *root);

#endif
