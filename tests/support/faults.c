#include "support/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static test_fault_fn *_Atomic decider;
static atomic_long calls[TEST_FAULTS];
static test_fault armed;
static long faulty_call;

static bool strikes(test_fault fault, int cause) {
    test_fault_fn *decide = decider;
    int before = errno;
    bool now = decide && decide(fault, calls[fault]++);
    errno = now ? cause : before;
    return now;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return strikes(TEST_ALLOCATION, ENOMEM) ? NULL : malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

bool test_may_transfer(size_t *size, int cause) {
    *size = strikes(TEST_SHORT_CALL, errno) && *size > 1 ? 1 : *size;
    return !strikes(TEST_FILE_CALL, cause) && !strikes(TEST_INTERRUPTED_CALL, EINTR);
}

/* ---- The project's calls. tests/CMakeLists.txt lists them for the linker ---- */

#define WRAP(type, name, ...)                                                                                \
    type __real_##name(__VA_ARGS__);                                                                         \
    type __wrap_##name(__VA_ARGS__);                                                                         \
    type __wrap_##name(__VA_ARGS__)

WRAP(int, open, const char *path, int flags, mode_t mode) {
    return strikes(TEST_FILE_CALL, EMFILE) ? -1 : __real_open(path, flags, mode);
}

WRAP(ssize_t, read, int file, void *bytes, size_t size) {
    return test_may_transfer(&size, EIO) ? __real_read(file, bytes, size) : -1;
}

WRAP(ssize_t, pread, int file, void *bytes, size_t size, off_t offset) {
    return test_may_transfer(&size, EIO) ? __real_pread(file, bytes, size, offset) : -1;
}

WRAP(ssize_t, write, int file, const void *bytes, size_t size) {
    return test_may_transfer(&size, ENOSPC) ? __real_write(file, bytes, size) : -1;
}

/* A network's disk may tell of a lost write only now. */
WRAP(int, close, int file) {
    bool written = (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
    int result = __real_close(file);
    return written && strikes(TEST_FILE_CALL, EIO) ? -1 : result;
}

WRAP(int, rename, const char *from, const char *to) {
    return strikes(TEST_FILE_CALL, EIO) ? -1 : __real_rename(from, to);
}

WRAP(size_t, fread, void *bytes, size_t size, size_t count, FILE *file) {
    return strikes(TEST_FILE_CALL, EIO) ? 0 : __real_fread(bytes, size, count, file);
}

/* ---- SQLite's, which it lets a test replace. It names them by how it was built ---- */

/* It would report EIO as a damaged file. */
static ssize_t sqlite_read(int file, void *bytes, size_t size, off_t offset) {
    return test_may_transfer(&size, ESTALE) ? __real_pread(file, bytes, size, offset) : -1;
}

static ssize_t sqlite_write(int file, const void *bytes, size_t size, off_t offset) {
    return test_may_transfer(&size, ENOSPC) ? pwrite(file, bytes, size, offset) : -1;
}

static void intercept_sqlite(void) {
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "read", (sqlite3_syscall_ptr)__wrap_read);
    system->xSetSystemCall(system, "pread", (sqlite3_syscall_ptr)sqlite_read);
    system->xSetSystemCall(system, "pread64", (sqlite3_syscall_ptr)sqlite_read);
    system->xSetSystemCall(system, "write", (sqlite3_syscall_ptr)__wrap_write);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)sqlite_write);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)sqlite_write);
}

const char *test_fault_name(test_fault fault) {
    static const char *const NAMES[] = {"failed allocation", "failed file call", "short call",
                                        "interrupted call"};
    return NAMES[fault];
}

void test_arm_with(test_fault_fn *decide) {
    intercept_sqlite();
    dio_set_allocator(&(dio_allocator){allocate, release, NULL});
    for (test_fault fault = 0; fault < TEST_FAULTS; fault++) {
        calls[fault] = 0;
    }
    decider = decide;
}

static bool is_armed_call(test_fault fault, long call) {
    return fault == armed && call == faulty_call;
}

void test_arm(test_fault fault, long count) {
    armed = fault;
    faulty_call = count;
    test_arm_with(is_armed_call);
}

long test_disarm(void) {
    decider = NULL;
    return calls[armed];
}
