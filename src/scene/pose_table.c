/* Blocks are reused only at their exact size, which suits a game that spawns the same models again. */
#include "scene/scene.h"

#include "base/memory.h"

enum {
    MAX_TEXELS = 1 << 24
}; /* shaders receive offsets as floats, which are exact up to here */

uint32_t dio_pose_table_take(dio_pose_table *table, uint32_t size) {
    uint32_t first;
    if (dio_map_get(&table->vacant, size, &first) && first != DIO_NONE) {
        uint32_t next;
        memcpy(&next, &table->texels.items[first], sizeof next);
        return dio_map_put(&table->vacant, size, next) ? first : DIO_NONE;
    }
    first = table->texels.count;
    bool fits = size <= MAX_TEXELS - first && dio_map_put(&table->vacant, size, DIO_NONE) &&
                dio_array_extend(&table->texels, first + size);
    return fits ? first : DIO_NONE;
}

void dio_pose_table_release(dio_pose_table *table, uint32_t first, uint32_t size) {
    uint32_t next = DIO_NONE;
    dio_map_get(&table->vacant, size, &next);
    memcpy(&table->texels.items[first], &next, sizeof next);
    dio_map_put(&table->vacant, size, first); /* the key is there already, so this allocates nothing */
}

void dio_pose_table_touch(dio_pose_table *table, uint32_t first, uint32_t size) {
    bool unchanged = table->changed_begin == table->changed_end;
    table->changed_begin = unchanged ? first : DIO_MIN(table->changed_begin, first);
    table->changed_end = unchanged ? first + size : DIO_MAX(table->changed_end, first + size);
}
