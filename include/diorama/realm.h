/* A realm: one land and the people on it, as the only authority on both. docs/server.md gives its frames.
 *
 * It has no sockets and no clock. A server passes messages in and out and calls dio_realm_tick 20 times a
 * second; an offline game puts it behind dio_link_realm. Use it from one thread. Link diorama::net. */
#ifndef DIORAMA_REALM_H
#define DIORAMA_REALM_H

#include <diorama/link.h>
#include <diorama/vault.h>
#include <diorama/walker.h>
#include <diorama/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_FRAME_BYTES 4096 /* from a client */
#define DIO_MAX_SEATS 1024
#define DIO_SECRET_BYTES 32
#define DIO_ORACLE_ID UINT64_MAX /* "oracle" on the wire */

typedef struct dio_realm dio_realm;
typedef struct dio_seat dio_seat;

typedef struct dio_realm_desc {
    const dio_land_plan *plan; /* it outlives the realm. A realm that was saved keeps the seed that it had */
    const char *name;
    dio_vault *vault; /* the realm's from now on, even if creating it fails. NULL keeps nothing */
    dio_vec2 spawn;   /* X and Z */
    float spawn_spread;
    dio_weather_clock clock;
    bool sky_for_operators; /* refuse /time and /weather to everyone else */

    /* Random bytes, which a new realm keeps so that every server of it signs identities alike. */
    uint8_t secret[DIO_SECRET_BYTES];

    /* The Oracle's script, which outlives the realm; NULL for none. */
    const dio_json *oracle;

    /* Has the Oracle answer through a model instead. It gets the body of a request for a chat completion,
     * which lasts for the call, and must lead to one dio_realm_answer. */
    void (*ask)(void *user, const char *request);
    const char *model;
    void *user;
} dio_realm_desc;

typedef enum dio_realm_state {
    DIO_REALM_LOADING, /* only in a browser */
    DIO_REALM_RUNNING,
    DIO_REALM_FAILED, /* its vault could not be read, or is no longer its own */
} dio_realm_state;

/* NULL on failure. Destroying it saves what is unsaved, and closes the vault. Every seat must have left. */
dio_realm *dio_realm_create(const dio_realm_desc *desc, dio_error *error);
void dio_realm_destroy(dio_realm *realm);
dio_realm_state dio_realm_get_state(const dio_realm *realm, dio_error *error);

/* These are as saved, once it is running. */
const uint8_t *dio_realm_secret(const dio_realm *realm);
const dio_land *dio_realm_land(const dio_realm *realm);

/* DIO_WALKER_TICK_SECONDS of everything. */
void dio_realm_tick(dio_realm *realm);

/* For a server whose ticks have fallen behind the time of day. */
void dio_realm_set_clock(dio_realm *realm, double seconds);

/* Commits and announces every edit so far, waiting for the vault where that is possible. */
void dio_realm_flush(dio_realm *realm);

/* The body of the endpoint's response; nothing, if it failed. */
void dio_realm_answer(dio_realm *realm, dio_bytes response);

/* Puts a player on whatever is at or just above the ground there. It holds for one who has yet to join. */
void dio_realm_teleport(dio_realm *realm, uint64_t id, dio_vec2 place, float heading);

/* ---- Seats: one for each connection ---- */

/* `id` is neither zero nor the Oracle's, and the caller has made sure that it is this visitor's. An earlier
 * seat with that id is closed. NULL if the realm is full or not running, and when memory is out. */
dio_seat *dio_realm_join(dio_realm *realm, uint64_t id, bool is_operator);
void dio_seat_leave(dio_seat *seat);

/* Any bytes at all. What is wrong with them is told to that seat alone. */
void dio_seat_receive(dio_seat *seat, dio_message message);

/* The next message for its client, which lasts until the next call on the realm. */
bool dio_seat_next(dio_seat *seat, dio_message *message);
bool dio_seat_has_mail(const dio_seat *seat);

/* The realm is done with it: send what remains, and then leave. */
bool dio_seat_closed(const dio_seat *seat);

/* A link to a realm in this process, for one player, who is an operator. Polling it ticks the realm, which
 * must outlive it. NULL when memory is out. */
dio_link *dio_link_realm(dio_realm *realm, uint64_t id);

/* ---- Figures. All but the first two count from the start ---- */

typedef struct dio_realm_stats {
    uint64_t players, chunks;
    uint64_t ticks;
    uint64_t edits, refusals;
    uint64_t commits, failed_commits;
    uint64_t bad_frames, dropped_clients;
    uint64_t bytes_in, bytes_out;
} dio_realm_stats;

dio_realm_stats dio_realm_get_stats(const dio_realm *realm);

#ifdef __cplusplus
}
#endif

#endif
