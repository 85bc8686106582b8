#include "looks.h"

#include <diorama/random.h>

#include <string.h>

enum {
    LOOKS_VERSION = 1,
    PERSON_OFFSET = -1,
    FIRST_HASHED_OFFSET = 303000,
    HASHED_OFFSETS = 97000,
    QUIRKS = 100,
    HAIRSTYLES = 3
};

static const char *const FACE_KEYS[FACE_LAYERS] = {"eyes", "noses", "mouths"};

static uint32_t count_of(const dio_json *object, const char *key) {
    dio_json list = dio_json_array(object, key);
    return dio_json_length(&list);
}

static const char *text_at(const dio_json *object, const char *key, uint32_t index) {
    dio_json list = dio_json_array(object, key);
    dio_json_each (item, &list) {
        if (item.index == index) {
            return dio_json_string(&item, NULL, "");
        }
    }
    return "";
}

static const char *pick(const dio_json *object, const char *key, dio_random *random) {
    return text_at(object, key, dio_random_below(random, count_of(object, key)));
}

static uint32_t color_of(const char *text) {
    uint32_t hex = 0;
    dio_color_parse(text, &hex);
    return hex;
}

static void check_list(const dio_json *object, const char *key, bool of_colors) {
    dio_json list = dio_json_array(object, key);
    if (dio_json_length(&list) == 0) {
        dio_json_invalid(object, key, "expected a list of at least one");
    }
    dio_json_each (item, &list) {
        if (of_colors) {
            dio_json_color(&item, NULL, (dio_color){0});
        } else {
            dio_json_string(&item, NULL, NULL);
        }
    }
}

bool looks_check(const dio_json *looks, dio_error *error) {
    if (dio_json_check_version(looks, LOOKS_VERSION)) {
        dio_json places = dio_json_array(looks, "places");
        bool has_last_resort = false;
        dio_json_each (place, &places) {
            has_last_resort |= !*dio_json_string(&place, "ids", "");
            dio_json_uint(&place, "offset", INT32_MAX / 2, 0);
            check_list(&place, "walls", true);
            check_list(&place, "floors", true);
        }
        if (!has_last_resort) {
            dio_json_invalid(looks, "places", "one must have empty \"ids\", for all other locations");
        }
        check_list(looks, "skins", true);
        check_list(looks, "hairs", true);
        check_list(looks, "shirts", true);
        for (int i = 0; i < FACE_LAYERS; i++) {
            check_list(looks, FACE_KEYS[i], false);
        }
    }
    return dio_report_passed(looks->report, error);
}

/* "home" covers home and home/kitchen, and "" covers everything. */
static bool covers(const char *ids, const char *id) {
    size_t length = strlen(ids);
    return length == 0 || (strncmp(ids, id, length) == 0 && (id[length] == 0 || id[length] == '/'));
}

/* By 32-bit FNV-1a. */
static uint32_t hashed_offset(const char *id) {
    uint32_t hash = 0x811C9DC5u;
    for (; *id; id++) {
        hash = (hash ^ (uint8_t)*id) * 0x01000193u;
    }
    return FIRST_HASHED_OFFSET + hash % HASHED_OFFSETS;
}

static place_look look_from(const dio_json *place, const char *id, const life *state) {
    int32_t offset = (int32_t)dio_json_uint(place, "offset", INT32_MAX / 2, hashed_offset(id));
    int32_t moves = dio_json_bool(place, "moves", false) ? (int32_t)state->values[LIFE_MOVES] : 0;
    uint32_t walls = count_of(place, "walls");
    dio_random random = dio_random_stream(state->seed, offset);
    uint32_t wall = dio_random_below(&random, walls);
    for (int32_t move = 1; move <= moves; move++) { /* no house has the walls of the one before */
        random = dio_random_stream(state->seed, offset + move);
        wall = (wall + 1 + dio_random_below(&random, walls - 1)) % walls;
    }
    place_look look = {color_of(text_at(place, "walls", wall)), color_of(pick(place, "floors", &random))};
    look.quirk = dio_random_below(&random, QUIRKS);
    look.mirrored = moves % 2 == 1;
    return look;
}

place_look looks_of_place(const dio_json *looks, const char *id, const life *state) {
    dio_json places = dio_json_array(looks, "places");
    dio_json place = dio_json_first(&places);
    while (!covers(dio_json_string(&place, "ids", ""), id)) {
        dio_json_next(&place);
    }
    place_look look = look_from(&place, id, state);
    dio_json dim = dio_json_array(looks, "dim");
    dio_json_each (ids, &dim) {
        look.dim |= covers(dio_json_string(&ids, NULL, ""), id);
    }
    return look;
}

person_look looks_of_person(const dio_json *looks, uint32_t seed) {
    dio_random random = dio_random_stream(seed, PERSON_OFFSET);
    person_look look;
    for (int i = 0; i < FACE_LAYERS; i++) {
        look.face[i] = pick(looks, FACE_KEYS[i], &random);
    }
    look.skin = color_of(pick(looks, "skins", &random));
    look.hair = color_of(pick(looks, "hairs", &random));
    look.shirt = color_of(pick(looks, "shirts", &random));
    look.hairstyle = dio_random_below(&random, HAIRSTYLES);
    return look;
}
