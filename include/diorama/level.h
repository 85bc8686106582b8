/* A scene3d scene, with its manifest and models, loaded and checked. docs/scene3d.md gives the format, and
 * diorama/game.h plays one. Link diorama::play.
 *
 * A level is an asset like any other: release it with dio_release. */
#ifndef DIORAMA_LEVEL_H
#define DIORAMA_LEVEL_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

DIO_HANDLE(dio_level);

typedef struct dio_level_desc {
    const char *path;       /* a manifest, or a scene file beside its manifest.json */
    const char *scene;      /* a scene's id, listed in the manifest or not; NULL for the initial one */
    const char *asset_base; /* the web root; NULL means the folder above the manifest's, or else its own */
    dio_bytes scene_text;   /* copied. If given, it is read in place of the scene's file */
    bool all_models;        /* load those too that the scene does not use */
    bool strict;            /* a missing texture or sound is an error */

    /* Called for each file that is read, with its path from the web root. Scene files are under "scenes3d/".
     */
    void (*on_file)(void *user, const char *path, const void *bytes, size_t size);
    void *user;
} dio_level_desc;

/* Starts a load and returns at once. */
dio_level dio_level_open(dio_assets *assets, const dio_level_desc *desc);
dio_load_state dio_level_state(const dio_assets *assets, dio_level level);

/* Every problem of a settled load, each naming its entity; NULL before that. It lasts as long as the level.
 */
const dio_report *dio_level_report(const dio_assets *assets, dio_level level);

/* Reads another text as the scene of a settled level, with the manifest and the models that it has. The new
 * level has settled already, and its problems are not logged. Null only for a wrong `level` or lack of
 * memory. */
dio_level dio_level_revise(dio_assets *assets, dio_level level, dio_bytes scene_text);

/* The ids of the manifest's scenes and of its models, once it has been read. NULL past the end. */
const char *dio_level_scene_id(const dio_assets *assets, dio_level level, uint32_t index);
const char *dio_level_model_id(const dio_assets *assets, dio_level level, uint32_t index);

/* A model of a ready level, scaled and with its library's clips. Borrowed; null if it was not loaded. */
dio_model dio_level_model(const dio_assets *assets, dio_level level, const char *id);

/* The path of the scene's file, once that is known; otherwise NULL. */
const char *dio_level_scene_path(const dio_assets *assets, dio_level level);

#ifdef __cplusplus
}
#endif

#endif
