/* dio serve: a folder over HTTP, on loopback. */
#include "serve_changes.h"
#include "serve_http.h"
#include "verbs.h"

#include <diorama/flags.h>

#include <errno.h>
#include <inttypes.h>
#include <libwebsockets.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_PORT = 8000
};

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    interrupted = signal_number;
}

static serve_changes *changes_of(struct lws *connection) {
    return lws_context_user(lws_get_context(connection));
}

static serve_answer find_answer(struct lws *connection, const char *path) {
    serve_changes *changes = changes_of(connection);
    char field[FIELD_BYTES] = "";
    if (!serve_addressed_to_loopback(connection)) {
        return (serve_answer){HTTP_STATUS_FORBIDDEN, "text/plain", .file = -1};
    }
    if (strcmp(path + (*path == '/'), SERVE_CHANGES_PATH) == 0) {
        const char *since = lws_get_urlarg_by_name(connection, "since=", field, sizeof field);
        char *text = serve_changes_since(changes, since ? strtoull(since, NULL, 10) : 0);
        return (serve_answer){text ? HTTP_STATUS_OK : HTTP_STATUS_INTERNAL_SERVER_ERROR, "application/json",
                              .file = -1, .length = text ? strlen(text) : 0, .text = text};
    }
    serve_changes_watch(changes, path);
    lws_hdr_copy(connection, field, sizeof field, WSI_TOKEN_HTTP_RANGE);
    return serve_answer_for(changes->root, path, field);
}

static serve_answer choose_answer(struct lws *connection, const char *path) {
    serve_answer answer = find_answer(connection, path);
    answer.header = "x-dio-changes:";
    snprintf(answer.header_value, sizeof answer.header_value, "%" PRIu64, changes_of(connection)->now);
    return answer;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    return serve_http_event(connection, reason, user, in, length, choose_answer);
}

static int serve(const char *root, int port) {
    static serve_changes changes;
    changes.root = root;
    static const struct lws_protocols PROTOCOLS[] = {{"http", on_event, sizeof(serve_session)}, {0}};
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = port,
        .iface = LOOPBACK,
        .protocols = PROTOCOLS,
        .user = &changes,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
    };
    struct lws_context *context = lws_create_context(&info);
    struct lws_vhost *host = context ? lws_create_vhost(context, &info) : NULL;
    if (host) {
        signal(SIGINT, interrupt);
        signal(SIGTERM, interrupt);
        printf("http://" LOOPBACK ":%d/\n", lws_get_vhost_listen_port(host));
        fflush(stdout);
        fprintf(stderr, "Serving %s. Ctrl+C stops.\n", root);
        while (!interrupted && lws_service(context, 0) >= 0) {
        }
    } else {
        fprintf(
            stderr,
            "error: cannot listen on port %d: it is in use or not allowed; try --port 0 for any free one\n",
            port);
    }
    if (context) {
        lws_context_destroy(context);
    }
    serve_changes_free(&changes);
    return host ? 0 : 1;
}

int verb_serve(int argc, char **argv) {
    const char *folder = NULL;
    const char *port_text = NULL;
    const dio_command command = {
        .usage = "dio serve DIR [--port N]",
        .about = "Serves a folder to this machine alone, with byte ranges, and prints its address.\n"
                 "When a file changes, a running page swaps it in if it came from a registry, and reloads "
                 "otherwise.\n"
                 "Hidden files, and links that lead out of the folder, are not served.",
        .flags =
            (const dio_flag[]){
                {NULL, "DIR", "the folder, such as one from dio web", &folder, .required = true},
                {"--port", "N", "the port (default 8000); 0 takes any free one", &port_text},
                {0},
            },
    };
    int status;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    double port = DEFAULT_PORT;
    dio_error error;
    if (port_text && !dio_flags_numbers("--port", port_text, 0, &port, 1, 0, UINT16_MAX, &error)) {
        return dio_flags_complain(&command, &error);
    }
    char root[PATH_MAX];
    struct stat info;
    bool found = realpath(folder, root) && stat(root, &info) == 0;
    if (!found || !S_ISDIR(info.st_mode)) {
        fprintf(stderr, "error: %s: %s\n", folder, found ? "not a folder" : strerror(errno));
        return 1;
    }
    return serve(root, (int)port);
}
