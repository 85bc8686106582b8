/* A player's side of a realm: the land as it arrives, their own body ahead of the server, and everyone else
 * just behind it. It draws nothing. docs/multiplayer.md is the manual. Link diorama::net.
 *
 *     client = dio_client_create(&(dio_client_desc){plan, dio_link_socket(url, "My Game", &error)});
 *
 *     dio_client_update(client, &input, seconds);          // each frame
 *     draw(dio_client_land(client), dio_client_self(client));
 *     for (dio_news news; dio_client_news(client, &news);) show(&news);
 */
#ifndef DIORAMA_CLIENT_H
#define DIORAMA_CLIENT_H

#include <diorama/building.h>
#include <diorama/link.h>
#include <diorama/walker.h>
#include <diorama/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_NAME_LETTERS 20
#define DIO_MAX_CHAT_LETTERS 120
#define DIO_NEWS_BYTES 1024
#define DIO_MAX_SPEECH_BYTES 400

typedef struct dio_client dio_client;

/* How a player looks. What the three numbers mean is the game's affair. */
typedef struct dio_profile {
    char name[4 * DIO_MAX_NAME_LETTERS + 1];
    uint8_t character, outfit;
    bool beard;
} dio_profile;

typedef struct dio_client_desc {
    const dio_land_plan *plan; /* with the server's kinds and areas. It outlives the client */
    dio_link *link;            /* the client's from now on, even if creating it fails */
    int32_t ring;              /* how many chunks to hold on each side: from 2, the default, to 4 */
    bool horizon;              /* also fetch the far view, and every chunk that has authored props */
} dio_client_desc;

typedef enum dio_client_state {
    DIO_CLIENT_CONNECTING, /* or again, after a break, for as long as it takes. The land stays meanwhile */
    DIO_CLIENT_PLAYING,
    DIO_CLIENT_ENDED, /* by a login elsewhere, or a server with another plan. The last news says which */
} dio_client_state;

/* NULL when memory is out, or without a link. */
dio_client *dio_client_create(const dio_client_desc *desc);
void dio_client_destroy(dio_client *client);

/* Reads what has arrived, and runs the ticks that are due, five at most. A press in `input` is kept for the
 * next tick, so pass it only once. */
dio_client_state dio_client_update(dio_client *client, const dio_walker_input *input, float seconds);

/* It lasts as long as the client. When it is first playing, the chunks around the player and any far view are
 * in. */
const dio_land *dio_client_land(const dio_client *client);
dio_weather_clock dio_client_clock(const dio_client *client);
void dio_client_set_ring(dio_client *client, int32_t ring);

/* ---- People ---- */

typedef struct dio_player {
    uint64_t id;
    dio_profile profile;
    uint32_t color; /* 0xRRGGBB, for nameplates and plots */
    bool in_view;   /* among the nearest 64; otherwise the rest is as last seen */
    dio_pose pose;  /* of the feet, to draw now */
    float speed;
    const char *gait; /* as dio_walker_gait gives */
    bool dashing;
} dio_player;

/* These last until the next update. */
const dio_player *dio_client_self(const dio_client *client);
const dio_player *dio_client_player(const dio_client *client, uint64_t id); /* NULL if not here */
uint32_t dio_client_peer_count(const dio_client *client);
const dio_player *dio_client_peer(const dio_client *client, uint32_t index);

/* The predicted body, as of the latest tick. Draw dio_client_self instead, which hides corrections. */
const dio_walker *dio_client_walker(const dio_client *client);

/* For dio_edit_aim and dio_edit_judge. */
dio_author dio_client_author(const dio_client *client);

/* ---- Requests. All but a profile and voice being on are dropped unless it is playing ---- */

void dio_client_edit(dio_client *client, const dio_edit *edit);
void dio_client_say(dio_client *client, const char *text); /* or "/time night", or "/weather rain" */
void dio_client_respawn(dio_client *client);
void dio_client_set_profile(dio_client *client, const dio_profile *profile);
void dio_client_set_voice(dio_client *client, bool on);
void dio_client_speak(dio_client *client, dio_bytes packet); /* relayed as it is, to those in earshot */

/* ---- What happened ---- */

typedef enum dio_news_kind {
    DIO_NEWS_CONNECTED,
    DIO_NEWS_DISCONNECTED, /* text */
    DIO_NEWS_JOINED,       /* who, and their name as text */
    DIO_NEWS_LEFT,         /* likewise */
    DIO_NEWS_CHAT,         /* who, text. The Oracle is not among the players */
    DIO_NEWS_SYSTEM,       /* text */
    DIO_NEWS_REFUSED,      /* text */
    DIO_NEWS_EDIT,         /* who, tool, place */
    DIO_NEWS_VOICE,        /* who, sequence, and a packet of `size` bytes in text */
} dio_news_kind;

typedef struct dio_news {
    dio_news_kind kind;
    uint64_t who;
    dio_tool tool;
    dio_dvec3 place;
    uint32_t sequence, size;
    char text[DIO_NEWS_BYTES];
} dio_news;

/* Takes the oldest. Of those that nobody takes, the last 128 are kept, and voice never pushes one out. */
bool dio_client_news(dio_client *client, dio_news *news);

typedef struct dio_client_stats {
    uint64_t ticks;
    uint64_t mispredictions; /* times that the server's body differed by so much as a bit */
    uint64_t connections;
    uint32_t unacknowledged; /* inputs, now */
} dio_client_stats;

dio_client_stats dio_client_get_stats(const dio_client *client);

#ifdef __cplusplus
}
#endif

#endif
