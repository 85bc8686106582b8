/* A static site, gathered in memory and then written to a folder all at once. */
#ifndef DIO_CLI_SITE_H
#define DIO_CLI_SITE_H

#include <diorama/base.h>

enum {
    SITE_PATH_BYTES = 4096
};

typedef struct site_file {
    struct site_file *next;
    size_t size;
    char *bytes; /* followed by a zero */
    char name[];
} site_file;

/* Start zeroed. `error` holds the first failure, after which calls do nothing. */
typedef struct site {
    site_file *files;
    dio_error error;
} site;

/* Adds a file, or replaces the one of that name. Names may have folders in them. */
void site_add(site *s, const char *name, const void *bytes, size_t size);

/* Adds every file under a folder, except those whose names start with `skip`, which may be NULL. */
void site_add_folder(site *s, const char *folder, const char *skip);
const site_file *site_find(const site *s, const char *name);

/* Writes to a folder that is new, empty, or an earlier export. Files that others put there are left alone. */
bool site_write(site *s, const char *folder);
void site_free(site *s);

#endif
