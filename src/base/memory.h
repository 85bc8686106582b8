/* Counted allocation beyond the public dio_alloc and dio_free. */
#ifndef DIO_BASE_MEMORY_H
#define DIO_BASE_MEMORY_H

#include <diorama/base.h>

#define DIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DIO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DIO_MAX(a, b) ((a) > (b) ? (a) : (b))

#define dio_new(type) ((type *)dio_alloc(1, sizeof(type)))

/* Like dio_alloc, for memory that is about to be overwritten. */
void *dio_alloc_raw(size_t count, size_t size);

/* Resizes the block that `*(void **)pointer` names, which may be NULL. Added bytes are not cleared. On
 * failure the block is untouched. */
bool dio_resize(void *pointer, size_t count, size_t size);

void *dio_copy(const void *bytes, size_t size);
char *dio_copy_string(const char *text);

/* Reports DIO_ERROR_MEMORY and returns false. */
static inline bool dio_fail_memory(dio_error *error) {
    dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
    return false;
}

#endif
