/* Which chunks the realm keeps, and which each client holds. A chunk that has been edited is always kept: the
 * land is finite. */
#include "net/realm/realm.h"

#include <stdlib.h>

#define EVICTION_TICKS DIO_TICKS(60)
#define HORIZON_TICKS DIO_TICKS(5) /* each chunk has one turn in these to tell of its far view */
#define SWEEP_TICKS DIO_TICKS(1)   /* which is also how long a lone player's chunks are kept behind them */

enum {
    CALM_MAIL_BYTES = 1 << 18, /* chunks wait while a client has more than this to read */
    GENERATIONS_PER_TICK = 2,  /* for the outer rings of those who are already playing */
    SENDS_PER_TICK = 2
};

bool dio_realm_put(dio_realm *realm, const dio_land_chunk *chunk, dio_error *error) {
    bool fresh = !dio_land_chunk_at(realm->land, chunk->x, chunk->z);
    uint32_t far_stamp = dio_land_far_stamp(realm->land, chunk->x, chunk->z);
    if (!dio_land_put(realm->land, chunk, error)) {
        return false;
    }
    dio_chunk_record *record = &realm->chunks[dio_chunk_index(chunk->x, chunk->z)];
    realm->stats.chunks += fresh;
    record->far_untold |= far_stamp != dio_land_far_stamp(realm->land, chunk->x, chunk->z);
    dio_buffer_free(&record->frame);
    return true;
}

dio_land_chunk *dio_realm_furnish(const dio_realm *realm, const dio_land_chunk *chunk) {
    DIO_ARRAY(dio_prop) props = {0};
    bool ok = true;
    for (uint32_t i = 0; i < realm->plan.prop_count; i++) {
        dio_prop prop = realm->plan.props[i];
        if (dio_chunk_of(prop.position.x) == chunk->x && dio_chunk_of(prop.position.z) == chunk->z) {
            /* Rounded as on the wire, so that both sides collide with the same thing. */
            prop.position =
                (dio_dvec3){(float)prop.position.x, (float)prop.position.y, (float)prop.position.z};
            ok &= dio_array_push(&props, prop);
        }
    }
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        ok &= dio_array_push(&props, chunk->props[i]);
    }
    dio_land_chunk bare = *chunk;
    bare.prop_count = 0;
    dio_land_chunk *whole = ok ? dio_chunk_with(&bare, props.items, props.count) : NULL;
    dio_array_free(&props);
    return whole;
}

static const dio_land_chunk *load(dio_realm *realm, int32_t x, int32_t z) {
    if (!dio_chunk_exists(x, z) || realm->chunks[dio_chunk_index(x, z)].unreadable) {
        return NULL;
    }
    realm->chunks[dio_chunk_index(x, z)].used_tick = realm->tick;
    if (!dio_land_chunk_at(realm->land, x, z)) {
        dio_land_plan wild = realm->plan;
        wild.prop_count = 0;
        dio_land_chunk *grown = dio_land_plan_chunk(&wild, x, z);
        dio_land_chunk *whole = grown ? dio_realm_furnish(realm, grown) : NULL;
        if (whole) {
            dio_realm_put(realm, whole, NULL);
        }
        dio_free(grown);
        dio_free(whole);
    }
    return dio_land_chunk_at(realm->land, x, z);
}

void dio_realm_load_around(dio_realm *realm, dio_dvec3 place) {
    int32_t x = dio_chunk_of(place.x);
    int32_t z = dio_chunk_of(place.z);
    for (int i = 0; i < 9; i++) {
        load(realm, x + i % 3 - 1, z + i / 3 - 1);
    }
}

static void send_chunk(dio_seat *seat, const dio_land_chunk *chunk) {
    dio_realm *realm = seat->realm;
    dio_buffer *frame = &realm->chunks[dio_chunk_index(chunk->x, chunk->z)].frame;
    if (frame->size == 0 || frame->failed) {
        dio_wire_write_chunk(dio_frame_begin(&realm->frame, "chunk"), &realm->plan, chunk, true);
        dio_bytes text = dio_frame_end(&realm->frame).bytes;
        dio_buffer_free(frame);
        dio_buffer_append(frame, text.data, text.size);
    }
    seat->holds[dio_chunk_index(chunk->x, chunk->z)] = true;
    dio_seat_send(seat, (dio_message){dio_buffer_bytes(frame)});
}

static bool is_landmark(const dio_seat *seat, int32_t x, int32_t z) {
    return seat->wants_landmarks &&
           seat->realm->land->slots[z - DIO_FIRST_CHUNK][x - DIO_FIRST_CHUNK].authored;
}

static int32_t distance_to(const dio_seat *seat, int32_t x, int32_t z) {
    return DIO_MAX(abs(x - seat->chunk_x), abs(z - seat->chunk_z));
}

/* Takes back what is too far, and lists what is missing, nearest first. */
static uint32_t take_stock(dio_seat *seat, dio_sort_item *missing) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < DIO_CHUNK_COUNT; index++) {
        int32_t x = (int32_t)(index % DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
        int32_t z = (int32_t)(index / DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
        int32_t distance = distance_to(seat, x, z);
        if (seat->holds[index] && distance > DIO_MOST_RING && !is_landmark(seat, x, z)) {
            dio_json_writer *json = dio_frame_begin(&seat->realm->frame, "unchunk");
            dio_json_write_number(json, "cx", x);
            dio_json_write_number(json, "cy", z);
            dio_seat_send(seat, dio_frame_end(json));
            seat->holds[index] = false;
        } else if (!seat->holds[index] && (distance <= seat->ring || is_landmark(seat, x, z)) &&
                   !seat->realm->chunks[index].unreadable) {
            missing[count++] = (dio_sort_item){(uint32_t)distance, index};
        }
    }
    dio_sort(missing, missing + DIO_CHUNK_COUNT, count);
    return count;
}

static bool is_calm(const dio_seat *seat) {
    return dio_mailbox_size(&seat->mail) < CALM_MAIL_BYTES;
}

static void stream_to(dio_seat *seat, uint32_t *generations) {
    dio_realm *realm = seat->realm;
    dio_sort_item missing[2 * DIO_CHUNK_COUNT];
    uint32_t count = take_stock(seat, missing);
    bool eager = !seat->ready && seat->wants_landmarks; /* it shows nothing until it has everything */
    uint32_t sent = 0;
    for (; sent < count && is_calm(seat); sent++) {
        int32_t x = (int32_t)(missing[sent].value % DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
        int32_t z = (int32_t)(missing[sent].value / DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
        if (missing[sent].key > 1 && !eager &&
            (sent >= SENDS_PER_TICK ||
             (!dio_land_chunk_at(realm->land, x, z) && ++*generations > GENERATIONS_PER_TICK))) {
            break;
        }
        const dio_land_chunk *chunk = load(realm, x, z);
        if (!chunk) {
            break;
        }
        send_chunk(seat, chunk);
    }
    for (; seat->wants_far && seat->far_row < DIO_FAR_SIDE && is_calm(seat); seat->far_row += DIO_FAR_ROWS) {
        dio_wire_write_far(dio_frame_begin(&realm->frame, "far"), dio_land_far_view(realm->land),
                           seat->far_row);
        dio_seat_send(seat, dio_frame_end(&realm->frame));
    }
    bool far_sent = !seat->wants_far || seat->far_row >= DIO_FAR_SIDE;
    seat->satisfied = sent == count && far_sent;
    if (!seat->ready && seat->asked_view && far_sent &&
        (sent == count || (!eager && missing[sent].key > 1))) {
        seat->ready = true;
        dio_seat_send(seat, dio_frame_end(dio_frame_begin(&realm->frame, "ready")));
    }
}

static void sweep(dio_realm *realm) {
    for (uint32_t index = 0; index < DIO_CHUNK_COUNT; index++) {
        dio_chunk_record *record = &realm->chunks[index];
        const dio_land_chunk *chunk =
            realm->land->slots[index / DIO_LAND_CHUNKS][index % DIO_LAND_CHUNKS].chunk;
        if (!chunk ||
            realm->tick - record->used_tick < (realm->stats.players > 1 ? EVICTION_TICKS : SWEEP_TICKS)) {
            continue;
        }
        const dio_seat *holder = dio_seat_from(realm, 0);
        while (holder && !holder->holds[index]) {
            holder = dio_seat_from(realm, holder->index + 1);
        }
        dio_buffer_free(&record->frame);
        if (!holder && chunk->version == 0 && !record->draft) {
            dio_land_drop(realm->land, chunk->x, chunk->z);
            realm->stats.chunks--;
        }
    }
}

/* Those who hold the chunk have seen the edits, and those who are yet to be sent the far view will. */
static void tell_horizons(dio_realm *realm, uint32_t index) {
    int32_t x = (int32_t)(index % DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
    int32_t z = (int32_t)(index / DIO_LAND_CHUNKS) + DIO_FIRST_CHUNK;
    dio_far_patch patch = dio_land_far_patch(realm->land, x, z);
    dio_json_writer *json = dio_frame_begin(&realm->frame, "far-chunk");
    dio_json_write_number(json, "cx", x);
    dio_json_write_number(json, "cy", z);
    dio_wire_write_far_patch(json, &patch);
    dio_message frame = dio_frame_end(json);
    dio_seats_each (seat, realm) {
        if (seat->far_row > 0 && !seat->holds[index]) {
            dio_seat_send(seat, frame);
        }
    }
    realm->chunks[index].far_untold = false;
}

void dio_realm_stream(dio_realm *realm) {
    uint32_t generations = 0;
    dio_seats_each (seat, realm) {
        int32_t x = dio_chunk_of(seat->walker.body.position.x);
        int32_t z = dio_chunk_of(seat->walker.body.position.z);
        if (!seat->satisfied || distance_to(seat, x, z) > 0) {
            seat->chunk_x = x;
            seat->chunk_z = z;
            stream_to(seat, &generations);
        }
    }
    for (uint32_t index = realm->tick % HORIZON_TICKS; index < DIO_CHUNK_COUNT; index += HORIZON_TICKS) {
        if (realm->chunks[index].far_untold) {
            tell_horizons(realm, index);
        }
    }
    if (realm->tick % SWEEP_TICKS == 0) {
        sweep(realm);
    }
}
