/* Puts shader text together from the embedded files. */
#ifndef DIO_RENDER_SHADER_SOURCE_H
#define DIO_RENDER_SHADER_SOURCE_H

#include "base/array.h"
#include "base/buffer.h"

typedef struct dio_shader_file {
    const char *name;
    const char *text;
} dio_shader_file;

/* Generated from shaders/, and ended by a zeroed entry. */
extern const dio_shader_file DIO_SHADER_FILES[];

/* Text that stands in for embedded files, while someone works on them. Start zeroed. */
typedef struct dio_shader_edits {
    DIO_ARRAY(char *) texts; /* numbered as the files are; NULL where there is no edit */
    uint32_t version;
} dio_shader_edits;

/* False when memory is out, or there is no such file. */
bool dio_shader_edit(dio_shader_edits *edits, const char *name, const char *text);
void dio_shader_edits_free(dio_shader_edits *edits);

/* Appends the version, the engine's constants, `defines`, and the file with its #include lines expanded.
 * `#include "hooks"` expands to `hooks`. */
void dio_shader_source(const dio_shader_edits *edits, const char *file, const char *defines,
                       const char *hooks, dio_buffer *out);

#endif
