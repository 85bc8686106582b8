#include "support/trials.h"

#include "base/hash.h"
#include "base/memory.h"
#include "platform/folder.h"

#include <execinfo.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CALLS = 1 << 18,
    DEEPEST_STACK = 64,
    MOST_OPEN_FILES = 32,
    OPEN_FOLDERS = 16
};

/* These are not on the heap, where they would count as the work's. */
static uint64_t stacks[TEST_FAULTS][MOST_CALLS];
static long totals[TEST_FAULTS];
static bool chosen[MOST_CALLS];

static const test_trials *current;
static test_fault kind;
static long struck; /* the call that has met the fault in this process, or -1 */
static int mistakes;

static void do_work(test_fault_fn *decide) {
    if (current->prepare) {
        current->prepare();
    }
    test_arm_with(decide);
    current->work();
    test_disarm();
}

/* ---- Choosing calls ---- */

static bool note_stack(test_fault fault, long call) {
    void *frames[DEEPEST_STACK];
    assert_true(call < MOST_CALLS);
    stacks[fault][call] = dio_hash(frames, (size_t)backtrace(frames, DEEPEST_STACK) * sizeof *frames, 0);
    totals[fault] = call + 1;
    return false;
}

long test_survey(const test_trials *trials) {
    current = trials;
    memset(totals, 0, sizeof totals);
    do_work(note_stack);
    return totals[TEST_ALLOCATION];
}

/* Returns how many stacks there are. */
static long choose_first_of_each_stack(void) {
    static uint64_t seen[MOST_CALLS];
    long count = 0;
    for (long call = 0; call < totals[kind]; call++) {
        long match = count - 1;
        while (match >= 0 && seen[match] != stacks[kind][call]) {
            match--;
        }
        chosen[call] = match < 0;
        seen[count] = stacks[kind][call];
        count += chosen[call];
    }
    return count;
}

static void choose_calls(void) {
    long total = totals[kind], distinct = choose_first_of_each_stack(), tried = 0;
    long most = test_count(current->effort.cases, 0);
    bool all = most ? total <= most : !current->effort.by_stack;
    long step = most ? (distinct + most - 1) / most : 1;
    for (long call = 0, stack = 0; call < total; call++) {
        chosen[call] = all || (chosen[call] && stack++ % step == 0);
        tried += chosen[call];
    }
    print_message("%s: %ld of %ld %ss, from %ld stacks\n", current->name, tried, total, test_fault_name(kind),
                  distinct);
}

static bool is_right(void) {
    const char *wrong = current->judge(kind);
    if (wrong) {
        print_error("%s, with %s %ld of %ld: %s\n", current->name, test_fault_name(kind), struck,
                    totals[kind], wrong);
    }
    return !wrong;
}

/* ---- By starting again for each call ---- */

static bool is_struck(test_fault fault, long call) {
    return fault == kind && call == struck;
}

static void try_by_repeating(void) {
    for (struck = 0; struck < totals[kind]; struck++) {
        if (chosen[struck]) {
            do_work(is_struck);
            mistakes += !is_right();
        }
    }
}

/* ---- By forking. The two processes share their files, so the parent puts back what the child changes ----
 */

static char aside[PATH_MAX];

static int link_back(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)walk;
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s%s", current->folder, path + strlen(aside));
    return type == FTW_D ? mkdir(copy, info->st_mode) : link(path, copy);
}

static void lend_folder(void) {
    snprintf(aside, sizeof aside, "%s", test_path("aside"));
    assert_int_equal(renameat(AT_FDCWD, current->folder, AT_FDCWD, aside), 0);
    assert_int_equal(nftw(aside, link_back, OPEN_FOLDERS, FTW_PHYS), 0);
}

static void take_folder_back(void) {
    assert_true(dio_path_remove(current->folder, NULL));
    assert_int_equal(renameat(AT_FDCWD, aside, AT_FDCWD, current->folder), 0);
}

static void rewind_file(int file, off_t offset) {
    if (offset >= 0 && lseek(file, 0, SEEK_CUR) != offset) {
        lseek(file, offset, SEEK_SET);
        assert_true((fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY || ftruncate(file, offset) == 0);
    }
}

static bool branch(test_fault fault, long call) {
    if (fault != kind || struck >= 0 || !chosen[call]) {
        return false;
    }
    off_t offsets[MOST_OPEN_FILES];
    for (int file = STDERR_FILENO + 1; file < MOST_OPEN_FILES; file++) {
        offsets[file] = lseek(file, 0, SEEK_CUR);
    }
    if (current->folder) {
        lend_folder();
    }
    pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", true); /* or a failed assertion would go on to the next test */
        struck = call;
        return true;
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) {
        dprintf(STDERR_FILENO, "%s %ld has gone wrong\n", test_fault_name(kind), call);
        mistakes++;
    }
    if (current->folder) {
        take_folder_back();
    }
    for (int file = STDERR_FILENO + 1; file < MOST_OPEN_FILES; file++) {
        rewind_file(file, offsets[file]);
    }
    return false;
}

static void try_by_forking(void) {
    struck = -1;
    do_work(branch);
    if (struck >= 0) {
        _exit(!is_right());
    }
    mistakes += !is_right(); /* which shows that no child has disturbed it */
}

int test_try_faults(const test_trials *trials) {
    current = trials;
    mistakes = 0;
    for (kind = 0; kind < TEST_FAULTS; kind++) {
        if (totals[kind] > 0) {
            choose_calls();
            (trials->effort.forks ? try_by_forking : try_by_repeating)();
        }
    }
    return mistakes;
}
