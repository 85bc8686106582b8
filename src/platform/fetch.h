/* Reads a whole file in the background: from disk on the desktop, over HTTP in a browser. */
#ifndef DIO_PLATFORM_FETCH_H
#define DIO_PLATFORM_FETCH_H

#include "base/buffer.h"
#include "base/jobs.h"

#define DIO_MAX_FILE_BYTES ((size_t)1 << 30)

typedef struct dio_fetch {
    dio_task task;
    const char *path;
    const char *reference;
    dio_buffer data; /* the result, once the task is done */
    dio_status status;
    char *cause; /* why it failed; NULL if memory was out */
} dio_fetch;

/* Reads `path` or, given a `reference`, the file that `path` refers to by that relative URI. Both strings
 * must outlive the fetch. */
void dio_fetch_start(dio_fetch *fetch, dio_jobs *jobs, const char *path, const char *reference);

/* Waits for or abandons the read, and frees the result. A zeroed fetch may be ended too. */
void dio_fetch_end(dio_fetch *fetch, dio_jobs *jobs);

/* Fills an empty buffer with a path of its own for the file that dio_fetch_start would read. */
void dio_path_resolve(const char *path, const char *reference, dio_buffer *out);

/* Appends the folder that holds the running program, with its final slash. For a page that is nothing. */
void dio_program_folder(dio_buffer *out);

/* A number that changes when the file that a fetch would read changes, appears or goes. A page learns of
 * changes only from `dio serve`. */
uint64_t dio_fetch_stamp(const char *path, const char *reference);

/* False where no stamp can change, so that none need be asked for again. */
bool dio_fetch_stamps_change(void);

#endif
