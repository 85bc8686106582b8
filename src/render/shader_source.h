/* Puts shader text together from the embedded files. */
#ifndef DIO_RENDER_SHADER_SOURCE_H
#define DIO_RENDER_SHADER_SOURCE_H

#include "base/buffer.h"

typedef struct dio_shader_file {
    const char *name;
    const char *text;
} dio_shader_file;

/* Generated from shaders/, and ended by a zeroed entry. */
extern const dio_shader_file DIO_SHADER_FILES[];

/* Appends the version, the engine's constants, `defines`, and the file with its #include lines expanded.
 * `#include "hooks"` expands to `hooks`. */
void dio_shader_source(const char *file, const char *defines, const char *hooks, dio_buffer *out);

#endif
