/* An edit that is allowed goes into drafts of its chunks, where later edits see it. Nobody else does until
 * ledger.c has committed it. */
#include "net/realm/realm.h"

#include "sim/building/site.h"

#include <stdio.h>

static const dio_land_chunk *latest(const void *user, int32_t x, int32_t z) {
    const dio_realm *realm = user;
    const dio_land_chunk *draft = realm->chunks[dio_chunk_index(x, z)].draft;
    return draft ? draft : dio_land_chunk_at(realm->land, x, z);
}

/* Takes `chunk` as the next version, and the frame that is being written as its announcement. */
static bool propose(dio_realm *realm, dio_land_chunk *chunk, dio_announcement announcement) {
    if (!chunk) {
        return false;
    }
    announcement.chunk = dio_chunk_index(chunk->x, chunk->z);
    dio_chunk_record *record = &realm->chunks[announcement.chunk];
    dio_free(record->draft);
    record->draft = chunk;
    record->unwritten = true;
    chunk->version++;
    dio_wire_write_address(&realm->frame, chunk);
    dio_wire_write_id(&realm->frame, "by", announcement.author);
    return !realm->frame.out.failed && dio_array_push(&realm->pending.announcements, announcement) &&
           dio_mailbox_put(&realm->pending.frames, (dio_message){dio_buffer_bytes(&realm->frame.out)});
}

/* Writes the list of the changes that fall in the chunk, and returns whether any did. */
static bool change_ground(dio_json_writer *json, dio_land_chunk *chunk, const dio_ruling *ruling,
                          bool painting) {
    int32_t side = painting ? DIO_CHUNK_TILES : DIO_CHUNK_CORNERS;
    bool changed = false;
    dio_json_open(json, painting ? "surface" : "edits", '[');
    for (const dio_ground_change *change = ruling->changes; change < ruling->changes + ruling->change_count;
         change++) {
        int32_t column = change->x - chunk->x * DIO_CHUNK_TILES;
        int32_t row = change->z - chunk->z * DIO_CHUNK_TILES;
        if (DIO_MIN(column, row) < 0 || DIO_MAX(column, row) >= side) {
            continue;
        }
        if (painting) {
            chunk->grounds[row][column] = (uint8_t)change->value;
        } else {
            chunk->heights[row][column] = change->value;
        }
        dio_json_write_floats(json, NULL, (float[]){(float)(row * side + column), change->value}, 2);
        changed = true;
    }
    dio_json_close(json, ']');
    return changed;
}

static bool terraform(dio_seat *seat, const dio_edit *edit, const dio_ruling *ruling) {
    const float spread = DIO_MAX_BRUSH + 1;
    dio_realm *realm = seat->realm;
    bool first = true;
    for (int32_t z = dio_chunk_of(edit->z - spread); z <= dio_chunk_of(edit->z + spread); z++) {
        for (int32_t x = dio_chunk_of(edit->x - spread); x <= dio_chunk_of(edit->x + spread); x++) {
            if (!dio_chunk_exists(x, z)) {
                continue;
            }
            dio_land_chunk next = *latest(realm, x, z);
            dio_json_writer *json = dio_frame_begin(&realm->frame, "terrain");
            dio_json_write_string(json, "mode", DIO_TERRAFORM_NAMES[edit->tool]);
            if (first) {
                dio_json_write_floats(json, "at", (float[]){edit->x, edit->z}, 2);
            }
            if (edit->tool == DIO_TOOL_PAINT) {
                dio_json_write_raw(json, "edits", "[]");
            }
            if (!change_ground(json, &next, ruling, edit->tool == DIO_TOOL_PAINT)) {
                continue;
            }
            if (!propose(realm, dio_chunk_copy(&next),
                         (dio_announcement){.author = seat->id, .first = first})) {
                return false;
            }
            first = false;
        }
    }
    return true;
}

static bool place_or_remove(dio_seat *seat, bool placing, dio_prop piece) {
    dio_realm *realm = seat->realm;
    const dio_land_chunk *chunk =
        latest(realm, dio_chunk_of(piece.position.x), dio_chunk_of(piece.position.z));
    dio_json_writer *json = dio_frame_begin(&realm->frame, placing ? "place" : "remove");
    if (placing) { /* no version of a chunk comes twice, so no id does */
        snprintf(piece.id, sizeof piece.id, "p:%d:%d:%u", (int8_t)chunk->x, (int8_t)chunk->z,
                 chunk->version + 1);
        dio_wire_write_prop(json, "piece", &realm->plan, &piece);
    } else {
        dio_json_write_string(json, "id", piece.id);
    }
    int32_t gain = placing ? 1 : -1;
    dio_announcement announcement = {
        0, seat->id, piece.owner, gain, realm->plan.kinds[piece.kind].role == DIO_ROLE_DEED ? gain : 0, true};
    dio_account *owner = dio_account_find(realm, piece.owner);
    if (owner) {
        owner->pieces += (uint32_t)announcement.pieces;
        owner->deeds += (uint32_t)announcement.deeds;
    }
    return propose(realm, placing ? dio_chunk_with(chunk, &piece, 1) : dio_chunk_without(chunk, piece.id),
                   announcement);
}

void dio_seat_edit(dio_seat *seat, const dio_edit *edit) {
    dio_realm *realm = seat->realm;
    dio_account *account = dio_account_find(realm, seat->id);
    const char *refusal = "Not so fast.";
    if (dio_bucket_take(&account->edits, realm, DIO_EDITS_PER_SECOND, DIO_EDITS_PER_SECOND)) {
        dio_author author = {seat->id, dio_seat_feet(seat), account->pieces, account->deeds};
        dio_ruling ruling = dio_site_judge(&(dio_site){&realm->plan, latest, realm}, &author, edit);
        if (ruling.refusal == DIO_ALLOWED) {
            account->worth_keeping = true;
            if (!(edit->tool < DIO_TOOL_BUILD
                      ? terraform(seat, edit, &ruling)
                      : place_or_remove(seat, edit->tool == DIO_TOOL_BUILD, ruling.piece))) {
                dio_realm_fail(realm, &(dio_error){DIO_ERROR_MEMORY,
                                                   "out of memory"}); /* half an edit must not be saved */
            }
            return;
        }
        refusal = dio_refusal_text(ruling.refusal);
    }
    realm->stats.refusals++;
    dio_seat_tell(seat, "reject", refusal);
}
