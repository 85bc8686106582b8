/* What binary formats need of a buffer, beyond the public calls. */
#ifndef DIO_BASE_BUFFER_H
#define DIO_BASE_BUFFER_H

#include <diorama/buffer.h>

/* Adds `size` bytes for the caller to fill, or returns NULL. */
uint8_t *dio_buffer_extend(dio_buffer *buffer, size_t size);
void dio_buffer_append_u32(dio_buffer *buffer, uint32_t value); /* little-endian */

/* Appends `fill` until the size is a multiple of `alignment`. */
void dio_buffer_align(dio_buffer *buffer, size_t alignment, uint8_t fill);

static inline uint32_t dio_read_u32(const uint8_t *little_endian) {
    const uint8_t *b = little_endian;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

bool dio_bytes_start_with(dio_bytes bytes, const char *prefix);

#endif
