/* One state of the document: its text, and the items that the text lists. */
#ifndef DIO_EDITOR_SHEET_H
#define DIO_EDITOR_SHEET_H

#include "base/arena.h"
#include "base/json.h"
#include "base/map.h"
#include "editor/document/json_text.h"

#include <diorama/editor.h>

/* A row of the tree. */
typedef struct dio_branch {
    uint32_t item;
    uint32_t depth;
} dio_branch;

typedef struct dio_sheet {
    dio_buffer text;
    dio_document *document;
    dio_arena arena;
    uint32_t count;
    dio_item *items;         /* in the order of the text */
    dio_text_entry *entries; /* where each of those is in it */
    dio_branch *tree;        /* each item straight after its parent's earlier descendants */
    dio_map ids;
} dio_sheet;

/* Takes the text. On failure there is nothing to free. Items get all but their entity and place in the world.
 */
bool dio_sheet_read(dio_sheet *sheet, dio_buffer *text, const dio_editor_desc *desc, dio_error *error);
void dio_sheet_free(dio_sheet *sheet);

/* NULL if there is none. */
const dio_item *dio_sheet_find(const dio_sheet *sheet, uint32_t list, const char *id);

/* The offset of a list's bracket in a text, or SIZE_MAX if it has no such list. */
size_t dio_list_offset(const char *text, const dio_item_list *list);

static inline uint32_t dio_sheet_place(const dio_sheet *sheet, const dio_item *item) {
    return (uint32_t)(item - sheet->items);
}

uint64_t dio_item_key(uint32_t list, const char *id);

#endif
