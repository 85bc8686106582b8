#include "map/format/preset.h"

#include "base/text.h"

#include <diorama/map.h>

const char *const dio_map_band_names[] = {"continent", "realm", "province", "location", "close", NULL};

static const map_preset PROVINCE_SLICE = {
    .name = "province-slice",
    .size_km = {96, 64},
    .width = 128,
    .height = 96,
    .min_locations = 5,
    .max_locations = 10,
    .locations = 9,
    .provinces = 2,
    .realms = 1,
    .land_share = 0.58f,
    .landmass_span = 2.2f,
    .ranges = 1,
    .range_radius_km = 17,
    .peak_m = 1500,
    .least_river_m3s = 0.12f,
    .preview_width = 768,
    .level_count = 4,
    .levels = {{"province", MAP_BAND_PROVINCE, 1, 1, 4},
               {"location-detail", MAP_BAND_LOCATION, 4, 3, 1},
               {"close-detail", MAP_BAND_CLOSE, 8, 6, 1},
               {"settlement-detail", MAP_BAND_CLOSE, 16, 12, 1}},
};

static const map_preset REGIONAL_SLICE = {
    .name = "regional-slice",
    .size_km = {250, 180},
    .width = 384,
    .height = 288,
    .min_locations = 90,
    .max_locations = 180,
    .locations = 104,
    .provinces = 12,
    .realms = 3,
    .land_share = 0.62f,
    .landmass_span = 1.7f,
    .ranges = 2,
    .range_radius_km = 22,
    .peak_m = 2400,
    .least_river_m3s = 0.35f,
    .preview_width = 1152,
    .level_count = 6,
    .levels = {{"realm", MAP_BAND_REALM, 1, 1, 8},
               {"province-cluster", MAP_BAND_PROVINCE, 4, 3, 4},
               {"province", MAP_BAND_PROVINCE, 8, 6, 2},
               {"location-detail", MAP_BAND_LOCATION, 16, 12, 1},
               {"close-detail", MAP_BAND_CLOSE, 32, 24, 1},
               {"settlement-detail", MAP_BAND_CLOSE, 64, 48, 1}},
};

static const map_preset REALM_SLICE = {
    .name = "realm-slice",
    .size_km = {720, 520},
    .width = 768,
    .height = 560,
    .min_locations = 320,
    .max_locations = 1200,
    .locations = 500,
    .provinces = 48,
    .realms = 6,
    .land_share = 0.4f,
    .landmass_span = 1,
    .ranges = 6,
    .range_radius_km = 42,
    .peak_m = 3800,
    .least_river_m3s = 1.2f,
    .preview_width = 1536,
    .level_count = 6,
    .levels = {{"realm", MAP_BAND_REALM, 1, 1, 16},
               {"province-cluster", MAP_BAND_PROVINCE, 6, 5, 4},
               {"province", MAP_BAND_PROVINCE, 12, 10, 2},
               {"location-detail", MAP_BAND_LOCATION, 24, 20, 1},
               {"close-detail", MAP_BAND_CLOSE, 48, 40, 1},
               {"settlement-detail", MAP_BAND_CLOSE, 96, 80, 1}},
};

static const map_preset CONTINENT = {
    .name = "continent",
    .size_km = {2400, 1800},
    .width = 2048,
    .height = 1536,
    .min_locations = 6000,
    .max_locations = 16000,
    .locations = 6400,
    .provinces = 480,
    .realms = 24,
    .land_share = 0.4f,
    .landmass_span = 1,
    .ranges = 11,
    .range_radius_km = 110,
    .peak_m = 6200,
    .least_river_m3s = 3,
    .preview_width = 2048,
    .level_count = 8,
    .levels = {{"continent", MAP_BAND_CONTINENT, 1, 1, 32},
               {"macro-region", MAP_BAND_REALM, 4, 3, 16},
               {"realm", MAP_BAND_REALM, 8, 6, 8},
               {"province-cluster", MAP_BAND_PROVINCE, 16, 12, 4},
               {"province", MAP_BAND_PROVINCE, 32, 24, 2},
               {"location-detail", MAP_BAND_LOCATION, 64, 48, 1},
               {"close-detail", MAP_BAND_CLOSE, 128, 96, 1},
               {"settlement-detail", MAP_BAND_CLOSE, 256, 192, 1}},
};

static const map_preset *const PRESETS[] = {&PROVINCE_SLICE, &REGIONAL_SLICE, &REALM_SLICE, &CONTINENT};
const char *const DIO_MAP_PRESET_NAMES[] = {"province-slice", "regional-slice", "realm-slice", "continent",
                                            NULL};

const map_preset *dio_map_find_preset(const char *name, dio_error *error) {
    int index = dio_text_find(DIO_MAP_PRESET_NAMES, name);
    if (index >= 0) {
        return PRESETS[index];
    }
    dio_buffer known = {0};
    dio_text_join(DIO_MAP_PRESET_NAMES, &known);
    dio_fail(error, DIO_ERROR_ARGUMENT, "unknown preset '%s'; the presets are %s", name,
             dio_buffer_text(&known));
    dio_buffer_free(&known);
    return NULL;
}
