#include "serve_http.h"

#include <diorama/base.h>

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 1 << 16,
    HEADER_BYTES = 4096
};

/* A page elsewhere could point its own name at this machine and read the folder, unless names are checked. */
bool serve_addressed_to_loopback(struct lws *connection) {
    char host[FIELD_BYTES] = "";
    lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST);
    host[strcspn(host, ":")] = 0;
    const char *last_label = strrchr(host, '.');
    return strcmp(host, LOOPBACK) == 0 || strcasecmp(last_label ? last_label + 1 : host, "localhost") == 0;
}

typedef struct headers {
    struct lws *connection;
    uint8_t *cursor;
    uint8_t *end;
    bool failed;
} headers;

static void add_header(headers *h, const char *name, const char *value) {
    h->failed |= lws_add_http_header_by_name(h->connection, (const uint8_t *)name, (const uint8_t *)value,
                                             (int)strlen(value), &h->cursor, h->end) != 0;
}

/* Byte by byte, so that nothing in the request can shape a header. Leaves room for a separator. */
static size_t append_encoded(char text[FIELD_BYTES], size_t length, const char *more) {
    for (const char *c = more; *c && length + 5 < FIELD_BYTES; c++) {
        bool plain = isalnum((uint8_t)*c) || *c == '=';
        length += (size_t)snprintf(text + length, 4, plain ? "%c" : "%%%02X", (uint8_t)*c);
    }
    return length;
}

/* Relative, and with the request's query. */
static void add_location(headers *h, const serve_answer *answer, const char *path) {
    char location[FIELD_BYTES];
    size_t length = 0;
    if (answer->query) {
        length = (size_t)snprintf(location, sizeof location, "?%s", answer->query);
    } else {
        const char *slash = strrchr(path, '/');
        length = append_encoded(location, 0, slash ? slash + 1 : path);
        location[length++] = '/';
    }
    char field[FIELD_BYTES];
    for (int i = 0; length + 5 < sizeof location &&
                    lws_hdr_copy_fragment(h->connection, field, sizeof field, WSI_TOKEN_HTTP_URI_ARGS, i) > 0;
         i++) {
        location[length++] = i == 0 && !answer->query ? '?' : '&';
        length = append_encoded(location, length, field);
    }
    location[length] = 0;
    add_header(h, "location:", location);
}

static bool send_headers(struct lws *connection, const serve_answer *answer, const char *path) {
    uint8_t buffer[LWS_PRE + HEADER_BYTES];
    headers h = {connection, buffer + LWS_PRE, buffer + sizeof buffer};
    h.failed = lws_add_http_common_headers(connection, answer->status, answer->type, answer->length,
                                           &h.cursor, h.end);
    add_header(&h, "accept-ranges:", "bytes");
    add_header(&h, "cache-control:", "no-cache");
    add_header(&h, "x-content-type-options:", "nosniff");
    if (answer->header) {
        add_header(&h, answer->header, answer->header_value);
    }
    char range[FIELD_BYTES];
    if (answer->status == HTTP_STATUS_PARTIAL_CONTENT) {
        snprintf(range, sizeof range, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, answer->offset,
                 answer->offset + answer->length - 1, answer->file_size);
        add_header(&h, "content-range:", range);
    } else if (answer->status == HTTP_STATUS_REQ_RANGE_NOT_SATISFIABLE) {
        snprintf(range, sizeof range, "bytes */%" PRIu64, answer->file_size);
        add_header(&h, "content-range:", range);
    } else if (answer->status == HTTP_STATUS_MOVED_PERMANENTLY || answer->query) {
        add_location(&h, answer, path);
    }
    return !h.failed && lws_finalize_write_http_header(connection, buffer + LWS_PRE, &h.cursor, h.end) == 0;
}

static void close_file(serve_session *s) {
    if (s && s->sending && s->answer.file >= 0) {
        close(s->answer.file);
    }
    if (s) {
        dio_free(s->answer.text);
        s->answer.text = NULL;
        s->sending = false;
    }
}

/* libwebsockets splits a path at each '&' and ';'. One that is too long is left empty, and is not found. */
static void read_path(struct lws *connection, enum lws_token_indexes token, char path[PATH_MAX]) {
    int length = 0;
    for (int piece = 0, size; (size = lws_hdr_fragment_length(connection, token, piece)) > 0; piece++) {
        if (piece > 0) {
            path[length++] = '&';
        }
        if (lws_hdr_copy_fragment(connection, path + length, PATH_MAX - 1 - length, token, piece) < 0) {
            length = 0;
            break;
        }
        length += size;
    }
    path[length] = 0;
}

/* As libwebsockets wants of its callbacks, these return non-zero to close the connection. */
static int begin_answer(struct lws *connection, serve_session *s, serve_chooser *choose_answer) {
    bool is_get = lws_hdr_total_length(connection, WSI_TOKEN_GET_URI) > 0;
    bool is_head = lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) > 0;
    if (!is_get && !is_head) {
        lws_return_http_status(connection, HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
        return -1; /* rather than read a body that nothing wants */
    }
    char path[PATH_MAX];
    read_path(connection, is_get ? WSI_TOKEN_GET_URI : WSI_TOKEN_HEAD_URI, path);
    close_file(s);
    *s = (serve_session){true, choose_answer(connection, path)};
    if (!send_headers(connection, &s->answer, path)) {
        return -1;
    }
    s->answer.length = is_head ? 0 : s->answer.length;
    lws_set_timeout(connection, NO_PENDING_TIMEOUT,
                    0); /* or a slow download is cut off after a few seconds */
    lws_callback_on_writable(connection);
    return 0;
}

static int send_piece(struct lws *connection, serve_session *s) {
    serve_answer *answer = &s->answer;
    if (answer->length == 0) {
        close_file(s);
        return lws_http_transaction_completed(connection);
    }
    uint8_t buffer[LWS_PRE + PIECE_BYTES];
    size_t wanted = answer->length < PIECE_BYTES ? (size_t)answer->length : PIECE_BYTES;
    ssize_t count =
        answer->text ? (ssize_t)wanted : pread(answer->file, buffer + LWS_PRE, wanted, (off_t)answer->offset);
    if (answer->text) {
        memcpy(buffer + LWS_PRE, answer->text + answer->offset, wanted);
    }
    if (count <= 0 || lws_write(connection, buffer + LWS_PRE, (size_t)count, LWS_WRITE_HTTP) < 0) {
        return -1;
    }
    answer->offset += (uint64_t)count;
    answer->length -= (uint64_t)count;
    lws_callback_on_writable(connection);
    return 0;
}

int serve_http_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                     size_t length, serve_chooser *choose) {
    serve_session *s = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return begin_answer(connection, s, choose);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return s && s->sending ? send_piece(connection, s) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        close_file(s);
        return 0;
    default:
        return lws_callback_http_dummy(connection, reason, user, in, length);
    }
}
