/* Texels that the GPU holds a copy of, and which of them it has yet to be sent. */
#ifndef DIO_SCENE_TABLE_H
#define DIO_SCENE_TABLE_H

#include "base/affine.h"
#include "base/array.h"

enum {
    DIO_PAGE_TEXELS = 512 /* changes are tracked in pages of this many */
};

typedef struct dio_table {
    DIO_ARRAY(dio_f4) texels;
    DIO_ARRAY(bool) changed_pages;
} dio_table;

/* False when memory is out. */
static inline bool dio_table_extend(dio_table *table, size_t count) {
    return dio_array_extend(&table->changed_pages, count / DIO_PAGE_TEXELS + 1) &&
           dio_array_extend(&table->texels, count);
}

static inline void dio_table_free(dio_table *table) {
    dio_array_free(&table->texels);
    dio_array_free(&table->changed_pages);
}

/* Returns the first of `count` texels, to be written. */
static inline void *dio_table_edit(dio_table *table, size_t first, size_t count) {
    for (size_t page = first / DIO_PAGE_TEXELS; page * DIO_PAGE_TEXELS < first + count; page++) {
        table->changed_pages.items[page] = true;
    }
    return &table->texels.items[first];
}

#endif
