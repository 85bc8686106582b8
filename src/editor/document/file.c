/* Reading and saving, and what happens when another program writes the file. */
#include "editor/editor.h"

#include "asset/data.h"
#include "base/jobs.h"
#include "platform/file.h"

#define CHECK_SECONDS 0.5

const char *dio_editor_file_name(const dio_editor *editor) {
    const char *slash = strrchr(editor->desc.path, '/');
    return slash ? slash + 1 : editor->desc.path;
}

/* The stamp is taken first, so that a write during the read is seen as a later change. */
void dio_editor_read(dio_editor *editor, bool insists) {
    dio_edited_file *file = &editor->file;
    dio_assets *assets = dio_app_assets(editor->app);
    dio_release(assets, file->reading);
    file->read_stamp = dio_file_stamp(editor->desc.path);
    file->reading = dio_data_start(assets, editor->desc.path, 0, true);
    file->insists = insists;
}

/* Takes the text. */
static void note_on_disk(dio_editor *editor, dio_buffer *text, uint64_t stamp) {
    dio_edited_file *file = &editor->file;
    dio_buffer_free(&file->saved);
    file->saved = *text;
    *text = (dio_buffer){0};
    file->stamp = file->read_stamp = stamp;
    editor->unsaved = !dio_bytes_same(dio_buffer_bytes(&editor->sheet.text), dio_buffer_bytes(&file->saved));
}

static bool decode(dio_editor *editor, dio_encoding *encoding, dio_buffer *text, dio_error *error) {
    dio_assets *assets = dio_app_assets(editor->app);
    const dio_data_file *data = dio_data_file_of(assets, editor->file.reading);
    dio_error cause;
    if (!data || !data->report) {
        return dio_fail_memory(error);
    }
    return dio_report_passed(data->report, error) &&
           (dio_encoding_read(dio_data_bytes(assets, editor->file.reading), encoding, text, &cause) ||
            dio_fail(error, cause.status, "%s: %s", editor->desc.path, cause.message));
}

/* Loading what another program wrote is an edit like any other, so undo brings back what it replaced. */
static bool show(dio_editor *editor, const dio_buffer *text, dio_error *error) {
    dio_buffer copy = {0};
    dio_buffer_append(&copy, text->data, text->size);
    if (!editor->sheet.document) {
        return dio_editor_adopt(editor, &copy, error);
    }
    editor->history.open = false;
    bool shown = dio_editor_revise(editor, &copy, "Load from disk");
    editor->history.open = false;
    *error = editor->notice;
    dio_editor_notice(editor, DIO_OK, "Loaded %s, which another program changed",
                      dio_editor_file_name(editor));
    return shown;
}

static bool take_in(dio_editor *editor, dio_error *error) {
    dio_edited_file *file = &editor->file;
    dio_encoding encoding;
    dio_buffer text = {0};
    bool ok = decode(editor, &encoding, &text, error);
    bool known =
        ok && !file->insists && dio_bytes_same(dio_buffer_bytes(&text), dio_buffer_bytes(&file->saved));
    if (ok && !known && editor->unsaved && !file->insists) {
        ok = dio_fail(error, DIO_ERROR_IO, "Another program has changed %s. Saving will ask what to keep",
                      dio_editor_file_name(editor));
    }
    ok = ok && (known || show(editor, &text, error));
    if (ok) {
        file->encoding = encoding;
        editor->habits = dio_text_habits_of(dio_buffer_text(&text));
        note_on_disk(editor, &text, file->read_stamp);
    }
    dio_buffer_free(&text);
    return ok;
}

void dio_editor_watch_file(dio_editor *editor) {
    dio_edited_file *file = &editor->file;
    dio_assets *assets = dio_app_assets(editor->app);
    dio_load_state state = dio_data_state(assets, file->reading);
    if (state == DIO_LOAD_NONE && editor->sheet.document) {
        if (editor->time - file->checked_at > CHECK_SECONDS) {
            file->checked_at = editor->time;
            if (dio_file_stamp(editor->desc.path) != file->read_stamp) {
                dio_editor_read(editor, false);
            }
        }
    } else if (state != DIO_LOAD_PENDING) {
        dio_error error;
        if (!take_in(editor, &error)) {
            dio_editor_notice(editor, error.status, "%s", error.message);
            editor->failed = !editor->sheet.document;
        }
        dio_release(assets, file->reading);
        file->reading = (dio_data){0};
    }
}

static bool write_file(const dio_editor *editor, dio_error *error) {
#if DIO_CAN_BLOCK
    if (!dio_file_can_write(editor->desc.path, error)) {
        return false; /* replacing a file would take no notice of its being read-only */
    }
#endif
    dio_buffer bytes = {0};
    dio_encoding_write(&editor->sheet.text, editor->file.encoding, &bytes);
    bool written = bytes.failed ? dio_fail_memory(error)
                                : dio_file_write(editor->desc.path, bytes.data, bytes.size, error);
    dio_buffer_free(&bytes);
    return written;
}

void dio_editor_overwrite(dio_editor *editor) {
    dio_buffer text = {0};
    dio_buffer_append(&text, editor->sheet.text.data, editor->sheet.text.size);
    dio_error error;
    if (text.failed ? dio_fail_memory(&error) : write_file(editor, &error)) {
        dio_release(dio_app_assets(editor->app), editor->file.reading);
        editor->file.reading = (dio_data){0};
        note_on_disk(editor, &text, dio_file_stamp(editor->desc.path));
        dio_editor_notice(editor, DIO_OK, DIO_CAN_BLOCK ? "Saved %s" : "Downloaded %s",
                          dio_editor_file_name(editor));
        if (editor->quitting) {
            dio_app_quit(editor->app, 0);
        }
    } else {
        dio_editor_notice(editor, error.status, "Not saved. %s", error.message);
    }
    editor->quitting = editor->history.open = false;
    dio_buffer_free(&text);
}

void dio_editor_save(dio_editor *editor) {
    uint64_t stamp = dio_file_stamp(editor->desc.path);
    if (stamp && stamp != editor->file.stamp) {
        editor->question = DIO_ASK_TO_OVERWRITE;
    } else {
        dio_editor_overwrite(editor);
    }
}
