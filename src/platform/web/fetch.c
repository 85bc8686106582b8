#include "platform/fetch.h"

#include "base/memory.h"
#include "platform/web/host.h"

#include <string.h>

DIO_WEB_EXPORT uint8_t *dio_web_fetch_space(dio_fetch *fetch, size_t size);
DIO_WEB_EXPORT void dio_web_fetch_done(dio_fetch *fetch, dio_status status, const char *cause);

uint8_t *dio_web_fetch_space(dio_fetch *fetch, size_t size) {
    return dio_buffer_extend(&fetch->data, size);
}

void dio_web_fetch_done(dio_fetch *fetch, dio_status status, const char *cause) {
    fetch->status = fetch->data.failed ? DIO_ERROR_MEMORY : status;
    fetch->cause = status != DIO_OK ? dio_copy_string(cause) : NULL;
    fetch->task.pending = false;
}

void dio_fetch_start(dio_fetch *fetch, dio_jobs *jobs, const char *path, const char *reference) {
    (void)jobs;
    *fetch = (dio_fetch){.task.pending = true, .path = path, .reference = reference};
    dio_host_fetch(fetch, path, reference, DIO_MAX_FILE_BYTES);
}

void dio_fetch_end(dio_fetch *fetch, dio_jobs *jobs) {
    (void)jobs;
    dio_host_cancel(fetch);
    dio_buffer_free(&fetch->data);
    dio_free(fetch->cause);
    *fetch = (dio_fetch){0};
}

void dio_path_resolve(const char *path, const char *reference, dio_buffer *out) {
    size_t folder_length = strcspn(path, "?#");
    while (reference && folder_length > 0 && path[folder_length - 1] != '/') {
        folder_length--;
    }
    dio_buffer_append(out, path, reference ? folder_length : strlen(path));
    for (const char *c = reference; c && *c; c++) {
        dio_buffer_append(out, *c == '\\' ? "/" : c, 1);
    }
}

void dio_program_folder(dio_buffer *out) {
    (void)out;
}

uint64_t dio_fetch_stamp(const char *path, const char *reference) {
    return dio_host_stamp(path, reference);
}

bool dio_fetch_stamps_change(void) {
    return dio_host_is_live();
}
