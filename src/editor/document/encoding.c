#include "editor/document/encoding.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    MARK_UTF8_BYTES = 3
};

bool dio_bytes_same(dio_bytes a, dio_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static void write_unit(dio_buffer *file, uint32_t unit, bool big_endian) {
    const uint8_t bytes[] = {unit >> (big_endian ? 8 : 0), unit >> (big_endian ? 0 : 8)};
    dio_buffer_append(file, bytes, sizeof bytes);
}

static void write_letter(dio_buffer *file, uint32_t letter, dio_encoding encoding) {
    char bytes[4];
    if (!encoding.utf16) {
        dio_buffer_append(file, bytes, dio_utf8_encode(letter, bytes));
    } else if (letter < 0x10000) {
        write_unit(file, letter, encoding.big_endian);
    } else {
        write_unit(file, 0xD800 + ((letter - 0x10000) >> 10), encoding.big_endian);
        write_unit(file, 0xDC00 + (letter & 0x3FF), encoding.big_endian);
    }
}

void dio_encoding_write(const dio_buffer *text, dio_encoding encoding, dio_buffer *file) {
    for (uint32_t i = 0; i < encoding.marks; i++) {
        write_letter(file, BYTE_ORDER_MARK, encoding);
    }
    if (!encoding.utf16) {
        dio_buffer_append(file, text->data, text->size); /* bytes of another code page pass as they are */
        return;
    }
    for (const char *next = dio_buffer_text(text); next < dio_buffer_text(text) + text->size;) {
        write_letter(file, dio_utf8_next(&next), encoding);
    }
}

bool dio_encoding_read(dio_bytes file, dio_encoding *encoding, dio_buffer *text, dio_error *error) {
    dio_buffer converted = {0};
    dio_bytes utf8 = dio_text_as_utf8(file, &converted);
    encoding->utf16 = converted.size > 0;
    encoding->big_endian = encoding->utf16 && (file.data[0] == 0xFE || file.data[0] == 0);
    encoding->marks =
        (uint32_t)(((encoding->utf16 ? converted.size : file.size) - utf8.size) / MARK_UTF8_BYTES);
    dio_buffer_append(text, utf8.data, utf8.size);
    dio_buffer again = {0};
    dio_encoding_write(text, *encoding, &again);
    bool ok =
        converted.failed || text->failed || again.failed
            ? dio_fail_memory(error)
            : dio_bytes_same(file, dio_buffer_bytes(&again)) ||
                  dio_fail(error, DIO_ERROR_SYNTAX, "its UTF-16 is damaged, and saving would lose that part");
    dio_buffer_free(&converted);
    dio_buffer_free(&again);
    return ok;
}
