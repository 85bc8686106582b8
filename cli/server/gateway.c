/* The sockets, and the loop that ticks the realm between serving them. */
#include "server.h"

#include <diorama/platform.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define TICK_SECONDS 0.05
#define MOST_LAG_SECONDS 1.0     /* ticks that are further behind are given up */
#define FAREWELL_SECONDS 2       /* for a client to take its last frames */
#define PORT_PATIENCE_SECONDS 30 /* for a server that has lost the realm to let go of its port too */
#define PORT_RETRY_NANOSECONDS 250000000
#define REST_SECONDS_PER_VISITOR 1e-5
#define REFUSAL(reason) "{\"t\":\"kicked\",\"reason\":\"" reason "\",\"retry\":true}"

enum {
    CLOSE_TRY_AGAIN_LATER = 1013, /* in IANA's list of WebSocket close codes */
    WRITE_BYTES = 1 << 16,
    COOKIES_BYTES = 8192
};

typedef struct visitor {
    serve_session http;
    struct lws *connection;
    struct visitor *next, **link; /* `link` is what points at this one */
    uint64_t id;
    bool secure, leaving;
    dio_seat *seat;
    const char *refusal; /* a frame that is still to be sent to one without a seat */
    dio_buffer partial;
} visitor;

/* A page's socket carries the player's cookie, so only our own pages may open one. Programs send no origin.
 */
static bool origin_allowed(struct lws *connection, visitor *v) {
    const server *s = server_of(connection);
    char origin[FIELD_BYTES] = "";
    char host[FIELD_BYTES] = "";
    if (lws_hdr_total_length(connection, WSI_TOKEN_ORIGIN) == 0) {
        return true;
    }
    lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST);
    v->secure = strncmp(origin, "https://", strlen("https://")) == 0;
    const char *site = strstr(origin, "://");
    bool is_public = strcmp(s->given.host, LOOPBACK) != 0;
    return site &&
           (list_has(s->given.origin, origin) || (strcasecmp(site + strlen("://"), host) == 0 &&
                                                  (is_public || serve_addressed_to_loopback(connection))));
}

/* Once, since anyone can cause it. Behind a proxy, it is the only sign of a forgotten --origin. */
static void report_origin(server *s, struct lws *connection) {
    char origin[FIELD_BYTES] = "";
    if (!s->origin_reported) {
        s->origin_reported = true;
        lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN);
        origin[strspn(origin, ORIGIN_LETTERS)] = 0;
        dio_log(DIO_WARNING,
                "a page of \"%.100s\" was refused a socket; if that site is yours, add it to --origin",
                origin);
    }
}

static bool admit(struct lws *connection, visitor *v) {
    server *s = server_of(connection);
    char text[COOKIES_BYTES] = "";
    lws_hdr_copy(connection, text, sizeof text, WSI_TOKEN_GET_URI);
    if (s->closing || strcmp(text, SOCKET_PATH) != 0) {
        return false;
    }
    if (!origin_allowed(connection, v)) {
        report_origin(s, connection);
        return false;
    }
    *text = 0;
    lws_hdr_copy(connection, text, sizeof text, WSI_TOKEN_HTTP_COOKIE);
    v->id = guest_identify(s, text);
    return true;
}

static int add_cookie(struct lws *connection, const visitor *v, struct lws_process_html_args *headers) {
    char cookie[FIELD_BYTES];
    guest_cookie(server_of(connection), v->id, v->secure, cookie);
    return lws_add_http_header_by_token(connection, WSI_TOKEN_HTTP_SET_COOKIE, (uint8_t *)cookie,
                                        (int)strlen(cookie), (uint8_t **)&headers->p,
                                        (uint8_t *)headers->p + headers->max_len);
}

/* One who gets no seat is told why once the socket can be written to, and is then sent away. */
static void arrive(struct lws *connection, visitor *v) {
    server *s = server_of(connection);
    char id[24];
    snprintf(id, sizeof id, "%016" PRIx64, v->id);
    bool full = s->visitor_count >= s->most_players;
    if (full || !(v->seat = dio_realm_join(s->realm, v->id, list_has(s->given.operators, id)))) {
        v->refusal = full ? REFUSAL("This server is full. Try again later.")
                          : REFUSAL("This server cannot take a player now. Try again later.");
        lws_set_timeout(connection, PENDING_TIMEOUT_USER_OK, FAREWELL_SECONDS);
        lws_callback_on_writable(connection);
        return;
    }
    v->connection = connection;
    v->next = s->visitors;
    v->link = &s->visitors;
    if (v->next) {
        v->next->link = &v->next;
    }
    s->visitors = v;
    s->visitor_count++;
}

static void depart(visitor *v) {
    if (v->seat) {
        server_of(v->connection)->visitor_count--;
        *v->link = v->next;
        if (v->next) {
            v->next->link = v->link;
        }
    }
    dio_seat_leave(v->seat);
    v->seat = NULL;
    dio_buffer_free(&v->partial);
}

static bool receive(struct lws *connection, visitor *v, const void *bytes, size_t size) {
    if (v->partial.size + size + lws_remaining_packet_payload(connection) > DIO_MAX_FRAME_BYTES) {
        lws_close_reason(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, NULL, 0);
        return false;
    }
    dio_buffer_append(&v->partial, bytes, size);
    if (lws_is_final_fragment(connection) && lws_remaining_packet_payload(connection) == 0) {
        dio_seat_receive(v->seat,
                         (dio_message){dio_buffer_bytes(&v->partial), lws_frame_is_binary(connection)});
        v->partial.size = 0;
    }
    return !v->partial.failed;
}

/* RFC 6455, section 5.2. */
static void append_frame(dio_buffer *out, dio_message message) {
    uint64_t size = message.bytes.size;
    int extra = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    uint8_t head[10] = {message.binary ? 0x82 : 0x81, extra == 0 ? (uint8_t)size : extra == 2 ? 126 : 127};
    for (int i = 0; i < extra; i++) {
        head[2 + i] = (uint8_t)(size >> 8 * (extra - 1 - i));
    }
    dio_buffer_append(out, head, 2 + (size_t)extra);
    dio_buffer_append(out, message.bytes.data, message.bytes.size);
}

/* libwebsockets would make a system call for each message. Framing them here makes it one for each tick. */
static bool send_mail(struct lws *connection, visitor *v) {
    if (!dio_seat_has_mail(v->seat)) {
        lws_close_reason(connection, LWS_CLOSE_STATUS_GOINGAWAY, NULL, 0);
        return !v->leaving;
    }
    dio_buffer out = {0};
    dio_buffer_append(&out, (uint8_t[LWS_PRE]){0}, LWS_PRE);
    for (dio_message message; out.size < WRITE_BYTES && dio_seat_next(v->seat, &message);) {
        append_frame(&out, message);
    }
    bool ok =
        !out.failed && lws_write(connection, out.data + LWS_PRE, out.size - LWS_PRE, LWS_WRITE_RAW) >= 0;
    dio_buffer_free(&out);
    if (dio_seat_has_mail(v->seat) || v->leaving) {
        lws_callback_on_writable(connection);
    }
    return ok;
}

static bool turn_away(struct lws *connection, visitor *v) {
    if (!v->refusal) {
        lws_close_reason(connection, (enum lws_close_status)CLOSE_TRY_AGAIN_LATER, NULL, 0);
        return false;
    }
    uint8_t out[LWS_PRE + FIELD_BYTES];
    int size = snprintf((char *)out + LWS_PRE, FIELD_BYTES, "%s", v->refusal);
    v->refusal = NULL;
    lws_callback_on_writable(connection);
    return lws_write(connection, out + LWS_PRE, (size_t)size, LWS_WRITE_TEXT) >= 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    visitor *v = user;
    switch (reason) {
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return !admit(connection, v);
    case LWS_CALLBACK_ADD_HEADERS:
        return v && v->id ? add_cookie(connection, v, in) : 0;
    case LWS_CALLBACK_ESTABLISHED:
        arrive(connection, v);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return !v->seat || receive(connection, v, in, size) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return (v->seat ? send_mail : turn_away)(connection, v) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
        depart(v);
        return 0;
    default:
        return serve_http_event(connection, reason, user, in, size, routes_answer);
    }
}

static void wake_visitors(server *s) {
    for (visitor *v = s->visitors; v; v = v->next) {
        if (!v->leaving && (s->closing || dio_seat_closed(v->seat))) {
            v->leaving = true;
            lws_set_timeout(v->connection, PENDING_TIMEOUT_USER_OK, FAREWELL_SECONDS);
        }
        if (v->leaving || dio_seat_has_mail(v->seat)) {
            lws_callback_on_writable(v->connection);
        }
    }
}

static void on_timer(lws_sorted_usec_list_t *timer) {
    server *s = lws_container_of(timer, server, timer);
    double started = dio_clock();
    s->late_ticks += started > s->next_tick + TICK_SECONDS;
    if (!s->closing) {
        endpoint_poll(s);
        dio_realm_set_clock(s->realm, world_time());
        dio_realm_tick(s->realm);
    }
    if (!s->closing && (server_stopping || dio_realm_get_state(s->realm, NULL) == DIO_REALM_FAILED)) {
        dio_realm_flush(s->realm);
        s->closing = true;
    }
    wake_visitors(s);
    double now = dio_clock();
    s->tick_seconds += now - started;
    s->longest_tick_seconds = fmax(s->longest_tick_seconds, now - started);
    s->next_tick = fmax(s->next_tick + TICK_SECONDS, now - MOST_LAG_SECONDS);
    /* Never at once, so that the sockets get their turn even while it catches up. */
    lws_sul_schedule(s->context, 0, timer, on_timer, (lws_usec_t)(1e6 * fmax(s->next_tick - now, 1e-3)));
    if (s->closing) {
        lws_cancel_service(s->context);
    }
}

/* A poll costs as much as there are sockets, so waking for each frame would cost the square of their number.
 * A rest lets frames gather, and ends in time for the tick that uses them. */
static void rest(const server *s) {
    double seconds = fmin(s->visitor_count * REST_SECONDS_PER_VISITOR, s->next_tick - dio_clock());
    if (seconds > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    }
}

/* Returns the port. Zero if it cannot be had, and then there is no context. */
static int open_port(server *s) {
    static const struct lws_protocols PROTOCOLS[] = {
        {"http", on_event, sizeof(visitor), DIO_MAX_FRAME_BYTES, .tx_packet_size = 1 << 20}, {0}};
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = s->port,
        .iface = strcmp(s->given.host, "0.0.0.0") == 0 ? NULL : s->given.host,
        .protocols = PROTOCOLS,
        .user = s,
        .max_http_header_data = COOKIES_BYTES,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
    };
    s->context = lws_create_context(&info);
    struct lws_vhost *host = s->context ? lws_create_vhost(s->context, &info) : NULL;
    int port = host ? lws_get_vhost_listen_port(host) : 0;
    if (port <= 0 && s->context) {
        lws_context_destroy(s->context);
        s->context = NULL;
    }
    return s->context ? port : 0;
}

static int await_port(server *s) {
    double deadline = dio_clock() + PORT_PATIENCE_SECONDS;
    int port = open_port(s);
    if (port || !s->given.standby) {
        return port;
    }
    dio_log(DIO_INFO, "port %d is not free; standing by for %d s", s->port, PORT_PATIENCE_SECONDS);
    while (!port && !server_stopping && dio_clock() < deadline) {
        nanosleep(&(struct timespec){0, PORT_RETRY_NANOSECONDS}, NULL);
        port = open_port(s);
    }
    return port;
}

bool gateway_run(server *s, dio_error *error) {
    int port = await_port(s);
    if (!port) {
        return server_stopping ||
               dio_fail(error, DIO_ERROR_IO,
                        "cannot listen on %.60s, port %d: it is in use or not allowed; try --port 0 "
                        "for any free one",
                        s->given.host, s->port);
    }
    printf("http://%s:%d/\n", s->given.host, port);
    fflush(stdout);
    s->next_tick = dio_clock();
    on_timer(&s->timer);
    while ((!s->closing || s->visitors) && lws_service(s->context, 0) >= 0) {
        rest(s);
    }
    lws_sul_schedule(s->context, 0, &s->timer, NULL, LWS_SET_TIMER_USEC_CANCEL);
    lws_context_destroy(s->context);
    return dio_realm_get_state(s->realm, error) != DIO_REALM_FAILED;
}
