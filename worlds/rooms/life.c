#include "life.h"

#include <diorama/flags.h>

#include <math.h>

enum {
    USUAL_SEED = 1
};

const life_field LIFE_FIELD[LIFE_FIELDS] = {
    {"--age", "Age", "in years, to 100 (default 30)", 100, 30},
    {"--wealth", "Wealth", "0 to 100 (default 50)", 100, 50},
    {"--children", "Children", "0 to 6 (default 1)", 6, 1},
    {"--job-tier", "Job tier", "0 to 5 (default 2)", 5, 2},
    {"--moves", "Moves", "house moves so far, to 20 (default 0)", 20, 0},
    {"--college", "In college", "1 for a student (default 0)", 1, 0},
    {"--retired", "Retired", "1 once retired (default 0)", 1, 0},
};

const char *const LIFE_NAMES[LIFE_VALUES + 1] = {
    "age", "wealthLevel", "numChildren", "jobTier", "moves", "inCollege", "retired", "quirk", "hairstyle"};

static bool read_whole(const char *flag, const char *text, double most, double *value, dio_error *error) {
    return !text || (dio_flags_numbers(flag, text, 0, value, 1, 0, most, error) &&
                     (*value == floor(*value) ||
                      dio_fail(error, DIO_ERROR_ARGUMENT, "%s: %s is not a whole number", flag, text)));
}

bool life_read(life *state, const char *seed, const char *const fields[LIFE_FIELDS], dio_error *error) {
    double number = USUAL_SEED;
    bool ok = read_whole("--seed", seed, UINT32_MAX, &number, error);
    state->seed = ok ? (uint32_t)number : 0;
    for (int i = 0; ok && i < LIFE_FIELDS; i++) {
        state->values[i] = LIFE_FIELD[i].usual;
        ok = read_whole(LIFE_FIELD[i].flag, fields[i], LIFE_FIELD[i].most, &state->values[i], error);
    }
    return ok;
}
