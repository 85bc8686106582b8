#include "net/wire.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define FARTHEST_METRES 1e4f

const char *const DIO_TERRAFORM_NAMES[] = {"raise", "lower", "flatten", "paint", NULL};
const char *const DIO_GAIT_NAMES[] = {"idle", "walk", "run", "jump", "fall", "swim", "tread", NULL};

static void empty(dio_json_writer *json) {
    if (json->out.failed) {
        dio_buffer_free(&json->out);
    }
    json->out.size = 0;
    json->needs_comma = false;
}

dio_json_writer *dio_frame_begin(dio_json_writer *json, const char *tag) {
    empty(json);
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "t", tag);
    return json;
}

dio_json_writer *dio_frame_resume(dio_json_writer *json, dio_bytes start) {
    empty(json);
    dio_buffer_append(&json->out, start.data, start.size);
    json->needs_comma = true;
    return json;
}

dio_message dio_frame_end(dio_json_writer *json) {
    dio_json_close(json, '}');
    return (dio_message){{json->out.data, json->out.failed ? 0 : json->out.size}};
}

dio_document *dio_wire_parse(const char *name, dio_bytes text, dio_error *error) {
    dio_document *document = dio_document_parse(name, text);
    if (!document) {
        dio_fail_memory(error);
        return NULL;
    }
    const dio_json *root = dio_document_root(document);
    if (dio_json_get_type(root) == DIO_JSON_OBJECT) {
        return document;
    }
    if (dio_report_passed(root->report, error)) {
        dio_fail(error, DIO_ERROR_INVALID, "%s: expected an object", name);
    }
    dio_document_destroy(document);
    return NULL;
}

int32_t dio_wire_read_int(const dio_json *at, const char *key, int32_t low, int32_t high) {
    double value = dio_json_number(at, key, NAN);
    if (value >= low && value <= high && value == floor(value)) {
        return (int32_t)value;
    }
    dio_json_invalid(at, key, "expected a whole number from %d to %d", low, high);
    return low;
}

/* Controls, line breaks, and the marks that hide text or reverse what follows them. */
static bool is_unprintable(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0xA0) || code == 0x200B || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) ||
           code == 0xFEFF;
}

bool dio_wire_clean(const char *text, size_t letters, char *clean) {
    size_t length = 0;
    size_t kept = 0;
    bool fits = true;
    while (*text && fits) {
        uint32_t code = dio_utf8_next(&text);
        code = is_unprintable(code) ? ' ' : code;
        if (letters == 0) {
            fits = code == ' ';
        } else if (code != ' ' || length > 0) {
            length += dio_utf8_encode(code, clean + length);
            kept = code == ' ' ? kept : length;
            letters--;
        }
    }
    clean[kept] = 0;
    return fits;
}

void dio_wire_write_id(dio_json_writer *json, const char *key, uint64_t id) {
    if (id == DIO_ORACLE_ID) {
        dio_json_write_string(json, key, "oracle");
    } else {
        dio_json_write_hash(json, key, id);
    }
}

uint64_t dio_wire_read_id(const dio_json *at, const char *key) {
    const char *text = dio_json_string(at, key, "");
    return strcmp(text, "oracle") == 0 ? DIO_ORACLE_ID : strtoull(text, NULL, 16);
}

void dio_wire_write_bytes(dio_json_writer *json, const char *key, dio_bytes bytes) {
    dio_json_write_raw(json, key, "\"");
    dio_base64_encode(bytes, &json->out);
    dio_buffer_append_text(&json->out, "\"");
}

bool dio_wire_read_bytes(const dio_json *at, const char *key, uint8_t *bytes, size_t size) {
    dio_buffer decoded = {0};
    bool ok =
        dio_base64_decode(dio_json_string(at, key, ""), &decoded) && !decoded.failed && decoded.size == size;
    if (ok) {
        memcpy(bytes, decoded.data, size);
    }
    if (decoded.failed) {
        dio_json_problem(at, DIO_ERROR, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_buffer_free(&decoded);
    return ok || dio_json_invalid(at, key, "expected %zu bytes in base64", size);
}

void dio_wire_write_place(dio_json_writer *json, dio_dvec3 place) {
    dio_json_write_float(json, "x", (float)place.x);
    dio_json_write_float(json, "y", (float)place.z);
    dio_json_write_float(json, "z", (float)place.y);
}

static float read_metres(const dio_json *at, const char *key) {
    return dio_clamp(dio_json_float(at, key, 0), -FARTHEST_METRES, FARTHEST_METRES);
}

dio_dvec3 dio_wire_read_place(const dio_json *at) {
    return (dio_dvec3){read_metres(at, "x"), read_metres(at, "z"), read_metres(at, "y")};
}

void dio_wire_write_profile(dio_json_writer *json, const dio_profile *profile) {
    dio_json_write_string(json, "name", profile->name);
    dio_json_write_number(json, "character", profile->character);
    dio_json_write_number(json, "outfitColor", profile->outfit);
    dio_json_write_bool(json, "beard", profile->beard);
}

dio_profile dio_wire_read_profile(const dio_json *at) {
    dio_profile profile = {"", (uint8_t)dio_json_uint(at, "character", UINT8_MAX, 0),
                           (uint8_t)dio_json_uint(at, "outfitColor", UINT8_MAX, 0),
                           dio_json_bool(at, "beard", false)};
    if (!dio_wire_clean(dio_json_string(at, "name", ""), DIO_MAX_NAME_LETTERS, profile.name)) {
        dio_json_invalid(at, "name", "a name can have %d letters", DIO_MAX_NAME_LETTERS);
    }
    return profile;
}

void dio_wire_write_edit(dio_json_writer *json, const dio_land_plan *plan, const dio_edit *edit) {
    if (edit->tool >= DIO_TOOL_DEMOLISH) {
        char id[sizeof edit->id + 1] = "";
        dio_json_write_string(dio_frame_begin(json, "demolish"), "id", memcpy(id, edit->id, sizeof edit->id));
        return;
    }
    dio_frame_begin(json, edit->tool == DIO_TOOL_BUILD ? "build" : "terraform");
    dio_json_write_float(json, "x", edit->x);
    dio_json_write_float(json, "y", edit->z);
    if (edit->tool != DIO_TOOL_BUILD) {
        dio_json_write_string(json, "mode", DIO_TERRAFORM_NAMES[edit->tool]);
        dio_json_write_number(json, "size", edit->size);
        dio_json_write_number(json, "surface", edit->ground);
        return;
    }
    dio_json_write_string(json, "kind", edit->kind < plan->kind_count ? plan->kinds[edit->kind].name : "");
    dio_json_write_float(json, "rot", edit->turn);
    if (edit->has_height) {
        dio_json_write_float(json, "h", edit->height);
    }
}
