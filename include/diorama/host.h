/* The page that hosts a game: who is playing, their saves, and the host's other services. docs/host.md is the
 * manual.
 *
 * With no host the same calls work standalone. Saves are then kept in the browser, or in a file on the
 * desktop, and a call that needs a host fails with the code "UNAVAILABLE".
 *
 * A call returns a handle at once, and its reply comes in a later frame. `loaded` waits for the calls that
 * `start` made, so a game asks for its save in one and reads it in the other. */
#ifndef DIORAMA_HOST_H
#define DIORAMA_HOST_H

#include <diorama/app.h>
#include <diorama/json.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dio_host dio_host;
DIO_HANDLE(dio_call);

typedef struct dio_host_desc {
    const char *name; /* whose saves they are, with no host; NULL means the app's title */
    const char *file; /* the desktop's database, unless --saves names one. NULL means one in the user's data
                         folder or, in a headless run, memory */
} dio_host_desc;

/* The app's host. The first call greets it. NULL when memory is out, which the calls below accept. */
dio_host *dio_app_host(dio_app *app);

/* The same, with choices that only the first call can make. */
dio_host *dio_app_host_with(dio_app *app, const dio_host_desc *desc);

/* ---- Who is playing ---- */

/* All of it is the host's or the player's own text. */
typedef struct dio_identity {
    bool hosted;
    const char *game_id; /* "standalone" with no host */
    const char *locale;  /* such as "en-US" */
    const char *user_id; /* NULL when nobody is signed in */
    const char *user_name;
    const char *avatar;       /* an address, or NULL */
    const char *realtime_url; /* or NULL */
} dio_identity;

/* NULL until the host has answered, or is known to be absent. It lasts as long as the app. */
const dio_identity *dio_host_identity(const dio_host *host);

/* Whether the host listed a capability, such as "realtime". */
bool dio_host_can(const dio_host *host, const char *capability);

/* What the page's address asks for, which is known at once: the authored scene with no play and no saves, and
 * which scene, or NULL. */
bool dio_host_design_mode(const dio_host *host);
const char *dio_host_scene(const dio_host *host);

/* ---- Calls. Each copies what it is given. The handle is null only when memory is out ---- */

typedef enum dio_shelf {
    DIO_SHELF_SAVES,     /* this player's, for this game */
    DIO_SHELF_GAME_DATA, /* shared by all who play it */
} dio_shelf;

/* A value is any JSON text. Its version is 1 when first set, and one more after each change. */
dio_call dio_host_get(dio_host *host, dio_shelf shelf, const char *key);
dio_call dio_host_set(dio_host *host, dio_shelf shelf, const char *key, const char *json);

/* Fails with "VERSION_MISMATCH" unless the value still has that version. Zero means that it is not set. */
dio_call dio_host_set_if(dio_host *host, dio_shelf shelf, const char *key, const char *json,
                         uint64_t version);

/* Their results are {"deleted": bool} and {"keys": [text]}. */
dio_call dio_host_delete(dio_host *host, dio_shelf shelf, const char *key);
dio_call dio_host_list(dio_host *host, dio_shelf shelf);

/* Asks the host's language model. Zero tokens leaves the length to the host. A refusal is a failure whose
 * code is the host's reason, such as "SIGN_IN_REQUIRED". */
dio_call dio_host_complete(dio_host *host, const char *prompt, uint32_t max_tokens);

/* A token for one connection to the identity's `realtime_url`. `purpose` may be NULL. */
dio_call dio_host_realtime_token(dio_host *host, const char *purpose);

typedef struct dio_call_desc {
    const char *method;
    const char *params;    /* JSON text, or NULL */
    float timeout_seconds; /* from when it is sent; zero means 10 */
} dio_call_desc;

/* Any method of the host's. */
dio_call dio_host_call(dio_host *host, const dio_call_desc *desc);

/* ---- Replies ---- */

typedef struct dio_reply {
    const char *code;       /* NULL on success; otherwise such as "TIMEOUT". docs/host.md lists them */
    const char *message;    /* why it failed, or "" */
    const char *json;       /* the whole result; "null" after a failure */
    const dio_json *result; /* the same, parsed. Neither this nor `value` is ever NULL */
    const dio_json *value;  /* of a get: DIO_JSON_ABSENT when the key is not set */
    uint64_t version;       /* of a get or a set; zero when there is none */
    const char *text;       /* a completion or a token, or "" */
} dio_reply;

/* NULL while the call is under way, and for a null or stale handle. It lasts until the call is released. */
const dio_reply *dio_host_reply(const dio_host *host, dio_call call);

/* Every call is released once, or else when the app ends. One that is under way carries on, and a failure is
 * then logged, so dio_host_release(host, dio_host_set(...)) is a whole save. */
void dio_host_release(dio_host *host, dio_call call);

#ifdef __cplusplus
}
#endif

#endif
