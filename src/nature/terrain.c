/* Keeps what is mounted in step with what is loaded, a part at a time. */
#include "nature/terrain.h"

#include "base/hash.h"
#include "nature/cover.h"

#include <diorama/platform.h>

#include <stdlib.h>

#define CASTER_RANGE 30.0f /* radii, beyond which a shadow is a texel or two */
#define SPARE_JOBS 1.5     /* it stops when this many of the longest job so far would not fit */

typedef struct job {
    int column, row; /* from the land's first chunk */
    dio_mount_part part;
    uint64_t mark;
} job;

static void replace(dio_terrain *terrain, dio_entity *entity, dio_entity next) {
    if (!dio_is_null(*entity)) {
        dio_despawn(terrain->scene, *entity);
    }
    *entity = next;
}

dio_terrain *dio_terrain_create(dio_scene *scene, const dio_terrain_desc *desc) {
    dio_terrain *terrain = dio_new(dio_terrain);
    if (!terrain) {
        return NULL;
    }
    dio_material_desc ground = dio_material_defaults();
    ground.traits = DIO_TRAIT_NO_SHADOW;
    dio_texture cobbles = ground.slots[DIO_SLOT_HOOK_0].texture =
        dio_pattern_texture(scene->assets, DIO_PATTERN_COBBLES);
    dio_texture mottle = ground.slots[DIO_SLOT_HOOK_1].texture =
        dio_pattern_texture(scene->assets, DIO_PATTERN_MOTTLE);
    terrain->scene = scene;
    terrain->desc = *desc;
    terrain->material = dio_nature_material(scene->assets, "terrain.glsl", ground);
    bool ok = !dio_is_null(cobbles) && !dio_is_null(mottle) && !dio_is_null(terrain->material);
    for (int i = 0; ok && i < DIO_SECTORS * DIO_SECTORS; i++) {
        ok = !dio_is_null(terrain->sectors[i / DIO_SECTORS][i % DIO_SECTORS] =
                              dio_build_sector(terrain, i % DIO_SECTORS, i / DIO_SECTORS));
    }
    if (!ok) {
        dio_terrain_destroy(terrain);
        return NULL;
    }
    scene->environment.focus_range = CASTER_RANGE;
    return terrain;
}

void dio_terrain_destroy(dio_terrain *terrain) {
    if (!terrain) {
        return;
    }
    for (int i = 0; i < DIO_LAND_CHUNKS * DIO_LAND_CHUNKS; i++) {
        for (int part = 0; part < DIO_MOUNT_PARTS; part++) {
            replace(terrain, &terrain->mounts[i / DIO_LAND_CHUNKS][i % DIO_LAND_CHUNKS].parts[part],
                    (dio_entity){0});
        }
    }
    for (int i = 0; i < DIO_SECTORS * DIO_SECTORS; i++) {
        replace(terrain, &terrain->sectors[i / DIO_SECTORS][i % DIO_SECTORS], (dio_entity){0});
    }
    dio_release(terrain->scene->assets, terrain->material);
    terrain->scene->environment.focus_range = 0;
    dio_mesher_free(&terrain->mesher);
    dio_free(terrain);
}

/* So that reshaping a chunk's ground leaves its props alone. */
static uint64_t hash_props(const dio_land_chunk *chunk) {
    uint64_t hash = 1;
    for (const dio_prop *prop = chunk->props; prop < chunk->props + chunk->prop_count; prop++) {
        hash = dio_hash(&prop->kind,
                        offsetof(dio_prop, scale) + sizeof prop->scale - offsetof(dio_prop, kind), hash) |
               1;
    }
    return hash;
}

/* The first part of a chunk that is not as it should be, or DIO_MOUNT_PARTS. */
static job job_for(dio_terrain *terrain, int column, int row, int32_t distance, int32_t detail_ring) {
    const dio_land *land = terrain->desc.land;
    dio_mount *mount = &terrain->mounts[row][column];
    int32_t x = DIO_FIRST_CHUNK + column;
    int32_t z = DIO_FIRST_CHUNK + row;
    uint32_t stamp = dio_land_stamp(land, x, z);
    if (!stamp && !mount->stamp &&
        !(mount->marks[DIO_MOUNT_GROUND] | mount->marks[DIO_MOUNT_PROPS] | mount->marks[DIO_MOUNT_SCATTER])) {
        return (job){.part = DIO_MOUNT_PARTS}; /* as nearly all are */
    }
    if (stamp != mount->stamp) {
        mount->stamp = stamp;
        mount->props_hash = stamp ? hash_props(dio_land_chunk_at(land, x, z)) : 0;
    }
    uint64_t surroundings = stamp ? dio_surroundings(land, x, z) : 0;
    if (stamp && surroundings != mount->surroundings) { /* a neighbour's floor may reach over the border */
        dio_cover cover = dio_cover_of(land, dio_land_chunk_at(land, x, z));
        mount->scatter_hash = dio_hash(&cover, sizeof cover, stamp) | 1;
    }
    mount->surroundings = surroundings;
    bool detailed = distance - (mount->marks[DIO_MOUNT_SCATTER] != 0) <= detail_ring;
    const uint64_t wanted[DIO_MOUNT_PARTS] = {surroundings, mount->props_hash,
                                              detailed && stamp ? mount->scatter_hash : 0};
    job next = {column, row};
    while (next.part < DIO_MOUNT_PARTS && (next.mark = wanted[next.part]) == mount->marks[next.part]) {
        next.part++;
    }
    return next;
}

static dio_terrain_stats survey(dio_terrain *terrain, dio_dvec3 focus, job *nearest) {
    dio_terrain_stats stats = {.builds = terrain->builds};
    int32_t ring = dio_quality_or_high(terrain->desc.quality).detail_ring;
    int32_t focus_column = dio_chunk_of(focus.x) - DIO_FIRST_CHUNK;
    int32_t focus_row = dio_chunk_of(focus.z) - DIO_FIRST_CHUNK;
    int32_t least = INT32_MAX;
    for (int row = 0; row < DIO_LAND_CHUNKS; row++) {
        for (int column = 0; column < DIO_LAND_CHUNKS; column++) {
            int32_t distance = DIO_MAX(abs(column - focus_column), abs(row - focus_row));
            job next = job_for(terrain, column, row, distance, ring);
            stats.chunks += terrain->mounts[row][column].marks[DIO_MOUNT_GROUND] != 0;
            stats.detailed += terrain->mounts[row][column].marks[DIO_MOUNT_SCATTER] != 0;
            stats.waiting += next.part < DIO_MOUNT_PARTS;
            if (next.part < DIO_MOUNT_PARTS && distance < least) {
                least = distance;
                *nearest = next;
            }
        }
    }
    return stats;
}

static void spoil_sector(dio_terrain *terrain, int chunk_column, int chunk_row) {
    bool *stale = &terrain->stale[chunk_row / DIO_SECTOR_CHUNKS][chunk_column / DIO_SECTOR_CHUNKS];
    terrain->stale_count += !*stale;
    *stale = true;
}

static void run(dio_terrain *terrain, job next) {
    static dio_entity (*const BUILDERS[DIO_MOUNT_PARTS])(dio_terrain *, const dio_land_chunk *) = {
        dio_build_ground, dio_build_props, dio_build_scatter};
    dio_mount *mount = &terrain->mounts[next.row][next.column];
    const dio_land_chunk *chunk =
        dio_land_chunk_at(terrain->desc.land, DIO_FIRST_CHUNK + next.column, DIO_FIRST_CHUNK + next.row);
    bool comes_or_goes = !mount->marks[next.part] || !next.mark;
    replace(terrain, &mount->parts[next.part],
            next.mark ? BUILDERS[next.part](terrain, chunk) : (dio_entity){0});
    mount->marks[next.part] = next.mark;
    terrain->builds += next.mark != 0;
    if (next.part == DIO_MOUNT_GROUND && comes_or_goes) {
        spoil_sector(terrain, next.column, next.row);
    }
}

/* Chunks come and go in rows, so several share one build. */
static void renew_sectors(dio_terrain *terrain) {
    for (int i = 0; terrain->stale_count > 0; i++) {
        int column = i % DIO_SECTORS;
        int row = i / DIO_SECTORS;
        if (terrain->stale[row][column]) {
            replace(terrain, &terrain->sectors[row][column], dio_build_sector(terrain, column, row));
            terrain->stale[row][column] = false;
            terrain->stale_count--;
        }
    }
}

/* One sector an update, so that news of many costs no more in a frame than a chunk does. */
static void notice_far_edits(dio_terrain *terrain) {
    for (int i = 0; i < DIO_LAND_CHUNKS * DIO_LAND_CHUNKS; i++) {
        int column = i % DIO_LAND_CHUNKS;
        int row = i / DIO_LAND_CHUNKS;
        const dio_mount *mount = &terrain->mounts[row][column];
        if (!mount->marks[DIO_MOUNT_GROUND] &&
            mount->far_stamp !=
                dio_land_far_stamp(terrain->desc.land, DIO_FIRST_CHUNK + column, DIO_FIRST_CHUNK + row)) {
            spoil_sector(terrain, column, row);
            return;
        }
    }
}

dio_terrain_stats dio_terrain_update(dio_terrain *terrain, dio_dvec3 focus, double seconds) {
    terrain->scene->environment.focus = focus;
    double started = dio_clock();
    double longest = 0;
    notice_far_edits(terrain);
    for (;;) {
        job next = {0};
        double now = dio_clock();
        dio_terrain_stats stats = survey(terrain, focus, &next);
        double needed = (SPARE_JOBS + terrain->stale_count) * longest;
        if (stats.waiting == 0 || (seconds > 0 && longest > 0 && now - started + needed > seconds)) {
            renew_sectors(terrain);
            return stats;
        }
        run(terrain, next);
        longest = fmax(longest, dio_clock() - now);
    }
}
