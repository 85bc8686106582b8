/* Reads part of a file, from disk or over HTTP. The calls block, and exist on the desktop only; in a browser
 * a worker fetches, and fills in the same reply. */
#ifndef DIO_PLATFORM_RANGE_H
#define DIO_PLATFORM_RANGE_H

#include "base/buffer.h"

#include <stdatomic.h>

enum {
    DIO_HTTP_NO_ANSWER = 0, /* the connection failed, or broke off */
    DIO_HTTP_OK = 200,
    DIO_HTTP_PARTIAL = 206,
    DIO_HTTP_FORBIDDEN = 403,
    DIO_HTTP_NOT_FOUND = 404,
    DIO_HTTP_TIMEOUT = 408,
    DIO_HTTP_GONE = 410,
    DIO_HTTP_BAD_RANGE = 416,
    DIO_HTTP_TOO_MANY = 429,
    DIO_HTTP_SERVER_ERROR = 500,
};

/* A disk answers as a server would. */
typedef struct dio_range_reply {
    uint32_t status;
    uint64_t file_size; /* of the whole file; zero if it is not known */
    dio_bytes body;
    const char *cause; /* words for a failure, or NULL */
} dio_range_reply;

typedef struct dio_range {
    const char *address;
    uint64_t offset;
    uint64_t length;            /* zero for the whole file */
    size_t limit;               /* reading stops soon after the body is longer than this */
    const atomic_bool *abandon; /* another thread may set it, to end the read early */
} dio_range;

/* Keeps its connection from one read to the next. One thread uses it at a time. */
typedef struct dio_range_reader dio_range_reader;

/* NULL when memory is out. */
dio_range_reader *dio_range_reader_create(void);
void dio_range_reader_destroy(dio_range_reader *reader);

/* The body is put in the empty `storage`, which fails if memory is out. The cause lasts until the next read.
 */
dio_range_reply dio_range_read(dio_range_reader *reader, const dio_range *range, dio_buffer *storage);

bool dio_is_http_address(const char *address);

#endif
