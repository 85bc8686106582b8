#include "platform/socket.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool is_plain(const char *url) {
    while (*url > ' ' && *url <= '~' && !strchr("@#\\", *url)) {
        url++;
    }
    return !*url;
}

bool dio_socket_address_read(const char *url, dio_socket_address *address, dio_error *error) {
    static const char *const SCHEMES[] = {"ws://", "wss://", "http://", "https://"};
    *address = (dio_socket_address){0};
    const char *rest = url;
    for (size_t i = 0; i < DIO_COUNT(SCHEMES); i++) {
        if (dio_text_starts_folded(url, SCHEMES[i])) {
            rest += strlen(SCHEMES[i]);
            address->secure = i & 1;
        }
    }
    size_t host = strcspn(rest, "/?");
    if ((rest == url ? *url != '/' : host == 0) || !is_plain(url) || strlen(url) >= DIO_URL_BYTES) {
        return dio_fail(error, DIO_ERROR_ARGUMENT,
                        "\"%.80s\" is not a server's address, such as http://127.0.0.1:8080", url);
    }
    const char *path = rest + host;
    memcpy(address->host, rest, host);
    snprintf(address->path, sizeof address->path, "%s",
             path[0] == '/' && path[1] && path[1] != '?' ? path : "/api/ws");
    return true;
}
