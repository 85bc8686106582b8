/* Generates a continent as a folder of typed data, called a run, and checks and converts runs. These calls
 * block, and exist on the desktop only. docs/map.md describes what a run holds. Link diorama::map. */
#ifndef DIORAMA_MAP_H
#define DIORAMA_MAP_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAP_SCHEMA_VERSION "mapv10-artifacts-v1"

/* Of the run that the atlas shows when it is given none. */
#define DIO_MAP_SAMPLE_PRESET "realm-slice"

/* The largest seed: 2^53 - 1, so that every JSON reader keeps it exact. */
#define DIO_MAP_MAX_SEED 9007199254740991u

typedef struct dio_map_progress {
    const char *stage; /* "heightfield" */
    uint32_t index;    /* from 0 */
    uint32_t count;
    bool finished;  /* each stage reports twice: as it starts, and as it finishes */
    double seconds; /* how long the finished stage took */
} dio_map_progress;

/* Called on the thread that called dio_map_generate. Return false to cancel the run. */
typedef bool dio_map_progress_fn(void *user, const dio_map_progress *progress);

typedef struct dio_map_desc {
    const char *folder; /* required; made if absent */
    const char *preset; /* one of DIO_MAP_PRESET_NAMES; NULL means "regional-slice" */
    uint64_t seed;
    uint32_t threads; /* zero means one for each core; the output is the same for any number */
    dio_map_progress_fn *progress;
    void *user;
} dio_map_desc;

/* The names of the presets, smallest first, ending with NULL. */
extern const char *const DIO_MAP_PRESET_NAMES[];

/* Writes a run into a folder that is absent, empty or holds an earlier run, and refuses any other. The
 * earlier run stays until the new one is whole and valid. */
bool dio_map_generate(const dio_map_desc *desc, dio_error *error);

/* Verifies a run's sizes, hashes and invariants. `folder` may also name the run's manifest.json. The caller
 * destroys the report, which is NULL only when memory is out. */
dio_report *dio_map_check(const char *folder);

/* The keys of the products that a viewer reads, ending with NULL. It also reads the manifest and the shards
 * in tiles/. */
extern const char *const DIO_MAP_VIEWED_PRODUCTS[];

/* Each output is a path, or NULL to leave it out. At least one is required. */
typedef struct dio_map_export_desc {
    const char *folder;    /* the run, or its manifest.json */
    const char *geojson;   /* polygons, lines and points, in degrees about 0 N 0 E */
    const char *heightmap; /* a 16-bit grey PNG: metres = value / 4 - 8192 */
    const char *glb;       /* a textured terrain model, in metres about the map's centre */
} dio_map_export_desc;

/* Converts a run. Each output is written whole or not at all. */
bool dio_map_export(const dio_map_export_desc *desc, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
