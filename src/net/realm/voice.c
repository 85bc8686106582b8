/* Who hears whom. Packets are passed on as they arrive, and never looked into. */
#include "net/realm/realm.h"

#include <string.h>

#define JOIN_METRES 24.0f
#define DROP_METRES 30.0f
#define PACKETS_PER_SECOND 60
#define PACKETS_BURST 30

enum {
    CANDIDATES = 2 * DIO_MOST_HEARD, /* of each speaker, which bounds the work in a crowd */
    UP_HEAD_BYTES = 3,
    DOWN_HEAD_BYTES = 5
};

typedef struct circle {
    dio_sighting heard[DIO_MOST_HEARD];
    uint32_t count;
} circle;

static bool is_among(const dio_sighting *heard, uint32_t count, const dio_seat *seat) {
    while (count > 0 && (heard[count - 1].id != seat->id || heard[count - 1].index != seat->index)) {
        count--;
    }
    return count > 0;
}

/* Each is keyed by distance, and names two seats. */
static uint32_t list_pairs(const dio_seat *seat, dio_sort_item *pairs) {
    dio_sort_item near[DIO_MAX_SEATS];
    uint32_t count = 0;
    dio_seats_each (other, seat->realm) {
        float metres =
            dio_vec3_length(dio_dvec3_delta(other->walker.body.position, seat->walker.body.position));
        if (other != seat && other->voice_on && metres <= DROP_METRES &&
            (metres <= JOIN_METRES || is_among(seat->heard, seat->heard_count, other))) {
            near[count++] = (dio_sort_item){dio_sort_key(metres), seat->index * DIO_MAX_SEATS + other->index};
        }
    }
    count = dio_keep_nearest(near, count, CANDIDATES);
    memcpy(pairs, near, count * sizeof *near);
    return count;
}

static void adopt(dio_seat *seat, const circle *now) {
    bool same = now->count == seat->heard_count;
    dio_json_writer *json = dio_frame_begin(&seat->realm->frame, "voice-peers");
    dio_json_open(json, "peers", '[');
    for (uint32_t i = 0; i < now->count; i++) {
        same &= is_among(seat->heard, seat->heard_count, seat->realm->seats[now->heard[i].index]);
        dio_json_open(json, NULL, '{');
        dio_wire_write_id(json, "id", now->heard[i].id);
        dio_json_write_number(json, "talker", now->heard[i].index);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    memcpy(seat->heard, now->heard, sizeof seat->heard);
    seat->heard_count = now->count;
    if (!same) {
        dio_seat_send(seat, dio_frame_end(json));
    }
}

void dio_voice_pair(dio_realm *realm) {
    size_t speakers = 0;
    dio_seats_each (seat, realm) {
        speakers += seat->voice_on || seat->heard_count > 0;
    }
    dio_sort_item *pairs = speakers ? dio_alloc_raw(2 * speakers * CANDIDATES, sizeof *pairs) : NULL;
    circle *circles = pairs ? dio_alloc(realm->seat_limit, sizeof *circles) : NULL;
    if (!circles) {
        dio_free(pairs);
        return;
    }
    uint32_t count = 0;
    dio_seats_each (seat, realm) {
        count += seat->voice_on ? list_pairs(seat, pairs + count) : 0;
    }
    dio_sort(pairs, pairs + count, count);
    for (uint32_t i = 0; i < count; i++) {
        const dio_seat *a = realm->seats[pairs[i].value / DIO_MAX_SEATS];
        const dio_seat *b = realm->seats[pairs[i].value % DIO_MAX_SEATS];
        circle *of_a = &circles[a->index];
        circle *of_b = &circles[b->index];
        if (of_a->count < DIO_MOST_HEARD && of_b->count < DIO_MOST_HEARD &&
            !is_among(of_a->heard, of_a->count, b)) {
            of_a->heard[of_a->count++] = (dio_sighting){b->id, b->index};
            of_b->heard[of_b->count++] = (dio_sighting){a->id, a->index};
        }
    }
    dio_seats_each (seat, realm) {
        adopt(seat, &circles[seat->index]);
    }
    dio_free(pairs);
    dio_free(circles);
}

void dio_voice_relay(dio_seat *seat, dio_bytes packet) {
    if (!seat->voice_on || packet.size <= UP_HEAD_BYTES ||
        packet.size > UP_HEAD_BYTES + DIO_MAX_SPEECH_BYTES || packet.data[0] != DIO_VOICE_TAG ||
        !dio_bucket_take(&seat->speech, seat->realm, PACKETS_PER_SECOND, PACKETS_BURST)) {
        return;
    }
    uint8_t down[DOWN_HEAD_BYTES + DIO_MAX_SPEECH_BYTES] = {DIO_VOICE_TAG, (uint8_t)(seat->index >> 8),
                                                            (uint8_t)seat->index};
    memcpy(down + 3, packet.data + 1, packet.size - 1);
    for (uint32_t i = 0; i < seat->heard_count; i++) {
        dio_seat *listener = seat->realm->seats[seat->heard[i].index];
        if (listener && listener->id == seat->heard[i].id && listener->voice_on) {
            dio_seat_send(listener,
                          (dio_message){{down, packet.size + DOWN_HEAD_BYTES - UP_HEAD_BYTES}, true});
        }
    }
}
