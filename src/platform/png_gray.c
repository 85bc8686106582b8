#include "platform/png_gray.h"

#include <png.h>

bool dio_png_encode_gray16(const uint16_t *samples, uint32_t width, uint32_t height, dio_buffer *out) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB};
    size_t start = out->size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *space = dio_buffer_extend(out, size);
    if (!space) {
        return false;
    }
    bool written = png_image_write_to_memory(&image, space, &size, 0, samples, 0, NULL);
    out->size = start + (written ? size : 0);
    out->data[out->size] = 0;
    return written;
}
