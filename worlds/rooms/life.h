/* The player's state: the numbers that the rules test. */
#ifndef ROOMS_LIFE_H
#define ROOMS_LIFE_H

#include <diorama/base.h>

typedef enum life_value {
    LIFE_AGE,
    LIFE_WEALTH,
    LIFE_CHILDREN,
    LIFE_JOB_TIER,
    LIFE_MOVES,
    LIFE_IN_COLLEGE,
    LIFE_RETIRED,
    LIFE_FIELDS,              /* those above are given; those below come from the seed */
    LIFE_QUIRK = LIFE_FIELDS, /* 0 to 99, for each place */
    LIFE_HAIRSTYLE,
    LIFE_VALUES
} life_value;

typedef struct life {
    uint32_t seed;
    double values[LIFE_VALUES];
} life;

/* A whole number from zero to `most`. */
typedef struct life_field {
    const char *flag;
    const char *label;
    const char *help;
    double most;
    double usual;
} life_field;

extern const life_field LIFE_FIELD[LIFE_FIELDS];

/* As the rules spell them, and then NULL. */
extern const char *const LIFE_NAMES[LIFE_VALUES + 1];

/* From the flags' texts, which are NULL where a flag was not given. */
bool life_read(life *state, const char *seed, const char *const fields[LIFE_FIELDS], dio_error *error);

#endif
