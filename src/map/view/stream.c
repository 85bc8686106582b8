#include "map/view/stream.h"

#include "base/text.h"
#include "render/renderer.h"

#define MANIFEST "manifest.json"
#define SHORTEST_RETRY_SECONDS 0.1
#define LONGEST_RETRY_SECONDS 2.0
#define FIRST_PATIENCE_SECONDS 5.0 /* with a server that has never answered, as its address may be wrong */

enum {
    GUESSED_COST = 32 << 10
};

static bool is_url(const char *run) {
    return dio_text_starts_folded(run, "http://") || dio_text_starts_folded(run, "https://");
}

/* The manifest keeps the query of its URL, and the other files have none. */
static void locate_manifest(map_stream *stream, const char *run) {
    dio_arena *arena = &stream->catalog.arena;
    int length = (int)(is_url(run) ? strcspn(run, "?#") : strlen(run));
    const char *path = dio_arena_format(arena, "%.*s", length, run);
    int folder = length;
    bool is_file = path && dio_text_ends_folded(path, ".json");
    while (is_file && folder > 0 && run[folder - 1] != '/') {
        folder--;
    }
    stream->folder =
        dio_arena_format(arena, "%.*s%s", folder, run, folder > 0 && run[folder - 1] != '/' ? "/" : "");
    stream->catalog.files[MAP_VIEWED_MANIFEST].path =
        dio_arena_format(arena, "%s%s", is_file ? "" : MANIFEST, run + folder);
}

map_stream *dio_map_stream_open(dio_app *app, const char *run, const dio_map_view_desc *desc) {
    map_stream *stream = dio_new(map_stream);
    if (!stream) {
        return NULL;
    }
    stream->app = app;
    stream->cache.budget = desc->budget_bytes;
    stream->patience_seconds = desc->patience_seconds;
    locate_manifest(stream, run);
    stream->courier = dio_map_courier_create(run);
    if (!stream->courier || stream->catalog.arena.failed) {
        dio_map_stream_close(stream);
        return NULL;
    }
    return stream;
}

static void remove_parcel(map_stream *stream, map_parcel *parcel) {
    dio_map_unload(stream, parcel);
    dio_map_cache_remove(&stream->cache, parcel);
}

void dio_map_stream_close(map_stream *stream) {
    if (!stream) {
        return;
    }
    dio_map_courier_destroy(stream->courier);
    while (stream->cache.parcels.count > 0) {
        remove_parcel(stream, stream->cache.parcels.items[0]);
    }
    dio_array_free(&stream->cache.parcels);
    dio_map_free(&stream->cache.places);
    dio_map_plan_free(&stream->plan);
    dio_map_visibility_free(&stream->visibility);
    dio_map_cut_free(&stream->cut);
    dio_map_catalog_free(&stream->catalog);
    dio_array_free(&stream->digests);
    dio_buffer_free(&stream->order);
    dio_buffer_free(&stream->address);
    dio_free(stream);
}

/* Fills the stream's scratch. False when memory is out. */
static bool write_order(map_stream *stream, const map_parcel *parcel) {
    stream->order = (dio_buffer){stream->order.data, 0, stream->order.capacity};
    stream->address = (dio_buffer){stream->address.data, 0, stream->address.capacity};
    dio_buffer_append_text(&stream->address, stream->folder);
    dio_map_write_order(&stream->catalog, (map_key){parcel->cargo, parcel->index}, &stream->order,
                        &stream->address);
    return !stream->order.failed && !stream->address.failed;
}

void dio_map_stream_fail(map_stream *stream, map_parcel *parcel, const dio_error *cause) {
    const char *file =
        parcel && write_order(stream, parcel) ? dio_buffer_text(&stream->address) : stream->folder;
    if (parcel) {
        stream->cache.bytes -= map_has_arrived(parcel) ? parcel->cost : 0;
        parcel->state = MAP_FAILED;
        parcel->retry_at = 0;
        dio_map_unload(stream, parcel);
        dio_buffer_free(&parcel->digest);
    }

    /* One broken pack fails many tiles, and is named once. */
    size_t length = strlen(file);
    bool is_named = !stream->in_outage && strncmp(stream->error.message, file, length) == 0 &&
                    stream->error.message[length] == ':';
    stream->in_outage = false;
    if (!is_named) {
        dio_fail(&stream->error, cause->status, "%s: %s", file, cause->message);
        dio_log(DIO_ERROR, "%s", stream->error.message);
        stream->failures++;
    }
}

/* ---- Arrivals ---- */

/* A parcel that does not fit waits again, with its true cost known. */
static void admit(map_stream *stream, map_parcel *parcel, dio_buffer *digest) {
    parcel->digest = *digest;
    *digest = (dio_buffer){0};
    parcel->cost = dio_map_cost_of(stream, parcel);
    if (stream->cache.bytes + parcel->cost > stream->cache.budget) {
        parcel->state = MAP_WAITING;
        dio_buffer_free(&parcel->digest);
        return;
    }
    parcel->state = MAP_DIGESTED;
    stream->cache.bytes += parcel->cost;
}

/* A request waits as long again as it has been failing. Past the stream's patience that is an error, named
 * once for all files, but the tries go on. */
static void retry(map_stream *stream, map_parcel *parcel, const dio_error *cause) {
    double now = dio_clock();
    parcel->failing_since = parcel->failing_since > 0 ? parcel->failing_since : now;
    double failing = now - parcel->failing_since;
    bool has_answered = stream->catalog.read[MAP_VIEWED_MANIFEST];
    if (failing < fmin(stream->patience_seconds, has_answered ? HUGE_VAL : FIRST_PATIENCE_SECONDS)) {
        parcel->state = MAP_WAITING;
    } else if (stream->in_outage) {
        parcel->state = MAP_FAILED;
    } else {
        dio_map_stream_fail(stream, parcel, cause);
        stream->in_outage = true;
        stream->overdue = (map_key){parcel->cargo, parcel->index};
    }
    parcel->retry_at = now + fmin(fmax(failing, SHORTEST_RETRY_SECONDS), LONGEST_RETRY_SECONDS);
    stream->stats.retries++;
}

static void note_answer(map_stream *stream, map_parcel *parcel) {
    parcel->failing_since = 0;
    const map_parcel *overdue =
        dio_map_cache_find(&stream->cache, stream->overdue.cargo, stream->overdue.index);
    if (stream->in_outage && (!overdue || overdue->failing_since == 0)) {
        stream->in_outage = false;
        stream->error = (dio_error){0};
    }
}

static void take_receipt(map_stream *stream, map_parcel *parcel, map_receipt *receipt) {
    if (receipt->error.status == DIO_OK) {
        note_answer(stream, parcel);
        admit(stream, parcel, &receipt->digest);
    } else if (receipt->passing) {
        retry(stream, parcel, &receipt->error);
    } else {
        dio_map_stream_fail(stream, parcel, &receipt->error);
    }
}

static void collect(map_stream *stream) {
    for (uint32_t slot = 0; slot < MAP_MOST_IN_FLIGHT; slot++) {
        map_flight *flight = &stream->flights[slot];
        map_receipt *receipt = flight->busy ? dio_map_courier_collect(stream->courier, slot) : NULL;
        if (receipt) {
            stream->stats.fetched_bytes += receipt->fetched_bytes;
            if (flight->parcel) {
                take_receipt(stream, flight->parcel, receipt);
            }
            dio_buffer_free(&receipt->digest);
            *flight = (map_flight){0};
        }
    }
}

/* Indexes go into the catalog and leave the cache. */
static bool file_index(map_stream *stream, map_parcel *parcel) {
    map_catalog *catalog = &stream->catalog;
    dio_bytes digest = dio_buffer_bytes(&parcel->digest);
    dio_error error;
    bool ok = parcel->cargo == MAP_CARGO_ROW ? dio_map_read_row(catalog, parcel->index, digest, &error)
              : parcel->cargo == MAP_CARGO_ASSETS
                  ? dio_map_read_assets(catalog, parcel->index, digest, &error)
                  : dio_map_read_document(catalog, parcel->index, digest, &error);
    if (ok) {
        remove_parcel(stream, parcel);
    } else {
        dio_map_stream_fail(stream, parcel, &error);
    }
    return ok;
}

/* Those of the start build on each other. */
static void file_first_indexes(map_stream *stream) {
    for (uint32_t step = 0; step <= MAP_VIEWED_BUILDINGS; step++) {
        map_key key = dio_map_file_key(step == 0 ? MAP_VIEWED_MANIFEST : step - 1);
        map_parcel *parcel = dio_map_cache_find(&stream->cache, key.cargo, key.index);
        if (!stream->catalog.read[key.index] &&
            !(parcel && map_has_arrived(parcel) && file_index(stream, parcel))) {
            return;
        }
    }
}

/* False when memory is out. */
static bool list_digests(map_stream *stream) {
    bool ok = true;
    stream->digests.count = 0;
    dio_array_each (entry, &stream->cache.parcels) {
        ok &= (*entry)->state != MAP_DIGESTED || dio_array_push(&stream->digests, *entry);
    }
    return ok;
}

static map_parcel **most_urgent(const map_parcels *parcels) {
    map_parcel **best = parcels->items;
    dio_array_each (entry, parcels) {
        if ((*entry)->urgency < (*best)->urgency ||
            ((*entry)->urgency == (*best)->urgency && (*entry)->priority > (*best)->priority)) {
            best = entry;
        }
    }
    return best;
}

/* Takes the next piece of a parcel, and says whether there are more. */
static bool take_in(map_stream *stream, map_parcel *parcel) {
    dio_error error;
    if (parcel->cargo == MAP_CARGO_ROW || parcel->cargo == MAP_CARGO_ASSETS) {
        file_index(stream, parcel);
        return false;
    }
    if (!dio_map_upload(stream, parcel) && !dio_fail_memory(&error)) {
        dio_map_stream_fail(stream, parcel, &error);
    }
    return parcel->state == MAP_DIGESTED;
}

void dio_map_stream_receive(map_stream *stream, double upload_seconds) {
    collect(stream);
    if (!map_catalog_is_open(&stream->catalog)) {
        file_first_indexes(stream);
        return;
    }
    double start = dio_clock();
    double spent = 0;
    double longest = 0;
    dio_error error;
    if (!list_digests(stream) && !dio_fail_memory(&error)) {
        dio_map_stream_fail(stream, NULL, &error);
    }
    if (stream->digests.count > 0) {
        dio_renderer_preload(dio_app_renderer(stream->app),
                             dio_app_scene(stream->app)); /* frees what was evicted */
    }
    while (stream->digests.count > 0 && spent + longest < upload_seconds) {
        map_parcel **next = most_urgent(&stream->digests);
        if (!take_in(stream, *next)) {
            *next = stream->digests.items[--stream->digests.count];
        }
        double now = dio_clock() - start;
        longest = fmax(longest, now - spent);
        spent = now;
    }
    stream->stats.upload_seconds = spent;
}

/* ---- Departures ---- */

static void drop(map_stream *stream, map_parcel *parcel) {
    for (uint32_t slot = 0; parcel->state == MAP_IN_FLIGHT && slot < MAP_MOST_IN_FLIGHT; slot++) {
        if (stream->flights[slot].parcel == parcel) {
            stream->flights[slot].parcel = NULL;
            stream->stats.cancellations++;
            dio_map_courier_abandon(stream->courier, slot);
        }
    }
    stream->stats.evictions += map_has_arrived(parcel);
    remove_parcel(stream, parcel);
}

static bool send(map_stream *stream, map_parcel *parcel) {
    uint32_t slot = 0;
    while (stream->flights[slot].busy) {
        slot++;
    }
    if (!write_order(stream, parcel) ||
        !dio_map_courier_send(stream->courier, slot, dio_buffer_text(&stream->address),
                              (const map_order *)stream->order.data)) {
        return false;
    }
    stream->flights[slot] = (map_flight){true, parcel};
    stream->stats.requests++;
    parcel->state = MAP_IN_FLIGHT;
    return true;
}

static uint32_t count_flights(const map_stream *stream) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < MAP_MOST_IN_FLIGHT; slot++) {
        count += stream->flights[slot].busy;
    }
    return count;
}

static bool follow_plan(map_stream *stream) {
    double now = dio_clock();
    dio_array_each (entry, &stream->cache.parcels) {
        map_parcel *parcel = *entry;
        parcel->cost = parcel->cost ? parcel->cost : GUESSED_COST;
        if (parcel->state == MAP_FAILED && parcel->retry_at > 0 && parcel->retry_at < now) {
            parcel->state = MAP_WAITING;
        }
    }
    map_plan *plan = &stream->plan;
    if (!dio_map_plan(plan, &stream->cache, MAP_MOST_IN_FLIGHT - count_flights(stream), now)) {
        return false;
    }
    dio_array_each (parcel, &plan->drop) {
        drop(stream, *parcel);
    }
    bool ok = true;
    dio_array_each (parcel, &plan->start) {
        ok = ok && send(stream, *parcel);
    }
    return ok;
}

void dio_map_stream_request(map_stream *stream, const map_wants *wants) {
    dio_error error;
    stream->cache.round++;
    if (!(dio_map_make_wishes(stream, wants) && follow_plan(stream)) && !dio_fail_memory(&error)) {
        dio_map_stream_fail(stream, NULL, &error);
    }
    dio_map_view_stats *stats = &stream->stats;
    stats->in_flight = count_flights(stream);
    stats->waiting = stream->plan.waiting;
    stats->cache_bytes = stream->cache.bytes;
    stats->settled = stats->waiting == 0;
    dio_array_each (entry, &stream->cache.parcels) {
        const map_parcel *parcel = *entry;
        bool coming = parcel->state == MAP_IN_FLIGHT || parcel->state == MAP_DIGESTED;
        stats->settled &= !coming || parcel->urgency == MAP_PRELOAD;
    }
}
