/* A realm from what its vault holds. Counts of pieces are taken from the chunks, so the two cannot disagree.
 */
#include "net/realm/realm.h"

#include "base/text.h"
#include "store/vault.h"

#include <stdlib.h>
#include <string.h>

typedef bool restore_fn(dio_realm *realm, const char *key, const dio_json *value, dio_error *error);

static bool restore_header(dio_realm *realm, const char *key, const dio_json *value, dio_error *error) {
    (void)key;
    dio_json_require(value, "seed");
    realm->plan.seed = (uint32_t)dio_json_uint(value, "seed", UINT32_MAX, 0);
    realm->header_unsaved = false;
    dio_wire_read_bytes(value, "secret", realm->desc.secret, DIO_SECRET_BYTES);
    return dio_report_passed(value->report, error);
}

static bool restore_player(dio_realm *realm, const char *key, const dio_json *value, dio_error *error) {
    dio_profile profile = dio_wire_read_profile(value);
    dio_dvec3 feet = dio_wire_read_place(value);
    float heading = dio_wire_angle(dio_clamp(dio_json_float(value, "angle", 0), -2 * DIO_PI, 2 * DIO_PI));
    dio_account *account = dio_account_open(realm, strtoull(key + strlen("player:"), NULL, 16));
    if (!account || !dio_report_passed(value->report, error)) {
        return !account && dio_fail_memory(error);
    }
    account->profile = profile;
    account->worth_keeping = true;
    if (account->start == DIO_AT_SPAWN && dio_chunk_exists(dio_chunk_of(feet.x), dio_chunk_of(feet.z))) {
        account->feet = feet;
        account->heading = heading;
        account->start = DIO_AT_FEET;
    }
    return true;
}

/* NULL if the key names no chunk. */
static dio_chunk_record *record_of(dio_realm *realm, const char *key) {
    char *rest;
    long x = strtol(key + strlen("chunk:"), &rest, 10);
    long z = *rest == ':' ? strtol(rest + 1, NULL, 10) : INT32_MAX;
    return dio_chunk_exists((int32_t)x, (int32_t)z) ? &realm->chunks[dio_chunk_index((int32_t)x, (int32_t)z)]
                                                    : NULL;
}

static bool restore_chunk(dio_realm *realm, const char *key, const dio_json *value, dio_error *error) {
    dio_land_chunk *saved = dio_wire_read_chunk(value, &realm->plan);
    if (!saved) {
        return dio_report_passed(value->report, error);
    }
    dio_land_chunk *chunk = dio_realm_furnish(realm, saved);
    dio_free(saved);
    if (!chunk) {
        return dio_fail_memory(error);
    }
    bool ok =
        record_of(realm, key) == &realm->chunks[dio_chunk_index(chunk->x, chunk->z)] && chunk->version > 0
            ? dio_realm_put(realm, chunk, error)
            : dio_fail(error, DIO_ERROR_INVALID, "%s: it holds another chunk", key);
    for (const dio_prop *prop = chunk->props; ok && prop < chunk->props + chunk->prop_count; prop++) {
        dio_account *owner = prop->owner ? dio_account_open(realm, prop->owner) : NULL;
        ok = owner || !prop->owner || dio_fail_memory(error);
        if (owner) {
            owner->worth_keeping = true;
            owner->pieces++;
            owner->deeds += realm->plan.kinds[prop->kind].role == DIO_ROLE_DEED;
        }
    }
    dio_free(chunk);
    return ok;
}

/* False if the realm cannot go on. One damaged player or chunk does not stop it. One of a later version does,
 * since playing on would write over it. */
static bool restore_all(dio_realm *realm, const dio_buffer *batch, const char *prefix, restore_fn *restore,
                        dio_error *error) {
    const char *key, *text;
    for (size_t offset = 0; dio_entry_next(batch, &offset, &key, &text);) {
        if (!dio_text_starts_folded(key, prefix)) {
            continue;
        }
        dio_document *document = dio_wire_parse(key, dio_text_bytes(text), error);
        const dio_json *value = document ? dio_document_root(document) : NULL;
        bool ok = value &&
                  (dio_json_check_version(value, DIO_SAVE_VERSION) ? restore(realm, key, value, error)
                                                                   : dio_report_passed(value->report, error));
        bool later = !ok && value && dio_json_number(value, "version", 0) > DIO_SAVE_VERSION;
        dio_document_destroy(document);
        if (ok) {
            continue;
        }
        if (restore == restore_header || later || error->status == DIO_ERROR_MEMORY) {
            return false;
        }
        dio_chunk_record *record = restore == restore_chunk ? record_of(realm, key) : NULL;
        if (record) {
            record->unreadable = true;
        }
        dio_log(DIO_WARNING, "%s; %s", error->message,
                record ? "that chunk is closed, and left as it is saved" : "it is skipped");
    }
    return true;
}

void dio_realm_restore(dio_realm *realm, const dio_buffer *batch) {
    dio_error error;
    realm->header_unsaved = true;
    if (restore_all(realm, batch, "realm", restore_header, &error) &&
        ((realm->land = dio_land_create(&realm->plan)) || dio_fail_memory(&error)) &&
        restore_all(realm, batch, "player:", restore_player, &error) &&
        restore_all(realm, batch, "chunk:", restore_chunk, &error)) {
        realm->state = DIO_REALM_RUNNING;
    } else {
        dio_realm_fail(realm, &error);
    }
}
