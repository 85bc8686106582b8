#ifndef DIO_PLATFORM_PNG_ENCODE_H
#define DIO_PLATFORM_PNG_ENCODE_H

#include "base/buffer.h"

#include <diorama/platform.h>

/* Appends a 16-bit grey PNG of samples that are data, not light. False when memory is out. */
bool dio_png_encode_gray16(const uint16_t *samples, uint32_t width, uint32_t height, dio_buffer *out);

/* Appends a PNG without alpha, by settings that are quick on large shaded pictures. False when memory is out.
 */
bool dio_png_encode_rgb(const dio_pixels *pixels, dio_buffer *out);

#endif
