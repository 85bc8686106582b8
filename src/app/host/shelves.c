/* Saves and game data on this machine, answered as a host would answer them. */
#include "app/host/host.h"
#include "base/memory.h"

#include <string.h>

enum {
    MAX_KEY_BYTES = 256
};

static const dio_quota QUOTA = {.value_bytes = (size_t)100 << 10, .total_bytes = (size_t)1 << 20, .keys = 64};

typedef struct errand {
    dio_records *records;
    dio_record record;
    const dio_json *params;
    const char *value;
    dio_json_writer result; /* inside its object */
    const char *code;       /* if it fails */
    dio_error error;
} errand;

static bool get(errand *job) {
    dio_buffer value = {0};
    uint64_t version;
    bool ok = dio_records_get(job->records, job->record, &value, &version, &job->error);
    if (ok) {
        dio_json_write_raw(&job->result, "value", version ? dio_buffer_text(&value) : "null");
        dio_json_write_number(&job->result, "version", version ? (double)version : NAN);
    }
    dio_buffer_free(&value);
    return ok;
}

static bool put(errand *job, const char *value) {
    static const char *const CODES[] = {[DIO_PUT_STALE] = "VERSION_MISMATCH",
                                        [DIO_PUT_FULL] = "QUOTA_EXCEEDED",
                                        [DIO_PUT_FAILED] = "STORAGE_ERROR"};
    uint64_t version = dio_json_uint(job->params, "ifVersion", DIO_ANY_VERSION - 1, DIO_ANY_VERSION);
    if (!dio_report_passed(job->params->report, &job->error)) {
        job->code = "INVALID_ARGUMENT";
        return false;
    }
    dio_bytes bytes = {(const uint8_t *)value, strlen(value)};
    dio_put_result result = dio_records_put(job->records, job->record, bytes, QUOTA, &version, &job->error);
    dio_json_write_number(&job->result, "version", (double)version);
    job->code = CODES[result];
    return result == DIO_PUT_DONE;
}

static bool set(errand *job) {
    if (job->value) {
        return put(job, job->value);
    }
    dio_json_writer text = {0};
    dio_json value = dio_json_member(job->params, "value");
    dio_json_write_value(&text, NULL, &value);
    bool ok = text.out.failed ? dio_fail_memory(&job->error) : put(job, dio_buffer_text(&text.out));
    dio_buffer_free(&text.out);
    return ok;
}

static bool erase(errand *job) {
    bool deleted = false;
    bool ok = dio_records_delete(job->records, job->record, &deleted, &job->error);
    dio_json_write_bool(&job->result, "deleted", deleted);
    return ok;
}

static void write_key(void *result, const char *key, size_t value_bytes) {
    (void)value_bytes;
    dio_json_write_string(result, NULL, key);
}

static bool list(errand *job) {
    dio_json_open(&job->result, "keys", '[');
    bool ok = dio_records_list(job->records, job->record.space, write_key, &job->result, &job->error);
    dio_json_close(&job->result, ']');
    return ok;
}

typedef struct shelf_method {
    const char *name;
    const char *space;
    bool personal;
    bool (*run)(errand *job);
} shelf_method;

static const shelf_method METHODS[] = {
    {"saves.get", "saves", true, get},
    {"saves.set", "saves", true, set},
    {"saves.delete", "saves", true, erase},
    {"saves.list", "saves", true, list},
    {"gameData.get", "gameData", false, get},
    {"gameData.set", "gameData", false, set},
    {"gameData.delete", "gameData", false, erase},
    {"gameData.list", "gameData", false, list},
};

static void run_here(dio_host *host, uint32_t slot, const shelf_method *method, errand *job) {
    if (!host->records) {
        const char *name = host->identity.hosted ? host->identity.game_id : host->name;
        host->records = dio_link_open_records(host, name, &job->error);
    }
    job->records = host->records;
    dio_json_open(&job->result, NULL, '{');
    bool ok = job->records && method->run(job);
    dio_json_close(&job->result, '}');
    if (ok ? job->result.out.failed : job->error.status == DIO_ERROR_MEMORY) {
        dio_host_answer(host, slot, "OUT_OF_MEMORY", "out of memory");
    } else {
        dio_host_answer(host, slot, ok ? NULL : job->code,
                        ok ? dio_buffer_text(&job->result.out) : job->error.message);
    }
    dio_buffer_free(&job->result.out);
}

bool dio_host_serve(dio_host *host, uint32_t slot) {
    const dio_host_exchange *exchange = host->exchanges.items[slot];
    const shelf_method *method = METHODS;
    while (strcmp(method->name, exchange->request.call.method) != 0) {
        if (++method == METHODS + DIO_COUNT(METHODS)) {
            return false;
        }
    }
    const dio_json *params = dio_document_root(exchange->params);
    const char *key = dio_json_string(params, "key", "");
    if (method->run != list && (!*key || strlen(key) > MAX_KEY_BYTES)) {
        dio_host_answer(host, slot, "INVALID_ARGUMENT", "a key is text of 1 to 256 bytes");
    } else if (method->personal && host->design_mode) {
        dio_host_answer(host, slot, "UNAVAILABLE", "design mode has no saves");
    } else if (!host->identity.hosted || (method->personal && !host->identity.user_id)) {
        errand job = {NULL, {method->space, key}, params, exchange->request.value, .code = "STORAGE_ERROR"};
        run_here(host, slot, method, &job);
    } else {
        return false;
    }
    return true;
}
