#include "platform/file.h"

#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(int file, size_t limit, dio_buffer *out, dio_error *error) {
    struct stat info;
    if (fstat(file, &info) != 0 || !S_ISREG(info.st_mode)) {
        return dio_fail(error, DIO_ERROR_IO, "not a regular file (it is a folder, a device or a pipe)");
    }
    if ((uint64_t)info.st_size > limit) {
        return dio_fail(error, DIO_ERROR_LIMIT, "the file is %lld bytes, above the limit of %zu MiB",
                        (long long)info.st_size, limit >> 20);
    }
    size_t remaining = (size_t)info.st_size;
    uint8_t *cursor = dio_buffer_extend(out, remaining);
    if (!cursor) {
        return dio_fail_memory(error);
    }
    while (remaining > 0) {
        ssize_t count = read(file, cursor, remaining);
        if (count > 0) {
            cursor += count;
            remaining -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return dio_fail(error, DIO_ERROR_IO, "cannot read: %s",
                            count == 0 ? "the file shrank meanwhile" : strerror(errno));
        }
    }
    return true;
}

bool dio_file_read(const char *path, size_t limit, dio_buffer *out, dio_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* opening a pipe must not block */
    if (file < 0) {
        return errno == ENOENT || errno == ENOTDIR
                   ? dio_fail(error, DIO_ERROR_NOT_FOUND, "file not found")
                   : dio_fail(error, DIO_ERROR_IO, "cannot open: %s", strerror(errno));
    }
    bool ok = read_open_file(file, limit, out, error);
    close(file);
    return ok;
}

bool dio_file_exists(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0;
}

uint64_t dio_file_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    return dio_hash(facts, sizeof facts, 0) | 1;
}

bool dio_file_can_write(const char *path, dio_error *error) {
    struct stat info;
    int failure = 0;
    if (stat(path, &info) == 0) {
        failure = S_ISDIR(info.st_mode) ? EISDIR : access(path, W_OK) == 0 ? 0 : errno;
    } else {
        char *copy = dio_copy_string(path);
        failure = !copy ? ENOMEM : access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
        dio_free(copy);
    }
    return !failure || dio_fail(error, DIO_ERROR_IO, "%s: cannot write: %s", path, strerror(failure));
}

/* Returns 0 or an errno. */
static int write_file(const char *path, int flags, const uint8_t *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (file < 0) {
        return errno;
    }
    int failure = 0;
    while (size > 0 && !failure) {
        ssize_t count = write(file, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    return close(file) != 0 && !failure ? errno : failure;
}

static int replace_file(const char *path, const void *bytes, size_t size) {
    dio_buffer partial = {0};
    dio_buffer_format(&partial, "%s.%ld.partial", path, (long)getpid());
    if (partial.failed) {
        return ENOMEM;
    }
    /* Where there is a file to lose, the new one reaches the disk before it takes the name. */
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    int failure = write_file(dio_buffer_text(&partial),
                             O_CREAT | O_TRUNC | O_NOFOLLOW | (replaces ? O_DSYNC : 0), bytes, size);
    if (!failure && replaces) {
        chmod(dio_buffer_text(&partial), old.st_mode & 0777); /* not every file system has modes to keep */
    }
    if (!failure && rename(dio_buffer_text(&partial), path) != 0) {
        failure = errno;
    }
    if (failure) {
        unlink(dio_buffer_text(&partial));
    }
    dio_buffer_free(&partial);
    return failure;
}

bool dio_file_write(const char *path, const void *bytes, size_t size, dio_error *error) {
    struct stat info;
    int failure;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        failure = write_file(path, 0, bytes, size); /* a pipe or a device is written to, not replaced */
    } else {
        char *target = realpath(path, NULL); /* a link keeps pointing at its file */
        failure = replace_file(target ? target : path, bytes, size);
        free(target);
    }
    return !failure || dio_fail(error, failure == ENOMEM ? DIO_ERROR_MEMORY : DIO_ERROR_IO,
                                "%s: cannot write: %s", path, strerror(failure));
}
