/* The whole program's state, which the panel shows and edits. */
#ifndef ROOMS_ROOMS_H
#define ROOMS_ROOMS_H

#include "figure.h"
#include "stage.h"

enum {
    MOST_LOCATIONS = 256
};

typedef struct rooms {
    const char *location_flag, *seed_flag, *pack_flag, *panel_flag, *field_flags[LIFE_FIELDS];

    dio_data locations_file, looks_file, rules_file;
    char *location_text;
    const char *locations[MOST_LOCATIONS + 1]; /* and then NULL */
    uint32_t location_count;
    const dio_json *looks;
    dio_rules *rules;
    dio_pack pack;

    life given; /* what "reset" returns to */
    life state;
    uint32_t location;
    bool changed; /* the stage does not show the above yet */
    bool panel_open;

    place_look look;
    stage set;
    figure person;
} rooms;

#endif
