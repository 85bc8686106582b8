#include "platform/image.h"
#include "platform/web/host.h"

#include <stdio.h>

DIO_WEB_EXPORT void dio_web_decode_done(dio_image_decode *decode, uint32_t bitmap, uint32_t width,
                                        uint32_t height);

/* A bitmap of zero means that the browser refused the picture. */
void dio_web_decode_done(dio_image_decode *decode, uint32_t bitmap, uint32_t width, uint32_t height) {
    decode->image = (dio_image){{width, height}, bitmap};
    if (!bitmap) {
        decode->status = DIO_ERROR_SYNTAX;
        snprintf(decode->cause, sizeof decode->cause, "the browser's decoder refused it");
    }
    decode->task.pending = false;
}

void dio_image_decode_start(dio_image_decode *decode, dio_jobs *jobs, dio_bytes source) {
    (void)jobs;
    *decode = (dio_image_decode){.task.pending = true, .source = source};
    dio_host_decode(decode, source.data, source.size);
}

void dio_image_decode_end(dio_image_decode *decode, dio_jobs *jobs) {
    (void)jobs;
    dio_host_cancel(decode);
    dio_image_free(&decode->image);
}

void dio_image_free(dio_image *image) {
    dio_host_free_bitmap(image->bitmap);
    dio_free(image->pixels.rgba);
    *image = (dio_image){0};
}
