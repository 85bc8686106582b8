/* Assets by key, never by path, swapped in a running program when their files change.
 *
 * A key's handle never changes, and is used like any other. What it shows is the key's file in the registry's
 * folder or, while there is none, a placeholder. A file that is broken or half written leaves what was there,
 * and the log says why. In a browser, changes are noticed when the page comes from `dio serve`.
 *
 * A registry is an asset: release it with dio_release. The handles that it gives are borrowed from it. A key
 * is a relative path without its extension, such as "machines/press". */
#ifndef DIORAMA_REGISTRY_H
#define DIORAMA_REGISTRY_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_registry);

typedef struct dio_registry_desc {
    const char *folder; /* need not exist yet; NULL means the current one */

    /* Makes the model for a key without a file, and gives the registry its reference. The model may still be
     * loading. Without this callback, or if it returns null, such a key fails until its file appears. */
    dio_model (*placeholder)(void *user, dio_assets *assets, const char *key);
    void *user;
    bool frozen; /* read each file once, and never look again */
} dio_registry_desc;

dio_registry dio_registry_create(dio_assets *assets, const dio_registry_desc *desc);

/* KEY.glb, and the files that it refers to. `fit` may be NULL; it applies to files and not to placeholders,
 * and the first call for a key decides it.
 *
 * In a swap, each entity keeps its place, its look, its clips and its variant. A node whose name is in both
 * models stays the same entity. What was attached to any other node moves to the model's own entity. */
dio_model dio_registry_model(dio_assets *assets, dio_registry registry, const char *key, const dio_fit *fit);

/* KEY.png, which may be of any size each time. Without the file it is a chequer. */
dio_texture dio_registry_texture(dio_assets *assets, dio_registry registry, const char *key, bool linear);

/* KEY.glsl, laid out as docs/materials.md says. Without the file it does nothing. */
dio_hook dio_registry_hook(dio_assets *assets, dio_registry registry, const char *key);

/* Any file, by its whole name. Its bytes and its JSON last until the next dio_assets_update. */
dio_data dio_registry_data(dio_assets *assets, dio_registry registry, const char *name);

/* Rises each time that any key gets new contents, the first included. */
uint32_t dio_registry_swaps(const dio_assets *assets, dio_registry registry);

/* Looks for changed files now. dio_assets_update does this four times a second. */
void dio_registry_check(dio_assets *assets, dio_registry registry);

#ifdef __cplusplus
}
#endif

#endif
