/* GeoJSON is always in degrees of longitude and latitude, so the map is laid on the equator with its centre
 * at 0 N 0 E, where a degree is nearly the same length both ways. Outer rings run anticlockwise. */
#include "base/json_writer.h"
#include "map/format/export.h"

static const double KM_PER_DEGREE_EAST = 111.32;
static const double KM_PER_DEGREE_NORTH = 110.574;
static const double STEPS_PER_DEGREE = 1e7; /* about a centimetre */

typedef struct converter {
    dio_json_writer json;
    dio_vec2 size_km;
} converter;

static void write_position(converter *out, const char *key, const dio_json *point) {
    float km[2] = {0, 0};
    if (!dio_json_floats(point, NULL, km, 2)) {
        dio_json_invalid(point, NULL, "must be a point");
    }
    double degrees[] = {(km[0] - out->size_km.x / 2.0) / KM_PER_DEGREE_EAST,
                        (out->size_km.y / 2.0 - km[1]) / KM_PER_DEGREE_NORTH};
    dio_json_open(&out->json, key, '[');
    for (int axis = 0; axis < 2; axis++) {
        dio_json_write_number(&out->json, NULL, round(degrees[axis] * STEPS_PER_DEGREE) / STEPS_PER_DEGREE);
    }
    dio_json_close(&out->json, ']');
}

/* A run's outer rings are clockwise on the map and open, so this reverses and closes one. */
static void write_ring(converter *out, const dio_json *ring) {
    DIO_ARRAY(dio_json) points = {0};
    dio_json_each (point, ring) {
        out->json.out.failed |= !dio_array_push(&points, point);
    }
    dio_json_open(&out->json, NULL, '[');
    for (uint32_t i = 0; points.count > 0 && i <= points.count; i++) {
        write_position(out, NULL, &points.items[(points.count - i) % points.count]);
    }
    dio_json_close(&out->json, ']');
    dio_array_free(&points);
}

static void write_polygons(converter *out, const dio_json *entity) {
    dio_json polygons = dio_map_json_list(entity, "polygons");
    dio_json_open(&out->json, "coordinates", '[');
    dio_json_each (polygon, &polygons) {
        dio_json outer = dio_map_json_list(&polygon, "outer");
        dio_json holes = dio_map_json_list(&polygon, "holes");
        dio_json_open(&out->json, NULL, '[');
        write_ring(out, &outer);
        dio_json_each (hole, &holes) {
            write_ring(out, &hole);
        }
        dio_json_close(&out->json, ']');
    }
    dio_json_close(&out->json, ']');
}

static void write_line(converter *out, const dio_json *entity) {
    dio_json points = dio_map_json_list(entity, "points");
    dio_json_open(&out->json, "coordinates", '[');
    dio_json_each (point, &points) {
        write_position(out, NULL, &point);
    }
    dio_json_close(&out->json, ']');
}

static void write_point(converter *out, const dio_json *entity) {
    dio_json point = dio_json_member(entity, "point");
    write_position(out, "coordinates", &point);
}

static const struct layer {
    const char *name;
    const char *product;
    const char *list;
    const char *geometry;
    void (*write_coordinates)(converter *out, const dio_json *entity);
} LAYERS[] = {
    {"landmass", "continentPolygons", "landmasses", "MultiPolygon", write_polygons},
    {"realm", "realmPolygons", "realms", "MultiPolygon", write_polygons},
    {"province", "provincePolygons", "provinces", "MultiPolygon", write_polygons},
    {"location", "locationPolygons", "locations", "MultiPolygon", write_polygons},
    {"lake", "lakePolygons", "lakes", "MultiPolygon", write_polygons},
    {"river", "riverCenterlines", "centerlines", "LineString", write_line},
    {"route", "routeCenterlines", "centerlines", "LineString", write_line},
    {"feature", "mapFeatureAnchors", "features", "Point", write_point},
};

static void write_properties(dio_json_writer *json, const struct layer *layer, const dio_json *entity) {
    static const char *const TEXTS[] = {"name", "kind", "class", "biome", "color"};
    static const char *const NUMBERS[] = {"numericId",   "locationId", "provinceId", "realmId",
                                          "riverId",     "areaKm2",    "levelM",     "elevationM",
                                          "startWidthM", "endWidthM"};
    dio_json_open(json, "properties", '{');
    dio_json_write_string(json, "layer", layer->name);
    for (size_t i = 0; i < DIO_COUNT(TEXTS); i++) {
        if (dio_json_member(entity, TEXTS[i]).value) {
            dio_json_write_string(json, TEXTS[i], dio_json_string(entity, TEXTS[i], ""));
        }
    }
    for (size_t i = 0; i < DIO_COUNT(NUMBERS); i++) {
        if (dio_json_member(entity, NUMBERS[i]).value) {
            dio_json_write_number(json, NUMBERS[i], dio_json_number(entity, NUMBERS[i], 0));
        }
    }
    dio_json_close(json, '}');
}

static void write_layer(map_run *run, converter *out, const struct layer *layer) {
    map_document document = map_open_product(run, layer->product);
    dio_json entities = dio_map_json_list(&document.root, layer->list);
    dio_json_each (entity, &entities) {
        dio_json_open(&out->json, NULL, '{');
        dio_json_write_string(&out->json, "type", "Feature");
        dio_json_write_string(&out->json, "id", dio_json_string(&entity, "id", ""));
        write_properties(&out->json, layer, &entity);
        dio_json_open(&out->json, "geometry", '{');
        dio_json_write_string(&out->json, "type", layer->geometry);
        layer->write_coordinates(out, &entity);
        dio_json_close(&out->json, '}');
        dio_json_close(&out->json, '}');
    }
    dio_map_document_close(run, &document);
}

void dio_map_export_geojson(map_run *run, dio_buffer *out) {
    converter state = {.size_km = run->preset->size_km};
    dio_json_open(&state.json, NULL, '{');
    dio_json_write_string(&state.json, "type", "FeatureCollection");
    dio_json_write_string(&state.json, "name", "map");
    dio_json_open(&state.json, "features", '[');
    for (size_t i = 0; i < DIO_COUNT(LAYERS); i++) {
        write_layer(run, &state, &LAYERS[i]);
    }
    dio_json_close(&state.json, ']');
    dio_json_close(&state.json, '}');
    dio_buffer_append_text(&state.json.out, "\n");
    *out = state.json.out;
}
