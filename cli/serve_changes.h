/* Live reload. `dio serve` remembers each path that is asked for, found or not, and a page asks it a few
 * times a second which of them have changed. */
#ifndef DIO_CLI_SERVE_CHANGES_H
#define DIO_CLI_SERVE_CHANGES_H

#include <stdint.h>

#define SERVE_CHANGES_PATH ".dio/changes"

enum {
    SERVE_MOST_WATCHED = 4096 /* past that, the oldest is forgotten */
};

typedef struct serve_watched {
    char *path;
    uint64_t stamp;
    uint64_t changed_at;
} serve_watched;

/* Start zeroed, with the root. */
typedef struct serve_changes {
    const char *root;
    uint64_t now; /* how many changes have been seen */
    uint64_t added;
    serve_watched watched[SERVE_MOST_WATCHED];
} serve_changes;

/* Call it before the file is opened. */
void serve_changes_watch(serve_changes *changes, const char *path);

/* {"now": N, "paths": [those that changed after `since`]}, for dio_free. NULL when memory is out. */
char *serve_changes_since(serve_changes *changes, uint64_t since);
void serve_changes_free(serve_changes *changes);

#endif
