/* What a server sends. A frame with an unknown tag is skipped, so that servers can gain new ones. */
#include "net/client/client.h"

#include <string.h>

#define CLOCK_JUMP_SECONDS 2.0
#define CLOCK_PULL 0.05 /* of the difference, for each snapshot */

static void end_session(dio_client *client, const char *reason) {
    client->state = DIO_CLIENT_ENDED;
    dio_client_report(client, DIO_NEWS_DISCONNECTED, 0, reason);
}

/* Returns whether it is someone new. */
static bool meet(dio_client *client, const dio_json *at) {
    uint64_t id = dio_wire_read_id(at, "id");
    bool fresh = id != client->self.id && !dio_peer_find(client, id);
    dio_peer *peer = fresh ? dio_peer_add(client, id) : dio_peer_find(client, id);
    if (fresh && !peer) {
        client->broken = true;
        return false;
    }
    dio_player *player = peer ? &peer->player : &client->self;
    player->profile = dio_wire_read_profile(at);
    dio_color_parse(dio_json_string(at, "color", "#ffffff"), &player->color);
    if (fresh) {
        player->pose.position = dio_wire_read_place(at);
    }
    return fresh;
}

static void on_budget(dio_client *client, const dio_json *at) {
    client->pieces = (uint32_t)dio_json_uint(at, "pieces", UINT32_MAX, client->pieces);
    client->deeds = (uint32_t)dio_json_uint(at, "deeds", UINT32_MAX, client->deeds);
}

static void on_welcome(dio_client *client, const dio_json *at) {
    dio_json world = dio_json_object(at, "world");
    if (dio_json_number(at, "protocol", 0) != DIO_PROTOCOL ||
        dio_wire_read_id(&world, "plan") != dio_plan_fingerprint(&client->plan)) {
        end_session(client, "This server runs another version of the world.");
        return;
    }
    uint32_t seed = (uint32_t)dio_json_uint(&world, "seed", UINT32_MAX, 0);
    if (seed != client->plan.seed && client->stats.connections > 0) {
        end_session(client, "This server now runs another world.");
        return;
    }
    client->plan.seed = seed;
    dio_json self = dio_json_object(at, "self");
    dio_json players = dio_json_array(at, "players");
    client->self.id = dio_wire_read_id(&self, "id");
    client->peers.count = 0;
    dio_map_free(&client->peer_of);
    meet(client, &self);
    dio_json_each (player, &players) {
        meet(client, &player);
    }
    client->clock = (dio_weather_clock){dio_json_number(at, "now", 0) / 1000,
                                        dio_json_choice(at, "timeOfDay", DIO_TIME_NAMES, 0),
                                        dio_json_choice(at, "weather", DIO_WEATHER_NAMES, 0)};
    on_budget(client, at);
    dio_walker walker = {0};
    dio_wire_read_body(at, "body", &walker);
    dio_prediction_reset(client, &walker);
    memset(client->stale, true, sizeof client->stale);
    memset(client->talkers, 0, sizeof client->talkers);
    client->latest_tick = client->shown_tick = 0;
    client->welcomed = true;
    client->stats.connections++;
}

static void on_ready(dio_client *client, const dio_json *at) {
    (void)at;
    for (int32_t index = 0; index < DIO_CHUNK_COUNT; index++) {
        if (client->stale[index]) {
            dio_land_drop(client->land, index % DIO_LAND_CHUNKS + DIO_FIRST_CHUNK,
                          index / DIO_LAND_CHUNKS + DIO_FIRST_CHUNK);
        }
    }
    if (client->state == DIO_CLIENT_CONNECTING && client->welcomed) {
        client->state = DIO_CLIENT_PLAYING;
        client->failures = 0;
        dio_client_report(client, DIO_NEWS_CONNECTED, client->self.id, "");
    }
}

static void on_join(dio_client *client, const dio_json *at) {
    dio_json player = dio_json_object(at, "player");
    if (meet(client, &player)) {
        dio_client_report(client, DIO_NEWS_JOINED, dio_wire_read_id(&player, "id"),
                          dio_json_string(&player, "name", ""));
    }
}

static void on_leave(dio_client *client, const dio_json *at) {
    dio_peer *peer = dio_peer_find(client, dio_wire_read_id(at, "id"));
    if (peer) {
        dio_client_report(client, DIO_NEWS_LEFT, peer->player.id, peer->player.profile.name);
        dio_peer_remove(client, peer);
    }
}

static void on_state(dio_client *client, const dio_json *at) {
    double tick = dio_json_number(at, "k", 0);
    dio_json gone = dio_json_array(at, "gone");
    dio_json_each (id, &gone) {
        dio_peer *peer = dio_peer_find(client, dio_wire_read_id(&id, NULL));
        if (peer) {
            peer->sample_count = 0;
        }
    }
    dio_json players = dio_json_array(at, "players");
    dio_json_each (player, &players) {
        dio_peer *peer = dio_peer_find(client, dio_wire_read_id(&player, "id"));
        if (peer) {
            dio_peer_push(peer,
                          (dio_peer_sample){tick, dio_wire_read_place(&player),
                                            dio_wire_angle(dio_clamp(dio_json_float(&player, "a", 0), -4, 4)),
                                            (uint8_t)dio_json_uint(&player, "g", DIO_GAITS - 1, 0),
                                            dio_json_bool(&player, "d", false)});
        }
    }
    dio_peers_advance(client, tick);
    double drift = dio_json_number(at, "now", 0) / 1000 - client->clock.seconds;
    client->clock.seconds += fabs(drift) > CLOCK_JUMP_SECONDS ? drift : drift * CLOCK_PULL;

    dio_prediction *p = &client->prediction;
    uint32_t number = (uint32_t)dio_json_uint(at, "n", p->sent, 0);
    if (dio_json_member(at, "body").value && number >= p->acknowledged &&
        dio_wire_read_body(at, "body", &p->told)) {
        p->acknowledged = number;
        p->is_told = true;
    }
}

/* Frees the chunk. */
static void put_chunk(dio_client *client, dio_land_chunk *chunk) {
    client->broken |= !chunk || !dio_land_put(client->land, chunk, NULL);
    dio_free(chunk);
}

static void on_chunk(dio_client *client, const dio_json *at) {
    dio_land_chunk *chunk = dio_wire_read_chunk(at, &client->plan);
    if (chunk) {
        client->stale[dio_chunk_index(chunk->x, chunk->z)] = false;
    }
    put_chunk(client, chunk);
}

static int32_t read_chunk_number(const dio_json *at, const char *key) {
    return dio_wire_read_int(at, key, DIO_FIRST_CHUNK, DIO_FIRST_CHUNK + DIO_LAND_CHUNKS - 1);
}

static void on_unchunk(dio_client *client, const dio_json *at) {
    dio_land_drop(client->land, read_chunk_number(at, "cx"), read_chunk_number(at, "cy"));
}

static void on_far(dio_client *client, const dio_json *at) {
    uint32_t rows = dio_wire_read_far(at, &client->land->far_view);
    for (int32_t index = 0; rows == DIO_FAR_SIDE && index < DIO_CHUNK_COUNT; index++) {
        dio_land_restamp_far(client->land, index % DIO_LAND_CHUNKS + DIO_FIRST_CHUNK,
                             index / DIO_LAND_CHUNKS + DIO_FIRST_CHUNK);
    }
}

static void on_far_chunk(dio_client *client, const dio_json *at) {
    dio_far_patch patch;
    if (dio_wire_read_far_patch(at, &patch)) {
        dio_land_put_far_patch(client->land, read_chunk_number(at, "cx"), read_chunk_number(at, "cy"),
                               &patch);
    }
}

/* The chunk that a delta is for, at its new version. False if that is not held, or is no newer. */
static bool next_version(dio_client *client, const dio_json *at, dio_land_chunk *next) {
    const dio_land_chunk *held =
        dio_land_chunk_at(client->land, read_chunk_number(at, "cx"), read_chunk_number(at, "cy"));
    uint32_t version = (uint32_t)dio_json_uint(at, "v", UINT32_MAX, 0);
    if (!held || client->stale[dio_chunk_index(held->x, held->z)] || version <= held->version) {
        return false;
    }
    client->broken |= version != held->version + 1;
    *next = *held;
    next->version = version;
    return !client->broken;
}

static void report_edit(dio_client *client, const dio_json *at, dio_tool tool, dio_dvec3 place) {
    dio_news *news = dio_client_report(client, DIO_NEWS_EDIT, dio_wire_read_id(at, "by"), "");
    news->tool = tool;
    news->place = place;
}

static void on_terrain(dio_client *client, const dio_json *at) {
    dio_land_chunk next;
    if (!next_version(client, at, &next)) {
        return;
    }
    dio_json corners = dio_json_array(at, "edits");
    dio_json_each (pair, &corners) {
        dio_json item = dio_json_first(&pair);
        int32_t corner = dio_wire_read_int(&item, NULL, 0, DIO_CHUNK_CORNERS * DIO_CHUNK_CORNERS - 1);
        dio_json_next(&item);
        next.heights[corner / DIO_CHUNK_CORNERS][corner % DIO_CHUNK_CORNERS] =
            (int16_t)dio_wire_read_int(&item, NULL, INT16_MIN, INT16_MAX);
    }
    dio_json tiles = dio_json_array(at, "surface");
    dio_json_each (pair, &tiles) {
        dio_json item = dio_json_first(&pair);
        int32_t tile = dio_wire_read_int(&item, NULL, 0, DIO_CHUNK_TILES * DIO_CHUNK_TILES - 1);
        dio_json_next(&item);
        next.grounds[tile / DIO_CHUNK_TILES][tile % DIO_CHUNK_TILES] =
            (uint8_t)dio_wire_read_int(&item, NULL, 0, DIO_GROUND_COUNT - 1);
    }
    client->broken |= !dio_land_put(client->land, &next, NULL);
    float aim[2];
    if (dio_json_floats(at, "at", aim, 2)) {
        dio_dvec3 place = {aim[0], dio_land_height(client->land, aim[0], aim[1]), aim[1]};
        report_edit(client, at, dio_json_choice(at, "mode", DIO_TERRAFORM_NAMES, 0), place);
    }
}

static void on_place(dio_client *client, const dio_json *at) {
    dio_json member = dio_json_object(at, "piece");
    dio_land_chunk next;
    dio_prop piece;
    on_budget(client, at);
    if (next_version(client, at, &next) && dio_wire_read_prop(&member, &client->plan, &piece)) {
        put_chunk(client, dio_chunk_with(&next, &piece, 1));
        report_edit(client, at, DIO_TOOL_BUILD, piece.position);
    }
}

static void on_remove(dio_client *client, const dio_json *at) {
    const char *id = dio_json_string(at, "id", "");
    dio_land_chunk next;
    on_budget(client, at);
    if (!next_version(client, at, &next)) {
        return;
    }
    for (uint32_t i = 0; i < next.prop_count; i++) {
        if (strcmp(next.props[i].id, id) == 0) {
            report_edit(client, at, DIO_TOOL_DEMOLISH, next.props[i].position);
        }
    }
    put_chunk(client, dio_chunk_without(&next, id));
}

static void on_chat(dio_client *client, const dio_json *at) {
    dio_client_report(client, DIO_NEWS_CHAT, dio_wire_read_id(at, "id"), dio_json_string(at, "text", ""));
}

static void on_system(dio_client *client, const dio_json *at) {
    dio_client_report(client, DIO_NEWS_SYSTEM, 0, dio_json_string(at, "text", ""));
}

static void on_reject(dio_client *client, const dio_json *at) {
    dio_client_report(client, DIO_NEWS_REFUSED, 0, dio_json_string(at, "reason", ""));
}

/* One who has never been let in has no game to wait in, and is better told at once. */
static void on_kicked(dio_client *client, const dio_json *at) {
    const char *reason = dio_json_string(at, "reason", "");
    if (dio_json_bool(at, "retry", false) && client->stats.connections > 0) {
        dio_client_report(client, DIO_NEWS_SYSTEM, 0, reason);
    } else {
        end_session(client, reason);
    }
}

static void on_time(dio_client *client, const dio_json *at) {
    client->clock.time = dio_json_choice(at, "mode", DIO_TIME_NAMES, 0);
}

static void on_weather(dio_client *client, const dio_json *at) {
    client->clock.weather = dio_json_choice(at, "mode", DIO_WEATHER_NAMES, 0);
}

static void on_voice_peers(dio_client *client, const dio_json *at) {
    memset(client->talkers, 0, sizeof client->talkers);
    dio_json peers = dio_json_array(at, "peers");
    for (dio_json peer = dio_json_first(&peers); peer.value && peer.index < DIO_MOST_TALKERS;
         dio_json_next(&peer)) {
        client->talkers[peer.index] = (struct dio_talker){
            dio_wire_read_id(&peer, "id"), (uint32_t)dio_json_uint(&peer, "talker", UINT16_MAX, 0)};
    }
}

static void hear(dio_client *client, dio_bytes packet) {
    const size_t head = 5;
    if (packet.size <= head || packet.size > head + DIO_MAX_SPEECH_BYTES || packet.data[0] != DIO_VOICE_TAG) {
        return;
    }
    if (client->news_count >= DIO_MOST_NEWS - DIO_NEWS_KEPT_FROM_VOICE) {
        return; /* or in a slow frame a few speakers would push out a line of chat */
    }
    for (const struct dio_talker *talker = client->talkers; talker < client->talkers + DIO_MOST_TALKERS;
         talker++) {
        if (talker->id && talker->number == (uint32_t)(packet.data[1] << 8 | packet.data[2])) {
            dio_news *news = dio_client_report(client, DIO_NEWS_VOICE, talker->id, "");
            news->sequence = (uint32_t)(packet.data[3] << 8 | packet.data[4]);
            news->size = (uint32_t)(packet.size - head);
            memcpy(news->text, packet.data + head, news->size);
        }
    }
}

static const struct frame {
    const char *tag;
    void (*act)(dio_client *client, const dio_json *at);
} FRAMES[] = {
    {"state", on_state},     {"terrain", on_terrain},
    {"place", on_place},     {"remove", on_remove},
    {"chunk", on_chunk},     {"unchunk", on_unchunk},
    {"far", on_far},         {"far-chunk", on_far_chunk},
    {"welcome", on_welcome}, {"ready", on_ready},
    {"join", on_join},       {"leave", on_leave},
    {"budget", on_budget},   {"chat", on_chat},
    {"system", on_system},   {"reject", on_reject},
    {"kicked", on_kicked},   {"time", on_time},
    {"weather", on_weather}, {"voice-peers", on_voice_peers},
};

void dio_client_receive(dio_client *client, dio_message message) {
    if (message.binary) {
        hear(client, message.bytes);
        return;
    }
    dio_error error;
    dio_document *document = dio_wire_parse("a frame from the server", message.bytes, &error);
    const dio_json *root = document ? dio_document_root(document) : NULL;
    const char *tag = root ? dio_json_string(root, "t", "") : "";
    for (const struct frame *frame = FRAMES; frame < FRAMES + DIO_COUNT(FRAMES); frame++) {
        if (strcmp(frame->tag, tag) == 0) {
            frame->act(client, root);
        }
    }
    if (!root || !dio_report_passed(root->report, &error)) {
        dio_log(DIO_WARNING, "%s", error.message);
        client->broken = true;
    }
    dio_document_destroy(document);
}
