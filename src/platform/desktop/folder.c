#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 16
};

static bool fail(dio_error *error, const char *path, const char *action, int cause) {
    return dio_fail(error, DIO_ERROR_IO, "%s: cannot %s: %s", path, action, strerror(cause));
}

bool dio_folder_exists(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool dio_folder_make(const char *path, dio_error *error) {
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix) {
        return fail(error, path, "make the folder", ENAMETOOLONG);
    }
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/') {
            continue;
        }
        memcpy(prefix, path, end);
        prefix[end] = 0;
        int cause = mkdir(prefix, 0777) == 0 ? 0 : errno;
        if (cause && !dio_folder_exists(prefix)) {
            return fail(error, prefix, "make the folder", cause == EEXIST ? ENOTDIR : cause);
        }
    }
    return true;
}

bool dio_folder_is_empty(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(folder));) {
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    }
    closedir(folder);
    return empty;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

bool dio_path_remove(const char *path, dio_error *error) {
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           fail(error, path, "remove", errno);
}

bool dio_path_move(const char *from, const char *to, dio_error *error) {
    return rename(from, to) == 0 || fail(error, to, "move into place", errno);
}

bool dio_folder_claim(const char *path, dio_folder_lock *lock, dio_error *error) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(error, path, "open the folder", errno);
    }
    /* Any other failure means a file system without locks, where the work can still go ahead. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return dio_fail(error, DIO_ERROR_IO, "%s: another process is writing to this folder", path);
    }
    *lock = (dio_folder_lock){true, descriptor};
    return true;
}

void dio_folder_release(dio_folder_lock *lock) {
    if (lock->held) {
        close(lock->descriptor);
    }
    *lock = (dio_folder_lock){0};
}
