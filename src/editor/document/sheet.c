#include "editor/document/sheet.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define LARGEST 1e9

enum {
    KEY_BYTES = 128
};

static dio_json step_into(const dio_json *at, const char *step, size_t length) {
    if (dio_json_get_type(at) == DIO_JSON_ARRAY) {
        dio_json_each (element, at) {
            if ((int)element.index == dio_path_index(step, length)) {
                return element;
            }
        }
    }
    char key[KEY_BYTES];
    snprintf(key, sizeof key, "%.*s", (int)length, step);
    return dio_json_get_type(at) == DIO_JSON_OBJECT ? dio_json_member(at, key) : (dio_json){0};
}

dio_json dio_item_get(const dio_item *item, const char *path) {
    dio_json found = path ? item->json : (dio_json){0};
    for (const char *step = path, *rest; step && found.value; step = rest) {
        found = (dio_json){step_into(&found, step, dio_path_step(step, &rest)).value};
    }
    return (dio_json){found.value, &item->json, path, .report = item->json.report};
}

static double read_number(const dio_item *item, const char *path, double fallback) {
    dio_json at = dio_item_get(item, path);
    double value = dio_json_number(&at, NULL, fallback);
    return fabs(value) < LARGEST || dio_json_invalid(&at, NULL, "is above the limit of %g", LARGEST)
               ? value
               : fallback;
}

static const char *read_text(const dio_item *item, const char *path) {
    dio_json at = dio_item_get(item, path);
    return dio_json_string(&at, NULL, "");
}

static void read_item(dio_item *item, const dio_item_list *list) {
    item->id = read_text(item, list->id);
    item->kind = read_text(item, list->kind);
    item->local.position =
        (dio_dvec3){read_number(item, list->position[0], 0), read_number(item, list->position[1], 0),
                    read_number(item, list->position[2], 0)};
    double yaw = read_number(item, list->yaw, 0) * (list->yaw_unit != 0 ? list->yaw_unit : 1);
    float q[4] = {0, (float)sin(yaw / 2), 0, (float)cos(yaw / 2)};
    dio_json rotation = dio_item_get(item, list->rotation);
    dio_json_floats(&rotation, NULL, q, 4);
    item->local.rotation = dio_quat_normalize((dio_quat){q[0], q[1], q[2], q[3]});
    float size = (float)read_number(item, list->size, 1);
    dio_json scale = dio_item_get(item, list->scale);
    item->local.scale = dio_json_vec3(&scale, NULL, (dio_vec3){size, size, size});
}

uint64_t dio_item_key(uint32_t list, const char *id) {
    return dio_hash(id, strlen(id), list);
}

const dio_item *dio_sheet_find(const dio_sheet *sheet, uint32_t list, const char *id) {
    uint32_t place;
    return dio_map_get(&sheet->ids, dio_item_key(list, id), &place) ? &sheet->items[place] : NULL;
}

size_t dio_list_offset(const char *text, const dio_item_list *list) {
    dio_text_entry entry = {.value = dio_text_skip_blank(text, 0)};
    bool found = !list->key ||
                 (text[entry.value] == '{' && dio_text_find_member(text, entry.value, list->key, &entry));
    return found && text[entry.value] == '[' ? entry.value : SIZE_MAX;
}

static void read_list(dio_sheet *sheet, const dio_item_list *list, uint32_t which, const dio_json *array,
                      size_t offset) {
    dio_text_entry entry = {0};
    dio_json_each (element, array) {
        if (!dio_text_next(dio_buffer_text(&sheet->text), offset, &entry) ||
            !dio_json_expect_object(&element)) {
            continue;
        }
        dio_item *item = &sheet->items[sheet->count];
        *item = (dio_item){which, element.index, .json = element};
        read_item(item, list);
        if (*item->id && !dio_sheet_find(sheet, which, item->id)) {
            sheet->arena.failed |= !dio_map_put(&sheet->ids, dio_item_key(which, item->id), sheet->count);
        } else if (*item->id && list->parent) {
            dio_json_invalid(&element, list->id, "another item has the id \"%.100s\" too", item->id);
        }
        sheet->entries[sheet->count++] = entry;
    }
}

static void read_lists(dio_sheet *sheet, const dio_editor_desc *desc) {
    const dio_json *root = dio_document_root(sheet->document);
    dio_json *arrays = dio_arena_new(&sheet->arena, dio_json, desc->list_count);
    size_t *offsets = dio_arena_new(&sheet->arena, size_t, desc->list_count);
    size_t total = 0;
    uint32_t missing = 0;
    for (uint32_t i = 0; arrays && offsets && i < desc->list_count; i++) {
        const char *key = desc->lists[i].key;
        offsets[i] = dio_list_offset(dio_buffer_text(&sheet->text), &desc->lists[i]);
        if (offsets[i] != SIZE_MAX) {
            arrays[i] = key ? dio_json_array(root, key) : *root;
            total += dio_json_length(&arrays[i]);
        } else if (++missing == desc->list_count) {
            dio_json_invalid(root, key, "expected a list of things to edit");
        }
    }
    sheet->items = dio_arena_new(&sheet->arena, dio_item, total);
    sheet->entries = dio_arena_new(&sheet->arena, dio_text_entry, total);
    sheet->tree = dio_arena_new(&sheet->arena, dio_branch, total);
    while (arrays && offsets && !sheet->arena.failed) {
        uint32_t first = 0;
        for (uint32_t i = 0; i < desc->list_count; i++) {
            first = offsets[i] < offsets[first] ? i : first;
        }
        if (offsets[first] == SIZE_MAX) {
            break;
        }
        read_list(sheet, &desc->lists[first], first, &arrays[first], offsets[first]);
        offsets[first] = SIZE_MAX;
    }
}

typedef struct family {
    uint32_t first_child, next_sibling; /* each one more than a place, so that zero is none */
} family;

/* Returns how many rows the tree has so far. */
static uint32_t grow_tree(dio_sheet *sheet, const family *links, uint32_t top, uint32_t rows) {
    uint32_t at = top;
    uint32_t depth = 0;
    do {
        sheet->tree[rows++] = (dio_branch){at, depth};
        if (links[at].first_child) {
            at = links[at].first_child - 1;
            depth++;
            continue;
        }
        for (; depth > 0 && !links[at].next_sibling; depth--) {
            at = dio_sheet_place(sheet, sheet->items[at].parent);
        }
        at = links[at].next_sibling - 1;
    } while (depth > 0);
    return rows;
}

static void link_parents(dio_sheet *sheet, const dio_editor_desc *desc) {
    family *links = dio_arena_new(&sheet->arena, family, sheet->count);
    for (uint32_t i = sheet->count; links && i-- > 0;) {
        dio_item *item = &sheet->items[i];
        const char *path = desc->lists[item->list].parent;
        const char *id = read_text(item, path);
        item->parent = *id ? dio_sheet_find(sheet, item->list, id) : NULL;
        if (item->parent) {
            family *parent = &links[dio_sheet_place(sheet, item->parent)];
            links[i].next_sibling = parent->first_child;
            parent->first_child = i + 1;
        } else if (*id) {
            dio_json_invalid(&item->json, path, "there is no item \"%.100s\"", id);
        }
    }
    uint32_t rows = 0;
    for (uint32_t i = 0; links && i < sheet->count; i++) {
        rows = sheet->items[i].parent ? rows : grow_tree(sheet, links, i, rows);
    }
    if (links && rows < sheet->count) {
        dio_json_invalid(dio_document_root(sheet->document), NULL, "some items are their own ancestors");
    }
}

bool dio_sheet_read(dio_sheet *sheet, dio_buffer *text, const dio_editor_desc *desc, dio_error *error) {
    *sheet = (dio_sheet){*text};
    *text = (dio_buffer){0};
    sheet->document =
        sheet->text.failed ? NULL : dio_document_parse(desc->path, dio_buffer_bytes(&sheet->text));
    const dio_json *root = sheet->document ? dio_document_root(sheet->document) : NULL;
    if (root && dio_report_passed(root->report, NULL)) {
        read_lists(sheet, desc);
        link_parents(sheet, desc);
    }
    if (root && !sheet->arena.failed ? dio_report_passed(root->report, error) : dio_fail_memory(error)) {
        return true;
    }
    dio_sheet_free(sheet);
    return false;
}

void dio_sheet_free(dio_sheet *sheet) {
    dio_buffer_free(&sheet->text);
    dio_document_destroy(sheet->document);
    dio_arena_free(&sheet->arena);
    dio_map_free(&sheet->ids);
    *sheet = (dio_sheet){0};
}
