#include "platform/settings.h"

#include "base/memory.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <stdlib.h>

/* The XDG Base Directory rules, by which a relative path counts as none. */
static bool append_base(dio_buffer *path, const char *variable, const char *usual, dio_error *error) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base && *base == '/') {
        dio_buffer_format(path, "%s/diorama", base);
    } else if (home && *home == '/') {
        dio_buffer_format(path, "%s/%s/diorama", home, usual);
    } else {
        return dio_fail(error, DIO_ERROR_NOT_FOUND, "there is no folder for the user's files: set HOME or %s",
                        variable);
    }
    return !path->failed || dio_fail_memory(error);
}

static bool append_folder(dio_buffer *path, dio_error *error) {
    return append_base(path, "XDG_CONFIG_HOME", ".config", error);
}

static bool append_name(dio_buffer *path, const char *name, dio_error *error) {
    dio_buffer_format(path, "/%s", name);
    return !path->failed || dio_fail_memory(error);
}

bool dio_data_folder(dio_buffer *path, dio_error *error) {
    return append_base(path, "XDG_DATA_HOME", ".local/share", error) &&
           dio_folder_make(dio_buffer_text(path), error) && append_name(path, "", error);
}

bool dio_settings_read(const char *name, dio_buffer *out, dio_error *error) {
    dio_buffer path = {0};
    dio_error cause;
    bool ok = append_folder(&path, error) && append_name(&path, name, error) &&
              (dio_file_read(dio_buffer_text(&path), DIO_MAX_SETTINGS_BYTES, out, &cause) ||
               dio_fail(error, cause.status, "%s: %s", dio_buffer_text(&path), cause.message));
    dio_buffer_free(&path);
    return ok;
}

bool dio_settings_write(const char *name, dio_bytes text, dio_error *error) {
    dio_buffer path = {0};
    bool ok = append_folder(&path, error) && dio_folder_make(dio_buffer_text(&path), error) &&
              append_name(&path, name, error) &&
              dio_file_write(dio_buffer_text(&path), text.data, text.size, error);
    dio_buffer_free(&path);
    return ok;
}
