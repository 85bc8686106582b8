/* Records in localStorage. Each space is one item, which the browser replaces whole:
 * {"version": 1, "records": {KEY: {"version": N, "value": TEXT}}}. */
#include "base/memory.h"
#include "platform/settings.h"
#include "store/backend.h"

#include <diorama/json.h>

#include <string.h>

#define FORMAT_VERSION 1
#define LAST_EXACT_NUMBER ((uint64_t)1 << 53)

typedef struct storage {
    dio_records records;
    char *program;

    /* During a transaction: the item's name, what it held, and what it is to hold. */
    dio_buffer item;
    dio_document *document;
    dio_json entries;
    dio_json_writer changed;
} storage;

static bool load(storage *store, const char *space, dio_error *error) {
    if (!dio_settings_name(&store->item, store->program, ".", error) ||
        !dio_settings_name(&store->item, space, "", error)) {
        return false;
    }
    dio_buffer text = {0};
    dio_error cause;
    if (!dio_settings_read(dio_buffer_text(&store->item), &text, &cause)) {
        return cause.status == DIO_ERROR_NOT_FOUND || dio_fail(error, cause.status, "%s", cause.message);
    }
    store->document = dio_document_parse(dio_buffer_text(&store->item), dio_buffer_bytes(&text));
    dio_buffer_free(&text);
    if (!store->document) {
        return dio_fail_memory(error);
    }
    const dio_json *root = dio_document_root(store->document);
    if (root->value && dio_json_check_version(root, FORMAT_VERSION)) {
        store->entries = dio_json_object(root, "records");
    }
    return dio_report_passed(root->report, error);
}

static bool end(dio_records *records, bool keep, dio_error *error) {
    storage *store = (storage *)records;
    const dio_buffer *text = &store->changed.out;
    bool ok = !keep || text->size == 0 ||
              dio_settings_write(dio_buffer_text(&store->item), dio_buffer_bytes(text), error);
    dio_buffer_free(&store->item);
    dio_buffer_free(&store->changed.out);
    dio_document_destroy(store->document);
    *store = (storage){store->records, store->program};
    return ok;
}

static bool begin(dio_records *records, const char *space, bool writing, dio_error *error) {
    (void)writing;
    bool ok = load((storage *)records, space, error);
    if (!ok) {
        end(records, false, NULL);
    }
    return ok;
}

static bool read_record(dio_records *records, dio_record record, dio_buffer *value, uint64_t *version,
                        dio_error *error) {
    dio_json entry = dio_json_object(&((storage *)records)->entries, record.key);
    *version = dio_json_uint(&entry, "version", LAST_EXACT_NUMBER, 0);
    if (value) {
        dio_buffer_append_text(value, dio_json_string(&entry, "value", ""));
    }
    return !entry.report || dio_report_passed(entry.report, error);
}

static bool write_record(dio_records *records, dio_record record, dio_bytes value, uint64_t version,
                         dio_error *error) {
    storage *store = (storage *)records;
    dio_json_writer *json = &store->changed;
    dio_buffer text = {0};
    dio_buffer_append(&text, value.data, value.size);
    dio_json_open(json, NULL, '{');
    dio_json_write_number(json, "version", FORMAT_VERSION);
    dio_json_open(json, "records", '{');
    dio_json_each (entry, &store->entries) {
        if (strcmp(entry.key, record.key) != 0) {
            dio_json_write_value(json, entry.key, &entry);
        }
    }
    if (version != 0) {
        dio_json_open(json, record.key, '{');
        dio_json_write_number(json, "version", (double)version);
        dio_json_write_string(json, "value", dio_buffer_text(&text));
        dio_json_close(json, '}');
    }
    dio_json_close(json, '}');
    dio_json_close(json, '}');
    bool ok = (!text.failed && !json->out.failed) || dio_fail_memory(error);
    dio_buffer_free(&text);
    return ok;
}

static bool list(dio_records *records, const char *space, dio_record_fn *visit, void *user,
                 dio_error *error) {
    (void)space;
    (void)error;
    dio_json_each (entry, &((storage *)records)->entries) {
        visit(user, entry.key, strlen(dio_json_string(&entry, "value", "")));
    }
    return true;
}

static void close_storage(dio_records *records) {
    dio_free(((storage *)records)->program);
    dio_free(records);
}

dio_records *dio_records_open_local(const char *program, dio_error *error) {
    static const dio_records_backend BACKEND = {begin, end, read_record, write_record, list, close_storage};
    storage *store = dio_new(storage);
    char *name = store ? dio_copy_string(program) : NULL;
    if (!name) {
        dio_free(store);
        dio_fail_memory(error);
        return NULL;
    }
    *store = (storage){{&BACKEND}, name};
    return &store->records;
}
