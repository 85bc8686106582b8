/* What the engine's own readers need of JSON, beyond the public calls. */
#ifndef DIO_BASE_JSON_H
#define DIO_BASE_JSON_H

#include "base/arena.h"
#include "base/buffer.h"

#include <diorama/json.h>

#define DIO_JSON_MAX_NESTING 256
#define DIO_NONE UINT32_MAX

/* Parses UTF-8 or UTF-16 text into `arena`. A failure is reported and leaves `.value` NULL. */
dio_json dio_json_parse(dio_bytes text, dio_arena *arena, dio_report *report);

/* An index into a list of `count` things called `list`, or DIO_NONE. */
uint32_t dio_json_index(const dio_json *at, const char *key, uint32_t count, const char *list);

#endif
