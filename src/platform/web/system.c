/* The clock, and files as downloads. */
#include "platform/web/host.h"

#include <emscripten.h>

double dio_clock(void) {
    return emscripten_get_now() / 1000;
}

uint64_t dio_file_stamp(const char *path) {
    (void)path;
    return 0;
}

bool dio_file_write(const char *path, const void *bytes, size_t size, dio_error *error) {
    (void)error;
    dio_host_download(path, bytes, size);
    return true;
}
