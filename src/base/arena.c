#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ALIGNMENT = 16,
    SMALLEST_BLOCK_BYTES = 2048,
    LARGEST_BLOCK_BYTES = 1 << 20
};

struct dio_arena_block {
    _Alignas(ALIGNMENT) struct dio_arena_block *next;
};

static char *add_block(dio_arena *arena, size_t bytes) {
    struct dio_arena_block *block = dio_alloc_raw(sizeof *block + bytes, 1);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    arena->total_bytes += bytes;
    return (char *)(block + 1);
}

void *dio_arena_alloc_raw(dio_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) {
        arena->failed = true;
        return NULL;
    }
#ifdef DIO_FUZZ
    return add_block(arena, bytes); /* so that AddressSanitizer guards the end of each */
#endif
    bytes = bytes ? (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1) : ALIGNMENT;
    if (bytes > arena->remaining) {
        size_t block_bytes = DIO_MIN(arena->total_bytes / 4 + SMALLEST_BLOCK_BYTES, LARGEST_BLOCK_BYTES);
        if (bytes > block_bytes / 4) {
            return add_block(arena, bytes); /* alone, so that the current block's tail is not wasted */
        }
        char *memory = add_block(arena, block_bytes);
        if (!memory) {
            return NULL;
        }
        arena->cursor = memory;
        arena->remaining = block_bytes;
    }
    void *result = arena->cursor;
    arena->cursor += bytes;
    arena->remaining -= bytes;
    return result;
}

void *dio_arena_alloc(dio_arena *arena, size_t count, size_t size) {
    void *memory = dio_arena_alloc_raw(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

char *dio_arena_string(dio_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = dio_arena_alloc_raw(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *dio_arena_format(dio_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = dio_arena_alloc_raw(arena, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void dio_arena_free(dio_arena *arena) {
    while (arena->blocks) {
        struct dio_arena_block *next = arena->blocks->next;
        dio_free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (dio_arena){0};
}
