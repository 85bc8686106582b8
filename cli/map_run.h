/* Runs of the map generator, as `dio view` and `dio web` take them. */
#ifndef DIO_CLI_MAP_RUN_H
#define DIO_CLI_MAP_RUN_H

#include "files.h"

#define MAP_RUN_WORLD "atlas" /* the program that shows one */

/* Whether a subject, which may be NULL, is a run's folder or manifest, even a damaged one. Any URL is. */
bool map_run_is(const char *subject);

/* Checks a run, and adds what a viewer reads of it under run/. With NULL, it generates the atlas's own. */
void map_run_add(file_set *site, const char *subject);

#endif
