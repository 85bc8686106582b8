/* Checks fetched bytes and turns them into their form in cargo.h. It touches nothing else, so it runs on any
 * thread, or in a Web Worker. */
#ifndef DIO_MAP_VIEW_DIGEST_H
#define DIO_MAP_VIEW_DIGEST_H

#include "base/json.h"
#include "map/format/payload.h"
#include "map/view/cargo.h"
#include "platform/range.h"

/* What is wanted of a file, and what the indexes have promised. */
typedef struct map_order {
    uint64_t offset;
    uint64_t length;    /* zero for the whole file */
    uint64_t file_size; /* zero if it is not known; likewise the next */
    uint64_t hash;
    uint32_t cargo;
    uint32_t z, y;          /* of a row */
    uint32_t width, height; /* of an image */
    uint32_t entry_count;
    dio_vec2 origin_km;  /* of a vector tile */
    map_entry entries[]; /* the meshes that lie in the range */
} map_order;

static inline size_t map_order_size(const map_order *order) {
    return sizeof *order + order->entry_count * sizeof(map_entry);
}

/* Start zeroed. */
typedef struct map_receipt {
    dio_buffer digest;
    uint32_t fetched_bytes;
    bool passing;    /* the failure is one that may not happen again */
    dio_error error; /* without the file's name */
} map_receipt;

void dio_map_digest(const map_order *order, const dio_range_reply *reply, map_receipt *receipt);

/* ---- For digest.c. Each may leave a failure of memory to `out` ---- */

bool dio_map_digest_image(const map_order *order, const map_payload *payload, dio_buffer *out,
                          dio_error *error);
bool dio_map_digest_vectors(const map_order *order, const map_payload *payload, dio_buffer *out,
                            dio_error *error);
bool dio_map_digest_meshes(const map_order *order, dio_bytes bytes, dio_arena *arena, dio_buffer *out,
                           dio_error *error);

/* As the channel stores them. */
typedef struct map_stored_vertex {
    int32_t east_dm, up_dm, south_dm;
    int32_t side_cm[2];
    int32_t entity, kind;
} map_stored_vertex;

typedef struct map_stored_mesh {
    const map_stored_vertex *vertices;
    const int32_t *corners;
    uint32_t vertex_count, triangle_count;
} map_stored_mesh;

typedef struct map_drawn_vertex {
    dio_vec3 position;
    dio_vec2 side;
    dio_vec4 trait;
} map_drawn_vertex;

/* Adds yards to the mesh's corners and counts, and returns all its vertices. NULL when memory is out. */
const map_drawn_vertex *dio_map_dress_towns(map_stored_mesh *mesh, dio_arena *arena);

/* Problems go to the root's report. */
void dio_map_digest_json(const map_order *order, const dio_json *root, dio_buffer *out);

/* False for a category that this version cannot draw. */
bool dio_map_fill_name(map_name *name, const char *text, const char *category, const char *id);

/* Reports a root that is not of this version's schema. */
bool dio_map_check_schema(const dio_json *root);

/* The first error of a report, as "place: cause". */
bool dio_map_report_passed(const dio_report *report, dio_error *error);

#endif
