/* Small named texts that outlast a run: files in the user's settings folder, or a browser's localStorage. */
#ifndef DIO_PLATFORM_SETTINGS_H
#define DIO_PLATFORM_SETTINGS_H

#include "base/buffer.h"

#define DIO_MAX_SETTINGS_BYTES ((size_t)1 << 20)

/* `name` is a plain file name. One that was never written is DIO_ERROR_NOT_FOUND. */
bool dio_settings_read(const char *name, dio_buffer *out, dio_error *error);

/* Whole or not at all. */
bool dio_settings_write(const char *name, dio_bytes text, dio_error *error);

#endif
