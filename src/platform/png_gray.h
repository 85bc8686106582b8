#ifndef DIO_PLATFORM_PNG_GRAY_H
#define DIO_PLATFORM_PNG_GRAY_H

#include "base/buffer.h"

/* Appends a 16-bit grey PNG of samples that are data, not light. False when memory is out. */
bool dio_png_encode_gray16(const uint16_t *samples, uint32_t width, uint32_t height, dio_buffer *out);

#endif
