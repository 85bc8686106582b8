#ifndef DIO_BASE_DECIMAL_H
#define DIO_BASE_DECIMAL_H

/* strtod as it is in the "C" locale, with the same result to the last bit.
 *
 * Emscripten's strtod works in emulated 128-bit floats, and would take most of a large file's load time.
 * This one handles ordinary numbers with integers, and passes the rest on. A browser build compiles cJSON to
 * call it. */
double dio_strtod(const char *text, char **end);

#endif
