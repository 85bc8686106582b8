/* What can be done to the selection. Each is one edit. */
#include "editor/editor.h"

#include <stdio.h>

enum {
    LONGEST_STEM = 200,
    SAMPLED_IDS = 100
};

bool dio_editor_take_hold(dio_editor *editor) {
    editor->grips.count = 0;
    if (!dio_array_reserve(&editor->grips, editor->selection.count)) {
        return false;
    }
    dio_array_each (place, &editor->selection) {
        const dio_item *item = &editor->sheet.items[*place];
        if (!dio_item_is_covered(item->parent) && dio_item_is_placed(editor, item)) {
            editor->grips.items[editor->grips.count++] = dio_editor_grip(editor, item);
        }
    }
    return editor->grips.count > 0;
}

void dio_editor_move_held(dio_editor *editor, dio_dvec3 pivot, const dio_motion *motion, const char *name) {
    dio_array_each (grip, &editor->grips) {
        const dio_item *item = &editor->sheet.items[grip->item];
        dio_item_set_place(editor, item, dio_grip_moved(grip, pivot, motion), item->parent);
    }
    dio_editor_commit(editor, name);
}

/* The '-' or '_' before the number that ends an id, or NULL. */
static const char *number_mark(const char *id) {
    size_t digits = strlen(id);
    while (digits > 0 && id[digits - 1] >= '0' && id[digits - 1] <= '9') {
        digits--;
    }
    return digits > 0 && id[digits] && strchr("-_", id[digits - 1]) ? id + digits - 1 : NULL;
}

/* "crate" and "crate_2" both lead to the first of "crate_2", "crate_3" and so on that is free, with the mark
 * that the file's other ids have. `latest` has the last number that each stem was given in this edit. The
 * text lasts until the commit. */
static const char *fresh_id(dio_editor *editor, uint32_t list, const char *like, dio_map *latest) {
    const char *mark = number_mark(like);
    size_t length = mark ? (size_t)(mark - like) : strlen(like);
    for (uint32_t i = 0; !mark && i < DIO_MIN(editor->sheet.count, SAMPLED_IDS); i++) {
        mark = number_mark(editor->sheet.items[i].id);
    }
    char id[DIO_ENTRY_BYTES];
    int stem =
        snprintf(id, sizeof id, "%.*s%c", (int)DIO_MIN(length, LONGEST_STEM), like, mark ? *mark : '_');
    uint64_t key = dio_item_key(list, id);
    uint32_t number = 1;
    dio_map_get(latest, key, &number);
    do {
        snprintf(id + stem, sizeof id - (size_t)stem, "%u", ++number);
    } while (dio_sheet_find(&editor->sheet, list, id));
    editor->change_texts.failed |= !dio_map_put(latest, key, number);
    const char *kept = dio_arena_string(&editor->change_texts, id);
    return kept ? kept : "";
}

static void set_word(dio_buffer *object, const char *path, const char *word, const dio_text_habits *habits) {
    dio_json_writer json = {0};
    dio_json_write_string(&json, NULL, word);
    object->failed |= json.out.failed;
    if (path) {
        dio_text_set(object, 0, path, dio_buffer_text(&json.out), habits);
    }
    dio_buffer_free(&json.out);
}

/* A new item, at the origin. */
static void describe_item(dio_editor *editor, const dio_item_kind *kind, dio_buffer *object) {
    static const dio_text_habits PLAIN = {""};
    const dio_item_list *list = &editor->desc.lists[kind->list];
    dio_map latest = {0};
    dio_buffer_append_text(object, kind->json ? kind->json + dio_text_skip_blank(kind->json, 0) : "{}");
    set_word(object, list->id,
             dio_sheet_find(&editor->sheet, kind->list, kind->name)
                 ? fresh_id(editor, kind->list, kind->name, &latest)
                 : kind->name,
             &PLAIN);
    dio_map_free(&latest);
    if (kind->json) {
        return;
    }
    set_word(object, list->kind, kind->name, &PLAIN);
    const char *const zeros[] = {list->position[0], list->position[2], list->yaw};
    for (size_t i = 0; i < DIO_COUNT(zeros); i++) {
        if (zeros[i]) {
            dio_text_set(object, 0, zeros[i], "0", &PLAIN);
        }
    }
    if (list->size) {
        dio_text_set(object, 0, list->size, "1", &PLAIN);
    }
}

static bool add_item(dio_editor *editor, const dio_item_kind *kind) {
    const dio_item_list *list = &editor->desc.lists[kind->list];
    dio_buffer object = {0};
    describe_item(editor, kind, &object);
    dio_buffer text = {.failed = object.failed};
    dio_buffer_append(&text, editor->sheet.text.data, editor->sheet.text.size);
    if (dio_list_offset(dio_buffer_text(&text), list) == SIZE_MAX && list->key) {
        dio_text_set(&text, dio_text_skip_blank(dio_buffer_text(&text), 0), list->key, "[]", &editor->habits);
    }
    size_t array = text.failed ? SIZE_MAX : dio_list_offset(dio_buffer_text(&text), list);
    if (array != SIZE_MAX) {
        dio_text_append(&text, array, dio_buffer_text(&object), &editor->habits);
    }
    dio_buffer_free(&object);
    return dio_editor_revise(editor, &text, "Place");
}

/* It is added and then moved, so that the game amends it as it would any other. */
void dio_editor_place(dio_editor *editor, uint32_t kind, dio_dvec3 position, float yaw) {
    const dio_item_kind *chosen = &editor->desc.kinds[kind];
    editor->history.open = false;
    if (!add_item(editor, chosen)) {
        return;
    }
    uint32_t place = editor->sheet.count - 1;
    while (place > 0 && editor->sheet.items[place].list != chosen->list) {
        place--;
    }
    const dio_item *item = &editor->sheet.items[place];
    position.y -= dio_editor_ground(editor, position);
    dio_quat rotation = dio_quat_mul(dio_quat_axis_angle(dio_unit_axis(1), yaw), item->local.rotation);
    dio_editor_select(editor, place);
    dio_item_set_place(editor, item, (dio_transform){position, rotation, item->local.scale}, item->parent);
    dio_editor_commit(editor, "Place");
    editor->history.open = false;
    editor->revealing = true;
}

/* Copies keep their originals' places, and the selection moves to them. */
void dio_editor_duplicate(dio_editor *editor) {
    const dio_sheet *sheet = &editor->sheet;
    const char **ids = dio_arena_new(&editor->change_texts, const char *, sheet->count);
    dio_map latest = {0};
    for (uint32_t row = 0; ids && row < sheet->count; row++) {
        const dio_item *item = &sheet->items[sheet->tree[row].item];
        const dio_item_list *list = dio_list_of(editor, item);
        if (!dio_item_is_covered(item)) {
            continue;
        }
        dio_editor_note(editor, item, DIO_CHANGE_COPY);
        if (*item->id) {
            ids[dio_sheet_place(sheet, item)] = fresh_id(editor, item->list, item->id, &latest);
            dio_item_set_text(editor, item, list->id, ids[dio_sheet_place(sheet, item)]);
        }
        if (dio_item_is_covered(item->parent)) {
            dio_item_set_text(editor, item, list->parent, ids[dio_sheet_place(sheet, item->parent)]);
        }
    }
    dio_map_free(&latest);
    editor->revealing = dio_editor_commit(editor, "Duplicate");
    if (editor->revealing && editor->selection.count > 0) {
        dio_editor_notice(editor, DIO_OK, "Duplicated in place. The copy is selected");
    }
}

void dio_editor_delete(dio_editor *editor) {
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        if (dio_item_is_covered(&editor->sheet.items[i])) {
            dio_editor_note(editor, &editor->sheet.items[i], DIO_CHANGE_DELETE);
        }
    }
    dio_editor_commit(editor, "Delete");
}

void dio_editor_reparent(dio_editor *editor, const dio_item *parent) {
    if (parent && (dio_item_is_covered(parent) || !*parent->id || !dio_list_of(editor, parent)->parent)) {
        dio_editor_notice(editor, DIO_ERROR_INVALID, "%s",
                          dio_item_is_covered(parent) ? "Nothing can be put inside itself"
                                                      : "That cannot be a parent");
        return;
    }
    dio_array_each (place, &editor->selection) {
        const dio_item *item = &editor->sheet.items[*place];
        if (!dio_item_is_covered(item->parent) && item->parent != parent &&
            (!parent || parent->list == item->list)) {
            dio_item_set_place(editor, item, dio_editor_rebase(editor, item, parent), parent);
        }
    }
    editor->revealing = dio_editor_commit(editor, "Reparent");
}

void dio_editor_rename(dio_editor *editor, const dio_item *item, const char *id) {
    const dio_item_list *list = dio_list_of(editor, item);
    if (!*id || dio_sheet_find(&editor->sheet, item->list, id)) {
        dio_editor_notice(editor, DIO_ERROR_INVALID,
                          *id ? "The id \"%s\" is taken" : "An id cannot be empty%s", id);
        return;
    }
    dio_item_set_text(editor, item, list->id, id);
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        if (editor->sheet.items[i].parent == item) {
            dio_item_set_text(editor, &editor->sheet.items[i], list->parent, id);
        }
    }
    dio_editor_commit(editor, "Rename");
}
