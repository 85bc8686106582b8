#include "render/shader_source.h"

#include "base/memory.h"
#include "render/blocks.h"
#include "render/gpu/gpu.h"
#include "render/sky.h"

enum {
    DEEPEST_INCLUDE = 8
};

/* The number of the list's last, empty entry if there is no such file. */
static uint32_t find_file(const char *name, size_t length) {
    const dio_shader_file *file = DIO_SHADER_FILES;
    while (file->name && (strncmp(file->name, name, length) != 0 || file->name[length] != 0)) {
        file++;
    }
    return (uint32_t)(file - DIO_SHADER_FILES);
}

bool dio_shader_edit(dio_shader_edits *edits, const char *name, const char *text) {
    uint32_t index = find_file(name, strlen(name));
    char *copy = DIO_SHADER_FILES[index].name && dio_array_extend(&edits->texts, index + 1)
                     ? dio_copy_string(text)
                     : NULL;
    if (copy) {
        dio_free(edits->texts.items[index]);
        edits->texts.items[index] = copy;
        edits->version++;
    }
    return copy != NULL;
}

void dio_shader_edits_free(dio_shader_edits *edits) {
    dio_array_each (text, &edits->texts) {
        dio_free(*text);
    }
    dio_array_free(&edits->texts);
}

static void expand(const dio_shader_edits *edits, uint32_t file, const char *hooks, int depth,
                   dio_buffer *out) {
    static const char DIRECTIVE[] = "\n#include \"";
    const char *edited = file < edits->texts.count ? edits->texts.items[file] : NULL;
    const char *text = edited ? edited : DIO_SHADER_FILES[file].text;
    if (!text || depth > DEEPEST_INCLUDE) {
        dio_buffer_append_text(out, "\n#error an include is missing, or includes itself\n");
        return;
    }
    for (const char *directive; (directive = strstr(text, DIRECTIVE));) {
        dio_buffer_append(out, text, (size_t)(directive - text) + 1);
        const char *name = directive + strlen(DIRECTIVE);
        size_t length = strcspn(name, "\"");
        if (strncmp(name, "hooks\"", length + 1) == 0) {
            dio_buffer_append_text(out, hooks);
        } else {
            expand(edits, find_file(name, length), hooks, depth + 1, out);
        }
        text = name + length + (name[length] != 0);
    }
    dio_buffer_append_text(out, text);
}

void dio_shader_source(const dio_shader_edits *edits, const char *file, const char *defines,
                       const char *hooks, dio_buffer *out) {
    dio_buffer_format(out,
                      "#version 300 es\n"
                      "#define MAX_LIGHTS %d\n"
                      "#define MAX_CASCADES %d\n"
                      "#define SLOT_COUNT %d\n"
                      "#define HOOK_PARAMETERS %d\n"
                      "#define TABLE_WIDTH %d\n"
                      "#define TABLE_SHIFT %d\n"
                      "#define PLACE_RUN %d\n"
                      "#define CELL_METRES %d.0\n"
                      "#define SKY_LAST_LEVEL %d.0\n%s",
                      DIO_MAX_LIGHTS, DIO_MAX_CASCADES, DIO_SLOT_COUNT, DIO_MAX_HOOK_PARAMETERS,
                      DIO_GPU_TABLE_WIDTH, __builtin_ctz(DIO_GPU_TABLE_WIDTH), DIO_PLACE_RUN,
                      (int)DIO_CELL_METRES, DIO_SKY_LEVELS - 1, defines);
    expand(edits, find_file(file, strlen(file)), hooks, 0, out);
}
