/* Packs: many models in one file, fetched once and opened by id. docs/packs.md gives the format.
 *
 * A pack is an asset like any other: release it with dio_release. */
#ifndef DIORAMA_PACK_H
#define DIORAMA_PACK_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_pack);

typedef struct dio_pack_entry {
    const char *id; /* such as "home/bedroom" */
    const void *glb;
    size_t size;
    const char *source; /* a fingerprint of what it was baked from, or NULL */
} dio_pack_entry;

/* Starts a load and returns at once. While a path is open, opening it again shares the pack. */
dio_pack dio_pack_open(dio_assets *assets, const char *path);
dio_load_state dio_pack_state(const dio_assets *assets, dio_pack pack);

/* The problems in a settled pack's manifest; NULL before that. Its models have reports of their own. */
const dio_report *dio_pack_report(const dio_assets *assets, dio_pack pack);

/* The entries, in the order of their bytes. There are none until it is ready; they last as long as it. */
const dio_pack_entry *dio_pack_entries(const dio_assets *assets, dio_pack pack, uint32_t *count);

/* Its whole file, once that has arrived. */
dio_bytes dio_pack_bytes(const dio_assets *assets, dio_pack pack);

/* NULL if there is no such entry. */
const dio_pack_entry *dio_pack_find(const dio_assets *assets, dio_pack pack, const char *id);

/* Starts to load one model of a ready pack, or returns the one loaded before. The handle is borrowed: the
 * pack keeps it. For an id that is not in the pack, the error lists those that are. */
dio_model dio_pack_model(dio_assets *assets, dio_pack pack, const char *id);

/* Writes a pack, whole or not at all. The same entries in the same order give the same bytes. */
bool dio_pack_write(const char *path, const dio_pack_entry *entries, uint32_t count, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
