/* How values are spelled in frames and in the vault. docs/server.md lists the frames.
 *
 * The wire is Z-up: its x, y and z are our X, Z and Y, and a heading `a` faces (cos a, sin a). */
#ifndef DIO_NET_WIRE_H
#define DIO_NET_WIRE_H

#include "base/json.h"
#include "base/memory.h"
#include "sim/land/land.h"

#include <diorama/client.h>
#include <diorama/realm.h>

#define DIO_TICKS(seconds) ((uint64_t)((seconds)*20))

enum {
    DIO_PROTOCOL = 1,
    DIO_FAR_ROWS = 16, /* in a frame */
    DIO_LEAST_RING = 2,
    DIO_MOST_RING = 4,
    DIO_VOICE_TAG = 1,
    DIO_GAITS = 7,
    DIO_BODY_BYTES = 256 /* room for a packed walker */
};

extern const char *const DIO_TERRAFORM_NAMES[]; /* the first four tools */
extern const char *const DIO_GAIT_NAMES[];

/* Empties the writer, and starts a frame in it. */
dio_json_writer *dio_frame_begin(dio_json_writer *json, const char *tag);

/* Likewise, from the text of a frame that has not been ended. */
dio_json_writer *dio_frame_resume(dio_json_writer *json, dio_bytes start);

/* An empty message if memory ran out. */
dio_message dio_frame_end(dio_json_writer *json);

/* Parses a frame or a stored value. NULL unless it is an object. */
dio_document *dio_wire_parse(const char *name, dio_bytes text, dio_error *error);

/* A whole number within the bounds, or else `low` with a report. */
int32_t dio_wire_read_int(const dio_json *at, const char *key, int32_t low, int32_t high);

/* At most `letters` of `text`, on one line and without blanks at its ends. False if there were more. */
bool dio_wire_clean(const char *text, size_t letters, char *clean);

void dio_wire_write_id(dio_json_writer *json, const char *key, uint64_t id);
uint64_t dio_wire_read_id(const dio_json *at, const char *key); /* zero if there is none */
void dio_wire_write_bytes(dio_json_writer *json, const char *key, dio_bytes bytes);
bool dio_wire_read_bytes(const dio_json *at, const char *key, uint8_t *bytes, size_t size);
void dio_wire_write_place(dio_json_writer *json, dio_dvec3 place);
dio_dvec3 dio_wire_read_place(const dio_json *at);
void dio_wire_write_profile(dio_json_writer *json, const dio_profile *profile);
dio_profile dio_wire_read_profile(const dio_json *at);
void dio_wire_write_edit(dio_json_writer *json, const dio_land_plan *plan, const dio_edit *edit);

/* Converts either way. */
static inline float dio_wire_angle(float angle) {
    return dio_wrap_angle(DIO_PI / 2 - angle);
}

/* ---- wire_land.c ---- */

/* Of all in a plan that a client relies on. */
uint64_t dio_plan_fingerprint(const dio_land_plan *plan);

void dio_wire_write_prop(dio_json_writer *json, const char *key, const dio_land_plan *plan,
                         const dio_prop *prop);
bool dio_wire_read_prop(const dio_json *at, const dio_land_plan *plan, dio_prop *prop);
void dio_wire_write_address(dio_json_writer *json, const dio_land_chunk *chunk); /* cx, cy and v */
void dio_wire_write_chunk(dio_json_writer *json, const dio_land_plan *plan, const dio_land_chunk *chunk,
                          bool with_authored);

/* For dio_free. NULL, with a report, on failure. */
dio_land_chunk *dio_wire_read_chunk(const dio_json *at, const dio_land_plan *plan);
void dio_wire_write_far(dio_json_writer *json, const dio_far_view *view, uint32_t row);

/* Returns the row after its last, or zero on failure. */
uint32_t dio_wire_read_far(const dio_json *at, dio_far_view *view);

void dio_wire_write_far_patch(dio_json_writer *json, const dio_far_patch *patch);
bool dio_wire_read_far_patch(const dio_json *at, dio_far_patch *patch);

/* ---- wire_body.c ---- */

/* Every bit that the next step depends on. */
typedef struct dio_packed_body {
    uint8_t bytes[DIO_BODY_BYTES];
    size_t size;
} dio_packed_body;

dio_packed_body dio_body_pack(const dio_walker *walker);
bool dio_body_same(const dio_walker *a, const dio_walker *b);
void dio_wire_write_body(dio_json_writer *json, const char *key, const dio_walker *walker);
bool dio_wire_read_body(const dio_json *at, const char *key, dio_walker *walker);

#endif
