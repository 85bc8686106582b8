#ifndef DIO_NATURE_TERRAIN_H
#define DIO_NATURE_TERRAIN_H

#include "base/noise.h"
#include "nature/pigment.h"

/* The far view is drawn in square sectors of chunks, less those chunks that are mounted. */
enum {
    DIO_SECTOR_CHUNKS = 4,
    DIO_SECTORS = DIO_LAND_CHUNKS / DIO_SECTOR_CHUNKS
};

/* Each part has the mark of what it was built from, which is zero while it is not there. */
typedef enum dio_mount_part {
    DIO_MOUNT_GROUND,
    DIO_MOUNT_PROPS,
    DIO_MOUNT_SCATTER,
    DIO_MOUNT_PARTS
} dio_mount_part;

typedef struct dio_mount {
    dio_entity parts[DIO_MOUNT_PARTS];
    uint64_t marks[DIO_MOUNT_PARTS];
    uint32_t stamp; /* of the chunk that the next was taken from */
    uint64_t props_hash;
    uint64_t surroundings; /* likewise */
    uint64_t scatter_hash;
    uint32_t far_stamp; /* that its sector was built with */
} dio_mount;

struct dio_terrain {
    dio_scene *scene;
    dio_terrain_desc desc;
    dio_material material;
    dio_mesher mesher;
    dio_mount mounts[DIO_LAND_CHUNKS][DIO_LAND_CHUNKS];
    dio_entity sectors[DIO_SECTORS][DIO_SECTORS];
    bool stale[DIO_SECTORS][DIO_SECTORS]; /* to be built again before this update ends */
    uint32_t stale_count;
    uint32_t builds;
};

/* Each gives one entity, with all that it made below it. Null if there is nothing, or memory is out. */
dio_entity dio_build_ground(dio_terrain *terrain, const dio_land_chunk *chunk);
dio_entity dio_build_props(dio_terrain *terrain, const dio_land_chunk *chunk);
dio_entity dio_build_scatter(dio_terrain *terrain, const dio_land_chunk *chunk);
dio_entity dio_build_sector(dio_terrain *terrain, int column, int row);

/* far_tree.c: a stand-in for one tree. `chance` gives it a size, a shade and a turn of its own. */
void dio_add_far_tree(dio_mesher *mesher, const dio_prop_look *look, dio_vec3 foot, dio_splitmix *chance);

static inline dio_dvec3 dio_chunk_origin(const dio_land_chunk *chunk) {
    return (dio_dvec3){chunk->x * DIO_CHUNK_TILES, 0, chunk->z * DIO_CHUNK_TILES};
}

#endif
