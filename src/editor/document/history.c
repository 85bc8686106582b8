/* Undo and redo. An edit keeps the bytes that it replaced, so nothing needs an inverse of its own. */
#include "editor/editor.h"

static void free_edit(dio_edit *edit) {
    dio_buffer_free(&edit->middle);
    dio_array_free(&edit->selection);
}

void dio_history_cut(dio_history *history, uint32_t kept) {
    while (history->edits.count > kept) {
        free_edit(&history->edits.items[--history->edits.count]);
    }
    history->done = DIO_MIN(history->done, kept);
}

/* What turns `now` back into `then`. False when memory is out, with nothing to free. */
static bool describe(dio_edit *edit, dio_bytes then, dio_bytes now, const dio_indices *selection) {
    size_t shared = DIO_MIN(then.size, now.size);
    size_t head = 0;
    size_t tail = 0;
    while (head < shared && then.data[head] == now.data[head]) {
        head++;
    }
    while (head + tail < shared && then.data[then.size - 1 - tail] == now.data[now.size - 1 - tail]) {
        tail++;
    }
    *edit = (dio_edit){edit->name, head, tail};
    dio_buffer_append(&edit->middle, then.data + head, then.size - head - tail);
    dio_array_each (place, selection) {
        edit->middle.failed |= !dio_array_push(&edit->selection, *place);
    }
    bool whole = !edit->middle.failed;
    if (!whole) {
        free_edit(edit);
    }
    return whole;
}

static dio_buffer text_across(const dio_edit *edit, const dio_buffer *text) {
    dio_buffer other = {0};
    dio_buffer_append(&other, text->data, edit->head);
    dio_buffer_append(&other, edit->middle.data, edit->middle.size);
    dio_buffer_append(&other, text->data + text->size - edit->tail, edit->tail);
    return other;
}

/* Takes `text` and adopts it, filling `back` with the way back to `then`. */
static bool go_to(dio_editor *editor, dio_buffer *text, const dio_buffer *then, const dio_indices *selection,
                  dio_edit *back) {
    dio_error error;
    dio_fail_memory(&error);
    if (!text->failed && !then->failed &&
        describe(back, dio_buffer_bytes(then), dio_buffer_bytes(text), selection) &&
        dio_editor_adopt(editor, text, &error)) {
        return true;
    }
    free_edit(back);
    dio_buffer_free(text);
    dio_editor_notice(editor, error.status, "%s", error.message);
    return false;
}

bool dio_editor_revise(dio_editor *editor, dio_buffer *text, const char *name) {
    dio_history *history = &editor->history;
    text->failed |= !dio_array_reserve(&history->edits, history->done + 1);
    const dio_edit *joined =
        history->open && history->done > 0 ? &history->edits.items[history->done - 1] : NULL;
    dio_buffer before = joined ? text_across(joined, &editor->sheet.text) : (dio_buffer){0};
    dio_edit edit = {joined ? joined->name : name};
    bool adopted = go_to(editor, text, joined ? &before : &editor->sheet.text,
                         joined ? &joined->selection : &editor->selection, &edit);
    dio_buffer_free(&before);
    if (adopted) {
        dio_history_cut(history, history->done - (joined != NULL));
        history->edits.items[history->edits.count++] = edit;
        history->done++;
        history->open = true;
    }
    return adopted;
}

static bool cross(dio_editor *editor, dio_edit *edit, const char *verb) {
    dio_buffer text = text_across(edit, &editor->sheet.text);
    dio_edit back = {edit->name};
    if (!go_to(editor, &text, &editor->sheet.text, &editor->selection, &back)) {
        return false;
    }
    dio_array_each (place, &edit->selection) {
        dio_editor_select(editor, *place);
    }
    free_edit(edit);
    *edit = back;
    editor->history.open = false;
    editor->revealing = true;
    dio_editor_notice(editor, DIO_OK, "%s: %s", verb, edit->name);
    return true;
}

void dio_editor_undo(dio_editor *editor) {
    dio_history *history = &editor->history;
    history->done -= history->done > 0 && cross(editor, &history->edits.items[history->done - 1], "Undone");
}

void dio_editor_redo(dio_editor *editor) {
    dio_history *history = &editor->history;
    history->done +=
        history->done < history->edits.count && cross(editor, &history->edits.items[history->done], "Redone");
}
