/* Byte spans, and a buffer that builds bytes or text. */
#ifndef DIORAMA_BUFFER_H
#define DIORAMA_BUFFER_H

#include <diorama/base.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes that someone else owns. */
typedef struct dio_bytes {
    const uint8_t *data;
    size_t size;
} dio_bytes;

static inline dio_bytes dio_text_bytes(const char *text) {
    dio_bytes bytes = {(const uint8_t *)text, strlen(text)};
    return bytes;
}

/* A zeroed buffer is empty. A zero byte always follows the data. Once memory runs out, `failed` stays set
 * and appends do nothing, so a writer checks once, at the end. */
typedef struct dio_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed;
} dio_buffer;

void dio_buffer_append(dio_buffer *buffer, const void *bytes, size_t size);
void dio_buffer_append_text(dio_buffer *buffer, const char *text);
DIO_PRINTF(2) void dio_buffer_format(dio_buffer *buffer, const char *format, ...);
void dio_buffer_free(dio_buffer *buffer);

static inline dio_bytes dio_buffer_bytes(const dio_buffer *buffer) {
    dio_bytes bytes = {buffer->data, buffer->size};
    return bytes;
}

static inline const char *dio_buffer_text(const dio_buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

#ifdef __cplusplus
}
#endif

#endif
