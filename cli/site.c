#include "site.h"

#include <diorama/platform.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Marks a folder as an export, and lists its files, one to a line after this header. */
#define MANIFEST "dio-site.txt"
#define MANIFEST_HEADER "dio-site 1\n"

typedef struct path {
    char text[SITE_PATH_BYTES];
} path;

static bool going(const site *s) {
    return s->error.status == DIO_OK;
}

static bool fail_errno(site *s, const char *name, const char *action) {
    return going(s) && dio_fail(&s->error, DIO_ERROR_IO, "%s: cannot %s: %s", name, action, strerror(errno));
}

static path join(site *s, const char *folder, const char *name) {
    path result;
    if (snprintf(result.text, sizeof result.text, "%s%s%s", folder, *folder ? "/" : "", name) >=
        SITE_PATH_BYTES) {
        dio_fail(&s->error, DIO_ERROR_LIMIT, "%.200s: the path is too long", folder);
        result.text[0] = 0;
    }
    return result;
}

/* Returns the new file's bytes, for the caller to fill. */
static char *add_space(site *s, const char *name, size_t size) {
    size_t name_size = strlen(name) + 1;
    site_file *file = going(s) ? dio_alloc(sizeof *file + name_size + size + 1, 1) : NULL;
    if (!file) {
        (void)(going(s) && dio_fail(&s->error, DIO_ERROR_MEMORY, "out of memory"));
        return NULL;
    }
    file->size = size;
    file->bytes = (char *)memcpy(file->name, name, name_size) + name_size;
    site_file **link = &s->files;
    while (*link && strcmp((*link)->name, name) < 0) {
        link = &(*link)->next;
    }
    bool replaces = *link && strcmp((*link)->name, name) == 0;
    file->next = replaces ? (*link)->next : *link;
    dio_free(replaces ? *link : NULL);
    *link = file;
    return file->bytes;
}

void site_add(site *s, const char *name, const void *bytes, size_t size) {
    char *space = add_space(s, name, size);
    if (space && size > 0) {
        memcpy(space, bytes, size);
    }
}

static void add_from_disk(site *s, const char *source, const char *name, size_t size) {
    char *space = add_space(s, name, size);
    FILE *file = space ? fopen(source, "rb") : NULL;
    if (!file || fread(space, 1, size, file) != size) {
        fail_errno(s, source, "read");
    }
    if (file) {
        fclose(file);
    }
}

static void add_tree(site *s, const char *root, const char *below, const char *skip) {
    DIR *folder = opendir(join(s, root, below).text);
    if (!folder) {
        fail_errno(s, root, "read");
        return;
    }
    for (struct dirent *entry; going(s) && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.' || (skip && strncmp(entry->d_name, skip, strlen(skip)) == 0)) {
            continue;
        }
        path name = join(s, below, entry->d_name);
        path source = join(s, root, name.text);
        struct stat info;
        if (stat(source.text, &info) != 0) {
            fail_errno(s, source.text, "read");
        } else if (S_ISDIR(info.st_mode)) {
            add_tree(s, root, name.text, skip);
        } else {
            add_from_disk(s, source.text, name.text, (size_t)info.st_size);
        }
    }
    closedir(folder);
}

void site_add_folder(site *s, const char *folder, const char *skip) {
    add_tree(s, folder, "", skip);
}

const site_file *site_find(const site *s, const char *name) {
    const site_file *file = s->files;
    while (file && strcmp(file->name, name) != 0) {
        file = file->next;
    }
    return file;
}

static void add_manifest(site *s) {
    size_t size = strlen(MANIFEST_HEADER);
    for (const site_file *file = s->files; file; file = file->next) {
        size += strlen(file->name) + 1;
    }
    char *text = add_space(s, MANIFEST, size);
    text = text ? stpcpy(text, MANIFEST_HEADER) : NULL;
    for (const site_file *file = s->files; text && file; file = file->next) {
        text = strcmp(file->name, MANIFEST) != 0 ? stpcpy(stpcpy(text, file->name), "\n") : text;
    }
}

static bool is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    int entries = 0;
    while (listing && readdir(listing)) {
        entries++;
    }
    return listing && closedir(listing) == 0 && entries <= 2;
}

/* Reads the manifest of an earlier export into `earlier`, and refuses any other folder with files in it. */
static void read_earlier_export(site *s, const char *folder, site *earlier) {
    struct stat info;
    path manifest = join(s, folder, MANIFEST);
    if (stat(manifest.text, &info) == 0) {
        add_from_disk(earlier, manifest.text, MANIFEST, (size_t)info.st_size);
    }
    bool is_export = going(earlier) && earlier->files &&
                     strncmp(earlier->files->bytes, MANIFEST_HEADER, strlen(MANIFEST_HEADER) - 1) == 0;
    if (!is_export && stat(folder, &info) == 0 && !is_empty(folder)) {
        dio_fail(
            &s->error, DIO_ERROR_ARGUMENT,
            "%s: it exists and is not an earlier export, so it is left alone; name a new or empty folder",
            folder);
    }
}

/* Whether a manifest has the name on a line of its own. */
static bool lists(const char *manifest, const char *name) {
    for (const char *at = manifest; (at = strstr(at + 1, name));) {
        if (at[-1] == '\n' && strchr("\r\n", at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

static void refuse_to_replace_others(site *s, const char *folder, const char *manifest) {
    struct stat info;
    for (const site_file *file = s->files; going(s) && file; file = file->next) {
        path target = join(s, folder, file->name);
        if (!lists(manifest, file->name) && lstat(target.text, &info) == 0) {
            dio_fail(&s->error, DIO_ERROR_ARGUMENT,
                     "%s: the earlier export did not write it, and this one would replace it; move it away",
                     target.text);
        }
    }
}

static void remove_outdated(site *s, const char *folder, char *manifest) {
    char *position;
    strtok_r(manifest, "\r\n", &position);
    for (char *name; (name = strtok_r(NULL, "\r\n", &position));) {
        if (!site_find(s, name) && !strstr(name, "../")) {
            unlink(join(s, folder, name).text);
        }
    }
}

static void make_parents(path file) {
    for (char *slash = file.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(file.text, 0777); /* a failure shows when the file is written */
        *slash = '/';
    }
}

/* Files wait in the staging folder under their numbers. */
static path staged(site *s, const char *staging, unsigned number) {
    char name[16];
    snprintf(name, sizeof name, "%u", number);
    return join(s, staging, name);
}

bool site_write(site *s, const char *folder) {
    site earlier = {0};
    read_earlier_export(s, folder, &earlier);
    if (going(s) && earlier.files) {
        refuse_to_replace_others(s, folder, earlier.files->bytes);
    }
    add_manifest(s);
    bool existed = access(folder, F_OK) == 0;
    path staging = join(s, folder, ".partial-XXXXXX");
    if (going(s)) {
        make_parents(staging);
        (void)(mkdtemp(staging.text) || fail_errno(s, folder, "write"));
    }
    /* Everything is on the disk before anything is replaced, so a full disk leaves the old site as it was. */
    unsigned count = 0;
    for (const site_file *file = s->files; going(s) && file; file = file->next) {
        dio_file_write(staged(s, staging.text, count++).text, file->bytes, file->size, &s->error);
    }
    const site_file *file = s->files;
    for (unsigned number = 0; number < count; number++, file = file->next) {
        path target = join(s, folder, file->name);
        if (going(s)) {
            make_parents(target);
            (void)(rename(staged(s, staging.text, number).text, target.text) == 0 ||
                   fail_errno(s, target.text, "write"));
        }
        unlink(staged(s, staging.text, number).text);
    }
    rmdir(staging.text);
    if (going(s) && earlier.files) {
        remove_outdated(s, folder, earlier.files->bytes);
    } else if (!going(s) && !existed) {
        rmdir(folder);
    }
    site_free(&earlier);
    return going(s);
}

void site_free(site *s) {
    while (s->files) {
        site_file *next = s->files->next;
        dio_free(s->files);
        s->files = next;
    }
}
