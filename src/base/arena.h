/* Memory for things that die together. A zeroed arena is empty and ready. */
#ifndef DIO_BASE_ARENA_H
#define DIO_BASE_ARENA_H

#include <diorama/base.h>

typedef struct dio_arena {
    struct dio_arena_block *blocks;
    char *cursor;
    size_t remaining;
    size_t total_bytes;
    bool failed; /* an allocation has been refused */
} dio_arena;

/* Zeroed memory aligned to 16 bytes, or NULL. A count of zero still gives a valid pointer. */
void *dio_arena_alloc(dio_arena *arena, size_t count, size_t size);

/* Like dio_arena_alloc, for memory that is about to be overwritten. */
void *dio_arena_alloc_raw(dio_arena *arena, size_t count, size_t size);
char *dio_arena_string(dio_arena *arena, const char *text);
DIO_PRINTF(2) char *dio_arena_format(dio_arena *arena, const char *format, ...);
void dio_arena_free(dio_arena *arena);

#define dio_arena_new(arena, type, count) ((type *)dio_arena_alloc(arena, count, sizeof(type)))

#endif
