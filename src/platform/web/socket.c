/* The browser's WebSocket. The browser keeps the cookie. */
#include "platform/socket.h"

#include "base/buffer.h"
#include "base/memory.h"

/* In socket.library.js. A socket is known by its link's address. Peeking gives the next message's size and
 * kind, as size * 2 + binary, or -1. */
void dio_host_socket_open(dio_link *link, bool secure, const char *host, const char *path, size_t most_bytes);
void dio_host_socket_close(dio_link *link);
dio_link_state dio_host_socket_state(dio_link *link);
void dio_host_socket_send(dio_link *link, const uint8_t *data, size_t size, bool binary);
int dio_host_socket_peek(dio_link *link);
void dio_host_socket_take(dio_link *link, uint8_t *out);

typedef struct socket_link {
    dio_link link;
    dio_socket_address address;
    dio_buffer message;
} socket_link;

static void open_socket(dio_link *link) {
    const dio_socket_address *address = &((socket_link *)link)->address;
    dio_host_socket_close(link);
    dio_host_socket_open(link, address->secure, address->host, address->path, DIO_MAX_LINK_BYTES);
}

static dio_link_state poll_socket(dio_link *link, double seconds) {
    (void)seconds;
    return dio_host_socket_state(link);
}

static void send_message(dio_link *link, dio_message message) {
    dio_host_socket_send(link, message.bytes.data, message.bytes.size, message.binary);
}

static bool receive(dio_link *link, dio_message *message) {
    dio_buffer *buffer = &((socket_link *)link)->message;
    int head = dio_host_socket_peek(link);
    if (head < 0) {
        return false;
    }
    buffer->size = 0;
    if (!dio_buffer_extend(buffer, (size_t)head / 2)) {
        dio_buffer_free(buffer);
        dio_host_socket_close(link);
        return false;
    }
    dio_host_socket_take(link, buffer->data);
    *message = (dio_message){dio_buffer_bytes(buffer), head & 1};
    return true;
}

static void destroy(dio_link *link) {
    dio_host_socket_close(link);
    dio_buffer_free(&((socket_link *)link)->message);
    dio_free(link);
}

dio_link *dio_link_socket(const char *url, const char *program, dio_error *error) {
    (void)program;
    socket_link *s = dio_new(socket_link);
    if (s ? !dio_socket_address_read(url, &s->address, error) : !dio_fail_memory(error)) {
        dio_free(s);
        return NULL;
    }
    s->link = (dio_link){open_socket, poll_socket, send_message, receive, destroy};
    return &s->link;
}
