#include "base/memory.h"
#include "store/backend.h"

#include <string.h>

/* What a space holds besides one key. */
typedef struct usage {
    const char *except;
    size_t keys;
    size_t bytes;
} usage;

void dio_records_close(dio_records *records) {
    if (records) {
        records->backend->close(records);
    }
}

static bool end(dio_records *records, bool ok, dio_error *error) {
    return records->backend->end(records, ok, ok ? error : NULL) && ok;
}

bool dio_records_get(dio_records *records, dio_record record, dio_buffer *value, uint64_t *version,
                     dio_error *error) {
    return records->backend->begin(records, record.space, false, error) &&
           end(records, records->backend->read(records, record, value, version, error), error) &&
           (!value->failed || dio_fail_memory(error));
}

static void add_usage(void *user, const char *key, size_t value_bytes) {
    usage *used = user;
    if (strcmp(key, used->except) != 0) {
        used->keys++;
        used->bytes += value_bytes;
    }
}

static dio_put_result check_quota(dio_records *records, dio_record record, size_t size, dio_quota quota,
                                  dio_error *error) {
    usage used = {record.key, 1, size};
    if ((quota.keys || quota.total_bytes) &&
        !records->backend->list(records, record.space, add_usage, &used, error)) {
        return DIO_PUT_FAILED;
    }
    const struct {
        size_t wanted, limit;
        const char *what;
    } checks[] = {
        {size, quota.value_bytes, "bytes in one value"},
        {used.bytes, quota.total_bytes, "bytes in all"},
        {used.keys, quota.keys, "keys"},
    };
    for (size_t i = 0; i < DIO_COUNT(checks); i++) {
        if (checks[i].limit && checks[i].wanted > checks[i].limit) {
            dio_fail(error, DIO_ERROR_LIMIT, "\"%s\" would make %zu %s, and the limit is %zu", record.key,
                     checks[i].wanted, checks[i].what, checks[i].limit);
            return DIO_PUT_FULL;
        }
    }
    return DIO_PUT_DONE;
}

static dio_put_result replace(dio_records *records, dio_record record, dio_bytes value, dio_quota quota,
                              uint64_t *version, dio_error *error) {
    uint64_t current;
    if (!records->backend->read(records, record, NULL, &current, error)) {
        return DIO_PUT_FAILED;
    }
    if (*version != DIO_ANY_VERSION && *version != current) {
        dio_fail(error, DIO_ERROR_INVALID, "\"%s\" is at version %llu, not %llu", record.key,
                 (unsigned long long)current, (unsigned long long)*version);
        return DIO_PUT_STALE;
    }
    dio_put_result result = check_quota(records, record, value.size, quota, error);
    if (result != DIO_PUT_DONE) {
        return result;
    }
    *version = current + 1;
    return records->backend->write(records, record, value, *version, error) ? DIO_PUT_DONE : DIO_PUT_FAILED;
}

dio_put_result dio_records_put(dio_records *records, dio_record record, dio_bytes value, dio_quota quota,
                               uint64_t *version, dio_error *error) {
    if (!records->backend->begin(records, record.space, true, error)) {
        return DIO_PUT_FAILED;
    }
    dio_put_result result = replace(records, record, value, quota, version, error);
    bool kept = end(records, result == DIO_PUT_DONE, error);
    return kept || result != DIO_PUT_DONE ? result : DIO_PUT_FAILED;
}

bool dio_records_delete(dio_records *records, dio_record record, bool *deleted, dio_error *error) {
    const dio_records_backend *backend = records->backend;
    if (!backend->begin(records, record.space, true, error)) {
        return false;
    }
    uint64_t version = 0;
    bool ok = backend->read(records, record, NULL, &version, error) &&
              (version == 0 || backend->write(records, record, (dio_bytes){0}, 0, error));
    *deleted = version != 0;
    return end(records, ok, error);
}

bool dio_records_list(dio_records *records, const char *space, dio_record_fn *visit, void *user,
                      dio_error *error) {
    return records->backend->begin(records, space, false, error) &&
           end(records, records->backend->list(records, space, visit, user, error), error);
}
