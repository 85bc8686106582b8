#include "support/picture.h"

#include "base/memory.h"

#include <stb_image.h>
#include <stdlib.h>

#define LEAST_OUTLINE 0.98
#define MOST_COLOR_ERROR 8.0

enum {
    CLEAR_ALPHA = 16,
    OPAQUE_ALPHA = 255
};

test_color test_pixel(dio_pixels picture, int x, int y) {
    if ((uint32_t)x >= picture.width || (uint32_t)y >= picture.height) {
        return (test_color){0};
    }
    const uint8_t *pixel = picture.rgba + ((size_t)y * picture.width + x) * 4;
    return (test_color){pixel[0], pixel[1], pixel[2], pixel[3]};
}

static bool is_covered(dio_pixels picture, int x, int y) {
    return test_pixel(picture, x, y).a > CLEAR_ALPHA;
}

static bool is_covered_nearby(dio_pixels picture, int x, int y) {
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        if (is_covered(picture, x + neighbour % 3 - 1, y + neighbour / 3 - 1)) {
            return true;
        }
    }
    return false;
}

static int count_covered_in_both(dio_pixels picture, dio_pixels other) {
    int count = 0;
    for (int y = 0; y < (int)picture.height; y++) {
        for (int x = 0; x < (int)picture.width; x++) {
            count += is_covered(picture, x, y) && is_covered_nearby(other, x, y);
        }
    }
    return count;
}

int test_coverage(dio_pixels picture) {
    return count_covered_in_both(picture, picture);
}

int test_differences(dio_pixels a, dio_pixels b, int tolerance) {
    int count = 0;
    for (size_t pixel = 0; pixel < (size_t)a.width * a.height; pixel++) {
        bool differs = false;
        for (size_t byte = pixel * 4; byte < pixel * 4 + 4; byte++) {
            differs |= abs(a.rgba[byte] - b.rgba[byte]) > tolerance;
        }
        count += differs;
    }
    return count;
}

static double share_covered(dio_pixels picture, dio_pixels other) {
    int covered = test_coverage(picture);
    return covered > 0 ? (double)count_covered_in_both(picture, other) / covered : 0;
}

static double mean_color_error(dio_pixels a, dio_pixels b) {
    double sum = 0;
    int channels = 0;
    for (int y = 0; y < (int)a.height; y++) {
        for (int x = 0; x < (int)a.width; x++) {
            test_color first = test_pixel(a, x, y);
            test_color second = test_pixel(b, x, y);
            if (first.a == OPAQUE_ALPHA && second.a == OPAQUE_ALPHA) {
                sum += abs(first.r - second.r) + abs(first.g - second.g) + abs(first.b - second.b);
                channels += 3;
            }
        }
    }
    return channels > 0 ? sum / channels : 0;
}

test_likeness test_compare(dio_pixels actual, dio_pixels reference) {
    double forwards = share_covered(actual, reference);
    double backwards = share_covered(reference, actual);
    test_likeness likeness = {DIO_MIN(forwards, backwards), mean_color_error(actual, reference)};
    likeness.matches = actual.width == reference.width && actual.height == reference.height &&
                       likeness.outline >= LEAST_OUTLINE && likeness.color_error <= MOST_COLOR_ERROR;
    return likeness;
}

dio_pixels test_read_picture(const char *path) {
    int width = 0;
    int height = 0;
    uint8_t *decoded = stbi_load(path, &width, &height, NULL, 4);
    dio_pixels picture = {(uint32_t)width, (uint32_t)height};
    picture.rgba = decoded ? dio_copy(decoded, (size_t)width * height * 4) : NULL;
    stbi_image_free(decoded);
    return picture;
}
