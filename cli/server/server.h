/* dio server: a realm behind HTTP and WebSockets. docs/server.md is its manual. */
#ifndef DIO_CLI_SERVER_H
#define DIO_CLI_SERVER_H

#include "serve_http.h"

#include <diorama/realm.h>

#include <limits.h>
#include <signal.h>

#define SOCKET_PATH "/api/ws"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
#define ORIGIN_LETTERS NAME_LETTERS ":/[]"

enum {
    ID_DIGITS = 16
};

typedef struct server {
    struct {
        const char *port, *host, *store, *standby, *seed, *realm, *layout, *site, *no_site, *origin,
            *operators, *players;
        const char *oracle, *oracle_url, *oracle_model;
    } given;
    int port;
    uint32_t most_players;
    double seed;         /* negative for the layout's */
    char site[PATH_MAX]; /* a real path, or empty */

    dio_document *kinds, *layout, *script;
    dio_land_plan *plan;
    dio_realm *realm;
    struct endpoint *endpoint;

    struct lws_context *context;
    lws_sorted_usec_list_t timer;
    struct visitor *visitors;
    uint32_t visitor_count;
    double next_tick;
    double tick_seconds, longest_tick_seconds;
    uint64_t late_ticks;
    bool closing, origin_reported;
} server;

extern volatile sig_atomic_t server_stopping;

static inline server *server_of(struct lws *connection) {
    return lws_context_user(lws_get_context(connection));
}

/* ---- world.c ---- */

/* False on failure. True without a realm if it was told to stop while it stood by. */
bool world_open(server *s, dio_error *error);
void world_close(server *s);
double world_time(void); /* seconds since 1970 */

/* ---- gateway.c and routes.c ---- */

bool gateway_run(server *s, dio_error *error);
serve_answer routes_answer(struct lws *connection, const char *path);

/* ---- guests.c ---- */

/* The id in a Cookie header that this realm signed, or else a new one. */
uint64_t guest_identify(const server *s, const char *cookies);
void guest_cookie(const server *s, uint64_t id, bool secure, char header[FIELD_BYTES]);

/* Of a list that is separated by commas, and may be NULL. An item's final slash is no part of it. */
bool list_next(const char **list, char item[FIELD_BYTES]);
bool list_has(const char *list, const char *item);

/* ---- endpoint.c: the Oracle's model ---- */

bool endpoint_open(server *s, dio_error *error);
void endpoint_ask(void *user, const char *request);
void endpoint_poll(server *s);
void endpoint_close(server *s);

#endif
