/* A server in another process, for the tests and the benchmark. */
#ifndef DIO_TESTS_SERVER_PROCESS_H
#define DIO_TESTS_SERVER_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct server_process {
    pid_t id;
    FILE *output;
    char url[64];
} server_process;

/* It dies with its parent, so a test that fails leaves none behind. */
static inline server_process server_start(const char *const *arguments) {
    int ends[2];
    server_process server = {pipe(ends) == 0 ? fork() : -1};
    if (server.id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDOUT_FILENO);
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    if (server.id > 0) {
        close(ends[1]);
        server.output = fdopen(ends[0], "r");
    }
    return server;
}

/* Waits until it listens. */
static inline bool server_await(server_process *server) {
    bool ok = server->output && fgets(server->url, sizeof server->url, server->output);
    server->url[strcspn(server->url, "\n")] = 0;
    return ok;
}

/* Returns its exit status, or -1 if a signal ended it. A signal of zero only waits. */
static inline int server_stop(server_process *server, int signal_number) {
    int status = -1;
    if (server->id > 0) {
        kill(server->id, signal_number);
        waitpid(server->id, &status, 0);
        fclose(server->output);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif
