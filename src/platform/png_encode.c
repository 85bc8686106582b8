#include "platform/png_encode.h"

#include <png.h>
#include <zlib.h>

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

static void append(png_structp png, png_bytep bytes, size_t size) {
    dio_buffer_append(png_get_io_ptr(png), bytes, size);
}

static void flush(png_structp png) {
    (void)png;
}

/* Says nothing, where libpng's own would print. */
static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

/* Once each pixel is a difference from its neighbours, a search for repeats finds little but runs. */
static bool write_rgb(png_structp png, png_infop info, const dio_pixels *pixels) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_IHDR(png, info, pixels->width, pixels->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < pixels->height; y++) {
        png_write_row(png, pixels->rgba + 4 * y * pixels->width);
    }
    png_write_end(png, NULL);
    return true;
}

bool dio_png_encode_rgb(const dio_pixels *pixels, dio_buffer *out) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append, flush);
    bool written = info && write_rgb(png, info, pixels);
    png_destroy_write_struct(&png, &info);
    return written && !out->failed;
}
