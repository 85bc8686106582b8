/* The run to show when none is named. A site carries its own. On the desktop, a small one is generated at
 * first use, on a thread so that the window stays alive, and kept in the user's cache. */
#include "atlas.h"

#ifdef __EMSCRIPTEN__

bool first_run_start(first_run *first, dio_app *app, dio_error *error) {
    (void)error;
    first->path = dio_app_path(app, "run/manifest.json");
    return true;
}

bool first_run_finish(first_run *first, dio_error *error) {
    (void)first, (void)error;
    return true;
}

#else

#include <diorama/map.h>

#include <stdio.h>
#include <stdlib.h>

static bool note_stage(void *user, const dio_map_progress *progress) {
    first_run *first = user;
    first->percent = 100 * progress->index / progress->count;
    return !first->cancelled;
}

static void *generate(void *user) {
    first_run *first = user;
    dio_map_generate(
        &(dio_map_desc){first->path, DIO_MAP_SAMPLE_PRESET, 1, .progress = note_stage, .user = first},
        &first->error);
    first->percent = 100;
    return NULL;
}

bool first_run_start(first_run *first, dio_app *app, dio_error *error) {
    static char folder[4096];
    char manifest[sizeof folder + sizeof "/manifest.json"];
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    bool has_cache = cache && *cache;
    if (!has_cache && !(home && *home)) {
        return dio_fail(error, DIO_ERROR_NOT_FOUND,
                        "neither HOME nor XDG_CACHE_HOME is set, so name a run to show");
    }
    snprintf(folder, sizeof folder, "%s%s/diorama/atlas-" DIO_VERSION, has_cache ? cache : home,
             has_cache ? "" : "/.cache");
    snprintf(manifest, sizeof manifest, "%s/manifest.json", folder);
    first->path = folder;
    if (dio_file_stamp(manifest)) {
        return true;
    }
    dio_log(DIO_INFO, "Generating a map in %s, which takes a few seconds", folder);
    first->generating = !dio_app_headless(app) && pthread_create(&first->thread, NULL, generate, first) == 0;
    if (!first->generating) {
        generate(first);
    }
    return first->generating || first_run_finish(first, error);
}

bool first_run_finish(first_run *first, dio_error *error) {
    if (first->generating) {
        pthread_join(first->thread, NULL);
        first->generating = false;
    }
    *error = first->error;
    return error->status == DIO_OK;
}

#endif
