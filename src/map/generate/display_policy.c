/* What a viewer shows at each zoom. It depends on how much ground is in view, and never on which tiles have
 * arrived. Each river, road and label also carries its own bands. */
#include "map/generate/json_shapes.h"
#include "map/generate/pyramid.h"

static const struct {
    float least_view_km; /* across the screen's shorter side */
    map_tier_kind finest_border;
    map_tier_kind picks;
    bool small_lakes;
    bool crossings;
    bool buildings;
    float influence_opacity;
} BANDS[MAP_BANDS] = {
    [MAP_BAND_CONTINENT] = {1200, MAP_REALMS, MAP_REALMS, false, false, false, 0.6f},
    [MAP_BAND_REALM] = {420, MAP_PROVINCES, MAP_PROVINCES, false, false, false, 0.8f},
    [MAP_BAND_PROVINCE] = {130, MAP_LOCATIONS, MAP_LOCATIONS, true, false, false, 1},
    [MAP_BAND_LOCATION] = {30, MAP_LOCATIONS, MAP_LOCATIONS, true, true, false, 1},
    [MAP_BAND_CLOSE] = {0, MAP_LOCATIONS, MAP_LOCATIONS, true, true, true, 1},
};

static void write_layers(dio_json_writer *json, map_band band) {
    dio_json_open(json, "borders", '[');
    for (int tier = MAP_REALMS; tier >= (int)BANDS[band].finest_border; tier--) {
        dio_json_write_string(json, NULL, dio_map_tier_names[tier]);
    }
    dio_json_close(json, ']');
    dio_json_open(json, "routes", '[');
    for (int rank = 0; rank < MAP_ROUTE_CLASSES; rank++) {
        if (dio_map_route_styles[rank].band <= band) {
            dio_json_write_string(json, NULL, dio_map_route_styles[rank].name);
        }
    }
    dio_json_close(json, ']');
    dio_json_open(json, "markers", '[');
    for (int kind = 0; kind < MAP_FEATURE_KINDS; kind++) {
        if (dio_map_feature_styles[kind].band <= band) {
            dio_json_write_string(json, NULL, dio_map_feature_styles[kind].name);
        }
    }
    dio_json_close(json, ']');
}

static void write_label_categories(const map_world *world, dio_json_writer *json, map_band band) {
    const char *listed[MAP_TIERS + MAP_FEATURE_KINDS + 8] = {0};
    dio_json_open(json, "labels", '[');
    dio_array_each (label, &world->labels) {
        size_t i = 0;
        while (listed[i] && strcmp(listed[i], label->category) != 0) {
            i++;
        }
        if (!listed[i] && label->bands[0] <= band && band <= label->bands[1]) {
            listed[i] = label->category;
            dio_json_write_string(json, NULL, label->category);
        }
    }
    dio_json_close(json, ']');
}

void dio_map_write_display_policy(const map_world *world, dio_json_writer *json) {
    const double SMALL_LAKE_KM2 = 60;
    dio_json_open(json, "bands", '[');
    for (map_band band = 0; band < MAP_BANDS; band++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "band", dio_map_band_names[band]);
        dio_map_json_fixed(json, "minViewKm", BANDS[band].least_view_km);
        write_layers(json, band);
        write_label_categories(world, json, band);
        dio_map_json_fixed(json, "minLakeAreaKm2", BANDS[band].small_lakes ? 0 : SMALL_LAKE_KM2);
        dio_json_write_bool(json, "crossings", BANDS[band].crossings);
        dio_json_write_bool(json, "buildings", BANDS[band].buildings);
        dio_map_json_fixed(json, "influenceOpacity", BANDS[band].influence_opacity);
        dio_json_write_string(json, "hover", dio_map_tier_names[BANDS[band].picks]);
        dio_json_write_string(json, "select", dio_map_tier_names[BANDS[band].picks]);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}
