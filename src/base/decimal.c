#include "base/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MOST_DIGITS = 19, /* fit in 64 bits */
    MOST_FIFTHS = 27, /* and so does 5^27 */
};

__extension__ typedef unsigned __int128 uint128;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* digits / 10^places is digits / 5^places, scaled by a power of two. The quotient is taken to at least 63
 * bits, and a remainder sets the last of them, so that converting it rounds once and correctly. */
static double divide(uint64_t digits, int places) {
    uint64_t divisor = 1;
    for (int i = 0; i < places; i++) {
        divisor *= 5;
    }
    if (digits < (uint64_t)1 << 53 && divisor < (uint64_t)1 << 53) {
        return (double)digits / ((double)divisor * (double)((uint32_t)1 << places)); /* both are exact */
    }
    int shift = 63 + __builtin_clzll(digits) - __builtin_clzll(divisor);
    uint128 dividend = (uint128)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    return ldexp((double)(quotient | ((uint128)quotient * divisor != dividend)), -shift - places);
}

double dio_strtod(const char *text, char **end) {
    const char *c = text + (*text == '-');
    bool plain = is_digit(*c);
    uint64_t digits = 0;
    int significant = 0;
    int places = 0;
    for (bool past_point = false; is_digit(*c) || (*c == '.' && !past_point); c++) {
        past_point |= *c == '.';
        if (*c != '.') {
            digits = digits * 10 + (uint64_t)(*c - '0');
            significant += significant > 0 || *c != '0';
            places += past_point;
        }
    }
    if ((*c == 'e' || *c == 'E') && c[1] == '-' && is_digit(c[2])) {
        int exponent = 0;
        for (c += 2; is_digit(*c) && exponent <= MOST_FIFTHS; c++) {
            exponent = exponent * 10 + (*c - '0');
        }
        places += exponent;
    } else if (*c == 'e' || *c == 'E' || *c == 'x' || *c == 'X') {
        plain = false;
    }
    if (!plain || significant > MOST_DIGITS || places > MOST_FIFTHS) {
        return strtod(text, end);
    }
    *end = (char *)c;
    double value = digits == 0 ? 0 : divide(digits, places);
    return *text == '-' ? -value : value;
}
