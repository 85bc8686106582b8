/* Offline play: the same frames as over a socket, handed across in memory. */
#include "net/realm/realm.h"

#define MOST_OWED_SECONDS 0.25

typedef struct realm_link {
    dio_link link;
    dio_realm *realm;
    uint64_t id;
    dio_seat *seat;
    double owed_seconds;
} realm_link;

static void open_seat(dio_link *link) {
    realm_link *r = (realm_link *)link;
    dio_seat_leave(r->seat);
    r->seat = NULL;
}

static dio_link_state poll_realm(dio_link *link, double seconds) {
    realm_link *r = (realm_link *)link;
    if (r->realm->state == DIO_REALM_LOADING) {
        dio_realm_tick(r->realm);
        return DIO_LINK_OPENING;
    }
    r->seat = r->seat ? r->seat : dio_realm_join(r->realm, r->id, true);
    r->owed_seconds = fmin(r->owed_seconds + seconds, MOST_OWED_SECONDS + DIO_WALKER_TICK_SECONDS);
    while (r->owed_seconds >= DIO_WALKER_TICK_SECONDS) {
        r->owed_seconds -= DIO_WALKER_TICK_SECONDS;
        dio_realm_tick(r->realm);
    }
    return r->seat && !r->seat->closed ? DIO_LINK_OPEN : DIO_LINK_CLOSED;
}

static void send_message(dio_link *link, dio_message message) {
    if (((realm_link *)link)->seat) {
        dio_seat_receive(((realm_link *)link)->seat, message);
    }
}

static bool receive(dio_link *link, dio_message *message) {
    return ((realm_link *)link)->seat && dio_seat_next(((realm_link *)link)->seat, message);
}

static void destroy(dio_link *link) {
    dio_seat_leave(((realm_link *)link)->seat);
    dio_free(link);
}

dio_link *dio_link_realm(dio_realm *realm, uint64_t id) {
    realm_link *r = dio_new(realm_link);
    if (!r) {
        return NULL;
    }
    *r = (realm_link){{open_seat, poll_realm, send_message, receive, destroy}, realm, id};
    return &r->link;
}
