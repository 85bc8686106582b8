/* Sends answers to GET and HEAD requests, for `dio serve` and `dio server`. */
#ifndef DIO_CLI_SERVE_HTTP_H
#define DIO_CLI_SERVE_HTTP_H

#include "serve_answer.h"

#include <libwebsockets.h>
#include <stdbool.h>

#define LOOPBACK "127.0.0.1"

enum {
    FIELD_BYTES = 1024
};

/* A protocol's data for each connection starts with one. */
typedef struct serve_session {
    bool sending;
    serve_answer answer;
} serve_session;

typedef serve_answer serve_chooser(struct lws *connection, const char *path);

/* The HTTP half of a protocol's callback. */
int serve_http_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                     size_t length, serve_chooser *choose);
bool serve_addressed_to_loopback(struct lws *connection);

#endif
