/* What the parts of a realm share. */
#ifndef DIO_NET_REALM_H
#define DIO_NET_REALM_H

#include "base/mailbox.h"
#include "base/map.h"
#include "base/sort.h"
#include "net/wire.h"

enum {
    DIO_SAVE_VERSION = 1,
    DIO_MOST_COMMANDS = 64,
    DIO_MOST_IN_VIEW = 64,
    DIO_POSE_BYTES = 128,
    DIO_MOST_HEARD = 6,
    DIO_FEED_LINES = 12,
    DIO_ORACLE_LETTERS = 220,
};

/* An allowance that refills with time. A zeroed one is full. */
typedef struct dio_bucket {
    float spent;
    uint64_t tick;
} dio_bucket;

/* A player, here or not. */
typedef struct dio_account {
    uint64_t id;
    dio_profile profile;
    dio_dvec3 feet;
    float heading;
    enum {
        DIO_AT_SPAWN,
        DIO_AT_FEET,
        DIO_ON_GROUND, /* at the feet's X and Z */
    } start;
    uint32_t pieces, deeds; /* with edits that are not committed yet */
    dio_bucket edits, words, respawns, greetings;
    bool unsaved;
    bool worth_keeping; /* a visitor who did nothing leaves nothing */
    dio_seat *seat;
} dio_account;

/* Inputs and edits wait in one queue, so that an edit is judged from where its author saw themselves stand.
 */
typedef struct dio_command_in_line {
    uint32_t number; /* of an input; zero for an edit */
    union {
        dio_walker_input input;
        dio_edit edit;
    };
} dio_command_in_line;

typedef struct dio_sighting {
    uint64_t id;
    uint32_t index, stamp;
} dio_sighting;

struct dio_seat {
    dio_realm *realm;
    uint64_t id;
    uint32_t index; /* in the realm's seats */
    bool is_operator, closed;
    uint32_t color; /* in seats.c's table */
    dio_mailbox mail;
    uint64_t heard_tick;
    dio_bucket frames, packets, strikes, speech;

    /* bodies.c */
    dio_walker walker;
    dio_walker_input held; /* by a client that does not number its inputs */
    dio_command_in_line commands[DIO_MOST_COMMANDS];
    uint32_t first_command, command_count;
    uint32_t received, stepped; /* the numbers of the latest inputs */
    dio_bucket steps;
    uint32_t starved_ticks;
    bool resting; /* an idle step would change nothing */
    bool moved;   /* since its client was last told */
    bool in_gate;

    /* streaming.c */
    bool holds[DIO_CHUNK_COUNT];
    int32_t chunk_x, chunk_z, ring;
    uint32_t far_row;
    bool wants_far, wants_landmarks, asked_view, satisfied, ready;

    /* snapshot.c */
    char pose[DIO_POSE_BYTES]; /* as it is sent */
    uint32_t pose_size, pose_stamp;
    dio_sighting view[DIO_MOST_IN_VIEW];
    uint32_t view_count;
    float view_squared; /* the distance within which the next search looks first */

    /* voice.c */
    bool voice_on;
    dio_sighting heard[DIO_MOST_HEARD];
    uint32_t heard_count;
};

typedef struct dio_chunk_record {
    dio_land_chunk *draft; /* with edits that are not committed yet, or NULL */
    bool unwritten;        /* the draft has edits that are in no write yet */
    bool unreadable;
    bool far_untold;  /* its far view has changed since those who do not hold it were told */
    dio_buffer frame; /* the committed chunk's, once it has been sent */
    uint64_t used_tick;
} dio_chunk_record;

/* An edit's effect on one chunk. Its frame, without the closing brace, is in the group's mailbox. */
typedef struct dio_announcement {
    uint32_t chunk;
    uint64_t author, owner;
    int32_t pieces, deeds; /* that the owner gained */
    bool first;            /* of its edit */
} dio_announcement;

/* Edits that are committed together. */
typedef struct dio_group {
    DIO_ARRAY(dio_announcement) announcements;
    dio_mailbox frames;
    DIO_ARRAY(dio_land_chunk *) chunks;
    DIO_ARRAY(dio_account) accounts;
    bool with_header;
} dio_group;

typedef struct dio_line {
    double at;
    uint64_t who;
    char name[4 * DIO_MAX_NAME_LETTERS + 1];
    char text[4 * DIO_ORACLE_LETTERS + 1];
} dio_line;

typedef struct dio_oracle {
    const char *name; /* NULL if there is none */
    dio_dvec3 place;
    dio_vec2 gate_from, gate_to;
    uint64_t quiet_until;
    uint64_t asked_by; /* while the model is thinking */
    uint64_t greeting, greet_by;
    uint32_t turn;
} dio_oracle;

struct dio_realm {
    dio_realm_desc desc;
    char name[64];
    dio_land_plan plan;
    dio_realm_state state;
    dio_error failure;
    dio_realm_stats stats;
    uint64_t tick;
    dio_json_writer frame;

    dio_land *land; /* as committed: what bodies walk on and clients are sent */
    dio_chunk_record chunks[DIO_CHUNK_COUNT];
    dio_group pending, writing;
    bool write_under_way, header_unsaved, writes_failing;
    uint64_t written_tick;

    DIO_ARRAY(dio_account) accounts;
    dio_map account_of;
    dio_seat *seats[DIO_MAX_SEATS];
    uint32_t seat_limit; /* past the last one in use */
    uint32_t pose_stamps;

    dio_line feed[DIO_FEED_LINES];
    uint32_t lines_said;
    dio_oracle oracle;
};

/* Visits the seats that are in play. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name */
#define dio_seats_each(seat, realm)                                                                          \
    for (dio_seat *seat = dio_seat_from(realm, 0); seat; (seat) = dio_seat_from(realm, (seat)->index + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline dio_seat *dio_seat_from(const dio_realm *realm, uint32_t index) {
    while (index < realm->seat_limit && (!realm->seats[index] || realm->seats[index]->closed)) {
        index++;
    }
    return index < realm->seat_limit ? realm->seats[index] : NULL;
}

static inline dio_dvec3 dio_seat_feet(const dio_seat *seat) {
    return dio_dvec3_offset(seat->walker.body.position, (dio_vec3){0, -DIO_WALKER_HEIGHT / 2, 0});
}

/* ---- realm.c ---- */

void dio_realm_fail(dio_realm *realm, const dio_error *cause);
bool dio_bucket_take(dio_bucket *bucket, const dio_realm *realm, float per_second, float burst);

/* ---- seats.c. An account moves whenever one is added or removed ---- */

dio_account *dio_account_find(const dio_realm *realm, uint64_t id);
dio_account *dio_account_open(dio_realm *realm, uint64_t id); /* NULL when memory is out */
dio_seat *dio_seat_of(const dio_realm *realm, uint64_t id);
void dio_seat_send(dio_seat *seat, dio_message message);
void dio_realm_broadcast(dio_realm *realm, dio_message message);

/* A frame of one text: reject or kicked and its reason, or system and its text. */
void dio_seat_tell(dio_seat *seat, const char *tag, const char *text);
void dio_seat_kick(dio_seat *seat, const char *reason, bool for_good);
void dio_seat_introduce(dio_seat *seat);

/* ---- bodies.c ---- */

void dio_seat_place(dio_seat *seat);
void dio_seat_enqueue(dio_seat *seat, const dio_command_in_line *command);
void dio_seat_tick(dio_seat *seat);

/* ---- streaming.c ---- */

/* Puts a chunk in the committed land. */
bool dio_realm_put(dio_realm *realm, const dio_land_chunk *chunk, dio_error *error);

/* Gives a chunk that was generated or read the authored props that it lacks. For dio_free; NULL when memory
 * is out. */
dio_land_chunk *dio_realm_furnish(const dio_realm *realm, const dio_land_chunk *chunk);
void dio_realm_load_around(dio_realm *realm, dio_dvec3 place);
void dio_realm_stream(dio_realm *realm);

/* ---- edits.c, ledger.c and restore.c ---- */

void dio_seat_edit(dio_seat *seat, const dio_edit *edit);
void dio_ledger_settle(dio_realm *realm, bool wait);
void dio_ledger_submit(dio_realm *realm, bool everything);
void dio_ledger_free(dio_realm *realm);
void dio_realm_restore(dio_realm *realm, const dio_buffer *batch);

/* ---- snapshot.c and voice.c ---- */

void dio_realm_snapshot(dio_realm *realm);

/* Keeps the nearest `most`, in any order, of items whose keys are distances. Returns how many that is. */
uint32_t dio_keep_nearest(dio_sort_item *items, uint32_t count, uint32_t most);
void dio_voice_pair(dio_realm *realm);
void dio_voice_relay(dio_seat *seat, dio_bytes packet);

/* ---- chat.c and oracle.c ---- */

void dio_seat_say(dio_seat *seat, const char *text);
void dio_realm_say(dio_realm *realm, uint64_t who, const char *name, const char *text, uint64_t to);
void dio_realm_set_sky(dio_realm *realm, dio_time_mode time, dio_weather_mode weather);
bool dio_oracle_begin(dio_realm *realm, dio_error *error);
void dio_oracle_hear(dio_seat *speaker, const char *text);
void dio_oracle_tick(dio_realm *realm);

#endif
