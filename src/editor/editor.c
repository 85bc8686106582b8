/* An editor's life, and the order of its frame. */
#include "editor/panels/panels.h"
#include "editor/view/view.h"

#include "app/app.h"
#include "base/text.h"

#define FIRST_SIGHT ((dio_vec3){0.45f, 0.7f, 1}) /* from what it looks at */

void dio_editor_notice(dio_editor *editor, dio_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_format_message(editor->notice.message, sizeof editor->notice.message, format, arguments);
    va_end(arguments);
    editor->notice.status = status;
    editor->noticed_at = editor->time;
}

static bool check_desc(const dio_editor_desc *desc, dio_error *error) {
    if (!desc->path || !*desc->path || !desc->lists || desc->list_count == 0) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "an editor needs a path and at least one list");
    }
    for (uint32_t i = 0; i < desc->kind_count; i++) {
        const dio_item_kind *kind = &desc->kinds[i];
        if (!kind->name || kind->list >= desc->list_count) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "kind %u needs a name and one of the lists", i);
        }
        const char *json = kind->json ? kind->json : "{}";
        dio_document *document = dio_document_parse(kind->name, dio_text_bytes(json));
        const dio_json *root = document ? dio_document_root(document) : NULL;
        bool usable = root ? (dio_json_expect_object(root), dio_report_passed(root->report, error))
                           : dio_fail_memory(error);
        dio_document_destroy(document);
        if (!usable) {
            return false;
        }
    }
    return true;
}

dio_editor *dio_editor_open(dio_app *app, const dio_editor_desc *desc, dio_error *error) {
    if (!check_desc(desc, error)) {
        return NULL;
    }
    dio_editor *editor = dio_new(dio_editor);
    dio_thumbnail *thumbnails = dio_alloc(desc->kind_count + 1, sizeof *thumbnails);
    if (!editor || !thumbnails) {
        dio_free(editor);
        dio_free(thumbnails);
        dio_fail_memory(error);
        return NULL;
    }
    *editor = (dio_editor){*desc,
                           app,
                           dio_app_scene(app),
                           dio_app_ui(app),
                           .snapping = true,
                           .snaps = {0.25, 15, 0.1},
                           .hovered = DIO_HANDLE_NONE,
                           .armed = DIO_NONE,
                           .thumbnails = thumbnails};
    dio_editor_read(editor, true);
    return editor;
}

void dio_editor_close(dio_editor *editor) {
    if (!editor) {
        return;
    }
    dio_assets *assets = dio_app_assets(editor->app);
    dio_app_hold_quit(editor->app, false);
    dio_view_arm(editor, DIO_NONE);
    dio_editor_clear_stage(editor);
    for (uint32_t i = 0; i < editor->desc.kind_count; i++) {
        dio_release(assets, editor->thumbnails[i].texture);
    }
    if (editor->desc.close) {
        editor->desc.close(editor->desc.user);
    }
    dio_release(assets, editor->file.reading);
    dio_buffer_free(&editor->file.saved);
    dio_sheet_free(&editor->sheet);
    dio_history_cut(&editor->history, 0);
    dio_array_free(&editor->history.edits);
    dio_array_free(&editor->changes);
    dio_arena_free(&editor->change_texts);
    dio_array_free(&editor->selection);
    dio_array_free(&editor->grips);
    dio_map_free(&editor->folded);
    dio_free(editor->thumbnails);
    dio_free(editor);
}

void dio_editor_toggle_play(dio_editor *editor) {
    dio_camera *camera = dio_scene_camera(editor->scene);
    dio_error error = {0};
    if (!editor->desc.play) {
        return;
    }
    if (!editor->playing) {
        dio_view_arm(editor, DIO_NONE);
        editor->parked_camera = *camera;
        editor->playing = editor->desc.play(editor->desc.user, &error);
        if (editor->playing) {
            return;
        }
    }
    editor->playing = false;
    *camera = editor->parked_camera;
    dio_app_want_mouse_look(editor->app, false);
    if (!dio_editor_restage(editor, &error) || error.status != DIO_OK) {
        dio_editor_notice(editor, error.status, "%s", error.message);
    }
}

void dio_editor_ask_to_quit(dio_editor *editor) {
    if (editor->unsaved) {
        editor->question = DIO_ASK_TO_SAVE;
    } else {
        dio_app_quit(editor->app, 0);
    }
}

/* From above, unless the command line has said where from. */
static void take_first_look(dio_editor *editor) {
    dio_camera *camera = dio_scene_camera(editor->scene);
    if (!editor->app->override.has_eye && !editor->app->override.has_target) {
        *camera = (dio_camera){dio_dvec3_offset(camera->target, FIRST_SIGHT), camera->target,
                               .lens.fov = camera->lens.fov};
        dio_view_frame(editor);
    }
}

/* The inspector comes first, so that a click which ends some typing finds the item still selected. */
static void edit(dio_editor *editor, float seconds) {
    editor->history.open &= !editor->ui->pointer.pressed;
    if (!editor->question && !editor->drag.active) {
        dio_fly_update(&editor->fly, dio_scene_camera(editor->scene), editor->app, seconds);
    }
    if (dio_app_quit_asked(editor->app)) {
        dio_ui_end_typing(editor->ui); /* so that it counts as unsaved work */
    }
    dio_inspector_run(editor);
    dio_tree_run(editor);
    dio_palette_run(editor);
}

bool dio_editor_update(dio_editor *editor, float seconds) {
    bool was_open = editor->sheet.document != NULL;
    editor->time += seconds;
    if (!editor->failed && !editor->playing && !editor->drag.active && !editor->question) {
        dio_editor_watch_file(editor);
        if (editor->failed) {
            dio_log(DIO_ERROR, "%s", editor->notice.message);
        }
    }
    if (!editor->sheet.document) {
        return !editor->failed;
    }
    if (!was_open) {
        take_first_look(editor);
    }
    dio_question question = editor->question; /* one that comes up in this frame waits for the next */
    if (editor->playing && editor->desc.update && !question) {
        editor->desc.update(editor->desc.user, seconds);
    }
    dio_theme theme = editor->ui->theme;
    dio_panels_set_theme(editor->ui);
    if (!editor->playing) {
        edit(editor, seconds);
    }
    dio_toolbar_run(editor);
    dio_editor_read_keys(editor);
    if (!editor->playing) {
        dio_view_update(editor);
    }
    dio_messages_run(editor, question);
    editor->ui->theme = theme;
    if (dio_app_quit_asked(editor->app)) {
        dio_editor_ask_to_quit(editor);
    }
    dio_app_hold_quit(editor->app, editor->unsaved || dio_ui_has_keyboard(editor->ui));
    return true;
}
