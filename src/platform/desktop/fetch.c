#include "platform/fetch.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"

#include <dirent.h>
#include <string.h>

/* Respells `name`, the last part of `path`, as its folder has it. Of several, the first in byte order. */
static void match_name(char *path, char *name) {
    char first = *name;
    *name = 0;
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder) {
        return;
    }
    bool found = false;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (dio_text_same_folded(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    closedir(folder);
}

/* Files made on Windows and macOS often name others in the wrong letter case. */
static void match_case(char *path, char *relative) {
    for (char *name = relative; *name;) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = 0;
        if (*name && !dio_file_exists(path)) {
            match_name(path, name);
        }
        *end = separator;
        name = end + (separator != 0);
    }
}

static bool read_reference(dio_fetch *fetch, bool percent_encoded, dio_error *error) {
    const char *slash = strrchr(fetch->path, '/');
    size_t folder_length = slash ? (size_t)(slash + 1 - fetch->path) : 0;
    dio_buffer path = {0};
    dio_buffer_append(&path, fetch->path, folder_length);
    if (percent_encoded) {
        dio_percent_decode(fetch->reference, &path);
    } else {
        dio_buffer_append_text(&path, fetch->reference);
    }
    bool ok = !path.failed || dio_fail_memory(error);
    if (ok) {
        char *text = (char *)path.data;
        for (char *c = text + folder_length; (c = strchr(c, '\\'));) {
            *c = '/';
        }
        match_case(text, text + folder_length);
        ok = dio_file_read(text, DIO_MAX_FILE_BYTES, &fetch->data, error);
    }
    dio_buffer_free(&path);
    return ok;
}

static void run_fetch(void *user) {
    dio_fetch *fetch = user;
    dio_error error;
    bool ok;
    if (fetch->reference) {
        /* Some exporters do not encode names, so a '%' may be just that. */
        ok = read_reference(fetch, true, &error) ||
             (error.status == DIO_ERROR_NOT_FOUND && read_reference(fetch, false, &error));
    } else {
        ok = dio_file_read(fetch->path, DIO_MAX_FILE_BYTES, &fetch->data, &error);
    }
    if (!ok) {
        fetch->status = error.status;
        fetch->cause = dio_copy_string(error.message);
    }
}

void dio_fetch_start(dio_fetch *fetch, dio_jobs *jobs, const char *path, const char *reference) {
    *fetch = (dio_fetch){.path = path, .reference = reference};
    dio_jobs_submit(jobs, &fetch->task, run_fetch, fetch);
}

void dio_fetch_end(dio_fetch *fetch, dio_jobs *jobs) {
    dio_jobs_wait(jobs, &fetch->task);
    dio_buffer_free(&fetch->data);
    dio_free(fetch->cause);
    *fetch = (dio_fetch){0};
}
