/* What the parts of a client share. */
#ifndef DIO_NET_CLIENT_H
#define DIO_NET_CLIENT_H

#include "base/map.h"
#include "net/wire.h"

enum {
    DIO_MOST_UNACKNOWLEDGED = 64, /* inputs: 3.2 s. With more, the player waits for the server */
    DIO_MOST_NEWS = 128,
    DIO_NEWS_KEPT_FROM_VOICE = 32,
    DIO_PEER_SAMPLES = 8,
    DIO_MOST_TALKERS = 6
};

typedef struct dio_peer_sample {
    double tick;
    dio_dvec3 feet;
    float heading;
    uint8_t gait;
    bool dashing;
} dio_peer_sample;

typedef struct dio_peer {
    dio_player player;
    dio_peer_sample samples[DIO_PEER_SAMPLES]; /* the oldest first */
    uint32_t sample_count;
} dio_peer;

typedef struct dio_prediction {
    dio_walker walker;
    struct dio_predicted_tick {
        dio_walker_input input;
        dio_walker result;
    } history[DIO_MOST_UNACKNOWLEDGED + 1];
    uint32_t sent, acknowledged; /* the numbers of inputs */
    dio_walker told;             /* the server's latest word, not yet acted on if `is_told` */
    bool is_told;
    bool jump, dash; /* presses that wait for a tick */
    float owed_seconds;
    dio_vec3 error; /* of the drawn body from the predicted one */
    dio_dvec3 last_feet;
} dio_prediction;

struct dio_client {
    dio_client_desc desc;
    dio_land_plan plan;
    dio_land *land;
    dio_client_state state;
    dio_client_stats stats;
    dio_json_writer frame;

    bool linked, welcomed;
    bool broken; /* a frame could not be used, so the land may be out of step */
    float quiet_seconds, retry_seconds;
    uint32_t failures;
    bool stale[DIO_CHUNK_COUNT]; /* held over from the last connection */
    dio_weather_clock clock;

    dio_player self;
    dio_profile profile;
    bool has_profile, voice_on;
    uint32_t pieces, deeds;
    dio_prediction prediction;

    DIO_ARRAY(dio_peer) peers;
    dio_map peer_of;
    double latest_tick, shown_tick; /* of the server */

    struct dio_talker {
        uint64_t id;
        uint32_t number;
    } talkers[DIO_MOST_TALKERS];
    uint16_t spoken;

    dio_news news[DIO_MOST_NEWS];
    uint32_t first_news, news_count;
};

/* ---- client.c ---- */

void dio_client_send_frame(dio_client *client);
dio_news *dio_client_report(dio_client *client, dio_news_kind kind, uint64_t who, const char *text);

/* ---- frames.c ---- */

void dio_client_receive(dio_client *client, dio_message message);

/* ---- prediction.c ---- */

void dio_prediction_reset(dio_client *client, const dio_walker *walker);
void dio_prediction_update(dio_client *client, const dio_walker_input *input, float seconds);

/* ---- peers.c ---- */

dio_peer *dio_peer_find(const dio_client *client, uint64_t id);
dio_peer *dio_peer_add(dio_client *client, uint64_t id); /* NULL when memory is out */
void dio_peer_remove(dio_client *client, dio_peer *peer);
void dio_peer_push(dio_peer *peer, dio_peer_sample sample);

/* Ends a snapshot: whoever is in view and was not in it has not moved. */
void dio_peers_advance(dio_client *client, double tick);
void dio_peers_show(dio_client *client, float seconds);

#endif
