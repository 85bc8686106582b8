/* Text to tree: encoding, limits, and cJSON's memory. */
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <cjson/cJSON.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* cJSON's allocation hooks are process-wide and take no context. Ours use an arena only while this thread
 * is inside dio_json_parse, so a program's own use of cJSON still gets malloc and free. */
#ifdef __EMSCRIPTEN__
static dio_arena *parse_arena; /* there is one thread, and no thread-local storage */
#else
static _Thread_local dio_arena *parse_arena;
#endif

static void *allocate(size_t size) {
    return parse_arena ? dio_arena_alloc_raw(parse_arena, size, 1) : malloc(size);
}

static void release(void *block) {
    if (!parse_arena) {
        free(block);
    }
}

static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

static void report_at(dio_report *report, dio_bytes text, size_t offset, dio_status status,
                      const char *cause) {
    size_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (text.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    char place[96];
    snprintf(place, sizeof place, "line %zu, column %zu", line, offset - line_start + 1);
    dio_report_add(report, DIO_ERROR, status, place, "%s", cause);
}

static size_t end_of_string(dio_bytes text, size_t opening_quote) {
    size_t i = opening_quote + 1;
    while (i < text.size && text.data[i] != '"') {
        i += text.data[i] == '\\' ? 2 : 1;
    }
    return i;
}

/* Returns the offset of the first bracket past the nesting limit, or the size if there is none. */
static size_t find_deep_nesting(dio_bytes text, bool *unclosed) {
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (c == '"') {
            i = end_of_string(text, i);
        } else if (c == '[' || c == '{') {
            if (++depth > DIO_JSON_MAX_NESTING) {
                return i;
            }
        } else if (c == ']' || c == '}') {
            depth--;
        }
    }
    *unclosed = depth > 0;
    return text.size;
}

static size_t skip_blank(dio_bytes text, size_t offset) {
    while (offset < text.size && text.data[offset] <= ' ') {
        offset++; /* white space, zero padding, or an old end-of-file mark */
    }
    return offset;
}

/* The mistakes that editing by hand and loose writers leave, if one lies where the parser stopped. */
static const char *name_mistake(dio_bytes text, size_t stop) {
    for (size_t i = 0; i <= stop && i < text.size; i++) {
        dio_bytes rest = {text.data + i, text.size - i};
        size_t next = text.data[i] == ',' ? skip_blank(text, i + 1) : text.size;
        if (text.data[i] == '"') {
            i = end_of_string(text, i);
        } else if (dio_bytes_start_with(rest, "//") || dio_bytes_start_with(rest, "/*")) {
            return "invalid JSON syntax: comments are not allowed";
        } else if (dio_bytes_start_with(rest, "NaN") || dio_bytes_start_with(rest, "Infinity") ||
                   dio_bytes_start_with(rest, "-Infinity")) {
            return "invalid JSON syntax: NaN and Infinity are not numbers in JSON";
        } else if (next < text.size && (text.data[next] == '}' || text.data[next] == ']')) {
            return "invalid JSON syntax: a comma comes before a closing bracket";
        }
    }
    return "invalid JSON syntax";
}

static const cJSON *parse_utf8(dio_bytes text, dio_arena *arena, dio_report *report) {
    if (skip_blank(text, 0) == text.size) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_SYNTAX, "", "expected JSON, but the text is empty");
        return NULL;
    }
    bool unclosed = false;
    size_t too_deep = find_deep_nesting(text, &unclosed);
    if (too_deep < text.size) {
        report_at(report, text, too_deep, DIO_ERROR_LIMIT, "JSON nests deeper than the limit of 256 levels");
        return NULL;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);
    const char *start = (const char *)text.data;
    const char *end = start;
    parse_arena = arena;
    const cJSON *root = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    parse_arena = NULL;

    size_t offset = (size_t)(end - start);
    if (arena->failed) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    } else if (!root) {
        report_at(report, text, offset, DIO_ERROR_SYNTAX,
                  unclosed ? "invalid JSON syntax: a bracket is never closed, so the file may be truncated"
                           : name_mistake(text, offset));
    } else if (skip_blank(text, offset) < text.size) {
        report_at(report, text, skip_blank(text, offset), DIO_ERROR_SYNTAX,
                  "invalid JSON syntax: text follows the end of the document");
    } else {
        return root;
    }
    return NULL;
}

dio_json dio_json_parse(dio_bytes text, dio_arena *arena, dio_report *report) {
    dio_json root = {.report = report};
    dio_buffer converted = {0};
    text = dio_text_as_utf8(text, &converted);
    if (converted.failed) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    } else {
        root.value = parse_utf8(text, arena, report);
    }
    dio_buffer_free(&converted);
    return root;
}

struct dio_document {
    dio_arena arena;
    dio_json root;
};

dio_document *dio_document_parse(const char *name, dio_bytes text) {
    dio_document *document = dio_new(dio_document);
    dio_report *report = document ? dio_report_create(name) : NULL;
    if (!report) {
        dio_free(document);
        return NULL;
    }
    document->root = dio_json_parse(text, &document->arena, report);
    return document;
}

void dio_document_destroy(dio_document *document) {
    if (document) {
        dio_report_destroy(document->root.report);
        dio_arena_free(&document->arena);
        dio_free(document);
    }
}

const dio_json *dio_document_root(const dio_document *document) {
    return &document->root;
}
