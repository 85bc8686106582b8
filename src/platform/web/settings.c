#include "platform/settings.h"

#include "base/memory.h"

/* In settings.library.js. Reading returns the text's size, or -1, and copies it only if `out` is given. */
int dio_host_settings_read(const char *name, uint8_t *out);
bool dio_host_settings_write(const char *name, const uint8_t *text, size_t size);

bool dio_settings_read(const char *name, dio_buffer *out, dio_error *error) {
    int size = dio_host_settings_read(name, NULL);
    if (size < 0) {
        return dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: not in this browser's storage", name);
    }
    uint8_t *text = dio_buffer_extend(out, (size_t)size);
    if (!text) {
        return dio_fail_memory(error);
    }
    dio_host_settings_read(name, text);
    return true;
}

bool dio_settings_write(const char *name, dio_bytes text, dio_error *error) {
    return dio_host_settings_write(name, text.data, text.size) ||
           dio_fail(error, DIO_ERROR_IO, "%s: this browser's storage is full, or closed to this page", name);
}
