#include "map/generate/json_shapes.h"

#include <diorama/map.h>

#include <stdio.h>

enum {
    TEXT_BYTES = 64
};

/* printf would take most of a stage's time on its million coordinates. Digits are written backwards from
 * `end`, and the first is returned. */
static char *spell_whole(char *end, uint64_t value) {
    do {
        *--end = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return end;
}

static char *spell_fixed(char *end, double value) {
    uint64_t thousandths = (uint64_t)(fabs(value) * 1000 + 0.5);
    char *start = end;
    if (thousandths % 1000) {
        uint64_t fraction = thousandths % 1000 + 1000; /* the leading 1 keeps zeros, and becomes the point */
        while (fraction % 10 == 0) {
            fraction /= 10;
        }
        start = spell_whole(end, fraction);
        *start = '.';
    }
    start = spell_whole(start, thousandths / 1000);
    if (value < 0 && thousandths) {
        *--start = '-';
    }
    return start;
}

void dio_map_json_fixed(dio_json_writer *json, const char *key, double value) {
    char text[TEXT_BYTES] = "";
    dio_json_write_raw(json, key, spell_fixed(text + TEXT_BYTES - 1, value));
}

void dio_map_json_whole(dio_json_writer *json, const char *key, uint64_t value) {
    char text[TEXT_BYTES] = "";
    dio_json_write_raw(json, key, spell_whole(text + TEXT_BYTES - 1, value));
}

void dio_map_json_wholes(dio_json_writer *json, const char *key, const uint32_t *values, uint32_t count) {
    dio_json_open(json, key, '[');
    for (uint32_t i = 0; i < count; i++) {
        dio_map_json_whole(json, NULL, values[i]);
    }
    dio_json_close(json, ']');
}

void dio_map_json_color(dio_json_writer *json, const char *key, uint32_t color) {
    char text[TEXT_BYTES] = "";
    snprintf(text, sizeof text, "#%06x", color);
    dio_json_write_string(json, key, text);
}

void dio_map_json_id(dio_json_writer *json, const char *key, const char *prefix, uint32_t id) {
    char text[TEXT_BYTES] = "";
    snprintf(text, sizeof text, "%s-%u", prefix, id);
    dio_json_write_string(json, key, text);
}

void dio_map_json_entity(dio_json_writer *json, const char *prefix, uint32_t id) {
    dio_json_open(json, NULL, '{');
    dio_map_json_id(json, "id", prefix, id);
    dio_map_json_whole(json, "numericId", id);
}

void dio_map_json_point(dio_json_writer *json, const char *key, dio_vec2 point) {
    char text[TEXT_BYTES] = "";
    char *start = text + TEXT_BYTES - 1;
    *--start = ']';
    start = spell_fixed(start, point.y);
    *--start = ',';
    start = spell_fixed(start, point.x);
    *--start = '[';
    dio_json_write_raw(json, key, start);
}

void dio_map_json_points(dio_json_writer *json, const char *key, const dio_vec2 *points, uint32_t count) {
    dio_json_open(json, key, '[');
    for (uint32_t i = 0; i < count; i++) {
        dio_map_json_point(json, NULL, points[i]);
    }
    dio_json_close(json, ']');
}

void dio_map_json_polygons(dio_json_writer *json, const map_outlines *outlines, uint32_t id) {
    map_ring_span span = dio_map_rings_of(outlines, id);
    const map_ring *rings = span.rings;
    dio_map_json_fixed(json, "areaKm2", dio_map_rings_area(span));
    dio_json_open(json, "polygons", '[');
    for (uint32_t i = 0; i < span.count;) {
        dio_json_open(json, NULL, '{');
        dio_map_json_points(json, "outer", outlines->points.items + rings[i].first, rings[i].count);
        dio_json_open(json, "holes", '[');
        for (i++; i < span.count && rings[i].area_km2 < 0; i++) {
            dio_map_json_points(json, NULL, outlines->points.items + rings[i].first, rings[i].count);
        }
        dio_json_close(json, ']');
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

void dio_map_json_begin(dio_json_writer *json) {
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "schemaVersion", DIO_MAP_SCHEMA_VERSION);
}

void dio_map_json_end(dio_json_writer *json) {
    dio_json_close(json, '}');
    dio_buffer_append_text(&json->out, "\n");
}
