/* Accounts, arriving and leaving, and each seat's mail. */
#include "net/realm/realm.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

#define MOST_MAIL_BYTES ((size_t)2 << 20)

/* Once around the wheel of hues. */
static const char *const COLORS[] = {"#ff8a7a", "#ffb85c", "#f5e26b", "#9be37a",
                                     "#6fe0c8", "#8fb4ff", "#c9a0ff", "#ff9ad5"};

dio_account *dio_account_find(const dio_realm *realm, uint64_t id) {
    uint32_t index;
    return dio_map_get(&realm->account_of, id, &index) ? &realm->accounts.items[index] : NULL;
}

dio_account *dio_account_open(dio_realm *realm, uint64_t id) {
    static const char *const TRADES[] = {"Baker",  "Cooper", "Fletcher", "Mason",
                                         "Miller", "Potter", "Tinker",   "Weaver"};
    if (dio_account_find(realm, id)) {
        return dio_account_find(realm, id);
    }
    uint64_t chance = dio_hash_mix(id);
    dio_account account = {id, {"", (uint8_t)(id >> 8), (uint8_t)id}};
    snprintf(account.profile.name, sizeof account.profile.name, "%s %u", TRADES[chance % DIO_COUNT(TRADES)],
             (unsigned)(chance >> 8 & 0xFFFF) % 900 + 100);
    bool ok = dio_array_reserve(&realm->accounts, realm->accounts.count + 1) &&
              dio_map_put(&realm->account_of, id, realm->accounts.count) &&
              dio_array_push(&realm->accounts, account);
    return ok ? dio_account_find(realm, id) : NULL;
}

static void forget(dio_realm *realm, dio_account *account) {
    uint64_t id = account->id;
    *account = realm->accounts.items[--realm->accounts.count];
    dio_map_put(&realm->account_of, account->id, (uint32_t)(account - realm->accounts.items));
    dio_map_remove(&realm->account_of, id);
}

dio_seat *dio_seat_of(const dio_realm *realm, uint64_t id) {
    const dio_account *account = dio_account_find(realm, id);
    return account ? account->seat : NULL;
}

/* A client that has missed a frame is out of step for good, so it is dropped, and can come back. */
void dio_seat_send(dio_seat *seat, dio_message message) {
    if (!seat || seat->closed) {
        return;
    }
    seat->realm->stats.bytes_out += message.bytes.size;
    if (message.bytes.size == 0 || dio_mailbox_size(&seat->mail) > MOST_MAIL_BYTES ||
        !dio_mailbox_put(&seat->mail, message)) {
        dio_mailbox_free(&seat->mail);
        seat->closed = true;
        seat->realm->stats.dropped_clients++;
    }
}

void dio_realm_broadcast(dio_realm *realm, dio_message message) {
    dio_seats_each (seat, realm) {
        dio_seat_send(seat, message);
    }
}

void dio_seat_tell(dio_seat *seat, const char *tag, const char *text) {
    if (seat) {
        dio_json_writer *json = dio_frame_begin(&seat->realm->frame, tag);
        dio_json_write_string(json, strcmp(tag, "system") == 0 ? "text" : "reason", text);
        dio_seat_send(seat, dio_frame_end(json));
    }
}

void dio_seat_kick(dio_seat *seat, const char *reason, bool for_good) {
    dio_json_writer *json = dio_frame_begin(&seat->realm->frame, "kicked");
    dio_json_write_string(json, "reason", reason);
    dio_json_write_bool(json, "retry", !for_good);
    dio_seat_send(seat, dio_frame_end(json));
    seat->closed = true;
}

static void write_player(dio_json_writer *json, const char *key, const dio_seat *seat) {
    dio_json_open(json, key, '{');
    dio_wire_write_id(json, "id", seat->id);
    dio_wire_write_profile(json, &dio_account_find(seat->realm, seat->id)->profile);
    dio_json_write_string(json, "color", COLORS[seat->color]);
    dio_wire_write_place(json, dio_seat_feet(seat));
    dio_json_write_float(json, "angle", dio_wire_angle(seat->walker.body.heading));
    dio_json_close(json, '}');
}

void dio_seat_introduce(dio_seat *seat) {
    dio_json_writer *json = dio_frame_begin(&seat->realm->frame, "join");
    write_player(json, "player", seat);
    dio_realm_broadcast(seat->realm, dio_frame_end(json));
}

static void write_world(dio_json_writer *json, const dio_realm *realm) {
    dio_json_open(json, "world", '{');
    dio_json_write_number(json, "chunkSize", DIO_CHUNK_TILES);
    dio_json_open(json, "bounds", '{');
    dio_json_write_number(json, "minCx", DIO_FIRST_CHUNK);
    dio_json_write_number(json, "maxCx", DIO_FIRST_CHUNK + DIO_LAND_CHUNKS - 1);
    dio_json_write_number(json, "minCy", DIO_FIRST_CHUNK);
    dio_json_write_number(json, "maxCy", DIO_FIRST_CHUNK + DIO_LAND_CHUNKS - 1);
    dio_json_close(json, '}');
    dio_json_write_number(json, "seed", realm->plan.seed);
    dio_json_write_hash(json, "plan", dio_plan_fingerprint(&realm->plan));
    dio_json_write_string(json, "realm", realm->name);
    dio_json_write_bool(json, "persistent", realm->desc.vault != NULL);
    dio_json_write_bool(json, "streamed", true);
    dio_json_close(json, '}');
}

static void write_feed(dio_json_writer *json, const dio_realm *realm) {
    dio_json_open(json, "feed", '[');
    for (uint32_t i = realm->lines_said - DIO_MIN(realm->lines_said, DIO_FEED_LINES); i < realm->lines_said;
         i++) {
        const dio_line *line = &realm->feed[i % DIO_FEED_LINES];
        dio_json_open(json, NULL, '{');
        dio_json_write_number(json, "at", floor(line->at * 1000));
        dio_json_write_string(json, "name", line->name);
        dio_json_write_string(json, "text", line->text);
        dio_json_write_string(json, "kind", line->who == DIO_ORACLE_ID ? "oracle" : "chat");
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void welcome(dio_seat *seat, const dio_account *account) {
    dio_realm *realm = seat->realm;
    dio_json_writer *json = dio_frame_begin(&realm->frame, "welcome");
    dio_json_write_number(json, "protocol", DIO_PROTOCOL);
    write_player(json, "self", seat);
    dio_wire_write_body(json, "body", &seat->walker);
    dio_json_open(json, "players", '[');
    dio_seats_each (other, realm) {
        write_player(json, NULL, other);
    }
    dio_json_close(json, ']');
    dio_json_write_number(json, "now", floor(realm->desc.clock.seconds * 1000));
    dio_json_write_string(json, "weather", DIO_WEATHER_NAMES[realm->desc.clock.weather]);
    dio_json_write_string(json, "timeOfDay", DIO_TIME_NAMES[realm->desc.clock.time]);
    write_world(json, realm);
    dio_json_write_number(json, "pieces", account->pieces);
    dio_json_write_number(json, "deeds", account->deeds);
    write_feed(json, realm);
    dio_seat_send(seat, dio_frame_end(json));
}

/* The least used among those present, and of those the one whose neighbouring hues are. The search starts at
 * the id's own, so that a player has the same one each day if it is free. */
static uint32_t choose_color(const dio_realm *realm, uint64_t id) {
    const uint32_t count = DIO_COUNT(COLORS);
    uint32_t crowding[DIO_COUNT(COLORS)] = {0};
    dio_seats_each (other, realm) {
        crowding[other->color] += DIO_MAX_SEATS; /* more than all neighbours together */
        crowding[(other->color + 1) % count]++;
        crowding[(other->color + count - 1) % count]++;
    }
    uint32_t own = (uint32_t)(dio_hash_mix(id) >> 48) % count;
    uint32_t best = own;
    for (uint32_t color = (own + 1) % count; color != own; color = (color + 1) % count) {
        best = crowding[color] < crowding[best] ? color : best;
    }
    return best;
}

dio_seat *dio_realm_join(dio_realm *realm, uint64_t id, bool is_operator) {
    uint32_t index = 0;
    while (index < DIO_MAX_SEATS && realm->seats[index]) {
        index++;
    }
    dio_seat *seat = realm->state == DIO_REALM_RUNNING && index < DIO_MAX_SEATS && id && id != DIO_ORACLE_ID
                         ? dio_new(dio_seat)
                         : NULL;
    dio_account *account = seat ? dio_account_open(realm, id) : NULL;
    if (!account) {
        dio_free(seat);
        return NULL;
    }
    if (account->seat) {
        dio_seat_kick(account->seat, "You have joined from somewhere else.", true);
    }
    *seat = (dio_seat){realm, id, index, is_operator, .heard_tick = realm->tick, .ring = DIO_LEAST_RING};
    seat->color = choose_color(realm, id);
    account->seat = seat;
    dio_seat_place(seat);
    welcome(seat, account);
    dio_seat_introduce(seat);
    realm->seats[index] = seat;
    realm->seat_limit = DIO_MAX(realm->seat_limit, index + 1);
    realm->stats.players++;
    return seat;
}

void dio_seat_leave(dio_seat *seat) {
    if (!seat) {
        return;
    }
    dio_realm *realm = seat->realm;
    dio_account *account = dio_account_find(realm, seat->id);
    realm->seats[seat->index] = NULL;
    while (realm->seat_limit > 0 && !realm->seats[realm->seat_limit - 1]) {
        realm->seat_limit--;
    }
    realm->stats.players--;
    if (account && account->seat == seat) {
        account->seat = NULL;
        dio_wire_write_id(dio_frame_begin(&realm->frame, "leave"), "id", seat->id);
        dio_realm_broadcast(realm, dio_frame_end(&realm->frame));
        if (!account->worth_keeping) {
            forget(realm, account);
        }
    }
    dio_mailbox_free(&seat->mail);
    dio_free(seat);
}

bool dio_seat_next(dio_seat *seat, dio_message *message) {
    return dio_mailbox_take(&seat->mail, message);
}

bool dio_seat_has_mail(const dio_seat *seat) {
    return dio_mailbox_size(&seat->mail) > 0;
}

bool dio_seat_closed(const dio_seat *seat) {
    return seat->closed;
}
