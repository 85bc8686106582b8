/* Players' bodies. One numbered input is one step, whenever it arrives, so that jitter cannot make a client's
 * prediction wrong. A bucket holds the steps to the rate of the clock, so that sending more is no faster. */
#include "net/realm/realm.h"

#include "base/hash.h"

#define STEPS_PER_SECOND 20.2f /* a client's clock may run a little fast */
#define STEPS_BURST 20
#define PATIENCE_TICKS DIO_TICKS(1) /* after which a body goes on without its inputs */
#define MOST_BACKLOG 4              /* more than this past the burst would be lag for ever, and are skipped */
#define LOWEST_METRES (-50.0)
#define HEADROOM_METRES 2.2f /* it starts on whatever is within this much above the ground */
#define DROP_METRES 400.0f
#define BODY_RADIUS 0.3f

static dio_dvec3 footing(const dio_land *land, dio_dvec3 place) {
    if (!isfinite(dio_land_height(land, place.x, place.z))) {
        return place; /* an unreadable chunk, on which a body is frozen */
    }
    dio_query world = dio_land_query(land);
    dio_cast_desc drop = {place, {0, -DROP_METRES, 0}, {DIO_SHAPE_SPHERE, .radius = BODY_RADIUS}};
    drop.origin.y = dio_maxf(dio_land_height(land, place.x, place.z), 0) + HEADROOM_METRES;
    dio_contact floor;
    while (dio_overlap(&world, &drop, &floor, 1) && drop.origin.y < DROP_METRES) {
        drop.origin.y += BODY_RADIUS; /* it is within a building, and starts on top */
    }
    place.y = drop.origin.y - BODY_RADIUS - (dio_cast(&world, &drop, &floor) ? floor.distance : 0);
    return place;
}

void dio_seat_place(dio_seat *seat) {
    dio_realm *realm = seat->realm;
    dio_account *account = dio_account_find(realm, seat->id);
    if (account->start == DIO_AT_SPAWN) {
        uint64_t chance = dio_hash_mix(seat->id + realm->tick);
        float spread = realm->desc.spawn_spread / (UINT16_MAX / 2.0f);
        account->feet = (dio_dvec3){realm->desc.spawn.x + spread * (int16_t)chance, 0,
                                    realm->desc.spawn.y + spread * (int16_t)(chance >> 16)};
        account->heading = DIO_PI;
    }
    const double last = DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES - 1;
    account->feet.x = fmin(fmax(account->feet.x, DIO_FIRST_TILE + 1), last);
    account->feet.z = fmin(fmax(account->feet.z, DIO_FIRST_TILE + 1), last);
    dio_realm_load_around(realm, account->feet);
    if (account->start != DIO_AT_FEET ||
        account->feet.y < dio_land_height(realm->land, account->feet.x, account->feet.z) - DIO_WALKER_STEP) {
        account->feet = footing(realm->land, account->feet); /* the ground may have been raised meanwhile */
    }
    account->start = DIO_AT_FEET;
    account->unsaved = true;
    dio_walker_teleport(&seat->walker, account->feet, account->heading);
    seat->moved = true;
    seat->resting = seat->satisfied = false;
    seat->ready &= seat->holds[dio_chunk_index(dio_chunk_of(account->feet.x), dio_chunk_of(account->feet.z))];
}

void dio_realm_teleport(dio_realm *realm, uint64_t id, dio_vec2 place, float heading) {
    dio_account *account = dio_account_open(realm, id);
    if (account && dio_chunk_exists(dio_chunk_of(place.x), dio_chunk_of(place.y))) {
        account->feet = (dio_dvec3){place.x, 0, place.y};
        account->heading = heading;
        account->start = DIO_ON_GROUND;
        account->worth_keeping = true;
        if (account->seat) {
            dio_seat_place(account->seat);
        }
    }
}

void dio_seat_enqueue(dio_seat *seat, const dio_command_in_line *command) {
    if (seat->command_count < DIO_MOST_COMMANDS) {
        seat->commands[(seat->first_command + seat->command_count++) % DIO_MOST_COMMANDS] = *command;
    } else if (command->number == 0) {
        dio_seat_tell(seat, "reject", "Not so fast.");
    }
}

static void step(dio_seat *seat, const dio_walker_input *input) {
    bool idle = input->direction.x == 0 && input->direction.z == 0 && !input->jump && !input->dash;
    if (idle && seat->resting) {
        return;
    }
    dio_walker before = seat->walker;
    dio_walker_step(&seat->walker, input, seat->realm->land);
    seat->resting = idle && dio_body_same(&before, &seat->walker);
    seat->moved = true;
    dio_account *account = dio_account_find(seat->realm, seat->id);
    account->feet = dio_seat_feet(seat);
    account->heading = seat->walker.body.heading;
    account->unsaved = true;
    account->worth_keeping |= !idle;
    if (account->feet.y < LOWEST_METRES) {
        account->start = DIO_AT_SPAWN;
        dio_seat_place(seat);
    }
}

static bool may_step(dio_seat *seat) {
    return dio_bucket_take(&seat->steps, seat->realm, STEPS_PER_SECOND, STEPS_BURST);
}

void dio_seat_tick(dio_seat *seat) {
    dio_realm_load_around(seat->realm, seat->walker.body.position);
    seat->starved_ticks++;
    for (; seat->command_count > 0 && !seat->closed; seat->command_count--, seat->first_command++) {
        const dio_command_in_line *command = &seat->commands[seat->first_command % DIO_MOST_COMMANDS];
        if (command->number == 0) {
            dio_seat_edit(seat, &command->edit);
            continue;
        }
        if (may_step(seat)) {
            step(seat, &command->input);
        } else if (seat->command_count <= MOST_BACKLOG) {
            break;
        }
        seat->stepped = command->number;
        seat->starved_ticks = 0;
        seat->moved = true;
    }
    if (seat->received == 0 || (seat->starved_ticks > PATIENCE_TICKS && may_step(seat))) {
        step(seat, &seat->held);
        seat->held.jump = seat->held.dash = false;
    }
}
