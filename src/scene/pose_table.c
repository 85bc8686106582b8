/* Blocks are reused only at their exact size, which suits a game that spawns the same models again. */
#include "scene/scene.h"

#include "base/memory.h"

enum {
    MAX_TEXELS = 1 << 24
}; /* shaders receive offsets as floats, which are exact up to here */

uint32_t dio_poses_take(dio_scene *scene, uint32_t size) {
    uint32_t first;
    if (dio_map_get(&scene->vacant_poses, size, &first) && first != DIO_NONE) {
        uint32_t next;
        memcpy(&next, &scene->poses.texels.items[first], sizeof next);
        return dio_map_put(&scene->vacant_poses, size, next) ? first : DIO_NONE;
    }
    first = scene->poses.texels.count;
    bool fits = size <= MAX_TEXELS - first && dio_map_put(&scene->vacant_poses, size, DIO_NONE) &&
                dio_table_extend(&scene->poses, first + size);
    return fits ? first : DIO_NONE;
}

void dio_poses_release(dio_scene *scene, uint32_t first, uint32_t size) {
    uint32_t next = DIO_NONE;
    dio_map_get(&scene->vacant_poses, size, &next);
    memcpy(&scene->poses.texels.items[first], &next, sizeof next);
    dio_map_put(&scene->vacant_poses, size, first); /* the key is there already, so this allocates nothing */
}
