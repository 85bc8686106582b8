/* One run, as it streams. A round takes in what has arrived, decides what to draw, wishes for what the view
 * needs, and has the planner start, cancel and evict. */
#ifndef DIO_MAP_VIEW_STREAM_H
#define DIO_MAP_VIEW_STREAM_H

#include "map/view/cache.h"
#include "map/view/catalog.h"
#include "map/view/courier.h"
#include "map/view/resolver.h"
#include "map/view/visibility.h"

enum {
    MAP_MOST_ASKS = 8
};

typedef struct map_flight {
    bool busy;
    map_parcel *parcel; /* NULL once it is abandoned */
} map_flight;

typedef struct map_stream {
    dio_app *app;
    const char *folder; /* with its final slash */
    map_catalog catalog;
    map_cache cache;
    map_plan plan;
    map_visibility visibility;
    map_cut cut;

    map_courier *courier;
    map_flight flights[MAP_MOST_IN_FLIGHT];
    dio_buffer order, address; /* scratch, as is the next */
    map_parcels digests;

    map_key asks[MAP_MOST_ASKS]; /* the latest first */
    uint32_t ask_count;
    uint32_t asked_files; /* a bit for each map_viewed */
    uint32_t sea_level;   /* the one that matches the terrain */

    double patience_seconds;
    uint32_t failures;
    dio_error error; /* the latest */
    bool in_outage;  /* that is the server's, which has yet to send this parcel: */
    map_key overdue;
    dio_map_view_stats stats;
} map_stream;

/* What a round is for. */
typedef struct map_wants {
    map_sight sight;
    dio_map_point center;
    bool buildings;
    bool preloads;
} map_wants;

/* ---- stream.c ---- */

/* NULL when memory is out. */
map_stream *dio_map_stream_open(dio_app *app, const char *run, const dio_map_view_desc *desc);
void dio_map_stream_close(map_stream *stream);

/* The first half of a round. Uploads stop before they would take longer than `upload_seconds`. */
void dio_map_stream_receive(map_stream *stream, double upload_seconds);

/* The second half. `wants` is NULL until the catalog is open. */
void dio_map_stream_request(map_stream *stream, const map_wants *wants);

/* Records and logs a failure. `parcel` may be NULL. */
void dio_map_stream_fail(map_stream *stream, map_parcel *parcel, const dio_error *cause);

/* ---- wishes.c ---- */

/* Looks, resolves and wishes. False when memory is out. */
bool dio_map_make_wishes(map_stream *stream, const map_wants *wants);

/* NULL unless it is resident. */
map_parcel *dio_map_resident(const map_stream *stream, map_cargo cargo, uint32_t index);

/* The tile whose rasters a tile is drawn with. */
uint32_t dio_map_raster_owner(const map_tree *tree, uint32_t tile);

/* Keeps a parcel wished for, whatever the view. Returns whether there is nothing to wait for: it is resident,
 * or has failed for good, or the run has none. */
bool dio_map_ask(map_stream *stream, map_key key);

/* The records of one of the run's tables, which is asked for. NULL until it is resident. */
const void *dio_map_table(map_stream *stream, map_viewed file, size_t record_size, uint32_t *count);

/* ---- upload.c ---- */

/* What a digest will cost once it is resident. */
size_t dio_map_cost_of(const map_stream *stream, const map_parcel *parcel);

/* Sends the next piece of a digested parcel to the GPU. False when memory is out. */
bool dio_map_upload(map_stream *stream, map_parcel *parcel);
void dio_map_unload(map_stream *stream, map_parcel *parcel);

#endif
