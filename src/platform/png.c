#include "base/buffer.h"

#include <diorama/platform.h>

#include <stb/stb_image_write.h>

static void collect(void *buffer, void *bytes, int size) {
    dio_buffer_append(buffer, bytes, (size_t)size);
}

bool dio_png_write(const char *path, const dio_pixels *pixels, dio_error *error) {
    dio_buffer png = {0};
    bool encoded =
        stbi_write_png_to_func(collect, &png, (int)pixels->width, (int)pixels->height, 4, pixels->rgba, 0);
    bool written = encoded && !png.failed ? dio_file_write(path, png.data, png.size, error)
                                          : dio_fail(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    dio_buffer_free(&png);
    return written;
}
