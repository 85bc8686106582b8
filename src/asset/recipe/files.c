/* A recipe's files, and the names that they define. */
#include "asset/recipe/recipe.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/fetch.h"

enum {
    NAMES_IN_A_MESSAGE = 30
};

static const char *const TABLE_KEYS[RECIPE_TABLES] = {"colors", "materials", "parts"};

/* Takes out "." and "name/..", so that one file has one path. */
static void tidy_path(char *path) {
    char *start = path + (*path == '/');
    char *out = start;
    uint32_t poppable = 0;
    for (const char *in = start; *in;) {
        size_t length = strcspn(in, "/\\");
        bool up = length == 2 && in[0] == '.' && in[1] == '.';
        const char *next = in + length + (in[length] != 0);
        if (up && poppable > 0) {
            while (out > start && *--out != '/') {
            }
            poppable--;
        } else if (length > 1 || (length == 1 && *in != '.')) {
            if (out > start) {
                *out++ = '/';
            }
            out = (char *)memmove(out, in, length) + length;
            poppable += !up;
        }
        in = next;
    }
    *out = 0;
}

static const char *tidy_copy(dio_recipe *recipe, const char *folder, int folder_length, const char *name) {
    char *path = dio_arena_format(&recipe->arena, "%.*s%s", folder_length, folder, name);
    if (dio_recipe_have_memory(recipe, path != NULL)) {
        tidy_path(path);
    }
    return path;
}

/* The path that a reference names, or NULL. */
static const char *resolve(dio_recipe *recipe, const dio_json *reference) {
    const char *name = dio_json_string(reference, NULL, NULL);
    if (!name) {
        return NULL;
    }
    if (!dio_is_relative_reference(name)) {
        dio_json_invalid(reference, NULL, "\"%.200s\" is refused: only relative paths are read", name);
        return NULL;
    }
    const char *owner = dio_report_file(reference->report);
    const char *slash = strrchr(owner, '/');
    return tidy_copy(recipe, owner, slash ? (int)(slash + 1 - owner) : 0, name);
}

static bool read_given(dio_recipe *recipe, const char *path, dio_buffer *out) {
    for (uint32_t i = 0; i < recipe->desc->file_count; i++) {
        const dio_recipe_file *given = &recipe->desc->files[i];
        const char *given_path = tidy_copy(recipe, "", 0, given->path);
        if (given_path && strcmp(given_path, path) == 0) {
            dio_buffer_append(out, given->bytes, given->size);
            return true;
        }
    }
    return false;
}

/* `from` is a reference, or the root of the recipe's own file. */
static bool read_disk(dio_recipe *recipe, const char *path, const dio_json *from, dio_buffer *out) {
    dio_fetch fetch = {.status = DIO_ERROR_NOT_FOUND};
    if (DIO_CAN_BLOCK) {
        dio_fetch_start(&fetch, recipe->jobs, dio_report_file(from->report),
                        dio_json_string(from, NULL, NULL));
        dio_jobs_wait(recipe->jobs, &fetch.task);
    }
    bool ok = fetch.status == DIO_OK;
    if (ok) {
        *out = fetch.data;
        fetch.data = (dio_buffer){0};
    } else {
        dio_json_problem(from, DIO_ERROR, fetch.status, "%s%s%s", from->parent ? path : "",
                         from->parent ? ": " : "",
                         fetch.cause     ? fetch.cause
                         : DIO_CAN_BLOCK ? "out of memory"
                                         : "it is not among the files given");
    }
    if (DIO_CAN_BLOCK) {
        dio_fetch_end(&fetch, recipe->jobs);
    }
    return ok;
}

static bool read_bytes(dio_recipe *recipe, const char *path, const dio_json *from, dio_buffer *out) {
    bool ok = (read_given(recipe, path, out) || read_disk(recipe, path, from, out)) &&
              dio_recipe_have_memory(recipe, !out->failed);
    if (ok && recipe->desc->on_file) {
        recipe->desc->on_file(recipe->desc->user, path);
    }
    return ok;
}

bool dio_recipe_read_reference(dio_recipe *recipe, const dio_json *reference, dio_buffer *out) {
    const char *path = resolve(recipe, reference);
    return path && read_bytes(recipe, path, reference, out);
}

static void define_names(dio_recipe *recipe, recipe_file *file, recipe_table table) {
    file->tables[table] = dio_json_object(&file->root, TABLE_KEYS[table]);
    dio_json_each (entry, &file->tables[table]) {
        uint64_t key = dio_hash(entry.key, strlen(entry.key), table);
        dio_recipe_have_memory(recipe, dio_array_push(&recipe->definitions, entry) &&
                                           dio_map_put(&recipe->names, key, recipe->definitions.count - 1));
    }
}

static void include(dio_recipe *recipe, const dio_json *reference);

static void read_file(dio_recipe *recipe, const char *path, const dio_json *reference) {
    static const char *const KEYS[] = {"version", "include", "colors", "materials",
                                       "parts",   "pieces",  "clips",  NULL};
    recipe_file *file = dio_arena_new(&recipe->arena, recipe_file, 1);
    dio_report *report = dio_report_create(reference ? path : recipe->desc->path);
    if (!dio_recipe_have_memory(recipe, file && report && dio_array_push(&recipe->files, file))) {
        dio_report_destroy(report);
        return;
    }
    *file = (recipe_file){path, {.report = report}};
    dio_buffer text = {0};
    if (read_bytes(recipe, path, reference ? reference : &file->root, &text)) {
        file->root = dio_json_parse(dio_buffer_bytes(&text), &recipe->arena, report);
    }
    dio_buffer_free(&text);
    if (!dio_json_check_version(&file->root, RECIPE_VERSION)) {
        recipe->stopped = true; /* every name that it should define would be a further error */
        return;
    }
    dio_json_check_keys(&file->root, KEYS);
    dio_json includes = dio_json_array(&file->root, "include");
    file->including = true;
    dio_json_each (entry, &includes) {
        include(recipe, &entry);
    }
    file->including = false;
    for (recipe_table table = 0; table < RECIPE_TABLES; table++) {
        define_names(recipe, file, table);
    }
}

static void include(dio_recipe *recipe, const dio_json *reference) {
    const char *path = dio_recipe_going(recipe) ? resolve(recipe, reference) : NULL;
    if (!path) {
        recipe->stopped = true;
        return;
    }
    dio_array_each (file, &recipe->files) {
        if (strcmp((*file)->path, path) == 0) {
            if ((*file)->including) {
                dio_json_invalid(reference, NULL, "a cycle: %.200s ends up including itself", path);
            }
            return;
        }
    }
    if (dio_recipe_within(recipe, reference, recipe->files.count < RECIPE_MAX_FILES, RECIPE_MAX_FILES,
                          "files")) {
        read_file(recipe, path, reference);
    }
}

void dio_recipe_read_files(dio_recipe *recipe) {
    const char *path = tidy_copy(recipe, "", 0, recipe->desc->path);
    if (path) {
        read_file(recipe, path, NULL);
    }
}

const dio_json *dio_recipe_find(const dio_recipe *recipe, recipe_table table, const char *name) {
    uint32_t index;
    return dio_map_get(&recipe->names, dio_hash(name, strlen(name), table), &index)
               ? &recipe->definitions.items[index]
               : NULL;
}

const dio_json *dio_recipe_require(const dio_recipe *recipe, recipe_table table, const char *name,
                                   const dio_json *at) {
    const dio_json *found = dio_recipe_find(recipe, table, name);
    if (found) {
        return found;
    }
    dio_buffer names = {0};
    uint32_t count = 0;
    dio_array_each (definition, &recipe->definitions) {
        if (definition->parent->key == TABLE_KEYS[table] && count++ < NAMES_IN_A_MESSAGE) {
            dio_buffer_format(&names, "%s%.40s", count > 1 ? ", " : "", definition->key);
        }
    }
    dio_json_problem(at, DIO_ERROR, DIO_ERROR_NOT_FOUND, "\"%.100s\" is not among the %s; there are %s%s",
                     name, TABLE_KEYS[table], count ? dio_buffer_text(&names) : "none",
                     count > NAMES_IN_A_MESSAGE ? " and more" : "");
    dio_buffer_free(&names);
    return NULL;
}
