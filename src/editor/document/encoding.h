/* A text file's form, so that it can be saved as it was found. */
#ifndef DIO_EDITOR_ENCODING_H
#define DIO_EDITOR_ENCODING_H

#include "base/buffer.h"

typedef struct dio_encoding {
    bool utf16;
    bool big_endian;
    uint32_t marks; /* of byte order, which careless tools double */
} dio_encoding;

/* Fills an empty buffer with UTF-8. Fails if encoding that again would not give the file. */
bool dio_encoding_read(dio_bytes file, dio_encoding *encoding, dio_buffer *text, dio_error *error);
void dio_encoding_write(const dio_buffer *text, dio_encoding encoding, dio_buffer *file);

bool dio_bytes_same(dio_bytes a, dio_bytes b);

#endif
