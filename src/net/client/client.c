/* The connection's life, and the player's requests. */
#include "net/client/client.h"

#include "base/hash.h"

#include <string.h>

#define SILENCE_SECONDS 10.0f /* a server sends ten frames a second, so this much silence is a dead link */
#define AWAY_SECONDS                                                                                         \
    5.0f /* after a frame this long, what has piled up is thrown away and asked for afresh                   \
          */
#define LONGEST_FRAME_SECONDS 0.25f
#define FIRST_RETRY_SECONDS 0.25f
#define LAST_RETRY_SECONDS 4.0f

dio_client *dio_client_create(const dio_client_desc *desc) {
    dio_client *client = desc->link ? dio_new(dio_client) : NULL;
    if (!client) {
        if (desc->link) {
            desc->link->destroy(desc->link);
        }
        return NULL;
    }
    client->desc = *desc;
    client->plan = *desc->plan;
    client->self = (dio_player){.pose.rotation = {0, 0, 0, 1}, .gait = DIO_GAIT_NAMES[0], .in_view = true};
    dio_client_set_ring(client, desc->ring);
    if (!(client->land = dio_land_create_blank(&client->plan))) {
        dio_client_destroy(client);
        return NULL;
    }
    desc->link->open(desc->link);
    return client;
}

void dio_client_destroy(dio_client *client) {
    if (client) {
        client->desc.link->destroy(client->desc.link);
        dio_land_destroy(client->land);
        dio_array_free(&client->peers);
        dio_map_free(&client->peer_of);
        dio_buffer_free(&client->frame.out);
        dio_free(client);
    }
}

void dio_client_send_frame(dio_client *client) {
    dio_message message = dio_frame_end(&client->frame);
    if (client->linked && message.bytes.size > 0) {
        client->desc.link->send(client->desc.link, message);
    }
}

dio_news *dio_client_report(dio_client *client, dio_news_kind kind, uint64_t who, const char *text) {
    if (client->news_count == DIO_MOST_NEWS) {
        client->first_news++;
        client->news_count--;
    }
    dio_news *news = &client->news[(client->first_news + client->news_count++) % DIO_MOST_NEWS];
    *news = (dio_news){kind, who};
    dio_wire_clean(text, (DIO_NEWS_BYTES - 1) / 4, news->text);
    return news;
}

bool dio_client_news(dio_client *client, dio_news *news) {
    if (client->news_count == 0) {
        return false;
    }
    client->news_count--;
    *news = client->news[client->first_news++ % DIO_MOST_NEWS];
    return true;
}

static void ask_for_view(dio_client *client) {
    dio_json_writer *json = dio_frame_begin(&client->frame, "view");
    dio_json_write_number(json, "ring", client->desc.ring);
    dio_json_write_bool(json, "far", client->desc.horizon);
    dio_json_write_bool(json, "landmarks", client->desc.horizon);
    dio_client_send_frame(client);
}

static void greet(dio_client *client) {
    client->linked = true;
    ask_for_view(client);
    if (client->has_profile) {
        dio_client_set_profile(client, &client->profile);
    }
    if (client->voice_on) {
        dio_client_set_voice(client, true);
    }
}

/* The waits are scattered, so that a server's clients do not all come back at once. */
static void lose_link(dio_client *client) {
    if (client->state == DIO_CLIENT_PLAYING) {
        dio_client_report(client, DIO_NEWS_DISCONNECTED, 0, "The connection was lost.");
    }
    float scatter = 0.75f + (float)(dio_hash_mix(client->self.id + client->failures) & 255) / 512;
    float wait = FIRST_RETRY_SECONDS * (float)(1u << DIO_MIN(client->failures, 8));
    client->retry_seconds = scatter * dio_minf(wait, LAST_RETRY_SECONDS);
    client->failures++;
    client->state = DIO_CLIENT_CONNECTING;
    client->linked = client->welcomed = client->broken = false;
    client->quiet_seconds = 0;
}

static void tend_link(dio_client *client, float seconds) {
    dio_link *link = client->desc.link;
    if (client->retry_seconds > 0) {
        if ((client->retry_seconds -= seconds) > 0) {
            return;
        }
        link->open(link);
    }
    dio_link_state state = link->poll(link, seconds);
    if (state == DIO_LINK_OPEN && !client->linked) {
        greet(client);
    }
    client->quiet_seconds += seconds;
    for (dio_message message;
         !client->broken && client->state != DIO_CLIENT_ENDED && link->receive(link, &message);) {
        client->quiet_seconds = 0;
        dio_client_receive(client, message);
    }
    if (client->state != DIO_CLIENT_ENDED &&
        (state == DIO_LINK_CLOSED || client->broken || client->quiet_seconds > SILENCE_SECONDS)) {
        lose_link(client);
    }
}

dio_client_state dio_client_update(dio_client *client, const dio_walker_input *input, float seconds) {
    if (client->state == DIO_CLIENT_ENDED) {
        return client->state;
    }
    if (seconds > AWAY_SECONDS && client->state == DIO_CLIENT_PLAYING) {
        lose_link(client);
    }
    seconds = seconds > 0 ? dio_minf(seconds, LONGEST_FRAME_SECONDS) : 0;
    client->clock.seconds += seconds;
    tend_link(client, seconds);
    dio_prediction_update(client, input, client->state == DIO_CLIENT_PLAYING ? seconds : 0);
    dio_peers_show(client, seconds);
    return client->state;
}

const dio_land *dio_client_land(const dio_client *client) {
    return client->land;
}

dio_weather_clock dio_client_clock(const dio_client *client) {
    return client->clock;
}

const dio_player *dio_client_self(const dio_client *client) {
    return &client->self;
}

const dio_walker *dio_client_walker(const dio_client *client) {
    return &client->prediction.walker;
}

dio_author dio_client_author(const dio_client *client) {
    dio_dvec3 feet =
        dio_dvec3_offset(client->prediction.walker.body.position, (dio_vec3){0, -DIO_WALKER_HEIGHT / 2, 0});
    return (dio_author){client->self.id, feet, client->pieces, client->deeds};
}

dio_client_stats dio_client_get_stats(const dio_client *client) {
    dio_client_stats stats = client->stats;
    stats.unacknowledged = client->prediction.sent - client->prediction.acknowledged;
    return stats;
}

void dio_client_set_ring(dio_client *client, int32_t ring) {
    ring = DIO_MAX(DIO_MIN(ring, DIO_MOST_RING), DIO_LEAST_RING);
    if (ring != client->desc.ring) {
        client->desc.ring = ring;
        ask_for_view(client);
    }
}

void dio_client_edit(dio_client *client, const dio_edit *edit) {
    if (client->state == DIO_CLIENT_PLAYING) {
        dio_wire_write_edit(&client->frame, &client->plan, edit);
        dio_client_send_frame(client);
    }
}

static void request(dio_client *client, const char *tag, const char *key, const char *text) {
    if (client->state == DIO_CLIENT_PLAYING) {
        dio_json_write_string(dio_frame_begin(&client->frame, tag), key, text);
        dio_client_send_frame(client);
    }
}

void dio_client_say(dio_client *client, const char *text) {
    request(client, "chat", "text", text);
}

void dio_client_respawn(dio_client *client) {
    request(client, "action", "kind", "respawn");
}

void dio_client_set_profile(dio_client *client, const dio_profile *profile) {
    dio_profile clean = *profile;
    dio_wire_clean(profile->name, DIO_MAX_NAME_LETTERS, clean.name);
    client->profile = clean;
    client->has_profile = true;
    dio_wire_write_profile(dio_frame_begin(&client->frame, "profile"), &clean);
    dio_client_send_frame(client);
}

void dio_client_set_voice(dio_client *client, bool on) {
    client->voice_on = on;
    dio_json_write_bool(dio_frame_begin(&client->frame, "voice"), "on", on);
    dio_client_send_frame(client);
}

void dio_client_speak(dio_client *client, dio_bytes packet) {
    uint8_t up[3 + DIO_MAX_SPEECH_BYTES] = {DIO_VOICE_TAG, (uint8_t)(client->spoken >> 8),
                                            (uint8_t)client->spoken};
    if (client->state == DIO_CLIENT_PLAYING && packet.size > 0 && packet.size <= DIO_MAX_SPEECH_BYTES) {
        memcpy(up + 3, packet.data, packet.size);
        client->spoken++;
        client->desc.link->send(client->desc.link, (dio_message){{up, 3 + packet.size}, true});
    }
}
