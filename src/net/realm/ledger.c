/* Group commit. While one group of edits is being written the next gathers, and an edit is announced only
 * once its group is durable. If a write fails, both groups are undone, since the later may rest on the
 * earlier. */
#include "net/realm/realm.h"

#include "store/vault.h"

#include <inttypes.h>
#include <stdio.h>

#define CHECKPOINT_TICKS                                                                                     \
    DIO_TICKS(2) /* players' places are saved this often, which also tests the vault's lock */

static dio_json_writer *begin_value(dio_json_writer *json, const char *tag) {
    dio_json_write_number(dio_frame_begin(json, tag), "version", DIO_SAVE_VERSION);
    return json;
}

static void end_value(dio_json_writer *json, const char *key, dio_buffer *batch) {
    batch->failed |= dio_frame_end(json).bytes.size == 0;
    dio_entry_add(batch, key, dio_buffer_text(&json->out));
}

/* On the vault's thread. It reads the group and the plan, neither of which changes meanwhile. */
static void compose(void *user, dio_buffer *batch) {
    const dio_realm *realm = user;
    dio_json_writer json = {0};
    char key[48];
    if (realm->writing.with_header) {
        dio_json_write_number(begin_value(&json, "realm"), "seed", realm->plan.seed);
        dio_wire_write_bytes(&json, "secret", (dio_bytes){realm->desc.secret, DIO_SECRET_BYTES});
        end_value(&json, "realm", batch);
    }
    dio_array_each (chunk, &realm->writing.chunks) {
        dio_wire_write_chunk(begin_value(&json, "chunk"), &realm->plan, *chunk, false);
        snprintf(key, sizeof key, "chunk:%d:%d", (*chunk)->x, (*chunk)->z);
        end_value(&json, key, batch);
    }
    dio_array_each (account, &realm->writing.accounts) {
        dio_wire_write_profile(begin_value(&json, "player"), &account->profile);
        dio_wire_write_place(&json, account->feet);
        dio_json_write_float(&json, "angle", dio_wire_angle(account->heading));
        snprintf(key, sizeof key, "player:%016" PRIx64, account->id);
        end_value(&json, key, batch);
    }
    dio_buffer_free(&json.out);
}

static void free_group(dio_group *group) {
    dio_array_each (chunk, &group->chunks) {
        dio_free(*chunk);
    }
    dio_array_free(&group->chunks);
    dio_array_free(&group->accounts);
    dio_array_free(&group->announcements);
    dio_mailbox_free(&group->frames);
    group->with_header = false;
}

void dio_ledger_free(dio_realm *realm) {
    free_group(&realm->pending);
    free_group(&realm->writing);
    for (dio_chunk_record *record = realm->chunks; record < realm->chunks + DIO_CHUNK_COUNT; record++) {
        dio_free(record->draft);
        record->draft = NULL;
        record->unwritten = false;
    }
}

static dio_message with_budget(dio_json_writer *json, const dio_seat *seat) {
    const dio_account *account = dio_account_find(seat->realm, seat->id);
    dio_json_write_number(json, "pieces", account->pieces);
    dio_json_write_number(json, "deeds", account->deeds);
    return dio_frame_end(json);
}

static void tell_budget(dio_seat *seat) {
    if (seat) {
        dio_seat_send(seat, with_budget(dio_frame_begin(&seat->realm->frame, "budget"), seat));
    }
}

static void announce(dio_realm *realm, const dio_announcement *announcement, dio_bytes start) {
    dio_seat *author = announcement->pieces ? dio_seat_of(realm, announcement->author) : NULL;
    dio_message frame = dio_frame_end(dio_frame_resume(&realm->frame, start));
    dio_seats_each (seat, realm) {
        if (seat->holds[announcement->chunk] && seat != author) {
            dio_seat_send(seat, frame);
        }
    }
    if (author) {
        dio_seat_send(author, with_budget(dio_frame_resume(&realm->frame, start), author));
    }
    if (announcement->owner != announcement->author) {
        tell_budget(dio_seat_of(realm, announcement->owner));
    }
    realm->stats.edits += announcement->first;
}

static void publish(dio_realm *realm) {
    dio_error error;
    dio_array_each (chunk, &realm->writing.chunks) {
        dio_chunk_record *record = &realm->chunks[dio_chunk_index((*chunk)->x, (*chunk)->z)];
        if (!dio_realm_put(realm, *chunk, &error)) {
            dio_realm_fail(realm, &error);
            return;
        }
        if (!record->unwritten) {
            dio_free(record->draft);
            record->draft = NULL;
        }
    }
    dio_message frame;
    for (uint32_t i = 0; dio_mailbox_take(&realm->writing.frames, &frame); i++) {
        announce(realm, &realm->writing.announcements.items[i], frame.bytes);
    }
    dio_seats_each (seat, realm) {
        seat->resting &= realm->writing.chunks.count == 0; /* its ground may have gone */
    }
    free_group(&realm->writing);
}

static void undo(dio_realm *realm, const dio_group *group) {
    dio_array_each (announcement, &group->announcements) {
        dio_account *owner = dio_account_find(realm, announcement->owner);
        if (owner) {
            owner->pieces -= (uint32_t)announcement->pieces;
            owner->deeds -= (uint32_t)announcement->deeds;
            tell_budget(owner->seat);
        }
        if (announcement->first) {
            realm->stats.refusals++;
            dio_seat_tell(dio_seat_of(realm, announcement->author), "reject",
                          "That could not be saved, so it was not done.");
        }
    }
    dio_array_each (account, &group->accounts) {
        dio_account_find(realm, account->id)->unsaved = true;
    }
    realm->header_unsaved |= group->with_header;
}

void dio_ledger_settle(dio_realm *realm, bool wait) {
    dio_vault *vault = realm->desc.vault;
    dio_vault_state state = realm->write_under_way ? dio_vault_poll(vault, wait) : DIO_VAULT_BUSY;
    if (state == DIO_VAULT_BUSY) {
        return;
    }
    realm->write_under_way = false;
    if (state == DIO_VAULT_IDLE) {
        realm->writes_failing &= realm->writing.chunks.count == 0;
        realm->stats.commits++;
        publish(realm);
    } else if (state == DIO_VAULT_FAILED) {
        if (!realm->writes_failing) {
            dio_log(DIO_WARNING, "edits are refused until they can be saved: %s", vault->error.message);
        }
        realm->writes_failing = true;
        realm->stats.failed_commits++;
        undo(realm, &realm->writing);
        undo(realm, &realm->pending);
        dio_ledger_free(realm);
    } else {
        dio_realm_fail(realm, &vault->error);
    }
}

static bool gather(dio_realm *realm, dio_group *group, bool with_accounts) {
    dio_array_each (announcement, &group->announcements) {
        dio_chunk_record *record = &realm->chunks[announcement->chunk];
        if (record->unwritten &&
            !(dio_array_push(&group->chunks, NULL) &&
              (group->chunks.items[group->chunks.count - 1] = dio_chunk_copy(record->draft)))) {
            return false;
        }
        record->unwritten = false;
    }
    for (uint32_t i = 0; with_accounts && i < realm->accounts.count; i++) {
        dio_account *account = &realm->accounts.items[i];
        if (account->unsaved && account->worth_keeping && dio_array_push(&group->accounts, *account)) {
            account->unsaved = false;
        }
    }
    group->with_header = realm->header_unsaved;
    realm->header_unsaved = false;
    return true;
}

void dio_ledger_submit(dio_realm *realm, bool everything) {
    bool checkpoint = everything || realm->tick - realm->written_tick >= CHECKPOINT_TICKS;
    if (realm->state != DIO_REALM_RUNNING || realm->write_under_way ||
        (!checkpoint && realm->pending.announcements.count == 0)) {
        return;
    }
    realm->written_tick = checkpoint ? realm->tick : realm->written_tick;
    realm->writing = realm->pending;
    realm->pending = (dio_group){0};
    if (!gather(realm, &realm->writing, checkpoint)) {
        dio_realm_fail(realm, &(dio_error){DIO_ERROR_MEMORY, "out of memory"});
    } else if (realm->desc.vault) {
        realm->write_under_way = true;
        dio_vault_write(realm->desc.vault, compose, realm);
    } else {
        publish(realm);
    }
}
