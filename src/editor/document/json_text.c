#include "editor/document/json_text.h"

#include "base/memory.h"

#include <string.h>

static bool is_blank(char c) {
    return c != 0 && (uint8_t)c <= ' ';
}

static bool is_opening(char c) {
    return c == '{' || c == '[';
}

static bool is_closing(char c) {
    return c == '}' || c == ']';
}

size_t dio_text_skip_blank(const char *text, size_t at) {
    while (is_blank(text[at])) {
        at++;
    }
    return at;
}

static size_t blank_start(const char *text, size_t at) {
    while (at > 0 && is_blank(text[at - 1])) {
        at--;
    }
    return at;
}

static bool breaks_line(const char *text, size_t from, size_t to) {
    return memchr(text + from, '\n', to - from) || memchr(text + from, '\r', to - from);
}

static size_t string_end(const char *text, size_t at) {
    for (at++; text[at] && text[at] != '"'; at++) {
        at += text[at] == '\\' && text[at + 1];
    }
    return at + (text[at] != 0);
}

static size_t value_end(const char *text, size_t at) {
    if (text[at] != '"' && !is_opening(text[at])) {
        return at + strcspn(text + at, ",]} \t\r\n");
    }
    size_t depth = 0;
    do {
        depth = depth + is_opening(text[at]) - is_closing(text[at]);
        at = text[at] == '"' ? string_end(text, at) : at + 1;
    } while (depth > 0 && text[at]);
    return at;
}

dio_text_habits dio_text_habits_of(const char *text) {
    dio_text_habits habits = {""};
    for (size_t at = 0; text[at]; at = text[at] == '"' ? string_end(text, at) : at + 1) {
        habits.spaced |= text[at] == ':' && text[at + 1] == ' ';
        size_t inside = is_opening(text[at]) ? dio_text_skip_blank(text, at + 1) : 0;
        if (!inside || is_closing(text[inside])) {
            continue;
        }
        if (!breaks_line(text, at, inside)) {
            *(text[at] == '{' ? &habits.inline_objects : &habits.inline_arrays) = true;
            habits.padded |= text[at] == '{' && inside > at + 1;
        } else if (!*habits.newline) {
            const char *end = text + at + strcspn(text + at, "\r\n");
            habits.newline = *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
            end += strspn(end, "\r\n");
            memcpy(habits.indent, end, DIO_MIN(strspn(end, " \t"), sizeof habits.indent - 1));
        }
    }
    return habits;
}

bool dio_text_next(const char *text, size_t container, dio_text_entry *entry) {
    size_t at = dio_text_skip_blank(text, entry->end ? entry->end : container + 1);
    at = text[at] == ',' ? dio_text_skip_blank(text, at + 1) : at;
    if (!text[at] || is_closing(text[at])) {
        return false;
    }
    entry->start = entry->value = at;
    if (text[container] == '{') {
        size_t colon = dio_text_skip_blank(text, string_end(text, at));
        entry->value = dio_text_skip_blank(text, colon + (text[colon] != 0));
    }
    entry->end = value_end(text, entry->value);
    return true;
}

size_t dio_path_step(const char *path, const char **rest) {
    size_t length = strcspn(path, ".");
    *rest = path[length] ? path + length + 1 : NULL;
    return length;
}

int dio_path_index(const char *step, size_t length) {
    static const char AXES[] = "xyzw";
    const char *axis = length == 1 ? strchr(AXES, *step) : NULL;
    return axis ? (int)(axis - AXES) : -1;
}

bool dio_text_find_member(const char *text, size_t container, const char *path, dio_text_entry *entry) {
    const char *rest;
    size_t length = dio_path_step(path, &rest);
    *entry = (dio_text_entry){0};
    for (int index = 0; dio_text_next(text, container, entry); index++) {
        const char *key = text + entry->start + 1;
        if (text[container] == '[' ? index == dio_path_index(path, length)
                                   : strncmp(key, path, length) == 0 && key[length] == '"') {
            return true;
        }
    }
    return false;
}

void dio_text_splice(dio_buffer *text, size_t from, size_t to, dio_bytes with) {
    size_t tail = text->size - to;
    if (text->failed || !dio_buffer_extend(text, with.size)) {
        return;
    }
    memmove(text->data + from + with.size, text->data + to, tail);
    if (with.size > 0) {
        memcpy(text->data + from, with.data, with.size);
    }
    text->size = from + with.size + tail;
    text->data[text->size] = 0;
}

/* ---- Laying out what is new ---- */

typedef struct layout {
    dio_buffer out;
    const dio_text_habits *habits;
    dio_bytes margin; /* the indentation of the line that it starts on */
} layout;

static dio_bytes margin_at(const char *text, size_t at) {
    while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
        at--;
    }
    return (dio_bytes){(const uint8_t *)text + at, strspn(text + at, " \t")};
}

static bool spreads(const dio_text_habits *habits, char bracket) {
    return *habits->newline && !(bracket == '{' ? habits->inline_objects : habits->inline_arrays);
}

static void start_line(layout *l, int depth) {
    dio_buffer_append_text(&l->out, l->habits->newline);
    dio_buffer_append(&l->out, l->margin.data, l->margin.size);
    while (depth-- > 0) {
        dio_buffer_append_text(&l->out, l->habits->indent);
    }
}

static void lay_key(layout *l, const char *key, size_t length) {
    dio_buffer_format(&l->out, "\"%.*s\":%s", (int)length, key, l->habits->spaced ? " " : "");
}

/* A `spread` object or array has a line for each entry. */
static void lay_value(layout *l, const char *json, size_t at, int depth, bool spread) {
    if (!is_opening(json[at])) {
        dio_buffer_append(&l->out, json + at, value_end(json, at) - at);
        return;
    }
    bool is_object = json[at] == '{';
    dio_buffer_append(&l->out, json + at, 1);
    dio_text_entry entry = {0};
    for (bool first = true; dio_text_next(json, at, &entry); first = false) {
        dio_buffer_append(&l->out, ",", !first);
        if (spread) {
            start_line(l, depth + 1);
        } else {
            dio_buffer_append(&l->out, " ", first ? is_object && l->habits->padded : l->habits->spaced);
        }
        if (is_object) {
            lay_key(l, json + entry.start + 1, string_end(json, entry.start) - entry.start - 2);
        }
        lay_value(l, json, entry.value, depth + 1, spread && spreads(l->habits, json[entry.value]));
    }
    if (entry.end && spread) {
        start_line(l, depth);
    } else if (entry.end) {
        dio_buffer_append(&l->out, " ", is_object && l->habits->padded);
    }
    dio_buffer_append(&l->out, is_object ? "}" : "]", 1);
}

static void put(dio_buffer *text, size_t from, size_t to, layout *l) {
    text->failed |= l->out.failed;
    dio_text_splice(text, from, to, dio_buffer_bytes(&l->out));
    dio_buffer_free(&l->out);
}

static bool starts_line(const char *text, size_t at) {
    return breaks_line(text, blank_start(text, at), at);
}

void dio_text_separate(dio_buffer *out, const char *text, size_t start, const dio_text_habits *habits) {
    dio_bytes margin = starts_line(text, start) ? margin_at(text, start) : (dio_bytes){0};
    dio_buffer_format(out, ",%s", margin.data ? habits->newline : habits->spaced ? " " : "");
    dio_buffer_append(out, margin.data, margin.size);
}

/* A new entry goes last, and is laid out as the one before it is. `key` is NULL in an array. */
static void add(dio_buffer *buffer, size_t container, const char *key, size_t length, const char *json,
                const dio_text_habits *habits) {
    const char *text = (const char *)buffer->data;
    dio_text_entry last = {0};
    while (dio_text_next(text, container, &last)) {
    }
    layout l = {.habits = habits, .margin = margin_at(text, last.end ? last.start : container)};
    bool own_line = last.end ? starts_line(text, last.start) : key ? spreads(habits, '{') : *habits->newline;
    bool spread = own_line && (last.end && !key ? starts_line(text, dio_text_skip_blank(text, last.value + 1))
                                                : spreads(habits, *json));
    if (last.end) {
        dio_text_separate(&l.out, text, last.start, habits);
    } else if (own_line) {
        start_line(&l, 1);
    }
    if (key) {
        lay_key(&l, key, length);
    }
    lay_value(&l, json, 0, !last.end, spread);
    if (!last.end && own_line) {
        start_line(&l, 0);
    }
    put(buffer, last.end ? last.end : container + 1,
        last.end ? last.end : dio_text_skip_blank(text, container + 1), &l);
}

void dio_text_append(dio_buffer *text, size_t array, const char *json, const dio_text_habits *habits) {
    add(text, array, NULL, 0, json, habits);
}

static void remove_entry(dio_buffer *buffer, dio_text_entry entry) {
    const char *text = (const char *)buffer->data;
    size_t before = blank_start(text, entry.start);
    size_t after = dio_text_skip_blank(text, entry.end);
    if (text[after] == ',') {
        dio_text_splice(buffer, entry.start, dio_text_skip_blank(text, after + 1), (dio_bytes){0});
    } else if (text[before - 1] == ',') {
        dio_text_splice(buffer, before - 1, entry.end, (dio_bytes){0});
    } else {
        dio_text_splice(buffer, before, after, (dio_bytes){0});
    }
}

/* "a.b" and 1 give {"a":{"b":1}}. */
static void nest(dio_buffer *out, const char *path, const char *json) {
    size_t depth = 0;
    for (const char *rest; path; path = rest, depth++) {
        dio_buffer_format(out, "{\"%.*s\":", (int)dio_path_step(path, &rest), path);
    }
    dio_buffer_append_text(out, json + dio_text_skip_blank(json, 0));
    while (depth-- > 0) {
        dio_buffer_append_text(out, "}");
    }
}

void dio_text_set(dio_buffer *buffer, size_t object, const char *path, const char *json,
                  const dio_text_habits *habits) {
    if (buffer->failed) {
        return;
    }
    const char *text = (const char *)buffer->data;
    const char *rest;
    size_t length = dio_path_step(path, &rest);
    dio_text_entry entry;
    bool found = dio_text_find_member(text, object, path, &entry);
    if (found && rest && is_opening(text[entry.value])) {
        dio_text_set(buffer, entry.value, rest, json, habits);
        return;
    }
    if (!json) {
        if (found && !rest) {
            remove_entry(buffer, entry);
        }
        return;
    }
    dio_buffer value = {0};
    nest(&value, rest, json);
    json = (const char *)value.data;
    if (value.failed) {
        buffer->failed = true;
    } else if (found) {
        layout l = {.habits = habits, .margin = margin_at(text, entry.start)};
        lay_value(&l, json, 0, 0, starts_line(text, entry.start) && spreads(habits, *json));
        put(buffer, entry.value, entry.end, &l);
    } else {
        add(buffer, object, text[object] == '{' ? path : NULL, length, json, habits);
    }
    dio_buffer_free(&value);
}
