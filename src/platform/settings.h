/* Small named texts that outlast a run: files in the user's settings folder, or a browser's localStorage. */
#ifndef DIO_PLATFORM_SETTINGS_H
#define DIO_PLATFORM_SETTINGS_H

#include "base/buffer.h"

#define DIO_MAX_SETTINGS_BYTES ((size_t)64 << 20)

/* Appends `program` and `ending`, escaping whatever in the first could leave a folder, or that some file
 * system would refuse. */
bool dio_settings_name(dio_buffer *name, const char *program, const char *ending, dio_error *error);

/* On the desktop: makes the user's folder for what is more than a setting, and appends its path and a slash.
 */
bool dio_data_folder(dio_buffer *path, dio_error *error);

/* `name` is a plain file name. One that was never written is DIO_ERROR_NOT_FOUND. */
bool dio_settings_read(const char *name, dio_buffer *out, dio_error *error);

/* Whole or not at all. */
bool dio_settings_write(const char *name, dio_bytes text, dio_error *error);

#endif
