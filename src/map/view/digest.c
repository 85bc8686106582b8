#include "map/view/digest.h"

#include "base/hash.h"
#include "base/text.h"

#include <diorama/map.h>

#include <inttypes.h>

/* Single-page hosts answer any unknown path with their index page, and a status of 200. */
static bool is_html(dio_bytes body) {
    size_t start = dio_bytes_start_with(body, "\xEF\xBB\xBF") ? 3 : 0;
    while (start < body.size && body.data[start] && strchr(" \t\r\n", body.data[start])) {
        start++;
    }
    return start < body.size && body.data[start] == '<';
}

static bool check_answer(const dio_range_reply *reply, map_receipt *receipt) {
    uint32_t status = reply->status;
    if (status == DIO_HTTP_OK || status == DIO_HTTP_PARTIAL) {
        return true;
    }
    dio_error *error = &receipt->error;
    receipt->passing = status == DIO_HTTP_NO_ANSWER || status == DIO_HTTP_TIMEOUT ||
                       status == DIO_HTTP_TOO_MANY || status >= DIO_HTTP_SERVER_ERROR;
    bool missing = status == DIO_HTTP_NOT_FOUND || status == DIO_HTTP_GONE;
    if (status == DIO_HTTP_BAD_RANGE) {
        return dio_fail(error, DIO_ERROR_INVALID,
                        "it is cut short: it ends before bytes that an index names");
    }
    if (reply->cause) {
        return dio_fail(error, missing ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO, "%s", reply->cause);
    }
    return dio_fail(error, missing ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO, "%sthe server answered HTTP %u",
                    missing ? "file not found: " : "", status);
}

static bool check_length(const char *what, uint64_t found, uint64_t promised, dio_error *error) {
    if (promised == 0 || found == promised) {
        return true;
    }
    return found < promised
               ? dio_fail(error, DIO_ERROR_INVALID, "it is cut short: %s has %" PRIu64 " bytes, not %" PRIu64,
                          what, found, promised)
               : dio_fail(error, DIO_ERROR_INVALID,
                          "%s is longer than the %" PRIu64 " bytes that the run lists", what, promised);
}

static bool check_body(const map_order *order, const dio_range_reply *reply, dio_error *error) {
    dio_bytes body = reply->body;
    if (is_html(body)) {
        return dio_fail(error, DIO_ERROR_NOT_FOUND,
                        "an HTML page is in its place, so it is probably missing");
    }
    if (order->length == 0) {
        return check_length("the file", body.size, order->file_size, error) &&
               (body.size <= MAP_MAX_PAYLOAD_BYTES ||
                dio_fail(error, DIO_ERROR_LIMIT, "it is above the limit of %d MiB",
                         MAP_MAX_PAYLOAD_BYTES >> 20)) &&
               (!order->hash || dio_hash(body.data, body.size, 0) == order->hash ||
                dio_fail(error, DIO_ERROR_INVALID, "it is corrupt: its hash is not the one in the manifest"));
    }
    if (reply->status == DIO_HTTP_OK && order->length != order->file_size) {
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        "the server does not answer range requests, which a map needs; 'dio serve' does");
    }
    return (!reply->file_size || check_length("the file", reply->file_size, order->file_size, error)) &&
           check_length("a range of it", body.size, order->length, error);
}

bool dio_map_check_schema(const dio_json *root) {
    if (!root->value || !dio_json_expect_object(root) || !dio_json_require(root, "schemaVersion")) {
        return false;
    }
    const char *version = dio_json_string(root, "schemaVersion", "");
    if (strcmp(version, DIO_MAP_SCHEMA_VERSION) != 0) {
        dio_json at = dio_json_member(root, "schemaVersion");
        dio_json_problem(&at, DIO_ERROR, DIO_ERROR_UNSUPPORTED, "it is \"%s\", and this viewer reads \"%s\"",
                         version, DIO_MAP_SCHEMA_VERSION);
        return false;
    }
    return true;
}

bool dio_map_report_passed(const dio_report *report, dio_error *error) {
    if (!report) {
        return dio_fail_memory(error);
    }
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    for (const dio_problem *problem = problems; count > 0 && problem < problems + count; problem++) {
        if (problem->severity == DIO_ERROR) {
            return dio_fail(error, problem->status, "%s%s%s", problem->place, *problem->place ? ": " : "",
                            problem->cause);
        }
    }
    return dio_report_passed(report, error);
}

static bool convert_json(const map_order *order, dio_bytes body, dio_arena *arena, map_receipt *receipt) {
    dio_report *report = dio_report_create("");
    if (report) {
        dio_json root = dio_json_parse(body, arena, report);
        if (dio_map_check_schema(&root)) {
            dio_map_digest_json(order, &root, &receipt->digest);
        }
    }
    bool ok = dio_map_report_passed(report, &receipt->error);
    dio_report_destroy(report);
    return ok;
}

static bool convert(const map_order *order, dio_bytes body, dio_arena *arena, map_receipt *receipt) {
    dio_buffer *out = &receipt->digest;
    if (order->cargo == MAP_CARGO_DOCUMENT) {
        dio_buffer_append(out, body.data, body.size);
        return true;
    }
    if (order->cargo <= MAP_CARGO_ROW) {
        return convert_json(order, body, arena, receipt);
    }
    dio_error cause;
    map_payload payload;
    bool ok = order->cargo > MAP_CARGO_VECTOR
                  ? dio_map_digest_meshes(order, body, arena, out, &cause)
                  : dio_map_decode(body, arena, &payload, &cause) &&
                        (order->cargo == MAP_CARGO_VECTOR ? dio_map_digest_vectors : dio_map_digest_image)(
                            order, &payload, out, &cause);
    return ok ||
           dio_fail(&receipt->error, cause.status, "byte %" PRIu64 ": %s", order->offset, cause.message);
}

/* The cache counts a digest by its size, so it may not keep room to grow. */
static void trim(dio_buffer *buffer) {
    if (buffer->data && dio_resize(&buffer->data, buffer->size + 1, 1)) {
        buffer->capacity = buffer->size + 1;
    }
}

void dio_map_digest(const map_order *order, const dio_range_reply *reply, map_receipt *receipt) {
    dio_arena arena = {0};
    receipt->fetched_bytes = (uint32_t)reply->body.size;
    bool ok = check_answer(reply, receipt) && check_body(order, reply, &receipt->error) &&
              convert(order, reply->body, &arena, receipt) &&
              (!receipt->digest.failed || dio_fail_memory(&receipt->error));
    (ok ? trim : dio_buffer_free)(&receipt->digest);
    dio_arena_free(&arena);
}
