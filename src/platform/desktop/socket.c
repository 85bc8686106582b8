/* A WebSocket on libwebsockets. Each link has a context of its own, which a poll services without waiting. */
#include "platform/socket.h"

#include "base/mailbox.h"
#include "base/memory.h"

#include <diorama/platform.h>

#include <libwebsockets.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COOKIE_BYTES = 512,
    READ_BYTES = 1 << 16,
    MOST_ROUNDS = 256 /* of servicing in one poll */
};

typedef struct socket_link {
    dio_link link;
    dio_socket_address address;
    char *program;
    char key[DIO_URL_BYTES + 8]; /* of the preference */
    char cookie[COOKIE_BYTES];
    struct lws_context *context;
    struct lws *connection;
    dio_link_state state;
    dio_mailbox in, out;
    dio_buffer partial, padded;
    bool stirred;
    bool complained; /* since it was last open */
} socket_link;

static void keep_cookie(socket_link *s, struct lws *connection) {
    char given[COOKIE_BYTES];
    if (lws_hdr_copy(connection, given, sizeof given, WSI_TOKEN_HTTP_SET_COOKIE) <= 0) {
        return;
    }
    given[strcspn(given, ";\r\n")] = 0;
    dio_error error;
    if (strcmp(given, s->cookie) != 0 && s->program &&
        !dio_preference_set_text(s->program, s->key, given, &error)) {
        dio_log(DIO_WARNING, "this server will not know you next time: %s", error.message);
    }
    memcpy(s->cookie, given, sizeof given);
}

static bool gather(socket_link *s, struct lws *connection, const void *bytes, size_t size) {
    dio_buffer_append(&s->partial, bytes, size);
    if (s->partial.failed || s->partial.size + dio_mailbox_size(&s->in) > DIO_MAX_LINK_BYTES) {
        return false;
    }
    if (!lws_is_final_fragment(connection) || lws_remaining_packet_payload(connection) > 0) {
        return true;
    }
    bool ok = dio_mailbox_put(&s->in,
                              (dio_message){dio_buffer_bytes(&s->partial), lws_frame_is_binary(connection)});
    s->partial.size = 0;
    return ok;
}

static bool write_next(socket_link *s, struct lws *connection) {
    dio_message message;
    if (!dio_mailbox_take(&s->out, &message)) {
        return true;
    }
    s->padded.size = 0;
    dio_buffer_append(&s->padded, (uint8_t[LWS_PRE]){0}, LWS_PRE);
    dio_buffer_append(&s->padded, message.bytes.data, message.bytes.size);
    if (dio_mailbox_size(&s->out) > 0) {
        lws_callback_on_writable(connection);
    }
    return !s->padded.failed && lws_write(connection, s->padded.data + LWS_PRE, message.bytes.size,
                                          message.binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT) >= 0;
}

/* Once, though it keeps trying. A certificate that is not trusted would otherwise look like silence. */
static void complain(socket_link *s, const char *cause) {
    if (!s->complained) {
        dio_log(DIO_WARNING, "cannot connect to %s: %s", s->address.host, cause ? cause : "no cause given");
    }
    s->complained = true;
}

static int handle(socket_link *s, struct lws *connection, enum lws_callback_reasons reason, void *in,
                  size_t size) {
    s->stirred = true;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return *s->cookie &&
               lws_add_http_header_by_token(connection, WSI_TOKEN_HTTP_COOKIE, (uint8_t *)s->cookie,
                                            (int)strlen(s->cookie), in, *(uint8_t **)in + size);
    case LWS_CALLBACK_CLIENT_FILTER_PRE_ESTABLISH:
        keep_cookie(s, connection);
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        s->state = DIO_LINK_OPEN;
        s->complained = false;
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return gather(s, connection, in, size) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next(s, connection) ? 0 : -1;
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION: /* `size` is OpenSSL's verdict */
        if (!size) {
            complain(s, "its certificate is not trusted, has expired or is for another name");
        }
        return !size;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        complain(s, in);
        s->state = DIO_LINK_CLOSED;
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
        s->state = DIO_LINK_CLOSED;
        return 0;
    default:
        return 0;
    }
}

/* `user` is not always the link: during a TLS handshake it is one of OpenSSL's objects. */
static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)user;
    return connection ? handle(lws_context_user(lws_get_context(connection)), connection, reason, in, size)
                      : 0;
}

static void shut(socket_link *s) {
    if (s->context) {
        lws_context_destroy(s->context);
    }
    s->context = NULL;
    s->state = DIO_LINK_CLOSED;
    dio_mailbox_free(&s->in);
    dio_mailbox_free(&s->out);
    dio_buffer_free(&s->partial);
    dio_buffer_free(&s->padded);
}

static void open_socket(dio_link *link) {
    static const struct lws_protocols PROTOCOLS[] = {{"link", on_event, 0, READ_BYTES}, {0}};
    socket_link *s = (socket_link *)link;
    shut(s);
    lws_set_log_level(0, NULL);
    s->context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = s,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = READ_BYTES,
        .options = s->address.secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0});
    char name[DIO_URL_BYTES];
    memcpy(name, s->address.host, sizeof name);
    char *colon = strrchr(name, ':');
    int port = s->address.secure ? 443 : 80;
    if (colon && !strchr(colon, ']')) {
        port = (int)strtol(colon + 1, NULL, 10);
        *colon = 0;
    }
    name[strcspn(name, "]")] = 0;
    s->state = DIO_LINK_OPENING;
    if (!s->context || !lws_client_connect_via_info(&(struct lws_client_connect_info){
                           .context = s->context,
                           .address = name + (*name == '['),
                           .port = port,
                           .path = s->address.path,
                           .host = s->address.host,
                           .ssl_connection = s->address.secure ? LCCSCF_USE_SSL : 0,
                           .local_protocol_name = PROTOCOLS[0].name,
                           .alpn = "http/1.1",
                           .pwsi = &s->connection})) {
        s->state = DIO_LINK_CLOSED;
    }
}

static dio_link_state poll_socket(dio_link *link, double seconds) {
    (void)seconds;
    socket_link *s = (socket_link *)link;
    s->stirred = true;
    for (int round = 0; s->state != DIO_LINK_CLOSED && s->stirred && round < MOST_ROUNDS &&
                        dio_mailbox_size(&s->in) < DIO_MAX_LINK_BYTES / 2;
         round++) {
        s->stirred = false;
        lws_service(s->context, -1);
    }
    return s->state;
}

static void send_message(dio_link *link, dio_message message) {
    socket_link *s = (socket_link *)link;
    if (s->state != DIO_LINK_OPEN) {
        return;
    }
    if (dio_mailbox_size(&s->out) > DIO_MAX_LINK_BYTES || !dio_mailbox_put(&s->out, message)) {
        s->state = DIO_LINK_CLOSED;
    } else {
        lws_callback_on_writable(s->connection);
    }
}

static bool receive(dio_link *link, dio_message *message) {
    return dio_mailbox_take(&((socket_link *)link)->in, message);
}

static void destroy(dio_link *link) {
    socket_link *s = (socket_link *)link;
    shut(s);
    dio_free(s->program);
    dio_free(s);
}

dio_link *dio_link_socket(const char *url, const char *program, dio_error *error) {
    dio_socket_address address;
    if (!dio_socket_address_read(url, &address, error) ||
        (!*address.host && !dio_fail(error, DIO_ERROR_ARGUMENT,
                                     "\"%s\" names no server: only a page has a site of its own", url))) {
        return NULL;
    }
    socket_link *s = dio_new(socket_link);
    if (!s || (program && !(s->program = dio_copy_string(program)))) {
        dio_free(s);
        dio_fail_memory(error);
        return NULL;
    }
    s->link = (dio_link){open_socket, poll_socket, send_message, receive, destroy};
    s->address = address;
    snprintf(s->key, sizeof s->key, "cookie.%s", address.host);
    char *kept = dio_preference_text(program, s->key, NULL);
    snprintf(s->cookie, sizeof s->cookie, "%.*s", kept ? (int)strcspn(kept, "\r\n") : 0, kept ? kept : "");
    dio_free(kept);
    return &s->link;
}
