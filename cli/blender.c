#include "blender.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

extern char **environ;
extern const char BAKE_SCRIPT[]; /* bake.py */

enum {
    LAST_WORDS_BYTES = 400
};

void blender_fingerprint(const file_entry *blend, char fingerprint[BLENDER_FINGERPRINT_BYTES]) {
    uint64_t hash = XXH64(blend->bytes, blend->size, XXH64(BAKE_SCRIPT, strlen(BAKE_SCRIPT), 0));
    snprintf(fingerprint, BLENDER_FINGERPRINT_BYTES, "%016" PRIx64, hash);
}

static const char *setting(const char *variable, const char *fallback) {
    const char *value = getenv(variable);
    return value && *value ? value : fallback;
}

/* Returns an errno if it could not start. Scripts inside a .blend file are never run. */
static int run_blender(const char *blend, const char *glb, const char *log, bool *succeeded) {
    const char *program = setting("DIO_BLENDER", "blender");
    const char *arguments[] = {program,
                               "--background",
                               "--factory-startup",
                               "--disable-autoexec",
                               blend,
                               "--python-exit-code",
                               "1",
                               "--python-expr",
                               BAKE_SCRIPT,
                               "--",
                               glb,
                               NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t process;
    int failure = posix_spawnp(&process, program, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    *succeeded =
        !failure && waitpid(process, &status, 0) == process && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return failure;
}

static void explain_failure(const char *path, const char *log, file_set *out) {
    file_set output = {0};
    files_read(&output, log, "log");
    const file_entry *text = output.first;
    size_t skipped = text && text->size > LAST_WORDS_BYTES ? text->size - LAST_WORDS_BYTES : 0;
    dio_fail(&out->error, DIO_ERROR_INVALID, "%s: Blender could not export it: %s", path,
             text && text->size > 0 ? text->bytes + skipped : "it gave no reason");
    files_free(&output);
}

void blender_bake(const char *path, file_set *out, const char *name) {
    file_path folder = files_join(out, setting("TMPDIR", "/tmp"), "dio-bake-XXXXXX");
    char *blend = realpath(path, NULL); /* so that a name cannot be taken for an option */
    if (!blend || !mkdtemp(folder.text)) {
        files_fail(out, blend ? folder.text : path, blend ? "write" : "read");
        free(blend);
        return;
    }
    file_path glb = files_join(out, folder.text, "baked.glb");
    file_path log = files_join(out, folder.text, "log");
    bool succeeded;
    int failure = run_blender(blend, glb.text, log.text, &succeeded);
    if (failure) {
        dio_fail(&out->error, DIO_ERROR_NOT_FOUND,
                 "%s: cannot run Blender (%s); install it, or name it in DIO_BLENDER", path,
                 strerror(failure));
    } else if (!succeeded || access(glb.text, F_OK) != 0) {
        explain_failure(path, log.text, out);
    } else {
        files_read(out, glb.text, name);
    }
    unlink(glb.text);
    unlink(log.text);
    rmdir(folder.text);
    free(blend);
}
