#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

uint8_t *dio_buffer_extend(dio_buffer *buffer, size_t size) {
    buffer->failed |= size >= PTRDIFF_MAX - buffer->size;
    if (!buffer->failed && buffer->size + size >= buffer->capacity) {
        size_t capacity = DIO_MAX(buffer->size + size + 1, buffer->capacity + buffer->capacity / 2 + 64);
        buffer->failed = !dio_resize(&buffer->data, capacity, 1);
        buffer->capacity = buffer->failed ? buffer->capacity : capacity;
    }
    if (buffer->failed) {
        return NULL;
    }
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void dio_buffer_append(dio_buffer *buffer, const void *bytes, size_t size) {
    uint8_t *space = dio_buffer_extend(buffer, size);
    if (space && size) {
        memcpy(space, bytes, size);
    }
}

void dio_buffer_append_u32(dio_buffer *buffer, uint32_t value) {
    dio_buffer_append(buffer, (const uint8_t[]){value, value >> 8, value >> 16, value >> 24}, 4);
}

void dio_buffer_append_text(dio_buffer *buffer, const char *text) {
    dio_buffer_append(buffer, text, strlen(text));
}

void dio_buffer_format(dio_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *space = (char *)dio_buffer_extend(buffer, length);
    if (space) {
        va_start(arguments, format);
        vsnprintf(space, length + 1, format, arguments);
        va_end(arguments);
    }
}

void dio_buffer_align(dio_buffer *buffer, size_t alignment, uint8_t fill) {
    while (buffer->size % alignment != 0 && !buffer->failed) {
        dio_buffer_append(buffer, &fill, 1);
    }
}

void dio_buffer_free(dio_buffer *buffer) {
    dio_free(buffer->data);
    *buffer = (dio_buffer){0};
}

bool dio_bytes_start_with(dio_bytes bytes, const char *prefix) {
    size_t length = strlen(prefix);
    return bytes.size >= length && memcmp(bytes.data, prefix, length) == 0;
}
