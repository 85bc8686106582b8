/* Text handling that ignores the locale. */
#ifndef DIO_BASE_TEXT_H
#define DIO_BASE_TEXT_H

#include "base/buffer.h"

#include <stdarg.h>

/* vsnprintf for messages that quote a user's text: control characters, which could drive a terminal, and
 * bytes that are not UTF-8 become '?'. */
void dio_format_message(char *message, size_t size, const char *format, va_list arguments);

/* The length of the valid UTF-8 sequence that starts the zero-terminated `text`, or 0 if there is none. */
size_t dio_utf8_length(const char *text);

/* Reads one letter and moves past it. A byte that is not UTF-8 reads as the replacement character. */
uint32_t dio_utf8_next(const char **text);

/* Returns how many bytes it wrote. */
size_t dio_utf8_encode(uint32_t code, char bytes[4]);

/* Returns `text` as UTF-8 without a byte-order mark. UTF-16 is converted into `storage`. */
dio_bytes dio_text_as_utf8(dio_bytes text, dio_buffer *storage);

/* Comparisons that ignore the case of ASCII letters. */
bool dio_text_same_folded(const char *a, const char *b);
bool dio_text_starts_folded(const char *text, const char *prefix);
bool dio_text_ends_folded(const char *text, const char *suffix);

/* The position of `text` among the NULL-terminated `choices`, or -1. */
int dio_text_find(const char *const *choices, const char *text);

/* Appends the NULL-terminated `choices` as "a, b, c". */
void dio_text_join(const char *const *choices, dio_buffer *out);

/* Reads a finite decimal number and returns what follows it, or NULL if there is none. */
const char *dio_parse_number(const char *text, double *value);

/* Appends a finite number to `digits` significant digits, with a point as its decimal mark. */
void dio_append_number(dio_buffer *buffer, double value, int digits);

/* Appends `text` with each %XX replaced by its byte. A stray '%' stays as it is. */
void dio_percent_decode(const char *text, dio_buffer *out);

/* Whether one file may name another so: not by an absolute path or a URL, percent-encoded or not. */
bool dio_is_relative_reference(const char *text);

/* Appends base64 in the standard alphabet, with padding. */
void dio_base64_encode(dio_bytes bytes, dio_buffer *out);

/* Appends decoded base64, in either alphabet, skipping white space. False on any other character. */
bool dio_base64_decode(const char *text, dio_buffer *out);

#endif
