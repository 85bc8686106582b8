/* A walker, bit for bit, in a layout that does not depend on a compiler's padding. */
#include "net/wire.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "heights and bodies are sent as they lie in memory");

typedef struct field {
    size_t offset, size;
    size_t unit; /* a double, a float or a bool */
} field;

#define FIELD(name, type)                                                                                    \
    { offsetof(dio_walker, name), sizeof(((dio_walker *)0)->name), sizeof(type) }

/* Nothing on a land moves, so what a character remembers of a platform is left out. */
static const field FIELDS[] = {
    FIELD(body.position, double),
    FIELD(body.velocity, float),
    FIELD(body.heading, float),
    FIELD(body.speed, float),
    FIELD(body.grounded, bool),
    FIELD(body.jumped, bool),
    FIELD(body.landing_speed, float),
    FIELD(body.ground_normal, float),
    FIELD(body.memory.last_position, double),
    FIELD(body.memory.last_heading, float),
    FIELD(body.memory.foothold, float),
    FIELD(body.memory.coyote_left, float),
    FIELD(body.memory.buffer_left, float),
    FIELD(body.memory.jump_held, bool),
    FIELD(body.memory.jump_uncut, bool),
    FIELD(body.memory.placed, bool),
    FIELD(dash_left, float),
    FIELD(dash_wait, float),
    FIELD(depth, float),
    FIELD(swimming, bool),
};

/* The fields are followed by a byte for its state, and two for the kind that it stands on. */
dio_packed_body dio_body_pack(const dio_walker *walker) {
    dio_packed_body packed = {0};
    for (const field *f = FIELDS; f < FIELDS + DIO_COUNT(FIELDS); f++) {
        memcpy(packed.bytes + packed.size, (const char *)walker + f->offset, f->size);
        packed.size += f->size;
    }
    packed.bytes[packed.size++] = (uint8_t)walker->body.state;
    packed.bytes[packed.size++] = (uint8_t)walker->body.ground_user;
    packed.bytes[packed.size++] = (uint8_t)(walker->body.ground_user >> 8);
    return packed;
}

/* Which of two equally near solids a walker stands on depends on the order that they were loaded in. It
 * changes no step, so it does not count. */
bool dio_body_same(const dio_walker *a, const dio_walker *b) {
    dio_packed_body packed = dio_body_pack(a);
    return memcmp(packed.bytes, dio_body_pack(b).bytes, packed.size - sizeof(uint16_t)) == 0;
}

void dio_wire_write_body(dio_json_writer *json, const char *key, const dio_walker *walker) {
    dio_packed_body packed = dio_body_pack(walker);
    dio_wire_write_bytes(json, key, (dio_bytes){packed.bytes, packed.size});
}

static bool is_sane(const uint8_t *bytes, size_t unit) {
    union {
        double wide;
        float narrow;
    } value = {0};
    memcpy(&value, bytes, unit);
    return unit == sizeof(bool) ? *bytes <= 1 : fabs(unit == sizeof(float) ? value.narrow : value.wide) < 1e6;
}

bool dio_wire_read_body(const dio_json *at, const char *key, dio_walker *walker) {
    dio_walker read = {0};
    dio_packed_body packed = dio_body_pack(&read);
    if (!dio_wire_read_bytes(at, key, packed.bytes, packed.size)) {
        return false;
    }
    const uint8_t *next = packed.bytes;
    bool sane = true;
    for (const field *f = FIELDS; f < FIELDS + DIO_COUNT(FIELDS); next += f++->size) {
        for (size_t i = 0; i < f->size; i += f->unit) {
            sane &= is_sane(next + i, f->unit);
        }
        memcpy((char *)&read + f->offset, next, f->size);
    }
    if (!sane || next[0] > DIO_CHARACTER_FALL) {
        return dio_json_invalid(at, key, "this is not a body");
    }
    read.body.state = next[0];
    read.body.ground_user = next[1] | (uint32_t)next[2] << 8;
    *walker = read;
    return true;
}
