/* Carries an asset from its path to the store, one background step at a time. Each kind has a loader. */
#ifndef DIO_ASSET_LOAD_H
#define DIO_ASSET_LOAD_H

#include "asset/store.h"
#include "platform/fetch.h"

/* A kind's own struct begins with this. Workers touch only the load, never the store. */
typedef struct dio_load {
    const struct dio_loader *loader;
    dio_asset target; /* a copy of its header, and no reference: the asset may be released meanwhile */
    dio_report *report;
    dio_fetch file;
    dio_task task; /* for the loader's own use */
    bool optional;
} dio_load;

typedef enum dio_step {
    DIO_STEP_AGAIN,   /* call again once the background work that was started is done */
    DIO_STEP_STALLED, /* call again at the next update */
    DIO_STEP_OVER,
} dio_step;

typedef struct dio_loader {
    size_t size; /* of the kind's struct */

    /* Runs on the main thread, first when the file has arrived. If it has not, the report says why. */
    dio_step (*step)(dio_assets *assets, dio_load *load, void *asset);

    /* Background work besides the file and the task that is not done, or NULL. Both of these are optional. */
    dio_task *(*unfinished_work)(dio_load *load);
    void (*clear)(dio_assets *assets, dio_load *load);
} dio_loader;

typedef struct dio_load_source {
    const char *path;
    const void *bytes; /* copied, and read in place of the file */
    size_t size;
    bool optional; /* a failure is the owner's business: it is neither logged nor counted */
} dio_load_source;

/* Adds a new asset to the store, as dio_store_add does, and starts to fill it. NULL on failure. */
void *dio_load_start(dio_assets *assets, dio_asset *asset, const dio_loader *loader, dio_load_source source);

/* For the last step: hands the load's report to its asset, and returns how the load ended. */
dio_load_state dio_load_conclude(dio_assets *assets, dio_load *load, dio_asset *asset, dio_report **report);

/* Ends every load, waiting only for the steps that are already under way. */
void dio_loads_abandon(dio_assets *assets);

/* Whether a load failed because its own file is not there. The report may be NULL. */
bool dio_load_found_no_file(const dio_report *report);

#endif
