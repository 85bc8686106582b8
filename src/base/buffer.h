/* Byte spans, and a buffer that builds bytes or text. */
#ifndef DIO_BASE_BUFFER_H
#define DIO_BASE_BUFFER_H

#include <diorama/base.h>

/* Bytes that someone else owns. */
typedef struct dio_bytes {
    const uint8_t *data;
    size_t size;
} dio_bytes;

/* A zeroed buffer is empty. A zero byte always follows the data. Once memory runs out, `failed` stays set
 * and appends do nothing, so a writer checks once, at the end. */
typedef struct dio_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed;
} dio_buffer;

/* Adds `size` bytes for the caller to fill, or returns NULL. */
uint8_t *dio_buffer_extend(dio_buffer *buffer, size_t size);
void dio_buffer_append(dio_buffer *buffer, const void *bytes, size_t size);
void dio_buffer_append_u32(dio_buffer *buffer, uint32_t value); /* little-endian */
void dio_buffer_append_text(dio_buffer *buffer, const char *text);
DIO_PRINTF(2) void dio_buffer_format(dio_buffer *buffer, const char *format, ...);

/* Appends `fill` until the size is a multiple of `alignment`. */
void dio_buffer_align(dio_buffer *buffer, size_t alignment, uint8_t fill);
void dio_buffer_free(dio_buffer *buffer);

static inline dio_bytes dio_buffer_bytes(const dio_buffer *buffer) {
    return (dio_bytes){buffer->data, buffer->size};
}

static inline const char *dio_buffer_text(const dio_buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

static inline uint32_t dio_read_u32(const uint8_t *little_endian) {
    const uint8_t *b = little_endian;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

bool dio_bytes_start_with(dio_bytes bytes, const char *prefix);

#endif
