/* Changing bytes at random mostly breaks JSON's syntax, and so tests cJSON. These changes work on values. */
#include "fuzz/target.h"

#include <stdlib.h>

#define PICK(random, list) ((list)[dio_random_below(random, DIO_COUNT(list))])

enum {
    SEARCHES = 30, /* for a value of some kind, before any will do */
    GLB_LENGTH_AT = 8,
    GLB_JSON_LENGTH_AT = 12,
    GLB_JSON_AT = 20,
    PACK_JSON_AT = 4
};

/* clang-format off */
static const char *const NUMBERS[] = {
    "0", "1", "-1", "2", "3", "0.5", "-0.5", "1e-30", "1e-45", "255", "256", "1000", "32768", "65535", "65536", "1e6",
    "-1e6", "1e9", "2147483647", "2147483648", "4294967295", "4294967296", "9007199254740991", "1e19", "-1e19", "3e38",
    "-3e38", "1e300", "1e999"};
static const char *const OTHERS[] = {
    "null", "true", "false", "\"\"", "\"%s%n\"", "\"..\"", "\"\\ud83e\\udd8a\\n\\u001b\"", "\"\xC3\"", "[]", "{}", "[null]",
    "[[]]", "[{}]", "[0,0,0]", "[0,0,0,0]", "[3e38,-3e38,3e38]", "[1e-30,1e-30,1e-30]", "{\"\":0}"};
static const uint32_t WORDS[] = {
    0, 1, 0x7F, 0x80, 0xFF, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF,
    0x7F800000 /* infinity */, 0x7FC00000 /* NaN */, 0x7F7FFFFF /* the largest float */, 0xFF7FFFFF};
/* clang-format on */

typedef struct span {
    size_t start, end;
} span;

/* An element of an array, or a member of an object. */
typedef struct item {
    size_t start; /* of its key, if it has one */
    span value;
} item;

static void splice(dio_buffer *bytes, span old, const void *replacement, size_t size) {
    dio_buffer changed = {0};
    dio_buffer_append(&changed, bytes->data, old.start);
    dio_buffer_append(&changed, replacement, size);
    dio_buffer_append(&changed, bytes->data + old.end, bytes->size - old.end);
    dio_buffer_free(bytes);
    *bytes = changed;
}

static void splice_text(dio_buffer *bytes, span old, const char *text) {
    splice(bytes, old, text, strlen(text));
}

/* The first ':', ',' or closing bracket from `at` that is not inside something else. */
static size_t end_of_value(const dio_buffer *text, size_t at) {
    bool quoted = false;
    for (int depth = 0; at < text->size; at++) {
        uint8_t c = text->data[at];
        if (quoted) {
            quoted = c != '"';
            at += c == '\\';
        } else if (depth == 0 && (c == ':' || c == ',' || c == ']' || c == '}')) {
            return at;
        } else {
            quoted = c == '"';
            depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        }
    }
    return text->size;
}

/* Its value is empty if there is none near the place that was tried. */
static item any_item(const dio_buffer *text, dio_random *random) {
    size_t at = dio_random_below(random, (uint32_t)text->size);
    at += strcspn((const char *)text->data + at, "[{,");
    item found = {DIO_MIN(at + 1, text->size)};
    found.value = (span){found.start, end_of_value(text, found.start)};
    if (text->data[found.value.end] == ':') {
        found.value = (span){found.value.end + 1, end_of_value(text, found.value.end + 1)};
    }
    found.value.start += strspn((const char *)text->data + found.value.start, " \n");
    found.value.start = DIO_MIN(found.value.start, found.value.end);
    return found;
}

static item item_starting(const dio_buffer *text, const char *letters, dio_random *random) {
    item found = any_item(text, random);
    for (int i = 0; i < SEARCHES && !strchr(letters, text->data[found.value.start]); i++) {
        found = any_item(text, random);
    }
    return found;
}

static void change_number(dio_buffer *text, dio_random *random) {
    span number = item_starting(text, "-0123456789", random).value;
    double old = strtod((const char *)text->data + number.start, NULL);
    const double near[] = {old + 1, old - 1, old * 2, -old, old * 100};
    dio_buffer next = {0};
    dio_buffer_format(&next, "%.10g", PICK(random, near));
    splice_text(text, number, dio_random_below(random, 3) ? PICK(random, NUMBERS) : dio_buffer_text(&next));
    dio_buffer_free(&next);
}

static void change_type(dio_buffer *text, dio_random *random) {
    span value = any_item(text, random).value;
    splice_text(text, value, dio_random_below(random, 4) ? PICK(random, OTHERS) : PICK(random, NUMBERS));
}

/* A name that is in use elsewhere makes cycles, duplicates and references to the wrong kind of thing. */
static void copy_value(dio_buffer *text, dio_random *random) {
    span to = any_item(text, random).value;
    span from = item_starting(text, (char[]){(char)text->data[to.start], 0}, random).value;
    splice(text, to, text->data + from.start, from.end - from.start);
}

static void remove_item(dio_buffer *text, dio_random *random) {
    item gone = any_item(text, random);
    bool has_next = text->data[gone.value.end] == ',';
    bool has_previous = gone.start > 0 && text->data[gone.start - 1] == ',';
    splice_text(text, (span){gone.start - (!has_next && has_previous), gone.value.end + has_next}, "");
}

/* Repeats an element, or gives an object a member from another. */
static void insert_item(dio_buffer *text, dio_random *random) {
    item to = any_item(text, random);
    item from = to;
    for (int i = 0; i < SEARCHES && text->data[end_of_value(text, to.start)] == ':'; i++) {
        from = any_item(text, random);
        if (text->data[end_of_value(text, from.start)] == ':') {
            break;
        }
    }
    dio_buffer copy = {0};
    dio_buffer_append(&copy, text->data + from.start, from.value.end - from.start);
    dio_buffer_append_text(&copy, ",");
    splice(text, (span){to.start, to.start}, copy.data, copy.size);
    dio_buffer_free(&copy);
}

static void change_json(dio_buffer *text, dio_random *random) {
    static void (*const CHANGES[])(dio_buffer *, dio_random *) = {
        change_number, change_number, change_number, change_type, copy_value, remove_item, insert_item};
    PICK(random, CHANGES)(text, random);
}

/* Headers come first, so half of these fall near the start. */
static void change_bytes(dio_buffer *bytes, dio_random *random) {
    size_t at = dio_random_below(
        random, (uint32_t)(dio_random_below(random, 2) ? bytes->size : DIO_MIN(bytes->size, 64)));
    if (dio_random_below(random, 2) && (at | 3) < bytes->size) {
        memcpy(bytes->data + (at & ~(size_t)3), &PICK(random, WORDS), sizeof *WORDS);
    } else {
        bytes->data[at] ^= (uint8_t)(1 + dio_random_below(random, UINT8_MAX));
    }
}

static void store_length(dio_buffer *bytes, size_t at, size_t length) {
    memcpy(bytes->data + at, &(uint32_t){(uint32_t)length}, sizeof(uint32_t));
}

static void change_inner_json(dio_buffer *bytes, bool glb, dio_random *random) {
    size_t length_at = glb ? GLB_JSON_LENGTH_AT : 0;
    span json = {glb ? GLB_JSON_AT : PACK_JSON_AT};
    json.end = json.start + (bytes->size > json.start ? dio_read_u32(bytes->data + length_at) : 0);
    if (json.end == json.start || json.end > bytes->size) {
        change_bytes(bytes, random);
        return;
    }
    dio_buffer text = {0};
    dio_buffer_append(&text, bytes->data + json.start, json.end - json.start);
    change_json(&text, random);
    dio_buffer_align(&text, 4, ' ');
    splice(bytes, json, text.data, text.size);
    store_length(bytes, length_at, text.size);
    if (glb) {
        store_length(bytes, GLB_LENGTH_AT, bytes->size);
    }
    dio_buffer_free(&text);
}

void fuzz_mutate(const fuzz_sample *sample, dio_buffer *bytes, dio_random *random) {
    if (bytes->size == 0) {
        dio_buffer_append(bytes, sample->bytes.data, sample->bytes.size);
    } else if (sample->traits & (FUZZ_GLB | FUZZ_PACK) && dio_random_below(random, 3)) {
        change_inner_json(bytes, sample->traits & FUZZ_GLB, random);
    } else if (*sample->bytes.data == '{' && dio_random_below(random, 10)) {
        change_json(bytes, random);
    } else {
        change_bytes(bytes, random);
    }
}
