#include "site.h"

#include <diorama/platform.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Marks a folder as an export, and lists its files, one to a line after this header. */
#define MANIFEST "dio-site.txt"
#define MANIFEST_MARK "dio-site "
#define MANIFEST_HEADER MANIFEST_MARK "1\n"

static void add_manifest(file_set *s) {
    size_t size = strlen(MANIFEST_HEADER);
    for (const file_entry *file = s->first; file; file = file->next) {
        size += strlen(file->name) + 1;
    }
    char *text = files_add_space(s, MANIFEST, size);
    text = text ? stpcpy(text, MANIFEST_HEADER) : NULL;
    for (const file_entry *file = s->first; text && file; file = file->next) {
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
static void read_earlier_export(file_set *s, const char *folder, file_set *earlier) {
    struct stat info;
    file_path manifest = files_join(s, folder, MANIFEST);
    if (stat(manifest.text, &info) == 0) {
        files_read(earlier, manifest.text, MANIFEST);
    }
    if (files_going(s) && !files_going(earlier)) {
        s->error = earlier->error;
        return;
    }
    bool is_export =
        earlier->first && strncmp(earlier->first->bytes, MANIFEST_MARK, strlen(MANIFEST_MARK)) == 0;
    long version = is_export ? strtol(earlier->first->bytes + strlen(MANIFEST_MARK), NULL, 10) : 0;
    if (version > 1) {
        dio_fail(
            &s->error, DIO_ERROR_UNSUPPORTED,
            "%s: a later version of Diorama exported it, so it is left alone; name a new or empty folder",
            folder);
    } else if (version != 1 && stat(folder, &info) == 0 && !is_empty(folder)) {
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

static void refuse_to_replace_others(file_set *s, const char *folder, const char *manifest) {
    struct stat info;
    for (const file_entry *file = s->first; files_going(s) && file; file = file->next) {
        file_path target = files_join(s, folder, file->name);
        if (!lists(manifest, file->name) && lstat(target.text, &info) == 0) {
            dio_fail(&s->error, DIO_ERROR_ARGUMENT,
                     "%s: the earlier export did not write it, and this one would replace it; move it away",
                     target.text);
        }
    }
}

static void remove_outdated(file_set *s, const char *folder, char *manifest) {
    char *position;
    strtok_r(manifest, "\r\n", &position);
    for (char *name; (name = strtok_r(NULL, "\r\n", &position));) {
        if (!files_find(s, name) && !strstr(name, "../")) {
            unlink(files_join(s, folder, name).text);
        }
    }
}

static void make_parents(file_path file) {
    for (char *slash = file.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(file.text, 0777); /* a failure shows when the file is written */
        *slash = '/';
    }
}

/* Those that are empty, up to `folder`. */
static void remove_parents(file_path file, const char *folder) {
    for (char *slash; (slash = strrchr(file.text + strlen(folder) + 1, '/'));) {
        *slash = 0;
        rmdir(file.text);
    }
}

/* Files wait in the staging folder under their numbers, and so do those that they replace. */
static file_path staged(const char *staging, const char *age, unsigned number) {
    char name[16];
    snprintf(name, sizeof name, "%s%u", age, number);
    return files_join(&(file_set){0}, staging, name);
}

/* Returns how many files are in place. */
static unsigned move_in(file_set *s, const char *staging, const char *folder) {
    unsigned count = 0;
    for (const file_entry *file = s->first; file; file = file->next, count++) {
        file_path target = files_join(s, folder, file->name);
        make_parents(target);
        struct stat old;
        bool replaces = lstat(target.text, &old) == 0 && !S_ISDIR(old.st_mode);
        if ((replaces && rename(target.text, staged(staging, "old", count).text) != 0) ||
            rename(staged(staging, "new", count).text, target.text) != 0) {
            files_fail(s, target.text, "write");
            break;
        }
    }
    return count;
}

static void put_back(const file_set *s, const char *staging, const char *folder, unsigned moved) {
    const file_entry *file = s->first;
    for (unsigned number = 0; file && number <= moved; number++, file = file->next) {
        file_path target = files_join(&(file_set){0}, folder, file->name);
        if (number < moved) {
            unlink(target.text);
        }
        rename(staged(staging, "old", number).text, target.text); /* if there was one */
        if (*target.text) {
            remove_parents(target, folder);
        }
    }
}

static bool write_all(file_set *s, const char *folder) {
    bool existed = access(folder, F_OK) == 0;
    file_path staging = files_join(s, folder, ".partial-XXXXXX");
    if (files_going(s)) {
        make_parents(staging);
        (void)(mkdtemp(staging.text) || files_fail(s, folder, "write"));
    }
    /* Everything is on the disk before anything is replaced, so a full disk leaves the old site as it was. */
    unsigned count = 0;
    for (const file_entry *file = s->first; files_going(s) && file; file = file->next) {
        dio_file_write(staged(staging.text, "new", count++).text, file->bytes, file->size, &s->error);
    }
    unsigned moved = files_going(s) ? move_in(s, staging.text, folder) : count;
    if (moved < count) {
        put_back(s, staging.text, folder, moved);
    }
    for (unsigned number = 0; number < count; number++) {
        unlink(staged(staging.text, files_going(s) ? "old" : "new", number).text);
    }
    rmdir(staging.text);
    if (!files_going(s) && !existed) {
        rmdir(folder);
    }
    return files_going(s);
}

bool site_write(file_set *s, const char *folder) {
    file_set earlier = {0};
    read_earlier_export(s, folder, &earlier);
    if (files_going(s) && earlier.first) {
        refuse_to_replace_others(s, folder, earlier.first->bytes);
    }
    add_manifest(s);
    if (write_all(s, folder) && earlier.first) {
        remove_outdated(s, folder, earlier.first->bytes);
    }
    files_free(&earlier);
    return files_going(s);
}

bool project_write(file_set *s, const char *folder) {
    if (access(folder, F_OK) == 0 && !is_empty(folder)) {
        return dio_fail(&s->error, DIO_ERROR_ARGUMENT,
                        "%s: it exists and is not an empty folder, so it is left alone", folder);
    }
    return write_all(s, folder);
}
