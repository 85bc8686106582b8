#include "asset/hook.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static void destroy_hook(dio_assets *assets, dio_asset *asset) {
    (void)assets;
    dio_arena_free(&((dio_hook_data *)asset)->text);
    dio_free(asset);
}

bool dio_hook_assign(dio_hook_data *hook, const dio_hook_desc *desc) {
    dio_arena text = {0};
    dio_hook_desc copy = {
        .name = dio_arena_string(&text, desc->name ? desc->name : "unnamed"),
        .functions = dio_arena_string(&text, desc->functions ? desc->functions : ""),
        .vertex = dio_arena_string(&text, desc->vertex ? desc->vertex : ""),
        .surface = dio_arena_string(&text, desc->surface ? desc->surface : ""),
        .reach = dio_maxf(desc->reach, 0),
    };
    if (text.failed) {
        dio_arena_free(&text);
        return false;
    }
    dio_arena_free(&hook->text);
    hook->text = text;
    hook->desc = copy;
    hook->asset.version++;
    return true;
}

dio_hook_data *dio_hook_data_create(const dio_hook_desc *desc) {
    dio_hook_data *hook = dio_copy(&(dio_hook_data){{DIO_ASSET_HOOK, destroy_hook}}, sizeof *hook);
    if (hook && !dio_hook_assign(hook, desc)) {
        dio_free(hook);
        return NULL;
    }
    return hook;
}

dio_hook dio_hook_create(dio_assets *assets, const dio_hook_desc *desc) {
    dio_hook_data *hook = dio_hook_data_create(desc);
    return dio_store_add(assets, (dio_asset *)hook) ? DIO_HANDLE_OF(dio_hook, hook) : (dio_hook){0};
}

/* What follows "#pragma WORD" on a line, or NULL. */
static const char *after_pragma(const char *line, const char *word) {
    const char pragma[] = "#pragma ";
    line += strspn(line, " \t");
    if (strncmp(line, pragma, strlen(pragma)) != 0) {
        return NULL;
    }
    line += strlen(pragma) + strspn(line + strlen(pragma), " \t");
    return strncmp(line, word, strlen(word)) == 0 ? line + strlen(word) + strspn(line + strlen(word), " \t")
                                                  : NULL;
}

/* Every part gets a line for each of the file's, so that a compiler's line numbers are the file's. */
bool dio_hook_read(dio_hook_data *hook, const char *path, dio_bytes file, dio_error *error) {
    char *text = dio_text_decode(file.data, file.size);
    dio_buffer parts[3] = {0};
    double reach = 0;
    bool readable = true;
    int current = 0;
    for (const char *line = text; line && *line; line += strcspn(line, "\n") + (strchr(line, '\n') != NULL)) {
        const char *number = after_pragma(line, "reach");
        if (number) {
            readable &= dio_parse_number(number, &reach) && reach < 1e9;
        } else if (after_pragma(line, "vertex") || after_pragma(line, "surface")) {
            current = after_pragma(line, "vertex") ? 1 : 2;
        } else {
            dio_buffer_append(&parts[current], line, strcspn(line, "\r\n"));
        }
        for (int part = 0; part < 3; part++) {
            dio_buffer_append_text(&parts[part], "\n");
        }
    }
    dio_hook_desc desc = {path, dio_buffer_text(&parts[0]), dio_buffer_text(&parts[1]),
                          dio_buffer_text(&parts[2]), readable ? (float)fmax(reach, 0) : 0};
    bool ok = readable
                  ? (text && !parts[0].failed && !parts[1].failed && !parts[2].failed &&
                     dio_hook_assign(hook, &desc)) ||
                        dio_fail_memory(error)
                  : dio_fail(error, DIO_ERROR_SYNTAX, "%s: #pragma reach needs a number of metres", path);
    for (int part = 0; part < 3; part++) {
        dio_buffer_free(&parts[part]);
    }
    dio_free(text);
    return ok;
}
