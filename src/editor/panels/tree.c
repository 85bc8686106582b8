/* The tree of items. A drag onto another row reparents, and one onto a heading makes top-level. */
#include "editor/panels/panels.h"
#include "editor/view/view.h"

#include <stdio.h>

/* What the pointer did to the rows. It is acted on after the last, since that may make a new sheet. */
typedef struct touches {
    uint32_t pressed, clicked; /* rows, or DIO_NONE */
    bool dropped;
    const dio_item *dropped_on;
} touches;

static void note_drop(const dio_editor *editor, dio_gesture gesture, const dio_item *on, touches *t) {
    if (editor->tree_dragging && gesture.hovered && editor->ui->pointer.released) {
        t->dropped = true;
        t->dropped_on = on;
    }
}

static bool is_folded(const dio_editor *editor, uint64_t key) {
    return dio_map_get(&editor->folded, key, NULL);
}

static void set_folded(dio_editor *editor, uint64_t key, bool folded) {
    if (folded) {
        (void)dio_map_put(&editor->folded, key, 1);
    } else {
        dio_map_remove(&editor->folded, key);
    }
}

/* Returns whether the list is open. */
static bool run_heading(dio_editor *editor, uint32_t which, touches *t) {
    const dio_item_list *list = &editor->desc.lists[which];
    uint32_t count = 0;
    for (uint32_t i = 0; i < editor->sheet.count; i++) {
        count += editor->sheet.items[i].list == which;
    }
    char detail[16];
    snprintf(detail, sizeof detail, "%u", count);
    bool folded = is_folded(editor, which);
    dio_tree_row row = {list->title ? list->title
                        : list->key ? list->key
                                    : "Items",
                        detail,
                        UINT32_MAX - which,
                        .folded = &folded,
                        .quiet = true,
                        .target = editor->tree_dragging && list->parent};
    dio_gesture gesture = dio_ui_tree_row(editor->ui, &row);
    note_drop(editor, row.target ? gesture : (dio_gesture){0}, NULL, t);
    set_folded(editor, which, folded != gesture.clicked);
    return !folded || *editor->tree_filter;
}

static bool is_listed(const dio_editor *editor, const dio_item *item) {
    return dio_filter_passes(editor->tree_filter, item->id) ||
           dio_filter_passes(editor->tree_filter, item->kind);
}

/* Returns whether what is below it is hidden. */
static bool run_row(dio_editor *editor, uint32_t row, touches *t) {
    const dio_sheet *sheet = &editor->sheet;
    dio_branch branch = sheet->tree[row];
    const dio_item *item = &sheet->items[branch.item];
    bool flat = *editor->tree_filter;
    bool forks = !flat && row + 1 < sheet->count && sheet->tree[row + 1].depth > branch.depth;
    uint64_t key = forks ? dio_item_key(item->list, item->id) : 0;
    bool folded = forks && is_folded(editor, key);
    const char *name = *item->id ? item->id : *item->kind ? item->kind : "unnamed";
    dio_tree_row shown = {name,
                          strcmp(name, item->kind) != 0 ? item->kind : NULL,
                          branch.item,
                          flat ? 0 : branch.depth,
                          forks ? &folded : NULL,
                          item->selected,
                          !dio_is_null(item->entity) && !dio_entity_visible(editor->scene, item->entity),
                          editor->revealing && item == dio_editor_primary(editor),
                          editor->tree_dragging && !item->selected && dio_list_of(editor, item)->parent};
    dio_gesture gesture = dio_ui_tree_row(editor->ui, &shown);
    t->pressed = gesture.pressed ? row : t->pressed;
    t->clicked = gesture.clicked ? row : t->clicked;
    note_drop(editor, shown.target ? gesture : (dio_gesture){0}, item, t);
    if (forks) {
        set_folded(editor, key, folded);
    }
    return folded;
}

static void run_list(dio_editor *editor, uint32_t which, touches *t) {
    uint32_t deepest = UINT32_MAX;
    for (uint32_t row = 0; row < editor->sheet.count; row++) {
        dio_branch branch = editor->sheet.tree[row];
        const dio_item *item = &editor->sheet.items[branch.item];
        if (item->list == which && branch.depth <= deepest && is_listed(editor, item)) {
            deepest = run_row(editor, row, t) ? branch.depth : UINT32_MAX;
        }
    }
}

static void unfold_to(dio_editor *editor, const dio_item *item) {
    set_folded(editor, item->list, false);
    for (const dio_item *above = item->parent; above; above = above->parent) {
        set_folded(editor, dio_item_key(above->list, above->id), false);
    }
}

/* From the latest selected row to this one. */
static void select_range(dio_editor *editor, uint32_t to) {
    const dio_sheet *sheet = &editor->sheet;
    uint32_t from = 0;
    while (&sheet->items[sheet->tree[from].item] != dio_editor_primary(editor)) {
        from++;
    }
    while (from != to) {
        from = from < to ? from + 1 : from - 1;
        if (is_listed(editor, &sheet->items[sheet->tree[from].item])) {
            dio_editor_select(editor, sheet->tree[from].item);
        }
    }
}

/* A press on a selected row keeps the others, in case it becomes a drag. */
static void act(dio_editor *editor, const touches *t) {
    const dio_ui_pointer *pointer = &editor->ui->pointer;
    uint32_t modifiers = dio_ui_modifiers(editor->ui) & (DIO_MODIFIER_SHIFT | DIO_MODIFIER_COMMAND);
    if (t->pressed != DIO_NONE) {
        uint32_t item = editor->sheet.tree[t->pressed].item;
        if (modifiers == DIO_MODIFIER_SHIFT && editor->selection.count > 0) {
            select_range(editor, t->pressed);
        } else if (modifiers || !editor->sheet.items[item].selected) {
            dio_editor_choose(editor, item, modifiers);
        }
        editor->tree_pressed = !modifiers;
        dio_view_arm(editor, DIO_NONE);
    } else if (t->dropped) {
        dio_editor_reparent(editor, t->dropped_on);
    } else if (t->clicked != DIO_NONE && editor->tree_pressed && !editor->tree_dragging) {
        dio_editor_choose(editor, editor->sheet.tree[t->clicked].item, false);
    }
    editor->tree_pressed &= pointer->down;
    editor->tree_dragging = editor->tree_pressed &&
                            (editor->tree_dragging ||
                             dio_points_apart(pointer->at, pointer->pressed_at) > 2 * DIO_DRAG_SLOP_POINTS);
}

void dio_tree_run(dio_editor *editor) {
    dio_ui *ui = editor->ui;
    if (editor->revealing && dio_editor_primary(editor)) {
        unfold_to(editor, dio_editor_primary(editor));
    }
    float height = dio_side_height(ui) - dio_palette_height(editor) - DIO_PANEL_GAP_POINTS;
    dio_area view = dio_browser_begin(ui, "Scene", DIO_TOOLBAR_POINTS, height, editor->tree_filter,
                                      sizeof editor->tree_filter);
    touches t = {DIO_NONE, DIO_NONE};
    for (uint32_t which = 0; which < editor->desc.list_count; which++) {
        if (run_heading(editor, which, &t)) {
            run_list(editor, which, &t);
        }
    }
    dio_browser_end(ui, view);
    editor->revealing = false;
    act(editor, &t);
}
