/* Changes to items, and the one pass that writes them into a new text. */
#include "editor/editor.h"

#include "base/sort.h"
#include "base/text.h"

#include <stdio.h>

#define NUMBER_GRAIN 1e-6 /* finer than this, a number is only the noise of floats */

enum {
    NUMBER_DIGITS = 15,
    PATH_BYTES = 256
};

static void note(dio_editor *editor, dio_change change) {
    editor->change_texts.failed |= !dio_array_push(&editor->changes, change);
}

void dio_editor_note(dio_editor *editor, const dio_item *item, dio_change_kind kind) {
    note(editor, (dio_change){kind, dio_sheet_place(&editor->sheet, item)});
}

static void set_trusted(dio_editor *editor, const dio_item *item, const char *path, const char *json) {
    dio_arena *texts = &editor->change_texts;
    note(editor, (dio_change){DIO_CHANGE_SET, dio_sheet_place(&editor->sheet, item),
                              dio_arena_string(texts, path), json ? dio_arena_string(texts, json) : NULL});
}

void dio_item_set(dio_editor *editor, const dio_item *item, const char *path, const char *json) {
    dio_document *value = json ? dio_document_parse(path, dio_text_bytes(json)) : NULL;
    editor->change_texts.failed |= json && !value;
    if (!json || (value && dio_report_log(dio_document_root(value)->report))) {
        set_trusted(editor, item, path, json);
    }
    dio_document_destroy(value);
}

static void set_written(dio_editor *editor, const dio_item *item, const char *path, dio_buffer *json) {
    editor->change_texts.failed |= json->failed;
    set_trusted(editor, item, path, dio_buffer_text(json));
    dio_buffer_free(json);
}

void dio_item_set_text(dio_editor *editor, const dio_item *item, const char *path, const char *text) {
    dio_json_writer json = {0};
    dio_json_write_string(&json, NULL, text);
    set_written(editor, item, path, &json.out);
}

void dio_item_set_number(dio_editor *editor, const dio_item *item, const char *path, double value) {
    dio_json at = dio_item_get(item, path);
    bool same = dio_json_get_type(&at) == DIO_JSON_NUMBER &&
                fabs(dio_json_number(&at, NULL, 0) - value) < NUMBER_GRAIN;
    double rounded = rint(value / NUMBER_GRAIN) * NUMBER_GRAIN + 0.0; /* which is never -0 */
    if (!same && isfinite(rounded)) {
        dio_buffer json = {0};
        dio_append_number(&json, rounded, NUMBER_DIGITS);
        set_written(editor, item, path, &json);
    }
}

void dio_item_set_vector(dio_editor *editor, const dio_item *item, const char *path, dio_dvec3 value) {
    const double parts[] = {value.x, value.y, value.z};
    for (int axis = 0; axis < 3; axis++) {
        char part[PATH_BYTES];
        snprintf(part, sizeof part, "%.200s.%c", path, 'x' + axis);
        dio_item_set_number(editor, item, part, parts[axis]);
    }
}

/* The item being changed is always at the end of `out`, so the whole costs one copy of the text. */
typedef struct rewriting {
    dio_editor *editor;
    dio_buffer out;
    size_t copied;      /* of the old text */
    uint32_t *places;   /* each item's new one, or that of its copy; DIO_NONE if it is gone */
    uint32_t count;     /* of items in `out` */
    bool list_is_empty; /* so far */
} rewriting;

static void copy_until(rewriting *r, size_t end) {
    dio_buffer_append(&r->out, r->editor->sheet.text.data + r->copied, end - r->copied);
    r->copied = end;
}

/* An item takes the comma before it, or if it has become the first, the one after it. */
static void drop_item(rewriting *r, uint32_t place) {
    const dio_sheet *sheet = &r->editor->sheet;
    bool last = place + 1 == sheet->count || sheet->items[place + 1].index == 0;
    if (!r->list_is_empty) {
        copy_until(r, sheet->entries[place - 1].end);
        r->copied = sheet->entries[place].end;
    } else if (!last) {
        copy_until(r, sheet->entries[place].start);
        r->copied = sheet->entries[place + 1].start;
    } else {
        copy_until(r, sheet->entries[place].start);
        while (!r->out.failed && r->out.data[r->out.size - 1] != '[') {
            r->out.size--;
        }
        r->copied = dio_text_skip_blank(dio_buffer_text(&sheet->text), sheet->entries[place].end);
    }
}

static void rewrite_item(rewriting *r, uint32_t place, const dio_sort_item *order, const dio_sort_item *end) {
    const dio_editor *editor = r->editor;
    const char *text = dio_buffer_text(&editor->sheet.text);
    dio_text_entry entry = editor->sheet.entries[place];
    r->list_is_empty |= editor->sheet.items[place].index == 0;
    if (order < end && editor->changes.items[order->value].kind == DIO_CHANGE_DELETE) {
        drop_item(r, place);
        r->places[place] = DIO_NONE;
        return;
    }
    r->list_is_empty = false;
    copy_until(r, entry.end);
    size_t start = r->out.size - (entry.end - entry.start);
    for (; order < end; order++) {
        const dio_change *change = &editor->changes.items[order->value];
        if (change->kind == DIO_CHANGE_COPY) {
            dio_text_separate(&r->out, text, entry.start, &editor->habits);
            start = r->out.size;
            dio_buffer_append(&r->out, text + entry.start, entry.end - entry.start);
            r->count++;
        } else if (change->kind == DIO_CHANGE_SET) {
            dio_text_set(&r->out, start, change->path, change->json, &editor->habits);
        }
    }
    r->places[place] = r->count++;
}

static void rewrite(rewriting *r) {
    dio_editor *editor = r->editor;
    uint32_t count = editor->changes.count;
    dio_sort_item *order = dio_arena_new(&editor->change_texts, dio_sort_item, 2 * (size_t)count);
    r->places = dio_arena_new(&editor->change_texts, uint32_t, editor->sheet.count);
    r->out.failed = editor->change_texts.failed || !order || !r->places;
    if (r->out.failed) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (dio_sort_item){editor->changes.items[i].item, i};
    }
    dio_sort(order, order + count, count);
    const dio_sort_item *next = order;
    for (uint32_t place = 0; place < editor->sheet.count; place++) {
        const dio_sort_item *first = next;
        while (next < order + count && next->key == place) {
            next++;
        }
        rewrite_item(r, place, first, next);
    }
    copy_until(r, editor->sheet.text.size);
}

bool dio_editor_commit(dio_editor *editor, const char *name) {
    if (editor->changes.count == 0 && !editor->change_texts.failed) {
        return true;
    }
    rewriting r = {editor};
    uint32_t selected = editor->selection.count;
    uint32_t *selection = dio_arena_new(&editor->change_texts, uint32_t, selected);
    rewrite(&r);
    for (uint32_t i = 0; selection && !r.out.failed && i < selected; i++) {
        selection[i] = r.places[editor->selection.items[i]];
    }
    bool same =
        !r.out.failed && dio_bytes_same(dio_buffer_bytes(&r.out), dio_buffer_bytes(&editor->sheet.text));
    bool revised = !same && dio_editor_revise(editor, &r.out, name);
    for (uint32_t i = 0; selection && revised && i < selected; i++) {
        dio_editor_select(editor, selection[i]);
    }
    dio_buffer_free(&r.out);
    dio_arena_free(&editor->change_texts);
    editor->change_texts = (dio_arena){0};
    editor->changes.count = 0;
    return same || revised;
}
