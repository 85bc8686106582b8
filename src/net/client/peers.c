/* Other players, drawn a fifth of a second in the past, between two snapshots that have both arrived. */
#include "net/client/client.h"

#include <string.h>

#define DELAY_TICKS 4.0
#define LOST_TICKS 20.0 /* further than this from where it should be, the clock jumps */
#define PULL_RATE 2.0
#define TELEPORT_METRES 8.0f

dio_peer *dio_peer_find(const dio_client *client, uint64_t id) {
    uint32_t index;
    return dio_map_get(&client->peer_of, id, &index) ? &client->peers.items[index] : NULL;
}

dio_peer *dio_peer_add(dio_client *client, uint64_t id) {
    dio_peer peer = {{id, .pose.rotation = {0, 0, 0, 1}, .gait = DIO_GAIT_NAMES[0]}};
    bool ok = client->peers.count < DIO_MAX_SEATS &&
              dio_array_reserve(&client->peers, client->peers.count + 1) &&
              dio_map_put(&client->peer_of, id, client->peers.count) && dio_array_push(&client->peers, peer);
    return ok ? dio_peer_find(client, id) : NULL;
}

void dio_peer_remove(dio_client *client, dio_peer *peer) {
    uint64_t id = peer->player.id;
    *peer = client->peers.items[--client->peers.count];
    dio_map_put(&client->peer_of, peer->player.id, (uint32_t)(peer - client->peers.items));
    dio_map_remove(&client->peer_of, id);
}

void dio_peer_push(dio_peer *peer, dio_peer_sample sample) {
    if (peer->sample_count == DIO_PEER_SAMPLES) {
        memmove(peer->samples, peer->samples + 1, --peer->sample_count * sizeof sample);
    }
    peer->samples[peer->sample_count++] = sample;
}

void dio_peers_advance(dio_client *client, double tick) {
    client->latest_tick = tick;
    dio_array_each (peer, &client->peers) {
        if (peer->sample_count > 0 && peer->samples[peer->sample_count - 1].tick < tick) {
            dio_peer_sample same = peer->samples[peer->sample_count - 1];
            same.tick = tick;
            dio_peer_push(peer, same);
        }
    }
}

static void show(dio_peer *peer, double tick) {
    uint32_t later = 0;
    while (later + 1 < peer->sample_count && peer->samples[later].tick < tick) {
        later++;
    }
    const dio_peer_sample *to = &peer->samples[later];
    const dio_peer_sample *from = later > 0 ? to - 1 : to;
    dio_vec3 step = dio_dvec3_delta(to->feet, from->feet);
    float ticks = (float)fmax(to->tick - from->tick, 1);
    bool jumps = dio_vec3_length(step) > TELEPORT_METRES;
    float blend = jumps ? 1 : dio_clamp((float)(tick - from->tick) / ticks, 0, 1);
    float heading = from->heading + blend * dio_wrap_angle(to->heading - from->heading);
    peer->player.pose = (dio_pose){dio_dvec3_offset(from->feet, dio_vec3_scale(step, blend)),
                                   dio_quat_axis_angle((dio_vec3){0, 1, 0}, heading)};
    peer->player.speed =
        jumps ? 0 : dio_vec3_length((dio_vec3){step.x, 0, step.z}) / (ticks * DIO_WALKER_TICK_SECONDS);
    peer->player.gait = DIO_GAIT_NAMES[to->gait];
    peer->player.dashing = to->dashing;
}

void dio_peers_show(dio_client *client, float seconds) {
    double behind = client->latest_tick - DELAY_TICKS - client->shown_tick;
    double ticks = seconds / DIO_WALKER_TICK_SECONDS;
    client->shown_tick += fabs(behind) > LOST_TICKS ? behind : fmax(ticks + behind * PULL_RATE * seconds, 0);
    dio_array_each (peer, &client->peers) {
        peer->player.in_view = peer->sample_count > 0;
        if (peer->player.in_view) {
            show(peer, client->shown_tick);
        }
    }
}

const dio_player *dio_client_player(const dio_client *client, uint64_t id) {
    const dio_peer *peer = dio_peer_find(client, id);
    return id == client->self.id ? &client->self : peer ? &peer->player : NULL;
}

uint32_t dio_client_peer_count(const dio_client *client) {
    return client->peers.count;
}

const dio_player *dio_client_peer(const dio_client *client, uint32_t index) {
    return index < client->peers.count ? &client->peers.items[index].player : NULL;
}
