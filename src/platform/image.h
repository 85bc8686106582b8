/* Decodes PNG, JPEG and WebP in the background. */
#ifndef DIO_PLATFORM_IMAGE_H
#define DIO_PLATFORM_IMAGE_H

#include "base/buffer.h"
#include "base/jobs.h"

#include <diorama/platform.h>

#define DIO_MAX_IMAGE_SIDE 16384

typedef enum dio_image_format {
    DIO_IMAGE_UNKNOWN,
    DIO_IMAGE_PNG,
    DIO_IMAGE_JPEG,
    DIO_IMAGE_WEBP,
    DIO_IMAGE_KTX2,
} dio_image_format;

typedef struct dio_image_header {
    dio_image_format format;
    uint32_t width; /* zero when the header is damaged */
    uint32_t height;
    bool unfinished; /* a JPEG without its end marker, whose decoder would fill the rest with grey */
} dio_image_header;

/* A decoded picture. A browser keeps the pixels on its side, so there `bitmap` names them instead. */
typedef struct dio_image {
    dio_pixels pixels;
    uint32_t bitmap;
} dio_image;

typedef struct dio_image_decode {
    dio_task task;
    dio_bytes source;
    dio_image image; /* the result, once the task is done; zero it to keep it */
    dio_status status;
    char cause[128];
} dio_image_decode;

/* Reads the format and size from the first bytes, so that limits apply before anything is decoded. */
dio_image_header dio_image_read_header(dio_bytes bytes);

/* False if no file of `size` bytes could hold that many pixels. */
bool dio_image_could_fit(dio_image_header header, size_t size);
const char *dio_image_format_name(dio_image_format format);

/* `source` must outlive the decode. */
void dio_image_decode_start(dio_image_decode *decode, dio_jobs *jobs, dio_bytes source);

/* Waits for or abandons the work, and frees the result. A zeroed decode may be ended too. */
void dio_image_decode_end(dio_image_decode *decode, dio_jobs *jobs);
void dio_image_free(dio_image *image);

#endif
