/* Questions about pictures. */
#ifndef DIO_TESTS_PICTURE_H
#define DIO_TESTS_PICTURE_H

#include <diorama/platform.h>

typedef struct test_color {
    int r, g, b, a;
} test_color;

typedef struct test_likeness {
    double outline;     /* the share of covered pixels that the other picture covers within one pixel */
    double color_error; /* the mean difference where both are opaque, in 8-bit steps */
    bool matches;       /* both are close enough for two renders of one model */
} test_likeness;

/* Transparent black outside the picture. */
test_color test_pixel(dio_pixels picture, int x, int y);

/* How many pixels are not clear. */
int test_coverage(dio_pixels picture);

/* How many pixels differ by more than `tolerance` in some channel. The sizes must agree. */
int test_differences(dio_pixels a, dio_pixels b, int tolerance);
test_likeness test_compare(dio_pixels actual, dio_pixels reference);

/* Reads a PNG. On failure, `rgba` is NULL. */
dio_pixels test_read_picture(const char *path);

#endif
