#include "base/text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_BYTES = 64,
    SMALL_DIGITS = 9,
    SMALL_LIMIT = 1000000000
};

size_t dio_utf8_length(const char *text) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return bytes[0] < 0x80;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= SMALLEST[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

void dio_format_message(char *message, size_t size, const char *format, va_list arguments) {
    vsnprintf(message, size, format, arguments);
    for (char *c = message; *c;) {
        size_t length = dio_utf8_length(c);
        bool high_control = length == 2 && (uint8_t)c[0] == 0xC2 && (uint8_t)c[1] < 0xA0;
        if (length == 0 || high_control || (uint8_t)*c < ' ' || *c == 0x7F) {
            *c = *c == '\n' || *c == '\t' ? ' ' : '?';
            length = 1;
        }
        c += length;
    }
}

uint32_t dio_utf8_next(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = dio_utf8_length(*text);
    uint32_t code = length == 0 ? 0xFFFD : length == 1 ? bytes[0] : bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    *text += length ? length : 1;
    return code;
}

size_t dio_utf8_encode(uint32_t code, char bytes[4]) {
    static const uint8_t LEAD[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(LEAD[length] | code);
    return length;
}

static void append_utf8(dio_buffer *out, uint32_t code) {
    char bytes[4];
    dio_buffer_append(out, bytes, dio_utf8_encode(code, bytes));
}

static void convert_utf16(dio_bytes text, bool big_endian, dio_buffer *out) {
    uint32_t high_surrogate = 0;
    for (size_t i = 0; i + 1 < text.size; i += 2) {
        uint32_t unit = (uint32_t)text.data[i + !big_endian] << 8 | text.data[i + big_endian];
        if ((unit & 0xFC00) == 0xD800) {
            high_surrogate = unit;
        } else if ((unit & 0xFC00) == 0xDC00) {
            append_utf8(out, 0x10000 + ((high_surrogate & 0x3FF) << 10) + (unit & 0x3FF));
        } else {
            append_utf8(out, unit);
        }
    }
}

dio_bytes dio_text_as_utf8(dio_bytes text, dio_buffer *storage) {
    /* Without a mark, UTF-16 shows by the zero half of its first, ASCII, character. */
    if (text.size >= 2) {
        bool big = dio_bytes_start_with(text, "\xFE\xFF") || (text.data[0] == 0 && text.data[1] != 0);
        bool little = dio_bytes_start_with(text, "\xFF\xFE") || (text.data[0] != 0 && text.data[1] == 0);
        if (big || little) {
            convert_utf16(text, big, storage);
            text = dio_buffer_bytes(storage);
        }
    }
    while (dio_bytes_start_with(text, "\xEF\xBB\xBF")) {
        text = (dio_bytes){text.data + 3, text.size - 3};
    }
    return text;
}

char *dio_text_decode(const void *bytes, size_t size) {
    dio_buffer converted = {0};
    dio_bytes text = dio_text_as_utf8((dio_bytes){bytes, size}, &converted);
    dio_buffer result = {.failed = converted.failed};
    dio_buffer_append(&result, text.data, text.size);
    dio_buffer_free(&converted);
    return (char *)result.data;
}

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool dio_text_starts_folded(const char *text, const char *prefix) {
    while (*prefix && fold(*text) == fold(*prefix)) {
        text++;
        prefix++;
    }
    return *prefix == 0;
}

bool dio_text_same_folded(const char *a, const char *b) {
    return strlen(a) == strlen(b) && dio_text_starts_folded(a, b);
}

bool dio_text_ends_folded(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && dio_text_starts_folded(text + length - strlen(suffix), suffix);
}

int dio_text_find(const char *const *choices, const char *text) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            return i;
        }
    }
    return -1;
}

void dio_text_join(const char *const *choices, dio_buffer *out) {
    for (int i = 0; choices[i]; i++) {
        dio_buffer_format(out, "%s%s", i ? ", " : "", choices[i]);
    }
}

const char *dio_parse_number(const char *text, double *value) {
    char local[NUMBER_BYTES] = {0};
    size_t length = strspn(text, "+-.0123456789eE");
    if (length >= sizeof local) {
        return NULL;
    }
    memcpy(local, text, length);
    char *point = strchr(local, '.');
    if (point) {
        *point = *localeconv()->decimal_point;
    }
    char *end;
    *value = strtod(local, &end);
    return end != local && isfinite(*value) ? text + (end - local) : NULL;
}

/* Most numbers that are written are small and whole, and printf is slow over them. */
static void append_small_whole(dio_buffer *buffer, int value) {
    char text[SMALL_DIGITS];
    size_t start = sizeof text;
    do {
        text[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    dio_buffer_append(buffer, text + start, sizeof text - start);
}

void dio_append_number(dio_buffer *buffer, double value, int digits) {
    if (digits >= SMALL_DIGITS && fabs(value) < SMALL_LIMIT && value == (int)value && !signbit(value)) {
        append_small_whole(buffer, (int)value);
        return;
    }
    char text[NUMBER_BYTES];
    snprintf(text, sizeof text, "%.*g", digits, value);
    size_t whole = strspn(text, "-0123456789");
    size_t mark = strcspn(text + whole, "0123456789e");
    dio_buffer_append(buffer, text, whole);
    dio_buffer_append(buffer, ".", mark > 0);
    dio_buffer_append_text(buffer, text + whole + mark);
}

static int hex_value(char c) {
    int lower = fold(c);
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static uint8_t next_decoded(const char **text) {
    const char *at = *text;
    bool escaped = *at == '%' && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0;
    *text += escaped ? 3 : 1;
    return (uint8_t)(escaped ? hex_value(at[1]) * 16 + hex_value(at[2]) : *at);
}

void dio_percent_decode(const char *text, dio_buffer *out) {
    while (*text) {
        dio_buffer_append(out, &(uint8_t){next_decoded(&text)}, 1);
    }
}

bool dio_is_relative_reference(const char *text) {
    size_t length = 0;
    for (bool in_first_part = true; *text; length++) {
        uint8_t byte = next_decoded(&text);
        bool is_slash = byte == '/' || byte == '\\';
        if (byte == 0 || (is_slash && length == 0) || (byte == ':' && in_first_part)) {
            return false;
        }
        in_first_part &= !is_slash;
    }
    return length > 0;
}

static int base64_value(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (c >= '0' && c <= '9') {
        return c - '0' + 52;
    }
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

bool dio_base64_decode(const char *text, dio_buffer *out) {
    uint8_t *cursor = dio_buffer_extend(out, strlen(text) / 4 * 3 + 3);
    if (!cursor) {
        return true; /* the buffer carries the failure */
    }
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        int value = base64_value(*text);
        if (value < 0) {
            if (!strchr("= \t\r\n", *text)) {
                break;
            }
            continue;
        }
        bits = bits << 6 | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *cursor++ = (uint8_t)(bits >> bit_count);
        }
    }
    *cursor = 0;
    out->size = (size_t)(cursor - out->data);
    return *text == 0;
}

void dio_base64_encode(dio_bytes bytes, dio_buffer *out) {
    static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *text = dio_buffer_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t i = 0; text && i < bytes.size; i += 3) {
        size_t left = bytes.size - i;
        uint32_t bits = (uint32_t)bytes.data[i] << 16 | (left > 1 ? bytes.data[i + 1] << 8 : 0) |
                        (left > 2 ? bytes.data[i + 2] : 0);
        for (size_t letter = 0; letter < 4; letter++) {
            *text++ = letter <= left ? LETTERS[bits >> (18 - 6 * letter) & 63] : '=';
        }
    }
}
