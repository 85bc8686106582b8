/* Edits JSON as text, so that all but the changed value keeps its bytes. The text must be valid JSON with a
 * zero byte after it; places in it are byte offsets. */
#ifndef DIO_EDITOR_JSON_TEXT_H
#define DIO_EDITOR_JSON_TEXT_H

#include "base/buffer.h"

/* A member of an object or an element of an array. */
typedef struct dio_text_entry {
    size_t start; /* of its key, if it has one */
    size_t value;
    size_t end;
} dio_text_entry;

/* How a file is laid out, for what is added to it. */
typedef struct dio_text_habits {
    const char *newline; /* "" if it is all one line */
    char indent[9];
    bool spaced;         /* after colons and commas */
    bool padded;         /* inside braces */
    bool inline_objects; /* some objects start on the line of their brace */
    bool inline_arrays;
} dio_text_habits;

dio_text_habits dio_text_habits_of(const char *text);
size_t dio_text_skip_blank(const char *text, size_t at);

/* Visits what the bracket at `container` holds. Start with a zeroed entry. */
bool dio_text_next(const char *text, size_t container, dio_text_entry *entry);

/* The first step of a path: its length, and the rest of the path or NULL. */
size_t dio_path_step(const char *path, const char **rest);

/* The place in an array that a step names, from x to w, or -1. */
int dio_path_index(const char *step, size_t length);
bool dio_text_find_member(const char *text, size_t container, const char *path, dio_text_entry *entry);

/* Sets the member at a dotted path below `object`. NULL `json` removes it. */
void dio_text_set(dio_buffer *buffer, size_t object, const char *path, const char *json,
                  const dio_text_habits *habits);

/* Adds an element to the end of an array. */
void dio_text_append(dio_buffer *text, size_t array, const char *json, const dio_text_habits *habits);

/* Appends what should lie between the entry at `start` of `text` and one that is put after it. */
void dio_text_separate(dio_buffer *out, const char *text, size_t start, const dio_text_habits *habits);

/* Replaces the bytes from `from` to `to`. `with` must not be part of the buffer. */
void dio_text_splice(dio_buffer *text, size_t from, size_t to, dio_bytes with);

#endif
