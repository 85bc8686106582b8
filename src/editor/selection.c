/* Which items are selected: a list in the order of choosing, and a flag on each. */
#include "editor/editor.h"

const dio_item *dio_editor_primary(const dio_editor *editor) {
    const dio_indices *selection = &editor->selection;
    return selection->count ? &editor->sheet.items[selection->items[selection->count - 1]] : NULL;
}

void dio_editor_deselect(dio_editor *editor) {
    dio_array_each (place, &editor->selection) {
        editor->sheet.items[*place].selected = false;
    }
    editor->selection.count = 0;
}

void dio_editor_select(dio_editor *editor, uint32_t item) {
    if (item < editor->sheet.count && !editor->sheet.items[item].selected) {
        editor->sheet.items[item].selected = dio_array_push(&editor->selection, item);
    }
}

void dio_editor_select_all(dio_editor *editor) {
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        dio_editor_select(editor, i);
    }
}

static void leave_out(dio_editor *editor, uint32_t item) {
    uint32_t kept = 0;
    dio_array_each (place, &editor->selection) {
        editor->selection.items[kept] = *place;
        kept += *place != item;
    }
    editor->selection.count = kept;
    editor->sheet.items[item].selected = false;
}

void dio_editor_choose(dio_editor *editor, uint32_t item, bool toggle) {
    editor->history.open = false;
    if (!toggle) {
        dio_editor_deselect(editor);
    }
    if (item != DIO_NONE && editor->sheet.items[item].selected) {
        leave_out(editor, item);
    } else {
        dio_editor_select(editor, item);
    }
}

bool dio_item_is_covered(const dio_item *item) {
    while (item && !item->selected) {
        item = item->parent;
    }
    return item != NULL;
}
