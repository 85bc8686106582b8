/* Blocking file access, on the desktop only. Code that also runs in a browser uses fetch.h. */
#ifndef DIO_PLATFORM_FILE_H
#define DIO_PLATFORM_FILE_H

#include "base/buffer.h"

#include <diorama/platform.h>

/* Appends a regular file of at most `limit` bytes to `out`. The message gives the cause without the path. */
bool dio_file_read(const char *path, size_t limit, dio_buffer *out, dio_error *error);
bool dio_file_exists(const char *path);

/* Whether dio_file_write could be expected to succeed, asked before long work or the first of several files.
 */
bool dio_file_can_write(const char *path, dio_error *error);

#endif
