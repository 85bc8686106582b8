/* On the desktop, a small run is generated at first use and kept in the user's cache. A site carries its own.
 */
#include "atlas.h"

#ifdef __EMSCRIPTEN__

const char *first_run(dio_app *app, dio_error *error) {
    (void)error;
    return dio_app_path(app, "run/manifest.json");
}

#else

#include <diorama/map.h>

#include <stdio.h>
#include <stdlib.h>

const char *first_run(dio_app *app, dio_error *error) {
    (void)app;
    static char folder[4096];
    char manifest[sizeof folder + sizeof "/manifest.json"];
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    bool has_cache = cache && *cache;
    if (!has_cache && !(home && *home)) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "neither HOME nor XDG_CACHE_HOME is set, so name a run to show");
        return NULL;
    }
    snprintf(folder, sizeof folder, "%s%s/diorama/atlas-" DIO_VERSION, has_cache ? cache : home,
             has_cache ? "" : "/.cache");
    snprintf(manifest, sizeof manifest, "%s/manifest.json", folder);
    if (dio_path_stamp(manifest)) {
        return folder;
    }
    dio_log(DIO_INFO, "Generating a map in %s, which takes a few seconds", folder);
    return dio_map_generate(&(dio_map_desc){folder, DIO_MAP_SAMPLE_PRESET, 1}, error) ? folder : NULL;
}

#endif
