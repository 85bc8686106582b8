/* compare-picture ACTUAL.png REFERENCE.png: exits with 0 if both show the same model, and otherwise 1. */
#include "support/picture.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: compare-picture ACTUAL.png REFERENCE.png\n", stderr);
        return 2;
    }
    dio_pixels actual = test_read_picture(argv[1]);
    dio_pixels reference = test_read_picture(argv[2]);
    test_likeness likeness = {0};
    if (actual.rgba && reference.rgba) {
        likeness = test_compare(actual, reference);
        printf("%s: %s: %u x %u against %u x %u, outline %.3f, colour error %.1f\n", argv[1],
               likeness.matches ? "matches" : "differs", actual.width, actual.height, reference.width,
               reference.height, likeness.outline, likeness.color_error);
    } else {
        fprintf(stderr, "%s: cannot be read as a PNG\n", argv[actual.rgba ? 2 : 1]);
    }
    dio_free(actual.rgba);
    dio_free(reference.rgba);
    return likeness.matches ? 0 : 1;
}
