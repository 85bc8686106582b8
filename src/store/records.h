/* Versioned keys and values. Keys are grouped in spaces, each with a quota of its own. Calls block, and each
 * is a transaction: it happens whole or not at all, even if the process is killed or another shares the
 * store. */
#ifndef DIO_STORE_RECORDS_H
#define DIO_STORE_RECORDS_H

#include "base/buffer.h"

#define DIO_ANY_VERSION UINT64_MAX

typedef struct dio_records dio_records;

/* A program's own, on this machine: NAME.sqlite in the user's data folder, or a browser's localStorage, which
 * holds only text. NULL on failure. */
dio_records *dio_records_open_local(const char *program, dio_error *error);

/* On the desktop: a SQLite file, which is made if need be. A NULL path means memory. */
dio_records *dio_records_open_sqlite(const char *path, dio_error *error);
void dio_records_close(dio_records *records);

/* Zero means no limit. */
typedef struct dio_quota {
    size_t value_bytes;
    size_t total_bytes; /* of the values in the space */
    size_t keys;
} dio_quota;

typedef struct dio_record {
    const char *space;
    const char *key;
} dio_record;

typedef enum dio_put_result {
    DIO_PUT_DONE,
    DIO_PUT_STALE, /* the version is not the expected one */
    DIO_PUT_FULL,  /* past the quota */
    DIO_PUT_FAILED,
} dio_put_result;

/* Appends the value. A key that is not set has version 0. */
bool dio_records_get(dio_records *records, dio_record record, dio_buffer *value, uint64_t *version,
                     dio_error *error);

/* `version` comes in as the one expected, or DIO_ANY_VERSION, and goes out as the new one. */
dio_put_result dio_records_put(dio_records *records, dio_record record, dio_bytes value, dio_quota quota,
                               uint64_t *version, dio_error *error);

bool dio_records_delete(dio_records *records, dio_record record, bool *deleted, dio_error *error);

/* Visits each key of a space. */
typedef void dio_record_fn(void *user, const char *key, size_t value_bytes);
bool dio_records_list(dio_records *records, const char *space, dio_record_fn *visit, void *user,
                      dio_error *error);

#endif
