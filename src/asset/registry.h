/* A registry watches files; what a new file does to its key depends on the kind. */
#ifndef DIO_ASSET_REGISTRY_H
#define DIO_ASSET_REGISTRY_H

#include "asset/store.h"

#include <diorama/registry.h>

DIO_HANDLE(dio_any_asset);

#define DIO_AS(type, handle) ((type){(handle).index, (handle).generation})

typedef struct dio_key_entry {
    const struct dio_key_kind *kind;
    char *key;
    char *path;
    dio_fit fit;
    bool linear;
    dio_any_asset shown;     /* the key's own handle, with a reference */
    dio_any_asset candidate; /* the file on its way, with a reference; or null */
    dio_buffer references;   /* the other files that it needs, each ended by a zero byte */
    uint64_t file_stamp;
    uint64_t references_stamp;
    bool has_contents;
    bool from_file;
} dio_key_entry;

typedef struct dio_key_kind {
    const char *extension;
    dio_asset *(*create)(const dio_key_entry *entry); /* blank, and in no store; NULL when memory is out */
    dio_any_asset (*open)(dio_assets *assets, const dio_key_entry *entry);

    /* The candidate's report once it has settled, and NULL before. */
    const dio_report *(*settled)(dio_assets *assets, dio_key_entry *entry);

    /* Each gives the key new contents: those of a sound candidate, or those for want of a file. */
    bool (*adopt)(dio_assets *assets, dio_key_entry *entry, dio_error *error);
    bool (*fall_back)(dio_assets *assets, dio_key_entry *entry, const dio_registry_desc *desc);
} dio_key_kind;

/* registry_kinds.c */
extern const dio_key_kind DIO_KEY_MODEL, DIO_KEY_TEXTURE, DIO_KEY_HOOK, DIO_KEY_DATA;

#endif
