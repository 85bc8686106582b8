#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 1 << 30
};

bool files_fail(file_set *s, const char *name, const char *action) {
    return files_going(s) &&
           dio_fail(&s->error, DIO_ERROR_IO, "%s: cannot %s: %s", name, action, strerror(errno));
}

file_path files_join(file_set *s, const char *folder, const char *name) {
    file_path result;
    if (snprintf(result.text, sizeof result.text, "%s%s%s", folder, *folder ? "/" : "", name) >=
        FILES_PATH_BYTES) {
        dio_fail(&s->error, DIO_ERROR_LIMIT, "%.200s: the path is too long", folder);
        result.text[0] = 0;
    }
    return result;
}

file_path files_program_folder(void) {
    file_path program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) > 0) {
        *strrchr(program.text, '/') = 0;
    }
    return program;
}

file_path files_sites_folder(void) {
    const char *given = getenv("DIO_SITES");
    return given ? files_join(&(file_set){0}, "", given)
                 : files_join(&(file_set){0}, files_program_folder().text, "../sites");
}

char *files_add_space(file_set *s, const char *name, size_t size) {
    size_t name_size = strlen(name) + 1;
    file_entry *file = files_going(s) ? dio_alloc(sizeof *file + name_size + size + 1, 1) : NULL;
    if (!file) {
        (void)(files_going(s) && dio_fail(&s->error, DIO_ERROR_MEMORY, "out of memory"));
        return NULL;
    }
    file->size = size;
    file->bytes = (char *)memcpy(file->name, name, name_size) + name_size;
    file_entry **link = &s->first;
    while (*link && strcmp((*link)->name, name) < 0) {
        link = &(*link)->next;
    }
    bool replaces = *link && strcmp((*link)->name, name) == 0;
    file->next = replaces ? (*link)->next : *link;
    dio_free(replaces ? *link : NULL);
    *link = file;
    return file->bytes;
}

void files_add(file_set *s, const char *name, const void *bytes, size_t size) {
    char *space = files_add_space(s, name, size);
    if (space && size > 0) {
        memcpy(space, bytes, size);
    }
}

void files_read(file_set *s, const char *path, const char *name) {
    struct stat info;
    if (!files_going(s) || stat(path, &info) != 0) {
        files_fail(s, path, "read");
        return;
    }
    if (!S_ISREG(info.st_mode) || info.st_size > MAX_FILE_BYTES) {
        dio_fail(&s->error, DIO_ERROR_LIMIT, "%s: not a regular file of at most 1024 MiB", path);
        return;
    }
    char *space = files_add_space(s, name, (size_t)info.st_size);
    FILE *file = space ? fopen(path, "rb") : NULL;
    if (!file || fread(space, 1, (size_t)info.st_size, file) != (size_t)info.st_size) {
        files_fail(s, path, "read");
    }
    if (file) {
        fclose(file);
    }
}

static void add_tree(file_set *s, const char *root, const char *below, bool (*wanted)(const char *name)) {
    file_path place = *below ? files_join(s, root, below) : files_join(s, "", root);
    DIR *folder = opendir(place.text);
    if (!folder) {
        files_fail(s, place.text, "read");
        return;
    }
    for (struct dirent *entry; files_going(s) && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') {
            continue;
        }
        file_path name = files_join(s, below, entry->d_name);
        file_path source = files_join(s, root, name.text);
        struct stat info;
        if (stat(source.text, &info) == 0 && S_ISDIR(info.st_mode)) {
            add_tree(s, root, name.text, wanted);
        } else if (!wanted || wanted(entry->d_name)) {
            files_read(s, source.text, name.text);
        }
    }
    closedir(folder);
}

void files_add_folder(file_set *s, const char *folder, bool (*wanted)(const char *name)) {
    add_tree(s, folder, "", wanted);
}

const file_entry *files_find(const file_set *s, const char *name) {
    const file_entry *file = s->first;
    while (file && strcmp(file->name, name) != 0) {
        file = file->next;
    }
    return file;
}

void files_free(file_set *s) {
    while (s->first) {
        file_entry *next = s->first->next;
        dio_free(s->first);
        s->first = next;
    }
}
