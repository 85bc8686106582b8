/* A two-way stream of messages that can break and be opened again: a WebSocket, or anything like one.
 *
 * No call blocks for the network. Link diorama::socket. */
#ifndef DIORAMA_LINK_H
#define DIORAMA_LINK_H

#include <diorama/buffer.h>

#ifdef __cplusplus
extern "C" {
#endif

/* More than this waiting in either direction closes a link, so that a reader who stops costs no more. */
#define DIO_MAX_LINK_BYTES ((size_t)8 << 20)

typedef struct dio_message {
    dio_bytes bytes;
    bool binary;
} dio_message;

typedef enum dio_link_state {
    DIO_LINK_CLOSED,
    DIO_LINK_OPENING,
    DIO_LINK_OPEN,
} dio_link_state;

/* To make a kind of your own, such as a simulated network, start a struct with one of these. */
typedef struct dio_link dio_link;
struct dio_link {
    /* Starts afresh: whatever was open is closed, and its messages are gone. */
    void (*open)(dio_link *link);

    /* Moves what can be moved. `seconds` have passed since the last call. */
    dio_link_state (*poll)(dio_link *link, double seconds);
    void (*send)(dio_link *link, dio_message message);

    /* The next message, which lasts until the next call on the link. Some may remain after it has closed. */
    bool (*receive)(dio_link *link, dio_message *message);
    void (*destroy)(dio_link *link);
};

/* A WebSocket, not yet open. `url` is ws://, wss://, http:// or https://, and one without a path means
 * /api/ws. In a browser, a URL that starts with '/' is on the page's own site.
 *
 * The link keeps the cookie that the server gives it. On the desktop that goes in the preferences of
 * `program`, unless that is NULL. NULL on failure. */
dio_link *dio_link_socket(const char *url, const char *program, dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
