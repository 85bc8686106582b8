/* The folder that a run is written to. Files gather in a hidden folder inside it, and move into place only
 * when all are there, the manifest last. A folder with a manifest is therefore always a whole run. */
#ifndef DIO_MAP_OUTPUT_H
#define DIO_MAP_OUTPUT_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "platform/folder.h"

#include <diorama/platform.h>

#include <stdatomic.h>

typedef struct map_output {
    dio_arena arena;
    const char *folder;
    const char *staging;
    dio_folder_lock lock;
    bool made_folder;
    bool unsettled;                  /* the folder holds parts of a run, and no manifest */
    DIO_ARRAY(const char *) entries; /* the names that the run has at its top level */
    atomic_bool failed;
    dio_error error; /* the first failure */
} map_output;

/* What was written, as a manifest lists it. */
typedef struct map_receipt {
    size_t size;
    uint64_t hash;
} map_receipt;

/* Takes a zeroed output. Close it whether or not this succeeds. */
bool dio_map_output_open(map_output *output, const char *folder);

/* Announces a path that will be written, so that committing moves its top-level entry. */
bool dio_map_output_declare(map_output *output, const char *path);

/* These may be called from any thread. `path` is relative to the run. */
bool dio_map_output_write(map_output *output, const char *path, dio_bytes bytes, map_receipt *receipt);
bool dio_map_output_picture(map_output *output, const char *path, const dio_pixels *pixels,
                            map_receipt *receipt);

/* Writes a buffer, unless it has failed, and frees it. */
bool dio_map_output_take(map_output *output, const char *path, dio_buffer *buffer, map_receipt *receipt);

/* Keeps `error` if it is the first; NULL means that memory ran out. Returns false. */
bool dio_map_output_fail(map_output *output, const dio_error *error);

/* Replaces the earlier run's entries, and leaves anything else in the folder alone. */
bool dio_map_output_commit(map_output *output);

/* Removes whatever was not committed. */
void dio_map_output_close(map_output *output);

#endif
