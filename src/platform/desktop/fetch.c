#include "platform/fetch.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"

#include <SDL.h>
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

static void join(const char *path, const char *reference, bool percent_encoded, dio_buffer *out) {
    const char *slash = strrchr(path, '/');
    size_t folder_length = slash ? (size_t)(slash + 1 - path) : 0;
    out->size = 0;
    dio_buffer_append(out, path, folder_length);
    if (percent_encoded) {
        dio_percent_decode(reference, out);
    } else {
        dio_buffer_append_text(out, reference);
    }
    if (out->data && !out->failed) {
        char *text = (char *)out->data;
        for (char *c = text + folder_length; (c = strchr(c, '\\'));) {
            *c = '/';
        }
        match_case(text, text + folder_length);
    }
}

void dio_path_resolve(const char *path, const char *reference, dio_buffer *out) {
    if (!reference) {
        dio_buffer_append_text(out, path);
        return;
    }
    join(path, reference, true, out);
    if (!dio_file_exists(dio_buffer_text(out))) {
        join(path, reference, false, out); /* some exporters do not encode names, so a '%' may be just that */
    }
}

static void run_fetch(void *user) {
    dio_fetch *fetch = user;
    dio_error error;
    dio_buffer path = {0};
    dio_path_resolve(fetch->path, fetch->reference, &path);
    if (path.failed ? !dio_fail_memory(&error)
                    : !dio_file_read(dio_buffer_text(&path), DIO_MAX_FILE_BYTES, &fetch->data, &error)) {
        fetch->status = error.status;
        fetch->cause = dio_copy_string(error.message);
    }
    dio_buffer_free(&path);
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

void dio_program_folder(dio_buffer *out) {
    char *folder = SDL_GetBasePath();
    dio_buffer_append_text(out, folder ? folder : "");
    SDL_free(folder);
}

uint64_t dio_fetch_stamp(const char *path, const char *reference) {
    dio_buffer resolved = {0};
    dio_path_resolve(path, reference, &resolved);
    uint64_t stamp = dio_file_stamp(dio_buffer_text(&resolved));
    dio_buffer_free(&resolved);
    return stamp;
}

bool dio_fetch_stamps_change(void) {
    return true;
}
