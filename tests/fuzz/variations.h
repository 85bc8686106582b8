/* The ways in which a file that people edit differs from a clean one, and means the same. */
#ifndef DIO_TESTS_FUZZ_VARIATIONS_H
#define DIO_TESTS_FUZZ_VARIATIONS_H

#include "base/buffer.h"

typedef struct fuzz_variation {
    const char *name; /* NULL ends the list */
    void (*apply)(const char *clean, const char *how, dio_buffer *out);
    const char *how;
    bool needs_json;
} fuzz_variation;

extern const fuzz_variation FUZZ_VARIATIONS[];

/* Puts `folder` in the place of each FUZZ_FOLDER. */
void fuzz_respell_folder(const char *clean, const char *folder, dio_buffer *out);

#endif
