#ifndef DIO_APP_HOST_HOST_H
#define DIO_APP_HOST_HOST_H

#include "app/app.h"
#include "base/pool.h"
#include "store/records.h"

#include <diorama/host.h>

/* A call as it is asked for. The texts are the caller's. */
typedef struct dio_host_request {
    dio_call_desc call;
    const char *value;      /* the JSON text of params.value, if the caller has it */
    const char *text_key;   /* the member of the result that is the reply's text */
    const char *capability; /* what the host must have listed */
    const char *lacking;    /* the code when it has not */
} dio_host_request;

typedef enum dio_call_stage {
    DIO_CALL_QUEUED, /* until the handshake ends */
    DIO_CALL_SENT,
    DIO_CALL_ANSWERED, /* the game sees that from the next frame, so that it cannot come to rely on less */
    DIO_CALL_SETTLED,
} dio_call_stage;

typedef struct dio_host_exchange {
    dio_call_stage stage;
    bool released;
    dio_arena arena;
    dio_host_request request; /* with its texts in the arena */
    dio_document *params;
    dio_document *result;
    dio_json value;
    dio_reply reply;
} dio_host_exchange;

struct dio_host {
    dio_app *app;
    dio_arena arena;
    const char *name;
    const char *file;
    bool design_mode;
    const char *scene;

    bool greeted;
    dio_identity identity;
    dio_document *welcome; /* the host's init message */
    dio_records *records;  /* opened at first need */

    dio_pool pool;
    DIO_ARRAY(dio_host_exchange *) exchanges; /* by slot */
    dio_indices queue;                        /* slots, in the order asked */
};

/* ---- host.c ---- */

/* Ends the handshake with the host's init message, or with NULL when there is no host. */
void dio_host_welcome(dio_host *host, const char *message, const char *own_locale);

/* ---- calls.c ---- */

dio_call dio_host_ask(dio_host *host, const dio_host_request *request);

/* A call that has failed already, with the code "INVALID_ARGUMENT". */
dio_call dio_host_refuse(dio_host *host, const char *method, const char *message);

/* Answers a call that is under way: with a code and a message, or with NULL and the result's JSON. */
void dio_host_answer(dio_host *host, uint32_t slot, const char *code, const char *text);

void dio_host_send_queue(dio_host *host);

/* Shows the game the answers that have come. Returns whether no call is under way. */
bool dio_host_settle(dio_host *host);
void dio_host_free_calls(dio_host *host);

/* ---- shelves.c ---- */

/* Answers a call on saves or game data, unless that is for the host to do. Returns whether it did. */
bool dio_host_serve(dio_host *host, uint32_t slot);

/* ---- desktop/host_link.c, web/host_link.c: the way to the host ---- */

/* Reads the address, and calls dio_host_welcome now or later. */
void dio_link_open(dio_host *host);
void dio_link_close(dio_host *host);

/* Later calls dio_host_answer, once. */
void dio_link_send(dio_host *host, uint32_t slot, const dio_call_desc *call);

/* Where this machine keeps the saves of `name`. NULL on failure. */
dio_records *dio_link_open_records(const dio_host *host, const char *name, dio_error *error);

#endif
