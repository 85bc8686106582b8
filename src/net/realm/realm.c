/* A realm's life, and the order of a tick. */
#include "net/realm/realm.h"

#include "store/vault.h"

#include <stdio.h>
#include <string.h>

#define SILENCE_TICKS DIO_TICKS(60)
#define PAIRING_TICKS DIO_TICKS(0.5)

bool dio_bucket_take(dio_bucket *bucket, const dio_realm *realm, float per_second, float burst) {
    float refill = (float)(realm->tick - bucket->tick) * DIO_WALKER_TICK_SECONDS * per_second;
    *bucket = (dio_bucket){dio_maxf(bucket->spent - refill, 0), realm->tick};
    bool allowed = bucket->spent + 1 <= burst + 1e-3f;
    bucket->spent += allowed;
    return allowed;
}

/* Its clients may come back: a server that fails is started again, or another takes over. */
void dio_realm_fail(dio_realm *realm, const dio_error *cause) {
    realm->state = DIO_REALM_FAILED;
    realm->failure = *cause;
    dio_seats_each (seat, realm) {
        dio_seat_kick(seat, "The server has lost its saved world.", false);
    }
}

static void await_vault(dio_realm *realm) {
    dio_vault *vault = realm->desc.vault;
    dio_vault_state state = vault ? dio_vault_poll(vault, true) : DIO_VAULT_IDLE;
    if (state == DIO_VAULT_IDLE) {
        dio_realm_restore(realm, vault ? &vault->batch : &(dio_buffer){0});
    } else if (state != DIO_VAULT_BUSY) {
        dio_realm_fail(realm, &vault->error);
    }
}

dio_realm *dio_realm_create(const dio_realm_desc *desc, dio_error *error) {
    dio_realm *realm = dio_new(dio_realm);
    if (!realm) {
        dio_vault_close(desc->vault);
        dio_fail_memory(error);
        return NULL;
    }
    realm->desc = *desc;
    realm->plan = *desc->plan;
    snprintf(realm->name, sizeof realm->name, "%s", desc->name ? desc->name : "");
    if (!dio_oracle_begin(realm, error)) {
        dio_realm_destroy(realm);
        return NULL;
    }
    if (desc->vault) {
        dio_vault_read(desc->vault);
    }
    await_vault(realm);
    dio_realm_flush(realm); /* nothing may be signed with a secret that is not saved */
    if (realm->writes_failing) {
        dio_realm_fail(realm, &desc->vault->error);
    }
    if (dio_realm_get_state(realm, error) == DIO_REALM_FAILED) {
        dio_realm_destroy(realm);
        return NULL;
    }
    return realm;
}

void dio_realm_flush(dio_realm *realm) {
    dio_ledger_settle(realm, true);
    dio_ledger_submit(realm, true);
    dio_ledger_settle(realm, true);
}

void dio_realm_destroy(dio_realm *realm) {
    if (!realm) {
        return;
    }
    dio_realm_flush(realm);
    dio_vault_close(realm->desc.vault);
    dio_ledger_free(realm);
    for (uint32_t i = 0; i < DIO_CHUNK_COUNT; i++) {
        dio_buffer_free(&realm->chunks[i].frame);
    }
    dio_land_destroy(realm->land);
    dio_array_free(&realm->accounts);
    dio_map_free(&realm->account_of);
    dio_buffer_free(&realm->frame.out);
    dio_free(realm);
}

dio_realm_state dio_realm_get_state(const dio_realm *realm, dio_error *error) {
    if (realm->state == DIO_REALM_FAILED) {
        dio_fail(error, realm->failure.status, "%s", realm->failure.message);
    }
    return realm->state;
}

const uint8_t *dio_realm_secret(const dio_realm *realm) {
    return realm->desc.secret;
}

const dio_land *dio_realm_land(const dio_realm *realm) {
    return realm->land;
}

dio_realm_stats dio_realm_get_stats(const dio_realm *realm) {
    dio_realm_stats stats = realm->stats;
    stats.ticks = realm->tick;
    return stats;
}

void dio_realm_set_clock(dio_realm *realm, double seconds) {
    realm->desc.clock.seconds = seconds;
}

void dio_realm_tick(dio_realm *realm) {
    if (realm->state == DIO_REALM_LOADING) {
        await_vault(realm);
    }
    dio_ledger_settle(realm, false);
    if (realm->state != DIO_REALM_RUNNING) {
        return;
    }
    realm->tick++;
    realm->desc.clock.seconds += 1.0 / DIO_TICKS(1);
    dio_seats_each (seat, realm) {
        if (realm->tick - seat->heard_tick > SILENCE_TICKS) {
            dio_seat_kick(seat, "Nothing was heard from you for a minute.", false);
        } else {
            dio_seat_tick(seat);
        }
    }
    dio_ledger_submit(realm, false);
    dio_realm_stream(realm);
    dio_realm_snapshot(realm);
    dio_oracle_tick(realm);
    if (realm->tick % PAIRING_TICKS == 0) {
        dio_voice_pair(realm);
    }
}
