/* A realm on the town's plan, and clients on simulated links to it. */
#ifndef DIO_TESTS_PARTY_H
#define DIO_TESTS_PARTY_H

#include "support/test.h"

#include "base/array.h"
#include "net/wire.h"

#include <diorama/random.h>

#define FRAME_SECONDS (1.0f / 60)
#define FIELD ((dio_vec2){10, 10}) /* level, and not protected */

typedef struct parcel {
    double due;
    dio_buffer bytes;
    bool binary;
} parcel;

typedef DIO_ARRAY(parcel) parcels;

typedef struct guest {
    dio_link link;
    struct party *party;
    uint64_t id;
    dio_seat *seat;
    dio_client *client;
    dio_walker_input input;
    double delay, jitter; /* seconds, each way */
    bool hidden;          /* its client gets no frames, and so does not read */
    parcels up, down;
    dio_buffer delivered;
    dio_buffer heard; /* all of its news, a line for each */
} guest;

typedef struct party {
    dio_document *documents[3];
    dio_land_plan *plan;
    dio_realm *realm;
    guest guests[4];
    uint32_t count, frames;
    dio_random chance;
} party;

/* Without `wild`, nothing grows. */
void party_read_plan(party *p, bool wild);

/* `desc` needs no plan, spawn or script. */
void party_open(party *p, dio_realm_desc desc);
void party_close_realm(party *p);
void party_end(party *p);

/* Returns once it is playing. */
guest *party_join(party *p, uint64_t id, dio_vec2 place);
void party_run(party *p, double seconds);

/* Sends an edit, waits, and returns the refusal's text, or "". */
const char *guest_edit(guest *g, dio_edit edit);

/* What it has been told since the last call. It lasts until the party next runs. */
const char *guest_news(guest *g);
dio_edit party_piece(const party *p, const char *kind, float x, float z, float height, int quarters);

/* The newest prop of the chunk there. */
const dio_prop *newest_prop(const dio_land *land, double x, double z);

/* That its realm is the one in tests/formats/specimens. */
void assert_holds_specimen(party *p);

/* Of the loaded chunks that both have. Returns how many those are. */
int assert_same_land(const dio_land *a, const dio_land *b);

#endif
