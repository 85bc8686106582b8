/* The pieces that JSON products are made of. Points are [x, y] in kilometres, to the metre. */
#ifndef DIO_MAP_JSON_SHAPES_H
#define DIO_MAP_JSON_SHAPES_H

#include "base/json_writer.h"
#include "map/generate/outline.h"

/* A number to three decimal places. */
void dio_map_json_fixed(dio_json_writer *json, const char *key, double value);

/* Any count or id up to 2^53, exactly. */
void dio_map_json_whole(dio_json_writer *json, const char *key, uint64_t value);
void dio_map_json_wholes(dio_json_writer *json, const char *key, const uint32_t *values, uint32_t count);

/* "#rrggbb", and "prefix-id". */
void dio_map_json_color(dio_json_writer *json, const char *key, uint32_t color);
void dio_map_json_id(dio_json_writer *json, const char *key, const char *prefix, uint32_t id);

/* Opens an object in an array with its "id" and "numericId". The caller closes it. */
void dio_map_json_entity(dio_json_writer *json, const char *prefix, uint32_t id);
void dio_map_json_point(dio_json_writer *json, const char *key, dio_vec2 point);
void dio_map_json_points(dio_json_writer *json, const char *key, const dio_vec2 *points, uint32_t count);

/* The members "areaKm2" and "polygons", a list of {"outer", "holes"}. */
void dio_map_json_polygons(dio_json_writer *json, const map_outlines *outlines, uint32_t id);

/* Starts and ends a document. Every one carries the run's schema version. */
void dio_map_json_begin(dio_json_writer *json);
void dio_map_json_end(dio_json_writer *json);

#endif
