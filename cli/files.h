/* Files gathered in memory, in order of their names. */
#ifndef DIO_CLI_FILES_H
#define DIO_CLI_FILES_H

#include <diorama/base.h>

enum {
    FILES_PATH_BYTES = 4096
};

typedef struct file_path {
    char text[FILES_PATH_BYTES];
} file_path;

typedef struct file_entry {
    struct file_entry *next;
    size_t size;
    char *bytes; /* followed by a zero */
    char name[];
} file_entry;

/* Start zeroed. `error` holds the first failure, after which calls do nothing. */
typedef struct file_set {
    file_entry *first;
    dio_error error;
} file_set;

static inline bool files_going(const file_set *s) {
    return s->error.status == DIO_OK;
}

/* Fails the set with errno's cause, and returns false. */
bool files_fail(file_set *s, const char *name, const char *action);
file_path files_join(file_set *s, const char *folder, const char *name);

/* The folder that holds this program, or "" if that is not known. */
file_path files_program_folder(void);

/* The folder of the prebuilt sites: $DIO_SITES, or where a package puts them. It need not exist. */
file_path files_sites_folder(void);

/* Each adds a file, or replaces the one of that name. The first returns its bytes for the caller to fill. */
char *files_add_space(file_set *s, const char *name, size_t size);
void files_add(file_set *s, const char *name, const void *bytes, size_t size);
void files_read(file_set *s, const char *path, const char *name);

/* Adds the files under a folder that are not hidden, under their relative paths. `wanted` may be NULL. */
void files_add_folder(file_set *s, const char *folder, bool (*wanted)(const char *name));
const file_entry *files_find(const file_set *s, const char *name);
void files_free(file_set *s);

#endif
