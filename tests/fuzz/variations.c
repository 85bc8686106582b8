#include "fuzz/variations.h"

#include "base/text.h"
#include "fuzz/target.h"

#include <ctype.h>

static void prepend(const char *clean, const char *prefix, dio_buffer *out) {
    dio_buffer_format(out, "%s%s", prefix, clean);
}

static void replace(const char *clean, const char *old, const char *replacement, dio_buffer *out) {
    for (const char *at; (at = strstr(clean, old)); clean = at + strlen(old)) {
        dio_buffer_format(out, "%.*s%s", (int)(at - clean), clean, replacement);
    }
    dio_buffer_append_text(out, clean);
}

static void end_lines(const char *clean, const char *ending, dio_buffer *out) {
    replace(clean, "\n", ending, out);
}

void fuzz_respell_folder(const char *clean, const char *folder, dio_buffer *out) {
    replace(clean, FUZZ_FOLDER, folder, out);
}

/* `form` is "LE" or "BE", and then a '+' for a byte-order mark. No sample has a letter beyond U+FFFF. */
static void encode_utf16(const char *clean, const char *form, dio_buffer *out) {
    for (uint32_t unit = form[2] ? 0xFEFF : dio_utf8_next(&clean); unit;
         unit = *clean ? dio_utf8_next(&clean) : 0) {
        const uint8_t bytes[] = {(uint8_t)(unit >> 8), (uint8_t)unit, (uint8_t)(unit >> 8)};
        dio_buffer_append(out, bytes + (*form == 'L'), 2);
    }
}

/* The length of the string, the number or the one other character at `at`. */
static size_t token_length(const char *at) {
    size_t length = isdigit((unsigned char)*at) ? strspn(at, "0123456789.eE+-") : 1;
    while (*at == '"' && at[length] != '"') {
        length += at[length] == '\\' ? 2 : 1;
    }
    return length + (*at == '"');
}

static void extend_whole_numbers(const char *clean, const char *ending, dio_buffer *out) {
    for (size_t length; *clean; clean += length) {
        length = token_length(clean);
        dio_buffer_format(out, "%.*s%s", (int)length, clean,
                          strspn(clean, "0123456789") == length ? ending : "");
    }
}

/* To the root, and to each object in a list. In other objects, keys may be the user's own names. */
static void add_members(const char *clean, const char *member, dio_buffer *out) {
    char previous = '[';
    for (size_t length; *clean; clean += length) {
        length = token_length(clean);
        dio_buffer_append(out, clean, length);
        if (*clean == '{' && previous != ':') {
            dio_buffer_format(out, "%s%s", member, clean[1] == '}' ? "" : ",");
        }
        previous = isspace((unsigned char)*clean) ? previous : *clean;
    }
}

const fuzz_variation FUZZ_VARIATIONS[] = {
    {"a byte-order mark", prepend, "\xEF\xBB\xBF"},
    {"little-endian UTF-16", encode_utf16, "LE+"},
    {"big-endian UTF-16", encode_utf16, "BE+"},
    {"unmarked little-endian UTF-16", encode_utf16, "LE"},
    {"unmarked big-endian UTF-16", encode_utf16, "BE"},
    {"CRLF", end_lines, "\r\n"},
    {"1.0 for 1", extend_whole_numbers, ".0", true},
    {"1e0 for 1", extend_whole_numbers, "e0", true},
    {"unknown keys", add_members, "\"acme\":{\"id\":[1,null]}", true},
    {"backslashes", fuzz_respell_folder, "my files\\\\"},
    {"percent-encoding", fuzz_respell_folder, "my%20files/"},
    {"paths in another letter case", fuzz_respell_folder, "My Files/"},
    {"dots in paths", fuzz_respell_folder, "./my files/../my files/"},
    {0},
};
