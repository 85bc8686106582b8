/* What a kind of storage provides. Versions and quotas are the same for all, in records.c. */
#ifndef DIO_STORE_BACKEND_H
#define DIO_STORE_BACKEND_H

#include "store/records.h"

typedef struct dio_records_backend {
    /* The calls between these two concern one space, and see no other writer. `end` follows only a `begin`
     * that succeeded. */
    bool (*begin)(dio_records *records, const char *space, bool writing, dio_error *error);
    bool (*end)(dio_records *records, bool keep, dio_error *error);

    /* `value` may be NULL. */
    bool (*read)(dio_records *records, dio_record record, dio_buffer *value, uint64_t *version,
                 dio_error *error);

    /* Version 0 removes the key. It is the last call before `end`. */
    bool (*write)(dio_records *records, dio_record record, dio_bytes value, uint64_t version,
                  dio_error *error);
    bool (*list)(dio_records *records, const char *space, dio_record_fn *visit, void *user, dio_error *error);
    void (*close)(dio_records *records);
} dio_records_backend;

/* The first member of each backend's own struct. */
struct dio_records {
    const dio_records_backend *backend;
};

#endif
