#ifndef DIO_PLATFORM_SOCKET_H
#define DIO_PLATFORM_SOCKET_H

#include <diorama/link.h>

enum {
    DIO_URL_BYTES = 256
};

typedef struct dio_socket_address {
    bool secure;
    char host[DIO_URL_BYTES]; /* as written, with any port; empty for a page's own site */
    char path[DIO_URL_BYTES];
} dio_socket_address;

bool dio_socket_address_read(const char *url, dio_socket_address *address, dio_error *error);

#endif
