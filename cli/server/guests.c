/* Guest identities. A cookie is a random id and its HMAC under the realm's secret, so the server keeps no
 * list. */
#include "server.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Static_assert(crypto_auth_KEYBYTES == DIO_SECRET_BYTES, "the secret is the key");

enum {
    NAME_BYTES = sizeof "dio_01234567=" - 1,
    SIGNATURE_DIGITS = 2 * crypto_auth_BYTES,
    PAIR_BYTES = NAME_BYTES + ID_DIGITS + 1 + SIGNATURE_DIGITS
};

static void sign(const server *s, const char *text, char digits[SIGNATURE_DIGITS + 1]) {
    uint8_t signature[crypto_auth_BYTES];
    crypto_auth(signature, (const uint8_t *)text, strlen(text), dio_realm_secret(s->realm));
    sodium_bin2hex(digits, SIGNATURE_DIGITS + 1, signature, sizeof signature);
}

/* A browser shares cookies between the ports of a host, so each realm's has a name of its own. */
static void spell_pair(const server *s, uint64_t id, char pair[PAIR_BYTES + 1]) {
    char digits[SIGNATURE_DIGITS + 1];
    sign(s, "name", digits);
    snprintf(pair, PAIR_BYTES + 1, "dio_%.8s=%016" PRIx64 ".", digits, id);
    sign(s, pair, digits);
    memcpy(pair + PAIR_BYTES - SIGNATURE_DIGITS, digits, sizeof digits);
}

uint64_t guest_identify(const server *s, const char *cookies) {
    char pair[PAIR_BYTES + 1];
    spell_pair(s, 0, pair);
    pair[NAME_BYTES] = 0;
    const char *given = strstr(cookies, pair);
    uint64_t id = 0;
    if (given && strlen(given) >= PAIR_BYTES) {
        id = strtoull(given + NAME_BYTES, NULL, 16);
        spell_pair(s, id, pair);
        id = sodium_memcmp(given, pair, PAIR_BYTES) == 0 ? id : 0;
    }
    while (id == 0 || id == DIO_ORACLE_ID) {
        randombytes_buf(&id, sizeof id);
    }
    return id;
}

void guest_cookie(const server *s, uint64_t id, bool secure, char header[FIELD_BYTES]) {
    char pair[PAIR_BYTES + 1];
    spell_pair(s, id, pair);
    snprintf(header, FIELD_BYTES, "%s; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax%s", pair,
             secure ? "; Secure" : "");
}

bool list_next(const char **list, char item[FIELD_BYTES]) {
    if (!*list || !*(*list += strspn(*list, ", "))) {
        return false;
    }
    size_t length = strcspn(*list, ", ");
    snprintf(item, FIELD_BYTES, "%.*s", (int)length - ((*list)[length - 1] == '/'), *list);
    *list += length;
    return true;
}

bool list_has(const char *list, const char *item) {
    for (char listed[FIELD_BYTES]; list_next(&list, listed);) {
        if (strcasecmp(listed, item) == 0) {
            return true;
        }
    }
    return false;
}
