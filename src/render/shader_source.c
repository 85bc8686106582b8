#include "render/shader_source.h"

#include "render/blocks.h"
#include "render/gpu/gpu.h"
#include "render/sky.h"

#include <assert.h>

static const char *file_named(const char *name, size_t length) {
    const dio_shader_file *file = DIO_SHADER_FILES;
    while (file->name && (strncmp(file->name, name, length) != 0 || file->name[length] != 0)) {
        file++;
    }
    return file->text;
}

static void expand(const char *text, const char *hooks, dio_buffer *out) {
    static const char DIRECTIVE[] = "#include \"";
    assert(text);
    for (const char *directive; (directive = strstr(text, DIRECTIVE));) {
        dio_buffer_append(out, text, (size_t)(directive - text));
        const char *name = directive + strlen(DIRECTIVE);
        size_t length = strcspn(name, "\"");
        if (strncmp(name, "hooks\"", length + 1) == 0) {
            dio_buffer_append_text(out, hooks);
        } else {
            expand(file_named(name, length), hooks, out);
        }
        text = name + length + 1;
    }
    dio_buffer_append_text(out, text);
}

void dio_shader_source(const char *file, const char *defines, const char *hooks, dio_buffer *out) {
    dio_buffer_format(out,
                      "#version 300 es\n"
                      "#define MAX_LIGHTS %d\n"
                      "#define MAX_CASCADES %d\n"
                      "#define SLOT_COUNT %d\n"
                      "#define HOOK_PARAMETERS %d\n"
                      "#define TABLE_WIDTH %d\n"
                      "#define TABLE_SHIFT %d\n"
                      "#define CELL_METRES %d.0\n"
                      "#define SKY_LAST_LEVEL %d.0\n%s",
                      DIO_MAX_LIGHTS, DIO_MAX_CASCADES, DIO_SLOT_COUNT, DIO_HOOK_PARAMETERS,
                      DIO_GPU_TABLE_WIDTH, __builtin_ctz(DIO_GPU_TABLE_WIDTH), (int)DIO_CELL_METRES,
                      DIO_SKY_LEVELS - 1, defines);
    expand(file_named(file, strlen(file)), hooks, out);
}
